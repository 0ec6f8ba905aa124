"""From certificates to theorems."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import add, mul

from flint import fmpq

from ... import operations as ops
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...kernel.facts.equality import denial
from ...kernel.proofs import rules
from ...kernel.proofs.signs import squares
from ...kernel.proofs.theorems import Kernel, Theorem
from ..terms import monomial, rational
from .atoms import atoms_of
from .searching.certificates import Certificate
from .searching.polynomials import ONE, Poly

_FALSE = Relation("<", number(0), number(0))
_LONGEST_STATEMENT = 12
_LONGEST_REASON = 6


@dataclass(frozen=True)
class _Term:
    """A positive number, times powers of expressions of evident sign."""

    coefficient: fmpq
    factors: dict[Expr, int]

    def __mul__(self, other: _Term) -> _Term:
        factors = Counter(self.factors)
        factors.update(other.factors)
        return _Term(self.coefficient * other.coefficient, {f: k for f, k in factors.items() if k})

    @property
    def expr(self) -> Expr:
        return monomial([(rational(self.coefficient), 1), *self.factors.items()])


_UNIT = _Term(fmpq(1), {})


@dataclass(frozen=True)
class _Sum:
    """A certificate in writing: its terms, and the theorems that they cite."""

    terms: list[_Term]
    cited: tuple[Theorem, ...] = ()
    zero: bool = False
    """Whether it is made of equations alone."""
    length: int = 1
    """How many terms it has, counting those in brackets."""

    @staticmethod
    def of(factor: Expr, *cited: Theorem, zero: bool = False) -> _Sum:
        return _Sum([_Term(fmpq(1), {factor: 1})], cited, zero)

    @property
    def expr(self) -> Expr:
        return reduce(add, (term.expr for term in self.terms)) if self.terms else number(0)

    @property
    def whole(self) -> _Term:
        return self.terms[0] if len(self.terms) == 1 else _Term(fmpq(1), {self.expr: 1})


def _cited(parts: Iterable[_Sum]) -> tuple[Theorem, ...]:
    return tuple(dict.fromkeys(theorem for part in parts for theorem in part.cited))


def _total(parts: list[_Sum]) -> _Sum:
    merged: dict[frozenset[tuple[Expr, int]], _Term] = {}
    for term in (term for part in parts for term in part.terms):
        like = merged.get(key := frozenset(term.factors.items()))
        merged[key] = _Term(term.coefficient + like.coefficient, like.factors) if like else term
    zero, length = all(part.zero for part in parts), sum(p.length for p in parts if p.terms)
    return _Sum(list(merged.values()), _cited(parts), zero, length)


def _product(parts: list[_Sum]) -> _Sum:
    if not all(part.terms for part in parts):
        return _Sum([], zero=True)
    *others, longest = sorted(parts, key=lambda part: len(part.terms)) or [_Sum([_UNIT])]
    factor = reduce(mul, (part.whole for part in others), _UNIT)
    terms = [factor * longest.whole] if factor.factors else [factor * t for t in longest.terms]
    length = 1 + sum(part.length - 1 for part in parts)
    return _Sum(terms, _cited(parts), any(part.zero for part in parts), length)


class Writer:
    """Has the kernel check certificates. Its theorems still assume that their terms have values."""

    def __init__(self, kernel: Kernel, goal: Relation) -> None:
        self._kernel, self._atoms, self._goal = kernel, atoms_of(kernel), goal
        self._sums: dict[Certificate, _Sum] = {}

    def theorem(self, why: Certificate) -> Theorem:
        """The goal, from a certificate that stands for its gap."""
        written = self._sum(why)
        done = [theorem for theorem in written.cited if theorem.statement == self._goal]
        return done[0] if done else self._checked(self._goal, written)

    def is_equation(self, why: Certificate) -> bool:
        """Whether a certificate shows that what it stands for is zero."""
        return self._sum(why).zero

    def _checked(self, goal: Relation, written: _Sum) -> Theorem:
        kernel = self._kernel
        strict = {each.gap: each for each in written.cited if each.statement.kind == "<"}
        for equation in written.cited:
            # A certificate cites by the gap, so it cannot tell a < b from a = b.
            if equation.statement.kind == "=" and (clash := strict.get(equation.gap)):
                turned = Relation("=", equation.gap, number(0))
                other = rules.algebra(kernel, turned, -equation.gap, (equation,))
                absurdity = rules.algebra(kernel, _FALSE, clash.gap + other.gap, (clash, other))
                return rules.logic(kernel, goal, (absurdity,))
        return rules.algebra(kernel, goal, written.expr, written.cited)

    def _stated(self, poly: Poly, strict: bool) -> tuple[Relation, _Sum]:
        """A relation, and the multiple of its gap that a polynomial is.

        The goal and its denial keep their own words.
        """
        form, goal = self._kernel.form.ring.form(self._atoms.form(poly).terms), self._goal
        for relation in (goal, denial(goal)) if goal.kind in ("<", "<=") else ():
            gap = self._kernel.form.gap(relation)
            if form.terms and gap.terms.keys() == form.terms.keys():
                term = next(iter(form.terms))
                scale = form.terms[term] / gap.terms[term]
                if scale > 0 and gap * scale == form and (relation.kind == "<") == strict:
                    return relation, _Sum([_Term(scale, {})])
        return self._atoms.relation(poly, strict), _Sum([_UNIT])

    def _citing(self, theorem: Theorem) -> _Sum:
        return _Sum.of(theorem.gap, theorem, zero=theorem.statement.kind == "=")

    def _sum(self, why: Certificate) -> _Sum:
        if why not in self._sums:
            self._sums[why] = self._written(why)
        return self._sums[why]

    def _written(self, why: Certificate) -> _Sum:
        kernel, atoms, data = self._kernel, self._atoms, why.data
        match why.rule:
            case "deferred":
                return self._sum(data())
            case "number":
                return _Sum([_Term(data, {})] if data else [], zero=not data)
            case "square":
                return _Sum([_UNIT]) if data == ONE else _Sum.of(atoms.expr(data) ** 2)
            case "squares":
                gram, basis = data
                used = [i for i in range(len(basis)) if gram[i, i]]
                rows = [[gram[i, j] for j in used] for i in used]
                return _Sum.of(squares(rows, [atoms.expr(Poly.term(basis[i])) for i in used]))
            case "evident":
                return _Sum.of(data)
            case "given":
                return self._citing(data)
            case "supposed":
                relation, scale = self._stated(data, why.strict)
                return _product([scale, self._citing(rules.assume(kernel, relation))])
            case "absurd":
                supposed, contradiction = why.parts
                relation, scale = self._stated(supposed.data, supposed.strict)
                absurdity = self._checked(_FALSE, self._sum(contradiction))
                if relation in absurdity.assumptions:
                    absurdity = rules.suppose(kernel, relation, absurdity)
                theorem = rules.logic(kernel, denial(relation), (absurdity,))
                return _product([scale, self._citing(theorem)])
            case "fact":
                fact, terms = (
                    data[0],
                    tuple(atoms.expr(t) if isinstance(t, Poly) else t for t in data[1]),
                )
                theorem, premises = (
                    rules.fact(kernel, fact.name, terms),
                    fact.instance(terms).premises,
                )
                lemmas = tuple(map(self._checked, premises, map(self._sum, why.parts)))
                return self._citing(rules.cut(kernel, theorem, lemmas) if lemmas else theorem)
        return self._combined(why, [self._sum(part) for part in why.parts])

    def _combined(self, why: Certificate, parts: list[_Sum]) -> _Sum:
        if why.rule == "sum":
            return _total(parts)
        if why.rule == "product":
            return _product(parts)
        first = parts[0]
        if why.rule == "quotient":
            below = parts[1].whole
            over = _Term(1 / below.coefficient, {f: -k for f, k in below.factors.items()})
            return _product([first, _Sum([over], parts[1].cited)])
        if why.rule == "multiple":
            factor = _Sum.of(self._atoms.expr(why.data)) if why.data else _total([])
            return _product([factor, first])
        if why.rule == "part":
            value = ops.TRACE.unchecked(first.expr) if first.expr.shape else first.expr
            return _Sum.of(why.data(value), *first.cited, zero=first.zero)
        # The sign of an atom is used again and again, so it gets a line sooner.
        long = first.length > (_LONGEST_REASON if len(why.data) > 1 else 1)
        if not long or len(why.data) > _LONGEST_STATEMENT or first.zero:
            return first
        line = self._atoms.relation(why.data, why.strict)
        if line.rhs == first.expr or self._stated(why.data, why.strict)[0] == self._goal:
            return first
        return self._citing(self._checked(line, first))
