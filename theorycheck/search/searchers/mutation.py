"""Random neighbours of promising points, at every distance from a rounding error to a new block."""

from enum import IntEnum

import numpy as np
from numpy.random import Generator

from ...compiling import compiled
from ...numeric import Floats, Layout
from ...numeric.layout import Indices
from ..screening.units import block_sizes


class Mutation(IntEnum):
    """What happens to the chosen entries."""

    NUDGE = 0  # by a fraction of the block's largest entry
    STRETCH = 1  # each by a fraction of itself
    RESCALE = 2
    CLEAR = 3
    BORROW = 4  # from a donor
    EXTRAPOLATE = 5  # along the difference of two parents
    ROUND = 6


_MUTATIONS = np.repeat(np.arange(len(Mutation)), [6, 4, 4, 1, 3, 2, 1])


def mutate(rng: Generator, layout: Layout, parents: Floats, donors: Floats, count: int) -> Floats:
    """`count` points, each a parent with one or a few moves made. `donors` lend new entries."""
    children = np.empty((count, layout.width))
    sizes = block_sizes(layout, parents)
    _mutate(
        rng,
        children,
        np.ascontiguousarray(parents),
        sizes,
        np.ascontiguousarray(donors),
        layout.entries,
    )
    return children


@compiled()
def _mutate(
    rng: Generator,
    children: Floats,
    parents: Floats,
    sizes: Floats,
    donors: Floats,
    entries: Indices,
) -> None:
    width = children.shape[1]
    for i in range(len(children)):
        parent = int(rng.random() * len(parents))
        for k in range(width):
            children[i, k] = parents[parent, k]
        # A second move half the time, and so on, lets two changes pay off together.
        more = True
        while more:
            more = rng.random() < 0.4
            move = _MUTATIONS[int(rng.random() * len(_MUTATIONS))]
            # Everything, or one block, row, column or entry, or one row or column of every block.
            scope, pivot = int(rng.random() * 8), int(rng.random() * width)
            other, donor = int(rng.random() * len(parents)), int(rng.random() * len(donors))
            step = np.exp(0.7 - 14 * rng.random() ** 2)
            factor = np.exp(5 * step * (rng.random() - 0.5)) * (-1 if rng.random() < 0.1 else 1)
            for k in range(width):
                block = entries[k, 0] == entries[pivot, 0]
                row, column = entries[k, 1] == entries[pivot, 1], entries[k, 2] == entries[pivot, 2]
                if not (
                    True,
                    block,
                    block,
                    block and row,
                    block and column,
                    k == pivot,
                    k == pivot,
                    row,
                )[scope]:
                    continue
                x = children[i, k]
                if move == Mutation.NUDGE:
                    x += step * sizes[parent, k] * (rng.random() - 0.5)
                elif move == Mutation.STRETCH:
                    x *= 1 + 2 * step * (rng.random() - 0.5)
                elif move == Mutation.RESCALE:
                    x *= factor
                elif move == Mutation.CLEAR:
                    x = 0.0 if scope else x * (abs(x) > 0.1 * step * sizes[parent, k])
                elif move == Mutation.BORROW:
                    x = donors[donor, k] if step > 0.01 else parents[other, k]
                elif move == Mutation.EXTRAPOLATE:
                    x += np.copysign(step, factor - 1) * (parents[other, k] - parents[parent, k])
                else:
                    x = np.rint(2 * x / sizes[parent, k]) / 2
                children[i, k] = x
