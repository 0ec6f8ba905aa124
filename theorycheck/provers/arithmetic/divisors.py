"""Proofs that a term is not zero, which every quotient in a proof asks for."""

from __future__ import annotations

from ...expr.nodes import Expr
from ...kernel.facts import scalars
from .atoms import atoms_of
from .certificates import Certificate, Fact, absurd, negation, number, product, square
from .knowledge import Knowledge
from .meanings import instance
from .polynomials import Poly
from .search import at_a_glance
from .steps import Goal


def nonzero(term: Expr, known: Knowledge) -> Certificate | None:
    """That the absolute value of a real term is positive."""
    kernel, atoms = known.kernel, atoms_of(known.kernel)
    poly = atoms.poly(term)
    if not poly:
        return None
    known = known.meeting(poly)
    for sign, fact in ((1, scalars.absolute_above), (-1, scalars.absolute_below)):
        if why := at_a_glance(Goal(poly.scaled(sign), True), known.system):
            return why + instance(kernel, fact, term)[0].why
    if (squared := _squared(poly, known)) is None:
        return None
    failure = negation(atoms.poly(abs(term)), True)
    return absurd(failure, squared + failure.why * Certificate("evident", data=abs(term)))


def _squared(poly: Poly, known: Knowledge) -> Certificate | None:
    """The square of a polynomial, if each factor has a sign or divides a known nonzero term."""
    signs = known.system.signs
    tidy, common = signs.tidied(poly)
    scale, factors = tidy.factors()
    parts = [number(scale**2), common**2]
    for factor, power in factors:
        why = signs.show(factor * factor, True) or _signed(factor, known)
        for fact in () if why else known.nonzero:
            why = why or _dividing(factor, fact, known)
        if why is None:
            return None
        parts.append(why**power)
    return product(parts)


def _signed(factor: Poly, known: Knowledge) -> Certificate | None:
    for sign in (1, -1):
        if why := at_a_glance(Goal(factor.scaled(sign), True), known.system):
            return why**2
    return None


def _dividing(factor: Poly, fact: Fact, known: Knowledge) -> Certificate | None:
    if not factor.degrees.keys() <= fact.poly.degrees.keys():
        return None
    whole, common = known.meeting(fact.poly).system.signs.tidied(fact.poly)
    scale, factors = whole.factors()
    if factor not in dict(factors):
        return None
    cofactor = Poly.term(0, scale)
    for other, power in factors:
        for _ in range(power - (other == factor)):
            cofactor *= other
    failure = negation(factor * factor, True)
    return absurd(failure, fact.why / common**2 + square(cofactor) * failure.why)
