"""How much rounding a quantity carries along a run.

Nudged reruns measure it. Without them it is judged from the values. An error that decays is a
difference of larger numbers and keeps their rounding, so the unit of rounding is the last digit of
its peak, the greatest size so far. Jitter and trailing zero bits betray larger numbers behind it.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..confidence import Floats
from .reruns import COARSE, Reruns

# Jitter is the sixth difference, which has this gain on white noise and removes a smooth curve.
_ORDER, _GAIN = 6, 30
# The steps over which jitter is measured, and those that show how a run begins or ends.
_WINDOW, _END = 9, 64
# In units: the least floor that rounding leaves, the highest that it usually does, and how
# much of it may come from numbers that the values do not show.
_LOWEST, _USUAL, _UNSEEN = 1 / 256, 64, 1024
# As shares of the peak: what an ill-conditioned problem loses in double precision, and the
# rounding that single and half precision leave.
_DOUBLE, _SINGLE, _HALF = 1e-10, 2.0**-17, 2.0**-6
# A value that is well above its floor is trusted to this share of its size.
_TRUSTED = 1 / 64
# Above this size, a number with few digits is more likely a round one than a rounding error.
_SMALL = 2.0**-9

_NARROW: list[np.finfo[Any]] = [np.finfo(np.float16), np.finfo(np.float32)]


class Rounding(NamedTuple):
    """Absolute errors at each step: what rounding explains, and the most that it might."""

    likely: Floats
    possible: Floats


def rounding(name: str, column: NDArray[Any], wanted: NDArray[np.bool_], again: Reruns) -> Rounding:
    """The rounding in a quantity, from those of its `wanted` entries that are finite."""
    wanted = wanted & np.isfinite(column)
    errors = np.zeros((2, len(column)))
    quantity = _Quantity(column[wanted].astype(float), _format(column[wanted]))
    if column.dtype.kind == "f" and not quantity.is_count(column.itemsize):
        if name in again.quantities:
            spread = _spread(again.quantities[name], len(column), quantity.eps)[wanted]
            errors[:, wanted] = quantity.measured(spread, coarse=again.nudge == COARSE)
        else:
            errors[:, wanted] = quantity.judged(again.random)
        # A run that starts a few last digits from its goal rounds alike, whatever the nudge.
        if name not in again.quantities or again.nudge == COARSE or quantity.stalls:
            errors[1] = np.maximum(errors[1], 4 * quantity.remnant)
    return Rounding(*errors)


@dataclass
class _Quantity:
    values: Floats
    kind: np.finfo[Any]

    def __post_init__(self) -> None:
        self.size, self.eps = np.abs(self.values), float(self.kind.eps)
        self.peak = np.maximum.accumulate(self.size)
        # Rounding adds up while the quantity is on its way somewhere, and not once it has arrived.
        records = np.diff([self.peak, np.minimum.accumulate(self.size)], prepend=0).any(axis=0)
        self.count = 4 + np.cumsum(records) / 4
        # The shares of the peak that unseen larger numbers are taken to explain, and at most could.
        self.generous = max(self.eps ** (2 / 3), _DOUBLE)
        self.hidden = max(_SINGLE, min(2**17 * self.eps, 1 / 8))

    def is_count(self, width: int) -> bool:
        """Whether the values are whole, and not just because the format leaves little else."""
        room = 2 / self.eps if width > 4 else self.eps ** (-2 / 3)
        whole = np.all(self.values % 1 == 0) and np.all(self.size <= room)
        return bool(not self.size.any() or (whole and np.any(self.values % 2)))

    @cached_property
    def least(self) -> Floats:
        """The last digits of each value, and underflow; in what may be a norm, of its square."""
        tiny = float(self.kind.smallest_subnormal)
        is_norm = self.size[self.size > 0].min() >= tiny**0.5 / 2
        through_root = is_norm * np.minimum(tiny**0.5, tiny / self.size) / 4
        least: Floats = self.count * (self.eps * self.size + tiny + through_root)
        return least

    @property
    def remnant(self) -> float:
        """Its last size, if that may be a few last digits of larger numbers, or their norm."""
        last = self.size[self.size > 0][-1]
        few = last < _SMALL and _few_digits(last[None], self.kind)
        return float(last) if few or self.stalls else 0.0

    @property
    def stalls(self) -> bool:
        """Whether it stops dead where the last digits of numbers of size 1 would stop it."""
        return bool(self.size[-1] in self.size[-2:-1] and _LOWEST < self.size[-1] / self.eps < 16)

    def measured(self, spread: Floats, coarse: bool) -> Rounding:
        """From the spread of nudged reruns. Chaos spreads them too, but not from the start."""
        unseen = min(_UNSEEN * self.eps, self.generous) * self.size
        error = np.max([self.count * spread, self.least, unseen], axis=0)
        ceiling = self.hidden * self.peak
        possible = np.minimum(4 * error, np.maximum(ceiling, 16 * self.count * spread[0]))
        if coarse and self.eps < COARSE**2:
            # A format coarser than the values show cannot be told from a count of events.
            possible = 2 * _HALF * self.peak
        return Rounding(np.minimum(error, ceiling), possible)

    def judged(self, random: bool) -> Rounding:
        """From the values alone. In a run that is not `random`, jitter cannot be noise."""
        values, size, peak, count = self.values, self.size, self.peak, self.count
        grain = _grain(values)
        unit = np.maximum(self.eps * peak, grain if grain <= self.hidden * peak[-1] else 0)
        plain = np.maximum(np.minimum(count * unit, peak / 8), self.least)
        unseen, generous = _UNSEEN * unit, self.generous * peak
        jitter = _jitter(values)
        if jitter is None:
            likely = np.maximum(plain, np.minimum(unseen, generous))
            return Rounding(
                likely, np.maximum(likely, np.clip(unseen, generous, self.hidden * peak))
            )

        last = size[size > 0][-1]
        # Rounding lasts to the end of a run, unlike the bends of its curve. In a square it shrinks.
        lasting = np.minimum(jitter, jitter[-1] * np.sqrt(np.maximum(size / last, 1)))
        slight = np.minimum(unseen, _TRUSTED * size + 2 * last)
        # A run that stops dead may have been made in a coarser format than it shows.
        ceiling = max(self.hidden, _HALF * (values[-1] == values[-2])) * peak
        likely, possible = (
            np.maximum(plain, np.minimum(np.maximum(factor * count * lasting, slight), most))
            for factor, most in [(4, generous), (16, ceiling)]
        )

        # No floor lies where the run passes smoothly, or far under one, on its way further down.
        under = self._between_floors(size / peak) & (size < _LOWEST**3 * self.eps * peak)
        passing = (under | (count * jitter < _TRUSTED * size)) & (size > 1e6 * last)
        limit = np.where(passing, np.maximum(self.least, _TRUSTED * size), np.inf)
        likely, possible = np.minimum(likely, limit), np.minimum(possible, limit)

        # The end of the run is its last steps, from when it has come down to their usual size.
        end = size[max(len(size) - _END, np.argmax(size <= 2 * np.median(size[-_WINDOW:]))) :]
        low, high = np.quantile(end, [0.1, 0.9])
        real, level = np.clip(_TRUSTED * high, self.least, likely), high / peak[-1]
        if self.remnant or _few_digits(end, self.kind):
            return Rounding(likely, possible)
        # Rounding stops a run short. It does not let it settle on a floor in all its digits.
        if high < 2 * low and jitter[-1] < self.eps**0.5 * last:
            return Rounding(real, possible)
        if np.sum(np.diff(end) > 0) < _ORDER or len(set(end)) < 0.75 * len(end):
            return Rounding(likely, possible)
        # Values that range widely are squares, and so have only the square of a rounding error.
        if level > self.generous**2 if 0 < 64 * low < high else random and level > self.generous:
            return Rounding(real, real)
        unusual = level > _USUAL * self.eps or self._between_floors(level)
        return Rounding(real if random and unusual else likely, possible)

    def _between_floors(self, share: Any) -> Any:
        """Whether this share of the peak is too low for a rounding error, and not its square."""
        eps = self.eps
        return (share < _LOWEST * eps) & ((share > (_UNSEEN * eps) ** 2) | (share < eps**3))


def _spread(nudged: Floats, steps: int, eps: float) -> Floats:
    """The third difference across the runs, at its greatest near each step."""
    from scipy.ndimage import maximum_filter1d

    nudged = np.nan_to_num(
        np.pad(nudged, [(0, 0), (0, steps - nudged.shape[1])]), posinf=0, neginf=0
    )
    differences = np.abs(np.diff(nudged, 3, axis=0)[0])
    # Runs can merge or stall, but they keep the rounding of larger numbers that they once showed.
    shown = differences > eps**0.75 * np.abs(nudged).max(axis=0)
    kept = np.append(0, maximum_filter1d(differences[shown], _WINDOW))[np.cumsum(shown)]
    spread: Floats = np.maximum(maximum_filter1d(differences, _WINDOW), kept)
    return np.maximum(spread, _grain(nudged.T.ravel()))


def _format(column: NDArray[Any]) -> np.finfo[Any]:
    """The narrowest type that the values fill, even if they were widened afterwards."""
    if column.dtype in (np.float16, np.float32):
        return np.finfo(column.dtype)
    digits = np.frexp(np.unique(column[column != 0][:_END].astype(float)))[0]
    for kind in _NARROW:
        whole = np.ldexp(digits, kind.nmant + 1)
        if np.any(whole % 2 == 1) and np.mean(whole % 1 == 0) > 0.9:
            return kind
    return np.finfo(float)


def _grain(values: Floats) -> float:
    """The last digit of the numbers that were subtracted, if the values are its multiples."""
    digits, exponents = np.frexp(np.unique(np.abs(values[values != 0][:_END])))
    whole = np.ldexp(digits, 53).astype(np.int64)
    last = np.ldexp(whole & -whole, exponents - 53)
    # Exact halvings have few digits too, but their greatest values stop far above the grain.
    near = last <= 64 * last.min()
    return float(last.min()) if near.sum() > 1 and near[-2:].any() else 0.0


def _jitter(values: Floats) -> Floats | None:
    """How far the values stray from a smooth curve near each step, or where they last moved."""
    from scipy.ndimage import median_filter

    moved = (np.diff(values, prepend=np.nan) != 0) & (values != 0)
    path = np.abs(values[moved])
    if len(path) <= _ORDER:
        return None
    # Logarithms make a geometric decay exactly smooth, and a median ignores a single jump.
    strays = np.abs(np.diff(np.log(path[1:] / path[:-1]), _ORDER - 1)) / _GAIN
    jitter = np.fmin(strays, 1) * path[_ORDER // 2 : -_ORDER // 2]
    places = np.clip(np.cumsum(moved) - 1 - _ORDER // 2, 0, len(jitter) - 1)
    smoothed: Floats = median_filter(jitter, _WINDOW, mode="mirror")[places]
    return smoothed


def _few_digits(values: Floats, kind: np.finfo[Any]) -> bool:
    """Whether most values, or their squares, have as few binary digits as cancellation leaves."""
    bits = np.minimum([[22], [32]], kind.nmant - 12)
    digits = np.ldexp(np.frexp([values, values**2])[0], bits)
    fits = (np.abs(digits - np.round(digits)) < 4 * kind.eps * 2.0**bits) & (digits != 0)
    return bool(fits.mean(axis=1).max() > 0.5)
