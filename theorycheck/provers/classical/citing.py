"""Proving a goal from classical theorems, each of which takes one of its terms away."""

from __future__ import annotations

from ... import operations as ops
from ...expr.nodes import Relation
from ...kernel.proofs.forms import Form, merged
from ...kernel.proofs.theorems import Theorem
from ...operations.leaves import meaning
from .. import arithmetic
from ..context import Context, terms_of
from .instances import SUBJECTS, along_words, instances


def by_citing(context: Context, goal: Relation) -> Theorem | None:
    """Learn the theorems that apply, and try to go on from each."""
    statements = context.around(goal)
    if goal.logical or not _subjects(goal):
        return None
    inner = context.knowing()
    if not inner.is_new(by_citing):
        return None
    found = [*instances(terms_of(*statements)), *along_words(context.form.gap(goal))]
    for fact, terms in (each for each in found if inner.is_new(*each)):
        with inner.budget.share(inner.budget.left // 8):
            inner.learn(*filter(None, [inner.fact(fact, *terms)]))
    if not (cited := inner.known[len(context.known) :]):
        return None
    if goal.kind != "<=":
        return inner.prove(goal)
    lhs = meaning(goal.lhs)
    is_modulus = lhs.op is ops.ABS and not lhs.args[0].complex
    parts = []
    for part in [lhs.args[0] <= goal.rhs, -lhs.args[0] <= goal.rhs] if is_modulus else [goal]:
        if not (theorem := _from_some(inner, part, cited)):
            return None
        parts.append(theorem)
    return arithmetic.prove(inner, goal, parts) if is_modulus else parts[0]


def _subjects(relation: Relation) -> int:
    return sum(node.op in SUBJECTS for node in terms_of(relation))


def _from_some(context: Context, goal: Relation, cited: list[Theorem]) -> Theorem | None:
    if theorem := arithmetic.prove(context, goal):
        return theorem
    rests = dict.fromkeys(rest for each in cited for rest in _remainders(context, goal, each))
    for rest in sorted(filter(context.samples.plausible, rests), key=_subjects):
        with context.budget.share(context.budget.left // 2):
            if (found := context.prove(rest)) and (
                theorem := arithmetic.prove(context, goal, [found])
            ):
                return theorem
    return context.prove(goal)


def _remainders(context: Context, goal: Relation, theorem: Theorem) -> list[Relation]:
    """The goal, less the multiple of a theorem that cancels an atom which is one side of it."""
    difference, found = context.form.gap(goal), []
    for side, sign in ((theorem.statement.lhs, -1), (theorem.statement.rhs, 1)):
        monomials = [m for m, word in context.form(side).terms if len(m) == 1 and not word]
        if side.shape or len(monomials) != 1 or monomials[0][0][1] != 1:
            continue
        ((atom, _),) = monomials[0]
        terms = {
            (merged(m, ((atom, -1),)), word): c * sign
            for (m, word), c in difference.terms.items()
            if (atom, 1) in m
        }
        if terms:
            rest = difference - Form(context.ring, terms) * context.form(theorem.gap)
            found.append(context.ring.expr(rest) >= 0)
    return found
