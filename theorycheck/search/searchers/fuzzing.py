"""Hypothesis on a space: zeros, repeats and extremes, shrunk to the simplest violation."""

from __future__ import annotations

from contextlib import suppress

import numpy as np
from hypothesis import strategies as st

from ...drawing import for_examples
from ...numeric import Floats
from ..screening.archive import Archive

# What a byte stands for. The simplest come first, since shrinking lowers each byte.
_VALUES = np.repeat([0, 1, -1, 0.5, -0.5, 2, -2, 0.99, -0.1], [128, *[16] * 8])
_SCALES = np.repeat([1, 0.1, 10, 1e-2, 1e-3, 1e3, 1e-5, 1e-8, 1e8], [128, *[16] * 8])


class _Violation(Exception):
    """Tells Hypothesis to shrink the point."""


class _Spent(BaseException):
    """Ends the run. Hypothesis would take an ordinary exception for one more failure."""


def fuzz(archive: Archive, examples: int) -> None:
    """Record up to `examples` points, counting those that shrinking tries."""
    layout = archive.space.layout
    tried: list[Floats] = []

    size = layout.width + len(layout.places)

    def holds(drawn: bytes) -> None:
        if len(tried) >= examples:
            raise _Spent
        entries, blocks = np.split(np.frombuffer(drawn, np.uint8), [layout.width])
        tried.append(point := _VALUES[entries] * _SCALES[blocks][layout.entries[:, 0]])
        readings = archive.space.read(point[None])
        margins = readings.slack[archive.links, 0] / readings.scale[archive.links, 0]
        if readings.admissible[0] and (margins < -1e-12).any():
            raise _Violation

    with suppress(_Violation, _Spent):
        choices = st.binary(min_size=size, max_size=size)
        for_examples(choices, holds, examples=examples, seed=int(archive.rng.integers(2**63)))
    archive.record(np.array(tried))
