"""The changes that may make a point simpler, and the measure of how simple it is."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from ...expr.numbers import as_decimal
from ...numeric import Floats, Layout
from ...numeric.layout import Indices
from ..screening.units import block_sizes
from .decimals import DIGITS, exponents, lengths, to_digits

Moves = tuple[Indices, Floats]
"""Places and their new values, as short decimals. They broadcast to a row for each move."""
Kind = Callable[[Layout, Floats], Iterator[Moves]]

# With more entries that are not zero, they are cleared in parts. With more still, only so.
_FEW, _MANY = 24, 300
_PARTS = (2, 4, 8, 16)


def complexities(point: Sequence[Fraction]) -> Floats:
    """Roughly, the digits that a person must handle in each entry."""
    return np.array([_complexity(x.numerator, x.denominator) for x in point])


def decimal_complexities(values: Floats) -> Floats:
    """The same for floats that stand for short decimals."""
    found: Floats = np.where(values, _weighed(values, lengths(values), exponents(values)), 0)
    return found


@lru_cache(maxsize=4096)
def _complexity(numerator: int, denominator: int) -> float:
    if (decimal := as_decimal(Fraction(numerator, denominator))) is None:
        return 1.5 + 0.3 * (numerator * denominator).bit_length()
    digits = len(decimal.as_tuple().digits)
    return float(_weighed(decimal, digits, decimal.adjusted())) if decimal else 0


def _weighed(value: Any, digits: Any, exponent: Any) -> Any:
    return digits + 0.1 * (value < 0) + 0.2 * (abs(value) != 1) + 0.5 * abs(exponent)


def _clearing(layout: Layout, point: Floats) -> Iterator[Moves]:
    """A variable that is zero is seen to play no part in the failure."""
    return ((places, np.zeros(1)) for places in _blocks(layout, point))


def _whole(layout: Layout, point: Floats) -> Iterator[Moves]:
    """All entries scaled and rounded at once."""
    places, sizes = np.flatnonzero(point), block_sizes(layout, point[None])[0]
    if not len(places):
        return
    factors: list[Any] = _factors(point)
    # Where blocks scale with different powers, as F and F Fᵀ do, each moves by its own.
    orders = np.log10(sizes[places])
    if abs(furthest := orders[abs(orders).argmax()]) > 2:
        shifts = {2 * round(share * furthest / 2) for share in (1, 0.9, 0.75, 0.5, 0.25)}
        factors += [10.0 ** (-shift * np.rint(2 * orders / furthest) / 2) for shift in shifts]
    yield places, _roundings(point[places], sizes[places], factors)


def _halving(layout: Layout, point: Floats) -> Iterator[Moves]:
    """Parts of the entries cleared: by size, by row and column, and all but diagonals."""
    if len(places := np.flatnonzero(point)) <= _FEW:
        return
    _, rows, columns = layout.entries[places].T
    sizes = abs(point[places]) / block_sizes(layout, point[None])[0][places]
    rising, lines = np.argsort(sizes, kind="stable"), np.union1d(rows, columns)
    for count in (1, *_PARTS):
        parts: list[Any] = [*np.array_split(rising, count), rising[: -len(rising) // count]]
        parts += np.array_split(rising[(rows != columns)[rising]], count)
        parts += [np.isin(rows, p) | np.isin(columns, p) for p in np.array_split(lines, count)]
        yield from ((places[part], np.zeros(1)) for part in parts)


def _by_block(layout: Layout, point: Floats) -> Iterator[Moves]:
    """One variable made the identity, or scaled and rounded."""
    for places in _blocks(layout, point):
        if len(places) > 1:
            yield places, 1.0 * (layout.entries[places, 1] == layout.entries[places, 2])
            values = point[(places := places[point[places] != 0])]
            yield places, _roundings(values, abs(values).max(), _factors(values))


def _by_entry(layout: Layout, point: Floats) -> Iterator[Moves]:
    """Short numbers near one entry, on both sides, since one of them may cross a boundary."""
    if len(places := np.flatnonzero(point)) > _MANY:
        return
    x, unit = point[places], np.sign(point[places]) * 10.0 ** exponents(point[places])
    options = np.vstack(
        [
            *(to_digits(x, DIGITS, rounding=way) for way in (np.floor, np.ceil)),
            np.outer([0, 1, -1], np.ones(len(x))),
            to_digits(np.outer([-1, 10, 0.1], x), DIGITS[-1]),
            to_digits(np.outer(10.0 ** np.arange(-4, 5, 2), unit), 1),
        ]
    )
    options.sort(axis=0)
    distinct = np.diff(options, axis=0, prepend=np.inf) != 0
    yield np.broadcast_to(places, options.shape)[distinct][:, None], options[distinct][:, None]


KINDS: tuple[Kind, ...] = (_clearing, _whole, _halving, _by_block, _by_entry)
"""In the order in which they are tried."""


def _blocks(layout: Layout, point: Floats) -> list[Indices]:
    """The places of each variable that is not zero, unless those are too many to go through."""
    owners = layout.entries[:, 0]
    used = np.unique(owners[point != 0])
    return [np.flatnonzero(owners == owner) for owner in used] if len(used) <= _MANY else []


def _factors(values: Floats) -> list[float]:
    factors = dict.fromkeys([1, 1 / float(abs(values).max()), 1e-3, 0.1, 10, 1e3])
    return [*filter(math.isfinite, factors)]


def _roundings(values: Floats, sizes: Floats, factors: Sequence[Any]) -> Floats:
    """Multiples of the values to a few digits, of each or of its block's size; and signs."""
    scales = np.array([factor * np.ones(len(values)) for factor in factors])[:, None]
    rows = [to_digits(scales * values, DIGITS, scales * like) for like in (values, sizes)]
    distinct = {
        row.tobytes(): row for row in [np.sign(values), *np.reshape(rows, (-1, len(values)))]
    }
    return np.array([*distinct.values()])
