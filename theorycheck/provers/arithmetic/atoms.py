"""Between the kernel's scalar forms and the polynomials of the search."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from ...expr.nodes import Expr, Relation
from ...kernel.proofs.forms import Form, Terms
from ...kernel.proofs.rings import Atom
from ...kernel.proofs.theorems import Kernel, Theorem
from .searching.polynomials import Monomial, Poly, TooLarge, monomial, powers

if TYPE_CHECKING:
    from .meanings import Meaning

_HIGHEST_POWER = 200


class Atoms:
    """Numbers the atoms that arithmetic meets, each after those that it is defined by."""

    def __init__(self, kernel: Kernel) -> None:
        self._form, self._ring = kernel.form, kernel.form.ring
        self._numbers: dict[int, int] = {}
        self._places: list[int] = []
        self._polys: dict[Form, Poly] = {}
        self.meanings: dict[Theorem | int, Meaning] = {}
        """What each theorem and atom says, kept for all contexts."""

    def __getitem__(self, atom: int) -> Atom:
        return self._ring.atoms[self._places[atom]]

    def poly(self, value: Expr | Form) -> Poly:
        """A real scalar, expanded."""
        form = self._form(value) if isinstance(value, Expr) else value
        if form not in self._polys:
            self._polys[form] = Poly({self._monomial(m): c for (m, _), c in form.terms.items()})
        return self._polys[form]

    def factored(self, value: Expr) -> Poly:
        """A real scalar that is not 0 as one term, in which a sum is the atom for a denominator."""
        numerator, multiplier = self._form(value).cleared()
        ((term, scale),) = self.poly(self._ring.reciprocal(numerator)).terms.items()
        return Poly.term(-term - self._monomial(multiplier), 1 / scale)

    def _monomial(self, factors: tuple[tuple[int, int], ...]) -> Monomial:
        for place, exponent in factors:
            if abs(exponent) > _HIGHEST_POWER:
                raise TooLarge
            if place not in self._numbers:
                if (power := self._ring.atoms[place].power) is not None:
                    self.poly(power)
                self._numbers[place] = len(self._places)
                self._places.append(place)
        return sum(monomial(self._numbers[place], exponent) for place, exponent in factors)

    def form(self, poly: Poly) -> Form:
        """A polynomial in the kernel's terms, but not reduced."""
        terms: Terms = {
            (tuple(sorted((self._places[a], e) for a, e in powers(term).items())), ()): value
            for term, value in poly.terms.items()
        }
        return Form(self._ring, terms)

    def expr(self, poly: Poly) -> Expr:
        """A polynomial, written out."""
        return self._ring.expr(self.form(poly))

    def relation(self, poly: Poly, strict: bool) -> Relation:
        """That a polynomial is not negative, with its negative terms on the left."""
        below = Poly({term: -value for term, value in poly.terms.items() if value < 0})
        return Relation("<" if strict else "<=", self.expr(below), self.expr(poly + below))


_TABLES: WeakKeyDictionary[Kernel, Atoms] = WeakKeyDictionary()


def atoms_of(kernel: Kernel) -> Atoms:
    """The one numbering that all the contexts of a proof share."""
    if kernel not in _TABLES:
        _TABLES[kernel] = Atoms(kernel)
    return _TABLES[kernel]
