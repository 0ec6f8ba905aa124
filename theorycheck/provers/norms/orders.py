"""Passing from norms and eigenvalues to the Loewner order, where sums of squares of words apply."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from ... import operations as ops
from ...expr.graph import sides
from ...expr.nodes import Expr, Relation
from ...kernel.facts import Fact, spectra
from ...kernel.proofs.forms import SCALAR, Form, Terms
from ...kernel.proofs.theorems import Theorem
from .. import arithmetic, words
from ..context import Context, Prover
from .problems import Problem
from .quantities import LOWER, UPPER, Key, Quantity
from .terms import is_square_root

Step = tuple[Fact, tuple[object, ...]]

_MOST_TARGETS = 2
_MOST_LETTERS = 160
"""A Loewner inequality with more in all its terms is beyond the budget of a sum of squares."""


def by_squares(problem: Problem, goal: Relation, prover: Prover) -> Theorem | None:
    """Turn the bounds on hand into Loewner inequalities, and the goal too, for `prover`."""
    context = problem.context
    targets = [key for key in problem.targets if _is_spectral(key)]
    if goal is not problem.goal:
        return _by_words(context, goal, list(_orders(problem, *(key[0] for key in targets))))
    for key in sorted(targets, key=lambda key: -key[0].matrix.longest_word)[:_MOST_TARGETS]:
        for steps in _ways(problem, key):
            if theorem := _concluded(context, steps, prover):
                return arithmetic.prove(context, goal, [theorem])
    return _by_words(context, goal, list(_orders(problem)))


def by_squaring(context: Context, goal: Relation, prover: Prover) -> Theorem | None:
    """A Loewner inequality with a square root as one term, from the squares of it and the rest."""
    ring, gap = context.ring, context.form.gap(goal)
    for term, c in gap.terms.items():
        if len(term[1]) == 1 and is_square_root(ring.letters[term[1][0]].node):
            root = Form(ring, {term: c}, gap.sides)
            lesser, greater = (root - gap, root) if c > 0 else (-root, gap - root)
            terms = ring.expr(lesser), ring.expr(greater)
            if theorem := _concluded(context, [(spectra.order_by_squares, terms)], prover):
                return context.algebra(goal, theorem.gap, theorem)
    return None


def _by_words(context: Context, goal: Relation, orders: list[Theorem]) -> Theorem | None:
    """First with only those in the goal's own letters, which make a far smaller problem."""

    def letters(form: Form) -> set[int]:
        found = (context.ring.letters[x] for _, word in form.terms for x in word)
        return {variant for letter in found for variant in letter.variants}

    own = letters(context.form.gap(goal))
    near = [order for order in orders if letters(context.form(order.gap)) <= own]
    if 0 < len(near) < len(orders) and (theorem := words.prove(context, goal, near, quick=True)):
        return theorem
    return words.prove(context, goal, orders)


def _is_spectral(key: Key) -> bool:
    """Whether a bound is equivalent to Loewner inequalities."""
    quantity, side = key
    spectral = quantity.gauge in (ops.NORM, ops.SVMIN, ops.EIGMAX, ops.EIGMIN)
    return spectral and quantity.is_natural(side) and not quantity.matrix.is_vector


def _orders(problem: Problem, *targets: Quantity) -> Iterator[Theorem]:
    """What each spectral quantity that may stay in a bound says of its matrix."""
    for key in filter(_is_spectral, problem.prices):
        (quantity, side), matrix, level = key, key[0].matrix, _level(problem, key)
        steps: list[Step]
        if quantity in targets:
            continue
        if quantity.is_signed:
            steps = [(spectra.order_by_eigenvalue, (side, matrix.expr, level))]
        elif quantity.gauge is ops.SVMIN:
            steps = [(spectra.gram_by_svmin, (outer, matrix.expr)) for outer in (0, 1)]
        elif matrix.is_hermitian:
            signs = [UPPER] if matrix.semidefinite else [UPPER, LOWER]
            steps = [(spectra.order_by_norm, (sign, matrix.expr, level)) for sign in signs]
        else:
            steps = [(spectra.gram_by_norm, (outer, matrix.expr, level)) for outer in (0, 1)]
        yield from filter(None, (problem.context.fact(f, *terms, quick=True) for f, terms in steps))


def _level(problem: Problem, key: Key) -> Expr:
    """A quantity, or the bound on it if that is all that the problem says of it."""
    (quantity, side), form, found = key, problem.context.form, []
    for statement in (theorem.statement for theorem in problem.context.known):
        own, other = sides([statement])[::side]
        if statement.kind in ("<=", "=") and not own.shape and form(own) == form(quantity.expr):
            found.append(other)
    return found[0] if len(found) == 1 and quantity not in problem.incidental else quantity.expr


def _solved(problem: Problem, quantity: Quantity) -> tuple[int, Expr] | None:
    """The goal as a bound on a quantity or on its square: which power, and the bound."""
    ring, parts = problem.context.ring, defaultdict[int, Terms](dict)
    ((((atom, _),), _),) = problem.context.form(quantity.expr).terms
    for (monomial, _), c in problem.context.form.gap(problem.goal).terms.items():
        rest = tuple(factor for factor in monomial if factor[0] != atom)
        parts[dict(monomial).get(atom, 0)][rest, ()] = c
    power = max(parts, default=0)
    if parts.keys() - {0} != {power} or not 1 <= power <= (1 if quantity.is_signed else 2):
        return None
    level = -Form(ring, parts[0]) * ring.reciprocal(Form(ring, parts[power]))
    return power, problem.pool.names.scalar(level)


def _ways(problem: Problem, key: Key) -> Iterator[list[Step]]:
    """Chains of facts that lead from Loewner inequalities to the bound that the goal needs."""
    if not (solved := _solved(problem, key[0])):
        return
    (quantity, side), matrix, (power, level) = key, key[0].matrix, solved
    if quantity.is_signed:
        yield [(spectra.eigenvalue_by_order, (side, matrix.expr, level))]
        return
    two_sided = quantity.gauge is ops.NORM and matrix.is_hermitian
    if power == 2 or not two_sided:
        fact = spectra.norm_by_gram if side == UPPER else spectra.svmin_by_order
        for outer in [0] if matrix.is_hermitian else [0, 1]:
            yield [(fact, (outer, matrix.expr, level if power == 2 else level**2))]
    if two_sided:
        level = ops.SQRT(level) if power == 2 else level
        yield [
            (spectra.eigenvalue_by_order, (UPPER, matrix.expr, level)),
            (spectra.eigenvalue_by_order, (LOWER, matrix.expr, -level)),
            (spectra.norm_by_eigenvalues, (level, matrix.expr)),
        ]


def _concluded(context: Context, steps: list[Step], prover: Prover) -> Theorem | None:
    found: list[Theorem] = []
    for fact, terms in steps:
        premises = fact.instance(terms).premises
        gaps = (context.form.gap(premise) for premise in premises)
        long = any(sum(len(word) for _, word in gap.terms) > _MOST_LETTERS for gap in gaps)
        if long or not all(map(context.samples.plausible, premises)):
            return None
        for premise in premises:
            if premise.lhs.sides == SCALAR:
                lemma = arithmetic.prove(context, premise, found)
            else:
                lemma = prover(context, premise)
            if not lemma:
                return None
            found.append(lemma)
        if not (theorem := context.fact(fact, *terms, using=found)):
            return None
        found.append(theorem)
    return found[-1]
