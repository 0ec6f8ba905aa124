"""What the search has seen of one space: counts, and the points worth coming back to."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ...numeric import Floats
from ...numeric.layout import Indices
from ...numeric.machine import LANES
from .space import RESOLUTION, Readings, Space

_COPIES, _FAIR_TRIAL = 3, 300
_BEST, _OTHERS = 16, 48
_LEAKY = 0.1
_MOST_LOST, _MOST_ON_EDGES = 3000, 3
# At a minimum, a step of this share of each entry multiplies the slack by at least so much.
_STEP, _RISE = 0.03, 300


@dataclass(frozen=True)
class Ranking:
    """Points, in rising order of `margins`."""

    points: Floats
    margins: Floats

    def __len__(self) -> int:
        return len(self.margins)

    def joined(self, points: Floats, margins: Floats, rng: Generator) -> Ranking:
        """The best of these points and the new ones, a random few of the others, and the last."""
        if not len(margins):
            return self
        # Equal margins nearly always mean copies of one point, which would crowd out the rest.
        margins, order = np.unique(np.concatenate([self.margins, margins]), return_index=True)
        kept = np.arange(len(order))
        if len(kept) > _BEST + _OTHERS:
            others = rng.permutation(kept[_BEST:-1])[: _OTHERS - 1]
            kept = np.concatenate([kept[:_BEST], np.sort(others), kept[-1:]])
        return Ranking(np.concatenate([self.points, points])[order[kept]], margins[kept])


class Archive:
    """Evaluates points, and sorts those near a violation by whether rounding could explain them.

    For each link, `hits` break it by more than their rounding error, `leads` meet it by more than
    that, and `ties` are too close to call. `extremes` are the leads that meet it most amply.
    `visited` is a fair sample of the admissible points, and `outside` holds the inadmissible
    ones that came nearest.
    """

    def __init__(self, space: Space, links: list[int], rng: Generator) -> None:
        self.space, self.links, self.rng = space, links, rng
        self.evaluated = self.admissible = self.dropped = 0
        self.descents = self.steps = 0
        self.broken: Container[int] = ()
        """The links that are known to have a counterexample."""
        self.misled: set[int] = set()
        """Those whose first hits were none. The rest are kept, but not built on."""
        self.leaks = False
        """Whether points have often missed a hypothesis that the chart is built to meet."""
        self.attempted = self.projected = 0
        """The points given to projection, and the admissible ones that it moved onto the set."""
        empty = Ranking(np.empty((0, space.layout.width)), np.empty(0))
        self.hits = dict.fromkeys(links, empty)
        self.leads = dict.fromkeys(links, empty)
        self.extremes = dict.fromkeys(links, empty)
        self.ties = dict.fromkeys(links, empty)
        self.closest = dict.fromkeys(links, np.inf)
        """The least margin of a lead, or 0 if the sides agreed where floats are accurate."""
        self.visited = self.outside = empty
        self.ends = {link: [empty.points] for link in links}
        """Where descents stopped."""
        self._unevaluated = [empty.points]

    @property
    def effort(self) -> int:
        """The admissible points, with those that were projected counted at their worth."""
        return self.admissible + (self.space.worth - 1) * self.projected

    @property
    def projects(self) -> bool:
        """Whether points are projected. That stops if it never helps, and luck meets equations."""
        futile = self.attempted > _FAIR_TRIAL and self.admissible and not self.projected
        return bool(self.space.projection and not futile)

    def read(self, points: Floats) -> Readings:
        """Evaluate and count points, without keeping any."""
        readings = self.space.read(points)
        self.count(len(points), int(readings.admissible.sum()), int((~readings.finite).sum()))
        return readings

    def count(self, evaluated: int, admissible: int, dropped: int) -> None:
        """Count some points, of which the `dropped` ones had no finite value."""
        self.evaluated += evaluated
        self.admissible += admissible
        self.dropped += dropped

    def count_descents(self, descents: int, steps: int) -> None:
        """Count some descents, and their steps in all."""
        self.descents += descents
        self.steps += steps

    def record(self, points: Floats) -> tuple[Floats, Readings]:
        """Project, evaluate and count points, and keep the notable ones."""
        if projection := self.projects and self.space.projection:
            astray, points = self.space.read(points).astray, projection(points)
        self.keep(points, readings := self.read(points))
        if projection:
            self.attempted += len(points)
            self.projected += int(np.count_nonzero(astray & readings.admissible))
        return points, readings

    def keep(self, points: Floats, readings: Readings) -> None:
        """Keep the notable ones among points that have been counted."""
        inside = np.flatnonzero(readings.admissible)
        leaked = np.count_nonzero((readings.tested >= 0) & ~(readings.feasibility >= 0))
        self.leaks |= bool(leaked > _LEAKY * len(inside))
        if len(lost := np.flatnonzero(readings.lost(self.links))):
            room = _MOST_LOST // len(self._unevaluated) + 1
            kept = points[self.rng.choice(lost, min(len(lost), room), replace=False)]
            self._unevaluated.append(kept[np.isfinite(kept).all(axis=1)])
        if len(self.visited) < _OTHERS:
            near = np.flatnonzero(readings.finite & ~readings.admissible & ~readings.astray)
            near = near[_spread(-readings.feasibility[near], _BEST, self.rng)]
            self.outside = self.outside.joined(points[near], -readings.feasibility[near], self.rng)
        if not len(inside):
            return
        fair = inside[self.rng.integers(len(inside), size=min(len(inside), _BEST))]
        self.visited = self.visited.joined(points[fair], self.rng.random(len(fair)), self.rng)
        for link in self.links:
            self._sort(link, points, readings, inside)

    def least(self, link: int) -> float:
        """The least guide seen for a link, or 0 if descent cannot tell it from that."""
        if self.hits[link] and link not in self.misled:
            return float(self.hits[link].margins[0])
        least = float(self.leads[link].margins.min(initial=2 if self.closest[link] else 0))
        return least if least > 1e-6 else 0

    def unevaluated(self, count: int) -> Floats:
        """Up to `count` of the points that floats could not judge, at random."""
        points = np.concatenate(self._unevaluated)
        return points[self.rng.permutation(len(points))[:count]]

    def minima(self, link: int) -> Iterator[tuple[Floats, float]]:
        """Distinct points where the slack is about zero, each with how much it rises around them.

        It must rise on both sides, which it does not on the way to a limit at infinity.
        """
        points = np.concatenate([*self.ends[link], self.ties[link].points, self.leads[link].points])
        readings = self.space.read(points)
        floor = abs(readings.slack) + self.space.errors(points, readings.slack, readings.scale, 2)
        steps = _STEP * points * self.rng.standard_normal((3, *points.shape))
        around = self.space.read(np.concatenate([*(points + steps), *(points - steps)]))
        heights = np.nan_to_num(abs(around.slack[link]), nan=np.inf, posinf=np.inf)
        rises = heights.reshape(2, *steps.shape[:2]).min(axis=0).max(axis=0)
        deep = np.flatnonzero(
            readings.admissible & (rises > _RISE * floor[link]) & (rises < np.inf)
        )
        deep = self.rng.permutation(deep)
        # Those on the edge of a hypothesis are often many, and often excluded.
        edge = readings.feasibility[deep] < 1e-4
        seen = set()
        for i in [*deep[~edge][:1], *deep[edge][:_MOST_ON_EDGES], *deep[~edge][1:]]:
            if (look := tuple(f"{abs(x):.1e}" for x in points[i])) not in seen:
                seen.add(look)
                yield points[i], float(rises[i])

    def _sort(self, link: int, points: Floats, readings: Readings, inside: Indices) -> None:
        margins = readings.slack[link, inside] / readings.scale[link, inside]
        clear = np.fmax(abs(margins), abs(readings.guide[link, inside])) > RESOLUTION
        negative, positive = clear & (margins < 0), clear & (margins > 0)
        suspects, doubtful = inside[negative], margins[negative]
        if link in self.broken and len(self.hits[link]) > _BEST:
            # With hits in hand, the rest can only sharpen the margin, so the worst are enough.
            worst = _least(doubtful, _OTHERS)
            suspects, doubtful = suspects[worst], doubtful[worst]
        if len(suspects) > _OTHERS:
            # Rounding can fake thousands of violations, so all are screened before any is ranked.
            credible = self._errors(link, points, readings, suspects, 1) < -doubtful
            doubtful = np.where(credible, doubtful, 1.0)
        level, above = inside[~(negative | positive)], inside[positive]
        # Each costs several evaluations more, so a small batch puts fewer forward.
        few = min(max(len(inside) // 100, 3), _BEST)
        chosen = np.concatenate(
            [
                suspects[_spread(doubtful, few, self.rng)],
                above[_spread(readings.guide[link, above], few, self.rng)],
                above[_least(-margins[positive], 2 * few)],
                self.rng.choice(level, min(len(level), few), replace=False),
            ]
        )
        margins = readings.slack[link, chosen] / readings.scale[link, chosen]
        errors = self._errors(link, points, readings, chosen, _COPIES)
        if link not in self.broken and (again := margins < -errors).any():
            # A few copies can agree by luck, and false hits would crowd out true ones.
            errors[again] = self._errors(link, points, readings, chosen[again], LANES)
        hit, lead = margins < -errors, margins > errors
        tie = ~(hit | lead)
        if np.any(accurate := errors[tie] < (1e-5 if self.space.projection else 1e-9)):
            self.closest[link] = 0
        extreme = lead & (errors < 1e-3)
        self.extremes[link] = self.extremes[link].joined(
            points[chosen[extreme]], -margins[extreme], self.rng
        )
        # Ranked by the top of their error bars, so that rounding promotes no point.
        guides = readings.guide[link, chosen] * (1 + errors / margins)
        points, margins = points[chosen], margins + errors
        self.hits[link] = self.hits[link].joined(points[hit], margins[hit], self.rng)
        self.leads[link] = self.leads[link].joined(points[lead], guides[lead], self.rng)
        self.closest[link] = min(self.closest[link], margins[lead].min(initial=np.inf))
        # A tie's margin is noise, so its rank is drawn: the more accurate, the likelier first.
        ranks = self.rng.random(np.count_nonzero(tie)) * np.where(accurate, 1, 4)
        self.ties[link] = self.ties[link].joined(points[tie], ranks, self.rng)

    def _errors(
        self, link: int, points: Floats, readings: Readings, at: Indices, copies: int
    ) -> Floats:
        """The rounding errors of the margins of the points numbered `at`."""
        slack, scale = readings.slack[:, at], readings.scale[:, at]
        # Terms that were cancelled have left no rounding error.
        left = np.fmin(scale, abs(slack / readings.guide[:, at]))
        errors: Floats = self.space.errors(points[at], slack, left, copies)[link] / scale[link]
        return errors


def _spread(values: Floats, count: int, rng: Generator) -> Indices:
    """The places of the `count` least values, and of others at log-uniform ranks.

    The least margins tend to lie beside a case of equality, from which no descent escapes.
    """
    if len(values) <= 2 * count:
        return np.arange(len(values))
    ranks = count * (len(values) / count) ** rng.random(count * 3 // 2)
    # Sorting the values alone is many times quicker than a stable sort of their places.
    wanted = np.sort(values)[ranks.astype(np.intp)]
    others = (values[:, None] == wanted).argmax(axis=0)
    return np.concatenate([_least(values, count), others])


def _least(values: Floats, count: int) -> Indices:
    """The places of the `count` least values."""
    if len(values) <= count:
        return np.arange(len(values))
    return np.flatnonzero(values <= np.partition(values, count)[count])[: 2 * count]
