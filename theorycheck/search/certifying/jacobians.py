"""The linear models of equations at a point: in balls, or in floats where those are too slow."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, arb_mat

from ...expr.nodes import Expr
from ...kernel import reals
from ...kernel.existence import independent_columns
from ...kernel.reals import Undefined
from ...numeric import Floats, Program
from ..screening.space import Point, Space, as_floats
from ..screening.units import block_sizes
from .balls import InBalls

# Up to so many places are all moved, however few the equations are. More get slopes in floats.
_FEW, _MOST_IN_BALLS = 24, 100
_PROBE = 2**450


def count_entries(space: Space, gaps: Sequence[Expr]) -> int:
    """How many equations between scalars the gaps come to."""
    return sum(math.prod(side.at(space.dims) for side in gap.sides) for gap in gaps)


class System:
    """Some `gaps` near a point, as functions of its `free` places, which move in their `units`.

    If the equations are far fewer than those places, only some that can meet them stay free.
    """

    def __init__(
        self, space: Space, gaps: Sequence[Expr], point: Point, free: Sequence[int]
    ) -> None:
        self._space, self._gaps, self.free = space, gaps, list(free)
        self._sizes = [count_entries(space, [gap]) for gap in gaps]
        self._scales: Any = None
        floats = np.nan_to_num(as_floats(point))
        self._powers = np.frexp(block_sizes(space.layout, floats[None])[0])[1]
        self.units = {place: Fraction(2) ** int(self._powers[place]) for place in free}
        if len(free) > max(_FEW, 2 * sum(self._sizes)):
            # A zero may be on a wall, and is moved only if no other entry will do.
            J = self._in_floats(point) * np.where(floats[self.free], 1, 1e-3)
            self.free = self._pivots(J / (abs(J).max(axis=1, keepdims=True) + 1e-300))

    def pivots(self, point: Point) -> list[int]:
        """Some of the free places that the equations determine once the others are fixed."""
        return self._pivots(self._model(point, self.values(point))[1].astype(float))

    def values(self, point: Point) -> Any:
        """An array of the gaps' entries. `Undefined` is raised if one has no value."""
        try:
            values = [*map(InBalls(self._space.dims, self._space.layout.unpack(point)), self._gaps)]
        except Undefined:
            values = [*map(self._space.evaluator(point), self._gaps)]
        balls = (arb(x) for value in values for row in reals.rows(value) for x in row)
        return np.array([arb(0) if x.contains(0) else x.mid() for x in balls])

    def step(self, point: Point, values: Any) -> tuple[arb, list[arb]]:
        """The size of the residual, and the damped step of Gauss and Newton to take away."""
        F, J = self._model(point, values)
        size = max(map(abs, F)).mid()
        if J.dtype != object:
            solution = np.linalg.lstsq(J, (F / size).astype(float), rcond=1e-11)[0]
            return size, [size * x for x in solution.tolist()]
        A = arb_mat(len(J), len(self.free), list(J.flat)).mid()
        gram, target = A.transpose() * A, A.transpose() * arb_mat(len(F), 1, list(F)).mid()
        for i in range(len(self.free)):
            gram[i, i] += (size * size).max(arb(2) ** -800) / 2**30
        return size, gram.solve(target, algorithm="approx").entries() if self.free else []

    def _model(self, point: Point, values: Any) -> tuple[Any, Any]:
        """The residuals and their slopes. Each gap keeps the scale that it had at first."""
        many = len(self.free) > _MOST_IN_BALLS
        J = self._in_floats(point) if many else self._in_balls(point, values)
        if self._scales is None:
            parts = np.split(np.column_stack([values, J]), np.cumsum(self._sizes)[:-1])
            largest = [max(abs(arb(x).mid()) for x in part.flat) for part in parts]
            self._scales = np.repeat([x if x > 0 else arb(1) for x in largest], self._sizes)
        return values / self._scales, J / self._scales.astype(J.dtype)[:, None]

    def _in_balls(self, point: Point, values: Any) -> Any:
        J = np.empty((len(values), len(self.free)), object)
        for column, place in enumerate(self.free):
            probe = [*point[:place], point[place] + self.units[place] / _PROBE, *point[place + 1 :]]
            J[:, column] = (self.values(probe) - values) * arb(_PROBE)
        return J

    def _in_floats(self, point: Point) -> Floats:
        program = Program(self._gaps, self._space.layout, self._space.dims)
        slopes = program.slopes(as_floats(point)[None], range(sum(self._sizes)))[1][:, 0]
        scaled: Floats = np.nan_to_num(np.ldexp(slopes, self._powers)[:, self.free])
        return scaled

    def _pivots(self, J: Floats) -> list[int]:
        """From the last place back, as equations are often linear in one whole variable."""
        return sorted(self.free[-1 - column] for column in independent_columns(J[:, ::-1]))
