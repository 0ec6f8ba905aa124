"""Arithmetic that folds what is plainly a number, so that expressions stay recognisable."""

from __future__ import annotations

from fractions import Fraction

from ... import operations as ops
from ...expr.graph import walk
from ...expr.nodes import Expr
from ...expr.numbers import Rounded
from ...expr.operands import is_number, number
from ...kernel.proofs.algebra import Algebra
from ...kernel.proofs.conditions import Conditions
from ...kernel.proofs.limits import Budget, Exhausted, Rejected
from ...operations.leaves import eye

_EXPANSION_STEPS = 20_000


def rational(expr: Expr) -> Fraction | None:
    """The number that an expression is written as, unless that is a float's guess at one."""
    return expr.data if expr.op is ops.NUMBER and not isinstance(expr.data, Rounded) else None


def expanded(expr: Expr) -> Expr | None:
    """An equal expression in normal form, if it has a value everywhere and is not too long."""
    if any(isinstance(node.data, Rounded) for node in walk([expr])):
        return None
    form = Algebra(Budget(_EXPANSION_STEPS))
    try:
        normal = None if Conditions()(expr) else form.ring.expr(form(expr))
        return normal if normal is not None and form(normal) == form(expr) else None
    except (Exhausted, Rejected):
        return None


def minus(value: Expr) -> Expr:
    """The negative."""
    if (known := rational(value)) is not None:
        return number(-known)
    return value.args[0] if value.op is ops.NEG else -value


def plus(left: Expr, right: Expr) -> Expr:
    """The sum of two scalars."""
    first, second = rational(left), rational(right)
    return left + right if first is None or second is None else number(first + second)


def scaled(factor: Expr, value: Expr) -> Expr:
    """The product with a scalar."""
    first, second = rational(factor), rational(value)
    if first is not None and second is not None:
        return number(first * second)
    if is_number(factor, 1) or is_number(value, 1):
        return value if is_number(factor, 1) else factor
    return minus(value) if first == -1 else ops.MUL.unchecked(factor, value)


def divided(value: Expr, divisor: Expr) -> Expr:
    """The quotient by a scalar."""
    known = rational(divisor)
    return scaled(number(1 / known), value) if known else ops.DIV.unchecked(value, divisor)


def times(left: Expr, right: Expr) -> Expr:
    """The product of two matrices, in which an identity is left out."""
    for one, other in ((left, right), (right, left)):
        if one == eye(one.sides[0]):
            return other
    return ops.MATMUL.unchecked(left, right)


def flipped(matrix: Expr) -> Expr:
    """The transpose, without two in a row."""
    if matrix.op is ops.TRANSPOSE:
        return matrix.args[0]
    return matrix if matrix == eye(matrix.sides[0]) else matrix.T
