"""Comparing sums term by term.

The gap of the goal is written as one sum, or as a double sum that is symmetric in its indices, and
its term is shown not to be negative. What is no sum is spread over the terms by weights.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import product
from operator import add, mul

from flint import fmpq

from ... import operations as ops
from ...errors import InputError
from ...expr.graph import Rewriter, sides
from ...expr.indices import free_indices
from ...expr.nodes import Expr, Relation
from ...expr.operands import number, zero
from ...expr.sizes import Index, Size
from ...kernel.facts import indices as facts
from ...kernel.proofs.forms import SCALAR, Form, Term
from ...kernel.proofs.signs import gap
from ...kernel.proofs.substitution import at_index, fresh_index
from ...kernel.proofs.theorems import Theorem
from ...operations.arithmetic import paired
from ...operations.binders import FORALL
from ...operations.calculus import STAND_IN, backpropagated, smooth
from ...operations.complexes import IMAG
from ...operations.logic import TRUE, holds, truth
from ..context import Context, subterms, terms_of
from .equations import is_about, reduced
from .sums import Range, range_of, sum_equation, sums_in, term_at


def tangent(whole: Expr, steps: Mapping[Expr, Expr]) -> list[Expr]:
    """How a scalar changes, to first order, with a step in each of some nodes, if it is smooth."""
    stand_ins = {node: Expr(STAND_IN, shape=node.shape, data=node.key) for node in steps}
    restored = Rewriter({stand_in: node for node, stand_in in stand_ins.items()})
    with suppress(InputError):
        function = Rewriter(rule=smooth)(Rewriter(stand_ins)(whole))
        return [
            paired(restored(backpropagated(function, x, number(1))), steps[node])
            for node, x in stand_ins.items()
        ]
    return []


def by_terms(context: Context, goal: Relation) -> Theorem | None:
    """A comparison of sums, from one of their terms."""
    if goal.logical:
        return None
    difference = context.form.gap(goal)
    nodes = [*sums_in(difference), *(node for node in terms_of(goal) if range_of(node))]
    if not nodes:
        return None
    # A term that still has the sums that it came from is no simpler than they were.
    inner = context.knowing()
    fresh = [node for node in nodes if inner.is_new(by_terms, context.form(node))]
    for span in dict.fromkeys(filter(None, map(range_of, fresh))):
        summing = _Summing(inner, goal, span)
        if theorem := summing.concluded(None):
            return theorem
        for indices, term in dict.fromkeys(summing.candidates()):
            with context.budget.share(context.budget.left // 2):
                if theorem := summing.attempted(indices, term):
                    return theorem
    return None


class _Summing:
    def __init__(self, context: Context, goal: Relation, span: Range) -> None:
        self.context, self.goal, self.span = context, goal, span
        self.difference = context.form.gap(goal)
        around = sides(context.around(goal))
        self.first = fresh_index(*span, *around)
        self.second = fresh_index(*span, *around, ops.SIZE(data=Size.of(self.first)))
        self.totals = dict(self._totals())
        """Sums whose value is known, as that of probabilities is, by their atoms."""

    def _totals(self) -> Iterator[tuple[int, Theorem]]:
        context = self.context
        for theorem in (each for each in context.known if each.statement.kind == "="):
            form = context.form(theorem.gap)
            nodes = sums_in(form) if form.sides == SCALAR else []
            if len(nodes) == 1 and range_of(nodes[0]) == self.span and not nodes[0].shape:
                ((((atom, _),), _),) = context.form(nodes[0]).terms
                if is_about(context, theorem, atom):
                    yield atom, theorem

    def _shares(self) -> list[Expr]:
        """Terms whose sum is known to be 1, in the first index."""
        context, shares = self.context, []
        for atom in self.totals:
            node = context.ring.atoms[atom].expr
            value = reduced(context, context.form(node), self.totals.get)[0]
            shares += [term_at(node, self.first) / context.ring.expr(value)] if value.terms else []
        return [*shares, 1 / ops.SIZE(data=self.span[1] - self.span[0])]

    def candidates(self) -> Iterator[tuple[tuple[Index, ...], Form]]:
        """Terms that add up to the gap."""
        form, first, second = self.context.form, self.first, self.second
        shares = self._shares()
        singles = [
            term
            for share in shares
            for term in (self._opened(share, [first]), self._tangent(share))
        ]
        for term in filter(None, singles):
            yield (first,), term
        for share in shares:
            one, other = (self._opened(share, pair) for pair in ([first, second], [second, first]))
            yield (first, second), (one + other) * fmpq(1, 2)
        if self.difference.sides == SCALAR:
            # Two such terms differ by what adds up to 0, as a multiplier of Lagrange does.
            for term, a, b in product(filter(None, singles), shares, shares):
                yield (first,), term + form(a - b)

    def _opened(self, share: Expr, indices: Sequence[Index]) -> Form:
        """The gap, in each of whose terms the first sums give way to their terms."""
        ring, parts = self.context.ring, []
        for term, c in self.difference.terms.items():
            waiting = list(indices)
            part = self._opened_term(term, waiting) * c
            for index in waiting:
                part *= self.context.form(at_index(share, self.first, Size.of(index)))
            parts.append(part)
        return ring.total(parts, self.difference.sides)

    def _opened_term(self, term: Term, waiting: list[Index]) -> Form:
        form, ring = self.context.form, self.context.ring

        def opened(node: Expr) -> Form:
            is_open = waiting and range_of(node) == self.span
            return form(term_at(node, waiting.pop(0)) if is_open else node)

        def spelled(word: Sequence[int], side: Size) -> Form:
            letters = (ring.letters[letter] for letter in word)
            return reduce(mul, (opened(x.node).varied(x.how) for x in letters), ring.identity(side))

        value = spelled(term[1], self.difference.sides[0])
        for number_, exponent in term[0]:
            atom = ring.atoms[number_]
            for _ in range(exponent):
                if atom.word and atom.expr.op is not IMAG:
                    value *= spelled(atom.word, ring.letters[atom.word[0]].sides[0]).trace.real
                else:
                    value *= opened(atom.expr)
            value *= ring.form({(((number_, exponent),) * (exponent < 0), ()): fmpq(1)})
        return value

    def _tangent(self, share: Expr) -> Form | None:
        """The gap's tangent at the values of its sums, which is how Jensen's inequality goes."""
        whole = gap(self.goal)
        nodes = [node for node in subterms([whole]) if range_of(node) == self.span]
        if whole.shape or not nodes:
            return None
        steps = tangent(whole, {node: term_at(node, self.first) - share * node for node in nodes})
        return self.context.form(reduce(add, steps, share * whole)) if steps else None

    def attempted(self, indices: Sequence[Index], term: Form) -> Theorem | None:
        """The goal, from the sign of a term."""
        context = self.context
        body = context.ring.expr(term)
        kind = "<=" if self.goal.kind == "loewner" and not body.shape else self.goal.kind
        each = Relation(kind, zero(body.shape), body)
        if not (free_indices(body) >= {*indices} and context.samples.plausible(each)):
            return None
        formula = FORALL.unchecked(truth(each), TRUE, data=tuple(map(Size.of, indices)))
        if not context.samples.plausible(holds(formula)):
            return None
        total = context.fact(facts.termwise, formula)
        return total and self.concluded(total)

    def concluded(self, total: Theorem | None) -> Theorem | None:
        """The goal, if its gap is that of a theorem, or nothing, by the rules for sums."""
        context = self.context
        form = self.difference - context.form(total.gap) if total else self.difference
        rest, taken, cited = reduced(context, form, self._equation_for)
        if not rest.is_zero or (total is None and self.goal.kind == "<"):
            return None
        if total is None:
            return context.algebra(self.goal, taken, *cited)
        return context.algebra(self.goal, total.gap + taken, total, *cited)

    def _equation_for(self, number_: int) -> Theorem | None:
        return self.totals.get(number_) or sum_equation(self.context, number_)
