"""What two bounds on one matrix say of scalars: μ𝟙 ⪯ S ⪯ L𝟙 needs μ ≤ L."""

from __future__ import annotations

from itertools import combinations

from ...expr.operands import number
from ...kernel.proofs.forms import SCALAR, Form
from ...kernel.reals import to_fraction
from ...operations import SIZE, TRACE
from ...operations.complexes import real
from ..context import Context
from .lemmas import stated, times


def note_sandwiches(context: Context) -> bool:
    """Learn each such comparison, and tell whether one of them is new."""
    bounds = {
        theorem: form
        for theorem in context.known
        if theorem.statement.kind == "loewner"
        and (form := context.form(theorem.gap)).sides != SCALAR
    }
    before = len(context.known)
    for (first, G), (second, H) in combinations(bounds.items(), 2):
        shared = next((term for term in G.terms if term[1] and term in H.terms), None)
        if not shared or (ratio := -G.terms[shared] / H.terms[shared]) < 0:
            continue
        terms = (G + H * ratio).terms
        if any(word for _, word in terms) or not any(monomial for monomial, _ in terms):
            continue
        goal = stated(Form(context.ring, terms))
        if not context.prove(goal, quick=True):
            whole = first.gap + times(number(to_fraction(ratio)), second.gap)
            certificate = real(TRACE(whole)) / SIZE(data=G.sides[0])
            context.learn(*filter(None, [context.algebra(goal, certificate, first, second)]))
    return len(context.known) > before
