"""Drive the compiled loop, and keep the iterates that were asked for."""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from .coordinates import Array
from .loss import TILE, Form, Loss
from .validation import nonnegative, whole

Times = NDArray[np.int64]

# Compiled code does not hear Ctrl-C, so it hands back control after this many multiplications.
WORK_PER_CALL = 2**28


class DivergenceError(ArithmeticError):
    """The iterates blew up, because the step size is too large for the problem and the start."""


@dataclass(frozen=True, eq=False)
class Run:
    """Iterates of one run: `factors[i]`, of shape (d, k), is the iterate after `times[i]` steps."""

    times: Times
    factors: Array

    @property
    def factor(self) -> Array:
        """The last iterate."""
        last: Array = self.factors[-1]
        return last


def thinned_times(iterations: float, points: int) -> Times:
    """At most `points` times from 0 to `iterations`, that suit linear and logarithmic axes."""
    iterations, points = whole("iterations", iterations, 0), whole("points", points, 2)
    if iterations < points:
        return np.arange(iterations + 1, dtype=np.int64)
    return _thinned(iterations, points).copy()


@lru_cache(maxsize=64)
def _thinned(iterations: int, points: int) -> Times:
    even = np.linspace(0, iterations, points // 2 + 1)
    early = np.geomspace(1, iterations, points - len(even), endpoint=False)
    return np.unique(np.concatenate([even, early]).round().astype(np.int64))


def iterate(loss: Loss, start: Array, step: float, times: Times) -> Array:
    """The iterates at the increasing `times`, given that `start` is the one at `times[0]`."""
    from . import kernels, tiles

    step = nonnegative("step", step)
    d, k = start.shape
    if max(d, k) <= TILE and loss.form != Form.ROWS:
        advance, F = partial(tiles.advance, loss.tiles), np.zeros((TILE, TILE))
    else:
        data = loss.form, loss.operator, loss.anchor, loss.offset
        advance, F = partial(kernels.advance, *data), np.zeros((d, k))
    F[:d, :k] = start
    factors = np.empty((len(times), *F.shape))
    factors[0] = F
    stride = max(1, WORK_PER_CALL // (loss.operator.size + len(F) * F.size + 100))
    for now in range(times[0], times[-1], stride):
        steps = min(stride, int(times[-1]) - now)
        due = slice(*np.searchsorted(times, [now, now + steps], side="right"))
        done = advance(F, step, steps, times[due] - now, factors[due])
        if done < steps:
            raise DivergenceError(
                f"FGD diverged at iteration {now + done + 1} with step size {step:g}; use a "
                "smaller step, well below 1 over the largest eigenvalue of the target and of F0·F0ᵀ"
            )
    return factors[:, :d, :k]
