"""What is made from the singular vectors or the eigenvectors of a matrix."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from operator import add
from typing import Any

import numpy as np

from ..expr.nodes import Expr
from ..expr.notation import Formula, as_subscript, filled, function, size_formula
from ..expr.operands import alike, as_matrix, as_whole, each, number, zero
from ..expr.operation import Operation, always, like_first, never_negative, sign_if_square
from ..expr.symmetry import as_symmetric, polynomial, transposable
from ..kernel.reals import OutsideDomain, Undefined
from .blocks import BLOCK
from .eigenvalues import EIGENVALUES, with_eigenvalues
from .elementary import sqrt
from .gathering import entries, extent, gather
from .leaves import eye
from .logic import choice, truth
from .norms import FROBENIUS, NUCLEAR
from .piecewise import maximum


def _unique_balls(at: object, node: Expr, unique: Any, value: Any) -> Any:
    if unique == 1:
        return value
    raise (OutsideDomain if unique == 0 else Undefined)("a decomposition is not unique")


# Its second argument, where its first is true. Floats break a tie as they happen to, because the
# worst cases lie beside ties, and the search moves on only from points that have a value.
IF_UNIQUE: Operation = Operation(
    "IF_UNIQUE",
    shape=lambda data, unique, value: value.shape,
    notation=lambda node, unique, value: value,
    reference=lambda at, node, unique, value: value,
    floats=lambda tape, node, unique, value: value,
    balls=_unique_balls,
    parts=lambda node, unique, z: (IF_UNIQUE(unique[0], z[0]), IF_UNIQUE(unique[0], z[1])),
)


def _dilation(matrix: Expr) -> Expr:
    """The symmetric matrix whose eigenvalues are plus and minus the singular values."""
    rows, columns = matrix.sides
    return BLOCK.unchecked(zero((rows, rows)), matrix, matrix.H, zero((columns, columns)), data=2)


def _singular_values(matrix: Expr) -> list[Expr]:
    return entries(EIGENVALUES.unchecked(_dilation(matrix)))[: min(extent(matrix))]


def _with_singular_values(matrix: Expr, values: list[Expr]) -> Expr:
    """The matrix with other values for its largest singular values, and 0 for the rest."""
    rows, columns = extent(matrix)
    whole = with_eigenvalues(
        _dilation(matrix), values + [number(0)] * (rows + columns - len(values))
    )
    return 2 * gather(whole, lambda places: places[:rows, rows:])


def by_singular_values(node: Expr) -> Expr:
    """A rank or a pseudo-inverse, written so that each singular value is compared with 0."""
    values = _singular_values(node.args[0])
    if node.shape is None:
        return reduce(add, (truth(value > 0) for value in values))
    inverses = [choice(truth(value > 0), 1 / value, number(0)) for value in values]
    return _with_singular_values(node.args[0], inverses).H


def _ranked(text: str, tex: str, meaning: str) -> Callable[..., Formula]:
    def notation(node: Expr, matrix: Formula) -> Formula:
        formula = filled(text, tex, matrix, as_subscript(size_formula(node.data)))
        general = tex.replace("#1", r"\cdot").replace("#2", "k")
        return replace(formula, defines={rf"{general} \text{{ is }} {meaning}": general})

    return notation


def _truncation(node: Expr) -> Expr:
    matrix, rank = node.args[0], node.data.offset
    if not 0 < rank < min(extent(matrix)):
        return matrix if rank else zero(matrix.shape)
    *kept, dropped = _singular_values(matrix)[: rank + 1]
    unique = choice(truth(dropped < kept[-1]), number(1), truth(kept[-1] <= 0))
    return IF_UNIQUE(unique, _with_singular_values(matrix, kept))


def _truncation_reference(at: Any, node: Expr, matrix: Any) -> Any:
    (U, values, V), rank = np.linalg.svd(matrix, full_matrices=False), node.data.at(at.dims)
    return (U * values[..., None, :])[..., :rank] @ V[..., :rank, :]


TRUNCATE = Operation(
    "TRUNCATE",
    takes=each(as_matrix, "tc.truncate"),
    shape=like_first,
    needs=lambda node: [node.data],
    notation=_ranked(
        "[#1]_#2", r"\left[#1\right]_{#2}", r"\text{the best approximation of rank } k"
    ),
    reference=_truncation_reference,
    expansion=_truncation,
    sign=sign_if_square,
    degree=1,
    symmetry=transposable,
)


def _projection(node: Expr) -> Expr:
    matrix, rank, size = node.args[0], node.data.offset, node.sides[0].offset
    if not 0 < rank < size:
        return eye(size) if rank else zero(matrix.shape)
    last, following = entries(EIGENVALUES.unchecked(matrix))[rank - 1 : rank + 1]
    projection = with_eigenvalues(matrix, [number(int(i < rank)) for i in range(size)])
    return IF_UNIQUE(truth(following < last), projection)


def _projection_reference(at: Any, node: Expr, matrix: Any) -> Any:
    vectors = np.linalg.eigh(matrix).eigenvectors[..., ::-1][..., : node.data.at(at.dims)]
    return vectors @ vectors.conj().mT


EIGENSPACE = Operation(
    "EIGENSPACE",
    takes=each(as_symmetric, "tc.eigenspace"),
    shape=like_first,
    needs=lambda node: [node.data, node.sides[0] - node.data],
    notation=_ranked(
        "Π_#2(#1)",
        r"\Pi_{#2}\left(#1\right)",
        r"\text{the projector on the top } k \text{ eigenvectors}",
    ),
    reference=_projection_reference,
    expansion=_projection,
    sign=never_negative,
    symmetry=polynomial,
)


def _orthonormal_factor(matrix: Expr) -> Expr:
    return _with_singular_values(matrix, [number(1)] * min(extent(matrix)))


def _polar_reference(matrix: Any) -> Any:
    U, _, V = np.linalg.svd(matrix, full_matrices=False)
    return U @ V


POLAR = Operation(
    "POLAR",
    takes=each(as_matrix, "tc.polar"),
    shape=like_first,
    notation=function("polar", r"\mathop{\mathrm{polar}}"),
    reference=lambda at, node, M: _polar_reference(M),
    expansion=lambda node: IF_UNIQUE(
        truth(_singular_values(node.args[0])[-1] > 0), _orthonormal_factor(node.args[0])
    ),
    symmetry=transposable,
)


def _distance(node: Expr) -> Expr:
    F, G = node.args
    values = _singular_values(overlap := G.H @ F)
    square = FROBENIUS(F) ** 2 + FROBENIUS(G) ** 2 - 2 * NUCLEAR(overlap)
    # The two are equal. The first keeps its digits as F nears G, and the second always has a value.
    aligned = FROBENIUS(F - G @ _orthonormal_factor(overlap))
    return choice(truth(values[-1] > values[0] / 1024), aligned, sqrt(maximum(square, 0)))


_DIST = r"\mathop{\mathrm{dist}}"
_ALIGNED = {rf"{_DIST}(X, Y) = \min_{{O^{{\ast}} O = \mathbb{{I}}}} \lVert X - Y O \rVert_F": _DIST}

PROCRUSTES = Operation(
    "PROCRUSTES",
    takes=lambda F, G: alike(as_matrix(F, "tc.procrustes"), as_matrix(G, "tc.procrustes"), "align"),
    notation=lambda node, *args: replace(function("dist", _DIST)(node, *args), defines=_ALIGNED),
    reference=lambda at, node, F, G: np.linalg.matrix_norm(
        F - G @ _polar_reference(G.conj().mT @ F), keepdims=True
    ),
    expansion=_distance,
    real=always,
    sign=never_negative,
    degree=1,
)


def truncate(matrix: Expr, rank: int | Expr) -> Expr:
    """The best approximation of at most that rank, where there is only one."""
    return TRUNCATE(matrix, data=as_whole(rank, "a rank"))


def eigenspace(matrix: Expr, count: int | Expr) -> Expr:
    """The projection onto the eigenvectors of the `count` greatest eigenvalues, where unique."""
    return EIGENSPACE(matrix, data=as_whole(count, "a count of eigenvectors"))


def polar(matrix: Expr) -> Expr:
    """The orthonormal factor U Vᵀ of a matrix U Σ Vᵀ of full rank."""
    return POLAR(matrix)


def procrustes(first: Expr, second: Expr) -> Expr:
    """The least Frobenius norm of `first - second @ R` over orthogonal, or unitary, R."""
    return PROCRUSTES(first, second)
