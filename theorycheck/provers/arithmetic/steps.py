"""Ways to reduce a goal to others, most of them by dividing it by a bound on one atom."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from .certificates import Certificate, Fact, absurd, multiple, negation, number, square
from .polynomials import Poly, in_powers, monomial
from .systems import Bound, System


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


def forced(goal: Goal, system: System) -> Iterator[Step] | None:
    """Steps that lose nothing, so that no others need be tried if they fail."""
    atoms = sorted(goal.poly.degrees, reverse=True)
    equations = [(b, atom) for atom in atoms for b in system.bounds(atom) if b.fact.equation]
    for bound, atom in sorted(equations, key=lambda pair: pair[0].degree):
        # Reducing only the newest atom of an equation cannot go round in circles.
        newest = atom == max(bound.fact.poly.degrees)
        if bound.degree == 1 or (newest and bound.degree <= goal.poly.degrees[atom]):
            return by_division(goal, atom, bound)
    for atom in atoms:
        if system.transparent(atom) and (side := _direction(goal.poly, atom, system)):
            ends = [bound for bound in system.bounds(atom) if bound.side == side]
            if len(ends) < 2:
                return (step for end in ends for step in by_division(goal, atom, end))
    return None


def choices(goal: Goal, system: System) -> Iterator[Step]:
    """Every step that might help, the likeliest first."""

    def rank(atom: int) -> tuple[bool, int, int]:
        root = any(bound.fact.equation for bound in system.bounds(atom))
        return not root, goal.poly.degrees[atom], -atom

    for atom in sorted(goal.poly.degrees, key=rank):
        degree, side = goal.poly.degrees[atom], _direction(goal.poly, atom, system)
        bounds = system.bounds(atom)
        for bound in bounds:
            if bound.degree <= degree and (bound.fact.equation or bound.side != -side):
                yield from by_division(goal, atom, bound)
        for bound in bounds:
            if bound.degree == 2:
                yield from _by_squaring(goal, atom, bound)
        if degree == 2:
            yield from _by_discriminant(goal, atom)
        ends = ([b for b in bounds if (b.degree, b.side) == (1, s)] for s in (1, -1))
        for lower, upper in () if side else product(*ends):
            yield from _between(goal, atom, lower, upper)


def _direction(poly: Poly, atom: int, system: System) -> int:
    """1 or −1 if a polynomial evidently rises or falls with an atom, and otherwise 0."""
    return system.signs.side(poly.derivative(atom))


def by_division(goal: Goal, atom: int, bound: Bound) -> Iterator[Step]:
    """The goal is q·fact + r, where neither q nor r is negative."""
    scale, quotient, rest = bound.divide(goal.poly, atom)
    fact, dropped = bound.fact, atom if bound.degree == 1 else None
    if fact.equation:
        zero = multiple(quotient, fact.why)
        yield Step([Goal(rest, goal.strict, dropped)], lambda r: (zero + r) / scale)
        return
    for sharp in (False, True)[: 1 + (goal.strict and fact.why.strict)]:
        goals = [Goal(rest, goal.strict and not sharp, dropped), Goal(quotient, sharp)]
        yield Step(goals, lambda r, q: (q * fact.why + r) / scale)


def _between(goal: Goal, atom: int, lower: Bound, upper: Bound) -> Iterator[Step]:
    """A line is least at one end or the other; a curve that bends down lies above its chord."""
    if goal.poly.degrees[atom] > 1:
        both = Fact(lower.fact.poly * upper.fact.poly, lower.fact.why * upper.fact.why)
        yield from by_division(goal, atom, Bound(both, -1, 2, lower.lead * upper.lead))
        return
    low_scale, slope, low = lower.divide(goal.poly, atom)
    high_scale, _, high = upper.divide(goal.poly, atom)

    def finish(at_low: Certificate, at_high: Certificate) -> Certificate:
        failure, falling = negation(goal.poly, goal.strict), negation(slope, False)
        if_falling = (falling.why * upper.fact.why + at_high) / high_scale
        rising = absurd(falling, if_falling + failure.why)
        return absurd(failure, (rising * lower.fact.why + at_low) / low_scale + failure.why)

    yield Step([Goal(low, goal.strict, atom), Goal(high, goal.strict, atom)], finish)


def _by_squaring(goal: Goal, atom: int, bound: Bound) -> Iterator[Step]:
    """A bound on the atom's square compares the goal's even part with its odd part."""
    parts = goal.poly.coefficients(atom)
    odd = in_powers((part if k % 2 else Poly({}) for k, part in enumerate(parts)), atom)
    if not odd or bound.fact.poly.coefficients(atom)[1]:
        return
    for larger, smaller in ((goal.poly - odd, odd), (odd, goal.poly - odd)):
        gap = Goal(larger * larger - smaller * smaller, goal.strict)
        for step in by_division(gap, atom, bound) if atom in gap.poly.degrees else ():
            rest, *others = step.goals

            def finish(first: Certificate, *whys: Certificate, step: Step = step) -> Certificate:
                return _outweighs(goal, first, step.finish(*whys))

            yield Step([Goal(larger), rest, *others], finish)


def _outweighs(goal: Goal, larger: Certificate, gap: Certificate) -> Certificate:
    """a + b ≥ 0, from a ≥ 0 and a² − b² ≥ 0."""
    failure = negation(goal.poly, goal.strict)
    return absurd(failure, failure.why * (number(2) * larger + failure.why) + gap)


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
                goal, top * square(x) + low, square(a * x * x - c) + d * square(x)
            ),
        )
