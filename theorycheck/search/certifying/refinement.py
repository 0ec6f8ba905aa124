"""Following a slack down to zero, far past the last digit of a float.

Near its zeros a slack grows like some power p of the distance: 1 at a kink, 2 at a smooth minimum.
By Euler's theorem each point y then gives one linear equation ∇f(y)·(z − y) = −p f(y) for a zero z.
A few of them make a step (Polyak's, with a bundle), which needs neither smoothness nor a Hessian.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, ctx
from numpy.typing import NDArray

from ...kernel.reals import Undefined, to_fraction
from ..charts.margins import feasibility, slack
from ..screening.space import Point, Space, as_floats
from ..screening.units import block_sizes

# Just over 1, so that a step from a kink crosses zero if the slack does.
_POWERS = (2, 1 + 1e-6, 4)
_AMPLE_GAIN, _LEAST_GAIN = 1e-3, 0.7
_LONGEST_STEP = 0.5


class Refinement:
    """Lowers one link's slack to 2^-`depth` of a unit, within a count of `evaluations`."""

    def __init__(self, space: Space, link: int, depth: int, evaluations: int) -> None:
        self.evaluations = evaluations
        self._space, self._depth = space, depth
        chart = space.chart
        walls = chart.tested if chart.coordinates != [*chart.values] else space.hypotheses
        self._slack = space.charted(slack(chart.links[link]))
        self._walls = [space.charted(feasibility(r)) for r in walls]

    def run(self, point: Point, unit: arb | None, free: Sequence[int]) -> tuple[Point, float]:
        """The best point reached by moving the `free` places, and its slack in that `unit`.

        With no unit, that is the slack at the start.
        """
        with ctx.workprec(2 * self._depth + 128):
            if unit is None:
                unit = arb(1)
                unit = abs(self.value(point, unit))
                if not 0 < unit < math.inf:
                    return point, math.inf
            point, value = self._snapped(point, self.value(point, unit), unit, free)
            powers = list(_POWERS)
            while powers and 2.0**-self._depth < value < math.inf:
                before = value
                for trial, lower in self._trials(point, value, unit, free, powers[0]):
                    if lower < value:
                        point, value = trial, lower
                    if value < _AMPLE_GAIN * before:
                        break
                gained = value < _LEAST_GAIN * before
                powers = [*dict.fromkeys([powers[0], *_POWERS])] if gained else powers[1:]
            point, value = self._snapped(point, value, unit, free)
            return point, float(value)

    def value(self, point: Point, unit: arb) -> arb:
        """The slack, or by how much a hypothesis fails if that is more."""
        self.evaluations -= 1
        at = self._space.evaluator(point)
        with suppress(Undefined):
            return max(
                arb(x).mid() for x in (at(self._slack) / unit, *(-at(w) for w in self._walls))
            )
        return arb(math.inf)

    def _snapped(
        self, point: Point, value: arb, unit: arb, free: Sequence[int]
    ) -> tuple[Point, arb]:
        """With whole entries where they do as well: there, a chart reaches the edge of a range."""
        for place in free:
            if value > 0 and 0 < abs(point[place] - (whole := round(point[place]))) < 0.01:
                trial = [*point[:place], Fraction(whole), *point[place + 1 :]]
                if (lower := self.value(trial, unit)) <= value * (1 + 1e-9):
                    point, value = trial, lower
        return point, value

    def _trials(
        self, start: Point, value: arb, unit: arb, free: Sequence[int], power: float
    ) -> Iterator[tuple[Point, arb]]:
        """The nearest points that meet the first equation, the first two, and so on."""
        sizes = block_sizes(self._space.layout, as_floats(start)[None])[0, list(free)]
        point, step, basis = start, np.zeros(len(free), dtype=object), list[NDArray[Any]]()
        while len(basis) < len(free) < self.evaluations and value < math.inf:
            # The gradient of the logarithm, and its part that leaves the earlier equations met.
            h = 2.0 ** (math.frexp(min(float(value), 1))[1] - 50)
            probes = (
                _moved(point, {i: Fraction(h) * Fraction(size)})
                for i, size in zip(free, sizes, strict=True)
            )
            new = slopes = np.array([(self.value(probe, unit) / value - 1) / h for probe in probes])
            for earlier in basis:
                new = new - earlier * (earlier @ new)
            basis.append(_centres(new / (new @ new).sqrt()))
            step = _centres(step - basis[-1] * (power / (basis[-1] @ slopes)))
            if not step @ step < _LONGEST_STEP**2:
                return
            point = _moved(start, dict(zip(free, map(self._short, step * sizes), strict=True)))
            yield point, (value := self.value(point, unit))

    def _short(self, number: arb) -> Fraction:
        with ctx.workprec(self._depth):
            return (
                to_fraction(+number) if abs(number) > arb(2) ** (-4 * self._depth) else Fraction(0)
            )


def _centres(balls: NDArray[Any]) -> NDArray[Any]:
    return np.array([ball.mid() for ball in balls])


def _moved(point: Point, moves: Mapping[int, Fraction]) -> Point:
    return [x + moves[i] if i in moves else x for i, x in enumerate(point)]
