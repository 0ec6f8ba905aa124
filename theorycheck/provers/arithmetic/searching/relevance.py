"""Which facts bear on some atoms."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from .certificates import Fact
from .polynomials import Poly, monomial, powers
from .signs import Signs


def relevant(
    mentions: Mapping[int, Sequence[Fact]],
    signs: Signs,
    atoms: Collection[int],
    kept: Collection[int],
) -> set[Fact]:
    """The facts that shared atoms link to `atoms`, less those that say nothing of any but one atom.

    Such facts all hold when that atom, which is not among those `kept`, takes an extreme value.
    """
    idle: set[Fact] = set()
    pending = [atom for atom in mentions if atom not in atoms and atom not in kept]
    while pending:
        atom = pending.pop()
        live = [fact for fact in mentions[atom] if fact not in idle]
        if live and frozenset.intersection(*(_escapes(fact, atom, signs) for fact in live)):
            idle.update(live)
            freed = {other for fact in live for other in fact.poly.degrees}
            pending += (other for other in freed if other not in atoms and other not in kept)
    reached, pending, linked = set(atoms), list(atoms), set()
    while pending:
        for fact in mentions.get(pending.pop(), ()):
            if fact not in idle and fact not in linked:
                linked.add(fact)
                pending += fact.poly.degrees.keys() - reached
                reached.update(fact.poly.degrees)
    return linked


@lru_cache(maxsize=1 << 12)
def _escapes(fact: Fact, atom: int, signs: Signs) -> frozenset[int]:
    """Which of −∞, 0 and ∞, by their signs, the atom may tend to so that a fact evidently holds."""
    if fact.equation:
        return frozenset()
    exponents = {term: powers(term).get(atom, 0) for term in fact.poly.terms}

    def coefficient(power: int) -> Poly:
        terms = fact.poly.terms.items()
        return Poly({m - monomial(atom, power): c for m, c in terms if exponents[m] == power})

    own, top = signs.of(monomial(atom))[0], max(exponents.values())
    lead = signs.side(coefficient(top), strict=True) if top > 0 else 0
    found = {end for end in (1, -1) if end != -own and lead * end**top > 0}
    vanishing = min(exponents.values()) >= 0
    if vanishing and signs.show(coefficient(0), fact.why.strict or signs.nonzero(atom)):
        found.add(0)
    return frozenset(found)
