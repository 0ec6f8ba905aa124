"""Moves by ball arithmetic: constants, and goals that hold with room to spare on a bounded box."""

from __future__ import annotations

from fractions import Fraction
from itertools import product

import numpy as np

from ....kernel.proofs.analysis import enclosure
from ....kernel.proofs.theorems import Theorem
from ...context import needed
from ..ranges import between
from ..terms import is_algebraic, unknowns
from .tasks import Attempts, Task

_FARTHEST, _ROOM = 1e5, 1e-7
_MOST_SIDES = 3


def by_enclosure(task: Task) -> Attempts:
    """Bisect a box that holds the points."""
    context, points = task.scope.context, task.scope.points
    spans = {x: (points(x).min(), points(x).max()) for x in unknowns(task.expr)}
    bounded = all(-_FARTHEST < low < high - _ROOM < _FARTHEST for low, high in spans.values())
    if is_algebraic(task.expr) or not (bounded and 0 < len(spans) <= _MOST_SIDES):
        return
    box = tuple((x, *_widened(*span)) for x, span in spans.items())
    corners = np.array([*product(*(side[1:] for side in box))], dtype=float).T
    columns = {x: np.resize(row, points.count) for x, row in zip(spans, corners, strict=True)}
    values = np.concatenate([points(task.expr), points.moved(columns)(task.expr)])

    def attempt() -> Theorem:
        goal = task.like(*task.laws.sides(task.poly))
        theorem = needed(context.settled(enclosure(context.kernel, goal, box)))
        return needed(context.algebra(task.goal, theorem.gap, theorem))

    if np.isfinite(values).all() and values.min() > _ROOM:
        yield attempt


def _widened(low: float, high: float) -> tuple[Fraction, Fraction]:
    room, slack = (high - low) / 1000, _ROOM / 100
    return between(low - room, low + slack), between(high - slack, high + room)
