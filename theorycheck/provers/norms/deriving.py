"""Proving a bound that was chosen: its law, with the bounds of its parts put in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add

from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number, number
from ...kernel.proofs.limits import Rejected
from ...kernel.proofs.signs import Signs
from ...kernel.proofs.theorems import Theorem
from ...operations.elementary import sqrt
from ...operations.piecewise import maximum
from .. import arithmetic
from ..context import Context, needed
from ..solvers.linear import combination
from ..terms import product, rational, signed_sum
from .bounds import Bound
from .laws.statements import Greatest, Image, Law, Part, Reason, Term
from .quantities import Matrix
from .values import ROUNDING


class Deriver:
    """Proves each bound once. Side conditions go to the other provers of `context`."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._theorems: dict[Bound, Theorem] = {}
        self._facts: dict[tuple[object, ...], Theorem] = {}

    def level(self, bound: Bound) -> Expr:
        """The other side of a bound."""
        if not bound.law:
            self.context.learn(*map(self.theorem, bound.parts))
            return bound.key[0].expr
        statement = self.theorem(bound).statement
        return statement.rhs if bound.key[1] > 0 else statement.lhs

    def theorem(self, bound: Bound) -> Theorem:
        """A bound that has a law, with its quantity alone on one side."""
        if bound not in self._theorems:
            theorem = self.unsolved(bound)
            if not isinstance(bound.law, Greatest):
                theorem = self._solved(bound, theorem)
            self._theorems[bound] = theorem
        return self._theorems[bound]

    def unsolved(self, bound: Bound) -> Theorem:
        """A bound that has a law, with its quantity still in the product that the law has it in."""
        assert bound.law
        if isinstance(bound.law, Greatest):
            return self._greatest(bound, bound.law)
        (head, side), rest = bound.key, []
        summands, cited = self._law(bound.law)
        for term, parts in _grouped(bound):
            own = [head.expr] * term.factors.count(head)
            summands += self._replaced(term, own, parts, cited)
            levels = [*map(self.level, parts), *own]
            if own:
                solved = self._tidy(term.written(levels))
            else:
                rest.append((side * term.sign, self._tidy(term.written(levels))))
        goal = _ordered(solved, self._tidy(signed_sum(rest)), side)
        if cited and cited[0].statement == goal:
            return cited[0]
        return needed(self.context.algebra(goal, reduce(add, summands or [number(0)]), *cited))

    def _solved(self, bound: Bound, theorem: Theorem) -> Theorem:
        (head, side), context = bound.key, self.context
        term, parts = next(each for each in _grouped(bound) if head in each[0].factors)
        level = theorem.statement.rhs if side > 0 else theorem.statement.lhs
        power = product([head.expr] * term.factors.count(head))
        divisor = self._tidy(term.written(map(self.level, parts)))
        if not is_number(divisor, 1):
            positive = needed(arithmetic.prove(context, divisor > 0, [theorem]))
            context.learn(positive)
            goal = _ordered(power, level := self._tidy(level / divisor), side)
            theorem = needed(context.algebra(goal, theorem.gap / positive.gap, theorem, positive))
        if power == head.expr:
            return theorem
        goal = _ordered(head.expr, self._tidy(sqrt(level)), side)
        return needed(arithmetic.prove(context, goal, [theorem]))

    def reasons(self, law: Law) -> list[Theorem]:
        """The theorems that a law rests on."""
        cited: list[Theorem] = []
        for reason in law.reasons:
            cited.append(self._reason(reason, cited))
        return cited

    def _law(self, law: Law) -> tuple[list[Expr], list[Theorem]]:
        """Multiples of the gaps of the reasons that add up to the law."""
        cited, form = self.reasons(law), self.context.form
        terms = ((t.sign, t.written(q.expr for q in t.factors)) for t in law.terms)
        free = [place for place, each in enumerate(cited) if each.statement.kind == "="]
        scalar = [form(each.gap).terms if each.gap.shape is None else {} for each in cited]
        weights = combination(form(signed_sum(terms)).terms, scalar, free=free)
        if weights is None:
            raise Rejected("a law does not follow from its reasons")
        summands = [product([rational(c), cited[j].gap]) for j, c in weights.items()]
        return summands, [cited[j] for j in weights]

    def _reason(self, reason: Reason, earlier: Sequence[Theorem]) -> Theorem:
        if isinstance(reason, Theorem):
            return reason
        if isinstance(reason, Relation):
            return needed(arithmetic.prove(self.context, reason, earlier))
        if reason not in self._facts:
            fact, terms = reason[0], _written(reason[1:])
            self._facts[reason] = needed(self.context.fact(fact, *terms, using=earlier))
        return self._facts[reason]

    def _replaced(
        self, term: Term, own: list[Expr], parts: list[Bound], cited: list[Theorem]
    ) -> Iterator[Expr]:
        """What a product gains as each factor in turn gives way to its bound."""

        def evident(scalar: Expr) -> Expr:
            if not Signs({})(scalar):
                cited.append(needed(self.context.prove(scalar >= 0)))
            return scalar

        def replaced(part: Bound) -> Expr:
            if term.sign < 0 or part.key[0].is_signed:
                return evident(self.level(part))
            return part.key[0].expr + self.theorem(part).gap

        moving = [part for part in parts if part.law]
        fixed = [term.weight, *own, *(part.key[0].expr for part in parts if not part.law)]
        for place, part in enumerate(moving):
            cited.append(self.theorem(part))
            later = [*fixed, *(other.key[0].expr for other in moving[place + 1 :])]
            others = [*map(replaced, moving[:place]), *map(evident, later)]
            yield product([*others, self.theorem(part).gap])

    def _greatest(self, bound: Bound, law: Greatest) -> Theorem:
        """By the one branch that is greatest at all the points, if it provably is."""
        (reason,), parts = law.reasons, bound.parts
        assert isinstance(reason, tuple)
        known = [self.theorem(part) for part in parts if part.law]
        if isinstance(law, Image):
            options = [self.level(parts[0])]
        else:
            levels = {p: self._tidy(signed_sum([(p.key[1], self.level(p))])) for p in parts}
            close = law.side * bound.price - ROUNDING * bound.peak
            dominant = [levels[p] for p in parts if not (p.key[1] * p.price < close).any()]
            options = [*dominant[:1], maximum(levels.values())]
        for level in options:
            fact, terms = reason[0], [level, *_written(reason[1:])]
            scalars = (each for each in fact.instance(terms).premises if each.kind != "loewner")
            proofs = [arithmetic.prove(self.context, premise, known) for premise in scalars]
            if all(proofs):
                return needed(self.context.fact(fact, *terms, using=filter(None, proofs)))
        return needed(None)

    def _tidy(self, scalar: Expr) -> Expr:
        value = self.context.form(scalar).number
        return scalar if value is None else rational(value)


def _grouped(bound: Bound) -> Iterator[tuple[Term, list[Bound]]]:
    """Each term of the law, with the bounds on its factors."""
    assert bound.law
    parts = iter(bound.parts)
    for term in bound.law.terms:
        yield term, [next(parts) for q in term.factors if q is not bound.key[0]]


def _ordered(quantity: Expr, level: Expr, side: int) -> Relation:
    return quantity <= level if side > 0 else level <= quantity


def _written(terms: Sequence[object]) -> list[object]:
    return [term.expr if isinstance(term, Matrix | Part) else term for term in terms]
