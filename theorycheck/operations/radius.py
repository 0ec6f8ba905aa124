"""The spectral radius."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..expr.nodes import Expr
from ..expr.notation import function
from ..expr.operands import as_square, each
from ..expr.operation import Operation, always, never_negative
from ..kernel import radii
from .complexes import embedded

_FOURTH_POWERS = 28


def _floats(tape: Any, node: Expr, matrix: Any) -> Any:
    """Gelfand's formula, at a power so high that the choice of norm is lost in rounding."""
    scales = []
    for _ in range(_FOURTH_POWERS):
        matrix, scale = tape.normalised(matrix)
        scales.append(scale)
        for _ in range(2):
            matrix = tape.matmul(matrix, matrix)
    radius = tape.sqrt(_squared_size(tape, matrix))
    for scale in reversed(scales):
        radius = tape.multiply(scale, tape.sqrt(tape.sqrt(radius)))
    return radius


def _squared_size(tape: Any, power: Any) -> Any:
    """A measure that does not turn with the dominant eigenvalues, which would spoil the gradient.

    It is the product of two that are conjugate, or else the square of a single one.
    """
    trace, length = tape.total(power.diagonal()), tape.frobenius(power)
    single = tape.multiply(trace, trace)
    pair = tape.subtract(single, tape.matmul(power.reshape(1, -1), power.T.reshape(-1, 1)))
    rest = tape.add(single, tape.multiply(tape.multiply(length, length), tape.number(1e-8)))
    return tape.maximum(tape.absolute(pair), tape.multiply(rest, tape.number(1e-4)))


SPECTRAL_RADIUS = Operation(
    "SPECTRAL_RADIUS",
    takes=each(as_square, "tc.spectral_radius"),
    notation=function("ρ", r"\rho"),
    reference=lambda at, node, M: abs(np.linalg.eigvals(M)).max(-1)[..., None, None],
    floats=_floats,
    balls=lambda at, node, M: radii.spectral_radius(M),
    parts=embedded,
    real=always,
    sign=never_negative,
    degree=1,
)


def spectral_radius(matrix: Expr) -> Expr:
    """The largest modulus of an eigenvalue of a square matrix."""
    return SPECTRAL_RADIUS(matrix)
