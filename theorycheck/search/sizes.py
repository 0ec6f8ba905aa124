"""Which sizes to search, out of all that a claim allows."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations, groupby, product
from operator import mul

import numpy as np
from numpy.random import Generator

from ..claims.propositions import Proposition
from ..claims.sizes import may_meet, size_conditions
from ..expr.graph import declared, walk
from ..expr.indices import free_indices
from ..expr.sizes import ONE, Dims, Size
from ..numeric.layout import Indices
from ..operations.maps import RIP
from ..operations.probability.laws import ATOMS, IID

_MOST_CANDIDATES = 200_000
# Among more sizes than this, a hypothesis on them is left to the search, like any other.
_MOST_SIFTED = 10_000

Row = tuple[int, ...]
"""A value for each of a claim's dimensions, in their order."""


class Sizes:
    """The choices of dimensions that meet a claim's constraints on sizes."""

    def __init__(self, claim: Proposition, rng: Generator) -> None:
        self._claim, self._rng = claim, rng
        self._declared = [v for v in declared(claim.roots) if not free_indices(v)]
        self._isometries = [node for node in walk(claim.roots) if node.op is RIP]
        self._conditions = size_conditions(claim.hypotheses)
        self._lows = np.array([dim.low for dim in claim.dims], dtype=np.intp)
        self._counts = counts = [dim.high - dim.low + 1 for dim in claim.dims]
        if math.prod(counts) <= _MOST_CANDIDATES:
            offsets = np.indices(counts).reshape(len(counts), math.prod(counts)).T
        else:
            # Too many to list, so a sample that has the ends of each range and every scale between.
            draws = np.power(counts, rng.uniform(-0.1, 1.1, (_MOST_CANDIDATES, len(counts))))
            offsets = np.unique(np.clip(draws.astype(np.intp), 1, counts) - 1, axis=0)
        rows = self._allowed(offsets + self._lows)
        self._rows = rows[np.lexsort((rows.sum(axis=1), self._entries(rows)))]
        self.count = len(rows)

    def rank(self, dims: Dims) -> tuple[int, ...]:
        """A key that puts the smallest sizes first."""
        row = np.array([[*dims.values()]], dtype=np.intp)
        return int(self._entries(row)[0]), sum(dims.values()), *dims.values()

    def near_smallest(self, reach: int) -> Sizes:
        """Those at which no dimension is more than `reach` above its value at the smallest."""
        near = copy.copy(self)
        near._rows = self._rows[(self._rows <= self._rows[:1] + reach).all(axis=1)]
        near.count = len(near._rows)
        return near

    def opening(self, count: int) -> list[Dims]:
        """Up to `count` sizes: the smallest, those where a dimension peaks, and some between."""
        rows, spread = self._rows, (self.count + 1) ** self._rng.random(20 * count) - 1
        ranks = [*range(min(self.count, max(count // 2, 1))), *rows.argmax(axis=0), self.count - 1]
        ranks += [*self._roomy()[: count // 4], *spread.astype(int), *range(min(self.count, count))]
        if self._isometries:
            ranks[:0] = [*self._roomy(spare=-1)[:1], *self._roomy()[: count * 2 // 3 - 1]]
        return [self._dims(rows[rank]) for rank in sorted(list(dict.fromkeys(ranks))[:count])]

    def further(self, margins: Mapping[Row, float]) -> Iterator[Dims]:
        """Sizes that are not in `margins`, which the caller extends as it tries them.

        Steps from the size of least margin take turns with sizes drawn at random.
        """
        drawn = (tuple(self._rows[rank].tolist()) for rank in self._rng.permutation(self.count))
        centre, steps, stride = None, iter(list[Row]()), max(self._counts, default=1)
        while True:
            best = min(margins, key=margins.__getitem__)
            if best != centre:
                if centre is not None:
                    stride = 2 * max(abs(a - b) for a, b in zip(best, centre, strict=True))
                centre, steps = best, self._around(best, stride)
            before = len(margins)
            for source in (steps, steps, drawn):
                if row := next((row for row in source if row not in margins), None):
                    yield self._dims(row)
                    if margins[row] < margins[centre]:
                        break
            if len(margins) == before:
                return

    def _roomy(self, spare: int = 0) -> Indices:
        """The ranks of the sizes at which no matrix shrinks to a row or a column."""
        roomy = np.ones(self.count, dtype=bool)
        shapes = [*(v.sides for v in self._declared), *(node.data[0] for node in self._isometries)]
        for side in {side for shape in shapes for side in shape}:
            values = self._values(side, self._rows)
            roomy &= values >= min(values.max(), 2)
        # Maps with the restricted isometry property abound where they have as many rows as columns,
        # and have a kernel with one fewer.
        for node in self._isometries:
            rows, columns = (self._values(side, self._rows) for side in node.args[0].sides)
            roomy &= rows == np.clip(columns + spare, rows.min(), rows.max())
        return np.flatnonzero(roomy)

    def _around(self, centre: Row, stride: int) -> Iterator[Row]:
        """A compass search: along one or two dimensions or all, with ever shorter strides."""
        axes = np.eye(len(centre), dtype=np.intp)
        pairs = (a + sign * b for (a, b), sign in product(combinations(axes, 2), (1, -1)))
        directions = np.array([*axes, *pairs, axes.sum(axis=0)])
        while stride := stride // 2:
            rows = centre + stride * np.concatenate([directions, -directions])
            rows = np.clip(rows, self._lows, self._lows + self._counts - 1)
            yield from map(tuple, self._allowed(rows).tolist())

    def _allowed(self, rows: Indices) -> Indices:
        for size in self._claim.size_constraints:
            rows = rows[self._values(size, rows) >= 0]
        if self._conditions and 0 < len(rows) <= _MOST_SIFTED:
            rows = rows[[may_meet(self._conditions, self._dims(row)) for row in rows]]
        if supports := self._claim.supports:
            rows = supports.fitting([dim.name for dim in self._claim.dims], rows)
        return rows

    def _entries(self, rows: Indices) -> Indices:
        sizes = (reduce(mul, [*v.sides, *v.data.kind.counts]) for v in self._declared)
        atoms = Size.of(ATOMS) if self._claim.supports else ONE
        return self._values(sum(sizes, Size()) * atoms, rows)

    def _values(self, size: Size, rows: Indices) -> Indices:
        columns = {dim.name: column for dim, column in zip(self._claim.dims, rows.T, strict=True)}
        return np.zeros(len(rows), dtype=np.intp) + size.at(columns)

    def _dims(self, row: Iterable[int]) -> Dims:
        return {dim.name: int(size) for dim, size in zip(self._claim.dims, row, strict=True)}


def listed(sizes: Sequence[Dims]) -> str:
    """Every one of some sizes, as in `d = 2, r = 1; d = 5, r = 1–3, 5`."""
    *leading, last = sizes[0]
    groups = []
    for head, rows in groupby(sorted(tuple(s.values()) for s in sizes), key=lambda row: row[:-1]):
        runs = [
            [row[-1] for _, row in run]
            for _, run in groupby(enumerate(rows), key=lambda pair: pair[1][-1] - pair[0])
        ]
        spans = ", ".join(f"{run[0]}" + f"–{run[-1]}" * (len(run) > 1) for run in runs)
        fixed = (f"{name} = {size}, " for name, size in zip(leading, head, strict=True))
        groups.append(f"{''.join(fixed)}{last} = {spans}")
    return "; ".join(groups)


def laws_searched(sizes: Sequence[Dims]) -> str:
    """What some sizes mean for the random variables of a claim."""
    most = max(dims[ATOMS.name] for dims in sizes)
    return (
        f"Only laws of finite support, with up to {most} atoms, at sizes with few enough outcomes."
        + " At iid = 1, the members of a family share one law." * (IID.name in sizes[0])
    )
