"""Moves by monotonicity: leave a point where the goal holds, the way in which it gains."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial, reduce
from operator import add

import numpy as np

from .... import operations as ops
from ....expr.graph import walk
from ....expr.nodes import Expr, Relation
from ....expr.operands import number
from ....kernel.proofs.analysis import derivative, monotonicity, smoothness
from ....kernel.proofs.limits import Rejected
from ....kernel.proofs.theorems import Theorem
from ...context import needed, ordered
from ..anchors import ends, landmarks
from ..cases import by_vanishing
from ..points import holds, shares, sign, signs
from ..ranges import between
from ..scope import Scope
from ..terms import replaced, simplicity, unknowns
from .curves import Curve, chords, curves, weight
from .tasks import Attempts, Task

_MOST_CURVES, _MOST_ANCHORS, _MOST_CUTS = 6, 2, 3
_NEAR, _FAR = 1e-3, 1e4


def by_monotonicity(task: Task) -> Attempts:
    """Along a curve whose derivative is simpler than the goal."""
    if task.functions or task.scope.transcendental:
        yield from _along(task, [curve for curve in curves(task) if curve.simplifies])


def by_chords(task: Task) -> Attempts:
    """Along any other curve, such as the slope of the chord from an end of the range."""
    if task.functions or any(atom.op is ops.SQRT for atom in task.atoms):
        others = [curve for curve in curves(task) if not (curve.simplifies and task.functions)]
        distinct = {(curve.x, curve.divisor): curve for curve in (*others, *chords(task))}
        yield from _along(task, [c for c in distinct.values() if c.cost[0] <= c.before[0]])


def by_touching(task: Task) -> Attempts:
    """Split the range at a point of equality."""
    for curve in curves(task)[:1] if task.functions else ():
        for anchor in _anchors(task, curve):
            inside = task.scope.points.sign(curve.x - anchor) is None
            value = _value(task, curve, anchor) if inside else None
            if value is not None and not task.scope.points.sign(value):
                yield partial(task.scope.split, task.goal, anchor <= curve.x)
                return


def by_cutting(task: Task) -> Attempts:
    """Cut off an end that balls cannot reach, short of where a curve first turns."""
    if task.functions and len(unknowns(task.expr)) == 1:
        cuts = {number(cut) <= c.x: None for c in curves(task)[:3] for cut in _cuts(task, c)}
        yield from (partial(task.scope.split, task.goal, cut) for cut in [*cuts][:_MOST_CUTS])


def _cuts(task: Task, curve: Curve) -> Iterator[Fraction]:
    points = task.scope.points
    order = np.argsort(points(curve.x)[0])
    places, values = points(curve.x)[0, order], points(task.expr)[0, order]
    slopes = signs(points(curve.slope))[order]
    clear = np.flatnonzero(abs(slopes) == 1)
    turns = np.flatnonzero(np.diff(slopes[clear]))
    if not 0 < len(turns) < 5:
        return
    for end, turn in ((0, places[clear[turns[0]]]), (-1, places[clear[turns[-1] + 1]])):
        edge = float(between(places[end] - _NEAR, places[end] + _NEAR))
        value = points.moved({curve.x: edge})(task.expr)[0, 0]
        tight = not min(value, values[end]) > _NEAR * np.percentile(np.nan_to_num(values), 75)
        if abs(edge) > _FAR or tight or np.isinf(value):
            reach = np.clip(places[end] - turn, -4 * max(abs(turn), 1), 4 * max(abs(turn), 1))
            yield between(*sorted([turn + 0.1 * reach, turn + 0.6 * reach]))


def _anchors(task: Task, curve: Curve) -> list[Expr]:
    scope, laws, x = task.scope, task.laws, curve.x
    found = [*landmarks(scope, laws, x, curve.factors, task.expr), *ends(scope, laws, x)]
    return sorted({*found}, key=simplicity)


def _value(task: Task, curve: Curve, anchor: Expr) -> Expr | None:
    """The curve at an anchor, if it has a value there that is not negative."""
    with suppress(Rejected):
        value = task.laws.canonical(replaced(curve.f, {curve.x: anchor}))
        return value if task.scope.plausible(value >= 0) else None
    return None


def _along(task: Task, candidates: list[Curve]) -> Attempts:
    """From each anchor that the goal only gains by leaving, on one side of it or on both."""
    points, found = task.scope.points, []
    for curve in candidates[:_MOST_CURVES]:
        for anchor in _anchors(task, curve):
            step = points(curve.x) - points(anchor)
            if not holds(step * points(curve.slope)):
                continue
            inside = points.moved({curve.x: points(anchor) + step * shares(5, points.count)})
            defined = np.isnan(inside(curve.f)[0]) <= np.isnan(points(curve.f)[0])
            rising = defined.mean() > 0.9 and holds(step * inside(curve.slope))
            if rising and (value := _value(task, curve, anchor)) is not None:
                cost = curve.cost[0] + weight(value), curve.cost[1] + simplicity(value)[0] / 4
                found.append((cost, partial(_from_anchor, task, curve, anchor, sign(step))))
        if any(cost[0] <= curve.cost[0] for cost, _ in found):
            break
    yield from (attempt for _, attempt in sorted(found, key=lambda each: each[0])[:_MOST_ANCHORS])


def _from_anchor(task: Task, curve: Curve, anchor: Expr, side: int | None) -> Theorem:
    def f(t: Expr) -> Expr:
        return replaced(curve.f, {curve.x: t})

    scope, goal = task.scope, task.goal
    below = task.laws(anchor).bottom
    divisor = task.laws.polynomial(below * (task.laws.sign(below) or 1))
    for value in (divisor, curve.divisor, replaced(curve.divisor, {curve.x: anchor})):
        if theorem := by_vanishing(scope, goal, value):
            return theorem
    return departing(scope, goal, curve.divisor, f, anchor, curve.x, side)


def departing(
    scope: Scope,
    goal: Relation,
    factor: Expr,
    f: Callable[[Expr], Expr],
    anchor: Expr,
    x: Expr,
    side: int | None,
) -> Theorem:
    """A goal whose gap is a positive factor times f(x), where f grows away from an anchor.

    `side` is the sign of x − anchor, or None if that varies.
    """

    def leaving(side: int, scope: Scope, goal: Relation) -> Theorem:
        low, high = (anchor, x)[::side]
        tight = goal.kind == "<" and not scope.points.sign(f(anchor))
        if tight and (theorem := by_vanishing(scope, goal, high - low)):
            return theorem
        start, end, t = scope.tidied(f(anchor)), scope.tidied(f(x)), scope.fresh()
        laws, strict = scope.laws(scope.gap(goal), start), goal.kind == "<" and not tight
        parts = [scope.show(start > 0 if strict else start >= 0)] if laws(start) else []
        parts.append(
            _moving(scope, start < end if tight else start <= end, f(t), t, (low, high), side)
        )
        positive = scope.show(factor > 0)
        total = reduce(add, (part.gap for part in parts))
        return laws.deduce(goal, positive.gap * total, positive, *parts)

    if side:
        return leaving(side, scope, goal)
    return scope.split(goal, anchor <= x, partial(leaving, 1), partial(leaving, -1))


def _condition(scope: Scope, condition: Relation) -> Theorem:
    """That a term has a value."""
    if condition.logical:
        return needed(scope.context.prove(condition))
    theorem = scope.context.prove(condition, quick=True) or scope.show(condition)
    scope.context.learn(theorem)
    return theorem


def _moving(
    scope: Scope, goal: Relation, f: Expr, t: Expr, interval: tuple[Expr, Expr], side: int
) -> Theorem:
    """A comparison of the values of f(t) at the ends of an interval, on which f rises or falls."""
    kernel, (low, high), signed = scope.context.kernel, interval, f if side > 0 else -f
    order, inner = scope.show(Relation(goal.kind, low, high)), scope.assuming(low < t, t < high)
    # The bounds on the moving end mostly hold for t too, and serve as its anchors.
    x = interval[side > 0]
    bounds = (a * t + b > 0 for a, b in scope.limits(x) if x not in unknowns(a))
    lifted = (inner.context.prove(each, quick=True) for each in bounds if inner.plausible(each))
    inner = inner.knowing(*filter(None, lifted))
    sides = number(0), scope.tidied(derivative(f, t), factored=True)
    slope = inner.show(Relation(goal.kind, *sides[::side]))
    conditions = ordered(smoothness(kernel, signed, t, slope))
    conditions.sort(key=lambda each: (each.logical, each.rhs.key))
    smooth = tuple(_condition(inner, each) for each in conditions if t in walk([each.rhs]))
    theorem = monotonicity(kernel, goal, signed, t, low, high, slope, smooth)
    return needed(scope.context.settled(theorem, [order]))
