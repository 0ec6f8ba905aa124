"""Elementary functions without branches or calls, so that a loop over lanes is vectorised.

Each reduces its argument exactly and sums a Taylor series, and is good to a few units in the last
place. Outside its usual range each gives NaN, and the caller asks the C library instead.
"""

import math

import numpy as np

from ..compiling import subroutine

# Sums that give these constants to many digits. Each term but the last is so short that its
# product with a whole number below 2²⁰ is exact.
_LOG_2 = (0.6931471803691238, 1.9082149292705877e-10)
_HALF_PI = (1.5707963267341256, 6.077100506303966e-11, 2.0222662487111665e-21, 8.4784276603689e-32)
# Added to a small whole number, this leaves it in the last bits of the float.
_SHIFT = 1.5 * 2**52
_ROOT_HALF_BITS = int(np.float64(0.5**0.5).view(np.int64))

# Coefficients, the highest power first.
_EXP = tuple(1 / math.factorial(k) for k in range(13, -1, -1))
_SIN = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(8, 0, -1))
_COS = tuple((-1) ** k / math.factorial(2 * k) for k in range(8, -1, -1))
_ARTANH = tuple(2 / (2 * k + 1) for k in range(10, 0, -1))


@subroutine("contract", inline=True)
def exp(x: float) -> float:
    """eˣ, for |x| < 700."""
    return _scaled_exp(0.0, x)


@subroutine("contract", inline=True)
def log(x: float) -> float:
    """The logarithm of a positive number that has not underflowed."""
    exponent, rest = _split_log(x)
    return exponent * _LOG_2[0] + (rest + exponent * _LOG_2[1])


@subroutine("contract", inline=True)
def power(x: float, y: float) -> float:
    """xʸ, for a positive x and a small y. A whole y is left out, as its powers are often exact."""
    exponent, rest = _split_log(x)
    # The product of y and the exponent can be large, so it is taken in two exact parts.
    head = np.rint(y * 2.0**30) * 2.0**-30
    whole = np.rint(head * exponent)
    fraction = (head * exponent - whole) + (y - head) * exponent
    value = _scaled_exp(whole, fraction * math.log(2) + y * rest)
    return value if (abs(y) < 8) & (y != np.rint(y)) else np.nan


@subroutine("contract", inline=True)
def sin(x: float, quarters: int) -> float:
    """The sine of x plus so many quarter turns, for |x| < 10⁶."""
    k = np.rint(x * (2 / math.pi))
    r = x - k * _HALF_PI[0] - k * _HALF_PI[1] - k * _HALF_PI[2] - k * _HALF_PI[3]
    quadrant, square = bits(k + _SHIFT) + quarters, r * r
    sine, cosine = r + r * square * _horner(_SIN, square), _horner(_COS, square)
    value = cosine if quadrant & 1 else sine
    return (-value if quadrant & 2 else value) if abs(x) < 1e6 else np.nan


@subroutine("contract", inline=True)
def _scaled_exp(exponent: float, x: float) -> float:
    """2 to a whole `exponent`, times eˣ."""
    k = np.rint(x * (1 / math.log(2)))
    scale = from_bits((bits(exponent + k + (_SHIFT + 1023)) & 0x7FF) << 52)
    value = scale * _horner(_EXP, x - k * _LOG_2[0] - k * _LOG_2[1])
    return value if abs(exponent + k) < 1020 else np.nan


@subroutine("contract", inline=True)
def _split_log(x: float) -> tuple[float, float]:
    """A whole k and log(m), where x = 2ᵏ m and m lies between 1/√2 and √2."""
    k = (bits(abs(x)) - _ROOT_HALF_BITS) >> 52
    excess = from_bits(bits(abs(x)) - (k << 52)) - 1
    s = excess / (2 + excess)
    # This is 2 artanh(s), arranged so that the exact `excess` leads.
    rest = excess - s * (excess - s * s * _horner(_ARTANH, s * s))
    return float(k), rest if (x > 1e-307) & (x < np.inf) else np.nan


@subroutine("contract", inline=True)
def _horner(coefficients: tuple[float, ...], x: float) -> float:
    total = coefficients[0]
    for i in range(1, len(coefficients)):
        total = total * x + coefficients[i]
    return total


@subroutine(inline=True)
def bits(x: float) -> int:
    """The 64 bits of a float, as a whole number."""
    return int(np.float64(x).view(np.int64))


@subroutine(inline=True)
def from_bits(pattern: int) -> float:
    """The inverse of `bits`."""
    return float(np.int64(pattern).view(np.float64))
