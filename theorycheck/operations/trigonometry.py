"""Sines, cosines and π."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from flint import arb, fmpq

from ..expr.graph import Rewriter, is_affine, walk
from ..expr.nodes import Expr, Operand
from ..expr.notation import function, template
from ..expr.operands import each, number
from ..expr.operation import Operation, never_negative
from ..expr.symmetry import as_real
from ..kernel.reals import Real, sharpened


def _sine_and_cosine(at: Any, angle: Expr) -> list[Real]:
    """Both are exact where they are rational, at the angles that are written with π."""

    turns = _half_turns(at, angle)
    both = arb(at(angle)).sin_cos() if turns is None else arb.sin_cos_pi_fmpq(turns)
    return list(map(sharpened, both))


def _half_turns(at: Any, angle: Expr) -> fmpq | None:
    """The rational q for which an angle is π q by its form, if there is one."""
    if pi not in walk([angle]) or not is_affine(angle, pi):
        return None
    rest, slope = (at(Rewriter({pi: number(value)})(angle)) for value in (0, 1))
    return slope if rest == 0 and isinstance(slope, fmpq) else None


SIN = Operation(
    "SIN",
    takes=each(as_real, "tc.sin"),
    notation=function("sin", r"\sin"),
    reference=lambda at, node, x: np.sin(x),
    floats=lambda tape, node, x: tape.sin(x),
    balls=lambda at, node, x: _sine_and_cosine(at, node.args[0])[0],
    derivative=lambda node, adjoint, index: adjoint * cos(node.args[0]),
)

COS = Operation(
    "COS",
    takes=each(as_real, "tc.cos"),
    notation=function("cos", r"\cos"),
    reference=lambda at, node, x: np.cos(x),
    floats=lambda tape, node, x: tape.cos(x),
    balls=lambda at, node, x: _sine_and_cosine(at, node.args[0])[1],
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
