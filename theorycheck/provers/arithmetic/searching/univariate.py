"""Polynomials in one atom on an interval, which root isolation decides.

A positive polynomial lies above a positive parabola that touches it near its lowest point. What
is left over is a square times a positive polynomial of lower degree.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from flint import arb, ctx, fmpq, fmpq_poly

from .bounds import Bound
from .certificates import square
from .polynomials import Poly, monomial
from .steps import Goal, Step, by_division
from .systems import System

_HIGHEST_DEGREE = 64
_BITS = (2, 4, 6, 8, 12, 16, 24, 32, 64, 128)
_PRECISION = 400


def by_lowest_point(goal: Goal, system: System) -> Iterator[Step]:
    """The step for an irreducible polynomial, unless it has a root between its atom's bounds."""
    if len(goal.poly.degrees) != 1 or not 2 < goal.poly.degree <= _HIGHEST_DEGREE:
        return
    system.budget.spend(30 * goal.poly.weight * goal.poly.degree)
    (atom,) = goal.poly.degrees
    poly = fmpq_poly([part.constant for part in goal.poly.coefficients(atom)])
    ends: dict[int, tuple[fmpq, Bound]] = {}
    for bound in system.about([atom]).range(atom).bounds:
        if bound.degree == 1 and len(bound.fact.poly.degrees) == 1:
            end = -bound.fact.poly.constant * bound.side
            if bound.side not in ends or (end - ends[bound.side][0]) * bound.side > 0:
                ends[bound.side] = end, bound
    limits = {side: end for side, (end, _) in ends.items()}
    with ctx.workprec(_PRECISION):
        if not _positive(poly, limits):
            return
        turns = _roots(poly.derivative(), limits)
        least = min(map(poly, [*turns, *limits.values()]))
        lowest = [bound for end, bound in ends.values() if poly(end) == least]
        tangent = None if lowest else _tangent(poly, sorted(turns, key=poly), limits)
    if lowest:
        yield from by_division(goal, lowest[0], system, exact=True)
    elif tangent:
        parabola, root, rest = (
            Poly({monomial(atom, k): c for k, c in enumerate(part.coeffs()) if c})
            for part in tangent
        )
        yield Step(
            [Goal(parabola, True), Goal(rest)], lambda p, q: p + square(root) * q, exact=True
        )


def _tangent(poly: Any, turns: list[fmpq], limits: dict[int, fmpq]) -> tuple[Any, Any, Any] | None:
    """Positive p and q, and a line l, with poly = p + l²q. Short numbers are tried first."""
    for bits in _BITS:
        for turn in turns[:3]:
            unit = _unit(turn) / 2**bits
            for point in ((turn / unit).floor() * unit, (turn / unit).ceil() * unit):
                line, height = fmpq_poly([-point, 1]), poly(point)
                rest, slope = divmod(poly, line**2)
                if height > 0:
                    bend = slope[1] ** 2 / (4 * height)
                    bend = 4 * _unit(bend) if bend else fmpq(0)
                    if _positive(rest - bend, limits):
                        return slope + bend * line**2, line, rest - bend
    return None


def _unit(value: fmpq) -> fmpq:
    """A power of two within a factor of two of a number's size."""
    return fmpq(2) ** (value.p.bit_length() - value.q.bit_length())


def _positive(poly: Any, limits: dict[int, fmpq]) -> bool:
    return bool(poly(next(iter(limits.values()), 0)) > 0) and not _roots(poly, limits)


def _roots(poly: Any, limits: dict[int, fmpq]) -> list[fmpq]:
    """Close approximations of the real roots within the limits."""
    found = (_rational(root.real) for root, _ in poly.complex_roots() if root.imag == 0)
    return [x for x in found if all((x - end) * side >= 0 for side, end in limits.items())]


def _rational(ball: arb) -> fmpq:
    mantissa, exponent = ball.mid().man_exp()
    return fmpq(mantissa) * fmpq(2) ** int(exponent)
