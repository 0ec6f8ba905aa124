"""Equations, Loewner inequalities and comparisons of traces, from the words in them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import chain

from ...expr.nodes import Relation
from ...expr.operands import zero
from ...kernel.proofs.forms import SCALAR, Form
from ...kernel.proofs.theorems import Theorem
from .. import arithmetic
from ..context import Context
from .bases import Reach
from .cones import Cone
from .moments import Moments
from .premises import Premises
from .roots import by_squaring, has_norms
from .sandwiches import note_sandwiches
from .squares import Squares
from .symbols import symbols, words

_STEPS = [300_000, 150_000, 60_000, 20_000]
"""By the depth of the goal."""
_QUICK_STEPS = 30_000
_NEAR = [Reach(0, 1, 1, 0)]
_FAR = [
    Reach(0, 2, 1, 0),
    Reach(1, 3, 1, 0),
    Reach(1, 3, 2, 1),
    Reach(2, 4, 1, 0),
    Reach(2, 6, 2, 2),
]


def by_equations(context: Context, goal: Relation) -> Theorem | None:
    """A goal whose two sides the known equations rewrite alike."""
    if goal.logical or goal.kind != "=" or not any(words(gap := context.form.gap(goal))):
        return None
    return Premises(context, gap).certified(goal, zero(goal.lhs.shape))


def prove(
    context: Context, goal: Relation, extra: Iterable[Theorem] = (), *, quick: bool = False
) -> Theorem | None:
    """An inequality, from what is known and the `extra` theorems.

    If `quick`, only the pieces of its own words are squared, which takes milliseconds.
    """
    if goal.logical or goal.kind == "=":
        return None
    gap, extra = context.form.gap(goal), list(extra)
    context = context.knowing(*extra) if extra else context
    learnt = note_sandwiches(context)
    if not gap.terms or (gap.sides == SCALAR and not _meets_words(context, gap)):
        return arithmetic.prove(context, goal, quick=quick) if learnt else None
    with context.budget.share(
        _QUICK_STEPS if quick else _STEPS[min(context.depth, len(_STEPS)) - 1]
    ):
        return _inequality(Premises(context, gap), goal, quick)
    return None


def _inequality(premises: Premises, goal: Relation, quick: bool) -> Theorem | None:
    premises.complete()
    context, cone = premises.context, Cone(premises)
    gap = context.form.gap(goal)
    scalar, moments = gap.sides == SCALAR, Moments(cone, goal)
    if scalar and has_norms(gap):
        return (
            _by_moments(moments, goal, quick=True)
            or by_squaring(context, goal, partial(prove, quick=quick))
            or _by_moments(moments, goal, quick=quick)
        )
    if theorem := Squares(cone, goal, cone.matrices).search(_NEAR):
        return theorem
    if scalar and (theorem := _by_moments(moments, goal, quick=quick or _is_linear(gap))):
        return theorem
    weights = cone.matrices + cone.products + moments.matrices()
    theorem = Squares(cone, goal, weights).search(_FAR[:1] if quick else _FAR)
    return theorem or (_by_moments(moments, goal, quick=quick) if scalar else None)


def _meets_words(context: Context, gap: Form) -> bool:
    """Whether a scalar has traces in it, or a known comparison ties one of its atoms to some."""
    known = (context.form(theorem.gap) for theorem in context.known)
    own = symbols(gap).keys()
    tied = (form for form in known if form.sides == SCALAR and not own.isdisjoint(symbols(form)))
    return any(any(words(form)) for form in chain([gap], tied))


def _is_linear(gap: Form) -> bool:
    atoms = gap.ring.atoms
    return all(sum(e for a, e in m if atoms[a].word) in (0, 1) for m, _ in gap.terms)


def _by_moments(moments: Moments, goal: Relation, *, quick: bool) -> Theorem | None:
    return arithmetic.prove(moments.context, goal, moments.scalars, quick=quick)
