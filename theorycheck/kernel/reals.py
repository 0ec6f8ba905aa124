"""Real numbers and matrices: rational where possible, and otherwise balls that enclose them."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce
from itertools import chain
from typing import Any

from flint import arb, arb_mat, ctx, fmpq, fmpq_mat

from ..expr.numbers import Rounded

Real = fmpq | arb
# fmpq_mat or arb_mat. They mix freely, which flint's type stubs do not describe.
Matrix = Any

_LARGEST_EXPONENT = 100_000
# In multiples of the working precision.
_LONGEST = 64


class Undefined(ArithmeticError):
    """An operation has no value here, or a ball is too wide to tell that it has one."""


class OutsideDomain(Undefined):
    """An operation certainly has no value here, so that a claim says nothing of the point."""


def matrix(rows: list[list[Any]]) -> Matrix:
    """A rational matrix if every entry is rational, and otherwise a matrix of balls."""
    return arb_mat(rows) if arb in map(type, chain(*rows)) else fmpq_mat(rows)


def rows(value: Any) -> list[list[Real]]:
    """The entries of a matrix, or the one entry that a number is."""
    return [[value]] if isinstance(value, Real) else value.tolist()


def sharpened(value: Any) -> Any:
    """A ball of no width, or a matrix of them, as the rational one that it is."""
    if isinstance(value, arb_mat) and all(map(_is_sharp, value.entries())):
        return fmpq_mat(value.nrows(), value.ncols(), [*map(centre, value.entries())])
    return centre(value) if isinstance(value, arb) and _is_sharp(value) else value


def _is_sharp(ball: arb) -> bool:
    return ball.is_exact() and ball.is_finite() and abs(ball.man_exp()[1]) <= _LONGEST * ctx.prec


def magnitude(balls: Matrix) -> arb:
    """A bound from above on the absolute values of the entries."""
    return max(map(arb.abs_upper, balls.entries()))


def finite(balls: Matrix) -> Matrix:
    """A matrix of balls, none of which may be infinitely wide."""
    if not all(map(arb.is_finite, balls.entries())):
        raise Undefined("a matrix is too large to enclose")
    return balls


def hull(first: Real, second: Real) -> Real:
    """A number that holds both."""
    return first if first == second else arb(first).union(arb(second))


def identity(rows: int, columns: int) -> Matrix:
    """The rational matrix with ones on its diagonal."""
    ones = fmpq_mat(rows, columns)
    for i in range(min(rows, columns)):
        ones[i, i] = 1
    return ones


def manageable(value: Any) -> Any:
    """A number or matrix as it is, or as balls once its fractions have grown very long.

    An iteration can triple their length at every step.
    """
    if isinstance(value, fmpq | fmpq_mat) and height(value) > _LONGEST * ctx.prec:
        return arb(value) if isinstance(value, fmpq) else arb_mat(value)
    return value


def height(value: Any) -> int:
    """The bits of the longest numerator or denominator in a rational number or matrix."""
    return max(map(fmpq.height_bits, [value] if isinstance(value, fmpq) else value.entries()))


def from_fraction(value: Fraction) -> fmpq:
    """The same rational in flint's type."""
    return fmpq(value.numerator, value.denominator)


def meant(value: Fraction) -> Real:
    """A rational as it is, or a ball around a `Rounded` float that holds what was meant by it."""
    exact = from_fraction(value)
    if not isinstance(value, Rounded):
        return exact
    return between(exact - from_fraction(value.radius), exact + from_fraction(value.radius))


def to_fraction(value: Real) -> Fraction:
    """A rational as it is, or the centre of a ball."""
    exact = centre(value)
    return Fraction(int(exact.p), int(exact.q))


def centre(value: Real) -> fmpq:
    """A rational as it is, or the centre of a ball."""
    if isinstance(value, fmpq):
        return value
    if not value.is_finite() or abs(value.mid().man_exp()[1]) > _LARGEST_EXPONENT:
        raise Undefined("a value is too large or too small to write as a fraction")
    return fmpq(value.mid().fmpq())


def bounds(value: Real) -> tuple[fmpq, fmpq]:
    """Rationals between which `value` lies."""
    if isinstance(value, fmpq):
        return value, value
    return centre(value) - centre(value.rad()), centre(value) + centre(value.rad())


def between(low: fmpq, high: fmpq) -> Real:
    """The inverse of `bounds`."""
    return low if low == high else arb(low).union(arb(high))


def sign(value: Real) -> int | None:
    """-1, 0 or 1, or None if a ball holds numbers of different signs."""
    return 1 if value > 0 else -1 if value < 0 else 0 if value == 0 else None


def least(values: list[Real]) -> Real:
    """The minimum."""
    for value in values:
        if all(other is value or value <= other for other in values):
            return value
    return reduce(arb.min, map(arb, values))


def greatest(values: list[Real]) -> Real:
    """The maximum."""
    return -least([-value for value in values])


def scaled(value: Any, factor: Real) -> Any:
    """A multiple of a number or a matrix."""
    widened = isinstance(value, fmpq_mat) and isinstance(factor, arb)
    return (arb_mat(value) if widened else value) * factor


def divided(value: Any, divisor: Real) -> Any:
    """A number or a matrix, over a number that is certainly not zero."""
    if not sign(divisor):
        raise ZeroDivisionError
    return scaled(value, 1 / divisor)


def floor(value: Real) -> Real:
    """The greatest whole number that is at most `value`."""
    low, high = bounds(value)
    return between(fmpq(low.floor()), fmpq(high.floor()))


def sum_of_squares(matrix: Matrix) -> Real:
    """The square of the Frobenius norm."""
    return sum((entry * entry for entry in matrix.entries()), fmpq(0))


def root(square: Real) -> Real:
    """The square root of a number that is known not to be negative."""
    if isinstance(square, arb):
        return square.nonnegative_part().sqrt()
    return square.sqrt() if square.p.is_square() and square.q.is_square() else arb(square).sqrt()


def least_solution(system: Matrix) -> Matrix:
    """The shortest column x with A x = b, from a rational [A b]."""
    if isinstance(system, arb_mat):
        raise Undefined("a linear equation has irrational coefficients")
    reduced, rank = system.rref()
    rows = reduced.tolist()[:rank]
    if not rows:
        return fmpq_mat(system.ncols() - 1, 1)
    A, b = fmpq_mat([row[:-1] for row in rows]), fmpq_mat([row[-1:] for row in rows])
    return A.transpose() * (A * A.transpose()).solve(b)
