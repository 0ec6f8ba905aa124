"""Floating-point solutions of a semidefinite system, by Clarabel's interior-point method."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache

import clarabel
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_matrix

from ...numeric.cones import minimise
from .elimination import CONSTANT, Spend
from .faces import System

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

_ITERATIONS = 40
_BALANCINGS, _BALANCED = 60, math.log(100)
_TOLERANCE = 1e-11
_OUTSIDE = 1e-5
"""A least eigenvalue further below 0 than this is no error of the solver's."""


@dataclass(frozen=True)
class Estimate:
    """One block of a solution, in units that make the lines of all blocks comparable."""

    lines: list[int]
    units: Floats
    """The block is `gram` with each row and each column multiplied by its unit."""
    gram: Floats
    dual: Floats
    """Semidefinite too. If the system is tight, every solution vanishes on its range."""


class Program:
    """A system as Clarabel's dual problem, in which the equations need no slack variables."""

    def __init__(self, system: System, spend: Spend) -> None:
        self._blocks, self._spend = sorted(system.blocks, key=len), spend
        entries = [(i, j) for b in self._blocks for k, j in enumerate(b) for i in b[: k + 1]]
        lines = {line: k for k, line in enumerate(line for b in self._blocks for line in b)}
        # The constant is scaled as if it were one more block.
        places = {entry: place for place, entry in enumerate([*entries, CONSTANT])}
        left, right = np.array([*((lines[i], lines[j]) for i, j in entries), [len(lines)] * 2]).T
        rows = np.repeat(np.arange(len(system.rows)), [len(row) for row in system.rows])
        columns = np.array([places[entry] for row in system.rows for entry in row])
        values = np.array([float(value) for row in system.rows for value in row.values()])

        units = _balanced(rows, left[columns], right[columns], values, len(lines) + 1)
        self._diagonal = (left == right)[:-1].astype(float)
        values *= (units[left] * units[right] / np.where(left == right, 1, math.sqrt(2)))[columns]
        values /= np.sqrt(np.bincount(rows, values**2))[rows]
        constant = columns == len(entries)
        self._constants = np.bincount(rows, values * constant).astype(float)
        size = np.abs(self._constants).max() or 1.0
        self._constants /= size
        self._units = units[:-1] / units[-1] * math.sqrt(size)
        self._rows, self._columns, self._values = (x[~constant] for x in (rows, columns, values))

    def sparsest(self) -> list[Estimate] | None:
        """The solution of least trace, which tends to use few lines."""
        solution = self._solved(np.append(self._diagonal, 1.0), np.zeros_like(self._constants))
        return solution and self._estimates(*solution)

    def deepest(self) -> list[Estimate] | None:
        """The solution with the greatest least eigenvalue up to 1, unless that is negative."""
        weights = self._values * self._diagonal[self._columns]
        identity = np.bincount(self._rows, weights, len(self._constants)).astype(float)
        solution = self._solved(np.append(0 * self._diagonal, 1.0), identity)
        if solution is None or (depth := 1 - solution[0][-1]) < -_OUTSIDE:
            return None
        return self._estimates(solution[0][:-1] + depth * self._diagonal, solution[1])

    def _solved(self, costs: Floats, shift: Floats) -> tuple[Floats, Floats] | None:
        """The cheapest entries, and u ≥ 0, that meet the equations with (1 − u) `shift` added."""
        count, last = len(shift), len(costs) - 1
        triangles = [len(block) * (len(block) + 1) // 2 for block in self._blocks]
        self._spend(800 + 2 * len(self._values) + sum(20 * t + t * t // 3 for t in triangles))
        matrix = csc_matrix(
            (
                np.append(self._values, -shift),
                (np.append(self._columns, [last] * count), np.append(self._rows, range(count))),
            )
        )
        matrix.eliminate_zeros()
        cones = [
            clarabel.PSDTriangleConeT(size) if size > 1 else clarabel.NonnegativeConeT(1)
            for size in (*map(len, self._blocks), 1)
        ]
        solution = minimise(
            self._constants + shift, matrix, costs, cones, _TOLERANCE, max_iter=_ITERATIONS
        )
        if solution is None:
            return None
        primal, dual = np.array(solution.z), np.array(solution.s)
        failed = "Infeasible" in str(solution.status) or not np.isfinite(primal + dual).all()
        return None if failed else (primal, dual)

    def _estimates(self, primal: Floats, dual: Floats) -> list[Estimate]:
        estimates, entry, line = [], 0, 0
        for block in self._blocks:
            rows, columns = _triangle(len(block))
            pair = np.zeros((2, len(block), len(block)))
            halves = np.array([x[entry : entry + len(rows)] for x in (primal, dual)])
            halves[:, rows != columns] /= math.sqrt(2)
            pair[:, rows, columns] = pair[:, columns, rows] = halves
            estimates.append(Estimate(block, self._units[line : line + len(block)], *pair))
            entry, line = entry + len(rows), line + len(block)
        return estimates


_triangle = cache(np.tril_indices)


def _balanced(rows: Integers, left: Integers, right: Integers, values: Floats, size: int) -> Floats:
    """Units for the lines that, with others for the rows, bring the values near 1 (Curtis-Reid)."""
    logs, counts = np.log(np.abs(values)), np.bincount(rows)
    units = np.zeros(size)
    uses = 2 * (np.bincount(left, minlength=size) + np.bincount(right, minlength=size)) + 1
    for _ in range(_BALANCINGS if logs.max() - logs.min() > _BALANCED else 0):
        errors = logs + units[left] + units[right]
        errors -= (np.bincount(rows, errors) / counts)[rows]
        units -= (np.bincount(left, errors, size) + np.bincount(right, errors, size)) / uses
    return np.exp(units)
