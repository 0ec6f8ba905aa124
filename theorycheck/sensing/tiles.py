"""The FGD loop for factors of up to 4×4, in vector registers. Importing this module loads Numba.

A tile is a matrix padded with zeros to 4×4, and held as one value of `Lanes`. Runs at such sizes
take millions of steps, and loops over so few entries would cost more than their arithmetic.
"""

import numpy as np
from numpy.typing import NDArray

from ..compiling import compiled, subroutine
from ..numeric.machine.lanes import Bank, Lanes, permutation, start_of, total
from .coordinates import Array
from .kernels import BLOW_UP
from .loss import TILE

_ROW, _COLUMN = np.divmod(np.arange(TILE * TILE), TILE)

_transposed = permutation(TILE * _COLUMN + _ROW)
# Each fills a tile with copies of one of its rows, of one of its columns, or of one entry.
_row_0, _row_1, _row_2, _row_3 = (permutation(TILE * i + _COLUMN) for i in range(TILE))
_column_0, _column_1, _column_2, _column_3 = (permutation(TILE * _ROW + j) for j in range(TILE))


@subroutine(inline=True)
def _product(A: Lanes, B: Lanes) -> Lanes:
    first = _column_0(A) * _row_0(B) + _column_1(A) * _row_1(B)
    return first + (_column_2(A) * _row_2(B) + _column_3(A) * _row_3(B))


@subroutine(inline=True)
def _applied(images: Bank, E: Lanes) -> Lanes:
    """The entries of E's lower triangle, each times its image."""
    a, b, c, d = _row_0(E), _row_1(E), _row_2(E), _row_3(E)
    top = images[0] * _column_0(a) + images[1] * _column_0(b) + images[2] * _column_1(b)
    middle = images[3] * _column_0(c) + images[4] * _column_1(c) + images[5] * _column_2(c)
    left = images[6] * _column_0(d) + images[7] * _column_1(d)
    right = images[8] * _column_2(d) + images[9] * _column_3(d)
    return (top + left) + (middle + right)


@compiled()
def advance(
    tiles: Array, F: Array, step: float, steps: int, marks: NDArray[np.int64], record: Array
) -> int:
    """As `kernels.advance`, given `Loss.tiles`, and with `F` and `record` padded to tiles."""
    loss, kept, factor = start_of(tiles), start_of(record), start_of(F)[0]
    m = 0
    for t in range(steps):
        W = _applied(loss[2:], _product(factor, _transposed(factor)) - loss[0]) - loss[1]
        move = step * _product(W, factor)
        if not total(BLOW_UP * factor * factor - move * move) >= 0:
            return t
        factor -= move
        if m < len(marks) and marks[m] == t + 1:
            kept[m] = factor
            m += 1
    start_of(F)[0] = factor
    return steps
