"""Spectral norms of stacks of matrices, fast enough to take at every step of a run.

Stacks are indexed (t, i, j) but stored with t varying fastest, so that NumPy's inner loops run
over the long axis and not over a handful of entries.
"""

import numpy as np

from .coordinates import Array

# Past this size LAPACK, one matrix at a time, is faster than Jacobi rotations on many.
JACOBI_SIZE = 12


def outer(left: Array, right: Array) -> Array:
    """The stack of products left[t]·right[t]ᵀ."""
    product: Array = np.einsum("tik,tjk->tij", left, right, order="F")
    return product


def symmetric_norms(M: Array) -> Array:
    """The spectral norm of each symmetric matrix; NaN for one that is not finite."""
    from .jacobi import spectral_radii

    scale, unit = _normalised(M)
    radii = np.zeros(len(M))
    if M.shape[1] <= JACOBI_SIZE:
        spectral_radii(np.ascontiguousarray(unit.T), radii)
    else:
        radii = np.abs(np.linalg.eigvalsh(unit)).max(axis=1)
    return scale * radii


def spectral_norms(M: Array) -> Array:
    """The spectral norm of each matrix, of any shape; NaN for one that is not finite."""
    scale, unit = _normalised(M if M.shape[1] <= M.shape[2] else M.transpose(0, 2, 1))
    norms: Array = scale * np.sqrt(symmetric_norms(outer(unit, unit)))
    return norms


def _normalised(M: Array) -> tuple[Array, Array]:
    """Each matrix's largest entry, and the matrix over it, whose squares cannot overflow."""
    M = np.asfortranarray(M)
    scale = np.abs(M).max(axis=(1, 2), initial=0.0)
    broken = ~np.isfinite(scale)
    scale[broken] = np.nan
    unit = M / np.where(scale > 0, scale, 1.0)[:, None, None]
    unit[broken] = 0.0
    return scale, unit
