"""LAPACK, one lane at a time, for matrices so large that a batch of them overflows the cache.

Each kernel here does the work of another, whose name it has. It leaves the machine for NumPy.
"""

import ctypes

import numpy as np
from numba import objmode

from ...compiling import subroutine
from ..layout import Floats
from .lanes import LANES, Bank, address

# The sides from which LAPACK is quicker, for a full batch.
SOLVING, SINGULAR, SYMMETRIC = 104, 104, 192


@subroutine()
def reduce(W: Bank, m: int, n: int) -> None:
    """As in `elimination`. The register after the matrix has the least pivot, and gets det A."""
    start = address(W)
    with objmode():
        _reduce(_view(start, m * n + 1), m)


@subroutine()
def rotate_rows(lengths: Bank, m: int, length: int, parts: int, rows: Bank, width: int) -> None:
    """As in `jacobi`."""
    first, second = address(lengths), address(rows)
    with objmode():
        _rotate_rows(_view(first, m), length, parts, _view(second, m * width))


@subroutine()
def reflect_symmetric(H: Bank, m: int, rows: Bank) -> None:
    """As in `householder`, for rows that hold the identity."""
    first, second = address(H), address(rows)
    with objmode():
        _reflect_symmetric(_view(first, m * m), m, _view(second, m * m))


def _view(start: int, registers: int) -> Floats:
    """Some registers in place, with a row for each lane."""
    pointer = ctypes.cast(start, ctypes.POINTER(ctypes.c_double))
    return np.ctypeslib.as_array(pointer, (registers, LANES)).T


def _reduce(lanes: Floats, m: int) -> None:
    from scipy.linalg.lapack import dgetrf, dgetrs

    for lane in lanes:
        system = lane[:-1].reshape(m, -1)
        factors, swaps, _ = dgetrf(system[:, :m])
        np.fill_diagonal(factors, np.where(factors.diagonal() == 0, lane[-1], factors.diagonal()))
        with np.errstate(all="ignore"):
            lane[-1] = np.prod(np.where(swaps == np.arange(m), 1, -1) * factors.diagonal())
        if system.shape[1] > m:
            system[:, m:] = dgetrs(factors, swaps, system[:, m:])[0]


def _rotate_rows(lengths: Floats, length: int, parts: int, lanes: Floats) -> None:
    rows, field = lanes.reshape(*lengths.shape, -1), (float, complex)[parts - 1]
    # What is not finite has already spoilt the scale by which the results will be multiplied.
    matrices = np.nan_to_num(np.ascontiguousarray(rows[..., :length])).view(field)
    if rows.shape[2] == length:
        lengths[:] = np.linalg.svdvals(matrices)
    else:
        left, lengths[:], right = np.linalg.svd(matrices, full_matrices=False)
        vectors = np.concatenate([right, left.conj().mT], axis=2)
        rows[:] = np.ascontiguousarray(vectors).view(float)


def _reflect_symmetric(lanes: Floats, m: int, rows: Floats) -> None:
    matrices = np.nan_to_num(np.triu(lanes.reshape(-1, m, m)))
    lanes[:, :: m + 1], vectors = np.linalg.eigh(matrices, "U")
    rows[:] = vectors.mT.reshape(LANES, -1)
