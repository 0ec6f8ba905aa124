"""The polynomials in L, μ, a step and the like, by which an inequality may be multiplied."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from flint import fmpq

from ...expr.graph import walk
from ...kernel.proofs.forms import SCALAR, Form, Monomial, Terms, merged
from ...kernel.proofs.rings import Ring
from ..context import Context
from ..solvers.linear import combination
from ..words.factors import sign, without_denominators
from ..words.lemmas import Lemma, known, stated, term
from ..words.premises import Premises
from ..words.squares.gradings import Grading

_MOST_GENERATORS = 8


def is_parameter(ring: Ring, atom: int) -> bool:
    """Whether an atom is made of scalars alone, and so tells nothing of a point or a value."""
    own = ring.atoms[atom]
    return not (own.word or any(node.shape for node in walk([own.expr])))


@dataclass(frozen=True)
class Product:
    """Some lemmas multiplied together. Its `degree` is that in the parameters."""

    lemmas: tuple[Lemma, ...]
    form: Form
    degree: int
    grade: int


class Parameters:
    """The parameters in some forms, and the `generators`: what is known never to be negative.

    A scaling that leaves the forms alone gives each term a grade, and a certificate needs only
    those of the goal's. In that way L or a radius costs nothing.
    """

    def __init__(self, context: Context, forms: Sequence[Form]) -> None:
        self._context, self._ring = context, context.ring
        self._is_parameter = cache(partial(is_parameter, context.ring))
        self.atoms = sorted(filter(self._is_parameter, atoms_in(forms)))
        self.generators = self._essential(list(self._signed())) if self.atoms else []
        alike = [*forms, *(each.form for each in self.generators)]
        self._grading = Grading(Premises(context, forms[0]), alike) if self.atoms else None
        self.products = cache(self._products)

    def grade(self, form: Form) -> int:
        """The grade of a form's terms."""
        return self._grading.of(form) if self._grading and form.terms else 0

    def degree(self, form: Form) -> int:
        """The most parameters in one term. A root counts as much as any other."""
        monomials = (monomial for monomial, _ in form.terms) if self.atoms else ()
        return max((sum(e for a, e in m if self._is_parameter(a)) for m in monomials), default=0)

    def split(self, monomial: Monomial) -> tuple[Monomial, Monomial]:
        """The parameters in a monomial, and the rest of it."""
        own = tuple(factor for factor in monomial if self._is_parameter(factor[0]))
        return own, tuple(factor for factor in monomial if factor not in own) if own else monomial

    def monomials(self, degree: int) -> list[Form]:
        """All up to a degree."""
        found: dict[Monomial, None] = {(): None}
        for _ in range(degree):
            found |= {merged(m, ((atom, 1),)): None for m in list(found) for atom in self.atoms}
        reduced = (m for m in found if all(e < (self._ring.atoms[a].order or e + 1) for a, e in m))
        return [term(self._ring, monomial) for monomial in reduced]

    def _products(self, degree: int) -> list[Product]:
        """All products of generators up to a degree, the shortest first."""
        found = [Product((), self._ring.number(1), 0, 0)]
        for each in self.generators:
            own, grade = self.degree(each.form), self.grade(each.form)
            for old in found:
                if old.degree + own <= degree and len(old.lemmas) < degree:
                    lemmas, form = (*old.lemmas, each), old.form * each.form
                    found.append(Product(lemmas, form, old.degree + own, old.grade + grade))
        return sorted(found, key=lambda product: len(product.lemmas))

    def _signed(self) -> Iterator[Lemma]:
        context = self._context
        for atom in self.atoms:
            square = term(self._ring, ((atom, 1),)) ** 2
            written = self._ring.atoms[atom].expr ** 2
            yield sign(context, atom) or Lemma(
                square, partial(context.algebra, stated(square), written)
            )
        for theorem in list(context.known):
            lemma = known(context, theorem)
            if lemma.form.sides != SCALAR or not all(
                map(self._is_parameter, atoms_in([lemma.form]))
            ):
                continue
            opposite = (
                Lemma(
                    -lemma.form,
                    partial(context.algebra, stated(-lemma.form), -theorem.gap, theorem),
                )
                if theorem.statement.kind == "="
                else None
            )
            for each in filter(None, (lemma, opposite)):
                each = without_denominators(context, each)
                if each.form.number is None and atoms_in([each.form]) <= {*self.atoms}:
                    yield each

    @staticmethod
    def _essential(lemmas: list[Lemma]) -> list[Lemma]:
        """Without those that are sums of others, unless they are strict and others are not."""
        kept = sorted(lemmas, key=lambda lemma: not lemma.strict)
        for lemma in kept[::-1]:
            others = [each for each in kept if each is not lemma and each.strict >= lemma.strict]
            columns: list[Terms] = [{((), ()): fmpq(1)}, *(each.form.terms for each in others)]
            if combination(lemma.form.terms, columns) is not None:
                kept.remove(lemma)
        return kept[:_MOST_GENERATORS]


def atoms_in(forms: Iterable[Form]) -> set[int]:
    """The atoms that some forms are polynomials in."""
    return {atom for form in forms for monomial, _ in form.terms for atom, _ in monomial}
