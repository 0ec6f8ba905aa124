"""Laws with more atoms than a search can afford, and the continuous law that they tend to.

Each law is spread evenly over its range. If a link's slack falls as the atoms grow in number, many
of them may refute it. If the slack is a polynomial in 1/atoms that depends only on their order,
as that of P(X = X') is, its value at 0 is the slack at a continuous law.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import prod

from ..claims.propositions import Proposition
from ..errors import NotCertified
from ..expr.nodes import Expr
from ..expr.sizes import Dims
from ..kernel.certificates import certify
from ..kernel.evaluator import Evaluator, Rows
from ..kernel.reals import Undefined, to_fraction
from ..lowering.real_form import carried, carrier
from ..operations.gathering import extent
from ..operations.probability.laws import ATOMS, WEIGHT
from ..results import Finding, Link, Witness, least_margin
from .certifying.naming import by_name

_FEW, _MANY = range(ATOMS.low, ATOMS.high + 1), (8, 12, 16, 32, 64)
_SIZES, _FEW_OPERATIONS, _MOST_OPERATIONS = 2, 1500, 15_000
_OTHERS, _NARROW = (Fraction(1), Fraction(1, 4)), Fraction(1, 10**30)

_CONTINUOUS = (
    "The conclusion seems to fail for a continuous law, which a counterexample cannot hold: its "
    "slack tends to {} as equally likely atoms are added. State the laws that it is about."
)


def with_spread_laws(claim: Proposition, finding: Finding, links: Sequence[int]) -> Finding:
    """A finding that held, unless it does not for laws with many atoms."""
    others = dict.fromkeys(tuple({**dims, ATOMS.name: 0}.items()) for dims in finding.sizes)
    for dims, link, other in product([*others][:_SIZES], links, _OTHERS):
        spread = _Spread(claim, dict(dims), link, other)
        slacks = spread.falling()
        limit = _extrapolated(slacks) if slacks else 1
        if limit > 0 or (limit == 0 and claim.links[link].kind != "<"):
            continue
        outcomes = list(finding.links)
        if witness := next(spread.witnesses(), None):
            outcomes[link] = Link(verdict="refuted", margin=witness.margin)
            margin = least_margin(each.margin for each in outcomes)
            finding = replace(finding, evidence="exact", margin=margin, witness=witness)
            return replace(finding, verdict="refuted", links=outcomes)
        if spread.is_ordinal(slacks):
            outcomes[link] = replace(outcomes[link], verdict="inconclusive")
            reason = _CONTINUOUS.format(f"{float(limit):.3g}")
            return replace(finding, verdict="inconclusive", reason=reason, links=outcomes)
    return finding


@dataclass(frozen=True)
class _Spread:
    """A link at evenly spread laws, with each variable that is not random near an `other` value."""

    claim: Proposition
    dims: Dims
    link: int
    other: Fraction

    def falling(self) -> dict[int, Fraction]:
        """The slack at each small number of atoms, or nothing unless it falls with every one."""
        slacks: dict[int, Fraction] = {}
        for atoms in _FEW if self._fits(_FEW[-1], _FEW_OPERATIONS) else ():
            slack = self._slack(atoms)
            if slack is None or slack >= slacks.get(atoms - 1, slack + 1):
                return {}
            slacks[atoms] = slack
        return slacks

    def witnesses(self) -> Iterator[Witness]:
        """Those with many atoms, or with one at each value of a whole number."""
        for atoms in sorted({*_MANY, *self._counts()}):
            if not self._fits(atoms, _MOST_OPERATIONS):
                return
            values = by_name(self._values(atoms))
            with suppress(NotCertified):
                yield certify(self.claim, self._at(atoms), values, self.link)

    def is_ordinal(self, slacks: dict[int, Fraction]) -> bool:
        """Whether the slacks have one to spare for their polynomial, and ignore all distances."""
        exact = _extrapolated(dict([*slacks.items()][1:])) == _extrapolated(slacks)
        return exact and not self._counts() and self._slack(_FEW[-1], _NARROW) == slacks[_FEW[-1]]

    def _slack(self, atoms: int, width: Fraction = Fraction(1)) -> Fraction | None:
        instance, values = self.claim.instance(self._at(atoms)), self._values(atoms, width)
        at = Evaluator({}, {carrier(v): carried(v, rows).tolist() for v, rows in values.items()})
        with suppress(Undefined):
            if all(at.holds(instance.real.relation(r)) for r in instance.conditions):
                return to_fraction(at.slack(instance.real.relation(instance.links[self.link])))
        return None

    def _values(self, atoms: int, width: Fraction = Fraction(1)) -> dict[Expr, Rows]:
        values = {}
        for variable in self.claim.instance(self._at(atoms)).variables:
            _, random, place = variable.data.name.rpartition("@")
            value = _atom(variable, int(place), atoms, width) if random else self.other
            rows, columns = map(range, extent(variable))
            values[variable] = [[value * (i == j) for j in columns] for i in rows]
        return values

    def _counts(self) -> list[int]:
        """How many values each bounded whole number has that is random."""
        declared = (v.data for v in self.claim.instance(self._at(ATOMS.low)).variables)
        whole = (v for v in declared if "@" in v.name and v.kind.whole)
        return [int(v.high - v.low) + 1 for v in whole if None not in (v.low, v.high)]

    def _fits(self, atoms: int, most: int) -> bool:
        return bool(self.claim.supports and self.claim.supports.cost(self._at(atoms)) <= most)

    def _at(self, atoms: int) -> Dims:
        return {**self.dims, ATOMS.name: atoms}


def _atom(variable: Expr, place: int, atoms: int, width: Fraction) -> Fraction:
    """One of some points that are evenly spaced over the middle `width` of a variable's range."""
    kind, low, high = variable.data.kind, variable.data.low, variable.data.high
    if kind == WEIGHT:
        return Fraction(1)
    if low is None:
        low = int(kind.semidefinite) - 1 if high is None else high - (atoms if kind.whole else 2)
    if kind.whole:
        return Fraction(low + (place if high is None else place % (high - low + 1)))
    half = Fraction(2 if high is None else high - low) / 2
    return Fraction(low + half + half * width * Fraction(2 * place + 1 - atoms, atoms))


def _extrapolated(slacks: dict[int, Fraction]) -> Fraction:
    """The limit of the polynomial in 1/atoms through some values."""
    terms = (y * prod(Fraction(k, k - j) for j in slacks if j != k) for k, y in slacks.items())
    return sum(terms, Fraction(0))
