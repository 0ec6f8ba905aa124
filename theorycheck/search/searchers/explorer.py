"""Taking turns between the searchers, at one size."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...numeric import Floats
from ..charts.margins import feasibility
from ..screening.archive import Archive
from ..screening.projection import Projection
from .descent import affordable_starts, descend
from .directions import MOST_FREE, MOST_TIED, free_subspaces, tied_subspaces
from .embedding import embedded, fits
from .mutation import mutate
from .sampling import Sampler

_BATCH_ENTRIES = 2**18
_ROUNDS = 3
_MOST_STARTS = 96
_FEWEST_PATTERNS = 16
# Only some points of a descent are projected, and from close by, so they are this much cheaper.
_WARM = 60
_MOST_GENERAL, _AIM, _PATIENCE = 500, 1e-4, 10


class Explorer:
    """Feeds points to one archive."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._rng, self._layout = archive.rng, archive.space.layout
        self._sampler = Sampler(archive.space)
        # An equation that holds has no slope to follow, and one that fails is seen at once.
        self._sloped = [i for i in archive.links if archive.space.chart.links[i].kind != "="]

    def explore(self, points: int, descent: int, earlier: Sequence[Archive] = ()) -> None:
        """Sample and mutate about `points` points, and spend `descent` more on each link.

        The archives of `earlier` sizes lend their best points.
        """
        if self.archive.space.projection and not self._sloped:
            # Few points can be projected, so with nothing to descend on, sampling takes that share.
            points += descent
        rounds = _ROUNDS if points > 2000 else 1
        if self.archive.space.projection:
            worth = self.archive.space.worth
            points, descent, rounds = points // worth, descent * _WARM // (_WARM + worth), 1
        for count in self._batches(points // 2 + 1):
            self.archive.record(donors := self._sampler(self._rng, count))
        self._inherit(earlier, donors, descent // 6)
        for link in self._sloped:
            self._descend_patterns(link, descent // 4)
            if self.archive.space.projection:
                self._attack_general(link, descent // 2)
        for _ in range(rounds):
            for link in self._sloped:
                self._descend(link, self._parents([link]), descent * 2 // (3 * rounds))
                if self.archive.space.chart.walls:
                    self._descend_inside(link, descent // rounds)
            self._mutate(donors, points // (2 * rounds) + 1)
        for link in self._sloped:
            # A margin says nothing of where both sides vanish, or one that dwarfs the other does.
            if self.archive.space.chart.links[link].kind == "<" or self.archive.least(link) > 0.99:
                self._descend(link, self.archive.visited.points, descent // 4, absolute=True)

    def wander_from(self, other: Explorer, points: int) -> None:
        """Mutate another chart's good points in this one, that of the variables themselves."""
        starts = other.archive.space.variables(other._parents(self.archive.links), self._layout)
        self.archive.record(starts)
        for _ in range(_ROUNDS):
            self._mutate(starts, points // _ROUNDS + 1)

    def _inherit(self, earlier: Sequence[Archive], donors: Floats, descent: int) -> None:
        """Try the best points of the nearest smaller sizes as corners of larger ones."""
        sources = [archive for archive in earlier if fits(archive.space.layout, self._layout)][-2:]
        share = donors[: len(donors) // 8 + 1]
        for link in self._sloped:
            heirs = [
                embedded(best, source.space.layout, self._layout, share, self._rng)
                for source in sources
                if len(
                    best := np.concatenate(
                        [source.hits[link].points[:16], source.leads[link].points[:16]]
                    )
                )
            ]
            if heirs:
                # They get descents of their own, before a case of equality can outrank them.
                points = np.concatenate(heirs)
                self._descend(link, self._best(link, points, len(points) // 4), descent)

    def _descend_patterns(self, link: int, budget: int) -> None:
        """Descend within symmetric configurations, from the best of a fresh sample."""
        if (count := affordable_starts(MOST_TIED // 2, 2 * budget)) >= _FEWEST_PATTERNS:
            starts = self._best(link, self._sampler(self._rng, 3 * count, patterned=True), count)
            descend(self.archive, link, tied_subspaces(self._layout, starts), budget)

    def _attack_general(self, link: int, budget: int) -> None:
        """Start from general points, as structured ones tend to be singular points of the set.

        Some descend, and others are projected straight onto a violation, as one more hypothesis.
        """
        space, width = self.archive.space, self._layout.width
        assert space.projection
        count = min(budget // (width + 10), _MOST_GENERAL)
        if count:
            scales = self._rng.choice([0.1, 0.1, 0.5, 1], size=(count, 1))
            starts = space.projection(scales * self._rng.standard_normal((count, width)))
            self._descend(link, starts, budget, varied=False)
            violation = feasibility(space.chart.links[link]) <= -_AIM
            onto = Projection(
                [*space.chart.tested, violation], space.charted, self._layout, space.dims
            )
            self.archive.record(onto(starts, patience=_PATIENCE))
            # A deep violation leaves room to simplify it.
            self._descend(link, self.archive.hits[link].points, budget // 2, varied=False)

    def _descend_inside(self, link: int, budget: int) -> None:
        """Descend behind a barrier, from points that are strictly within the hypotheses."""
        points = np.concatenate([self.archive.visited.points, self._parents([link])])
        inside = points[np.isfinite(self.archive.space.barrier(points))]
        self._descend(link, inside, budget, interior=True)

    def _best(self, link: int, points: Floats, count: int) -> Floats:
        """Record points, and return up to `count` that are near a violation but not at equality."""
        points, readings = self.archive.record(points)
        usable = np.flatnonzero(readings.admissible & (abs(readings.guide[link]) > 1e-9))
        return points[usable[np.argsort(readings.guide[link, usable], kind="stable")[:count]]]

    def _descend(
        self,
        link: int,
        parents: Floats,
        budget: int,
        *,
        interior: bool = False,
        absolute: bool = False,
        varied: bool = True,
    ) -> None:
        limit, parameters = self.archive.evaluated + budget, min(self._layout.width, MOST_FREE)
        count = _MOST_STARTS
        while count == _MOST_STARTS and len(parents):
            left = limit - self.archive.evaluated
            # Runs behind a barrier take longer, so there are fewer of them.
            if (
                count := min(affordable_starts(parameters, left // (1 + interior)), _MOST_STARTS)
            ) > 1:
                starts = parents[self._rng.integers(len(parents), size=count)]
                subspaces = free_subspaces(
                    self._layout, starts, self._rng, varied=varied and not interior
                )
                descend(self.archive, link, subspaces, left, interior=interior, absolute=absolute)

    def _mutate(self, donors: Floats, points: int) -> None:
        archive = self.archive
        for count in self._batches(points):
            # Where the two sides are least alike, one change of sign may reverse their order.
            extremes = [archive.extremes[link].points[:24] for link in archive.links]
            parents = np.concatenate([self._parents(archive.links), *extremes * 4])
            parents = parents if len(parents) else donors
            archive.record(mutate(self._rng, self._layout, parents, donors, count))

    def _parents(self, links: list[int]) -> Floats:
        """Points to go on from: the promising ones, and enough others to keep the search broad."""
        archive = self.archive
        if not archive.visited:
            return archive.outside.points
        outsiders = max(32 - len(archive.visited), 0)
        groups = [archive.visited.points[::2], archive.outside.points[:outsiders]]
        for link in links:
            hits, ties = archive.hits[link].points, archive.ties[link].points
            groups += [hits, hits[:8], hits[:8], archive.leads[link].points, ties[:8]]
        return np.concatenate(groups)

    def _batches(self, points: int) -> list[int]:
        """Equal batches that are small enough to stay in the processor's cache."""
        count = -(-points * max(self._layout.width, 16) // _BATCH_ENTRIES)
        return [-(-points // count)] * count
