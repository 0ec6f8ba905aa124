"""Proofs that a term is not zero, which every quotient in a proof asks for."""

from __future__ import annotations

from functools import reduce
from operator import mul

from ...expr.nodes import Expr
from ...kernel.facts import scalars
from .atoms import atoms_of
from .knowledge import Knowledge
from .meanings import instance
from .searching.certificates import Certificate, absurd, negation, number, product, square, total
from .searching.polynomials import Poly, monomial, powers
from .searching.search import at_a_glance
from .searching.steps import Goal


def nonzero(term: Expr, known: Knowledge) -> Certificate | None:
    """That the absolute value of a real term is positive."""
    kernel, atoms = known.kernel, atoms_of(known.kernel)
    if kernel.form(term).is_zero:
        return None
    poly = atoms.factored(term)
    known = known.meeting(poly)
    signs = known.system.signs
    said = known.nonzero.show(poly * poly, True)
    if not said and (side := signs.side(poly, strict=True)):
        fact = scalars.absolute_above if side > 0 else scalars.absolute_below
        return total(
            [
                *filter(None, [signs.show(poly.scaled(side), True)]),
                instance(kernel, fact, term)[0].why,
            ]
        )
    ((monomial_, scale),) = poly.terms.items()
    parts = [number(scale**2)]
    for atom, exponent in powers(monomial_).items():
        if (why := _squared(atom, known)) is None:
            return None
        parts.append(why**exponent if exponent > 0 else number(1) / why**-exponent)
    failure = negation(atoms.poly(abs(term)), True)
    return absurd(failure, product(parts) + failure.why * Certificate("evident", data=abs(term)))


def _squared(atom: int, known: Knowledge) -> Certificate | None:
    """The square of an atom. That of a denominator may come from its factors."""
    itself, power = Poly.term(monomial(atom)), atoms_of(known.kernel)[atom].power
    if (why := _apart(itself, known)) or power is None or atoms_of(known.kernel)[atom].order > 1:
        return why
    scale, factors = atoms_of(known.kernel).poly(power).factors()
    parts = [number(scale**2)]
    for factor, exponent in factors:
        if (why := _apart(factor, known) or _dividing(factor, known)) is None:
            return None
        parts.append(why**exponent)
    return product(parts)


def _apart(poly: Poly, known: Knowledge) -> Certificate | None:
    """The square of a polynomial that is seen to keep away from zero."""
    if why := known.nonzero.show(poly * poly, True) or known.system.signs.show(poly * poly, True):
        return why
    signed = (at_a_glance(Goal(poly.scaled(sign), True), known.system) for sign in (1, -1))
    return next((why**2 for why in signed if why), None)


def _dividing(factor: Poly, known: Knowledge) -> Certificate | None:
    """The square of a factor of some denominator that is not zero."""
    atoms = atoms_of(known.kernel)
    for atom in sorted(known.nonzero.atoms):
        if atoms[atom].order == 1 and (power := atoms[atom].power) is not None:
            scale, factors = atoms.poly(power).factors()
            parts = [part for part, exponent in factors for _ in range(exponent)]
            if factor in parts:
                parts.remove(factor)
                cofactor = reduce(mul, parts, Poly.term(0, scale))
                failure = negation(factor * factor, True)
                return absurd(
                    failure, known.nonzero.size(monomial(atom, 2)) + square(cofactor) * failure.why
                )
    return None
