"""What the digits and the jitter of a quantity betray of the arithmetic behind it."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..confidence import Floats

# Jitter is the sixth difference, which has this gain on white noise and removes a smooth curve.
ORDER, _GAIN = 6, 30
# The steps over which jitter is measured, and those that show how a run begins or ends.
WINDOW, END = 9, 64

_NARROW: list[np.finfo[Any]] = [np.finfo(np.float16), np.finfo(np.float32)]


def spread_of(nudged: Floats, steps: int, eps: float) -> Floats:
    """The third difference across the runs, at its greatest near each step."""
    from scipy.ndimage import maximum_filter1d

    nudged = np.nan_to_num(
        np.pad(nudged, [(0, 0), (0, steps - nudged.shape[1])]), posinf=0, neginf=0
    )
    differences = np.abs(np.diff(nudged, 3, axis=0)[0])
    # Runs can merge or stall, but they keep the rounding of larger numbers that they once showed.
    shown = differences > eps**0.75 * np.abs(nudged).max(axis=0)
    kept = np.append(0, maximum_filter1d(differences[shown], WINDOW))[np.cumsum(shown)]
    spread: Floats = np.maximum(maximum_filter1d(differences, WINDOW), kept)
    return np.maximum(spread, grain_of(nudged.T.ravel()))


def format_of(column: NDArray[Any]) -> np.finfo[Any]:
    """The narrowest type that the values fill, even if they were widened afterwards."""
    if column.dtype in (np.float16, np.float32):
        return np.finfo(column.dtype)
    digits = np.frexp(np.unique(column[column != 0][:END].astype(float)))[0]
    for kind in _NARROW:
        whole = np.ldexp(digits, kind.nmant + 1)
        if np.any(whole % 2 == 1) and np.mean(whole % 1 == 0) > 0.9:
            return kind
    return np.finfo(float)


def grain_of(values: Floats) -> float:
    """The last digit of the numbers that were subtracted, if the values are its multiples."""
    digits, exponents = np.frexp(np.unique(np.abs(values[values != 0][:END])))
    whole = np.ldexp(digits, 53).astype(np.int64)
    last = np.ldexp(whole & -whole, exponents - 53)
    # Exact halvings have few digits too, but their greatest values stop far above the grain.
    near = last <= 64 * last.min()
    return float(last.min()) if near.sum() > 1 and near[-2:].any() else 0.0


def jitter_of(values: Floats) -> Floats | None:
    """How far the values stray from a smooth curve near each step, or where they last moved."""
    from scipy.ndimage import median_filter

    moved = (np.diff(values, prepend=np.nan) != 0) & (values != 0)
    path = np.abs(values[moved])
    if len(path) <= ORDER:
        return None
    # Logarithms make a geometric decay exactly smooth, and a median ignores a single jump.
    strays = np.abs(np.diff(np.log(path[1:] / path[:-1]), ORDER - 1)) / _GAIN
    jitter = np.fmin(strays, 1) * path[ORDER // 2 : -ORDER // 2]
    places = np.clip(np.cumsum(moved) - 1 - ORDER // 2, 0, len(jitter) - 1)
    smoothed: Floats = median_filter(jitter, WINDOW, mode="mirror")[places]
    return smoothed


def jitters_as_a_square(size: Floats, jitter: Floats, floor: float) -> bool:
    """Whether noise that is greater than the floor sets in as the run comes down to it."""
    near, far = ((low * floor < size) & (size < 1e3 * low * floor) for low in (1e4, 1e8))
    if not (near.any() and far.any()):
        return False
    late, early = (np.median(jitter[steps] / size[steps]) for steps in (near, far))
    return bool(np.median(jitter[near]) > 4 * floor and late > 8 * early)


def has_few_digits(values: Floats, kind: np.finfo[Any]) -> bool:
    """Whether most values, or their squares, have as few binary digits as cancellation leaves."""
    bits = np.minimum([[22], [32]], kind.nmant - 12)
    digits = np.ldexp(np.frexp([values, values**2])[0], bits)
    fits = (np.abs(digits - np.round(digits)) < 4 * kind.eps * 2.0**bits) & (digits != 0)
    return bool(fits.mean(axis=1).max() > 0.5)
