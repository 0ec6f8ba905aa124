"""Taking turns between the searchers, at one size."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from ...numeric import Floats
from ...numeric.machine import LANES
from ..charts.margins import feasibility
from ..screening.archive import Archive
from ..screening.projection import Projection
from .descent import Symmetries, descend, free_subspaces, step_cost, tied_subspaces
from .embedding import embedded, fits
from .mutation import mutate
from .sampling import Sampler

_BATCH_ENTRIES = 2**18
_MOST_ROUNDS, _WANDERINGS = 4, 3
_POOL, _HOPS = 48, 2
# A run seldom takes fewer steps than this, and fewer steps in all would get none of them far.
_SHORTEST, _FEWEST_STEPS = 30, 400
# Only a step's own trial is projected, and from close by, so it is this much cheaper.
_WARM, _WIDEST_PROJECTED = 8, 200
_MOST_GENERAL, _AIM, _PATIENCE = 500, 1e-4, 10


class Explorer:
    """Feeds points to one archive."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._rng, self._layout = archive.rng, archive.space.layout
        self._sampler, self._symmetries = Sampler(archive.space), Symmetries(self._layout)
        # An equation that holds has no slope to follow, and one that fails is seen at once.
        self._sloped = [i for i in archive.links if archive.space.chart.links[i].kind != "="]
        drawing = 3000 * len(self._layout.places) + 200 * self._layout.width
        self.point_cost = 3000 + archive.space.cost + drawing
        """What drawing and evaluating a point costs, in the units of `Space.cost`."""
        self.step_cost = step_cost(archive.space)

    def explore(
        self,
        points: int,
        steps: int,
        earlier: Sequence[Archive] = (),
        until: Callable[[], bool] = bool,
    ) -> None:
        """Sample and mutate about `points` points, and take `steps` of descent on each link.

        The archives of `earlier` sizes lend their best points. `until` can end it early.
        """
        space = self.archive.space
        if self.archive.projects:
            # Few points can be projected, so with nothing to descend on, sampling takes that share.
            points += 0 if self._sloped else 2 * steps
            points //= space.worth
        # Each round starts from what the last one found, but its runs must have time to converge.
        length = LANES * min(60 + 2 * self._layout.width, 300)
        rounds = min(
            max(self._afforded(steps) // length if steps else points // 2000, 1), _MOST_ROUNDS
        )
        for count in self._batches(points // 2 + 1):
            self.archive.record(donors := self._sampler(self._rng, count))
        heirs = {link: self._heirs(link, earlier, donors) for link in self._sloped}
        for link in self._sloped:
            self._descend_patterns(link, steps // 8)
            self.descend_symmetric(link, steps // 6)
            if space.projection:
                self._attack_general(link, steps // 2)
        for _ in range(rounds):
            for link in self._sloped:
                self.descend(link, steps // rounds, heirs.pop(link, None))
            self._mutate(donors, points // (2 * rounds) + 1)
            if until():
                return
        for link in self._sloped:
            # A margin says nothing of where both sides vanish, or one that dwarfs the other does.
            if space.chart.links[link].kind == "<" or self.archive.least(link) > 0.99:
                self._descend(link, self.archive.visited.points, steps // 4, absolute=True)

    def descend(self, link: int, steps: int, heirs: Floats | None = None) -> None:
        """One round of descents from the best points so far, from `heirs`, and from new ones."""
        parents = self._parents([link])
        starts = self._mixed(parents, parents if heirs is None else heirs)
        if self.archive.projects:
            self._descend(link, starts, steps, loose=True)
        self._descend(link, starts, steps)
        if self.archive.space.chart.walls:
            self.descend_inside(link, steps)

    def descend_symmetric(self, link: int, steps: int) -> None:
        """Descents among points with a random symmetry."""
        if steps >= _FEWEST_STEPS and (among := self._symmetries(self._rng, self._starts(steps))):
            descend(self.archive, link, among, steps, loose=self.archive.projects)

    def hop(self, link: int, steps: int) -> None:
        """Descents from mutants of the very best points, which may lie in the next basin."""
        for _ in range(_HOPS):
            if len(best := self.archive.leads[link].points[:2]):
                mutants = mutate(self._rng, self._layout, best, self.archive.visited.points, _POOL)
                self._descend(link, mutants, steps // _HOPS, loose=self.archive.projects)

    def wander_from(self, other: Explorer, points: int, steps: int) -> None:
        """Go on from another chart's good points in this one, that of the variables themselves."""
        starts = other.archive.space.variables(other._parents(self.archive.links), self._layout)
        self.archive.record(starts)
        for _ in range(_WANDERINGS):
            self._mutate(starts, points // _WANDERINGS + 1)
        # This chart meets no equation, so every step would leave the set of one.
        for link in () if self.archive.space.chart.built else self._sloped:
            self.descend(link, steps)

    def _heirs(self, link: int, earlier: Sequence[Archive], donors: Floats) -> Floats:
        """The best points that have those of the nearest smaller sizes as their corners."""
        sources = [archive for archive in earlier if fits(archive.space.layout, self._layout)][-2:]
        share, heirs = donors[: len(donors) // 8 + 1], [donors[:0]]
        for source in sources:
            best = np.concatenate([source.hits[link].points[:16], source.leads[link].points[:16]])
            if len(best):
                heirs.append(embedded(best, source.space.layout, self._layout, share, self._rng))
        points = np.concatenate(heirs)
        return self._best(link, points, len(points) // 4 + 1) if len(points) else points

    def _mixed(self, parents: Floats, heirs: Floats) -> Floats:
        """Starts in equal shares: of parents, of heirs, and of general points."""
        sides = [places.shape[0] for places in self._layout.places.values()]
        units = np.array(sides, dtype=float)[self._layout.entries[:, 0]]
        units = units ** self._rng.choice([0, -0.5], size=(_POOL, 1))
        general = units * self._rng.standard_normal(units.shape)
        groups = (group for group in (parents, heirs if len(heirs) else parents) if len(group))
        return np.concatenate([general, *(self._rng.choice(group, _POOL) for group in groups)])

    def _descend_patterns(self, link: int, budget: int) -> None:
        """Descend within symmetric configurations, from the best of a fresh sample."""
        if (budget := self._afforded(budget)) >= _FEWEST_STEPS:
            count = self._starts(budget)
            starts = self._best(link, self._sampler(self._rng, 3 * count, patterned=True), count)
            descend(self.archive, link, tied_subspaces(self._layout, starts), budget)

    def _attack_general(self, link: int, budget: int) -> None:
        """Start from general points, as structured ones tend to be singular points of the set.

        Some descend, and others are projected straight onto a violation, as one more hypothesis.
        """
        space, width = self.archive.space, self._layout.width
        assert space.projection
        count = min(self._afforded(budget) // 5, _MOST_GENERAL)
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

    def descend_inside(self, link: int, budget: int) -> None:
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
        loose: bool = False,
        varied: bool = True,
    ) -> None:
        limit = self.archive.steps + (budget if loose else self._afforded(budget))
        while len(parents) and (left := limit - self.archive.steps) >= _FEWEST_STEPS:
            starts = parents[self._rng.integers(len(parents), size=self._starts(left))]
            subspaces = free_subspaces(
                self._layout, starts, self._rng, varied=varied and not interior
            )
            manner = {"interior": interior, "absolute": absolute, "loose": loose}
            descend(self.archive, link, subspaces, left, **manner)
            # Runs that end at once, as at equality, cost far more than their steps.
            limit -= _SHORTEST * len(starts) // 2

    def _afforded(self, steps: int) -> int:
        """What so many steps come to, where each must be projected."""
        least = _FEWEST_STEPS * (self._layout.width <= _WIDEST_PROJECTED)
        return min(max(steps * _WARM // self.archive.space.worth, least), steps)

    def _starts(self, steps: int) -> int:
        """How many to prepare for a descent of so many steps."""
        return max(min(steps // _SHORTEST, _BATCH_ENTRIES // self._layout.width), LANES)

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
            groups += [hits[-4:]] if link in archive.misled else [hits, hits[:8], hits[:8]]
            groups += [archive.leads[link].points, ties[:8]]
        return np.concatenate(groups)

    def _batches(self, points: int) -> list[int]:
        """Equal batches that are small enough to stay in the processor's cache."""
        count = -(-points * max(self._layout.width, 16) // _BATCH_ENTRIES)
        return [-(-points // count)] * count
