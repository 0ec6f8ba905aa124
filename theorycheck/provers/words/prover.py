"""Equations, Loewner inequalities and comparisons of traces, from the words in them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import chain

from ...expr.nodes import Relation
from ...expr.operands import number, zero
from ...kernel.facts import equality, inverses
from ...kernel.proofs.forms import SCALAR, Form
from ...kernel.proofs.theorems import Theorem
from ...operations.matrix_functions import MATRIX_POWER
from .. import arithmetic
from ..context import Context
from .lemmas import Lemma, known
from .moments import Moments
from .premises import Premises
from .roots import by_squaring, has_norms
from .sandwiches import note_sandwiches
from .squares.bases import Reach
from .squares.cones import Cone
from .squares.programs import Squares
from .symbols import symbols, words

_STEPS = [300_000, 150_000, 60_000, 20_000]
"""By the depth of the goal."""
_QUICK_STEPS, _REWRITING_STEPS = 30_000, 70_000
_NEAR = [Reach(0, 1, 0, 0), Reach(0, 1, 1, 0)]
_FAR = [Reach(0, 2, 1, 0), Reach(1, 3, 1, 0), Reach(1, 3, 2, 1)]
_DEGENERATE = [*_FAR[:2], Reach(0, 2, 0, 0, graded=False)]
_FURTHEST = [Reach(2, 4, 1, 0), Reach(2, 6, 2, 2)]


def by_equations(context: Context, goal: Relation) -> Theorem | None:
    """A goal whose two sides the known equations rewrite alike, or for a root, their squares."""
    if goal.logical or goal.kind != "=" or not any(words(gap := context.form.gap(goal))):
        return None
    premises = Premises(context, gap)
    with context.budget.share(_REWRITING_STEPS):
        if theorem := premises.certified(goal, zero(goal.lhs.shape)):
            return theorem
    if MATRIX_POWER in (goal.lhs.op, goal.rhs.op):
        return context.fact(inverses.equal_roots, goal.lhs, goal.rhs)
    return None


def by_nearest_squares(context: Context, goal: Relation) -> Theorem | None:
    """The first part of `prove`, whose proofs are the shortest, for a goal in words alone."""
    if goal.logical or goal.kind == "=" or not any(words(gap := context.form.gap(goal))):
        return None
    atoms = (context.ring.atoms[number] for is_letter, number in symbols(gap) if not is_letter)
    if has_norms(gap) or any(atom.expr.args and not atom.order for atom in atoms):
        return None
    cone = Cone(Premises(context, gap))
    return Squares(cone, goal, cone.matrices).search(_NEAR)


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
    steps = _QUICK_STEPS if quick else _STEPS[min(context.depth, len(_STEPS)) - 1]
    with context.budget.share(steps):
        return _inequality(Premises(context, gap), goal, quick)
    return None


def _inequality(premises: Premises, goal: Relation, quick: bool) -> Theorem | None:
    """The cheap ways come first: the nearest squares, and adding up facts about traces."""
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
    far = Squares(cone, goal, weights)
    if (theorem := far.search(_FAR[:1] if quick else _FAR)) or quick:
        return theorem
    if scalar and (theorem := _by_moments(moments, goal, quick=False)):
        return theorem
    scaled = (_scaled(context, goal, factor) for factor in cone.coefficients[:2])
    return next(filter(None, scaled), None) or far.search(_FURTHEST)


def _scaled(context: Context, goal: Relation, factor: Lemma) -> Theorem | None:
    """Prove the goal times a scalar where that is positive, and the goal itself where it is 0."""
    value = factor.gap

    def in_case(inner: Context, goal: Relation) -> Theorem | None:
        if not (positive := inner.prove(value > 0, quick=True)):
            inner.learn(*filter(None, [inner.fact(equality.antisymmetry, value, number(0))]))
        cone = Cone(Premises(inner, inner.form.gap(goal), inner.form(value)))
        factors, reaches = ([known(inner, positive)], _FAR[:2]) if positive else ([], _DEGENERATE)
        return Squares(cone, goal, cone.matrices + cone.products, factors).search(reaches)

    return in_case(context, goal) if factor.strict else context.split(goal, value > 0, in_case)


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
