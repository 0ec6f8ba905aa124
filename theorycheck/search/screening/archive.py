"""What the search has seen of one space: counts, and the points worth coming back to."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ...numeric import Floats
from ...numeric.layout import Indices
from .space import RESOLUTION, Readings, Space

_COPIES = 3
_BEST, _OTHERS = 16, 48


@dataclass(frozen=True)
class Ranking:
    """Points, in rising order of `margins`."""

    points: Floats
    margins: Floats

    def __len__(self) -> int:
        return len(self.margins)

    def joined(self, points: Floats, margins: Floats, rng: Generator) -> Ranking:
        """The best of these points and the new ones, and a random few of the others."""
        if not len(margins):
            return self
        # Equal margins nearly always mean copies of one point, which would crowd out the rest.
        margins, order = np.unique(np.concatenate([self.margins, margins]), return_index=True)
        kept = np.arange(len(order))
        if len(kept) > _BEST + _OTHERS:
            kept = np.concatenate([kept[:_BEST], np.sort(rng.permutation(kept[_BEST:])[:_OTHERS])])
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
        empty = Ranking(np.empty((0, space.layout.width)), np.empty(0))
        self.hits = dict.fromkeys(links, empty)
        self.leads = dict.fromkeys(links, empty)
        self.extremes = dict.fromkeys(links, empty)
        self.ties = dict.fromkeys(links, empty)
        self.closest = dict.fromkeys(links, np.inf)
        """The least margin of a lead, or 0 if the sides agreed where floats are accurate."""
        self.visited = self.outside = empty

    def read(self, points: Floats) -> Readings:
        """Evaluate and count points, without keeping any."""
        readings = self.space.read(points)
        self.evaluated += len(points)
        self.admissible += int(np.count_nonzero(readings.admissible))
        self.dropped += len(points) - int(np.count_nonzero(readings.finite))
        return readings

    def record(self, points: Floats, readings: Readings | None = None) -> None:
        """Evaluate and count points, unless `readings` has done so, and keep the notable ones."""
        readings = readings or self.read(points)
        inside = np.flatnonzero(readings.admissible)
        if len(self.visited) < _OTHERS:
            near = np.flatnonzero(readings.finite & ~readings.admissible)
            near = near[_spread(-readings.feasibility[near], _BEST, self.rng)]
            self.outside = self.outside.joined(points[near], -readings.feasibility[near], self.rng)
        if not len(inside):
            return
        fair = inside[self.rng.integers(len(inside), size=min(len(inside), _BEST))]
        self.visited = self.visited.joined(points[fair], self.rng.random(len(fair)), self.rng)
        for link in self.links:
            self._sort(link, points, readings, inside)

    def _sort(self, link: int, points: Floats, readings: Readings, inside: Indices) -> None:
        margins = readings.slack[link, inside] / readings.scale[link, inside]
        negative, positive = margins < -RESOLUTION, margins > RESOLUTION
        suspects, doubtful = inside[negative], margins[negative]
        if len(self.hits[link]) > _BEST:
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
        hit, lead = margins < -errors, margins > errors
        tie = ~(hit | lead)
        if np.any(errors[tie] < 1e-9):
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
        ranks = self.rng.random(np.count_nonzero(tie)) * np.where(errors[tie] < 1e-9, 1, 4)
        self.ties[link] = self.ties[link].joined(points[tie], ranks, self.rng)

    def _errors(
        self, link: int, points: Floats, readings: Readings, at: Indices, copies: int
    ) -> Floats:
        """The rounding errors of the margins of the points numbered `at`."""
        slack, scale = readings.slack[:, at], readings.scale[:, at]
        errors: Floats = self.space.errors(points[at], slack, scale, copies)[link] / scale[link]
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
