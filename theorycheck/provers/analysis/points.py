"""Float values of the unknowns that meet the hypotheses. They choose among steps, and prove none.

Each point is evaluated three times, with different errors put in at every operation. A value
whose three copies disagree is rounding, and has no sign.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ... import operations as ops
from ...expr.graph import fold
from ...expr.nodes import Expr
from ...expr.numbers import as_float
from ...kernel.proofs.limits import Budget
from ...operations.powers import REAL_POWER
from .terms import EXPONENTIAL, arguments, is_arithmetic, is_unknown

Values = Any

COUNT = 384
_DRAWN = 4 * COUNT
_AGREEMENT, _EXTREME = 1e-3, 1e60
_RANDOM = np.random.default_rng(0)
_ERRORS = 1 + 1e-14 * _RANDOM.standard_normal((3, _DRAWN + 256))
_UNIFORM = _RANDOM.random((13, 3, _DRAWN))


def signs(values: Values) -> Values:
    """1 or −1 at each point, or 0 where rounding hides the sign, or NaN where there is no value."""
    low, high = values.min(axis=0), values.max(axis=0)
    return np.sign(low + 0 * high) * (high - low < _AGREEMENT * abs(low))


def sign(values: Values) -> int | None:
    """The sign that values keep, which is 0 if all vanish, or None if they take both."""
    found = signs(values)
    positive, negative = bool((found > 0).any()), bool((found < 0).any())
    return None if positive and negative else positive - negative


def holds(values: Values) -> bool:
    """Whether most points have a value, and none has a negative one."""
    found = signs(values)
    return not (found < 0).any() and 4 * np.isfinite(found).sum() >= len(found)


def _power(base: Values, exponent: Values = 0.5) -> Values:
    """The real part of a power, whose base may be 0 but for the errors put in."""
    size = np.where(signs(base) == 0, 0, abs(base)) ** exponent
    return np.where((base < 0) & (size > 0), np.cos(np.pi * exponent) * size, size)


def shares(key: int, count: int) -> Values:
    """Numbers between 0 and 1, of which many are near either."""
    kind, spread, _ = _UNIFORM[key % len(_UNIFORM), :, :count]
    near = 10 ** (-5 * spread**1.5) / 2
    return np.where(kind < 0.5, spread, np.where(kind < 0.75, near, 1 - near))


class Bound(NamedTuple):
    """That `slope` times an unknown, plus `rest`, is not negative."""

    slope: Expr
    rest: Expr


class Points:
    """`columns` has the values of the unknowns, and `defined` says what other nodes stand for."""

    def __init__(
        self,
        budget: Budget,
        count: int,
        columns: Mapping[Expr, Values],
        defined: Mapping[Expr, Expr],
    ) -> None:
        self.count, self.columns = count, {**columns}
        self._budget, self._defined = budget, defined
        self._values = {x: np.broadcast_to(column, (3, count)) for x, column in columns.items()}

    def __call__(self, expr: Expr) -> Values:
        def children(node: Expr) -> tuple[Expr, ...]:
            return (self._defined[node],) if node in self._defined else arguments(node)

        return fold(expr, self._rule, self._values, children)

    def _rule(self, node: Expr, *args: Values) -> Values:
        self._budget.spend(6)
        if node in self._defined:
            return args[0]
        if node.op is ops.NUMBER or is_unknown(node):
            return np.full((3, self.count), np.nan if is_unknown(node) else as_float(node.data))
        if is_arithmetic(node) and node.op is ops.POW:
            value = args[0] ** node.data.offset
        elif node.op in (ops.POW, REAL_POWER, ops.SQRT):
            value = _power(*args)
        else:
            assert node.op.reference
            value = node.op.reference(None, node, *args)
        if node.op in EXPONENTIAL and not is_arithmetic(node):
            tame = (abs(value) < _EXTREME) & ((abs(value) > 1 / _EXTREME) | (signs(args[0]) == 0))
            value = np.where(tame, value, np.nan)
        return value * _ERRORS[:, node.key[0] : node.key[0] + self.count]

    def sign(self, expr: Expr) -> int | None:
        """The sign that an expression keeps, as `sign` gives it."""
        return sign(self(expr))

    def moved(self, columns: Mapping[Expr, Values]) -> Points:
        """These points, with other values for some nodes."""
        return Points(self._budget, self.count, {**self.columns, **columns}, self._defined)

    def meeting(self, gaps: Sequence[tuple[Expr, bool]]) -> Points:
        """The first points at which each gap is not negative, or if it is strict, is positive."""
        met = [signs(self(gap)) >= strict for gap, strict in gaps]
        met += [np.isfinite(self._values[x][0]) for x in self.columns]
        kept = np.flatnonzero(np.all([np.ones(self.count), *met], axis=0))[:COUNT]
        columns = {x: self._values[x][0, kept] for x in self.columns}
        return Points(self._budget, len(kept), columns, self._defined)

    def _drawn(self, bounds: Sequence[Bound]) -> Values:
        low, high = np.full(self.count, -np.inf), np.full(self.count, np.inf)
        for slope, end in ((self(b.slope)[0], self(b.rest)[0]) for b in bounds):
            low = np.where(slope > 0, np.fmax(low, -end / slope), low)
            high = np.where(slope < 0, np.fmin(high, -end / slope), high)
        kind, spread, side = _UNIFORM[len(self.columns) % len(_UNIFORM)]
        reach = 10 ** ((2 * spread - 1) * np.where(kind < 0.5, 1, np.where(kind < 0.8, 3, 6)))
        between = low + (high - low) * shares(len(self.columns), self.count)
        # A wide interval is tried near 0 as well, where its functions have their features.
        free = np.where(side < 0.5, reach, -reach)
        between = np.where((low < free) & (free < high) & (high - low > 20), free, between)
        ends = np.isfinite(low), np.isfinite(high)
        return np.select([ends[0] & ends[1], *ends], [between, low + reach, high - reach], free)


def drawn(
    budget: Budget,
    given: Mapping[Expr, Values],
    bounds: Mapping[Expr, Sequence[Bound]],
    defined: Mapping[Expr, Expr],
) -> Points:
    """Each other unknown in turn, between those of its bounds that the earlier ones give values."""
    points = Points(budget, _DRAWN, {x: np.resize(v, _DRAWN) for x, v in given.items()}, defined)
    for unknown, own in bounds.items():
        budget.spend(150)
        points = points.moved({unknown: points._drawn(own)})
    return points
