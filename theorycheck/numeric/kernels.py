"""The compiled machine that runs a tape of instructions on many points at once.

A register is one row of `registers`, with a column (a *lane*) for each point, so that every inner
loop is over lanes and compiles to vector instructions. An instruction names its operands by lists
of registers, which makes transposes and blocks free. Register 0 holds zero.

No kernel but KEEP turns a non-finite input into a finite output.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ..compiling import compiled
from .layout import Floats

Registers = NDArray[np.uint32]

_EXPONENT_BITS = 0x7FF << 52
_LEAST_SCALE_BITS = 23 << 52
_MAX_SWEEPS = 40
_NOISE_PERIOD = 4096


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
    EIGENVALUES = 17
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
        lanes = min(registers.shape[1], count - start)
        for place in range(width):
            target = np.uintp(first_input + place)
            for lane in range(lanes):
                registers[target, lane] = points[np.uintp(start + lane), place]
        for i in range(len(tape)):
            code, first, last = tape[i, 0], tape[i, 1], tape[i, 2]
            at, m, n, p = tape[i, 3], tape[i, 4], tape[i, 5], tape[i, 6]
            if code == Code.MATMUL:
                _matmul(registers, lanes, operands, at, m, n, p)
            elif code == Code.SCALE:
                _scale(registers, lanes, operands, at, first, m)
            elif code == Code.EIGENVALUES:
                _eigenvalues(registers, work, lanes, operands, at, first, m, n)
            elif code == Code.ELIMINATE:
                _eliminate(registers, work, lanes, operands, at, first, m, n)
            else:
                _entrywise(registers, lanes, operands, at, first, last, code)
            if len(noise) and code != Code.SCALE:
                _perturb(registers, lanes, first, last, noise)
        for i in range(len(outputs)):
            source = outputs[i]
            for lane in range(lanes):
                results[i, np.uintp(start + lane)] = registers[source, lane]


@compiled("contract")
def _perturb(R: Floats, lanes: int, first: int, last: int, noise: Floats) -> None:
    for row in range(first, last):
        target, shift = np.uintp(row), row * 97 % _NOISE_PERIOD
        for lane in range(lanes):
            # The added term stands for what underflow may have lost.
            R[target, lane] = R[target, lane] * noise[np.uintp(shift + lane)] + 1e-300


@compiled("contract")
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
        elif code == Code.FLOOR:
            for lane in range(lanes):
                R[out, lane] = np.floor(R[a, lane])
        else:
            for lane in range(lanes):
                x, y = R[a, lane], R[b, lane]
                R[out, lane] = _transcendental(code, x, y) + (0.0 * x + 0.0 * y)


@compiled("contract", inline=True)
def _transcendental(code: int, x: float, y: float) -> float:
    if code == Code.LOG:
        return float(np.log(x))
    if code == Code.EXP:
        return float(np.exp(x))
    if code == Code.POWER:
        # Noise must not take a whole exponent to one at which a negative base has no power.
        whole = np.rint(y)
        return float(np.power(x, whole if x < 0 and abs(y - whole) <= 1e-14 * abs(y) else y))
    return float(np.sin(x) if code == Code.SIN else np.cos(x))


@compiled("contract")
def _matmul(R: Floats, lanes: int, operands: Registers, at: int, m: int, n: int, p: int) -> None:
    """The operands are the m×p result, with 0 for an entry to skip, then the two factors."""
    left, right = at + m * p, at + m * p + m * n
    for i in range(m):
        for j in range(p):
            out = operands[np.uintp(at + i * p + j)]
            if out == 0:
                continue
            started = False
            for k in range(n):
                a = operands[np.uintp(left + i * n + k)]
                b = operands[np.uintp(right + k * p + j)]
                if a == 0 or b == 0:
                    continue
                if started:
                    for lane in range(lanes):
                        R[out, lane] += R[a, lane] * R[b, lane]
                else:
                    for lane in range(lanes):
                        R[out, lane] = R[a, lane] * R[b, lane]
                    started = True


@compiled("contract")
def _scale(R: Floats, lanes: int, operands: Registers, at: int, first: int, count: int) -> None:
    """A power of two near the largest operand, by which they all divide without rounding."""
    bits, out = R.view(np.int64), np.uintp(first)
    for lane in range(lanes):
        bits[out, lane] = _LEAST_SCALE_BITS
    for i in range(count):
        a = operands[at + i]
        for lane in range(lanes):
            bits[out, lane] = max(bits[out, lane], bits[a, lane] & _EXPONENT_BITS)


@compiled("contract")
def _eigenvalues(
    R: Floats, W: Floats, lanes: int, operands: Registers, at: int, first: int, n: int, vectors: int
) -> None:
    """The eigenvalues, in rising order, of a symmetric matrix with entries of about 1 at most.

    Unless `vectors` is 0, the registers from there on get an eigenvector for each, one by one.
    """
    for i in range(n * n if vectors else 0):
        for lane in range(lanes):
            R[np.uintp(vectors + i), lane] = i % (n + 1) == 0
    for i in range(n):
        for j in range(i, n):
            entry, a, b = np.uintp(i * n + j), operands[at + i * n + j], operands[at + j * n + i]
            for lane in range(lanes):
                W[entry, lane] = 0.5 * (R[a, lane] + R[b, lane])
    for _ in range(_MAX_SWEEPS):
        rotated = False
        for p in range(n - 1):
            for q in range(p + 1, n):
                if _rotate(W, lanes, n, p, q):
                    rotated = True
                    for k in range(n if vectors else 0):
                        _turn(R, W, lanes, n, vectors + p * n + k, vectors + q * n + k)
        if not rotated:
            break
    for i in range(n):
        out, entry = np.uintp(first + i), np.uintp(i * n + i)
        for lane in range(lanes):
            R[out, lane] = W[entry, lane]
        for j in range(i, 0, -1):
            low, high = np.uintp(first + j - 1), np.uintp(first + j)
            for k in range(n if vectors else 0):
                a, b = np.uintp(vectors + (j - 1) * n + k), np.uintp(vectors + j * n + k)
                for lane in range(lanes):
                    x, y = R[a, lane], R[b, lane]
                    R[a, lane], R[b, lane] = (y, x) if R[high, lane] < R[low, lane] else (x, y)
            for lane in range(lanes):
                x, y = R[low, lane], R[high, lane]
                R[low, lane], R[high, lane] = (y, x) if y < x else (x, y)


@compiled("contract")
def _rotate(W: Floats, lanes: int, n: int, p: int, q: int) -> bool:
    """One Jacobi rotation on the upper triangle in `W`, unless entry (p, q) is negligible."""
    pp, qq, pq = np.uintp(p * n + p), np.uintp(q * n + q), np.uintp(p * n + q)
    cosine, sine = np.uintp(n * n), np.uintp(n * n + 1)
    pending = 0
    for lane in range(lanes):
        # Relative to the two diagonal entries, so that graded matrices keep small eigenvalues.
        pending += W[pq, lane] * W[pq, lane] > 1e-31 * abs(W[pp, lane] * W[qq, lane]) + 1e-80
    if pending == 0:
        return False
    for lane in range(lanes):
        off = W[pq, lane] if abs(W[pq, lane]) > 1e-60 else 0.0
        gap = 0.5 * (W[qq, lane] - W[pp, lane])
        tangent = off / (gap + np.copysign(np.sqrt(gap * gap + off * off) + 1e-100, gap))
        W[pp, lane] -= tangent * off
        W[qq, lane] += tangent * off
        W[pq, lane] = 0.0
        W[sine, lane] = tangent
    for lane in range(lanes):
        c = 1.0 / np.sqrt(1.0 + W[sine, lane] * W[sine, lane])
        W[cosine, lane] = c
        W[sine, lane] *= c
    for k in range(n):
        if k != p and k != q:
            _turn(W, W, lanes, n, min(k, p) * n + max(k, p), min(k, q) * n + max(k, q))
    return True


@compiled("contract", inline=True)
def _turn(X: Floats, W: Floats, lanes: int, n: int, first: int, second: int) -> None:
    """Rotate two rows of `X` by the angle that `_rotate` left in `W`."""
    a, b, cosine, sine = np.uintp(first), np.uintp(second), np.uintp(n * n), np.uintp(n * n + 1)
    for lane in range(lanes):
        x, y, c, s = X[a, lane], X[b, lane], W[cosine, lane], W[sine, lane]
        X[a, lane] = c * x - s * y
        X[b, lane] = s * x + c * y


@compiled("contract")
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
