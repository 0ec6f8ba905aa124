"""The evidence that a constant is bounded: it has stopped growing, or is levelling off."""

from __future__ import annotations

import math

from ..confidence import Estimate
from .curves import NOTICED, ROUNDING, RULED_OUT, Curve, distance, logarithm_ratio, ratio

# Limits that are still the same at two places, after this many times the first trials, are atoms.
_TIED = 8
# Growth as a power of the logarithm: the most that can be a ripple, as of a count that is rounded
# up, and the most that can be the end of levelling off.
_RIPPLE, _LAST_RISE = 0.3, 0.5
# Against log log x, the slope of log log x is constant and that of 1 - 1/log x falls as 1/log x.
# A curve is levelling off if its slope falls at least as this power of the logarithm.
_LEVELLING = 1 / 3


def is_bounded(curve: Curve, size: int) -> bool:
    """Whether the trials show the curve to be bounded."""
    *before, end = marks = curve.marks
    base = curve.halves[1]
    if curve.at(end, size, RULED_OUT).low == 0:
        # It may have sunk out of sight, so compare it with where it was last seen.
        base = next((x for x in reversed(before) if curve.at(x, size, RULED_OUT).low > 0), base)
    # A median that falls between two atoms keeps them as its limits, whatever the trials.
    early, late = (curve.at(x, size, RULED_OUT) for x in (base, end))
    tied = size >= _TIED and early.low == late.low and early.high == late.high < math.inf
    if not tied and _rise(curve, base, end, size, RULED_OUT).high >= 1 - ROUNDING:
        return False
    risen = (i for i in reversed(range(len(before))) if _rises(curve, marks[i], end, size))
    if (i := next(risen, None)) is None:
        return True
    rise = _rise(curve, marks[i], end, size, NOTICED)
    last_step = i == len(before) - 1
    if last_step and rise.value > _LAST_RISE:
        return False
    steady = last_step and _rises(curve, marks[i - 1], marks[i], size)
    if rise.high < _RIPPLE and not steady:
        return True
    bends = [marks[j - 1 : j + 1] for j in (i, i + 1) if 0 < j < len(before)]
    return any(_levels_off(curve, start, middle, size) for start, middle in bends)


def still_rises(curve: Curve, size: int) -> bool:
    """Whether it surely ends so steeply that no more trials would show it to be bounded."""
    *_, before, end = curve.marks
    return _rise(curve, before, end, size, RULED_OUT / size).low > _LAST_RISE


def _net(curve: Curve, x: float, size: int, chance: float) -> Estimate:
    """The curve with the declared logarithms taken out, so scaled as to keep its end."""
    hidden = logarithm_ratio(x, curve.ray.values[-1]) ** curve.logs
    return Estimate(*(hidden * limit for limit in curve.at(x, size, chance)))


def _rise(curve: Curve, start: float, end: float, size: int, chance: float) -> Estimate:
    """The net growth between two places, as a power of the logarithm."""
    growth = ratio(_net(curve, end, size, chance), _net(curve, start, size, chance))
    span = _log_log(curve, end) - _log_log(curve, start)
    return Estimate(*(math.log(limit) / span if limit else -math.inf for limit in growth))


def _rises(curve: Curve, start: float, end: float, size: int) -> bool:
    # Each look is one more chance for noise to pass as a rise, so it must show more.
    return _rise(curve, start, end, size, NOTICED / size).low > 0


def _levels_off(curve: Curve, start: float, middle: float, size: int) -> bool:
    places = start, middle, curve.ray.values[-1]
    a, b, c = (_net(curve, x, size, RULED_OUT) for x in places)
    u, v, w = (_log_log(curve, x) for x in places)
    steps, slowing = (w - v) / (v - u), math.exp(-_LEVELLING * (w - u) / 2)
    beyond_noise = c.high - b.low < (b.low - a.high) * steps
    return beyond_noise and c.value - b.value < (b.value - a.value) * steps * slowing


def _log_log(curve: Curve, x: float) -> float:
    """log log of the parameter, or of its reciprocal if it falls, scaled to start from e on."""
    first, second = curve.ray.values[:2]
    start = math.log(first if second > first else 1 / first)
    return math.log(max(start, 1) + distance(first, x))
