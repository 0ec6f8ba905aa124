"""Claims about every step of an iterative method, over many seeded runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Unpack

from ...claims.base import Metadata
from ...claims.regions import Given, Relations, relations
from ...errors import InputError
from ...expr.graph import sides, variables
from ...expr.nodes import Operand, Relation
from ...expr.notation import Binding
from ...expr.operands import as_scalar
from ...expr.reference import evaluate
from ...expr.symbols import checked_tex
from ...expr.typeset import Typesetter
from ...results import Description, Finding
from ...settings import Settings
from ..confidence import scaled
from ..parametric import Parametric
from ..points import Grid, Point, arguments, grid_points, key, show
from .recurrence import decide_by_runs
from .steps import Steps, Watch, stretches, watch
from .surveys import Setting


class Trajectory(Parametric):
    """The claim that `conclusion` holds at every step of a run, at each point of `over`.

    `simulate(rng, n, ...)` makes one run and is passed the parameters that it names. It returns a
    dict with an array for each quantity that the claim mentions, one entry per step. A long run
    yields such dicts, a stretch at a time. Steps are numbered by `t`, from 0 unless the run
    gives its own.

    Only steps that meet `when` are judged, and only points that meet `given`. `failure` is the
    probability with which the claim lets a run break it. `runs` is the number at each point.
    `rounding` is the absolute error of the quantities, for when they are small from the start but
    computed from large numbers. `where` defines them for the reader, in LaTeX.
    """

    kind = "trajectory"

    def __init__(
        self,
        id: str,
        simulate: Callable[..., Steps | Iterable[Steps]],
        conclusion: Relations,
        *,
        over: Grid | None = None,
        when: Relations = (),
        failure: Operand = 0,
        runs: int = 20,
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
        if not (isinstance(runs, int) and runs > 0):
            raise InputError(f"Trajectory {id} has runs = {runs!r}; give a positive int.")
        self.simulate, self.runs, self.where = simulate, runs, tuple(map(checked_tex, where))
        self.points = grid_points({} if over is None else over)
        self._kinds, self._link_count = [relation.kind for relation in stated], len(links)
        fixed = variables([limits[0], *sides(self.hypotheses)])
        self._varying = [v.data.name for v in variables(self.formulas) if v not in fixed]
        self.require(self.points, free=self._varying)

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
        links, when = self.links, self.when

        def follow(point: Point, number: int, fresh: bool) -> list[Watch]:
            passed = arguments(self.simulate, point, skip=1)
            output = self.simulate(settings.rng(self.id, key(point), fresh, number), **passed)
            steps = stretches(output, point, [name for name in self._varying if name not in point])
            return watch(steps, links, when, self.formulas[1], whole=not fresh)

        points = [point for point in self.points if not self.unmet(point)]
        if not points:
            return self.out_of_bounds(self.points)
        numbers = range(scaled(self.runs, settings, 1))
        survey = [
            Setting(point, self._allowed(point), [follow(point, i, False) for i in numbers])
            for point in points
        ]
        return decide_by_runs(survey, lambda point, number: follow(point, number, True))

    def _allowed(self, point: Point) -> float:
        allowed = float(evaluate(self.formulas[0], point))
        if not allowed >= 0:
            raise InputError(
                f"Claim {self.id} has the failure probability {allowed} at {show(point)}. "
                "Leave that point out, or exclude it with `given`."
            )
        return allowed
