"""All that arithmetic knows at one place in a proof."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

from ... import operations as ops
from ...kernel.facts import scalars
from ...kernel.proofs.theorems import Kernel, Theorem
from ..context import Context
from .atoms import Atoms, atoms_of
from .meanings import Meaning, of_atom, of_theorem
from .searching.certificates import Fact, absurd, by_fact, negation, number, square
from .searching.polynomials import Poly, monomial
from .searching.search import sign_at_a_glance
from .searching.signs import Signs
from .searching.systems import System
from .wholes import tightened

_DEEPEST_DEFINITION = 12


@dataclass(frozen=True)
class Knowledge:
    """A system of facts, which holds the definition of each atom that occurs in it."""

    kernel: Kernel
    system: System
    nonzero: Signs
    """The atoms that theorems say are not 0, for reasons that mention no quotient by them."""
    defined: frozenset[int] = frozenset()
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

    @property
    def atoms(self) -> Atoms:
        """The numbering of atoms."""
        return atoms_of(self.kernel)

    def learning(self, theorems: Iterable[Theorem]) -> Knowledge:
        """With more theorems."""
        return self._extended([of_theorem(self.kernel, theorem) for theorem in theorems], ())

    def meeting(self, poly: Poly, meaning: Meaning | None = None) -> Knowledge:
        """With the definitions of the atoms in a goal, and what else its terms say."""
        said, signs = meaning or Meaning(), self.system.signs
        facts = [fact for fact in said.facts if not signs.show(fact.poly)]
        divisors = [fact for fact in said.divisors if not signs.show(fact.poly, True)]
        news = facts or divisors or poly.degrees.keys() - self.defined
        if news or not all(map(signs.nonzero, poly.divisors)):
            return self._extended([Meaning(facts, divisors=divisors)], [poly])
        return self

    def _extended(self, said: list[Meaning], polys: Sequence[Poly]) -> Knowledge:
        given = [fact for meaning in said for fact in meaning.facts]
        nonzero = [fact for meaning in said for fact in meaning.nonzero]
        divisors = nonzero + [fact for meaning in said for fact in meaning.divisors]
        polys = [*polys, *(fact.poly for fact in (*given, *divisors))]
        fresh = self._definitions(polys)
        whole = self.whole.union(*(meaning.whole for meaning in (*said, *fresh.values())))
        defining = [fact for meaning in fresh.values() for fact in meaning.facts]
        plain = [fact for fact in defining if fact.why.rule == "evident"]
        plain += [fact for fact in given if not fact.poly.divisors]
        rest = [fact for fact in (*given, *defining) if fact not in plain]
        # Signs are read first from what was said outright, which makes for the shortest proofs.
        system = self.system
        for facts in (plain, divisors, rest):
            system = system.extended(tightened(fact, whole) for fact in facts)
        below = {
            atom for poly in (*polys, *(fact.poly for fact in defining)) for atom in poly.divisors
        }
        system = system.extended(
            _invertible(a) for a in sorted(below) if not system.signs.nonzero(a)
        )
        opened = [
            atom for atom, it in sorted(fresh.items()) if it.cases or self.atoms[atom].order == 1
        ]
        known = Knowledge(
            self.kernel,
            system,
            self.nonzero.refined(nonzero),
            self.defined.union(fresh),
            whole,
            (*self.unsettled, *opened),
        )
        return known._settled(opened, {atom for fact in given for atom in fact.poly.degrees})

    def _definitions(self, polys: Sequence[Poly]) -> dict[int, Meaning]:
        """The atoms that are new in some polynomials, and in those atoms' definitions."""
        fresh: dict[int, Meaning] = {}
        for _ in range(_DEEPEST_DEFINITION):
            met = {atom for poly in polys for atom in poly.degrees} - self.defined - fresh.keys()
            self.kernel.budget.spend(30 * len(met))
            fresh |= {atom: of_atom(self.kernel, atom) for atom in sorted(met)}
            polys = [fact.poly for atom in met for fact in fresh[atom].facts]
        return fresh

    def _settled(self, opened: list[int], changed: set[int]) -> Knowledge:
        """With what shows at a glance of the atoms just `opened`, and of those near a change."""
        system = self.system.extended(f for a in opened if a in changed for f in self._capped(a))
        unsettled = []
        for atom in self.unsettled:
            near = (a for fact in of_atom(self.kernel, atom).facts for a in fact.poly.degrees)
            retry = atom in opened or not changed.isdisjoint(near)
            if retry and (facts := [*self._sign(atom, system)]):
                system = system.extended(facts)
            else:
                unsettled.append(atom)
        return replace(self, system=system, unsettled=tuple(unsettled))

    def signed_part(self, atom: int) -> Poly:
        """What a denominator stands for, or an absolute value is of. For other atoms it is 0."""
        defined = self.atoms[atom]
        if defined.order == 1 and defined.power is not None:
            return self.atoms.poly(defined.power)
        return self.atoms.poly(defined.expr.args[0]) if defined.expr.op is ops.ABS else Poly({})

    def _sign(self, atom: int, system: System) -> Iterator[Fact]:
        """The sign of a denominator, or which value an absolute value has."""
        itself, value = Poly.term(monomial(atom)), self.signed_part(atom)
        if self.atoms[atom].order == 1:
            if not all(system.signs.of(monomial(atom))) and (
                sign := sign_at_a_glance(value, system)
            ):
                system = system.extended([Fact(itself.scaled(sign.sign), sign.why)])
            if fact := system.signs.fact(atom):
                yield fact
                if value.degrees.keys() <= self.whole:
                    side = system.signs.atoms[atom].sign
                    yield tightened(Fact(value.scaled(side), fact.why), self.whole)
        elif value:
            (term,) = self.atoms[atom].expr.args
            for side, signed in ((1, term), (-1, -term)):
                if why := system.columns.prove(value.scaled(side), False):
                    why = by_fact(scalars.absolute_of_positive, [signed], why)
                    yield Fact(value.scaled(side) - itself, why, equation=True)
                    return

    def _capped(self, atom: int) -> Iterator[Fact]:
        """A maximum of what is not negative is at most the sum, which often spares the cases."""
        node, values = self.atoms[atom].expr, of_atom(self.kernel, atom).values
        if node.op is ops.MAX:
            whole = Poly.sum(values)
            whys = [why for value in values if (why := self.system.signs.show(whole - value))]
            if len(whys) == len(values):
                why = by_fact(scalars.maximum_below, [whole, *node.args], *whys)
                yield Fact(whole - Poly.term(monomial(atom)), why)


def _invertible(atom: int) -> Fact:
    """The square of what has a reciprocal is positive."""
    failure = negation(Poly.term(monomial(atom, 2)), True)
    contradiction = number(1) + square(Poly.term(-monomial(atom))) * failure.why
    return Fact(-failure.poly, absurd(failure, contradiction))
