"""Powers whose bases may be zero or negative, where the laws of logarithms do not reach."""

from __future__ import annotations

from collections.abc import Iterator

from ... import operations as ops
from ...expr.nodes import Expr, Relation
from ...kernel.facts import elementary
from ...kernel.proofs.theorems import Theorem
from ...operations.powers import REAL_POWER
from ...operations.relations import Eq
from .. import arithmetic
from ..context import needed
from .cases import by_vanishing
from .scope import Scope
from .terms import arguments, is_small, is_transcendental, opaque


def _powers(scope: Scope, goal: Relation) -> Iterator[Expr]:
    for node in scope.nodes(scope.gap(goal)):
        if is_transcendental(node) and node.op in (ops.POW, REAL_POWER):
            exponent = arguments(node)[1]
            if not is_small(scope.laws(exponent)(exponent).number):
                yield node


def by_zero_bases(scope: Scope, goal: Relation) -> Theorem | None:
    """Split off the points at which a power has the base 0, if there are any."""
    for base, exponent in map(arguments, _powers(scope, goal)):
        if theorem := by_vanishing(scope, goal, base if scope.laws(base)(base) else exponent):
            return theorem
    return None


def by_negative_bases(scope: Scope, goal: Relation) -> Theorem | None:
    """Split off the points at which a power has a negative base, if there are any."""
    for power in _powers(scope, goal):
        if (side := scope.points.sign(power.args[0])) is None:
            return scope.split(goal, power.args[0] >= 0)
        if side < 0:
            return _replacing(scope, power).show(goal)
    return None


def _replacing(scope: Scope, power: Expr) -> Scope:
    """A scope in which a power of a negative base is a product of simpler ones, or an unknown."""
    context, (base, exponent) = scope.context, arguments(power)
    if power.op is ops.POW:
        spelled = needed(context.fact(elementary.whole_power, base, power.data))
        equation = Eq(power, REAL_POWER(base, exponent))
        return scope.defining(needed(context.algebra(equation, spelled.gap, spelled)))
    laws = scope.laws(exponent)
    for n in scope.free(exponent):
        rest = laws.canonical(exponent - n)
        if exponent != n and scope.plausible(rest >= 0):
            return scope.defining(
                needed(context.fact(elementary.power_of_sum, base, exponent, n, rest))
            )
    unknown, size = opaque(power), REAL_POWER(-base, exponent)
    modulus = needed(context.fact(elementary.absolute_power, base, exponent))
    bounds = (arithmetic.prove(context, side <= size, [modulus]) for side in (unknown, -unknown))
    named = needed(context.prove(Eq(power, unknown), quick=True))
    return scope.defining(named).knowing(*map(needed, bounds))
