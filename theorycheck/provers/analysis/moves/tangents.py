"""Moves that put tangent lines in place of logarithms and exponentials."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from .... import operations as ops
from ....expr.nodes import Expr
from ....kernel.facts import Fact
from ....kernel.facts.elementary import tangent_of_exponential, tangent_of_logarithm
from ....kernel.proofs.signs import gap
from ....operations.elementary import log
from ...context import needed
from ..normal.fractions import Poly, Ratio
from ..normal.laws import logarithm
from ..points import holds
from ..terms import atoms, functions
from .tasks import Attempts, Multiple, Task

_MOST_EXPONENTIALS = 4


def by_tangents(task: Task) -> Attempts:
    """One function at a time, with the tangent at 1 or at another function's argument."""
    for bound in (*_of_exponentials(task), *_of_logarithms(task)):
        if task.allows(bound[0], gap(bound[1])):
            yield partial(task.reduced, task.scope, bound)


def by_convexity(task: Task) -> Attempts:
    """Jensen's inequality: the tangent at the one negative term, in place of all the others."""
    laws, powers = task.laws, task.exponentials
    bases = {x for power in powers if power.args[1:] for x in atoms(power.args[0])}
    groups = laws.groups(task.poly, [a for a in task.atoms if a in powers or a in bases])
    negative = [power for power, coefficient in groups if laws.sign(coefficient) != 1]
    if len(negative) == 1 and len(groups) > 2:
        (centre,) = negative
        bounds = [_below(task, *group, centre) for group in groups if group[0] != centre]
        taken = sum(task.scope.points(weight * gap(bound)) for weight, bound, _ in bounds)
        if holds(task.scope.points(task.expr) - taken):
            yield partial(task.reduced, task.scope, *bounds)


def _multiple(task: Task, weight: Expr, fact: Fact, x: Expr) -> Multiple:
    return weight, fact.instance([x]).conclusion, lambda: needed(task.scope.context.fact(fact, x))


def _below(task: Task, power: Poly, coefficient: Poly, centre: Poly) -> Multiple:
    """By how much a positive multiple of a product of powers is above its tangent at another."""
    u = task.laws.canonical(logarithm(task.written(power, centre)))
    return _multiple(task, task.written(coefficient * centre), tangent_of_exponential, u)


def _of_exponentials(task: Task) -> Iterator[Multiple]:
    laws = task.laws
    groups = laws.groups(task.poly, task.exponentials)
    for power, coefficient in groups if len(groups) <= _MOST_EXPONENTIALS else ():
        side = laws.sign(coefficient)
        for centre in (other for other, _ in groups if other != power):
            if side == 1:
                yield _below(task, power, coefficient, centre)
            elif side and len(groups) > 2:
                # The tangent of its reciprocal bounds it from above.
                u = laws.canonical(logarithm(task.written(centre, power)))
                weight = task.written(-coefficient * power) / (1 + u)
                yield _multiple(task, weight, tangent_of_exponential, u)


def _of_logarithms(task: Task) -> Iterator[Multiple]:
    laws, logs = task.laws, [atom for atom in task.functions if atom.op is ops.LOG]
    for atom in logs:
        if (parts := laws.linear(task.poly, atom)) and (side := laws.sign(parts[0])):
            x, others = laws(atom.args[0]), [laws(other.args[0]) for other in logs]
            terms = [Ratio(c * power) for power, c in laws.groups(x.top, laws.degrees(x.top))]
            positive = sum((term for term in terms if laws.sign(term.top) == 1), Ratio(0))
            centres = (
                c
                for c in (Ratio(1), *others, positive, *terms)
                if c - x and laws.is_positive(laws.quotient(c))
            )
            weight = laws.polynomial(parts[0] * side)
            for argument in dict.fromkeys(laws.quotient((c / x) ** side) for c in centres):
                if {*functions(laws.canonical(log(argument)))} <= {*functions(task.expr)}:
                    yield _multiple(task, weight, tangent_of_logarithm, argument)
