"""Hypothesis on a space: zeros, repeats and extremes, shrunk to the simplest violation."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
from hypothesis import (
    HealthCheck,
    Phase,
    Verbosity,
    currently_in_test_context,
    given,
    seed,
    settings,
)
from hypothesis import strategies as st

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
    if currently_in_test_context():
        # Hypothesis refuses to nest in a test of the user's own, but each thread starts afresh.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(np.errstate(all="ignore")(fuzz), archive, examples).result()
        return
    layout = archive.space.layout
    tried: list[Floats] = []

    # Only booleans are drawn. Into other types Hypothesis mixes constants from whatever modules
    # are loaded, which would tie results to the runner and leave a cache in the user's folder.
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

    @seed(int(archive.rng.integers(2**63)))
    @settings(
        settings.get_profile("default"),
        max_examples=examples,
        phases=(Phase.generate, Phase.shrink),
        database=None,
        deadline=None,
        derandomize=False,
        backend="hypothesis",
        verbosity=Verbosity.quiet,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(points())
    def holds(point: Floats) -> None:
        if len(tried) >= examples:
            raise _Spent
        tried.append(point)
        readings = archive.space.read(point[None])
        margins = readings.slack[archive.links, 0] / readings.scale[archive.links, 0]
        if readings.admissible[0] and (margins < -1e-12).any():
            raise _Violation

    with suppress(_Violation, _Spent):
        holds()
    archive.record(np.array(tried))
