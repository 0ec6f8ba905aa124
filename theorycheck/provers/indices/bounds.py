"""What is learned of the sums and extremes in a goal, for the other provers to use."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from ... import operations as ops
from ...expr.graph import sides
from ...expr.indices import free_indices
from ...expr.nodes import Expr, Relation
from ...expr.operands import zero
from ...expr.sizes import ONE, Index, Size
from ...kernel.facts import indices as facts
from ...kernel.proofs.conditions import indices_of, throughout
from ...kernel.proofs.substitution import at_index
from ...kernel.proofs.theorems import Theorem
from ...operations.binders import FORALL, INF, SUM, SUP
from ...operations.leaves import meaning
from ...operations.logic import COMPARISON, TRUE
from ..context import Context, terms_of
from ..rewriting import rewritten
from .induction import by_induction
from .quantifiers import positions
from .sums import range_of, sums_in

_NORMS = (ops.ABS, ops.FROBENIUS, ops.NORM, ops.NUCLEAR)


def _binders(goal: Relation) -> list[Expr]:
    return [node for node in terms_of(goal) if node.op in (SUM, SUP, INF)]


def noting_signs(context: Context, goal: Relation) -> None:
    """Learn the signs of sums, and that sums and extremes bound the terms that a goal mentions."""
    nodes = _binders(goal)
    if not nodes or goal.logical:
        return
    places = [Size.of(i) for side in sides([goal]) for i in sorted(free_indices(side))]
    places += [
        at
        for node in terms_of(goal)
        if node not in nodes
        for _, at in positions(node)
        if not any(isinstance(d, Index) for d in at.names())
    ]
    for node in nodes:
        if context.is_new(noting_signs, node):
            context.learn(*filter(None, _signs(context, node)))
        rule = facts.one_term if node.op is SUM else facts.bound_of_terms
        for at in dict.fromkeys(places):
            if context.is_new(rule, node, at) and (
                bound := context.fact(rule, node, at, quick=True)
            ):
                context.learn(bound)


def _signs(context: Context, node: Expr) -> Iterator[Theorem | None]:
    body = node.args[0]
    if node.op is not SUM:
        yield context.fact(facts.bound_of_terms, node, indices_of(node)[0].start, quick=True)
    elif not body.shape or (
        body.sides[0] == body.sides[1] and context.form(body) == context.form(body).H
    ):
        strict = [] if body.shape or body.complex else [body > 0]
        for sign in [*strict, facts.below(zero(body.shape), body)]:
            every = throughout(node, sign)
            if context.samples.plausible(every) and (
                total := context.fact(facts.termwise, every.rhs, quick=not body.shape)
            ):
                plain = Relation(sign.kind, sign.lhs, node)
                yield context.algebra(plain, total.gap, total)
                return


def by_adding(context: Context, goal: Relation) -> Theorem | None:
    """Add up the known ∀ and the bounds of extremes, and let the sums telescope."""
    if goal.logical or not context.is_new(by_adding):
        return None
    nodes = _binders(goal)
    formulas = [theorem.statement.rhs for theorem in context.compound]
    for node in (node for node in nodes if node.op is not SUM):
        ends = (node.args[0], node) if node.op is SUP else (node, node.args[0])
        formulas.append(throughout(node, Relation("<=", *ends)).rhs)
    summable = [f for f in formulas if nodes and f.op is FORALL and f.args[0].op is COMPARISON]
    totals = list(filter(None, (context.fact(facts.termwise, f, quick=True) for f in summable)))
    norms = [n for n in terms_of(goal) if n.op in _NORMS and range_of(n.args[0])]
    totals += filter(None, (context.fact(facts.norm_of_sum, norm) for norm in norms))
    totals += filter(None, (_geometric(context, node) for node in nodes if range_of(node)))
    gaps = [context.form.gap(goal), *(context.form(total.gap) for total in totals)]
    for node, later in permutations(dict.fromkeys(n for form in gaps for n in sums_in(form)), 2):
        (index,) = indices_of(node)
        shifted = SUM.unchecked(
            at_index(node.args[0], index, Size.of(index) + ONE), TRUE, data=node.data
        )
        if context.form(shifted) == context.form(later):
            totals += filter(None, [context.fact(facts.telescoping, node)])
    return context.knowing(*totals).prove(goal) if totals else None


def _geometric(context: Context, node: Expr) -> Theorem | None:
    """The value of a sum of powers of a scalar, by induction."""
    (index,), body = indices_of(node), meaning(node.args[0])
    if body.op is not ops.POW or body.shape or body.data != Size.of(index):
        return None
    first, beyond = (at_index(body, index, end) for end in (index.start, index.stop))
    return by_induction(context.knowing(), Relation("=", (1 - body.args[0]) * node, first - beyond))


def by_outer_operation(context: Context, goal: Relation) -> Theorem | None:
    """Take off an extreme value, a modulus or a root that hides sums, or their conditions."""
    nodes = _binders(goal)
    if goal.logical or not nodes:
        return None
    if chosen := [node for node in nodes if node.op is SUM and node.args[1] != TRUE]:
        equation = context.fact(facts.conditional_sum, chosen[0])
        return equation and rewritten(context, goal, equation)
    if goal.kind != "<=":
        return None
    lhs, rhs = meaning(goal.lhs), meaning(goal.rhs)
    if lhs.op is SUP or rhs.op is INF:
        node, bound = (lhs, rhs) if lhs.op is SUP else (rhs, lhs)
        steps = [context.fact(facts.best_bound, node, bound)]
    elif lhs.op is ops.ABS and not lhs.args[0].complex:
        steps = [
            first := context.prove(lhs.args[0] <= rhs),
            first and context.prove(-lhs.args[0] <= rhs),
        ]
    elif any(
        context.ring.atoms[a].order == 2 for m, _ in context.form.gap(goal).terms for a, _ in m
    ):
        steps = [context.prove(lhs**2 <= rhs**2)] if context.is_new(by_outer_operation) else [None]
    else:
        return None
    found = list(filter(None, steps))
    return context.knowing(*found).prove(goal) if found == steps and context.is_new(goal) else None
