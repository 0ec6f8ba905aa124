"""The constant that a claim needs along a ray, as far as the trials show it.

`size` is always the number of trials at each place, as a multiple of the first number.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..confidence import Estimate, Floats
from ..points import Point
from .rays import Ray

NOTICED, RULED_OUT = 0.1, 0.035
"""The chances that a limit is wrong, in noticing a feature of a curve and in ruling one out."""

ROUNDING = 1e-6
"""Constants that differ by less than this share may differ by rounding alone."""


class Fit(Protocol):
    """The constant that the trials at one point call for."""

    def limits(self, chance: float) -> Estimate:
        """It, between limits that are each wrong with at most that chance."""

    @property
    def replicas(self) -> Floats:
        """It, and then `REPLICAS` values that other trials might have given."""


@dataclass(frozen=True)
class Curve:
    """The constant as a function of a ray's parameter, or with `lower` its reciprocal.

    `logs` is the power of a logarithm that it may grow by. `unmet` tests the hypotheses.
    """

    ray: Ray
    fit: Callable[[float, int], Fit]
    lower: bool
    logs: int
    unmet: Callable[[Point], str | None]

    @property
    def halves(self) -> tuple[float, float, float]:
        """The start of the ray, its middle and its end."""
        x = self.ray.values
        return x[0], x[(len(x) - 1) // 2], x[-1]

    @property
    def marks(self) -> list[float]:
        """The end of the ray, the places 1, 2, 4, ... steps before it, and its start, in order."""
        x, last = self.ray.values, len(self.ray.values) - 1
        back = {min(2**power, last) for power in range(last.bit_length() + 1)}
        return [x[last - steps] for steps in sorted({0, *back}, reverse=True)]

    def at(self, x: float, size: int, chance: float) -> Estimate:
        """Its value at one place."""
        low, value, high = self.fit(x, size).limits(chance)
        fitted = Estimate(low * (1 - ROUNDING), value, high * (1 + ROUNDING))
        return ratio(Estimate(1, 1, 1), fitted) if self.lower else fitted

    def growth(self, start: float, end: float, size: int, chance: float) -> Estimate:
        """The factor by which it grows between two places."""
        return ratio(self.at(end, size, chance), self.at(start, size, chance))

    def slopes(self, start: float, end: float, size: int) -> Floats:
        """Its exponent between two places, in each replica."""
        logs = np.log(self.fit(end, size).replicas / self.fit(start, size).replicas)
        slopes: Floats = (-logs if self.lower else logs) / distance(start, end)
        return slopes

    def noiseless(self, size: int, chance: float) -> bool:
        """Whether more trials could not move it."""
        limits = (self.fit(x, size).limits(chance) for x in self.halves)
        return all(low == high for low, _, high in limits)


def distance(start: float, end: float) -> float:
    """How far apart two places are on a logarithmic axis."""
    return abs(math.log(end) - math.log(start))


def logarithm_ratio(start: float, end: float) -> float:
    """The factor by which the logarithm of a parameter changes, up or down."""
    small, large = sorted(math.log(1 + max(x, 1 / x)) for x in (start, end))
    return large / small


def ratio(top: Estimate, bottom: Estimate) -> Estimate:
    """A quotient, in which staying at zero is no growth and staying at infinity is endless."""

    def quotient(a: float, b: float) -> float:
        return a if a in (0, math.inf) else a / b if b else math.inf

    return Estimate(*map(quotient, top, reversed(bottom)))
