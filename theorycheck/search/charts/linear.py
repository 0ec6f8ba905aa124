"""Moving a variable onto equations that are affine in it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import product

from ... import operations as ops
from ...expr.graph import Rewriter, walk
from ...expr.nodes import Expr
from ...expr.operands import number, zero
from ...expr.sizes import Dims
from ...operations.blocks import TRANSPOSE
from ...operations.ranks import pinv
from .analysis import depends, over, split

# The multiplications that elimination may take: those for a square matrix of size 10.
_MOST_WORK = 10**6


def is_large(residual: Expr, variable: Expr, dims: Dims) -> bool:
    """Whether an equation has too many entries, in too many unknown ones, to be `projected`."""
    fewer, more = sorted(math.prod(n.at(dims) for n in x.sides) for x in (residual, variable))
    return fewer**2 * more > _MOST_WORK


def correction(residual: Expr, variable: Expr) -> Expr | None:
    """What to take from X so that L X R = C, or None for an equation of any other form."""
    parts = split(residual, variable)
    if not parts or len(parts[0]) != 1 or variable.data.kind.symmetric:
        return None
    ((term, coefficient),) = parts[0].items()
    excess = over(residual, coefficient)
    while term != variable:
        if term.op is TRANSPOSE:
            term, excess = term.args[0], excess.T
        elif term.op is not ops.MATMUL:
            return None
        elif depends(term.args[0], variable):
            term, excess = term.args[0], excess @ pinv(term.args[1])
        else:
            term, excess = term.args[1], pinv(term.args[0]) @ excess
    return excess


def projected(value: Expr, variable: Expr, residuals: Sequence[Expr], dims: Dims) -> Expr:
    """The nearest value to `value` at which every one of the affine `residuals` is zero."""
    if variable.shape is None:
        return -_at(residuals[0], variable, number(0)) / _slope(residuals[0], variable, number(1))

    def stacked(evaluate: Callable[[Expr], Expr]) -> Expr:
        parts = [
            r if r.shape else r * Expr(ops.EYE, shape=r.sides) for r in map(evaluate, residuals)
        ]
        blocks = tuple(
            part if i == j else Expr(ops.ZEROS, shape=(part.sides[0], other.sides[1]))
            for (i, part), (j, other) in product(enumerate(parts), repeat=2)
        )
        return ops.BLOCK(*blocks, data=len(parts))

    images = []
    for row, column in product(*(range(side.at(dims)) for side in variable.sides)):
        unit = Expr(ops.UNIT, shape=variable.shape, data=(row, column))
        if variable.data.kind.symmetric and row != column:
            unit = zero(unit.shape) if variable.data.kind.diagonal else (unit + unit.T) / 2
        images.append(stacked(lambda residual: _slope(residual, variable, unit)))  # noqa: B023
    target = stacked(lambda residual: _at(residual, variable, value))
    step = ops.SOLVE(target, *images, data=variable.shape)
    return value - ((step + step.T) / 2 if variable.data.kind.symmetric else step)


def _at(expr: Expr, variable: Expr, value: Expr) -> Expr:
    return Rewriter({variable: value})(expr)


def _slope(affine: Expr, variable: Expr, direction: Expr) -> Expr:
    """The linear part of `affine` along `direction`, with no constant term to cancel."""
    linear = {variable: direction}
    for node in walk([affine]):
        if any(arg in linear for arg in node.args):
            keep = node.op.linear != "jointly"
            args = tuple(linear.get(arg, arg if keep else zero(arg.shape)) for arg in node.args)
            linear[node] = Expr(node.op, args, node.shape, node.data)
    return linear[affine]
