"""Samples of the noise terms, and the sizes at which Lemma 4 is tried."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import theorycheck as tc
from theorycheck.sensing import sample_noise, symmetric_norms

from ..notation.editions import JOURNAL, PREPRINT, Edition
from . import Array
from .deviations import affordable

_LEVELS = [1.01, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 6]
_SETTINGS: list[dict[str, object]] = [
    {"entries": "gaussian", "d": [2, 8, 32, 64], "n": [1, 10, 10**3, 10**12]},
    {"entries": ["rademacher", "uniform"], "d": [2, 8], "n": [1, 10, 100]},
]
EVERY_C = [{**setting, "sigma": 1, "C": _LEVELS} for setting in _SETTINGS]
NOISE_RAYS = [
    tc.Ray("n", [10, 10**3, 10**6, 10**9, 10**12], d=8, sigma=1, entries="gaussian"),
    tc.Ray("d", [4, 8, 16, 32, 64], n=10**9, sigma=1, entries="gaussian"),
    tc.Ray("d", [4, 8, 16, 32, 64], n=20, sigma=1, entries="rademacher"),
    tc.Ray("sigma", [1, 100, 10_000], d=8, n=10**9, entries="gaussian"),
]


def averaged_noise(edition: Edition) -> tc.Statistic:
    """The norm of the mean of ε_i A_i."""

    def sample(
        rng: np.random.Generator, size: int, d: int, n: int, sigma: float, entries: str
    ) -> Array:
        ensemble = edition.ensemble(entries)
        return symmetric_norms(sample_noise(rng, ensemble, d=d, n=n, sigma=sigma, trials=size))

    where = [r"b = \frac{1}{n} \sum_i \varepsilon_i A_i", r"\varepsilon_i \sim N(0, \sigma^2)"]
    return tc.Statistic(tc.Label("‖b‖", r"\lVert b \rVert", where), sample)


def _one_term(rng: np.random.Generator, size: int, d: int, sigma: float, entries: str) -> Array:
    ensemble = PREPRINT.ensemble(entries)
    return symmetric_norms(sample_noise(rng, ensemble, d=d, n=1, sigma=sigma, trials=size))


noise_term = tc.Statistic(tc.Label("‖εA‖", r"\lVert \varepsilon A \rVert"), _one_term)


def exponents(audit: tc.Settings) -> Iterator[tc.Table]:
    """How small a chance of failure the journal's condition (5) can claim, at each d."""
    rows: list[list[Any]] = []
    n = 10**12
    for size in (2, 3, 4, 6, 8, 12, 16):
        rng, trials = audit.rng("exponents", size), affordable(size)
        norms = symmetric_norms(
            sample_noise(rng, JOURNAL.ensemble(), d=size, n=n, sigma=1, trials=trials)
        )
        share = np.mean(norms > np.sqrt(size * np.log(size) / n))
        rows.append([size, trials, share, -np.log(share) / np.log(size)])
    yield tc.Table(
        title="The exponent c that the noise allows",
        columns=["d", "Data sets", "Share with noise above s", "Greatest c"],
        rows=rows,
        caption=(
            "As n grows, the term in D_t vanishes at the last steps above 50ε_stat, and (5) comes "
            "down to the averaged noise having norm at most s. Small d sets the limit on c."
        ),
    )
