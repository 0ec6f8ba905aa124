"""Reading Python's numbers as the exact ones that their writer meant, and spelling them."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, Self

import numpy as np
from flint import fmpq, fmpz

from ..errors import InputError
from .habits import Symbolic

Number = int | float | Fraction | Decimal

# A float that prints with this many digits fewer than its type holds came from the keyboard.
_SPARE_DIGITS = 2
# A fraction is taken to be meant if few floats are that near to one so simple: one in this many.
_COINCIDENCE = 10**5
# How far arithmetic may have moved a float: in its last set bit, which is a high one after a
# cancellation, and as a share of its size, since a later product hides that trace.
_LAST_BITS, _SHARE = 64, Fraction(1, 10**10)


class Exact(Fraction):
    """A number in a statement. Fingerprints digest its `repr`, which has no limit on its digits."""

    def __repr__(self) -> str:
        return f"Fraction({fmpz(self.numerator)}, {fmpz(self.denominator)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Exact, (self.numerator, self.denominator)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Rounded(Exact):
    """The decimal that a float prints as, when no exact number can be read from it.

    It stands for an unknown number within `radius`, and no verdict may rest on which.
    Arithmetic on it gives plain fractions.
    """

    radius: Fraction

    def __new__(cls, value: Fraction, radius: Fraction) -> Self:
        self = super().__new__(cls, value)
        self.radius = radius
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Rounded, (Fraction(self), self.radius)


def rational(number: object) -> Fraction:
    """The value that was meant: `0.07` is 7/100, and the floats `1/110` and `2**-24` are exact.

    Any other float, such as `1 - 0.9` or `math.pi`, gives a `Rounded`.
    """
    if isinstance(number, Exact):
        return number
    if isinstance(number, Symbolic):
        raise InputError(
            f"A fixed number is needed here, and {number!r:.60} is symbolic or random. "
            "State a bound that varies in `given`."
        )
    if isinstance(number, bool) or not isinstance(number, Real | Decimal):
        raise InputError(f"Expected a number or an expression, but got {number!r}.")
    if isinstance(number, Rational):
        return Exact(int(number.numerator), int(number.denominator))
    if not (number.is_finite() if isinstance(number, Decimal) else math.isfinite(number)):
        raise InputError(f"{number} is not a finite number; leave a bound out to have none.")
    if isinstance(number, Decimal):
        return Exact(number)
    return _from_float(number if isinstance(number, np.float32 | np.float16) else float(number))


def _from_float(number: Any) -> Fraction:
    precision = np.finfo(type(number))
    printed, binary = Decimal(str(number)).normalize(), Fraction(float(number))
    digits = len(printed.as_tuple().digits)
    if digits <= precision.precision // 2:
        return Fraction(printed)
    last_bit = Fraction(binary.numerator & -binary.numerator, binary.denominator)
    odd = int(abs(binary) / last_bit)
    most = int(1 / (_COINCIDENCE * float(precision.eps))) or 1
    simple = _simplest(binary, most)
    if abs(simple.numerator) * simple.denominator <= most and type(number)(simple) == number:
        return simple
    # A long run of zeros or nines, as in 1 + 1e-13, is no accident either.
    spare = _SPARE_DIGITS - bool(re.search("0{10}|9{10}", str(printed)))
    if digits <= precision.precision - spare:
        return Fraction(printed)
    # A power of two times a small number, or the sum or difference of two that are not far apart.
    sparse = (odd ^ 3 * odd).bit_count() <= 2 and odd.bit_length() <= precision.nmant - 8
    if sparse or odd.bit_length() <= precision.nmant // 5:
        return binary
    return Rounded(Fraction(printed), max(_LAST_BITS * last_bit, _SHARE * abs(binary)))


def _simplest(value: Fraction, most: int) -> Fraction:
    """The nearest fraction whose numerator and denominator multiply to about `most` at most."""
    return value.limit_denominator(max(math.isqrt(int(most / abs(value))), 1))


def radicand(value: Fraction) -> Fraction | None:
    """The simple fraction of which a float is the irrational root, to its last bit or two."""
    if not isinstance(value, Rounded):
        return None
    square = _simplest(value * value, 10**6)
    size = square.numerator * square.denominator
    simple = size <= 10**6 and math.isqrt(size) ** 2 != size
    return square if simple and abs(value * value / square - 1) < Fraction(1, 2**50) else None


def as_float(value: Fraction) -> float:
    """The nearest float, which is infinite or zero for a number beyond their range."""
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def as_text(value: Fraction) -> str:
    """`-97/100`, however many digits it has: Python's own conversions stop at 4,300."""
    return str(fmpq(value.numerator, value.denominator))


def from_text(text: str) -> Fraction:
    """The inverse of `as_text`."""
    value = fmpq(text)
    return Fraction(int(value.p), int(value.q))


def as_decimal(value: Fraction) -> Decimal | None:
    """`value` as a decimal with no trailing zeros, or None if its digits never end."""
    places = value.denominator.bit_length()
    digits, remainder = divmod(value.numerator * 10**places, value.denominator)
    if remainder:
        return None
    whole = as_text(Fraction(digits))
    text = whole.rstrip("0")
    return Decimal(f"{text}e{len(whole) - len(text) - places}") if digits else Decimal(0)


def format_number(value: Fraction) -> str:
    """`0.07`, `1e-30` or `1/3`: the shortest usual spelling that is exact."""
    decimal = as_decimal(value)
    if decimal is None:
        return as_text(value)
    return f"{decimal:f}" if -5 <= decimal.adjusted() <= 5 else f"{decimal:e}".replace("+", "")
