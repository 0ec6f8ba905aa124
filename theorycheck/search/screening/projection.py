"""Moving points onto the set where equations hold, by the method of Levenberg and Marquardt.

The damping is the squared residual. That converges quadratically on a smooth set however redundant
its equations are, and linearly at a multiple root (Yamashita and Fukushima).
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...expr.graph import Rewriter
from ...expr.nodes import Expr, Relation
from ...expr.sizes import Dims
from ...numeric import Floats, Layout, Program
from ...numeric.layout import Indices
from ..charts.analysis import magnitude
from ..charts.margins import TINY, slack
from .units import block_sizes

Mask = NDArray[np.bool_]

TOLERANCE = 1e-11
"""The relative residual up to which a point is looked at. A certificate allows none."""

_EXACT, _DIFFERENCE = 1e-15, 2e-8
_TOUCHING, _MOST_BLOCKINGS = 1e-5, 4
_BATCH_ENTRIES = 2**17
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
        batch = _BATCH_ENTRIES // (points.shape[1] * max(len(self._owners), points.shape[1])) + 1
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
        gaps, magnitudes, _ = self._read(np.stack([points, points + steps], axis=1))
        return gaps[:, 0], self._scales(magnitudes[:, 0], gaps[:, 1:] - gaps[:, :1], _DIFFERENCE)

    def tangents(self, points: Floats, probes: Floats, step: float, gradients: Floats) -> Floats:
        """At each point, the projector onto those mixtures of its `probes` that stay on the set.

        They also run along each wall that the point touches and that descent would cross.
        """
        gaps, magnitudes, walls = self._read(np.concatenate([points[:, None], probes], axis=1))
        changes = gaps[:, 1:] - gaps[:, :1]
        slopes = _finite(changes / step / self._scales(magnitudes[:, 0], changes, step)[:, None])
        tangents = _across(slopes)
        room, normals = _distances(walls, step)
        blocking = np.zeros(room.shape, dtype=bool)
        for _ in range(_MOST_BLOCKINGS):
            crossed = (room < _TOUCHING) & ((gradients[:, None] @ tangents @ normals)[:, 0] > 0)
            if not (crossed & ~blocking).any():
                break
            blocking |= crossed
            tangents = _across(np.concatenate([slopes, normals * blocking[:, None]], axis=2))
        return tangents

    def _project(self, points: Floats, free: Mask, patience: int) -> None:
        live = np.arange(len(points))
        floors = _VANISHED * block_sizes(self._layout, points)
        records, stalls = np.full((len(points), 2), np.inf), np.zeros(len(points))
        for _ in range(10 * patience):
            units = block_sizes(self._layout, points[live])
            errors, residuals, slopes = self._linearised(points[live], units)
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

    def _linearised(self, points: Floats, units: Floats) -> tuple[Floats, Floats, Floats]:
        """The relative and absolute errors, the residuals, and their slopes along each entry."""
        offsets = _DIFFERENCE * np.eye(points.shape[1] + 1)[:, 1:]
        gaps, magnitudes, walls = self._read(points[:, None] + offsets * units[:, None])
        changes = gaps[:, 1:] - gaps[:, :1]
        scales = self._scales(magnitudes[:, 0], changes, _DIFFERENCE)
        residuals, slopes = gaps[:, 0] / scales, changes / (_DIFFERENCE * scales[:, None])
        error = abs(residuals).max(axis=1, keepdims=True)
        if walls.size:
            room, normals = _distances(walls, _DIFFERENCE)
            error = np.maximum(error, -room.min(axis=1, keepdims=True))
            # Aiming a little inside leaves room for the later, far shorter steps.
            shortfall = np.minimum(room - 0.1 * error, 0)
            normals *= (shortfall < 0)[:, None]
            residuals = np.concatenate([residuals, shortfall], axis=1)
            slopes = np.concatenate([slopes, normals], axis=2)
        errors = np.concatenate([error, abs(gaps[:, 0]).max(axis=1, keepdims=True)], axis=1)
        return errors, residuals, _finite(slopes)

    def _read(self, points: Floats) -> list[Floats]:
        """The gaps' entries, their magnitudes and the walls' slacks, along the last axis."""
        values = self._program(points.reshape(-1, points.shape[2]))[self._rows]
        stacked = values.T.reshape(*points.shape[:2], len(values))
        rows = len(self._owners)
        return np.split(stacked, [rows, rows + len(self.gaps)], axis=2)

    def _scales(self, magnitudes: Floats, changes: Floats, step: float) -> Floats:
        """The size of an equation's terms, and its slope, which is all that sin x = 0 has."""
        slopes = np.maximum.reduceat(_finite(abs(changes).max(axis=1)), self._starts, axis=1) / step
        scales: Floats = (magnitudes + slopes + TINY)[:, self._owners]
        return scales


def _distinct(samples: Floats, owners: Indices) -> Indices:
    """The entries that repeat no other of their equation, as those of a symmetric gap do."""
    looks = np.column_stack([owners, abs(samples).astype(np.float32)])
    silent = np.flatnonzero(~(looks[:, 1:] > 0).all(axis=1))
    return np.union1d(np.unique(looks, axis=0, return_index=True)[1], silent)


def _distances(walls: Floats, step: float) -> tuple[Floats, Floats]:
    """About how far a point is within each wall, and the normals, from slacks at its probes."""
    normals = _finite(walls[:, 1:] - walls[:, :1]) / step
    lengths = np.maximum(abs(normals).max(axis=1), abs(walls[:, 0])) + TINY
    return walls[:, 0] / lengths, normals / lengths[:, None]


def _across(normals: Floats) -> Floats:
    """The projectors that annul some columns, but for combinations of them that all but vanish."""
    stiffness = np.eye(normals.shape[1]) + 1e9 * normals @ normals.swapaxes(1, 2)
    return np.asarray(np.linalg.inv(stiffness), dtype=float)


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
