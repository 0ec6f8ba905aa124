"""Proofs by the calculus of norms, and where that fails, through the Loewner order."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

import numpy as np

from ... import operations as ops
from ...errors import InputError
from ...expr.nodes import Relation
from ...expr.operands import number
from ...kernel.facts import norms, spectra
from ...kernel.proofs.forms import SCALAR
from ...kernel.proofs.limits import Rejected
from ...kernel.proofs.signs import gap
from ...kernel.proofs.theorems import Theorem
from ...operations.leaves import meaning
from .. import analysis, arithmetic, words
from ..context import Context, terms_of
from .attempts import Attempt
from .orders import by_squares, by_squaring
from .problems import Problem
from .quantities import LOWER

_SPECTRAL = {*norms.GAUGES, ops.EIGMAX, ops.EIGMIN}
_HELPERS = arithmetic.prove, analysis.prove, words.by_equations, words.prove
_MOST_MATRICES = 250
_CALCULUS_STEPS, _SQUARES_STEPS = 250_000, 300_000


def prove(context: Context, goal: Relation) -> Theorem | None:
    """An inequality, where it or what is known has a norm, an eigenvalue or a singular value."""
    if goal.logical or goal.kind == "=" or not len(context.samples):
        return None
    nodes = terms_of(*context.around(goal))
    if _SPECTRAL.isdisjoint(node.op for node in nodes):
        return None
    if sum(node.shape is not None for node in nodes) > _MOST_MATRICES:
        return None
    if (least := meaning(goal.rhs)).op is ops.MIN:
        parts = [context.prove(Relation(goal.kind, goal.lhs, each)) for each in least.args]
        return arithmetic.prove(context, goal, filter(None, parts)) if all(parts) else None
    if goal.kind == "<" and (theorem := _invertibility(context, goal)):
        return theorem
    inner = context.knowing()
    inner.methods = [each for each in context.methods if each.quick or each.prover in _HELPERS]
    # A matrix can be Hermitian by its form and yet not pass as one when a term is made of it.
    with np.errstate(all="ignore"), suppress(InputError):
        return _inequality(inner, goal)
    return None


def _invertibility(context: Context, goal: Relation) -> Theorem | None:
    for node in terms_of(goal):
        if node.op is ops.DET and context.form.gap(goal) == context.form(abs(node)):
            regular = context.fact(norms.invertible_by_svmin, *node.args)
            return regular and context.algebra(goal, regular.gap, regular)
    return None


def _inequality(context: Context, goal: Relation, squared: bool = False) -> Theorem | None:
    """A Loewner inequality is a bound on the least eigenvalue of its gap."""
    is_scalar = goal.lhs.sides == SCALAR
    problem = Problem(context, goal if is_scalar else ops.EIGMIN.unchecked(gap(goal)) >= 0)
    attempt = Attempt(problem)
    with context.budget.share(_CALCULUS_STEPS), suppress(Rejected):
        if (theorem := attempt.run()) and not is_scalar:
            terms = LOWER, gap(goal), number(0)
            order = context.fact(spectra.order_by_eigenvalue, *terms, using=[theorem])
            theorem = order and context.algebra(goal, order.gap, order)
        if theorem:
            return theorem
    with context.budget.share(_SQUARES_STEPS), suppress(Rejected):
        attempt.inform()
        if not (is_scalar or squared) and (
            theorem := by_squaring(context, goal, partial(_inequality, squared=True))
        ):
            return theorem
        return by_squares(problem, goal, _inequality)
    return None
