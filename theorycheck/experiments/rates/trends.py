"""Deciding whether an unspecified constant stays bounded along a ray.

No finite experiment proves either answer, so each needs evidence of its own. The constant is
bounded if it is levelling off, and growing if it keeps to a power. Anything between, such as a
logarithm, is unclear.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ..confidence import Estimate
from ..sequential import doublings, sequential_test
from .curves import NOTICED, RULED_OUT, Curve
from .levelling import is_bounded, still_rises
from .powers import allowance, keeps_to_a_power
from .rays import Ray


@dataclass(frozen=True)
class Trend:
    """What one ray showed. `lower` is set where the constant must stay away from zero instead.

    `growth` is the factor over the far half of the ray, between its limits, and `allowed` is the
    most that does not count as a power law there.
    """

    ray: Ray
    lower: bool
    constants: list[float]
    outcome: Literal["bounded", "unclear", "growing"]
    growth: Estimate
    allowed: float


def follow(curve: Curve, most: float, chance: float, *, may_hold: bool) -> Trend:
    """Follow a curve with up to `most` times the first trials, while they can change the verdict.

    It is wrongly found growing over the far half of the ray with at most `chance`.
    """
    _, middle, end = curve.halves
    allowed = allowance(curve, middle, end)

    def excess(size: int, chance: float) -> Estimate:
        """The growth as a multiple of what is allowed, with no lower limit if it may flatten."""
        low, value, high = (x / allowed for x in curve.growth(middle, end, size, chance / 2))
        return Estimate(
            0 if low > 1 and not keeps_to_a_power(curve, size, most) else low, value, high
        )

    def enough(size: int) -> bool:
        if is_bounded(curve, size) or curve.noiseless(size, chance / 100):
            return True
        no_power = curve.growth(middle, end, size, RULED_OUT / size).high < allowed
        return no_power and (not may_hold or still_rises(curve, size))

    decision = sequential_test(excess, 1, doublings(1, most), chance, until=enough)
    size, growing = decision.trials, decision.outcome == "exceeded"
    return Trend(
        ray=curve.ray,
        lower=curve.lower,
        constants=[curve.fit(x, 1).limits(NOTICED).value for x in curve.ray.values],
        outcome="growing" if growing else "bounded" if is_bounded(curve, size) else "unclear",
        growth=curve.growth(middle, end, size, RULED_OUT),
        allowed=allowed,
    )
