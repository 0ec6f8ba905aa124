"""Running a user's formula for a tail in ball arithmetic, with its floats read as meant."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable
from numbers import Real
from typing import Any

from flint import arb, fmpq

from ...errors import InputError
from ...expr.numbers import Rounded, radicand, rational
from ...kernel import reals
from ...kernel.evaluator import Evaluator
from ...operations.powers import by_squaring


class Functions:
    """The `f` of a formula: `f.pi`, and Arb's functions of one argument such as `f.erfc(x)`.

    It notes the floats that spell no exact number, and whether the formula left ball arithmetic.
    """

    def __init__(self, at: Evaluator) -> None:
        self._at = at
        self.rounded: list[Rounded] = []
        self.used_floats = False

    @property
    def pi(self) -> Enclosure:
        """The number π."""
        return Enclosure(arb.pi(), self)

    def __getattr__(self, name: str) -> Callable[[Any], Enclosure]:
        if not hasattr(arb, name):
            raise InputError(f"A tail has no f.{name}. Use Arb's functions, such as exp and erfc.")
        return lambda x: Enclosure(getattr(arb(self.read(x)), name)(), self)

    def read(self, number: Any) -> reals.Real:
        """A rational or a ball that holds the number that was meant."""
        if isinstance(number, Enclosure):
            return number.value
        if self.used_floats and isinstance(number, float) and abs(number) < sys.float_info.min:
            return arb(0, sys.float_info.min)
        value = rational(int(number) if isinstance(number, bool) else number)
        if isinstance(value, Rounded) and not radicand(value):
            self.rounded.append(value)
        return self._at.number(value)


def _power(base: reals.Real, exponent: reals.Real) -> reals.Real:
    if not (isinstance(exponent, fmpq) and exponent.q == 1):
        return arb(base) ** arb(exponent)
    # By multiplication, since flint's power of a ball that holds 0 is not finite.
    if not exponent:
        return fmpq(1)
    result: reals.Real = by_squaring(base, int(exponent.p), lambda a, b: reals.manageable(a * b))
    return 1 / result if exponent < 0 else result


def _both_ways(apply: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    return (
        lambda self, other: Enclosure(apply(self.value, self.f.read(other)), self.f),
        lambda self, other: Enclosure(apply(self.f.read(other), self.value), self.f),
    )


def _comparison(compare: Callable[[int, int], bool]) -> Any:
    def method(self: Enclosure, other: Any) -> Any:
        if not isinstance(other, Enclosure | Real):
            return NotImplemented
        if (sign := reals.sign(self.value - self.f.read(other))) is None:
            raise reals.Undefined("it compares two numbers that are too close to tell apart")
        return compare(sign, 0)

    return method


class Enclosure:
    """A rational or a ball, in arithmetic with Python's numbers."""

    # Makes NumPy hand `float64 * enclosure` over to this class.
    __array_ufunc__ = None

    def __init__(self, value: reals.Real, f: Functions) -> None:
        self.value, self.f = value, f

    __add__, __radd__ = _both_ways(operator.add)
    __sub__, __rsub__ = _both_ways(operator.sub)
    __mul__, __rmul__ = _both_ways(operator.mul)
    __truediv__, __rtruediv__ = _both_ways(operator.truediv)
    __pow__, __rpow__ = _both_ways(_power)
    __lt__, __le__, __eq__ = map(_comparison, (operator.lt, operator.le, operator.eq))
    __gt__, __ge__ = map(_comparison, (operator.gt, operator.ge))

    def __neg__(self) -> Enclosure:
        return Enclosure(-self.value, self.f)

    def __abs__(self) -> Enclosure:
        return Enclosure(reals.greatest([self.value, -self.value]), self.f)

    def __bool__(self) -> bool:
        return self != 0

    def __int__(self) -> int:
        low, high = (int(reals.to_fraction(limit)) for limit in reals.bounds(self.value))
        if low != high:
            raise reals.Undefined("it rounds a number that is too close to a whole one")
        return low

    def __float__(self) -> float:
        self.f.used_floats = True
        return float(arb(self.value))
