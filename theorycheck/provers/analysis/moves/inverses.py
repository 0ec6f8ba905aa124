"""Moves that take the logarithm, the exponential or the square of both sides."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial
from math import lcm

from flint import fmpq

from .... import operations as ops
from ....expr.nodes import Expr, Relation
from ....expr.operands import number
from ....kernel.facts import elementary
from ....kernel.proofs.theorems import Theorem
from ....operations.elementary import exp, log
from ... import arithmetic
from ...context import needed
from ...terms import monomial
from ..cases import by_vanishing
from ..normal.fractions import Poly, Ratio
from ..scope import Scope
from ..terms import functions, unknowns
from .tasks import Attempts, Task

_MOST_BITS = 5


class _Gain(Enum):
    """Whether a function goes for good, or goes in one of two cases, or is traded for another."""

    SURE = auto()
    IN_CASES = auto()
    NONE = auto()


_Options = Iterator[tuple[_Gain, Callable[[], Theorem]]]


def by_peeling(task: Task) -> Attempts:
    """Undo the outermost function, where the two sides allow that."""
    return _with_gain(task, _Gain.SURE)


def by_peeling_in_cases(task: Task) -> Attempts:
    """The same, where one side may have either sign."""
    return _with_gain(task, _Gain.IN_CASES)


def by_inverting(task: Task) -> Attempts:
    """Trade logarithms for an exponential, or exponentials for a logarithm."""
    return _with_gain(task, _Gain.NONE)


def _with_gain(task: Task, wanted: _Gain) -> Attempts:
    options = (*_squares(task), *_logarithms(task), *_exponentials(task))
    yield from (attempt for gain, attempt in options if gain is wanted)


def _isolated(task: Task, atoms: list[Expr]) -> Iterator[tuple[_Gain, Expr, Expr]]:
    """The goal as small ≤ large, where one side is a single term in some atoms."""
    laws = task.laws
    groups = laws.groups(task.poly, atoms) if atoms else []
    sided = [(power * c, side) for power, c in groups if (side := laws.sign(c))]
    sides = [side for _, side in sided]
    gain = _Gain.NONE if len(groups) > 2 else _Gain.SURE if sides[1:] else _Gain.IN_CASES
    for term, side in sided[:1] if len(groups) == 2 else sided:
        if groups[1:] and sides.count(side) == 1:
            pair = (term - task.poly, term) if side > 0 else (-term, task.poly - term)
            yield gain, laws.polynomial(pair[0]), laws.polynomial(pair[1])


def _squares(task: Task) -> _Options:
    def attempt(small: Expr, large: Expr) -> Theorem:
        theorems = task.scope.show(large >= 0), task.scope.show(task.like(small**2, large**2))
        return needed(arithmetic.prove(task.scope.context, task.goal, theorems))

    roots = [atom for atom in task.atoms if atom.op is ops.SQRT and unknowns(atom)]
    if roots and len(task.poly) == 1:
        yield _Gain.SURE, partial(attempt, number(0), task.expr)
    for gain, small, large in _isolated(task, roots):
        if gain is _Gain.SURE and task.scope.plausible(task.like(small**2, large**2)):
            hiding = any(map(functions, roots))
            yield gain if hiding else _Gain.NONE, partial(attempt, small, large)


def _logarithms(task: Task) -> _Options:
    for gain, small, large in _isolated(task, task.exponentials):
        alone = task.exponentials == task.functions
        yield gain if alone else _Gain.NONE, partial(_by_logarithms, task, small, large)


def _by_logarithms(task: Task, small: Expr, large: Expr) -> Theorem:
    def positive(scope: Scope, goal: Relation) -> Theorem:
        scope.context.learn(scope.show(small > 0), scope.show(large > 0))
        logs = scope.show(task.like(log(small), log(large)))
        theorem = _ordered(scope, task.like(small, large), logs, small, large)
        return needed(scope.context.algebra(goal, theorem.gap, theorem))

    if task.scope.points.sign(small) != 1:
        return task.scope.split(task.goal, small > 0, positive, Scope.show)
    return by_vanishing(task.scope, task.goal, small) or positive(task.scope, task.goal)


def _exponentials(task: Task) -> _Options:
    laws = task.laws
    linear = ((atom, laws.linear(task.poly, atom)) for atom in task.atoms if atom.op is ops.LOG)
    slopes = {atom: parts[0] for atom, parts in linear if parts}
    if slopes and (side := laws.sign(first := next(iter(slopes.values())))):
        unit = first * side
        numbers = {atom: Ratio(slope, unit).number for atom, slope in slopes.items()}
        weights = {a: k for a, k in numbers.items() if k and k.height_bits() <= _MOST_BITS}
        if len(weights) == len(slopes):
            rest = task.poly - sum(slope * laws.generator(atom) for atom, slope in slopes.items())
            gain = _Gain.NONE if unknowns(task.written(rest, unit)) else _Gain.SURE
            yield gain, partial(_by_exponentials, task, unit, weights, rest)


def _by_exponentials(task: Task, unit: Poly, weights: dict[Expr, fmpq], rest: Poly) -> Theorem:
    """A goal that is `unit` times a weighted sum of logarithms, plus a rest."""
    scope, laws = task.scope, task.laws
    if theorem := by_vanishing(scope, task.goal, laws.polynomial(unit)):
        return theorem
    scale = lcm(*(int(weight.q) for weight in weights.values()))
    powers = [(atom.args[0], int(weight * scale)) for atom, weight in weights.items()]
    powers.append((exp(task.written(rest * scale, unit)), int(bool(rest))))
    small, large = (
        monomial([(x, k * side) for x, k in powers if k * side > 0]) for side in (-1, 1)
    )
    known = scope.show(task.like(small, large))
    logs = _ordered(scope, task.like(log(small), log(large)), known, small, large)
    factor = scope.show(laws.polynomial(unit / scale) > 0)
    return laws.deduce(task.goal, factor.gap * logs.gap, factor, logs)


def _ordered(scope: Scope, goal: Relation, known: Theorem, small: Expr, large: Expr) -> Theorem:
    """A comparison of two values from that of their logarithms, or the other way round."""
    pair = (large, small) if goal.kind == "<" else (small, large)
    order = needed(scope.context.fact(elementary.order_of_logarithms, *pair))
    return scope.context.follows(goal, known, order)
