"""Passing from norms and eigenvalues to the Loewner order, where sums of squares of words apply."""

from __future__ import annotations

from collections.abc import Iterator

from ... import operations as ops
from ...expr.graph import sides
from ...expr.nodes import Expr, Relation
from ...kernel.facts import Fact, spectra
from ...kernel.proofs.forms import SCALAR, Form, Terms
from ...kernel.proofs.theorems import Theorem
from .. import arithmetic, words
from .problems import Problem
from .quantities import EXTREMES, LOWER, UPPER, Key, Quantity

Step = tuple[Fact, *tuple[object, ...]]

_MOST_TARGETS = 2


def by_squares(problem: Problem, goal: Relation) -> Theorem | None:
    """Turn the bounds on hand into Loewner inequalities, and the goal into one if it is not."""
    context = problem.context
    if goal is not problem.goal:
        orders = list(_orders(problem, problem.targets[0][0]))
        return words.prove(context, goal, orders) if orders else None
    targets = [key for key in problem.targets if _is_spectral(key) and key[0].is_natural(key[1])]
    targets.sort(key=lambda key: -key[0].matrix.longest_word)
    for key in targets[:_MOST_TARGETS]:
        if (solved := _solved(problem, key)) is not None:
            orders = list(_orders(problem, key[0]))
            for steps in _ways(problem, key, *solved):
                if found := _bounded(problem, steps, orders):
                    return arithmetic.prove(context, goal, found)
    orders = list(_orders(problem, None))
    return words.prove(context, goal, orders) if orders else None


def _is_spectral(key: Key) -> bool:
    quantity = key[0]
    return (
        quantity.gauge in (ops.NORM, ops.SVMIN, *EXTREMES.values())
        and not quantity.matrix.is_vector
    )


def _orders(problem: Problem, target: Quantity | None) -> Iterator[Theorem]:
    """What each spectral quantity that may stay in a bound says of its matrix."""
    for key in problem.prices:
        (quantity, side), matrix = key, key[0].matrix
        if quantity is target or not _is_spectral(key) or not quantity.is_natural(side):
            continue
        A, level, steps = matrix.expr, _level(problem, key), list[Step]()
        if quantity.is_signed:
            steps = [(spectra.order_by_eigenvalue, side, A, level)]
        elif quantity.gauge is ops.SVMIN:
            steps = [(spectra.gram_by_svmin, outer, A) for outer in (0, 1)]
        elif matrix.is_hermitian:
            steps = [
                (spectra.order_by_norm, sign, A, level)
                for sign in (1, -1)[: 2 - matrix.semidefinite]
            ]
        else:
            steps = [(spectra.gram_by_norm, outer, A, level) for outer in (0, 1)]
        yield from filter(None, (problem.context.fact(*step, quick=True) for step in steps))


def _level(problem: Problem, key: Key) -> Expr:
    """A quantity, or the bound on it if that is all that the problem says of it."""
    (quantity, side), form = key, problem.context.form
    found = []
    for statement in (theorem.statement for theorem in problem.context.known):
        own, other = sides([statement])[::side]
        if statement.kind in ("<=", "=") and not own.shape and form(own) == form(quantity.expr):
            found.append(other)
    return found[0] if len(found) == 1 and quantity not in problem.incidental else quantity.expr


def _solved(problem: Problem, key: Key) -> tuple[int, Expr] | None:
    """The goal as a bound on a quantity or on its square: which power, and the bound."""
    (quantity, _side), ring = key, problem.context.ring
    ((((atom, _),), _),) = problem.context.form(quantity.expr).terms
    parts: dict[int, Terms] = {}
    for (monomial, _), c in problem.context.form.gap(problem.goal).terms.items():
        rest = tuple(factor for factor in monomial if factor[0] != atom)
        parts.setdefault(dict(monomial).get(atom, 0), {})[rest, ()] = c
    power = max(parts, default=0)
    if parts.keys() - {0} != {power} or not 1 <= power <= 2 - quantity.is_signed:
        return None
    level = -Form(ring, parts.get(0, {})) * ring.reciprocal(Form(ring, parts[power]))
    return power, problem.pool.names.scalar(level)


def _ways(problem: Problem, key: Key, power: int, level: Expr) -> Iterator[list[Step]]:
    """Facts, all of whose premises together are one way to a bound."""
    (quantity, side), A = key, key[0].matrix.expr
    if quantity.is_signed:
        yield [(spectra.eigenvalue_by_order, side, A, level)]
    elif quantity.gauge is ops.NORM and quantity.matrix.is_hermitian and power == 1:
        yield [
            (spectra.eigenvalue_by_order, UPPER, A, level),
            (spectra.eigenvalue_by_order, LOWER, A, -level),
            (spectra.norm_by_eigenvalues, level, A),
        ]
    else:
        fact = spectra.norm_by_gram if side == UPPER else spectra.svmin_by_order
        for outer in (0, 1)[: 2 - quantity.matrix.is_hermitian]:
            yield [(fact, outer, A, level if power == 2 else level**2)]


def _bounded(problem: Problem, steps: list[Step], orders: list[Theorem]) -> list[Theorem] | None:
    context, found = problem.context, list[Theorem]()
    for fact, *terms in steps:
        lemmas = []
        for premise in fact.instance(terms).premises:
            if premise.lhs.sides == SCALAR:
                lemmas.append(arithmetic.prove(context, premise, found))
            else:
                lemmas.append(
                    context.samples.plausible(premise) and words.prove(context, premise, orders)
                )
        if not all(lemmas) or not (theorem := context.fact(fact, *terms, using=lemmas)):
            return None
        found.append(theorem)
    return found[-1:]
