"""The laws of block matrices and of submatrices."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import accumulate, product
from typing import TYPE_CHECKING

from ...expr.nodes import Expr
from ...expr.operands import zero
from ...expr.operation import Operation
from ...expr.sizes import ONE, Size
from ...kernel.facts import norms
from ...operations import BLOCK, NORM, ZEROS
from ...operations.blocks import partition
from ...operations.entries import SLICE
from .laws import UNIT, Part, Term, at_most, at_most_greatest
from .quantities import Matrix
from .sums import gauges_of

if TYPE_CHECKING:
    from .pool import Pool

Span = tuple[Size, Size]


def _of_blocks(pool: Pool, whole: Matrix, expr: Expr, blocks: list[Matrix]) -> None:
    cells = {divmod(i, expr.data): b for i, b in enumerate(blocks) if expr.args[i].op is not ZEROS}
    for p, gauge in gauges_of(pool, whole):
        if p and not any(block is whole for block in blocks):
            sizes = [Term((matrix[gauge],) * (1 + (p < 3))) for matrix in (whole, *cells.values())]
            at_most(sizes[0], sizes[1:], (norms.norm_of_blocks, p, expr.data, *expr.args))
    count = max(expr.data, len(blocks) // expr.data)
    if cells and all(len({at[axis] for at in cells}) == len(cells) for axis in (0, 1)):
        branches = [block[NORM] for block in cells.values()]
        at_most_greatest(whole[NORM], branches, (norms.direct_sum, expr.data, *expr.args))
    elif cells and 1 < expr.data < len(blocks):
        # Each diagonal, wrapped round, is a direct sum.
        def diagonal(shift: int) -> Part:
            on = (
                (j - i) % count == shift
                for i, j in map(divmod, range(len(blocks)), [expr.data] * len(blocks))
            )
            kept = (b if keep else zero(b.shape) for b, keep in zip(expr.args, on, strict=True))
            return Part(1, UNIT, pool.matrix(BLOCK(*kept, data=expr.data)))

        pool.sum([diagonal(shift) for shift in sorted({(j - i) % count for i, j in cells})])
    for spans in product(*map(_spans, partition(expr.args, expr.data))):
        _of_submatrix(pool, whole, *spans)


def _spans(lengths: Iterable[Size]) -> list[Span]:
    return list(zip(accumulate([Size(), *lengths]), lengths, strict=False))


def _of_submatrix(pool: Pool, whole: Matrix, rows: Span, columns: Span) -> Expr:
    form = pool.context.form(SLICE.unchecked(whole.expr, data=(rows, columns)))
    if form.terms and form != whole.form:
        part = pool.matrices.get(form) or pool.matrix(pool.context.ring.expr(form))
        for p, gauge in gauges_of(pool, whole):
            if p:
                at_most(part[gauge], whole[gauge], (norms.submatrix, p, whole, *rows, *columns))
        return part.expr
    return whole.expr if form.terms else zero(form.sides)


def _of_slice(pool: Pool, part: Matrix, expr: Expr, arguments: list[Matrix]) -> None:
    rows, columns = ((start, count or ONE) for start, count in expr.data)
    _of_submatrix(pool, arguments[0], rows, columns)


def of_partitioned(pool: Pool, whole: Matrix, assemblies: Iterable[Expr]) -> None:
    """A matrix that is made from block matrices has blocks of its own, cut as theirs are."""
    cuts = dict.fromkeys(tuple(c) for node in assemblies for c in partition(node.args, node.data))
    rows, columns = (
        [span for cut in cuts if sum(cut, Size()) == side for span in _spans(cut)]
        or [(Size(), side)]
        for side in whole.form.sides
    )
    cells = [_of_submatrix(pool, whole, *spans) for spans in product(rows, columns)]
    if cells[1:] and not any(span_letters(pool, cell) for cell in cells):
        pool.matrix(BLOCK(*cells, data=len(columns)))


def span_letters(pool: Pool, cell: Expr) -> bool:
    words = (word for _, word in pool.context.form(cell).terms)
    letters = pool.context.ring.letters
    return any(
        v in pool.context.form.selectors.spans
        for w in words
        for x in w[:1] + w[-1:]
        for v in letters[x].variants
    )


RULES: dict[Operation, Callable[[Pool, Matrix, Expr, list[Matrix]], None]] = {
    BLOCK: _of_blocks,
    SLICE: _of_slice,
}
