"""Deciding whether an unspecified constant stays bounded along a ray.

No finite experiment proves either answer, so each needs evidence of its own. The constant is
bounded if it has stopped growing or is levelling off. It is growing if it follows a power of the
parameter that shows no sign of flattening. Anything between, such as a logarithm, is unclear.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ..confidence import Estimate
from ..points import Point
from ..sequential import doublings, sequential_test
from .rays import Ray

Fit = Callable[[float, int, float], Estimate]
"""The constant needed at a place on a ray, from so many times the first number of trials, with
limits that are each wrong with at most the given chance."""

# The chances that a limit is wrong, in noticing a feature of the curve and in ruling one out.
_NOTICED, _RULED_OUT = 0.1, 0.035
# Constants that differ by less than this share may differ by rounding alone.
_ROUNDING = 1e-6
# Limits that are still the same at two places, after this many times the first trials, are atoms.
_TIED = 8

# Growth as a power of the parameter: the least that refutes, and the share of it that noise may
# hide the loss of between the halves of a ray.
_SLOWEST_POWER, _HIDDEN_BEND = 0.1, 0.2
# Growth as a power of the logarithm: the most that can be a ripple, as of a count that is rounded
# up, and the most that can be the end of levelling off.
_RIPPLE, _LAST_RISE = 0.3, 0.5
# Against log log x, the slope of log log x is constant and that of 1 - 1/log x falls as 1/log x.
# A curve is levelling off if its slope falls at least as this power of the logarithm.
_LEVELLING = 1 / 3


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


@dataclass(frozen=True)
class Curve:
    """The constant as a function of a ray's parameter, or with `lower` its reciprocal.

    `logs` is the power of a logarithm that it may grow by. `unmet` tests the hypotheses.
    """

    ray: Ray
    fit: Fit
    lower: bool
    logs: int
    unmet: Callable[[Point], str | None]

    def trend(self, most: float, chance: float) -> Trend:
        """Follow it with up to `most` times the first trials. It is wrongly found growing over
        the far half of the ray with at most `chance`."""

        def enough(size: int) -> bool:
            return self._bounded(size) or self._noiseless(size, chance / 100)

        decision = sequential_test(self._excess, 1, doublings(1, most), chance, until=enough)
        size, (_, middle, end) = decision.trials, self._halves
        growing = decision.outcome == "exceeded"
        return Trend(
            ray=self.ray,
            lower=self.lower,
            constants=[self.fit(x, 1, _NOTICED).value for x in self.ray.values],
            outcome="growing" if growing else "bounded" if self._bounded(size) else "unclear",
            growth=self._growth(middle, end, size, _RULED_OUT),
            allowed=self._allowance(middle, end),
        )

    @property
    def _halves(self) -> tuple[float, float, float]:
        x = self.ray.values
        return x[0], x[(len(x) - 1) // 2], x[-1]

    @property
    def _marks(self) -> list[float]:
        """The end of the ray, the places 1, 2, 4, ... steps before it, and its start, in order."""
        x, last = self.ray.values, len(self.ray.values) - 1
        back = {min(2**power, last) for power in range(last.bit_length() + 1)}
        return [x[last - steps] for steps in sorted({0, *back}, reverse=True)]

    def _at(self, x: float, size: int, chance: float) -> Estimate:
        low, value, high = self.fit(x, size, chance)
        fitted = Estimate(low * (1 - _ROUNDING), value, high * (1 + _ROUNDING))
        return _ratio(Estimate(1, 1, 1), fitted) if self.lower else fitted

    def _growth(self, start: float, end: float, size: int, chance: float) -> Estimate:
        return _ratio(self._at(end, size, chance), self._at(start, size, chance))

    def _noiseless(self, size: int, chance: float) -> bool:
        fits = (self.fit(x, size, chance) for x in self._halves)
        return all(fitted.low == fitted.high for fitted in fits)

    # The evidence that it is bounded.

    def _bounded(self, size: int) -> bool:
        *before, end = marks = self._marks
        base = self._halves[1]
        if self._at(end, size, _RULED_OUT).low == 0:
            # It may have sunk out of sight, so compare it with where it was last seen.
            seen = (x for x in reversed(before) if self._at(x, size, _RULED_OUT).low > 0)
            base = next(seen, base)
        # A median that falls between two atoms keeps them as its limits, whatever the trials.
        early, late = (self._at(x, size, _RULED_OUT) for x in (base, end))
        tied = size >= _TIED and early.low == late.low and early.high == late.high < math.inf
        if not tied and self._rise(base, end, size, _RULED_OUT).high >= 1 - _ROUNDING:
            return False
        risen = (i for i in reversed(range(len(before))) if self._rises(marks[i], end, size))
        if (i := next(risen, None)) is None:
            return True
        rise = self._rise(marks[i], end, size, _NOTICED)
        last_step = i == len(before) - 1
        if last_step and rise.value > _LAST_RISE:
            return False
        steady = last_step and self._rises(marks[i - 1], marks[i], size)
        if rise.high < _RIPPLE and not steady:
            return True
        bends = [marks[j - 1 : j + 1] for j in (i, i + 1) if 0 < j < len(before)]
        return any(self._levels_off(start, middle, size) for start, middle in bends)

    def _net(self, x: float, size: int, chance: float) -> Estimate:
        """The curve with the declared logarithms taken out, so scaled as to keep its end."""
        hidden = _logarithm_ratio(x, self.ray.values[-1]) ** self.logs
        return Estimate(*(hidden * limit for limit in self._at(x, size, chance)))

    def _rise(self, start: float, end: float, size: int, chance: float) -> Estimate:
        """The net growth between two places, as a power of the logarithm."""
        growth = _ratio(self._net(end, size, chance), self._net(start, size, chance))
        return _power(growth, self._log_log(end) - self._log_log(start))

    def _rises(self, start: float, end: float, size: int) -> bool:
        # Each look is one more chance for noise to pass as a rise, so it must show more.
        return self._rise(start, end, size, _NOTICED / size).low > 0

    def _levels_off(self, start: float, middle: float, size: int) -> bool:
        places = start, middle, self.ray.values[-1]
        a, b, c = (self._net(x, size, _RULED_OUT) for x in places)
        u, v, w = map(self._log_log, places)
        steps, slowing = (w - v) / (v - u), math.exp(-_LEVELLING * (w - u) / 2)
        beyond_noise = c.high - b.low < (b.low - a.high) * steps
        return beyond_noise and c.value - b.value < (b.value - a.value) * steps * slowing

    def _log_log(self, x: float) -> float:
        """log log of the parameter, or of its reciprocal if it falls, scaled to start from e on."""
        first, second = self.ray.values[:2]
        start = math.log(first if second > first else 1 / first)
        return math.log(max(start, 1) + _distance(first, x))

    # The evidence that it is growing.

    def _excess(self, size: int, chance: float) -> Estimate:
        """The growth over the far half as a multiple of its allowance; unsure if it may flatten."""
        _, middle, end = self._halves
        growth = self._growth(middle, end, size, chance / 2)
        excess = Estimate(*(limit / self._allowance(middle, end) for limit in growth))
        return excess._replace(low=0) if excess.low > 1 and self._may_flatten(size) else excess

    def _allowance(self, start: float, end: float) -> float:
        """One more logarithm than is declared, or a very small power if that is greater."""
        by_logs = _logarithm_ratio(start, end) ** (self.logs + 1)
        return max(by_logs, math.exp(_SLOWEST_POWER * _distance(start, end)))

    def _may_flatten(self, size: int) -> bool:
        marks = [x for x in self._marks if self._at(x, size, _NOTICED).value > 0]
        if len(marks) < 3:
            return True
        if self._at(marks[-1], size, _NOTICED).low == math.inf:
            return False
        near, far = (self._slope(*half, size) for half in pairwise(self._halves))
        last = marks[-2], marks[-1]
        slow = self._growth(*last, size, _NOTICED).value <= self._allowance(*last)
        if slow or near.low <= _SLOWEST_POWER:
            return True
        slopes = [self._slope(*step, size) for step in pairwise(marks)]
        # The halves show a gentler bend than the steps do. As in `_rises`, late looks need more.
        halves = [
            self._slope(*half, size, min(_NOTICED, 1 / size)) for half in pairwise(self._halves)
        ]
        if not any(late.high < early.low for early, late in [*pairwise(slopes), halves]):
            return near.value < math.inf and far.low < (1 - _HIDDEN_BEND) * near.high
        # It bends. So do n·log n and n² - n, but less and less, and that takes four places to see.
        x = self.ray.values[self.ray.values.index(marks[0]) :]
        places = [x[round(i * (len(x) - 1) / 3)] for i in range(4)]
        if len(x) == 3:
            places = [*x[:2], *self._between(x[1], x[2], size), x[2]]
        return len(places) < 4 or not self._straightens(places, size)

    def _straightens(self, places: list[float], size: int) -> bool:
        """Whether the bend is easing, and would leave a power if it went on as far again."""
        first, second, third = (self._slope(*step, size) for step in pairwise(places))
        early, late = (_distance(places[i], places[i + 2]) / 2 for i in (0, 1))
        easing = (second.value - third.value) / late <= abs(first.value - second.value) / early
        loss = (second.high - third.low) / late * _distance(places[0], places[-1])
        return easing and third.low - loss > _SLOWEST_POWER

    def _slope(self, start: float, end: float, size: int, chance: float = _NOTICED) -> Estimate:
        return _power(self._growth(start, end, size, chance), _distance(start, end))

    def _between(self, start: float, end: float, size: int) -> list[float]:
        """A further place on the ray, if the claim and its code allow one."""
        x = math.sqrt(start) * math.sqrt(end)
        x = type(end)(round(x)) if start % 1 == end % 1 == 0 else x
        # The user's functions were promised only the listed values, so they may fail here.
        with suppress(Exception):
            if x not in (start, end) and not self.unmet(self.ray.at(x)):
                self._at(x, size, _NOTICED)
                return [x]
        return []


def _distance(start: float, end: float) -> float:
    return abs(math.log(end) - math.log(start))


def _logarithm_ratio(start: float, end: float) -> float:
    """The factor by which the logarithm of a parameter changes, up or down."""
    small, large = sorted(math.log(1 + max(x, 1 / x)) for x in (start, end))
    return large / small


def _power(growth: Estimate, distance: float) -> Estimate:
    return Estimate(*(math.log(limit) / distance if limit else -math.inf for limit in growth))


def _ratio(top: Estimate, bottom: Estimate) -> Estimate:
    """A quotient, in which staying at zero is no growth and staying at infinity is endless."""

    def quotient(a: float, b: float) -> float:
        return a if a in (0, math.inf) else a / b if b else math.inf

    return Estimate(*map(quotient, top, reversed(bottom)))
