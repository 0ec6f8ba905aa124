"""Taking statements of logic apart, as goals and as hypotheses."""

from __future__ import annotations

from itertools import takewhile

from ..expr.nodes import Expr, Relation
from ..expr.operands import zero
from ..kernel.facts import equality
from ..kernel.facts.equality import denial
from ..kernel.proofs import rules
from ..kernel.proofs.tautologies import branches
from ..kernel.proofs.theorems import Theorem
from ..operations.logic import ALL, ANY, IFF, IMPLIES, NE, WHERE, conjuncts, holds, negation, truth
from .context import Context, terms_of
from .rewriting import rewritten


def restated(context: Context, goal: Relation) -> Theorem | None:
    """A goal whose sides expand alike, or differ by a number or as those of a known theorem do."""
    if goal.logical:
        return None
    difference = context.form.gap(goal)
    if goal.kind != "<" and difference.is_zero:
        return context.algebra(goal, zero(goal.lhs.shape))
    if goal.kind != "=" and difference.terms.get(((), ()), 0) > 0 and len(difference.terms) == 1:
        return context.algebra(goal, context.ring.expr(difference))
    for theorem in context.known:
        kind = theorem.statement.kind
        if kind == goal.kind or goal.kind in ("<=", "loewner"):
            found = context.form(theorem.gap)
            if found == difference:
                return context.algebra(goal, theorem.gap, theorem)
            if kind == "=" and -found == difference:
                return context.algebra(goal, -theorem.gap, theorem)
    return None


def said(formula: Expr, value: bool) -> Relation:
    """The statement that a formula has a value, with any negation moved in to the comparisons."""
    if value or formula.op not in (ALL, ANY, IMPLIES, IFF):
        if not value and formula.data == "=":
            return holds(NE.unchecked(*formula.args))
        if not value and formula.op is NE:
            return Relation("=", *formula.args)
        return holds(formula) if value else denial(holds(formula))
    ways = [truth([said(*part) for part in way]) for way in branches(formula, value) or ()]
    return holds(ANY.unchecked(*ways) if ways[1:] else ways[0])


def supposing(context: Context, premise: Relation, goal: Relation) -> Theorem | None:
    """The implication."""
    theorem = context.assuming(premise).prove(goal)
    return theorem and rules.suppose(context.kernel, premise, theorem)


def by_parts(context: Context, goal: Relation) -> Theorem | None:
    """A conjunction, an implication, an equivalence, a disjunction or an inequation."""
    op, args = goal.rhs.op, goal.rhs.args
    if op is ALL:
        inner, parts = context.knowing(), []
        for arg in args:
            if not (part := inner.prove(holds(arg))):
                return None
            inner.learn(part)
            parts.append(part)
        return context.follows(goal, *parts)
    if op in (IMPLIES, IFF):
        forward = supposing(context, holds(args[0]), holds(args[1]))
        if forward and op is IFF:
            back = supposing(context, holds(args[1]), holds(args[0]))
            return back and context.follows(goal, forward, back)
        return forward and context.follows(goal, forward)
    if op is ANY:
        for place, arg in enumerate(args):
            others = [said(other, False) for other in args[:place] + args[place + 1 :]]
            if found := supposing(context, holds(truth(others)), holds(arg)):
                return context.follows(goal, found)
    if op is NE and (apart := context.prove(negation(Relation("=", *args)))):
        meaning = context.fact(equality.distinctness, *args)
        return meaning and context.follows(goal, apart, meaning)
    return None


def by_detachment(context: Context, goal: Relation) -> Theorem | None:
    """Learn what known implications and disjunctions give, where the other side is plain."""
    found = {}
    for theorem in context.compound:
        if context.is_new(theorem, len(context.known)) and len(ways := _ways(theorem)) == 2:
            for way, other in (ways, ways[::-1]):
                parts = conjuncts(said(truth(other), False))
                if any(part.logical or not context.samples.plausible(part) for part in parts):
                    continue
                reasons = list(takewhile(bool, (context.prove(part, quick=True) for part in parts)))
                if len(reasons) == len(parts):
                    found[theorem] = context.follows(way, theorem, *filter(None, reasons))
    return context.knowing(*found.values(), without=found).prove(goal) if found else None


def by_known_cases(context: Context, goal: Relation) -> Theorem | None:
    """Split on the first known disjunction, implication or equivalence that is not settled."""
    for theorem in context.compound:
        ways = _ways(theorem)
        if ways and not any(context.prove(way, quick=True) for way in ways if not way.logical):
            return context.cases(goal, ways, theorem)
    return None


def _ways(theorem: Theorem) -> list[Relation]:
    ways = branches(theorem.statement.rhs, True) or ()
    return [holds(truth([said(*part) for part in way])) for way in ways]


def by_choices(context: Context, goal: Relation) -> Theorem | None:
    """Split on the condition of a `tc.where`, in the goal or else in what is known."""
    node = next((n for n in terms_of(*context.around(goal)) if n.op is WHERE), None)
    if node is None or goal.logical:
        return None
    cases = [said(node.args[0], value) for value in (True, False)]

    def chosen(inner: Context, goal: Relation) -> Theorem | None:
        taken = cases[0] in inner.assumed
        case = rules.assume(inner.kernel, cases[not taken])
        premise = inner.follows(cases[0] if taken else denial(cases[0]), case)
        rule = equality.first_case if taken else equality.second_case
        equation = inner.fact(rule, *node.args, using=[premise])
        return equation and rewritten(inner, goal, equation)

    return context.cases(goal, cases, prover=chosen)


def by_both_bounds(context: Context, goal: Relation) -> Theorem | None:
    """An equation, from two inequalities or from the norm of the difference."""
    if goal.kind != "=":
        return None
    if not (goal.lhs.shape or goal.lhs.complex or goal.rhs.complex):
        return context.fact(equality.antisymmetry, goal.lhs, goal.rhs)
    return context.fact(equality.definiteness, goal.lhs, goal.rhs)
