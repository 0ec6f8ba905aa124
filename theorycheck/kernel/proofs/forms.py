"""Polynomials in real scalars, the atoms, and in matrices that do not commute, the letters.

Forms that are equal have equal values. The converse is not needed, and does not always hold.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from flint import fmpq

from ...expr.sizes import ONE, Size
from .limits import require

if TYPE_CHECKING:
    from .rings import Ring

Monomial = tuple[tuple[int, int], ...]
"""Atoms in rising order, each with an exponent. A negative one shows that the atom is not 0."""
Word = tuple[int, ...]
"""A product of letters. The empty one is 1 or an identity matrix."""
Term = tuple[Monomial, Word]
Terms = dict[Term, fmpq]
Sides = tuple[Size, Size]

SCALAR: Sides = (ONE, ONE)
IMAGINARY: tuple[int, int] = (0, 1)
"""The imaginary unit, as a factor of a monomial. It is the only atom that is not real."""
TRANSPOSED, CONJUGATED = 1, 2


@lru_cache(maxsize=1 << 16)
def merged(left: Monomial, right: Monomial) -> Monomial:
    """The product of two monomials."""
    exponents = dict(left)
    for atom, exponent in right:
        exponents[atom] = exponents.get(atom, 0) + exponent
    return tuple(sorted(factor for factor in exponents.items() if factor[1]))


def collected(terms: Iterable[tuple[Term, fmpq]]) -> Terms:
    """The sum of some terms."""
    total: Terms = {}
    for term, coefficient in terms:
        total[term] = coefficient if (old := total.get(term)) is None else old + coefficient
    return total if all(total.values()) else {term: c for term, c in total.items() if c}


class Form:
    """A scalar or a matrix, expanded. `*` is the product of either, and 1×1 is a scalar."""

    __slots__ = ("_hash", "ring", "sides", "terms")

    def __init__(self, ring: Ring, terms: Terms, sides: Sides = SCALAR) -> None:
        self.ring, self.terms, self.sides, self._hash = ring, terms, sides, 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self.terms == other.terms and self.sides == other.sides

    def __hash__(self) -> int:
        self._hash = self._hash or hash(frozenset(self.terms))
        return self._hash

    def __repr__(self) -> str:
        return repr(self.ring.expr(self))

    def __add__(self, other: Form) -> Form:
        return self.ring.total([self, other], self.sides)

    def __sub__(self, other: Form) -> Form:
        return self + -other

    def __neg__(self) -> Form:
        return self * -1

    def __mul__(self, other: Form | fmpq | int) -> Form:
        if not isinstance(other, Form):
            self.ring.budget.spend(len(self.terms))
            terms = {term: c * other for term, c in self.terms.items()} if other else {}
            return Form(self.ring, terms, self.sides)
        if self.sides == SCALAR or other.sides == SCALAR:
            sides = other.sides if self.sides == SCALAR else self.sides
        else:
            require(self.sides[1] == other.sides[0], "the sizes in a product differ")
            sides = (self.sides[0], other.sides[1])
        return Form(self.ring, self.ring.product(self.terms, other.terms), sides)

    def __pow__(self, exponent: int) -> Form:
        require(self.sides[0] == self.sides[1] and exponent >= 0, "a power has no meaning")
        power = self.ring.identity(self.sides[0])
        for _ in range(exponent):
            power *= self
        return power

    def varied(self, how: int) -> Form:
        """The transpose, the conjugate, both or neither, by the bits of `how`."""
        ring, step = self.ring, -1 if how & TRANSPOSED else 1
        terms = {
            (monomial, tuple(ring.letters[letter].variants[how] for letter in word[::step])): (
                -c if how & CONJUGATED and IMAGINARY in monomial[:1] else c
            )
            for (monomial, word), c in self.terms.items()
        }
        rows, columns = self.sides[::step]
        return ring.form(terms, (rows, columns))

    @property
    def T(self) -> Form:
        """The transpose."""
        return self.varied(TRANSPOSED)

    @property
    def H(self) -> Form:
        """The conjugate transpose."""
        return self.varied(TRANSPOSED | CONJUGATED)

    @property
    def real(self) -> Form:
        """The real part of each entry."""
        return (self + self.varied(CONJUGATED)) * fmpq(1, 2)

    @property
    def trace(self) -> Form:
        """The trace."""
        require(self.sides[0] == self.sides[1], "a trace is of a matrix that is not square")
        ring, side = self.ring, self.sides[0]
        return ring.total(
            Form(ring, {(monomial, ()): c}) * ring.trace(word, side)
            for (monomial, word), c in self.terms.items()
        )

    @property
    def number(self) -> fmpq | None:
        """The rational that a scalar is, if it is one."""
        constant = self.sides == SCALAR and self.terms.keys() <= {((), ())}
        return self.terms.get(((), ()), fmpq(0)) if constant else None

    def cleared(self) -> tuple[Form, Monomial]:
        """A multiple that has no negative exponents, and the factor, which is not 0."""
        form = self
        multiplier: Monomial = ()
        # What a power of an atom reduces to has only earlier atoms, so the latest goes first.
        while below := [(a, -e) for monomial, _ in form.terms for a, e in monomial if e < 0]:
            multiplier = merged(multiplier, (max(below),))
            form *= Form(self.ring, {((max(below),), ()): fmpq(1)})
        return form, multiplier

    @property
    def is_zero(self) -> bool:
        """Whether it vanishes once its denominators are cleared."""
        return not self.cleared()[0].terms
