"""Subspaces of points with a symmetry, or with little detail.

Extremal configurations are often invariant under a group, as regular graphs and frames are, and
extremal sequences often vary slowly. Among such points there are far fewer local optima.
"""

from __future__ import annotations

from collections import Counter

import numpy as np
from numpy.random import Generator

from ....numeric import Layout
from ....numeric.layout import Indices
from .state import Subspaces

_PATTERNS, _COARSE, _UNTIED = 16, 0.3, 0.25
_SHORTEST_AXIS, _MOST_PARAMETERS = 4, 100


class Symmetries:
    """Draws subspaces for one layout. Blocks that are alike count as a further axis."""

    def __init__(self, layout: Layout) -> None:
        looks = [(places.shape, block.data.kind) for block, places in layout.places.items()]
        totals, seen, rows = Counter(looks), Counter[object](), []
        numbers = {look: number for number, look in enumerate(totals)}
        for look in looks:
            rows.append((numbers[look], look[1].symmetric, seen[look], totals[look], *look[0]))
            seen[look] += 1
        table = np.array(rows, dtype=np.intp)[layout.entries[:, 0]]
        self._family, self._symmetric = table[:, 0], table[:, 1] > 0
        self._places = np.column_stack([table[:, 2], layout.entries[:, 1:]])
        self._axes = table[:, 3:]
        self._lengths = np.unique(self._axes[self._axes >= _SHORTEST_AXIS])

    def __call__(self, rng: Generator, count: int) -> Subspaces | None:
        """About `count` random starts, unless no pattern ties enough entries together."""
        width = len(self._places)
        drawn = (self._pattern(rng) for _ in range(_PATTERNS if len(self._lengths) else 0))
        patterns = [p for p in drawn if 0 < p.max() < min(_MOST_PARAMETERS, 0.6 * width)]
        if not patterns:
            return None
        parameters = np.array(patterns)[np.arange(count) % len(patterns)]
        size = int(parameters.max()) + 1
        starts = np.take_along_axis(rng.standard_normal((count, size)), parameters, axis=1)
        return Subspaces(starts, parameters, np.ones((count, width)), size)

    def _pattern(self, rng: Generator) -> Indices:
        """For each entry, the number of the parameter that it follows."""
        length, places = int(rng.choice(self._lengths)), self._places
        if rng.random() < _COARSE:
            labels = self._coarse(int(rng.integers(2, min(length // 2, 8) + 1)))
        else:
            first = _divisor(rng, length - (rng.random() < 0.2), 2)
            orders = first, _divisor(rng, length // first, 1)
            mirrored = np.where(self._symmetric[:, None], places[:, [0, 2, 1]], places)
            labels = np.minimum(self._orbits(places, *orders), self._orbits(mirrored, *orders))
        # A vector may have to turn with the group, which no tying of entries describes.
        untied = rng.random(self._family.max() + 1) < _UNTIED * self._family.any()
        labels = np.where(untied[self._family], self._numbered(places), labels)
        return np.unique(labels * len(untied) + self._family, return_inverse=True)[1]

    def _coarse(self, parts: int) -> Indices:
        """Labels that are constant on so many parts of each axis, with the diagonal apart."""
        _, row, column = self._places.T
        diagonal = (row == column) & (self._axes[:, 1] == self._axes[:, 2])
        cut = np.where(self._axes > parts, self._places * parts // self._axes, self._places)
        labels: Indices = 2 * self._numbered(cut) + diagonal
        return labels

    def _orbits(self, places: Indices, first: int, second: int) -> Indices:
        """Labels of the orbits of two commuting shifts, of these orders, of every axis at once.

        An axis is cut into grids of `second` by `first` places, and what is left over stays fixed.
        """
        grid = first * second
        moved = places < self._axes // grid * grid
        origin = np.take_along_axis(places, moved.argmax(axis=1)[:, None], axis=1)
        across, down = (places - origin) % first, (places // first - origin // first) % second
        return self._numbered(
            np.where(moved, places // grid * grid + down * first + across, places)
        )

    def _numbered(self, places: Indices) -> Indices:
        return np.asarray(np.ravel_multi_index(places.T, self._axes.max(axis=0)))


def _divisor(rng: Generator, number: int, least: int) -> int:
    return int(rng.choice([d for d in range(least, number + 1) if number % d == 0]))
