"""Variables, numbers, sizes, fixed matrices, and names for expressions."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from ..expr.leaves import Notation
from ..expr.nodes import Expr, Operand
from ..expr.notation import (
    Formula,
    filled,
    name_formula,
    number_formula,
    size_formula,
    symbol_formula,
    template,
)
from ..expr.operands import as_expr, as_size
from ..expr.operation import Operation, common_sign, like_first, never_negative
from ..expr.sizes import ONE, Size, is_never_negative
from ..expr.symbols import checked_name, checked_tex, symbol
from ..expr.symmetry import FreeAlgebra


def member_image(at: FreeAlgebra, variable: Expr, *position: object) -> Any:
    """The stand-in of a variable, or of one member of a family."""
    kind, key = variable.data.kind, (variable.key, position)
    single = variable.sides == (ONE, ONE)

    def draw(conjugated: bool) -> Any:
        keys = (key, conjugated and kind.complex)
        return at.scalar(keys) if single else at.random(keys, diagonal=kind.diagonal)

    image = draw(at.conjugated)
    return image + draw(not at.conjugated).transpose() if kind.symmetric else image


def _variable_sign(at: object, node: Expr) -> int:
    kind, low = node.data.kind, node.data.low
    column = kind.stochastic and node.sides[1] == ONE
    return int(kind.semidefinite or column or (low is not None and low >= 0))


VARIABLE = Operation(
    "VARIABLE",
    notation=lambda node: name_formula(node.data.name),
    floats=lambda tape, node: tape.variable(node),
    balls=lambda at, node: at.variable(node),
    real=lambda node: not node.data.kind.complex,
    sign=_variable_sign,
    symmetry=member_image,
)


def _exact(value: Callable[[Expr], Fraction]) -> dict[str, Any]:
    """The rules of a leaf that is a known number."""
    return {
        "reference": lambda at, node: at.numbers([[value(node)]]),
        "floats": lambda tape, node: tape.number(value(node)),
        "balls": lambda at, node: at.number(value(node)),
        "sign": lambda at, node: 1 if value(node) >= 0 else -1,
        "symmetry": lambda at, node: at.number(value(node)),
    }


NUMBER = Operation(
    "NUMBER",
    notation=lambda node: number_formula(node.data),
    size=lambda node: Size(int(node.data)) if node.data.denominator == 1 else None,
    **_exact(lambda node: node.data),
)

CONSTANT = Operation(
    "CONSTANT",
    notation=lambda node: (
        number_formula(node.data.value) if node.data.inline else name_formula(node.data.name)
    ),
    **_exact(lambda node: node.data.value),
)

SIZE = Operation(
    "SIZE",
    notation=lambda node: size_formula(node.data),
    reference=lambda at, node: np.asarray(node.data.at(at.dims), dtype=float)[..., None, None],
    floats=lambda tape, node: tape.number(Fraction(node.data.at(tape.dims))),
    balls=lambda at, node: fmpq(node.data.at(at.dims)),
    sign=lambda at, node: int(is_never_negative(node.data)),
    size=lambda node: node.data,
)


def pattern(entries: Callable[[Expr, Any, Any], Any]) -> dict[str, Any]:
    """The rules of a matrix of zeros and ones, from where the ones are by row and column."""

    def array(at: Any, node: Expr) -> Any:
        rows, columns = np.indices([side.at(at.dims) for side in node.sides])
        return entries(node, rows, columns).astype(np.intp)

    return {
        "reference": lambda at, node: at.numbers(array(at, node).tolist()),
        "floats": array,  # The first two registers hold 0 and 1.
        "balls": lambda at, node: fmpq_mat(array(at, node).tolist()),
    }


def _eye_image(at: FreeAlgebra, node: Expr) -> Any:
    rows, columns = node.sides
    if rows == columns:
        return at.number(1)
    return at.random(rows, columns) + at.random(columns, rows).transpose()


# Not always square.
EYE = Operation(
    "EYE",
    notation=template("𝟙", r"\mathbb{I}"),
    sign=never_negative,
    symmetry=_eye_image,
    **pattern(lambda node, i, j: i == j),
)

ZEROS = Operation(
    "ZEROS",
    notation=template("0", "0"),
    sign=never_negative,
    symmetry=lambda at, node: at.number(0),
    **pattern(lambda node, i, j: i < 0),
)


def with_shape(formula: Formula, *sides: Size) -> Formula:
    """The symbol of a fixed matrix, with the size that the formula around it might not give."""
    extent = r" \times ".join(size_formula(side).tex for side in sides)
    return Formula(formula.text, f"{formula.tex}_{{{extent}}}")


def _ones_notation(node: Expr) -> Formula:
    rows, columns = node.sides
    return with_shape(Formula("𝟏", r"\mathbf{1}"), rows, *[columns] * (columns != ONE))


ONES = Operation(
    "ONES",
    notation=_ones_notation,
    sign=never_negative,
    symmetry=lambda at, node: (
        at.oblong("ones", node.sides[0]) * at.oblong("ones", node.sides[1]).transpose()
    ),
    **pattern(lambda node, i, j: i >= 0),
)


def _unit_notation(node: Expr) -> Formula:
    position = ",".join(str(index + 1) for index in node.data)
    return Formula(f"e[{position}]", f"e_{{{position}}}")


# Its data is the row and column of its only non-zero entry.
UNIT = Operation(
    "UNIT",
    notation=_unit_notation,
    **pattern(lambda node, i, j: (i == node.data[0]) & (j == node.data[1])),
)


def _named_notation(node: Expr, *args: Formula) -> Formula:
    text, tex = node.data.text, node.data.tex
    return filled(text, tex, *args) if node.args[1:] else symbol_formula(text, tex)


def _same(at: object, node: Expr, value: Any) -> Any:
    return value


# Its value is that of its first argument. Any others are shown in its `Notation`.
NAMED = Operation(
    "NAMED",
    shape=like_first,
    notation=_named_notation,
    reference=_same,
    floats=_same,
    balls=_same,
    derivative=lambda node, adjoint, index: adjoint,
    sign=common_sign,
    linear="jointly",
    degree=1,
    symmetry=_same,
    real=lambda node: not node.args[0].complex,
)


def eye(size: int | Expr | Size) -> Expr:
    """The identity matrix."""
    return Expr(EYE, shape=(as_size(size), as_size(size)))


def zeros(rows: int | Expr | Size, columns: int | Expr | Size) -> Expr:
    """The zero matrix."""
    return Expr(ZEROS, shape=(as_size(rows), as_size(columns)))


def ones(rows: int | Expr | Size, columns: int | Expr | Size = 1) -> Expr:
    """The matrix of ones, or the column of them."""
    return Expr(ONES, shape=(as_size(rows), as_size(columns)))


def named(name: str, value: Operand, *, tex: str | None = None) -> Expr:
    """`value` under a name, so that statements read like the paper. Reports give the definition."""
    notation = Notation(checked_name(name), symbol(name) if tex is None else checked_tex(tex))
    return NAMED(as_expr(value), data=notation)


def unnamed(node: Expr) -> Expr:
    """A rule for `Rewriter` that leaves the mathematics alone: no names, constants as numbers."""
    if node.op is CONSTANT:
        return Expr(NUMBER, data=node.data.value)
    return node.args[0] if node.op is NAMED else node


def meaning(expr: Expr) -> Expr:
    """What an expression is, under any names that it has been given."""
    while expr.op is NAMED:
        expr = expr.args[0]
    return expr
