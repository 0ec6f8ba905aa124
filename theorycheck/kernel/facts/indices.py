"""Quantifiers, sums, products, extremes and recurrences over an index. Each takes its node."""

from __future__ import annotations

from collections.abc import Sequence

from ...expr.indices import free_indices
from ...expr.nodes import Expr, Relation
from ...expr.operands import number, zero
from ...expr.operation import Operation
from ...expr.sizes import ONE, Index, Size
from ...operations import ABS, FROBENIUS, NORM, NUCLEAR
from ...operations.binders import EXISTS, FORALL, INF, PRODUCT, SUM, SUP
from ...operations.leaves import eye
from ...operations.logic import COMPARISON, IMPLIES, TRUE, WHERE, holds, truth
from ...operations.recurrences import ITERATE, Definition
from ...operations.relations import Eq
from ...operations.traces import trace
from ..proofs.conditions import in_range, indices_of, not_negative, throughout
from ..proofs.limits import require
from ..proofs.substitution import Substitution, at_index
from .registry import Inference, Matrix, Real, Term, fact, given


def _plain(node: Expr, *ops: Operation) -> tuple[Expr, Index]:
    """The body and the index of a binder that has one index and no conditions."""
    require(node.op in ops and node.args[1] == TRUE and len(node.data) == 1, "a binder differs")
    return node.args[0], indices_of(node)[0]


def _is_closed(term: Expr, binder: Expr) -> None:
    require(free_indices(term).isdisjoint(indices_of(binder)), "an index would be captured")


def _first_at(node: Expr, value: Size) -> tuple[list[Relation], Expr]:
    """When a value of its first index counts in a binder, and what is left of the binder there."""
    (index, *others), (body, condition) = indices_of(node), node.args
    if others:
        rest = node.op.unchecked(body, condition, data=node.data[1:])
        return in_range(index, value), at_index(rest, index, value)
    met = [] if condition == TRUE else [holds(at_index(condition, index, value))]
    return [*in_range(index, value), *met], at_index(body, index, value)


def below(lesser: Expr, greater: Expr) -> Relation:
    """The order of scalars, or that of Loewner."""
    return Relation("loewner" if lesser.shape else "<=", lesser, greater)


def ranged(node: Expr, start: Size, stop: Size) -> Expr:
    """A binder with one index, over another range."""
    (old,) = indices_of(node)
    new = Size.of(Index(old.name, start.least, stop.largest - 1, start, stop))
    require(free_indices(node).isdisjoint([new.terms[0][0]]), "an index would be captured")
    return node.op.unchecked(*(at_index(arg, old, new) for arg in node.args), data=(new,))


def recurrence_of(iterate: Expr) -> Definition:
    """What defines an iterate, if it is well formed."""
    require(iterate.op is ITERATE, "a term is no iterate")
    definition = Definition.of(iterate)
    closed = not any(definition.index in free_indices(first) for first in definition.firsts)
    require(closed and 0 <= iterate.data[0] < len(definition.states), "an iterate is malformed")
    return definition


def step_after(definition: Definition, step: Size, values: Sequence[Expr]) -> list[Expr]:
    """The next value of each sequence of a recurrence, from the `values` at a step."""
    states = dict(zip(definition.states, values, strict=True))
    return list(map(Substitution(states, {definition.index: step}), definition.nexts))


@fact("a special case")
def special_case(formula: Term, value: Size) -> Inference:
    require(formula.op is FORALL, "a special case is of no ∀")
    premises, case = _first_at(formula, value)
    return given(holds(formula), *premises, then=holds(case))


@fact("an example")
def example(formula: Term, value: Size) -> Inference:
    require(formula.op is EXISTS, "an example is of no ∃")
    premises, case = _first_at(formula, value)
    return given(holds(case), *premises, then=holds(formula))


@fact("the choice of an index")
def any_example(formula: Term, goal: Relation) -> Inference:
    require(formula.op is EXISTS, "an example is of no ∃")
    _is_closed(truth(goal), formula)
    each = holds(IMPLIES(formula.args[0], truth(goal)))
    return given(holds(formula), throughout(formula, each), then=holds(truth(goal)))


@fact("induction")
def induction(formula: Term) -> Inference:
    body, index = _plain(formula, FORALL)
    step = holds(IMPLIES(body, at_index(body, index, Size.of(index) + ONE)))
    steps = ranged(throughout(formula, step).rhs, index.start, index.stop - ONE)
    return given(holds(at_index(body, index, index.start)), holds(steps), then=holds(formula))


@fact("summing")
def termwise(formula: Term) -> Inference:
    require(formula.op is FORALL and formula.args[0].op is COMPARISON, "no comparison is summed")
    (body, condition), kind = formula.args, formula.args[0].data
    sums = (SUM(side, condition, data=formula.data) for side in body.args)
    some = [holds(EXISTS(TRUE, condition, data=formula.data))] if kind == "<" else []
    return given(holds(formula), *some, then=Relation(kind, *sums))


@fact("the sign of the terms")
def one_term(node: Term, value: Size) -> Inference:
    body, index = _plain(node, SUM)
    signs = throughout(node, below(zero(body.shape), body))
    return given(signs, *in_range(index, value), then=below(at_index(body, index, value), node))


@fact("the definition of a sum or a product")
def no_terms(node: Term) -> Inference:
    body, index = _plain(node, SUM, PRODUCT)
    unit = eye(body.sides[0]) if body.shape else number(1)
    neutral = zero(body.shape) if node.op is SUM else unit
    return given(not_negative(index.start - index.stop), then=Eq(node, neutral))


@fact("the definition of a sum or a product")
def last_term(node: Term) -> Inference:
    body, index = _plain(node, SUM, PRODUCT)
    rest, last = (
        ranged(node, index.start, index.stop - ONE),
        at_index(body, index, index.stop - ONE),
    )
    whole = rest + last if node.op is SUM else rest @ last if body.shape else rest * last
    return given(not_negative(index.stop - ONE - index.start), then=Eq(node, whole))


@fact("counting the terms")
def count_of_terms(node: Term) -> Inference:
    _, index = _plain(node, SUM)
    length = not_negative(index.stop - index.start)
    return given(length, then=Eq(SUM(1, TRUE, data=node.data), length.rhs))


@fact("telescoping")
def telescoping(node: Term) -> Inference:
    body, index = _plain(node, SUM)
    first, last, later = (
        at_index(body, index, at) for at in (index.start, index.stop, Size.of(index) + ONE)
    )
    shifted = Eq(SUM(later, TRUE, data=node.data), node + last - first)
    return given(not_negative(index.stop - index.start), then=shifted)


@fact("the definition of a sum")
def conditional_sum(node: Term) -> Relation:
    require(node.op is SUM and node.args[1].op.logical, "a sum has no conditions")
    body, condition = node.args
    return Eq(node, SUM(WHERE(condition, body, zero(body.shape)), TRUE, data=node.data))


@fact("linearity of the trace")
def trace_of_sum(factor: Matrix, node: Term) -> Relation:
    body, _ = _plain(node, SUM)
    _is_closed(factor, node)
    return Eq(trace(factor @ node), SUM(trace(factor @ body), TRUE, data=node.data))


@fact("changing the order of summation")
def order_of_summation(node: Term) -> Relation:
    inner, outer_index = _plain(node, SUM)
    body, inner_index = _plain(inner, SUM)
    ranges = [Size.of(index).names() for index in (outer_index, inner_index)]
    require(inner_index not in ranges[0] and outer_index not in ranges[1], "a range is dependent")
    return Eq(node, SUM(SUM(body, TRUE, data=node.data), TRUE, data=inner.data))


@fact("the triangle inequality")
def norm_of_sum(norm: Term) -> Relation:
    require(norm.op in (ABS, FROBENIUS, NORM, NUCLEAR), "a term is no norm")
    body, _ = _plain(norm.args[0], SUM)
    return norm.op(norm.args[0]) <= SUM(norm.op(body), TRUE, data=norm.args[0].data)


@fact("the definition of an extreme value")
def bound_of_terms(node: Term, value: Size) -> Inference:
    require(node.op in (SUP, INF) and len(node.data) == 1, "a term is no extreme")
    premises, term = _first_at(node, value)
    return given(*premises, then=term <= node if node.op is SUP else node <= term)


@fact("the definition of an extreme value")
def best_bound(node: Term, bound: Real) -> Inference:
    require(node.op in (SUP, INF), "a term is no extreme")
    _is_closed(bound, node)
    each, whole = (x <= bound if node.op is SUP else bound <= x for x in (node.args[0], node))
    some = holds(EXISTS(TRUE, node.args[1], data=node.data))
    return given(throughout(node, each), some, then=whole)


@fact("the recurrence")
def recurrence(node: Term) -> Inference:
    definition, (which, position) = recurrence_of(node), node.data
    require(definition.index not in position.names(), "an iterate is malformed")
    if position == Size():
        return given(then=Eq(node, definition.firsts[which]))
    last = position - ONE
    earlier = [ITERATE(*node.args, data=(place, last)) for place in range(len(definition.states))]
    return given(not_negative(last), then=Eq(node, step_after(definition, last, earlier)[which]))
