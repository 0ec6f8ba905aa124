"""Reasons why a polynomial is not negative. They cost little until the kernel is asked to check.

A certificate stands for a polynomial, whose sign is evident from the way it is put together.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from flint import fmpq

from ....kernel import facts as trusted
from .polynomials import Poly

Rule = Literal[
    "number",
    "square",
    "squares",  # A Gram matrix and its basis.
    "sum",
    "product",
    "quotient",
    "multiple",
    "part",  # The real or the imaginary part, or the one entry of a matrix.
    "given",  # A theorem.
    "evident",  # An expression whose sign the kernel sees.
    "fact",  # One of the kernel's, and its terms. The parts are for its premises.
    "supposed",
    "absurd",
    "lemma",
    "deferred",
]


@dataclass(frozen=True, eq=False, slots=True)
class Certificate:
    """Shows that what it stands for is at least 0, or if `strict` that it exceeds 0."""

    rule: Rule
    strict: bool = False
    parts: tuple[Certificate, ...] = ()
    data: Any = None

    def __add__(self, other: Certificate) -> Certificate:
        return Certificate("sum", self.strict or other.strict, (self, other))

    def __mul__(self, other: Certificate) -> Certificate:
        return product((self, other))

    def __truediv__(self, positive: Certificate) -> Certificate:
        return Certificate("quotient", self.strict, (self, positive))

    def __pow__(self, exponent: int) -> Certificate:
        return product([self] * exponent)


@dataclass(frozen=True, eq=False, slots=True)
class Fact:
    """A polynomial that is not negative, or is zero, and the certificate that stands for it."""

    poly: Poly
    why: Certificate
    equation: bool = False

    @property
    def sides(self) -> tuple[Fact, ...]:
        """Itself, and if it is an equation, its opposite."""
        if not self.equation:
            return (self,)
        return self, Fact(-self.poly, multiple(Poly.term(0, -1), self.why), True)


DEFINITION = Certificate("sum")
"""Stands for a polynomial that the kernel's normal form takes to zero, such as (√x)² − x."""


def number(value: fmpq | int) -> Certificate:
    """A number that is not negative."""
    return Certificate("number", value > 0, data=fmpq(value))


def square(poly: Poly) -> Certificate:
    """The square of any polynomial."""
    return Certificate("square", data=poly)


def multiple(poly: Poly, equation: Certificate) -> Certificate:
    """Any multiple of what is zero."""
    return Certificate("multiple", parts=(equation,), data=poly)


def total(parts: Iterable[Certificate]) -> Certificate:
    """A sum, which may be empty."""
    terms = tuple(parts)
    return Certificate("sum", any(term.strict for term in terms), terms)


def product(parts: Iterable[Certificate]) -> Certificate:
    """A product, which may be empty."""
    factors = tuple(parts)
    return Certificate("product", all(factor.strict for factor in factors), factors)


def deferred(build: Callable[[], Certificate], strict: bool) -> Certificate:
    """A certificate that is built only if a proof uses it."""
    return Certificate("deferred", strict, data=build)


def negation(poly: Poly, strict: bool) -> Fact:
    """The supposition that a goal fails."""
    opposite = -poly
    return Fact(opposite, Certificate("supposed", not strict, data=opposite))


def absurd(supposed: Fact, contradiction: Certificate) -> Certificate:
    """The goal whose `negation` has led to a strict certificate that stands for zero."""
    return Certificate("absurd", not supposed.why.strict, (supposed.why, contradiction))


def by_fact(
    fact: trusted.Fact, terms: Sequence[object], *premises: Certificate, strict: bool = False
) -> Certificate:
    """The conclusion of one of the kernel's facts. Its real terms may be given as polynomials."""
    return Certificate("fact", strict, premises, (fact, terms))


def lemma(poly: Poly, why: Certificate) -> Certificate:
    """The same, marked as a place where a long proof may be cut into lines."""
    return Certificate("lemma", why.strict, (why,), poly)
