"""Going evenly through the ranges of scalars, for failures that no slope leads to.

Whole numbers are tried in full if they are few, and otherwise those nearest to zero first.
"""

from __future__ import annotations

import math

import numpy as np

from ...expr.nodes import Expr
from ...numeric import Floats
from ...numeric.layout import Indices
from ..screening.archive import Archive

_BATCH = 2**15
_UNBOUNDED = 10**15


def is_listed(variable: Expr) -> bool:
    """Whether it is a whole number, or a real one with both bounds."""
    low, high = variable.data.low, variable.data.high
    bounded = not variable.shape and low is not None and high is not None
    return bool(variable.data.kind.whole or (bounded and max(-low, high) < _UNBOUNDED))


def enumerate_ranges(archive: Archive, donors: Floats, count: int) -> None:
    """Record up to `count` points of the variables' own space. `donors` give the other entries."""
    layout, rng = archive.space.layout, archive.rng
    whole = [v for v in layout.places if v.data.kind.whole]
    real = [v for v in layout.places if is_listed(v) and not v.data.kind.whole]
    lows, highs = np.array(list(map(_range, whole)), dtype=np.int64).reshape(-1, 2).T
    sides = highs - lows + 1
    complete = math.prod(sides.tolist()) <= count
    near = sides if complete else _corner(sides, count // 2)
    firsts, listed = np.clip(-(near // 2), lows, highs - near + 1), math.prod(near.tolist())
    count = listed if complete and len(whole) == layout.width else count
    for start in range(0, count, _BATCH):
        numbers = np.arange(start, min(start + _BATCH, count))
        choices = firsts + numbers[:, None] // (np.cumprod(near) // near) % near
        if not complete:
            # Anywhere in a range about zero, whose width is of any order up to the whole.
            beyond = np.flatnonzero(numbers >= listed)
            widths = np.ceil(sides ** np.minimum(2 * rng.random((len(beyond), 1)), 1))
            starts = np.clip(-(widths // 2), lows, highs - widths + 1)
            choices[beyond] = starts + np.floor(widths * rng.random(widths.shape))
        points = donors[rng.integers(len(donors), size=len(numbers))]
        points[:, [layout.places[v].item() for v in whole]] = choices
        for v in real:
            points[:, layout.places[v].item()] = rng.uniform(v.data.low, v.data.high, len(points))
        archive.record(points)


def _range(variable: Expr) -> list[int]:
    low, high = variable.data.low, variable.data.high
    ends = -_UNBOUNDED if low is None else low, _UNBOUNDED if high is None else high
    return [int(min(max(end, -_UNBOUNDED), _UNBOUNDED)) for end in ends]


def _corner(sides: Indices, count: int) -> Indices:
    """The sides of a box within `sides` that has at most `count` points, and is nearly a cube."""
    near = sides.copy()
    for done, i in enumerate(np.argsort(sides, kind="stable")):
        near[i] = max(min(sides[i], int(count ** (1 / (len(sides) - done)))), 1)
        count //= int(near[i])
    return near
