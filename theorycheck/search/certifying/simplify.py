"""Making a counterexample simple enough to check by hand, one certified step at a time."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import ROUND_DOWN, ROUND_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

import numpy as np

from ...errors import NotCertified
from ...expr.numbers import as_decimal
from ...numeric import Layout
from ...results import Witness
from ..screening.space import Point, Space, as_floats
from .certifier import Certifier, Counterexample

# New values for some places. Each float stands for the short decimal that it prints as.
Change = dict[int, float]

_MOST_CERTIFICATIONS = 150
_MOST_FAILURES_IN_A_ROW = 12
_MOST_ENTRIES = 300
# Each certification checks every pair of samples of an unknown function.
_MOST_PAIRS = 2000
_DIGITS = (1, 2, 3, 4, 6, 8, 12)


def simplest(certifier: Certifier, found: list[Counterexample], plain: Space) -> Witness:
    """The simplest witness within reach of some counterexamples of one size."""
    ends = []
    for example in (example for example in found if not example.witness.radius):
        example = _simplified(certifier, example)
        point = plain.layout.pack(example.space.exact_variables(example.point))
        ends.append(_simplified(certifier, Counterexample(plain, point, example.witness)))
    return min(ends or found, key=lambda example: complexity(example.point)).witness


def _simplified(certifier: Certifier, example: Counterexample) -> Counterexample:
    """One that is no more complex, reached through points that are all certified."""
    space, link, point = example.space, example.witness.link, example.point
    # Nobody checks a large witness by hand, and every step on one is slow.
    small = len(point) <= _MOST_ENTRIES
    budget = _MOST_CERTIFICATIONS if small else _MOST_FAILURES_IN_A_ROW
    pairs = sum(len(data.pairs) for data in certifier.claim.instance(space.dims).data)
    budget = min(budget, _MOST_PAIRS // max(pairs, 1))
    kinds = (_clearing_moves, _whole_moves, *(_block_moves, _entry_moves) * small)
    improved = bool(point and np.isfinite(as_floats(point)).all())
    while improved and budget > 0:
        improved = False
        for moves in kinds:
            while budget > 0:
                changes = list(moves(space.layout, as_floats(point).tolist()))
                for change in _plausible(space, link, point, changes):
                    budget -= 1
                    candidate = [
                        Fraction(repr(change[i])) if i in change else x for i, x in enumerate(point)
                    ]
                    with suppress(NotCertified):
                        example = certifier.certified(space, link, candidate)
                        point, improved = candidate, True
                        break
                else:
                    break
    return example


def complexity(point: Sequence[Fraction]) -> float:
    """Roughly, the digits that a person must handle."""
    return sum(_fraction_digits(x.numerator, x.denominator) for x in point)


@lru_cache(maxsize=4096)
def _fraction_digits(numerator: int, denominator: int) -> float:
    decimal = as_decimal(Fraction(numerator, denominator))
    return (
        1.5 + 0.3 * (numerator * denominator).bit_length() if decimal is None else _digits(decimal)
    )


@lru_cache(maxsize=16384)
def _float_digits(value: float) -> float:
    return _digits(Decimal(repr(value)).normalize()) if math.isfinite(value) else math.inf


def _digits(value: Decimal) -> float:
    if not value:
        return 0
    extras = 0.1 * (value < 0) + 0.2 * (abs(value) != 1) + 0.5 * abs(value.adjusted())
    return len(value.as_tuple().digits) + extras


def _plausible(space: Space, link: int, point: Point, changes: list[Change]) -> list[Change]:
    """The first few changes that simplify the point and that floats do not rule out."""
    now = [complexity([x]) for x in point]
    gains = [sum(now[i] - _float_digits(x) for i, x in change.items()) for change in changes]
    ranked = [changes[i] for i in np.argsort(gains, kind="stable")[::-1] if gains[i] > 1e-9]
    floats = np.tile(as_floats(point), (len(ranked), 1))
    for row, change in zip(floats, ranked, strict=True):
        row[list(change)] = list(change.values())
    readings = space.read(floats)
    slack, scale = readings.slack[link], readings.scale[link]
    possible = ~(readings.feasibility < -1e-12) & ~(slack > 1e-14 * scale) & ~readings.astray
    # Those that floats see broken go before those that only exact arithmetic could.
    clear = possible & (slack < -1e-14 * scale)
    order = [*np.flatnonzero(clear), *np.flatnonzero(possible & ~clear)]
    return [ranked[i] for i in order[:_MOST_FAILURES_IN_A_ROW]]


def _clearing_moves(layout: Layout, point: list[float]) -> Iterator[Change]:
    """These go first: a variable that is zero is seen to play no part in the failure."""
    return (dict.fromkeys(range(span.start, span.stop), 0.0) for span in layout.spans())


def _whole_moves(layout: Layout, point: list[float]) -> Iterator[Change]:
    spans = layout.spans()
    for factor in _factors(point):
        yield from _roundings([x * factor for x in point], spans)
    # Where blocks scale with different powers, as F and F Fᵀ do, each moves by its own.
    orders = [math.log10(max(map(abs, point[span])) or 1) for span in spans]
    if abs(furthest := max(orders, key=abs)) > 2:
        powers = [round(2 * order / furthest) / 2 for order in orders]
        for shift in {2 * round(share * furthest / 2) for share in (1, 0.9, 0.75, 0.5, 0.25)}:
            factors = [10.0 ** (-shift * powers[owner]) for owner in layout.entries[:, 0].tolist()]
            yield from _roundings([x * f for x, f in zip(point, factors, strict=True)], spans)


def _block_moves(layout: Layout, point: list[float]) -> Iterator[Change]:
    for span in layout.spans():
        places = range(span.start, span.stop)
        yield {i: float(layout.entries[i, 1] == layout.entries[i, 2]) for i in places}
        for factor in _factors(point[span]):
            yield from _roundings([x * factor for x in point], [span])


def _entry_moves(layout: Layout, point: list[float]) -> Iterator[Change]:
    return ({place: x} for place, value in enumerate(point) if value for x in _alternatives(value))


def _factors(entries: list[float]) -> list[float]:
    largest = max(map(abs, entries))
    return list(dict.fromkeys([1, 1 / largest, 1e-3, 0.1, 10, 1e3])) if largest else []


def _roundings(point: list[float], spans: list[slice]) -> Iterator[Change]:
    """The blocks at `spans` to a few digits: of each entry, and of each block's largest."""
    blocks = [(range(s.start, s.stop), Decimal(max(map(abs, point[s]))).adjusted()) for s in spans]
    for digits in _DIGITS:
        yield {i: float(f"{point[i]:.{digits}g}") for places, _ in blocks for i in places}
        yield {i: round(point[i], digits - 1 - order) for places, order in blocks for i in places}


@lru_cache(maxsize=4096)
def _alternatives(value: float) -> list[float]:
    """Short numbers near `value`, on both sides, since one of them may cross a boundary."""
    decimal = Decimal(repr(value))
    options = [Context(n, mode).plus(decimal) for n in _DIGITS for mode in (ROUND_DOWN, ROUND_UP)]
    options += [Decimal(0), Decimal(1), Decimal(-1), -decimal, decimal * 10, decimal / 10]
    options += [
        Decimal(1).copy_sign(decimal).scaleb(decimal.adjusted() + k) for k in range(-4, 5, 2)
    ]
    return list(dict.fromkeys(map(float, options)))
