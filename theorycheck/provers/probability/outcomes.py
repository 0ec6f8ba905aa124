"""Passing between what holds almost surely, at an outcome, and in expectation."""

from __future__ import annotations

from collections.abc import Iterable

from ...expr.graph import sides
from ...expr.indices import is_random
from ...expr.nodes import Expr, Relation
from ...kernel.facts import probability as facts
from ...kernel.proofs import rules
from ...kernel.proofs.conditions import surely
from ...kernel.proofs.theorems import Theorem
from ...operations.logic import WHERE, holds, truth
from ...operations.probability.expectations import ALMOST_SURELY, MEAN
from ...operations.probability.subgaussian import SUBGAUSSIAN
from ..context import Context, terms_of

_LOOK = 2500
"""The steps that it takes to write out a statement at the sample points."""


def means_in(relations: Iterable[Relation]) -> list[Expr]:
    """The expectations that some comparisons are made of."""
    return [node for node in terms_of(*relations) if node.op is MEAN]


def compared_means(goal: Relation) -> list[Expr]:
    """Those of a comparison that is the same at all outcomes."""
    return [] if goal.logical or any(map(is_random, sides([goal]))) else means_in([goal])


def stated_means(context: Context, goal: Relation) -> list[Expr]:
    """Those of a goal, and of the claim's own hypotheses."""
    return means_in([goal, *(t.statement for t in context.known if t.statement in context.assumed)])


def averaged(context: Context, pointwise: Relation, *, quick: bool = False) -> Theorem | None:
    """A comparison of expectations, if it holds at every outcome."""
    context.budget.spend(_LOOK)
    if not context.samples.plausible(surely(pointwise)):
        return None
    quick = quick and all(node.op is not WHERE for node in terms_of(pointwise))
    return context.fact(facts.expectations, truth(pointwise), quick=quick)


def plainly(context: Context, goal: Relation) -> Theorem | None:
    """Learn what holds at an outcome and the signs of expectations, and try an outcome quickly."""
    for theorem in context.compound:
        formula = theorem.statement.rhs
        if formula.op is ALMOST_SURELY and context.is_new(plainly, formula):
            context.learn(*filter(None, [context.fact(facts.any_outcome, formula, quick=True)]))
        if formula.op is SUBGAUSSIAN and context.is_new(plainly, formula):
            found = (facts.subgaussian_parameter, facts.subgaussian_variance)
            context.learn(
                *filter(None, (context.fact(f, *formula.args, quick=True) for f in found))
            )
    for node in means_in([goal]):
        if not (node.shape or node.complex) and context.is_new(plainly, node):
            (body,) = node.args
            bounds = [body >= 0, body <= 1] if body.op is WHERE else [body > 0, body >= 0]
            context.learn(*filter(None, (averaged(context, b, quick=True) for b in bounds)))
    return _at_any_outcome(context, goal, quick=True)


def by_outcomes(context: Context, goal: Relation) -> Theorem | None:
    """An almost sure statement, from a proof at any outcome."""
    if goal.rhs.op is not ALMOST_SURELY:
        return None
    if theorem := _at_any_outcome(context, goal, quick=False):
        return theorem
    if not context.is_new(by_outcomes):
        return None
    bodies = [n.args[0] for n in stated_means(context, goal) if not (n.shape or n.complex)]
    zeros = [context.fact(facts.vanishing, body) for body in bodies if is_random(body)]
    return context.knowing(*filter(None, zeros)).prove(goal) if any(zeros) else None


def _at_any_outcome(context: Context, goal: Relation, *, quick: bool) -> Theorem | None:
    if goal.rhs.op is not ALMOST_SURELY:
        return None
    theorem = context.prove(holds(goal.rhs.args[0]), quick=quick)
    return theorem and rules.every_outcome(context.kernel, theorem)
