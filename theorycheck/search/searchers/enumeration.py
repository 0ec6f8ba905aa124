"""Whole numbers, which no slope leads to: all choices if they are few, and else the least."""

from __future__ import annotations

import math
from fractions import Fraction

import numpy as np

from ...numeric import Floats
from ...numeric.layout import Indices
from ..screening.archive import Archive

_BATCH = 2**15
_UNBOUNDED = 10**15


def enumerate_whole(archive: Archive, donors: Floats, count: int) -> None:
    """Record up to `count` points of the variables' own space. `donors` give the other entries."""
    layout, rng = archive.space.layout, archive.rng
    whole = [v for v in layout.places if v.data.kind.whole]
    places = [layout.places[v].item() for v in whole]
    lows, highs = np.array([_range(v.data.low, v.data.high) for v in whole]).T
    sides = highs - lows + 1
    complete = math.prod(sides.tolist()) <= count
    near = sides if complete else _corner(sides, count // 2)
    firsts, listed = np.clip(-(near // 2), lows, highs - near + 1), math.prod(near.tolist())
    for start in range(0, listed if complete else count, _BATCH):
        numbers = np.arange(start, min(start + _BATCH, listed if complete else count))
        strides = np.cumprod(np.r_[1, near[:-1]])
        choices = firsts + numbers[:, None] // strides % near
        if len(beyond := np.flatnonzero(numbers >= listed)):
            # Anywhere in a range about zero, whose width is of any order up to the whole.
            widths = np.ceil(sides ** np.minimum(2 * rng.random((len(beyond), 1)), 1))
            starts = np.clip(-(widths // 2), lows, highs - widths + 1)
            choices[beyond] = starts + np.floor(widths * rng.random(widths.shape))
        points = donors[rng.integers(len(donors), size=len(numbers))]
        points[:, places] = choices
        archive.record(points)


def _range(low: Fraction | None, high: Fraction | None) -> list[int]:
    ends = -_UNBOUNDED if low is None else low, _UNBOUNDED if high is None else high
    return [int(min(max(end, -_UNBOUNDED), _UNBOUNDED)) for end in ends]


def _corner(sides: Indices, count: int) -> Indices:
    """The sides of a box within `sides` that has at most `count` points, and is nearly a cube."""
    near = sides.copy()
    for done, i in enumerate(np.argsort(sides, kind="stable")):
        near[i] = max(min(sides[i], int(count ** (1 / (len(sides) - done)))), 1)
        count //= int(near[i])
    return near
