"""Sums of squares, each times a product of facts, from a semidefinite program."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from flint import fmpq

from ..solvers.semidefinite import solve
from .certificates import Certificate, Fact, absurd, multiple, negation, number, total
from .combinations import STRICT, marked
from .polynomials import ONE, Monomial, Poly, degree, monomial
from .steps import Goal
from .systems import System

_MOST_ATOMS = 12
_MOST_FACTS = 14
_LARGEST_BASIS = 40
_MOST_ENTRIES = 1500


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
            found = [
                (m + monomial(atom, k), n + k) for m, n in found for k in steps if n + k <= room
            ]
            del found[_MOST_ENTRIES:]
        return [
            m
            for m, n in sorted(found, key=lambda pair: pair[::-1])
            if power * n + min(degrees) >= self.lowest
        ]


def by_squares(goal: Goal, system: System, spend: Callable[[int], None]) -> Certificate | None:
    """A certificate within the goal's own degrees, or else a little beyond them."""
    system = system.about(goal.poly.degrees)
    atoms = sorted({*goal.poly.degrees, *system.mentions})
    if len(atoms) > _MOST_ATOMS or len(system.facts) > _MOST_FACTS:
        return None
    for box in _boxes(goal.poly, system, atoms):
        if why := _solved(goal, system, box, spend):
            return why
    return None


def _boxes(goal: Poly, system: System, atoms: list[int]) -> Iterator[_Box]:
    degrees = [degree(term) for term in goal.terms]
    yield _Box(goal.degrees, min(degrees), max(degrees))
    if system.facts:
        top = max(*degrees, *(degree(term) for fact in system.facts for term in fact.poly.terms))
        for highest in dict.fromkeys((top, top + top % 2)):
            yield _Box(dict.fromkeys(atoms, highest), 0, highest)


def _solved(
    goal: Goal, system: System, box: _Box, spend: Callable[[int], None]
) -> Certificate | None:
    inside = [fact for fact in system.facts if fact.poly.degrees.keys() <= box.exponents.keys()]
    factors = [*filter(None, map(system.signs.fact, box.exponents))]
    factors += [fact for fact in inside if not fact.equation]
    failure = negation(goal.poly, goal.strict)
    blocks = [(Fact(ONE, number(1)), box.within(ONE, 2))]
    for count in (1, 2, 3):
        more = [(f, basis) for f in _products(factors, count) if (basis := box.within(f.poly, 2))]
        if sum(len(basis) ** 2 for _, basis in [*blocks, *more]) > _MOST_ENTRIES:
            break
        blocks += more
    if len(blocks[0][1]) > _LARGEST_BASIS:
        return None
    blocks = [block for block in blocks if block[1]]
    # No square is evidently positive, so strictness has to come from the facts and signs.
    singles = [failure] + [
        Fact(fact.poly.scaled(1, 2 * term), fact.why * system.signs.size(2 * term))
        for fact, basis in (blocks if goal.strict else ())
        for term in basis
        if fact.why.strict and system.signs.of(term)[1]
    ]
    zeros = [(fact, term) for fact in inside if fact.equation for term in box.within(fact.poly, 1)]
    if len(zeros) > _MOST_ENTRIES:
        return None
    solution = solve(
        {STRICT: fmpq(1)},
        [
            [[f.poly.scaled(1, a + b).terms for b in basis[: i + 1]] for i, a in enumerate(basis)]
            for f, basis in blocks
        ],
        [marked(fact.poly.terms, fact.why.strict) for fact in singles],
        [fact.poly.scaled(1, term).terms for fact, term in zeros],
        spend=spend,
    )
    if solution is None:
        return None
    own, *weights = solution.nonnegative
    parts = [
        Certificate("squares", data=(gram, basis)) * fact.why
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


def _products(factors: list[Fact], count: int) -> Iterator[Fact]:
    for first, *others in combinations(factors, count):
        for other in others:
            first = Fact(first.poly * other.poly, first.why * other.why)
        yield first
