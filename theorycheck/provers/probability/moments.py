"""Comparing expectations: by a tangent at the means, or from inequalities between moments."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations

from ...expr.graph import Rewriter, walk
from ...expr.indices import free_indices, is_random
from ...expr.nodes import Expr, Relation
from ...expr.operands import number, zero
from ...kernel.facts import probability as facts
from ...kernel.proofs.forms import Form
from ...kernel.proofs.signs import gap
from ...kernel.proofs.theorems import Theorem
from ...operations.logic import COMPARISON, WHERE
from ...operations.probability.expectations import MEAN
from ...operations.relations import Eq, loewner
from .. import analysis, arithmetic, words
from ..context import Context
from ..indices.sums import factors_of
from ..indices.termwise import tangent
from ..terms import bare
from .outcomes import averaged, compared_means, stated_means

_MOST = 6


def by_tangent(context: Context, goal: Relation) -> Theorem | None:
    """The gap is the expectation of its tangent at the means, as for Markov and Jensen."""
    if not (means := compared_means(goal)):
        return None
    if goal.lhs.shape:
        opened = Rewriter({node: node.args[0] for node in means})
        pointwise = opened.relation(goal)
    elif steps := tangent(gap(goal), {node: node.args[0] - node for node in means}):
        pointwise = Relation(
            goal.kind, number(0), context.ring.expr(context.form(sum(steps, gap(goal))))
        )
    else:
        return None
    is_the_gap = (context.form(MEAN(gap(pointwise))) - context.form.gap(goal)).is_zero
    theorem = averaged(context, pointwise) if is_the_gap else None
    return theorem and context.algebra(goal, theorem.gap, theorem)


def by_moments(context: Context, goal: Relation) -> Theorem | None:
    """Learn more and more of the expectations that a goal and the hypotheses are made of."""
    if not (compared_means(goal) and context.is_new(by_moments, free_indices(gap(goal)))):
        return None
    moments = _Moments(context, goal)
    for lemmas in (moments.linear, moments.quadratic, moments.convex):
        if found := list(filter(None, lemmas())):
            context = context.knowing(*found)
            for prover in (arithmetic.prove, words.prove, analysis.prove):
                with context.budget.share(context.budget.left // 3):
                    if theorem := prover(context, goal):
                        return theorem
    return None


class _Moments:
    def __init__(self, context: Context, goal: Relation) -> None:
        self.context, self.stated = context, stated_means(context, goal)
        self.present = {m for node in self.stated for m in self._means(context.form(node))}
        self.bodies = [node.args[0] for node in sorted(self.present, key=lambda node: node.key)]
        self.events = [body for body in self.bodies if body.op is WHERE]
        pointwise = (t.statement for t in context.known if is_random(gap(t.statement)))
        self.bounds = [each for each in pointwise if not each.lhs.shape][:_MOST]

    def linear(self) -> Iterator[Theorem | None]:
        """The expectations of what holds at every outcome, and of its parts on an event."""
        signs = [body >= 0 for body in self.bodies if not (body.shape or body.complex)]
        products = [gap(a) * gap(b) >= 0 for a, b in combinations(self.bounds, 2)]
        for bound in (*signs, *self.bounds, *products):
            if self._has(gap(bound)):
                yield averaged(self.context, bound, quick=bound not in products)
        for event in self.events:
            for part in (
                weight * factor for factor in self._factors(event) for weight in (event, 1 - event)
            ):
                yield averaged(self.context, part >= 0) or averaged(self.context, part <= 0)

    def quadratic(self) -> Iterator[Theorem | None]:
        """That variances are not negative, and the inequality of Cauchy and Schwarz."""
        context = self.context
        for u in (body - MEAN(body) for body in self.bodies if body.shape):
            squares = (square for square in dict.fromkeys([u @ u.H, u.H @ u]) if self._has(square))
            yield from (averaged(context, loewner(zero(s.shape), s)) for s in squares)
        basis = [u for u in self._roots() if self._has(u**2)][:_MOST]
        for event in (each for each in self.events if each.args[0].op is COMPARISON):
            low, high = event.args[0].args
            if not low.shape and self._has((high - low) ** 2):
                yield self._second_moment(high - low, event)
                yield self._second_moment(low - high, 1 - event)
        yield from (context.fact(facts.mean_of_product, u, number(1)) for u in basis)
        for u, v in combinations(basis, 2):
            if self._has(u * v):
                yield context.fact(facts.mean_of_product, u, v)
                yield context.fact(facts.mean_of_product, u - MEAN(u), v - MEAN(v))

    def convex(self) -> Iterator[Theorem | None]:
        """Jensen's inequality, between two expectations that are stated."""
        for outer in (node for node in self.stated if not (node.shape or node.complex)):
            for inner in self.stated:
                value = Rewriter({inner.args[0]: inner})(outer.args[0])
                if inner != outer and not is_random(value) and inner not in walk([outer]):
                    ways = filter(self.context.samples.plausible, [value <= outer, outer <= value])
                    yield from (by_tangent(self.context, way) for way in ways)

    def _second_moment(self, value: Expr, event: Expr) -> Theorem | None:
        """That (E V)² ≤ E V² P(A), if E V is not negative and V is positive only on A."""
        context, square = self.context, MEAN(value**2)
        if not (sign := context.prove(MEAN(value) >= 0)):
            return None
        part = averaged(context, value <= value * event)
        idempotent = averaged(context, Eq(event**2, event))
        product = context.fact(facts.mean_of_product, value, event)
        if not (part and idempotent and product):
            return None
        certificate = product.gap + square * idempotent.gap + part.gap * (part.gap + 2 * sign.gap)
        goal = MEAN(value) ** 2 <= square * MEAN(event)
        return context.algebra(goal, certificate, sign, part, idempotent, product)

    def _factors(self, event: Expr) -> Iterator[Expr]:
        """What may have one sign on an event, or off it."""
        yield from (gap(bound) for bound in self.bounds if self._has(gap(bound)))
        if (condition := event.args[0]).op is COMPARISON and not condition.args[0].shape:
            low, high = condition.args
            for ends in ((low, high), (low**2, high**2), (low**4, high**4)):
                if self._has(ends[1] - ends[0]):
                    yield from (ends[1] - ends[0], *filter(is_random, ends))

    def _roots(self) -> list[Expr]:
        """The real scalars whose expectations, or whose squares', are present."""
        ring, found = self.context.ring, {}
        for body in (body for body in self.bodies if not (body.shape or body.complex)):
            found[form := self.context.form(body)] = body
            for monomial, _ in form.terms:
                if all(exponent % 2 == 0 for _, exponent in monomial):
                    half = tuple((atom, exponent // 2) for atom, exponent in monomial)
                    root = bare(ring, (half, ()))
                    found.setdefault(root, ring.expr(root))
        return list(found.values())

    def _has(self, value: Expr) -> bool:
        """Whether the expectation of something is made of those that are present."""
        return self.present.issuperset(self._means(self.context.form(MEAN(value))))

    def _means(self, form: Form) -> Iterable[Expr]:
        return (node for node in factors_of(form) if node.op is MEAN)
