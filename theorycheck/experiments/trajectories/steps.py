"""Judging one relation at every step of one run."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...expr.graph import variables
from ...expr.nodes import Expr, Relation
from ...expr.reference import evaluate
from ..confidence import Floats
from ..points import Point
from .precision import rounding
from .recording import Columns

Mask = NDArray[np.bool_]

# Evaluating a formula rounds too, by this share of its value.
_EVALUATION = 8 * np.finfo(float).eps
# A run whose margins all exceed this has nothing to forgive, so its rounding is not measured.
_CLEAR = 1e-9
# A bound this many times greater than the other side ever is sets no scale for later steps.
_FAR = 1e6
# Sides that met by chance in their last digits are less likely than this.
_COINCIDENCE = 1e-9


class Status(IntEnum):
    """What a step shows of a relation, from the least grave to the most."""

    SKIPPED = 0
    """It does not meet `when`."""
    VACUOUS = 1
    """The bound is infinite."""
    UNRESOLVED = 2
    """Nothing but rounding is left to compare."""
    HELD = 3
    """It meets the relation, or misses it by no more than rounding."""
    DOUBTFUL = 4
    """It breaks the relation by an amount that may be rounding, and may not."""
    NOT_FINITE = 5
    """A side is NaN, or has overflowed."""
    BROKEN = 6
    """It breaks the relation beyond rounding."""


@dataclass(frozen=True)
class Trace:
    """A relation along a run. `tolerance` is the difference that rounding explains at each step."""

    columns: Columns
    lhs: Floats
    rhs: Floats
    margins: Floats
    tolerance: Floats
    status: NDArray[np.intp]

    @cached_property
    def counts(self) -> Counter[Status]:
        """The number of steps with each status."""
        return Counter(dict(zip(Status, np.bincount(self.status).tolist(), strict=False)))

    @cached_property
    def worst(self) -> int | None:
        """The place of the least margin, among the steps of the gravest kind that have one."""
        for status in (Status.BROKEN, Status.DOUBTFUL, Status.HELD):
            if self.counts[status]:
                return int(np.where(self.status == status, self.margins, np.inf).argmin())
        return None


def selected(when: list[Relation], values: Point) -> Mask:
    """The steps that meet the conditions."""
    chosen = np.ones(len(values["t"]), dtype=bool)
    for condition in when:
        lhs, rhs = _along(condition.lhs, values), _along(condition.rhs, values)
        # Written as negations, so that a NaN keeps its step, to be counted as not finite.
        chosen &= ~(lhs >= rhs if condition.kind == "<" else lhs > rhs)
        if condition.kind == "=":
            chosen &= ~(lhs < rhs)
    return chosen


@np.errstate(all="ignore")
def judge(
    link: Relation, point: Point, columns: Columns, chosen: Mask, stated: Expr, usual: Point
) -> Trace:
    """The relation at the `chosen` steps. `stated` is an error to allow beside what is seen.

    `usual` has the size at which each quantity starts in other runs.
    """
    values = {**point, **columns}
    lhs, rhs = _along(link.lhs, values), _along(link.rhs, values)
    size, gap = np.maximum(np.abs(lhs), np.abs(rhs)), rhs - lhs
    slack = -np.abs(gap) if link.kind == "=" else gap

    likely = possible = _EVALUATION * size + _along(stated, values)
    lost, clear = size < likely, slack > _CLEAR * size
    if not np.all(clear, where=chosen):
        errors, drowned = _propagated(link, values, columns, usual, lhs, rhs)
        likely, possible, lost = likely + errors[0], likely + errors.max(axis=0), lost | drowned

    tied = np.isfinite(gap) & (np.abs(gap) <= likely)
    stalled = near = np.zeros_like(tied)
    if link.kind == "<" and tied.any():
        stalled, near = _ties(gap, tied, likely, possible)
    cases = [
        (~chosen, Status.SKIPPED),
        (np.isfinite(lhs) & (slack == np.inf), Status.VACUOUS),
        (~np.isfinite(gap) & lost, Status.UNRESOLVED),
        (~np.isfinite(gap), Status.NOT_FINITE),
        (stalled | (slack < -possible), Status.BROKEN),
        (near | (slack < -likely), Status.DOUBTFUL),
        (tied & (lost | (link.kind == "<")), Status.UNRESOLVED),
    ]
    status = np.select([mask for mask, _ in cases], [status for _, status in cases], Status.HELD)
    margins = np.where(tied & ~clear, 0.0, slack / size)
    return Trace(columns, lhs, rhs, margins, likely, status)


def _propagated(
    link: Relation, values: Point, columns: Columns, usual: Point, lhs: Floats, rhs: Floats
) -> tuple[Floats, Mask]:
    """How far the likely and the possible rounding of the quantities move the sides apart.

    Also the steps at which all the quantities are finite, and one is no more than its rounding.
    """
    far = rhs > (_FAR * np.abs(lhs[np.isfinite(lhs)]).max(initial=0) or np.inf)
    left, right = ([v.data.name for v in variables([side])] for side in (link.lhs, link.rhs))
    total, drowned, finite = np.zeros((2, len(lhs))), np.zeros_like(far), np.ones_like(far)
    for name in (name for name in columns if name != "t" and name in left + right):
        errors = rounding(columns[name], ~far | (name in left), usual.get(name, 0))
        quantity = columns[name].astype(float)
        drowned |= np.abs(quantity) < errors.likely
        finite &= np.isfinite(quantity)
        # An error may reach past zero, where a root or a quotient is at its most sensitive.
        nearer = quantity - np.clip(quantity, np.negative(errors), errors)
        moved = {**values, name: np.array([quantity + errors, quantity - errors, nearer])}
        change = np.abs(evaluate(link.rhs, moved) - evaluate(link.lhs, moved) - (rhs - lhs))
        total += np.fmax.reduce(change, initial=0)
    return total, drowned & finite


def _ties(gap: Floats, tied: Mask, likely: Floats, possible: Floats) -> tuple[Mask, Mask]:
    """The steps at which the sides are truly equal, and those at which they may be.

    A gap that was shrinking towards rounding still exists when the floats can no longer show it.
    One that vanishes at once, from far above rounding, is gone.
    """
    steps = np.arange(len(gap))
    before = np.maximum.accumulate(np.where(tied, -1, steps))
    after = np.minimum.accumulate(np.where(tied, len(gap), steps)[::-1])[::-1]
    padded = np.pad(np.abs(gap), 2, constant_values=np.inf)

    def extrapolated(nearest: Floats, second: Floats) -> Floats:
        # As fast a fall as cubic convergence gives.
        return np.where(second < np.inf, nearest * np.fmin(nearest / second, 1) ** 3, nearest)

    expected = np.fmin(
        extrapolated(padded[before + 2], padded[before + 1]),
        extrapolated(padded[after + 2], padded[after + 3]),
    )
    first = np.minimum(before + 1, steps)
    chance = possible[first] / expected
    sure = tied & (chance < 1 / 16) & (chance ** (after - before - 1) < _COINCIDENCE)
    return sure & (gap == 0) & (gap[first] == 0), sure | (tied & (likely[first] < expected / 1000))


def _along(formula: Expr, values: Point) -> Floats:
    return np.broadcast_to(evaluate(formula, values), values["t"].shape)
