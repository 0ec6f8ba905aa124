"""Minimising a sum of unknown functions, over unknown sets, without a quantifier.

For convex functions it is enough that some of their subgradients and normals there add up to zero.
That leaves out an infimum that is not attained, so it serves counterexamples and not proofs.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .. import operations as ops
from ..expr.graph import Rewriter, sign, variables, walk
from ..expr.leaves import Variable
from ..expr.nodes import Expr, Relation
from ..expr.operands import number, zero
from ..expr.symmetry import are_equal
from ..operations.logic import COMPARISON, TRUE, conjuncts, holds
from ..operations.quantifiers import FORALL_OVER, INF_OVER, loose, opened
from ..operations.relations import Eq
from ..operations.unknowns import ARGMIN, GRADIENT, PROJECT, PROX, VALUE, Unknown
from ..variables import kinds


@dataclass(frozen=True)
class _Objective:
    """`total`, in the variable `at`, is a constant plus some functions times their weights."""

    at: Expr
    total: Expr
    weights: list[tuple[Expr, Expr]]
    sets: list[Expr]

    def __call__(self, point: Expr) -> Expr:
        return Rewriter({self.at: point})(self.total)


class Minima(Rewriter):
    """Rewrites each such infimum as a value at a minimiser, which is to meet `conditions`."""

    def __init__(self) -> None:
        super().__init__(rule=self._infimum)
        self.variables: list[Expr] = []
        self.conditions: list[Relation] = []

    def hypothesis(self, statement: Relation) -> Relation:
        """A hypothesis, rewritten also where it bounds such a sum from below at every point."""
        if (binder := statement.rhs).op is FORALL_OVER:
            over, given, body = opened(binder)
            comparison = body.op is COMPARISON and body.data == "<="
            objective = comparison and _objective(over, given, body.args[1] - body.args[0])
            if objective:
                return self.relation(objective(self._minimiser(objective)) >= 0)
        return self.relation(statement)

    def _infimum(self, node: Expr) -> Expr:
        objective = node.op is INF_OVER and not loose(node) and _objective(*opened(node))
        return objective(self._minimiser(objective)) if objective else node

    def _minimiser(self, objective: _Objective) -> Expr:
        """The point that the sum is compared with, if there is one, or else a new one."""
        (_, first), *others = objective.weights
        asked = (node.args[1] for node in walk([objective.total]) if node.op is VALUE)
        free = (point for point in asked if objective.at not in variables([point]))
        point = next((p for p in free if are_equal(objective(p), number(0))), None)
        if not (others or objective.sets) and (point is None or not _is_convex(first)):
            self.conditions += [] if point is None else [Eq(point, ARGMIN(first))]
            return ARGMIN(first)
        point = self._new("min.point", objective.at) if point is None else point
        total = zero(point.shape)
        for weight, unknown in [*objective.weights, *((number(1), C) for C in objective.sets)]:
            total += weight * self._slope(unknown, point)
        self.conditions.append(Eq(total, 0))
        return point

    def _slope(self, unknown: Expr, point: Expr) -> Expr:
        """Any subgradient or normal at a point: what a proximal step to that point takes off."""
        if not Unknown.of(unknown).kinked:
            return GRADIENT(unknown, point)
        ahead, is_set = (
            point + (slope := self._new("min.slope", point)),
            Unknown.of(unknown).kind == "set",
        )
        self.conditions.append(
            Eq(PROJECT(unknown, ahead) if is_set else PROX(unknown, ahead, 1), point)
        )
        return slope

    def _new(self, stem: str, like: Expr) -> Expr:
        declared = Variable(f"{stem}[{len(self.variables)}]", kinds.MATRIX)
        self.variables.append(Expr(ops.VARIABLE, (), like.shape, declared))
        return self.variables[-1]


def _objective(over: Sequence[Expr], given: Expr, total: Expr) -> _Objective | None:
    (at, *others), weights = over, list(_weighted(total, over[0], number(1)))
    members = [] if given == TRUE else conjuncts(holds(given))
    sets = [
        r.lhs.args[0]
        for r in members
        if r.lhs.op is PROJECT and r == Eq(r.lhs, r.lhs.args[1]) and r.rhs == at
    ]
    if others or at.data.kind != kinds.MATRIX or len(sets) < len(members) or not weights:
        return None
    if not all(f.op is VALUE and f.args[1] == at and sign(weight) > 0 for weight, f in weights):
        return None
    unknowns = [f.args[0] for _, f in weights]
    if at in variables([*unknowns, *sets]) or (
        (weights[1:] or sets) and not all(map(_is_convex, unknowns))
    ):
        return None
    return _Objective(at, total, [(weight, f.args[0]) for weight, f in weights], sets)


def _weighted(term: Expr, at: Expr, weight: Expr) -> Iterator[tuple[Expr, Expr]]:
    """The terms of a sum that depend on a variable, each with its factor."""
    op, args = term.op, term.args
    varying = [at in variables([arg]) for arg in args]
    if op in (ops.ADD, ops.SUB):
        yield from _weighted(args[0], at, weight)
        yield from _weighted(args[1], at, weight if op is ops.ADD else -weight)
    elif op is ops.MUL and sum(varying) == 1:
        yield from _weighted(args[varying[1]], at, weight * args[varying[0]])
    elif op is ops.DIV and not varying[1]:
        yield from _weighted(args[0], at, weight / args[1])
    elif term == at or any(varying):
        yield weight, term


def _is_convex(function: Expr) -> bool:
    return "strongly_convex" in Unknown.of(function).words
