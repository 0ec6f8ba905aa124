"""The matrices that may be factors in a decomposition, and the products of them to try."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

import numpy as np

from ....expr.sizes import Size
from ....kernel.proofs.forms import SCALAR, Form, Word
from ....kernel.proofs.rings import Ring
from ....kernel.proofs.theorems import Theorem
from ....operations import NAMED
from ...samples import Floats
from ..bounds import Bounds
from ..pool import Pool
from ..quantities import EXTREMES, NORMS, UPPER, Matrix, Quantity
from .factors import Factor, Product, shortest, spelling

_MOST_BLIND = 12


class Catalogue:
    """Each factor costs the best bound that `bounds` has on it, and an equation nothing."""

    def __init__(self, pool: Pool, bounds: Bounds, equations: Sequence[Theorem]) -> None:
        self._pool, self._bounds, self._matrices = pool, bounds, list(pool.matrices.values())
        self._equations = equations
        gauges = [gauge for gauge in NORMS if gauge in pool.gauges]
        bounds.update(*((matrix[gauge], UPPER) for matrix in self._matrices for gauge in gauges))
        nothing = np.zeros((len(NORMS), len(pool.values.ones)))
        self._factors = [
            *(Factor(M, False, M.form, self._prices(M)) for M in self._matrices if self._counts(M)),
            *(Factor(each, False, pool.context.form(each.gap), nothing) for each in equations),
        ]

    def _prices(self, matrix: Matrix) -> Floats:
        bounds = (self._bounds[matrix[gauge], UPPER] for gauge in NORMS)
        unknown = self._pool.values.ones * np.inf
        return np.array([bound.price if bound else unknown for bound in bounds])

    def _counts(self, matrix: Matrix) -> bool:
        """Whether a matrix is a letter, a word that reads as one, or cheaper than its parts."""
        bounds = [bound for gauge in NORMS if (bound := self._bounds[matrix[gauge], UPPER])]
        is_word, length = len(matrix.form.terms) == 1, matrix.longest_word
        if is_word and length == 1:
            return bool(bounds or self._equations)
        unit = is_word and (matrix.expr.op is NAMED or (matrix.is_hermitian and length == 2))
        return length > 0 and any(unit or not (b.law and b.law.routine) for b in bounds)

    def products(self, quantity: Quantity, own_price: Floats | None) -> list[Product]:
        """Those that spell the words of a matrix, or of its trace, and the factors alone.

        With a price for the quantity, also all short products, in which its matrix may be a factor.
        """
        matrix, ring = quantity.matrix, self._pool.context.ring
        usable = [f for f in self._factors if matrix.form not in (f.form, f.form.H)]
        if quantity.is_trace:
            usable = [factor for factor in usable if isinstance(factor.source, Matrix)]
            atoms = (ring.atoms[a] for monomial, _ in matrix.form.trace.terms for a, _ in monomial)
            words = {a.word[i:] + a.word[:i] for a in atoms for i in range(len(a.word))}
        else:
            words = {word for _, word in matrix.form.terms}
        factors = _distinct(usable)
        sides = [f.form.sides[0] for f in factors] if quantity.is_trace else matrix.form.sides[:1]
        starts = list(map(self._identity, dict.fromkeys(sides)))
        found = [*starts, *spelling(words, starts, factors), *shortest(starts, factors, 1)]
        found += spelling(_unreduced(ring, words, found, factors), starts, factors)
        if own_price is not None:
            itself = self._itself(quantity, own_price)
            blind = shortest(starts, self._likeliest([*itself, *factors], matrix.form))
            found += (each for each in blind if each.factors[1:])
        if quantity.gauge in EXTREMES.values():
            found += self._hermitian(matrix)
        if quantity.is_trace:
            return [each for each in found if each.form.sides[0] == each.form.sides[1]]
        return [each for each in found if each.form.sides == matrix.form.sides]

    def _identity(self, side: Size) -> Product:
        identity = self._pool.identity(side)
        self._bounds.update(*((identity[gauge], UPPER) for gauge in NORMS))
        return Product((), identity.form, self._prices(identity))

    def _itself(self, quantity: Quantity, price: Floats) -> list[Factor]:
        matrix, prices = quantity.matrix, self._prices(quantity.matrix)
        if quantity.gauge not in NORMS or matrix.form.sides == SCALAR:
            return []
        prices[: None if matrix.is_vector else NORMS.index(quantity.gauge) + 1] = price
        return Factor(matrix, False, matrix.form, prices).with_adjoint()

    def _likeliest(self, factors: Sequence[Factor], target: Form) -> list[Factor]:
        """The few to multiply blindly. An adjoint must not be all that brings in a letter."""
        given = (each.form for each in factors if not each.flipped and self.is_given(each))
        letters = {letter for form in (target, *given) for _, word in form.terms for letter in word}
        if target == target.H:
            letters |= {target.ring.letters[letter].variants[3] for letter in letters}
        kept = (f for f in factors if not f.flipped or all(letters.issuperset(w) for w in f.words))

        def rank(factor: Factor) -> tuple[bool, bool, int]:
            return factor.form != target, not self.is_given(factor), sum(map(len, factor.words))

        return sorted(kept, key=rank)[:_MOST_BLIND]

    def is_given(self, factor: Factor) -> bool:
        """Whether a factor is an equation, or has a norm that may stay in a bound."""
        if isinstance(source := factor.source, Theorem):
            return True
        return any((source[gauge], UPPER) in self._bounds.prices for gauge in NORMS)

    def _hermitian(self, target: Matrix) -> Iterator[Product]:
        """The matrices whose eigenvalues may have bounds where their norms have none."""
        alike = [H for H in self._matrices if H.is_hermitian and H.form.sides == target.form.sides]
        self._bounds.update(*((H[gauge], side) for H in alike for side, gauge in EXTREMES.items()))
        for H in alike:
            if H is not target and H.longest_word:
                factor = Factor(H, False, H.form, self._prices(H))
                yield Product((factor,), H.form, factor.prices)


def _distinct(factors: Sequence[Factor]) -> list[Factor]:
    """Some factors and their adjoints, each form once."""
    found: dict[Form, Factor] = {}
    for factor in (*factors, *(each for f in factors for each in f.with_adjoint())):
        found.setdefault(factor.form, factor)
    return list(found.values())


def _unreduced(
    ring: Ring, words: set[Word], products: Iterable[Product], factors: Sequence[Factor]
) -> set[Word]:
    """Words that come to some others: by an equation, or as two of their letters cancel."""
    letters = sorted({letter for factor in factors for word in factor.words for letter in word})
    found = {word for each in products if each.vanishes for _, word in each.form.terms}
    for pair in product(letters, repeat=2):
        first, second = (ring.letters[letter].sides for letter in pair)
        if first == second[::-1] and ring.rule(*pair) == ring.identity(first[0]):
            found.update(w[:cut] + pair + w[cut:] for w in words for cut in range(len(w) + 1))
    return found - words
