"""Deciding whether a law of finite support is sub-Gaussian, for every λ at once.

With Y centred and scaled into [-1, 1], the claim is that K(λ) = log E exp(λY) is at most s λ² / 2.
Near 0, Taylor's theorem decides it. From 2 / s on, K(λ) ≤ λ does. Between them K is convex, so on
each piece of a subdivision it is enough that its chord stays below the parabola.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from flint import arb, ctx, fmpq

from .reals import Real, bounds, greatest

_MOST_PIECES, _FEW = 1000, 8


def is_subgaussian(chances: Sequence[Real], values: Sequence[Real], proxy: Real) -> bool | None:
    """Whether E exp(λ (X − E X)) ≤ exp(proxy λ² / 2) for all λ, or None if balls cannot tell."""
    mean = _mean(chances, values)
    reach = max(abs(end) for value in values for end in bounds(value - mean))
    if not reach:
        return True
    found = []
    for unit in (reach, -reach):
        found.append(_for_positive(chances, [(x - mean) / unit for x in values], proxy / reach**2))
        if found[-1] is False:
            return False
    return None if None in found else True


def _mean(chances: Sequence[Real], values: Sequence[Real]) -> Real:
    return sum((p * x for p, x in zip(chances, values, strict=True)), fmpq(0))


def _for_positive(chances: Sequence[Real], ys: Sequence[Real], s: Real) -> bool | None:
    @cache
    def cumulant(tilt: fmpq) -> arb:
        return arb(_mean(chances, [arb(tilt * y).exp() for y in ys])).log()

    def fails_at(tilt: fmpq) -> bool:
        return bool(cumulant(tilt) > s * tilt * tilt / 2)

    m2, m3, m4, m5 = (_mean(chances, [y**k for y in ys]) for k in range(2, 6))
    m6 = _mean(chances, [(y**3) * (y**3) for y in ys])
    if s < m2 or (s == m2 and m3 > 0):
        return False
    if not s > 0:
        return None
    # For λ ≤ start ≤ 1, exp(s λ² / 2) − E exp(λY) is at least λ² times a quadratic in λ.
    remainder = (greatest([m5, -m5]) + m6) / 120
    for start in (fmpq(1, 2**k) for k in range(ctx.prec // 3 if s >= m2 else _FEW)):
        leading = s * s / 8 - m4 / 24 - start * remainder
        if near_zero := _is_never_negative((s - m2) / 2, -m3 / 6, leading, start):
            break
        if fails_at(start):
            return False
    # If that part is left open, the rest can still show a failure.
    start = start if near_zero else fmpq(1)
    pieces = [(start, max(start, bounds(2 / s)[1]))]
    for _ in range(_MOST_PIECES):
        if not pieces:
            return near_zero or None
        # The widest first, so that a tangency cannot hide a plain failure elsewhere.
        low, high = pieces.pop(0)
        if low == high:
            continue
        slope = (cumulant(high) - cumulant(low)) / (high - low)
        room = s * low * low / 2 - cumulant(low)
        if not _is_never_negative(room, s * low - slope, s / 2, high - low):
            middle = _between(low, high)
            if fails_at(middle):
                return False
            pieces += [(low, middle), (middle, high)]
    return None


def _is_never_negative(a: Real, b: Real, c: Real, end: fmpq) -> bool:
    """Whether a + b t + c t² is certainly at least 0 for t from 0 to `end`."""
    if not (a >= 0 and a + b * end + c * end * end >= 0):
        return False
    return bool(c <= 0 or b >= 0 or b + 2 * c * end <= 0 or 4 * a * c >= b * b)


def _between(low: fmpq, high: fmpq) -> fmpq:
    """The middle, on a logarithmic scale while the ends are far apart."""
    return (
        low * 2 ** (int((high / low).floor()).bit_length() // 2)
        if high > 4 * low
        else (low + high) / 2
    )
