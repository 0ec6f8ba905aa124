"""The atoms whose sign is known, and what follows from those signs at a glance."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ....kernel.facts import scalars
from .certificates import (
    Certificate,
    Fact,
    absurd,
    by_fact,
    deferred,
    lemma,
    negation,
    number,
    product,
    square,
    total,
)
from .polynomials import Monomial, Poly, monomial, powers


class Sign(NamedTuple):
    """That `sign` times an atom is not negative; or if `sign` is 0, that its square is not 0."""

    sign: int
    why: Certificate


_UNKNOWN = Sign(0, number(0))


class Signs:
    """The signs of some atoms. It never changes, so that certificates can be put off."""

    def __init__(self, atoms: Mapping[int, Sign]) -> None:
        self.atoms = atoms
        self._monomials: dict[Monomial, tuple[int, bool]] = {}

    def of(self, term: Monomial) -> tuple[int, bool]:
        """The sign of a monomial, or 0 if that is unknown; and whether it is never zero."""
        if term not in self._monomials:
            sign, nonzero = 1, True
            for atom, exponent in powers(term).items():
                known = self.atoms.get(atom)
                if exponent % 2:
                    sign *= known.sign if known else 0
                nonzero = nonzero and self.nonzero(atom)
            self._monomials[term] = sign, nonzero
        return self._monomials[term]

    def nonzero(self, atom: int) -> bool:
        """Whether one may divide by an atom."""
        return atom in self.atoms and self.atoms[atom].why.strict

    def fact(self, atom: int) -> Fact | None:
        """The sign of an atom, as a fact."""
        sign, why = self.atoms.get(atom, _UNKNOWN)
        return Fact(Poly.term(monomial(atom), sign), why) if sign else None

    def show(self, poly: Poly, strict: bool = False) -> Certificate | None:
        """A certificate from the signs of the terms alone."""
        positive = False
        for term, value in poly.terms.items():
            sign, nonzero = self.of(term)
            if sign != (1 if value > 0 else -1):
                return None
            positive = positive or nonzero
        if strict and not positive:
            return None
        return deferred(lambda: self._terms(poly, strict), strict)

    def side(self, poly: Poly, strict: bool = False) -> int:
        """1 or −1 if the terms show that the polynomial keeps that sign, and otherwise 0."""
        return 1 if self.show(poly, strict) else -1 if self.show(-poly, strict) else 0

    def size(self, term: Monomial, strict: bool = True) -> Certificate:
        """The absolute value of a monomial of known sign: strict, if that is asked and possible."""
        strict = strict and self.of(term)[1]
        return deferred(lambda: self._size(term, strict), strict)

    def tidied(self, poly: Poly) -> tuple[Poly, Certificate]:
        """A polynomial without negative powers or common factors; and the positive factor taken."""
        common = 0
        for atom in poly.degrees:
            if self.nonzero(atom):
                least = poly.lowest(atom)
                common += monomial(atom, least if self.atoms[atom].sign else least - least % 2)
        scale = poly.content
        tidy = poly.scaled(self.of(common)[0] / scale, -common) if common or scale != 1 else poly
        return tidy, number(scale) * self.size(common)

    def refined(self, facts: Iterable[Fact]) -> Signs:
        """These signs, with those that the facts force one at a time."""
        sides = [side for fact in facts for side in fact.sides]
        signs, before = self, None
        while signs is not before:
            before = signs
            for fact in sides:
                if news := signs._forced(fact):
                    signs = Signs({**signs.atoms, **news})
        return signs

    def _forced(self, fact: Fact) -> dict[int, Sign]:
        """If just one term of a fact can be positive, what that says of an atom in it."""
        terms = fact.poly.terms
        hopeful = [m for m, value in terms.items() if self.of(m)[0] != (-1 if value > 0 else 1)]
        if len(hopeful) != 1 or all(self.of(term := hopeful[0])):
            return {}
        alone = Poly.term(term, terms[term])
        others = alone - fact.poly
        why = fact.why + (self.show(others, True) or self._terms(others, False))
        for atom in powers(term):
            old = self.atoms.get(atom, _UNKNOWN)
            if old.sign and old.why.strict >= why.strict:
                continue
            sign = self.side(cofactor := alone.scaled(1, -monomial(atom)), strict=True)
            if sign and old.sign in (0, sign):
                own = why / self._terms(cofactor.scaled(sign), True)
                new = Sign(sign, lemma(Poly.term(monomial(atom), sign), own))
                joined = old.why.strict and not why.strict
                return {atom: _strictly(atom, new, old) if joined else new}
            if why.strict and not old.why.strict:
                new = Sign(0, _nonzero(atom, alone, why))
                return {atom: _strictly(atom, old, new) if old.sign else new}
        return {}

    def _terms(self, poly: Poly, strict: bool) -> Certificate:
        return total(number(abs(value)) * self.size(m, strict) for m, value in poly.terms.items())

    def _size(self, term: Monomial, strict: bool) -> Certificate:
        above, below = list[Certificate](), list[Certificate]()
        for atom, exponent in powers(term).items():
            if exponent % 2 == 0 and not strict:
                above.append(square(Poly.term(monomial(atom, exponent // 2))))
            else:
                sign, why = self.atoms[atom]
                count = abs(exponent) if sign else abs(exponent) // 2
                (above if exponent > 0 else below).append(why**count)
        return product(above) / product(below) if below else product(above)


def _strictly(atom: int, signed: Sign, nonzero: Sign) -> Sign:
    """An atom that keeps one sign, and is not zero, keeps it strictly."""
    value = Poly.term(monomial(atom), signed.sign)
    why = by_fact(scalars.positive_unless_zero, [value], signed.why, nonzero.why, strict=True)
    return Sign(signed.sign, why)


def _nonzero(atom: int, alone: Poly, positive: Certificate) -> Certificate:
    """The square of an atom that occurs in a positive term."""
    ((term, value),) = alone.terms.items()
    if term == monomial(atom, 2) and value > 0:
        return positive / number(value)
    failure = negation(Poly.term(monomial(atom, 2)), True)
    return absurd(failure, positive**2 + square(alone.scaled(1, -monomial(atom))) * failure.why)
