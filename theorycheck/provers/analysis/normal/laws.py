"""A normal form under the laws of logarithms, exponents, roots and angles.

Logarithms and roots are split over the factors of their arguments. An exponential is written as a
product of earlier ones if it is one, and an angle as a sum of earlier ones. What is left are atoms
between which, as a rule, no algebraic relation holds.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import prod

from flint import arb, fmpq

from .... import operations as ops
from ....expr.nodes import Expr
from ....expr.operands import number
from ....expr.sizes import Size
from ....kernel.facts import Fact, elementary, equality
from ....kernel.proofs.analysis import enclosure
from ....kernel.proofs.limits import require
from ....kernel.proofs.theorems import Theorem
from ....kernel.reals import sharpened, to_fraction
from ....operations.elementary import exp, sqrt
from ....operations.powers import REAL_POWER
from ....operations.relations import Eq
from ....operations.trigonometry import COS, SIN, pi, sin
from ...context import Context, needed
from ...terms import monomial, rational
from ..points import Points
from ..terms import (
    CIRCULAR,
    Skeleton,
    arguments,
    is_small,
    is_transcendental,
    is_unknown,
    nodes,
    simplicity,
)
from .fractions import Poly, Ratio, combination, primes
from .normaliser import Normaliser, Step

_FINEST, _MOST_REFINEMENTS = 12, 4
_DIFFERENCES = {SIN: elementary.sine_of_difference, COS: elementary.cosine_of_difference}


class _Finer(Exception):
    """An exponential or an angle is a fraction of an earlier one, so `seed` must come first."""

    def __init__(self, seed: Expr) -> None:
        self.seed = seed


class Laws(Normaliser):
    """`defined` has an equation for each node that is to be replaced."""

    def __init__(
        self, context: Context, skeleton: Skeleton, points: Points, defined: Mapping[Expr, Theorem]
    ) -> None:
        super().__init__(context, skeleton)
        self._points, self._defined, self._preparing = points, defined, False
        self._exponentials: dict[Expr, Ratio] = {}
        self._angles: dict[Expr, Ratio] = {}

    def prepare(self, *roots: Expr) -> None:
        """Choose the atoms for some expressions, so that each is a product of the simplest."""
        wanted = (n for n in nodes(*roots) if n.op is ops.SQRT or is_transcendental(n))
        seeds, self._preparing = sorted(wanted, key=simplicity), True
        for _ in range(_MOST_REFINEMENTS):
            try:
                for seed in seeds:
                    self(seed)
                break
            except _Finer as finer:
                seeds.insert(0, finer.seed)
                for table in (self._ratios, self._steps, self._exponentials, self._angles):
                    table.clear()
        self._preparing = False

    def sign(self, poly: Poly) -> int | None:
        """The sign that a polynomial keeps at the points."""
        return self._points.sign(self.polynomial(poly))

    def is_visible(self, ratio: Ratio) -> bool:
        """Whether each factor is seen to differ from 0 at some point."""
        return all(self.sign(factor) != 0 for factor, _ in ratio.factors()[1])

    def sides(self, poly: Poly) -> tuple[Expr, Expr]:
        """A polynomial as the second of two sums less the first, by the signs of its functions."""
        groups = self.groups(poly, filter(is_transcendental, self.degrees(poly)))
        halves = []
        for power, coefficient in groups:
            side, term = not power.is_one() and self.sign(coefficient), power * coefficient
            halves.append((0 * term, side * term)[::side] if side else self.halves(term))
        small, large = (self.expr(Ratio(sum(half))) for half in zip(*halves, strict=True))
        return small, large

    def is_positive(self, expr: Expr) -> bool:
        """Whether an expression is positive at the points."""
        return self._points.sign(expr) == 1

    def _step(self, node: Expr) -> Step | None:
        if theorem := self._defined.get(node):
            return Step(self._skeleton(theorem.statement.rhs), lambda: theorem)
        if is_unknown(node):
            return None
        if node.op is ops.LOG:
            return self._logarithm(node, *node.args)
        if node.op is ops.SQRT:
            return self._root(node, *node.args)
        if node.op is ops.POW:
            whole = partial(self._fact, elementary.whole_power, node.args[0], node.data)
            return Step(REAL_POWER(*arguments(node)), whole)
        if node.op is REAL_POWER:
            return self._power(node, *node.args)
        if node.op is ops.EXP:
            return self._exponential(node)
        return self._angle(node, *node.args) if node.op in CIRCULAR else None

    def _fact(self, fact: Fact, *terms: object, equal: Sequence[Expr] = ()) -> Theorem:
        return needed(self._context.fact(fact, *terms, using=[self.equal(*equal)] if equal else []))

    def _substituted(self, node: Expr, old: Expr, new: Expr) -> Step:
        value = equality.substitution.instance((node, old, new)).conclusion.rhs
        proof = partial(self._fact, equality.substitution, node, old, new, equal=(old, new))
        return Step(value, proof)

    def _positive_factors(self, expr: Expr) -> list[tuple[Expr, int]] | None:
        """A positive value as a product, if each factor keeps its sign."""
        scale, factors = self(expr).factors()
        sided = [(factor, k, self.sign(factor) or 0) for factor, k in factors]
        if not all(side for _, _, side in sided):
            return None
        require(scale * prod(side ** abs(k) for _, k, side in sided) > 0, "a value is negative")
        oriented = primes(abs(scale)) + [(factor * side, k) for factor, k, side in sided]
        return [(self.polynomial(factor), k) for factor, k in oriented]

    def _logarithm(self, node: Expr, x: Expr) -> Step:
        require(self(x), "a logarithm is of zero")
        if (factors := self._positive_factors(x)) is None:
            return self._substituted(node, x, self.canonical(x))
        whole = monomial(factors)
        proof = partial(self._fact, elementary.logarithm_of_product, x, whole, equal=(x, whole))
        return Step(logarithm(whole), proof)

    def _root(self, node: Expr, x: Expr) -> Step:
        if (factors := self._positive_factors(x) if self(x) else [(number(0), 2)]) is None:
            return self._substituted(node, x, self.canonical(x))
        odd = [self._half(factor) for factor, k in factors if k % 2]
        root = monomial([(factor, k // 2) for factor, k in factors] + [(half, 1) for half in odd])
        proof = partial(self._fact, elementary.root_of_square, x, root, equal=(x, root**2))
        return Step(root, proof)

    def _half(self, factor: Expr) -> Expr:
        """The root of a factor. Half an exponent can become an atom only while they are chosen."""
        if factor.op is ops.EXP and self._preparing:
            return exp(self.canonical(factor.args[0] / 2))
        return sqrt(factor)

    def _power(self, node: Expr, x: Expr, y: Expr) -> Step:
        if is_small(k := self(y).number):
            whole = ops.POW(x, data=Size(int(k)))
            if y != number(int(k)):
                return self._substituted(node, y, number(int(k)))
            return Step(whole, partial(self._fact, elementary.whole_power, x, whole.data))
        if self(x):
            return self._exponential(node)
        require(self.is_positive(y), "a power of zero has no value")
        zero = number(0)
        return Step(zero, partial(self._fact, elementary.power_of_zero, x, y, equal=(x, zero)))

    def _exponential(self, node: Expr) -> Step:
        exponent = self(logarithm(node))
        if (value := self._from_earlier(exponent)) is None:
            value = node.op(*map(self.canonical, node.args))
            self._exponentials[value] = exponent
            self._ratios[value] = self.atom(value)
        equal = logarithm(node), logarithm(value)
        proof = partial(self._fact, elementary.equal_logarithms, node, value, equal=equal)
        return Step(value, proof)

    def _from_earlier(self, exponent: Ratio) -> Expr | None:
        """An exponential as a product of earlier ones, of roots and of a constant."""
        exponents = (exponent, *self._exponentials.values())
        logs = [*{a: None for e in exponents for a in self.degrees(e.top) if a.op is ops.LOG}]
        basis = [*(self.atom(atom) for atom in logs), *self._exponentials.values()]
        if (weights := combination(exponent, [*basis, Ratio(1)])) is None:
            return None
        *weights, constant = weights
        whole = self._whole(self._exponentials, weights[len(logs) :], exp)
        large = any(abs(weight) > _FINEST for weight in weights)
        if whole is None or large or (constant and not any(weights)):
            return None
        for atom, weight in zip(logs, weights, strict=False):
            base, rest = atom.args[0], to_fraction(weight) % 1
            unit = Fraction(1, rest.denominator) if rest.denominator <= _FINEST else rest
            root = sqrt(base) if unit == 0.5 else REAL_POWER(base, unit)
            whole += [(base, int(weight.floor())), (root, int(rest / unit))]
        return monomial([*whole, (exp(rational(constant)), bool(constant))])

    def _whole(
        self, earlier: Mapping[Expr, Ratio], weights: list[fmpq], function: Callable[[Expr], Expr]
    ) -> list[tuple[Expr, int]] | None:
        """Earlier atoms with their weights, if those are small whole numbers."""
        for argument, weight in zip(earlier.values(), weights, strict=True):
            if self._preparing and 1 < weight.q <= _FINEST:
                raise _Finer(function(self.quotient(argument / Ratio(weight.q))))
            if weight.q > 1 or abs(weight) > _FINEST:
                return None
        return [(atom, int(weight)) for atom, weight in zip(earlier, weights, strict=True)]

    def _angle(self, node: Expr, x: Expr) -> Step:
        """An exact value, a new angle, or an addition formula that takes off one earlier angle."""
        angle, tidy = self(x), self.canonical(x)
        if (turns := (angle / self(pi)).number) is not None:
            value = sharpened(arb.sin_cos_pi_fmpq(turns)[node.op is not SIN])
            if x != tidy or not isinstance(value, fmpq):
                return self._substituted(node, x, tidy)
            exact = Eq(node, rational(value))
            return Step(exact.rhs, partial(enclosure, self._context.kernel, exact, ()))
        earlier = {pi / 2: self(pi / 2), **self._angles}
        weights = combination(angle, list(earlier.values()))
        whole = weights and weights[0].q == 1 and self._whole(earlier, weights, sin)
        if not whole or [k for _, k in whole if k] == [1]:
            self._angles.setdefault(tidy, angle)
            return self._substituted(node, x, tidy)
        part, k = next(pair for pair in whole if pair[1])
        a, b = map(self.canonical, (part, part - x) if k > 0 else (x + part, part))
        if x != a - b:
            return self._substituted(node, x, a - b)
        formula = _DIFFERENCES[node.op]
        return Step(formula.instance((a, b)).conclusion.rhs, partial(self._fact, formula, a, b))


def logarithm(product: Expr) -> Expr:
    """The logarithm of a product, term by term."""
    return elementary.expanded_logarithm(product)[1]
