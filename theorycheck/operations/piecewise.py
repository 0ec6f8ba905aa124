"""The functions of scalars that have kinks or jumps."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from ..errors import InputError
from ..expr.leaves import Notation
from ..expr.nodes import Expr, Operand
from ..expr.notation import function, template
from ..expr.operands import as_scalar, each, is_listing
from ..expr.operation import Operation, always, common_sign, never_negative
from ..expr.sizes import least_of
from ..expr.symmetry import as_real
from ..kernel import reals
from .complexes import real_valued
from .gathering import assembled
from .leaves import NAMED
from .norms import FROBENIUS

_CEILING = Notation("⌈#1⌉", r"\left\lceil #1 \right\rceil")

ABS = Operation(
    "ABS",
    takes=each(as_scalar, "`abs`", "For a matrix, use tc.norm(M)."),
    notation=template("|#1|", r"\left\lvert #1 \right\rvert"),
    reference=lambda at, node, x: np.abs(x),
    floats=lambda tape, node, x: tape.absolute(x),
    balls=lambda at, node, x: abs(x),
    square=lambda x: x * x,
    parts=lambda node, z: real_valued(FROBENIUS(assembled(z))),
    derivative=lambda node, adjoint, index: adjoint * node.args[0] / node,
    real=always,
    sign=never_negative,
    degree=1,
)

FLOOR = Operation(
    "FLOOR",
    takes=each(as_real, "tc.floor"),
    notation=template("⌊#1⌋", r"\left\lfloor #1 \right\rfloor"),
    reference=lambda at, node, x: np.floor(x),
    floats=lambda tape, node, x: tape.floor(x),
    balls=lambda at, node, x: reals.floor(x),
    sign=common_sign,
)

MIN = Operation(
    "MIN",
    takes=each(as_real, "tc.min"),
    notation=function("min", r"\min"),
    reference=lambda at, node, *values: reduce(np.minimum, values),
    floats=lambda tape, node, *values: tape.extremum(tape.minimum, *values),
    balls=lambda at, node, *values: reals.least(list(values)),
    sign=common_sign,
    degree=1,
    size=lambda node, *sizes: least_of(*sizes),
)

MAX = Operation(
    "MAX",
    takes=each(as_real, "tc.max"),
    notation=function("max", r"\max"),
    reference=lambda at, node, *values: reduce(np.maximum, values),
    floats=lambda tape, node, *values: tape.extremum(tape.maximum, *values),
    balls=lambda at, node, *values: reals.greatest(list(values)),
    sign=lambda at, node, *signs: max(signs),
    degree=1,
)


def length(value: Expr) -> Expr:
    """The modulus of a scalar, or the Frobenius norm of a matrix."""
    return (FROBENIUS if value.shape else ABS).unchecked(value)


def floor(value: Operand) -> Expr:
    """The greatest whole number that is at most a scalar."""
    return FLOOR(value)


def ceil(value: Operand) -> Expr:
    """The least whole number that is at least a scalar."""
    scalar = as_real(value, "tc.ceil")
    return NAMED(-FLOOR(-scalar), scalar, data=_CEILING)


def minimum(*values: Operand | Iterable[Operand]) -> Expr:
    """The least of several scalars, or of one list of them."""
    return _extremum(MIN, values)


def maximum(*values: Operand | Iterable[Operand]) -> Expr:
    """The greatest of several scalars, or of one list of them."""
    return _extremum(MAX, values)


def _extremum(op: Operation, values: Sequence[Any]) -> Expr:
    groups = (value if is_listing(value) else [value] for value in values)
    node = op(*(value for group in groups for value in group))
    if not node.args:
        raise InputError(f"tc.{op.name.lower()} needs at least one scalar.")
    return node if node.args[1:] else node.args[0]
