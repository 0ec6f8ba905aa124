"""Induction, and writing out the last steps of sums, products and recurrences."""

from __future__ import annotations

from dataclasses import replace

from ... import operations as ops
from ...expr.graph import dimensions, fold, sides, walk
from ...expr.nodes import Expr, Relation
from ...expr.sizes import ONE, Dim, Index, Size
from ...kernel.facts import indices as facts
from ...kernel.proofs.conditions import indices_of
from ...kernel.proofs.substitution import Substitution, fresh_index
from ...kernel.proofs.theorems import Theorem
from ...operations.binders import FORALL, PRODUCT, SUM
from ...operations.families import MEMBER
from ...operations.logic import TRUE, truth
from ...operations.recurrences import ITERATE
from ..context import Context, subterms, terms_of
from ..rewriting import rewritten

_MOST_STEPS = 60


def _place(node: Expr) -> Size | None:
    """How far a sum, a product or a recurrence has gone."""
    if node.op is ITERATE:
        place: Size = node.data[1]
        return place
    if node.op in (SUM, PRODUCT) and node.args[1] == TRUE and len(node.data) == 1:
        return indices_of(node)[0].stop
    return None


def _unfoldings(context: Context, goal: Relation) -> list[Theorem]:
    """Equations that bring each such node back to the start, or to the earliest of its kind."""
    statements = context.around(goal)
    pending = {n: at for n in terms_of(*statements) if (at := _place(n)) is not None}
    earliest = {
        (node.op, at.terms): at.offset
        for node, at in sorted(pending.items(), key=lambda p: -p[1].offset)
    }
    equations: list[Theorem] = []
    while pending and len(equations) < 3 * _MOST_STEPS:
        # A later state of a recurrence with several may be made from an earlier one of that step.
        at = pending.pop(node := max(pending, key=lambda n: pending[n].offset))
        length = at if node.op is ITERATE else at - indices_of(node)[0].start
        if length.offset > _MOST_STEPS or (
            length.terms and at.offset <= earliest.get((node.op, at.terms), at.offset)
        ):
            continue
        empty = not length.terms and length.offset <= 0
        rule = (
            facts.recurrence if node.op is ITERATE else facts.no_terms if empty else facts.last_term
        )
        if equation := context.fact(rule, node):
            equations.append(equation)
            found = subterms([equation.statement.rhs])
            pending |= {n: at for n in found if (at := _place(n)) is not None}
    return equations


def by_unfolding(context: Context, goal: Relation) -> Theorem | None:
    """Write out the steps by which sums, products and iterates differ."""
    if goal.logical or not context.is_new(by_unfolding, goal):
        return None
    equations = _unfoldings(context, goal)
    return rewritten(context, goal, *equations) if equations else None


def of_an_invariant(context: Context, goal: Relation) -> Theorem | None:
    """Induction, for a ∀ that speaks of each state of a recurrence and not of a step."""
    nodes = walk([goal.rhs]) if goal.rhs.op is FORALL else ()
    places = {node.data[1] for node in nodes if node.op is ITERATE and _has_index(node.data[1])}
    return by_induction(context, goal) if len(places) == 1 else None


def along_a_sequence(context: Context, goal: Relation) -> Theorem | None:
    """Induction, for a goal in which the order of the terms plainly matters."""
    nodes = list(walk(sides([goal])))
    counted = any(node.op in (ops.SIZE, ops.POW) and _has_index(node.data) for node in nodes)
    nested = any(_has_index(place) for node in nodes if (place := _place(node)) is not None)
    stepped = any(n.op is ITERATE or (n.op is MEMBER and not _has_index(n.data[0])) for n in nodes)
    return by_induction(context, goal) if counted or nested or stepped else None


def _has_index(size: Size) -> bool:
    return any(isinstance(dim, Index) for dim in size.names())


def by_induction(context: Context, goal: Relation) -> Theorem | None:
    """Induction over the index of a ∀, or over a dimension that counts terms or steps."""
    if not any(_counts(node) for node in walk(sides([goal]))) or not context.is_new(by_induction):
        return None
    if goal.rhs.op is FORALL:
        return context.fact(facts.induction, goal.rhs)
    counting = {
        dim for node in walk(sides([goal])) for size in _counts(node) for dim in size.names()
    }
    for dim in (dim for dim in dimensions(sides([goal])) if dim in counting):
        for first in dict.fromkeys([dim.low, 0]):
            index = Size.of(fresh_index(Size(first), Size.of(dim) + ONE, *sides([goal])))
            formula = FORALL.unchecked(_stopped(truth(goal), dim, index), TRUE, data=(index,))
            if always := context.fact(facts.induction, formula):
                last = context.fact(facts.special_case, formula, Size.of(dim), using=[always])
                return last and context.knowing(last).prove(goal, quick=True)
    return None


def _counts(node: Expr) -> list[Size]:
    """The sizes in a node that say how many terms, steps or factors it has."""
    if node.op in (MEMBER, ops.POW):
        return [size for size in (node.data if node.op is MEMBER else [node.data]) if size.terms]
    return [place] if (place := _place(node)) is not None and place.terms else []


def _stopped(formula: Expr, dim: Dim, index: Size) -> Expr:
    """A formula with an index in place of a dimension, but not in the size of any matrix."""
    put = Substitution({}, {dim: index})

    def rebuilt(node: Expr, *args: Expr) -> Expr:
        return (
            node if node.op is ops.VARIABLE else replace(node, args=args, data=put.data(node.data))
        )

    return fold(formula, rebuilt, children=lambda node: node.args)
