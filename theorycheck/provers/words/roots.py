"""Squaring comparisons of norms, which makes comparisons of traces of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from ...expr.nodes import Expr, Relation
from ...expr.operands import unwrapped
from ...kernel.facts import traces
from ...kernel.proofs.forms import Form, Terms
from ...kernel.proofs.theorems import Theorem
from ..context import Context, Prover
from ..terms import times
from .lemmas import Lemma, stated
from .symbols import words


def _by_norms(form: Form) -> dict[tuple[int, ...], Terms]:
    """The terms with a root of something with letters in it, by the roots that they have."""
    atoms = form.ring.atoms
    parts: dict[tuple[int, ...], Terms] = defaultdict(dict)
    for (monomial, word), coefficient in form.terms.items():
        roots = (a for a, e in monomial if e % 2 and atoms[a].order == 2)
        if norms := tuple(a for a in roots if (power := atoms[a].power) and any(words(power))):
            parts[norms][monomial, word] = coefficient
    return parts


def has_norms(form: Form) -> bool:
    """Whether a form has the root of something with letters in it."""
    return bool(_by_norms(form))


def _arrangements(context: Context, relation: Relation) -> Iterator[tuple[Expr, Expr]]:
    """Sides a and b with the same gap, such that b² − a² has fewer norms. As written is first."""
    gap, ring = context.form.gap(relation), context.ring
    parts = _by_norms(gap)
    sides = [(unwrapped(relation.lhs), unwrapped(relation.rhs))]
    for part in (Form(ring, terms) for terms in parts.values()):
        rises = part.terms[min(part.terms)] > 0
        low, high = (part - gap, part) if rises else (-part, gap - part)
        sides.append((ring.expr(low), ring.expr(high)))
    distinct = {context.form(a): (a, b) for a, b in sides[::-1]}
    for a, b in dict.fromkeys(distinct[context.form(a)] for a, _ in sides):
        if len(_by_norms(context.form(b) ** 2 - context.form(a) ** 2)) < len(parts):
            yield a, b


def by_squaring(context: Context, goal: Relation, prover: Prover) -> Theorem | None:
    """a ≤ b from 0 ≤ b and from a² ≤ b², which is left to `prover`."""
    for a, b in _arrangements(context, goal):
        if not context.samples.plausible(squares := Relation(goal.kind, a**2, b**2)):
            continue
        if (high := context.prove(b >= 0)) and (low := prover(context, squares)):
            strict = int(goal.kind == "<")
            theorem = context.fact(traces.square_roots, a, b, strict, using=[low, high])
            if theorem is None or theorem.statement == goal:
                return theorem
            return context.algebra(goal, theorem.gap, theorem)
    return None


def squared(context: Context, lemma: Lemma) -> Lemma | None:
    """From a ≤ b and 0 ≤ a, that b² − a² = (b − a)(b − a + 2a) is not negative."""
    if not has_norms(lemma.form):
        return None
    for a, b in _arrangements(context, lemma.theorem.statement):
        if low := context.prove(a >= 0, quick=True):
            form = context.form(b) ** 2 - context.form(a) ** 2
            goal = stated(form, "<" if lemma.strict else "<=")
            certificate = times(lemma.gap, lemma.gap + 2 * low.gap)
            derive = partial(context.algebra, goal, certificate, lemma.theorem, low)
            return Lemma(form, derive, lemma.strict)
    return None
