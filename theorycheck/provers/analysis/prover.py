"""The provers that the strategy calls."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from ...expr.graph import Rewriter
from ...expr.nodes import Relation
from ...kernel.proofs.signs import gap
from ...kernel.proofs.theorems import Theorem
from ...operations.leaves import unnamed
from ...operations.logic import ANY, conjuncts, holds
from .. import arithmetic
from ..context import Context
from .ranges import plain_bounds
from .scope import Scope
from .search import show
from .terms import functions, is_algebraic, is_hiding, is_scalar, unknowns

_ARITHMETIC_STEPS, _MOST_UNKNOWNS = 20_000, 40
_OBSERVED_STEPS = {True: 80_000, False: 15_000}
"""For a goal that needs laws of norms or the like, by whether a function is taken of any."""


def prove(context: Context, goal: Relation) -> Theorem | None:
    """A comparison or an equation of real scalars, if it or a hypothesis is transcendental."""
    statements = context.around(goal)
    if not (is_scalar(goal) and any(map(_is_transcendental, statements))):
        return None
    if len(unknowns(gap(goal))) > _MOST_UNKNOWNS:
        return None
    if bounds := plain_bounds(context, gap(goal)):
        with context.budget.share(_ARITHMETIC_STEPS):
            if theorem := arithmetic.prove(context, goal, bounds):
                return theorem
    with np.errstate(all="ignore"):
        return _by_search(Scope(context, goal, show), goal)


def _by_search(scope: Scope, goal: Relation) -> Theorem | None:
    statements = [goal, *(each.statement for each in scope.hypotheses)]
    if len(scope.unknowns) > _MOST_UNKNOWNS or not any(map(_is_transcendental, statements)):
        return None
    hidden = any(map(is_hiding, scope.unknowns))
    misleading = not scope.points.count or (hidden and not scope.plausible(goal))
    if not (misleading and len(scope.context.samples)):
        return show(scope, goal)
    inside = (x for each in statements for f in functions(scope.gap(each)) for x in unknowns(f))
    with scope.context.budget.share(_OBSERVED_STEPS[not hidden or any(map(is_hiding, inside))]):
        return show(scope.observed(), goal)
    return None


def at_once(context: Context, goal: Relation) -> Theorem | None:
    """That a power has a value, or what follows at a glance from `plain_bounds`."""
    if goal.rhs.op is ANY:
        for case in map(holds, goal.rhs.args):
            if any(part.logical for part in conjuncts(case)):
                return None
            if all(parts := [context.prove(part, quick=True) for part in conjuncts(case)]):
                return context.follows(goal, *filter(None, parts))
    elif _is_transcendental(goal) and (bounds := plain_bounds(context, gap(goal))):
        return arithmetic.prove(context, goal, bounds, quick=True)
    return None


@lru_cache(maxsize=4096)
def _is_transcendental(relation: Relation) -> bool:
    return is_scalar(relation) and not is_algebraic(Rewriter(rule=unnamed)(gap(relation)))
