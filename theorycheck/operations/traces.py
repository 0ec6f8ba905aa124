"""The trace, and the inner product that it gives."""

from __future__ import annotations

import numpy as np

from ..expr.leaves import Notation
from ..expr.nodes import Expr
from ..expr.notation import function
from ..expr.operands import alike, as_matrix, as_square, each
from ..expr.operation import Operation, common_sign
from ..expr.sizes import ONE
from .leaves import NAMED, eye

_TR = function("tr", r"\mathop{\mathrm{tr}}")
_BRACKETS = Notation("⟨#1, #2⟩", r"\left\langle #1, #2 \right\rangle")


TRACE = Operation(
    "TRACE",
    takes=each(as_square, "tc.trace"),
    notation=lambda node, arg: arg if node.args[0].shape == (ONE, ONE) else _TR(node, arg),
    reference=lambda at, node, M: np.diagonal(M, 0, -2, -1).sum(-1, keepdims=True)[..., None],
    floats=lambda tape, node, M: tape.total(M.diagonal()),
    balls=lambda at, node, M: sum(M.entries()[:: M.ncols() + 1]),
    derivative=lambda node, adjoint, index: adjoint * eye(node.args[0].sides[0]),
    sign=common_sign,
    linear="jointly",
    degree=1,
    symmetry=lambda at, node, M: at.trace(M, node.args[0].shape),
)


def trace(matrix: Expr) -> Expr:
    """The sum of the diagonal."""
    return TRACE(matrix)


def inner(left: Expr, right: Expr) -> Expr:
    """The inner product tr(left^H right) of two matrices or vectors of one shape."""
    alike(as_matrix(left, "tc.inner"), as_matrix(right, "tc.inner"), "take the inner product")
    return NAMED(trace(left.H @ right), left, right, data=_BRACKETS)
