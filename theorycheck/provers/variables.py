"""Proving statements that run over variables, and using those that are known."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from ..expr.graph import sides, variables
from ..expr.nodes import Expr, Relation
from ..expr.operands import number, zero
from ..kernel.facts.equality import ABSURD, denial
from ..kernel.proofs import rules
from ..kernel.proofs import variables as binders
from ..kernel.proofs.limits import Rejected
from ..kernel.proofs.theorems import Theorem
from ..operations.entries import VEC
from ..operations.logic import TRUE, holds
from ..operations.maps import RIP
from ..operations.quantifiers import EXISTS_OVER, FORALL_OVER, INF_OVER, SUP_OVER, instance
from .context import Context, subterms, terms_of

_MOST_INSTANCES = 8


def by_generalising(context: Context, goal: Relation) -> Theorem | None:
    """A ∀ for arbitrary values, an ∃ by an example, and an isometry by its definition."""
    formula, kernel = goal.rhs, context.kernel
    if formula.op is RIP:
        meaning = context.settled(binders.isometry(kernel, formula))
        general = meaning and context.prove(holds(meaning.statement.rhs.args[1]))
        return meaning and general and context.follows(goal, meaning, general)
    if formula.op is EXISTS_OVER:
        return _by_example(context, goal)
    if formula.op is not FORALL_OVER:
        return None
    known = [theorem.statement for theorem in (*context.known, *context.compound)]
    taken = _names(*context.assumed, *known)
    problem = binders.parts_of(formula, FORALL_OVER, taken=taken)
    theorem = context.assuming(*binders.arbitrary(problem)).prove(holds(problem.body))
    return theorem and binders.generalisation(kernel, goal, taken, theorem)


def _names(*relations: Relation) -> tuple[str, ...]:
    return tuple(sorted({v.data.name for v in variables(sides(relations))}))


def _by_example(context: Context, goal: Relation) -> Theorem | None:
    kernel, none = context.kernel, binders.never(goal.rhs)
    inner = context.assuming(none)
    for values in _candidates(goal.rhs, context.around(goal)):
        failing = _instance(inner, rules.assume(kernel, none), values)
        if failing and (example := context.prove(holds(instance(goal.rhs, values)[1]))):
            refuted = rules.suppose(kernel, none, context.follows(ABSURD, failing, example))
            return context.follows(goal, refuted, binders.existence(kernel, goal.rhs))
    return None


def by_instances(context: Context, goal: Relation) -> Theorem | None:
    """Learn each known ∀ at the terms of a goal, and argue from an example of each known ∃."""
    found, kernel = list[Theorem](), context.kernel
    for theorem in context.compound:
        formula = theorem.statement.rhs
        if formula.op is RIP and (meaning := context.settled(binders.isometry(kernel, formula))):
            formula = meaning.statement.rhs.args[1]
            theorem = context.follows(holds(formula), theorem, meaning)
        for values in _candidates(formula, [goal]) if formula.op is FORALL_OVER else ():
            if context.is_new(formula, values):
                found += filter(None, [_instance(context, theorem, values)])
    context.learn(*found)
    # That an extreme has a point to run over is known too, and says no more than that.
    examples = (t for t in context.compound if t.statement.rhs.op is EXISTS_OVER)
    telling = next((t for t in examples if len({*t.statement.rhs.args[0].args}) > 1), None)
    return telling and _from_any_example(context, goal, telling)


def _from_any_example(context: Context, goal: Relation, known: Theorem) -> Theorem | None:
    """If the goal were false, then no values would be an example."""
    kernel, none = context.kernel, binders.never(known.statement.rhs)
    taken = _names(*context.assumed, goal)
    problem = binders.parts_of(known.statement.rhs, EXISTS_OVER, taken=taken)
    example = holds(problem.body)
    inner = context.assuming(*binders.arbitrary(problem), example, without=[known])
    if not (theorem := inner.prove(goal)):
        return None
    supposed = rules.suppose(kernel, example, theorem), rules.assume(kernel, denial(goal))
    failing = binders.generalisation(
        kernel, none, taken, context.follows(denial(example), *supposed)
    )
    meaning = binders.existence(kernel, known.statement.rhs)
    return context.follows(goal, known, meaning, rules.suppose(kernel, denial(goal), failing))


def by_extremes(context: Context, goal: Relation) -> Theorem | None:
    """Bound an extreme by what the goal compares it with, and learn what follows."""
    extremes = [node for node in terms_of(goal) if node.op in (SUP_OVER, INF_OVER)]
    for extreme in extremes if goal.kind == "<=" else ():
        if binders.bounded(extreme, extreme) in (each.statement for each in context.compound):
            continue
        gap, atom = context.form.gap(goal), context.form(extreme)
        # The gap is linear in the extreme if taking away some multiple leaves none of it.
        slope = gap.terms.get(next(iter(atom.terms)))
        if not slope or extreme in subterms([bound := context.ring.expr(atom - gap * (1 / slope))]):
            continue
        is_outer = (slope < 0) == (extreme.op is SUP_OVER)
        # From within it takes an example, and one that meets conditions is seldom at hand.
        for each in [bound] if is_outer else [bound, number(0)] * (extreme.args[1] == TRUE):
            if theorem := context.settled(binders.completeness(context.kernel, extreme, each)):
                return context.knowing(theorem).prove(goal)
    return None


def _instance(context: Context, theorem: Theorem, values: tuple[Expr, ...]) -> Theorem | None:
    with suppress(Rejected):
        return context.settled(binders.instantiation(context.kernel, theorem, values))
    return None


def _candidates(binder: Expr, around: list[Relation]) -> Iterator[tuple[Expr, ...]]:
    """Values to try: what maps are applied to, then variables, then other terms, and 0."""
    terms = [t for t in terms_of(*around) if not t.op.logical]
    images = [term.args[0] for term in terms if term.op is VEC]
    ranked = dict.fromkeys([*images, *variables(sides(around)), *([] if images else terms[::-1])])
    choices = (
        [
            *(
                t
                for t in ranked
                if t.shape == x.shape and x.complex >= t.complex and variables([t])
            ),
            zero(x.shape),
        ]
        for x in binder.args[2:]
    )
    return islice(product(*choices), _MOST_INSTANCES)
