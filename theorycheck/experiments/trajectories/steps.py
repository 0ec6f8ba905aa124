"""Judging one relation at every step of one run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...expr.graph import variables, varies
from ...expr.nodes import Expr, Relation
from ...operations import logic
from ..confidence import Floats
from ..formulas import error_bound, evaluate, written_relation
from ..points import Point
from .precision import rounding
from .recording import Columns
from .reruns import Reruns

Mask = NDArray[np.bool_]

# Sides that differ by this share of their size are equal, however they were computed.
_EQUAL = 8 * np.finfo(float).eps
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
    BORDERLINE = 4
    """It breaks the relation by an amount that may be rounding, and may not."""
    NOT_FINITE = 5
    """A side is NaN or has overflowed, or it fails where a condition is NaN."""
    BROKEN = 6
    """It breaks the relation beyond rounding."""


@dataclass(frozen=True)
class Trace:
    """A statement along a run. `tolerance` is the difference that rounding explains."""

    lhs: Floats
    rhs: Floats
    margins: Floats
    tolerance: Floats
    status: NDArray[np.intp]
    violated: Mask
    """Where the floats break it, whether by rounding or not."""

    @cached_property
    def counts(self) -> Counter[Status]:
        """The number of steps with each status."""
        return Counter(dict(zip(Status, np.bincount(self.status).tolist(), strict=False)))

    @cached_property
    def worst(self) -> int | None:
        """The place of the least margin, among the steps of the gravest kind that have one."""
        for status in (Status.BROKEN, Status.BORDERLINE, Status.HELD):
            if self.counts[status]:
                return int(np.where(self.status == status, self.margins, np.inf).argmin())
        return None


def gravest(traces: Sequence[Trace]) -> Status:
    """The status of a run: that of its worst step."""
    return max(Status(trace.status.max(initial=0)) for trace in traces)


@dataclass(frozen=True)
class Run:
    """The quantities along a run at a point. `stated` is an error to allow beside what is seen."""

    point: Point
    columns: Columns
    stated: Expr
    again: Reruns

    @cached_property
    def _values(self) -> Point:
        return {**self.point, **self.columns}

    def _along(self, formula: Expr) -> Floats:
        return np.broadcast_to(evaluate(formula, self._values), self.columns["t"].shape)

    def traces(
        self, statements: Sequence[Relation], conditions: Sequence[Relation], among: Mask
    ) -> list[Trace]:
        """Each statement at the steps `among` these that meet the conditions.

        A step at which a condition is NaN may meet it, so there a violation counts as not finite.
        """
        chosen, unsure = among.copy(), np.zeros_like(among)
        for condition in conditions:
            lhs, rhs = self._along(condition.lhs), self._along(condition.rhs)
            chosen &= ~(lhs >= rhs if condition.kind == "<" else lhs > rhs)
            chosen &= ~(lhs < rhs) | (condition.kind != "=")
            unsure |= np.isnan(lhs) | np.isnan(rhs)
        traces = [self._trace(statement, chosen) for statement in statements]
        for trace in traces:
            trace.status[unsure & (trace.status > Status.HELD)] = Status.NOT_FINITE
        return traces

    def _trace(self, statement: Relation, chosen: Mask) -> Trace:
        """A statement at the `chosen` steps. Logic is taken apart, so each comparison can round."""
        statement = written_relation(statement, self.point)
        op, args = statement.rhs.op, statement.rhs.args
        if not statement.logical:
            return self._compared(statement, chosen)
        if op is logic.COMPARISON:
            return self._compared(logic.atom(statement.rhs), chosen)
        if op is logic.NE:
            return self._compared(logic.negation(Relation("=", *args)), chosen)
        parts = list(map(logic.holds, args))
        if op is logic.IMPLIES:
            return self.traces(parts[1:], parts[:1], chosen)[0]
        if op is logic.IFF:
            parts = [logic.implies(*parts), logic.implies(*parts[::-1])]
        traces = [self._trace(part, chosen) for part in parts]
        # At each step the best part speaks for "or", and the worst for "and".
        order = np.lexsort(([-t.margins for t in traces], [t.status for t in traces]), axis=0)
        picked = order[0 if op is logic.ANY else -1], np.arange(len(chosen))
        return Trace(
            *(np.array(field)[picked] for field in zip(*map(astuple, traces), strict=True))
        )

    @np.errstate(all="ignore")
    def _compared(self, link: Relation, chosen: Mask) -> Trace:
        lhs, rhs = self._along(link.lhs), self._along(link.rhs)
        size, gap = np.maximum(np.abs(lhs), np.abs(rhs)), rhs - lhs
        slack = -np.abs(gap) if link.kind == "=" else gap

        likely = possible = _EQUAL * size + np.fmax(self._along(self.stated), 0)
        lost, clear = size < likely, slack > _CLEAR * size
        if not np.all(clear, where=chosen):
            errors, drowned = self._errors(link, lhs, rhs)
            likely, possible, lost = likely + errors[0], likely + errors.max(axis=0), lost | drowned
            # Sides may be differences that rounding has swallowed, unless one of them is a plain 0.
            if all(varies(side) or x.any() for side, x in ((link.lhs, lhs), (link.rhs, rhs))):
                lost |= size < likely

        tied = np.isfinite(gap) & (np.abs(gap) <= likely)
        stalled = near = np.zeros_like(tied)
        if link.kind == "<" and tied.any():
            stalled, near = _ties(gap, tied, likely, possible)
        cases = {
            Status.SKIPPED: ~chosen,
            Status.VACUOUS: np.isfinite(lhs) & (slack == np.inf),
            Status.NOT_FINITE: ~np.isfinite(gap) & ~lost,
            Status.BROKEN: np.isfinite(gap) & (stalled | (slack < -possible)),
            Status.BORDERLINE: np.isfinite(gap) & (near | (slack < -likely)),
            Status.UNRESOLVED: ~np.isfinite(gap) | (tied & (lost | (link.kind == "<"))),
        }
        status = np.select(list(cases.values()), list(cases), Status.HELD)
        margins = np.where(tied & ~clear, 0.0, slack / size)
        return Trace(lhs, rhs, margins, likely, status, chosen & (slack < -_EQUAL * size))

    def _errors(self, link: Relation, lhs: Floats, rhs: Floats) -> tuple[Floats, Mask]:
        """How far the likely and the possible rounding of the quantities move the sides apart.

        Also the steps at which all the quantities are finite, and one is no more than its rounding.
        """
        far = rhs > (_FAR * np.abs(lhs[np.isfinite(lhs)]).max(initial=0) or np.inf)
        left, right = ({v.data.name for v in variables([side])} for side in (link.lhs, link.rhs))
        errors, drowned, finite = {}, np.zeros_like(far), np.ones_like(far)
        for name in (left | right) & self.columns.keys() - {"t"}:
            errors[name] = rounding(name, self.columns[name], ~far | (name in left), self.again)
            drowned |= np.abs(self.columns[name]) < errors[name].likely
            finite &= np.isfinite(self.columns[name])
        total = sum(error_bound(side, self._values, errors) for side in (link.lhs, link.rhs))
        return np.broadcast_to(total, (2, len(lhs))), drowned & finite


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
