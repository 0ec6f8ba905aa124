"""Proofs that a term is not zero, which every quotient in a proof asks for."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from operator import mul

from ...expr.nodes import Expr
from ...kernel.facts import scalars
from .knowledge import Knowledge
from .meanings import instance
from .searching.certificates import Certificate, absurd, negation, number, product, square
from .searching.polynomials import Poly, monomial, powers
from .searching.steps import Goal

Finder = Callable[[Goal, Knowledge], Certificate | None]


def nonzero(term: Expr, known: Knowledge, find: Finder) -> Certificate | None:
    """That the absolute value of a real term is positive. `find` is asked for signs."""
    if known.kernel.form(term).is_zero:
        return None
    poly = known.atoms.factored(term)
    known = known.meeting(poly)
    # A sign may have been read from a quotient by this very term, which would go in a circle.
    if not known.nonzero.show(poly * poly, True):
        for sign, fact in ((1, scalars.absolute_above), (-1, scalars.absolute_below)):
            if why := known.system.signs.show(poly.scaled(sign), True):
                return why + instance(known.kernel, fact, term)[0].why
    ((factors, scale),) = poly.terms.items()
    parts = [number(scale**2)]
    for atom, exponent in powers(factors).items():
        if (why := _squared(atom, known, find)) is None:
            return None
        parts.append(why**exponent if exponent > 0 else number(1) / why**-exponent)
    failure = negation(known.atoms.poly(abs(term)), True)
    return absurd(failure, product(parts) + failure.why * Certificate("evident", data=abs(term)))


def _squared(atom: int, known: Knowledge, find: Finder) -> Certificate | None:
    """The square of an atom. That of a denominator comes from its factors."""
    itself, defined = Poly.term(monomial(atom)), known.atoms[atom]
    if why := _evidently(itself, known):
        return why
    value = (
        itself if defined.power is None or defined.order > 1 else known.atoms.poly(defined.power)
    )
    scale, factors = value.factors()
    parts = [number(scale**2)]
    for factor, exponent in factors:
        signed = (find(Goal(factor.scaled(sign), True), known) for sign in (1, -1))
        why = _evidently(factor, known) or _dividing(factor, known)
        if not (why := why or next((each**2 for each in signed if each), None)):
            return None
        parts.append(why**exponent)
    return product(parts)


def _evidently(poly: Poly, known: Knowledge) -> Certificate | None:
    return known.nonzero.show(poly * poly, True) or known.system.signs.show(poly * poly, True)


def _dividing(factor: Poly, known: Knowledge) -> Certificate | None:
    """The square of a factor of some denominator that is not zero."""
    atoms = known.atoms
    for atom in sorted(known.nonzero.atoms):
        if atoms[atom].order == 1 and (power := atoms[atom].power) is not None:
            scale, factors = atoms.poly(power).factors()
            parts = [part for part, exponent in factors for _ in range(exponent)]
            if factor in parts:
                parts.remove(factor)
                cofactor = reduce(mul, parts, Poly.term(0, scale))
                failure = negation(factor * factor, True)
                whole = known.nonzero.size(monomial(atom, 2))
                return absurd(failure, whole + square(cofactor) * failure.why)
    return None
