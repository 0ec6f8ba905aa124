"""Writing out a fixed number of steps of a method, so that each of its points is in sight."""

from __future__ import annotations

from operator import add, sub

from ...expr.graph import sides
from ...expr.nodes import Expr, Relation
from ...expr.operands import zero
from ...expr.sizes import ONE
from ...kernel.facts.indices import special_case
from ...kernel.facts.writing_out import written_out
from ...kernel.proofs.conditions import indices_of
from ...kernel.proofs.theorems import Theorem
from ...operations.binders import FORALL
from ...operations.unknowns import has_unknowns
from ..context import Context, subterms


def by_writing_out(context: Context, goal: Relation) -> Theorem | None:
    """Prove a goal about unknowns once it, and all that is known, has been written out."""
    if goal.logical or not has_unknowns(sides([goal])) or not context.is_new(by_writing_out, goal):
        return None
    _learn_last_cases(context)
    fresh = {}
    for theorem in context.known:
        if moved := _moved(context, theorem.statement):
            changed, change, equations = moved
            fresh[theorem] = context.algebra(changed, theorem.gap + change, theorem, *equations)
    inner = context.knowing(*filter(None, fresh.values()), without=fresh)
    if not (moved := _moved(context, goal)):
        return inner.prove(goal) if fresh else None
    changed, change, equations = moved
    found = inner.prove(changed)
    return found and context.algebra(goal, found.gap - change, found, *equations)


def _learn_last_cases(context: Context) -> None:
    """What the steps need, such as L ≠ 0, may be known only of each index of a sum over them."""
    for theorem in list(context.compound):
        formula = theorem.statement.rhs
        if formula.op is FORALL and not (stop := indices_of(formula)[0].stop).terms:
            case = context.fact(special_case, formula, stop - ONE, quick=True)
            context.learn(*filter(None, [case]))


def _moved(context: Context, relation: Relation) -> tuple[Relation, Expr, list[Theorem]] | None:
    """The relation written out, by how much that changes its gap, which is nothing, and why."""
    ends, change, equations = [], zero(relation.lhs.shape), []
    for side, move in ((relation.lhs, sub), (relation.rhs, add)):
        binds = any(node.op.binds(node) for node in subterms([side]))
        equation = context.fact(written_out, side) if binds else None
        if equation and context.form(equation.gap).terms:
            side, change = equation.statement.rhs, move(change, equation.gap)
            equations.append(equation)
        ends.append(side)
    return (Relation(relation.kind, *ends), change, equations) if equations else None
