"""Moving points onto the set where equations hold, by the method of Levenberg and Marquardt.

The damping is the squared residual. That converges quadratically on a smooth set however redundant
its equations are, and linearly at a multiple root (Yamashita and Fukushima).
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from ...expr.graph import Rewriter
from ...expr.nodes import Expr, Relation
from ...expr.sizes import Dims
from ...numeric import Floats, Layout, Program
from ...numeric.layout import Indices
from ...numeric.machine import LANES
from ..charts.analysis import magnitude
from ..charts.margins import TINY, slack
from .units import block_sizes

Mask = NDArray[np.bool_]

TOLERANCE = 1e-11
"""The relative residual up to which a point is looked at. A certificate allows none."""

_EXACT, _DIFFERENCE = 1e-15, 2e-8
_TOUCHING, _MOST_BLOCKINGS = 1e-5, 4
# Jacobians are found in batches that fit the cache, or else fill the lanes if memory allows.
_BATCH_ENTRIES, _MOST_ENTRIES = 2**17, 2**23
# A block that shrinks by this factor is taken to be on its way to zero.
_VANISHED = 1e-4


class Projection:
    """Meets the equations among some `relations`, and keeps within the others, its *walls*."""

    def __init__(
        self, relations: Sequence[Relation], charted: Rewriter, layout: Layout, dims: Dims
    ) -> None:
        gaps = [r.rhs - r.lhs for r in relations if r.kind == "="]
        walls = [slack(r) for r in relations if r.kind != "="]
        self.gaps: list[Expr] = list(map(charted, gaps))
        self._layout = layout
        others = map(charted, [*map(magnitude, gaps), *walls])
        self._program = Program([*self.gaps, *others], layout, dims)
        counts = [math.prod(side.at(dims) for side in gap.sides) for gap in gaps]
        owners, rng = np.repeat(np.arange(len(gaps)), counts), np.random.default_rng(0)
        values = self._program(rng.standard_normal((4, layout.width)))
        distinct = _distinct(values[: len(owners)], owners)
        self._rows = np.concatenate([distinct, np.arange(len(owners), len(values))])
        self._sloped = np.delete(self._rows, np.arange(len(gaps)) + len(distinct))
        self._owners = owners[distinct]
        self._starts = np.searchsorted(self._owners, np.arange(len(gaps)))
        self._direction = rng.uniform(0.5, 1, layout.width)
        self._direction[1::3] *= -1

    def __call__(self, points: Floats, free: Mask | None = None, patience: int = 4) -> Floats:
        """The points after moving their `free` entries. Some may still miss the set.

        A point is left where it is after `patience` steps in a row that gain little.
        """
        points = points.copy()
        free = np.ones(points.shape, dtype=bool) if free is None else free
        entries = points.shape[1] * len(self._sloped)
        batch = max(_BATCH_ENTRIES // entries, min(LANES, _MOST_ENTRIES // entries), 1)
        for start in range(0, len(points), batch):
            self._project(points[start : start + batch], free[start : start + batch], patience)
        return points

    def residuals(self, points: Floats) -> Floats:
        """By how much each point misses its worst equation, relative to that one's `scales`."""
        gaps, scales = self.scaled(points)
        worst: Floats = np.nan_to_num(abs(gaps / scales).max(axis=1), nan=np.inf)
        return worst

    def scaled(self, points: Floats) -> tuple[Floats, Floats]:
        """The entries of the gaps at each point, and what each is large or small beside."""
        steps = _DIFFERENCE * self._direction * block_sizes(self._layout, points)
        gaps, magnitudes, _ = self._parts(self._program(points))
        changes = self._parts(self._program(points + steps))[0] - gaps
        return gaps, self._scales(magnitudes, abs(changes) / _DIFFERENCE)

    def tangential(
        self, points: Floats, gradients: Floats, by_parameters: Callable[[Floats], Floats]
    ) -> Floats:
        """The part of each gradient that runs along the set, and along the walls that block it.

        `by_parameters` turns slopes along the entries into slopes in the gradients' own terms.
        """
        _, slopes, room, normals, _ = self._linearised(points, by_parameters)
        along, blocking = _across(slopes, gradients), np.zeros(room.shape, dtype=bool)
        for _ in range(_MOST_BLOCKINGS):
            crossed = (room < _TOUCHING) & ((along[:, None] @ normals)[:, 0] > 0)
            if not (crossed & ~blocking).any():
                break
            blocking |= crossed
            along = _across(np.dstack([slopes, normals * blocking[:, None]]), gradients)
        return along

    def _project(self, points: Floats, free: Mask, patience: int) -> None:
        live = np.arange(len(points))
        floors = _VANISHED * block_sizes(self._layout, points)
        records, stalls = np.full((len(points), 2), np.inf), np.zeros(len(points))
        for _ in range(10 * patience):
            units = block_sizes(self._layout, points[live])
            errors, residuals, slopes = self._system(points[live], units)
            # On the way to zero only the absolute residual falls.
            gained = (errors < 0.6 * records[live]).any(axis=1)
            records[live] = np.minimum(errors, records[live])
            stalls[live] = np.where(gained, 0, stalls[live] + 1)
            allowed = np.where(errors[:, 0] < TOLERANCE, 1, patience)
            going = (_EXACT < errors[:, 0]) & (errors[:, 0] < np.inf) & (stalls[live] < allowed)
            if not len(live := live[going]):
                return
            steps = _damped(slopes[going] * free[live, :, None], residuals[going])
            points[live] -= units[going] * steps
            vanished = np.zeros_like(free)
            vanished[live] = block_sizes(self._layout, points[live]) < floors[live]
            points[vanished & free], floors[vanished] = 0, 0

    def _system(self, points: Floats, units: Floats) -> tuple[Floats, Floats, Floats]:
        """The relative and absolute errors, the residuals, and their slopes along each entry."""
        residuals, slopes, room, normals, gaps = self._linearised(
            points, lambda slopes: slopes * units[..., None]
        )
        error = abs(residuals).max(axis=1, keepdims=True)
        if room.size:
            error = np.maximum(error, -room.min(axis=1, keepdims=True))
            # Aiming a little inside leaves room for the later, far shorter steps.
            shortfall = np.minimum(room - 0.1 * error, 0)
            residuals = np.hstack([residuals, shortfall])
            slopes = np.dstack([slopes, normals * (shortfall < 0)[:, None]])
        return np.hstack([error, abs(gaps).max(axis=1, keepdims=True)]), residuals, _finite(slopes)

    def _linearised(self, points: Floats, scaled: Callable[[Floats], Floats]) -> tuple[Floats, ...]:
        """The residuals and their slopes, the room within each wall and its normal, the gaps."""
        values, gradients = self._program.slopes(points, self._sloped)
        gaps, magnitudes, walls = self._parts(values)
        slopes, normals = np.split(scaled(gradients.transpose(1, 2, 0)), [gaps.shape[1]], axis=2)
        scales = self._scales(magnitudes, abs(slopes).max(axis=1))
        lengths = np.maximum(abs(normals).max(axis=1), abs(walls)) + TINY
        normals = normals / lengths[:, None]
        return gaps / scales, slopes / scales[:, None], walls / lengths, normals, gaps

    def _parts(self, values: Floats) -> list[Floats]:
        """The gaps' entries, their magnitudes and the walls' slacks, with a row for each point."""
        rows = len(self._owners)
        return np.split(values[self._rows].T, [rows, rows + len(self.gaps)], axis=1)

    def _scales(self, magnitudes: Floats, slopes: Floats) -> Floats:
        """The size of an equation's terms, and its slope, which is all that sin x = 0 has."""
        steepest = np.maximum.reduceat(_finite(slopes), self._starts, axis=1)
        scales: Floats = (magnitudes + steepest + TINY)[:, self._owners]
        return scales


def _distinct(samples: Floats, owners: Indices) -> Indices:
    """The entries that repeat no other of their equation, as those of a symmetric gap do."""
    looks = np.column_stack([owners, abs(samples).astype(np.float32)])
    silent = np.flatnonzero(~(looks[:, 1:] > 0).all(axis=1))
    return np.union1d(np.unique(looks, axis=0, return_index=True)[1], silent)


def _across(normals: Floats, gradients: Floats) -> Floats:
    """Gradients without their parts along some columns, but for mixtures that all but vanish."""
    normals = _finite(normals)
    gram = normals.mT @ normals + 1e-9 * np.eye(normals.shape[2])
    return gradients - (normals @ np.linalg.solve(gram, normals.mT @ gradients[..., None]))[..., 0]


def _damped(slopes: Floats, residuals: Floats) -> Floats:
    """The damped least-squares steps, by the smaller of the two normal equations."""
    jacobians, columns = slopes.swapaxes(1, 2), residuals[..., None]
    wide = slopes.shape[2] < slopes.shape[1]
    gram = jacobians @ slopes if wide else slopes @ jacobians
    diagonal = np.einsum("kii->ki", gram)
    least = 1e-15 * diagonal.sum(axis=1, keepdims=True)
    diagonal += least + 0.02 * (residuals * residuals).sum(axis=1, keepdims=True)
    solved = np.linalg.solve(gram, columns if wide else slopes @ columns)
    return np.asarray(slopes @ solved if wide else solved, dtype=float)[..., 0]


def _finite(values: Floats) -> Floats:
    return np.where(np.isfinite(values), values, 0)
