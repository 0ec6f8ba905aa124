"""Packing the values of several variables into one vector, a *point*."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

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
        entries: list[tuple[int, int, int]] = []
        for owner, variable in enumerate(variables):
            shape = tuple(side.at(dims) for side in variable.sides)
            free = np.ones(shape, dtype=bool)
            if variable.data.kind.symmetric:
                free = (
                    np.eye(shape[0], dtype=bool) if variable.data.kind.diagonal else np.triu(free)
                )
            places = np.full(shape, -1)
            places[free] = len(entries) + np.arange(free.sum())
            entries += [(owner, row, column) for row, column in np.argwhere(free).tolist()]
            self.places[variable] = (
                np.maximum(places, places.T) if variable.data.kind.symmetric else places
            )
        self.width = len(entries)
        self.entries: Indices = np.array(entries, dtype=np.intp).reshape(-1, 3)
        """For each place: the number of its variable, its row and its column."""

    def spans(self) -> list[slice]:
        """The places of each variable."""
        return [slice(int(p[0, 0]), int(p.max()) + 1) for p in self.places.values()]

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
