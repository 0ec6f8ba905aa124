"""Transposes and block matrices, which only move entries about."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, product
from typing import Any, TypeVar

import numpy as np

from ..errors import InputError
from ..expr.nodes import Expr, Operand
from ..expr.notation import Formula, raised
from ..expr.operands import as_expr, as_matrix, each, is_number, unwrapped, zero
from ..expr.operation import Operation, common_sign, sign_if_square
from ..expr.sizes import ONE, Size
from ..expr.symmetry import FreeAlgebra
from ..kernel import reals
from .leaves import EYE, ZEROS, eye

Item = TypeVar("Item")

TRANSPOSE = Operation(
    "TRANSPOSE",
    takes=each(as_matrix, "`.T`"),
    shape=lambda data, matrix: matrix.sides[::-1],
    notation=lambda node, arg: raised(arg, "ᵀ", r"\top"),
    reference=lambda at, node, M: M.mT,
    floats=lambda tape, node, M: M.T,
    balls=lambda at, node, M: M.transpose(),
    derivative=lambda node, adjoint, index: adjoint.T,
    sign=sign_if_square,
    linear="jointly",
    degree=1,
    symmetry=lambda at, node, M: M.transpose(),
)


def _bands(node: Expr, blocks: Sequence[Item]) -> list[Sequence[Item]]:
    return [blocks[start : start + node.data] for start in range(0, len(blocks), node.data)]


def partition(blocks: Sequence[Expr], per_row: int) -> tuple[list[Size], list[Size]]:
    """The heights of the rows of blocks, and the widths of their columns."""
    return [b.sides[0] for b in blocks[::per_row]], [b.sides[1] for b in blocks[:per_row]]


def selector(sizes: Sequence[Size], chosen: int) -> Expr:
    """One column block of an identity matrix."""
    width = sizes[chosen]
    parts = (Expr(EYE if i == chosen else ZEROS, shape=(n, width)) for i, n in enumerate(sizes))
    return BLOCK(*parts, data=1)


def _block_shape(per_row: int, *blocks: Expr) -> tuple[Size, Size]:
    heights, widths = partition(blocks, per_row)
    return sum(heights, Size()), sum(widths, Size())


def _block_notation(node: Expr, *blocks: Formula) -> Formula:
    text = "; ".join(", ".join(entry.text for entry in row) for row in _bands(node, blocks))
    tex = r" \cr ".join(" & ".join(entry.tex for entry in row) for row in _bands(node, blocks))
    return Formula(f"[{text}]", rf"\begin{{bmatrix}} {tex} \end{{bmatrix}}")


def _block_reference(at: object, node: Expr, *blocks: Any) -> Any:
    stack = np.broadcast_shapes(*(block.shape[:-2] for block in blocks))
    stacks = [np.broadcast_to(block, stack + block.shape[-2:]) for block in blocks]
    return np.block([list(band) for band in _bands(node, stacks)])


def _block_balls(at: object, node: Expr, *blocks: Any) -> Any:
    pieces = (zip(*map(reals.rows, band), strict=True) for band in _bands(node, blocks))
    return reals.matrix([list(chain(*parts)) for band in pieces for parts in band])


def _block_derivative(node: Expr, adjoint: Expr, index: int) -> Expr:
    rows, columns = map(selector, partition(node.args, node.data), divmod(index, node.data))
    share = rows.T @ adjoint @ columns
    return share if node.args[index].shape else unwrapped(share)


def _block_sign(at: object, node: Expr, *signs: int) -> int:
    """That of the blocks on the diagonal, if they are square and there are no others."""
    heights, widths = partition(node.args, node.data)
    used = [i for i, part in enumerate(node.args) if part.op is not ZEROS]
    diagonal = heights == widths and not any(i % (node.data + 1) for i in used)
    return common_sign(at, node, *(signs[i] for i in used)) if diagonal else 0


def _block_image(at: FreeAlgebra, node: Expr, *blocks: Any) -> Any:
    # Rows and columns that are cut differently have nothing to do with one another.
    lefts, rights = (
        [at.oblong(sizes, i) for i in range(len(sizes))]
        for sizes in partition(node.args, node.data)
    )
    cells = zip(blocks, product(lefts, rights), strict=True)
    return sum((left * block * right.transpose() for block, (left, right) in cells), at.number(0))


# Its data is the number of blocks in a row, and its arguments run row by row.
BLOCK = Operation(
    "BLOCK",
    shape=_block_shape,
    notation=_block_notation,
    reference=_block_reference,
    floats=lambda tape, node, *blocks: np.vstack(list(map(np.hstack, _bands(node, blocks)))),
    balls=_block_balls,
    derivative=_block_derivative,
    sign=_block_sign,
    linear="jointly",
    degree=1,
    symmetry=_block_image,
)


def block(rows: Iterable[Iterable[Operand]]) -> Expr:
    """A matrix from rows of blocks, or from a 2-D array of numbers.

    A scalar is a 1×1 block, and 0 is a zero block of the size that its row and column need.
    """
    try:
        grid = [[as_expr(entry) for entry in row] for row in rows]
    except TypeError:
        grid = []
    if len({len(row) for row in grid}) != 1 or not grid[0]:
        raise InputError("tc.block needs a list of rows of equal length, like [[A, B], [0, C]].")
    heights = [_common_side(row, 0) for row in grid]
    widths = [_common_side(column, 1) for column in zip(*grid, strict=True)]
    blocks = (
        zero(shape) if is_number(entry, 0) else entry if entry.shape else entry * eye(1)
        for entry, shape in zip(chain(*grid), product(heights, widths), strict=True)
    )
    return BLOCK(*blocks, data=len(widths))


def _common_side(blocks: Sequence[Expr], axis: int) -> Size:
    sizes = {entry.sides[axis] for entry in blocks if not is_number(entry, 0)}
    if len(sizes) > 1:
        line, side = (("row", "heights"), ("column", "widths"))[axis]
        found = ", ".join(sorted(map(str, sizes)))
        raise InputError(f"The blocks in one {line} of tc.block have different {side}: {found}.")
    return sizes.pop() if sizes else ONE
