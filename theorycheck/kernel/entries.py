"""The single entries of real variables, which are the unknowns of a box."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from ..expr.nodes import Expr
from ..expr.sizes import Dims
from .evaluator import Rows


class Unknown(NamedTuple):
    """An entry of a real variable."""

    variable: Expr
    row: int
    column: int

    def cells(self, variable: Expr) -> set[tuple[int, int]]:
        """Where it stands in a variable: nowhere, once, or twice by symmetry."""
        if variable != self.variable:
            return set()
        mirror = [(self.column, self.row)] * variable.data.kind.symmetric
        return {(self.row, self.column), *mirror}

    def moved(self, point: Mapping[Expr, Rows], step: Fraction) -> dict[Expr, Rows]:
        """A point with this entry greater by `step`."""
        rows = [list(row) for row in point[self.variable]]
        for i, j in self.cells(self.variable):
            rows[i][j] += step
        return {**point, self.variable: rows}


def free_entries(variable: Expr, dims: Dims) -> list[Unknown]:
    """Those of a real variable that its symmetry does not fix."""
    kind, places = variable.data.kind, product(*(range(side.at(dims)) for side in variable.sides))
    return [
        Unknown(variable, i, j)
        for i, j in places
        if (i == j if kind.diagonal else i <= j or not kind.symmetric)
    ]
