"""Equality, and choices between two values."""

from __future__ import annotations

from ...expr.graph import fold
from ...expr.nodes import Relation
from ...expr.operands import number
from ...operations.logic import WHERE, Ne, holds, iff, implies, negation
from ...operations.piecewise import length
from ...operations.relations import Eq
from ..proofs.conditions import unsealed, with_operands
from ..proofs.limits import require
from .registry import Inference, Real, Term, fact, given


@fact("substitution")
def substitution(term: Term, old: Term, new: Term) -> Inference:
    require(old.shape == new.shape, "a term is replaced by one of another shape")

    return given(Eq(old, new), then=Eq(term, fold(term, with_operands, {old: new}, unsealed)))


@fact("antisymmetry")
def antisymmetry(a: Real, b: Real) -> Inference:
    return given(a <= b, b <= a, then=Eq(a, b))


@fact("definiteness of the norm")
def definiteness(A: Term, B: Term) -> Inference:
    return given(length(A - B) ** 2 <= 0, then=Eq(A, B))


@fact("definiteness of the norm")
def distinctness(a: Term, b: Term) -> Relation:
    return iff(Ne(a, b), negation(Eq(a, b)))


@fact("the definition by cases")
def first_case(condition: Term, first: Term, second: Term) -> Inference:
    require(condition.op.logical, "a condition is no statement")
    return given(holds(condition), then=Eq(WHERE(condition, first, second), first))


@fact("the definition by cases")
def second_case(condition: Term, first: Term, second: Term) -> Inference:
    require(condition.op.logical, "a condition is no statement")
    return given(denial(holds(condition)), then=Eq(WHERE(condition, first, second), second))


ABSURD = Relation("<=", number(1), number(0))


def denial(statement: Relation) -> Relation:
    """That a statement is false."""
    if statement.kind in ("<=", "<") and not statement.logical:
        return Relation("<" if statement.kind == "<=" else "<=", statement.rhs, statement.lhs)
    return implies(statement, ABSURD)
