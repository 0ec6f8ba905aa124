"""Moves by ball arithmetic: constants, and goals that hold with room to spare on a bounded box."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import partial
from itertools import count, product

import numpy as np

from ...expr.nodes import Expr
from ...expr.numbers import Exact
from ...expr.operands import number
from ...kernel.proofs.analysis import enclosure
from ...kernel.proofs.theorems import Theorem
from .normaliser import surely
from .scope import Scope
from .tasks import Attempts, Task
from .terms import is_algebraic, unknowns

_FARTHEST, _ROOM = 1e5, 1e-7
_ENCLOSURE_STEPS = 120_000


def between(low: float, high: float) -> Fraction:
    """A decimal with few digits in an interval."""
    start = -math.floor(math.log10(max(abs(low), abs(high), 1e-30))) - 1
    units = (Fraction(10) ** -digits / parts for digits in count(start) for parts in (1, 2))
    steps = (round(Fraction(low / 2 + high / 2) / unit) * unit for unit in units)
    return Exact(next(value for value in steps if low <= value <= high))


def enclosed(scope: Scope, constant: Expr) -> list[Theorem]:
    """A lower and an upper bound on a constant."""
    value = float(scope.points(constant)[0, 0])
    near, far = abs(value) * 1e-10, abs(value) * 1e-5
    if not near > 0:
        return []
    bounds = (
        number(between(value - far, value - near)) < constant,
        constant < number(between(value + near, value + far)),
    )
    return [enclosure(scope.context.kernel, bound, ()) for bound in bounds]


def by_constants(task: Task) -> Attempts:
    """A comparison of numbers."""
    if not unknowns(task.expr):
        yield partial(enclosure, task.scope.context.kernel, task.goal, ())


def by_enclosure(task: Task) -> Attempts:
    """Bisect a box that holds the points."""
    scope, points = task.scope, task.scope.points
    box = []
    for x in unknowns(task.expr):
        low, high = points(x).min(), points(x).max()
        if not -_FARTHEST < low < high - _ROOM < _FARTHEST:
            return
        room = (high - low) / 1000
        box.append(
            (x, between(low - room, low + _ROOM / 100), between(high - _ROOM / 100, high + room))
        )
    if is_algebraic(task.expr) or not 0 < len(box) <= 3:
        return
    corners = np.array([*product(*(ends for _, *ends in box))], dtype=float).T
    at_corners = points.moved(
        {x: np.resize(row, points.count) for (x, *_), row in zip(box, corners, strict=True)}
    )
    values = np.concatenate([points(task.expr), at_corners(task.expr)])

    def attempt() -> Theorem:
        with scope.context.budget.share(_ENCLOSURE_STEPS):
            theorem = enclosure(scope.context.kernel, task.goal, tuple(box))
            return surely(scope.context.settled(theorem))
        return surely(None)

    if np.isfinite(values).all() and values.min() > _ROOM:
        yield attempt
