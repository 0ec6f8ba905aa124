"""Products of matrices whose entries are scattered over a bank."""

from typing import NamedTuple

from ...compiling import subroutine
from .instructions import Instruction
from .lanes import SCRATCH, Bank, Lanes, Places, filled, scratch

_DEPTH = SCRATCH // 4

Four = tuple[Lanes, Lanes, Lanes, Lanes]


class Matrix(NamedTuple):
    """Entry (i, j) is `bank[places[i * down + j * across]]`."""

    bank: Bank
    places: Places
    down: int
    across: int


@subroutine(inline=True)
def transposed(M: Matrix) -> Matrix:
    """The same entries, read the other way."""
    return Matrix(M.bank, M.places, M.across, M.down)


@subroutine(inline=True)
def _factors(result: Bank, left: Bank, right: Bank, step: Instruction) -> tuple[Matrix, ...]:
    """The operands of MATMUL are its m×p result, with 0 for an entry to skip, and its factors."""
    places, m, n, p = step.operands, step.m, step.n, step.p
    return (
        Matrix(result, places, p, 1),
        Matrix(left, places[m * p :], n, 1),
        Matrix(right, places[m * p + m * n :], p, 1),
    )


@subroutine(inline=True)
def multiply(R: Bank, step: Instruction) -> None:
    """Run MATMUL."""
    C, A, B = _factors(R, R, R, step)
    product(C, A, B, step.m, step.n, step.p, False)


@subroutine(inline=True)
def pull_back(R: Bank, G: Bank, step: Instruction) -> None:
    """Pass the adjoints of MATMUL's result to its factors."""
    dC, dA, B = _factors(G, G, R, step)
    product(dA, dC, transposed(B), step.m, step.p, step.n, True)
    dC, A, dB = _factors(G, R, G, step)
    product(dB, transposed(A), dC, step.n, step.m, step.p, True)


@subroutine()
def product(C: Matrix, A: Matrix, B: Matrix, m: int, n: int, p: int, adding: bool) -> None:
    """Put the m×p product A B in C, or add it to C. An entry of C at place 0 is skipped."""
    panel, tiled = scratch(), p - (p % 4 == 1) if m > 2 else 0
    for j in range(0, tiled, 4):
        columns = min(p - j, 4)
        for start in range(0, max(n, 1), _DEPTH):
            # Four columns of B are copied to one place, where they stay in the cache.
            depth = min(n - start, _DEPTH)
            for k in range(depth):
                for column in range(4):
                    panel[4 * k + column] = _entry(B, start + k, j + min(column, columns - 1))
            for i in range(0, m, 2):
                below = min(i + 1, m - 1)
                if _is_wanted(C, i, j, columns) or _is_wanted(C, below, j, columns):
                    upper, lower = _tile(A, i, below, start, depth, panel)
                    _put_four(C, i, j, columns, upper, adding or start > 0)
                    _put_four(C, below, j, columns * (below > i), lower, adding or start > 0)
    for i in range(m):
        for j in range(tiled, p):
            if _is_wanted(C, i, j, 1):
                total = filled(0.0)
                for k in range(n):
                    total += _entry(A, i, k) * _entry(B, k, j)
                _put(C, i, j, total, adding)


@subroutine(inline=True)
def _tile(A: Matrix, i: int, below: int, start: int, depth: int, panel: Bank) -> tuple[Four, Four]:
    """Two rows of A times the panel. The eight sums stay in the processor's own registers."""
    zero = filled(0.0)
    upper = lower = (zero, zero, zero, zero)
    for k in range(depth):
        row = panel[4 * k], panel[4 * k + 1], panel[4 * k + 2], panel[4 * k + 3]
        upper = _added(upper, _entry(A, i, start + k), row)
        lower = _added(lower, _entry(A, below, start + k), row)
    return upper, lower


@subroutine(inline=True)
def _is_wanted(C: Matrix, i: int, j: int, columns: int) -> bool:
    places = 0
    for column in range(j, j + columns):
        places |= C.places[i * C.down + column * C.across]
    return places > 0


@subroutine(inline=True)
def _added(sums: Four, x: Lanes, row: Four) -> Four:
    return sums[0] + x * row[0], sums[1] + x * row[1], sums[2] + x * row[2], sums[3] + x * row[3]


@subroutine(inline=True)
def _entry(M: Matrix, i: int, j: int) -> Lanes:
    return M.bank[M.places[i * M.down + j * M.across]]


@subroutine(inline=True)
def _put(M: Matrix, i: int, j: int, value: Lanes, adding: bool) -> None:
    place = M.places[i * M.down + j * M.across]
    if place:
        M.bank[place] = value + M.bank[place] if adding else value


@subroutine(inline=True)
def _put_four(M: Matrix, i: int, j: int, columns: int, values: Four, adding: bool) -> None:
    for column in range(4):
        if column < columns:
            _put(M, i, j + column, values[column], adding)
