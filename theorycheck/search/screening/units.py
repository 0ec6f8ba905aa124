"""The unit in which each entry of a point moves."""

import numpy as np

from ...numeric import Floats, Layout


def block_sizes(layout: Layout, points: Floats) -> Floats:
    """For each entry, the largest entry of its block, or 1 where the block is zero."""
    largest = np.maximum.reduceat(np.abs(points), layout.starts, axis=1)
    return np.where(largest > 0, largest, 1.0).take(layout.entries[:, 0], axis=1)
