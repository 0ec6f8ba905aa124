"""Running a tape backward for its gradients, each at about twice the cost of its values."""

import numpy as np

from ...compiling import compiled, subroutine
from ..layout import Floats, Indices, Registers
from . import elimination, products, spectra
from .entrywise import chained, finite
from .forward import FIRST_INPUT, Recording, allocated, push
from .instructions import Code, Instruction, instruction
from .lanes import LANES, Bank, Lanes, Places, anywhere, filled, start_of


@compiled()
def differentiate(
    tape: Recording, points: Floats, rows: Indices, results: Floats, gradients: Floats
) -> None:
    """As `evaluate`, and fill `gradients[i, j]` for output `rows[i]` at `points[j]`."""
    memory, adjoints, counting = allocated(tape, True)
    seeds, sharp = np.zeros((len(tape.outputs), LANES)), np.zeros(LANES)
    for start in range(0, len(points), LANES):
        push(tape, memory, points, start, seeds[0, :0], results)
        for i in range(len(rows)):
            start_of(seeds)[rows[i]] = 1.0
            pull_back(tape, memory, adjoints, counting, seeds, sharp)
            start_of(seeds)[rows[i]] = 0.0
            for lane in range(min(LANES, len(points) - start)):
                for place in range(points.shape[1]):
                    slope = adjoints[np.uintp((FIRST_INPUT + place) * LANES + lane)]
                    gradients[i, start + lane, place] = slope if np.isfinite(slope) else 0.0


@subroutine()
def pull_back(
    tape: Recording,
    memory: Floats,
    adjoints: Floats,
    counting: Registers,
    seeds: Floats,
    blurs: Floats,
) -> None:
    """After `push`, fill the `adjoints` of all registers from those of the outputs, the `seeds`.

    In a lane with a blur, numbers within that share of one another divide between them what is due
    to the greatest or least, and so do eigenvalues. That is the gradient of a smoother function.
    """
    R, G = start_of(memory), start_of(adjoints)
    _prepare(tape, R, G)
    _clear(G, tape.size)
    for i in range(len(tape.outputs)):
        G[tape.outputs[i]] += start_of(seeds)[i]
    _sweep(tape, R, G, start_of(counting), start_of(blurs)[0])


@subroutine()
def _clear(G: Bank, size: int) -> None:
    for i in range(size):
        G[i] = 0.0


@subroutine()
def _prepare(tape: Recording, R: Bank, T: Bank) -> None:
    """Find the slopes of matrix functions, and clear what a branch that was not taken left."""
    operands, branches = start_of(tape.operands), False
    for i in range(len(tape.instructions)):
        step = instruction(tape.instructions, i, operands)
        branches |= step.code == Code.KEEP
        if step.code == Code.SPECTRAL:
            _clear(T, tape.size)
            for j in range(step.n, i):
                _push_forward(R, T, instruction(tape.instructions, j, operands), j == step.n)
            old = step.operands[2 * step.m * step.m :]
            for k in range(step.m):
                R[step.first + k] = finite(T[old[step.m + k]] / T[old[k]])
    for i in range(tape.size * branches):
        R[i] = finite(R[i])


@subroutine(inline=True)
def _push_forward(R: Bank, T: Bank, step: Instruction, source: bool) -> None:
    """Find in `T` how fast each result moves when those of the `source` all rise together."""
    for out in range(step.first, step.last):
        if source:
            T[out] = 1.0
        elif step.code < Code.MATMUL:
            pair = step.operands[2 * (out - step.first) :]
            x, y = R[pair[0]], R[pair[1]]
            for side in range(2):
                T[out] += chained(step.code, x, y, R[out], T[pair[side]], filled(0.0))[side]


@subroutine()
def _sweep(tape: Recording, R: Bank, G: Bank, counting: Places, blur: Lanes) -> None:
    operands, W = start_of(tape.operands), R[tape.size :]
    for i in range(len(tape.instructions) - 1, -1, -1):
        step = instruction(tape.instructions, i, operands)
        # Register 0 stands for the entries of a result that are skipped.
        G[0] = 0.0
        if step.code == Code.SPECTRAL:
            if _matters(G, step.operands[step.m * step.m :], step.m * step.m):
                spectra.pull_back_function(R, G, W, counting, step)
        elif not _matters(G, counting[step.first :], step.last - step.first):
            continue
        elif step.code < Code.MATMUL:
            for k in range(step.last - step.first):
                a, b, out = step.operands[2 * k], step.operands[2 * k + 1], step.first + k
                first, second = chained(step.code, R[a], R[b], R[out], G[out], blur)
                G[a] += first
                G[b] += second
        elif step.code == Code.MATMUL:
            products.pull_back(R, G, step)
        elif step.code == Code.LENGTH:
            weight = finite(G[step.first] / R[step.first])
            for k in range(step.m):
                G[step.operands[k]] += weight * R[step.operands[k]]
        elif step.code == Code.ELIMINATE:
            elimination.pull_back(R, G, W, counting, step)
        elif step.code == Code.DIAGONALISE:
            if anywhere(blur > 0):
                spectra.spread(R[step.first :], G[step.first :], W, step.m, blur)
            spectra.pull_back_values(R, G, W, step)


@subroutine(inline=True)
def _matters(G: Bank, places: Places, count: int) -> bool:
    for k in range(count):  # noqa: SIM110
        if anywhere(abs(G[places[k]]) > 0):
            return True
    return False
