"""Sparse linear equations over the rationals, by Gaussian elimination."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from flint import fmpq

Row = dict[Any, fmpq]
"""The equation Σ row[unknown] · unknown = 0, in which the unknown `CONSTANT` is 1."""
Pivots = list[tuple[Hashable, Row]]
"""Unknowns in the order of their elimination, each with the equation that gives it."""
Spend = Callable[[int], object]
"""Is told of work, in products of two rationals, before it is done. It stops it by raising."""

CONSTANT = None


def eliminate(
    rows: Iterable[Row],
    spend: Spend = lambda work: None,
    chosen: Callable[[Any], bool] = lambda unknown: True,
) -> tuple[Pivots, list[Row]]:
    """Solves for the `chosen` unknowns, and returns the equations that are left without them."""
    waiting = dict(enumerate(sorted(map(dict, rows), key=len)))
    holders = defaultdict(set)
    for number, row in waiting.items():
        for unknown in row:
            holders[unknown].add(number)
    pivots: Pivots = []
    for number, row in list(waiting.items()):
        candidates = [unknown for unknown in row if unknown is not CONSTANT and chosen(unknown)]
        if not candidates:
            continue
        # The rarest unknown fills in least, and a unit keeps the numbers short.
        pivot = min(candidates, key=lambda u: (len(holders[u]), row[u].height_bits()))
        pivots.append((pivot, waiting.pop(number)))
        for unknown in row:
            holders[unknown].remove(number)
        spend(len(row) * (1 + len(holders[pivot])))
        for holder in list(holders[pivot]):
            other = waiting[holder]
            factor = other[pivot] / row[pivot]
            for unknown, coefficient in row.items():
                if value := other.get(unknown, 0) - factor * coefficient:
                    other[unknown] = value
                    holders[unknown].add(holder)
                else:
                    del other[unknown]
                    holders[unknown].remove(holder)
    return pivots, [row for row in waiting.values() if row]


def substituted(pivots: Pivots, values: Mapping[Any, fmpq]) -> dict[Any, fmpq]:
    """The solution that has these values off the pivots. One that is not given is 0."""
    solution = {**values, CONSTANT: fmpq(1)}
    for pivot, row in reversed(pivots):
        known = (c * solution[u] for u, c in row.items() if u != pivot and u in solution)
        solution[pivot] = -sum(known, fmpq(0)) / row[pivot]
    del solution[CONSTANT]
    return solution
