"""Certificates: expressions whose sign is evident from their shape, given some theorems.

They are built from positive numbers, norms, even powers of real scalars, `squares` and the `gap` of
a theorem, by sums, scalar multiples, quotients, traces and the trace of a product of two. The gap
of an equation may be multiplied by anything.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import IntEnum
from fractions import Fraction
from functools import reduce
from operator import add

from flint import fmpq, fmpq_mat

from ... import operations as ops
from ...expr.graph import fold
from ...expr.nodes import Expr, Operand, Relation
from ...expr.notation import Binding, Formula, number_formula
from ...expr.numbers import Exact
from ...expr.operands import as_expr, is_number, number
from ...expr.operation import Operation, never_negative
from ...expr.sizes import ONE
from ...operations.complexes import ADJOINT, CONJ, IMAG, KNOWN_REAL, REAL
from ..reals import from_fraction, to_fraction
from ..spectra import Spectrum
from .algebra import EXPANSIONS, Algebra
from .conditions import is_evident, unsealed
from .forms import Form
from .limits import require

LARGEST_GRAM = 200


class Sign(IntEnum):
    """What is known of a value. A matrix that is not negative is Hermitian and semidefinite."""

    UNKNOWN = 0
    NOT_NEGATIVE = 1
    POSITIVE = 2
    ZERO = 3


def gap(relation: Relation) -> Expr:
    """The right side less the left, which is how a certificate cites a theorem."""
    if is_number(relation.lhs, 0) or relation.lhs.op is ops.ZEROS:
        return relation.rhs
    return ops.SUB.unchecked(relation.rhs, relation.lhs)


def _gram(node: Expr) -> list[list[Fraction]]:
    places = range(len(node.args) - 1)
    return [[node.data[max(i, j)][min(i, j)] for j in places] for i in places]


def _written_out(node: Expr) -> Expr:
    weight, *basis = node.args
    terms = (
        number(c)
        * (a.H @ weight @ b if weight.shape else weight * (a.H @ b if a.shape else a.H * b))
        for a, row in zip(basis, _gram(node), strict=True)
        for b, c in zip(basis, row, strict=True)
    )
    return reduce(add, terms)


def _notation(node: Expr, weight: Formula, *basis: Formula) -> Formula:
    def array(rows: Sequence[Sequence[Formula]]) -> Formula:
        text = "; ".join(", ".join(entry.text for entry in row) for row in rows)
        tex = r" \cr ".join(" & ".join(entry.tex for entry in row) for row in rows)
        return Formula(f"[{text}]", rf"\begin{{bmatrix}} {tex} \end{{bmatrix}}")

    column = array([[entry] for entry in basis])
    gram = array([list(map(number_formula, row)) for row in _gram(node)])
    weight = weight.bound(Binding.POWER)
    middle = Formula(
        f"({gram.text} ⊗ {weight.text})", rf"\left({gram.tex} \otimes {weight.tex}\right)"
    )
    middle = gram if is_number(node.args[0], 1) else middle
    text, tex = ("ᴴ", r"\ast") if node.complex else ("ᵀ", r"\top")
    return Formula(
        f"{column.text}{text} {middle.text} {column.text}",
        f"{column.tex}^{{{tex}}} {middle.tex} {column.tex}",
        Binding.PRODUCT,
    )


# Its arguments are a weight and a basis, and its data is the lower triangle of a Gram matrix.
SQUARES = Operation(
    "SQUARES",
    shape=lambda data, weight, first, *others: first.shape and (first.sides[1],) * 2,
    notation=_notation,
    reference=lambda at, node, *args: at(_written_out(node)),
    expansion=_written_out,
)


def squares(
    gram: Sequence[Sequence[fmpq | Fraction | int]], basis: Sequence[Expr], weight: Operand = 1
) -> Expr:
    """Σ gram[i][j] basis[i]ᴴ weight basis[j], for a basis of one shape and a symmetric `gram`."""
    rows = [[to_fraction(c) if isinstance(c, fmpq) else c for c in row] for row in gram]
    triangle = tuple(tuple(map(Exact, row[: i + 1])) for i, row in enumerate(rows))
    return SQUARES.unchecked(as_expr(weight), *basis, data=triangle)


def _squares_form(at: Algebra, node: Expr, weight: Form, *basis: Form) -> Form:
    ring, sides = at.ring, basis[0].sides
    require(node.args[0].shape in (None, (sides[0],) * 2), "a weight does not fit its basis")
    combined = (
        ring.total((b * from_fraction(c) for b, c in zip(basis, row, strict=True)), sides)
        for row in _gram(node)
    )
    pairs = zip(basis, combined, strict=True)
    return ring.total((left.H * weight * right for left, right in pairs), node.sides)


EXPANSIONS[SQUARES] = _squares_form


class Signs:
    """The signs of expressions, from those of the `cited` ones. A quotient by 0 counts as 0."""

    def __init__(self, cited: Mapping[Expr, Sign]) -> None:
        self._signs = dict(cited)

    def __call__(self, expr: Expr) -> Sign:
        return fold(expr, self._sign, self._signs, unsealed)

    def _sign(self, node: Expr, *signs: Sign) -> Sign:
        op, weakest = node.op, min(signs, default=Sign.UNKNOWN)
        if op in (ops.NUMBER, ops.CONSTANT):
            value = node.data if op is ops.NUMBER else node.data.value
            return Sign.POSITIVE if value > 0 else Sign.UNKNOWN if value else Sign.ZERO
        if op is ops.SIZE:
            return Sign(is_evident(node.data) + is_evident(node.data - ONE))
        if op is ops.ZEROS or (op in _KEEP_ZERO and Sign.ZERO in signs[: _KEEP_ZERO[op]]):
            return Sign.ZERO
        if op is ops.ADD:
            return Sign.POSITIVE if weakest and Sign.POSITIVE in signs else weakest
        if op is ops.SUB:
            return signs[0] if signs[1] is Sign.ZERO else Sign.UNKNOWN
        if op in (ops.MUL, ops.DIV):
            return (
                weakest
                if node.shape is None and Sign.ZERO not in signs
                else min(weakest, Sign.NOT_NEGATIVE)
            )
        if op is ops.TRACE and (product := node.args[0]).op is ops.MATMUL and not weakest:
            return min(*map(self, product.args), Sign.NOT_NEGATIVE)
        if op in (ops.NAMED, ops.TRACE, REAL, KNOWN_REAL):
            return weakest
        if op is ops.POW and node.shape is None and not node.data.terms:
            even = node.data.offset % 2 == 0 and not node.complex
            return weakest if weakest is Sign.POSITIVE else Sign(even or weakest > 0)
        if op is SQUARES:
            return min(signs[0], Sign(_is_semidefinite(_gram(node))))
        is_identity = op is ops.EYE and node.sides[0] == node.sides[1]
        return Sign(is_identity or (node.shape is None and op.sign is never_negative))


# The operations that are zero if one of their first so many arguments is.
_KEEP_ZERO = {
    **dict.fromkeys([ops.MUL, ops.MATMUL], 2),
    **dict.fromkeys([ops.NEG, ops.DIV, ops.TRANSPOSE, ADJOINT, CONJ, IMAG, SQUARES], 1),
}


def _is_semidefinite(gram: list[list[Fraction]]) -> bool:
    require(len(gram) <= LARGEST_GRAM, "a Gram matrix is too large")
    matrix = fmpq_mat([list(map(from_fraction, row)) for row in gram])
    return bool(Spectrum(matrix).is_semidefinite())
