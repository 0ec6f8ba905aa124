"""The atoms whose sign is known, and what follows from those signs at a glance."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .certificates import (
    Certificate,
    Fact,
    absurd,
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

    def doubtful(self, poly: Poly) -> list[Monomial]:
        """The monomials whose terms might be negative."""
        return [m for m, value in poly.terms.items() if self.of(m)[0] != (1 if value > 0 else -1)]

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
        scale = abs(poly.terms[max(poly.terms)])
        tidy = poly.scaled(self.of(common)[0] / scale, -common) if common or scale != 1 else poly
        return tidy, number(scale) * self.size(common)

    def refined(self, facts: Iterable[Fact]) -> Signs:
        """These signs, with those that the facts force one at a time."""
        sides = [side for f in facts for side in ((f, f.reversed()) if f.equation else (f,))]
        signs, before = self, None
        while signs is not before:
            before = signs
            for fact in sides:
                if news := signs._forced(fact):
                    signs = Signs({**signs.atoms, **news})
        return signs

    def _forced(self, fact: Fact) -> dict[int, Sign]:
        """If just one term of a fact can be positive, what that says of the atoms in it."""
        terms = fact.poly.terms
        hopeful = [m for m, value in terms.items() if self.of(m)[0] != (-1 if value > 0 else 1)]
        if len(hopeful) != 1 or all(self.of(term := hopeful[0])):
            return {}
        alone = Poly.term(term, terms[term])
        rest = self.show(alone - fact.poly, True) or self._terms(alone - fact.poly, False)
        why = fact.why + rest
        for atom, exponent in powers(term).items():
            known = self.atoms.get(atom, _UNKNOWN)
            if why.strict and not known.why.strict:
                over = alone.scaled(1, -monomial(atom))
                if exponent > 0 and (exponent == 2 or not all(self.of(term - monomial(atom)))):
                    return {atom: self._joined(atom, Sign(0, _nonzero(atom, over, why)))}
            sign, nonzero = self.of(term - monomial(atom))
            if sign and nonzero and (not known.sign or why.strict > known.why.strict):
                sign *= 1 if terms[term] > 0 else -1
                cofactor = number(abs(terms[term])) * self.size(term - monomial(atom))
                if known.sign in (0, sign):
                    why = lemma(Poly.term(monomial(atom), sign), why / cofactor)
                    return {atom: self._joined(atom, Sign(sign, why))}
        return {}

    def _joined(self, atom: int, new: Sign) -> Sign:
        """An atom that is not zero, and keeps one sign, keeps it strictly."""
        old = self.atoms.get(atom)
        if old is None or (new.sign and new.why.strict):
            return new
        signed, nonzero = (new, old) if new.sign else (old, new)
        failure = negation(Poly.term(monomial(atom), signed.sign), True)
        return Sign(signed.sign, absurd(failure, signed.why * failure.why + nonzero.why))

    def _terms(self, poly: Poly, strict: bool) -> Certificate:
        return total(number(abs(value)) * self.size(m, strict) for m, value in poly.terms.items())

    def _size(self, term: Monomial, strict: bool) -> Certificate:
        above, below = [], []
        for atom, exponent in powers(term).items():
            if exponent % 2 == 0 and not strict:
                above.append(square(Poly.term(monomial(atom, exponent // 2))))
            else:
                sign, why = self.atoms[atom]
                (above if exponent > 0 else below).append(why ** (abs(exponent) // (2 - sign**2)))
        return product(above) / product(below) if below else product(above)


def _nonzero(atom: int, cofactor: Poly, positive: Certificate) -> Certificate:
    """The square of an atom, whose product with `cofactor` is positive."""
    failure = negation(Poly.term(monomial(atom, 2)), True)
    if cofactor.terms.keys() == {monomial(atom)} and (value := cofactor.terms[monomial(atom)]) > 0:
        return positive / number(value)
    return absurd(failure, positive**2 + square(cofactor) * failure.why)
