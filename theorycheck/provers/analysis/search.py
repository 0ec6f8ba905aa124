"""The search: normalise a comparison, factor it, and try moves on each factor.

Every subgoal is tested at sample points first, so that only likely ones are worked on.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from ...expr.nodes import Relation
from ...expr.operands import number
from ...kernel.proofs.analysis import enclosure
from ...kernel.proofs.limits import Budget, Rejected, require
from ...kernel.proofs.theorems import Theorem
from .. import arithmetic
from ..context import needed
from ..terms import monomial, rational
from . import cases, powers
from .moves import DETOURS, SIMPLIFYING
from .moves.tasks import Attempts, Task
from .normal.fractions import Poly, Ratio
from .normal.laws import Laws
from .scope import Scope
from .terms import simplicity, unknowns

_DEEPEST, _MOST_DETOURS = 9, 2
_SHORT = 7
_SHARE = 0.85
"""How much of the remaining budget one attempt may take."""


def _first_of(budget: Budget, attempts: Iterable[Callable[[], Theorem]]) -> Theorem | None:
    """The first attempt that succeeds within its share of the budget."""
    for attempt in attempts:
        with budget.share(int(_SHARE * budget.left)), suppress(Rejected):
            return attempt()
    return None


def show(scope: Scope, goal: Relation) -> Theorem:
    """Prove a comparison or an equation, or raise `Rejected`."""
    context, difference = scope.context, scope.gap(goal)
    if not scope.points.count:
        contrary = cases.contrapositions(scope, goal)
        return needed(arithmetic.prove(context, goal) or _first_of(context.budget, contrary))
    if theorem := powers.by_negative_bases(scope, goal):
        return theorem
    if scope.points.sign(difference) in (-1, None):
        return cases.by_whole_numbers(scope, goal)
    plain = simplicity(difference)[0] <= _SHORT
    if theorem := (plain and context.prove(goal, quick=True)) or _by_balls(scope, goal):
        return theorem
    if coarser := cases.with_moduli_as_unknowns(scope, goal):
        return coarser.show(goal)
    if theorem := cases.by_kinks(scope, goal) or powers.by_zero_bases(scope, goal):
        return theorem
    laws = scope.laws(difference)
    if not (ratio := laws(difference)):
        return laws.deduce(goal, number(0))
    if goal.kind == "=" or not laws.is_visible(ratio):
        # The normal form does not know that sin² + cos² = 1, but arithmetic does.
        normal = Relation(goal.kind, number(0), laws.quotient(ratio))
        theorem = needed(arithmetic.prove(context, normal))
        return laws.deduce(goal, theorem.gap, theorem)
    return _by_factors(scope, goal, laws, ratio)


def _by_balls(scope: Scope, goal: Relation) -> Theorem | None:
    """A comparison of constants that are not equal."""
    if not unknowns(goal.lhs) + unknowns(goal.rhs):
        with suppress(Rejected):
            return enclosure(scope.context.kernel, goal, ())
    return None


def _by_factors(scope: Scope, goal: Relation, laws: Laws, ratio: Ratio) -> Theorem:
    scale, factors = ratio.factors()
    signed = [(factor, k, laws.sign(factor)) for factor, k in factors]
    if changing := [factor for factor, k, side in signed if side is None and k % 2]:
        return cases.by_signs(scope, goal, laws, changing)
    if [k for _, k in factors] == [1] and laws.expand_alike(scope.gap(goal), laws.quotient(ratio)):
        return _by_moves(scope, goal, laws, ratio.top)
    cited, parts = [], [(rational(abs(scale)), int(abs(scale) != 1))]
    for factor, k, side in signed:
        if k % 2 == 0 and goal.kind != "<":
            parts.append((laws.polynomial(factor) ** 2, k // 2))
        elif side and k < 0 and (positive := _positive(scope, laws, factor * side)):
            cited.append(positive)
            parts.append((positive.gap, k))
        elif side:
            own = Relation(goal.kind, *laws.sides(factor * side))
            cited.append(_by_moves(scope, own, laws, factor * side))
            parts.append((cited[-1].gap, k))
        else:
            cited.append(needed(scope.context.prove(laws.polynomial(factor) ** 2 > 0)))
            parts.append((cited[-1].gap, k // 2))
    return laws.deduce(goal, monomial(parts), *cited)


def _positive(scope: Scope, laws: Laws, poly: Poly) -> Theorem | None:
    """That a divisor is positive, which also settles the conditions that it is not 0."""
    with suppress(Rejected):
        theorem = _by_moves(scope, Relation("<", *laws.sides(poly)), laws, poly)
        scope.context.learn(theorem)
        return theorem
    return None


def _by_moves(scope: Scope, goal: Relation, laws: Laws, poly: Poly) -> Theorem:
    """A goal whose gap is an irreducible polynomial in the atoms."""
    if theorem := scope.context.prove(goal, quick=True) or _by_balls(scope, goal):
        return theorem
    require(len(scope.path) < _DEEPEST, "a proof is too deep")
    task = Task(scope.within(poly_expr := laws.polynomial(poly), goal.kind), laws, poly, goal)
    detour = replace(task, scope=scope.within(poly_expr, goal.kind, detour=True))
    moves = [(move, task) for move in SIMPLIFYING]
    moves += [(move, detour) for move in DETOURS if scope.detours < _MOST_DETOURS]

    def attempts() -> Attempts:
        for move, own in moves:
            with suppress(Rejected):
                yield from move(own)

    return needed(_first_of(scope.context.budget, attempts()))
