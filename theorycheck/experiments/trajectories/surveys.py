"""The runs made at each setting of a trajectory claim, and how a report shows them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...expr.typeset import text
from ...results import Figure, Panel, Series, Table
from ..points import Point, show
from .steps import Watch, spread

_ROWS = 12

Run = Sequence[Watch]


@dataclass(frozen=True)
class Setting:
    """The runs at one point of the parameters, where the claim may fail with chance `allowed`."""

    point: Point
    allowed: float
    runs: list[Run]

    @property
    def failures(self) -> int:
        """The runs that broke some link."""
        return sum(any(seen.violated for seen in run) for run in self.runs)

    @property
    def worst(self) -> tuple[int, Watch]:
        """The number of the run with the least margin, and the link that has it."""
        watches = ((number, seen) for number, run in enumerate(self.runs) for seen in run)
        return min(watches, key=lambda pair: pair[1].worst.margin)

    @property
    def margin(self) -> float:
        """The least margin of any step."""
        return self.worst[1].worst.margin

    @property
    def frequency(self) -> float:
        """The share of the runs that broke some link."""
        return self.failures / len(self.runs)

    @property
    def at(self) -> str:
        """The point, as the end of a sentence."""
        return f" at {show(self.point)}" if self.point else ""


def survey_table(survey: Sequence[Setting]) -> Table:
    """The first settings, each with its worst step."""
    rows: list[list[Any]] = []
    for setting in survey[:_ROWS]:
        number, seen = setting.worst
        place = [seen.worst.margin, number, int(seen.worst.t)] if seen.judged else [None] * 3
        failed = f"{setting.failures} of {len(setting.runs)}"
        rows.append([show(setting.point), failed, *place])
    return Table(
        title="The settings with the least margins" if len(survey) > _ROWS else "Each setting",
        columns=["Setting", "Runs that fail", "Worst margin", "Run", "Step"],
        rows=rows,
    )


def figures(setting: Setting) -> list[Figure]:
    """The two sides and the margin along the setting's worst run, if it has more than one step."""
    number, seen = setting.worst
    if seen.judged < 2:
        return []
    kept = {seen.worst, *(seen.plotted[i] for i in spread(len(seen.plotted)))}
    margins, t, lhs, rhs = map(list, zip(*sorted(kept, key=lambda step: step.t), strict=True))
    left, right = (f"{text(side):.60}" for side in (seen.link.lhs, seen.link.rhs))
    panel = partial(
        Panel,
        xlabel="step",
        xscale="log" if 0 < t[0] < t[-1] / 100 else "linear",
        marks={"worst": seen.worst.t},
    )
    sides = [Series(label=left, x=t, y=lhs), Series(label=right, x=t, y=rhs, style="dashed")]
    positive = min(lhs + rhs) > 0
    panels = [
        panel(ylabel="the two sides", series=sides, yscale="log" if positive else "linear"),
        panel(ylabel="margin", series=[Series(label="margin", x=t, y=margins)]),
    ]
    caption = f"Run {number}{setting.at}."
    return [Figure(title="The run with the least margin", panels=panels, caption=caption)]
