"""Fixing the entries of a violation to simple fractions, while the others keep it on the equations.

What is left at the end is often linear, and so has a rational solution.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...numeric import Floats, Program
from ..charts.margins import feasibility, slack
from ..screening.projection import Mask, Projection
from ..screening.space import Point, Space, as_point
from ..screening.units import block_sizes
from .decimals import DIGITS, as_decimals, to_digits
from .jacobians import count_entries
from .newton import pivots
from .rounding import rounded

# A denominator of 0 stands for making the entry zero, which earlier zeros can make possible.
_DENOMINATORS = (0, 0, 1, 2, 5, 12, 100, 1000)
_ROUNDING = 1e-13
# Each entry that is fixed takes a projection for every other, which is too slow past this work.
_ONE_BY_ONE = 400_000


def pinned(
    space: Space, hypotheses: Sequence[Relation], link: int, start: Floats
) -> tuple[Point, list[int]]:
    """A point that floats see to break a link, and the places that could not be made simple."""
    keeper = _Keeper(space, hypotheses, space.chart.links[link], start)
    # A homogeneous claim fails at every scale, and the simplest numbers are near 1.
    sizes = block_sizes(space.layout, start[None])
    versions = np.concatenate([start / sizes, start[None] / sizes.max(), start[None]])
    landed, kept = keeper.landed(versions, np.ones(versions.shape, dtype=bool))
    point = landed[kept.argmax()] if kept.any() else start
    keeper.least = 1e-4 * abs(keeper.read(point[None])[0, 0])
    pins: dict[int, Fraction] = {}
    gaps = [space.charted(r.rhs - r.lhs) for r in hypotheses if r.kind == "="]
    if len(point) ** 2 * (count_entries(space, gaps) + 4) > _ONE_BY_ONE:
        point, pins = _pinned_at_once(space, gaps, keeper, point)
    for most in _DENOMINATORS:
        places = [place for place in range(len(point)) if place not in pins]
        while places:
            simple = (
                rounded(space.layout, as_point(point), most) if most else [Fraction(0)] * len(point)
            )
            pins |= {
                place: simple[place] for place in places if float(simple[place]) == point[place]
            }
            if not (places := [place for place in places if place not in pins]):
                break
            trials, rows = np.tile(point, (len(places), 1)), np.arange(len(places))
            free = np.ones(trials.shape, dtype=bool)
            trials[rows, places] = [float(simple[place]) for place in places]
            free[rows, places] = free[:, list(pins)] = False
            landed, kept = keeper.landed(trials, free)
            if kept.any():
                best = np.where(kept, abs(landed - point).max(axis=1), np.inf).argmin()
                point, pins[places[best]] = landed[best], simple[places[best]]
            places = [place for place in np.array(places)[kept].tolist() if place not in pins]
    exact = [pins.get(place, entry) for place, entry in enumerate(as_point(point))]
    return exact, [place for place in range(len(point)) if place not in pins]


def _pinned_at_once(
    space: Space, gaps: Sequence[Expr], keeper: _Keeper, point: Floats
) -> tuple[Floats, dict[int, Fraction]]:
    """With as few digits as will do in all entries but those that the equations need."""
    free = np.zeros(len(point), dtype=bool)
    free[pivots(space, gaps, as_point(point), range(len(point)))] = True
    short = to_digits(point, DIGITS, block_sizes(space.layout, point[None]))
    landed, kept = keeper.landed(np.where(free, point, short), np.tile(free, (len(short), 1)))
    point = landed[kept.argmax()] if kept.any() else point
    exact = as_decimals(point) if kept.any() else as_point(point)
    return point, {place: exact[place] for place in np.flatnonzero(~free).tolist()}


class _Keeper:
    """Projects onto the hypotheses, and onto a share of the violation at `start`."""

    def __init__(
        self, space: Space, hypotheses: Sequence[Relation], link: Relation, start: Floats
    ) -> None:
        self._layout, self.least = space.layout, 0.0
        walls = [r for r in hypotheses if r.kind != "="]
        margins = [feasibility(r) for r in (link, *walls)]
        self.read = Program(
            [*map(space.charted, (slack(link), *margins))], space.layout, space.dims
        )
        margin, *room = self.read(start[None])[1:, 0]
        self._most = margin / 4 if margin < -1e-9 else _ROUNDING
        strict = np.array([wall.kind == "<" for wall in walls], dtype=bool)
        self._room = np.where(strict, np.clip(np.array(room) / 2, 0, 1e-9), -_ROUNDING)[:, None]
        violated = [margins[0] <= number(Fraction(margin / 3))] if margin < -1e-9 else []
        self._projection = Projection(
            [*hypotheses, *violated], space.charted, space.layout, space.dims
        )

    def landed(self, points: Floats, free: Mask) -> tuple[Floats, Mask]:
        """The projected points, and which of them are still counterexamples."""
        points = self._projection(points, free, patience=7)
        points[free & (abs(points) < _ROUNDING * block_sizes(self._layout, points))] = 0
        values = self.read(points)
        broken = (values[1] <= self._most) & ((values[0] <= -self.least) | (self._most > 0))
        inside = (values[2:] >= self._room).all(axis=0)
        return points, broken & inside & (self._projection.residuals(points) < _ROUNDING)
