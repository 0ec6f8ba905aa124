"""The coefficients of what is affine or quadratic in some variables, as matrix expressions."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from operator import add
from typing import Any

import numpy as np

from ... import operations as ops
from ...errors import InputError
from ...expr.graph import Rewriter, fold, operands, walk
from ...expr.nodes import Expr
from ...expr.operands import is_number, number, zero
from ...expr.sizes import ONE, Size
from ...expr.symmetry import is_symmetric
from ...operations.blocks import selector
from ...operations.calculus import smooth
from ...operations.entries import DIAGONAL_MATRIX
from ...operations.gathering import GATHER, extent, gather, picked, places
from ...operations.leaves import eye, ones
from ...operations.products import KRON
from ...operations.quantifiers import quantifies
from ..real_form import RealForm, carrier
from .folding import flipped, scaled, times

MAX_ENTRIES = 128

# The homogeneous parts of an expression that are not zero, by degree.
Graded = dict[int, Expr]


@dataclass(frozen=True)
class Affine:
    """The column `slope @ z + offset`. An offset of None is zero."""

    slope: Expr
    offset: Expr | None


@dataclass(frozen=True)
class Quadratic:
    """The number zᵀ H z + gᵀ z + c, with a symmetric H. What is None is zero."""

    H: Expr | None
    g: Expr | None
    c: Expr


class Coordinates:
    """Reads expressions as functions of z: the real entries of `variables`, row by row."""

    def __init__(self, variables: Sequence[Expr]) -> None:
        self._variables, carriers = variables, list(map(carrier, variables))
        counts = [rows * columns for rows, columns in (c.sides for c in carriers)]
        self.size = sum(counts, Size())
        self._slopes = {
            each: selector(counts, i).T if carriers[1:] else eye(self.size)
            for i, each in enumerate(carriers)
        }
        self._depends = dict.fromkeys([*variables, *carriers], True)
        self._graded: dict[Expr, Graded | None] = {each: {1: each} for each in carriers}

    def depends(self, expr: Expr) -> bool:
        """Whether one of the variables occurs in `expr`."""
        return fold(expr, lambda node, *args: any(args), self._depends)

    def affine(self, expr: Expr) -> Affine | None:
        """The entries of `expr`, and below them any imaginary parts, if they are affine."""
        if quantifies(expr) or not self.depends(expr):
            return None
        parts = list(map(column, self._real_parts(expr)))
        graded = self._grade(stacked(parts))
        if graded is None or graded.keys() - {0} != {1}:
            return None
        return Affine(self._slope(graded[1]), graded.get(0))

    def quadratic(self, expr: Expr) -> Quadratic | None:
        """A real scalar as a polynomial of degree at most 2, if it is one."""
        if not self.depends(expr):
            return Quadratic(None, None, expr)
        if quantifies(expr) or (graded := self._grade(self._real_parts(expr)[0])) is None:
            return None
        H = self._form(graded[2], number(1)) if 2 in graded else None
        return Quadratic(
            H if H is None or is_symmetric(H) else (H + H.T) / 2,
            flipped(self._slope(graded[1])) if 1 in graded else None,
            graded.get(0, number(0)),
        )

    def form(self, expr: Expr) -> Expr | None:
        """The H of a scalar that is zᵀ H z."""
        q = self.quadratic(expr)
        return q.H if q and q.g is None and is_number(q.c, 0) else None

    def _real_parts(self, expr: Expr) -> list[Expr]:
        nodes = walk([expr], children=lambda node: node.args * self.depends(node))
        parts = RealForm(kept=[node for node in nodes if not self.depends(node)]).parts(expr)
        polynomial = Rewriter(rule=lambda node: _polynomial(node) if self.depends(node) else node)
        return list(map(polynomial, parts[: 1 + expr.complex]))

    def _grade(self, expr: Expr) -> Graded | None:
        return fold(expr, self._parts, self._graded, lambda n: operands(n) * self.depends(n))

    def _parts(self, node: Expr, *found: Graded | None) -> Graded | None:
        if not self.depends(node):
            return {} if node == zero(node.shape) else {0: node}
        args = [arg for arg in found if arg is not None]
        if len(args) < len(found) or not node.op.linear:
            return None
        if node.op.linear == "jointly":
            degrees = sorted({degree for arg in args for degree in arg})
            return {d: _joined(node, [arg.get(d) for arg in args]) for d in degrees}
        if node.op.linear == "in the first" and any(map(self.depends, node.args[1:])):
            return None
        parts: Graded = {}
        for choice in product(*(arg.items() for arg in args)):
            degree, factors = sum(d for d, _ in choice), tuple(factor for _, factor in choice)
            term = Expr(node.op, factors, node.shape, node.data)
            parts[degree] = parts[degree] + term if degree in parts else term
        return None if max(parts, default=0) > 2 else parts

    def _slope(self, node: Expr) -> Expr:
        """The J for which J z has the entries of a linear expression."""
        check_size(self._variables)
        if not self.depends(node):
            return zero((node.sides[0] * node.sides[1], self.size))
        if node not in self._slopes:
            self._slopes[node] = self._slope_by_rule(node)
        return self._slopes[node]

    def _slope_by_rule(self, node: Expr) -> Expr:
        op, first, last = node.op, node.args[0], node.args[-1]
        if op in (ops.ADD, ops.SUB, ops.NEG):
            return op.unchecked(*map(self._slope, node.args))
        if op is ops.DIV:
            return self._slope(first) / last
        if op is ops.TRACE:
            diagonal = _rows(self._slope(first), places(first).diagonal())
            return (
                times(ones(1, diagonal.sides[0]), diagonal)
                if diagonal.sides[0] != ONE
                else diagonal
            )
        if op in (GATHER, ops.TRANSPOSE):
            return _rows(self._slope(first), node.data if op is GATHER else places(first).T)
        if op is ops.BLOCK:
            starts = np.cumsum([0, *(places(arg).size for arg in node.args)])
            grid = [places(arg) + start for arg, start in zip(node.args, starts, strict=False)]
            bands = [grid[i : i + node.data] for i in range(0, len(grid), node.data)]
            return _rows(stacked(list(map(self._slope, node.args))), np.block(bands))
        on_left = self.depends(last)
        factor, slope = (first, self._slope(last)) if on_left else (last, self._slope(first))
        if op is ops.MUL and (on_left or not factor.shape):
            return scaled(factor, slope)
        if op is not ops.MATMUL:
            spread = column(factor)
            return times(spread if op is ops.MUL else DIAGONAL_MATRIX.unchecked(spread), slope)
        identity = eye(node.sides[on_left])
        pair = (factor, identity) if on_left else (identity, flipped(factor))
        return times(pair[not on_left] if identity.sides[0] == ONE else KRON(*pair), slope)

    def _form(self, node: Expr, weight: Expr) -> Expr:
        """An M for which zᵀ M z is the inner product of `weight` with a quadratic expression."""
        op, used = node.op, [i for i, arg in enumerate(node.args) if self.depends(arg)]
        if op in (ops.ADD, ops.SUB, ops.NEG):
            return op.unchecked(*(self._form(arg, weight) for arg in node.args))
        if op is ops.MUL and used == [1]:
            return scaled(node.args[0], self._form(node.args[1], weight))
        assert op.derivative, f"{op} is linear, and so has a derivative"
        if op.linear == "separately" and len(used) == 2:
            other = _tidied(op.derivative(node, weight, 0))
            return times(flipped(self._slope(node.args[0])), self._slope(other))
        shares = (self._form(node.args[i], _tidied(op.derivative(node, weight, i))) for i in used)
        return reduce(add, shares)


def check_size(over: Sequence[Expr]) -> None:
    """Raise `InputError` if an inner problem is too large to be solved."""
    if (count := sum(math.prod(extent(x)) * (1 + x.complex) for x in over)) > MAX_ENTRIES:
        raise InputError(
            f"The problem over {over[0]!r} has {count:,} real entries, and the limit for one that "
            f"must be solved is {MAX_ENTRIES}. Lower its sizes."
        )


def _polynomial(node: Expr) -> Expr:
    """A square or a first power as a product, and the square of a length as a sum of products."""
    node = smooth(node)
    if node.op is not ops.POW or node.data.offset not in (1, 2):
        return node
    base = node.args[0]
    if node.data.offset == 1:
        return base
    base = base.args[0] if base.op is ops.ABS else base
    return base * base


def _joined(node: Expr, parts: list[Expr | None]) -> Expr:
    """An operation that is linear in all its arguments, of which those that are None are zero."""
    if node.op in (ops.ADD, ops.SUB) and None in parts:
        only = next(part for part in parts if part is not None)
        return -only if node.op is ops.SUB and parts[0] is None else only
    args = (zero(a.shape) if p is None else p for a, p in zip(node.args, parts, strict=True))
    return Expr(node.op, tuple(args), node.shape, node.data)


def _rows(matrix: Expr, chosen: Any) -> Expr:
    """The rows with the given numbers, which count from 1. Row 0 is zero."""
    numbers = np.ravel(chosen)
    if numbers.tolist() == list(range(1, extent(matrix)[0] + 1)):
        return matrix
    return picked(matrix, np.pad(places(matrix), ((1, 0), (0, 0)))[numbers])


def _tidied(node: Expr) -> Expr:
    if node.op is ops.MUL:
        return scaled(*node.args)
    return times(*node.args) if node.op is ops.MATMUL else node


def column(value: Expr) -> Expr:
    """The entries of a scalar or a matrix, row by row, as a column."""
    if value.shape is None:
        return zero((ONE, ONE)) if is_number(value, 0) else scaled(value, eye(1))
    if value.op is ops.ZEROS:
        return zero((value.sides[0] * value.sides[1], ONE))
    return value if value.sides[1] == ONE else gather(value, lambda M: M.reshape(-1, 1))


def stacked(parts: Sequence[Expr]) -> Expr:
    """Matrices of one width, one under another."""
    return ops.BLOCK.unchecked(*parts, data=1) if parts[1:] else parts[0]
