"""Elementary functions on all lanes at once.

Each reduces its argument exactly and sums a Taylor series, and is good to a few units in the last
place. Outside its usual range it asks the C library instead.
"""

import math

import numpy as np

from ...compiling import subroutine
from . import lanes
from .lanes import Lanes, anywhere, filled, floor, rint, where

# Sums that give these constants to many digits. Each term but the last is so short that its
# product with a whole number below 2²⁰ is exact.
_LOG_2 = (0.6931471803691238, 1.9082149292705877e-10)
_HALF_PI = (1.5707963267341256, 6.077100506303966e-11, 2.0222662487111665e-21, 8.4784276603689e-32)
# Added to a small whole number, this leaves it in the last bits of the float.
_SHIFT = 2.0**52
_SHIFT_BITS = int(np.float64(_SHIFT).view(np.int64))

# Coefficients, the highest power first.
_EXP = tuple(1 / math.factorial(k) for k in range(13, -1, -1))
_SIN = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(8, 0, -1))
_COS = tuple((-1) ** k / math.factorial(2 * k) for k in range(8, -1, -1))
_ARTANH = tuple(2 / (2 * k + 1) for k in range(10, 0, -1))


@subroutine()
def exp(x: Lanes) -> Lanes:
    """eˣ."""
    value, usual = _scaled_exp(filled(0.0), x), abs(x) < 700
    return where(usual, value, lanes.slow_exp(x) + 0.0 * x) if anywhere(~usual) else value


@subroutine()
def log(x: Lanes) -> Lanes:
    """The natural logarithm."""
    exponent, rest = _split_log(x)
    value, usual = exponent * _LOG_2[0] + (rest + exponent * _LOG_2[1]), (x > 1e-307) & (x < 1e307)
    return where(usual, value, lanes.slow_log(x)) if anywhere(~usual) else value


@subroutine()
def power(x: Lanes, y: Lanes) -> Lanes:
    """xʸ. A whole y is left to the library, as its powers are often exact."""
    exponent, rest = _split_log(x)
    # The product of y and the exponent can be large, so it is taken in two exact parts.
    head = rint(y * 2.0**30) * 2.0**-30
    whole = rint(head * exponent)
    fraction = (head * exponent - whole) + (y - head) * exponent
    value = _scaled_exp(whole, fraction * math.log(2) + y * rest)
    usual = (x > 1e-307) & (x < 1e307) & (abs(y) < 8) & (abs(whole) < 1000) & ~(y == rint(y))
    if not anywhere(~usual):
        return value
    # Noise must not take a whole exponent to one at which a negative base has no power.
    y = where((x < 0) & (abs(y - rint(y)) < 1e-14 * abs(y)), rint(y), y)
    return where(usual, value, lanes.slow_power(x, y) + (0.0 * x + 0.0 * y))


@subroutine()
def sin(x: Lanes, cosine: bool) -> Lanes:
    """The sine, or the cosine."""
    k = rint(x * (2 / math.pi))
    r = x - k * _HALF_PI[0] - k * _HALF_PI[1] - k * _HALF_PI[2] - k * _HALF_PI[3]
    halves, square = 0.5 * (k + (1.0 if cosine else 0.0)), r * r
    value = where(
        halves == floor(halves), r + r * square * _horner(_SIN, square), _horner(_COS, square)
    )
    value, usual = where(halves - 2 * floor(0.5 * halves) < 1, value, -value), abs(x) < 1e6
    if not anywhere(~usual):
        return value
    return where(usual, value, lanes.slow_cos(x) if cosine else lanes.slow_sin(x))


@subroutine(inline=True)
def _scaled_exp(exponent: Lanes, x: Lanes) -> Lanes:
    """2 to a whole `exponent`, times eˣ."""
    k = rint(x * (1 / math.log(2)))
    return _power_of_two(exponent + k) * _horner(_EXP, x - k * _LOG_2[0] - k * _LOG_2[1])


@subroutine(inline=True)
def _power_of_two(whole: Lanes) -> Lanes:
    return lanes.bits_left(whole + (_SHIFT + 1023), 52)


@subroutine(inline=True)
def _split_log(x: Lanes) -> tuple[Lanes, Lanes]:
    """A whole k and log(m), where x = 2ᵏ m and m lies between 1/√2 and √2."""
    k = lanes.bits_or(lanes.bits_right(x * math.sqrt(2), 52), _SHIFT_BITS) - (_SHIFT + 1023)
    excess = x * _power_of_two(-k) - 1
    s = excess / (2 + excess)
    # This is 2 artanh(s), arranged so that the exact `excess` leads.
    return k, excess - s * (excess - s * s * _horner(_ARTANH, s * s))


@subroutine(inline=True)
def _horner(coefficients: tuple[float, ...], x: Lanes) -> Lanes:
    total = filled(coefficients[0])
    for i in range(1, len(coefficients)):
        total = total * x + coefficients[i]
    return total
