"""Replacing the left side of an equation by the right, in a goal and in all that is known."""

from __future__ import annotations

from ..expr.graph import walk
from ..expr.nodes import Expr, Relation
from ..kernel.facts import equality
from ..kernel.proofs.theorems import Theorem
from ..operations import VARIABLE
from ..operations.leaves import meaning
from .context import Context, terms_of


def _transported(
    context: Context, relation: Relation, equation: Theorem
) -> tuple[Relation, Expr, list[Theorem]] | None:
    """The relation rewritten, and by how much that changes its gap, which is nothing."""
    old, new = equation.statement.lhs, equation.statement.rhs
    lhs, rhs = (
        context.fact(equality.substitution, side, old, new, using=[equation])
        for side in (relation.lhs, relation.rhs)
    )
    if not (lhs and rhs):
        return None
    changed = Relation(relation.kind, lhs.statement.rhs, rhs.statement.rhs)
    return changed, rhs.gap - lhs.gap, [lhs, rhs]


def _mentions(relation: Relation, term: Expr) -> bool:
    """Whether `rewritten` would change a relation."""
    return term in terms_of(relation)


def _rewritten_theorem(context: Context, theorem: Theorem, equation: Theorem) -> Theorem | None:
    """A theorem with the right side of an equation in place of the left."""
    if not _mentions(theorem.statement, equation.statement.lhs):
        return theorem
    if not (moved := _transported(context, theorem.statement, equation)):
        return None
    changed, change, reasons = moved
    return context.algebra(changed, theorem.gap + change, theorem, *reasons)


def rewritten(context: Context, goal: Relation, *equations: Theorem) -> Theorem | None:
    """Prove a goal once the left side of each equation in turn is gone, from what is known too."""
    if not equations:
        return context.prove(goal)
    equation, *later = equations
    stale = [each for each in context.known if _mentions(each.statement, equation.statement.lhs)]
    fresh = (_rewritten_theorem(context, each, equation) for each in stale)
    useful = [each for each in fresh if each and each.statement.lhs != each.statement.rhs]
    inner = context.knowing(*useful, without=stale)
    if not _mentions(goal, equation.statement.lhs):
        return rewritten(inner, goal, *later)
    if not (moved := _transported(context, goal, equation)):
        return None
    changed, change, reasons = moved
    theorem = rewritten(inner, changed, *later)
    return theorem and context.algebra(goal, theorem.gap - change, theorem, *reasons)


def oriented(context: Context, equation: Theorem, old: Expr, new: Expr) -> Theorem | None:
    """An equation as old = new, if it says that either way round."""
    goal = Relation("=", old, new)
    if equation.statement == goal:
        return equation
    same = context.form.gap(goal) == context.form(equation.gap)
    return context.algebra(goal, equation.gap if same else -equation.gap, equation)


def by_definitions(context: Context, goal: Relation) -> Theorem | None:
    """Eliminate a variable that a known equation gives in terms of others."""
    for theorem in context.known if not goal.logical else ():
        lhs, rhs = theorem.statement.lhs, theorem.statement.rhs
        for name, value in ((lhs, rhs), (rhs, lhs)) if theorem.statement.kind == "=" else ():
            if (name := meaning(name)).op is VARIABLE and name not in walk([value]):
                equation = oriented(context, theorem, name, value)
                return equation and rewritten(context, goal, equation)
    return None
