"""Polynomials in numbered atoms, with rational coefficients and exponents of either sign."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache, reduce

from flint import fmpq, fmpq_mpoly_ctx

Monomial = int
"""The exponents, as the signed digits of one number. Multiplying monomials adds these numbers."""

_DIGIT = 24
_HALF = 1 << (_DIGIT - 1)
_LARGEST_PRODUCT = 20_000
_HIGHEST_DEGREE = 1000
_LARGEST_FACTORED = 12_000
_ZERO = fmpq(0)


class TooLarge(Exception):
    """A search has outgrown its limits."""


def monomial(atom: int, exponent: int = 1) -> Monomial:
    """A power of one atom."""
    return exponent << (_DIGIT * atom)


@lru_cache(maxsize=1 << 16)
def powers(term: Monomial) -> dict[int, int]:
    """The exponent of each atom that occurs."""
    found = {}
    while term:
        atom = ((term & -term).bit_length() - 1) // _DIGIT
        found[atom] = ((term >> (_DIGIT * atom)) + _HALF) % (2 * _HALF) - _HALF
        term -= monomial(atom, found[atom])
    return found


def degree(term: Monomial) -> int:
    """The sum of the exponents."""
    return sum(powers(term).values())


class Poly:
    """An immutable polynomial. No coefficient in `terms` is zero."""

    def __init__(self, terms: dict[Monomial, fmpq]) -> None:
        self.terms = terms

    @staticmethod
    def term(term: Monomial, coefficient: fmpq | int = 1) -> Poly:
        """A multiple of one monomial."""
        return Poly({term: fmpq(coefficient)} if coefficient else {})

    @staticmethod
    def sum(parts: Iterable[Poly]) -> Poly:
        """The sum of any number of polynomials."""
        total: dict[Monomial, fmpq] = {}
        for part in parts:
            for term, value in part.terms.items():
                total[term] = total[term] + value if term in total else value
        return Poly({term: value for term, value in total.items() if value})

    def __len__(self) -> int:
        return len(self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        # Hashing a rational is slow, and the monomials tell most polynomials apart.
        return hash(frozenset(self.terms))

    def __neg__(self) -> Poly:
        return Poly({term: -value for term, value in self.terms.items()})

    def __add__(self, other: Poly) -> Poly:
        return Poly.sum((self, other))

    def __sub__(self, other: Poly) -> Poly:
        return Poly.sum((self, -other))

    def __mul__(self, other: Poly) -> Poly:
        if len(self) * len(other) > _LARGEST_PRODUCT:
            raise TooLarge
        shorter, longer = (self, other) if len(self) < len(other) else (other, self)
        parts = [longer.scaled(value, term) for term, value in shorter.terms.items()]
        return parts[0] if len(parts) == 1 else Poly.sum(parts)

    def scaled(self, number: fmpq | int, by: Monomial = 0) -> Poly:
        """The product with a nonzero number and a monomial."""
        if number == 1 and not by:
            return self
        return Poly({term + by: value * number for term, value in self.terms.items()})

    @cached_property
    def degrees(self) -> dict[int, int]:
        """The highest exponent of each atom that occurs, or 0 if all its exponents are negative."""
        highest: dict[int, int] = {}
        for term in self.terms:
            for atom, exponent in powers(term).items():
                highest[atom] = max(exponent, highest.get(atom, 0))
        return highest

    @cached_property
    def degree(self) -> int:
        """The highest degree of a term."""
        return max(map(degree, self.terms), default=0)

    @cached_property
    def weight(self) -> int:
        """The number of terms, where one with a long coefficient counts as several."""
        return sum(1 + value.height_bits() // 300 for value in self.terms.values())

    @cached_property
    def divisors(self) -> set[int]:
        """The atoms that have a negative exponent somewhere."""
        return {a for term in self.terms for a, exponent in powers(term).items() if exponent < 0}

    def lowest(self, atom: int) -> int:
        """The least exponent of an atom."""
        return min(powers(term).get(atom, 0) for term in self.terms)

    def coefficients(self, atom: int) -> list[Poly]:
        """The coefficients of the rising powers of an atom, which has no negative exponent."""
        if self.degrees.get(atom, 0) > _HIGHEST_DEGREE:
            raise TooLarge
        parts: list[dict[Monomial, fmpq]] = [{} for _ in range(self.degrees.get(atom, 0) + 1)]
        for term, value in self.terms.items():
            exponent = powers(term).get(atom, 0)
            parts[exponent][term - monomial(atom, exponent)] = value
        return [Poly(part) for part in parts]

    def derivative(self, atom: int) -> Poly:
        """The derivative in one atom."""
        terms = ((term, value, powers(term).get(atom)) for term, value in self.terms.items())
        return Poly({term - monomial(atom): value * k for term, value, k in terms if k})

    def swapped(self, first: int, second: int) -> Poly:
        """With two atoms exchanged."""
        exchange = monomial(second) - monomial(first)
        excess = {
            term: powers(term).get(first, 0) - powers(term).get(second, 0) for term in self.terms
        }
        return Poly({term + excess[term] * exchange: value for term, value in self.terms.items()})

    def divided(self, divisor: Poly, atom: int) -> tuple[int, Poly, Poly]:
        """k, q and r with aᵏ·self = q·divisor + r, where a leads the divisor in the atom."""
        *lower, lead = divisor.coefficients(atom)
        rest, quotient, steps = self.coefficients(atom), list[Poly](), 0
        while len(rest) > len(lower):
            top = rest.pop()
            if top and lead != ONE:
                rest, quotient = [part * lead for part in rest], [part * lead for part in quotient]
                steps += 1
            for place, part in enumerate(lower, len(rest) - len(lower)):
                if top and part:
                    rest[place] -= top * part
            quotient.insert(0, top)
        return steps, in_powers(quotient, atom), in_powers(rest, atom)

    def factors(self) -> tuple[fmpq, list[tuple[Poly, int]]]:
        """A number, and factors with their powers. No exponent may be negative.

        The factors are irreducible, unless the polynomial is too large to be taken apart.
        """
        if self.weight * self.degree * len(self.degrees) > _LARGEST_FACTORED:
            return fmpq(1), [(self, 1)]
        atoms = sorted(self.degrees)
        ring = fmpq_mpoly_ctx.get(("x", len(atoms)))
        dense = {
            tuple(powers(term).get(atom, 0) for atom in atoms): value
            for term, value in self.terms.items()
        }
        number, found = ring.from_dict(dense).factor()
        return number, [
            (Poly({sum(map(monomial, atoms, map(int, e))): c for e, c in part.terms()}), int(power))
            for part, power in found
        ]

    @property
    def content(self) -> fmpq:
        """The greatest number of which each coefficient is a whole multiple."""
        return reduce(fmpq.gcd, self.terms.values(), _ZERO)

    @property
    def constant(self) -> fmpq:
        """The term without atoms."""
        return self.terms.get(0, _ZERO)


ONE = Poly.term(0)


def in_powers(coefficients: Iterable[Poly], atom: int) -> Poly:
    """The polynomial with these coefficients for the rising powers of an atom."""
    return Poly.sum(part.scaled(1, monomial(atom, k)) for k, part in enumerate(coefficients))
