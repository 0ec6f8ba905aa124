"""Moves that apply an increasing function to both sides, or change the variable."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import lcm

from flint import fmpq

from ... import operations as ops
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...kernel.facts import elementary
from ...kernel.proofs.theorems import Theorem
from ...operations.elementary import exp, log, sqrt
from ...operations.leaves import named
from ...operations.powers import REAL_POWER
from ...operations.relations import Eq
from .cases import by_vanishing
from .fractions import Poly, Ratio
from .normaliser import surely
from .scope import Scope
from .tasks import Attempts, Task
from .terms import EXPONENTIAL, monomial, nodes, unknowns


def by_peeling(task: Task) -> Attempts:
    """Take logarithms of two single terms, or drop the logarithms from two single sides."""
    yield from (attempt for sure, attempt in _inversions(task) if sure)


def by_inverting(task: Task) -> Attempts:
    """Take logarithms or exponentials, though that leaves as many of the other."""
    yield from (attempt for sure, attempt in _inversions(task) if not sure)


def _inversions(task: Task) -> Iterator[tuple[bool, partial[Theorem]]]:
    laws = task.laws
    if exponentials := [atom for atom in task.functions if atom.op in EXPONENTIAL]:
        groups = laws.groups(task.poly, exponentials)
        sided = [(power * c, side) for power, c in groups if (side := laws.sign(c))]
        alone = [(term, side) for term, side in sided if [s for _, s in sided].count(side) == 1]
        for term, side in alone[: 1 if len(groups) == 2 else 2]:
            pair = (term - task.poly, term) if side > 0 else (-term, task.poly - term)
            yield (
                len(sided) == len(groups) == 2 and exponentials == task.functions,
                partial(_by_logarithms, task, *map(laws.polynomial, pair)),
            )
    logs = {
        a: parts[0] for a in task.atoms if a.op is ops.LOG and (parts := laws.linear(task.poly, a))
    }
    if logs and (side := laws.sign(unit := next(iter(logs.values())))):
        weights = {atom: Ratio(slope, unit * side).number for atom, slope in logs.items()}
        if all(weight is not None and weight.height_bits() < 6 for weight in weights.values()):
            rest = task.poly - sum(slope * laws.generator(atom) for atom, slope in logs.items())
            sure = not unknowns(task.written(rest, unit))
            yield sure, partial(_by_exponentials, task, unit * side, weights, rest)


def _by_logarithms(task: Task, small: Expr, large: Expr) -> Theorem:
    def positive(scope: Scope, goal: Relation) -> Theorem:
        signs = [scope.show(side > 0) for side in (small, large)]
        scope.context.learn(*signs)
        logs = scope.show(task.like(log(small), log(large)))
        theorem = _ordered(scope, task.like(small, large), logs, small, large)
        return surely(scope.context.algebra(goal, theorem.gap, theorem))

    if task.scope.points.sign(small) != 1:
        return task.scope.split(task.goal, small > 0, positive, Scope.show)
    return by_vanishing(task.scope, task.goal, small) or positive(task.scope, task.goal)


def _ordered(scope: Scope, goal: Relation, known: Theorem, small: Expr, large: Expr) -> Theorem:
    """A comparison of two values from that of their logarithms, or the other way round."""
    pair = (large, small) if goal.kind == "<" else (small, large)
    return scope.context.follows(
        goal, known, surely(scope.context.fact(elementary.order_of_logarithms, *pair))
    )


def _by_exponentials(task: Task, unit: Poly, weights: dict[Expr, fmpq], rest: Poly) -> Theorem:
    scope, laws = task.scope, task.laws
    if theorem := by_vanishing(scope, task.goal, laws.polynomial(unit)):
        return theorem
    scale = lcm(*(int(weight.q) for weight in weights.values()))
    powers = [(atom.args[0], int(weight * scale)) for atom, weight in weights.items()]
    small = monomial([(base, -k) for base, k in powers if k < 0])
    large = monomial(
        [
            *((base, k) for base, k in powers if k > 0),
            (exp(task.written(rest * scale, unit)), bool(rest)),
        ]
    )
    known = scope.show(task.like(small, large))
    logs = _ordered(scope, task.like(log(small), log(large)), known, small, large)
    factor = scope.show(laws.polynomial(unit / scale) > 0)
    return laws.deduce(task.goal, factor.gap * logs.gap, factor, logs)


def by_substitution(task: Task) -> Attempts:
    """Take a root of an unknown as the variable, or its reciprocal, which brings infinity to 0."""
    scope = task.scope
    for x in scope.free(task.expr):
        if scope.points.sign(x) != 1 or x.op is ops.NAMED:
            continue
        roots = [n for n in nodes(task.expr) if n.op in (ops.SQRT, REAL_POWER) and n.args[0] == x]
        exponents = [task.laws(n.args[1] if n.args[1:] else number(1) / 2).number for n in roots]
        if (degree := lcm(*(int(k.q) for k in exponents if k))) > 1:
            yield partial(
                _substituted, task, x, sqrt(x) if degree == 2 else x ** (number(1) / degree), degree
            )
        elif task.functions and scope.points(x).max() > 1e4:
            yield partial(_substituted, task, x, 1 / x, -1)


def _substituted(task: Task, x: Expr, value: Expr, power: int) -> Theorem:
    scope = task.scope
    if theorem := by_vanishing(scope, task.goal, x):
        return theorem
    name = named(scope.fresh(), value)
    equation = scope.laws(value).equal(x, monomial([(value, power)]))
    positive = scope.show(value > 0)
    scope.skeleton.keep(name)
    algebra = scope.context.algebra
    renamed = surely(algebra(Eq(x, monomial([(name, power)])), equation.gap, equation))
    inner = scope.defining(renamed).knowing(surely(algebra(name > 0, positive.gap, positive)))
    return inner.show(task.goal)
