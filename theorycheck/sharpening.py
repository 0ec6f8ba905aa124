"""Finding the value of a constant at which a claim starts to fail."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from .claims.base import Claim
from .claims.propositions import Proposition
from .errors import InputError
from .expr.nodes import Expr
from .expr.numbers import Number, format_number, rational
from .results import Witness
from .settings import Settings


@dataclass(frozen=True)
class Bracket:
    """Where a claim starts to fail as one constant varies.

    At `fails` it has the certified `witness`. At `holds` it withstood a search of `points` points,
    which is evidence and not proof. Either is None if no such value was found. `inconclusive` are
    the values among those `tried` that were left undecided. `value` is the threshold to three
    digits, or five for unknown functions, rounded to the side that holds, if one was found.
    """

    claim: str
    constant: str
    printed: Fraction
    holds: Fraction | None
    fails: Fraction | None
    witness: Witness | None
    points: int
    tried: tuple[Fraction, ...]
    inconclusive: tuple[Fraction, ...]
    value: float | None

    @property
    def found(self) -> bool:
        """Whether there is a value on each side."""
        return self.holds is not None and self.fails is not None

    def __str__(self) -> str:
        name, ends = (
            self.constant,
            " to ".join(map(format_number, (min(self.tried), max(self.tried)))),
        )
        tried = f"the {len(self.tried)} values tried from {ends}"
        if self.holds is None and self.fails is None:
            return f"{self.claim}: the search was inconclusive at all of {tried} for {name}."
        if self.inconclusive and not self.found:
            outcome = "failed" if self.holds is None else "held"
            return (
                f"{self.claim}: no threshold of {name} was found. The search was inconclusive at "
                f"{len(self.inconclusive)} of {tried}, and the claim {outcome} at the others."
            )
        if self.holds is None:
            return f"{self.claim}: no value of {name} helps. It held at none of {tried}."
        if self.fails is None:
            return f"{self.claim}: no value of {name} breaks it. It failed at none of {tried}."
        short = f"{self.value:#.3g}"
        low, high = sorted((self.holds, self.fails))
        between = [format_number(value) for value in self.inconclusive if low < value < high]
        return (
            f"{self.claim}: the threshold of {name} is "
            f"{short if float(short) == self.value else self.value} "
            f"(stated: {format_number(self.printed)}).\n"
            f"  fails at {name} = {format_number(self.fails)}, with a certified counterexample\n"
            f"  held at  {name} = {format_number(self.holds)}, on {self.points:,} points"
        ) + f"\n  inconclusive between them, at {', '.join(between)}" * bool(between)


def sharpen(
    claim: Claim,
    constant: str | Expr,
    settings: Settings | None = None,
    *,
    at_most: Number | None = None,
) -> Bracket:
    """Bracket, to better than three digits, the threshold of `constant` nearest its stated value.

    Bisection runs on short searches, each of which starts from the counterexamples before it.
    The value that holds is then attacked with the effort of `settings`. No value above `at_most`
    is tried, apart from the stated one.
    """
    settings = settings or Settings()
    name = constant if isinstance(constant, str) else getattr(constant.data, "name", repr(constant))
    if not isinstance(claim, Proposition):
        raise InputError(
            f"Only inequalities and identities can be sharpened, and {claim.id} is a {claim.kind}."
        )
    if name not in claim.constants:
        known = ", ".join(claim.constants) or "none; declare one with tc.constant"
        raise InputError(f"Claim {claim.id} has no constant {name!r}. Its constants: {known}.")
    # Here, so that stating a claim does not load the compiled search.
    from .search.bisection import Bisection

    ceiling = None if at_most is None else rational(at_most)
    trials = Bisection(claim.with_constants(settings.constants), name, settings, ceiling)
    holds, fails = trials.run()
    value = None if holds is None or fails is None else float(trials.threshold(holds, fails))
    return Bracket(
        claim.id,
        name,
        trials.printed,
        holds,
        fails,
        witness=None if fails is None else trials.witness(fails),
        points=0 if holds is None else trials.findings[holds].points,
        value=value,
        tried=tuple(sorted(trials.findings)),
        inconclusive=tuple(
            sorted(v for v, finding in trials.findings.items() if finding.verdict == "inconclusive")
        ),
    )
