"""The eigenvalues of a symmetric matrix."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..expr.nodes import Expr
from ..expr.notation import function, spectrum_notation
from ..expr.operands import each
from ..expr.operation import Operation, Parts, always, common_sign, like_first
from ..expr.sizes import ONE
from ..expr.symmetry import as_symmetric
from ..kernel import reals
from .complexes import embedded, every_other
from .gathering import assembled, gather


def _extreme(end: str, index: int) -> Operation:
    return Operation(
        f"EIG{end.upper()}",
        takes=each(as_symmetric, f"tc.eig{end}"),
        notation=function(f"λ{end}", rf"\lambda_{{\{end}}}"),
        reference=lambda at, node, H: np.linalg.eigvalsh(H)[..., index, None, None],
        floats=lambda tape, node, H: tape.eigenvalues(H)[[index]],
        balls=lambda at, node, H: at.spectrum(node.args[0])[index],
        parts=embedded,
        real=always,
        sign=common_sign,
        degree=1,
    )


EIGMIN, EIGMAX = _extreme("min", 0), _extreme("max", -1)


def _spectrum_balls(at: Any, node: Expr, matrix: Any) -> Any:
    return reals.matrix([[value] for value in at.spectrum(node.args[0])][::-1])


EIGENVALUES = Operation(
    "EIGENVALUES",
    takes=each(as_symmetric, "tc.eigenvalues"),
    shape=lambda data, matrix: (matrix.sides[0], ONE),
    notation=spectrum_notation("λ", r"\lambda"),
    reference=lambda at, node, H: np.linalg.eigvalsh(H)[..., ::-1, None],
    floats=lambda tape, node, H: tape.eigenvalues(H)[::-1],
    balls=_spectrum_balls,
    parts=every_other,
    real=always,
    sign=common_sign,
    degree=1,
)


def _respectral_reference(at: object, node: Expr, matrix: Any, values: Any) -> Any:
    vectors = np.linalg.eigh(matrix).eigenvectors[..., ::-1]
    return vectors * values.mT @ vectors.conj().mT


def _respectral_balls(at: Any, node: Expr, matrix: Any, values: Any) -> Any:
    return at.spectrum(node.args[0]).with_values([*map(reals.sharpened, values.entries())][::-1])


def _respectral_parts(node: Expr, matrix: Parts, values: Parts) -> Parts:
    return embedded(node, matrix, gather(values[0], lambda column: column.repeat(2, axis=0)))


# The one primitive behind matrix functions and decompositions: a symmetric matrix with the same
# eigenvectors and a column of other eigenvalues. Where the old ones repeat, the new ones must.
WITH_EIGENVALUES = Operation(
    "WITH_EIGENVALUES",
    shape=like_first,
    notation=function("with_eigenvalues", r"\mathrm{with\ eigenvalues}"),
    reference=_respectral_reference,
    floats=lambda tape, node, H, values: tape.with_eigenvalues(H, values[::-1]),
    balls=_respectral_balls,
    parts=_respectral_parts,
)


def with_eigenvalues(matrix: Expr, values: Sequence[Expr]) -> Expr:
    """A symmetric matrix of fixed size with `values` in place of its eigenvalues, largest first."""
    return WITH_EIGENVALUES.unchecked(matrix, assembled(values))


def eigenvalues(matrix: Expr) -> Expr:
    """The eigenvalues of a symmetric matrix as a column, the greatest first."""
    return EIGENVALUES(matrix)


def eigmin(matrix: Expr) -> Expr:
    """The least eigenvalue of a symmetric matrix."""
    return EIGMIN(matrix)


def eigmax(matrix: Expr) -> Expr:
    """The greatest eigenvalue of a symmetric matrix."""
    return EIGMAX(matrix)
