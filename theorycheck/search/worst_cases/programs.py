"""The semidefinite program of a problem, in units that suit floats."""

from __future__ import annotations

import math
from dataclasses import dataclass

import clarabel
import numpy as np
from scipy.linalg import qr
from scipy.sparse import csc_matrix

from ...numeric import Floats
from ...numeric.cones import minimise
from ...numeric.layout import Indices
from .forms import triangle
from .posing import Problem

_SOLVED = ("Solved", "AlmostSolved")


@dataclass(frozen=True)
class Solution:
    """The greatest `excess` of all the goals, at a `point` in the program's own coordinates."""

    excess: float
    point: Floats
    accurate: bool


class Program:
    """A problem without the directions that nothing sees, such as a shift of all points.

    Its coordinates are a Gram matrix's triangle, some values, and one that stands for 1 if any
    condition has a constant term. The trace and that last one add up to 1.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        rows = np.vstack([problem.goals, problem.walls, problem.equations])
        size = problem.vectors.exact.ncols()
        corner = size * (size + 1) // 2
        self.vectors = _independent(problem.seen)
        self.scalars = _independent(rows[:, corner:-1])
        self.size = len(self.vectors)
        self.homogeneous = not rows[:, -1].any()
        left, right = triangle(self.size)
        i, j = self.vectors[left], self.vectors[right]
        last = [len(rows.T) - 1] * (not self.homogeneous)
        self._columns = np.array([*(i * (i + 1) // 2 + j), *(corner + self.scalars), *last], int)

        others = self.size + np.arange(len(self._columns) - len(left))
        owners = np.eye(self.size + len(others))
        self._powers = np.vstack([owners[left] + owners[right], owners[others]])
        self.units = _balanced(rows[:, self._columns], self._powers)
        """For each vector and each other coordinate: its size in the claim, when here it is 1."""
        self.goals, self.walls, self.equations = (
            _normalised(self._scaled(part))
            for part in (problem.goals, problem.walls, problem.equations)
        )
        self.trace = np.zeros(len(self._columns))
        self.trace[: len(left)] = left == right
        if not self.homogeneous:
            self.trace[-1] = 1
            self.goals = np.vstack([self.goals, np.eye(1, len(self.trace), len(self.trace) - 1)])
            self.walls = np.vstack([self.walls, self.goals[-1]])
        self.walls, self.equations = (
            part[part.any(axis=1)] for part in (self.walls, self.equations)
        )

    @property
    def cost(self) -> float:
        """Roughly, the milliseconds that it takes to pose and solve."""
        return 4 + len(self.trace) * (len(self.trace) + len(self.walls)) / 500

    def solved(self) -> Solution | None:
        """The worst case. There is none if the solver fails, or finds that nothing is feasible."""
        width, (left, right) = len(self.trace), triangle(self.size)
        cone = np.eye(len(left), width) * np.where(left == right, 1, math.sqrt(2))[:, None]
        parts = [self.trace, self.equations, self.goals, np.zeros(width), self.walls, cone]
        body = -np.vstack(parts)
        equal, bounded = 1 + len(self.equations), len(self.goals) + 1
        excess, bounds = np.zeros((2, len(body)))
        excess[equal : equal + bounded] = 1
        bounds[[0, equal + bounded - 1]] = -1, 1
        if not (self.size and np.isfinite(body).all()):
            return None
        arguments = (
            -np.eye(1, width + 1, width)[0],
            csc_matrix(np.column_stack([body, excess])),
            bounds,
            [
                clarabel.ZeroConeT(equal),
                clarabel.NonnegativeConeT(bounded + len(self.walls)),
                clarabel.PSDTriangleConeT(self.size),
            ],
        )
        # The first factorisation is the faster, and the second the less likely to break down.
        return _solution(arguments, "faer") or _solution(arguments, "qdldl")

    def gram(self, point: Floats) -> Floats:
        """The Gram matrix at a point."""
        (left, right), gram = triangle(self.size), np.empty((self.size, self.size))
        gram[left, right] = gram[right, left] = point[: len(left)]
        return gram

    def margin(self, solution: Solution) -> float | None:
        """The margin of the link there, unless its sides are too small to be resolved."""
        sides = self._scaled(self.problem.sides)
        lesser, greater = sides @ solution.point
        scale = max(abs(lesser), abs(greater))
        resolved = scale > 1e-4 * np.linalg.norm(sides[0] - sides[1])
        return float((greater - lesser) / scale) if resolved else None

    def _scaled(self, rows: Floats) -> Floats:
        return rows[:, self._columns] * np.exp(self._powers @ np.log(self.units))


def _solution(
    arguments: tuple[Floats, csc_matrix, Floats, list[object]], by: str
) -> Solution | None:
    found = minimise(
        *arguments,
        tolerance=1e-10,
        direct_solve_method=by,
        equilibrate_enable=False,
        static_regularization_constant=1e-7,
    )
    if found is None:
        return None
    (*point, excess), accurate = found.x, max(found.r_prim, found.r_dual) < 1e-8
    return Solution(excess, np.array(point), accurate) if str(found.status) in _SOLVED else None


def _independent(rows: Floats) -> Indices:
    """Columns that span the others, the early ones for choice."""
    used = np.flatnonzero(rows.any(axis=0))
    if not (len(used) and np.isfinite(rows).all()):
        return used
    even = _normalised(_normalised(rows[:, used]).T).T
    triangular, order = qr(even * 0.99 ** np.arange(len(used)), mode="r", pivoting=True)
    return np.sort(used[order[: np.count_nonzero(abs(triangular.diagonal()) > 1e-11)]])


def _normalised(rows: Floats) -> Floats:
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return np.asarray(rows / np.where(lengths > 0, lengths, 1))


def _balanced(rows: Floats, powers: Floats) -> Floats:
    """Units that, with a factor for each row, bring the entries near 1 (Curtis and Reid)."""
    used = (rows != 0) & np.isfinite(rows)
    logs, counts = np.log(np.where(used, abs(rows), 1)), np.maximum(used.sum(axis=1), 1)[:, None]
    totals = used @ powers
    normal = powers.T @ (used.sum(axis=0)[:, None] * powers) - totals.T @ (totals / counts)
    pull = logs.sum(axis=0) @ powers - logs.sum(axis=1) @ (totals / counts)
    return np.asarray(np.exp(-np.linalg.solve(normal + 1e-6 * np.eye(len(normal)), pull)))
