"""Entries and slices of a matrix, its diagonal, its stacked columns, and entrywise functions."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np

from ..errors import InputError
from ..expr import notation
from ..expr.graph import fold, rebuilt
from ..expr.indices import free_indices
from ..expr.nodes import Expr, Operand, Position
from ..expr.notation import (
    Binding,
    Formula,
    function,
    position_formula,
    size_formula,
    symbol_formula,
)
from ..expr.operands import as_matrix, as_scalar, as_whole, each
from ..expr.operation import Operation, sign_if_square
from ..expr.sizes import ONE, Shape, Size, least_of
from ..expr.symmetry import FreeAlgebra, transposable
from .gathering import assembled, picked, places, rearranging
from .leaves import EYE

# The first place and the number of places along one axis, or None for a place alone.
Span = tuple[Size, Size | None]

_depth: ContextVar[int] = ContextVar("depth", default=0)


def _slice_shape(spans: tuple[Span, Span], matrix: Expr) -> Shape:
    (_, rows), (_, columns) = spans
    return None if rows is columns is None else (rows or ONE, columns or ONE)


def _slice_notation(node: Expr, matrix: Formula) -> Formula:
    def shown(span: Span, side: Size) -> Formula:
        start, count = span
        if count is None:
            return position_formula(start)
        if count == side:
            return Formula(":", ":")
        first, last = (size_formula(start + end).bound(Binding.ATOM).tex for end in (ONE, count))
        return Formula(f"{start}:{start + count}", f"{first}:{last}")

    sides, (rows, (column, width)) = node.args[0].sides, node.data
    if node.args[0].op is EYE and rows == (Size(), sides[0]) and width is None:
        return notation.subscripted(symbol_formula("e", r"\mathbf{e}"), position_formula(column))
    kept = [0] if sides[1] == ONE else [1] if sides[0] == ONE else [0, 1]
    return notation.subscripted(matrix, *(shown(node.data[axis], sides[axis]) for axis in kept))


def _sliced(stack: Any, node: Expr, dims: Any) -> Any:
    rows, columns = (slice(at.at(dims), (at + (count or ONE)).at(dims)) for at, count in node.data)
    return stack[..., rows, columns]


def _slice_needs(node: Expr) -> list[Size]:
    ends = zip(node.data, node.args[0].sides, strict=True)
    return [
        n
        for (at, count), side in ends
        for n in (at, side - at - (count or ONE), (count or ONE) - ONE)
    ]


def _slice_sign(at: object, node: Expr, sign: int) -> int:
    rows, columns = node.args[0].sides
    return sign * (columns == ONE or (rows == columns and node.data[0] == node.data[1]))


def _slice_image(at: FreeAlgebra, node: Expr, matrix: Any) -> Any:
    left, right = (
        at.number(1) if (span[1] or ONE) == side else at.oblong(span[0], span[1] or ONE, side)
        for span, side in zip(node.data, node.args[0].sides, strict=True)
    )
    image = left.transpose() * matrix * right
    return image if node.shape else at.trace(image)


SLICE = Operation(
    "SLICE",
    shape=_slice_shape,
    needs=_slice_needs,
    notation=_slice_notation,
    sign=_slice_sign,
    symmetry=_slice_image,
    **rearranging(_sliced),
)

_DIAG = function("diag", r"\mathop{\mathrm{diag}}")


def _diagonal_matrix_image(at: FreeAlgebra, node: Expr, column: Any) -> Any:
    return column if node.sides[0] == ONE else at.random(node.op, column, diagonal=True)


DIAGONAL_MATRIX = Operation(
    "DIAGONAL_MATRIX",
    shape=lambda data, column: (column.sides[0],) * 2,
    notation=_DIAG,
    sign=lambda at, node, sign: sign,
    symmetry=_diagonal_matrix_image,
    **rearranging(lambda stack, node, dims: stack * np.eye(stack.shape[-2], dtype=int)),
)

DIAGONAL = Operation(
    "DIAGONAL",
    shape=lambda data, matrix: (least_of(*matrix.sides), ONE),
    notation=_DIAG,
    sign=sign_if_square,
    symmetry=lambda at, node, M: at.random(node.op, node.shape, M + M.transpose()),
    **rearranging(lambda stack, node, dims: np.diagonal(stack, 0, -2, -1)[..., None]),
)

VEC = Operation(
    "VEC",
    takes=each(as_matrix, "tc.vec"),
    shape=lambda data, matrix: (matrix.sides[0] * matrix.sides[1], ONE),
    notation=function("vec", r"\mathop{\mathrm{vec}}"),
    **rearranging(lambda stack, node, dims: stack.mT.reshape(*stack.shape[:-2], -1, 1)),
)


def _item_place(node: Expr) -> Formula:
    """The place of any one entry. Unlike a user's subscripts, its letters have no comma."""
    primes = "'" * node.data
    return Formula("·" + primes, f"i{primes}j{primes}")


def _entrywise_notation(node: Expr, body: Formula, matrix: Formula) -> Formula:
    place = f"_{{{_item_place(node).tex}}}"
    tex = rf"\left[{body.tex}\right]{place}"
    if {"i", "j"} & {index.name for index in free_indices(node)}:
        tex = tex.replace(place, place.replace("i", r"\alpha ").replace("j", r"\beta"))
    return Formula(f"[{body.text}]", tex)


# Any one entry of its argument. Its data tells it from those of the `tc.entrywise` around it.
ITEM = Operation(
    "ITEM",
    notation=lambda node, matrix: notation.subscripted(matrix, _item_place(node)),
    reference=lambda at, node, M: M,
)


def at_entry(node: Expr, entry: Callable[[Expr], Expr]) -> Expr:
    """The body of an entrywise function, with the `entry` of its matrix for each of its items."""

    def is_like(part: Expr, op: Operation) -> bool:
        return part.op is op and part.data == node.data

    def children(part: Expr) -> tuple[Expr, ...]:
        """One that was written apart and then used here has items of its own with the same data."""
        return () if is_like(part, ITEM) else part.args[is_like(part, ENTRYWISE) :]

    def rule(part: Expr, *args: Expr) -> Expr:
        if is_like(part, ITEM):
            return entry(part.args[0])
        return rebuilt(part, *part.args[: len(part.args) - len(args)], *args)

    return fold(node.args[0], rule, children=children)


def _each_entry(node: Expr) -> Expr:
    matrix = node.args[1]
    values = [at_entry(node, partial(picked, chosen=place)) for place in places(matrix).flat]
    return assembled(values, like=matrix)


ENTRYWISE = Operation(
    "ENTRYWISE",
    shape=lambda data, body, matrix: matrix.shape,
    notation=_entrywise_notation,
    reference=lambda at, node, body, M: body + np.zeros(M.shape),
    expansion=_each_entry,
    real=lambda node: not node.args[0].complex,
    sign=lambda at, node, body, matrix: body * (node.sides[1] == ONE),
    symmetry=transposable,
)


def subscripted(matrix: Expr, position: Position | tuple[Position, ...]) -> Expr:
    """`matrix[position]`, as in NumPy. One subscript picks from a vector, or else picks rows."""
    rows, columns = as_matrix(matrix, "A subscript").sides
    if not isinstance(position, tuple):
        other = slice(None) if isinstance(position, slice) or ONE not in (rows, columns) else 0
        position = (other, position) if rows == ONE != columns else (position, other)
    if len(position) != 2:
        raise InputError("A matrix takes one or two subscripts, as in A[i, j].")
    return SLICE(matrix, data=tuple(map(_span, position, (rows, columns))))


def place(position: object, count: Size) -> Size:
    """A subscript among `count` places. A negative int counts from the end."""
    size = as_whole(position, "a subscript")
    return count + size if isinstance(position, Integral) and position < 0 else size


def _span(position: Position, side: Size) -> Span:
    if not isinstance(position, slice):
        return place(position, side), None
    if position.step is not None:
        raise InputError("A slice cannot have a step. Sum over an index, as in x[2 * i].")
    start = Size() if position.start is None else place(position.start, side)
    return start, (side if position.stop is None else place(position.stop, side)) - start


def diag(matrix: Expr) -> Expr:
    """The diagonal matrix made from a vector, or the diagonal of any other matrix as a column."""
    rows, columns = as_matrix(matrix, "tc.diag").sides
    if ONE in (rows, columns):
        return DIAGONAL_MATRIX(matrix if columns == ONE else matrix.T)
    return DIAGONAL(matrix)


def vec(matrix: Expr) -> Expr:
    """The columns, one under another."""
    return VEC(matrix)


def entrywise(scalar_function: Callable[[Expr], Operand], matrix: Expr) -> Expr:
    """A function of a scalar, such as `tc.exp` or `lambda a: a**2`, applied to each entry."""
    if not callable(scalar_function):
        raise InputError("tc.entrywise takes a function first, as in tc.entrywise(tc.exp, A).")
    item = ITEM(as_matrix(matrix, "tc.entrywise"), data=_depth.get())
    token = _depth.set(item.data + 1)
    try:
        body = as_scalar(scalar_function(item), "The function in tc.entrywise")
    finally:
        _depth.reset(token)
    return ENTRYWISE(body, matrix, data=item.data)
