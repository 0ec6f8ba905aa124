"""The equations that follow from some others, by Buchberger's completion for words.

It need not end, so the shortest overlaps come first and the budget stops it.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import count

from flint import fmpq

from ....kernel.proofs.forms import IMAGINARY, SCALAR, Form, Term, Word, merged
from ....kernel.proofs.theorems import Theorem
from ...context import Context
from ...solvers.semidefinite import halved, solve
from ...terms import bare
from ..lemmas import Lemma, stated, term
from .multiples import Multiple, multiples_with, quotient, rank, vanishing

_MOST_RULES = 80
_LONGEST_OVERLAP = 12


class Ideal:
    """Rules that rewrite the leading term of an equation as the rest of it.

    `joints` are words that the normal form itself shortens, and so overlap with rules too.
    """

    def __init__(self, context: Context, equations: Iterable[Lemma], joints: list[Word]) -> None:
        self._context, self._ring, self._joints = context, context.ring, joints
        self._rank = cache(partial(rank, context.ring))
        self.rules: dict[Lemma, Term] = {}
        self._waiting: list[tuple[int, int, list[Multiple]]] = []
        self._ticket, self._one = count(), context.ring.number(1)
        for equation in equations:
            # The factor is left unexpanded, so that it cancels a denominator.
            factor = bare(self._ring, (equation.form.cleared()[1], ()))
            self._wait(0, Multiple(equation, factor, self._one))

    def grow(self) -> bool:
        """Add a rule, or return False if there is no other to add."""
        while self._waiting and len(self.rules) < _MOST_RULES:
            parts = heapq.heappop(self._waiting)[2]
            form = self._ring.total((part.form for part in parts), parts[0].form.sides)
            form, steps = self.reduced(form)
            if form.terms:
                self._add(form, [*parts, *(step * fmpq(-1) for step in steps)])
                return True
        return False

    def reduced(self, form: Form) -> tuple[Form, list[Multiple]]:
        """A form that no rule rewrites, and the multiples that were taken from it."""
        steps, normal = [], set[Term]()
        while self.rules and (rest := form.terms.keys() - normal):
            self._ring.budget.spend(len(rest) // 2)
            lead = max(rest, key=self._rank)
            lowering = (m for m in self._multiples(lead, form) if self._lead(m.form) == lead)
            if multiple := next(lowering, None):
                factor = form.terms[lead] / multiple.form.terms[lead]
                form -= multiple.form * factor
                steps.append(multiple * factor)
            else:
                normal.add(lead)
        return form, steps

    def explaining(self, form: Form) -> list[Multiple] | None:
        """Multiples that add up to a form. Rules are added until they are enough."""
        while True:
            rest, steps = self.reduced(form)
            if not rest.terms:
                return steps
            if form.sides == SCALAR and (multiples := self.spanning(rest.terms, rest)):
                columns = [multiple.form.terms for multiple in multiples]
                if found := solve(rest.terms, free=columns, spend=halved(self._ring.budget)):
                    return steps + [m * c for m, c in zip(multiples, found.free, strict=True) if c]
            if not sum(self.grow() for _ in range(1 + len(self.rules) // 4)):
                return None

    def spanning(self, terms: Iterable[Term], like: Form) -> list[Multiple]:
        """Multiples enough to rewrite any sum of these terms.

        A trace may be rewritten at several places with different results, so each is kept.
        """
        if not self.rules:
            return []
        found: dict[Form, Multiple] = {}
        if like.sides == SCALAR:
            square = (rule for rule in self.rules if rule.form.sides[0] == rule.form.sides[1])
            found = {m.form: m for m in (Multiple(r, *[self._one] * 3) for r in square)}
        queue = list(dict.fromkeys([*terms, *(each for form in found for each in form.terms)]))
        seen = set(queue)
        for each in queue:
            for multiple in self._multiples(each, like):
                lead = self._lead(multiple.form)
                if lead is None or self._rank(lead)[:2] > self._rank(each)[:2]:
                    continue
                if found.setdefault(multiple.form, multiple) is multiple:
                    queue += (other for other in multiple.form.terms if other not in seen)
                    seen.update(multiple.form.terms)
                if lead == each and (multiple.outer is None or self._has_vectors(each)):
                    break
        return list(found.values())

    def _multiples(self, target: Term, like: Form) -> Iterator[Multiple]:
        self._ring.budget.spend(2 + len(self.rules))
        single = bare(self._ring, target, like.sides)
        for rule, lead in self.rules.items():
            yield from multiples_with(rule, lead, single)

    def _has_vectors(self, term: Term) -> bool:
        matrices, letters = self._rank(term)[:2]
        return bool(matrices < letters)

    def _lead(self, form: Form) -> Term | None:
        return max(form.terms, key=self._rank, default=None)

    def _wait(self, length: int, *parts: Multiple) -> None:
        if length <= _LONGEST_OVERLAP:
            heapq.heappush(self._waiting, (length, next(self._ticket), list(parts)))

    def _add(self, form: Form, parts: list[Multiple]) -> None:
        context, ring, one = self._context, self._ring, self._one
        scale = self._scale(form)
        monic = form * scale

        def derive() -> Theorem | None:
            certificate, cited = vanishing(parts, form)
            written = certificate if scale == one else ring.expr(scale) * certificate
            return context.algebra(stated(monic, "="), written, *cited)

        first = parts[0].equation
        rule = first if first.form == monic else Lemma(monic, derive)
        monomial, word = lead = max(monic.terms, key=self._rank)
        for other, theirs in list(self.rules.items()):
            single = bare(ring, theirs, other.form.sides)
            if any(self._lead(m.form) == theirs for m in multiples_with(rule, lead, single)):
                del self.rules[other]
                self._wait(0, Multiple(other, one, one))
        self.rules[rule] = lead
        for other in self.rules:
            self._overlap(rule, other)
            if other is not rule:
                self._overlap(other, rule)
        for atom, _ in monomial:
            if ring.atoms[atom].order:
                self._wait(len(word), Multiple(rule, term(ring, ((atom, 1),)), one))
        for joint in self._joints if word else ():
            for shared in range(1, min(len(joint) - 1, len(word)) + 1):
                length = len(word) + len(joint) - shared
                if word[-shared:] == joint[:shared]:
                    self._wait(length, Multiple(rule, one, ring.word(joint[shared:])))
                if word[:shared] == joint[-shared:]:
                    self._wait(length, Multiple(rule, ring.word(joint[:-shared]), one))

    def _scale(self, form: Form) -> Form:
        """What makes the leading coefficient 1, and cancels common factors that are not 0."""
        lead = max(form.terms, key=self._rank)
        common = ((a, min(dict(m).get(a, 0) for m, _ in form.terms)) for a, _ in lead[0])
        cancelled = tuple(
            (atom, -exponent)
            for atom, exponent in common
            if exponent and (atom, exponent) != IMAGINARY
            if self._context.prove(abs(self._ring.atoms[atom].expr) > 0, quick=True)
        )
        return Form(self._ring, {(cancelled, ()): 1 / form.terms[lead]})

    def _overlap(self, first: Lemma, second: Lemma) -> None:
        """Queue the differences of two rules, where the second's word starts in the first's."""
        ring, (mine, head), (theirs, tail) = self._ring, self.rules[first], self.rules[second]
        ring.budget.spend(2 + len(head))
        both = tuple(
            sorted({**dict(mine), **{a: max(e, dict(mine).get(a, 0)) for a, e in theirs}}.items())
        )
        if not tail and (second.form.sides != SCALAR or both == merged(mine, theirs)):
            return
        if not head and first.form.sides != SCALAR:
            return
        left, other_left = (quotient(both, own) or () for own in (mine, theirs))
        for start in range(first is second, len(head)) if tail else [0] * (first is not second):
            shared = min(len(head) - start, len(tail))
            if head[start : start + shared] == tail[:shared]:
                before, beyond, after = head[:start], tail[shared:], head[start + shared :]
                self._wait(
                    len(head) + len(beyond) + sum(e for _, e in both),
                    Multiple(first, term(ring, left), term(ring, (), beyond)),
                    Multiple(second, -term(ring, other_left, before), term(ring, (), after)),
                )
