"""Expressions as linear functions of a Gram matrix and of some scalars, in floats."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.random import Generator

from ... import operations as ops
from ...expr.graph import fold
from ...expr.nodes import Expr, Relation
from ...expr.reference import Reference
from ...expr.sizes import ONE
from ...numeric import Floats
from ...numeric.layout import Indices

NEGLIGIBLE = 1e-13


class NotQuadratic(Exception):
    """The claim sees more of its vectors than their inner products."""


class Choices:
    """What one trial decides: a branch wherever there are several, and each pinned value."""

    def __init__(self, rng: Generator, path: list[int]) -> None:
        self._rng, self._path = rng, path
        self._branches: dict[object, tuple[int, int]] = {}
        self.pins: dict[object, float] = {}

    def branch(self, key: object, count: int) -> int:
        """One of `count` branches, the last first: a bound is mostly tight at the last step."""
        depth = len(self._branches)
        taken = self._path[depth] if depth < len(self._path) else 0
        return count - 1 - self._branches.setdefault(key, (taken % count, count))[0]

    def pin(self, key: object) -> float:
        """A value for a nonlinear term. The first costs nothing if the claim is homogeneous."""
        if key not in self.pins:
            self.pins[key] = math.exp(self._rng.normal(scale=0.2 + bool(self.pins)))
        return self.pins[key]

    def following(self) -> list[int] | None:
        """The path of the next trial, unless all have been taken."""
        path = list(self._branches.values())
        while path and path[-1][0] + 1 == path[-1][1]:
            path.pop()
        return [*(taken for taken, _ in path[:-1]), path[-1][0] + 1] if path else None


@dataclass(frozen=True)
class Root:
    """A multiple of the square root of a form, which `key` names."""

    factor: float
    square: Floats
    key: Expr


class Forms:
    """A vector is its coefficients in a basis, and a scalar is a float, a `Root` or a form.

    A form has a coefficient for each entry in the triangle of the basis's Gram matrix, then for
    each free scalar, and last for 1. Arrays may have a leading axis, for a batch.
    """

    def __init__(
        self, known: Mapping[Expr, Any], size: int, scalars: int, choices: Choices
    ) -> None:
        self.size, self.width = size, size * (size + 1) // 2 + scalars + 1
        self.values, self._choices = dict(known), choices
        self.one = np.eye(1, self.width, self.width - 1)[0]
        self.assumed: list[Floats] = []
        """Forms that the choices need never to be negative."""
        self.pinned: dict[object, Floats] = {}
        """Forms that they need to vanish."""
        self.multiplied: list[Floats] = []
        """The vectors whose inner products were taken."""

    def __call__(self, expr: Expr, batch: Mapping[Expr, Any] | None = None) -> Any:
        return fold(expr, self._value, {**self.values, **batch} if batch else self.values)

    def sides(self, relation: Relation, batch: Mapping[Expr, Any] | None = None) -> list[Floats]:
        """Two forms that compare as the scalar sides of a relation do."""
        values = [self(side, batch) for side in (relation.lhs, relation.rhs)]
        factors = [x.factor if isinstance(x, Root) else x for x in values]
        if Root in map(type, values) and all(isinstance(c, float) and c >= 0 for c in factors):
            squares = (x.square if isinstance(x, Root) else self.one for x in values)
            return [c * c * square for c, square in zip(factors, squares, strict=True)]
        return list(map(self.form, values))

    def form(self, value: Any) -> Floats:
        """A scalar as a form."""
        value = self._pinned(value, value.key) if isinstance(value, Root) else value
        return value * self.one if isinstance(value, float) else np.asarray(value)

    def product(self, u: Floats, v: Floats) -> Floats:
        """The inner product of two vectors."""
        self.multiplied += [u, v]
        rows, columns = triangle(self.size)
        mirrored = u[..., columns] * v[..., rows] * (rows > columns)
        entries = added(u[..., rows] * v[..., columns], mirrored)
        form = np.zeros((*entries.shape[:-1], self.width))
        form[..., : len(rows)] = entries
        return form

    def _value(self, node: Expr, *args: Any) -> Any:
        op, vector = node.op, node.sides != (ONE, ONE)
        if node.complex or ONE not in node.sides or op is ops.VARIABLE:
            raise NotQuadratic
        if not vector and all(isinstance(arg, float) for arg in args):
            return self._constant(node, *args)
        if op in (ops.NAMED, ops.TRANSPOSE, ops.TRACE):
            return args[0]
        if op is ops.ZEROS:
            return np.zeros(self.size)
        if op in (ops.ADD, ops.SUB):
            left, right = args if vector else map(self.form, args)
            return added(left, right if op is ops.ADD else -right)
        if op is ops.NEG:
            return _scaled(args[0], -1.0)
        if op is ops.DIV:
            return _scaled(args[0], float(1 / np.float64(self._pinned(args[1], node.args[1]))))
        if op is ops.MATMUL and node.args[0].sides[1] != ONE:
            return self.product(*args)
        if op in (ops.MUL, ops.MATMUL):
            i = int(node.args[0].sides != (ONE, ONE) or isinstance(args[1], float))
            return _scaled(args[1 - i], self._pinned(args[i], node.args[i]))
        if op in (ops.NORM, ops.FROBENIUS, ops.NUCLEAR) and node.args[0].sides != (ONE, ONE):
            return Root(1.0, self.product(args[0], args[0]), node)
        if vector or any(arg.sides != (ONE, ONE) for arg in node.args):
            raise NotQuadratic
        return self._nonlinear(node, *args)

    def _nonlinear(self, node: Expr, *args: Any) -> Any:
        op, first = node.op, args[0]
        if op is ops.POW and isinstance(first, Root) and node.data.offset == 2:
            return first.factor**2 * first.square
        if op is ops.SQRT and not isinstance(first, Root):
            self.assumed.append(first)
            return Root(1.0, first, node)
        if op in (ops.MAX, ops.MIN, ops.ABS):
            pieces = [first, _scaled(first, -1.0)] if op is ops.ABS else args
            best = pieces[self._choices.branch(node, len(pieces))]
            roots = all(isinstance(piece, Root) and piece.factor >= 0 for piece in pieces)
            chosen, *others = (
                x.factor**2 * x.square if roots else self.form(x) for x in (best, *pieces)
            )
            self.assumed += [
                added(chosen, -other) * (-1 if op is ops.MIN else 1) for other in others
            ]
            return best
        return self._constant(node, *map(self._pinned, args, node.args))

    def _pinned(self, value: Any, key: Expr) -> float:
        if isinstance(value, float):
            return value
        root = isinstance(value, Root)
        form, key = (value.square, value.key) if root else (value, key)
        if form.ndim > 1:
            raise NotQuadratic
        pin = self._choices.pin(key)
        self.pinned[key] = form - pin ** (1 + root) * self.one
        return float(value.factor * pin) if root else pin

    @staticmethod
    def _constant(node: Expr, *args: float) -> float:
        if node.op.reference is None:
            raise NotQuadratic
        arrays = [np.full((1, 1), arg) for arg in args]
        at = Reference({}, dict(zip(node.args, arrays, strict=False)))
        return float(at.apply(node, *arrays).item())


@cache
def triangle(size: int) -> tuple[Indices, Indices]:
    """The rows and columns of a lower triangle, in the order that Clarabel takes it."""
    rows, columns = np.tril_indices(size)
    return rows, columns


def added(left: Floats, right: Floats) -> Floats:
    """A sum in which what cancels is exactly zero. A residue would pass for a small scale."""
    total = left + right
    return np.where(abs(total) <= NEGLIGIBLE * abs(left), 0, total)


def _scaled(value: Any, factor: float) -> Any:
    if isinstance(value, Root):
        return Root(value.factor * factor, value.square, value.key)
    return value * factor
