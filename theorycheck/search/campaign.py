"""One share of the search on one claim: sampling, mutation, descent and fuzzing at each size."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from ..numeric import Floats
from ..statement.expr import Expr
from ..statement.propositions import Proposition
from ..statement.sizes import Dims
from .budgets import Budget
from .charts import Chart, plain_chart, solved_chart
from .descent import affordable_starts, descend
from .directions import MOST_FREE, MOST_TIED, free_subspaces, tied_subspaces
from .embedding import embedded, fits
from .mutation import mutate, rounded
from .sampling import Sampler
from .space import Space, outputs
from .survey import Pool, Survey

_BATCH_ENTRIES = 2**18
_ROUNDS = 3
_MOST_STARTS = 96
_FEWEST_PATTERNS = 16
# Giving up: the points evaluated for each admissible one that is wanted.
_PATIENCE = 30

Memory = dict[tuple[tuple[str, int], ...], Pool]
"""The hits at each size, for the search of a similar claim to start from."""


class Campaign:
    """Searches a claim's `links`. What it saw is in `surveys`, smallest size first."""

    def __init__(
        self, claim: Proposition, links: list[int], rng: Generator, memory: Memory
    ) -> None:
        self.claim, self.links, self.rng = claim, links, rng
        self._memory = memory
        self.surveys: list[Survey] = []
        self._solved: tuple[Chart, list[Expr]] | None = None
        self._plain = (chart := plain_chart(claim)), outputs(chart)

    @property
    def admissible(self) -> int:
        """The admissible points evaluated so far."""
        return sum(survey.admissible for survey in self.surveys)

    def plain_space(self, dims: Dims) -> Space:
        """The space whose coordinates are the variables' own entries."""
        return Space(*self._plain, dims)

    def run(self, sizes: Sequence[Dims], budget: Budget) -> None:
        """Spend the budget over `sizes`, most of it on the cheap ones."""
        surveys = [self._survey(self.space(dims)) for dims in sizes]
        for survey in surveys:
            if not survey.space.layout.width:
                survey.record(np.empty((1, 0)))
        surveys = [survey for survey in surveys if survey.space.layout.width]
        if not surveys:
            return
        costs = np.array([survey.space.cost + 30 * survey.space.layout.width for survey in surveys])
        shares = 1 / (costs + 4 * costs.min())
        shares /= shares.sum()
        descents = shares
        if budget.focused:
            chosen = np.arange(len(costs)) == self.rng.integers(len(costs))
            descents = chosen * np.minimum(4 * costs.min() / costs, 1)
        for survey, share, descent in zip(surveys, shares, descents, strict=True):
            self._recall(survey)
            self._explore(survey, math.ceil(share * budget.points), int(descent * budget.descent))
        self._remember(surveys)
        if budget.fuzzing:
            from .fuzzing import fuzz

            for survey in (small := [s for s in surveys[:2] if s.space.layout.width <= 100]):
                fuzz(survey, budget.fuzzing // len(small))
        if any(region.parametrisation for region in self.claim.regions):
            for survey, share in list(zip(surveys, shares, strict=True))[:4]:
                self._wander(survey, math.ceil(share * budget.points / 4))
        self._top_up(surveys, budget.points)
        self.surveys.sort(key=lambda survey: sizes.index(survey.space.dims))

    def space(self, dims: Dims) -> Space:
        """The space in which hypotheses are met by construction."""
        if self._solved is None or self._solved[0].sized:
            self._solved = (chart := solved_chart(self.claim, dims)), outputs(chart)
        return Space(*self._solved, dims)

    def _survey(self, space: Space) -> Survey:
        self.surveys.append(survey := Survey(space, self.links, self.rng))
        return survey

    def _recall(self, survey: Survey) -> None:
        pool = self._memory.get(tuple(survey.space.dims.items()))
        # Another value of a constant may have called for a chart with other coordinates.
        if pool and pool.points.shape[1] == survey.space.layout.width:
            survey.record(pool.points)

    def _remember(self, surveys: list[Survey]) -> None:
        hits = {
            tuple(s.space.dims.items()): pool for s in surveys for pool in s.hits.values() if pool
        }
        if hits:
            self._memory.clear()
            self._memory.update(hits)

    def _explore(self, survey: Survey, points: int, descent: int) -> None:
        sampler, width = Sampler(survey.space), survey.space.layout.width
        for count in _batches(points // 2 + 1, width):
            survey.record(donors := sampler(self.rng, count))
        self._inherit(survey, donors)
        inequalities = [link for link in self.links if self.claim.links[link].kind != "="]
        for link in inequalities:
            self._descend_patterns(survey, link, sampler, descent // 4)
        rounds = _ROUNDS if points > 2000 else 1
        for _ in range(rounds):
            for link in inequalities:
                self._descend(survey, link, descent * 3 // (4 * rounds))
            self._mutate(survey, donors, points // (2 * rounds) + 1)
        for link in self.links:
            if self.claim.links[link].kind == "<":
                # A strict inequality may fail at one round point, which descent never lands on.
                survey.record(rounded(survey.leads[link].points, range(1, 8)))

    def _inherit(self, survey: Survey, donors: Floats) -> None:
        """Try the best points of the nearest smaller sizes as corners of larger ones."""
        layout = survey.space.layout
        earlier = self.surveys[: self.surveys.index(survey)]
        for source in [s for s in earlier if fits(s.space.layout, layout)][-2:]:
            pools = [pools[link] for pools in (source.hits, source.leads) for link in self.links]
            if len(best := np.concatenate([pool.points[:16] for pool in pools])):
                share = donors[: len(donors) // 8 + 1]
                survey.record(embedded(best, source.space.layout, layout, share, self.rng))

    def _descend(self, survey: Survey, link: int, budget: int) -> None:
        limit, layout = survey.evaluated + budget, survey.space.layout
        count = _MOST_STARTS
        while count == _MOST_STARTS:
            count = min(
                affordable_starts(min(layout.width, MOST_FREE), limit - survey.evaluated),
                _MOST_STARTS,
            )
            if count < 2 or not len(parents := self._parents(survey, [link])):
                return
            starts = parents[self.rng.integers(len(parents), size=count)]
            descend(
                survey, link, free_subspaces(layout, starts, self.rng), limit - survey.evaluated
            )

    def _descend_patterns(self, survey: Survey, link: int, sampler: Sampler, budget: int) -> None:
        """Descend within symmetric configurations, from the best of a fresh sample."""
        if (count := affordable_starts(MOST_TIED // 2, 2 * budget)) < _FEWEST_PATTERNS:
            return
        points = sampler(self.rng, 3 * count, patterned=True)
        survey.record(points, readings := survey.read(points))
        guide = np.where(
            readings.admissible & (abs(readings.guide[link]) > 1e-9), readings.guide[link], np.inf
        )
        subspaces = tied_subspaces(
            survey.space.layout, points[np.argsort(guide, kind="stable")[:count]]
        )
        if len(subspaces.starts):
            descend(survey, link, subspaces, budget)

    def _mutate(self, survey: Survey, donors: Floats, points: int) -> None:
        layout = survey.space.layout
        for count in _batches(points, layout.width):
            parents = self._parents(survey, self.links)
            # Where the two sides are least alike, one change of sign may reverse their order.
            extremes = [survey.extremes[link].points[:24] for link in self.links]
            parents = np.concatenate([parents, *extremes * 4])
            survey.record(
                mutate(self.rng, layout, parents if len(parents) else donors, donors, count)
            )

    def _parents(self, survey: Survey, links: list[int]) -> Floats:
        """Points to go on from: the promising ones, and enough others to keep the search broad."""
        if not len(survey.visited):
            return survey.outside.points
        groups = [
            survey.visited.points[::2],
            survey.outside.points[: max(32 - len(survey.visited), 0)],
        ]
        for link in links:
            hits = survey.hits[link].points
            groups += [
                hits,
                hits[:8],
                hits[:8],
                survey.leads[link].points,
                survey.ties[link].points[:8],
            ]
        return np.concatenate(groups)

    def _wander(self, survey: Survey, points: int) -> None:
        """Mutate the variables themselves, in case a parametrisation misses part of its region."""
        if len(survey.visited):
            plain = self._survey(self.plain_space(survey.space.dims))
            starts = survey.space.variables(self._parents(survey, self.links), plain.space.layout)
            plain.record(starts)
            for _ in range(_ROUNDS):
                self._mutate(plain, starts, points // _ROUNDS + 1)

    def _top_up(self, surveys: list[Survey], wanted: int) -> None:
        """Go on where points are admissible, until there are enough or it is hopeless."""
        while (missing := wanted - self.admissible) > 0:
            fertile = [s for s in surveys if len(s.visited)]
            if (
                sum(s.evaluated for s in surveys)
                > (_PATIENCE if fertile else _PATIENCE / 5) * wanted
            ):
                return
            for survey in (chosen := (fertile or surveys)[:4]):
                points = max(missing, wanted // 20) // len(chosen) + 1
                self._explore(survey, points, 0 if fertile else points)


def _batches(points: int, width: int) -> list[int]:
    """Equal batches that are small enough to stay in the processor's cache."""
    count = -(-points * max(width, 16) // _BATCH_ENTRIES)
    return [-(-points // count)] * count
