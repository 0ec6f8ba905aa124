"""Rational functions over SymPy's sparse polynomials, with every operation counted.

Greatest common divisors and factors come from FLINT: SymPy's own can run for minutes on small
multivariate input, and cannot be interrupted by a count.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from sympy import QQ, symbols
from sympy.polys.rings import PolyRing

from .attempts import GaveUp, StepCounter

# A SymPy `PolyElement`, which maps tuples of exponents to rational coefficients.
Poly: TypeAlias = Any

MAX_DEGREE = 200
MAX_BITS = 10_000


@cache
def polynomial_ring(generators: int) -> Any:
    """The rational polynomials in a number of unknowns."""
    return PolyRing(symbols(f"x:{generators}"), QQ)


def multiply(left: Poly, right: Poly, budget: StepCounter) -> Poly:
    """The product, paid for beforehand."""
    budget.spend(1 + len(left) * len(right))
    product = left * right
    for exponents, value in product.items():
        bits = max(value.numerator.bit_length(), value.denominator.bit_length())
        if sum(exponents) > MAX_DEGREE or bits > MAX_BITS:
            raise GaveUp(
                f"The expansion passed its cap of degree {MAX_DEGREE} or of {MAX_BITS:,} bits "
                "in a number."
            )
    return product


def unknowns(poly: Poly) -> list[int]:
    """The indices of the generators that occur."""
    return [index for index, powers in enumerate(zip(*poly, strict=True)) if any(powers)]


def coefficients(poly: Poly, index: int) -> list[Poly]:
    """The coefficients of the powers of one generator, from the constant term up."""
    parts = [poly.ring.zero for _ in range(max((e[index] for e in poly), default=0) + 1)]
    for exponents, value in poly.items():
        parts[exponents[index]][(*exponents[:index], 0, *exponents[index + 1 :])] = value
    return parts


def factorise(poly: Poly, budget: StepCounter) -> tuple[Fraction, list[tuple[Poly, int]]]:
    """A number, and irreducible factors with their multiplicities."""
    budget.spend(20 + len(poly) * max(map(sum, poly), default=0))
    number, factors = _to_flint(poly).factor()
    return as_fraction(number), [(_from_flint(f, poly.ring), int(power)) for f, power in factors]


def as_fraction(value: Any) -> Fraction:
    """A rational of SymPy's or FLINT's as one of Python's."""
    return Fraction(int(value.numerator), int(value.denominator))


@dataclass(frozen=True)
class Ratio:
    """A quotient in lowest terms with a monic `bottom`, so that equal ones compare equal.

    The bottom divides a product of things that a claim divides by, so it is not zero at any
    point that the claim speaks of.
    """

    top: Poly
    bottom: Poly
    budget: StepCounter = field(compare=False)

    def __bool__(self) -> bool:
        return bool(self.top)

    def __neg__(self) -> Ratio:
        return Ratio(-self.top, self.bottom, self.budget)

    def __add__(self, other: Ratio) -> Ratio:
        if self.bottom == other.bottom:
            self.budget.spend(1 + (len(self.top) + len(other.top)) // 16)
            return self.over(self.top + other.top, self.bottom)
        top = self._times(self.top, other.bottom) + self._times(other.top, self.bottom)
        return self.over(top, self._times(self.bottom, other.bottom))

    def __sub__(self, other: Ratio) -> Ratio:
        return self + -other

    def __mul__(self, other: Ratio) -> Ratio:
        return self.over(self._times(self.top, other.top), self._times(self.bottom, other.bottom))

    def __truediv__(self, other: Ratio) -> Ratio:
        return self.over(self._times(self.top, other.bottom), self._times(self.bottom, other.top))

    @property
    def number(self) -> Fraction | None:
        """The value, if it is a plain number."""
        return self.lead if self.top.is_ground and self.bottom.is_ground else None

    @property
    def lead(self) -> Fraction:
        """The number in the leading term."""
        return as_fraction(self.top.LC)

    def over(self, top: Poly, bottom: Poly) -> Ratio:
        """Another quotient, put in lowest terms."""
        if not bottom:
            raise GaveUp("It divides by an expression that is always zero.")
        if not top:
            return Ratio(top, top.ring.one, self.budget)
        if not bottom.is_ground:
            self.budget.spend(4 + len(top) * len(bottom))
            above, below = _to_flint(top), _to_flint(bottom)
            if not (common := above.gcd(below)).is_one():
                top, bottom = (_from_flint(part / common, top.ring) for part in (above, below))
        return Ratio(top.quo_ground(bottom.LC), bottom.monic(), self.budget)

    def substituted(self, index: int, degree: int, value: Ratio) -> Ratio:
        """The quotient with `value` in place of a power of one generator."""
        if not any(e[index] >= degree for poly in (self.top, self.bottom) for e in poly):
            return self
        ring, parts = self.top.ring, []
        for poly in (self.top, self.bottom):
            total = self.over(ring.zero, ring.one)
            for power, part in reversed(list(enumerate(coefficients(poly, index)))):
                total += self.over(part * ring.gens[index] ** (power % degree), ring.one)
                if power and power % degree == 0:
                    total *= value
            parts.append(total)
        return parts[0] / parts[1]

    def _times(self, left: Poly, right: Poly) -> Poly:
        return left if right.is_one else multiply(left, right, self.budget)


def _to_flint(poly: Poly) -> fmpq_mpoly:
    context = fmpq_mpoly_ctx.get(("x", poly.ring.ngens), "lex")
    # With gmpy2 installed SymPy's integers may be gmpy2's, which FLINT does not take.
    terms = {e: fmpq(int(v.numerator), int(v.denominator)) for e, v in poly.items()}
    return context.from_dict(terms)


def _from_flint(poly: fmpq_mpoly, ring: Any) -> Poly:
    return ring.dtype(
        {
            tuple(map(int, exponents)): QQ(int(value.numerator), int(value.denominator))
            for exponents, value in poly.terms()
        }
    )
