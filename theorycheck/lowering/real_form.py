"""Writing expressions in real primitives. One real matrix carries each complex variable."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

import numpy as np

from ..expr.complexes import ComplexFraction, Entry
from ..expr.graph import Expander, Rewriter, fold
from ..expr.nodes import Expr, Relation
from ..expr.operands import unwrapped, zero
from ..expr.operation import Parts
from ..kernel.evaluator import Rows
from ..operations.blocks import BLOCK
from ..operations.complexes import IMAG, REAL, embedding
from ..operations.gathering import extent, gather
from ..operations.leaves import NAMED, VARIABLE
from ..variables import kinds

# A real part, and an imaginary one unless that is zero.
Split = tuple[Expr, Expr | None]


def carrier(variable: Expr) -> Expr:
    """The real variable that stands for one.

    For a Hermitian matrix it is the sum of the two parts, of which one is symmetric and the other
    skew. For any other complex variable it has the two parts of each entry side by side.
    """
    if not variable.complex:
        return variable
    rows, columns = variable.sides
    shape = (rows, columns if variable.data.kind.symmetric else columns * 2)
    return Expr(VARIABLE, (), shape, replace(variable.data, kind=kinds.MATRIX))


def carried(variable: Expr, value: Any) -> Any:
    """The value of a variable's carrier, as an array, from its own value or a stack of them."""
    real, imag = np.frompyfunc(attrgetter("real", "imag"), 1, 2)(value)
    if not variable.complex:
        return real
    if variable.data.kind.symmetric:
        return real + imag
    return np.stack([real, imag], axis=-1).reshape(*real.shape[:-1], -1)


def uncarried(variable: Expr, rows: Rows) -> list[list[Entry]]:
    """The inverse of `carried`."""
    if not variable.complex:
        return list(map(list, rows))
    K = np.array(rows, dtype=object)
    hermitian = variable.data.kind.symmetric
    real, imag = ((K + K.T) / 2, (K - K.T) / 2) if hermitian else (K[:, ::2], K[:, 1::2])
    return [list(map(ComplexFraction, *parts)) for parts in zip(real, imag, strict=True)]


def from_carrier(variable: Expr, value: Expr) -> Expr:
    """The value that a variable has when its carrier has `value`."""
    real, imag = _split_variable(variable)
    return Rewriter({carrier(variable): value})(real if imag is None else real + 1j * imag)


class RealForm:
    """Remembers what it has rewritten. Sizes must be fixed, unless nothing needs rewriting.

    It does not look inside the expressions that are to be `kept`.
    """

    def __init__(self, kept: Sequence[Expr] = ()) -> None:
        self._expand = Expander(kept)
        self._splits: dict[Expr, Split] = {
            node: (REAL(node), IMAG(node)) if node.complex else (node, None) for node in kept
        }

    def __call__(self, expr: Expr) -> Expr:
        """A real expression, or for a complex one the real matrix with its norm and spectrum."""
        return embedding(self.parts(expr)) if expr.complex else self.parts(expr)[0]

    def relation(self, relation: Relation) -> Relation:
        """A relation between real expressions that says the same."""
        sides = (relation.lhs, relation.rhs)
        if any(side.complex for side in sides):
            return Relation(relation.kind, *(embedding(self.parts(side)) for side in sides))
        return Relation(relation.kind, *map(self, sides))

    def carrying(self, variable: Expr, value: Expr) -> Expr:
        """The value of a variable's carrier, when the variable has `value`."""
        real, imag = self.parts(value)
        if not variable.complex:
            return real
        if variable.data.kind.symmetric:
            return real + imag
        order = np.arange(2 * extent(variable)[1]).reshape(2, -1).T.ravel()
        return gather(BLOCK.unchecked(real, imag, data=2), lambda places: places[:, order])

    def parts(self, expr: Expr) -> Parts:
        """The real and the imaginary part."""
        return _filled(fold(self._expand(expr), _split, self._splits))


def _filled(split: Split) -> Parts:
    return split[0], zero(split[0].shape) if split[1] is None else split[1]


def _split(node: Expr, *args: Split) -> Split:
    op, reals = node.op, [real for real, _ in args]
    imaginary = [(place, imag) for place, (_, imag) in enumerate(args) if imag is not None]

    def on(operands: list[Expr]) -> Expr:
        return Expr(op, tuple(operands), node.shape, node.data)

    if op is NAMED:
        return args[0]
    if op is VARIABLE:
        return _split_variable(node)
    if not imaginary and (op.balls or not op.parts):
        return node if reals == list(node.args) else on(reals), None
    if op.linear == "jointly":
        return on(reals), on([_filled(arg)[1] for arg in args])
    if op.linear == "separately" or (op.linear and [place for place, _ in imaginary] == [0]):
        first, *second = (on([*reals[:i], imag, *reals[i + 1 :]]) for i, imag in imaginary)
        if not second:
            return on(reals), first
        return on(reals) - on([imag for _, imag in imaginary]), first + second[0]
    assert op.parts, f"{op} takes no complex operand"
    real, imag = op.parts(node, *map(_filled, args))
    return real, imag if node.complex else None


def _split_variable(variable: Expr) -> Split:
    if (K := carrier(variable)) is variable:
        return variable, None
    if variable.data.kind.symmetric:
        return (K + K.T) / 2, (K - K.T) / 2
    real, imag = gather(K, lambda M: M[:, ::2]), gather(K, lambda M: M[:, 1::2])
    return (real, imag) if variable.shape else (unwrapped(real), unwrapped(imag))
