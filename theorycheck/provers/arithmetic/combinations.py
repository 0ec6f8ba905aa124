"""Proofs that add up facts, each times a monomial, with weights from a linear program.

The program starts from the negated goal. A fact joins it when it can cancel a term that stands in
the way of a contradiction, and its own terms then call for others.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from flint import fmpq

from ..solvers.linear import combination
from .certificates import Certificate, Fact, absurd, multiple, negation, number, total
from .polynomials import Monomial, Poly, powers
from .signs import Signs

STRICT = "strict"
"""The row that counts the weight on strict inequalities. A contradiction needs some."""
_MOST_COLUMNS = 250
_ONE = fmpq(1)

Column = tuple[Fact, Monomial, int]
"""A fact, times a monomial, times a sign."""
Need = tuple[Monomial, bool]
"""A monomial that needs cancelling, and whether that takes a positive coefficient."""


class Columns:
    """The facts of a system, by the monomials in them."""

    def __init__(self, facts: Sequence[Fact], signs: Signs) -> None:
        self._facts, self._signs = facts, signs
        self._holders: dict[Monomial, list[Fact]] = defaultdict(list)
        for fact in facts:
            for term in fact.poly.terms:
                self._holders[term].append(fact)

    def prove(
        self, goal: Poly, strict: bool, *, scaled: bool = False, rounds: int = 50
    ) -> Certificate | None:
        """A certificate for a goal. Only if `scaled` are facts multiplied by monomials."""
        if why := self._signs.show(goal, strict):
            return why
        failure = negation(goal, strict)
        columns = self._grown([(failure, 0, 1)], scaled, rounds)
        if (found := self._contradiction(columns)) is None:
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

    def _grown(self, seeds: list[Column], scaled: bool, rounds: int) -> list[Column]:
        columns, fresh = dict.fromkeys(seeds), seeds
        met: set[Need] = set()
        rows: set[Monomial] = set()
        failure = seeds[0][0]
        for _ in range(rounds):
            needs = [need for column in fresh for need in self._needs(column, failure)]
            rows.update(term + by for fact, by, _ in fresh for term in fact.poly.terms)
            fresh = []
            for need in needs:
                if need in met or (scaled and len(columns) > _MOST_COLUMNS):
                    continue
                met.add(need)
                found = self._multiples(need, rows) if scaled else self._plain(need)
                for column in found:
                    if column not in columns:
                        columns[column] = None
                        fresh.append(column)
            if not fresh:
                break
        return list(columns)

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
        for term, facts in self._holders.items():
            inside = bool(term)
            for atom, exponent in powers(term).items():
                own = have.get(atom, 0)
                if not (0 < exponent <= own or own <= exponent < 0):
                    inside = False
                    if exponent > 0 and not self._signs.nonzero(atom):
                        break
            else:
                by = target - term
                for fact in facts:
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
        weights = combination({STRICT: _ONE}, vectors)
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
    vector: dict[Monomial | str, fmpq] = dict(terms.items())
    if strict:
        vector[STRICT] = _ONE
    return vector
