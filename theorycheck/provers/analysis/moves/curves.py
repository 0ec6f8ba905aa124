"""A goal as a function of one unknown, divided so that differentiating makes it simpler.

The derivative of P·log(u) + Q still has the logarithm, but that of log(u) + Q/P does not.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from .... import operations as ops
from ....expr.nodes import Expr
from ....kernel.proofs.analysis import derivative
from ....kernel.proofs.limits import Rejected
from ..anchors import ends
from ..normal.fractions import ONE, Poly, Ratio
from ..terms import EXPONENTIAL, functions, replaced, unknowns
from .tasks import Task

Cost = tuple[int, int]
"""How hard it is to find a sign: the transcendental functions of an unknown, then its terms."""


@dataclass(frozen=True)
class Curve:
    """The goal over a positive `divisor`, as a function `f` of the unknown `x`."""

    x: Expr
    divisor: Expr
    f: Expr
    slope: Expr
    factors: list[Poly]
    """Those of the numerator of the slope."""
    cost: Cost
    before: Cost
    """That of the goal itself."""

    @property
    def simplifies(self) -> bool:
        return self.cost < self.before or not any(self.cost)


def weight(expr: Expr, x: Expr | None = None) -> int:
    """How many transcendental functions of an unknown, or of any, an expression has."""
    return sum(x is None or x in unknowns(node) for node in functions(expr))


def curves(task: Task) -> list[Curve]:
    """The goal over each coefficient of its functions, simplest slope first."""
    return _over(task, _coefficients)


def chords(task: Task) -> list[Curve]:
    """The goal over the distance to each end of a range."""
    return _over(task, _distances)


def _coefficients(task: Task, x: Expr) -> Iterator[Poly]:
    laws, moving = task.laws, [atom for atom in task.atoms if x in unknowns(atom)]
    yield ONE
    for power, coefficient in laws.groups(task.poly, [atom for atom in moving if atom != x]):
        exponential = all(atom.op in EXPONENTIAL for atom in laws.degrees(power))
        yield coefficient * power if exponential else coefficient
    for atom in moving:
        groups = laws.groups(task.poly, [atom])
        yield max(groups, key=lambda group: group[0].total_degree())[1]
        yield from (power for power, _ in groups if atom.op in EXPONENTIAL)
    if x in task.atoms:
        yield laws.generator(x) ** laws.degrees(task.poly)[x]


def _distances(task: Task, x: Expr) -> Iterator[Poly]:
    return (task.laws(x - end).top for end in ends(task.scope, task.laws, x))


def _over(task: Task, divisors: Callable[[Task, Expr], Iterator[Poly]]) -> list[Curve]:
    if divisors not in task.notes:
        found, t = [], task.scope.fresh()
        for x in task.scope.free(task.expr):
            parts = (_positive_part(task, x, divisor) for divisor in divisors(task, x))
            for divisor in {part.str(): part for part in parts if part != task.poly}.values():
                with suppress(Rejected):
                    found.append(_curve(task, x, divisor, t))
        task.notes[divisors] = sorted(found, key=lambda curve: curve.cost)
    return list(task.notes[divisors])


def _positive_part(task: Task, x: Expr, poly: Poly) -> Poly:
    """The product of the factors that depend on an unknown and keep their signs."""
    laws, part = task.laws, ONE
    for factor, k in Ratio(poly).factors()[1]:
        if x in unknowns(laws.polynomial(factor)) and (side := laws.sign(factor)):
            part *= (factor * side) ** k
    return part


def _curve(task: Task, x: Expr, divisor: Poly, t: Expr) -> Curve:
    laws = task.laws
    f = laws.expr(Ratio(task.poly, divisor))
    slope = laws(replaced(task.scope.skeleton(derivative(replaced(f, {x: t}), t)), {t: x}))
    above = [(factor, k) for factor, k in slope.factors()[1] if k > 0]
    costs = _cost(task, x, [factor for factor, k in above if k % 2]), _cost(task, x, [task.poly])
    factors = [factor for factor, _ in above]
    return Curve(x, laws.polynomial(divisor), f, laws.quotient(slope), factors, *costs)


def _cost(task: Task, x: Expr, factors: list[Poly]) -> Cost:
    laws, atoms, terms = task.laws, 0, 0
    for factor in factors:
        degrees = {a: k for a, k in laws.degrees(factor).items() if x in unknowns(a)}
        own = sum(weight(a, x) * (k if a.op is ops.LOG else 1) for a, k in degrees.items())
        if own and len(factor) > 1:
            atoms += own
            terms += sum(not m.is_one() for m, _ in laws.groups(factor, degrees)) + degrees.get(
                x, 0
            )
    return atoms, terms
