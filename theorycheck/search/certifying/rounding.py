"""The simple rational points near a point, where an optimum usually lies."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction

from ...numeric import Layout
from ..screening.space import Point

_DENOMINATORS = (1, 12, 10**2, 10**3, 10**6, 10**12, 10**24)


def roundings(layout: Layout, point: Point) -> Iterator[Point]:
    """The point and its multiples with a largest entry of 1, to ever longer fractions.

    A homogeneous claim has a whole ray of optima, and descent stops anywhere on it.
    """
    largest = largest_entries(layout, point)
    scaled = [x / size for x, size in zip(point, largest, strict=True)]
    versions = [point, [x / max(largest) for x in point], scaled]
    distinct = [list(v) for v in dict.fromkeys(map(tuple, versions))]
    for most in _DENOMINATORS:
        yield from (rounded(layout, version, most) for version in distinct)


def rounded(layout: Layout, point: Point, most: int) -> Point:
    """Each entry as a fraction with a denominator up to `most`, times its block's power of ten."""
    return [
        (x / (unit := power_of_ten(size))).limit_denominator(most) * unit
        for x, size in zip(point, largest_entries(layout, point), strict=True)
    ]


def largest_entries(layout: Layout, point: Point, default: int = 1) -> Point:
    """For each entry, the largest in its block, or `default` where the block is zero."""
    sizes = [max(map(abs, point[span])) or Fraction(default) for span in layout.spans]
    return [sizes[owner] for owner in layout.entries[:, 0].tolist()]


def power_of_ten(size: Fraction) -> Fraction:
    """The greatest that is at most a positive number."""
    return Fraction(10) ** math.floor(math.log10(size.numerator) - math.log10(size.denominator))
