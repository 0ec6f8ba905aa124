"""The compiled machine that runs a tape of instructions on many points at once.

A register is one row of `registers`, with a column (a *lane*) for each point, so that every inner
loop is over lanes and compiles to vector instructions. An instruction names its operands by lists
of registers, which makes transposes and blocks free. Registers 0 and 1 hold those numbers.

No kernel but KEEP turns a non-finite input into a finite output.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ..compiling import compiled, subroutine
from . import elementary
from .jacobi import diagonalise
from .layout import Floats, Registers

_EXPONENT_BITS = 0x7FF << 52
_LEAST_SCALE = 2.0**-1000
_NOISE_PERIOD = 4096
_VECTOR = 8


class Code(IntEnum):
    """An instruction's kind. Those before MATMUL act entry by entry."""

    ADD = 0
    SUB = 1
    MUL = 2
    DIV = 3
    MIN = 4
    MAX = 5
    LESS = 6  # 1 or 0
    KEEP = 7  # the second operand if the first is 1, and otherwise 0, even for a NaN
    SQRT = 8
    FLOOR = 9
    LOG = 10
    EXP = 11
    SIN = 12
    COS = 13
    POWER = 14
    MATMUL = 15
    SCALE = 16
    DIAGONALISE = 17
    ELIMINATE = 18


@compiled("contract")
def run(
    tape: NDArray[np.int64],
    operands: Registers,
    registers: Floats,
    work: Floats,
    points: Floats,
    first_input: int,
    outputs: Registers,
    results: Floats,
    noise: Floats,
) -> None:
    """Fill `results[i, j]` with register `outputs[i]` at `points[j]`.

    A non-empty `noise` holds factors near 1, by which every result is multiplied.
    """
    count, width = points.shape
    for start in range(0, count, registers.shape[1]):
        used = min(registers.shape[1], count - start)
        # Copies of one point fill the last vector, which is quicker than single lanes.
        lanes = min(registers.shape[1], -(-used // _VECTOR) * _VECTOR)
        for place in range(width):
            target = np.uintp(first_input + place)
            for lane in range(used):
                registers[target, lane] = points[np.uintp(start + lane), place]
            for lane in range(lanes - used):
                registers[target, np.uintp(used + lane)] = points[np.uintp(start), place]
        for i in range(len(tape)):
            code, first, last = tape[i, 0], tape[i, 1], tape[i, 2]
            at, m, n, p = tape[i, 3], tape[i, 4], tape[i, 5], tape[i, 6]
            if code == Code.MATMUL:
                _matmul(registers, lanes, operands, at, m, n, p)
            elif code == Code.SCALE:
                _scale(registers, lanes, operands, at, first, m)
            elif code == Code.DIAGONALISE:
                rows, columns = tape[i, 7], tape[i, 8]
                diagonalise(registers, work, lanes, operands, at, first, m, n, p, rows, columns)
            elif code == Code.ELIMINATE:
                _eliminate(registers, work, lanes, operands, at, first, m, n)
            elif code >= Code.LOG:
                for k in range(last - first):
                    a, b = operands[at + 2 * k], operands[at + 2 * k + 1]
                    _elementary(registers, lanes, np.uintp(first + k), a, b, code)
            else:
                _entrywise(registers, lanes, operands, at, first, last, code)
            if len(noise) and code != Code.SCALE:
                _perturb(registers, lanes, first, last, noise)
        for i in range(len(outputs)):
            source = outputs[i]
            for lane in range(used):
                results[i, np.uintp(start + lane)] = registers[source, lane]


@subroutine("contract")
def _perturb(R: Floats, lanes: int, first: int, last: int, noise: Floats) -> None:
    for row in range(first, last):
        target, shift = np.uintp(row), row * 97 % _NOISE_PERIOD
        for lane in range(lanes):
            # The added term stands for what underflow may have lost.
            R[target, lane] = R[target, lane] * noise[np.uintp(shift + lane)] + 1e-300


@subroutine("contract")
def _entrywise(
    R: Floats, lanes: int, operands: Registers, at: int, first: int, last: int, code: int
) -> None:
    for i in range(last - first):
        out, a, b = np.uintp(first + i), operands[at + 2 * i], operands[at + 2 * i + 1]
        # Adding 0 * x carries a non-finite x through operations that would absorb it.
        if code == Code.ADD:
            for lane in range(lanes):
                R[out, lane] = R[a, lane] + R[b, lane]
        elif code == Code.SUB:
            for lane in range(lanes):
                R[out, lane] = R[a, lane] - R[b, lane]
        elif code == Code.MUL:
            for lane in range(lanes):
                R[out, lane] = R[a, lane] * R[b, lane]
        elif code == Code.DIV:
            for lane in range(lanes):
                R[out, lane] = R[a, lane] / R[b, lane] + 0.0 * R[b, lane]
        elif code == Code.MIN or code == Code.MAX:
            for lane in range(lanes):
                x, y = R[a, lane], R[b, lane]
                R[out, lane] = (x if (x < y) == (code == Code.MIN) else y) + (0.0 * x + 0.0 * y)
        elif code == Code.LESS:
            for lane in range(lanes):
                x, y = R[a, lane], R[b, lane]
                R[out, lane] = (1.0 if x < y else 0.0) + (0.0 * x + 0.0 * y)
        elif code == Code.KEEP:
            for lane in range(lanes):
                x, y = R[a, lane], R[b, lane]
                R[out, lane] = (y if x > 0.5 else 0.0) + 0.0 * x
        elif code == Code.SQRT:
            for lane in range(lanes):
                R[out, lane] = np.sqrt(R[a, lane])
        else:
            for lane in range(lanes):
                R[out, lane] = np.floor(R[a, lane])


@subroutine("contract")
def _elementary(R: Floats, lanes: int, out: np.uintp, a: int, b: int, code: int) -> None:
    if code == Code.LOG:
        for lane in range(lanes):
            R[out, lane] = elementary.log(R[a, lane])
    elif code == Code.EXP:
        for lane in range(lanes):
            R[out, lane] = elementary.exp(R[a, lane])
    elif code == Code.POWER:
        for lane in range(lanes):
            R[out, lane] = elementary.power(R[a, lane], R[b, lane])
    else:
        for lane in range(lanes):
            R[out, lane] = elementary.sin(R[a, lane], 1 if code == Code.COS else 0)
    missed = 0
    for lane in range(lanes):
        missed += np.isnan(R[out, lane])
    for lane in range(lanes if missed else 0):
        if np.isnan(R[out, lane]):
            x, y = R[a, lane], R[b, lane]
            R[out, lane] = _from_library(code, x, y) + (0.0 * x + 0.0 * y)


@subroutine("contract", inline=True)
def _from_library(code: int, x: float, y: float) -> float:
    if code == Code.LOG:
        return float(np.log(x))
    if code == Code.EXP:
        return float(np.exp(x))
    if code == Code.POWER:
        # Noise must not take a whole exponent to one at which a negative base has no power.
        whole = np.rint(y)
        return float(np.power(x, whole if x < 0 and abs(y - whole) <= 1e-14 * abs(y) else y))
    return float(np.sin(x) if code == Code.SIN else np.cos(x))


@subroutine("contract")
def _matmul(R: Floats, lanes: int, operands: Registers, at: int, m: int, n: int, p: int) -> None:
    """The operands are the m×p result, with 0 for an entry to skip, then the two factors."""
    left, right = at + m * p, at + m * p + m * n
    for i in range(m):
        for j in range(p):
            out = operands[np.uintp(at + i * p + j)]
            if out == 0:
                continue
            started = False
            # Adding two terms at a time halves the loads and stores of the sum.
            for k in range(0, n, 2):
                a, b = _factors(operands, left + i * n, right + j, k, n, p)
                c, d = _factors(operands, left + i * n, right + j, k + 1, n, p)
                if a == 0 and c == 0:
                    continue
                if started:
                    for lane in range(lanes):
                        total = R[out, lane] + R[a, lane] * R[b, lane]
                        R[out, lane] = total + R[c, lane] * R[d, lane]
                else:
                    for lane in range(lanes):
                        R[out, lane] = R[c, lane] * R[d, lane] + R[a, lane] * R[b, lane]
                    started = True


@subroutine(inline=True)
def _factors(
    operands: Registers, row: int, column: int, k: int, n: int, p: int
) -> tuple[np.uint32, np.uint32]:
    """The registers of term k of an inner product, or both 0 if there is nothing to add."""
    if k < n:
        a, b = operands[np.uintp(row + k)], operands[np.uintp(column + k * p)]
        if a != 0 and b != 0:
            return a, b
    return np.uint32(0), np.uint32(0)


@subroutine("contract")
def _scale(R: Floats, lanes: int, operands: Registers, at: int, first: int, count: int) -> None:
    """A power of two near the largest operand, by which they all divide without rounding."""
    out = np.uintp(first)
    for lane in range(lanes):
        R[out, lane] = _LEAST_SCALE
    for i in range(count):
        a = operands[at + i]
        for lane in range(lanes):
            power = elementary.from_bits(elementary.bits(R[a, lane]) & _EXPONENT_BITS)
            R[out, lane] = max(R[out, lane], power)


@subroutine("contract")
def _eliminate(
    R: Floats, W: Floats, lanes: int, operands: Registers, at: int, first: int, n: int, width: int
) -> None:
    """Gauss-Jordan with row pivoting on [A B], n×width. Gives det A, then A⁻¹B row by row."""
    det, factor = np.uintp(first), np.uintp(n * width)
    for lane in range(lanes):
        R[det, lane] = 1.0
    for i in range(n * width):
        a = operands[at + i]
        for lane in range(lanes):
            W[i, lane] = R[a, lane]
            R[det, lane] += 0.0 * R[a, lane]
    for k in range(n):
        pivot = np.uintp(k * width + k)
        for i in range(k + 1, n):
            rival = np.uintp(i * width + k)
            for lane in range(lanes):
                W[factor, lane] = abs(W[rival, lane]) - abs(W[pivot, lane])
            for j in range(k, width):
                upper, lower = np.uintp(k * width + j), np.uintp(i * width + j)
                for lane in range(lanes):
                    # Negating one of two swapped rows keeps the determinant.
                    x, y = W[upper, lane], W[lower, lane]
                    W[upper, lane], W[lower, lane] = (y, -x) if W[factor, lane] > 0 else (x, y)
        for lane in range(lanes):
            R[det, lane] *= W[pivot, lane]
        for i in range(0 if width > n else k + 1, n):
            if i != k:
                head = np.uintp(i * width + k)
                for lane in range(lanes):
                    W[factor, lane] = W[head, lane] / W[pivot, lane] if W[pivot, lane] != 0 else 0.0
                for j in range(k + 1, width):
                    source, target = np.uintp(k * width + j), np.uintp(i * width + j)
                    for lane in range(lanes):
                        W[target, lane] -= W[factor, lane] * W[source, lane]
    for i in range(n):
        for j in range(n, width):
            out = np.uintp(first + 1 + i * (width - n) + j - n)
            entry, pivot = np.uintp(i * width + j), np.uintp(i * width + i)
            for lane in range(lanes):
                R[out, lane] = W[entry, lane] / W[pivot, lane] + 0.0 * W[pivot, lane]


def noise_factors(lanes: int, amplitude: float) -> Floats:
    """A fixed table of factors within `amplitude` of 1, long enough for `run`."""
    return 1 + np.random.default_rng(0).uniform(-amplitude, amplitude, _NOISE_PERIOD + lanes)
