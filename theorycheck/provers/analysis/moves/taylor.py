"""Taylor polynomials as bounds on exponentials, logarithms, sines and cosines."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import factorial

from .... import operations as ops
from ....expr.nodes import Expr
from ....expr.operands import number
from ....operations.elementary import exp, log
from ....operations.trigonometry import COS, SIN, cos, sin
from ...terms import monomial
from ..normal.laws import logarithm
from .slopes import departing
from .tasks import Attempts, Task

Function = Callable[[Expr], Expr]
Series = tuple[Function, Callable[[int], Fraction]]
"""A function, and the coefficients of its expansion at 0."""

_HIGHEST = 7

_EXP: Series = exp, lambda k: Fraction(1, factorial(k))
_SERIES: dict[object, Series] = {
    ops.LOG: (lambda t: log(1 + t), lambda k: Fraction(k and (-1) ** (k + 1), k or 1)),
    SIN: (sin, lambda k: Fraction((0, 1, 0, -1)[k % 4], factorial(k))),
    COS: (cos, lambda k: Fraction((1, 0, -1, 0)[k % 4], factorial(k))),
}


def by_taylor(task: Task) -> Attempts:
    """Put the shortest Taylor polynomial that keeps the goal true in place of a function."""
    scope, points = task.scope, task.scope.points
    for weight, side, (function, coefficient), u in _terms(task):
        terms = [k for k in range(_HIGHEST + 1) if coefficient(k)]
        for count in range(1, len(terms)):
            remainder = partial(_remainder, function, coefficient, terms[:count], side)
            if scope.plausible(bound := remainder(u) >= 0) and task.allows(weight, remainder(u)):
                arguments = scope, bound, number(1), remainder, number(0), u, points.sign(u)
                yield partial(task.reduced, scope, (weight, bound, partial(departing, *arguments)))
                break


def _terms(task: Task) -> Iterator[tuple[Expr, int, Series, Expr]]:
    """The size and the sign of each function's coefficient, its series and its argument."""
    laws = task.laws
    for atom in task.functions:
        if atom.op in _SERIES and (parts := laws.linear(task.poly, atom)):
            u = laws.canonical(atom.args[0] - int(atom.op is ops.LOG))
            if side := laws.sign(parts[0]):
                yield laws.polynomial(parts[0] * side), side, _SERIES[atom.op], u
    groups = laws.groups(task.poly, task.exponentials)
    for (power, coefficient), (other, _) in zip(groups, groups[::-1], strict=True):
        if len(groups) == 2 and (side := laws.sign(coefficient)):
            u = laws.canonical(logarithm(task.written(power, other)))
            yield laws.polynomial(coefficient * other * side), side, _EXP, u


def _term(coefficient: Fraction, t: Expr, k: int) -> Expr:
    power = monomial([(t, k)])
    return (power if coefficient > 0 else -power) / coefficient.denominator if k > 1 else power


def _remainder(
    function: Function, coefficient: Callable[[int], Fraction], terms: list[int], side: int, t: Expr
) -> Expr:
    first, *others = (_term(coefficient(k), t, k) for k in terms)
    polynomial = sum(others, first)
    return function(t) - polynomial if side > 0 else polynomial - function(t)
