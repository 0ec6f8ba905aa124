"""The tables and the figure that a report shows of a trajectory claim."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ...expr.nodes import Relation
from ...expr.typeset import text
from ...results import Figure, Panel, Series, Table
from ..points import recorded, show
from .samples import Sample, Worst

_ROWS = 12


def settings_table(samples: Sequence[Sample]) -> Table:
    """The settings with the worst steps."""
    rows: list[list[Any]] = []
    for sample in sorted(samples, key=lambda sample: sample.rank)[:_ROWS]:
        worst = sample.gravest
        place = [worst.margin, worst.number, int(worst.t)] if worst else [None] * 3
        failed = f"{sample.failures} of {sample.runs}"
        rows.append([show(sample.point), failed, sample.allowed, *place])
    return Table(
        title="The settings with the least margins" if len(samples) > _ROWS else "Each setting",
        columns=["Setting", "Runs that fail", "Allowed probability", "Worst margin", "Run", "Step"],
        rows=rows,
    )


def coverage_table(samples: Sequence[Sample]) -> Table:
    """The range of each parameter, over the drawn set-ups at which a step was judged."""
    points = [sample.point for sample in samples if sample.gravest]
    rows: list[list[Any]] = []
    for name in dict.fromkeys(name for point in points for name in point):
        values = [point[name] for point in points if name in point]
        rows.append([name, len(set(values)), _spread(values)])
    return Table(
        title="What the drawn settings covered",
        columns=["Parameter", "Distinct values", "Range"],
        rows=rows,
        caption=f"A step was judged at {len(points):,} of the {len(samples):,} settings.",
    )


def _spread(values: Sequence[Any]) -> str:
    if any(isinstance(value, str) for value in values):
        counts = Counter(values).most_common(_ROWS)
        return ", ".join(f"{value} ({count})" for value, count in counts)
    entries = np.concatenate([np.array(value, float).ravel() for value in values])
    if not entries.size:
        return "no entries"
    least, median, greatest = np.quantile(entries, [0, 0.5, 1], method="lower")
    spread = f"{least:.3g} to {greatest:.3g}, median {median:.3g}"
    return f"entries {spread}" if np.ndim(values[0]) else spread


def setup_table(sample: Sample) -> Table:
    """The set-up that a failure shrank to, in full."""
    return Table(
        title="The simplest failing setting that was found",
        columns=["Parameter", "Value"],
        rows=[[name, str(value)] for name, value in recorded(sample.point).items()],
    )


def steps_table(worst: Worst) -> Table:
    """The quantities at the worst step, and at a few before it."""
    rows = zip(*(column.tolist() for column in worst.steps.values()), strict=True)
    return Table(
        title=f"The run with seed {worst.seed}, up to the step that breaks the claim",
        columns=list(worst.steps),
        rows=[[t if t % 1 else int(t), *quantities] for t, *quantities in rows],
    )


def figures(sample: Sample, links: Sequence[Relation]) -> list[Figure]:
    """The two sides and the margin along the setting's worst run, if it has more than one step."""
    worst = sample.gravest
    if worst is None or len(worst.curve[0]) < 2:
        return []
    t, lhs, rhs, margins = worst.curve
    left, right = (f"{text(side):.60}" for side in (links[worst.link].lhs, links[worst.link].rhs))
    panel = partial(
        Panel,
        xlabel="step",
        xscale="log" if 0 < t[0] < t[-1] / 100 else "linear",
        marks={"worst": worst.t},
    )
    sides = [Series(label=left, x=t, y=lhs), Series(label=right, x=t, y=rhs, style="dashed")]
    positive = min(lhs + rhs) > 0
    panels = [
        panel(ylabel="the two sides", series=sides, yscale="log" if positive else "linear"),
        panel(ylabel="margin", series=[Series(label="margin", x=t, y=margins)]),
    ]
    caption = f"Run {worst.number}{sample.at}."
    return [Figure(title="The run with the least margin", panels=panels, caption=caption)]
