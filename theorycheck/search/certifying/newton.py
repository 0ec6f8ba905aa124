"""Following equations to their solution, far past the last digit of a float."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from flint import arb, ctx

from ...expr.nodes import Expr, Relation
from ...kernel.cancelling import terms
from ...operations.piecewise import length
from ..screening.space import Point, Space
from .balls import truth_in_the_limit
from .jacobians import System
from .snapping import Truth

_BITS, _GRAIN = 1024, 2**600
# Convergence can be slow for a long while, so a deeper approach is allowed more steps.
_BITS_A_STEP = 8
# As a share of its block. Longer steps lead away, perhaps to a solution at infinity.
_LONGEST_STEP = 0.02
# Steps shrink slowly at a multiple root, so the last of them understates the distance that is left.
_STEPS_BACK, _RESOLUTION = 400, 800
# Errors in the slopes move a point unseen at a multiple root, by far less than this share.
_DRIFT = Fraction(1, 2**400)


@dataclass(frozen=True)
class Approach:
    """A point near a solution, and a `neighbour` that is far less near."""

    space: Space
    point: Point
    neighbour: Point
    regular: bool
    """Whether the residual has all but vanished. At a multiple root it only keeps falling."""

    def truth(self, relation: Relation) -> Truth:
        """How a relation seems to fare at the solution."""
        return next(self._truths([relation]))

    def meets(self, hypotheses: Sequence[Relation]) -> bool:
        """Whether they seem to hold there."""
        return all(found is Truth.HOLDS for found in self._truths(hypotheses))

    def _truths(self, relations: Sequence[Relation]) -> Iterator[Truth]:
        return truth_in_the_limit(self.space, relations, self.point, self.neighbour, _RESOLUTION)

    def neglects(self, equation: Relation) -> bool:
        """Whether a lasting term of an equation is no larger than the residual."""
        gap = self.space.charted(equation.rhs - equation.lhs)
        with ctx.workprec(_BITS):
            here, there = map(self.space.evaluator, (self.point, self.neighbour))
            sizes = (length(term) for _, term in terms(gap))
            return any(there(size) < 2 * here(size) < 1000 * here(length(gap)) for size in sizes)


def approach(
    space: Space, gaps: Sequence[Expr], point: Point, free: Sequence[int], bits: int
) -> Approach | None:
    """Gauss-Newton steps in the `free` places, to one past a residual of 2^-`bits`.

    None if no solution is near, and `Undefined` is raised if a gap has no value.
    """
    system = System(space, gaps, point, free)
    start, before, earlier = point, point, arb("inf")

    def drifted(neighbour: Point) -> Point:
        return [
            y + (x != first) * system.units.get(place, 0) * _DRIFT * Fraction(1, place + 1)
            for place, (first, x, y) in enumerate(zip(start, point, neighbour, strict=True))
        ]

    with ctx.workprec(_BITS):
        for _ in range(bits // _BITS_A_STEP):
            values = system.values(point)
            if not any(x != 0 for x in values):
                return Approach(space, point, drifted(point), regular=True)
            size, steps = system.step(point, values)
            before, point, falling, earlier = point, list(point), size < 0.7 * earlier, size
            for place, step in zip(system.free, steps, strict=True):
                if abs(step) > _LONGEST_STEP:
                    return None
                grains = int((step * _GRAIN + 0.5).mid().floor().fmpz())
                point[place] -= system.units[place] * Fraction(grains, _GRAIN)
            if size < arb(2) ** -bits:
                return Approach(space, point, drifted(before), regular=True)
    neighbour = [x + _STEPS_BACK * (y - x) for x, y in zip(point, before, strict=True)]
    return Approach(space, point, neighbour, regular=False) if falling else None


def pivots(space: Space, gaps: Sequence[Expr], point: Point, free: Sequence[int]) -> list[int]:
    """Some of the `free` places that the equations determine once the others are fixed."""
    with ctx.workprec(_BITS):
        return System(space, gaps, point, free).pivots(point)
