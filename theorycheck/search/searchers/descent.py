"""Quasi-Newton descent on the margin, from many starts in step.

BFGS copes with the kinks of norms and eigenvalues, and gains the many digits needed to break a
constant that is wrong by 0.01%. Its gradients and line searches are batches like any other.
Under unsolved equations it steps along the tangent space, and projects back onto their set.
"""

from __future__ import annotations

from dataclasses import dataclass, fields

import numpy as np

from ...numeric import Floats
from ...numeric.layout import Indices
from ..screening.archive import Archive
from ..screening.projection import TOLERANCE, Mask
from ..screening.space import Space
from .directions import Subspaces, moved

_PENALTIES = (0.03, 1.0, 30.0)
_FIRST_BARRIER, _LAST_BARRIER = 0.05, 1e-7
_FADE, _FADE_EVERY = 0.3, 6
_STEPS = np.array([8, 2.5, 1, 0.4, 0.12, 0.03, 0.005, 0.0004])
_FEWER_STEPS = np.array([3, 1, 0.25, 0.03])
_DIFFERENCE = 1e-7
_ROUND = 10
_MOST_ITERATIONS, _MOST_PROJECTED = 200, 45
# Twenty iterations from one start are worth more than a few from many.
_TYPICAL_ITERATIONS = 22


@dataclass
class _Runs:
    """The state of each descent, one in each row."""

    points: Floats
    parameters: Indices
    weights: Floats
    penalties: Floats
    barriers: Floats
    units: Floats
    values: Floats
    inverse_hessians: Floats
    gradients: Floats
    steps: Floats
    failures: Indices

    def keep(self, rows: Indices) -> None:
        for field in fields(self):
            setattr(self, field.name, getattr(self, field.name)[rows])

    def moved(self, steps: Floats) -> Floats:
        """The points reached from each run by each of its `steps`, with shape (runs, steps, ·)."""
        return moved(self.points, self.parameters, self.weights, steps)


def affordable_starts(parameters: int, budget: int) -> int:
    """How many descents in that many parameters use about `budget` evaluations."""
    return budget // (_TYPICAL_ITERATIONS * (parameters + len(_STEPS)))


def descend(
    archive: Archive,
    link: int,
    subspaces: Subspaces,
    budget: int,
    *,
    interior: bool = False,
    absolute: bool = False,
) -> None:
    """Lower a link's margin from each start, and record the paths. Slow runs are dropped early.

    `interior` runs stay inside the chart's walls, behind a barrier that fades as they go. That
    reaches corners where many hypotheses are tight at once, which a penalty does not.
    `absolute` runs lower the slack itself, and so find where both sides vanish together.
    """
    count, free = len(subspaces.starts), subspaces.count
    if not count:
        return
    starts, inside = _projected(archive.space, subspaces.starts, patience=4)
    runs = _Runs(
        points=starts,
        parameters=subspaces.parameters,
        weights=subspaces.weights,
        penalties=archive.rng.choice(_PENALTIES, size=(count, 1)),
        barriers=np.full((count, 1), _FIRST_BARRIER * interior),
        units=abs(archive.space.read(starts).slack[link])[:, None]
        if absolute
        else np.empty((count, 0)),
        values=np.empty(count),
        inverse_hessians=np.zeros((count, free, free)),
        gradients=np.zeros((count, free)),
        steps=np.zeros((count, free)),
        failures=np.zeros(count, dtype=np.intp),
    )
    runs.values = _objective(archive, link, runs, runs.points[:, None])[:, 0]
    runs.keep(np.flatnonzero(np.isfinite(runs.values) & inside))
    limit = archive.evaluated + budget
    path = []
    for iteration in range(
        1, (_MOST_PROJECTED if archive.space.projection else _MOST_ITERATIONS) + 1
    ):
        if not len(runs.points) or archive.evaluated >= limit:
            break
        before = runs.values
        _iterate(archive, link, runs)
        path.append(runs.points)
        if iteration % _FADE_EVERY == 0 and runs.barriers.max() > _LAST_BARRIER:
            runs.barriers = runs.barriers * _FADE
            lowered = _objective(archive, link, runs, runs.points[:, None])[:, 0]
            before, runs.values = before + lowered - runs.values, lowered
            runs.failures = np.minimum(runs.failures, 1)
        # A run that has reached equality, or has stopped gaining, has no more to give.
        alive = np.flatnonzero(
            (runs.failures < (_FADE_EVERY + 2 if interior else 3)) & (np.abs(runs.values) > 1e-13)
        )
        if iteration % _ROUND == 0 and len(alive) > 2:
            # Rank by where each run would be after some more steps at its present pace.
            outlook = (runs.values - _ROUND * (before - runs.values))[alive]
            alive = alive[np.argsort(outlook, kind="stable")[: (len(alive) + 1) // 2]]
        if len(alive) < len(runs.points):
            archive.ends[link].append(np.delete(runs.points, alive, axis=0))
            runs.keep(alive)
    archive.ends[link].append(runs.points)
    if path:
        points = np.concatenate(path)
        archive.keep(points, archive.space.read(points))


def _objective(archive: Archive, link: int, runs: _Runs, points: Floats) -> Floats:
    """The guide, plus a barrier or else a penalty that starts just inside the boundary.

    Projection needs no penalty, as it keeps a run inside.
    """
    readings = archive.read(points.reshape(-1, runs.points.shape[1]))
    guide, feasibility = (
        row.reshape(points.shape[:2]) for row in (readings.guide[link], readings.feasibility)
    )
    if runs.units.size:
        guide = readings.slack[link].reshape(guide.shape) / runs.units
    if runs.barriers.any():
        barrier = archive.space.barrier(points.reshape(guide.size, -1)).reshape(guide.shape)
        guide = np.where(
            (feasibility >= 0) & np.isfinite(barrier), guide + runs.barriers * barrier, np.inf
        )
    elif archive.space.chart.tested and not archive.space.projection:
        shortfall = np.maximum(1e-7 - feasibility, 0) * (feasibility != 0)
        guide = guide + runs.penalties * shortfall * (1 + 100 * shortfall)
    elif not archive.space.chart.tested:
        guide = np.where(feasibility < 0, np.inf, guide)
    return np.where(readings.finite.reshape(guide.shape) & np.isfinite(guide), guide, np.inf)


def _iterate(archive: Archive, link: int, runs: _Runs) -> None:
    count, free = runs.steps.shape
    identity = np.eye(free)
    probes = runs.moved(np.tile(_DIFFERENCE * identity, (count, 1, 1)))
    gradients = (_objective(archive, link, runs, probes) - runs.values[:, None]) / _DIFFERENCE
    gradients[~np.isfinite(gradients)] = 0
    if projection := archive.space.projection:
        tangents = projection.tangents(runs.points, probes, _DIFFERENCE, gradients)
        gradients = (tangents @ gradients[..., None])[..., 0]
    _update(runs, gradients, identity)
    directions = -(runs.inverse_hessians @ gradients[..., None])[..., 0]
    if projection:
        steps = _FEWER_STEPS[:, None] * (directions[:, None] @ tangents)
        trials = _retracted(archive.space, runs.points, runs.moved(steps))
    else:
        trials = runs.moved(steps := _STEPS[:, None] * directions[:, None])
    values = _objective(archive, link, runs, trials)
    rows, best = np.arange(count), values.argmin(axis=1)
    gained = values[rows, best] < runs.values - 1e-7 * np.abs(runs.values)
    runs.points = np.where(gained[:, None], trials[rows, best], runs.points)
    runs.values = np.where(gained, values[rows, best], runs.values)
    runs.steps = steps[rows, best] * gained[:, None]
    runs.gradients = gradients
    runs.failures = np.where(gained, 0, runs.failures + 1)


def _retracted(space: Space, points: Floats, trials: Floats) -> Floats:
    """The trials brought back onto the set. One that cannot be stays where its run is."""
    landed, inside = _projected(space, trials.reshape(-1, points.shape[1]), patience=2)
    return np.where(
        inside.reshape(*trials.shape[:2], 1), landed.reshape(trials.shape), points[:, None]
    )


def _projected(space: Space, points: Floats, patience: int) -> tuple[Floats, Mask]:
    """The points on the set, and which of them meet the hypotheses but for rounding."""
    if not space.projection:
        return points, np.ones(len(points), dtype=bool)
    readings = space.read(points := space.projection(points, patience=patience))
    return points, ~readings.astray & (readings.feasibility > -TOLERANCE)


def _update(runs: _Runs, gradients: Floats, identity: Floats) -> None:
    """The BFGS update. A run that has not moved starts afresh, with a shorter step each time."""
    s, y, H = runs.steps, gradients - runs.gradients, runs.inverse_hessians
    curvature = (s * y).sum(axis=1)
    weight = np.where(curvature > 1e-280, 1 / curvature, 0)[:, None]
    Hy = (H @ y[..., None])[..., 0]
    u = weight * (0.5 * (1 + weight * (y * Hy).sum(axis=1, keepdims=True)) * s - Hy)
    H += np.stack([s, u], axis=2) @ np.stack([u, s], axis=1)
    moved = s.any(axis=1)
    H[moved & (curvature <= 0)] *= 3
    if not moved.all():
        reach = (
            0.3
            * 0.02 ** runs.failures[~moved]
            / (np.linalg.norm(gradients[~moved], axis=1) + 1e-200)
        )
        H[~moved] = reach[:, None, None] * identity
