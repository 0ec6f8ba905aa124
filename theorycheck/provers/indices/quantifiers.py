"""Proving ∀ and ∃ over indices, and learning the cases of those that are known."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from ...expr.graph import sides, walk
from ...expr.indices import free_indices
from ...expr.nodes import Expr, Relation
from ...expr.sizes import ONE, Index, Size
from ...kernel.facts import indices as facts
from ...kernel.proofs import rules
from ...kernel.proofs.conditions import in_range, indices_of
from ...kernel.proofs.theorems import Theorem
from ...operations.binders import EXISTS, FORALL
from ...operations.entries import SLICE
from ...operations.families import MEMBER
from ...operations.logic import TRUE, holds
from ...operations.probability.draws import DRAW, subscripts
from ...operations.recurrences import ITERATE
from ..context import Context, Prover

_MOST_CASES = 24


def for_all(context: Context, goal: Relation, prover: Prover) -> Theorem | None:
    """A ∀, from a proof of its body for any indices."""
    inner = within(context, goal.rhs)
    theorem = inner.settled(prover(inner, holds(goal.rhs.args[0])))
    return theorem and rules.generalise(context.kernel, goal, theorem)


def within(context: Context, binder: Expr) -> Context:
    """The context at any indices that a binder runs over."""
    condition, indices = binder.args[1], indices_of(binder)
    ranges = [bound for index in indices for bound in in_range(index, Size.of(index))]
    # What is known of another index of the same name is no help, and would not be arbitrary.
    stale = [t for t in (*context.known, *context.compound) if _mentions(t.statement, indices)]
    inner = context.assuming(*ranges, *[holds(condition)] * (condition != TRUE), without=stale)
    for index in indices:
        _learn_cases(inner, lambda formula, index=index: [Size.of(index)])  # type: ignore[misc]
    return inner


def _mentions(relation: Relation, indices: list[Index]) -> bool:
    return any(not free_indices(side).isdisjoint(indices) for side in sides([relation]))


def plainly(context: Context, goal: Relation) -> Theorem | None:
    """Learn the known ∀ at the places that a goal is about, and try a ∀ or an ∃ quickly."""
    if any(theorem.statement.rhs.op is FORALL for theorem in context.compound):
        _learn_cases(context, partial(_matches, goal, shifted=True))
        for theorem in context.known:
            if context.is_new(_matches, theorem.statement):
                _learn_cases(context, partial(_matches, theorem.statement, shifted=False))
    if goal.rhs.op is FORALL:
        return for_all(context, goal, lambda inner, body: inner.prove(body, quick=True))
    return _by_example(context, goal, quick=True) if goal.rhs.op is EXISTS else None


def by_quantifiers(context: Context, goal: Relation) -> Theorem | None:
    """A ∀ for any index, an ∃ by an example, or any goal from each example of a known ∃."""
    if goal.rhs.op is FORALL:
        return for_all(context, goal, Context.prove)
    if goal.rhs.op is EXISTS and (theorem := _by_example(context, goal, quick=False)):
        return theorem
    for known in context.compound:
        if known.statement.rhs.op is EXISTS:
            rest = context.knowing(without=[known])
            return rest.fact(facts.any_example, known.statement.rhs, goal, using=[known])
    return None


def _by_example(context: Context, goal: Relation, *, quick: bool) -> Theorem | None:
    index = indices_of(goal.rhs)[0]
    around = {i for each in context.known for i in free_indices(each.statement.rhs)}
    for value in dict.fromkeys([*map(Size.of, sorted(around)), index.start, index.stop - ONE]):
        if theorem := context.fact(facts.example, goal.rhs, value, quick=quick):
            return theorem
    return None


@lru_cache(maxsize=4096)
def positions(root: Expr) -> list[tuple[object, Size]]:
    """Each subscript in an expression, with what it is a subscript of."""
    return list(dict.fromkeys(_positions(root)))


def _positions(root: Expr) -> Iterator[tuple[object, Size]]:
    for node in walk([root]):
        if node.op is MEMBER:
            yield from (((node.args[0], axis), at) for axis, at in enumerate(node.data))
        elif node.op is DRAW:
            yield from (((node.args[0], axis), at) for axis, at in enumerate(subscripts(node)))
        elif node.op is ITERATE:
            yield node.args[node.data[0]], node.data[1]
        elif node.op is SLICE:
            yield from ((node.args[0], at) for at, count in node.data if count is None)


def _matches(goal: Relation, formula: Expr, *, shifted: bool) -> list[Size]:
    """The values of the first index at which a ∀ speaks of something in a goal.

    One that relates neighbours would lead on from case to case, and counts only if `shifted`.
    """
    index, free = indices_of(formula)[0], free_indices(goal.lhs) | free_indices(goal.rhs)
    patterns = [(of, at - Size.of(index)) for of, at in positions(formula.args[0])]
    shifts = [(of, shift) for of, shift in patterns if not shift.terms]
    if not shifted and len({shift for _, shift in shifts}) > 1:
        return []
    found = [
        at - shift
        for side in sides([goal])
        for owner, at in positions(side)
        if free.issuperset(dim for dim in at.names() if isinstance(dim, Index))
        for of, shift in shifts
        if of == owner
    ]
    length = index.stop - index.start
    if found and not length.terms and length.offset <= _MOST_CASES:
        return [index.start + Size(place) for place in range(length.offset)]
    return list(dict.fromkeys(found))[:_MOST_CASES]


def _learn_cases(context: Context, values: Callable[[Expr], list[Size]]) -> None:
    # The list grows with the inner quantifiers that come to light.
    for theorem in context.compound:
        if (formula := theorem.statement.rhs).op is FORALL:
            context.budget.spend(10)
            for value in values(formula):
                if context.is_new(formula, value) and (
                    case := context.fact(facts.special_case, formula, value, quick=True)
                ):
                    context.learn(case)
