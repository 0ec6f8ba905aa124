"""Draw what n measurements amount to, without keeping the measurements.

With Z(U) = (1/n) Σ (⟨A_i, U⟩A_i − U) and b = (1/n) Σ ε_i A_i, these functions sample Z, Z(U) and
b. For Gaussian entries the law is exact and the cost does not depend on n. Other entries are
drawn one measurement at a time, in blocks of bounded memory.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .coordinates import Array, matrix_size, mirror, pack, packed_size, unpack, weights
from .ensembles import Ensemble
from .validation import finite_array, nonnegative, whole

BLOCK_ENTRIES = 2**17
MAX_DIRECT_ENTRIES = 10**11
MAX_STATISTICS_SIZE = 128


@dataclass(frozen=True, eq=False)
class Statistics:
    """All that FGD sees of n measurements, in the coordinates of `pack`.

    `gram` is (1/n) Σ a_i a_iᵀ and `noise` is (1/n) Σ ε_i a_i.
    """

    gram: Array
    noise: Array

    @property
    def d(self) -> int:
        """The size of the sensing matrices."""
        return matrix_size(len(self.noise))

    @property
    def b(self) -> Array:
        """The matrix (1/n) Σ ε_i A_i."""
        return unpack(self.noise)

    def deviation(self, U: Array) -> Array:
        """Z(U) for a symmetric matrix or a stack. Z is linear and self-adjoint."""
        u = pack(U)
        return unpack(u @ self.gram - u)


def sample_statistics(
    rng: np.random.Generator, ensemble: Ensemble, *, d: int, n: float, sigma: float = 0.0
) -> Statistics:
    """One data set. Use it when the same measurements meet many matrices U, as in a run."""
    d, n, sigma = whole("d", d), whole("n", n), nonnegative("sigma", sigma)
    if d > MAX_STATISTICS_SIZE:
        raise ValueError(
            f"sufficient statistics take d⁴/4 numbers, so d is limited to {MAX_STATISTICS_SIZE}, "
            f"not {d}; draw the matrices with Ensemble.measure and pass them to fgd"
        )
    p = packed_size(d)
    if ensemble.entries == "gaussian" and n >= p:
        # Bartlett: the n×p data are QLᵀ with Q orthonormal, and Qᵀε is again white noise.
        root, rank = np.zeros((p, p)), np.arange(p)
        root[rank[:, None] > rank] = rng.standard_normal(p * (p - 1) // 2)
        root[rank, rank] = np.sqrt(rng.chisquare(float(n) - rank))
        root *= np.sqrt(ensemble.variances(d))[:, None]
        gram, noise = root @ root.T, root @ rng.standard_normal(p)
    else:
        gram, noise = np.zeros((p, p)), np.zeros(p)
        for _, (rows,) in _blocks(rng, ensemble, d, n, 1, entries=max(BLOCK_ENTRIES, p * p // 4)):
            gram += rows.T @ rows
            noise += rng.standard_normal(len(rows)) @ rows
    gram /= float(n)
    return Statistics(gram, noise * (sigma / n))


def sample_deviation(
    rng: np.random.Generator, ensemble: Ensemble, U: ArrayLike, *, n: float, trials: int
) -> Array:
    """Z(U) for one fixed symmetric U on independent data sets, of shape (trials, d, d)."""
    U = finite_array("U", U, ("d", "d"))
    d, n, trials = len(U), whole("n", n), whole("trials", trials)
    largest = np.abs(U).max()
    if np.abs(U - U.T).max() > 1e-12 * largest:
        raise ValueError("U is not symmetric; pass (U + U.T) / 2")
    if largest == 0:
        return np.zeros((trials, d, d))
    u = pack(U)
    if ensemble.entries != "gaussian":
        return unpack(_direct_mean(rng, ensemble, d, n, trials, lambda rows: rows @ u) - u)
    # For standard normal a_i and a unit vector v, Σ (a_i·v) a_i is χ²v + χg with g ⟂ v.
    spread = np.sqrt(ensemble.variances(d))
    v = spread * u / largest
    length = np.linalg.norm(v)
    v /= length
    chi = np.sqrt(rng.chisquare(float(n), (trials, 1)))
    total = rng.standard_normal((trials, len(u)))
    total += (chi - (total @ v)[:, None]) * v
    total *= chi * (length * largest / n)
    total *= spread / weights(d)
    total -= u / weights(d)
    return mirror(total)


def sample_noise(
    rng: np.random.Generator, ensemble: Ensemble, *, d: int, n: float, sigma: float, trials: int
) -> Array:
    """The matrix b on independent data sets, of shape (trials, d, d)."""
    d, n, trials = whole("d", d), whole("n", n), whole("trials", trials)
    sigma = nonnegative("sigma", sigma)
    if ensemble.entries != "gaussian":
        mean = _direct_mean(
            rng, ensemble, d, n, trials, lambda rows: rng.standard_normal(rows.shape[:2])
        )
        return unpack(sigma * mean)
    # Given ε, the sum is one Gaussian matrix times the length of ε.
    length = sigma * np.sqrt(rng.chisquare(float(n), (trials, 1)))
    normal = rng.standard_normal((trials, packed_size(d)))
    normal *= np.sqrt(ensemble.variances(d)) / weights(d)
    normal *= length / float(n)
    return mirror(normal)


def _direct_mean(
    rng: np.random.Generator,
    ensemble: Ensemble,
    d: int,
    n: int,
    trials: int,
    weigh: Callable[[Array], Array],
) -> Array:
    """(1/n) Σ w_i a_i for each trial, where `weigh` gives the weights of a block."""
    total = np.zeros((trials, packed_size(d)))
    for group, rows in _blocks(rng, ensemble, d, n, trials):
        total[group] += (weigh(rows)[:, None] @ rows)[:, 0]
    return total / n


def _blocks(
    rng: np.random.Generator,
    ensemble: Ensemble,
    d: int,
    n: int,
    trials: int,
    entries: int = BLOCK_ENTRIES,
) -> Iterator[tuple[slice, Array]]:
    """Some trials at a time, with some of their measurements: shape (trials, measurements, p)."""
    p = packed_size(d)
    if trials * n * p > MAX_DIRECT_ENTRIES:
        raise ValueError(
            f"{ensemble.entries} entries are drawn one by one, and this asks for "
            f"{trials * n * p:.1e} of them, past the limit of {MAX_DIRECT_ENTRIES:.0e}; "
            "lower n, or use Gaussian entries, whose cost does not depend on n"
        )
    height = min(n, max(1, entries // p))
    together = max(1, entries // (height * p))
    for first in range(0, trials, together):
        count = min(together, trials - first)
        for done in range(0, n, height):
            rows = ensemble.draw_coordinates(rng, d, count * min(height, n - done))
            yield slice(first, first + count), rows.reshape(count, -1, p)
