"""The subspaces that descents move in: one for each start."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from ....numeric import Floats, Layout
from ...screening.units import block_sizes
from .state import Subspaces

_MOST_TIED = 8


def free_subspaces(layout: Layout, points: Floats, rng: Generator, *, varied: bool) -> Subspaces:
    """Subspaces through `points` in which each entry moves on its own.

    If `varied`, they pass only near the points, and some of them hold some entries still.
    """
    runs, width = points.shape
    starts, weights = (
        _varied(layout, points, rng) if varied else (points, block_sizes(layout, points))
    )
    return Subspaces(starts, np.tile(np.arange(width), (runs, 1)), weights, width)


def _varied(layout: Layout, points: Floats, rng: Generator) -> tuple[Floats, Floats]:
    """A start near each point, and the unit in which each of its entries moves."""

    def each(*choices: float) -> Floats:
        return rng.choice(choices, size=(len(points), 1))

    # A term that both sides share can swamp the margin, so some runs go without a whole block.
    owners, blocks = layout.entries[:, 0], len(layout.places)
    if blocks > 2:
        points = points * (rng.integers(4 * blocks, size=(len(points), 1)) != owners)
    present = np.logical_or.reduceat(points != 0, layout.starts, axis=1)
    # Graded points need steps in proportion to each entry; others, to the whole block.
    weights = np.maximum(np.abs(points), block_sizes(layout, points) * each(1, 1, 1e-2, 1e-6, 0))
    weights *= present[:, owners] | (each(0, 0, 0, 1) > 0)
    # With some entries frozen, a run cannot slide into the nearest case of equality.
    weights *= rng.random(points.shape) >= each(0, 0, 0, 0.25, 0.5)
    # The gradient vanishes at a zero entry of a factor, and is undefined at a kink.
    return points + weights * each(0, 1e-4, 1e-2, 0.2) * rng.standard_normal(points.shape), weights


def tied_subspaces(layout: Layout, points: Floats) -> Subspaces:
    """Subspaces that keep the pattern of a point: zeros stay zero, and equal entries stay equal.

    A symmetric configuration has few parameters, however many entries it has. Points with no such
    pattern are left out.
    """
    sizes = np.abs(points)
    order = np.argsort(sizes, axis=1, kind="stable")
    ranks = np.cumsum(np.diff(np.take_along_axis(sizes, order, axis=1), prepend=0) > 0, axis=1)
    parameters = np.empty_like(order)
    np.put_along_axis(parameters, order, np.maximum(ranks - 1, 0), axis=1)
    patterned = (ranks[:, -1] > 1) & (ranks[:, -1] <= min(_MOST_TIED, layout.width // 2))
    weights = np.sign(points) * sizes.max(axis=1, keepdims=True)
    count = int(ranks[patterned, -1].max(initial=1))
    return Subspaces(points[patterned], parameters[patterned], weights[patterned], count)
