"""Multiples of an equation, and finding one that starts with a given term."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from flint import fmpq

from ....expr.nodes import Expr
from ....kernel.proofs.forms import SCALAR, Form, Monomial, Term, Word, merged
from ....kernel.proofs.rings import Ring
from ....kernel.proofs.theorems import Theorem
from ....operations import TRACE
from ....operations.complexes import real
from ...terms import bare, times, total
from ..lemmas import Lemma, term


@dataclass(frozen=True)
class Multiple:
    """`left` · equation · `right`, or else `outer` times the real part of the trace of that."""

    equation: Lemma
    left: Form
    right: Form
    outer: Form | None = None

    @cached_property
    def form(self) -> Form:
        inner = self.left * self.equation.form * self.right
        return inner if self.outer is None else self.outer * inner.trace.real

    @property
    def expr(self) -> Expr:
        written = self.left.ring.expr
        inner = times(written(self.left), self.equation.gap, written(self.right))
        if self.outer is None:
            return inner
        return times(real(TRACE(inner) if inner.shape else inner), written(self.outer))

    def __mul__(self, factor: fmpq) -> Multiple:
        return replace(self, left=self.left * factor)


def vanishing(multiples: Iterable[Multiple], like: Form) -> tuple[Expr, list[Theorem]]:
    """A certificate for the sum of some multiples, and the theorems that it cites."""
    gathered: dict[object, Multiple] = {}
    for each in multiples:
        key = each.equation, each.left.sides, each.right, each.outer
        gathered[key] = (
            replace(each, left=each.left + gathered[key].left) if key in gathered else each
        )
    kept = [each for each in gathered.values() if each.left.terms]
    cited = dict.fromkeys(each.equation.theorem for each in kept)
    return total((each.expr for each in kept), like), list(cited)


def rank(ring: Ring, term: Term) -> tuple[Any, ...]:
    """A term's place in the order that rewriting descends: by length, then as in a dictionary.

    Vectors count last, so that words with xyᵀ in them, whose products fall apart, are kept.
    """
    monomial, word = term
    factors = [(len(w := ring.atoms[atom].word), w, atom, e) for atom, e in monomial]
    parts = [(word, 1), *((cycle, e) for _, cycle, _, e in factors)]
    letters = sum(len(part) * e for part, e in parts)
    vectors = sum(any(ring.letters[x].thin) * e for part, e in parts for x in part)
    degree = sum(e for _, e in monomial)
    return letters - vectors, letters, len(word), word, degree, sorted(factors, reverse=True)


def quotient(monomial: Monomial, divisor: Monomial) -> Monomial | None:
    """The quotient, if it has no negative exponent."""
    rest = merged(monomial, tuple((atom, -e) for atom, e in divisor)) if divisor else monomial
    return None if any(e < 0 for _, e in rest) else rest


def places(word: Word, part: Word) -> Iterator[int]:
    """Where a word that is not empty starts in another."""
    first, size = part[0], len(part)
    return (i for i, x in enumerate(word) if x == first and word[i : i + size] == part)


def multiples_with(equation: Lemma, lead: Term, target: Form) -> Iterator[Multiple]:
    """The multiples in which the term `lead` of an equation becomes the one term of `target`."""
    ring, ((monomial, word),), part = target.ring, target.terms, lead[1]
    if (rest := quotient(monomial, lead[0])) is None:
        return
    one = ring.number(1)

    def outside(monomial: Monomial) -> Form:
        return bare(ring, (monomial, word), target.sides)

    if not part:
        if equation.form.sides == SCALAR or (not word and equation.form.sides == target.sides):
            yield Multiple(equation, outside(rest), one)
        return
    for place in places(word, part):
        after = term(ring, (), word[place + len(part) :])
        yield Multiple(equation, term(ring, rest, word[:place]), after)
        break
    for atom, _ in rest:
        if len(cycle := ring.atoms[atom].word) >= len(part):
            for place in places(cycle + cycle[: len(part) - 1], part):
                after = term(ring, (), (cycle[place:] + cycle[:place])[len(part) :])
                outer = outside(merged(rest, ((atom, -1),)))
                is_real = ring.trace(cycle, ring.letters[cycle[0]].sides[0]).real.terms
                unit = one if (((atom, 1),), ()) in is_real else ring.i
                yield Multiple(equation, unit, after, outer)
