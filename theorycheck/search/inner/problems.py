"""One inner problem in the coordinates of its charts, solved at many outer points at once."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from ... import operations as ops
from ...expr.graph import Rewriter, variables, walk
from ...expr.leaves import Variable
from ...expr.nodes import Expr, Relation
from ...lowering.inner.logic import every, negated
from ...lowering.instances import Instance
from ...lowering.real_form import carrier, from_carrier
from ...numeric import Floats, Layout, Program
from ...operations import logic
from ...operations.calculus import STAND_IN
from ...operations.logic import TRUE, conjuncts, holds, truth
from ...operations.piecewise import length, maximum, minimum
from ...operations.quantifiers import SUP_OVER, opened
from ...variables import kinds
from ..charts import Chart, solved_charts
from ..charts.analysis import magnitude
from ..charts.margins import TINY, feasibility, scale_of, slack
from .descent import RESOLUTION, ROUNDING, Descents

_ITERATIONS, _MOST_CHARTS, _SAFE, _PARTIAL = 100, 3, 30.0, 100.0

TOLERANCE, FLOOR = (ops.VARIABLE(data=Variable(name, kinds.SCALAR)) for name in ("·ε", "·0"))
"""Two things count as equal if they differ by the first times their size, plus the second."""


@dataclass(frozen=True)
class Landscape:
    """An inner problem on one chart, as expressions in its coordinates and the outer variables."""

    chart: Chart
    logical: bool
    value: Expr
    """What is minimised. For a "for all" it is a slack, which is negative where that is broken."""
    size: Expr
    missed: Expr
    """By how much the conditions that the chart does not meet are missed."""
    strict: list[Expr]
    """What must be positive at a point that breaks a "for all"."""
    equations: list[Expr]
    """What must be zero there, unless the chart sees to that."""
    point: list[Expr]
    """The bound variables."""
    program: Program
    """What `Descents` need, from the outer variables, the two tolerances and the coordinates."""

    @cached_property
    def layout(self) -> Layout:
        """That of the coordinates."""
        return Layout(self.chart.coordinates, {})


@dataclass(frozen=True)
class Minima:
    """For each outer point: the least value found or ∞, the size of typical ones, and its place."""

    least: Floats
    typical: Floats
    places: list[tuple[Landscape, Floats]]
    """A landscape, and the input of its program."""
    risks: Floats
    """How far out, or how near an open end, a "for all" was only nearly broken."""

    def at(self, row: int) -> Minima:
        """Those of one outer point."""
        return Minima(*(part[row : row + 1] for part in vars(self).values()))


class InnerProblem:
    """An infimum, minus a supremum, or the least margin of a "for all", at `outer` variables."""

    def __init__(self, binder: Expr, outer: Layout) -> None:
        over, given, body = opened(binder, [v.data.name for v in outer.places])
        self.logical = binder.op.logical
        body = -body if binder.op is SUP_OVER else body
        broken = every([given, negated(body)]) if self.logical else TRUE
        given, link = _posed(given, body) if self.logical else (given, body >= 0)
        # A chart must not solve the conditions for an outer variable, so it is shown none.
        fixed = [*variables([binder]), TOLERANCE, FLOOR]
        free = {v: Expr(STAND_IN, shape=carrier(v).shape, data=v.key) for v in fixed}
        hide = Rewriter({v: from_carrier(v, hidden) for v, hidden in free.items()})
        show = Rewriter({hidden: carrier(v) for v, hidden in free.items()})
        hypotheses = [holds(hide(given))] * (given != TRUE)
        problem = Instance("inner", over, hypotheses, [hide.relation(link)], [])
        strict, equations = ([*map(problem.real, f(broken))] for f in (_strict, _equations))
        # Those of the conditions are a chart's to solve, and only what is left needs iteration.
        is_root = len(equations) > len(_equations(given))
        self.landscapes = [
            self._on(chart, show, outer, strict, equations * (is_root or bool(chart.unsolved)))
            for chart in solved_charts(problem, {})[-_MOST_CHARTS:]
        ]

    def _on(
        self, chart: Chart, show: Rewriter, outer: Layout, strict: list[Expr], equations: list[Expr]
    ) -> Landscape:
        values = {x: show(value) for x, value in chart.values.items()}
        charted, link = Rewriter(values), chart.links[0]
        tested = [-feasibility(r) - TOLERANCE * int(r.kind == "=") for r in chart.tested]
        built = [-feasibility(relation, ROUNDING) for relation in chart.built]
        measures = (slack(link), scale_of(link), maximum(0, *tested), maximum(0, *tested, *built))
        value, size, missed, all_missed = (charted(show(each)) for each in measures)
        strict, equations = [*map(charted, strict)], [*map(charted, equations)]
        layout = Layout([*outer.places, TOLERANCE, FLOOR, *chart.coordinates], {})
        program = Program([value, size, all_missed, minimum(1, *strict)], layout, {})
        point = [*values.values()]
        return Landscape(
            chart, self.logical, value, size, missed, strict, equations, point, program
        )

    def solve(self, points: Floats, starts: int, rng: Generator) -> Minima:
        """By descents from some `starts` on each chart."""
        outer = np.repeat(np.column_stack([points, [[RESOLUTION, TINY]] * len(points)]), starts, 0)
        least, ranks = np.full((2, len(points)), np.inf)
        typical, places = np.zeros(len(points)), dict[int, tuple[Landscape, Floats]]()
        for landscape in self.landscapes:
            inner, program = _drawn(landscape, len(outer), rng), landscape.program
            sizes = np.sort(program(np.hstack([outer, inner]))[1].reshape(-1, starts))
            size = np.nan_to_num(sizes[:, starts // 4], posinf=0)
            # No point meets an equation plainly, so one of little risk must do.
            enough = _SAFE * bool(landscape.equations) if self.logical else None
            descents = Descents(program, outer, inner, enough, starts)
            descents.run(np.repeat(size + (size == 0), starts), _ITERATIONS + 4 * starts)
            found = descents.least.reshape(-1, starts).min(axis=1)
            # A point that only nearly meets an equation breaks nothing plainly.
            nearly = self.logical and landscape.chart.unsolved
            least = np.minimum(least, np.maximum(found, -RESOLUTION) if nearly else found)
            typical = np.maximum(typical, size)
            best = descents.ranks.reshape(-1, starts).argmin(axis=1) + starts * np.arange(len(size))
            # Floats can take a system that is nearly singular for one with many solutions.
            own = descents.ranks[best] + _PARTIAL * (self.logical and landscape.chart.partial)
            for i in np.flatnonzero(own <= ranks).tolist():
                ranks[i], places[i] = (
                    own[i],
                    (landscape, np.append(outer[best[i]], descents.best[best[i]])),
                )
        risks = np.where(self.logical & (least < 0), ranks, 0)
        return Minima(least, typical, [places[i] for i in range(len(points))], risks)


def _drawn(landscape: Landscape, count: int, rng: Generator) -> Floats:
    layout = landscape.layout
    bounded = np.array([v in landscape.chart.bounded for v in layout.places], dtype=bool)
    scales = np.where(
        bounded[layout.entries[:, 0]], 1.5, 10 ** rng.choice([-1, -0.3, 0, 0, 0.5, 1.5], (count, 1))
    )
    return np.asarray(scales * rng.standard_normal((count, layout.width)))


def _is_strict(node: Expr) -> bool:
    return node.op is logic.NE or (node.op is logic.COMPARISON and node.data == "<")


def _strict(statement: Expr) -> list[Expr]:
    """The gaps of the strict comparisons that it asserts, or needs for a value, as of a divisor."""
    nodes = walk(
        [statement], children=lambda node: node.args[: 1 if node.op is logic.WHERE else None]
    )
    needed = (condition for node in nodes for condition in node.op.domain(node))
    parts = filter(_is_strict, map(truth, [*conjuncts(holds(statement)), *needed]))
    return [*map(_room, parts)]


def _equations(statement: Expr) -> list[Expr]:
    return [r.rhs - r.lhs for r in conjuncts(holds(statement)) if r.kind == "="]


def _room(strict: Expr) -> Expr:
    gap = strict.args[1] - strict.args[0]
    return length(gap) if strict.op is logic.NE else gap


def _posed(given: Expr, body: Expr) -> tuple[Expr, Relation]:
    """Conditions and a link that one point can break. Equations are best met by a chart."""
    *parts, last = sorted(conjuncts(holds(negated(body))), key=lambda r: r.kind != "=")
    rest = negated(every(truth(r) for r in [*parts, last] if r.kind != "=" or r is last))
    equations = (truth(r) for r in parts if r.kind == "=")
    return every([given, *equations]), holds(Rewriter(rule=_beyond_tolerance)(rest))


def _beyond_tolerance(node: Expr) -> Expr:
    """That two things differ by more than an iteration can tell. It never reaches a tie."""
    if not _is_strict(node):
        return node
    size = magnitude(node.args[1] - node.args[0])
    return truth(_room(node) - TOLERANCE * size - FLOOR >= 0)
