"""Sums of squares, each times a product of facts, from a semidefinite program."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from ...solvers.semidefinite import halved, separated, solve
from .certificates import Certificate, Fact, absurd, multiple, negation, number, square, total
from .combinations import STRICT, marked
from .polynomials import ONE, Monomial, Poly, degree, monomial
from .steps import Goal
from .systems import System

_MOST_ATOMS = 12
_MOST_FACTS = 14
_LARGEST_BASIS = 40
_MOST_ENTRIES = 1500
_SHORT = 12


_Block = tuple[Fact, list[Monomial]]


class _Box(NamedTuple):
    """The monomials that a certificate may use, by their exponents and total degree."""

    exponents: dict[int, int]
    lowest: int
    highest: int

    def within(self, poly: Poly, power: int) -> list[Monomial]:
        """The monomials whose `power`, times the polynomial, stays in the box."""
        degrees = [degree(term) for term in poly.terms]
        room = (self.highest - max(degrees)) // power
        found = [(0, 0)] if room >= 0 else []
        for atom, limit in self.exponents.items():
            steps = range((limit - poly.degrees.get(atom, 0)) // power + 1)
            grown = ((n + k, m + monomial(atom, k)) for n, m in found for k in steps)
            found = [pair for pair in grown if pair[0] <= room][:_MOST_ENTRIES]
        return [m for n, m in sorted(found) if power * n + min(degrees) >= self.lowest]


def by_squares(goal: Goal, system: System) -> Certificate | None:
    """A certificate within the goal's own degrees, or else a little beyond them."""
    system = system.about(goal.poly.degrees)
    attempts = (_solved(goal, system, box) for box in _boxes(goal.poly, system))
    return next(filter(None, attempts), None)


def _boxes(goal: Poly, system: System) -> Iterator[_Box]:
    if len(goal.degrees) > _MOST_ATOMS:
        return
    yield _Box(goal.degrees, min(map(degree, goal.terms)), goal.degree)
    atoms = sorted({*goal.degrees, *system.mentions})
    atoms = atoms if len(atoms) <= _MOST_ATOMS else sorted(goal.degrees)
    if inside := [fact.poly for fact in system.facts if fact.poly.degrees.keys() <= {*atoms}]:
        top = max(poly.degree for poly in (goal, *inside))
        for highest in dict.fromkeys((top, top + top % 2)):
            yield _Box(dict.fromkeys(atoms, highest), 0, highest)


def _blocks(facts: list[Fact], system: System, box: _Box) -> list[_Block]:
    """Products of up to three facts and signs, each with the monomials to square beside it."""
    factors = [*filter(None, map(system.signs.fact, box.exponents)), *facts]
    blocks = [(Fact(ONE, number(1)), box.within(ONE, 2))]
    if len(blocks[0][1]) > _LARGEST_BASIS:
        return []
    for count in (1, 2, 3):
        system.budget.spend(comb(len(factors), count) * (10 + 5 * len(box.exponents)))
        more = [(fact, box.within(fact.poly, 2)) for fact in _products(factors, count)]
        if sum(len(basis) ** 2 for _, basis in [*blocks, *more]) > _MOST_ENTRIES:
            break
        blocks += more
    return [block for block in blocks if block[1]]


def _positive(facts: list[Fact], blocks: list[_Block], system: System, box: _Box) -> Iterator[Fact]:
    """Where strictness can come from, since no sum of squares is evidently positive."""
    for fact, basis in blocks:
        for term in basis:
            if fact.why.strict and system.signs.of(term)[1]:
                yield Fact(fact.poly.scaled(1, 2 * term), fact.why * system.signs.size(2 * term))
    for fact in facts:
        if fact.why.strict and box.within(squared := fact.poly * fact.poly, 2):
            yield Fact(squared, fact.why**2)


def _solved(goal: Goal, system: System, box: _Box) -> Certificate | None:
    inside = [fact for fact in system.facts if fact.poly.degrees.keys() <= box.exponents.keys()]
    inside = sorted(inside, key=lambda fact: (fact.poly.degree, len(fact.poly)))[:_MOST_FACTS]
    blocks = _blocks([fact for fact in inside if not fact.equation], system, box)
    failure = negation(goal.poly, goal.strict)
    singles = [failure, *(_positive(inside, blocks, system, box) if goal.strict else ())]
    zeros = [(fact, term) for fact in inside if fact.equation for term in box.within(fact.poly, 1)]
    if not blocks or len(zeros) > _MOST_ENTRIES:
        return None
    system.budget.spend(sum(len(fact.poly) * len(basis) ** 2 for fact, basis in blocks))
    solution = solve(
        {STRICT: fmpq(1)},
        [
            [[f.poly.scaled(1, a + b).terms for b in basis[: i + 1]] for i, a in enumerate(basis)]
            for f, basis in blocks
        ],
        [marked(fact.poly.terms, fact.why.strict) for fact in singles],
        [fact.poly.scaled(1, term).terms for fact, term in zeros],
        spend=halved(system.budget),
    )
    if solution is None:
        return None
    own, *weights = solution.nonnegative
    parts = [
        _squares(gram, basis) * fact.why
        for gram, (fact, basis) in zip(solution.grams, blocks, strict=True)
        if any(gram.entries())
    ]
    parts += [number(w) * fact.why for w, fact in zip(weights, singles[1:], strict=True) if w]
    parts += [
        multiple(Poly.term(term, weight), fact.why)
        for weight, (fact, term) in zip(solution.free, zeros, strict=True)
        if weight
    ]
    return total(parts) / number(own) if own else absurd(failure, total(parts))


def _squares(gram: fmpq_mat, basis: list[Monomial]) -> Certificate:
    """A quadratic form, as separate squares if their numbers stay short."""
    parts = []
    for pivot, row in separated(gram):
        if any(c.height_bits() > _SHORT for c in (pivot, *row)):
            return Certificate("squares", data=(gram, basis))
        line = Poly({term: c for term, c in zip(basis, row, strict=True) if c})
        parts.append(number(pivot) * square(line))
    return total(parts)


def _products(factors: list[Fact], count: int) -> Iterator[Fact]:
    for first, *others in combinations(factors, count):
        for other in others:
            first = Fact(first.poly * other.poly, first.why * other.why)
        yield first
