"""Running a tape for its values."""

from typing import Any, NamedTuple

import numpy as np

from ...compiling import compiled, subroutine
from ..layout import Floats, Registers
from . import elimination, entrywise, products, spectra
from .instructions import Code, Instruction, Instructions, instruction
from .lanes import LANES, Bank, Lanes, filled, floor, start_of, where

FIRST_INPUT = 2
_EXACT = (Code.MIN, Code.MAX, Code.LESS, Code.KEEP, Code.FLOOR, Code.SCALE, Code.SPECTRAL)
_NOISE_PERIOD, _JITTER = 1021, 2.0**48
# A few units in the last place: a little more than honest rounding does.
NOISE = np.random.default_rng(0).uniform(-(2.0**-50), 2.0**-50, _NOISE_PERIOD * LANES)


class Recording(NamedTuple):
    """A finished tape, on `size` registers and a `workspace`."""

    instructions: Instructions
    operands: Registers
    constants: Floats
    constant_registers: Registers
    outputs: Registers
    size: int
    workspace: int


@compiled()
def evaluate(tape: Recording, points: Floats, noise: Floats, results: Floats) -> None:
    """Fill `results[i, j]` with output i at `points[j]`. A non-empty `noise` perturbs each step."""
    memory = allocated(tape, False)[0]
    for start in range(0, len(points), LANES):
        push(tape, memory, points, start, noise, results)


@compiled()
def allocated(tape: Recording, both_ways: bool) -> tuple[Floats, Floats, Registers]:
    """The registers with the workspace, and for the way back their adjoints and 0, 1, 2, ..."""
    forward = (tape.size + tape.workspace) * LANES
    buffer = np.empty(forward + tape.size * LANES * both_ways + 8)
    # On a cache line, so that no load straddles two.
    memory = buffer[-np.intp(buffer.ctypes.data) % 64 // 8 :]
    for i in range(len(tape.constants)):
        start_of(memory)[tape.constant_registers[i]] = tape.constants[i]
    counting = np.empty((max(tape.size, tape.workspace) + 1) * both_ways, np.uint32)
    for i in range(len(counting)):
        counting[i] = i
    return memory, memory[forward:], counting


@subroutine()
def push(
    tape: Recording, memory: Floats, points: Floats, start: int, noise: Floats, results: Floats
) -> None:
    """Evaluate the points from `start`, as many as there are lanes."""
    used, R = min(LANES, len(points) - start), start_of(memory)
    W, operands = R[tape.size :], start_of(tape.operands)
    for place in range(points.shape[1]):
        for lane in range(LANES):
            # Copies of the last point fill any spare lanes.
            row = np.uintp(start + min(lane, used - 1))
            memory[np.uintp((FIRST_INPUT + place) * LANES + lane)] = points[row, place]
    for i in range(len(tape.instructions)):
        step = instruction(tape.instructions, i, operands)
        if step.code < Code.MATMUL:
            entrywise.apply(R, step)
        elif step.code == Code.MATMUL:
            products.multiply(R, step)
        elif step.code == Code.SCALE:
            R[step.first] = entrywise.scale(R, step.operands, step.m)
        elif step.code == Code.LENGTH:
            R[step.first] = entrywise.length(R, step.operands, step.m)
        elif step.code == Code.ELIMINATE:
            elimination.solve(R, W, step)
        elif step.code == Code.DIAGONALISE:
            whole, values = step.vectors > 0, R[step.first :]
            rows = R[step.vectors :] if whole else W
            jitter = _JITTER * start_of(noise)[i % _NOISE_PERIOD] if len(noise) else filled(0.0)
            m, n, p = step.m, step.n, step.p
            spectra.diagonalise(R, W, step.operands, m, n, p, values, rows, whole, jitter)
        if len(noise) and step.code not in _EXACT:
            _perturb(R, step, start_of(noise))
    for i in range(len(tape.outputs)):
        for lane in range(used):
            results[i, np.uintp(start + lane)] = memory[np.uintp(tape.outputs[i] * LANES + lane)]


@subroutine()
def _perturb(R: Bank, step: Instruction, noise: Bank) -> None:
    reflected = step.code == Code.DIAGONALISE and spectra.is_reflected(step.m, step.n, step.p)
    # Householder's method errs in proportion to the largest eigenvalue.
    largest = abs(R[step.first]) + abs(R[step.last - 1])
    for i in range(step.first, step.last):
        # The last term stands for what underflow may have lost.
        error = (largest if reflected else R[i]) * noise[i * 97 % _NOISE_PERIOD] + 1e-300
        if step.code <= Code.DIV:
            # Arithmetic on whole numbers is exact, and a floor may depend on that.
            pair = step.operands[2 * (i - step.first) :]
            error = where(_whole(R[pair[0]]) & _whole(R[pair[1]]) & _whole(R[i]), 0.0, error)
        R[i] += error


@subroutine(inline=True)
def _whole(x: Lanes) -> Any:
    return (x == floor(x)) & (abs(x) < 2.0**50)
