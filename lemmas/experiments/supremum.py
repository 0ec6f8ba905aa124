"""A lower bound on the supremum of ‖Z(U)‖ over symmetric U of rank k and norm 1."""

import numpy as np

from theorycheck.sensing import Ensemble, pack, sample_statistics, unpack

from .editions import Array

STARTS = 3
ROUNDS = 5


def sample_suprema(
    rng: np.random.Generator,
    size: int,
    ensemble: Ensemble,
    *,
    d: int,
    n: int,
    k: int,
    centred: bool = False,
) -> Array:
    """The bound for each of `size` data sets. `centred` subtracts the true mean in place of U."""
    variances = ensemble.variances(d)
    mean = np.diag(variances if centred else np.ones_like(variances))
    grams = [sample_statistics(rng, ensemble, d=d, n=n).gram for _ in range(size)]
    return maximise(np.array(grams) - mean, rng.standard_normal((size, STARTS, d)), k)


def maximise(Z: Array, x: Array, k: int) -> Array:
    """Raise |⟨Z(U), xxᵀ⟩| by turns in U and in x, for a stack of operators and their starts.

    Each turn is an exact maximisation, and the value returned is attained by an admissible U.
    """
    for _ in range(ROUNDS):
        values, vectors = _leading(unpack(pack(x[..., :, None] * x[..., None, :]) @ Z), k)
        U = (vectors * np.where(values < 0, -1, 1)[..., None, :]) @ vectors.swapaxes(-1, -2)
        values, vectors = _leading(unpack(pack(U) @ Z), 1)
        x = vectors[..., 0]
    best: Array = np.abs(values).max(axis=(1, 2))
    return best


def _leading(M: Array, count: int) -> tuple[Array, Array]:
    """The eigenvalues of greatest magnitude, and their eigenvectors."""
    values, vectors = np.linalg.eigh(M)
    order = np.argsort(-np.abs(values))[..., :count]
    return (
        np.take_along_axis(values, order, -1),
        np.take_along_axis(vectors, order[..., None, :], -1),
    )
