"""The BFGS estimate of an inverse Hessian, in a `memory` with one column for each parameter.

With few parameters the memory is the estimate itself, which is far better at a kink. With many it
is the last few steps and changes of the gradient. One more row is working space.
"""

from typing import Any

import numpy as np

from ....compiling import subroutine
from ....numeric import Floats

_MOST_DENSE, _PAIRS = 160, 12


def memory_rows(parameters: int) -> int:
    """The rows that a run in so many parameters needs."""
    return 1 + (parameters if parameters <= _MOST_DENSE else 2 * _PAIRS)


@subroutine("reassoc", "contract", inline=True)
def dot(x: Floats, y: Floats) -> float:
    """The inner product."""
    total = 0.0
    for k in range(len(x)):
        total += x[k] * y[k]
    return total


@subroutine("contract", inline=True)
def _add(x: Floats, factor: float, y: Floats) -> None:
    for k in range(len(x)):
        x[k] += factor * y[k]


@subroutine()
def forget(run: Any, memory: Floats, scale: float) -> None:
    """Start again from a multiple of the identity."""
    run.pairs, run.scale, count = 0, scale, memory.shape[1]
    for i in range(count if count <= _MOST_DENSE else 0):
        for k in range(count):
            memory[i, k] = scale if i == k else 0.0


@subroutine("contract")
def learn(run: Any, memory: Floats, step: Floats, change: Floats) -> None:
    """Take in that a `step` led to a `change` of the gradient, unless it shows no curvature."""
    curvature, count = dot(step, change), len(step)
    if not 1e-280 < curvature < 1e280:
        return
    if count > _MOST_DENSE:
        slot, shrink = 2 * (run.pairs % _PAIRS), 1 / np.sqrt(curvature)
        for k in range(count):
            memory[slot, k], memory[slot + 1, k] = shrink * step[k], shrink * change[k]
        run.scale = curvature / dot(change, change)
    else:
        other = memory[count]
        for i in range(count):
            other[i] = -dot(memory[i], change) / curvature
        _add(other, 0.5 * (1 - dot(change, other)) / curvature, step)
        for i in range(count):
            row, a, b = memory[i], step[i], other[i]
            for k in range(count):
                row[k] += a * other[k] + b * step[k]
    run.pairs += 1


@subroutine("contract")
def aim(run: Any, memory: Floats, gradient: Floats, direction: Floats) -> None:
    """Fill in the `direction` of Newton's step."""
    count = len(gradient)
    if count <= _MOST_DENSE:
        for i in range(count):
            direction[i] = -dot(memory[i], gradient)
        return
    weights, oldest = memory[2 * _PAIRS], max(run.pairs - _PAIRS, 0)
    for k in range(count):
        direction[k] = -gradient[k]
    for pair in range(run.pairs - 1, oldest - 1, -1):
        slot = 2 * (pair % _PAIRS)
        weights[slot] = dot(memory[slot], direction)
        _add(direction, -weights[slot], memory[slot + 1])
    for k in range(count):
        direction[k] *= run.scale
    for pair in range(oldest, run.pairs):
        slot = 2 * (pair % _PAIRS)
        _add(direction, weights[slot] - dot(memory[slot + 1], direction), memory[slot])
