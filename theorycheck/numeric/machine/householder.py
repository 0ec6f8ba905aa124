"""Householder's reduction and the QL method, for real symmetric matrices too large for Jacobi's.

Entries are of about 1 at most, and eigenvalues are accurate relative to the largest. Only the upper
triangle of H is read. The 3n registers after it hold a diagonal d, the e beside it, and spare room.
"""

from ...compiling import subroutine
from .lanes import Bank, Lanes, anywhere, copysign, filled, sqrt, where

_NEGLIGIBLE = 2.0**-52
_SWEEPS_EACH = 30
# Its multiples make starting vectors that no structure is orthogonal to.
_GOLDEN = 0.6180339887498949


@subroutine()
def reflect_symmetric(H: Bank, n: int, rows: Bank, width: int) -> None:
    """Put the eigenvalues on the diagonal of H, and multiply n `rows` by the eigenvectors."""
    d, e = H[n * n :], H[n * n + n :]
    tridiagonalise(H, n, rows, width)
    for _ in range(_SWEEPS_EACH * n):
        top, shift = _unsettled(d, e, n)
        if top == n:
            break
        _sweep(d[top:], e[top:], n - top, shift, rows[top * width :], width)
    for k in range(n):
        H[k * n + k] = d[k]


@subroutine()
def tridiagonalise(H: Bank, n: int, rows: Bank, width: int) -> None:
    """Find d and e. Row k of H is left with the weight and the vector of reflection k."""
    d, e, spare = H[n * n :], H[n * n + n :], H[n * n + 2 * n :]
    for k in range(n):
        v, d[k] = H[k * n + k + 1 :], H[k * n + k]
        e[k], H[k * n + k] = _reflect(v, n - k - 1, n, spare, rows[(k + 1) * width :], width)


@subroutine()
def eigenvector(H: Bank, n: int, value: Lanes, found: Bank, count: int, result: Bank) -> None:
    """After `tridiagonalise`, the vector of one eigenvalue, by inverse iteration.

    It is orthogonal to the `count` that were `found` before, among which it is kept.
    """
    d, e, inverses, x = H[n * n :], H[n * n + n :], H[n * n + 2 * n :], found[count * n :]
    taken = filled(0.0)
    for i in range(n):
        pivot = d[i] - value - taken
        inverses[i] = 1 / (pivot + copysign(_NEGLIGIBLE, pivot))
        taken, x[i] = e[i] * e[i] * inverses[i], (i + 1) * (count + i + 1) * _GOLDEN % 1 - 0.5
    for _ in range(2):
        for i in range(1, n):
            x[i] -= e[i - 1] * inverses[i - 1] * x[i - 1]
        below = filled(0.0)
        for i in range(n - 1, -1, -1):
            x[i] = below = (x[i] - e[i] * below) * inverses[i]
        for k in range(count):
            _take_out(x, found[k * n :], n, filled(1.0))
        shrink = 1 / sqrt(_dot(x, x, n) + 1e-300)
        for i in range(n):
            result[i] = x[i] = x[i] * shrink
    for k in range(n - 3, -1, -1):
        _take_out(result[k + 1 :], H[k * n + k + 1 :], n - k - 1, H[k * n + k])


@subroutine(inline=True)
def _dot(x: Bank, y: Bank, n: int) -> Lanes:
    total = filled(0.0)
    for i in range(n):
        total += x[i] * y[i]
    return total


@subroutine(inline=True)
def _take_out(x: Bank, v: Bank, n: int, weight: Lanes) -> None:
    """Multiply x by I - weight v vᵀ."""
    overlap = weight * _dot(x, v, n)
    for i in range(n):
        x[i] -= overlap * v[i]


@subroutine(inline=True)
def _reflect(v: Bank, m: int, n: int, w: Bank, rows: Bank, width: int) -> tuple[Lanes, Lanes]:
    """Reflect so that the m entries from `v` leave only a first one. Gives it, and the weight.

    They are the end of a row of a matrix with n columns, and the block below them is reflected.
    """
    rest = _dot(v[1:], v[1:], m - 1)
    head, needed = v[0] if m else rest, rest > _NEGLIGIBLE**4
    if not anywhere(needed):
        return head, filled(0.0)
    norm = copysign(sqrt(rest + head * head), head)
    v[0], factor = head + norm, where(needed, 1 / (norm * (head + norm)), 0.0)
    for i in range(m):
        w[i] = 0.0
    overlap = filled(0.0)
    for i in range(m):
        row, x = v[(i + 1) * n :], v[i]
        total = w[i] + row[i] * x
        for j in range(i + 1, m):
            total += row[j] * v[j]
            w[j] += row[j] * x
        w[i] = factor * total
        overlap += w[i] * x
    for i in range(m):
        w[i] -= 0.5 * factor * overlap * v[i]
    for i in range(m):
        row, x, y = v[(i + 1) * n :], v[i], w[i]
        for j in range(i, m):
            row[j] = row[j] - x * w[j] - y * v[j]
    for j in range(width):
        w[j] = 0.0
    for i in range(m):
        x = factor * v[i]
        for j in range(width):
            w[j] += x * rows[i * width + j]
    for i in range(m):
        x = v[i]
        for j in range(width):
            rows[i * width + j] -= x * w[j]
    return where(needed, -norm, head), factor


@subroutine(inline=True)
def _unsettled(d: Bank, e: Bank, n: int) -> tuple[int, Lanes]:
    """The first row that any lane has left to do, and Wilkinson's shift for each lane's own."""
    top, x, y, off = n, filled(0.0), filled(0.0), filled(0.0)
    for i in range(n - 2, -1, -1):
        coupled = abs(e[i]) > _NEGLIGIBLE * (0.25 + abs(d[i]) + abs(d[i + 1]))
        e[i] = where(coupled, e[i], 0.0)
        x, y, off = where(coupled, d[i], x), where(coupled, d[i + 1], y), where(coupled, e[i], off)
        top = i if anywhere(coupled) else top
    gap = 0.5 * (y - x)
    return top, x - off * off / (gap + copysign(sqrt(gap * gap + off * off) + 1e-150, gap))


@subroutine(inline=True)
def _sweep(d: Bank, e: Bank, n: int, shift: Lanes, rows: Bank, width: int) -> None:
    """One QL step. The shift is explicit, so a lane whose matrix has split needs no other steps."""
    p, c, s = d[n - 1] - shift, filled(1.0), filled(0.0)
    for i in range(n - 2, -1, -1):
        off, diagonal = e[i], d[i] - shift
        g, h, r = c * off, c * p, sqrt(p * p + off * off)
        e[i + 1] = s * r
        c, s = where(off == 0, copysign(1.0, p), p / r), off / (r + 1e-300)
        p = c * diagonal - s * g
        d[i + 1] = h + s * (c * g + s * diagonal) + shift
        for k in range(i * width, (i + 1) * width):
            x, y = rows[k], rows[k + width]
            rows[k], rows[k + width] = c * x - s * y, s * x + c * y
    e[0], d[0] = s * p, c * p + shift
