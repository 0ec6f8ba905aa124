"""Sines, cosines and π."""

from __future__ import annotations

import math

import numpy as np
from flint import arb, fmpq

from ..expr.nodes import Expr, Operand
from ..expr.notation import function, template
from ..expr.operands import each
from ..expr.operation import Operation, never_negative
from ..expr.symmetry import as_real

SIN = Operation(
    "SIN",
    takes=each(as_real, "tc.sin"),
    notation=function("sin", r"\sin"),
    reference=lambda at, node, x: np.sin(x),
    floats=lambda tape, node, x: tape.sin(x),
    balls=lambda at, node, x: fmpq(0) if x == 0 else arb(x).sin(),
    derivative=lambda node, adjoint, index: adjoint * cos(node.args[0]),
)

COS = Operation(
    "COS",
    takes=each(as_real, "tc.cos"),
    notation=function("cos", r"\cos"),
    reference=lambda at, node, x: np.cos(x),
    floats=lambda tape, node, x: tape.cos(x),
    balls=lambda at, node, x: fmpq(1) if x == 0 else arb(x).cos(),
    derivative=lambda node, adjoint, index: -adjoint * sin(node.args[0]),
)

PI = Operation(
    "PI",
    notation=template("π", r"\pi"),
    reference=lambda at, node: np.array([[math.pi]]),
    floats=lambda tape, node: tape.number(math.pi),
    balls=lambda at, node: arb.pi(),
    sign=never_negative,
)

pi = PI()


def sin(value: Operand) -> Expr:
    """The sine of a real scalar."""
    return SIN(value)


def cos(value: Operand) -> Expr:
    """The cosine of a real scalar."""
    return COS(value)
