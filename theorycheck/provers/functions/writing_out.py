"""Writing out a fixed number of steps of a method, so that each of its points is in sight."""

from __future__ import annotations

from ...expr.graph import sides
from ...expr.nodes import Relation
from ...kernel.facts.writing_out import written_out
from ...kernel.proofs.theorems import Theorem
from ...operations.unknowns import has_unknowns
from ..context import Context, subterms


def by_writing_out(context: Context, goal: Relation) -> Theorem | None:
    """Prove a goal about unknowns once it, and all that is known, has been written out."""
    if goal.logical or not has_unknowns(sides([goal])) or not context.is_new(by_writing_out, goal):
        return None
    fresh = {}
    for theorem in context.known:
        if moved := _moved(context, theorem.statement):
            changed, lhs, rhs = moved
            fresh[theorem] = context.algebra(
                changed, theorem.gap + rhs.gap - lhs.gap, theorem, lhs, rhs
            )
    inner = context.knowing(*filter(None, fresh.values()), without=fresh)
    if not (moved := _moved(context, goal)):
        return inner.prove(goal) if fresh else None
    changed, lhs, rhs = moved
    found = inner.prove(changed)
    return found and context.algebra(goal, found.gap - rhs.gap + lhs.gap, found, lhs, rhs)


def _moved(context: Context, relation: Relation) -> tuple[Relation, Theorem, Theorem] | None:
    """The relation written out, if that changes it, and the equation for each of its sides."""
    if not any(node.op.binds(node) for node in subterms(sides([relation]))):
        return None
    lhs, rhs = (context.fact(written_out, side) for side in (relation.lhs, relation.rhs))
    if not (lhs and rhs):
        return None
    changed = Relation(relation.kind, lhs.statement.rhs, rhs.statement.rhs)
    return (changed, lhs, rhs) if context.form.gap(changed) != context.form.gap(relation) else None
