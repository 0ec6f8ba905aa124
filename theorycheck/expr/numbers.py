"""Reading Python's numbers as the exact ones that their writer meant."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from ..errors import InputError

Number = int | float | Fraction | Decimal

# A float printed with more digits than this came from arithmetic, not from the keyboard.
_TYPED_DIGITS = 15


def rational(number: object) -> Fraction:
    """The exact value of a number: `0.07` is 7/100, and the float `1/3` is one third."""
    if isinstance(number, bool) or not isinstance(number, Real | Decimal):
        raise InputError(f"Expected a number or an expression, but got {number!r}.")
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    if not math.isfinite(number):
        raise InputError(f"{number} is not a finite number; leave a bound out to have none.")
    printed = Decimal(str(number))
    if isinstance(number, float) and len(printed.as_tuple().digits) > _TYPED_DIGITS:
        simple = Fraction(number).limit_denominator(10**6)
        if float(simple) == number and abs(simple.numerator) <= 10**6:
            return simple
    return Fraction(printed)


def as_decimal(value: Fraction) -> Decimal | None:
    """`value` as a decimal with no trailing zeros, or None if its digits never end."""
    places = value.denominator.bit_length()
    digits, remainder = divmod(value.numerator * 10**places, value.denominator)
    if remainder:
        return None
    text = str(digits).rstrip("0")
    return Decimal(f"{text}e{len(str(digits)) - len(text) - places}") if digits else Decimal(0)


def format_number(value: Fraction) -> str:
    """`0.07`, `1e-30` or `1/3`: the shortest usual spelling that is exact."""
    decimal = as_decimal(value)
    if decimal is None:
        return str(value)
    return f"{decimal:f}" if -5 <= decimal.adjusted() <= 5 else f"{decimal:e}".replace("+", "")
