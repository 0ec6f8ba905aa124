"""Four families of bounded summands for Lemma 8, scaled to σ = 1."""

import math

import numpy as np

import theorycheck as tc

from . import Array

RARITY = 100


def scales(family: str, d: int, m: int) -> tuple[float, float]:
    """σ² and R for `m` rounds of a family's summands, before scaling."""
    return {
        # ±e_i e_iᵀ for each i.
        "diagonal signs": (m, 1),
        # For each i, RARITY times e_i e_iᵀ with weight 1 or −1/RARITY, of mean 0.
        "rare spikes": (m, 1),
        # ±(e_i e_jᵀ + e_j e_iᵀ) for each i < j.
        "Wigner signs": (m * (d - 1), 1),
        # d times uuᵀ − I/d, with u uniform on the sphere.
        "covariance": (m * (1 - 1 / d), 1 - 1 / d),
    }[family]


def top_eigenvalue(rng: np.random.Generator, size: int, family: str, d: int, m: int) -> Array:
    if family == "diagonal signs":
        top = 2.0 * rng.binomial(m, 0.5, (size, d)).max(axis=1) - m
    elif family == "rare spikes":
        spikes = rng.binomial(m * RARITY, 1 / (RARITY + 1), (size, d)).max(axis=1)
        top = spikes * (1 + 1 / RARITY) - m
    elif family == "Wigner signs":
        lower = np.tril(2.0 * rng.binomial(m, 0.5, (size, d, d)) - m, -1)
        top = np.linalg.eigvalsh(lower, "L")[:, -1]
    else:
        u = rng.standard_normal((size, m * d, d))
        u /= np.linalg.norm(u, axis=2, keepdims=True)
        top = np.linalg.eigvalsh(u.transpose(0, 2, 1) @ u)[:, -1] - m
    scaled: Array = top / math.sqrt(scales(family, d, m)[0])
    return scaled


SIZES = {
    "diagonal signs": ([1, 8, 64], [1, 16, 10**6]),
    "rare spikes": ([1, 8, 64], [1, 16]),
    "Wigner signs": ([2, 4, 8], [1, 16]),
    "covariance": ([2, 4, 8], [1, 8]),
}
THRESHOLDS = np.arange(2, 25) / 4

largest = tc.Statistic(
    tc.Label(
        "λmax(Σ X_k)",
        r"\lambda_{\max}\left(\sum_k X_k\right)",
        [r"\sigma^2 = \left\lVert \sum_k \mathbb{E} X_k^2 \right\rVert"],
    ),
    top_eigenvalue,
)


SUMS = [
    {"family": family, "d": size, "m": m, "R": bound / math.sqrt(variance), "t": THRESHOLDS}
    for family, (sizes, rounds) in SIZES.items()
    for size in sizes
    for m in rounds
    for variance, bound in [scales(family, size, m)]
]
