"""Scalars that are not negative, by which an inequality may be multiplied."""

from __future__ import annotations

from typing import NamedTuple, cast

from ...expr.nodes import Expr
from ...kernel.proofs.forms import Form, Monomial
from ...kernel.proofs.rings import Ring
from ..context import Context
from ..terms import times
from .lemmas import Lemma, known, stated, term

_TRACE_STEPS, _DENOMINATOR_STEPS = 6_000, 40_000


class Factor(NamedTuple):
    """The product of some lemmas and the square of a monomial."""

    lemmas: tuple[Lemma, ...] = ()
    root: Monomial = ()

    def expr(self, ring: Ring) -> Expr:
        """It, written so that its sign is evident."""
        square = [ring.expr(term(ring, self.root)) ** 2] if self.root else []
        return times(*(lemma.gap for lemma in self.lemmas), *square)


def sign(context: Context, atom: int) -> Lemma | None:
    """The lemma that an atom is positive, or not negative, or that its negative is positive."""
    notes, key = context.notes, (sign, atom, len(context.known))
    if key not in notes:
        notes[key] = None
        own = context.ring.atoms[atom]
        proofs = (context.prove(g, quick=True) for g in (own.expr > 0, own.expr >= 0, own.expr < 0))
        theorem = next(filter(None, proofs), None)
        if not theorem and (own.word or own.order == 1):
            with context.budget.share(_TRACE_STEPS if own.word else _DENOMINATOR_STEPS):
                theorem = context.prove(own.expr >= 0)
        notes[key] = theorem and known(context, theorem)
    return cast("Lemma | None", notes[key])


def cleared(context: Context, form: Form) -> tuple[Form, Factor]:
    """A positive multiple of a form that has no negative exponents, and the factor."""
    ring, lemmas, root = context.ring, [], []
    form, multiplier = form.cleared()
    for atom, exponent in multiplier:
        value = term(ring, ((atom, 1),))
        if exponent % 2 and (lemma := sign(context, atom)):
            lemmas.append(lemma)
            form, exponent = form if lemma.form == value else -form, exponent - 1
        elif exponent % 2:
            form, exponent = form * value, exponent + 1
        root += [(atom, exponent // 2)] * bool(exponent)
    return form, Factor(tuple(lemmas), tuple(root))


def without_denominators(context: Context, lemma: Lemma) -> Lemma:
    """A positive multiple of an inequality that has no negative exponents."""
    form, factor = cleared(context, lemma.form)
    if factor == Factor():
        return lemma
    strict = lemma.strict and not factor.root and all(each.strict for each in factor.lemmas)
    return Lemma(
        form,
        lambda: context.algebra(
            stated(form, "<" if strict else "<="),
            times(factor.expr(context.ring), lemma.gap),
            *(each.theorem for each in (lemma, *factor.lemmas)),
        ),
        strict,
    )
