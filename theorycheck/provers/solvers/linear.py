"""Exact solutions of sparse linear programs.

The simplex method in rationals decides. On all but small programs, HiGHS first says which columns
matter, which leaves little more than one Gaussian elimination to do exactly.
"""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from flint import fmpq

from .elimination import CONSTANT, eliminate, substituted

Key = TypeVar("Key", bound=Hashable)
Row = dict[int, fmpq]
"""An equation: the coefficient of each column, and under `_TARGET` its right side."""

_TARGET = -1
_ZERO = fmpq(0)
# With fewer entries than this, exact pivots cost less than a call to HiGHS.
_SMALL = 80
_MOST_UPDATES = 200_000
_OPTIONS = {
    "output_flag": False,
    "presolve": "off",
    "solver": "simplex",
    "simplex_iteration_limit": 5000,
    "small_matrix_value": 1e-12,
    "primal_feasibility_tolerance": 1e-9,
    "threads": 1,
}
_local = threading.local()


def combination(
    target: Mapping[Key, fmpq],
    columns: Sequence[Mapping[Key, fmpq]],
    *,
    free: Collection[int] = (),
    costs: Sequence[fmpq | int] | None = None,
) -> dict[int, fmpq] | None:
    """The nonzero weights, by position, with which the columns add up to the target exactly.

    Weights are non-negative except at the positions in `free`. With `costs`, their total cost is
    least, up to rounding. None means that no weights were found, or that the cost has no floor.
    """
    # A free weight is the difference of two that are not.
    origins = [*((j, 1) for j in range(len(columns))), *((j, -1) for j in free)]
    signed = [*columns, *({key: -value for key, value in columns[j].items()} for j in free)]
    rows = _presolved(target, signed)
    if rows is None:
        return None
    prices = {}
    if costs is not None:
        empty = (place for place, column in enumerate(signed) if not any(column.values()))
        for place in set(empty).union(*rows) - {_TARGET}:
            j, sign = origins[place]
            prices[place] = fmpq(costs[j] * sign)
    solution = _solved(rows, prices)
    if solution is None:
        return None
    weights: dict[int, fmpq] = defaultdict(fmpq)
    for place, weight in solution.items():
        j, sign = origins[place]
        weights[j] += weight * sign
    return {j: weight for j, weight in sorted(weights.items()) if weight}


def _presolved(
    target: Mapping[Key, fmpq], columns: Sequence[Mapping[Key, fmpq]]
) -> list[Row] | None:
    """The equations, without the columns that have an entry which nothing can cancel."""
    rows: dict[Key, Row] = defaultdict(dict)
    for j, column in (*enumerate(columns), (_TARGET, target)):
        for key, value in column.items():
            if value:
                rows[key][j] = fmpq(value)
    pending = list(rows)
    while pending:
        row = rows[pending.pop()]
        if len({(value > 0) ^ (j == _TARGET) for j, value in row.items()}) == 1:
            if _TARGET in row:
                return None
            for j in list(row):
                pending.extend(key for key in columns[j] if rows[key].pop(j, None) is not None)
    return [row for row in rows.values() if row]


def _solved(rows: list[Row], prices: Row) -> Row | None:
    if sum(map(len, rows)) < _SMALL:
        return _Tableau(rows, prices).solution()
    support = _proposed(rows, prices)
    if support is None:
        return None
    # Floats miss a column whose weight is below their rounding.
    return _on_support(rows, support) or _Tableau(rows, prices, support).solution()


def _on_support(rows: list[Row], support: set[int]) -> Row | None:
    """A solution in the columns of a basis, unless that has a negative weight."""
    equations = (
        {CONSTANT: -row.get(_TARGET, _ZERO)} | {j: row[j] for j in row if j in support}
        for row in rows
    )
    pivots, unmet = eliminate({j: c for j, c in row.items() if c} for row in equations)
    weights = substituted(pivots, {})
    return None if unmet or any(weight < 0 for weight in weights.values()) else weights


def _proposed(rows: list[Row], prices: Row) -> set[int] | None:
    """The columns of a solution in floats, or None if there is none."""
    from highspy import Highs, HighsModelStatus, MatrixFormat, ObjSense

    if not hasattr(_local, "solver"):
        _local.solver = Highs()  # type: ignore[no-untyped-call]
        for name, value in _OPTIONS.items():
            _local.solver.setOptionValue(name, value)
    solver: Any = _local.solver
    try:
        values = np.array([float(value) for row in rows for value in row.values()])
        cost = {j: float(price) for j, price in prices.items()}
    except OverflowError:
        return set()
    labels, across = np.unique([_TARGET, *(j for row in rows for j in row)], return_inverse=True)
    across, down = across[1:], np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    # HiGHS drops small entries before it scales, so each row and column is brought to size 1 here.
    for group, count in ((down, len(rows)), (across, len(labels))):
        sizes = np.full(count, np.finfo(float).tiny)
        np.maximum.at(sizes, group, np.abs(values))
        values /= sizes[group]
    objective = np.array([cost.get(j, 0) for j in labels[1:].tolist()]) / sizes[1:]
    objective /= np.abs(objective).max(initial=0) or 1
    sides, inner, width = np.zeros(len(rows)), across > 0, len(labels) - 1
    sides[down[~inner]] = values[~inner]
    solver.passModel(
        *(width, len(rows), inner.sum(), int(MatrixFormat.kRowwise), int(ObjSense.kMinimize), 0.0),
        *(objective, np.zeros(width), np.full(width, np.inf), sides, sides),
        *(np.searchsorted(down[inner], np.arange(len(rows))), across[inner] - 1, values[inner]),
        np.zeros(width, dtype=np.int32),
    )
    solver.run()
    if solver.getModelStatus() == HighsModelStatus.kInfeasible:
        return None
    if solver.getModelStatus() != HighsModelStatus.kOptimal:
        return set()
    return set(labels[1:][np.array(solver.getSolution().col_value) != 0].tolist())


class _Tableau:
    """The simplex method in rationals. The least index breaks each tie, so it cannot cycle."""

    def __init__(self, rows: list[Row], prices: Row, preferred: Collection[int] = ()) -> None:
        self._rows = [dict(row) for row in rows]
        self._prices = {j: price for j, price in prices.items() if price}
        self._preferred = preferred
        self._basis: dict[int, Row] = {}
        self._updates = 0

    def solution(self) -> Row | None:
        """The value of each basic column, once the basis is feasible and no column saves cost."""
        for row in sorted(self._rows, key=len):
            if self._updates > _MOST_UPDATES or row.keys() == {_TARGET}:
                return None
            if row:
                usable = row.keys() - {_TARGET}
                self._pivot(row, min(usable, key=lambda j: (j not in self._preferred, j)))
        while self._updates <= _MOST_UPDATES:
            values = {j: row.get(_TARGET, _ZERO) for j, row in self._basis.items()}
            if negative := [j for j, value in values.items() if value < 0]:
                leaving = min(negative)
                entering = _first_negative(self._basis[leaving])
                if entering is None:
                    return None
            elif (entering := _first_negative(self._prices)) is None:
                return values
            else:
                slopes = ((j, row.get(entering, _ZERO)) for j, row in self._basis.items())
                steps = [(values[j] / slope, j) for j, slope in slopes if slope > 0]
                if not steps:
                    return None
                _, leaving = min(steps)
            self._pivot(self._basis.pop(leaving), entering)
        return None

    def _pivot(self, row: Row, column: int) -> None:
        scale = row[column]
        for j in row:
            row[j] /= scale
        for other in (*self._rows, self._prices):
            if column in other and other is not row:
                factor = other[column]
                self._updates += len(row) * (1 + factor.height_bits() // 256)
                for j, value in row.items():
                    if rest := other.get(j, _ZERO) - factor * value:
                        other[j] = rest
                    else:
                        del other[j]
        self._basis[column] = row


def _first_negative(row: Row) -> int | None:
    return min((j for j, value in row.items() if j != _TARGET and value < 0), default=None)
