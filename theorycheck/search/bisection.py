"""Bisecting on a constant, between values that a search refutes and values that it does not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from itertools import count, pairwise

from ..claims.propositions import Proposition
from ..expr.sizes import Dims
from ..operations.unknowns import has_unknowns
from ..results import Finding, Witness
from ..settings import Settings
from .budgets import BISECTING, PROBE, SHARES, Budget
from .campaign import Memory
from .findings import search

_DIGITS, _WIDTH = 3, Fraction(2, 10_000)
# The worst case of an unknown function comes from a convex program, which resolves more.
_FINE = 5, Fraction(1, 100_000)
_FACTORS = (Fraction(11, 10), 2, 10, 1000, 10**6)
# A threshold this much nearer to zero than the printed value is bracketed no further.
_NEGLIGIBLE = Fraction(1, 10**9)


class Bisection:
    """Searches one claim at many values of a constant. `findings` has the latest for each."""

    def __init__(
        self, claim: Proposition, name: str, settings: Settings, ceiling: Fraction | None
    ) -> None:
        self.printed = claim.constants[name]
        outward = (v if ceiling is None else min(v, ceiling) for v in _outward(self.printed))
        self._outward = [self.printed, *outward]
        self.findings: dict[Fraction, Finding] = {}
        self._claim, self._name, self._settings = claim, name, settings
        self._rng = settings.rng(claim.id, name)
        self._memory: Memory = {}
        self._digits, self._width = _FINE if has_unknowns(claim.roots) else (_DIGITS, _WIDTH)

    def run(self) -> tuple[Fraction | None, Fraction | None]:
        """A value that held and a close one that failed; None for a kind that was not found."""
        while True:
            while (value := self._next()) is not None:
                self.findings[value] = self._run(value, BISECTING, sizes=self._weak_sizes())
            holds, fails = self._closest()
            if holds is None or self._confirm(holds):
                return holds, fails
            # The short searches missed something, so what they passed has to be tried again.
            self.findings = {v: f for v, f in self.findings.items() if f.verdict != "held"}

    def threshold(self, holds: Fraction, fails: Fraction) -> Fraction:
        """`holds` to a few digits, away from `fails`; or as it is, if the claim fails there too."""
        short = _rounded(holds, self._digits, towards=2 * holds - fails)
        if short not in self.findings:
            self.findings[short] = self._run(short, PROBE, sizes=self._weak_sizes())
        return short if self.findings[short].verdict == "held" else holds

    def witness(self, value: Fraction) -> Witness | None:
        """A simple counterexample at a value that failed."""
        rough = self.findings[value].witness
        return rough and (
            self._run(value, PROBE, sizes=[rough.dims], simplify=True).witness or rough
        )

    def _next(self) -> Fraction | None:
        holds, fails = self._closest()
        if holds is None or fails is None:
            return next(filter(self._is_open, self._outward), None)
        width = max(
            self._width * min(abs(holds), abs(fails)), _NEGLIGIBLE * (abs(self.printed) or 1)
        )
        middle = _between(holds, fails)
        if abs(holds - fails) <= width:
            # A sharp constant is often a short number, which must not be rounded past.
            middle = _rounded(fails, self._digits, towards=holds)
        return (
            middle
            if (middle - holds) * (middle - fails) < 0 and middle not in self.findings
            else None
        )

    def _is_open(self, value: Fraction) -> bool:
        """Whether it is new, and not beyond a value at which no point met the hypotheses."""
        low, high = sorted((value, self.printed))
        empty = (v for v, found in self.findings.items() if not (found.points or found.witness))
        return value not in self.findings and not any(low < v < high for v in empty)

    def _weak_sizes(self) -> list[Dims]:
        """The smallest size at which the claim last failed, and the one where it failed worst."""
        worst = sorted(self._memory, key=lambda size: round(self._memory[size].margins[0], 9))
        return [dict(size) for size in dict.fromkeys([*list(self._memory)[:1], *worst[:1]])]

    def _confirm(self, value: Fraction) -> bool:
        """Whether the claim still holds at `value` under the full effort."""
        points = 0
        for budget in SHARES[self._settings.effort]:
            finding = self._run(value, replace(budget, patience=budget.patience // 3, after=0))
            points += finding.points
            self.findings[value] = replace(finding, points=points)
            if finding.verdict != "held":
                return False
        return True

    def _closest(self) -> tuple[Fraction | None, Fraction | None]:
        """Neighbours that held and failed, near the stated value; or else one of either kind."""
        verdicts = {value: finding.verdict for value, finding in sorted(self.findings.items())}
        decided = [value for value, verdict in verdicts.items() if verdict != "inconclusive"]
        pairs = [pair for pair in pairwise(decided) if verdicts[pair[0]] != verdicts[pair[1]]]
        ends: tuple[Fraction, ...]
        if pairs:
            ends = min(pairs, key=lambda pair: min(abs(end - self.printed) for end in pair))
        else:
            ends = tuple(sorted(decided, key=lambda value: abs(value - self.printed))[:1])
        by_verdict = {verdicts[end]: end for end in ends}
        return by_verdict.get("held"), by_verdict.get("refuted")

    def _run(
        self, value: Fraction, budget: Budget, *, sizes: Sequence[Dims] = (), simplify: bool = False
    ) -> Finding:
        claim = self._claim.with_constants({self._name: value})
        return search(claim, budget, self._rng, sizes=sizes, memory=self._memory, simplify=simplify)


def _outward(printed: Fraction) -> Iterator[Fraction]:
    """Values ever further from the stated one, on both sides."""
    unit = printed or Fraction(1)
    for factor in _FACTORS:
        yield from (unit * factor, _rounded(unit / factor, 2))
    yield from (-unit * factor for factor in (0, Fraction(1, 1000), 1, 1000))


def _between(one: Fraction, other: Fraction) -> Fraction:
    """A number with few digits near the middle: the geometric one, if the two are far apart."""
    low, high = sorted((one, other), key=abs)
    if low * high < 0:
        return Fraction(0)
    if abs(high) > 4 * abs(low):
        return _rounded(high * Fraction(float(low / high) ** 0.5 or 0.01), 1)
    middle = (low + high) / 2
    return next(
        x
        for digits in count(1)
        if abs((x := _rounded(middle, digits)) - middle) <= abs(high - low) / 6
    )


def _rounded(value: Fraction, digits: int, towards: Fraction | None = None) -> Fraction:
    mode = None if towards is None else ROUND_CEILING if towards > value else ROUND_FLOOR
    return Fraction(Context(digits, mode).divide(value.numerator, value.denominator))
