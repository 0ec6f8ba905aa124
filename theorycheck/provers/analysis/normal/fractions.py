"""Rational functions of atoms, in lowest terms."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import lcm
from typing import Any

from flint import fmpq, fmpq_mat, fmpq_mpoly_ctx, fmpz

from .... import operations as ops
from ....expr.graph import fold
from ....expr.nodes import Expr
from ....expr.operands import number
from ....kernel.proofs.limits import Budget, require
from ....kernel.reals import from_fraction, to_fraction
from ...terms import monomial, product, signed_sum
from ..terms import is_arithmetic, is_transcendental, simplicity

# An fmpq_mpoly, which flint's type stubs do not describe in full.
Poly = Any

_RING: Any = fmpq_mpoly_ctx.get(("z", 40))
_GENERATORS = _RING.gens()
_MOST_TERMS = 150
_OPERATORS: dict[object, Callable[..., Ratio]] = {
    ops.ADD: operator.add,
    ops.SUB: operator.sub,
    ops.NEG: operator.neg,
    ops.MUL: operator.mul,
    ops.DIV: operator.truediv,
}
ONE: Poly = _RING.constant(1)


@dataclass(frozen=True, eq=False)
class Ratio:
    """A quotient of polynomials with no common factor, of which the lower is monic."""

    top: Poly
    bottom: Poly = None

    def __post_init__(self) -> None:
        top, bottom = ONE * self.top, ONE if self.bottom is None else self.bottom
        require(bottom, "a divisor is zero")
        require(len(top) + len(bottom) <= _MOST_TERMS, "a fraction is too long")
        if not bottom.is_one():
            common = top.gcd(bottom) * bottom.leading_coefficient()
            top, bottom = top / common, bottom / common
        object.__setattr__(self, "top", top)
        object.__setattr__(self, "bottom", bottom)

    def __bool__(self) -> bool:
        return bool(self.top)

    def __neg__(self) -> Ratio:
        return Ratio(-self.top, self.bottom)

    def __add__(self, other: Ratio) -> Ratio:
        return Ratio(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def __sub__(self, other: Ratio) -> Ratio:
        return self + -other

    def __mul__(self, other: Ratio) -> Ratio:
        return Ratio(self.top * other.top, self.bottom * other.bottom)

    def __truediv__(self, other: Ratio) -> Ratio:
        return Ratio(self.top * other.bottom, self.bottom * other.top)

    def __pow__(self, exponent: int) -> Ratio:
        result, base = Ratio(1), self if exponent >= 0 else Ratio(1) / self
        for _ in range(abs(exponent)):
            result *= base
        return result

    @property
    def number(self) -> fmpq | None:
        """Its value, if it has no atoms."""
        if self.top.is_constant() and self.bottom.is_one():
            return fmpq(self.top.leading_coefficient())
        return None

    def factors(self) -> tuple[fmpq, list[tuple[Poly, int]]]:
        """A number, and the irreducible factors with their exponents."""
        (above, upper), (below, lower) = self.top.factor(), self.bottom.factor()
        return above / below, [(f, int(k)) for f, k in upper] + [(f, -int(k)) for f, k in lower]


def primes(value: fmpq) -> list[tuple[Poly, int]]:
    """The factors of a positive rational, which are prime unless they are large."""
    parts = ((fmpz(value.p), 1), (fmpz(value.q), -1))
    return [(ONE * p, side * int(k)) for n, side in parts for p, k in n.factor_smooth(10)]


def combination(target: Ratio, basis: list[Ratio]) -> list[fmpq] | None:
    """The rational weights with which `basis` sums to `target`, using the first that will do."""
    common = ONE
    for ratio in (*basis, target):
        common *= ratio.bottom / common.gcd(ratio.bottom)
    columns = [(ratio.top * (common / ratio.bottom)).to_dict() for ratio in (*basis, target)]
    rows = [[column.get(term, 0) for column in columns] for term in set().union(*columns)]
    reduced, rank = fmpq_mat(rows).rref()
    weights = [fmpq(0)] * len(basis)
    for row in reduced.tolist()[:rank]:
        if (pivot := next(i for i, entry in enumerate(row) if entry)) == len(basis):
            return None
        weights[pivot] = row[-1]
    return weights


class Field:
    """Numbers the atoms of expressions, and goes between those and rational functions."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._places: dict[Expr, int] = {}
        self.atoms: list[Expr] = []
        self._written: dict[str, Expr] = {}

    def generator(self, atom: Expr) -> Poly:
        """The polynomial that is one atom."""
        if atom not in self._places:
            require(len(self.atoms) < len(_GENERATORS), "there are too many atoms")
            self._places[atom] = len(self.atoms)
            self.atoms.append(atom)
        return _GENERATORS[self._places[atom]]

    def atom(self, atom: Expr) -> Ratio:
        """The rational function that is one atom."""
        return Ratio(self.generator(atom))

    def ratio(
        self, expr: Expr, atom: Callable[[Expr], Ratio], known: dict[Expr, Ratio] | None = None
    ) -> Ratio:
        """An expression, from the value of each atom."""

        def rule(node: Expr, *args: Ratio) -> Ratio:
            self.budget.spend(8 + sum(len(arg.top) for arg in args) // 2)
            if not is_arithmetic(node):
                return atom(node)
            if node.op is ops.NUMBER:
                return Ratio(from_fraction(node.data))
            return args[0] ** node.data.offset if node.op is ops.POW else _OPERATORS[node.op](*args)

        return fold(expr, rule, known, lambda node: node.args * is_arithmetic(node))

    def degrees(self, poly: Poly) -> dict[Expr, int]:
        """The highest exponent of each atom that occurs."""
        return {atom: int(k) for atom, k in zip(self.atoms, poly.degrees(), strict=False) if k > 0}

    def groups(self, poly: Poly, atoms: Iterable[Expr]) -> list[tuple[Poly, Poly]]:
        """Each monomial in some atoms, with its coefficient."""
        places = {self._places[atom] for atom in atoms}
        found: dict[tuple[int, ...], dict[tuple[int, ...], fmpq]] = {}
        for exponents, value in poly.terms():
            own = tuple(k if i in places else 0 for i, k in enumerate(exponents))
            found.setdefault(own, {})[exponents] = value
        powers = ((_RING.term(1, own), terms) for own, terms in found.items())
        return [(power, _RING.from_dict(terms) / power) for power, terms in powers]

    def linear(self, poly: Poly, atom: Expr) -> tuple[Poly, Poly] | None:
        """P and Q, if the polynomial is P·atom + Q."""
        if self.degrees(poly).get(atom) != 1:
            return None
        slope = poly.derivative(self._places[atom])
        return slope, poly - slope * self.generator(atom)

    def halves(self, poly: Poly) -> tuple[Poly, Poly]:
        """Two polynomials with positive coefficients, of which it is the second less the first."""
        positive = _RING.from_dict({term: value for term, value in poly.terms() if value > 0})
        return positive - poly, positive

    def polynomial(self, poly: Poly) -> Expr:
        """A polynomial as an expression, with its positive terms first."""
        if (key := poly.str()) not in self._written:
            self.budget.spend(40 * len(poly))
            terms = sorted(self._term(*term) for term in poly.terms())
            self._written[key] = _total([term for _, term in terms])
        return self._written[key]

    def _term(self, exponents: tuple[int, ...], value: fmpq) -> tuple[object, Expr]:
        pairs = zip(self.atoms, exponents, strict=False)
        powers = sorted((simplicity(atom), int(k), atom) for atom, k in pairs if k)
        factors = [atom if k == 1 else atom**k for _, k, atom in powers]
        size = to_fraction(abs(value))
        term = product([number(size.numerator), *factors])
        order = sum(k for _, k, _ in powers), [power[:2] for power in powers]
        term = -term if value < 0 else term
        return order, term if size.denominator == 1 else term / size.denominator

    def factored(self, poly: Poly) -> tuple[fmpq, list[Expr]]:
        """A number, and the powers of the irreducible factors, simplest first."""
        (scale, factors), powers = poly.factor(), []
        for factor, k in factors:
            # Of 1 − x and x − 1, the first is the more usual.
            side = -1 if factor.coeffs()[-1] < 0 else 1
            scale *= side**k
            powers.append(monomial([(self.polynomial(factor * side), int(k))]))
        return scale, sorted(powers, key=simplicity)

    def quotient(self, ratio: Ratio) -> Expr:
        """A rational function as one fraction, with its denominator in factors."""
        if ratio.bottom.is_one():
            return self.polynomial(ratio.top)
        scale, below = self.factored(ratio.bottom)
        whole = lcm(*(int((value / scale).q) for value in ratio.top.coeffs()))
        return self.polynomial(ratio.top * whole / scale) / product([number(whole), *below])

    def product(self, ratio: Ratio) -> Expr:
        """A rational function as one fraction, with both its parts in factors."""
        (upper, above), (lower, below) = map(self.factored, (ratio.top, ratio.bottom))
        scale = to_fraction(upper / lower)
        if scale < 0 and above and above[-1].op is ops.SUB:
            scale, above[-1] = -scale, self.polynomial(-self.ratio(above[-1], self.atom).top)
        top = product([number(abs(scale.numerator)), *above])
        below[:0] = [number(scale.denominator)] * (scale.denominator != 1)
        top = -top if scale < 0 else top
        return top / product(below) if below else top

    def expr(self, ratio: Ratio) -> Expr:
        """A rational function as a sum of transcendental terms, each with its own coefficient."""
        below = self.degrees(ratio.bottom)
        functions = [a for a in self.degrees(ratio.top) if is_transcendental(a) and a not in below]
        if not functions:
            return self.quotient(ratio)
        groups = self.groups(ratio.top, functions)
        parts = [self.product(Ratio(power * rest, ratio.bottom)) for power, rest in groups]
        return _total(sorted(parts, key=simplicity))


def _total(terms: list[Expr]) -> Expr:
    """A sum, in which the terms that start with a minus sign are subtracted."""

    def signed(term: Expr) -> tuple[int, Expr]:
        top, *below = term.args if term.op is ops.DIV else [term]
        if top.op is not ops.NEG:
            return 1, term
        return -1, top.args[0] / below[0] if below else top.args[0]

    return signed_sum(map(signed, terms))
