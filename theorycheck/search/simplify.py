"""Making a counterexample simple enough to check by hand, one certified step at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_DOWN, ROUND_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

import numpy as np

from ..statement.numbers import as_decimal
from .space import Space

Point = list[Fraction]

_MOST_CERTIFICATIONS = 150
_MOST_FAILURES_IN_A_ROW = 12
_DIGITS = (1, 2, 3, 4, 6, 8, 12)


def simplify(space: Space, link: int, point: Point, certified: Callable[[Point], bool]) -> Point:
    """A point no more complex than `point`, reached through points that are all `certified`."""
    budget = _MOST_CERTIFICATIONS
    improved = True
    while improved and budget > 0:
        improved = False
        for moves in (_whole_moves, _block_moves, _entry_moves):
            while budget > 0:
                candidates = _plausible(space, link, point, list(moves(space, point)))
                for candidate in candidates[:_MOST_FAILURES_IN_A_ROW]:
                    budget -= 1
                    if certified(candidate):
                        point, improved = candidate, True
                        break
                else:
                    break
    return point


def complexity(point: Sequence[Fraction]) -> float:
    """Roughly, the digits that a person must handle."""
    return sum(map(_digits, point))


@lru_cache(maxsize=4096)
def _digits(value: Fraction) -> float:
    if not value:
        return 0
    penalty = 0.1 * (value < 0) + 0.2 * (abs(value) != 1)
    if (decimal := as_decimal(value)) is None:
        return penalty + 0.3 * (value.numerator.bit_length() + value.denominator.bit_length()) + 1
    return penalty + len(decimal.as_tuple().digits) + 0.5 * abs(decimal.adjusted())


def _plausible(
    space: Space, link: int, point: Point, changes: list[dict[int, Fraction]]
) -> list[Point]:
    """The changed points that are simpler and that floats do not rule out, simplest first."""
    gains = [sum(_digits(point[i]) - _digits(x) for i, x in change.items()) for change in changes]
    ranked = [changes[i] for i in np.argsort(gains, kind="stable")[::-1] if gains[i] > 1e-9]
    floats = np.tile([float(x) for x in point], (len(ranked), 1))
    for row, change in zip(floats, ranked, strict=True):
        row[list(change)] = [float(x) for x in change.values()]
    readings = space.read(floats)
    slack, scale = readings.slack[link], readings.scale[link]
    possible = (readings.feasibility > -1e-12) & (slack <= 1e-14 * scale)
    # Those that floats see broken go before those that only exact arithmetic could.
    clear = possible & (slack < -1e-14 * scale)
    order = [*np.flatnonzero(clear), *np.flatnonzero(possible & ~clear)][:_MOST_FAILURES_IN_A_ROW]
    return [[ranked[k].get(i, x) for i, x in enumerate(point)] for k in order]


def _whole_moves(space: Space, point: Point) -> Iterator[dict[int, Fraction]]:
    return _rounded_together(point, space.layout.spans(), slice(0, len(point)))


def _block_moves(space: Space, point: Point) -> Iterator[dict[int, Fraction]]:
    for span in space.layout.spans():
        places = range(span.start, span.stop)
        yield dict.fromkeys(places, Fraction(0))
        yield {
            i: Fraction(int(space.layout.entries[i, 1] == space.layout.entries[i, 2]))
            for i in places
        }
        yield from _rounded_together(point, [span], span)


def _entry_moves(space: Space, point: Point) -> Iterator[dict[int, Fraction]]:
    for place, value in enumerate(point):
        for simpler in _alternatives(value):
            yield {place: simpler}


def _rounded_together(
    point: Point, spans: list[slice], whole: slice
) -> Iterator[dict[int, Fraction]]:
    """The entries in `whole`, perhaps rescaled, rounded to a few digits of each block's largest."""
    largest = max(map(abs, point[whole]), default=0)
    if not largest:
        return
    for factor in dict.fromkeys(
        [Fraction(1), 1 / largest, *(Fraction(10) ** k for k in (-3, -1, 1, 3))]
    ):
        scaled = {i: float(point[i] * factor) for i in range(whole.start, whole.stop)}
        for digits in _DIGITS:
            yield {i: Fraction(f"{x:.{digits - 1}e}") for i, x in scaled.items()}
            change = {}
            for span in spans:
                places = range(span.start, span.stop)
                exponent = digits - 1 - Decimal(max(abs(scaled[i]) for i in places)).adjusted()
                change |= {i: Fraction(str(round(scaled[i], exponent))) for i in places}
            yield change


@lru_cache(maxsize=4096)
def _alternatives(value: Fraction) -> list[Fraction]:
    """Simpler numbers near `value`, on both sides, since one of them may cross a boundary."""
    if not value:
        return []
    options = [Fraction(0), Fraction(1), Fraction(-1), -value, value * 10, value / 10]
    for digits in _DIGITS:
        for rounding in (ROUND_DOWN, ROUND_UP):
            options.append(
                Fraction(Context(digits, rounding).divide(value.numerator, value.denominator))
            )
    unit = Fraction(10) ** Context(1).divide(value.numerator, value.denominator).adjusted()
    options += [unit * (1 if value > 0 else -1) * Fraction(10) ** k for k in (-4, -2, 0, 2, 4)]
    return [option for option in dict.fromkeys(options) if _digits(option) < _digits(value)]
