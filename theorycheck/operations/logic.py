"""Statements about relations, as truth values of 1 and 0, and the choice between two values."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import Any

import numpy as np
from flint import fmpq

from ..errors import InputError
from ..expr.indices import is_indexed
from ..expr.nodes import OPERATIONS, Expr, Operand, Relation
from ..expr.notation import SIGNS, Binding, Formula, filled, joined, related, template
from ..expr.operands import Relations, alike, each, is_number, number, relations, size_of
from ..expr.operation import Operation, always, common_sign, never_negative
from ..expr.symmetry import as_real, as_symmetric, transposable
from ..expr.unrolling import Unroller
from ..kernel import reals
from .leaves import NUMBER

TRUE, FALSE = number(1), number(0)

_truth = partial(Operation, logical=True, real=always, sign=never_negative)


def _positive(at: object, node: Expr, value: Any) -> Any:
    side = reals.sign(value)
    return reals.between(fmpq(0), fmpq(1)) if side is None else fmpq(int(side > 0))


POSITIVE = Operation(
    "POSITIVE",
    takes=each(as_real, "A comparison"),
    notation=template("[#1 > 0]", r"\left[#1 \gt 0\right]"),
    reference=lambda at, node, x: (x > 0) + 0 * x,
    floats=lambda tape, node, x: tape.less(tape.number(0), x),
    balls=_positive,
    sign=never_negative,
)


def _choice_balls(at: object, node: Expr, condition: Any, *branches: Any) -> Any:
    if isinstance(condition, reals.Undefined):
        raise condition
    if condition == 1 or condition == 0:
        return branches[condition == 0]
    if any(isinstance(branch, reals.Undefined) for branch in branches):
        raise reals.Undefined(f"{node!r:.60} cannot be shown to have a value")
    rows = [list(map(reals.hull, *pair)) for pair in zip(*map(reals.rows, branches), strict=True)]
    return reals.matrix(rows) if node.shape else rows[0][0]


def _choice_unrolled(at: Unroller, node: Expr) -> Expr:
    condition = at(node.args[0])
    if condition.op is NUMBER:
        return at(node.args[1 if condition.data else 2])
    return at.rebuilt(node)


_CASES = r"\begin{cases} #2 & \text{if } #1 \cr #3 & \text{otherwise} \end{cases}"

WHERE: Operation = Operation(
    "WHERE",
    takes=lambda condition, first, second: (condition, *alike(first, second, "choose between")),
    shape=lambda data, condition, first, second: first.shape,
    notation=lambda node, *args: replace(
        filled("where(#1, #2, #3)", _CASES, *args), binding=Binding.OPERATOR
    ),
    reference=lambda at, node, c, first, second: np.where(c == 1, first, second) + 0 * c,
    floats=lambda tape, node, c, first, second: tape.choose(c, first, second),
    balls=_choice_balls,
    lazy=True,
    parts=lambda node, c, a, b: (choice(c[0], a[0], b[0]), choice(c[0], a[1], b[1])),
    unroll=_choice_unrolled,
    sign=lambda at, node, condition, *signs: common_sign(at, node, *signs),
    symmetry=transposable,
)


def choice(condition: Expr, first: Expr, second: Expr) -> Expr:
    """`first` where a truth value is 1, and `second` where it is 0."""
    return WHERE.unchecked(condition, first, second)


def _comparison_unrolled(at: Unroller, node: Expr) -> Expr:
    relation = checked(at.relation(atom(node)), atom(node))
    if (gap := size_of(relation.rhs - relation.lhs)) is None:
        return truth(relation)
    return number(int({"<=": gap.offset >= 0, "<": gap.offset > 0, "=": not gap.offset}[node.data]))


def _comparison_expanded(node: Expr) -> Expr:
    strict = atom(node) if node.data == "<" else negation(atom(node))
    positive = POSITIVE.unchecked(strict.rhs - strict.lhs)
    if node.args[0] == node.args[1]:
        # Balls could not tell that the sides are equal, but they still need a value.
        return choice(positive, *[number(int(node.data != "<"))] * 2)
    return positive if node.data == "<" else 1 - positive


def _comparison_reference(at: Any, node: Expr, lhs: Any, rhs: Any) -> Any:
    return at(_comparison_expanded(node))


COMPARISON = _truth(
    "COMPARISON",
    notation=lambda node, *sides: related(SIGNS[node.data], node.args, sides),
    reference=_comparison_reference,
    expansion=_comparison_expanded,
    unroll=_comparison_unrolled,
)


def _connective(name: str, sign: Formula, meaning: Callable[..., Expr], **rules: Any) -> Operation:
    def notation(node: Expr, *parts: Formula) -> Formula:
        return joined(sign, [part.bound(Binding.RELATION) for part in parts], Binding.LOGIC)

    return _truth(
        name,
        notation=notation,
        reference=lambda at, node, *values: at(meaning(*node.args)),
        expansion=lambda node: meaning(*node.args),
        lazy=True,
        **rules,
    )


def _short_circuit(neutral: int, at: Unroller, node: Expr) -> Expr:
    """The parts that indices do not settle, as far as the first that settles the whole."""
    parts = []
    for part in map(at, node.args):
        if is_number(part, 1 - neutral):
            return part
        parts += [] if is_number(part, neutral) else [part]
    return node.op.unchecked(*parts) if parts else number(neutral)


# Each reads from the left, and a later part need have a value only where it is reached.
ALL = _connective(
    "ALL",
    Formula("and", r"\text{ and }"),
    lambda *parts: reduce(lambda done, part: choice(done, part, FALSE), parts),
    unroll=partial(_short_circuit, 1),
)
ANY = _connective(
    "ANY",
    Formula("or", r"\text{ or }"),
    lambda *parts: reduce(lambda done, part: choice(done, TRUE, part), parts),
    unroll=partial(_short_circuit, 0),
)


def _implication_unrolled(at: Unroller, node: Expr) -> Expr:
    if (premise := at(node.args[0])).op is NUMBER:
        return at(node.args[1]) if premise.data else TRUE
    return at.rebuilt(node)


IMPLIES = _connective(
    "IMPLIES",
    Formula("⇒", r"\implies"),
    lambda premise, conclusion: choice(premise, conclusion, TRUE),
    unroll=_implication_unrolled,
)
IFF = _connective("IFF", Formula("⇔", r"\iff"), lambda left, right: choice(left, right, 1 - right))


def _inequation_notation(node: Expr, *sides: Formula) -> Formula:
    return related(Formula("≠", r"\ne"), node.args, sides)


def _inequation_unrolled(at: Unroller, node: Expr) -> Expr:
    equal = at(truth(Relation("=", *node.args)))
    return number(1 - equal.data) if equal.op is NUMBER else at.rebuilt(node)


NE = _truth(
    "NE",
    takes=lambda lhs, rhs: alike(lhs, rhs, "compare"),
    notation=_inequation_notation,
    reference=lambda at, node, lhs, rhs: (lhs != rhs).any((-2, -1), keepdims=True) + 0.0,
    expansion=lambda node: 1 - truth(Relation("=", *node.args)),
    unroll=_inequation_unrolled,
)


def truth(statement: Relations, user: str = "A statement") -> Expr:
    """The truth value of a relation, or of all of a list of them."""
    parts = [
        r.rhs if r.logical else COMPARISON.unchecked(r.lhs, r.rhs, data=r.kind)
        for r in relations(statement, user)
    ]
    return parts[0] if len(parts) == 1 else ALL(*parts) if parts else TRUE


def holds(value: Expr) -> Relation:
    """The relation that a truth value is 1."""
    return atom(value) if value.op is COMPARISON else Relation("<=", TRUE, value)


def conjuncts(statement: Relation) -> list[Relation]:
    """The statements of which this one says that all hold."""
    if statement.rhs.op is not ALL:
        return [statement]
    return [each for part in statement.rhs.args for each in conjuncts(holds(part))]


def is_equational(statement: Relation) -> bool:
    """Whether it is an equation, or says that equations hold for all that it runs over."""
    value = statement.rhs
    if value.op is ALL or value.op.name in ("FORALL", "FORALL_OVER"):
        parts = value.args if value.op is ALL else value.args[:1]
        return all(is_equational(holds(part)) for part in parts)
    return statement.kind == "="


def atom(comparison: Expr) -> Relation:
    """The relation that a `COMPARISON` is the truth value of."""
    return Relation(comparison.data, *comparison.args)


def checked(unrolled: Relation, written: Relation) -> Relation:
    """An unrolled relation, once the symmetry that indices hid in the `written` one is seen."""
    if written.kind == "loewner" and is_indexed(written.rhs - written.lhs):
        as_symmetric(unrolled.rhs - unrolled.lhs, "tc.loewner")
    return unrolled


def negation(relation: Relation) -> Relation:
    """The comparison of scalars that holds just where a relation without logic does not."""
    lhs, rhs = relation.lhs, relation.rhs
    if relation.kind == "loewner":
        return Relation("<", OPERATIONS["EIGMIN"].unchecked(rhs - lhs), FALSE)
    if relation.kind == "=":
        return Relation("<", FALSE, OPERATIONS["FROBENIUS" if lhs.shape else "ABS"](rhs - lhs))
    return Relation("<" if relation.kind == "<=" else "<=", rhs, lhs)


def defined_where(condition: Expr, value: Expr) -> Expr:
    """`value` where a truth value is 1, and nothing elsewhere."""
    return choice(condition, TRUE, OPERATIONS["LOG"](0)) * value


def Ne(lhs: Operand, rhs: Operand) -> Relation:
    """The relation that two scalars, or two matrices, differ."""
    return holds(NE(lhs, rhs))


def any_of(*statements: Relations) -> Relation:
    """That at least one of the statements holds. A list among them means all of its relations."""
    if len(statements) < 2:
        raise InputError("tc.any_of needs two statements or more, as in tc.any_of(x < 0, x > 1).")
    return holds(ANY(*(truth(statement, "tc.any_of") for statement in statements)))


def implies(premise: Relations, conclusion: Relations) -> Relation:
    """That the conclusion holds wherever the premise does. Either may be a list."""
    return holds(IMPLIES(truth(premise, "tc.implies"), truth(conclusion, "tc.implies")))


def iff(left: Relations, right: Relations) -> Relation:
    """That two statements hold at the same points. Either may be a list."""
    return holds(IFF(truth(left, "tc.iff"), truth(right, "tc.iff")))


def where(condition: Relations, if_true: Operand, if_false: Operand) -> Expr:
    """One of two scalars or matrices. Only the one that is chosen need have a value."""
    return WHERE(truth(condition, "tc.where"), if_true, if_false)
