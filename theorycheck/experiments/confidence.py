"""Confidence limits that assume independent trials and nothing else."""

from __future__ import annotations

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..settings import Settings

Floats = NDArray[np.float64]

FALSE_ALARM = 1e-9
"""The greatest chance that a statistical refutation is wrong, over all looks at one claim."""

WORK = {"quick": 0.2, "standard": 1.0, "deep": 10.0}
"""The first trials at each effort, as a multiple of those at standard effort."""

REPLICAS = 200
"""How many times an estimate is made again, to show how far it could be off."""

# Three or four trials have no order statistics for such a chance. Their range, widened on each
# side by itself, misses a log-normal median less often than this. No refutation rests on it.
_ROUGH = 0.03


class Estimate(NamedTuple):
    """A value between its confidence limits."""

    low: float
    value: float
    high: float


def scaled(trials: int, settings: Settings, least: int) -> int:
    """The number of trials at this effort, given the number at standard effort."""
    return max(min(least, trials), math.ceil(trials * WORK[settings.effort]))


@lru_cache(maxsize=2**12)
def proportion(hits: int, trials: int, chance: float) -> Estimate:
    """A frequency between its Clopper–Pearson limits. Each is wrong with at most that chance."""
    from scipy.special import betainccinv, betaincinv

    low = betaincinv(hits, trials - hits + 1, chance) if hits else 0
    high = betainccinv(hits + 1, trials - hits, chance) if hits < trials else 1
    return Estimate(float(low), hits / trials, float(high))


class Median:
    """The median of a positive quantity, from independent samples."""

    def __init__(self, samples: Floats) -> None:
        self._samples, self._ordered = samples, np.sort(samples)
        self._value = float(np.median(samples))

    def limits(self, chance: float) -> Estimate:
        """It, between order statistics that each miss it with at most that chance."""
        ordered, ranks = self._ordered, _ranks(len(self._ordered), chance)
        low, high = (ordered[ranks - 1], ordered[-ranks]) if ranks else (0.0, math.inf)
        if not ranks and chance > _ROUGH and ordered[0]:
            low, high = ordered[[0, -1]] * (ordered[-1] / ordered[0]) ** np.array([-1, 1])
        return Estimate(float(low), self._value, float(high))

    @cached_property
    def replicas(self) -> Floats:
        """It, and then its bootstrap. Samples of one size are resampled alike, to stay paired."""
        size = len(self._samples)
        picks = np.random.default_rng(size).integers(size, size=(REPLICAS, size))
        return np.append(self._value, np.median(self._samples[picks], axis=1))


@lru_cache(maxsize=2**10)
def _ranks(size: int, chance: float) -> int:
    from scipy.special import bdtr

    # The sample of rank r, from 0, exceeds the median only if at most r samples do not.
    return int(np.count_nonzero(bdtr(np.arange(size), size, 0.5) <= chance))


def exponent(x: ArrayLike, y: ArrayLike) -> Estimate | None:
    """The least-squares p in y ∝ x^p with its 95% interval, from three or more positive y."""
    from scipy.special import stdtrit

    x, y = np.asarray(x, float), np.asarray(y, float)
    usable = (y > 0) & np.isfinite(y)
    if usable.sum() < 3:
        return None
    u, v = (logs - logs.mean() for logs in (np.log(x[usable]), np.log(y[usable])))
    slope, freedom = float(u @ v / (u @ u)), len(u) - 2
    error = math.sqrt(np.sum((v - slope * u) ** 2) / freedom / (u @ u))
    reach = float(stdtrit(freedom, 0.975)) * error
    return Estimate(slope - reach, slope, slope + reach)


def margin(lhs: float, rhs: float) -> float:
    """The relative slack in lhs ≤ rhs, for sides that are not negative."""
    if lhs == rhs:
        return 0.0
    return 1 - lhs / rhs if lhs < rhs else rhs / lhs - 1
