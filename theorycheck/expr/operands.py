"""Bringing operands into the form that an operation needs, or saying why they cannot be."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from numbers import Integral
from typing import Any, TypeGuard

import numpy as np

from ..errors import InputError
from .graph import remembered
from .habits import Symbolic, Whole
from .nodes import OPERATIONS, Expr, Operand, Relation
from .numbers import Number, rational
from .sizes import ONE, Shape, Size, describe_shape

Relations = Relation | Iterable["Relations"]


def number(value: Number) -> Expr:
    """The exact number that was meant, as an expression."""
    return (_usual if type(value) in (int, float, Fraction) else _number)(value)


def _number(value: Number) -> Expr:
    return Expr(OPERATIONS["NUMBER"], data=rational(value))


_usual = lru_cache(maxsize=1024, typed=True)(_number)


def zero(shape: Shape) -> Expr:
    """The zero of a shape."""
    return Expr(OPERATIONS["ZEROS"], shape=shape) if shape else number(0)


def is_number(expr: Expr, value: int) -> bool:
    """Whether `expr` is written as that number."""
    return isinstance(expr.data, Fraction) and expr.data == value


def as_expr(value: Operand) -> Expr:
    """An expression as it is, or a number made into one."""
    if isinstance(value, Expr):
        return value
    if isinstance(value, Size):
        return Expr(OPERATIONS["SIZE"], data=value)
    if not isinstance(value, Number | complex):
        _check_operand(value)
    if isinstance(value, complex | np.complexfloating):
        unit = Expr(OPERATIONS["IMAGINARY_UNIT"])
        size = unit if abs(value.imag) == 1 else abs(value.imag) * unit
        if value.real:
            return value.real + size if value.imag >= 0 else value.real - size
        return size if value.imag >= 0 else -size
    return number(value)


def _check_operand(value: object) -> None:
    if isinstance(value, Whole):
        value.refuse()
    if getattr(value, "ndim", 0):
        raise InputError("An array is not an expression. Make it one with tc.block(array).")
    if isinstance(value, Relation):
        raise InputError(
            f"The relation {value!r:.60} is no number. Its indicator is tc.where(relation, 1, 0)."
        )
    if callable(value) or is_listing(value):
        raise InputError(
            f"Expected one expression, but got a {type(value).__name__}. Write a single term in a "
            "tc.index, as in tc.sum(x[t], over=t); add up a list with Python's own `sum`."
        )


def is_listing(value: object) -> TypeGuard[Iterable[Any]]:
    """Whether `value` holds items to loop over, as a list or a generator does."""
    return isinstance(value, Iterable) and not isinstance(value, str | Symbolic)


def unwrapped(expr: Expr) -> Expr:
    """The entry of a 1×1 matrix such as `x.T @ x`, and anything else as it is."""
    return Expr(OPERATIONS["TRACE"], (expr,)) if expr.shape == (ONE, ONE) else expr


def as_scalar(value: Operand, user: str, remedy: str = "") -> Expr:
    """`value`, which must be a scalar or a 1×1 matrix."""
    expr = unwrapped(as_expr(value))
    if expr.shape is not None:
        remedy = remedy or "Take a norm or a trace, or an entry as in tc.sup(x[i], over=i)."
        raise InputError(f"{user} needs a scalar, but got {describe_shape(expr.shape)}. {remedy}")
    return expr


def as_matrix(value: Operand, user: str) -> Expr:
    """`value`, which must be a matrix."""
    expr = as_expr(value)
    if expr.shape is None:
        raise InputError(
            f"{user} needs a matrix, but got the scalar {expr!r:.60}. Declare it with tc.vector or "
            "tc.matrix, or use `abs` and the functions of scalars."
        )
    return expr


def as_square(value: Operand, user: str, remedy: str = "") -> Expr:
    """`value`, which must be a square matrix."""
    expr = as_matrix(value, user)
    if expr.sides[0] != expr.sides[1]:
        got = describe_shape(expr.shape)
        raise InputError(f"{user} needs a square matrix, but got {got}. {remedy}".strip())
    return expr


def each(convert: Callable[..., Expr], *context: str) -> Callable[..., tuple[Expr, ...]]:
    """The `takes` of an operation whose operands all pass through `convert`."""
    return lambda *operands: tuple(convert(operand, *context) for operand in operands)


def alike(left: Expr, right: Expr, action: str) -> tuple[Expr, Expr]:
    """Two expressions of one shape. The number 0 stands for a zero matrix."""
    if left.shape != right.shape:
        left, right = unwrapped(left), unwrapped(right)
    if left.shape == right.shape:
        return left, right
    if is_number(left, 0):
        return zero(right.shape), right
    if is_number(right, 0):
        return left, zero(left.shape)
    remedy = "Multiply the scalar by tc.eye(n) or tc.ones(n, k), or start from tc.zeros(n, k)."
    if left.shape and right.shape:
        remedy = "Their sizes must be the same tc.dim or int; is a `.T` missing?"
    raise mismatch(action, left, right, remedy)


def mismatch(action: str, left: Expr, right: Expr, remedy: str) -> InputError:
    """The error for two operands whose shapes do not fit."""
    first, second = (f"{expr!r:.60} ({describe_shape(expr.shape)})" for expr in (left, right))
    return InputError(f"Cannot {action}: {first} and {second}. {remedy}")


def _size(node: Expr, *args: Size | None) -> Size | None:
    return node.op.size(node, *args) if node.op.size and all(args) else None


size_of = remembered(_size, lambda node: node.args if node.op.size else ())
"""The size that a scalar stands for, if it is a whole-number combination of dimensions."""


def as_whole(value: object, role: str) -> Size:
    """A whole number that may be zero or negative, such as an index, a count or a rank."""
    size = size_of(as_expr(value)) if isinstance(value, Integral | Expr | Size) else None  # type: ignore[arg-type]
    if size is None:
        raise InputError(
            f"{value!r:.60} cannot be {role}. Use an int, a tc.dim, a tc.index, or a sum or "
            "product of them. For any other whole number, tie a new tc.dim to it in `given`."
        )
    return size


def as_size(value: int | Expr | Size) -> Size:
    """A matrix size from an int, a tc.dim, or a sum or difference of them."""
    size = size_of(as_expr(value)) if isinstance(value, Integral | Expr) else value
    if not isinstance(size, Size) or size.largest < 1:
        raise InputError(
            f"{value!r} is not a size. Use a positive int, a tc.dim, or a combination like d - r."
        )
    return size


def relations(nested: Relations, user: str) -> tuple[Relation, ...]:
    """The relations in nested lists."""
    return tuple(as_relation(item, user) for item in flattened(nested))


def flattened(nested: object) -> Iterator[object]:
    """The items in nested lists."""
    if is_listing(nested):
        for item in nested:
            yield from flattened(item)
    else:
        yield nested


def as_relation(item: object, user: str) -> Relation:
    """`item`, which must be a relation."""
    if isinstance(item, Relation):
        return item
    remedy = "Write a comparison, tc.loewner(X, Y) or tc.Eq(X, Y)."
    if isinstance(item, bool):
        remedy = (
            "For `==` write tc.Eq(X, Y), and for `!=` tc.Ne(X, Y); to compare plain numbers, "
            "make one a tc.constant."
        )
    raise InputError(f"{user} takes relations, but got {item!r:.60}. {remedy}")
