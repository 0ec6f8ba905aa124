"""One chart of a claim with obligations: the search picks a point, and inner problems answer it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from ...claims.propositions import Proposition
from ...errors import NotCertified
from ...expr.graph import sides, variables, walk
from ...expr.nodes import Expr
from ...expr.sizes import Dims
from ...kernel.certificates import certify
from ...kernel.evaluator import Rows
from ...kernel.obligations import as_claim, owed
from ...kernel.proofs.records import Record
from ...kernel.reals import Undefined
from ...lowering.instances import Instance
from ...lowering.real_form import carrier, uncarried
from ...numeric import Floats, Layout, Program
from ...operations.logic import COMPARISON, truth
from ...operations.piecewise import minimum
from ...operations.quantifiers import SUP_OVER
from ...results import Witness
from ..charts import Chart, solved_charts
from ..charts.cases import cases
from ..charts.margins import feasibility
from ..screening.measures import outputs
from ..screening.space import Space, as_point
from ..searchers.mutation import mutate
from ..searchers.sampling import Sampler
from .minimising import RESOLUTION, InnerProblem

_STARTS, _MANY_STARTS, _PARENTS, _MOST_CHARTS = 4, 24, 8, 4
_DRAWS, _ROUNDING = 40, 1e-11
# Values far from 1, or near the edge of a strict hypothesis, make stiff inner problems.
_TAME = 30.0


@dataclass(frozen=True)
class Round:
    """Points that meet the hypotheses, with each bound at the best inner value that was found."""

    points: Floats
    margins: Floats
    """For each link, with the inner values moved by their resolution. Below 0 is a suspect."""
    guides: Floats

    def __add__(self, other: Round) -> Round:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Round(*map(np.concatenate, pairs))


def games(claim: Proposition, instance: Instance, dims: Dims, rng: Generator) -> list[Game]:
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
    return [
        Game(claim, instance, Space(c, outputs(c), dims), outer, problems, rng)
        for c in charts[-_MOST_CHARTS:]
    ]


@dataclass
class Game:
    """`problems` gives each bound its value, from those of the variables that `outer` places."""

    claim: Proposition
    instance: Instance
    space: Space
    outer: Layout
    problems: dict[Expr, InnerProblem]
    rng: Generator
    ties_count: bool = True
    """Whether an inner point that breaks a "for all" only to within the resolution does."""

    def __post_init__(self) -> None:
        chart, places = self.space.chart, self.space.layout.places
        used = variables(sides([*chart.links, *chart.tested]))
        self._columns = {b: int(places[chart.values[b]][0, 0]) for b in self.problems if b in used}
        strict = (r for r in [*chart.built, *chart.tested] if r.kind == "<")
        own = (r for r in strict if not self._columns.keys() & variables(sides([r])))
        clearance = self.space.charted(minimum(1, *map(feasibility, own)))
        self._clearance = Program([clearance], self.space.layout, self.space.dims)
        # A tie decides nothing about a strict comparison, so only a real inner point can.
        nodes = walk(map(truth, self.instance.links))
        self._strict = set(variables(n for n in nodes if n.op is COMPARISON and n.data == "<"))

    def play(self, link: int, count: int, rounds: int) -> Round:
        """Sample, and then mutate the points at which a link comes nearest to failing."""
        shape = (_DRAWS * count, self.space.layout.width)
        generic = self.rng.standard_normal(shape) * 10 ** self.rng.uniform(-1, 0.7, (shape[0], 1))
        drawn: list[Floats] = [
            generic,
            self.rng.integers(-2, 3, shape).astype(float),
            Sampler(self.space)(self.rng, shape[0]),
        ]
        seen = self.answered(np.concatenate([self._usable(each, count // 3) for each in drawn]))
        for _ in range(rounds):
            if not len(seen.points) or seen.margins[:, link].min() < -1e-3:
                break
            parents = seen.points[np.argsort(seen.guides[:, link], kind="stable")[:_PARENTS]]
            children = mutate(self.rng, self.space.layout, parents, seen.points, 4 * count)
            seen += self.answered(self._usable(children, count // 2))
        return seen

    def _usable(self, points: Floats, count: int) -> Floats:
        """Some that differ, are of moderate size, and may meet the hypotheses."""
        points = self._with_bounds(points[: 4 * count] if self.space.projection else points, 1)
        points = self.space.projection(points) if self.space.projection else points
        points = self._with_bounds(points, 1)
        values = abs(self.space.variables(points, self.outer))
        sizes = np.array([values[:, span].max(axis=1) for span in self.outer.spans()])
        tame = ((sizes == 0) | (abs(np.log(sizes)) < np.log(_TAME))).all(axis=0)
        possible = self.space.read(self._with_bounds(points, 1e9)).admissible
        possible |= self.space.read(points).admissible
        tame &= self._clearance(points)[0] > 1 / _TAME**2
        # The hypotheses themselves may call for extreme values.
        points = points[possible & tame if (possible & tame).sum() >= count else possible]
        return points[np.sort(np.unique(points, axis=0, return_index=True)[1])][:count]

    def _with_bounds(self, points: Floats, values: Floats | float) -> Floats:
        changed = points.copy()
        changed[:, [*self._columns.values()]] = values
        return changed

    def answered(self, points: Floats, starts: int = _STARTS) -> Round:
        """Those that meet the hypotheses once the inner problems are solved."""
        outer = self.space.variables(points, self.outer)
        found, moved = np.zeros((2, len(points), len(self._columns)))
        for place, bound in enumerate(self._columns if len(points) else ()):
            found[:, place], moved[:, place] = self._answer(bound, outer, starts)
        points = self._with_bounds(points, found)
        kept = self.space.read(points).admissible
        points, eased = points[kept], self._with_bounds(points, moved)[kept]
        readings = self.space.read(eased)
        errors = self.space.errors(eased, readings.slack, readings.scale, 2)
        clear = readings.admissible & (abs(readings.slack) > errors)
        margins = np.where(clear, readings.slack / readings.scale, 0)
        return Round(points, margins.T, readings.guide.T)

    def _answer(self, bound: Expr, outer: Floats, starts: int) -> tuple[Floats, Floats]:
        """A bound's value at the best inner point, and that moved by what may have been missed."""
        least, typical = self.problems[bound].solve(outer, starts, self.rng)
        op = self.instance.obligations[bound].op
        if op.logical:
            margin = np.where(
                least < (0 if self.ties_count else -3 * RESOLUTION),
                least,
                np.clip(least, _ROUNDING, 1),
            )
            return margin, margin
        leeway = np.nan_to_num(10 * RESOLUTION * (abs(least) + typical))
        if op is SUP_OVER:
            return -least, leeway - least
        return least, least + leeway if bound in self._strict else least - leeway

    def suspects(self, seen: Round, link: int) -> Floats:
        """The points at which a link still seems to fail, after longer inner searches."""
        order = np.argsort(seen.margins[:, link], kind="stable")
        points: Floats = seen.points[order[seen.margins[order, link] < 0]]
        for starts in (_MANY_STARTS, 4 * _MANY_STARTS):
            again = self.answered(points[: 1600 // starts], starts)
            points = again.points[again.margins[:, link] < 0]
        return points

    def witness(self, suspects: Floats, link: int, attempts: int) -> Witness | None:
        """A counterexample with few digits near a suspect, whose inner problems are settled."""
        if not len(suspects):
            return None
        short = np.concatenate([np.round(suspects * k) / k for k in (1, 2, 10, 1000)] + [suspects])
        seen = self.answered(self._usable(short, 60), _MANY_STARTS)
        # The wider the margin, the easier the proof, but among wide ones the simplest is best.
        margins = seen.margins[:, link]
        order = np.argsort(margins > min(margins.min(initial=0) / 3, -_ROUNDING), kind="stable")
        for point in seen.points[order[margins[order] < 0]][:attempts]:
            with suppress(NotCertified, Undefined):
                return self._certified(self._relaxed(point, link), link)
        return None

    def _relaxed(self, point: Floats, link: int) -> Floats:
        """The point with each bound a short number, well below the infimum where there is room."""
        obligations = self.instance.obligations
        for left, (bound, column) in enumerate(reversed(self._columns.items())):
            value, trials = point[column], np.tile(point, (60, 1))
            trials[:, column] = value - (abs(value) + 1) * 2.0 ** -np.arange(-3, 57)
            readings = self.space.read(trials)
            room = value - trials[readings.admissible & (readings.slack[link] < 0), column].min(
                initial=value
            )
            room /= len(self._columns) - left
            digits = 1 - int(np.floor(np.log10(room))) if room else 6
            point = point.copy()
            point[column] = (
                -float(value < 0)
                if obligations[bound].op.logical
                else round(value - 0.8 * room, digits)
            )
        return point

    def _certified(self, point: Floats, link: int) -> Witness:
        dims, instance = self.space.dims, self.instance
        exact = self.space.exact_variables(as_point(point))
        rows = {v: uncarried(v, exact[carrier(v)]) for v in instance.variables}
        values = {v.data.name: x if v.shape else x[0][0] for v, x in rows.items()}
        return certify(self.claim, dims, values, link, proofs=_proofs(instance, exact, link))


def _proofs(claim: Instance, point: dict[Expr, Rows], link: int) -> dict[str, Record]:
    """Those that the provers find for the obligations at a point."""
    # Here, since the provers are steered by a search.
    from ...provers.driver import attempt

    outcomes = {
        name: attempt(as_claim(problem, point)) for name, problem in owed(claim, point, link)
    }
    return {name: outcome.records[0] for name, outcome in outcomes.items() if outcome.proved}
