"""Spectral norms of stacks of matrices, fast enough to take at every step of a run."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from .coordinates import Array

if TYPE_CHECKING:
    from ..numeric import Program

# Up to these sides, the engine's kernels on many matrices at once are quicker than LAPACK.
_SYMMETRIC_SIDE, _SHORTER_SIDE = 64, 20

_upper = lru_cache(maxsize=64)(np.triu_indices)


def outer(left: Array, right: Array) -> Array:
    """The stack of products left[t]·right[t]ᵀ.

    It is stored with t varying fastest, so that NumPy's inner loops run over the long axis.
    """
    product: Array = np.einsum("tik,tjk->tij", left, right, order="F")
    return product


def symmetric_norms(M: Array) -> Array:
    """The spectral norm of each symmetric matrix; NaN for one that is not finite."""
    if (d := M.shape[1]) <= _SYMMETRIC_SIDE:
        return _compiled(M[:, *_upper(d)], d, d, symmetric=True)
    finite, norms = np.isfinite(M).all(axis=(1, 2)), np.full(len(M), np.nan)
    norms[finite] = np.abs(np.linalg.eigvalsh(M[finite])).max(axis=1)
    return norms


def spectral_norms(M: Array) -> Array:
    """The spectral norm of each matrix, of any shape; NaN for one that is not finite."""
    count, rows, columns = M.shape
    if min(rows, columns) <= _SHORTER_SIDE:
        return _compiled(M.reshape(count, rows * columns), rows, columns, symmetric=False)
    finite, norms = np.isfinite(M).all(axis=(1, 2)), np.full(count, np.nan)
    norms[finite] = np.linalg.matrix_norm(M[finite], ord=2)
    return norms


def _compiled(entries: Array, rows: int, columns: int, *, symmetric: bool) -> Array:
    if not entries.size:
        return np.zeros(len(entries))
    norms = _program(rows, columns, symmetric)(entries)[0]
    return np.where(np.isfinite(norms), norms, np.nan)


@lru_cache(maxsize=64)
def _program(rows: int, columns: int, symmetric: bool) -> Program:
    # Here, so that importing the simulator does not load Numba.
    from ..numeric import Layout, Program
    from ..operations.p_norms import norm
    from ..variables import declarations

    M = declarations.symmetric("M", rows) if symmetric else declarations.matrix("M", rows, columns)
    return Program([norm(M)], Layout([M], {}), {})
