"""The parameters at which the claims about runs are tested."""

from functools import partial
from typing import Any

import theorycheck as tc

from ..notation.editions import JOURNAL, Edition
from .runs import STARTS, ray, setting

SAMPLE_SIZES = [1e9, 1e12, 1e15, 1e18, 1e21]

SLOW_TRIALS = 5
"""The first trials where a run takes about √n steps. Such runs differ little from each other."""


def linear_rays(sigma: float) -> list[tc.Ray]:
    """Rays for the linear phase under the journal's ensemble, from each slow start."""
    starts = ("generic", "cross", "corner")
    return [
        *(ray(JOURNAL, "n", SAMPLE_SIZES, sigma=sigma, kappa=2, start=start) for start in starts),
        ray(JOURNAL, "kappa", [1, 8, 64], sigma=sigma, start="cross"),
        ray(JOURNAL, "d", [4, 8, 16], sigma=sigma, start="corner"),
        ray(JOURNAL, "k", [3, 6, 12], sigma=sigma, d=12, r=1, start="corner"),
    ]


def slow_rays(edition: Edition, power: int = 1) -> dict[str, tc.Ray]:
    """A ray in each parameter, for runs of about √n steps from the slowest start.

    The preprint's ensemble is up to twice as fast when k is well below d. So k = d, the slowest
    case, wherever that is possible: a ray that only drifted towards it would look like growth.
    """
    slow = partial(ray, edition, power=power, start="tail")
    return {
        "n": slow("n", [1e8, 1e9, 1e10, 1e11, 1e12], d=3, r=1),
        "sigma": slow("sigma", [1, 0.1, 0.01], d=3, r=1),
        "kappa": slow("kappa", [1, 8, 64], k=4),
        "d": slow("d", [4, 8, 16]),
        "k": slow("k", [4, 8, 16], d=lambda k: k, r=1),
    }


def epoch_ray(edition: Edition) -> tc.Ray:
    """A ray in n that adds one epoch at each point, with quiet noise to make many of them."""
    sizes = [1.5e7 * 4**i for i in range(5)]
    return ray(edition, "n", sizes, sigma=0.03, d=3, r=1, start="tail")


def limit_rays(edition: Edition) -> dict[str, tc.Ray]:
    """A ray in each parameter. The limit costs the same at any n and κ, so these go far."""
    return {
        "n": ray(edition, "n", SAMPLE_SIZES, d=6),
        "sigma": ray(edition, "sigma", [1, 1e2, 1e4, 1e6, 1e8], d=6),
        "kappa": ray(edition, "kappa", [1, 1e2, 1e4], d=6),
        "d": ray(edition, "d", [5, 10, 20]),
        "k": ray(edition, "k", [3, 6, 12], d=12, r=1),
    }


def every_start(edition: Edition) -> list[dict[str, Any]]:
    """Every start at small and large κ, and then loud noise, a huge n, and other sizes."""
    return [
        *(setting(edition, kappa=kappa, start=STARTS) for kappa in (1, 30, 1000, 100_000)),
        setting(edition, n=1e18, start=["generic", "corner"]),
        setting(edition, d=2, r=1, k=2, sigma=100, start="tail"),
        setting(edition, sigma=100, start="tail"),
        setting(edition, d=8, k=8, kappa=3, start="corner"),
    ]


def noiseless_rays() -> list[tc.Ray]:
    """Rays for the sub-linear phase without noise, where the accuracy ε is a parameter."""
    slow = partial(ray, JOURNAL, power=2, sigma=0, start="tail")
    return [
        slow("epsilon", [1e-2, 1e-3, 1e-4, 1e-5, 1e-6]),
        slow("kappa", [1, 8, 64], epsilon=1e-3),
        slow("d", [4, 8, 16], epsilon=1e-3),
        slow("k", [3, 6, 12], d=12, r=1, epsilon=1e-3),
    ]
