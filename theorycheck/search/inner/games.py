"""One chart of a claim with obligations: the search picks a point, and inner problems answer it."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ...expr.graph import sides, variables, walk
from ...expr.nodes import Expr
from ...expr.sizes import Dims
from ...lowering.instances import Instance
from ...lowering.real_form import carrier
from ...numeric import Floats, Layout, Program
from ...operations.logic import COMPARISON, truth
from ...operations.piecewise import minimum
from ...operations.quantifiers import SUP_OVER
from ..charts import Chart, solved_charts
from ..charts.cases import cases
from ..charts.margins import feasibility
from ..screening.measures import outputs
from ..screening.space import Space
from ..searchers.mutation import mutate
from ..searchers.sampling import Sampler
from .descent import RESOLUTION, ROUNDING
from .problems import InnerProblem, Minima

MANY_STARTS = 24
_STARTS, _PARENTS, _MOST_CHARTS, _DRAWS = 4, 8, 4, 40
_NEIGHBOURS, _MOST_ZOOMS = 12, 24
# Values far from 1, or near the edge of a strict hypothesis, make stiff inner problems.
_TAME = 30.0


@dataclass(frozen=True)
class Round:
    """Points that may meet the hypotheses, with each bound at the best inner value found.

    That value is known only to within the resolution, so there are two readings of each link.
    """

    points: Floats
    margins: Floats
    """Where all that floats cannot tell goes the claim's way. Below 0 is a suspect."""
    guides: Floats
    """Where none of it does."""
    met: NDArray[np.bool_]
    """Whether the hypotheses are met, in the first reading."""
    risks: Floats
    """The greatest of the inner problems' risks."""

    def __add__(self, other: Round) -> Round:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Round(*map(np.concatenate, pairs))

    def __getitem__(self, chosen: NDArray[np.bool_]) -> Round:
        return Round(*(each[chosen] for each in vars(self).values()))

    def closest(self, link: int) -> Floats:
        """The points, first those at which a link comes nearest to failing."""
        return self.points[np.argsort(self.guides[:, link], kind="stable")]


def games(instance: Instance, dims: Dims, rng: Generator) -> list[Game]:
    """One for each chart. A chart leaves the bounds free, and only tests what mentions one."""
    outer = Layout(map(carrier, instance.variables), dims)
    problems = {
        bound: InnerProblem(binder, outer) for bound, binder in instance.obligations.items()
    }
    charts: list[Chart] = []
    for case, premise in cases(instance):
        late = [r for r in case.hypotheses if problems.keys() & variables(sides([r]))]
        early = replace(case, hypotheses=[r for r in case.hypotheses if r not in late])
        for chart in solved_charts(early, dims)[:2]:
            tested = [*chart.tested, *map(instance.real.relation, late)]
            charts.append(replace(chart, tested=tested, premise=premise))
    spaces = (Space(chart, outputs(chart), dims) for chart in charts[-_MOST_CHARTS:])
    return [Game(instance, space, outer, problems, rng) for space in spaces]


@dataclass
class Game:
    """`problems` gives each bound its value, from those of the variables that `outer` places."""

    instance: Instance
    space: Space
    outer: Layout
    problems: dict[Expr, InnerProblem]
    rng: Generator

    def __post_init__(self) -> None:
        chart, places = self.space.chart, self.space.layout.places
        used = variables(sides([*chart.links, *chart.tested]))
        self.columns = {b: int(places[chart.values[b]][0, 0]) for b in self.problems if b in used}
        """The place in a point of each bound that matters."""
        strict = (r for r in [*chart.built, *chart.tested] if r.kind == "<")
        own = (r for r in strict if not self.columns.keys() & variables(sides([r])))
        clearance = self.space.charted(minimum(1, *map(feasibility, own)))
        self._clearance = Program([clearance], self.space.layout, self.space.dims)
        nodes = walk(map(truth, self.instance.links))
        self._strict = set(variables(n for n in nodes if n.op is COMPARISON and n.data == "<"))

    def sampled(self, count: int, degenerate: int = 0) -> Round:
        """Generic, whole and structured points, and some whose entries are 0 and ±1."""
        shape = (_DRAWS * count, self.space.layout.width)
        generic = self.rng.standard_normal(shape) * 10 ** self.rng.uniform(-1, 0.7, (shape[0], 1))
        whole = self.rng.integers(-2, 3, shape).astype(float)
        drawn = [generic, whole, Sampler(self.space)(self.rng, shape[0])]
        sparse = self.rng.choice([-1.0, 0, 0, 1], (4 * degenerate, shape[1]))
        chosen = [
            *(self.usable(each, count // 3) for each in drawn),
            self.usable(sparse, degenerate),
        ]
        return self.confirmed(np.concatenate(chosen))

    def pursued(self, seen: Round, link: int, count: int, rounds: int) -> Round:
        """With mutants of the points at which a link comes nearest to failing, and neighbours."""
        for _ in range(rounds):
            if not len(seen.points) or seen.margins[:, link].min() < -1e-3:
                return seen
            parents = seen.closest(link)[:_PARENTS]
            children = mutate(self.rng, self.space.layout, parents, seen.points, 4 * count)
            seen += self.confirmed(self.usable(children, count // 2))
        radius, misses = 0.1, 0
        for _ in range(_MOST_ZOOMS if rounds else 0):
            # Only a margin that keeps falling towards 0 may hide a narrow dip below it.
            if not 0 < (least := seen.guides[:, link].min(initial=1)) < 0.1 or misses > 2:
                break
            centre = seen.closest(link)[0]
            moves = self.rng.standard_normal((_NEIGHBOURS, len(centre))) * (abs(centre) + 0.1)
            moves *= radius * 10 ** self.rng.uniform(-1, 0.3, (_NEIGHBOURS, 1))
            around = self.usable(centre + np.vstack([moves, -moves]), 2 * _NEIGHBOURS)
            seen += self.confirmed(around)
            gain = seen.guides[:, link].min() / least
            radius, misses = radius * max(gain, 0.1) ** 0.5, (misses + 1) * (gain > 0.8)
            radius /= 3 if gain == 1 else 1
        return seen

    def usable(self, points: Floats, count: int) -> Floats:
        """Some that differ, are of moderate size, and may meet the hypotheses."""
        points = self._with_bounds(points[: 4 * count] if self.space.projection else points, 1)
        points = self.space.projection(points) if self.space.projection else points
        points = self._with_bounds(points, 1)
        values = abs(self.space.variables(points, self.outer))
        sizes = np.array([values[:, span].max(axis=1) for span in self.outer.spans])
        tame = ((sizes == 0) | (abs(np.log(sizes)) < np.log(_TAME))).all(axis=0)
        possible = self.space.read(self._with_bounds(points, 1e9)).admissible
        possible |= self.space.read(points).admissible
        tame &= self._clearance(points)[0] > 1 / _TAME**2
        # The hypotheses themselves may call for extreme values.
        points = points[possible & tame if (possible & tame).sum() >= count else possible]
        return points[np.sort(np.unique(points, axis=0, return_index=True)[1])][:count]

    def _with_bounds(self, points: Floats, values: Floats | float) -> Floats:
        changed = points.copy()
        changed[:, [*self.columns.values()]] = values
        return changed

    def solved(self, points: Floats, starts: int) -> dict[Expr, Minima]:
        """The inner problem of each bound, at some points."""
        outer = self.space.variables(points, self.outer)
        return {b: self.problems[b].solve(outer, starts, self.rng) for b in self.columns}

    def answered(self, points: Floats, starts: int = _STARTS) -> Round:
        """Those that may meet the hypotheses once the inner problems are solved."""
        harsh, lenient = np.zeros((2, len(points), len(self.columns)))
        risks = np.zeros(len(points))
        for place, each in enumerate(self.solved(points, starts).items() if len(points) else ()):
            harsh[:, place], lenient[:, place] = self.values(*each)
            risks = np.maximum(risks, each[1].risks)
        points, eased = (self._with_bounds(points, values) for values in (harsh, lenient))
        kept = (found := self.space.read(points)).admissible
        points, eased = points[kept], eased[kept]
        readings = self.space.read(eased)
        errors = self.space.errors(eased, readings.slack, readings.scale, 2)
        clear = readings.admissible & (abs(readings.slack) > errors)
        margins = np.where(clear, readings.slack / readings.scale, 0)
        return Round(points, margins.T, found.guide.T[kept], readings.admissible, risks[kept])

    def confirmed(self, points: Floats) -> Round:
        """The same, with longer inner searches at the suspects. A false one would end the game."""
        seen = self.answered(points)
        for starts in (MANY_STARTS, 4 * MANY_STARTS):
            least = seen.margins.min(axis=1)
            if len(suspects := seen.points[np.argsort(least, kind="stable")][: (least < 0).sum()]):
                seen = seen[least >= 0] + self.answered(suspects[: 1600 // starts], starts)
        return seen

    def values(self, bound: Expr, minima: Minima) -> tuple[Floats, Floats]:
        """A bound's value at the best inner point, and that moved by what may have been missed."""
        least, op = minima.least, self.instance.obligations[bound].op
        if op.logical:
            unbroken = np.clip(least + 3 * RESOLUTION, 10 * ROUNDING, 1)
            harsh, lenient = (np.where(least < x, least, unbroken) for x in (-3 * RESOLUTION, 0))
            return harsh, lenient
        leeway = np.nan_to_num(10 * RESOLUTION * (abs(least) + minima.typical))
        if op is SUP_OVER:
            return leeway - least, leeway - least
        return least, least + leeway * self.lean(bound)

    def lean(self, bound: Expr) -> int:
        """The way in which an infimum is moved. A tie does not meet a strict comparison."""
        return 1 if bound in self._strict else -1

    def suspects(self, seen: Round, link: int) -> Floats:
        """The points at which a link seems to fail, the worst first."""
        order = np.argsort(seen.margins[:, link], kind="stable")
        points: Floats = seen.points[order[seen.margins[order, link] < 0]]
        return points
