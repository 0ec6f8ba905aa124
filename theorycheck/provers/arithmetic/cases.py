"""Which facts to search among, and which cases to split into, as judged by samples."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ... import operations as ops
from ...expr.nodes import Relation
from ...kernel import facts as trusted
from ...kernel.facts.equality import denial
from ...operations.logic import holds
from .knowledge import Knowledge
from .meanings import of_atom
from .searching.certificates import DEFINITION, Fact
from .searching.polynomials import Poly, monomial, powers
from .searching.samples import Mask, samples
from .searching.steps import Goal
from .searching.systems import System

_FEW_WHOLE_NUMBERS = 3
_FEW_ATOMS = 10


class Split(NamedTuple):
    """Cases, of which one applies: by logic, or by the `fact` that defines an `atom`."""

    cases: list[Relation]
    fact: trusted.Fact | None = None
    atom: int | None = None


@dataclass(frozen=True)
class Survey:
    """A goal, and how it fares at the samples of a system of facts that bear on it."""

    goal: Goal
    known: Knowledge
    system: System

    @staticmethod
    def of(goal: Goal, known: Knowledge) -> Survey:
        """With the facts that are likely to matter, unless samples show that more are needed."""
        for rash in (True, False):
            system = known.system.tidied.near(goal.poly.degrees, known.unsettled, rash=rash)
            if not (survey := Survey(goal, known, system)).is_beyond_cases:
                break
        return survey

    @cached_property
    def breaking(self) -> Mask:
        """The samples at which the goal fails."""
        return samples(self.system).against(self.goal.poly, self.goal.strict)

    @cached_property
    def atoms(self) -> list[int]:
        """The atoms in play: those of the goal first, and the outermost first."""
        own = self.goal.poly.degrees
        atoms = {*own, *self.system.mentions} or self.known.defined
        return sorted(atoms, key=lambda atom: (atom not in own, -atom))

    @cached_property
    def open(self) -> dict[int, Mask]:
        """Each absolute value and extremum, with the breaking samples that get it wrong."""
        points, found = samples(self.system), {}
        for atom in self.atoms:
            if atom in self.known.unsettled and (values := of_atom(self.known.kernel, atom).values):
                gaps = [points.values(Poly.term(monomial(atom)) - value) for value in values]
                found[atom] = self.breaking & np.all(gaps, axis=0)
        return found

    @property
    def is_beyond_cases(self) -> bool:
        """Whether a sample breaks the goal though all its absolute values and extrema are right."""
        return bool(self.breaking.sum() > np.any([*self.open.values()], axis=0).sum())

    @property
    def inescapable(self) -> list[int]:
        """The maxima that the goal bounds from above, and the minima from below."""
        poly, wanted = self.goal.poly, {(ops.MAX, -1), (ops.MIN, 1)}
        sides = (
            (a, self.system.signs.side(poly.derivative(a))) for a in poly.degrees if a in self.open
        )
        return sorted(
            (a for a, side in sides if (self.known.atoms[a].expr.op, side) in wanted), reverse=True
        )

    def with_squares(self) -> System | None:
        """The facts with |t|² = t², if the goal multiplies absolute values that have many cases."""
        kinks = {atom for atom in self.open if self.known.signed_part(atom)}
        if len(kinks) < 3 or all(len(kinks & powers(m).keys()) < 2 for m in self.goal.poly.terms):
            return None
        values = ((atom, self.known.signed_part(atom)) for atom in sorted(kinks))
        squares = (Poly.term(monomial(atom, 2)) - value * value for atom, value in values)
        return self.system.extended(Fact(poly, DEFINITION, True) for poly in squares).tidied

    def split(self) -> Split | None:
        """The most promising cases."""
        if self.is_beyond_cases:
            return next(self._between_whole_numbers(), None)
        if not self.open:
            return next(self._by_signs(), None) if len(self.atoms) <= _FEW_ATOMS else None
        atom = max(self.inescapable or self.open, key=lambda atom: self.open[atom].sum())
        fact = of_atom(self.known.kernel, atom).cases
        assert fact
        either = fact.instance(self.known.atoms[atom].expr.args).conclusion
        return Split(list(map(holds, either.rhs.args)), fact, atom)

    def _between_whole_numbers(self) -> Iterator[Split]:
        for atom in filter(self.known.whole.__contains__, self.atoms):
            itself = Poly.term(monomial(atom))
            values = samples(self.system).values(itself)[self.breaking]
            floors = np.unique(np.floor(values))
            if (values % 1).all() and len(floors) <= _FEW_WHOLE_NUMBERS and np.isfinite(floors[0]):
                yield self._either(Poly.term(0, int(floors[0])) - itself)
        for atom in filter(self.known.unsettled.__contains__, self.atoms):
            value = self.known.signed_part(atom)
            whole = value and value.degrees.keys() <= self.known.whole
            if whole and (abs(samples(self.system).values(value)[self.breaking]) < 1).all():
                yield self._either(value)

    def _by_signs(self) -> Iterator[Split]:
        """Signs that are open: of divisors, of symmetric differences, and of what may vanish."""
        goal, signs, shown = self.goal.poly, self.system.signs, self.known.system.columns.prove
        for atom in self.atoms:
            if signs.nonzero(atom) and not signs.fact(atom):
                yield self._either(Poly.term(monomial(atom)))
        for first, second in combinations(sorted(goal.degrees), 2):
            gap = Poly.term(monomial(first)) - Poly.term(monomial(second))
            if goal.swapped(first, second) == goal and not (
                shown(gap, False) or shown(-gap, False)
            ):
                yield self._either(gap)
        if any(self.system.price(atom)[:2] != (0, 1) for atom in self.atoms):
            for fact in filter(None, map(signs.fact, self.atoms)):
                if not (fact.why.strict or shown(-fact.poly, False)):
                    yield self._either(-fact.poly)

    def _either(self, poly: Poly) -> Split:
        case = self.known.atoms.relation(poly, False)
        return Split([case, denial(case)])
