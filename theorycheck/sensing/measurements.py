"""FGD on measurements that the caller supplies."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .coordinates import Array, packed_size
from .loss import Form, Loss
from .runs import Run, iterate, thinned_times
from .validation import finite_array, nonnegative, real_array, require_finite

BLOCK_ROWS = 256
# A matrix product does about this many multiplications in the time a step takes for one.
PRODUCT_SPEEDUP = 8


def fgd(
    A: ArrayLike, y: ArrayLike, F0: ArrayLike, *, step: float, iterations: int, points: int = 2
) -> Run:
    """Run gradient descent on L(F) = (1/4n) Σ (y_i − ⟨A_i, FFᵀ⟩)² from the d×k start `F0`.

    `A` has shape (n, d, d) and need not be symmetric. The run's `.factor` is the last iterate,
    and `points` is how many iterates it keeps. Arithmetic is float64 whatever the input, which
    is left unchanged. Raises `DivergenceError` if the iterates blow up.
    """
    A = real_array("A", A, ("n", "d", "d"))
    y = finite_array("y", y, (len(A),))
    F0 = finite_array("F0", F0, (A.shape[1], "k"))
    step, times = nonnegative("step", step), thinned_times(iterations, points)
    build = _gram_loss if _gram_pays(A, int(times[-1])) else _row_loss
    return Run(times, iterate(build(A, y), F0, step, times))


def _block_height(n: int) -> int:
    return min(BLOCK_ROWS, -(-n // 8))


def _gram_pays(A: NDArray[Any], iterations: int) -> bool:
    """Whether the p×p Gram matrix saves more than it costs, and is no larger than the input."""
    n, p = len(A), packed_size(A.shape[1])
    fits = 8 * p * (p + _block_height(n)) <= A.nbytes
    return fits and n * p / (2 * PRODUCT_SPEEDUP) < iterations * (n - p / 2)


def _gram_loss(A: NDArray[Any], y: Array) -> Loss:
    from scipy.linalg.blas import dgemv, dsyrk

    n, p = len(A), packed_size(A.shape[1])
    gram, moment = np.zeros((p, p), order="F"), np.zeros(p)
    block = np.empty((_block_height(n), p))
    for first in range(0, n, len(block)):
        rows = block[: n - first]
        _pack_block(A, first, rows)
        gram = dsyrk(1 / n, rows.T, beta=1.0, c=gram, overwrite_c=True)
        moment += dgemv(1 / n, rows.T, y[first : first + len(rows)])
    return Loss(Form.GRAM, gram.T, np.zeros(p), moment)


def _row_loss(A: NDArray[Any], y: Array) -> Loss:
    n, p = len(A), packed_size(A.shape[1])
    rows, height = np.empty((n, p)), _block_height(n)
    for first in range(0, n, height):
        _pack_block(A, first, rows[first : first + height])
    return Loss(Form.ROWS, rows, np.zeros(p), y)


def _pack_block(A: NDArray[Any], first: int, rows: Array) -> None:
    """Fill `rows` from `A[first:]`. Converting and checking here spares a copy of all of `A`."""
    from .kernels import pack_rows

    block = np.ascontiguousarray(A[first : first + len(rows)], dtype=np.float64).view()
    block.flags.writeable = False  # One compiled version then serves read-only input too.
    if not math.isfinite(pack_rows(block, rows)):
        require_finite("A", block, first)
        raise ValueError("the entries of A are so large that their squares overflow; rescale A, y")
