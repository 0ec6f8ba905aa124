"""The search for a certificate, cheapest methods first."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from . import steps
from .certificates import Certificate, absurd, lemma, negation, number, product, square
from .polynomials import Poly, degree
from .samples import samples
from .squares import by_squares
from .steps import Goal, Step
from .systems import System
from .univariate import HIGHEST_DEGREE, by_lowest_point

Spend = Callable[[int], None]
"""Is told of work, in units of about a microsecond, and raises to end the search."""

_DEEPEST = 48
_LONGEST_FACTORED = 300
_MOST_PROGRAMS = 3
_MOST_CONTRAPOSITIVES = 4


def at_a_glance(goal: Goal, system: System) -> Certificate | None:
    """A certificate from signs, or from a few facts added up."""
    if why := system.signs.show(goal.poly, goal.strict):
        return why
    if system.contradiction:
        return absurd(negation(goal.poly, goal.strict), system.contradiction)
    if not system.facts:
        return None
    prove = system.columns.prove
    return prove(goal.poly, goal.strict) or prove(goal.poly, goal.strict, scaled=True, rounds=2)


def by_contraposition(goal: Goal, system: System, spend: Spend) -> Certificate | None:
    """Suppose that the goal fails, and show that then one of the nonlinear facts does."""
    failure = negation(goal.poly, goal.strict)
    near = system.tidied.about(goal.poly.degrees) if goal.poly.degrees else system.tidied
    supposed = near.extended([failure]).tidied
    if why := supposed.refutation:
        return absurd(failure, why)
    curved = [fact for fact in supposed.facts if max(map(degree, fact.poly.terms)) > 1]
    own = supposed.tidy(failure).poly
    for fact in [fact for fact in curved if fact.poly != own][:_MOST_CONTRAPOSITIVES]:
        others = System(
            (), supposed.signs, (other for other in supposed.facts if other is not fact)
        )
        for side in (fact, fact.reversed()) if fact.equation else (fact,):
            if why := Search(Goal(-side.poly, not side.why.strict), others, spend).run():
                return absurd(failure, why + side.why)
    return None


class Search:
    """A depth-first search from one goal, which passes over the steps that samples rule out."""

    def __init__(self, goal: Goal, system: System, spend: Spend) -> None:
        self._goal, self._spend = goal, spend
        self._system = system.tidied.connected(goal.poly.degrees)
        self._answers: dict[tuple[Poly, bool, System], Certificate | None] = {}
        self._programs = _MOST_PROGRAMS
        self.samples = samples(self._system, spend)

    def hopeless(self, goal: Goal) -> bool:
        """Whether a goal is seen to fail somewhere that the facts allow."""
        self._spend(20 + 5 * len(goal.poly))
        if self._system.signs.show(-goal.poly, not goal.strict):
            return True
        return bool(self.samples.against(goal.poly, goal.strict).any())

    def run(self) -> Certificate | None:
        """A certificate for the goal, if one is found."""
        if not self._system.contradiction and self.hopeless(self._goal):
            return None
        system = self._system.about(self._goal.poly.degrees)
        return self._prove(self._goal, system, _DEEPEST, exact=True)

    def _prove(self, goal: Goal, system: System, depth: int, exact: bool) -> Certificate | None:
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
        if key not in self._answers:
            bits = max(value.height_bits() for value in poly.terms.values())
            self._spend(200 + (10 + bits // 20) * len(poly) * len(poly.degrees))
            self._answers[key] = None
            self._answers[key] = self._reduce(Goal(poly, goal.strict), system, depth - 1, exact)
        why = self._answers[key]
        return why and factor * lemma(poly, why)

    def _reduce(self, goal: Goal, system: System, depth: int, exact: bool) -> Certificate | None:
        if why := system.signs.show(goal.poly, goal.strict):
            return why
        if (only := steps.forced(goal, system)) is not None:
            return self._first(only, system, depth, exact)
        if why := self._by_factors(goal, system, depth, exact):
            return why
        self._spend(100 * len(system.facts))
        if why := at_a_glance(goal, system):
            return why
        if len(goal.poly.degrees) == 1 and 2 < max(goal.poly.degrees.values()) <= HIGHEST_DEGREE:
            self._spend(50 * len(goal.poly) ** 2)
            if why := self._first(by_lowest_point(goal, system), system, depth, exact):
                return why
        if why := self._first(steps.choices(goal, system), system, depth, False):
            return why
        if exact and self._programs:
            self._programs -= 1
            return by_squares(goal, system, self._spend)
        return None

    def _first(
        self, options: Iterator[Step], system: System, depth: int, exact: bool
    ) -> Certificate | None:
        for step in options:
            if any(map(self.hopeless, step.goals)):
                continue
            whys = []
            for goal in step.goals:
                if (why := self._prove(goal, system, depth, exact)) is None:
                    break
                whys.append(why)
            else:
                return step.finish(*whys)
        return None

    def _by_factors(
        self, goal: Goal, system: System, depth: int, exact: bool
    ) -> Certificate | None:
        if len(goal.poly) > _LONGEST_FACTORED or max(map(degree, goal.poly.terms)) < 2:
            return None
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
                if not self.hopeless(part) and (why := self._prove(part, system, depth, exact)):
                    parts.append(why**power)
                    scale *= sign**power
                    break
            else:
                return None
        return number(scale) * product(parts) if scale > 0 else None
