"""Determinants, inverses, and the solutions of linear equations."""

from __future__ import annotations

from typing import Any

import numpy as np
from flint import fmpq_mat

from ..expr.nodes import Expr
from ..expr.notation import function, raised
from ..expr.operands import as_square, each
from ..expr.operation import Operation, Parts, common_sign, like_first
from ..expr.sizes import ONE
from ..kernel import reals
from .complexes import embedded
from .leaves import eye
from .traces import TRACE


def expanded_det(matrix: Expr, size: int) -> Expr:
    """The determinant in products and traces, which have derivatives at singular matrices too."""
    X = identity = eye(matrix.sides[0])
    for k in range(1, size + 1):
        coefficient = TRACE(matrix @ X) / k
        X = coefficient * identity - matrix @ X
    return coefficient


def _det_parts(node: Expr, matrix: Parts) -> Parts:
    """By the recursion of Faddeev and LeVerrier, which needs no division that could fail."""
    (A, B), size = matrix, node.args[0].sides[0]
    X, Y, a, b = A, B, TRACE(A), TRACE(B)
    for k in range(2, size.offset + 1):
        X, Y = a * eye(size) - X, b * eye(size) - Y
        X, Y = A @ X - B @ Y, A @ Y + B @ X
        a, b = TRACE(X) / k, TRACE(Y) / k
    return a, b


DET = Operation(
    "DET",
    takes=each(as_square, "tc.det"),
    notation=function("det", r"\det"),
    reference=lambda at, node, M: np.linalg.det(M)[..., None, None],
    floats=lambda tape, node, M: tape.determinant(M),
    balls=lambda at, node, M: M.det(),
    derivative=lambda node, adjoint, index: adjoint * node * inv(node.args[0]).T,
    parts=_det_parts,
    sign=lambda at, node, sign: int(sign == 1),
    symmetry=lambda at, node, M: at.scalar(node.op, node.args[0].shape, M.charpoly()),
    degree=lambda node: node.args[0].sides[:1],
)

INV = Operation(
    "INV",
    takes=each(as_square, "tc.inv"),
    shape=like_first,
    domain=lambda node: [abs(det(node.args[0])) > 0],
    notation=lambda node, arg: raised(arg, "⁻¹", "-1"),
    reference=lambda at, node, M: np.linalg.inv(M),
    floats=lambda tape, node, M: tape.inverse(M),
    balls=lambda at, node, M: reals.manageable(M.inv()),
    derivative=lambda node, adjoint, index: -(node.T @ adjoint @ node.T),
    parts=embedded,
    sign=common_sign,
    degree=lambda node: (ONE * -1,),
    symmetry=lambda at, node, M: at.inverse(node.args[0]),
)


def _solve_reference(at: Any, node: Expr, *columns: Any) -> Any:
    stacks = np.broadcast_arrays(*columns)
    system = np.stack([stack.reshape(*stack.shape[:-2], -1) for stack in stacks], axis=-1)
    solution = np.linalg.pinv(system[..., 1:]) @ system[..., :1]
    return solution.reshape(*solution.shape[:-2], *(side.at(at.dims) for side in node.sides))


def _solve_floats(tape: Any, node: Expr, target: Any, *images: Any) -> Any:
    system = np.column_stack([column.ravel() for column in (*images, target)])
    solution = tape.least_solution(system[system.any(axis=1)])
    return solution.reshape([side.at(tape.dims) for side in node.sides])


def _solve_balls(at: Any, node: Expr, target: Any, *images: Any) -> Any:
    system = reals.matrix([column.entries() for column in (*images, target)]).transpose()
    rows, columns = (side.at(at.dims) for side in node.sides)
    return fmpq_mat(rows, columns, reals.least_solution(system).entries())


# Its arguments are (R, J_1, ..., J_N), and its data is its shape. It is the matrix of least norm
# whose N entries, row by row, give sum x_i J_i = R. The search meets linear equations with it.
SOLVE = Operation(
    "SOLVE",
    shape=lambda data, *args: data,
    notation=function("solve", r"\mathrm{solve}"),
    reference=_solve_reference,
    floats=_solve_floats,
    balls=_solve_balls,
)


def det(matrix: Expr) -> Expr:
    """The determinant."""
    return DET(matrix)


def inv(matrix: Expr) -> Expr:
    """The inverse. A claim says nothing about points at which it does not exist."""
    return INV(matrix)
