"""Systems of polynomial facts, the bounds that they put on an atom, and their projections."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from .certificates import Certificate, Fact, lemma, multiple, number
from .combinations import Columns
from .polynomials import Poly
from .signs import Signs

_MOST_PAIRS = 36
_LONGEST_FACT = 400


class Bound(NamedTuple):
    """A fact, as a divisor: `side` times its polynomial leads in some atom with `lead`, above 0."""

    fact: Fact
    side: int
    degree: int
    lead: Certificate

    def divide(self, poly: Poly, atom: int) -> tuple[Certificate, Poly, Poly]:
        """A positive s, and q and r, with s·poly = q·fact + r."""
        steps, quotient, rest = poly.divided(self.fact.poly.scaled(self.side), atom)
        return self.lead**steps, quotient.scaled(self.side), rest


class System:
    """Facts that say more than the signs of their atoms do. It never changes."""

    def __init__(self, facts: Iterable[Fact], signs: Signs, settled: Iterable[Fact] = ()) -> None:
        """`settled` facts have already told `signs` all that they can."""
        old, new = list(settled), sorted(facts, key=lambda fact: not fact.why.strict)
        self.signs = signs.refined(new)
        if self.signs is not signs:
            self.signs = self.signs.refined([*old, *new])
            old, new = [], [*old, *new]
        self.facts = old
        self.contradiction: Certificate | None = None
        seen = {(fact.poly, fact.equation, fact.why.strict) for fact in old}
        for fact in new:
            key = fact.poly, fact.equation, fact.why.strict
            if key in seen or self._idle(fact):
                continue
            seen.add(key)
            self.facts.append(fact)
            for side in (fact, fact.reversed()) if fact.equation else (fact,):
                if opposite := self.signs.show(-side.poly, not side.why.strict):
                    self.contradiction = side.why + opposite
        self._bounds: dict[int, list[Bound]] = {}
        self._without: dict[int, System] = {}
        self._parts: dict[tuple[Fact, ...], System] = {}

    def _idle(self, fact: Fact) -> bool:
        return not fact.poly if fact.equation else bool(self.signs.show(fact.poly, fact.why.strict))

    def extended(self, facts: Iterable[Fact]) -> System:
        """This system with more facts."""
        system = System(facts, self.signs, self.facts)
        system.contradiction = self.contradiction or system.contradiction
        return system

    @cached_property
    def columns(self) -> Columns:
        """The facts, indexed for linear programs."""
        return Columns(self.facts, self.signs)

    @cached_property
    def refutation(self) -> Certificate | None:
        """A contradiction that comes of adding facts up."""
        return self.contradiction or self.columns.refute()

    @cached_property
    def tidied(self) -> System:
        """The same facts without negative powers, as bounds and projections need them."""
        system = System(map(self.tidy, self.facts), self.signs)
        system.contradiction = self.contradiction or system.contradiction
        return system

    def tidy(self, fact: Fact) -> Fact:
        """An equivalent fact, without negative powers or positive factors."""
        if not fact.poly:
            return fact
        poly, factor = self.signs.tidied(fact.poly)
        return Fact(poly, fact.why / factor, fact.equation)

    @cached_property
    def mentions(self) -> dict[int, list[Fact]]:
        """The facts in which each atom occurs."""
        found = defaultdict(list)
        for fact in self.facts:
            for atom in fact.poly.degrees:
                found[atom].append(fact)
        return dict(found)

    def bounds(self, atom: int) -> list[Bound]:
        """The facts that one can divide by: the equations first, and the atom's own sign last."""
        if atom not in self._bounds:
            facts = sorted(self.mentions.get(atom, []), key=lambda fact: not fact.equation)
            found = [bound for fact in facts if (bound := self._bound(fact, atom))]
            if fact := self.signs.fact(atom):
                found.append(Bound(fact, self.signs.atoms[atom].sign, 1, number(1)))
            self._bounds[atom] = found
        return self._bounds[atom]

    def _bound(self, fact: Fact, atom: int) -> Bound | None:
        *lower, lead = fact.poly.coefficients(atom)
        if len(lead) == 1:
            ((term, value),) = lead.terms.items()
            sign, nonzero = self.signs.of(term)
            if not (sign and nonzero):
                return None
            why = fact.why / (number(abs(value)) * self.signs.size(term))
            monic = Fact(fact.poly.scaled(sign / abs(value), -term), why, fact.equation)
            return Bound(monic, sign if value > 0 else -sign, len(lower), number(1))
        for side in (1, -1):
            if positive := self.columns.prove(lead.scaled(side), True, scaled=True, rounds=2):
                return Bound(fact, side, len(lower), positive)
        return None

    def transparent(self, atom: int) -> bool:
        """Whether linear bounds say all that is known of an atom, so `without` loses nothing."""
        linear = [bound for bound in self.bounds(atom) if bound.degree == 1]
        everything = len(self.mentions.get(atom, [])) + bool(self.signs.fact(atom))
        return len(linear) == everything or any(bound.fact.equation for bound in linear)

    def pairs(self, atom: int) -> list[tuple[Fact, Bound]]:
        """Each fact about an atom, with each bound that may take the atom out of it."""
        bounds = self.bounds(atom)
        facts = [*self.mentions.get(atom, []), *filter(None, [self.signs.fact(atom)])]
        if bounds and bounds[0].fact.equation:
            solved = min((b for b in bounds if b.fact.equation), key=lambda bound: bound.degree)
            if solved.degree == 1:
                return [(fact, solved) for fact in facts]
        lower = [b for b in bounds if b.side > 0 or b.fact.equation]
        upper = [b for b in bounds if b.side < 0 or b.fact.equation]
        return [
            (high.fact, low) if high.degree >= low.degree else (low.fact, high)
            for low in lower
            for high in upper
            if low is not high
        ]

    def without(self, atom: int) -> System:
        """What the facts say without an atom: each lower bound is below each upper one."""
        if atom not in self.mentions:
            return self
        if atom not in self._without:
            derived = (self._reduced(*pair, atom) for pair in self.pairs(atom)[:_MOST_PAIRS])
            kept = (fact for fact in self.facts if atom not in fact.poly.degrees)
            system = System(filter(None, derived), self.signs, kept)
            system.contradiction = self.contradiction or system.contradiction
            self._without[atom] = system
        return self._without[atom]

    def _reduced(self, fact: Fact, bound: Bound, atom: int) -> Fact | None:
        scale, quotient, rest = bound.divide(fact.poly, atom)
        if atom in rest.degrees or len(rest) > _LONGEST_FACT:
            return None
        if bound.fact.equation:
            why = multiple(-quotient, bound.fact.why)
        elif factor := self.signs.show(-quotient, True) or self.signs.show(-quotient):
            why = factor * bound.fact.why
        else:
            return None
        why = scale * fact.why + why
        if fact.equation and bound.fact.equation:
            return self.tidy(Fact(rest, why, equation=True))
        tidy = self.tidy(Fact(rest, why))
        return Fact(tidy.poly, lemma(tidy.poly, tidy.why))

    def about(self, atoms: Collection[int]) -> System:
        """The facts that bear on some atoms, less the other atoms that are cheap to eliminate."""
        system, before = self.connected(atoms), None
        while system is not before:
            before = system
            for atom in sorted(system.mentions.keys() - atoms, reverse=True):
                if system.transparent(atom) and len(system.pairs(atom)) <= len(system.bounds(atom)):
                    system = system.without(atom)
        return system.connected(atoms)

    def connected(self, atoms: Collection[int]) -> System:
        """The facts that a chain of shared atoms links to these."""
        reached, pending = set(atoms), list(atoms)
        while pending:
            for fact in self.mentions.get(pending.pop(), []):
                pending.extend(fact.poly.degrees.keys() - reached)
                reached.update(fact.poly.degrees)
        kept = [fact for fact in self.facts if not reached.isdisjoint(fact.poly.degrees)]
        if len(kept) == len(self.facts) or self.contradiction:
            return self
        return self._parts.setdefault(tuple(kept), System((), self.signs, kept))
