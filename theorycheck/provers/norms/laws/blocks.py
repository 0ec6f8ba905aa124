"""The laws of block matrices and of submatrices."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import accumulate, product
from operator import add
from typing import TYPE_CHECKING

from ....expr.nodes import Expr
from ....expr.operands import zero
from ....expr.operation import Operation
from ....expr.sizes import ONE, Size
from ....kernel.facts import norms, spectra
from ....kernel.proofs.forms import Form
from ....operations import BLOCK, NORM, ZEROS
from ....operations.blocks import partition, selector
from ....operations.entries import SLICE
from ....operations.matrix_functions import sqrtm
from ....operations.relations import Eq
from ...terms import UNIT
from ..quantities import EXTREMES, Matrix
from .statements import Part, Term, at_most, at_most_greatest, gauges_of
from .sums import of_equation

if TYPE_CHECKING:
    from ..pool import Pool

Span = tuple[Size, Size]
"""The first of some rows or columns, and their number."""


def _of_blocks(pool: Pool, whole: Matrix, expr: Expr, *blocks: Matrix) -> None:
    cells = {divmod(i, expr.data): b for i, b in enumerate(blocks) if expr.args[i].op is not ZEROS}
    if not cells or whole in blocks:
        return
    for p, gauge in gauges_of(pool, whole):
        sizes = [Term((matrix[gauge],) * (1 + (p < 3))) for matrix in (whole, *cells.values())]
        if p:
            at_most(sizes[0], sizes[1:], (norms.norm_of_blocks, p, expr.data, *expr.args))
    if all(len({at[axis] for at in cells}) == len(cells) for axis in (0, 1)):
        branches = [block[NORM] for block in cells.values()]
        at_most_greatest(whole[NORM], branches, (norms.direct_sum, expr.data, *expr.args))
        if whole.is_hermitian and all(i == j and H.is_hermitian for (i, j), H in cells.items()):
            _of_direct_sum(whole, blocks[:: expr.data + 1])
    elif 1 < expr.data < len(blocks):
        pool.sum([Part(1, UNIT, pool.matrix(diagonal)) for diagonal in _diagonals(expr)])
    heights, widths = partition(expr.args, expr.data)
    if whole.semidefinite and heights == widths and len(cells) > len(heights):
        _of_semidefinite(pool, whole, heights, blocks)
    for rows, columns in product(_spans(heights), _spans(widths)):
        _of_submatrix(pool, whole, rows, columns)


def _of_direct_sum(whole: Matrix, blocks: Sequence[Matrix]) -> None:
    for side, gauge in EXTREMES.items():
        tops = [Term((H[gauge],), sign=side) for H in blocks]
        at_most_greatest(whole[gauge], tops, (spectra.direct_spectrum, side, *blocks), side)


def _of_semidefinite(
    pool: Pool, whole: Matrix, sides: list[Size], blocks: Sequence[Matrix]
) -> None:
    """With Rⱼ the block columns of its square root, it is Σ RⱼRⱼᴴ and its blocks are RᵢᴴRⱼ."""
    columns = [sqrtm(whole.expr) @ selector(sides, place) for place in range(len(sides))]
    pairs = zip(blocks, product(columns, repeat=2), strict=True)
    equations = [Eq(block.expr, left.H @ right) for block, (left, right) in pairs]
    for equation in [Eq(whole.expr, reduce(add, (R @ R.H for R in columns))), *equations]:
        if not (theorem := pool.context.prove(equation)):
            return
        of_equation(pool, theorem)


def _diagonals(assembly: Expr) -> list[Expr]:
    """A block matrix as a sum of direct sums: its diagonals, each wrapped round."""
    blocks, per_row = assembly.args, assembly.data
    count = max(per_row, len(blocks) // per_row)
    shifts = [(place % per_row - place // per_row) % count for place in range(len(blocks))]
    return [
        BLOCK(
            *(b if s == shift else zero(b.shape) for b, s in zip(blocks, shifts, strict=True)),
            data=per_row,
        )
        for shift in range(count)
    ]


def _spans(lengths: Sequence[Size]) -> list[Span]:
    return list(zip(accumulate([Size(), *lengths]), lengths, strict=False))


def _cut(pool: Pool, whole: Matrix, rows: Span, columns: Span) -> Form:
    return pool.context.form(SLICE.unchecked(whole.expr, data=(rows, columns)))


def _of_submatrix(pool: Pool, whole: Matrix, rows: Span, columns: Span) -> Expr:
    """Bound a submatrix by the whole, and give its expression."""
    if not (form := _cut(pool, whole, rows, columns)).terms:
        return zero(form.sides)
    part = pool.matrices.get(form) or pool.matrix(pool.context.ring.expr(form))
    for p, gauge in gauges_of(pool, whole) if part is not whole else ():
        if p:
            at_most(part[gauge], whole[gauge], (norms.submatrix, p, whole, *rows, *columns))
    return part.expr


def _of_slice(pool: Pool, part: Matrix, expr: Expr, whole: Matrix) -> None:
    rows, columns = ((start, count or ONE) for start, count in expr.data)
    _of_submatrix(pool, whole, rows, columns)


def of_partitioned(pool: Pool, whole: Matrix, assemblies: Iterable[Expr]) -> None:
    """A matrix that is made from block matrices has blocks of its own, cut as theirs are."""
    cuts = dict.fromkeys(tuple(c) for node in assemblies for c in partition(node.args, node.data))
    entire = [(Size(), side) for side in whole.form.sides]
    rows, columns = (
        _spans(next((cut for cut in cuts if cut[1:] and sum(cut, Size()) == side), [side]))
        for side in whole.form.sides
    )
    selectors, letters = pool.context.form.selectors.spans, pool.context.ring.letters
    for spans in product([*rows, entire[0]], [*columns, entire[1]]):
        if _cut(pool, whole, *spans) in pool.matrices:
            _of_submatrix(pool, whole, *spans)
    cells = [_cut(pool, whole, *spans) for spans in product(rows, columns)]
    ends = (x for cell in cells for _, word in cell.terms for x in word[:1] + word[-1:])
    if cells[1:] and all(selectors.keys().isdisjoint(letters[x].variants) for x in ends):
        parts = (_of_submatrix(pool, whole, *spans) for spans in product(rows, columns))
        pool.matrix(BLOCK(*parts, data=len(columns)))


RULES: dict[Operation, Callable[..., None]] = {BLOCK: _of_blocks, SLICE: _of_slice}
