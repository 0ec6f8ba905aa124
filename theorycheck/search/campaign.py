"""One search of one claim: the sizes that it has opened, and what it has seen at each."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ..claims.propositions import Proposition
from ..expr.sizes import Dims
from .certifying.certifier import Certifier
from .certifying.suspects import broken_hits
from .screening.archive import Archive, Ranking
from .screening.atlas import Atlas
from .screening.space import Space
from .searchers.explorer import Explorer
from .sizes import Row

Memory = dict[tuple[tuple[str, int], ...], Ranking]
"""The hits at each size, for the search of a similar claim to start from."""


class Opened(NamedTuple):
    """One size: an archive for each chart, and an explorer for each that has coordinates."""

    archives: list[Archive]
    explorers: list[Explorer]


class Campaign:
    """The state of a search on a claim's `links`, which `stages.run` carries out."""

    def __init__(
        self, claim: Proposition, links: list[int], rng: Generator, memory: Memory
    ) -> None:
        self.claim, self.links, self.rng = claim, links, rng
        self.archives: list[Archive] = []
        self.opened: dict[Row, Opened] = {}
        self.quota = 0
        """The admissible points that the claim needs, if it is to have held."""
        self.methods: list[str] = []
        """Those that have been used, beyond sampling, mutation and descent."""
        self.atlas = Atlas(claim)
        self.certifier = Certifier(self.atlas)
        self._memory = memory
        self._broken: set[int] = set()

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
        return [self.opened[row].archives[0].space.dims for row in sorted(self.opened)]

    def open(self, dims: Dims) -> list[Explorer]:
        """Start on a size. Where nothing is left to choose, that evaluates its one point."""
        archives = [self._archive(space) for space in self.atlas.solved(dims)]
        for archive in archives:
            if not archive.space.layout.width:
                archive.record(np.empty((1, 0)))
        explorers = [Explorer(archive) for archive in archives if archive.space.layout.width]
        self.opened[tuple(dims.values())] = Opened(archives, explorers)
        return explorers

    def plain_archive(self, dims: Dims) -> Archive:
        """A new archive for the variables' own entries."""
        return self._archive(self.atlas.plain(dims))

    def is_broken(self, link: int) -> bool:
        """Whether a link has a counterexample. Each archive's first hits are checked, once."""
        for archive in self.archives:
            fresh = link not in self._broken and link not in archive.misled
            if fresh and archive.hits[link]:
                if next(broken_hits(self.certifier, archive, link), None):
                    self._broken.add(link)
                else:
                    archive.misled.add(link)
        return link in self._broken

    def is_refuted(self) -> bool:
        """Whether every link has one."""
        return all(map(self.is_broken, self.links))

    def recall(self, archive: Archive) -> None:
        """Give an archive the hits that an earlier search had at its size."""
        ranking = self._memory.get(tuple(archive.space.dims.items()))
        # Another value of a constant may have called for a chart with other coordinates.
        if ranking and ranking.points.shape[1] == archive.space.layout.width:
            archive.record(ranking.points)

    def remember(self) -> None:
        """Leave the hits, if there are any, for the next search."""
        charted = (archive for size in self.opened.values() for archive in size.archives)
        hits = {
            tuple(archive.space.dims.items()): ranking
            for archive in charted
            for ranking in archive.hits.values()
            if ranking
        }
        if hits:
            self._memory.clear()
            self._memory.update(hits)

    def _archive(self, space: Space) -> Archive:
        self.archives.append(archive := Archive(space, self.links, self.rng))
        archive.broken = self._broken
        return archive
