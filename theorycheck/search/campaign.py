"""One share of the search on one claim: dividing a budget among the sizes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.random import Generator

from ..claims.propositions import Proposition
from ..expr.graph import declared
from ..expr.sizes import Dims
from .budgets import Budget, afforded_points, afforded_steps
from .certifying.certifier import Certifier
from .certifying.suspects import broken_hits
from .screening.archive import Archive, Ranking
from .screening.atlas import Atlas
from .screening.space import Space
from .searchers.enumeration import enumerate_ranges, is_listed
from .searchers.explorer import Explorer
from .sizes import Row, Sizes

# Giving up: the points evaluated for each admissible one wanted, once some are found and before.
_PATIENCE, _PATIENCE_IN_VAIN = 30, 6
_WIDEST_FUZZED = 100
# The share of the points that is sampled or mutated, unless descent leaves some over.
_RANDOM = 0.35
# With no variable, each size is a single point, and so many more of them can be tried.
_MOST_ALONE = 2000
# A further size gets so many points, and counts as so much work beside the cost of one.
_SCANNED, _VISIT = 400, 10_000
_MOST_BONUSES, _MOST_STALLS, _LENDERS = 12, 4, 6
# The share of all descent that a promising size gets.
_CLIMB = 0.07
# Where a claim is unrolled for each size, one says less of the next, so each gets this much more.
_AFRESH = 3
# The work of writing out one operation of an expectation, which dwarfs that of evaluating it.
_WRITING = 16
# Up to this cost of a point, a claim in scalars alone gets five or ten times the usual points.
_LISTED, _MOST_REAL = 500, 2

Memory = dict[tuple[tuple[str, int], ...], Ranking]
"""The hits at each size, for the search of a similar claim to start from."""


class Campaign:
    """Searches a claim's `links`. What it saw is in `archives`, smallest size first."""

    def __init__(
        self, claim: Proposition, links: list[int], rng: Generator, memory: Memory
    ) -> None:
        self.claim, self.links, self.rng = claim, links, rng
        self.archives: list[Archive] = []
        self.quota = 0
        """The admissible points that the claim needs, if it is to have held."""
        self.atlas = Atlas(claim)
        self.certifier = Certifier(self.atlas)
        self._memory = memory
        self._broken: set[int] = set()
        self._vetted: set[tuple[Archive, int]] = set()
        self._opened: dict[Row, tuple[list[Archive], list[Explorer]]] = {}

    @property
    def admissible(self) -> int:
        """The admissible points evaluated so far."""
        return sum(archive.admissible for archive in self.archives)

    @property
    def effort(self) -> int:
        """What the admissible points count for towards the budget."""
        return sum(archive.effort for archive in self.archives)

    @property
    def sizes(self) -> list[Dims]:
        """The sizes that were tried."""
        return [archives[0].space.dims for _, (archives, _) in sorted(self._opened.items())]

    def run(self, allowed: Sizes, budget: Budget, chosen: Sequence[Dims] = ()) -> None:
        """Spend the budget on the `chosen` sizes, or else on a search among the `allowed` ones."""
        self.quota = budget.points
        most = budget.sizes if declared(self.claim.roots) else _MOST_ALONE
        opening = chosen or allowed.opening(most)
        explorers = [explorer for dims in opening for explorer in self._open(dims)]
        points = self._explore(explorers, budget) if explorers else []
        if budget.scan and not chosen and len(opening) < allowed.count:
            self._climb(allowed, budget)
        self._remember()
        if explorers and not self._all_hit():
            if budget.fuzzing:
                self._fuzz([explorer.archive for explorer in explorers[:2]], budget.fuzzing)
                self._enumerate(explorers[:4])
            if self.claim.hypotheses:
                self._wander(explorers[:4], points)
            if budget.patience:
                self._persist(budget)
            self._top_up(explorers, self.quota)
        self.archives.sort(key=lambda archive: allowed.rank(archive.space.dims))

    def _open(self, dims: Dims) -> list[Explorer]:
        """Start on a size. Where nothing is left to choose, that evaluates its one point."""
        archives = [self._archive(space) for space in self.atlas.solved(dims)]
        for archive in archives:
            if not archive.space.layout.width:
                archive.record(np.empty((1, 0)))
        explorers = [Explorer(archive) for archive in archives if archive.space.layout.width]
        self._opened[_row(dims)] = archives, explorers
        return explorers

    def _explore(self, explorers: list[Explorer], budget: Budget) -> list[int]:
        """Give each a share of the budget, the cheap ones most. Returns their counts of points."""
        archives = [explorer.archive for explorer in explorers]
        costs = np.array([explorer.point_cost for explorer in explorers])
        shares = 1 / (costs + 4 * costs.min())
        shares /= shares.sum()
        self.quota = afforded_points(budget.points, shares @ costs)
        descents = np.full(len(costs), budget.descent / len(costs))
        if budget.focused:
            whole = np.flatnonzero([not archive.space.chart.partial for archive in archives])
            whole = whole if len(whole) else np.arange(len(costs))
            descents = budget.descent * (np.arange(len(costs)) == self.rng.choice(whole))
        points = [int(_RANDOM * share * self.quota) + 1 for share in shares]
        for i, explorer in enumerate(explorers):
            self._recall(explorer.archive)
            steps = afforded_steps(descents[i], explorer.step_cost)
            if not self._all_hit():
                explorer.explore(points[i], steps, archives[:i], until=self._all_hit)
            elif budget.after:
                explorer.explore(
                    int(points[i] * budget.after), int(steps * budget.after), archives[:i]
                )
        return points

    def _climb(self, allowed: Sizes, budget: Budget) -> None:
        """Sample further sizes, moving towards the least margin, and then descend where it fell.

        A new least margin earns more of the same work, so only claims that need it get much.
        """
        margins = {row: self._margin(row) for row in self._opened}
        work, bonuses = 4 * budget.scan, _MOST_BONUSES
        for dims in allowed.further(margins):
            if work <= 0 or self._all_hit():
                break
            self._open(dims)
            work -= _VISIT + sum(archive.space.cost for archive in self._opened[_row(dims)][0])
            work -= _WRITING * self.claim.supports.cost(dims) if self.claim.supports else 0
            if self._lowers(margins, _row(dims), 0) and bonuses:
                work, bonuses = work + budget.scan, bonuses - 1
        if self.claim.supports and not self._all_hit():
            # Many copies show what few do not, though few may be just as tight in a trivial way.
            # A row starts with its number of atoms, and the fewest allow the most copies.
            longest = max(margins, key=lambda row: (-row[0], sum(row)))
            self._lowers(margins, longest, _AFRESH * budget.descent)
        stalled = set[Row]()
        for _ in range(_MOST_BONUSES):
            row = _promising(margins, stalled)
            if row is None or len(stalled) == _MOST_STALLS or self._all_hit():
                break
            descent = budget.descent * (_AFRESH if self.claim.depends_on_sizes else 1)
            if not self._lowers(margins, row, descent):
                stalled.add(row)

    def _lowers(self, margins: dict[Row, float], row: Row, descent: int) -> bool:
        """Explore a size, from the best points of the best sizes. Tells if that set a record."""
        best = sorted(margins, key=margins.__getitem__)[:_LENDERS]
        lenders = [explorer.archive for other in best[::-1] for explorer in self._opened[other][1]]
        for explorer in self._opened[row][1]:
            steps = afforded_steps(_CLIMB * descent, explorer.step_cost)
            points = afforded_points(_SCANNED, explorer.point_cost)
            explorer.explore(points + steps // 2 * self.claim.depends_on_sizes, steps, lenders)
        record, margins[row] = margins[best[0]], self._margin(row)
        return margins[row] < record - 1e-3 * bool(descent)

    def _all_hit(self) -> bool:
        """Whether every link has a counterexample. A hit may be an artefact of rounding."""
        for archive, link in product(self.archives, set(self.links) - self._broken):
            hits = archive.hits[link].points
            fresh = len(hits) and link not in self._broken and (archive, link) not in self._vetted
            if fresh:
                self._vetted.add((archive, link))
                if next(broken_hits(self.certifier, archive, link), None):
                    self._broken.add(link)
        return self._broken.issuperset(self.links)

    def _margin(self, row: Row) -> float:
        """The sum of the links' least margins at a size, so that a tight one hides no other."""
        archives = self._opened[row][0]
        return sum(min(archive.least(link) for archive in archives) for link in self.links)

    def _archive(self, space: Space) -> Archive:
        self.archives.append(archive := Archive(space, self.links, self.rng))
        return archive

    def _recall(self, archive: Archive) -> None:
        ranking = self._memory.get(tuple(archive.space.dims.items()))
        # Another value of a constant may have called for a chart with other coordinates.
        if ranking and ranking.points.shape[1] == archive.space.layout.width:
            archive.record(ranking.points)

    def _remember(self) -> None:
        hits = {
            tuple(s.space.dims.items()): ranking
            for s in self.archives
            for ranking in s.hits.values()
            if ranking
        }
        if hits:
            self._memory.clear()
            self._memory.update(hits)

    def _fuzz(self, archives: list[Archive], examples: int) -> None:
        # Here, since Hypothesis is slow to import and short searches do without it.
        from .searchers.fuzzing import fuzz

        small = [archive for archive in archives if archive.space.layout.width <= _WIDEST_FUZZED]
        for archive in small:
            fuzz(archive, examples // len(small))

    def _wander(self, explorers: list[Explorer], points: list[int]) -> None:
        """Leave the chart, in case it misses part of the region."""
        for explorer, count in zip(explorers, points, strict=False):
            if explorer.archive.visited and not explorer.archive.space.projection:
                plain = self._archive(self.atlas.plain(explorer.archive.space.dims))
                Explorer(plain).wander_from(explorer, count // 4)

    def _enumerate(self, explorers: list[Explorer]) -> None:
        """Go through the ranges of scalars, at length if a few of them are all that there is."""
        for space, visited in ((e.archive.space, e.archive.visited) for e in explorers):
            variables, count = list(space.chart.values), self.quota // (10 * len(explorers))
            whole = [variable.data.kind.whole for variable in variables]
            alone = all(map(is_listed, variables)) and whole.count(False) <= _MOST_REAL
            if alone and not (space.projection and not all(whole)):
                plain = self._archive(self.atlas.plain(space.dims))
                count *= (100 if all(whole) else 50) * _LISTED / max(plain.space.cost, _LISTED)
                enumerate_ranges(plain, np.zeros((1, len(variables))), int(count))
            elif any(whole) and visited:
                plain = self._archive(self.atlas.plain(space.dims))
                enumerate_ranges(plain, space.variables(visited.points, plain.space.layout), count)

    def _persist(self, budget: Budget) -> None:
        """Go on where a link is nearest to failing, until its margin has stopped falling.

        A margin of 0 cannot fall but by a jump, so a tight link gets nothing here.
        """
        explorers = [explorer for _, group in self._opened.values() for explorer in group]
        for link in set(self.links) - self._broken:
            explorer = min(explorers[::-1], key=lambda e: round(e.archive.least(link), 4))
            steps, stalls = afforded_steps(budget.descent // 2, explorer.step_cost), 0
            for _ in range(_MOST_BONUSES):
                before = explorer.archive.least(link)
                if stalls == budget.patience or not 0 < before < 1 or self._all_hit():
                    break
                explorer.descend(link, steps)
                stalls = 0 if explorer.archive.least(link) < 0.98 * before else stalls + 1

    def _top_up(self, explorers: list[Explorer], wanted: int) -> None:
        """Go on where points are admissible, until there are enough or it is hopeless."""
        while (missing := wanted - self.effort) > 0:
            fertile = [explorer for explorer in explorers if explorer.archive.visited]
            spent = sum(a.evaluated + a.space.worth * a.attempted for a in self.archives)
            patience = _PATIENCE if fertile else _PATIENCE_IN_VAIN
            if spent > patience * wanted:
                return
            for explorer in (chosen := (fertile or explorers)[:4]):
                points = max(missing, wanted // 20) // len(chosen) + 1
                explorer.explore(points, 0 if fertile else points)


def _row(dims: Dims) -> Row:
    return tuple(dims.values())


def _promising(margins: dict[Row, float], stalled: set[Row]) -> Row | None:
    """A size to descend at, unless the first size is as tight as any."""
    if margins[next(iter(margins))] - min(margins.values()) < 1e-3:
        return None
    # Of sizes with equal margins, the largest has the most room to do better.
    fresh = (row for row in margins if row not in stalled)
    return min(fresh, key=lambda row: (round(margins[row], 6), -sum(row)), default=None)
