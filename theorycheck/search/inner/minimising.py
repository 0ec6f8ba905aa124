"""Numerical solutions of one inner problem, at many values of the outer variables at once."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from ...expr.graph import Rewriter, variables
from ...expr.nodes import Expr, Relation
from ...lowering.inner.logic import every, negated
from ...lowering.instances import Instance
from ...lowering.real_form import carrier, from_carrier
from ...numeric import Floats, Layout, Program
from ...numeric.layout import Indices
from ...operations import logic
from ...operations.calculus import STAND_IN
from ...operations.logic import TRUE, conjuncts, holds, truth
from ...operations.piecewise import maximum
from ...operations.quantifiers import SUP_OVER, opened
from ..charts import Chart, solved_charts
from ..charts.analysis import length, magnitude
from ..charts.margins import TINY, feasibility, scale_of, slack
from ..screening.projection import Mask

RESOLUTION = 1e-8
"""The share of its size to which an inner minimum, or a solution of an equation, is found."""

_STEPS = np.array([30, 5, 2, 1, 0.4, 0.1, 0.02, 3e-3, 2e-4, 1e-6])
_DIFFERENCE, _ITERATIONS, _MOST_CHARTS = 1e-6, 100, 3
_PENALTIES, _ROUNDING = (1e1, 1e3, 1e5, 1e7, 1e10), 1e-12
# Beyond this, rounding makes a limit at infinity look like a point.
_FURTHEST = 1e7


class InnerProblem:
    """An infimum, minus a supremum, or the least margin of a "for all", at `outer` variables."""

    def __init__(self, binder: Expr, outer: Layout) -> None:
        over, given, body = opened(binder, [v.data.name for v in outer.places])
        self._logical = binder.op.logical
        body = -body if binder.op is SUP_OVER else body
        given, link = _posed(given, body) if self._logical else (given, body >= 0)
        # A chart must not solve the conditions for an outer variable, so it is shown none.
        free = {v: Expr(STAND_IN, shape=carrier(v).shape, data=v.key) for v in variables([binder])}
        hide = Rewriter({v: from_carrier(v, hidden) for v, hidden in free.items()})
        show = Rewriter({hidden: carrier(v) for v, hidden in free.items()})
        hypotheses = [holds(hide(given))] * (given != TRUE)
        problem = Instance("inner", over, hypotheses, [hide.relation(link)], [])
        self._charts: list[tuple[Program, Mask]] = []
        for chart in solved_charts(problem, {})[-_MOST_CHARTS:]:
            layout = Layout([*outer.places, *chart.coordinates], {})
            outputs = [show(Rewriter(chart.values)(each)) for each in self._measures(chart)]
            bounded = np.array([v in chart.bounded for v in layout.places], dtype=bool)
            own = bounded[layout.entries[outer.width :, 0]]
            self._charts.append((Program(outputs, layout, {}), own))

    def _measures(self, chart: Chart) -> list[Expr]:
        """The slack, its size if nothing cancelled, and by how much the conditions are missed."""
        missed = [-feasibility(r, RESOLUTION * (r.kind == "=")) for r in chart.tested]
        missed += [-feasibility(relation, _ROUNDING) for relation in chart.built]
        link = chart.links[0]
        return [slack(link), scale_of(link), maximum(0, *missed)]

    def solve(self, points: Floats, starts: int, rng: Generator) -> tuple[Floats, Floats]:
        """At each point: the least value found in the set, or ∞, and the size of typical values."""
        outer = np.repeat(points, starts, axis=0)
        least, typical = np.full(len(points), np.inf), np.zeros(len(points))
        for program, bounded in self._charts:
            scales = 10 ** rng.choice([-1, -0.3, 0, 0, 0.5, 1.5], (len(outer), 1))
            inner = np.where(bounded, 1.5, scales) * rng.standard_normal((len(outer), len(bounded)))
            sizes = np.sort(program(np.hstack([outer, inner]))[1].reshape(-1, starts))
            size = np.nan_to_num(sizes[:, starts // 4], posinf=0)
            runs = _Runs(program, outer, np.repeat(size + (size == 0), starts), self._logical)
            for runs.penalty in _PENALTIES:
                inner = _descended(runs, inner, _ITERATIONS + 4 * starts)
                if not runs.constrained:
                    break
            # Where all the terms vanish, no point nearby is any closer in proportion to them.
            runs(np.arange(len(outer)), np.stack([inner.round(digits) for digits in (0, 3, 6)], 1))
            least = np.minimum(least, runs.least.reshape(-1, starts).min(axis=1))
            typical = np.maximum(typical, size)
        return least, typical


def _posed(given: Expr, body: Expr) -> tuple[Expr, Relation]:
    """Conditions and a link that one point can break. Equations are best met by a chart."""
    *parts, last = sorted(conjuncts(holds(negated(body))), key=lambda r: r.kind != "=")
    rest = negated(every(truth(r) for r in [*parts, last] if r.kind != "=" or r is last))
    equations = (truth(r) for r in parts if r.kind == "=")
    return every([given, *equations]), holds(Rewriter(rule=_within_resolution)(rest))


def _within_resolution(node: Expr) -> Expr:
    """That two things differ by more than an iteration can tell. It never reaches a tie."""
    if node.op is not logic.NE and not (node.op is logic.COMPARISON and node.data == "<"):
        return node
    gap = node.args[1] - node.args[0]
    room = length(gap) if node.op is logic.NE else gap
    return truth(room - RESOLUTION * magnitude(gap) - TINY >= 0)


class _Runs:
    """The penalised objective of each descent. `least` is the best value that it saw in the set."""

    def __init__(self, program: Program, outer: Floats, units: Floats, logical: bool) -> None:
        self._program, self._outer, self._units, self._logical = program, outer, units, logical
        self.least, self.penalty, self.constrained = np.full(len(outer), np.inf), 0.0, False

    @property
    def open(self) -> Mask:
        """Which have not yet broken a "for all" plainly."""
        return self.least > (-0.1 if self._logical else -np.inf)

    def __call__(self, runs: Indices, inner: Floats) -> Floats:
        """At points with shape (runs, trials, coordinates)."""
        outer = np.repeat(self._outer[runs], inner.shape[1], axis=0)
        flat = np.hstack([outer, inner.reshape(len(outer), inner.shape[2])])
        value, size, missed = self._program(flat).reshape(3, *inner.shape[:2])
        lost = ~np.isfinite(value + missed) | (abs(inner).max(axis=-1, initial=0) > _FURTHEST)
        guide = value / self._units[runs, None]
        if self._logical:
            # A margin is flat far from a root, a slack may only shrink towards 0, and its square is
            # smooth at a root. So each guides some runs.
            value = value / size + _ROUNDING
            guide = np.choose(runs[:, None] % 4, [guide, value, *[guide * abs(guide)] * 2])
        inside = np.where(lost | (missed > 0), np.inf, value)
        self.least[runs] = np.fmin(self.least[runs], inside.min(axis=1))
        self.constrained |= bool((missed > 0).any())
        return np.where(lost, np.inf, guide + self.penalty * missed**2)


def _descended(objective: _Runs, starts: Floats, iterations: int) -> Floats:
    """Where BFGS stalls from each start. It copes with kinks."""
    (count, width), points = starts.shape, starts.copy()
    identity, values = np.eye(width), objective(np.arange(count), points[:, None])[:, 0]
    inverse, failures = np.tile(identity, (count, 1, 1)), np.zeros(count)
    gradients, steps = np.zeros((2, count, width))
    for _ in range(iterations if width else 0):
        if not len(runs := np.flatnonzero(np.isfinite(values) & objective.open & (failures < 3))):
            break
        x, H, s = points[runs], inverse[runs], steps[runs]
        # A run that stalls may be astride a kink, which finer differences resolve.
        h = _DIFFERENCE * (abs(x) + 0.1 * abs(x).max(axis=1, keepdims=True) + 1e-6)
        h /= 100 ** failures[runs, None]
        around = objective(runs, x[:, None] + h[:, None] * np.vstack([identity, -identity]))
        ahead, behind = np.hsplit(np.where(np.isfinite(around), around, values[runs, None]), 2)
        g = (ahead - behind) / (2 * h)
        y = g - gradients[runs]
        curvature = np.einsum("ri,ri->r", s, y)[:, None, None]
        rho = np.where(curvature > 1e-300, 1 / curvature, 0)
        V = identity - rho * s[:, :, None] * y[:, None]
        H = np.nan_to_num(V @ H @ V.mT + rho * s[:, :, None] * s[:, None])
        direction = -np.einsum("rij,rj->ri", H, g)
        direction *= np.fmin(
            (1 + np.linalg.norm(x, axis=1)) / np.linalg.norm(direction, axis=1), 1
        )[:, None]
        trials = x[:, None] + _STEPS[:, None] * direction[:, None]
        found = objective(runs, trials)
        best = np.arange(len(runs)), found.argmin(axis=1)
        gain = values[runs] - found[best]
        steps[runs] = np.where(gain[:, None] > 0, trials[best] - x, 0)
        points[runs], gradients[runs] = x + steps[runs], g
        values[runs] = np.minimum(values[runs], found[best])
        failures[runs] = np.where(gain > 1e-13 * (abs(values[runs]) + 1e-9), 0, failures[runs] + 1)
        inverse[runs] = np.where((failures[runs] > 1)[:, None, None], identity, H)
    return points
