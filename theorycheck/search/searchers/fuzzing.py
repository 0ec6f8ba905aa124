"""Hypothesis on a space: zeros, repeats and extremes, shrunk to the simplest violation."""

from __future__ import annotations

from contextlib import suppress

import numpy as np
from hypothesis import strategies as st

from ...drawing import for_examples
from ...numeric import Floats
from ..screening.archive import Archive

# Simplest first, since shrinking moves towards the front.
_VALUES = (1.0, -1.0, 0.5, -0.5, 2.0, -2.0, 0.99, -0.1)
_SCALES = (0.1, 10, 1e-2, 1e-3, 1e3, 1e-5, 1e-8, 1e8)


class _Violation(Exception):
    """Tells Hypothesis to shrink the point."""


class _Spent(BaseException):
    """Ends the run. Hypothesis would take an ordinary exception for one more failure."""


def fuzz(archive: Archive, examples: int) -> None:
    """Record up to `examples` points, counting those that shrinking tries."""
    layout = archive.space.layout
    tried: list[Floats] = []

    @st.composite
    def points(draw: st.DrawFn) -> Floats:
        def pick(options: tuple[float, ...]) -> float:
            return options[sum(draw(st.booleans()) << bit for bit in (2, 1, 0))]

        point = np.array(
            [pick(_VALUES) if draw(st.booleans()) else 0.0 for _ in range(layout.width)]
        )
        for span in layout.spans():
            point[span] *= pick(_SCALES) if draw(st.booleans()) else 1
        return point

    def holds(point: Floats) -> None:
        if len(tried) >= examples:
            raise _Spent
        tried.append(point)
        readings = archive.space.read(point[None])
        margins = readings.slack[archive.links, 0] / readings.scale[archive.links, 0]
        if readings.admissible[0] and (margins < -1e-12).any():
            raise _Violation

    with suppress(_Violation, _Spent):
        for_examples(points(), holds, examples=examples, seed=int(archive.rng.integers(2**63)))
    archive.record(np.array(tried))
