"""The evidence that a constant is unbounded: it follows a power with no sign of flattening.

A bend is a small difference between slopes, so its limits come from replicas. Where the trials
at different places err alike, they show bends far below the noise at any one place.
"""

from __future__ import annotations

import math
from contextlib import suppress
from itertools import pairwise
from statistics import NormalDist

import numpy as np

from ..confidence import Estimate, Floats
from .curves import NOTICED, ROUNDING, RULED_OUT, Curve, distance, logarithm_ratio

# Growth as a power of the parameter: the least that refutes, and the share of it that noise may
# hide the loss of between the halves of a ray, once all the trials are spent.
_SLOWEST_POWER, _HIDDEN_BEND = 0.1, 0.3


def allowance(curve: Curve, start: float, end: float) -> float:
    """The most growth that is no power: one more logarithm than is declared, or a slow power."""
    by_logs = logarithm_ratio(start, end) ** (curve.logs + 1)
    return max(by_logs, math.exp(_SLOWEST_POWER * distance(start, end)))


@np.errstate(all="ignore")
def keeps_to_a_power(curve: Curve, size: int, most: float) -> bool:
    """Whether a curve that grows over its far half shows no sign of flattening."""
    marks = [x for x in curve.marks if curve.at(x, size, NOTICED).value > 0]
    if len(marks) < 3:
        return False
    if curve.at(marks[-1], size, NOTICED).low == math.inf:
        return True
    x, last = curve.ray.values[curve.ray.values.index(marks[0]) :], (marks[-2], marks[-1])
    near, far = _slopes(curve, [x[0], x[(len(x) - 1) // 2], x[-1]], size)
    if curve.growth(*last, size, NOTICED).value <= allowance(curve, *last):
        return False
    if not _limits(near, RULED_OUT).low > _SLOWEST_POWER:
        return False
    # While there are trials left to look with, only a slighter bend may stay hidden.
    hidden = _HIDDEN_BEND * (size / most) ** (2 / 3) * near[0]

    def shows(bend: Floats) -> bool:
        # Each look is one more chance for noise to pass as a bend, so it must show more.
        return _limits(bend, NOTICED / math.sqrt(size)).low > 0

    def is_slight(bend: Floats) -> bool:
        return not shows(bend) and _limits(bend, RULED_OUT).high < hidden

    steps = pairwise(_slopes(curve, marks, size))
    if not (shows(near - far) or any(shows(early - late) for early, late in steps)):
        return is_slight(near - far)

    # It bends. So do n·log n and n² - n, but less and less, and that takes four places to see.
    places = [x[round(i * (len(x) - 1) / 3)] for i in range(4)]
    if len(x) == 3:
        places = [*x[:2], *_between(curve, x[1], x[2], size), x[2]]
    if len(places) < 4:
        return False
    first, second, third = _slopes(curve, places, size)
    early = (first - second) / distance(places[0], places[2]) * 2
    late = (second - third) / distance(places[1], places[3]) * 2
    easing = _limits(np.sign(early[0]) * early - late, RULED_OUT)
    eases = easing.low > 0 or (easing.value > 0 and is_slight(2 * (second - third)))
    # A power must be left if the bend goes on for as far again.
    left = _limits(third - late * distance(places[0], places[3]), NOTICED).low
    return eases and left > _SLOWEST_POWER


def _slopes(curve: Curve, places: list[float], size: int) -> list[Floats]:
    return [curve.slopes(*step, size) for step in pairwise(places)]


def _limits(replicas: Floats, chance: float) -> Estimate:
    """Normal limits on what was measured, which is the first replica; NaN if any has no value."""
    value, reach = float(replicas[0]), ROUNDING - NormalDist().inv_cdf(chance) * replicas.std()
    return Estimate(float(value - reach), value, float(value + reach))


def _between(curve: Curve, start: float, end: float, size: int) -> list[float]:
    """A further place on the ray, if the claim and its code allow one."""
    x = math.sqrt(start) * math.sqrt(end)
    x = type(end)(round(x)) if start % 1 == end % 1 == 0 else x
    # The user's functions were promised only the listed values, so they may fail here.
    with suppress(Exception):
        if x not in (start, end) and not curve.unmet(curve.ray.at(x)):
            curve.fit(x, size)
            return [x]
    return []
