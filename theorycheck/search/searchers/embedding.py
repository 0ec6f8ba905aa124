"""Carrying points from smaller sizes to larger ones."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from ...numeric import Floats, Layout


def fits(small: Layout, large: Layout) -> bool:
    """Whether the two have the same blocks, and none is smaller in `large`."""
    return list(small.places) == list(large.places) and all(
        inner.shape[0] <= outer.shape[0] and inner.shape[1] <= outer.shape[1]
        for inner, outer in zip(small.places.values(), large.places.values(), strict=True)
    )


def embedded(
    points: Floats, small: Layout, large: Layout, donors: Floats, rng: Generator
) -> Floats:
    """One point for each donor, with one of `points` in the top left corner of every block.

    Around that corner, a block has zeros or keeps the donor's entries.
    """
    kept = rng.random((len(donors), len(large.places))) < 0.35
    result = donors * kept[:, large.entries[:, 0]]
    chosen = points[rng.integers(len(points), size=len(donors))]
    for inner, outer in zip(small.places.values(), large.places.values(), strict=True):
        corner = outer[: inner.shape[0], : inner.shape[1]]
        # Now and then a block is the donor's throughout, as a parameter may be idle when small.
        rows = np.flatnonzero(rng.random(len(donors)) < 0.85)[:, None]
        result[rows, corner[inner >= 0]] = chosen[rows, inner[inner >= 0]]
    return result
