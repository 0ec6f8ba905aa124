"""From the Gram matrix of a worst case to rational vectors with few coordinates.

A worst case has most of its conditions tight, and any rounding would break them. So a factor of low
rank is first moved to where all have room, which the excess of the goal pays for.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from flint import fmpq_mat
from numpy.random import Generator

from ...expr.nodes import Expr
from ...kernel.evaluator import Rows
from ...kernel.reals import from_fraction, to_fraction
from ...numeric import Floats
from .forms import triangle
from .posing import Basis
from .programs import Program, Solution

_ROOMS = (0.1, 1e-3, 1e-5)
"""The shares of the excess that every condition is to have as slack."""
_STEPS, _STARTS = 80, 3
_DIGITS = (1, 2, 3, 4, 6, 8, 10, 12, 14)


def rank(program: Program, solution: Solution) -> int:
    """The dimension that the worst case itself needs."""
    weights = np.linalg.eigvalsh(program.gram(solution.point))
    return int(np.count_nonzero(weights > 1e-6 * weights[-1]))


def proposals(
    program: Program, solution: Solution, size: int, rng: Generator
) -> Iterator[dict[Expr, Rows]]:
    """Values of the vectors, in `size` dimensions, and of the functions, the shortest first."""
    weights, axes = np.linalg.eigh(program.gram(solution.point))
    whole = (axes * np.sqrt(np.maximum(weights, 1e-12)))[:, ::-1]
    others = solution.point[len(triangle(program.size)[0]) :]
    kept = min(size, program.size)
    for start in range(_STARTS if kept < rank(program, solution) else 1):
        V = whole @ rng.standard_normal((program.size, kept)) if start else whole[:, :kept]
        moved = (_with_room(program, V, others, share * solution.excess) for share in _ROOMS)
        if found := next(filter(None, moved), None):
            yield from _rounded(program, *found, size)
            return
    # Conditions that only equality can meet leave no room, but may hold at short numbers.
    yield from _rounded(program, whole[:, :kept], others, size)


def _packed(V: Floats, others: Floats) -> Floats:
    return np.concatenate([(V @ V.T)[triangle(len(V))], others])


def _with_room(
    program: Program, V: Floats, others: Floats, room: float
) -> tuple[Floats, Floats] | None:
    """A nearby point with slack in every inequality, by Levenberg and Marquardt's method."""
    rows = np.vstack([program.trace, program.equations, program.goals, program.walls])
    equal = np.arange(len(rows)) <= len(program.equations)
    targets = np.where(equal, np.arange(len(rows)) == 0, room)
    (left, right), corner = triangle(len(V)), len(rows.T) - len(others)
    halves = np.zeros((len(rows), len(V), len(V)))
    halves[:, left, right] = rows[:, :corner]
    matrices = halves + halves.mT

    def errors(V: Floats, others: Floats) -> Floats:
        gaps = rows @ _packed(V, others) - targets
        return np.asarray(np.where(equal, gaps, np.minimum(gaps, 0)))

    now, damping = errors(V, others), 1e-2
    for _ in range(_STEPS):
        if abs(now).max() < room / 2:
            return V, others
        active = equal | (now < 0)
        J = np.hstack([(matrices[active] @ V).reshape(active.sum(), -1), rows[active, corner:]])
        normal, pull = J.T @ J, J.T @ now[active]
        while damping < 1e8:
            ridge = damping * np.linalg.norm(now) + 1e-14 * normal.trace()
            step = np.linalg.solve(normal + ridge * np.eye(len(pull)), -pull)
            ahead = V + step[: V.size].reshape(V.shape), others + step[V.size :]
            if np.linalg.norm(after := errors(*ahead)) < np.linalg.norm(now):
                break
            damping *= 5
        else:
            return None
        if np.linalg.norm(after) > (1 - 1e-3) * np.linalg.norm(now):
            return None
        (V, others), now, damping = ahead, after, max(damping / 5, 1e-6)
    return None


def _rounded(program: Program, V: Floats, others: Floats, size: int) -> Iterator[dict[Expr, Rows]]:
    """The roundings that floats do not rule out, in axes along the first vectors."""
    problem, (lengths, units) = program.problem, np.split(program.units, [len(V)])
    triangular = np.linalg.qr((V * lengths[:, None]).T).R
    V = triangular.T * np.where(triangular.diagonal() < 0, -1, 1)
    scale = abs(V).max() ** 2 if program.homogeneous else others[-1] * units[-1]
    if not scale > 0:
        return
    V, others = V / np.sqrt(scale), others * units / scale
    orders = np.floor(np.log10(np.concatenate([lengths / np.sqrt(scale), units / scale])))
    rows = np.vstack([program.goals, program.walls])
    for digits in _DIGITS:
        grains = 10 ** (orders - digits)
        near = np.round(V / grains[: len(V), None]), np.round(others / grains[len(V) :])
        point = _packed(
            near[0] * (grains[: len(V)] / lengths)[:, None], near[1] * grains[len(V) :] / units
        )
        slacks = rows @ point / (program.trace @ point)
        if slacks.min() > -1e-15 and slacks[0] > 0:
            exact = [Fraction(10) ** int(order - digits) for order in orders]
            wholes = [*near[0], *near[1][:, None]]
            entries = [
                [int(x) * grain for x in row] for row, grain in zip(wholes, exact, strict=True)
            ]
            vectors = _values(
                problem.vectors, dict(zip(program.vectors, entries, strict=False)), size
            )
            scalars = dict(zip(program.scalars, entries[len(V) :], strict=False))
            yield vectors | _values(problem.scalars, scalars, 1)


def _values(basis: Basis, free: dict[int, list[Fraction]], size: int) -> dict[Expr, Rows]:
    """Each variable as a column, from the leading entries of the free ones that are not zero."""
    matrix = fmpq_mat(basis.exact.ncols(), size)
    for i, row in free.items():
        for j, entry in enumerate(row):
            matrix[int(i), j] = from_fraction(entry)
    rows = (basis.exact * matrix).tolist()
    return {
        v: [[to_fraction(x)] for x in row] for v, row in zip(basis.variables, rows, strict=True)
    }
