"""The exact value of an expression at one rational point."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import chain
from typing import Any

from flint import arb, arb_mat, fmpq, fmpq_mat

from ..expr.graph import operands, walk
from ..expr.nodes import Expr, Relation
from ..expr.ops import Op
from ..expr.sizes import Dims
from . import reals
from .reals import Matrix, Real, Undefined
from .spectra import Spectrum, squared_singular_values

Rows = list[list[Fraction]]


class Evaluator:
    """Evaluates expressions at the point `values`, in which a scalar is one row of one entry.

    Irrational values become balls at flint's current precision. With `rounded` they become nearby
    rationals instead, which proposes a point and certifies nothing.
    """

    def __init__(self, dims: Dims, values: Mapping[Expr, Rows], *, rounded: bool = False) -> None:
        self.dims = dims
        self._inputs = values
        self._rounded = rounded
        self._values: dict[Expr, Any] = {}

    def __call__(self, root: Expr) -> Any:
        """A `Real` for a scalar and a `Matrix` for a matrix, or else `Undefined` is raised."""
        for node in walk([root], self._values, operands):
            try:
                value = RULES[node.op](self, node, *(self._values[arg] for arg in operands(node)))
            except ZeroDivisionError:
                raise Undefined("there is a division by zero or a singular inverse") from None
            if node.op in (Op.MUL, Op.MATMUL, Op.DIV, Op.INV):
                value = reals.manageable(value)
            if isinstance(value, arb):
                if not value.is_finite():
                    raise Undefined("a root or a logarithm has no real value")
                value = reals.centre(value) if self._rounded else value
            self._values[node] = value
        return self._values[root]

    def rows(self, expr: Expr) -> Rows:
        """The value of `expr` in the form of `values`."""
        rows = self(expr).tolist() if expr.shape else [[self(expr)]]
        return [[reals.to_fraction(entry) for entry in row] for row in rows]

    def holds(self, relation: Relation) -> bool | None:
        """Whether `relation` holds, or None if the balls are too wide to tell."""
        if relation.kind == "=":
            gap = self(relation.rhs) - self(relation.lhs)
            signs = {reals.sign(x) for x in (gap.entries() if relation.lhs.shape else [gap])}
            return False if signs & {-1, 1} else None if None in signs else True
        if relation.kind == "loewner":
            return Spectrum(self(relation.rhs) - self(relation.lhs)).is_semidefinite()
        sign = reals.sign(self.slack(relation))
        return None if sign is None else sign > 0 or (sign == 0 and relation.kind != "<")

    def slack(self, relation: Relation) -> Real:
        """By how much `relation` holds: negative where it is broken."""
        lhs, rhs = self(relation.lhs), self(relation.rhs)
        if relation.lhs == relation.rhs:
            return fmpq(0)
        if relation.kind == "=":
            return -_norm(rhs - lhs) if relation.lhs.shape else -abs(rhs - lhs)
        return Spectrum(rhs - lhs)[0] if relation.kind == "loewner" else rhs - lhs

    def size(self, expr: Expr) -> Real:
        """A scalar's value, or a matrix's spectral norm."""
        return _norm(self(expr)) if expr.shape else self(expr)

    def _variable(self, node: Expr) -> Any:
        rows = [[reals.from_fraction(entry) for entry in row] for row in self._inputs[node]]
        return fmpq_mat(rows) if node.shape else rows[0][0]

    def _zeros(self, node: Expr) -> Matrix:
        return fmpq_mat(*(side.at(self.dims) for side in node.sides))

    def _unit(self, node: Expr) -> Matrix:
        matrix = self._zeros(node)
        matrix[node.data] = 1
        return matrix

    def _power(self, node: Expr, base: Any) -> Any:
        exponent = node.data.at(self.dims)
        inner = node.args[0]
        while inner.op is Op.NAMED:
            inner = inner.args[0]
        if exponent % 2 == 0 and inner.op in _SQUARES:
            # The square of a root is often rational when the root is not.
            base, exponent = _SQUARES[inner.op](self(inner.args[0])), exponent // 2
        if exponent < 0:
            base = base.inv() if node.shape else 1 / base
        # By multiplication, since flint's power of a ball that holds 0 is not finite.
        result = reals.identity(base.nrows(), base.ncols()) if node.shape else fmpq(1)
        for bit in f"{abs(exponent):b}":
            result = reals.manageable(result * result * base if bit == "1" else result * result)
        return result

    def _solve(self, node: Expr, target: Matrix, *images: Matrix) -> Matrix:
        system = reals.matrix([column.entries() for column in (*images, target)]).transpose()
        rows, columns = (side.at(self.dims) for side in node.sides)
        return fmpq_mat(rows, columns, reals.least_solution(system).entries())


def _scaled(value: Any, factor: Real) -> Any:
    return (
        arb_mat(value) if isinstance(value, fmpq_mat) and isinstance(factor, arb) else value
    ) * factor


def _reciprocal(value: Real) -> Real:
    if not reals.sign(value):
        raise ZeroDivisionError
    return 1 / value


def _block(node: Expr, blocks: tuple[Matrix, ...]) -> Matrix:
    bands = [blocks[start : start + node.data] for start in range(0, len(blocks), node.data)]
    pieces = (zip(*(block.tolist() for block in band), strict=True) for band in bands)
    return reals.matrix([list(chain(*parts)) for band in pieces for parts in band])


def _sqrt(value: Real) -> Real:
    return reals.root(value) if value >= 0 else arb("nan")


def _floor(value: Real) -> Real:
    low, high = reals.bounds(value)
    return reals.between(fmpq(low.floor()), fmpq(high.floor()))


def _sum_of_squares(matrix: Matrix) -> Real:
    return sum((entry * entry for entry in matrix.entries()), fmpq(0))


def _norm(matrix: Matrix) -> Real:
    if isinstance(matrix, fmpq_mat) and matrix == matrix.transpose():
        spectrum = Spectrum(matrix)
        return reals.greatest([-spectrum[0], spectrum[-1]])
    return reals.root(_SQUARES[Op.NORM](matrix))


_SQUARES: dict[Op, Callable[[Any], Real]] = {
    Op.SQRT: lambda value: value,
    Op.FROBENIUS: _sum_of_squares,
    Op.NORM: lambda matrix: squared_singular_values(matrix)[-1],
    Op.SVMIN: lambda matrix: squared_singular_values(matrix)[0],
}

RULES: dict[Op, Callable[..., Any]] = {
    Op.VARIABLE: Evaluator._variable,
    Op.NUMBER: lambda at, node: reals.from_fraction(node.data),
    Op.CONSTANT: lambda at, node: reals.from_fraction(node.data.value),
    Op.SIZE: lambda at, node: fmpq(node.data.at(at.dims)),
    Op.EYE: lambda at, node: reals.identity(*(side.at(at.dims) for side in node.sides)),
    Op.ZEROS: Evaluator._zeros,
    Op.UNIT: Evaluator._unit,
    Op.NAMED: lambda at, node, value: value,
    Op.ADD: lambda at, node, left, right: left + right,
    Op.SUB: lambda at, node, left, right: left - right,
    Op.NEG: lambda at, node, value: -value,
    Op.MUL: lambda at, node, factor, value: _scaled(value, factor),
    Op.DIV: lambda at, node, value, divisor: _scaled(value, _reciprocal(divisor)),
    Op.POW: Evaluator._power,
    Op.MATMUL: lambda at, node, left, right: left * right,
    Op.TRANSPOSE: lambda at, node, matrix: matrix.transpose(),
    Op.BLOCK: lambda at, node, *blocks: _block(node, blocks),
    Op.INV: lambda at, node, matrix: matrix.inv(),
    Op.SOLVE: Evaluator._solve,
    Op.ABS: lambda at, node, value: abs(value),
    Op.SQRT: lambda at, node, value: _sqrt(value),
    Op.LOG: lambda at, node, value: fmpq(0) if value == 1 else arb(value).log(),
    Op.EXP: lambda at, node, value: fmpq(1) if value == 0 else arb(value).exp(),
    Op.FLOOR: lambda at, node, value: _floor(value),
    Op.MIN: lambda at, node, *values: reals.least(list(values)),
    Op.MAX: lambda at, node, *values: reals.greatest(list(values)),
    Op.TRACE: lambda at, node, matrix: sum(matrix.entries()[:: matrix.ncols() + 1]),
    Op.DET: lambda at, node, matrix: matrix.det(),
    Op.EIGMIN: lambda at, node, matrix: Spectrum(matrix)[0],
    Op.EIGMAX: lambda at, node, matrix: Spectrum(matrix)[-1],
    Op.SVMIN: lambda at, node, matrix: reals.root(_SQUARES[Op.SVMIN](matrix)),
    Op.NORM: lambda at, node, matrix: _norm(matrix),
    Op.FROBENIUS: lambda at, node, matrix: reals.root(_sum_of_squares(matrix)),
    Op.NUCLEAR: lambda at, node, matrix: sum(map(reals.root, squared_singular_values(matrix))),
}
