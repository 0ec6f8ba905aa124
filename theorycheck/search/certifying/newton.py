"""Following equations to their solution, far past the last digit of a float."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, arb_mat, ctx

from ...expr.nodes import Expr, Relation
from ...kernel import reals
from ...kernel.cancelling import terms
from ...kernel.existence import independent_columns
from ...kernel.reals import Undefined
from ...numeric import Program
from ..charts.analysis import length
from ..charts.margins import TINY
from ..screening.space import Point, Space, as_floats
from ..screening.units import block_sizes
from .balls import InBalls, truth_in_the_limit
from .snapping import Truth

_BITS, _GRAIN = 1024, 2**600
# Convergence can be slow for a long while, so a deeper approach is allowed more steps.
_BITS_A_STEP = 8
# Up to so many places are all moved, however few the equations are.
_FEW = 24
# As a share of its block. Longer steps lead away, perhaps to a solution at infinity.
_LONGEST_STEP = 0.02
# Steps shrink slowly at a multiple root, so the last of them understates the distance that is left.
_STEPS_BACK, _RESOLUTION = 400, 800


@dataclass(frozen=True)
class Approach:
    """A point near a solution, and a `neighbour` that is far less near."""

    space: Space
    point: Point
    neighbour: Point
    regular: bool
    """Whether the residual has all but vanished. At a multiple root it only keeps falling."""

    def truth(self, relation: Relation) -> Truth:
        """How a relation seems to fare at the solution."""
        return next(self._truths([relation]))

    def meets(self, hypotheses: Sequence[Relation]) -> bool:
        """Whether they seem to hold there."""
        return all(found is Truth.HOLDS for found in self._truths(hypotheses))

    def _truths(self, relations: Sequence[Relation]) -> Iterator[Truth]:
        return truth_in_the_limit(self.space, relations, self.point, self.neighbour, _RESOLUTION)

    def neglects(self, equation: Relation) -> bool:
        """Whether a lasting term of an equation is no larger than the residual."""
        gap = self.space.charted(equation.rhs - equation.lhs)
        with ctx.workprec(_BITS):
            here, there = map(self.space.evaluator, (self.point, self.neighbour))
            sizes = (length(term) for _, term in terms(gap))
            return any(there(size) < 2 * here(size) < 1000 * here(length(gap)) for size in sizes)


def approach(
    space: Space, gaps: Sequence[Expr], point: Point, free: Sequence[int], bits: int
) -> Approach | None:
    """Gauss-Newton steps in the `free` places, to one past a residual of 2^-`bits`.

    None if no solution is near, and `Undefined` is raised if a gap has no value.
    """
    units, scales, free = _units(space, point), None, enough(space, gaps, point, free)
    before, earlier = point, arb("inf")
    with ctx.workprec(_BITS):
        for _ in range(bits // _BITS_A_STEP):
            values = _values(space, gaps, point)
            if not any(x != 0 for entries in values for x in entries):
                return Approach(space, point, point, regular=True)
            slopes = _slopes(space, gaps, point, free, values)
            scales = scales or _scales(values, slopes)
            F, J = _scaled(values, slopes, scales)
            size = max(abs(x) for x in F.entries()).mid()
            gram = J.transpose() * J
            for i in range(len(free)):
                gram[i, i] += (size * size).max(arb(2) ** -800) / 2**30
            steps = gram.solve(J.transpose() * F, algorithm="approx").entries() if free else []
            before, point, falling, earlier = point, list(point), size < 0.7 * earlier, size
            for place, step in zip(free, steps, strict=True):
                if abs(step) > _LONGEST_STEP:
                    return None
                point[place] -= units[place] * Fraction(
                    int((step * _GRAIN + 0.5).mid().floor().fmpz()), _GRAIN
                )
            if size < arb(2) ** -bits:
                return Approach(space, point, before, regular=True)
    neighbour = [x + _STEPS_BACK * (y - x) for x, y in zip(point, before, strict=True)]
    return Approach(space, point, neighbour, regular=False) if falling else None


def pivots(space: Space, gaps: Sequence[Expr], point: Point, free: Sequence[int]) -> list[int]:
    """Some of the `free` places that the equations determine once the others are fixed."""
    free = enough(space, gaps, point, free)
    with ctx.workprec(_BITS):
        values = _values(space, gaps, point)
        slopes = _slopes(space, gaps, point, free, values)
        J = np.array(_scaled(values, slopes, _scales(values, slopes))[1].tolist(), dtype=float)
    # From the last place back, as equations are often linear in one whole variable.
    return sorted(free[-1 - column] for column in independent_columns(J[:, ::-1]))


def enough(space: Space, gaps: Sequence[Expr], point: Point, free: Sequence[int]) -> Sequence[int]:
    """The `free` places, or if the equations are far fewer, some that floats see can meet them."""
    rows = sum(math.prod(side.at(space.dims) for side in gap.sides) for gap in gaps)
    if len(free) <= max(_FEW, 2 * rows):
        return free
    floats, backwards = as_floats(point)[None], np.array(free[::-1])
    slopes = Program(gaps, space.layout, space.dims).slopes(floats, range(rows))[1][:, 0]
    J = (slopes * block_sizes(space.layout, floats))[:, backwards]
    # An entry that is zero may be so to lie on a wall, and is moved only if no other will do.
    J = J / (abs(J).max(axis=1, keepdims=True) + TINY) * np.where(floats[0, backwards], 1, 1e-3)
    return sorted(backwards[independent_columns(J)].tolist())


def _units(space: Space, point: Point) -> Point:
    sizes = block_sizes(space.layout, np.nan_to_num(as_floats(point))[None])[0]
    return [Fraction(2) ** int(power) for power in np.frexp(sizes)[1]]


def _values(space: Space, gaps: Sequence[Expr], point: Point) -> list[Any]:
    """An array of each gap's entries."""
    try:
        values = [*map(InBalls(space.dims, space.layout.unpack(point)), gaps)]
    except Undefined:
        values = [*map(space.evaluator(point), gaps)]
    balls = ([arb(x) for row in reals.rows(value) for x in row] for value in values)
    return [np.array([arb(0) if x.contains(0) else x.mid() for x in entries]) for entries in balls]


def _slopes(
    space: Space, gaps: Sequence[Expr], point: Point, free: Sequence[int], values: list[Any]
) -> list[Any]:
    """For each gap, an array with a row for each entry and a column for each free place."""
    units, slopes = _units(space, point), [np.empty((len(v), len(free)), object) for v in values]
    for column, place in enumerate(free):
        probe = [*point[:place], point[place] + units[place] / 2**450, *point[place + 1 :]]
        for slope, moved, value in zip(slopes, _values(space, gaps, probe), values, strict=True):
            slope[:, column] = (moved - value) * arb(2) ** 450
    return slopes


def _scales(values: list[Any], slopes: list[Any]) -> list[arb]:
    sizes = (max(abs(x.mid()) for x in (*v, *s.flat)) for v, s in zip(values, slopes, strict=True))
    return [size if size > 0 else arb(1) for size in sizes]


def _scaled(values: list[Any], slopes: list[Any], scales: list[arb]) -> tuple[Any, Any]:
    F, J = (
        np.concatenate([part / scale for part, scale in zip(parts, scales, strict=True)])
        for parts in (values, slopes)
    )
    return arb_mat(len(F), 1, list(F)).mid(), arb_mat(len(J), J.shape[1], list(J.flat)).mid()
