"""Proofs that add up facts, each times a monomial, with weights from a linear program.

The program starts from the negated goal. A fact joins it when it can cancel a term that stands in
the way of a contradiction, and its own terms then call for others.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from flint import fmpq

from ....kernel.proofs.limits import Budget
from ...solvers.linear import combination
from .certificates import Certificate, Fact, absurd, multiple, negation, number, total
from .polynomials import Monomial, Poly, powers
from .signs import Signs

STRICT = "strict"
"""The row that counts the weight on strict inequalities. A contradiction needs some."""
_ONE = fmpq(1)

Column = tuple[Fact, Monomial, int]
"""A fact, times a monomial, times a sign."""
Need = tuple[Monomial, bool]
"""A monomial that needs cancelling, and whether that takes a positive coefficient."""


class Columns:
    """The facts of a system, by the monomials in them."""

    def __init__(self, facts: Sequence[Fact], signs: Signs, budget: Budget) -> None:
        self._facts, self._signs, self._budget = facts, signs, budget
        self._holders: dict[Monomial, list[Fact]] = defaultdict(list)
        for fact in facts:
            for term in fact.poly.terms:
                self._holders[term].append(fact)

    @cached_property
    def _by_atom(self) -> dict[int | None, list[Monomial]]:
        """Each monomial, under an atom that its multiples cannot do without, if it has one."""
        found = defaultdict(list)
        for term in self._holders:
            needed = (a for a, e in powers(term).items() if e > 0 and not self._signs.nonzero(a))
            found[max(needed, default=None)].append(term)
        return found

    def prove(self, goal: Poly, strict: bool, *, most: int = 0) -> Certificate | None:
        """A certificate from the facts as they stand, or from about `most` multiples of them."""
        if why := self._signs.show(goal, strict):
            return why
        failure = negation(goal, strict)
        columns = self._grown(failure, most)
        if len(columns) == 1 or (found := self._contradiction(columns)) is None:
            return None
        weights, rest = found
        own = weights.pop(0, None)
        why = rest + total(self._certificate(columns[j], weight) for j, weight in weights.items())
        return absurd(failure, why) if own is None else why / number(own)

    def refute(self) -> Certificate | None:
        """A contradiction among the facts themselves."""
        columns = [(f, 0, sign) for f in self._facts for sign in (1, -1)[: 1 + f.equation]]
        if (found := self._contradiction(columns)) is None:
            return None
        return found[1] + total(self._certificate(columns[j], w) for j, w in found[0].items())

    def _grown(self, failure: Fact, most: int) -> list[Column]:
        columns: list[Column] = [(failure, 0, 1)]
        seen, met, rows = set(columns), set[Need](), set(failure.poly.terms)
        # The list grows as it is read, so the multiples nearest to the goal come first.
        for place, column in enumerate(columns):
            if place and 0 < most < len(columns):
                break
            rows.update(term + column[1] for term in column[0].poly.terms)
            for need in self._needs(column, failure):
                if need not in met:
                    met.add(need)
                    found = self._multiples(need, rows) if most else self._plain(need)
                    columns += (fresh := [new for new in dict.fromkeys(found) if new not in seen])
                    seen.update(fresh)
        return columns

    def _needs(self, column: Column, failure: Fact) -> Iterator[Need]:
        fact, by, sign = column
        for term, value in fact.poly.terms.items():
            known, nonzero = self._signs.of(term + by)
            negative = (value > 0) != (sign > 0)
            # A term that is at most zero is harmless, unless strictness has yet to come from it.
            if known != (1 if negative else -1) or not (nonzero or failure.why.strict):
                yield term + by, negative

    def _plain(self, need: Need) -> Iterator[Column]:
        term, positive = need
        for fact in self._holders.get(term, ()):
            if (fact.poly.terms[term] > 0) == positive:
                yield fact, 0, 1
            elif fact.equation:
                yield fact, 0, -1

    def _multiples(self, need: Need, rows: set[Monomial]) -> Iterator[Column]:
        target, positive = need
        have = powers(target)
        terms = [term for atom in (*have, None) for term in self._by_atom.get(atom, ())]
        self._budget.spend(3 + 2 * len(terms))
        for term in terms:
            inside = bool(term)
            for atom, exponent in powers(term).items():
                own = have.get(atom, 0)
                if not (0 < exponent <= own or own <= exponent < 0):
                    inside = False
                    if exponent > 0 and not self._signs.nonzero(atom):
                        break
            else:
                by = target - term
                for fact in self._holders[term]:
                    sign = 1 if (fact.poly.terms[term] > 0) == positive else -1
                    # A multiple that does not divide its target must at least meet a second term.
                    if (fact.equation or sign == self._signs.of(by)[0]) and (
                        inside or not by or sum(m + by in rows for m in fact.poly.terms) > 1
                    ):
                        yield fact, by, sign

    def _contradiction(self, columns: list[Column]) -> tuple[dict[int, fmpq], Certificate] | None:
        """Weights with which the columns, and terms of evident sign, add up to a strict zero."""
        vectors: list[dict[Monomial | str, fmpq]] = []
        rows: dict[Monomial, None] = {}
        for fact, by, sign in columns:
            terms = fact.poly.scaled(sign, by).terms if by or sign < 0 else fact.poly.terms
            rows.update(dict.fromkeys(terms))
            vectors.append(marked(terms, fact.why.strict and self._signs.of(by)[1]))
        slacks = [term for term in rows if self._signs.of(term)[0]]
        for term in slacks:
            sign, nonzero = self._signs.of(term)
            vectors.append(marked({term: fmpq(sign)}, nonzero))
        self._budget.spend(20 + 6 * sum(map(len, vectors)))
        target: dict[Monomial | str, fmpq] = {STRICT: _ONE}
        weights = combination(target, vectors)
        if weights is None:
            return None
        rest = total(
            number(weights.pop(j)) * self._signs.size(term)
            for j, term in enumerate(slacks, len(columns))
            if j in weights
        )
        return weights, rest

    def _certificate(self, column: Column, weight: fmpq) -> Certificate:
        fact, by, sign = column
        if fact.equation:
            return multiple(Poly.term(by, weight * sign), fact.why)
        return number(weight) * self._signs.size(by) * fact.why


def marked(terms: dict[Monomial, fmpq], strict: bool) -> dict[Monomial | str, fmpq]:
    """A column of a program, which is counted if it is strict."""
    vector: dict[Monomial | str, fmpq] = dict(terms.items())
    if strict:
        vector[STRICT] = _ONE
    return vector
