"""What is known of the unknowns of a goal: bounds, solved equations, and points that meet them."""

from __future__ import annotations

import copy
from functools import cached_property
from typing import Self

from ... import operations as ops
from ...expr.graph import Rewriter, sign, walk
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...kernel.proofs.signs import gap
from ...kernel.proofs.theorems import Theorem
from ...operations.relations import Eq
from .. import arithmetic
from ..context import Context
from .normal.fractions import Field, Poly, Ratio
from .points import Bound, Points, Values, drawn
from .ranges import plain_bounds
from .terms import (
    PIECEWISE,
    Skeleton,
    arguments,
    atoms,
    branches,
    functions,
    is_scalar,
    is_unknown,
    simplicity,
    unknowns,
)


class Hypotheses:
    """The known theorems that a chain of shared unknowns links to a goal. It never changes."""

    def __init__(self, context: Context, goal: Relation) -> None:
        self.context, self.skeleton = context, Skeleton(context.form)
        self.defined: dict[Expr, Theorem] = {}
        """An equation for each unknown that is solved for, and each kink that is settled."""
        self.hypotheses: list[Theorem] = []
        self.unknowns: list[Expr] = []
        self._field, self._fractions = Field(context.budget), dict[Expr, Ratio]()
        self._columns: dict[Expr, Values] = {}
        self._meet(self.gap(goal))
        scalar = (each for each in context.known if is_scalar(each.statement))
        waiting = {each: {*unknowns(self.gap(each.statement))} for each in scalar}
        while linked := [each for each, own in waiting.items() if own & {*self.unknowns}]:
            for theorem in linked:
                del waiting[theorem]
                self._absorb(theorem)

    def gap(self, relation: Relation) -> Expr:
        """The right side less the left."""
        return self.skeleton(gap(relation))

    def knowing(self, *theorems: Theorem) -> Self:
        """With more hypotheses."""
        return self._changed(self.context.knowing(*theorems), *theorems)

    def defining(self, equation: Theorem) -> Self:
        """With the left side of an equation standing for the right."""
        inner = self._changed(self.context)
        inner._define(equation)
        inner._meet(self.skeleton(equation.statement.rhs))
        return inner

    def observed(self) -> Self:
        """At the context's points, where norms and the like are truly related."""
        inner = self._changed(self.context)
        inner._columns = {x: self.context.samples.values(x) for x in self.unknowns}
        return inner

    def nodes(self, expr: Expr) -> list[Expr]:
        """The sub-expressions, each after its arguments, once the definitions are put in."""

        def children(node: Expr) -> tuple[Expr, ...]:
            return (self._meanings[node],) if node in self.defined else arguments(node)

        found = [node for node in walk([expr], children=children) if node not in self.defined]
        self.context.budget.spend(2 * len(found))
        return found

    def free(self, expr: Expr) -> list[Expr]:
        """The unknowns that an expression depends on, once the definitions are put in."""
        return sorted(filter(is_unknown, self.nodes(expr)), key=simplicity)

    def limits(self, x: Expr) -> list[Bound]:
        """The hypotheses whose numerators are linear in an unknown."""
        found = []
        for ratio in self._ratios:
            if parts := self._linear(ratio, x):
                # A new variable that a substitution has put below the line is positive.
                named = all(atom.op is ops.NAMED for atom in self._field.degrees(ratio.bottom))
                below = None if named else ratio.bottom
                found.append(Bound(*(self._field.quotient(Ratio(part, below)) for part in parts)))
        return found

    @cached_property
    def transcendental(self) -> list[Theorem]:
        """The hypotheses that have a transcendental function of an unknown."""
        return [each for each in self.hypotheses if functions(self.gap(each.statement))]

    @cached_property
    def points(self) -> Points:
        """Values of the unknowns that meet the hypotheses. There may be none."""
        # An unknown that a hypothesis is not linear in cannot be drawn to meet it, so comes first.
        powers = (pair for ratio in self._ratios for pair in self._field.degrees(ratio.top).items())
        early = {x for atom, k in powers for x in self.free(atom) if atom != x or k > 1}
        free = [x for x in self.unknowns if x not in self.defined]
        columns = {x: self._columns[x] for x in free if x in self._columns}
        order = sorted((x for x in free if x not in columns), key=lambda x: x not in early)
        points = drawn(
            self.context.budget, columns, {x: self.limits(x) for x in order}, self._meanings
        )
        statements = (theorem.statement for theorem in self.hypotheses)
        return points.meeting([(self.gap(each), each.kind == "<") for each in statements])

    @cached_property
    def _meanings(self) -> dict[Expr, Expr]:
        return {node: self.skeleton(rule.statement.rhs) for node, rule in self.defined.items()}

    @cached_property
    def _ratios(self) -> list[Ratio]:
        return [self._rational(self.gap(each.statement)) for each in self.hypotheses]

    def _rational(self, expr: Expr) -> Ratio:
        def atom(node: Expr) -> Ratio:
            meaning = self._meanings.get(node)
            return self._field.atom(node) if meaning is None else self._rational(meaning)

        return self._field.ratio(expr, atom, self._fractions)

    def _linear(self, ratio: Ratio, x: Expr) -> tuple[Poly, Poly] | None:
        if not (parts := self._field.linear(ratio.top, x)):
            return None
        others = (atom for atom in self._field.degrees(ratio.top) if atom != x)
        return None if any(x in self.free(atom) for atom in others) else parts

    def _changed(self, context: Context, *theorems: Theorem) -> Self:
        inner = copy.copy(self)
        for name in ("transcendental", "points", "_meanings", "_ratios"):
            vars(inner).pop(name, None)
        inner.context = context
        inner.hypotheses, inner.unknowns = [*self.hypotheses], [*self.unknowns]
        for theorem in theorems:
            inner._absorb(theorem)
        return inner

    def _meet(self, expr: Expr) -> None:
        for x in sorted(unknowns(expr), key=simplicity):
            if x not in self.unknowns:
                self.unknowns.append(x)
                self._absorb_proved(_evident_bounds(x))

    def _absorb(self, theorem: Theorem) -> None:
        statement = theorem.statement
        self._meet(difference := self.gap(statement))
        repeated = any(each.statement == statement for each in self.hypotheses)
        if statement.kind == "=":
            self._solve(theorem, difference)
        elif not (repeated or difference.op is ops.ABS):
            self.hypotheses.append(theorem)
            known = {each.statement for each in self.context.known}
            bounds = plain_bounds(self.context, difference)
            self.context.learn(*(each for each in bounds if each.statement not in known))
            # |x| ≤ 1 gives two bounds, between which x can be drawn and moved.
            kinks = [a for a in atoms(difference) if a.op in PIECEWISE and not is_unknown(a)]
            gaps = (Rewriter({a: branch})(difference) for a in kinks[:1] for branch in branches(a))
            self._absorb_proved([Relation(statement.kind, number(0), each) for each in gaps])

    def _absorb_proved(self, relations: list[Relation]) -> None:
        for relation in relations:
            if theorem := self.context.prove(relation, quick=True):
                self._absorb(theorem)

    def _solve(self, equation: Theorem, difference: Expr) -> None:
        """Eliminate an unknown in which an equation is linear."""
        for x in reversed(self.free(difference)):
            if parts := self._linear(self._rational(difference), x):
                value = self._field.quotient(-Ratio(parts[1], parts[0]))
                if solved := arithmetic.prove(self.context, Eq(x, value), [equation]):
                    self._define(solved)
                    return

    def _define(self, equation: Theorem) -> None:
        self.defined, self._fractions = {**self.defined, equation.statement.lhs: equation}, {}
        vars(self).pop("_meanings", None)


def _evident_bounds(x: Expr) -> list[Relation]:
    if x.op is ops.FLOOR:
        return [x <= x.args[0], x.args[0] < x + 1]
    if x.op is ops.SIZE:
        return [x >= x.data.least]
    return [x >= 0] if x.op is not ops.VARIABLE and sign(x) > 0 else []
