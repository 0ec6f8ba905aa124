"""The rank and the pseudo-inverse, which jump where a singular value vanishes."""

from __future__ import annotations

from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from ..expr.nodes import Expr
from ..expr.notation import function, raised
from ..expr.operands import as_matrix, each
from ..expr.operation import Operation, always, never_negative, sign_if_square
from ..expr.sizes import ONE
from ..expr.symmetry import FreeAlgebra
from ..kernel import reals
from ..kernel.spectra import squared_singular_values
from .complexes import embedded, halved

# In floats, a singular value below this share of the largest is taken for rounding error.
_NEGLIGIBLE = 1e-13


def _significant(tape: Any, rising: Any) -> Any:
    return tape.less(tape.multiply(rising[-1:], tape.number(_NEGLIGIBLE)), rising)


def _rank_balls(at: object, node: Expr, matrix: Any) -> Any:
    if isinstance(matrix, fmpq_mat):
        return fmpq(matrix.rank())
    signs = [reals.sign(square) for square in squared_singular_values(matrix)]
    return reals.between(fmpq(signs.count(1)), fmpq(len(signs) - signs.count(0)))


RANK = Operation(
    "RANK",
    takes=each(as_matrix, "tc.rank"),
    notation=function("rank", r"\mathop{\mathrm{rank}}"),
    reference=lambda at, node, M: np.linalg.matrix_rank(M)[..., None, None] + 0.0,
    floats=lambda tape, node, M: tape.total(_significant(tape, tape.singular_values(M))),
    balls=_rank_balls,
    parts=halved,
    real=always,
    sign=never_negative,
)


def _pinv_floats(tape: Any, node: Expr, matrix: Any) -> Any:
    values = tape.singular_values(matrix)
    inverses = tape.keep(_significant(tape, values), tape.divide(tape.number(1), values))
    return tape.with_singular_values(matrix, inverses).T


def _pinv_balls(at: object, node: Expr, matrix: Any) -> Any:
    if isinstance(matrix, fmpq_mat):
        # With rows that span those of the matrix, it is the product of two factors of full rank.
        reduced, rank = matrix.rref()
        if not rank:
            return matrix.transpose()
        basis = fmpq_mat(reduced.tolist()[:rank]).transpose()
        image = matrix * basis
        return basis * (image.transpose() * image).inv() * image.transpose()
    flipped = matrix.transpose()
    wide = matrix.nrows() < matrix.ncols()
    return flipped * (matrix * flipped).inv() if wide else (flipped * matrix).inv() * flipped


def _pinv_image(at: FreeAlgebra, node: Expr, matrix: Any) -> Any:
    """The pseudo-inverse of M is a polynomial in M^H M, times M^H."""
    adjoint = at.mirror(node.args[0]).transpose()
    gram = adjoint * matrix
    return at.polynomial(gram, node.op) * adjoint


PINV = Operation(
    "PINV",
    takes=each(as_matrix, "tc.pinv"),
    shape=lambda data, matrix: matrix.sides[::-1],
    notation=lambda node, arg: raised(arg, "⁺", "+"),
    reference=lambda at, node, M: np.linalg.pinv(M, rcond=_NEGLIGIBLE),
    floats=_pinv_floats,
    balls=_pinv_balls,
    parts=embedded,
    sign=sign_if_square,
    degree=lambda node: (ONE * -1,),
    symmetry=_pinv_image,
)


def rank(matrix: Expr) -> Expr:
    """The rank."""
    return RANK(matrix)


def pinv(matrix: Expr) -> Expr:
    """The Moore-Penrose pseudo-inverse."""
    return PINV(matrix)
