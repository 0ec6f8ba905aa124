"""Facts as bounds on one atom, which other polynomials can be divided by."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .certificates import Certificate, Fact, multiple, number
from .polynomials import Poly
from .signs import Signs


class Bound(NamedTuple):
    """A fact of some degree in an atom. It is a lower bound if `side` is 1, and upper if −1."""

    fact: Fact
    atom: int
    side: int
    degree: int
    lead: Certificate
    """That the leading coefficient, times `side`, is positive."""

    @property
    def defines(self) -> bool:
        """Whether it is an equation for its newest atom. Reducing by these cannot go in circles."""
        return self.fact.equation and self.atom == max(self.fact.poly.degrees)

    def divide(self, poly: Poly) -> tuple[Certificate, Poly, Poly]:
        """A positive s, and q and r, with s·poly = q·fact + r."""
        steps, quotient, rest = poly.divided(self.fact.poly.scaled(self.side), self.atom)
        return self.lead**steps, quotient.scaled(self.side), rest

    def cost(self, poly: Poly) -> int:
        """Roughly the steps that `divide` takes."""
        rounds = poly.degrees.get(self.atom, 0)
        return 20 + poly.weight * (2 + rounds * len(self.fact.poly))

    def eliminate(self, fact: Fact, signs: Signs) -> Fact | None:
        """What another fact says at this bound, if it is evidently no less true there."""
        scale, quotient, rest = self.divide(fact.poly)
        if self.atom in rest.degrees:
            return None
        if self.fact.equation:
            return Fact(rest, scale * fact.why + multiple(-quotient, self.fact.why), fact.equation)
        factor = signs.show(-quotient, True) or signs.show(-quotient)
        return Fact(rest, scale * fact.why + factor * self.fact.why) if factor else None

    def implies(self, loose: Bound, signs: Signs) -> bool:
        """Whether this bound is evidently as tight as another."""
        if loose.fact.equation or (self.side, self.degree, loose.degree) != (loose.side, 1, 1):
            return False
        strict = loose.fact.why.strict and not self.fact.why.strict
        return bool(signs.show(loose.fact.poly - self.fact.poly, strict))


class Range(NamedTuple):
    """What is known of an atom."""

    bounds: list[Bound]
    """Equations come first, and no bound evidently implies another."""
    linear: bool
    """Whether linear bounds say it all, so that eliminating the atom loses nothing."""
    pairs: list[tuple[Fact, Bound]]
    """Each fact, with each bound that may take the atom out of it."""


class Price(NamedTuple):
    """What it takes to eliminate an atom, as far as signs alone tell. Less is better."""

    lost: int
    """How many facts would be dropped, since their leading coefficient has no evident sign."""
    degree: int
    growth: int
    """How many more facts there would be."""


def price_of(atom: int, facts: Sequence[Fact], signs: Signs) -> Price:
    """An estimate that costs much less than `range_of`."""
    degrees = [fact.poly.degrees[atom] for fact in facts]
    sides = [_side(fact.poly, atom, signs) for fact in facts]
    if any(f.equation and d == 1 and s for f, d, s in zip(facts, degrees, sides, strict=True)):
        return Price(0, 1, -1)
    growth = sides.count(1) * sides.count(-1) - len(facts)
    return Price(sides.count(0), max(degrees, default=1), growth)


@lru_cache(maxsize=1 << 12)
def _side(poly: Poly, atom: int, signs: Signs) -> int:
    return signs.side(poly.coefficients(atom)[-1], strict=True)


def range_of(
    atom: int, facts: Sequence[Fact], signs: Signs, positive: Callable[[Poly], Certificate | None]
) -> Range:
    """The bounds in some facts. `positive` is asked about leading coefficients that are sums."""
    bounds = [bound for fact in facts if (bound := _bound(fact, atom, signs, positive))]
    bounds.sort(key=lambda bound: bound.degree if bound.fact.equation else float("inf"))
    if bounds and bounds[0].fact.equation and bounds[0].degree == 1:
        return Range(bounds, True, [(fact, bounds[0]) for fact in facts])
    linear = sum(bound.degree == 1 for bound in bounds) == len(facts)
    for bound in bounds[::-1]:
        if any(other is not bound and other.implies(bound, signs) for other in bounds):
            bounds.remove(bound)
    lower, upper = ([b for b in bounds if b.side == side or b.fact.equation] for side in (1, -1))
    pairs = [
        (high.fact, low) if high.degree >= low.degree else (low.fact, high)
        for low in lower
        for high in upper
        if low is not high
    ]
    return Range(bounds, linear, pairs)


def _bound(
    fact: Fact, atom: int, signs: Signs, positive: Callable[[Poly], Certificate | None]
) -> Bound | None:
    *lower, lead = fact.poly.coefficients(atom)
    if len(lead) > 1:
        whys = ((side, positive(lead.scaled(side))) for side in (1, -1))
        return next((Bound(fact, atom, side, len(lower), why) for side, why in whys if why), None)
    ((term, value),) = lead.terms.items()
    sign, nonzero = signs.of(term)
    if not (sign and nonzero):
        return None
    why = fact.why / (number(abs(value)) * signs.size(term))
    monic = Fact(fact.poly.scaled(sign / abs(value), -term), why, fact.equation)
    return Bound(monic, atom, sign if value > 0 else -sign, len(lower), number(1))
