"""Moves that need no more of a function than its range, or what a hypothesis says of it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from ....expr.nodes import Expr, Relation
from ....expr.operands import number
from ....kernel.facts import elementary
from ....kernel.proofs.limits import Rejected
from ....kernel.proofs.theorems import Theorem
from ....operations.trigonometry import pi, sin
from ... import arithmetic
from ...context import needed
from ..cases import contrapositions
from ..points import holds
from ..ranges import plain_bounds
from ..terms import CIRCULAR, EXPONENTIAL, atoms, is_algebraic, is_hiding, unknowns
from .tasks import Attempts, Task


def by_arithmetic(task: Task) -> Attempts:
    """Arithmetic, if the goal survives shuffling the functions that no hypothesis has."""
    scope, points = task.scope, task.scope.points
    gaps = [scope.gap(hypothesis.statement) for hypothesis in scope.hypotheses]
    shared = [a for gap in gaps if not is_algebraic(gap) for a in atoms(task.laws.canonical(gap))]
    loose = [atom for atom in task.functions if atom not in shared]
    # A sine and its cosine move together, since arithmetic knows how they are related.
    keys = [atom.args if atom.op in CIRCULAR else atom for atom in loose]
    shifts = {atom: 1 + keys.index(key) for atom, key in zip(loose, keys, strict=True)}
    shuffled = points.moved({a: np.roll(points(a), k, axis=1) for a, k in shifts.items()})

    def attempt() -> Theorem:
        context, extra = scope.context, [*_normalised_hypotheses(task)]
        extra += plain_bounds(context, sum(shared, task.expr))
        if theorem := arithmetic.prove(context, task.goal, extra):
            return theorem
        if ranges := [*_ranges(task)]:
            return needed(arithmetic.prove(context, task.goal, extra + ranges))
        # What is left may be a matter of norms, say.
        hidden = any(map(is_hiding, unknowns(task.expr)))
        return needed(context.prove(task.goal) if hidden and not task.functions else None)

    if holds(shuffled(task.expr)):
        yield attempt


def _normalised_hypotheses(task: Task) -> Iterator[Theorem]:
    scope, laws = task.scope, task.laws
    for hypothesis in scope.hypotheses:
        gap = scope.gap(hypothesis.statement)
        with suppress(Rejected):
            if (scope.defined or not is_algebraic(gap)) and not laws.expand_alike(
                gap, laws.canonical(gap)
            ):
                normal = Relation(hypothesis.statement.kind, number(0), laws.canonical(gap))
                yield laws.deduce(normal, hypothesis.gap, hypothesis)


def _ranges(task: Task) -> Iterator[Theorem]:
    """On which side of 1 each exponential keeps, and of 0 each other function."""
    for atom in task.functions if len(task.poly) > 2 or task.atoms[1:] else ():
        level = number(int(atom.op in EXPONENTIAL))
        if side := task.scope.points.sign(atom - level):
            for kind in dict.fromkeys((task.goal.kind, "<=")):
                with suppress(Rejected):
                    yield task.scope.show(Relation(kind, *(level, atom)[::side]))
                    break


def by_half_turn(task: Task) -> Attempts:
    """The sign of a sine or a cosine, from its angle's lying in a half turn."""
    if len(task.poly) == len(task.atoms) == 1 and task.atoms[0].op in CIRCULAR:
        fact = elementary.positive_sine if task.goal.kind == "<" else elementary.sign_of_sine
        for quarters in (0, 1, -1, 2, -2, -3):
            angle = task.laws.canonical(task.atoms[0].args[0] + quarters * pi / 2)
            scale = (task.laws(task.expr) / task.laws(sin(angle))).number
            if scale and scale > 0 and task.scope.plausible(abs(2 * angle - pi) <= pi):
                theorem = needed(task.scope.context.fact(fact, angle))
                certificate = task.written(task.poly * 0 + scale) * theorem.gap
                yield partial(task.laws.deduce, task.goal, certificate, theorem)


def by_hypotheses(task: Task) -> Attempts:
    """Take away the multiple of a transcendental hypothesis that cancels an atom, or half of it."""
    scope = task.scope
    for hypothesis in scope.transcendental:
        gap = scope.gap(hypothesis.statement)
        weights = [w for w in dict.fromkeys(_cancelling(task, gap)) if task.allows(w, gap)]
        free = scope.assuming(without=[hypothesis])
        for inner in (free, scope) if weights else ():
            for weight in weights:
                if inner.plausible(weight * gap <= task.expr):
                    bound = weight, hypothesis.statement, partial(needed, hypothesis)
                    yield partial(task.reduced, inner, bound)


def by_contraposition(task: Task) -> Attempts:
    """Turn a goal without functions, and a hypothesis with them, the other way round."""
    if not task.functions:
        yield from contrapositions(task.scope, task.goal)


def _cancelling(task: Task, gap: Expr) -> Iterator[Expr]:
    laws, known = task.laws, task.laws(gap)
    for atom in sorted(task.atoms, key=lambda atom: atom not in task.functions):
        if (own := laws.linear(task.poly, atom)) and (theirs := laws.linear(known.top, atom)):
            yield (weight := task.written(own[0] * known.bottom, theirs[0]))
            if atom not in task.functions:
                yield weight / 2
