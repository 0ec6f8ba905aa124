"""Polynomial inequalities, the signs that show at a glance, and the bounds they put on an atom."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from .attempts import StepCounter
from .ratios import Poly, coefficients, multiply

_MOST_FACTS = 60


class Fact(NamedTuple):
    """The statement that `poly` is at least 0, or if `strict` that it exceeds 0."""

    poly: Poly
    strict: bool = False


Facts = tuple[Fact, ...]


@dataclass(frozen=True)
class Bound:
    """The fact that `slope * x + rest` is non-negative, where the sign of `slope` is known."""

    slope: Poly
    rest: Poly
    strict: bool


class Signs:
    """The atoms whose sign is known, and what follows from those signs alone."""

    def __init__(self, ring: Any, budget: StepCounter) -> None:
        self.ring = ring
        self.budget = budget
        self.known: dict[int, tuple[int, bool]] = {}
        """For an atom: 1 or -1, and whether it is also known not to be zero."""

    def doubtful(self, poly: Poly) -> int:
        """How many terms might be negative."""
        return sum(sign <= 0 for sign, _ in self._terms(poly))

    def show(self, goal: Fact) -> bool:
        """Whether the signs of the terms prove the goal."""
        terms = self._terms(goal.poly)
        return all(sign > 0 for sign, _ in terms) and (
            not goal.strict or any(nonzero for _, nonzero in terms)
        )

    def deny(self, goal: Fact) -> bool:
        """Whether the signs of the terms disprove the goal."""
        return self.show(Fact(-goal.poly, not goal.strict))

    def tidied(self, fact: Fact) -> Fact:
        """An equivalent statement without factors that are positive numbers or atoms."""
        if not fact.poly:
            return fact
        common = tuple(
            min(powers) if self.known.get(index) == (1, True) else 0
            for index, powers in enumerate(zip(*fact.poly, strict=True))
        )
        return Fact(fact.poly.quo_term((common, abs(fact.poly.LC))), fact.strict)

    def useful(self, facts: Iterable[Fact]) -> Facts:
        """The distinct facts that say more than the signs do."""
        distinct = dict.fromkeys(self.tidied(fact) for fact in facts if not self.show(fact))
        return tuple(distinct)[:_MOST_FACTS]

    def bounds(self, index: int, facts: Facts) -> tuple[list[Bound], list[Bound]]:
        """The lower and the upper bounds on an atom."""
        found: dict[int, list[Bound]] = {1: [], -1: []}
        self.budget.spend(len(facts))
        for poly, strict in facts:
            if max((exponents[index] for exponents in poly), default=0) == 1:
                rest, slope = coefficients(poly, index)
                for sign, bounds in found.items():
                    if self.show(Fact(slope * sign, True)):
                        bounds.append(Bound(slope, rest, strict))
        if index in self.known:
            sign, strict = self.known[index]
            found[sign].append(Bound(self.ring.one * sign, self.ring.zero, strict))
        return found[1], found[-1]

    def eliminated(self, index: int, facts: Facts) -> Facts:
        """What the facts say without an atom: each lower bound is below each upper one."""
        kept = [fact for fact in facts if not any(exponents[index] for exponents in fact.poly)]
        for lower, upper in product(*self.bounds(index, facts)):
            gap = multiply(lower.slope, upper.rest, self.budget)
            gap -= multiply(upper.slope, lower.rest, self.budget)
            kept.append(Fact(gap, lower.strict or upper.strict))
        return self.useful(kept)

    def _terms(self, poly: Poly) -> list[tuple[int, bool]]:
        """For each term: its sign, or 0 if that is unknown, and whether it is never zero."""
        self.budget.spend(len(poly) // 2)
        terms = []
        for exponents, value in poly.items():
            sign, nonzero = 1 if value > 0 else -1, True
            for index, power in enumerate(exponents):
                if power:
                    own, strict = self.known.get(index, (0, False))
                    sign, nonzero = sign * (own if power % 2 else 1), nonzero and strict
            terms.append((sign, nonzero))
        return terms
