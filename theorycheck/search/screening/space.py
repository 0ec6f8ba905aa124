"""A chart at one choice of sizes, ready to evaluate."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

import numpy as np
from flint import ctx
from numpy.typing import NDArray

from ...expr.graph import Rewriter
from ...expr.nodes import Expr
from ...expr.numbers import as_float
from ...expr.sizes import Dims
from ...kernel.evaluator import Evaluator, Rows
from ...numeric import Floats, Layout, Program
from ...numeric.machine import Recording
from ...numeric.pruning import pruned
from ..charts import Chart
from ..charts.margins import TINY
from .measures import barrier
from .projection import TOLERANCE, Projection
from .units import block_sizes

# Margins nearer to zero than this are within the rounding of the last subtraction.
RESOLUTION = 4e-15
_CHART_BITS = 80
_DEAREST, _HEAVY = 1000, 100

# The rows of a program: the first of each kind, as each link has three.
_FEASIBILITY, _SLACK, _SCALE, _GUIDE, _TESTED, _PENALTY = 0, 1, 2, 3, -2, -1

Point = list[Fraction]


def as_point(floats: Floats) -> Point:
    """The short decimals that floats print as."""
    return [Fraction(Decimal(repr(x))) for x in floats.tolist()]


def as_floats(point: Point) -> Floats:
    """The nearest floats, which are infinite beyond their range."""
    return np.array([*map(as_float, point)])


@dataclass(frozen=True)
class Readings:
    """Float values at a batch of points. `slack`, `scale` and `guide` have a row for each link."""

    feasibility: Floats
    """The least margin of a hypothesis, so negative outside the region."""
    tested: Floats
    """The same without those that the chart is built to meet."""
    slack: Floats
    scale: Floats
    """The larger of the two sides, which makes the slack a margin."""
    guide: Floats
    """What descent lowers: the margin without the terms that both sides share. Where a side is
    zero and the margin is only a sign, it is relative to the terms of the other."""
    astray: NDArray[np.bool_] | np.bool_ = np.False_
    """Which points miss an unsolved equation. `feasibility` leaves those out."""

    @cached_property
    def finite(self) -> NDArray[np.bool_]:
        """Which points gave a finite value to everything."""
        total: Floats = self.feasibility + (0 * self.slack + 0 * self.scale).sum(axis=0)
        return np.isfinite(total)

    @cached_property
    def admissible(self) -> NDArray[np.bool_]:
        """Which points meet the hypotheses."""
        return self.finite & (self.feasibility >= 0) & ~self.astray

    def lost(self, links: list[int]) -> NDArray[np.bool_]:
        """Which points may be admissible, but overflowed, underflowed or had no value."""
        vanished = (self.scale[links] < TINY).any(axis=0) | (self.feasibility < 0)
        lost: NDArray[np.bool_] = (vanished | ~self.finite) & ~(self.feasibility < -2 * TINY)
        return lost & ~self.astray


class Space:
    """Evaluates a claim at points in a chart's coordinates."""

    def __init__(self, chart: Chart, outputs: Sequence[Expr], dims: Dims) -> None:
        self.chart, self.dims, self._outputs = chart, dims, outputs
        self.layout = Layout(chart.coordinates, dims)
        self.program = Program(outputs, self.layout, dims)
        self.cost = self.program.cost
        self._objectives: dict[tuple[int, int, bool], Recording] = {}
        self.hypotheses = chart.built + chart.tested
        self.charted = Rewriter(chart.values)
        """Writes an expression in the coordinates."""
        self.projection: Projection | None = None
        self.worth = 1
        """How many sampled points are about as dear as one that is projected."""
        if chart.unsolved and self.layout.width:
            self.projection = Projection(chart.tested, self.charted, self.layout, dims)
            self.worth = min(40 + self.layout.width**2 // 4, _DEAREST)

    def read(self, points: Floats, *, noisy: bool = False) -> Readings:
        """Evaluate the hypotheses and links at each row of `points`."""
        values = self.program(points, noisy=noisy)
        astray = self.projection.residuals(points) > TOLERANCE if self.projection else np.False_
        slack, scale, guide = (values[first:_TESTED:3] for first in (_SLACK, _SCALE, _GUIDE))
        return Readings(values[_FEASIBILITY], values[_TESTED], slack, scale, guide, astray)

    def errors(self, points: Floats, slack: Floats, scale: Floats, copies: int) -> Floats:
        """How far rounding may have moved each link's `slack`, by the scatter of noisy copies.

        It is infinite at a point that only rounding may have admitted.
        """
        points = np.repeat(points, copies, axis=0)
        if self.projection:
            # Near a multiple root, a point is far further from the set than its residual says.
            reach = np.clip(1e8 * self.projection.residuals(points), 1e-7, 1e-3)[:, None]
            noise = np.random.default_rng(0).uniform(-1, 1, points.shape)
            moved = self.read(points + reach * noise * block_sizes(self.layout, points)).slack
        else:
            noisy = self.read(points, noisy=True)
            moved = np.where(noisy.feasibility > -1e-9, noisy.slack, np.inf)
        scatter = np.abs(moved.reshape(*slack.shape, copies) - slack[..., None]).max(axis=-1)
        return np.where(np.isnan(scatter), np.inf, 4 * scatter + RESOLUTION * scale)

    def barrier(self, points: Floats) -> Floats:
        """The barrier of the chart's walls at each row of `points`, which must be within them."""
        values: Floats = self._with_barrier(points)[-1]
        return values

    def penalised(self, points: Floats, link: int) -> Floats:
        """A link's guide at each point, plus a heavy penalty on the hypotheses that it misses."""
        values = self.program(points)
        total: Floats = values[3 * link + _GUIDE] + _HEAVY * values[_PENALTY]
        return total

    def objective(self, link: int, *, absolute: bool, interior: bool, wary: bool) -> Recording:
        """A tape with three outputs: a feasibility, the link's guide, and the penalty.

        If `absolute` the second is its slack, and if `interior` the third is the barrier. Unless
        `wary`, the first takes the chart's word for the hypotheses that it is built to meet.
        """
        row = 3 * link + (_SLACK if absolute else _GUIDE)
        first = _FEASIBILITY if wary else _TESTED
        if (key := (first, row, interior)) not in self._objectives:
            tape = (self._with_barrier if interior else self.program).tape
            sloped = [row, _PENALTY] if interior else [row]
            self._objectives[key] = pruned(tape, [first, row, _PENALTY], sloped)
        return self._objectives[key]

    def variables(self, points: Floats, layout: Layout) -> Floats:
        """The values of the claim's variables at each row of `points`, packed by `layout`."""
        entries = self._values(points)
        # A chart may have variables of its own, which go to the spare column.
        places = np.concatenate(
            [
                layout.places.get(v, np.full([side.at(self.dims) for side in v.sides], -1)).ravel()
                for v in self.chart.values
            ]
        )
        packed = np.empty((len(points), layout.width + 1))
        packed[:, places] = entries.T
        return packed[:, :-1]

    def evaluator(self, point: Point) -> Evaluator:
        """Exact arithmetic on expressions in the coordinates."""
        return Evaluator(self.dims, self.layout.unpack(point))

    def exact_variables(self, point: Point) -> dict[Expr, Rows]:
        """Rational values of the claim's variables: exact, unless the chart is irrational."""
        with ctx.workprec(max([_CHART_BITS, *(x.numerator.bit_length() for x in point)])):
            at = Evaluator(self.dims, self.layout.unpack(point), rounded=True)
            return {variable: at.rows(value) for variable, value in self.chart.values.items()}

    @cached_property
    def _with_barrier(self) -> Program:
        """The `program` with the barrier of the chart's walls in place of the penalty."""
        return Program([*self._outputs[:-1], barrier(self.chart)], self.layout, self.dims)

    @cached_property
    def _values(self) -> Program:
        return Program(list(self.chart.values.values()), self.layout, self.dims)
