"""Complex numbers, and how operations on them are done in real arithmetic."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np

from ..errors import InputError
from ..expr.indices import is_indexed
from ..expr.nodes import Expr, Operand
from ..expr.notation import function, raised, template
from ..expr.operands import as_expr, number, zero
from ..expr.operation import Operation, Parts, always, common_sign, like_first
from ..expr.symmetry import is_symmetric
from .blocks import BLOCK
from .gathering import extent, gather

IMAGINARY_UNIT = Operation(
    "IMAGINARY_UNIT",
    notation=template("1j", r"\mathrm{i}"),
    reference=lambda at, node: np.array([[1j]]),
    parts=lambda node: (number(0), number(1)),
    real=lambda node: False,
    symmetry=lambda at, node: at.scalar(node.op) * (-1 if at.conjugated else 1),
)

CONJ = Operation(
    "CONJ",
    shape=like_first,
    notation=template("conj(#1)", r"\overline{#1}"),
    reference=lambda at, node, z: np.conj(z),
    parts=lambda node, z: (z[0], -z[1]),
    sign=common_sign,
    degree=1,
    symmetry=lambda at, node, z: at.mirror(node.args[0]),
)

ADJOINT = Operation(
    "ADJOINT",
    shape=lambda data, matrix: matrix.sides[::-1],
    notation=lambda node, arg: raised(arg, "ᴴ", r"\ast"),
    reference=lambda at, node, Z: np.conj(Z).mT,
    expansion=lambda node: conj(node.args[0]).T,
    degree=1,
    symmetry=lambda at, node, Z: at.mirror(node.args[0]).transpose(),
)

_REAL_PART: dict[str, Any] = {
    "shape": like_first,
    "reference": lambda at, node, z: np.real(z),
    "parts": lambda node, z: real_valued(z[0]),
    "real": always,
    "sign": common_sign,
    "degree": 1,
    "symmetry": lambda at, node, z: (z + at.mirror(node.args[0])) * at.number(Fraction(1, 2)),
}

REAL = Operation("REAL", notation=function("Re", r"\mathop{\mathrm{Re}}"), **_REAL_PART)

IMAG = Operation(
    "IMAG",
    shape=like_first,
    notation=function("Im", r"\mathop{\mathrm{Im}}"),
    reference=lambda at, node, z: np.imag(z),
    parts=lambda node, z: real_valued(z[1]),
    real=always,
    degree=1,
    symmetry=lambda at, node, z: (z - at.mirror(node.args[0])) * at.scalar(node.op),
)


def _real_by_algebra(scalar: Expr) -> tuple[Expr]:
    if not (is_symmetric(scalar) or is_indexed(scalar)):
        raise InputError(
            f"{scalar!r:.60} is complex, and a comparison or a real function needs a real number. "
            "Take its tc.real or its abs."
        )
    return (scalar,)


# A scalar whose form is complex, but whose imaginary part algebra shows to be zero.
KNOWN_REAL = Operation(
    "KNOWN_REAL", takes=_real_by_algebra, notation=lambda node, arg: arg, **_REAL_PART
)


def conj(value: Operand) -> Expr:
    """The complex conjugate of a scalar, or of each entry of a matrix."""
    expr = as_expr(value)
    return CONJ(expr) if expr.complex else expr


def real(value: Operand) -> Expr:
    """The real part of a scalar, or of each entry of a matrix."""
    expr = as_expr(value)
    return REAL(expr) if expr.complex else expr


def imag(value: Operand) -> Expr:
    """The imaginary part of a scalar, or of each entry of a matrix."""
    expr = as_expr(value)
    return IMAG(expr) if expr.complex else zero(expr.shape)


def real_valued(value: Expr) -> Parts:
    """The parts of a real value."""
    return value, zero(value.shape)


def embedding(value: Parts) -> Expr:
    """The real matrix that acts as A + iB does. It has each singular value or eigenvalue twice."""
    A, B = value
    return BLOCK.unchecked(A, -B, B, A, data=2)


def embedded(node: Expr, value: Parts, *others: Expr) -> Parts:
    """The `parts` of an operation that commutes with the embedding, or does not notice it."""
    result = node.op.unchecked(embedding(value), *others, data=node.data)
    if node.shape is None:
        return real_valued(result)
    rows, columns = extent(node)
    return (
        gather(result, lambda places: places[:rows, :columns]),
        gather(result, lambda places: places[rows:, :columns]),
    )


def every_other(node: Expr, value: Parts) -> Parts:
    """The `parts` of a column of eigenvalues or singular values."""
    return real_valued(gather(node.op.unchecked(embedding(value)), lambda places: places[::2]))


def halved(node: Expr, value: Parts) -> Parts:
    """The `parts` of a sum over the singular values."""
    return real_valued(embedded(node, value)[0] / 2)
