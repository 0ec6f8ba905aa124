"""By how much a relation holds, as an expression."""

from __future__ import annotations

from ... import operations as ops
from ...expr.nodes import Expr, Relation
from ...operations.piecewise import length, maximum
from .analysis import is_zero, magnitude

TINY = 1e-290


def feasibility(hypothesis: Relation, allowance: float = 0) -> Expr:
    """The margin of a hypothesis, which is negative where it fails."""
    return slack(hypothesis) / scale_of(hypothesis) + (
        -TINY if hypothesis.kind == "<" else allowance
    )


def slack(relation: Relation) -> Expr:
    """By how much a relation holds."""
    gap = relation.rhs - relation.lhs
    if relation.kind == "=":
        return -length(gap)
    return Expr(ops.EIGMIN, (gap,)) if relation.kind == "loewner" else gap


def scale_of(relation: Relation) -> Expr:
    """What a slack is large or small beside. It is never zero."""
    if is_one_sided(relation):
        return magnitude(relation.rhs - relation.lhs) + TINY
    return maximum(length(relation.lhs), length(relation.rhs)) + TINY


def is_one_sided(relation: Relation) -> bool:
    """Whether one side is zero, so that the other gives no scale."""
    return is_zero(relation.lhs) or is_zero(relation.rhs)
