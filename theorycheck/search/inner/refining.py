"""Going on from a solution in floats, until a tie is one to dozens of digits."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from flint import arb, arb_mat

from ...expr.graph import walk
from ...expr.nodes import Expr
from ...kernel import reals
from ...kernel.evaluator import Evaluator
from ...kernel.reals import Real, Undefined
from ...numeric import Floats
from ...operations.piecewise import length
from .precise import Coordinates, bfgs, newton
from .problems import FLOOR, TOLERANCE, Landscape

BITS = 768
_PENALTIES, _MOST_WORK = (10**2, 10**6, 10**15), 300_000
# An inner point that moves by more than this share as the tolerance falls is on its way to a limit.
_DRIFT = 0.01
_STAGES = 6


class _At(Evaluator):
    """Its variables have rows of balls for values, or if `rational` the centres of those."""

    def __init__(self, values: Mapping[Expr, list[list[Real]]], *, rational: bool) -> None:
        super().__init__({}, {})
        self._rows, self._rational = values, rational

    def variable(self, node: Expr) -> Any:
        rows = self._rows[node]
        if self._rational and node != FLOOR:
            rows = [[*map(reals.centre, row)] for row in rows]
        return reals.matrix(rows) if node.shape else rows[0][0]


class Refinement:
    """An inner problem at the values of the `outer` variables, from a `start` on its landscape."""

    def __init__(
        self,
        outer: Mapping[Expr, list[list[Real]]],
        landscape: Landscape,
        start: Floats,
        unit: float,
    ) -> None:
        self._outer, self._landscape, self._unit = outer, landscape, unit or 1.0
        self._start, self._logical, width = start, landscape.logical, landscape.layout.width
        self._point = _column(start[len(start) - width :])
        self._evaluations, self._length = 0, len([*walk([landscape.value, landscape.missed])])
        # Balls are quicker, but a chart that solves linear equations needs their exact rank.
        self._rational = False
        self._rational = not self._measured(self._point, arb(0))[0].is_finite()

    @property
    def work(self) -> int:
        """The operations that it has evaluated."""
        return self._evaluations * self._length

    @property
    def is_spent(self) -> bool:
        """Whether it was stopped while it still had steps to take."""
        return self.work > _MOST_WORK

    def values(self, tolerance: float) -> Iterator[arb]:
        """Ever lower values in the set, whose conditions may be missed by the `tolerance`."""
        start, least = self._point, arb("inf")
        for penalty in _PENALTIES if self._landscape.chart.tested else _PENALTIES[:1]:
            for point in self._visited(start, arb(tolerance), penalty):
                value, missed = self._measured(point, arb(tolerance))
                if missed <= tolerance and value < least:
                    self._point, least = point, value
                    yield value
                if self.is_spent:
                    return

    def breaks(self, tolerance: float) -> bool:
        """Whether points that break a "for all" to ever more digits settle down inside its set."""
        for stage in range(1, _STAGES + 1):
            before = self._point
            if not any(value < 0 for value in self.values(tolerance ** (stage / 2))):
                return False
            if stage > 1 and self._point is not before:
                break
        then, now = (self._at(point, arb(0)) for point in (before, self._point))
        with suppress(Undefined):
            return all(
                2 * now(gap) > then(gap) and now(gap) > arb(tolerance)
                for gap in self._landscape.strict
            ) and all(
                now(size) <= arb(then(size)) * (1 + _DRIFT) + _DRIFT
                for size in map(length, self._landscape.point)
            )
        return False

    def _visited(self, start: Coordinates, tolerance: arb, penalty: int) -> Iterator[Coordinates]:
        def objective(point: Coordinates) -> arb:
            value, missed = self._measured(point, tolerance / 2)
            # A step that went on past a root would hide that the root is moving away.
            value = max(value, arb(0)) if self._logical else value
            return (value / self._unit + penalty * missed).mid()

        # Charts reach the edges of their ranges at whole numbers, and many minima are short.
        floats = np.array(start.entries(), dtype=float)
        snapped = np.where(abs(floats - floats.round()) < _DRIFT, floats.round(), floats)
        yield from (start, _column(floats.round(4)), edge := _column(snapped))
        if not start.nrows():
            return
        if self._logical:
            with suppress(Undefined, ZeroDivisionError):
                yield from newton(self._residuals, start)
                yield from newton(lambda point: arb_mat([[objective(point)]]), start)
        # That may skip a slow approach to a flat minimum, or else be stuck on a kink.
        starts = [edge] * bool((snapped != floats).any() and objective(edge) <= objective(start))
        for each in [*starts, start]:
            yield from bfgs(objective, each, self._inverse_hessian(), floor=not self._logical)

    def _residuals(self, point: Coordinates) -> arb_mat:
        at = self._at(point, arb(0))
        rows = (row for gap in self._landscape.equations for row in reals.rows(at(gap)))
        return arb_mat([[0], *([entry] for row in rows for entry in row)]).mid()

    def _inverse_hessian(self) -> arb_mat:
        """By floats at the start, and kept positive. At a smooth minimum it saves most steps."""
        width, start = self._landscape.layout.width, self._start
        moves = np.eye(width, len(start), len(start) - width) * 1e-6
        _, (slopes,) = self._landscape.program.slopes(start + np.vstack([moves, -moves]), [0])
        hessian = np.subtract(*np.vsplit(slopes[:, len(start) - width :], 2)) / 4e-6 / self._unit
        weights, axes = np.linalg.eigh(np.nan_to_num(hessian + hessian.T, posinf=0, neginf=0))
        return arb_mat(((axes / np.clip(abs(weights), 1e-5, 1e6)) @ axes.T).tolist())

    def _measured(self, point: Coordinates, tolerance: arb) -> tuple[arb, arb]:
        at = self._at(point, tolerance)
        with suppress(Undefined):
            if all(at(gap) > 0 for gap in self._landscape.strict):
                return arb(at(self._landscape.value)).mid(), arb(at(self._landscape.missed)).mid()
        return arb("inf"), arb("inf")

    def _at(self, point: Coordinates, tolerance: arb) -> Evaluator:
        self._evaluations += 1
        entries: Sequence[Any] = point.entries()
        values = dict(self._outer)
        values[TOLERANCE], values[FLOOR] = [[tolerance]], [[arb(2) ** -(2**60)]]
        for variable, rows in self._landscape.layout.unpack(entries).items():
            values[variable] = [[x if isinstance(x, arb) else arb(0) for x in row] for row in rows]
        return _At(values, rational=self._rational)


def _column(floats: Floats) -> Coordinates:
    """The short decimals that floats print as."""
    return arb_mat(len(floats), 1, [arb(repr(x)).mid() for x in floats.tolist()])
