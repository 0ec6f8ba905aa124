"""Proofs of comparisons between real scalars."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from flint import fmpq

from ...expr.nodes import Relation
from ...kernel.facts import equality
from ...kernel.proofs import rules
from ...kernel.proofs.forms import SCALAR
from ...kernel.proofs.theorems import Theorem
from ..context import Context
from .atoms import atoms_of
from .cases import Split, nearby, open_cases, split
from .divisors import nonzero
from .knowledge import Knowledge
from .meanings import nonzero_term, of_goal
from .searching.certificates import Certificate, absurd, negation, number
from .searching.polynomials import Poly, TooLarge
from .searching.samples import samples
from .searching.search import at_a_glance, by_contraposition, by_steps
from .searching.steps import Goal
from .writing import Writer

_MOST_SPLITS = 8
_MOST_MULTIPLES = 250
_SEARCH_STEPS = 60_000
"""One search may take this much of the budget, so that some is left for cases."""

Finder = Callable[[Goal, Knowledge], Certificate | None]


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
    with suppress(TooLarge):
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
    poly = atoms_of(kernel).poly(kernel.form.gap(goal))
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
    if (term := nonzero_term(relation)) is not None and (why := nonzero(term, known)):
        return Writer(kernel, relation).theorem(why)
    goal = Goal(atoms_of(kernel).poly(kernel.form.gap(relation)), relation.kind == "<")
    known = known.meeting(goal.poly, of_goal(kernel, relation))
    why = _rounding(goal, known, _at_a_glance)
    if depth and not why:
        why = _rounding(goal, known, _by_search)
    if why:
        return Writer(kernel, relation).theorem(why)
    if depth > 1 and (cases := split(goal, known)):
        return _by_cases(relation, known, cases, depth - 1)
    return None


def _rounding(goal: Goal, known: Knowledge, find: Finder) -> Certificate | None:
    """Try the goal, and then if it is between whole numbers, the weakest that rounds to it."""
    if (why := find(goal, known)) or not (found := known.integral(goal.poly, known.whole)):
        return why
    value, scale = found
    bound = -goal.poly.constant * scale
    below = fmpq(bound.floor() if goal.strict else bound.ceil() - 1)
    if below == bound or not (why := find(Goal(value - Poly.term(0, below), True), known)):
        return None
    return (known.beyond(value, below, why).why + number(below + 1 - bound)) / number(scale)


def _at_a_glance(goal: Goal, known: Knowledge) -> Certificate | None:
    return at_a_glance(goal, known.system)


def _by_search(goal: Goal, known: Knowledge) -> Certificate | None:
    system, atoms = known.system, goal.poly.degrees
    if system.refutation:
        return absurd(negation(goal.poly, goal.strict), system.refutation)
    if atoms and samples(nearby(goal, known)).refute(goal.poly, goal.strict):
        return None
    if why := system.near(atoms).columns.prove(goal.poly, goal.strict, most=_MOST_MULTIPLES):
        return why
    # Cases that are still open are likelier to help than a long search.
    brief = bool(open_cases(goal, known))
    for method in (by_steps,) if brief else (by_steps, by_contraposition):
        with system.budget.share(_SEARCH_STEPS // (4 if brief else 1)), suppress(TooLarge):
            if why := method(goal, system):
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
        parts.append(rules.fact(kernel, cases.fact.name, atoms_of(kernel)[cases.atom].expr.args))
    return rules.logic(kernel, goal, tuple(parts))
