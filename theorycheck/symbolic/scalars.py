"""Scalars as rational functions of atoms, and what is known about each atom.

An atom is any scalar that is not a rational function of others: a variable, a dimension, a
trace, a norm, a root. It is keyed by the normal form of its arguments.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Literal

from flint import arb, ctx, fmpq

from ..expr.sizes import Size
from ..expr.symbols import symbol
from .attempts import GaveUp, StepCounter
from .ratios import Poly, Ratio, as_fraction, coefficients, polynomial_ring, unknowns

Label = Callable[[], str]
_BITS = 256
_LARGEST_EXPONENT = 500


class OutOfAtoms(GaveUp):
    """The polynomial ring has no generator left for another atom."""


class Scalars:
    """The atoms of one proof. Everything listed holds wherever the link is defined."""

    def __init__(self, capacity: int, budget: StepCounter) -> None:
        self.ring = polynomial_ring(capacity)
        self.budget = budget
        self.zero, self.one = self.number(0), self.number(1)
        self.labels: list[Label] = []
        self.facts: list[tuple[Ratio, bool]] = []
        """Quantities that are at least 0, and whether they exceed it."""
        self.divisors: list[Poly] = []
        self.integers: set[int] = set()
        self.squares: dict[int, Ratio] = {}
        """The squares of the atoms that are non-negative roots."""
        self.choices: dict[int, list[Ratio]] = {}
        """The arguments of the atoms that are maxima."""
        self.logarithms: list[tuple[Ratio, Ratio]] = []
        """Logarithms, each with its argument."""
        self._solved: dict[int, Ratio] = {}
        self._atoms: dict[Hashable, Ratio] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._atoms

    def number(self, value: Fraction | int) -> Ratio:
        """An exact number."""
        top = self.ring.ground_new(self.ring.domain(value.numerator, value.denominator))
        return Ratio(top, self.ring.one, self.budget)

    def atom(self, key: Hashable, label: Label, *, integer: bool = False) -> Ratio:
        """The atom with this key, made if it is new. `label` gives its LaTeX."""
        if key not in self._atoms:
            index = len(self.labels)
            if index == self.ring.ngens:
                raise OutOfAtoms(f"The expansion passed its cap of {index} distinct scalars.")
            self._atoms[key] = Ratio(self.ring.gens[index], self.ring.one, self.budget)
            self.labels.append(label)
            if integer:
                self.integers.add(index)
        return self._atoms[key]

    def know(self, *values: Ratio, strict: bool = False) -> None:
        """Record that each value is non-negative, or positive."""
        self.facts += [(value, strict) for value in values]

    def know_zero(self, value: Ratio) -> None:
        """Record an equation, and solve it for an atom where that needs no division."""
        value = self.simplified(value)
        self.know(value, -value)
        for index in reversed(unknowns(value.top)):
            rest, *slope = coefficients(value.top, index)
            if len(slope) == 1 and slope[0].is_ground:
                self._solved[index] = value.over(-rest, slope[0])
                return

    def simplified(self, value: Ratio) -> Ratio:
        """`value` without squares of roots, and without the atoms that equations determine."""
        for index, square in reversed(self.squares.items()):
            value = value.substituted(index, 2, square)
        for index, solution in self._solved.items():
            value = value.substituted(index, 1, solution)
        return value

    def reciprocal(self, value: Ratio) -> Ratio:
        """1/value, for a value that the link divides by."""
        value = self.simplified(value)
        self.divisors.append(value.top)
        return self.one / value

    def size(self, size: Size) -> Ratio:
        """A size. Dimensions have no upper bound here, so that a proof covers all sizes."""
        total = self.number(size.offset)
        for dim, count in size.terms:
            atom = self.atom(dim, symbol(dim.name).__str__, integer=True)
            if not dim.parts:
                self.know(atom - self.number(dim.low))
            total += atom * self.number(count)
        return total

    def sqrt(self, value: Ratio, label: Label) -> Ratio:
        """The non-negative square root."""
        value = self.simplified(value)
        if (number := value.number) is not None:
            if number < 0:
                raise GaveUp("It takes the square root of a negative number.")
            exact = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
            if exact**2 == number:
                return self.number(exact)
        root = self.atom(("sqrt", value), label)
        self.squares[_index(root)] = value
        self.know(root, value)
        return root

    def maximum(self, values: Iterable[Ratio], label: Label) -> Ratio:
        """The greatest of the values."""
        choices = list(dict.fromkeys(map(self.simplified, values)))
        if len(choices) == 1 or all(choice.number is not None for choice in choices):
            return max(choices, key=lambda choice: choice.lead)
        greatest = self.atom(("max", frozenset(choices)), label)
        self.choices[_index(greatest)] = choices
        self.know(*(greatest - choice for choice in choices))
        return greatest

    def absolute(self, value: Ratio, label: Label) -> Ratio:
        """The absolute value, which is both a maximum and a root."""
        value = self.simplified(value)
        size = self.maximum([value, -value], label)
        if size.number is None:
            self.squares[_index(size)] = value * value
            self.know(size)
        return size

    def log(self, value: Ratio, label: Label) -> Ratio:
        """The natural logarithm, between its tangent bounds."""
        value = self.simplified(value)
        if value == self.one:
            return self.zero
        log = self.atom(("log", value), label)
        if (number := value.number) is None:
            self.know(value, strict=True)
            self.know(value - self.one - log, log - self.one + self.reciprocal(value))
            self.logarithms.append((log, value))
        elif number > 0:
            self._enclose(log, "log", number)
        return log

    def exp(self, value: Ratio, label: Label) -> Ratio:
        """The exponential, above its tangent at 0."""
        value = self.simplified(value)
        if not value:
            return self.one
        exp = self.atom(("exp", value), label)
        self.know(exp, strict=True)
        self.know(exp - self.one - value)
        if (number := value.number) is not None and abs(number) <= _LARGEST_EXPONENT:
            self._enclose(exp, "exp", number)
        return exp

    def floor(self, value: Ratio, label: Label) -> Ratio:
        """The greatest whole number that is at most the value."""
        value = self.simplified(value)
        if (number := value.number) is not None:
            return self.number(math.floor(number))
        if self.is_whole(value):
            return value
        floor = self.atom(("floor", value), label, integer=True)
        self.know(value - floor)
        self.know(floor + self.one - value, strict=True)
        return floor

    def is_whole(self, value: Ratio) -> bool:
        """Whether the value is a polynomial in whole numbers with whole coefficients."""
        return (
            bool(value.bottom.is_one)
            and self.integers.issuperset(unknowns(value.top))
            and all(number.denominator == 1 for number in value.top.values())
        )

    def _enclose(self, atom: Ratio, function: Literal["log", "exp"], argument: Fraction) -> None:
        low, high = enclosure(function, argument)
        self.know(atom - self.number(low), self.number(high) - atom)


def enclosure(function: Literal["log", "exp"], argument: Fraction) -> tuple[Fraction, Fraction]:
    """Rationals below and above a value of the function, from Arb's rigorous balls."""
    with ctx.workprec(_BITS):
        ball = getattr(arb(fmpq(argument.numerator, argument.denominator)), function)()
        middle, radius = (as_fraction(part.fmpq()) for part in (ball.mid(), ball.rad()))
    return middle - radius, middle + radius


def _index(atom: Ratio) -> int:
    return unknowns(atom.top)[0]
