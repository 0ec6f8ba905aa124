"""The search for a certificate, cheapest methods first."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain

from flint import fmpq

from . import steps
from .certificates import Certificate, Fact, absurd, lemma, negation, number, product, square
from .polynomials import Poly
from .samples import samples
from .signs import Sign
from .squares import by_squares
from .steps import Goal, Step
from .systems import System
from .univariate import by_lowest_point

_DEEPEST = 48
_HIGHEST_DEGREE = 24
"""Squaring and substitution may raise the degree this far, or to twice that of the first goal."""
_MOST_MULTIPLES = 150
_MOST_HINTS = 5
_MOST_PROGRAMS = 3
_MOST_CONTRAPOSITIVES = 4


def at_a_glance(goal: Goal, system: System) -> Certificate | None:
    """A certificate from signs, or from a few facts added up."""
    if why := system.signs.show(goal.poly, goal.strict):
        return why
    if system.contradiction:
        return absurd(negation(goal.poly, goal.strict), system.contradiction)
    if why := system.columns.prove(goal.poly, goal.strict):
        return why
    return system.near(goal.poly.degrees).columns.prove(goal.poly, goal.strict, most=30)


def sign_at_a_glance(poly: Poly, system: System) -> Sign | None:
    """The sign of a polynomial without negative powers, from those of its factors."""
    system.budget.spend(50 + poly.weight * poly.degree)
    scale, factors = poly.factors() if poly.degree > 1 else (fmpq(1), [(poly, 1)])
    parts = []
    for factor, power in factors:
        for strict, sign in ((True, 1), (True, -1), (False, 1), (False, -1)):
            if why := at_a_glance(Goal(factor.scaled(sign), strict), system):
                parts.append(why**power)
                scale *= sign**power
                break
        else:
            if power % 2:
                return None
            parts.append(square(factor) ** (power // 2))
    return Sign(1 if scale > 0 else -1, number(abs(scale)) * product(parts))


def by_multiples(sums: Sequence[Poly], goal: Goal, system: System) -> Certificate | None:
    """Add up multiples of the facts, of the squares of some sums, and of their products."""
    squares = [Fact(poly * poly, square(poly)) for poly in sums[:_MOST_HINTS]]
    own = [fact for fact in system.facts if fact.poly.degrees.keys() <= goal.poly.degrees.keys()]
    pairs = ((s, fact) for s in squares for fact in own[:_MOST_HINTS] if not fact.equation)
    products = [Fact(s.poly * fact.poly, s.why * fact.why) for s, fact in pairs]
    columns = system.keeping([*products, *squares, *system.facts]).columns
    return columns.prove(goal.poly, goal.strict, most=_MOST_MULTIPLES)


def by_contraposition(goal: Goal, system: System) -> Certificate | None:
    """Suppose that the goal fails, and show that then one of the nonlinear facts does."""
    failure = negation(goal.poly, goal.strict)
    near = system.tidied.about(goal.poly.degrees) if goal.poly.degrees else system.tidied
    supposed = near.extended([failure]).tidied
    if why := supposed.refutation:
        return absurd(failure, why)
    own = supposed.tidy(failure).poly
    curved = [fact for fact in supposed.facts if fact.poly.degree > 1 and fact.poly != own]
    curved.sort(key=lambda fact: len(fact.poly.degrees.keys() - goal.poly.degrees.keys()))
    for fact in curved[:_MOST_CONTRAPOSITIVES]:
        others = supposed.keeping(other for other in supposed.facts if other is not fact)
        for side in fact.sides:
            if why := by_steps(
                Goal(-side.poly, not side.why.strict), others.near(side.poly.degrees)
            ):
                return absurd(failure, why + side.why)
    return None


def by_steps(goal: Goal, system: System) -> Certificate | None:
    """A depth-first search in a tidied system, without the steps that samples rule out."""
    search = _Search(goal, system)
    if search.is_hopeless(goal):
        return None
    return search.prove(goal, system, _DEEPEST, exact=True)


class _Search:
    def __init__(self, goal: Goal, system: System) -> None:
        self._signs, self._budget, self._samples = system.signs, system.budget, samples(system)
        self._answers: dict[tuple[Poly, bool, System], Certificate | None] = {}
        self._programs = _MOST_PROGRAMS
        self._highest = max(_HIGHEST_DEGREE, 2 * goal.poly.degree)

    def is_hopeless(self, goal: Goal) -> bool:
        """Whether a goal is seen to fail somewhere that the facts allow."""
        self._budget.spend(2 * len(goal.poly))
        if self._signs.show(goal.poly, goal.strict):
            return False
        if self._signs.show(-goal.poly, not goal.strict):
            return True
        return self._samples.refute(goal.poly, goal.strict)

    def prove(self, goal: Goal, system: System, depth: int, exact: bool) -> Certificate | None:
        """`exact` says that nothing has been given away on the path to this goal."""
        if why := system.signs.show(goal.poly, goal.strict):
            return why
        if goal.dropped is not None:
            system = system.without(goal.dropped)
        if system.contradiction:
            return absurd(negation(goal.poly, goal.strict), system.contradiction)
        if not depth or not goal.poly:
            return None
        poly, factor = system.signs.tidied(goal.poly)
        key = poly, goal.strict, system
        if key not in self._answers and poly.degree <= self._highest:
            self._budget.spend(50 + 2 * poly.weight * len(poly.degrees))
            # A goal that comes up again in its own proof fails there.
            self._answers[key] = None
            self._answers[key] = self._reduce(Goal(poly, goal.strict), system, depth - 1, exact)
        why = self._answers.get(key)
        return why and factor * lemma(poly, why)

    def _reduce(self, goal: Goal, system: System, depth: int, exact: bool) -> Certificate | None:
        if why := system.signs.show(goal.poly, goal.strict):
            return why
        if reduction := steps.by_definition(goal, system):
            return self._first(reduction, system, depth, exact)
        system = system.about(goal.poly.degrees)
        if system.contradiction:
            return absurd(negation(goal.poly, goal.strict), system.contradiction)
        if (only := steps.forced(goal, system)) is not None:
            return self._first(only, system, depth, exact)
        if why := self._by_factors(goal, system, depth, exact) or at_a_glance(goal, system):
            return why
        for step in chain(by_lowest_point(goal, system), steps.choices(goal, system)):
            if any(map(self.is_hopeless, step.goals)):
                continue
            if why := self._take(step, system, depth, exact):
                return why
            # With fewer atoms left, fresh samples reach corners that the first ones missed.
            if samples(system).refute(goal.poly, goal.strict):
                return None
        if exact and self._programs:
            self._programs -= 1
            return by_squares(goal, system)
        return None

    def _first(
        self, options: Iterable[Step], system: System, depth: int, exact: bool
    ) -> Certificate | None:
        viable = (step for step in options if not any(map(self.is_hopeless, step.goals)))
        return next(filter(None, (self._take(s, system, depth, exact) for s in viable)), None)

    def _take(self, step: Step, system: System, depth: int, exact: bool) -> Certificate | None:
        whys = []
        for goal in step.goals:
            if (why := self.prove(goal, system, depth, exact and step.exact)) is None:
                return None
            whys.append(why)
        return step.finish(*whys)

    def _by_factors(
        self, goal: Goal, system: System, depth: int, exact: bool
    ) -> Certificate | None:
        self._budget.spend(50 + goal.poly.weight * goal.poly.degree)
        scale, factors = goal.poly.factors()
        if sum(power for _, power in factors) < 2:
            return None
        parts = []
        for factor, power in sorted(factors, key=lambda pair: len(pair[0])):
            if power % 2 == 0 and not goal.strict:
                parts.append(square(factor) ** (power // 2))
                continue
            for sign in (1, -1):
                part = Goal(factor.scaled(sign), goal.strict)
                why = None if self.is_hopeless(part) else self.prove(part, system, depth, exact)
                if why:
                    parts.append(why**power)
                    scale *= sign**power
                    break
            else:
                return None
        return number(scale) * product(parts) if scale > 0 else None
