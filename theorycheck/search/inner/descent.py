"""Many descents at once on an inner problem, in floats."""

from __future__ import annotations

import numpy as np

from ...numeric import Floats, Program
from ...numeric.layout import Indices

RESOLUTION = 1e-8
"""The share of its size to which floats find an inner minimum, or a solution of an equation."""
ROUNDING = 1e-12

_STEPS = np.array([30, 5, 2, 1, 0.4, 0.1, 0.02, 3e-3, 2e-4, 1e-6])
_PENALTIES = (1e1, 1e3, 1e5, 1e7, 1e10)
# Beyond this, rounding makes a limit at infinity look like a point.
_FURTHEST, _UNBROKEN = 1e7, 1e200


class Descents:
    """One for each row of `outer`, on a program of a value, its size, a violation and a clearance.

    `least` is the best value that each saw in the set, and `best` is its point of least rank.
    Breaking a "for all" plainly has rank 0, and nearly so ranks high far out or near an open end.
    """

    def __init__(
        self, program: Program, outer: Floats, starts: Floats, enough: float | None, team: int
    ) -> None:
        """For a "for all", each `team` of rows stops once one has a rank that is low `enough`."""
        self._program, self._outer, self._logical = program, outer, enough is not None
        self._enough, self._team = -np.inf if enough is None else enough, team
        self._points, self._penalty, self._constrained = starts, 0.0, False
        self._units = np.ones(len(outer))
        self.least, self.ranks = np.full((2, len(outer)), np.inf)
        self.best = starts.copy()

    def run(self, units: Floats, iterations: int) -> None:
        """Descend with ever greater penalties, on values in some `units`."""
        self._units = units
        for self._penalty in _PENALTIES:
            self._descend(iterations)
            if not self._constrained:
                break
        # Where all the terms vanish, no point nearby is any closer in proportion to them.
        rounded = np.stack([self._points.round(digits) for digits in (0, 3, 6)], 1)
        self._objective(np.arange(len(self._outer)), rounded)

    def _objective(self, runs: Indices, inner: Floats) -> Floats:
        """At points with shape (runs, trials, coordinates)."""
        outer = np.repeat(self._outer[runs], inner.shape[1], axis=0)
        flat = np.hstack([outer, inner.reshape(len(outer), inner.shape[2])])
        value, size, missed, clearance = self._program(flat).reshape(4, *inner.shape[:2])
        reach = abs(inner).max(axis=-1, initial=0)
        lost = ~np.isfinite(value + missed) | (reach > _FURTHEST)
        guide = value / self._units[runs, None]
        if self._logical:
            # A margin is flat far from a root, a slack may only shrink towards 0, and its square is
            # smooth at a root. So each guides some runs.
            value = value / size + ROUNDING
            guide = np.choose(runs[:, None] % 4, [guide, value, *[guide * abs(guide)] * 2])
        self._note(runs, inner, np.where(lost | (missed > 0), np.inf, value), reach + 1 / clearance)
        self._constrained |= bool((missed > 0).any())
        return np.where(lost, np.inf, guide + self._penalty * missed**2)

    def _gradients(self, runs: Indices) -> Floats:
        """Of that objective, where some runs are."""
        flat, units = np.hstack([self._outer[runs], self._points[runs]]), self._units[runs, None]
        rows = [0, *[1] * self._logical, *[2] * self._constrained]
        values, slopes = self._program.slopes(flat, rows)
        (value, size, missed, _), slopes = values[..., None], slopes[..., self._outer.shape[1] :]
        guide = slopes[0] / units
        if self._logical:
            margin = (slopes[0] - value / size * slopes[1]) / size
            guide = np.choose(
                runs[:, None] % 4, [guide, margin, *[2 * abs(value / units) * guide] * 2]
            )
        return np.asarray(np.nan_to_num(guide + 2 * self._penalty * missed * slopes[-1]))

    def _note(self, runs: Indices, inner: Floats, values: Floats, risks: Floats) -> None:
        ranks = values
        if self._logical:
            risks = np.fmin(risks, _UNBROKEN) * (values > -3 * RESOLUTION)
            ranks = np.where(values < 0, risks, _UNBROKEN * (2 + np.log1p(1e8 * values)))
        trial = ranks.argmin(axis=1)
        better = np.flatnonzero(ranks[np.arange(len(runs)), trial] < self.ranks[runs])
        self.ranks[runs[better]] = ranks[better, trial[better]]
        self.best[runs[better]] = inner[better, trial[better]]
        self.least[runs] = np.fmin(self.least[runs], values.min(axis=1))

    def _descend(self, iterations: int) -> None:
        """Go on until BFGS stalls, or a "for all" is broken."""
        (count, width), points = self._points.shape, self._points
        values = self._objective(np.arange(count), points[:, None])[:, 0]
        inverse, failures = np.tile(np.eye(width), (count, 1, 1)), np.zeros(count)
        gradients, steps = np.zeros((2, count, width))
        for _ in range(iterations if width else 0):
            unbroken = (self.ranks.reshape(-1, self._team).min(axis=1) > self._enough).repeat(
                self._team
            )
            if not len(runs := np.flatnonzero(np.isfinite(values) & unbroken & (failures < 5))):
                break
            x, g = points[runs], self._gradients(runs)
            H = _updated(inverse[runs], steps[runs], g - gradients[runs])
            H[failures[runs] == 3] = np.eye(width)
            direction = -(H @ g[..., None])[..., 0]
            # Some runs keep to short steps, since a long one can leave a root for a plateau.
            reach = (1 + np.linalg.norm(x, axis=1)) * np.where(runs % 3, 1, 0.01)
            longest = reach / np.linalg.norm(direction, axis=1)
            trials = _STEPS[:, None] * (direction * np.fmin(longest, 1)[:, None])[:, None]
            found = self._objective(runs, x[:, None] + trials)
            best = np.arange(len(runs)), found.argmin(axis=1)
            # Even a short step uphill is taken: it crosses a kink, and shows the slope beyond.
            steps[runs] = np.where(np.isfinite(found[best])[:, None], trials[best], 0)
            points[runs], gradients[runs], inverse[runs] = x + steps[runs], g, H
            gained = values[runs] - found[best] > 1e-13 * (abs(values[runs]) + 1e-9)
            values[runs] = np.minimum(values[runs], found[best])
            failures[runs] = np.where(gained, 0, failures[runs] + 1)


def _updated(H: Floats, s: Floats, y: Floats) -> Floats:
    """Inverse Hessians after steps `s` that changed the gradients by `y`."""
    curvature, Hy = (s * y).sum(axis=1, keepdims=True), (H @ y[..., None])[..., 0]
    weight = np.where(curvature > 1e-280, 1 / curvature, 0)
    u = np.nan_to_num(weight * ((1 + weight * (y * Hy).sum(axis=1, keepdims=True)) / 2 * s - Hy))
    H += np.stack([s, u], axis=2) @ np.stack([u, s], axis=1)
    return H
