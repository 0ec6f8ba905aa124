"""The laws of the sensing matrices."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .coordinates import Array, mirror, on_diagonal, pack, packed_size, unpack, weights
from .validation import finite_array, nonnegative, whole


def _rademacher(rng: np.random.Generator, count: int) -> NDArray[np.int8]:
    bits = np.unpackbits(rng.integers(256, size=-(-count // 8), dtype=np.uint8), count=count)
    return 2 * bits.view(np.int8) - 1


_LAWS: dict[str, Callable[[np.random.Generator, int], NDArray[Any]]] = {
    "gaussian": lambda rng, count: rng.standard_normal(count),
    "rademacher": _rademacher,
    "uniform": lambda rng, count: rng.uniform(-math.sqrt(3), math.sqrt(3), count),
}
EDITIONS = ("preprint", "journal")
ENTRIES = tuple(_LAWS)


@dataclass(frozen=True)
class Ensemble:
    """A law for symmetric sensing matrices, built from entries of mean 0 and variance 1.

    In the "preprint" edition the entries on and above the diagonal are independent. In the
    "journal" edition A = (R + Rᵀ)/2 and the entries of R are. Only the second is isotropic.
    `entries` is "gaussian", "rademacher" or "uniform".
    """

    edition: str = "preprint"
    entries: str = "gaussian"

    def __post_init__(self) -> None:
        if self.edition not in EDITIONS:
            raise ValueError(f"edition must be one of {EDITIONS}, not {self.edition!r}")
        if self.entries not in ENTRIES:
            raise ValueError(f"entries must be one of {ENTRIES}, not {self.entries!r}")

    def draw(self, rng: np.random.Generator, d: int, n: int) -> Array:
        """`n` independent matrices, of shape (n, d, d)."""
        return mirror(self._triangles(rng, whole("d", d), whole("n", n), 1.0))

    def measure(
        self, rng: np.random.Generator, X: ArrayLike, n: int, sigma: float = 0.0
    ) -> tuple[Array, Array]:
        """Matrices A and observations y = ⟨A, X⟩ + ε, with ε normal of deviation `sigma`."""
        X = finite_array("X", X, ("d", "d"))
        A = self.draw(rng, len(X), n)
        noise = nonnegative("sigma", sigma) * rng.standard_normal(len(A))
        return A, np.tensordot(A, X) + noise

    def mean(self, U: Array) -> Array:
        """E[⟨A, U⟩A], for one matrix or a stack."""
        return unpack(self.variances(U.shape[-1]) * pack(U))

    def variances(self, d: int) -> Array:
        """The variance of each of a matrix's p uncorrelated coordinates."""
        return np.where(on_diagonal(d), 1.0, 2.0 if self.edition == "preprint" else 1.0)

    def draw_coordinates(self, rng: np.random.Generator, d: int, n: int) -> Array:
        """The coordinates of `draw`, of shape (n, p), without building the matrices."""
        return self._triangles(rng, d, n, weights(d))

    def _triangles(self, rng: np.random.Generator, d: int, n: int, scale: Array | float) -> Array:
        def entries() -> NDArray[Any]:
            return _LAWS[self.entries](rng, n * packed_size(d)).reshape(n, -1)

        triangles = entries()
        if self.edition == "journal":
            triangles += entries() * ~on_diagonal(d)
            scale = scale * np.where(on_diagonal(d), 1, 0.5)
        scaled: Array = triangles.astype(np.float64, copy=False)
        scaled *= scale
        return scaled


PREPRINT = Ensemble("preprint")
JOURNAL = Ensemble("journal")
