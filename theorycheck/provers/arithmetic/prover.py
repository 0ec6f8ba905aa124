"""Proofs of comparisons between real scalars."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...expr.nodes import Relation
from ...kernel.facts import equality
from ...kernel.proofs import rules
from ...kernel.proofs.forms import SCALAR
from ...kernel.proofs.theorems import Theorem
from ..context import Context
from .cases import Split, Survey
from .divisors import Finder, nonzero
from .knowledge import Knowledge
from .meanings import nonzero_term, of_goal, squared_sums
from .searching.certificates import Certificate, absurd, negation
from .searching.polynomials import Poly, TooLarge
from .searching.search import at_a_glance, by_contraposition, by_multiples, by_steps
from .searching.steps import Goal
from .wholes import by_rounding
from .writing import Writer

_MOST_SPLITS = 8
_SEARCH_STEPS = 60_000
"""One search may take this much of the budget, so that some is left for cases."""


def prove(
    context: Context, goal: Relation, extra: Iterable[Theorem] = (), *, quick: bool = False
) -> Theorem | None:
    """A comparison or an equation of real scalars, from what is known and the `extra` theorems.

    If `quick`, it must follow from signs, or by adding up a few theorems times monomials.
    """
    if goal.logical or goal.lhs.sides != SCALAR:
        return None
    difference, extra = context.form.gap(goal), list(extra)
    if difference != difference.H:
        return None
    with suppress(TooLarge, RecursionError):
        known = Knowledge.of(context)
        known = known.learning(extra) if extra else known
        attempt = _equation if goal.kind == "=" else _comparison
        return context.settled(attempt(goal, known, 0 if quick else _MOST_SPLITS), extra)
    return None


def at_once(context: Context, goal: Relation) -> Theorem | None:
    """The part of `prove` that is quick enough for every side condition."""
    return prove(context, goal, quick=True)


def _equation(goal: Relation, known: Knowledge, depth: int) -> Theorem | None:
    kernel = known.kernel
    poly = known.atoms.poly(kernel.form.gap(goal))
    known, writer = known.meeting(poly, of_goal(kernel, goal)), Writer(kernel, goal)
    if (why := _at_a_glance(Goal(poly), known)) and writer.is_equation(why):
        return writer.theorem(why)
    if not (why or depth) or any(side.shape or side.complex for side in (goal.lhs, goal.rhs)):
        return None
    below = _comparison(goal.lhs <= goal.rhs, known, depth)
    above = below and _comparison(goal.rhs <= goal.lhs, known, depth)
    if not (below and above):
        return None
    both = rules.fact(kernel, equality.antisymmetry.name, (goal.lhs, goal.rhs))
    return rules.cut(kernel, both, (below, above))


def _comparison(relation: Relation, known: Knowledge, depth: int) -> Theorem | None:
    """A theorem that still assumes that its terms have values. A `depth` of 0 asks for a glance."""
    kernel = known.kernel
    kernel.budget.spend(100)
    finders: list[Finder] = [_at_a_glance]
    if depth:
        finders.append(partial(_by_search, sums=squared_sums(kernel, relation)))
    if (term := nonzero_term(relation)) is not None and (why := nonzero(term, known, finders[-1])):
        return Writer(kernel, relation).theorem(why)
    goal = Goal(known.atoms.poly(kernel.form.gap(relation)), relation.kind == "<")
    known = known.meeting(goal.poly, of_goal(kernel, relation))
    for find in finders:
        if why := _found(goal, known, find):
            return Writer(kernel, relation).theorem(why)
    if depth > 1 and (cases := Survey.of(goal, known).split()):
        return _by_cases(relation, known, cases, depth - 1)
    return None


def _found(goal: Goal, known: Knowledge, find: Finder) -> Certificate | None:
    return find(goal, known) or by_rounding(goal, known.whole, lambda looser: find(looser, known))


def _at_a_glance(goal: Goal, known: Knowledge) -> Certificate | None:
    return at_a_glance(goal, known.system)


def _by_search(goal: Goal, known: Knowledge, sums: Sequence[Poly] = ()) -> Certificate | None:
    """A certificate that needs no cases. A goal that samples break gets no search."""
    if known.system.refutation:
        return absurd(negation(goal.poly, goal.strict), known.system.refutation)
    budget, atoms = known.kernel.budget, goal.poly.degrees
    if not atoms:
        return by_contraposition(goal, known.system)
    if not (survey := Survey.of(goal, known)).is_beyond_cases:
        with budget.share(_SEARCH_STEPS // 3), suppress(TooLarge):
            if (squared := survey.with_squares()) and (why := by_steps(goal, squared)):
                return why
    if survey.breaking.any():
        return None
    if why := by_multiples(sums, goal, known.system.near(atoms, rash=True)):
        return why
    if survey.inescapable:
        return None
    # Cases that are still open are likelier to help than a long search.
    for method in (by_steps,) if survey.open else (by_steps, by_contraposition):
        with budget.share(_SEARCH_STEPS // (2 if survey.open else 1)), suppress(TooLarge):
            if why := method(goal, survey.system):
                return why
    return None


def _by_cases(goal: Relation, known: Knowledge, cases: Split, depth: int) -> Theorem | None:
    kernel, parts = known.kernel, []
    rest = replace(known, unsettled=tuple(a for a in known.unsettled if a != cases.atom))
    for case in cases.cases:
        theorem = _comparison(goal, rest.learning([rules.assume(kernel, case)]), depth)
        if theorem is None or case not in theorem.assumptions:
            return theorem
        parts.append(rules.suppose(kernel, case, theorem))
    if cases.fact and cases.atom is not None:
        parts.append(rules.fact(kernel, cases.fact.name, known.atoms[cases.atom].expr.args))
    return rules.logic(kernel, goal, tuple(parts))
