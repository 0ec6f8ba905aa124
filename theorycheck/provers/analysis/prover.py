"""The search: normalise a comparison, factor it, and try moves on each factor.

Every subgoal is tested at sample points first, so only true ones are worked on.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from ... import operations as ops
from ...expr.graph import Rewriter
from ...expr.nodes import Relation
from ...expr.operands import number
from ...kernel.facts import elementary
from ...kernel.proofs.limits import Rejected, require
from ...kernel.proofs.signs import gap
from ...kernel.proofs.theorems import Theorem
from ...kernel.reals import to_fraction
from ...operations.leaves import unnamed
from ...operations.logic import ANY, COMPARISON, holds
from ...operations.powers import REAL_POWER
from ...operations.relations import Eq
from .. import arithmetic
from ..context import Context
from . import bounds, boxes, cases, inverses, slopes, taylor
from .fractions import Poly
from .laws import Laws
from .normaliser import surely
from .scope import Scope, is_scalar
from .tasks import Task
from .terms import is_algebraic, is_transcendental, monomial, nodes

_DEEPEST = 9
_SHARE = 0.75
"""How much of the remaining budget one attempt may take."""

_MOVES = [
    boxes.by_constants,
    bounds.by_circle,
    inverses.by_peeling,
    bounds.by_arithmetic,
    bounds.by_tangents,
    bounds.by_convexity,
    bounds.by_hypotheses,
    slopes.by_monotonicity,
    boxes.by_enclosure,
    slopes.by_touching,
    taylor.by_taylor,
    slopes.by_cutting,
]
# These need not make the goal simpler, so few may follow one another.
_DETOURS = [slopes.by_chords, inverses.by_substitution, inverses.by_inverting]
_MOST_DETOURS = 2


def prove(context: Context, goal: Relation) -> Theorem | None:
    """A comparison or an equation of real scalars, if it or a hypothesis is transcendental."""
    if not is_scalar(goal) or not any(map(_is_ours, [goal, *(t.statement for t in context.known)])):
        return None
    scope = Scope(context, goal, show)
    related = [each for each in scope.hypotheses if not is_algebraic(scope.gap(each.statement))]
    difference = scope.gap(goal)
    hidden = any(x.op not in (ops.VARIABLE, ops.SIZE) for x in scope.unknowns)
    if hidden and len(context.samples) and not scope.plausible(goal):
        scope = scope.observed()
    if not scope.points.count or (is_algebraic(difference) and not related):
        return None
    with context.budget.share(_rest(context)), suppress(Rejected):
        return show(scope, goal)
    for hypothesis in scope.transcendental if goal.kind != "=" and scope.plausible(goal) else ():
        with context.budget.share(_rest(context)), suppress(Rejected):
            return cases.by_contraposition(scope, goal, hypothesis)
    return None


def at_once(context: Context, goal: Relation) -> Theorem | None:
    """A goal that follows at a glance once powers of positive numbers are known to be positive."""
    if goal.rhs.op is ANY and goal.rhs.args[0].op is COMPARISON:
        # A power has a value if its base is positive, among other cases.
        first = context.prove(holds(goal.rhs.args[0]), quick=True)
        return first and context.follows(goal, first)
    found = []
    for node in nodes(goal.lhs, goal.rhs) if is_scalar(goal) else ():
        if node.op is REAL_POWER:
            found.append(context.fact(elementary.positive_power, *node.args, quick=True))
        elif node.op is ops.POW and is_transcendental(node):
            fact = elementary.positive_whole_power
            found.append(context.fact(fact, *node.args, node.data, quick=True))
    return arithmetic.prove(context, goal, filter(None, found), quick=True) if any(found) else None


def _is_ours(relation: Relation) -> bool:
    return is_scalar(relation) and not is_algebraic(Rewriter(rule=unnamed)(gap(relation)))


def _rest(context: Context) -> int:
    return int(_SHARE * (context.budget.limit - context.budget.spent))


def show(scope: Scope, goal: Relation) -> Theorem:
    """A comparison, or an equation whose sides have one normal form. Else `Rejected` is raised."""
    context, difference = scope.context, scope.gap(goal)
    if not scope.points.count:
        return surely(arithmetic.prove(context, goal))
    if scope.points.sign(difference) in (-1, None):
        return cases.by_whole_numbers(scope, goal)
    if not any(n.op is ops.LOG for n in nodes(difference)) and (
        theorem := context.prove(goal, quick=True)
    ):
        return theorem
    if theorem := cases.by_branches(scope, goal) or cases.by_bases(scope, goal):
        return theorem
    laws = scope.laws(difference)
    strict = goal.kind == "<"
    if not (ratio := laws(difference)):
        return laws.deduce(goal, number(0))
    scale, factors = ratio.factors()
    signed = [(factor, k, laws.sign(factor)) for factor, k in factors]
    if goal.kind == "=" or any(side == 0 for _, _, side in signed):
        zero = surely(arithmetic.prove(context, Eq(0, laws.quotient(ratio))))
        return laws.deduce(goal, zero.gap, zero)
    if changing := [factor for factor, k, side in signed if side is None and k % 2]:
        return cases.by_signs(scope, goal, laws, changing)
    cited, powers = [], []
    for factor, k, side in signed:
        if k % 2 == 0 and not strict:
            powers.append((laws.polynomial(factor) ** 2, k // 2))
            continue
        if side is None:
            cited.append(surely(context.prove(laws.polynomial(factor) ** 2 > 0)))
            powers.append((cited[-1].gap, k // 2))
            continue
        cited.append(_irreducible(scope, laws, factor * (side or 1), strict))
        powers.append((cited[-1].gap, k))
    certificate = monomial([(number(to_fraction(abs(scale))), abs(scale) != 1), *powers])
    return laws.deduce(goal, certificate, *cited)


def _irreducible(scope: Scope, laws: Laws, poly: Poly, strict: bool) -> Theorem:
    goal = Relation("<" if strict else "<=", *map(laws.polynomial, laws.halves(poly)))
    if theorem := scope.context.prove(goal, quick=True):
        return theorem
    require(len(scope.path) < _DEEPEST, "a proof is too deep")
    task = Task(scope.within(goal), laws, poly, goal)
    detour = replace(task, scope=scope.within(goal, detour=True))
    moves = [(move, task) for move in _MOVES]
    moves += [(move, detour) for move in _DETOURS if scope.detours < _MOST_DETOURS]
    for move, own in moves:
        with suppress(Rejected):
            for attempt in move(own):
                with scope.context.budget.share(_rest(scope.context)), suppress(Rejected):
                    return attempt()
    raise Rejected("no move applies")
