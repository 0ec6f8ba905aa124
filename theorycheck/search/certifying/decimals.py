"""Arrays of floats that stand for short decimals, which keep exact arithmetic quick."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from ...numeric import Floats
from ..screening.space import Point

DIGITS = np.array([[1], [2], [3], [4], [6], [8], [12]])
"""The lengths that are tried, as a column."""

_MOST = 13


def to_digits(
    values: Floats, digits: Any, like: Floats | None = None, rounding: Callable[..., Any] = np.rint
) -> Floats:
    """Rounded to so many significant digits: of their own, or of the numbers `like`."""
    places = digits - 1 - exponents(values if like is None else like)
    # Powers of ten are exact floats, as their reciprocals are not.
    up, down = 10.0 ** np.maximum(places, 0), 10.0 ** np.maximum(-places, 0)
    rounded: Floats = rounding(values * up / down) * down / up
    return rounded


def exponents(values: Floats) -> Floats:
    """The power of ten of the leading digit of each, and 0 for a zero."""
    powers: Floats = np.floor(np.log10(np.where(values, abs(values), 1)) + 4e-14)
    return powers


def lengths(values: Floats) -> Floats:
    """The significant digits of each."""
    whole = np.rint(values / 10.0 ** exponents(values) * 10.0 ** (_MOST - 1))
    digits = np.full(values.shape, float(_MOST))
    for zeros in (8, 4, 2, 1):
        ends = np.rint(shorter := whole / 10**zeros) == shorter
        whole, digits = np.where(ends, shorter, whole), digits - zeros * ends
    return np.where(np.isfinite(whole), np.maximum(digits, 0), np.inf)


def as_decimals(values: Floats) -> Point:
    """The numbers that they stand for."""
    return [*map(_decimal, values.tolist())]


@lru_cache(maxsize=4096)
def _decimal(value: float) -> Fraction:
    return Fraction(Decimal(f"{value:.{_MOST}g}"))
