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
from .terms import is_algebraic, is_hiding, is_scalar

_ARITHMETIC_STEPS = 20_000


def prove(context: Context, goal: Relation) -> Theorem | None:
    """A comparison or an equation of real scalars, if it or a hypothesis is transcendental."""
    statements = [goal, *(theorem.statement for theorem in context.known)]
    if not (is_scalar(goal) and any(map(_is_transcendental, statements))):
        return None
    if bounds := plain_bounds(context, gap(goal)):
        with context.budget.share(_ARITHMETIC_STEPS):
            if theorem := arithmetic.prove(context, goal, bounds):
                return theorem
    with np.errstate(all="ignore"):
        return _by_search(Scope(context, goal, show), goal)


def _by_search(scope: Scope, goal: Relation) -> Theorem | None:
    if not any(map(_is_transcendental, [goal, *(each.statement for each in scope.hypotheses)])):
        return None
    hidden = any(map(is_hiding, scope.unknowns))
    misleading = not scope.points.count or (hidden and not scope.plausible(goal))
    if misleading and len(scope.context.samples):
        scope = scope.observed()
    return show(scope, goal)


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
