"""Packing the values of several variables into one vector, a *point*."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..expr.nodes import Expr
from ..expr.sizes import Dims

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Registers = NDArray[np.uint32]


class Layout:
    """Where each entry of each variable sits in a point.

    Only free entries take a place, so every point stands for symmetric and diagonal matrices
    where they were declared. `places[variable]` is -1 for an entry that is always zero.
    """

    def __init__(self, variables: Iterable[Expr], dims: Dims) -> None:
        self.places: dict[Expr, Indices] = {}
        blocks = [np.empty((0, 3), dtype=np.intp)]
        self.spans: list[slice] = []
        """The places of each variable."""
        self.width = 0
        for owner, variable in enumerate(variables):
            kind, (rows, columns) = variable.data.kind, (side.at(dims) for side in variable.sides)
            places, entries = _block(rows, columns, kind.symmetric, kind.diagonal)
            self.places[variable] = np.where(places < 0, -1, places + self.width)
            self.spans.append(slice(self.width, self.width + len(entries)))
            self.width += len(entries)
            blocks.append(entries + np.array([owner, 0, 0]))
        self.entries: Indices = np.concatenate(blocks)
        """For each place: the number of its variable, its row and its column."""
        self.starts = np.array([span.start for span in self.spans], dtype=np.intp)

    def unpack(self, point: Sequence[Fraction]) -> dict[Expr, list[list[Fraction]]]:
        """The rows of each variable. A scalar has one row of one entry."""
        entries = [*point, Fraction(0)]
        return {
            variable: [[entries[place] for place in row] for row in places.tolist()]
            for variable, places in self.places.items()
        }

    def pack(self, values: dict[Expr, list[list[Fraction]]]) -> list[Fraction]:
        """The inverse of `unpack`."""
        matrices = [values[variable] for variable in self.places]
        return [matrices[owner][row][column] for owner, row, column in self.entries.tolist()]


@lru_cache(maxsize=256)
def _block(rows: int, columns: int, symmetric: bool, diagonal: bool) -> tuple[Indices, Indices]:
    """The `places` and `entries` of a layout with one variable."""
    free = np.ones((rows, columns), dtype=bool)
    if symmetric:
        free = np.eye(rows, dtype=bool) if diagonal else np.triu(free)
    places = np.full(free.shape, -1)
    places[free] = np.arange(free.sum())
    return np.maximum(places, places.T) if symmetric else places, np.argwhere(free[None])
