"""Expanding an expression to its normal form: one rule for each operation."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..expr.graph import operands, walk
from ..expr.nodes import Expr, Relation
from ..expr.ops import Op
from ..expr.sizes import Size
from ..expr.typeset import latex
from .alphabet import Alphabet
from .matrices import Matrices, Matrix
from .ratios import Ratio
from .scalars import Label, Scalars
from .spectra import Spectra

Value = Ratio | Matrix


class Expansion:
    """The normal forms of the expressions in one proof."""

    def __init__(self, scalars: Scalars) -> None:
        self.scalars = scalars
        self.matrices = Matrices(scalars)
        self.alphabet = Alphabet(self.matrices)
        self.spectra = Spectra(self.matrices)
        self._values: dict[Expr, Value] = {}

    def __call__(self, root: Expr) -> Value:
        for node in walk([root], self._values, operands):
            args = [self._values[arg] for arg in operands(node)]
            self._values[node] = RULES[node.op](self, node, *args)
        return self._values[root]

    def difference(self, relation: Relation) -> Value:
        """lhs - rhs, simplified."""
        value = self(relation.lhs - relation.rhs)
        if isinstance(value, Matrix):
            return self.matrices.simplified(value)
        return self.scalars.simplified(value)


def _label(node: Expr) -> Label:
    return partial(latex, node)


def _variable(e: Expansion, node: Expr) -> Value:
    if node.shape:
        return e.alphabet.variable(node)
    return e.scalars.atom(node, _label(node), integer=node.data.kind == "integer")


def _opaque(e: Expansion, node: Expr, *args: Value) -> Value:
    return e.matrices.single(e.alphabet.opaque(node, *node.sides, _label(node)))


def _add(e: Expansion, node: Expr, left: Value, right: Value) -> Value:
    if node.op is Op.SUB:
        right = _scale(e, node, -e.scalars.one, right)
    if isinstance(left, Ratio) and isinstance(right, Ratio):
        return left + right
    assert isinstance(left, Matrix)
    assert isinstance(right, Matrix)
    return e.matrices.add(left, right)


def _scale(e: Expansion, node: Expr, factor: Ratio, value: Value) -> Value:
    return e.matrices.scale(factor, value) if isinstance(value, Matrix) else factor * value


def _power(e: Expansion, node: Expr, base: Value) -> Value:
    exponent: Size = node.data
    # X^(n + 2) is X^n X², but X^(d - r + 2) may exist where X^(d - r) does not.
    splits = exponent.offset > 0 and all(count > 0 for _, count in exponent.terms)
    repeats = exponent.offset if splits or not exponent.terms else 0
    rest = exponent - Size(repeats)
    label = _label(replace(node, data=rest))
    if isinstance(base, Matrix):
        first = (
            e.alphabet.power(base, rest, label) if rest.terms else e.matrices.identity(base.rows)
        )
        if repeats < 0:
            base = e.alphabet.inverse(base, _label(replace(node, data=Size(-1))))
        return e.matrices.multiply(first, *[base] * abs(repeats))
    result = e.scalars.atom((base, rest), label) if rest.terms else e.scalars.one
    factor = e.scalars.reciprocal(base) if repeats < 0 else base
    for _ in range(abs(repeats)):
        result *= factor
    return e.scalars.simplified(result)


def _minimum(e: Expansion, node: Expr, *args: Ratio) -> Value:
    negated = Expr(Op.MAX, tuple(-arg for arg in node.args))
    return -e.scalars.maximum([-arg for arg in args], _label(negated))


def _singular(e: Expansion, node: Expr, matrix: Matrix) -> Value:
    return e.spectra.singular(node.op, matrix, _label(node))


def _eigenvalue(e: Expansion, node: Expr, matrix: Matrix) -> Value:
    return e.spectra.eigenvalue(node.op, matrix)


RULES: dict[Op, Callable[..., Value]] = {
    Op.VARIABLE: _variable,
    Op.NUMBER: lambda e, node: e.scalars.number(node.data),
    Op.CONSTANT: lambda e, node: e.scalars.number(node.data.value),
    Op.SIZE: lambda e, node: e.scalars.size(node.data),
    Op.EYE: lambda e, node: e.matrices.identity(node.shape[0]),
    Op.ZEROS: lambda e, node: Matrix(*node.shape),
    Op.UNIT: _opaque,
    Op.NAMED: lambda e, node, value: value,
    Op.ADD: _add,
    Op.SUB: _add,
    Op.NEG: lambda e, node, value: _scale(e, node, -e.scalars.one, value),
    Op.MUL: _scale,
    Op.DIV: lambda e, node, value, by: _scale(e, node, e.scalars.reciprocal(by), value),
    Op.POW: _power,
    Op.MATMUL: lambda e, node, left, right: e.matrices.multiply(left, right),
    Op.TRANSPOSE: lambda e, node, matrix: e.matrices.transpose(matrix),
    Op.BLOCK: lambda e, node, *blocks: e.alphabet.block(blocks, node.data),
    Op.INV: lambda e, node, matrix: e.alphabet.inverse(matrix, _label(node)),
    Op.SOLVE: _opaque,
    Op.ABS: lambda e, node, value: e.scalars.absolute(value, _label(node)),
    Op.SQRT: lambda e, node, value: e.scalars.sqrt(value, _label(node)),
    Op.LOG: lambda e, node, value: e.scalars.log(value, _label(node)),
    Op.EXP: lambda e, node, value: e.scalars.exp(value, _label(node)),
    Op.FLOOR: lambda e, node, value: e.scalars.floor(value, _label(node)),
    Op.MIN: _minimum,
    Op.MAX: lambda e, node, *values: e.scalars.maximum(values, _label(node)),
    Op.TRACE: lambda e, node, matrix: e.matrices.trace(matrix),
    Op.DET: lambda e, node, matrix: e.spectra.det(matrix),
    Op.EIGMIN: _eigenvalue,
    Op.EIGMAX: _eigenvalue,
    Op.SVMIN: _singular,
    Op.NORM: _singular,
    Op.FROBENIUS: lambda e, node, matrix: e.spectra.frobenius(matrix, _label(node)),
    Op.NUCLEAR: _singular,
}
