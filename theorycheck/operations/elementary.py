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
from ..kernel import reals

SQRT = Operation(
    "SQRT",
    takes=each(as_scalar, "tc.sqrt", "For a matrix, declare its root with tc.psd and square it."),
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
    takes=each(as_scalar, "tc.log"),
    domain=lambda node: [node.args[0] > 0],
    notation=function("log", r"\log"),
    reference=lambda at, node, x: np.log(x),
    floats=lambda tape, node, x: tape.log(x),
    balls=lambda at, node, x: fmpq(0) if x == 1 else arb(x).log(),
    derivative=lambda node, adjoint, index: adjoint / node.args[0],
    sign=lambda node, _: int((size := size_of(node.args[0])) is not None and size.least >= 1),
)

EXP = Operation(
    "EXP",
    takes=each(as_scalar, "tc.exp"),
    notation=function("exp", r"\exp"),
    reference=lambda at, node, x: np.exp(x),
    floats=lambda tape, node, x: tape.exp(x),
    balls=lambda at, node, x: fmpq(1) if x == 0 else arb(x).exp(),
    derivative=lambda node, adjoint, index: adjoint * node,
    sign=never_negative,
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
