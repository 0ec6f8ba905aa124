"""A goal in normal form, as the moves of the search take it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ....expr.nodes import Expr, Relation
from ....expr.operands import number
from ....kernel.proofs.limits import require
from ....kernel.proofs.theorems import Theorem
from ..normal.fractions import Poly, Ratio
from ..normal.laws import Laws
from ..points import holds
from ..scope import Scope
from ..terms import EXPONENTIAL, is_transcendental, unknowns

Attempts = Iterator[Callable[[], Theorem]]
"""Ways to prove a goal, the likeliest first. One that fails raises `Rejected`."""


Multiple = tuple[Expr, Relation, Callable[[], Theorem]]
"""A weight, a true relation, and a way to prove that."""


@dataclass(frozen=True)
class Task:
    """That an irreducible polynomial in the atoms of `laws` is not negative, or is positive."""

    scope: Scope
    laws: Laws
    poly: Poly
    goal: Relation
    notes: dict[object, Any] = field(default_factory=dict)
    """What one move has worked out for the next."""

    @cached_property
    def expr(self) -> Expr:
        return self.laws.polynomial(self.poly)

    @cached_property
    def atoms(self) -> list[Expr]:
        return list(self.laws.degrees(self.poly))

    @cached_property
    def functions(self) -> list[Expr]:
        """The transcendental atoms that are not constants."""
        return [atom for atom in self.atoms if is_transcendental(atom) and unknowns(atom)]

    @cached_property
    def exponentials(self) -> list[Expr]:
        return [atom for atom in self.functions if atom.op in EXPONENTIAL]

    def like(self, lhs: Expr, rhs: Expr) -> Relation:
        """A comparison that is strict if the goal is."""
        return Relation(self.goal.kind, lhs, rhs)

    def allows(self, weight: Expr, gap: Expr) -> bool:
        """Whether the goal holds at the points even without a positive multiple of a gap."""
        points = self.scope.points
        return points.sign(weight) == 1 and holds(points(self.expr) - points(weight) * points(gap))

    def reduced(self, scope: Scope, *bounds: Multiple) -> Theorem:
        """Prove what is left of the goal once multiples of true relations are taken from it."""
        laws, rest = self.laws, self.expr
        for weight, bound, _ in bounds:
            rest -= weight * scope.gap(bound)
        require(laws(rest) or self.goal.kind != "<", "a bound is not strict")
        cited = [scope.show(self.like(number(0), laws.expr(laws(rest))))]
        certificate = cited[0].gap
        for weight, _, proof in bounds:
            cited += [scope.show(weight >= 0), proof()]
            certificate += cited[-2].gap * cited[-1].gap
        return laws.deduce(self.goal, certificate, *cited)

    def written(self, top: Poly, bottom: Poly = None) -> Expr:
        """A quotient of polynomials, in lowest terms."""
        return self.laws.quotient(Ratio(top, bottom))
