"""Moves that take a known inequality from the goal: a range, a tangent, or a hypothesis."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from ... import operations as ops
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...kernel.facts import Fact, elementary
from ...kernel.proofs.limits import Rejected
from ...kernel.proofs.theorems import Theorem
from ...operations.powers import REAL_POWER
from ...operations.trigonometry import pi, sin
from .. import arithmetic
from .boxes import enclosed
from .fractions import Ratio
from .laws import logarithm
from .normaliser import surely
from .points import holds, sign
from .tasks import Attempts, Task
from .terms import CIRCULAR, EXPONENTIAL, atoms, is_algebraic, is_transcendental, unknowns


def by_arithmetic(task: Task) -> Attempts:
    """Arithmetic, if the goal needs only the ranges of its functions, and the hypotheses."""
    scope, points = task.scope, task.scope.points
    gaps = [scope.gap(hypothesis.statement) for hypothesis in scope.hypotheses]
    shared = {a for gap in gaps if not is_algebraic(gap) for a in atoms(task.laws.canonical(gap))}
    loose = [atom for atom in task.functions if atom not in shared]
    # A sine and its cosine move together, since arithmetic knows how they are related.
    keys = [atom.args if atom.op in CIRCULAR else atom for atom in loose]
    shifts = {atom: 1 + keys.index(key) for atom, key in zip(loose, keys, strict=True)}
    shuffled = points.moved({a: np.roll(points(a), k, axis=1) for a, k in shifts.items()})
    if holds(shuffled(task.expr)):
        yield partial(_arithmetic, task, shared)


def _arithmetic(task: Task, shared: set[Expr]) -> Theorem:
    scope, laws, extra = task.scope, task.laws, list[Theorem]()
    for hypothesis in scope.hypotheses:
        gap = scope.gap(hypothesis.statement)
        if scope.defined or not is_algebraic(gap):
            with suppress(Rejected):
                normal = Relation(hypothesis.statement.kind, number(0), laws.canonical(gap))
                extra.append(laws.deduce(normal, hypothesis.gap, hypothesis))
    functions = [atom for atom in (*task.atoms, *shared) if is_transcendental(atom)]
    for atom in dict.fromkeys(functions):
        if not unknowns(atom):
            extra += enclosed(scope, atom)
        elif atom.op is REAL_POWER:
            extra.append(surely(scope.context.fact(elementary.positive_power, *atom.args)))
    if theorem := arithmetic.prove(scope.context, task.goal, extra):
        return theorem
    ranges = []
    for atom in task.functions if len(task.poly) > 2 or len(task.atoms) > 1 else ():
        level = number(int(atom.op in EXPONENTIAL))
        if side := scope.points.sign(atom - level):
            for kind in dict.fromkeys([task.goal.kind, "<="]):
                with suppress(Rejected):
                    ranges.append(scope.show(Relation(kind, *(level, atom)[::side])))
                    break
    theorem = arithmetic.prove(scope.context, task.goal, extra + ranges) if ranges else None
    if theorem is None and any(x.op not in (ops.VARIABLE, ops.SIZE) for x in unknowns(task.expr)):
        theorem = scope.context.prove(task.goal) if not task.functions else None
    return surely(theorem)


def by_circle(task: Task) -> Attempts:
    """The sign of a sine or a cosine, from its angle's lying in a half turn."""
    if len(task.poly) == len(task.atoms) == 1 and task.atoms[0].op in CIRCULAR:
        fact = elementary.positive_sine if task.goal.kind == "<" else elementary.sign_of_sine
        for quarters in (0, 1, -1, 2, -2):
            angle = task.laws.canonical(task.atoms[0].args[0] + quarters * pi / 2)
            if not task.laws(sin(angle) - task.expr) and task.scope.plausible(
                abs(2 * angle - pi) <= pi
            ):
                theorem = surely(task.scope.context.fact(fact, angle))
                yield partial(task.laws.deduce, task.goal, theorem.gap, theorem)


def by_tangents(task: Task) -> Attempts:
    """Put a tangent line in place of a logarithm or an exponential."""
    points, context = task.scope.points, task.scope.context
    for weight, fact, x in (*_of_exponentials(task), *_of_logarithms(task)):
        bound = fact.instance([x]).conclusion
        if holds(points(weight)) and holds(
            points(task.expr) - points(weight * (bound.rhs - bound.lhs))
        ):
            yield partial(
                task.reduced,
                task.scope,
                weight,
                bound,
                lambda f=fact, x=x: surely(context.fact(f, x)),
            )


def _of_logarithms(task: Task) -> Iterator[tuple[Expr, Fact, Expr]]:
    laws, logs = task.laws, [atom for atom in task.functions if atom.op is ops.LOG]
    for atom in logs:
        if (parts := laws.linear(task.poly, atom)) and (side := laws.sign(parts[0])):
            x, others = laws(atom.args[0]), [laws(other.args[0]) for other in logs if other != atom]
            for centre in (
                Ratio(1),
                *others,
                Ratio(laws.halves(x.top)[1]),
                *(Ratio(c * m) for m, c in laws.groups(x.top, laws.degrees(x.top))),
            ):
                if centre - x:
                    argument = laws.quotient((centre / x) ** side)
                    yield (
                        laws.polynomial(parts[0] * side),
                        elementary.tangent_of_logarithm,
                        argument,
                    )


def _of_exponentials(task: Task) -> Iterator[tuple[Expr, Fact, Expr]]:
    laws = task.laws
    groups = laws.groups(task.poly, [atom for atom in task.functions if atom.op in EXPONENTIAL])
    for power, coefficient in groups if len(groups) <= 4 else ():
        side = laws.sign(coefficient)
        for other, _ in groups:
            if side and other != power:
                u = laws.canonical(logarithm(task.written(power, other)))
                if side > 0:
                    yield task.written(coefficient * other), elementary.tangent_of_exponential, u
                elif len(groups) > 2:
                    weight = task.written(-coefficient * power) / (1 - u)
                    yield weight, elementary.tangent_of_exponential, -u


def by_convexity(task: Task) -> Attempts:
    """Jensen's inequality: put tangents at the one negative term in place of all the others."""
    laws, points = task.laws, task.scope.points
    powers = [atom for atom in task.functions if atom.op in EXPONENTIAL]
    bases = {x for power in powers if power.args[1:] for x in atoms(power.args[0])}
    groups = laws.groups(task.poly, [a for a in task.atoms if a in powers or a in bases])
    negative = [power for power, coefficient in groups if laws.sign(coefficient) != 1]
    if len(negative) != 1 or len(groups) < 3:
        return
    tangents = [
        (
            task.written(coefficient * negative[0]),
            laws.canonical(logarithm(task.written(power, negative[0]))),
        )
        for power, coefficient in groups
        if power != negative[0]
    ]
    gaps = (weight * (ops.EXP(u) - (1 + u)) for weight, u in tangents)
    rest = task.expr - sum(gaps, number(0))

    def attempt() -> Theorem:
        scope = task.scope
        cited = [scope.show(task.like(number(0), laws.expr(laws(rest))))]
        certificate = cited[0].gap
        for weight, u in tangents:
            cited += [
                scope.show(weight >= 0),
                surely(scope.context.fact(elementary.tangent_of_exponential, u)),
            ]
            certificate += cited[-2].gap * cited[-1].gap
        return laws.deduce(task.goal, certificate, *cited)

    if holds(points(rest)):
        yield attempt


def by_hypotheses(task: Task) -> Attempts:
    """Take away the multiple of a transcendental hypothesis that cancels an atom, or half of it."""
    scope, laws = task.scope, task.laws
    for hypothesis in scope.transcendental:
        gap = scope.gap(hypothesis.statement)
        known, weights = laws(gap), []
        for atom in sorted(task.atoms, key=lambda atom: atom not in task.functions):
            if (own := laws.linear(task.poly, atom)) and (theirs := laws.linear(known.top, atom)):
                weight = task.written(own[0] * known.bottom, theirs[0])
                weights += [weight] if atom in task.functions else [weight, weight / 2]
        weights = [w for w in dict.fromkeys(weights) if sign(scope.points(w)) == 1]
        weights = [w for w in weights if scope.plausible(w * gap <= task.expr)]
        free = scope.assuming(without=[hypothesis])
        for inner in (free, scope) if weights else ():
            for weight in weights:
                if inner.plausible(weight * gap <= task.expr):
                    yield partial(
                        task.reduced, inner, weight, hypothesis.statement, lambda h=hypothesis: h
                    )
