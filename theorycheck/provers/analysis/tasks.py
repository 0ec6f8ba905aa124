"""A goal in normal form, as the moves of the search take it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...kernel.proofs.limits import require
from ...kernel.proofs.theorems import Theorem
from .fractions import Poly, Ratio
from .laws import Laws
from .scope import Scope
from .terms import is_transcendental, unknowns

Attempts = Iterator[Callable[[], Theorem]]
"""Ways to prove a goal, the likeliest first. One that fails raises `Rejected`."""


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

    def like(self, lhs: Expr, rhs: Expr) -> Relation:
        """A comparison that is strict if the goal is."""
        return Relation(self.goal.kind, lhs, rhs)

    def reduced(
        self, scope: Scope, weight: Expr, bound: Relation, proof: Callable[[], Theorem]
    ) -> Theorem:
        """Prove what is left of the goal once a multiple of a true relation is taken from it."""
        rest = self.laws(self.expr - weight * scope.gap(bound))
        require(rest or self.goal.kind != "<", "a bound is not strict")
        left = scope.show(self.like(number(0), self.laws.expr(rest)))
        factor, known = scope.show(weight >= 0), proof()
        return self.laws.deduce(self.goal, left.gap + factor.gap * known.gap, left, factor, known)

    def written(self, top: Poly, bottom: Poly = None) -> Expr:
        """A quotient of polynomials, in lowest terms."""
        return self.laws.quotient(Ratio(top, bottom))
