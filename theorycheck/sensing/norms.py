"""Spectral norms of stacks of matrices, fast enough to take at every step of a run."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from .coordinates import Array
from .validation import real_array

if TYPE_CHECKING:
    from ..numeric import Program

# Up to these sides, the engine's kernels on many matrices at once are quicker than LAPACK.
_SYMMETRIC_SIDE, _SHORTER_SIDE = 64, 20


def outer(left: Array, right: Array) -> Array:
    """The stack of products left[t]·right[t]ᵀ.

    It is stored with t varying fastest, so that NumPy's inner loops run over the long axis.
    """
    product: Array = np.einsum("tik,tjk->tij", left, right, order="F")
    return product


def symmetric_norms(M: Array) -> Array:
    """The spectral norm of each symmetric matrix; NaN for one that is not finite."""
    return _norms(M, symmetric=True)


def spectral_norms(M: Array) -> Array:
    """The spectral norm of each matrix, of any shape; NaN for one that is not finite."""
    return _norms(M, symmetric=False)


def _norms(M: Array, *, symmetric: bool) -> Array:
    if np.ndim(M) == 3 and not np.size(M):
        return np.zeros(len(M))
    M = real_array("M", M, ("count", "d", "d" if symmetric else "k"))
    count, rows, columns = M.shape
    if min(rows, columns) <= (_SYMMETRIC_SIDE if symmetric else _SHORTER_SIDE):
        norms = _program(rows, columns, symmetric)(M)[0]
        return np.where(np.isfinite(norms), norms, np.nan)
    finite, norms = np.isfinite(M).all(axis=(1, 2)), np.full(count, np.nan)
    norms[finite] = np.linalg.svd(M[finite], compute_uv=False, hermitian=symmetric)[:, 0]
    return norms


@lru_cache(maxsize=64)
def _program(rows: int, columns: int, symmetric: bool) -> Program:
    # Here, so that importing the simulator does not load Numba.
    from ..numeric import Layout, Program
    from ..operations.p_norms import norm
    from ..variables.declarations import matrix

    M = matrix("M", rows, columns)
    return Program([norm(M + M.T) / 2 if symmetric else norm(M)], Layout([M], {}), {})
