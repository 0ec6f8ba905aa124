"""Samples of the deviation Z(U) for a fixed U, and the sizes at which Lemma 12 is tried."""

import math

import numpy as np

import theorycheck as tc
from theorycheck.sensing import sample_deviation, symmetric_norms

from ..notation.concentration import deviation
from ..notation.editions import JOURNAL, Edition
from . import Array

DIRECTIONS = ("corner", "swap", "flat", "identity", "generic")


def direction(name: str, d: int) -> Array:
    """A symmetric U of Frobenius norm 1. The diagonal ones are a special case in the preprint."""
    first, second = np.eye(d)[:2]
    shapes = {
        "corner": np.outer(first, first),
        "swap": np.outer(first, second),
        "flat": np.ones((d, d)),
        "identity": np.eye(d),
        "generic": np.random.default_rng(d).standard_normal((d, d)),
    }
    M: Array = shapes[name] + shapes[name].T
    return M / float(np.linalg.norm(M))


def affordable(d: int, n: int = 1, entries: str = "gaussian") -> int:
    """A number of trials that costs about the same at every size."""
    drawn = 1 if entries == "gaussian" else max(1, n // 10)
    return min(20_000, 750_000 // (d * d * drawn))


def fewest(d: int, k: int = 1, kappa: float = 1, power: float = 1) -> int:
    """The least n that meets the hypotheses of Lemma 12, with the constants at 10."""
    return int((10 * d * math.log(d) ** 3 * k * kappa**2) ** (1 / power)) + 1


def norm_of_Z(edition: Edition, *, centred: bool = False) -> tc.Statistic:
    """‖Z(U)‖. `centred` subtracts the true mean in place of U."""

    def sample(rng: np.random.Generator, size: int, d: int, n: int, U: str, entries: str) -> Array:
        ensemble, fixed = edition.ensemble(entries), direction(U, d)
        Z = sample_deviation(rng, ensemble, fixed, n=n, trials=size)
        return symmetric_norms(Z + fixed - ensemble.mean(fixed) if centred else Z)

    return tc.Statistic(deviation("‖Z(U)‖", r"\lVert Z(U) \rVert", centred=centred), sample)


def _at_rank_k(rng: np.random.Generator, size: int, d: int, n: int, k: int) -> Array:
    U = np.diag(np.arange(d) < k).astype(float)
    return symmetric_norms(sample_deviation(rng, JOURNAL.ensemble(), U, n=n, trials=size))


norm_at_rank_k = tc.Statistic(norm_of_Z(JOURNAL).label, _at_rank_k)
"""‖Z(U)‖ for a projection of rank k. The journal's Gaussian ensemble treats every basis alike."""


def one_term(edition: Edition) -> tc.Statistic:
    """‖Z(U)‖ for a single measurement."""

    def sample(rng: np.random.Generator, size: int, d: int, U: str, entries: str) -> Array:
        ensemble = edition.ensemble(entries)
        return symmetric_norms(sample_deviation(rng, ensemble, direction(U, d), n=1, trials=size))

    term = tc.Label("‖⟨A, U⟩A - U‖", r"\lVert \langle A, U \rangle A - U \rVert")
    return tc.Statistic(term, sample)


LARGE_N = [10**9, 10**12, 10**15]
LARGE = {"entries": "gaussian", "U": ["corner", "flat"], "d": [2, 8, 32], "n": LARGE_N}
ALL_SIZES = [
    {"entries": "gaussian", "U": DIRECTIONS, "d": d, "n": [fewest(d), 10**5, 10**12]}
    for d in (2, 3, 8, 20)
] + [
    {"entries": ["rademacher", "uniform"], "U": ["corner", "flat"], "d": d, "n": fewest(d)}
    for d in (2, 3, 4)
]
AT_THE_LIMIT = [
    {"entries": "gaussian", "U": ["corner", "swap", "flat"], "d": d, "k": k, "kappa": kappa}
    | {"n": fewest(d, k, kappa, power=0.5)}
    for d, k, kappa in [(2, 1, 1), (2, 2, 1), (2, 1, 10), (4, 1, 1), (8, 4, 2), (20, 4, 10)]
]
