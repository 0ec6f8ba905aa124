"""Cases that come before any move: kinks, bases that may vanish, signs, and small whole numbers."""

from __future__ import annotations

from contextlib import suppress
from itertools import combinations

import numpy as np

from ... import operations as ops
from ...expr.nodes import Expr, Relation
from ...kernel.facts.equality import denial
from ...kernel.proofs import rules
from ...kernel.proofs.limits import Rejected, require
from ...kernel.proofs.theorems import Theorem
from ...operations.powers import REAL_POWER
from ...operations.relations import Eq
from .. import arithmetic
from .anchors import landmarks
from .fractions import Poly
from .laws import Laws
from .normaliser import surely
from .points import holds, sign, signs
from .scope import Scope
from .terms import (
    PIECEWISE,
    arguments,
    branches,
    is_algebraic,
    is_transcendental,
    is_unknown,
    nodes,
    simplicity,
)

_MOST_PEELED = 6


def by_branches(scope: Scope, goal: Relation) -> Theorem | None:
    """Settle the innermost absolute value, minimum or maximum, if there is one."""
    kinks = (n for n in nodes(scope.gap(goal)) if n.op in PIECEWISE and not is_unknown(n))
    if (kink := next((n for n in kinks if n not in scope.defined), None)) is None:
        return None
    for value in branches(kink):
        others = [other for other in branches(kink) if other != value]
        wins = [value <= other if kink.op is ops.MIN else other <= value for other in others]
        if all(map(scope.plausible, wins)):
            equation = arithmetic.prove(scope.context, Eq(kink, value), [*map(scope.show, wins)])
            return scope.defining(surely(equation)).show(goal)
    open_ = (a - b for a, b in combinations(branches(kink), 2) if scope.points.sign(a - b) is None)
    require((difference := next(open_, None)) is not None, "a kink has no values")
    if theorem := by_bases(scope, goal, difference):
        return theorem
    laws = scope.laws(difference)
    changing = [f for f, k in laws(difference).factors()[1] if k % 2 and laws.sign(f) is None]
    return by_signs(scope, goal, laws, changing)


def by_signs(scope: Scope, goal: Relation, laws: Laws, factors: list[Poly]) -> Theorem:
    """Split where the simplest of some factors changes its sign."""
    require(factors, "no factor changes its sign")
    factor = min(factors, key=lambda factor: simplicity(laws.polynomial(factor)))
    expr = laws.polynomial(factor)
    for x in scope.free(expr):
        for root in landmarks(scope, laws, x, [factor]):
            if sign(scope.points(expr) * scope.points(x - root)):
                return scope.split(goal, root <= x)
    return scope.split(goal, expr >= 0)


def by_bases(scope: Scope, goal: Relation, within: Expr | None = None) -> Theorem | None:
    """Split off the points at which a power has the base 0, if there are any."""
    for node in nodes(scope.gap(goal) if within is None else within):
        if is_transcendental(node) and node.op in (ops.POW, REAL_POWER):
            base, exponent = arguments(node)
            laws = scope.laws(base, exponent)
            if (k := laws(exponent).number) is not None and k.q == 1:
                continue
            if theorem := by_vanishing(scope, goal, base if laws(base) else exponent):
                return theorem
    return None


def by_vanishing(scope: Scope, goal: Relation, value: Expr) -> Theorem | None:
    """Prove a goal where a value is positive and where it is 0, unless it is always positive."""
    if scope.context.prove(value > 0, quick=True):
        return None
    require(scope.points.sign(value) in (0, 1), "a value may be negative")
    laws = scope.laws(value)
    for factor, _ in laws(value).factors()[1]:
        part = laws.polynomial(factor * (laws.sign(factor) or 1))
        with suppress(Rejected):
            plain = arithmetic.prove(scope.context, part > 0) if is_algebraic(part) else None
            scope.context.learn(surely(plain) if is_algebraic(part) else scope.show(part > 0))
            continue
        weak = scope.show(part >= 0)

        def vanishing(
            inner: Scope, goal: Relation, part: Expr = part, weak: Theorem = weak
        ) -> Theorem:
            zero = surely(arithmetic.prove(inner.context, Eq(part, 0), [weak]))
            solved = inner.knowing(zero)
            require(solved.defined != inner.defined, "an equation is not solved")
            return solved.show(goal)

        return scope.split(goal, part > 0, Scope.show, vanishing)
    scope.context.learn(scope.show(value > 0))
    return None


def by_whole_numbers(scope: Scope, goal: Relation) -> Theorem:
    """Split off the least value of a whole number, if the goal fails only between small ones."""
    points, difference = scope.points, scope.gap(goal)
    failing = signs(points(difference)) < 0
    for n in scope.free(difference):
        if failing.any() and (
            n.op in (ops.SIZE, ops.FLOOR) or (n.op is ops.VARIABLE and n.data.kind.whole)
        ):
            values = points(n)[0]
            least = int(
                np.ceil(
                    values.min() - 1e-9 - 0.01 * (abs(values.min() - round(values.min())) < 0.01)
                )
            )
            if values[failing].max() < least + _MOST_PEELED:
                rounded = points.moved({n: np.maximum(np.round(values), least)})
                require(holds(rounded(difference)), "a goal is false")

                def lowest(
                    inner: Scope, goal: Relation, n: Expr = n, least: int = least
                ) -> Theorem:
                    return inner.knowing(
                        surely(arithmetic.prove(inner.context, Eq(n, least)))
                    ).show(goal)

                def others(
                    inner: Scope, goal: Relation, n: Expr = n, least: int = least
                ) -> Theorem:
                    return inner.knowing(
                        surely(arithmetic.prove(inner.context, n >= least + 1))
                    ).show(goal)

                return scope.split(goal, n <= least, lowest, others)
    raise Rejected("a goal is false")


def by_contraposition(scope: Scope, goal: Relation, hypothesis: Theorem) -> Theorem:
    """Show that a hypothesis fails wherever the goal does."""
    failure = denial(goal)
    opposite = scope.assuming(failure, without=[hypothesis]).show(denial(hypothesis.statement))
    implication = rules.suppose(scope.context.kernel, failure, opposite)
    return scope.context.follows(goal, hypothesis, implication)
