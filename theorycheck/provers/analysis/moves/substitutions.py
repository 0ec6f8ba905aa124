"""Moves that change the variable."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from math import lcm

from .... import operations as ops
from ....expr.nodes import Expr
from ....kernel.proofs.theorems import Theorem
from ....operations.elementary import sqrt
from ....operations.powers import REAL_POWER
from ....operations.relations import Eq
from ...context import needed
from ...terms import monomial
from ..cases import by_vanishing
from ..terms import nodes, opaque
from .tasks import Attempts, Task

_HIGHEST_ROOT, _UNBOUNDED = 12, 1e3


def by_roots(task: Task) -> Attempts:
    """Take a root of an unknown, of which all its other roots are whole powers."""
    for x in task.scope.free(task.expr):
        roots = [n for n in nodes(task.expr) if n.op in (ops.SQRT, REAL_POWER) and n.args[0] == x]
        exponents = [task.laws(root.args[1]).number for root in roots if root.args[1:]]
        square = 2 if len(exponents) < len(roots) else 1
        if 1 < (degree := lcm(square, *(int(k.q) for k in exponents if k))) <= _HIGHEST_ROOT:
            root = sqrt(x) if degree == 2 else x ** Fraction(1, degree)
            yield partial(_substituted, task, x, root, degree)


def by_reciprocals(task: Task) -> Attempts:
    """Take the reciprocal of an unknown, which brings a limit at infinity to 0."""
    points = task.scope.points
    for x in task.scope.free(task.expr) if task.functions else ():
        inverted = x.op is ops.NAMED and x.args[0].op is ops.DIV
        if points.sign(x) == 1 and points(x).max() > _UNBOUNDED and not inverted:
            yield partial(_substituted, task, x, 1 / x, -1)


def _substituted(task: Task, x: Expr, value: Expr, power: int) -> Theorem:
    """The goal in terms of a positive value, of which an unknown is a power."""
    scope, new = task.scope, opaque(value)
    if theorem := by_vanishing(scope, task.goal, x):
        return theorem
    equation = scope.laws(value).equal(x, monomial([(value, power)]))
    positive, algebra = scope.show(value > 0), scope.context.algebra
    renamed = needed(algebra(Eq(x, monomial([(new, power)])), equation.gap, equation))
    inner = scope.defining(renamed).knowing(needed(algebra(new > 0, positive.gap, positive)))
    return inner.show(task.goal)
