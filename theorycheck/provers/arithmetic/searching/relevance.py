"""Which facts bear on some atoms."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from .certificates import Fact
from .polynomials import Poly, monomial, powers
from .signs import Signs

Mentions = Mapping[int, Sequence[Fact]]


def idle(mentions: Mentions, signs: Signs, kept: Collection[int], rash: bool) -> set[Fact]:
    """The facts that all hold when some atom, which is not `kept`, takes an extreme value.

    If `rash`, so much is presumed of the upper bounds on an atom that may be 0, and of the
    equations for an atom that no inequality mentions.
    """
    found: set[Fact] = set()
    pending = [atom for atom in mentions if atom not in kept]
    while pending:
        atom = pending.pop()
        if live := [fact for fact in mentions[atom] if fact not in found]:
            free = rash and all(fact.equation for fact in live)
            if free or frozenset.intersection(*(_escapes(f, atom, signs, rash) for f in live)):
                found.update(live)
                pending += (a for fact in live for a in fact.poly.degrees if a not in kept)
    return found


def linked(mentions: Mentions, atoms: Collection[int], left_out: set[Fact]) -> set[Fact]:
    """The facts that a chain of shared atoms leads to."""
    reached, pending, found = set(atoms), list(atoms), set()
    while pending:
        for fact in mentions.get(pending.pop(), ()):
            if fact not in left_out and fact not in found:
                found.add(fact)
                pending += fact.poly.degrees.keys() - reached
                reached.update(fact.poly.degrees)
    return found


@lru_cache(maxsize=1 << 12)
def _escapes(fact: Fact, atom: int, signs: Signs, rash: bool) -> frozenset[int]:
    """Which of −∞, 0 and ∞, by their signs, the atom may tend to so that a fact holds."""
    if fact.equation:
        return frozenset()
    exponents = {term: powers(term).get(atom, 0) for term in fact.poly.terms}

    def coefficient(power: int) -> Poly:
        terms = fact.poly.terms.items()
        return Poly({m - monomial(atom, power): c for m, c in terms if exponents[m] == power})

    own, top = signs.of(monomial(atom))[0], max(exponents.values())
    lead = signs.side(coefficient(top), strict=True) if top > 0 else 0
    found = {end for end in (1, -1) if end != -own and lead * end**top > 0}
    if min(exponents.values()) >= 0:
        strict = fact.why.strict or signs.nonzero(atom)
        if signs.show(coefficient(0), strict) or (rash and signs.show(coefficient(0) - fact.poly)):
            found.add(0)
    return frozenset(found)
