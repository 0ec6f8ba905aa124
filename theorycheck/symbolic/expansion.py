"""Expanding an expression to its normal form. An operation with no rule here is an unknown."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from .. import operations as ops
from ..expr.graph import sign, walk
from ..expr.nodes import Expr, Relation
from ..expr.numbers import Rounded, radicand
from ..expr.operation import Operation
from ..expr.sizes import Size
from ..expr.symmetry import is_symmetric
from ..expr.typeset import latex
from .alphabet import Alphabet
from .matrices import Matrices, Matrix
from .ratios import Ratio
from .scalars import Label, Scalars
from .spectra import Spectra

Value = Ratio | Matrix


class NormalForms:
    """The normal forms of the expressions in one proof."""

    def __init__(self, scalars: Scalars) -> None:
        self.scalars = scalars
        self.matrices = Matrices(scalars)
        self.alphabet = Alphabet(self.matrices)
        self.spectra = Spectra(self.matrices)
        self._values: dict[Expr, Value] = {}

    def __call__(self, root: Expr) -> Value:
        # What is inside an unknown operation may hold only for some values of an index, or on a
        # branch that is not taken, so nothing is learnt from it.
        for node in walk([root], self._values, lambda node: node.args if node.op in RULES else ()):
            args = [self._values[arg] for arg in node.args] if node.op in RULES else []
            self._values[node] = RULES.get(node.op, _opaque)(self, node, *args)
        return self._values[root]

    def difference(self, relation: Relation) -> Value:
        """lhs - rhs, simplified."""
        value = self(relation.lhs - relation.rhs)
        if isinstance(value, Matrix):
            return self.matrices.simplified(value)
        return self.scalars.simplified(value)


def _label(node: Expr) -> Label:
    return partial(latex, node)


def _variable(e: NormalForms, node: Expr) -> Value:
    if node.shape:
        return e.alphabet.variable(node)
    return e.scalars.atom(node, _label(node), integer=node.data.kind.whole)


def _number(e: NormalForms, node: Expr) -> Value:
    if not isinstance(node.data, Rounded):
        return e.scalars.number(node.data)
    if square := radicand(node.data):
        root = e.scalars.sqrt(e.scalars.number(square), _label(ops.SQRT(square)))
        return root if node.data > 0 else -root
    # No proof may rest on the last digits of a float.
    atom, radius = e.scalars.atom(node, _label(node)), e.scalars.number(node.data.radius)
    e.scalars.know(atom - e.scalars.number(node.data) + radius)
    e.scalars.know(e.scalars.number(node.data) + radius - atom)
    return atom


def _opaque(e: NormalForms, node: Expr) -> Value:
    """An unknown of which only the declared facts are used."""
    if node.shape is None:
        atom = e.scalars.atom(node, _label(node))
        e.scalars.know(atom * e.scalars.number(sign(node)))
        return atom
    symmetric = node.sides[0] == node.sides[1] and is_symmetric(node)
    return e.matrices.single(
        e.alphabet.opaque(node, *node.sides, _label(node), symmetric=symmetric)
    )


def _add(e: NormalForms, node: Expr, left: Value, right: Value) -> Value:
    if node.op is ops.SUB:
        right = _scale(e, node, -e.scalars.one, right)
    if isinstance(left, Ratio) and isinstance(right, Ratio):
        return left + right
    assert isinstance(left, Matrix)
    assert isinstance(right, Matrix)
    return e.matrices.add(left, right)


def _scale(e: NormalForms, node: Expr, factor: Ratio, value: Value) -> Value:
    return e.matrices.scale(factor, value) if isinstance(value, Matrix) else factor * value


def _power(e: NormalForms, node: Expr, base: Value) -> Value:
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


def _minimum(e: NormalForms, node: Expr, *args: Ratio) -> Value:
    negated = Expr(ops.MAX, tuple(-arg for arg in node.args))
    return -e.scalars.maximum([-arg for arg in args], _label(negated))


def _singular(e: NormalForms, node: Expr, matrix: Matrix) -> Value:
    return e.spectra.singular(node.op, matrix, _label(node))


def _eigenvalue(e: NormalForms, node: Expr, matrix: Matrix) -> Value:
    return e.spectra.eigenvalue(node.op, matrix)


RULES: dict[Operation, Callable[..., Value]] = {
    ops.VARIABLE: _variable,
    ops.NUMBER: _number,
    ops.SIZE: lambda e, node: e.scalars.size(node.data),
    ops.EYE: lambda e, node: e.matrices.identity(node.shape[0]),
    ops.ZEROS: lambda e, node: Matrix(*node.shape),
    ops.ADD: _add,
    ops.SUB: _add,
    ops.NEG: lambda e, node, value: _scale(e, node, -e.scalars.one, value),
    ops.MUL: _scale,
    ops.DIV: lambda e, node, value, by: _scale(e, node, e.scalars.reciprocal(by), value),
    ops.POW: _power,
    ops.MATMUL: lambda e, node, left, right: e.matrices.multiply(left, right),
    ops.TRANSPOSE: lambda e, node, matrix: e.matrices.transpose(matrix),
    ops.BLOCK: lambda e, node, *blocks: e.alphabet.block(blocks, node.data),
    ops.INV: lambda e, node, matrix: e.alphabet.inverse(matrix, _label(node)),
    ops.ABS: lambda e, node, value: e.scalars.absolute(value, _label(node)),
    ops.SQRT: lambda e, node, value: e.scalars.sqrt(value, _label(node)),
    ops.LOG: lambda e, node, value: e.scalars.log(value, _label(node)),
    ops.EXP: lambda e, node, value: e.scalars.exp(value, _label(node)),
    ops.FLOOR: lambda e, node, value: e.scalars.floor(value, _label(node)),
    ops.MIN: _minimum,
    ops.MAX: lambda e, node, *values: e.scalars.maximum(values, _label(node)),
    ops.TRACE: lambda e, node, matrix: e.matrices.trace(matrix),
    ops.DET: lambda e, node, matrix: e.spectra.det(matrix),
    ops.EIGMIN: _eigenvalue,
    ops.EIGMAX: _eigenvalue,
    ops.SVMIN: _singular,
    ops.NORM: _singular,
    ops.FROBENIUS: lambda e, node, matrix: e.spectra.frobenius(matrix, _label(node)),
    ops.NUCLEAR: _singular,
}
