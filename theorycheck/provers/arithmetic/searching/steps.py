"""Ways to reduce a goal to others, most of them by dividing it by a bound on one atom."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple

from ....kernel.facts import scalars
from .bounds import Bound
from .certificates import Certificate, Fact, absurd, by_fact, multiple, negation, number, square
from .polynomials import Poly, in_powers, monomial
from .systems import System


class Goal(NamedTuple):
    """That a polynomial is at least 0, or above it. It is proved without facts about `dropped`."""

    poly: Poly
    strict: bool = False
    dropped: int | None = None


@dataclass(frozen=True)
class Step:
    """Goals that imply another, and how its certificate is made from theirs."""

    goals: list[Goal]
    finish: Callable[..., Certificate]
    exact: bool = False
    """Whether the goals are true if the one that they imply is."""


def by_definition(goal: Goal, system: System) -> list[Step]:
    """Reduce the goal by the equation that defines its newest defined atom."""
    for bound in _definitions(goal, system):
        if bound.degree <= goal.poly.degrees[bound.atom]:
            return list(by_division(goal, bound, system, exact=True))
    return []


def _definitions(goal: Goal, system: System) -> Iterator[Bound]:
    for atom in sorted(goal.poly.degrees, reverse=True):
        equations = (fact for fact in system.mentions.get(atom, ()) if fact.equation)
        if any(atom == max(fact.poly.degrees) for fact in equations):
            yield from (bound for bound in system.range(atom).bounds if bound.defines)


def forced(goal: Goal, system: System) -> Iterator[Step] | None:
    """Steps that lose nothing, so that no others need be tried if they fail."""
    for atom in sorted(goal.poly.degrees, reverse=True):
        side = _direction(goal.poly, atom, system)
        if not (side or any(fact.equation for fact in system.mentions.get(atom, ()))):
            continue
        bounds, linear, _ = system.range(atom)
        if linear and bounds and bounds[0].fact.equation:
            return by_division(goal, bounds[0], system, exact=True)
        if linear and side:
            ends = [bound for bound in bounds if bound.side == side]
            if len(ends) < 2:
                return (step for end in ends for step in by_division(goal, end, system, exact=True))
    return None


def choices(goal: Goal, system: System) -> Iterator[Step]:
    """Every step that might help, the likeliest first."""
    for bound in _definitions(goal, system):
        yield from _by_squaring(goal, bound, system)
    degrees = goal.poly.degrees
    directions = {atom: _direction(goal.poly, atom, system) for atom in degrees}

    def promise(atom: int) -> tuple[object, ...]:
        return (
            not directions[atom],
            system.price(atom)[:2],
            degrees[atom],
            system.price(atom),
            -atom,
        )

    for atom in sorted(degrees, key=promise):
        degree, side = degrees[atom], directions[atom]
        bounds = [bound for bound in system.range(atom).bounds if not bound.defines]
        bounds.sort(key=lambda bound: len(bound.fact.poly.degrees.keys() - degrees.keys()))
        for bound in bounds:
            if bound.degree <= degree and (bound.fact.equation or bound.side != -side):
                yield from by_division(goal, bound, system)
        if degree == 2:
            system.budget.spend(goal.poly.weight**2 // 2)
            yield from _by_discriminant(goal, atom)
        for bound in bounds:
            yield from _by_squaring(goal, bound, system)
        ends = ([b for b in bounds if (b.degree, b.side) == (1, s)] for s in (1, -1))
        for lower, upper in () if side else product(*ends):
            yield from _between(goal, lower, upper, system)


def _direction(poly: Poly, atom: int, system: System) -> int:
    """1 or −1 if a polynomial evidently rises or falls with an atom, and otherwise 0."""
    return system.signs.side(poly.derivative(atom))


def by_division(goal: Goal, bound: Bound, system: System, *, exact: bool = False) -> Iterator[Step]:
    """The goal is q·fact + r, where neither q nor r is negative."""
    system.budget.spend(bound.cost(goal.poly))
    scale, quotient, rest = bound.divide(goal.poly)
    fact, dropped = bound.fact, bound.atom if bound.degree == 1 else None
    if fact.equation:
        zero = multiple(quotient, fact.why)
        yield Step([Goal(rest, goal.strict, dropped)], lambda r: (zero + r) / scale, exact)
        return
    for sharp in (False, True)[: 1 + (goal.strict and fact.why.strict)]:
        goals = [Goal(rest, goal.strict and not sharp, dropped), Goal(quotient, sharp)]
        yield Step(goals, lambda r, q: (q * fact.why + r) / scale, exact)


def _between(goal: Goal, lower: Bound, upper: Bound, system: System) -> Iterator[Step]:
    """A line is least at one end or the other; a curve that bends down lies above its chord."""
    atom = lower.atom
    if goal.poly.degrees[atom] > 1:
        both = Fact(lower.fact.poly * upper.fact.poly, lower.fact.why * upper.fact.why)
        yield from by_division(goal, Bound(both, atom, -1, 2, lower.lead * upper.lead), system)
        return
    system.budget.spend(lower.cost(goal.poly) + upper.cost(goal.poly))
    low_scale, slope, low = lower.divide(goal.poly)
    high_scale, _, high = upper.divide(goal.poly)

    def finish(at_low: Certificate, at_high: Certificate) -> Certificate:
        failure, falling = negation(goal.poly, goal.strict), negation(slope, False)
        if_falling = (falling.why * upper.fact.why + at_high) / high_scale
        rising = absurd(falling, if_falling + failure.why)
        return absurd(failure, (rising * lower.fact.why + at_low) / low_scale + failure.why)

    yield Step([Goal(low, goal.strict, atom), Goal(high, goal.strict, atom)], finish)


def _by_squaring(goal: Goal, bound: Bound, system: System) -> Iterator[Step]:
    """A bound on an atom's square compares the goal's even part with its odd part."""
    atom = bound.atom
    if bound.degree != 2 or bound.fact.poly.coefficients(atom)[1]:
        return
    parts = goal.poly.coefficients(atom)
    odd = in_powers((part if k % 2 else Poly({}) for k, part in enumerate(parts)), atom)
    system.budget.spend(goal.poly.weight**2 // 2)
    for larger, smaller in ((goal.poly - odd, odd), (odd, goal.poly - odd)) if odd else ():
        if system.signs.show(-larger):
            continue
        gap = Goal(larger * larger - smaller * smaller, goal.strict)
        for step in by_division(gap, bound, system, exact=bound.defines):
            finish = partial(_squared, larger, smaller, step)
            yield Step([Goal(larger), *step.goals], finish, step.exact)


def _squared(larger: Poly, smaller: Poly, step: Step, *whys: Certificate) -> Certificate:
    return _outweighs(larger, smaller, whys[0], step.finish(*whys[1:]))


def _outweighs(larger: Poly, smaller: Poly, sign: Certificate, gap: Certificate) -> Certificate:
    """a + b ≥ 0, from a ≥ 0 and a² − b² ≥ 0."""
    fact = scalars.root_of_strict_inequality if gap.strict else scalars.root_of_inequality
    return by_fact(fact, [-smaller, larger], sign, gap, strict=gap.strict)


def _by_discriminant(goal: Goal, atom: int) -> Iterator[Step]:
    """Complete the square in ax² + bx + c."""
    c, b, a = goal.poly.coefficients(atom)
    x = Poly.term(monomial(atom))
    if not b:
        return
    gap = Goal((a * c).scaled(4) - b * b, goal.strict, atom)
    completed = square((a * x).scaled(2) + b)
    yield Step([gap, Goal(a, True, atom)], lambda d, top: (completed + d) / (number(4) * top))
    if not goal.strict:
        yield Step(
            [gap, Goal(a, False, atom), Goal(c, False, atom)],
            lambda d, top, low: _outweighs(
                a * x * x + c, b * x, top * square(x) + low, square(a * x * x - c) + d * square(x)
            ),
        )
