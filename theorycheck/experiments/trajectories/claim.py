"""Claims about every step of an iterative method, over many seeded runs."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack, cast

from numpy.random import default_rng

from ...claims.base import Metadata
from ...claims.regions import Given
from ...errors import InputError
from ...expr.graph import dimensions, sides, variables
from ...expr.nodes import Operand, Relation
from ...expr.notation import Binding
from ...expr.operands import Relations, as_scalar, relations
from ...expr.typeset import Typesetter
from ...results import Description, Finding
from ...settings import Settings
from ..confidence import scaled
from ..formulas import evaluate
from ..labels import definitions
from ..parametric import Parametric
from ..points import Grid, Point, grid_points, is_strategy, key, recorded, show
from .exhibits import coverage_table, figures, settings_table, setup_table, steps_table
from .recording import Columns, Steps, joined
from .running import Runner
from .samples import Sample
from .setups import Exploration, stored
from .verdict import BUDGET, decide

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_RUNS, _EXAMPLES = 20, 100
# Short runs are cheap, so a claim that allows no failure gets this many, within these steps.
_SHORT_RUNS, _SHORT_STEPS = 300, 10_000


class Trajectory(Parametric):
    """The claim that `conclusion` holds at every step of a run, at each point of `over`.

    `simulate(rng, n, ...)` makes one run and is passed the parameters that it names. It returns a
    dict with an array for each quantity that the claim mentions, one entry per step. A long run
    yields such dicts, a stretch at a time. Steps are numbered by `t`, from 0 unless the run
    gives its own.

    `over` is a grid, or a Hypothesis strategy for dicts of parameters. Then `examples` of them
    are drawn, and one whose run refutes the claim is shrunk.

    Only steps that meet `when` are judged, and only points that meet `given`. `failure` is the
    probability with which the claim lets a run break it. `runs` is the least number at each
    point. `rounding` is an absolute error of the sides, beyond what the values themselves show.
    `where` defines the quantities for the reader, in LaTeX.
    """

    kind = "trajectory"

    def __init__(
        self,
        id: str,
        simulate: Callable[..., Steps | Iterable[Steps]],
        conclusion: Relations,
        *,
        over: Grid | SearchStrategy[Any] | None = None,
        examples: int | None = None,
        when: Relations = (),
        failure: Operand = 0,
        runs: int | None = None,
        rounding: Operand = 0,
        where: Sequence[str] = (),
        given: Given = (),
        **metadata: Unpack[Metadata],
    ) -> None:
        links = relations(conclusion, f"The conclusion of claim {id}")
        stated = (*links, *relations(when, "`when`"))
        limits = as_scalar(failure, "A probability"), as_scalar(rounding, "A rounding error")
        super().__init__(id, [*limits, *sides(stated)], given, **metadata)
        if not callable(simulate):
            raise InputError(f"Trajectory {id} needs a function, simulate(rng, ...), after its id.")
        if not links:
            raise InputError(f"Claim {id} concludes nothing; give it a relation.")
        for name, count in {"runs": runs, "examples": examples}.items():
            if not (count is None or (isinstance(count, int) and count > 0)):
                raise InputError(f"Trajectory {id} has {name} = {count!r}; give a positive int.")
        drawn = is_strategy(over)
        if examples and not drawn:
            raise InputError(f"Trajectory {id} has `examples`, so `over` must be a strategy.")
        self.simulate, self.runs, self.where = simulate, runs, definitions(where)
        self.strategy = cast("SearchStrategy[Any]", over) if drawn else None
        self.points = [] if drawn else grid_points({} if over is None else cast("Grid", over))
        self.examples = examples or _EXAMPLES
        self._kinds, self._link_count = [relation.kind for relation in stated], len(links)
        fixed = variables([limits[0], *sides(self.hypotheses)])
        self._varying = [v.data.name for v in variables(self.formulas) if v not in fixed]
        self._require(self.points)

    def _require(self, points: Sequence[Point]) -> None:
        self.require(points, free=self._varying)
        stepwise = self.formulas[1:]
        names = [dim.name for dim in dimensions(stepwise)]
        names += [variable.data.name for variable in variables(stepwise)]
        if "t" in names and any("t" in point for point in points):
            raise InputError(
                f"In trajectory {self.id}, t is the step number, and `over` has a t too. "
                "Rename the parameter."
            )

    @property
    def links(self) -> list[Relation]:
        """The relations that are claimed of each step."""
        return self._relations[: self._link_count]

    @property
    def when(self) -> list[Relation]:
        """The relations that select the steps to judge."""
        return self._relations[self._link_count :]

    @property
    def _relations(self) -> list[Relation]:
        # They are kept as formulas, which is where an overridden constant is rewritten.
        return list(map(Relation, self._kinds, self.formulas[2::2], self.formulas[3::2]))

    def describe(self) -> Description:
        typeset = Typesetter(self.roots)
        links, when = ([typeset.relation(r) for r in group] for group in (self.links, self.when))
        text = "; ".join(link.text for link in links) + " at every step"
        scope = r"\forall t"
        if when:
            text += " with " + " and ".join(condition.text for condition in when)
            scope += r" \text{ with } " + r",\ ".join(condition.tex for condition in when)
        formulas = [rf"{link.tex} \quad {scope}" for link in links]
        if (failure := typeset.formulas[self.formulas[0]]).text != "0":
            text += f", except with probability {failure.text}"
            chance = failure.bound(Binding.PRODUCT).tex
            formulas = [rf"\mathbb{{P}}\left({f}\right) \ge 1 - {chance}" for f in formulas]
        return self.description(typeset, text, formulas, self.where)

    def run(self, settings: Settings) -> Finding:
        if self.strategy is not None:
            return self._explored(self.strategy, settings)
        points = [point for point in self.points if not self.unmet(point)]
        if not points:
            return self.out_of_bounds(self.points)
        runs = scaled(self.runs or _RUNS, settings, 1)
        return self._decided([self._sample(settings, p, key(p), runs) for p in points], settings)

    def _explored(self, strategy: SearchStrategy[Any], settings: Settings) -> Finding:
        def start(point: Point, stream: int) -> Sample | None:
            self._require([point])
            if self.unmet(point):
                return None
            return self._sample(settings, point, stream, self.runs or 1)

        found, examples = Exploration(start), scaled(self.examples, settings, 1)
        found.explore(strategy, examples, int(settings.rng(self.id).integers(2**63)))
        if not found.drawn:
            return self.out_of_bounds(found.skipped)
        if not found.simplest:
            # A strategy with few values runs out of them, and then they share the runs.
            for sample in found.drawn:
                sample.extend(max(examples // len(found.drawn) - sample.runs, 0))
        finding = self._decided(found.samples, settings)
        shrunk = [setup_table(found.simplest)] if found.simplest else []
        tables = [*shrunk, coverage_table(found.drawn), *finding.tables]
        return replace(finding, tried=[*found.tried, *finding.tried], tables=tables)

    def _sample(self, settings: Settings, point: Point, stream: object, runs: int) -> Sample:
        follow = partial(self._runner(point).follow, partial(settings.rng, self.id, stream))
        sample = Sample(point, self._allowed(point), follow)
        sample.extend(runs)
        return sample

    def _decided(self, samples: Sequence[Sample], settings: Settings) -> Finding:
        if self.runs is None and not any(sample.failures or sample.allowed for sample in samples):
            share = _SHORT_STEPS / max(sum(sample.steps for sample in samples), 1)
            runs = math.ceil(min(_SHORT_RUNS / len(samples), share * samples[0].runs))
            for sample in samples:
                sample.extend(max(scaled(runs, settings, 1) - sample.runs, 0))
        finding, shown = decide(samples, scaled(BUDGET, settings, BUDGET))
        failed = [steps_table(shown.gravest)] if finding.run and shown.gravest else []
        tables = [*failed, settings_table(samples)]
        return replace(finding, tables=tables, figures=figures(shown, self.links))

    def replay(self, seed: int, setting: Point | None = None) -> Columns:
        """The run with this seed at a point of `over`: an array for `t` and for each quantity.

        A refutation gives both arguments, in its reason and as `result.run`.
        """
        parts = list(self._runner(self._point(setting or {})).stretches(default_rng(seed)))
        return joined(parts, list(parts[0]) if parts else [])

    def _point(self, setting: Point) -> Point:
        if self.strategy is not None:
            return stored(setting)
        for point in self.points:
            if recorded(point) == recorded(setting):
                return point
        raise InputError(
            f"Claim {self.id} has no setting {setting!r:.200}. Give a point of `over` in full, "
            f"such as {recorded(self.points[0]) if self.points else {}}."
        )

    def _runner(self, point: Point) -> Runner:
        return Runner(self.simulate, point, self._varying, self.links, self.when, self.formulas[1])

    def _allowed(self, point: Point) -> float:
        allowed = float(evaluate(self.formulas[0], point))
        if not allowed >= 0:
            raise InputError(
                f"Claim {self.id} has the failure probability {allowed} at {show(point)}. "
                "Leave that point out, or exclude it with `given`."
            )
        return allowed
