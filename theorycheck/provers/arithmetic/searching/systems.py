"""Systems of polynomial facts, and their projections onto fewer atoms."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from ....kernel.proofs.limits import Budget
from .bounds import Price, Range, price_of, range_of
from .certificates import Certificate, Fact, lemma
from .combinations import Columns
from .polynomials import Poly
from .relevance import idle, linked
from .signs import Signs

_MOST_PAIRS = 36
_LONG_FACT, _LONGEST_FACT = 40, 300
_LONGEST_LEAD = 6
_FREE = Price(lost=0, degree=1, growth=0)


class System:
    """Facts that say more than the signs of their atoms do. It never changes."""

    def __init__(self, budget: Budget, signs: Signs, facts: Iterable[Fact] = ()) -> None:
        self.budget, self.signs, self.facts = budget, signs, list(facts)
        self.contradiction: Certificate | None = None
        """That 0 is positive, if a fact is evidently false."""
        self._prices: dict[int, Price] = {}
        self._ranges: dict[int, Range] = {}
        self._without: dict[int, System] = {}
        self._parts: dict[object, System] = {}

    def extended(self, facts: Iterable[Fact]) -> System:
        """This system with more facts, and with the signs that they force."""
        old, new = self.facts, sorted(facts, key=lambda fact: not fact.why.strict)
        if not new:
            return self
        signs = self.signs.refined(new)
        if signs is not self.signs:
            old, new = [], [*old, *new]
            signs = signs.refined(new)
        self.budget.spend(len(old) + sum(10 + 5 * len(fact.poly) for fact in new))
        system = System(self.budget, signs, old)
        system.contradiction = self.contradiction
        seen = {(fact.poly, fact.equation, fact.why.strict) for fact in old}
        for fact in new:
            idle = not fact.poly if fact.equation else signs.show(fact.poly, fact.why.strict)
            if not idle and (key := (fact.poly, fact.equation, fact.why.strict)) not in seen:
                seen.add(key)
                system.facts.append(fact)
                for side in fact.sides:
                    if opposite := signs.show(-side.poly, not side.why.strict):
                        system.contradiction = side.why + opposite
        return system._inheriting(self)

    def keeping(self, facts: Iterable[Fact]) -> System:
        """This system with other facts in place of its own. They must follow from those."""
        system = System(self.budget, self.signs, facts)
        system.contradiction = self.contradiction
        return system._inheriting(self)

    def _inheriting(self, parent: System) -> System:
        if self.signs is parent.signs and (parent._ranges or parent._prices):
            changed = {a for f in {*self.facts} ^ {*parent.facts} for a in f.poly.degrees}
            self._prices = {a: found for a, found in parent._prices.items() if a not in changed}
            self._ranges = {a: found for a, found in parent._ranges.items() if a not in changed}
        return self

    @cached_property
    def columns(self) -> Columns:
        """The facts, indexed for linear programs."""
        return Columns(self.facts, self.signs, self.budget)

    @cached_property
    def refutation(self) -> Certificate | None:
        """A contradiction that comes of adding facts up."""
        return self.contradiction or self.columns.refute()

    @cached_property
    def tidied(self) -> System:
        """The same facts without negative powers, as ranges and projections need them."""
        return self.keeping(()).extended(map(self.tidy, self.facts))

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

    def facts_on(self, atom: int) -> list[Fact]:
        """The facts in which an atom occurs, and last its sign."""
        return [*self.mentions.get(atom, []), *filter(None, [self.signs.fact(atom)])]

    def price(self, atom: int) -> Price:
        """What it would take to eliminate an atom."""
        if atom not in self._prices:
            facts = self.facts_on(atom)
            self.budget.spend(5 + 3 * len(facts))
            self._prices[atom] = price_of(atom, facts, self.signs)
        return self._prices[atom]

    def range(self, atom: int) -> Range:
        """The bounds on an atom."""
        if atom not in self._ranges:
            facts = self.facts_on(atom)
            self.budget.spend(sum(15 + (3 + len(facts) // 2) * len(fact.poly) for fact in facts))
            self._ranges[atom] = range_of(atom, facts, self.signs, self._positive)
        return self._ranges[atom]

    def _positive(self, poly: Poly) -> Certificate | None:
        if len(poly) > _LONGEST_LEAD or self.signs.show(-poly):
            return self.signs.show(poly, True)
        return self.columns.prove(poly, True, most=20)

    def without(self, atom: int) -> System:
        """What the facts say without an atom: each lower bound is below each upper one."""
        if atom not in self.mentions:
            return self
        if atom not in self._without:
            derived = []
            for fact, bound in self.range(atom).pairs[:_MOST_PAIRS]:
                self.budget.spend(bound.cost(fact.poly))
                new = bound.eliminate(fact, self.signs)
                if new and len(new.poly) <= _LONGEST_FACT:
                    new = self.tidy(new)
                    derived.append(Fact(new.poly, lemma(new.poly, new.why), new.equation))
            kept = self.keeping(fact for fact in self.facts if atom not in fact.poly.degrees)
            self._without[atom] = kept.extended(derived)
        return self._without[atom]

    def near(
        self, atoms: Collection[int], kept: Collection[int] = (), *, rash: bool = False
    ) -> System:
        """The facts that bear on some atoms. See `idle` for `kept` and `rash`."""
        key = frozenset(atoms), frozenset(kept), rash
        if key not in self._parts:
            # A long polynomial is read again for each of its atoms.
            long = (fact.poly for fact in self.facts if len(fact.poly.terms) > _LONG_FACT)
            reading = sum(len(poly.terms) * len(poly.degrees) for poly in long)
            self.budget.spend(8 * len(self.facts) + reading)
            left_out = idle(self.mentions, self.signs, {*atoms, *kept}, rash)
            found = linked(self.mentions, atoms, left_out)
            facts = tuple(fact for fact in self.facts if fact in found)
            if facts not in self._parts:
                self._parts[facts] = self.keeping(facts) if len(facts) < len(self.facts) else self
            self._parts[key] = self._parts[facts]
        return self._parts[key]

    def about(self, atoms: Collection[int]) -> System:
        """The facts near some atoms, less the other atoms that are cheap to eliminate."""
        system, before = self.near(atoms), None
        while system is not before:
            before = system
            for atom in sorted(system.mentions.keys() - atoms, reverse=True):
                if system.price(atom) <= _FREE:
                    system = system.without(atom)
        return system.near(atoms)
