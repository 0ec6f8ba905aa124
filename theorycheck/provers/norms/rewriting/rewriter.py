"""Adding to a pool the ways of writing a matrix that cost least."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial, reduce
from operator import add, matmul

import numpy as np

from ....expr.operands import zero
from ....kernel.proofs.forms import Form
from ....kernel.proofs.theorems import Theorem
from ....operations import NORM
from ....operations.relations import Eq
from ...context import needed
from ...samples import Floats
from ...terms import UNIT
from ..bounds import Bounds
from ..laws import sums, traces
from ..laws.statements import Part
from ..problems import Problem
from ..quantities import EXTREMES, NORMS, Key, Matrix
from .absorbing import Absorbed, Factors, Terms, absorbed
from .catalogue import Catalogue
from .decompositions import cheapest
from .factors import LONGEST_BLIND, Product

# A product that the goal has, or a matrix that a hypothesis bounds, can be paid for at every point,
# and a rival perhaps only on average.
_DISCOUNT = 0.99


class Rewriter:
    """`bounds` says what each matrix costs as a factor."""

    def __init__(self, problem: Problem, bounds: Bounds) -> None:
        self._pool, self._bounds, self._favoured = problem.pool, bounds, problem.products()
        self._catalogue = Catalogue(problem.pool, bounds, problem.equations)

    def improve(self, key: Key, allowance: Floats) -> Iterator[bool]:
        """Add one way after another. Each yields whether it has the matrix itself as a factor."""
        quantity, matrix = key[0], key[0].matrix
        for own_price in [None, allowance] if matrix.longest_word <= LONGEST_BLIND else [None]:
            if terms := self._decomposed(key, allowance, own_price):
                circular = any(matrix.form in (f.form, f.form.H) for each in terms for f in each)
                yield circular
                if quantity.gauge in NORMS and (gathered := absorbed(self._pool, terms)):
                    self._enter_absorbed(gathered)
                    yield circular
            if quantity.gauge is NORM and matrix.is_hermitian and own_price is None:
                self._spectrum(matrix, allowance)
                yield False

    def _spectrum(self, matrix: Matrix, scale: Floats) -> None:
        for side, gauge in EXTREMES.items():
            self._decomposed((matrix[gauge], side), scale)

    def _decomposed(self, key: Key, scale: Floats, own_price: Floats | None = None) -> Terms | None:
        """The cheapest decomposition for a bound, which joins the pool."""
        quantity, pool, terms = key[0], self._pool, Terms()
        target = quantity.matrix.form.trace if quantity.is_trace else quantity.matrix.form
        candidates = self._catalogue.products(quantity, own_price)
        # An eigenvalue may cost less than nothing, and with a discount the total may have no floor.
        for discount in (_DISCOUNT, 1) if quantity.gauge in EXTREMES.values() else (_DISCOUNT,):
            cost = partial(self._cost, key, discount)
            if (scalars := cheapest(target, candidates, cost, abs(scale), pool.values)) is not None:
                break
        else:
            return None
        for product, scalar in scalars.items():
            if not product.vanishes:
                factors = tuple(pool.matrix(factor.expr) for factor in product.factors)
                terms[factors or (pool.identity(product.form.sides[0]),)] = scalar
        if len({pool.product(factors).form.sides for factors in terms}) > 1:
            return None
        whole = self._sum(terms, quantity.gauge in EXTREMES.values()) if terms else None
        if whole and quantity.is_trace:
            traces.same_trace(quantity.matrix, whole)
        if null := {product: scalar for product, scalar in scalars.items() if product.vanishes}:
            self._equate(quantity.matrix, whole, null)
        return terms

    def _cost(self, key: Key, discount: float, product: Product, scalar: Floats) -> Floats:
        (quantity, side), factors = key, [factor.source for factor in product.factors]
        if quantity.gauge in EXTREMES.values() and not factors[1:]:
            rise = side * scalar
            if not factors:
                return rise
            sign, (H,) = 1 if (rise >= 0).all() else -1 if (rise <= 0).all() else 0, factors
            hermitian = sign and isinstance(H, Matrix) and H.is_hermitian
            if hermitian and (bound := self._bounds[H[EXTREMES[sign]], sign]):  # type: ignore[index]
                return rise * bound.price
        is_norm = quantity.gauge in NORMS
        norm = -1 if quantity.is_trace else NORMS.index(quantity.gauge) if is_norm else 0
        given = is_norm and len(factors) == 1 and self._catalogue.is_given(product.factors[0])
        favoured = given or Counter(factors) in self._favoured
        price = product.prices[norm] * (discount if favoured else 1)
        return np.where(np.isinf(price), np.inf, abs(scalar) * price)

    def _equate(self, matrix: Matrix, whole: Matrix | None, null: dict[Product, Form]) -> None:
        """Prove that a matrix is a sum, from the multiples of equations by which the two differ."""
        context, names = self._pool.context, self._pool.names
        multiples = (
            names.scalar(-scalar) * reduce(matmul, (factor.expr for factor in product.factors))
            for product, scalar in null.items()
        )
        cited = (f.source for each in null for f in each.factors if isinstance(f.source, Theorem))
        goal = Eq(matrix.expr, whole.expr if whole else zero(matrix.expr.shape))
        sums.of_equation(self._pool, needed(context.algebra(goal, reduce(add, multiples), *cited)))

    def _part(self, factors: Factors, scalar: Form) -> Part:
        return self._pool.part(self._pool.names.scalar(scalar), self._pool.product(factors))

    def _sum(self, terms: Terms, hermitian: bool = False) -> Matrix:
        """With `hermitian`, the terms that are not so make one part, for Weyl's inequality."""
        apart = {
            f: c for f, c in terms.items() if hermitian and not self._pool.product(f).is_hermitian
        }
        parts = [self._part(*term) for term in terms.items() if term[0] not in apart]
        return self._pool.sum([*parts, Part(1, UNIT, self._sum(apart))] if apart else parts)

    def _enter_absorbed(self, gathered: Absorbed) -> None:
        pool, parts = self._pool, [self._part(*term) for term in gathered.rest.items()]
        for terms, on_the_left in ((gathered.right, False), (gathered.left, True)):
            if terms:
                self._spectrum(factor := self._sum(terms), np.zeros_like(pool.values.ones))
                factors = (factor, *gathered.core) if on_the_left else (*gathered.core, factor)
                parts.insert(0, Part(1, UNIT, pool.product(factors)))
        pool.sum(parts)
