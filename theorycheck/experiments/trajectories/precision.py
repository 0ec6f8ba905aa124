"""How much rounding a quantity carries along a run, judged from its values alone.

An error that decays is a difference of larger numbers and keeps their rounding, so the unit of
rounding is the last digit of its peak, the greatest size so far. The values then correct that
guess. Jitter and trailing zero bits betray larger numbers behind them. Values that keep changing
in all their digits, at a level where rounding cannot have left them, are real.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..confidence import Floats

# Jitter is the sixth difference, which has this gain on white noise and removes a smooth curve.
_ORDER, _GAIN = 6, 30
# The steps over which jitter is measured, and those that show how a run begins or ends.
_WINDOW, _END = 9, 64
# In units: the least floor that rounding leaves, the most jitter that it usually leaves, the most
# that it ever does, and how much of it may come from numbers that the values do not show.
_LOWEST, _USUAL, _HIGHEST, _UNSEEN = 1 / 256, 8, 128, 1024
# As shares of the peak: the rounding that single precision leaves, and half precision.
_SINGLE, _HALF = 2.0**-17, 2.0**-6
# A value that is well above its floor is trusted to this share of its size.
_TRUSTED = 1 / 64

_NARROW: list[np.finfo[Any]] = [np.finfo(np.float16), np.finfo(np.float32)]


class Rounding(NamedTuple):
    """Absolute errors at each step: what rounding explains, and the most that it might."""

    likely: Floats
    possible: Floats


def rounding(column: NDArray[Any], wanted: NDArray[np.bool_], usual: float) -> Rounding:
    """The rounding in a quantity, from those of its `wanted` entries that are finite.

    `usual` is its first size in other runs: one that starts near its goal rounds as they do.
    """
    wanted = wanted & np.isfinite(column)
    values, errors = column[wanted].astype(float), np.zeros((2, len(column)))
    kind = _format(column[wanted])
    # Whole numbers are counts, unless they are so large that the format leaves little else.
    room = 2 / float(kind.eps) if column.itemsize > 4 else float(kind.eps) ** (-2 / 3)
    whole = np.all(values == np.round(values)) and np.all(np.abs(values) <= room)
    if column.dtype.kind != "f" or not np.any(values) or (whole and np.any(values % 2)):
        errors[:, wanted] = 2 * np.finfo(float).eps * np.abs(values)
    else:
        with np.errstate(all="ignore"):
            errors[:, wanted] = _errors(values, kind, usual if wanted[0] else 0)
    return Rounding(*errors)


def _errors(values: Floats, kind: np.finfo[Any], usual: float) -> tuple[Floats, Floats]:
    size, eps = np.abs(values), float(kind.eps)
    peak, last = np.maximum(np.maximum.accumulate(size), usual), size[size > 0][-1]
    # The shares of the peak that unseen larger numbers are taken to explain, and at most could.
    generous, hidden = eps ** (2 / 3), max(_SINGLE, min(2**17 * eps, 1 / 8))
    # Rounding adds up while the quantity is on its way somewhere, and not once it has arrived.
    records = np.diff(peak, prepend=0) - np.diff(np.minimum.accumulate(size), prepend=0) > 0
    count = 4 + np.cumsum(records) / 4
    unit = np.maximum(eps * peak, grain if (grain := _grain(values)) <= hidden * peak[-1] else 0)
    plain = np.minimum(count * unit, peak / 8) + count * _underflow(size, kind)
    unseen = np.minimum(_UNSEEN * unit, generous * peak)

    jitter = _jitter(values)
    if jitter is None:
        possible = np.maximum(generous * peak, np.minimum(_UNSEEN * unit, hidden * peak))
        return np.maximum(plain, unseen), np.maximum(plain, possible)
    # The end of the run is its last steps, from when it has come down to their usual size.
    end = slice(max(len(size) - _END, np.argmax(size <= 2 * np.median(size[-_WINDOW:]))), None)
    level, least = np.median(jitter[end]), count * eps * size
    # The rounding that a run met on reaching its last level stays in it.
    arrival = np.argmax(np.abs(size - last) <= last)
    jitter[arrival:] = np.maximum(jitter[arrival:], jitter[arrival])
    slight = np.minimum(_UNSEEN * unit, _TRUSTED * size + 2 * last)
    likely = np.maximum(plain, np.minimum(np.maximum(4 * count * jitter, slight), generous * peak))
    # Rounding lasts to the end of a run, unlike the bends of its curve. In a square it shrinks.
    lasting = np.minimum(jitter, jitter[-1] * np.sqrt(np.maximum(size / last, 1)))
    # A run that stops dead may have been made in a coarser format than it shows.
    ceiling = max(hidden, _HALF * (values[-1] == values[-2])) * peak
    possible = np.maximum(likely, np.minimum(np.maximum(16 * count * lasting, slight), ceiling))

    # No floor lies where the run passes smoothly, or far under one, on its way further down.
    under = _between_floors(size / peak, eps) & (size < _LOWEST**3 * eps * peak)
    clear = under | (count * jitter < _TRUSTED * size)
    limit = np.where(clear & (size > 1e6 * last), np.maximum(least, _TRUSTED * size), np.inf)
    likely, possible = np.minimum(likely, limit), np.minimum(possible, limit)
    noise = _noise(values[end], level / peak[-1], kind)
    if noise > _USUAL:
        likely = np.minimum(likely, np.maximum(least, level / 16))
    return likely, likely if noise > _HIGHEST else possible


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


def _underflow(size: Floats, kind: np.finfo[Any]) -> Floats:
    """The least step of the format; for what may be a norm, its effect through the root too."""
    tiny = float(kind.smallest_subnormal)
    is_norm = bool(size[size > 0].min() >= tiny**0.5 / 2)
    through_root: Floats = np.minimum(tiny**0.5, tiny / size) / 4
    return tiny + is_norm * through_root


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


def _between_floors(share: Any, eps: float) -> Any:
    """Whether this share of the peak is too low for a rounding error, and not its square."""
    return (share < _LOWEST * eps) & ((share > (_UNSEEN * eps) ** 2) | (share < eps**3))


def _noise(end: Floats, jitter: float, kind: np.finfo[Any]) -> float:
    """How much the last values of a run wander in a way that rounding does not, in units.

    `jitter` is a share of the peak. A level under the lowest floor counts by how far under it is.
    """
    if np.count_nonzero(np.diff(end) > 0) < _ORDER or len(set(end)) < 0.75 * len(end):
        return 0
    # What is left of a cancellation has a few digits, and a sum of its squares twice as many.
    eps, most = float(kind.eps), kind.nmant - 10
    if jitter < _LOWEST * eps:
        squares = _fits(end, min(22, most)) or _fits(end**2, most)
    else:
        squares = _fits(end**2, min(22, most)) and not _fits(end, min(22, most))
    if squares or _fits(end, min(10, kind.nmant - 4)):
        return 0
    # Values that range widely are squares, and so have only the square of a rounding error.
    low, high = np.quantile(end, [0.1, 0.9])
    squared = 0 < 64 * low < high and jitter > (_UNSEEN * eps) ** 2
    if squared:
        return np.inf
    # A run that starts far away has a floor under the lowest, but not far under.
    below = _between_floors(jitter, eps)
    units = _USUAL * (_LOWEST * eps / jitter) ** 0.5 if below else jitter / eps
    return float(units) * (_HIGHEST / _USUAL if 0 < 4 * low < high else 1)


def _fits(values: Floats, bits: int) -> bool:
    """Whether most values have no more binary digits than this, but for rounding."""
    digits = np.ldexp(np.frexp(values)[0], bits)
    return bool(np.mean(np.abs(digits - np.round(digits)) < 1 / 256) > 0.5)
