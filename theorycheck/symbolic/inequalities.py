"""Proving a scalar non-negative: from quotients, maxima and logarithms down to polynomials."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

from .bounds import Fact, Facts, Signs
from .positivity import Positivity
from .ratios import Poly, Ratio, as_fraction, factorise, multiply, unknowns
from .scalars import Scalars, enclosure

Known = Sequence[tuple[Ratio, bool]]

# Signs that only prepare the goal get a short search, which leaves the budget for the goal.
_SHALLOW = 3


def is_nonnegative(value: Ratio, scalars: Scalars, *, strict: bool = False) -> bool:
    """Whether `value` is shown to be at least 0, or if `strict` above 0, by all that is known."""
    known = [(scalars.simplified(fact), sharp) for fact, sharp in dict.fromkeys(scalars.facts)]
    return _by_cases(value, strict, known, scalars, sorted(scalars.choices))


def _by_cases(
    value: Ratio, strict: bool, known: Known, scalars: Scalars, maxima: list[int]
) -> bool:
    """Try the goal as it is, then with each argument in place of the outermost maximum in it."""
    context = _Context(known, scalars)
    if context.proves(value, strict):
        return True
    present = [index for index in maxima if index in unknowns(value.top) + unknowns(value.bottom)]
    if not present:
        return False
    index, choices = present[-1], scalars.choices[present[-1]]
    return all(
        any(context.proves(other - choice, True, _SHALLOW) for other in choices)
        or _by_cases(
            value.substituted(index, 1, choice),
            strict,
            [(fact.substituted(index, 1, choice), sharp) for fact, sharp in known],
            scalars,
            [other for other in maxima if other != index],
        )
        for choice in choices
    )


class _Context:
    """What is known, as polynomial facts and signs of atoms."""

    def __init__(self, known: Known, scalars: Scalars) -> None:
        self._scalars = scalars
        self._signs = Signs(scalars.ring, scalars.budget)
        self._facts: Facts = ()
        factors = (factorise(poly, scalars.budget)[1] for poly in dict.fromkeys(scalars.divisors))
        self._nonzero = list(dict.fromkeys(factor for group in factors for factor, _ in group))
        # Between whole numbers, a strict inequality has a gap of 1.
        self._learn(
            Fact(value.top - 1) if strict and scalars.is_whole(value) else Fact(value.top, strict)
            for value, strict in known
            if value.bottom.is_one
        )
        for value, strict in known:
            if not value.bottom.is_one:
                self._learn([Fact(self._cleared(value), strict)])
        for log, argument in scalars.logarithms:
            self._bound_logarithm(log, argument)

    def proves(self, value: Ratio, strict: bool, *depth: int) -> bool:
        """Whether a quotient is shown to be non-negative, or positive."""
        return self._search().holds(Fact(self._cleared(value), strict), self._facts, *depth)

    def _search(self) -> Positivity:
        return Positivity(self._signs, self._scalars.squares)

    def _cleared(self, value: Ratio) -> Poly:
        """A polynomial with the sign of a quotient."""
        number, factors = factorise(value.bottom, self._scalars.budget)
        poly = value.top if number > 0 else -value.top
        for factor, power in factors:
            if power % 2:
                sign = self._search().sign(factor, False, self._facts, _SHALLOW)
                poly = poly * sign if sign else multiply(poly, factor, self._scalars.budget)
        return poly

    def _learn(self, facts: Iterable[Fact]) -> None:
        """Add facts, and the signs of atoms that follow from them."""
        signs, pool = self._signs, [*self._facts, *facts]
        while True:
            before = dict(signs.known)
            self._facts = signs.useful(pool)
            for index in sorted({i for fact in self._facts for i in unknowns(fact.poly)}):
                for sign, bounds in zip((1, -1), signs.bounds(index, self._facts), strict=True):
                    for bound in bounds:
                        if signs.show(Fact(-bound.rest)):
                            self._note(
                                index, sign, bound.strict or signs.show(Fact(-bound.rest, True))
                            )
            for index, square in self._scalars.squares.items():
                if all(signs.show(Fact(poly, True)) for poly in (square.top, square.bottom)):
                    self._note(index, 1, True)
            if signs.known == before:
                return

    def _note(self, index: int, sign: int, strict: bool) -> None:
        strict = strict or self._scalars.ring.gens[index] in self._nonzero
        old = self._signs.known.get(index)
        if old is None or (strict and old == (sign, False)):
            self._signs.known[index] = (sign, strict)

    def _bound_logarithm(self, log: Ratio, argument: Ratio) -> None:
        """Bound a logarithm by its values at numbers that bound its argument."""
        number = self._scalars.number
        # Whether the argument is past 1 and past e matters most; declared ranges come next.
        ends = {Fraction(1), Fraction(2), Fraction(3)}
        for poly, _ in self._facts:
            rest = argument.top - poly * (argument.top.LC / poly.LC) if poly else argument.top
            if rest.is_ground and rest.LC > 0:
                ends.add(as_fraction(rest.LC))
        for sign in (1, -1):
            for end in sorted(ends, reverse=sign > 0):
                if self.proves((argument - number(end)) * number(sign), False, _SHALLOW):
                    bound = number(enclosure("log", end)[sign < 0])
                    self._learn([Fact((log - bound).top * sign)])
                    break
