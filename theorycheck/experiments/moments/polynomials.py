"""Expressions of fixed sizes as polynomials in their variables' entries, and back again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np
from sympy import QQ, ring

from ... import operations as ops
from ...errors import InputError
from ...expr.graph import Expander, Rewriter, fold, variables, walk
from ...expr.nodes import Expr
from ...expr.numbers import Rounded
from ...expr.operands import as_expr
from ...expr.reference import Reference
from ...expr.sizes import ONE
from ...operations.arithmetic import paired
from ...operations.blocks import block
from ...operations.gathering import extent
from ...operations.leaves import unnamed

MAX_PRODUCTS = 5_000_000
# SymPy makes a float into a fraction, whose denominator is past this unless it is a simple one.
_PLAIN = 10**4


class NotPolynomial(InputError):
    """An expression is not a polynomial in its variables' entries."""


class Polynomials(Reference):
    """The NumPy rules of the linear operations, which serve polynomials as they do floats.

    `unknowns` has what each generator stands for, with its row and column: an entry of one of
    the variables in `roots`, or a number in them that is not known to be rational.
    """

    def __init__(self, roots: Sequence[Expr]) -> None:
        expand, multiply_out = Expander(), Rewriter(rule=_multiplied_out)
        self.plain: Callable[[Expr], Expr] = lambda expr: multiply_out(expand(expr))
        roots = list(map(self.plain, roots))
        owners = [*variables(roots), *filter(_is_irrational, walk(roots))]
        self.unknowns = [(x, i, j) for x in owners for i, j in np.ndindex(extent(x))]
        self.ring, *generators = ring(f"x:{len(self.unknowns)}", QQ)
        super().__init__({}, {}, lambda x: self.ring(QQ(x.numerator, x.denominator)))
        self.generators = dict(zip(self.unknowns, generators, strict=True))
        self.values = {owner: filled(owner, self.generators) for owner in owners}

    def __call__(self, root: Expr) -> Any:
        return fold(self.plain(root), self.apply, self.values)

    def apply(self, node: Expr, *args: Any) -> Any:
        linear = node.op.linear
        if args and (not linear or (linear == "in the first" and variables(node.args[1:]))):
            raise NotPolynomial(
                f"{node!r:.60} is not a polynomial in its variables, so its expectation cannot be "
                "computed exactly. Sample it with tc.Rate or tc.TailBound."
            )
        terms = map(np.vectorize(len, [int]), args)
        if linear == "separately" and super().apply(node, *terms).sum() > MAX_PRODUCTS:
            raise InputError(
                f"Expanding an expectation takes over {MAX_PRODUCTS:,} products of terms. "
                "Lower the sizes or the power."
            )
        return super().apply(node, *args)

    def written(self, array: Any, like: Expr, *, from_floats: bool = False) -> Expr:
        """An array of polynomials as an expression with the shape of `like`."""

        def term(powers: tuple[int, ...], coefficient: Any) -> Expr:
            value = Fraction(int(coefficient.numerator), int(coefficient.denominator))
            result = as_expr(float(value) if from_floats and value.denominator > _PLAIN else value)
            for (owner, *place), power in zip(self.unknowns, powers, strict=True):
                result = result * _entry(owner, *place) ** power if power else result
            return result

        rows = [[as_expr(sum(term(*t) for t in entry.terms())) for entry in row] for row in array]
        return block(rows) if like.shape else rows[0][0]


def filled(owner: Expr, entries: dict[tuple[Expr, int, int], Any]) -> Any:
    """The array of a variable or a number, with the symmetry that is declared of it."""
    shape = extent(owner)
    array = np.reshape([entries[owner, i, j] for i, j in np.ndindex(shape)], shape)
    if owner.op is not ops.VARIABLE or not owner.data.kind.symmetric:
        return array
    rows, columns = np.indices(array.shape)
    upper = array[np.minimum(rows, columns), np.maximum(rows, columns)]
    return upper * np.where(owner.data.kind.diagonal & (rows != columns), 0, 1).astype(object)


def _entry(owner: Expr, row: int, column: int) -> Expr:
    unit = Expr(ops.UNIT, shape=owner.shape, data=(row, column))
    return paired(unit, owner) if owner.shape else owner


def _is_irrational(node: Expr) -> bool:
    opaque = isinstance(node.data, Rounded) or (node.args and not node.op.linear)
    return bool(opaque and node.shape is None and not variables([node]))


def _multiplied_out(node: Expr) -> Expr:
    if node.op is ops.DIV and any(map(_is_irrational, walk(node.args[1:]))):
        return node.args[1] ** -1 * node.args[0]
    if node.op is not ops.POW or (power := node.data.offset) < 1:
        return unnamed(node)
    base = node.args[0]
    euclidean = base.op is ops.FROBENIUS or (base.op is ops.NORM and ONE in base.args[0].sides)
    if euclidean and power % 2 == 0:
        base, power = paired(*base.args * 2), power // 2
    return reduce(ops.MATMUL if node.shape else ops.MUL, [base] * power)
