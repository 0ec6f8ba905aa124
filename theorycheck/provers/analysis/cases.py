"""Cases that come before any move: kinks, signs, values that may vanish, small whole numbers."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations

from ... import operations as ops
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...kernel.facts.equality import denial
from ...kernel.proofs import rules
from ...kernel.proofs.limits import Rejected, require
from ...kernel.proofs.theorems import Theorem
from ...operations.relations import Eq
from .. import arithmetic
from ..context import needed
from .anchors import landmarks
from .normal.fractions import Poly
from .normal.laws import Laws
from .points import sign, signs
from .scope import Scope
from .terms import (
    PIECEWISE,
    branches,
    functions,
    is_algebraic,
    is_unknown,
    is_whole,
    opaque,
    simplicity,
    unknowns,
)

_MOST_PEELED, _MOST_MODULI = 6, 4
_POSITIVITY_STEPS = 30_000


def by_kinks(scope: Scope, goal: Relation) -> Theorem | None:
    """Settle the innermost absolute value, minimum or maximum, if there is one."""
    kinks = (n for n in scope.nodes(scope.gap(goal)) if n.op in PIECEWISE and not is_unknown(n))
    if (kink := next(kinks, None)) is None:
        return None
    values = branches(kink)
    for value in values:
        others = [other for other in values if other != value]
        wins = [value <= other if kink.op is ops.MIN else other <= value for other in others]
        if all(map(scope.plausible, wins)):
            if goal == (kink > 0):
                return _given(scope, goal, scope.show(value > 0))
            return scope.defining(_given(scope, Eq(kink, value), *map(scope.show, wins))).show(goal)
    undecided = [a - b for a, b in combinations(values, 2) if scope.points.sign(a - b) is None]
    require(undecided, "a kink has no values")
    laws = scope.laws(undecided[0])
    factors = laws(undecided[0]).factors()[1]
    return by_signs(scope, goal, laws, [f for f, k in factors if k % 2 and laws.sign(f) is None])


def with_moduli_as_unknowns(scope: Scope, goal: Relation) -> Scope | None:
    """A scope that saves cases, if a goal needs only the laws of moduli of sums and products."""
    context, difference = scope.context, scope.gap(goal)
    moduli = [n for n in scope.nodes(difference) if n.op is ops.ABS and not is_unknown(n)]
    if not 2 <= len(moduli) <= _MOST_MODULI or any(map(functions, moduli)):
        return None
    bounds = [opaque(modulus) >= 0 for modulus in moduli]
    for a, b, c in combinations(sorted(moduli, key=simplicity), 3):
        if scope.points.sign(a * b - c) == 0:
            bounds.append(Eq(opaque(c), opaque(a) * opaque(b)))
        elif scope.plausible(c <= a + b):
            bounds.append(opaque(c) <= opaque(a) + opaque(b))
    for modulus in moduli:
        scope = scope.defining(needed(context.algebra(Eq(modulus, opaque(modulus)), number(0))))
    if {*scope.free(difference)} & {x for modulus in moduli for x in unknowns(modulus)}:
        return None
    scope = scope.knowing(*filter(None, (arithmetic.prove(context, each) for each in bounds)))
    return scope if scope.points.count and scope.plausible(goal) else None


def by_signs(scope: Scope, goal: Relation, laws: Laws, factors: list[Poly]) -> Theorem:
    """Split where the simplest of some factors changes its sign."""
    require(factors, "no factor changes its sign")
    factor = min(factors, key=lambda factor: simplicity(laws.polynomial(factor)))
    expr = laws.polynomial(factor)
    for x in scope.free(expr) if functions(expr) else ():
        for root in landmarks(scope, laws, x, [factor]):
            if sign(scope.points(expr) * scope.points(x - root)):
                return scope.split(goal, root <= x)
    return scope.split(goal, Relation("<=", *laws.sides(factor)))


def by_vanishing(scope: Scope, goal: Relation, value: Expr) -> Theorem | None:
    """Prove a goal where a value is positive and where it is 0, unless it is always positive."""
    context = scope.context
    if context.prove(value > 0, quick=True):
        return None
    require(scope.points.sign(value) in (0, 1), "a value may be negative")
    laws = scope.laws(value)
    for factor, _ in laws(value).factors()[1]:
        part = laws.polynomial(factor * (laws.sign(factor) or 1))
        # The points are seldom on a boundary, so they cannot warn that this is false there.
        with context.budget.share(_POSITIVITY_STEPS), suppress(Rejected):
            require(part.op is not ops.NAMED or context.prove(part > 0, quick=True), "it may be 0")
            context.learn(_given(scope, part > 0) if is_algebraic(part) else scope.show(part > 0))
            continue
        return scope.split(goal, part > 0, Scope.show, partial(_at_zero, scope.show(part >= 0)))
    context.learn(scope.show(value > 0))
    return None


def _at_zero(sign: Theorem, scope: Scope, goal: Relation) -> Theorem:
    """A goal where a value that is never negative is not positive either."""
    value, solved = sign.statement.rhs, scope
    laws = scope.laws(value)
    top = laws(value).top
    roots = (Eq(x, root) for x in scope.free(value) for root in landmarks(scope, laws, x, [top]))
    with suppress(Rejected):
        solved = scope.knowing(_given(scope, Eq(value, 0), sign))
    for equation in roots if solved.defined == scope.defined else ():
        with suppress(Rejected):
            solved = solved.knowing(_given(scope, equation, sign))
    require(solved.defined != scope.defined, "an equation is not solved")
    return solved.show(goal)


def by_whole_numbers(scope: Scope, goal: Relation) -> Theorem:
    """Split off the least value of a whole number, if the goal fails only between small ones."""

    def knowing(relation: Relation, inner: Scope, goal: Relation) -> Theorem:
        return inner.knowing(_given(inner, relation)).show(goal)

    points, difference = scope.points, scope.gap(goal)
    failing = signs(points(difference)) < 0
    for n in filter(is_whole, scope.free(difference)):
        values = points(n)[0]
        least = math.ceil(values.min() - 0.01)
        if values[failing].max() < least + _MOST_PEELED:
            ways = partial(knowing, Eq(n, least)), partial(knowing, n >= least + 1)
            return scope.split(goal, n <= least, *ways)
    raise Rejected("a goal is false")


def contrapositions(scope: Scope, goal: Relation) -> Iterator[Callable[[], Theorem]]:
    """For each transcendental hypothesis, an attempt to show that it fails where the goal does."""

    def attempt(hypothesis: Theorem) -> Theorem:
        inner = scope.assuming(failure := denial(goal), without=[hypothesis])
        require(inner.points.count, "a hypothesis is not needed")
        opposite = inner.show(denial(hypothesis.statement))
        implication = rules.suppose(scope.context.kernel, failure, opposite)
        return scope.context.follows(goal, hypothesis, implication)

    return (partial(attempt, each) for each in scope.transcendental if goal.kind != "=")


def _given(scope: Scope, goal: Relation, *theorems: Theorem) -> Theorem:
    return needed(arithmetic.prove(scope.context, goal, theorems))
