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
from .symptoms import (
    END,
    ORDER,
    WINDOW,
    format_of,
    grain_of,
    has_few_digits,
    jitter_of,
    jitters_as_a_square,
    spread_of,
)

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


class Rounding(NamedTuple):
    """Absolute errors at each step: what rounding explains, and the most that it might."""

    likely: Floats
    possible: Floats


def rounding(name: str, column: NDArray[Any], wanted: NDArray[np.bool_], again: Reruns) -> Rounding:
    """The rounding in a quantity, from those of its `wanted` entries that are finite."""
    wanted = wanted & np.isfinite(column)
    errors = np.zeros((2, len(column)))
    quantity = _Quantity(column[wanted].astype(float), format_of(column[wanted]))
    if column.dtype.kind == "f" and not quantity.is_count(column.itemsize):
        if name in again.quantities:
            spread = spread_of(again.quantities[name], len(column), quantity.eps)[wanted]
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
        few = last < _SMALL and has_few_digits(last[None], self.kind)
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
        grain = grain_of(values)
        unit = np.maximum(self.eps * peak, grain if grain <= self.hidden * peak[-1] else 0)
        plain = np.maximum(np.minimum(count * unit, peak / 8), self.least)
        unseen, generous = _UNSEEN * unit, self.generous * peak
        jitter = jitter_of(values)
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

        return self._on_its_floor(Rounding(likely, possible), jitter, unit[-1], random)

    def _on_its_floor(
        self, errors: Rounding, jitter: Floats, unit: float, random: bool
    ) -> Rounding:
        """The errors, less what the end of the run shows not to be rounding, or leaves in doubt."""
        size, peak, last = self.size, self.peak[-1], self.size[self.size > 0][-1]
        # The end of the run is its last steps, from when it has come down to their usual size.
        end = size[max(len(size) - END, np.argmax(size <= 2 * np.median(size[-WINDOW:]))) :]
        low, high = np.quantile(end, [0.1, 0.9])
        real, level = np.clip(_TRUSTED * high, self.least, errors.likely), high / peak
        doubtful = Rounding(real, errors.possible)
        cancelled = self.remnant or has_few_digits(end, self.kind)
        # Rounding stops a run short. It does not let it settle on a floor in all its digits.
        if not cancelled and high < 2 * low and jitter[-1] < self.eps**0.5 * last:
            return doubtful
        if np.sum(np.diff(end) > 0) < ORDER or len(set(end)) < 0.75 * len(end):
            return errors
        # Values that range widely are squares, and so have only the square of a rounding error.
        wide = 0 < 64 * low < high
        if not cancelled and (
            level > self.generous**2 if wide else random and level > self.generous
        ):
            return Rounding(real, real)
        # Noise wanders just as rounding does, so only a floor where rounding lies is excused.
        units = _USUAL if random and not cancelled else _UNSEEN
        if wide or jitters_as_a_square(size, jitter, high):
            high, unit = high**0.5, self.eps * peak**0.5
        elif not cancelled and self._between_floors(level):
            return doubtful
        return errors if high <= units * max(unit, self.eps * bool(cancelled)) else doubtful

    def _between_floors(self, share: Any) -> Any:
        """Whether this share of the peak is too low for a rounding error, and not its square."""
        eps = self.eps
        return (share < _LOWEST * eps) & ((share > (_UNSEEN * eps) ** 2) | (share < eps**3))
