"""Noncommutative polynomials in matrices, reduced by the equations that their letters obey."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ..expr.sizes import Size
from .ratios import Ratio
from .scalars import Scalars
from .words import (
    Letter,
    Word,
    commuted,
    cyclic_form,
    is_gram,
    order,
    rotations,
    scalar_span,
    spelled,
    transposed,
)

Term = tuple[Word, Ratio]


@dataclass(frozen=True)
class Matrix:
    """A sum of words with scalar coefficients, leading word first. Equal sums compare equal."""

    rows: Size
    columns: Size
    terms: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Rule:
    """The equation `lead * word + rest = 0`, read as a way to remove `word`."""

    word: Word
    lead: Ratio
    rest: tuple[Term, ...]


class Matrices:
    """The arithmetic of one proof. Each rewriting step replaces a term by an equal sum."""

    def __init__(self, scalars: Scalars) -> None:
        self.scalars = scalars
        self._rules: dict[Letter, list[Rule]] = defaultdict(list)

    def identity(self, size: Size) -> Matrix:
        """The identity matrix."""
        return Matrix(size, size, (((), self.scalars.one),))

    def single(self, letter: Letter) -> Matrix:
        """One letter."""
        return self.reduced(letter.rows, letter.columns, [((letter,), self.scalars.one)])

    def add(self, *parts: Matrix) -> Matrix:
        """The sum of matrices of one shape."""
        terms = [term for part in parts for term in part.terms]
        self.scalars.budget.spend(len(terms) // 4)
        return _collected(parts[0].rows, parts[0].columns, terms)

    def subtract(self, left: Matrix, right: Matrix) -> Matrix:
        """The difference."""
        return self.add(left, self.scale(-self.scalars.one, right))

    def scale(self, factor: Ratio, matrix: Matrix) -> Matrix:
        """A scalar multiple."""
        terms = [(word, value * factor) for word, value in matrix.terms]
        return _collected(matrix.rows, matrix.columns, terms)

    def multiply(self, first: Matrix, *others: Matrix) -> Matrix:
        """The product, expanded."""
        for other in others:
            self.scalars.budget.spend(len(first.terms) * len(other.terms))
            terms = [(u + v, a * b) for u, a in first.terms for v, b in other.terms]
            first = self.reduced(first.rows, other.columns, terms)
        return first

    def transpose(self, matrix: Matrix) -> Matrix:
        """The transpose."""
        terms = [(transposed(word), value) for word, value in matrix.terms]
        return self.reduced(matrix.columns, matrix.rows, terms)

    def simplified(self, matrix: Matrix) -> Matrix:
        """The matrix with all that is known by now applied to its words and coefficients."""
        terms = self.reduced(matrix.rows, matrix.columns, matrix.terms).terms
        simple = [(word, self.scalars.simplified(value)) for word, value in terms]
        return _collected(matrix.rows, matrix.columns, simple)

    def know_rule(self, word: Word, equal: Iterable[Term]) -> None:
        """Record that a word equals a sum of lower ones."""
        self._rules[word[0]].append(Rule(word, -self.scalars.one, tuple(equal)))

    def know_equal(self, left: Matrix, right: Matrix) -> None:
        """Record an equation, and its transpose, as rules for their leading words."""
        zero = self.subtract(left, right)
        for form in (self.simplified, self.transpose):
            terms = form(zero).terms
            if terms and (word := terms[0][0]):
                self._rules[word[0]].append(Rule(word, terms[0][1], terms[1:]))

    def reduced(self, rows: Size, columns: Size, terms: Iterable[Term]) -> Matrix:
        """A sum of terms to which no rule applies, with 1×1 stretches moved out as scalars."""
        pending, done = list(terms), []
        while pending:
            word, value = pending.pop()
            self.scalars.budget.spend(1 + len(word) // 4)
            word = commuted(word)
            if (replacement := self._rewritten(word, value)) is not None:
                pending += replacement
            elif span := scalar_span(word):
                entry = self._trace(word[span], self.scalars.one)
                pending.append((word[: span.start] + word[span.stop :], value * entry))
            else:
                done.append((word, value))
        return _collected(rows, columns, done)

    def trace(self, matrix: Matrix) -> Ratio:
        """The trace, as a sum of atoms that are each the trace of one word."""
        total = self.scalars.zero
        for word, value in matrix.terms:
            total += self._trace(word, value) if word else value * self.scalars.size(matrix.rows)
        return total

    def _trace(self, word: Word, value: Ratio) -> Ratio:
        total, pending = self.scalars.zero, [(word, value, word[0].rows)]
        while pending:
            word, value, size = pending.pop()
            self.scalars.budget.spend(len(word) ** 2 // 4)
            form = cyclic_form(word)
            for turned in rotations(word):
                terms = self._rewritten(turned, value)
                # A rule such as BA = AB could otherwise turn the same word round for ever.
                if terms is not None and all(order(cyclic_form(w)) < order(form) for w, _ in terms):
                    pending += [(w, v, turned[0].rows) for w, v in terms]
                    break
            else:
                total += value * (self._trace_atom(form) if form else self.scalars.size(size))
        return total

    def _trace_atom(self, word: Word) -> Ratio:
        atom = self.scalars.atom(word, lambda: rf"\mathrm{{tr}}\left({spelled(word)}\right)")
        if any(is_gram(w) or (w[0].psd and is_gram(w[1:])) for w in rotations(word)):
            self.scalars.know(atom)
        return atom

    def _rewritten(self, word: Word, value: Ratio) -> list[Term] | None:
        """What the first rule that applies makes of a term."""
        for start, letter in enumerate(word):
            for rule in self._rules.get(letter, ()):
                stop = start + len(rule.word)
                if word[start:stop] != rule.word:
                    continue
                factor = -value / rule.lead
                # The lead may be zero, so the rule must not bring in a division by it.
                if factor.bottom.is_one or not value.bottom.rem(factor.bottom):
                    return [(word[:start] + w + word[stop:], v * factor) for w, v in rule.rest]
        return None


def _collected(rows: Size, columns: Size, terms: Iterable[Term]) -> Matrix:
    sums: dict[Word, Ratio] = {}
    for word, value in terms:
        sums[word] = sums[word] + value if word in sums else value
    words = sorted((word for word in sums if sums[word]), key=order, reverse=True)
    return Matrix(rows, columns, tuple((word, sums[word]) for word in words))
