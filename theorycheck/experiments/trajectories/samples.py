"""The runs made at one setting of a trajectory claim."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..points import Point, show
from .recording import Columns
from .steps import Status, Trace, gravest

_PLOTTED = 60
_LEADING_UP = 5


class Worst(NamedTuple):
    """The worst step of link number `link` in a run. The least of these is the gravest.

    `steps` has the run's quantities up to that step, and `curve` a few steps of the whole run.
    """

    gravity: int
    margin: float
    number: int
    link: int
    seed: int
    lhs: float
    rhs: float
    tolerance: float
    steps: Columns
    curve: list[list[float]]

    @property
    def t(self) -> float:
        """The number of the step."""
        return float(self.steps["t"][-1])


@dataclass
class Sample:
    """The runs at one point of the parameters, where the claim may fail with chance `allowed`.

    `follow(number)` makes a run, and gives its seed, its quantities and the trace of each link.
    `outcomes` counts the runs by their gravest step, and `counts` the steps of each link.
    """

    point: Point
    allowed: float
    follow: Callable[[int], tuple[int, Columns, list[Trace]]]
    outcomes: Counter[Status] = field(default_factory=Counter)
    counts: dict[int, Counter[Status]] = field(default_factory=lambda: defaultdict(Counter))
    worst: dict[int, Worst] = field(default_factory=dict)

    def extend(self, runs: int, least: Status = Status.BROKEN) -> int:
        """Make so many more runs, and count those with a step as grave as `least`."""
        before = self.as_grave_as(least)
        for number in range(self.runs, self.runs + runs):
            seed, columns, traces = self.follow(number)
            self.outcomes[gravest(traces)] += 1
            for link, trace in enumerate(traces):
                self.counts[link].update(trace.counts)
                if (at := trace.worst) is not None:
                    rank = -trace.status[at], trace.margins[at]
                    if link not in self.worst or rank < self.worst[link][:2]:
                        self.worst[link] = _excerpt(columns, trace, at, number, link, seed)
        return self.as_grave_as(least) - before

    def as_grave_as(self, least: Status) -> int:
        """The runs that have a step with this status or a worse one."""
        return sum(runs for status, runs in self.outcomes.items() if status >= least)

    @property
    def runs(self) -> int:
        """The runs made."""
        return self.outcomes.total()

    @property
    def failures(self) -> int:
        """The runs that break some link."""
        return self.outcomes[Status.BROKEN]

    @property
    def borderline(self) -> int:
        """The runs whose worst violation may be rounding, and may not."""
        return self.outcomes[Status.BORDERLINE]

    @property
    def steps(self) -> int:
        """The steps of all the runs, judged or not."""
        return self.counts[0].total()

    @property
    def gravest(self) -> Worst | None:
        """The worst step of any link, if a step was judged."""
        return min(self.worst.values(), default=None)

    @property
    def rank(self) -> tuple[float, ...]:
        """A key that puts the setting with the worst step first."""
        return self.gravest[:2] if self.gravest else (math.inf,)

    @property
    def at(self) -> str:
        """The point, as the end of a sentence."""
        return f" at {show(self.point)}" if self.point else ""


def _excerpt(columns: Columns, trace: Trace, at: int, number: int, link: int, seed: int) -> Worst:
    judged = np.flatnonzero((trace.status >= Status.HELD) & (trace.status != Status.NOT_FINITE))
    # Places that suit both linear and logarithmic axes.
    places = np.array([space(1, len(judged), _PLOTTED) for space in (np.linspace, np.geomspace)])
    kept = np.union1d(judged[places.round().astype(int) - 1], [at])
    curves = columns["t"], trace.lhs, trace.rhs, trace.margins
    last = slice(max(at - _LEADING_UP, 0), at + 1)
    steps = {name: column[last].astype(float) for name, column in columns.items()}
    gravity, margin = -int(trace.status[at]), float(trace.margins[at])
    lhs, rhs, tolerance = (float(x[at]) for x in (trace.lhs, trace.rhs, trace.tolerance))
    curve = [curve[kept].tolist() for curve in curves]
    return Worst(gravity, margin, number, link, seed, lhs, rhs, tolerance, steps, curve)
