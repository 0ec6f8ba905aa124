"""Orthonormal coordinates on symmetric matrices.

A symmetric d×d matrix is a vector of p = d(d+1)/2 numbers: its lower triangle, row by row, with
√2 on the entries off the diagonal. Dot products of such vectors are Frobenius inner products.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def packed_size(d: int) -> int:
    """The dimension p of the space of symmetric d×d matrices."""
    return d * (d + 1) // 2


def matrix_size(p: int) -> int:
    """The d for which `packed_size(d)` is `p`."""
    return math.isqrt(2 * p)


# At small sizes, finding the indices and the weights costs more than using them.
@lru_cache(maxsize=64)
def triangle(d: int) -> tuple[NDArray[np.intp], ...]:
    """The row and the column of each coordinate."""
    return np.tril_indices(d)


@lru_cache(maxsize=64)
def _positions(d: int) -> NDArray[np.intp]:
    position = np.zeros((d, d), dtype=np.intp)
    position[triangle(d)] = np.arange(packed_size(d))
    return np.maximum(position, position.T)


def on_diagonal(d: int) -> NDArray[np.bool_]:
    """Which of the p coordinates are diagonal entries."""
    rows, columns = triangle(d)
    return np.equal(rows, columns)


@lru_cache(maxsize=64)
def weights(d: int) -> Array:
    """The factor from each entry of the triangle to its coordinate."""
    return np.where(on_diagonal(d), 1.0, math.sqrt(2))


def pack(M: Array) -> Array:
    """The coordinates of the symmetric part of each matrix: (..., d, d) to (..., p)."""
    d = M.shape[-1]
    rows, columns = triangle(d)
    return (M[..., rows, columns] + M[..., columns, rows]) * (weights(d) / 2)


def mirror(entries: Array) -> Array:
    """The symmetric matrices with the given lower triangles: (..., p) to (..., d, d)."""
    return np.take(entries, _positions(matrix_size(entries.shape[-1])), axis=-1, mode="clip")


def unpack(coordinates: Array) -> Array:
    """The symmetric matrices with the given coordinates: (..., p) to (..., d, d)."""
    return mirror(coordinates / weights(matrix_size(coordinates.shape[-1])))
