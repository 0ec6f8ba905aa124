"""Jacobi's method for eigenvalues and singular values, real or complex, on all lanes at once.

A matrix has `parts` registers for each entry: its real part, and then any imaginary one. Its
entries are of about 1 at most. The workspace `W` holds the upper triangle of a Hermitian n×n
matrix, real parts first, and then the cosine and sine of the current rotation.
"""

import numpy as np

from ..compiling import subroutine
from .layout import Floats, Registers

_MAX_SWEEPS = 40
NEGLIGIBLE = 1e-80
"""A square below this is taken for zero."""


@subroutine("contract")
def diagonalise(
    R: Floats,
    W: Floats,
    lanes: int,
    operands: Registers,
    at: int,
    first: int,
    n: int,
    length: int,
    parts: int,
    rows: int,
    width: int,
) -> None:
    """Find the unitary V for which V H Vᴴ is diagonal, and leave that diagonal in rising order.

    The operands are H if `length` is 0. Otherwise they are a matrix M with so many registers in a
    row, and H is M Mᴴ, which is never formed whole, so small singular values keep their digits.
    From `rows` on, n rows of `width` registers get the leading columns of [V M, V].
    """
    for i in range(n):
        for j in range(width):
            out, source = np.uintp(rows + i * width + j), np.uintp(j - length == i * parts)
            if j < length:
                source = np.uintp(operands[at + i * length + j])
            for lane in range(lanes):
                R[out, lane] = R[source, lane]
        for j in range(i, 0 if length else n):
            for part in range(parts):
                out, sign = np.uintp((part * n + i) * n + j), 1.0 - 2 * part
                a = operands[at + (i * n + j) * parts + part]
                b = operands[at + (j * n + i) * parts + part]
                for lane in range(lanes):
                    W[out, lane] = 0.5 * (R[a, lane] + sign * R[b, lane])
    for _ in range(_MAX_SWEEPS):
        settled = True
        for p in range(n - 1):
            for q in range(p + 1, n):
                x, y = rows + p * width, rows + q * width
                if length:
                    _gram(R, W, lanes, n, p, q, x, y, length, parts)
                if _is_pending(W, lanes, n, p, q, length, parts):
                    settled = False
                    if parts == 2:
                        _make_real(R, W, lanes, n, p, q, y, width, length)
                    _rotate(R, W, lanes, n, p, q, x, y, width, length, parts)
        if settled:
            break
    _sort(R, W, lanes, first, n, rows, width)


@subroutine("contract")
def _gram(
    R: Floats,
    W: Floats,
    lanes: int,
    n: int,
    p: int,
    q: int,
    x: int,
    y: int,
    length: int,
    parts: int,
) -> None:
    """Entries (p, p), (q, q) and (p, q) of H, from the rows of M that start at x and y."""
    pp, qq, pq = np.uintp(p * n + p), np.uintp(q * n + q), np.uintp(p * n + q)
    imaginary = np.uintp((n + p) * n + q)
    for lane in range(lanes):
        W[pp, lane] = W[qq, lane] = W[pq, lane] = W[imaginary, lane] = 0.0
    for k in range(0, length, 2):
        # Two registers at a time. A real row of odd length ends with the one that holds zero.
        inside = k + 1 < length
        a, b = np.uintp(x + k), np.uintp((x + k + 1) * inside)
        c, d = np.uintp(y + k), np.uintp((y + k + 1) * inside)
        for lane in range(lanes):
            s, t, u, v = R[a, lane], R[b, lane], R[c, lane], R[d, lane]
            W[pp, lane] += s * s + t * t
            W[qq, lane] += u * u + v * v
            W[pq, lane] += s * u + t * v
        for lane in range(lanes * (parts - 1)):
            W[imaginary, lane] += R[b, lane] * R[c, lane] - R[a, lane] * R[d, lane]
    # What rounding leaves of a dependent row would be rotated, and shrink, without end.
    for lane in range(lanes):
        s, t = W[pp, lane], W[qq, lane]
        W[pp, lane], W[qq, lane] = s * (s > NEGLIGIBLE), t * (t > NEGLIGIBLE)


@subroutine("contract", inline=True)
def _is_pending(W: Floats, lanes: int, n: int, p: int, q: int, length: int, parts: int) -> bool:
    """Whether entry (p, q) still matters in any lane."""
    pp, qq, pq = np.uintp(p * n + p), np.uintp(q * n + q), np.uintp(p * n + q)
    last = np.uintp(((parts - 1) * n + p) * n + q)
    # Relative to the two diagonal entries, so that graded matrices keep small eigenvalues.
    tolerance, floor = (1e-31 * length, 0.0) if length else (1e-31, NEGLIGIBLE)
    pending = 0
    for lane in range(lanes):
        square = 0.5 * (W[pq, lane] * W[pq, lane] + W[last, lane] * W[last, lane])
        bound = tolerance * abs(W[pp, lane] * W[qq, lane]) + floor
        pending += (square > bound) & (bound > 0)
    return pending > 0


@subroutine("contract")
def _make_real(
    R: Floats, W: Floats, lanes: int, n: int, p: int, q: int, y: int, width: int, length: int
) -> None:
    """Multiply row q by the phase of entry (p, q), and column q by its conjugate."""
    real, imaginary = np.uintp(p * n + q), np.uintp((n + p) * n + q)
    cosine, sine = np.uintp(len(W) - 2), np.uintp(len(W) - 1)
    for lane in range(lanes):
        # The added term gives an entry of zero the phase 1.
        a, b = W[real, lane] + np.copysign(1e-150, W[real, lane]), W[imaginary, lane]
        modulus = np.sqrt(a * a + b * b)
        inverse = 1.0 / modulus
        W[cosine, lane], W[sine, lane] = a * inverse, b * inverse
        W[real, lane], W[imaginary, lane] = modulus, 0.0
    for k in range(0, width, 2):
        _turn(R, W, lanes, y + k, y + k + 1, 1.0)
    for k in range(0 if length else n):
        if k != p and k != q:
            entry = min(k, q) * n + max(k, q)
            _turn(W, W, lanes, entry, n * n + entry, 1.0 if q < k else -1.0)


@subroutine("contract", inline=True)
def _rotate(
    R: Floats,
    W: Floats,
    lanes: int,
    n: int,
    p: int,
    q: int,
    x: int,
    y: int,
    width: int,
    length: int,
    parts: int,
) -> None:
    """Rotate rows and columns p and q by the angle that clears the real entry (p, q)."""
    pp, qq, pq = np.uintp(p * n + p), np.uintp(q * n + q), np.uintp(p * n + q)
    cosine, sine = np.uintp(len(W) - 2), np.uintp(len(W) - 1)
    for lane in range(lanes):
        off = W[pq, lane] if abs(W[pq, lane]) > 1e-100 else 0.0
        gap = 0.5 * (W[qq, lane] - W[pp, lane])
        tangent = off / (gap + np.copysign(np.sqrt(gap * gap + off * off) + 1e-150, gap))
        W[pp, lane] -= tangent * off
        W[qq, lane] += tangent * off
        W[pq, lane] = 0.0
        W[sine, lane] = tangent
    for lane in range(lanes):
        c = 1.0 / np.sqrt(1.0 + W[sine, lane] * W[sine, lane])
        W[cosine, lane] = c
        W[sine, lane] *= c
    for k in range(width):
        _turn(R, W, lanes, x + k, y + k, 1.0)
    for part in range(0 if length else parts):
        for k in range(n):
            if k != p and k != q:
                a, b = (
                    (part * n + min(k, p)) * n + max(k, p),
                    (part * n + min(k, q)) * n + max(k, q),
                )
                # Between p and q, the triangle holds one of the two entries as its conjugate.
                _turn(W, W, lanes, a, b, -1.0 if part and p < k < q else 1.0)


@subroutine("contract", inline=True)
def _turn(X: Floats, W: Floats, lanes: int, first: int, second: int, sense: float) -> None:
    """Rotate two rows of `X` by the current angle, or with a `sense` of -1 against it."""
    a, b = np.uintp(first), np.uintp(second)
    cosine, sine = np.uintp(len(W) - 2), np.uintp(len(W) - 1)
    for lane in range(lanes):
        x, y, c, s = X[a, lane], X[b, lane], W[cosine, lane], sense * W[sine, lane]
        X[a, lane] = c * x - s * y
        X[b, lane] = s * x + c * y


@subroutine()
def _sort(R: Floats, W: Floats, lanes: int, first: int, n: int, rows: int, width: int) -> None:
    """Copy out the diagonal, and put it and the rows in its rising order."""
    for i in range(n):
        out, entry = np.uintp(first + i), np.uintp(i * n + i)
        for lane in range(lanes):
            R[out, lane] = W[entry, lane]
        for j in range(i, 0, -1):
            low, high = np.uintp(first + j - 1), np.uintp(first + j)
            for k in range(width):
                a, b = np.uintp(rows + (j - 1) * width + k), np.uintp(rows + j * width + k)
                for lane in range(lanes):
                    x, y = R[a, lane], R[b, lane]
                    R[a, lane], R[b, lane] = (y, x) if R[high, lane] < R[low, lane] else (x, y)
            for lane in range(lanes):
                x, y = R[low, lane], R[high, lane]
                R[low, lane], R[high, lane] = (y, x) if y < x else (x, y)
