"""Other ways to write a matrix, in which the laws give a better bound on it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import add, matmul

import numpy as np

from ...expr.operands import zero
from ...kernel.proofs.forms import Form
from ...kernel.proofs.theorems import Theorem
from ...operations import ABS, EIGMAX, EIGMIN, NORM, TRACE
from ...operations.leaves import eye
from ...operations.relations import Eq
from ..samples import Floats
from . import products, sums
from .bounds import Bounds
from .decompositions import Cost, cheapest
from .deriving import needed
from .factors import Factor, Product, shortest, spelling
from .laws import UNIT, Part
from .pool import Pool
from .quantities import EXTREMES, NORMS, UPPER, Key, Matrix

Terms = dict[tuple[Matrix, ...], Form]
"""A sum: the scalar for each product. The empty product is the identity."""

_MOST_BLIND = 12


class Rewriter:
    """Adds ways of writing to a pool. `bounds` says what each matrix costs as a factor."""

    def __init__(self, pool: Pool, bounds: Bounds, equations: list[Theorem]) -> None:
        self.pool, self.bounds, self.context = pool, bounds, pool.context
        self._matrices = list(pool.matrices.values())
        gauges = [gauge for gauge in NORMS if gauge in pool.gauges]
        bounds.update(*((matrix[gauge], UPPER) for matrix in self._matrices for gauge in gauges))
        self._factors = [f for matrix in self._matrices for f in self._as_factors(matrix)]
        nothing = np.zeros((len(NORMS), len(pool.values.ones)))
        for equation in equations:
            self._factors += _with_adjoint(equation, self.context.form(equation.gap), nothing)

    def _prices(self, matrix: Matrix) -> Floats:
        found = (self.bounds[matrix[gauge], UPPER] for gauge in NORMS)
        return np.array(
            [bound.price if bound else np.inf * self.pool.values.ones for bound in found]
        )

    def _as_factors(self, matrix: Matrix) -> list[Factor]:
        """None for a matrix that costs just what its parts do, unless a proof reads better so."""
        found = [bound for gauge in NORMS if (bound := self.bounds[matrix[gauge], UPPER])]
        special = any(not (bound.law and bound.law.routine) for bound in found)
        wanted = special or (
            found
            and len(matrix.form.terms) == 1
            and (matrix.expr.op.name == "NAMED" or max(len(w) for _, w in matrix.form.terms) <= 2)
        )
        if not wanted or not any(word for _, word in matrix.form.terms):
            return []
        return _with_adjoint(matrix, matrix.form, self._prices(matrix))

    def improve(self, key: Key, allowance: Floats) -> Iterator[bool]:
        """Add one way after another. Each yields whether it has the matrix itself as a factor."""
        (quantity, _), matrix = key, key[0].matrix
        for blind in (False, True):
            if terms := self._decomposed(key, allowance, blind):
                circular = any(matrix.form in (f.form, f.form.H) for each in terms for f in each)
                self._enter(key, terms)
                yield circular
                if quantity.gauge in NORMS and self._absorbed(key, terms):
                    yield circular
            if quantity.gauge is NORM and matrix.is_hermitian and not blind:
                self._spectrum(matrix, allowance)
                yield False

    def _spectrum(self, matrix: Matrix, scale: Floats) -> None:
        for side, gauge in EXTREMES.items():
            if terms := self._decomposed((matrix[gauge], side), scale, blind=False):
                self._enter((matrix[gauge], side), terms)

    def _decomposed(self, key: Key, allowance: Floats, blind: bool) -> Terms | None:
        (quantity, _), ring = key, self.context.ring
        matrix, traced = (
            quantity.matrix,
            quantity.gauge in (TRACE, ABS)
            or (
                key[0].matrix.form.sides[0] == key[0].matrix.form.sides[1]
                and key[0].matrix.is_vector
            ),
        )
        target = matrix.form.trace if traced else matrix.form
        factors = [f for f in self._factors if matrix.form not in (f.form, f.form.H)]
        itself = []
        if traced:
            factors = [factor for factor in factors if isinstance(factor.source, Matrix)]
            cycles = (ring.atoms[a].word for monomial, _ in target.terms for a, _ in monomial)
            words = {w[i:] + w[:i] for w in cycles for i in range(len(w))}
        else:
            words = {word for _, word in target.terms}
            if quantity.gauge in NORMS and blind:
                # At the price of its allowance, so that a bound with it solves to one within that.
                prices = np.fmin(self._prices(matrix), np.inf)
                prices[: NORMS.index(quantity.gauge) + 1] = allowance * (1 + 1e-4)
                itself = _with_adjoint(
                    matrix, matrix.form, prices[[0, 0, 0]] if matrix.is_vector else prices
                )
        sides = dict.fromkeys(f.form.sides[0] for f in factors) if traced else matrix.form.sides[:1]
        starts = [self._identity(side) for side in sides]
        found = [*starts, *spelling(words, starts, factors)]
        if blind:
            ranked = sorted(factors, key=self._rank)[:_MOST_BLIND]
            found += shortest(starts, itself + ranked)
        found += shortest(starts, factors, 1)
        if quantity.is_signed and not traced:
            found += self._spectral(matrix)
        fitting = {
            product.factors or product.form.sides: product
            for product in found
            if (len(set(product.form.sides)) == 1 if traced else product.form.sides == target.sides)
            if not (len(product.factors) == 1 and product.factors[0] in itself)
        }
        scalars = cheapest(
            target, fitting.values(), self._cost(key, traced), abs(allowance), self.pool.values
        )
        return scalars and self._justified(matrix, scalars, traced)

    def _rank(self, factor: Factor) -> tuple[bool, bool, int]:
        source = factor.source
        given = isinstance(source, Theorem) or any(
            (source[g], UPPER) in self.bounds.prices for g in NORMS
        )
        return not given, factor.flipped, len(factor.form.terms)

    def _identity(self, side) -> Product:
        identity = self.pool.matrix(eye(side))
        self.bounds.update(*((identity[gauge], UPPER) for gauge in NORMS))
        return Product((), identity.form, self._prices(identity))

    def _spectral(self, matrix: Matrix) -> Iterator[Product]:
        """The Hermitian matrices whose eigenvalues may be bounded where their norms are not."""
        alike = [H for H in self._matrices if H.is_hermitian and H.form.sides == matrix.form.sides]
        self.bounds.update(*((H[gauge], side) for H in alike for side, gauge in EXTREMES.items()))
        for H in alike:
            if H is not matrix and self.pool.level(H) is None:
                yield Product((Factor(H, False, H.form, self._prices(H)),), H.form, self._prices(H))

    def _cost(self, key: Key, traced: bool) -> Cost:
        (quantity, side), order = (
            key,
            2 if traced else NORMS.index(key[0].gauge) if key[0].gauge in NORMS else 0,
        )

        def cost(product: Product, scalar: Floats) -> Floats:
            plain = abs(scalar) * product.prices[order]
            if not quantity.is_signed or traced or product.factors[1:] or product.vanishes:
                return np.where(np.isinf(product.prices[order]), np.inf, plain)
            if not product.factors:
                return side * scalar
            source = product.factors[0].source
            sign = 1 if (side * scalar >= 0).all() else -1 if (side * scalar <= 0).all() else 0
            hermitian = sign and isinstance(source, Matrix) and source.is_hermitian
            if hermitian and (bound := self.bounds[source[EXTREMES[sign]], sign]):
                return side * scalar * bound.price
            return np.where(np.isinf(product.prices[order]), np.inf, plain)

        return cost

    def _justified(self, matrix: Matrix, scalars: dict[Product, Form], traced: bool) -> Terms:
        """The products that do not vanish. The pool learns that they add up to the matrix."""
        pool, ring, terms = self.pool, self.context.ring, {}
        for product, scalar in scalars.items():
            if not product.vanishes:
                factors = tuple(pool.matrix(factor.expr) for factor in product.factors)
                terms[factors or (pool.matrix(eye(product.form.sides[0])),)] = scalar
        null = {product: scalar for product, scalar in scalars.items() if product.vanishes}
        if null:
            whole = self._sum(terms).expr if terms else zero(matrix.expr.shape)
            multiples = (
                -ring.expr(c) * reduce(matmul, (f.expr for f in p.factors)) for p, c in null.items()
            )
            cited = (f.source for p in null for f in p.factors if isinstance(f.source, Theorem))
            equation = self.context.algebra(Eq(matrix.expr, whole), reduce(add, multiples), *cited)
            sums.of_equation(pool, needed(equation))
        return terms

    def _part(self, factors: tuple[Matrix, ...], scalar: Form) -> Part:
        return self.pool.part(self.pool.scalar(scalar), self.pool.product(factors))

    def _sum(self, terms: Terms) -> Matrix:
        return self.pool.sum([self._part(*term) for term in terms.items()])

    def _enter(self, key: Key, terms: Terms) -> None:
        quantity, pool = key[0], self.pool
        if quantity.gauge in (EIGMAX, EIGMIN):
            apart = {f: c for f, c in terms.items() if not pool.product(f).is_hermitian}
            parts = [self._part(*term) for term in terms.items() if term[0] not in apart]
            pool.sum([*parts, Part(1, UNIT, self._sum(apart))] if apart else parts)
        elif len({pool.product(factors).form.sides for factors in terms}) == 1:
            whole = self._sum(terms)
            if whole.form.sides != quantity.matrix.form.sides or quantity.gauge in (TRACE, ABS):
                products.same_trace(quantity.matrix, whole)

    def _absorbed(self, key: Key, terms: Terms) -> bool:
        """Write X + LX + XR as (½I + L)X + X(½I + R), for the X that weighs the most."""
        pool, ring = self.pool, self.context.ring
        groups = [(core, *self._around(core, terms)) for core in terms]
        groups = [(core, left, right) for core, left, right in groups if left or right]
        if not groups:
            return False
        core, left, right = min(groups, key=lambda group: len(group[0]))
        rest = {f: c for f, c in terms.items() if f != core and f not in {**left, **right}}
        share, parts = (
            terms[core]
            * (ring.number(1) if not (left and right) else ring.reciprocal(ring.number(2))),
            [],
        )
        bare = () if pool.product(core).expr.op.name == "EYE" else core
        for on_the_right, group in enumerate((left, right)):
            if group:
                others = {
                    (f[len(bare) :] if on_the_right else f[: len(f) - len(bare)]): terms[f]
                    for f in group
                }
                identity = pool.matrix(eye(pool.product(core).form.sides[on_the_right]))
                factor = self._sum({(identity,): share, **others})
                self._spectrum(factor, abs(pool.values(ring.expr(share))))
                parts.append(
                    Part(
                        1, UNIT, pool.product((*bare, factor) if on_the_right else (factor, *bare))
                    )
                )
        pool.sum(parts + [self._part(*term) for term in rest.items()])
        return True

    def _around(self, core: tuple[Matrix, ...], terms: Terms) -> tuple[Terms, Terms]:
        """The terms that are a product with a Hermitian matrix on its left, or its right."""
        bare = () if self.pool.product(core).expr.op.name == "EYE" else core
        left: Terms = {}
        right: Terms = {}
        for factors, scalar in terms.items():
            extra = len(factors) - len(bare)
            if factors == core or extra <= 0:
                continue
            if factors[extra:] == bare and self.pool.product(factors[:extra]).is_hermitian:
                left[factors] = scalar
            elif factors[: len(bare)] == bare and self.pool.product(factors[-extra:]).is_hermitian:
                right[factors] = scalar
        return left, right


def _with_adjoint(source: Matrix | Theorem, form: Form, prices: Floats) -> list[Factor]:
    forms = [form] if form.H in (form, -form) else [form, form.H]
    return [Factor(source, bool(flipped), each, prices) for flipped, each in enumerate(forms)]
