"""Which cases to split a goal into, judged by what the samples that break it get wrong."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...expr.nodes import Relation
from ...kernel import facts as trusted
from ...kernel.facts.equality import denial
from ...operations.logic import holds
from .atoms import atoms_of
from .knowledge import Knowledge
from .meanings import of_atom
from .searching import samples as sampling
from .searching.polynomials import Poly, monomial
from .searching.samples import Samples
from .searching.steps import Goal
from .searching.systems import System

_NARROW = 3


class Split(NamedTuple):
    """Cases, of which one applies: by logic, or by the `fact` that defines an `atom`."""

    cases: list[Relation]
    fact: trusted.Fact | None = None
    atom: int | None = None


def nearby(goal: Goal, known: Knowledge) -> System:
    """The facts that bear on a goal, in one case or another."""
    return known.system.tidied.near(goal.poly.degrees, known.unsettled)


def open_cases(goal: Goal, known: Knowledge) -> list[int]:
    """The absolute values and extrema near a goal: its own first, and the outermost first."""
    near = {*goal.poly.degrees, *nearby(goal, known).mentions}
    atoms = (
        a for a in known.unsettled if (a in near or not near) and of_atom(known.kernel, a).cases
    )
    return sorted(atoms, key=lambda atom: (atom not in goal.poly.degrees, -atom))


def split(goal: Goal, known: Knowledge) -> Split | None:
    """The most promising cases, unless some sample that breaks the goal would outlive them all."""
    samples = sampling.samples(nearby(goal, known))
    breaking = samples.against(goal.poly, goal.strict)
    near = {*goal.poly.degrees, *nearby(goal, known).mentions}
    options = [(a, _astray(known, a, samples) & breaking) for a in open_cases(goal, known)]
    if not breaking.any():
        if options:
            return _by_value(known, options[0][0])
        return next(_by_sign(goal, known, near), None)
    if np.any([astray for _, astray in options], axis=0).sum() == breaking.sum():
        return _by_value(known, max(options, key=lambda option: option[1].sum())[0])
    for atom in sorted(near & known.whole, key=lambda atom: atom not in goal.poly.degrees):
        values = samples.values(Poly.term(monomial(atom)))[breaking]
        floors = np.unique(np.floor(values))
        if (values % 1).all() and len(floors) <= _NARROW and abs(floors[0]) < 1e9:
            return _either(known, Poly.term(0, int(floors[0])) - Poly.term(monomial(atom)))
    return None


def _astray(known: Knowledge, atom: int, samples: Samples) -> np.typing.NDArray[np.bool_]:
    """The samples at which an atom has none of the values that it can have."""
    itself, values = Poly.term(monomial(atom)), of_atom(known.kernel, atom).values
    return np.logical_and(
        samples.valid, np.all([samples.values(itself - v) != 0 for v in values], axis=0)
    )


def _by_value(known: Knowledge, atom: int) -> Split:
    fact = of_atom(known.kernel, atom).cases
    assert fact
    either = fact.instance(atoms_of(known.kernel)[atom].expr.args).conclusion
    return Split(list(map(holds, either.rhs.args)), fact, atom)


def _by_sign(goal: Goal, known: Knowledge, near: set[int]) -> Iterator[Split]:
    """Signs that are open: of divisors, of atoms that may vanish, and of symmetric differences."""
    signs = known.system.signs
    for atom in sorted(near):
        if signs.nonzero(atom) and not signs.fact(atom):
            yield _either(known, Poly.term(monomial(atom)))
    for pair in combinations(sorted(goal.poly.degrees), 2):
        first, second = (Poly.term(monomial(atom)) for atom in pair)
        gaps = (first - second, second - first)
        if goal.poly.swapped(*pair) == goal.poly and not any(
            known.system.columns.prove(gap, False) for gap in gaps
        ):
            yield _either(known, first - second)
    if not all(known.system.tidied.price(atom)[:2] == (0, 1) for atom in near):
        for fact in filter(None, map(signs.fact, sorted(near))):
            if not (fact.why.strict or known.system.columns.prove(-fact.poly, False)):
                yield _either(known, -fact.poly)


def _either(known: Knowledge, poly: Poly) -> Split:
    case = atoms_of(known.kernel).relation(poly, False)
    return Split([case, denial(case)])
