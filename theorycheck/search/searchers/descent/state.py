"""What the compiled descent works on."""

from typing import Any, NamedTuple

import numpy as np

from ....numeric import Floats
from ....numeric.layout import Indices
from .curvature import memory_rows

IDLE = -1

_RUN = np.dtype(
    [
        ("start", int),  # its number, or IDLE
        *((name, float) for name in ("penalty", "rate", "barrier", "unit")),  # as in `Goal`
        ("blur", float),  # as in `pull_back`
        ("value", float),  # of the objective, at the point
        ("least", float),  # of the reading, at any admissible trial
        ("earlier", float),  # the value when progress was last looked at
        *((name, int) for name in ("passes", "moves", "failures")),
        ("stay", int),  # as in `Goal`
        # The line search: the step is 0 while the point itself is tried.
        *((name, float) for name in ("step", "low", "high", "slope")),
        ("tries", int),
        # The trial: its objective, its reading, and whether it meets the hypotheses.
        *((name, float) for name in ("tried", "reading")),
        *((name, int) for name in ("finite", "admissible")),
        ("pairs", int),  # for `curvature`
        ("scale", float),
    ],
    align=True,
)
_TALLY = np.dtype(
    [*((name, int) for name in ("started", "steps", "finite", "admissible")), ("record", float)]
)
"""Counts for all the runs together, and the least objective that any has had while admissible."""


class Subspaces(NamedTuple):
    """Starts, in rows. Entry j of start i moves with parameter `parameters[i, j]`, of `size`."""

    starts: Floats
    parameters: Indices
    weights: Floats
    size: int


class Goal(NamedTuple):
    """How to lower the reading, which is the second output of a `Space.objective`."""

    relative: bool
    """Whether it is measured in units of its size at the start."""
    weights: Floats
    """For each start, the first weight of the last output, a barrier or a penalty."""
    interior: bool
    """Whether that is a barrier, whose weight fades. A penalty's grows."""
    stay: int
    """The moves that a run makes at each weight of a barrier."""
    confined: bool
    """Whether a run must keep to the hypotheses."""
    loose: bool
    """Whether equations are left to the penalty, so that no trial is admissible."""
    rates: Floats
    """For each start, the first rate of its annealing, or 0 if it has none."""
    annealing: int
    """The steps that annealing takes."""


class Runs(NamedTuple):
    """The runs under way, one in each row, and in `kept` three points for each start.

    Those are its last, its best admissible one, and the best until it first clearly violated the
    claim, after which it may have gone on to where floats mean nothing.
    """

    states: Any
    points: Floats
    trials: Floats
    gradients: Floats
    trial_gradients: Floats
    directions: Floats
    memories: Floats
    kept: Floats
    tally: Any


def idle_runs(count: int, subspaces: Subspaces, record: float) -> Runs:
    """Room for so many runs at a time."""
    (starts, width), size = subspaces.starts.shape, subspaces.size
    states, tally = np.zeros(count, _RUN), np.zeros(1, _TALLY)
    states["start"], tally["record"] = IDLE, record
    return Runs(
        states,
        points=np.tile(subspaces.starts[0], (count, 1)),
        trials=np.tile(subspaces.starts[0], (count, 1)),
        gradients=np.zeros((count, size)),
        trial_gradients=np.zeros((count, size)),
        directions=np.zeros((count, size)),
        memories=np.empty((count, memory_rows(size), size)),
        kept=np.empty((starts, 3, width)),
        tally=tally,
    )
