"""The smooth functions of a scalar."""

from __future__ import annotations

from fractions import Fraction

import numpy as np
from flint import arb, fmpq

from ..expr.graph import sign
from ..expr.nodes import Expr, Operand
from ..expr.notation import function, template
from ..expr.operands import as_scalar, each, size_of
from ..expr.operation import Operation, never_negative
from ..expr.sizes import ONE, is_never_negative
from ..expr.symmetry import as_real
from ..kernel import reals
from .trigonometry import cos, sin

SQRT = Operation(
    "SQRT",
    takes=each(as_real, "tc.sqrt", "For a matrix, use tc.sqrtm."),
    domain=lambda node: [node.args[0] >= 0],
    notation=template("√(#1)", r"\sqrt{#1}"),
    reference=lambda at, node, x: np.sqrt(x),
    floats=lambda tape, node, x: tape.sqrt(x),
    balls=lambda at, node, x: reals.root(x) if x >= 0 or sign(node.args[0]) > 0 else arb("nan"),
    square=lambda x: x,
    derivative=lambda node, adjoint, index: adjoint / (2 * node),
    sign=never_negative,
    degree=lambda node: (Fraction(1, 2),),
)

LOG = Operation(
    "LOG",
    takes=each(as_real, "tc.log", "For a matrix, use tc.logm or tc.entrywise."),
    domain=lambda node: [node.args[0] > 0],
    notation=function("log", r"\log"),
    reference=lambda at, node, x: np.log(x),
    floats=lambda tape, node, x: tape.log(x),
    balls=lambda at, node, x: fmpq(0) if x == 1 else arb(x).log(),
    derivative=lambda node, adjoint, index: adjoint / node.args[0],
    sign=lambda at, node, _: int(
        (size := size_of(node.args[0])) is not None and is_never_negative(size - ONE)
    ),
)

EXP = Operation(
    "EXP",
    takes=each(as_scalar, "tc.exp", "For a matrix, use tc.expm or tc.entrywise."),
    notation=function("exp", r"\exp"),
    reference=lambda at, node, x: np.exp(x),
    floats=lambda tape, node, x: tape.exp(x),
    balls=lambda at, node, x: fmpq(1) if x == 0 else arb(x).exp(),
    parts=lambda node, z: (exp(z[0]) * cos(z[1]), exp(z[0]) * sin(z[1])),
    derivative=lambda node, adjoint, index: adjoint * node,
    sign=lambda at, node, _: int(not node.complex),
)


def sqrt(value: Operand) -> Expr:
    """The square root of a scalar."""
    return SQRT(value)


def log(value: Operand) -> Expr:
    """The natural logarithm of a scalar."""
    return LOG(value)


def exp(value: Operand) -> Expr:
    """The exponential of a scalar."""
    return EXP(value)
