"""Bounds on whole numbers, which may be rounded."""

from __future__ import annotations

from collections.abc import Callable, Set
from typing import NamedTuple

from flint import fmpq

from ...kernel.facts import scalars
from .searching.certificates import Certificate, Fact, by_fact, number
from .searching.polynomials import Poly
from .searching.steps import Goal


class _Rounding(NamedTuple):
    """A relation, times `scale`, bounds a whole `value` below by `bound`, and so above `below`."""

    value: Poly
    scale: fmpq
    bound: fmpq
    below: fmpq

    @property
    def loosest(self) -> Poly:
        return self.value - Poly.term(0, self.below)

    def tightest(self, loosest: Certificate) -> Fact:
        why = by_fact(scalars.whole_numbers, [Poly.term(0, self.below), self.value], loosest)
        return Fact(self.value - Poly.term(0, self.below + 1), why)


def _rounding(poly: Poly, strict: bool, whole: Set[int]) -> _Rounding | None:
    if not poly.degrees or not poly.degrees.keys() <= whole or poly.divisors:
        return None
    value = poly - Poly.term(0, poly.constant)
    scale = 1 / value.content
    bound = -poly.constant * scale
    return _Rounding(
        value.scaled(scale), scale, bound, fmpq(bound.floor() if strict else bound.ceil() - 1)
    )


def tightened(fact: Fact, whole: Set[int]) -> Fact:
    """A fact, rounded if all its atoms are whole."""
    it = None if fact.equation else _rounding(fact.poly, fact.why.strict, whole)
    if it is None or it.below + 1 == it.bound:
        return fact
    return it.tightest(number(it.scale) * fact.why + number(it.bound - it.below))


def by_rounding(
    goal: Goal, whole: Set[int], find: Callable[[Goal], Certificate | None]
) -> Certificate | None:
    """A goal between whole numbers, from the weakest one that rounds to it."""
    it = _rounding(goal.poly, goal.strict, whole)
    if it is None or it.below == it.bound or not (why := find(Goal(it.loosest, True))):
        return None
    return (it.tightest(why).why + number(it.below + 1 - it.bound)) / number(it.scale)
