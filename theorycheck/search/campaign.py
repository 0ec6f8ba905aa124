"""One share of the search on one claim: dividing a budget among the sizes."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from ..claims.propositions import Proposition
from ..expr.nodes import Expr
from ..expr.sizes import Dims
from .budgets import Budget
from .charts import Chart, plain_chart, solved_charts
from .screening.archive import Archive, Ranking
from .screening.measures import outputs
from .screening.space import Space
from .searchers.explorer import Explorer

# Giving up: the points evaluated for each admissible one wanted, once some are found and before.
_PATIENCE, _PATIENCE_IN_VAIN = 30, 6
_WIDEST_FUZZED = 100
# Past this cost of a point at the smallest size, descent is cut back in proportion.
_DEAR = 50_000

Memory = dict[tuple[tuple[str, int], ...], Ranking]
"""The hits at each size, for the search of a similar claim to start from."""


class Campaign:
    """Searches a claim's `links`. What it saw is in `archives`, smallest size first."""

    def __init__(
        self, claim: Proposition, links: list[int], rng: Generator, memory: Memory
    ) -> None:
        self.claim, self.links, self.rng = claim, links, rng
        self.archives: list[Archive] = []
        self._memory = memory
        self._solved: list[tuple[Chart, list[Expr]]] = []
        self._plain = (chart := plain_chart(claim)), outputs(chart)

    @property
    def admissible(self) -> int:
        """The admissible points evaluated so far."""
        return sum(archive.admissible for archive in self.archives)

    def spaces(self, dims: Dims) -> list[Space]:
        """The spaces in which hypotheses are met by construction. Equations may give several."""
        if not self._solved or any(chart.sized for chart, _ in self._solved):
            self._solved = [(chart, outputs(chart)) for chart in solved_charts(self.claim, dims)]
        return [Space(chart, expressions, dims) for chart, expressions in self._solved]

    def plain_space(self, dims: Dims) -> Space:
        """The space whose coordinates are the variables' own entries."""
        return Space(*self._plain, dims)

    def run(self, sizes: Sequence[Dims], budget: Budget) -> None:
        """Spend the budget over `sizes`, most of it on the cheap ones."""
        archives = [self._archive(space) for dims in sizes for space in self.spaces(dims)]
        for archive in archives:
            if not archive.space.layout.width:
                archive.record(np.empty((1, 0)))
        if not (archives := [archive for archive in archives if archive.space.layout.width]):
            return
        costs = np.array(
            [archive.space.cost + 30 * archive.space.layout.width for archive in archives]
        )
        shares = 1 / (costs + 4 * costs.min())
        descents = shares = shares / shares.sum()
        if budget.focused:
            chosen = np.arange(len(costs)) == self.rng.integers(len(costs))
            descents = chosen * np.minimum(4 * costs.min() / costs, 1)
        descents = descents * min(_DEAR / costs.min(), 1)
        explorers = [Explorer(archive) for archive in archives]
        points = [math.ceil(share * budget.points) for share in shares]
        for i, explorer in enumerate(explorers):
            self._recall(explorer.archive)
            explorer.explore(points[i], int(descents[i] * budget.descent), archives[:i])
        self._remember(archives)
        if budget.fuzzing:
            self._fuzz(archives[:2], budget.fuzzing)
        if self.claim.hypotheses:
            self._wander(explorers[:4], points)
        self._top_up(explorers, budget.points)
        self.archives.sort(key=lambda archive: sizes.index(archive.space.dims))

    def _archive(self, space: Space) -> Archive:
        self.archives.append(archive := Archive(space, self.links, self.rng))
        return archive

    def _recall(self, archive: Archive) -> None:
        ranking = self._memory.get(tuple(archive.space.dims.items()))
        # Another value of a constant may have called for a chart with other coordinates.
        if ranking and ranking.points.shape[1] == archive.space.layout.width:
            archive.record(ranking.points)

    def _remember(self, archives: list[Archive]) -> None:
        hits = {
            tuple(s.space.dims.items()): ranking
            for s in archives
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
            if explorer.archive.visited:
                plain = self._archive(self.plain_space(explorer.archive.space.dims))
                Explorer(plain).wander_from(explorer, count // 4)

    def _top_up(self, explorers: list[Explorer], wanted: int) -> None:
        """Go on where points are admissible, until there are enough or it is hopeless."""
        while (missing := wanted - self.admissible) > 0:
            fertile = [explorer for explorer in explorers if explorer.archive.visited]
            patience = _PATIENCE if fertile else _PATIENCE_IN_VAIN
            if sum(archive.evaluated for archive in self.archives) > patience * wanted:
                return
            for explorer in (chosen := (fertile or explorers)[:4]):
                points = max(missing, wanted // 20) // len(chosen) + 1
                explorer.explore(points, 0 if fertile else points)
