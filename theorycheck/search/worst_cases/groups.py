"""A claim's sizes, in groups that one program serves: those that differ only in the dimension."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...claims.propositions import Proposition
from ...expr.graph import sizes_in, walk
from ...expr.sizes import Dims, Size
from ...operations.unknowns import UNKNOWN
from ..sizes import Sizes

_LISTED = 2000
# Past so many coordinates in all its samples, only the least dimension is sampled.
_MOST_ENTRIES = 48


@dataclass(frozen=True)
class Group:
    """Sizes in rising order of `space`, the dimension. All have the same other `counts`."""

    space: Size
    counts: dict[str, int]
    sizes: list[Dims]

    @property
    def most(self) -> int:
        """The largest dimension."""
        return self.space.at(self.sizes[-1])

    def rising(self, rank: int) -> list[Dims]:
        """Where to seek a counterexample: in few dimensions, and then with room for a rank."""
        wanted = sorted({min(size, self.most) for size in (1, 2, 3, rank, rank + 2)})
        found = [next(d for d in self.sizes if self.space.at(d) >= size) for size in wanted]
        return [dims for place, dims in enumerate(found) if dims not in found[:place]]


def grouped(claim: Proposition, allowed: Sizes, chosen: Sequence[Dims], most: int) -> list[Group]:
    """Up to `most` groups, the first few and the last among them. Unknowns must share a space."""
    nodes = list(walk(claim.roots))
    space, *others = {node.sides[0] for node in nodes if node.op is UNKNOWN}
    if others:
        return []
    # A dimension that is also used as a number changes the program.
    numbers = (size for node in nodes for size in sizes_in(node) if size not in node.sides)
    idle = {*space.names()} - {dim for size in numbers for dim in size.names()}
    names = [dim.name for dim in claim.dims if dim not in idle]
    groups: dict[tuple[int, ...], Group] = {}
    for dims in sorted(allowed.opening(_LISTED), key=space.at):
        counts = {name: dims[name] for name in names}
        groups.setdefault(tuple(counts.values()), Group(space, counts, [])).sizes.append(dims)
    if chosen:
        return [group for group in groups.values() if any(dims in group.sizes for dims in chosen)]
    listed = [groups[key] for key in sorted(groups, key=sum)]
    later = np.linspace(min(most // 2, len(listed) - 1), len(listed) - 1, most - most // 2)
    return [listed[i] for i in sorted({*range(min(most // 2, len(listed))), *later.astype(int)})]


def affordable(claim: Proposition, allowed: Sizes, count: int) -> list[Dims]:
    """The sizes for the general search, which is slow on many samples in many dimensions."""

    def weight(dims: Dims) -> tuple[int, int]:
        data = claim.instance(dims).data
        sizes = [each.unknown.size.offset for each in data]
        entries = sum(len(each.samples) * size for each, size in zip(data, sizes, strict=True))
        return max(sizes, default=1), entries

    weights = [(dims, *weight(dims)) for dims in allowed.opening(count)]
    least = min(size for _, size, _ in weights)
    return [dims for dims, size, entries in weights if size == least or entries <= _MOST_ENTRIES]
