"""Deciding whether an unspecified constant stays bounded along a ray.

A finite experiment cannot show that something is unbounded. It can show that the constant needed
grows as a power of the parameter, over both halves of the ray and still at its end, faster than
logarithms would. That is what refutes here.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from .confidence import Estimate
from .points import Point, Ray

Gauge = Callable[[Point, int, float], Estimate]
"""The constant needed at a point, from the fresh samples of look number 0, 1, ..., with limits
that are each wrong with at most the given chance. Later looks take more samples."""

CONFIRMATIONS = 3
SLOWEST_POWER = 0.1

# Limits this loose only decide whether a ray deserves another look.
_SCREENING = 0.2


@dataclass(frozen=True)
class Trend:
    """What one ray showed. `lower` is set where the constant must stay away from zero instead.

    `growth` and `allowed` are factors over the far half of the ray, and `resolution` is the
    least exponent that would have counted as growth.
    """

    ray: Ray
    lower: bool
    constants: list[Estimate]
    outcome: Literal["bounded", "growing", "unclear"]
    growth: float
    allowed: float
    resolution: float


def allowance(start: float, end: float, logs: int) -> float:
    """The growth between two values of a parameter that does not count as a power law.

    It is one more logarithm than the claim hides, or a very small power if that is greater.
    """
    first, last = (math.log(math.e + max(x, 1 / x)) for x in (start, end))
    by_logs = (logs + 1) * abs(math.log(last / first))
    return math.exp(max(by_logs, SLOWEST_POWER * abs(math.log(end / start))))


def follow(ray: Ray, gauge: Gauge, *, logs: int, lower: bool, chance: float) -> Trend:
    """Follow the constant along a ray. It is wrongly found growing with at most `chance`."""
    points, x = ray.points, ray.values
    last = len(points) - 1
    near, far, end = (0, last // 2), (last // 2, last), (last - 1, last)

    def allowed(span: tuple[int, int]) -> float:
        return allowance(x[span[0]], x[span[1]], logs)

    def growth(span: tuple[int, int], look: int, level: float = _SCREENING) -> Estimate:
        before, after = (gauge(points[i], look, level) for i in (span[::-1] if lower else span))
        return Estimate(*map(_quotient, after, reversed(before)))

    # If either half does not outgrow its allowance, a false alarm needs one of that half's two
    # limits to be wrong at one of the looks.
    strict = chance / (2 * CONFIRMATIONS)
    outcome: Literal["bounded", "growing", "unclear"]
    for look in range(CONFIRMATIONS + 1):
        seen = growth(far, look)
        outcome = "bounded" if seen.value <= allowed(far) else "unclear"
        if seen.high <= allowed(far):
            break
        if look == 0:
            continue
        if all(growth(span, look, strict).low > allowed(span) for span in (near, far)):
            if growth(end, look).value > allowed(end):
                outcome = "growing"
                break
        elif seen.low > allowed(far) and growth(near, look).high <= allowed(near):
            break
    return Trend(
        ray=ray,
        lower=lower,
        constants=[gauge(point, 0, _SCREENING) for point in points],
        outcome=outcome,
        growth=seen.value,
        allowed=allowed(far),
        resolution=max(
            math.log(allowed((i, j))) / abs(math.log(x[j] / x[i])) for i, j in (near, far)
        ),
    )


def _quotient(top: float, bottom: float) -> float:
    if top == 0:
        return 0.0
    return math.inf if bottom == 0 else 1.0 if top == bottom else top / bottom
