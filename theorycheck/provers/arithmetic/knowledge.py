"""All that arithmetic knows at one place in a proof."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from flint import fmpq

from ... import operations as ops
from ...kernel.facts import scalars
from ...kernel.proofs.theorems import Kernel, Theorem
from ..context import Context
from .atoms import atoms_of
from .meanings import Meaning, of_atom, of_theorem
from .searching.certificates import Certificate, Fact, absurd, negation, number, square
from .searching.polynomials import Poly, monomial, powers
from .searching.search import sign_at_a_glance
from .searching.signs import Signs
from .searching.systems import System

_DEEPEST_DEFINITION = 12


@dataclass(frozen=True)
class Knowledge:
    """A system of facts, which holds the definition of each atom that occurs in it."""

    kernel: Kernel
    system: System
    nonzero: Signs
    """The atoms that theorems say are not 0, for reasons that mention no quotient by them."""
    atoms: frozenset[int] = frozenset()
    whole: frozenset[int] = frozenset()
    unsettled: tuple[int, ...] = ()
    """Denominators, absolute values and extrema whose sign or case is not known."""

    @staticmethod
    def of(context: Context) -> Knowledge:
        """What is known in a context. Only what it has learnt since the last call is read."""
        start = 0, Knowledge(context.kernel, System(context.budget, Signs({})), Signs({}))
        count, known = cast(tuple[int, Knowledge], context.notes.get(Knowledge, start))
        if context.known[count:]:
            known = known.learning(context.known[count:])
            context.notes[Knowledge] = len(context.known), known
        return known

    def learning(self, theorems: Iterable[Theorem]) -> Knowledge:
        """With more theorems."""
        return self._extended([of_theorem(self.kernel, theorem) for theorem in theorems], ())

    def meeting(self, poly: Poly, meaning: Meaning | None = None) -> Knowledge:
        """With the definitions of the atoms in a polynomial."""
        said, signs = meaning or Meaning(), self.system.signs
        facts = [fact for fact in said.facts if not signs.show(fact.poly)]
        divisors = [fact for fact in said.divisors if not signs.show(fact.poly, True)]
        news = facts or divisors or poly.degrees.keys() - self.atoms
        if news or not all(map(signs.nonzero, _divisors([poly]))):
            return self._extended([Meaning(facts, divisors=divisors)], [poly])
        return self

    def _extended(self, said: list[Meaning], polys: Sequence[Poly]) -> Knowledge:
        given = [fact for meaning in said for fact in meaning.facts]
        nonzero = [fact for meaning in said for fact in meaning.nonzero]
        divisors = nonzero + [fact for meaning in said for fact in meaning.divisors]
        polys = [*polys, *(fact.poly for fact in (*given, *divisors))]
        fresh, layer = dict[int, Meaning](), polys
        for _ in range(_DEEPEST_DEFINITION):
            met = {atom for poly in layer for atom in poly.degrees} - self.atoms - fresh.keys()
            fresh |= {atom: of_atom(self.kernel, atom) for atom in sorted(met)}
            layer = [fact.poly for atom in met for fact in fresh[atom].facts]
            polys += layer
        whole = self.whole.union(*(meaning.whole for meaning in (*said, *fresh.values())))
        defining = [fact for meaning in fresh.values() for fact in meaning.facts]
        evident = [fact for fact in defining if fact.why.rule == "evident"]
        plain = evident + [fact for fact in given if not _divisors([fact.poly])]
        rest = [fact for fact in (*given, *defining) if fact not in plain]
        # Signs are read first from what was said outright, which makes for the shortest proofs.
        system = self.system
        for facts in (plain, divisors, rest):
            system = system.extended(self._tightened(fact, whole) for fact in facts)
        unexplained = sorted(atom for atom in _divisors(polys) if not system.signs.nonzero(atom))
        system = system.extended(map(_invertible, unexplained))
        atoms, unsettled = atoms_of(self.kernel), []
        changed = {atom for fact in given for atom in fact.poly.degrees}
        opened = [atom for atom, it in sorted(fresh.items()) if it.cases or atoms[atom].order == 1]
        for atom in (*self.unsettled, *opened):
            near = (a for fact in of_atom(self.kernel, atom).facts for a in fact.poly.degrees)
            retry = atom in fresh or not changed.isdisjoint(near)
            if facts := [*self._settle(atom, system)] if retry else []:
                system = system.extended(facts)
            else:
                unsettled.append(atom)
        apart, seen = self.nonzero.refined(nonzero), self.atoms.union(fresh)
        return Knowledge(self.kernel, system, apart, seen, whole, tuple(unsettled))

    def _settle(self, atom: int, system: System) -> Iterator[Fact]:
        """The sign of a denominator or in an absolute value, if it shows at a glance."""
        atoms = atoms_of(self.kernel)
        itself, node, power = Poly.term(monomial(atom)), atoms[atom].expr, atoms[atom].power
        if atoms[atom].order == 1 and power is not None:
            if system.signs.fact(atom) and system.signs.nonzero(atom):
                yield from system.facts_on(atom)[-1:]
                return
            if signed := sign_at_a_glance(atoms.poly(power), system):
                yield Fact(itself.scaled(signed.sign), signed.why)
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
        scale = 1 / Poly(terms).content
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


def _invertible(atom: int) -> Fact:
    """The square of what has a reciprocal is positive."""
    squared = Poly.term(monomial(atom, 2))
    failure = negation(squared, True)
    return Fact(
        squared, absurd(failure, number(1) + square(Poly.term(-monomial(atom))) * failure.why)
    )
