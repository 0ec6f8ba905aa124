"""All that arithmetic knows at one place in a proof."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from flint import fmpq

from ... import operations as ops
from ...kernel.facts import scalars
from ...kernel.proofs.theorems import Kernel, Theorem
from ..context import Context
from .atoms import atoms_of
from .certificates import Certificate, Fact, absurd, negation, number, square
from .meanings import Meaning, of_atom, of_theorem
from .polynomials import Poly, monomial, powers
from .search import at_a_glance
from .signs import Signs
from .steps import Goal
from .systems import System

_DEEPEST_DEFINITION = 12


@dataclass(frozen=True)
class Knowledge:
    """A system of facts, which holds the definition of each atom that occurs in it."""

    kernel: Kernel
    system: System
    atoms: frozenset[int] = frozenset()
    whole: frozenset[int] = frozenset()
    divisors: frozenset[int] = frozenset()
    """The atoms that occur with a negative exponent."""
    nonzero: tuple[Fact, ...] = ()
    """Sums that are not 0, each with a certificate for its square."""
    unsettled: tuple[int, ...] = ()
    """Denominators, absolute values and extrema whose sign or case is not known."""

    @staticmethod
    def of(context: Context) -> Knowledge:
        """What is known in a context. Only what it has learnt since the last call is read."""
        kept = context.notes.get(Knowledge)
        count, known = kept or (0, Knowledge(context.kernel, System((), Signs({}))))  # type: ignore[misc]
        if context.known[count:]:
            known = known.learning(context.known[count:])
            context.notes[Knowledge] = len(context.known), known
        return known  # type: ignore[no-any-return]

    def learning(self, theorems: Iterable[Theorem]) -> Knowledge:
        """With more theorems."""
        return self._extended([of_theorem(self.kernel, theorem) for theorem in theorems], ())

    def meeting(self, poly: Poly, facts: Iterable[Fact] = ()) -> Knowledge:
        """With the definitions of the atoms in a polynomial."""
        news = [fact for fact in facts if not self.system.signs.show(fact.poly)]
        familiar = poly.degrees.keys() <= self.atoms and _divisors([poly]) <= self.divisors
        return self if familiar and not news else self._extended([Meaning(news)], [poly])

    def _extended(self, said: list[Meaning], polys: Sequence[Poly]) -> Knowledge:
        given = [fact for meaning in said for fact in meaning.facts]
        nonzero = [fact for meaning in said for fact in meaning.nonzero]
        single = [fact for fact in nonzero if len(fact.poly) == 1]
        polys = [*polys, *(fact.poly for fact in given)]
        fresh, layer = dict[int, Meaning](), polys
        for _ in range(_DEEPEST_DEFINITION):
            met = {atom for poly in layer for atom in poly.degrees} - self.atoms - fresh.keys()
            fresh |= {atom: of_atom(self.kernel, atom) for atom in sorted(met)}
            layer = [fact.poly for atom in met for fact in fresh[atom].facts]
            polys += layer
        whole = self.whole.union(*(meaning.whole for meaning in (*said, *fresh.values())))
        divisors = _divisors(polys) - self.divisors
        defining = [fact for meaning in fresh.values() for fact in meaning.facts]
        # Signs are read first from what was said outright, which makes for the shortest proofs.
        outright = [*(fact for fact in defining if fact.why.rule == "evident"), *given]
        implied = [
            *(Fact(fact.poly * fact.poly, fact.why) for fact in single),
            *map(_divisor, sorted(divisors)),
            *(fact for fact in defining if fact.why.rule != "evident"),
        ]
        system = self.system
        for facts in (outright, implied):
            system = system.extended(self._tightened(fact, whole) for fact in facts)
        atoms = atoms_of(self.kernel)
        opened = [atom for atom, it in sorted(fresh.items()) if it.cases or atoms[atom].order == 1]
        return Knowledge(
            self.kernel,
            system,
            self.atoms.union(fresh),
            whole,
            self.divisors | divisors,
            (*self.nonzero, *(fact for fact in nonzero if len(fact.poly) > 1)),
            (*self.unsettled, *opened),
        )._settled()

    def _settled(self) -> Knowledge:
        """With the signs of denominators and in absolute values, where they show at a glance."""
        system, still = self.system, []
        for atom in self.unsettled:
            if facts := list(self._settle(atom, system)):
                system = system.extended(facts)
            else:
                still.append(atom)
        return replace(self, system=system, unsettled=tuple(still))

    def _settle(self, atom: int, system: System) -> Iterator[Fact]:
        atoms = atoms_of(self.kernel)
        itself, node, power = Poly.term(monomial(atom)), atoms[atom].expr, atoms[atom].power
        if atoms[atom].order == 1 and power is not None:
            value = atoms.poly(power)
            for sign in (1, -1):
                if why := at_a_glance(Goal(value.scaled(sign), True), system):
                    yield Fact(itself.scaled(sign), why)
                    return
        elif node.op is ops.ABS:
            for term in (node.args[0], -node.args[0]):
                value = atoms.poly(term)
                if why := system.columns.prove(value, False):
                    data = scalars.absolute_of_positive, (term,)
                    yield Fact(value - itself, Certificate("fact", False, (why,), data), True)
                    return

    def integral(self, poly: Poly, whole: frozenset[int]) -> tuple[Poly, fmpq] | None:
        """p and c > 0, where c·poly is p plus a number, if p takes only whole values."""
        terms = {term: value for term, value in poly.terms.items() if term}
        if not terms or not poly.degrees.keys() <= whole or _divisors([poly]):
            return None
        scale = 1 / abs(reduce(fmpq.gcd, terms.values()))
        return Poly(terms).scaled(scale), scale

    def _tightened(self, fact: Fact, whole: frozenset[int]) -> Fact:
        """A bound on a whole number, rounded."""
        if fact.equation or not (found := self.integral(fact.poly, whole)):
            return fact
        value, scale = found
        bound = -fact.poly.constant * scale
        below = fmpq(bound.floor() if fact.why.strict else bound.ceil() - 1)
        if below + 1 == bound:
            return fact
        return self.beyond(value, below, number(scale) * fact.why + number(bound - below))

    def beyond(self, value: Poly, below: fmpq, why: Certificate) -> Fact:
        """That a whole value is at least `below` + 1, given that it exceeds `below`."""
        between = atoms_of(self.kernel).relation(value - Poly.term(0, below), True)
        data = scalars.whole_numbers, (between.lhs, between.rhs)
        return Fact(value - Poly.term(0, below + 1), Certificate("fact", False, (why,), data))


def _divisors(polys: Iterable[Poly]) -> set[int]:
    terms = (term for poly in polys for term in poly.terms)
    return {atom for term in terms for atom, exponent in powers(term).items() if exponent < 0}


def _divisor(atom: int) -> Fact:
    """The square of what has a reciprocal is positive."""
    squared = Poly.term(monomial(atom, 2))
    failure = negation(squared, True)
    return Fact(
        squared, absurd(failure, number(1) + square(Poly.term(-monomial(atom))) * failure.why)
    )
