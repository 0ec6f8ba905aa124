"""A context as analysis sees it: scalar hypotheses, solved equations, and points that meet them."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, count

from ... import operations as ops
from ...expr.graph import Rewriter, sides, sign, walk
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...kernel.facts.equality import denial
from ...kernel.proofs import rules
from ...kernel.proofs.limits import require
from ...kernel.proofs.signs import gap
from ...kernel.proofs.theorems import Theorem
from ...operations.relations import Eq
from .. import arithmetic
from ..context import Context
from .normal.fractions import Field, Poly, Ratio
from .normal.laws import Laws
from .normal.normaliser import surely
from .points import Bound, Points, Values, drawn, holds
from .ranges import plain_bounds
from .terms import (
    PIECEWISE,
    Skeleton,
    arguments,
    atoms,
    branches,
    functions,
    is_unknown,
    simplicity,
    unknowns,
)

_MOST_CASES = 12

Show = Callable[["Scope", Relation], Theorem]
"""Proves a comparison, or raises `Rejected`."""


def is_scalar(relation: Relation) -> bool:
    """Whether a relation compares or equates real numbers."""
    plain = not any(side.shape or side.complex for side in (relation.lhs, relation.rhs))
    return plain and not relation.logical and relation.kind != "loewner"


class Scope:
    """What bears on the unknowns of one goal. It never changes."""

    def __init__(self, context: Context, goal: Relation, show: Show) -> None:
        self.context, self._show, self.skeleton = context, show, Skeleton(context.form)
        self.defined: dict[Expr, Theorem] = {}
        """Unknowns that are solved for, and kinks whose branch is settled."""
        self.hypotheses: list[Theorem] = []
        self.unknowns: list[Expr] = []
        self.path: tuple[object, ...] = ()
        """The goals that wait on the present one."""
        self.cases = self.detours = 0
        self._field, self._known = Field(context.budget), dict[Expr, Ratio]()
        self._columns: dict[Expr, Values] = {}
        self._gather(goal)

    def gap(self, relation: Relation) -> Expr:
        """The right side less the left."""
        return self.skeleton(gap(relation))

    def tidied(self, expr: Expr, *, factored: bool = False) -> Expr:
        """An expression that the kernel takes to be the same, written more simply."""
        field, form = Field(self.context.budget), self.context.form

        def atom(node: Expr) -> Ratio:
            simpler = (
                Expr(node.op, tuple(map(self.tidied, node.args)), None, node.data)
                if not is_unknown(node)
                else node
            )
            return Ratio(field.generator(simpler if form(simpler) == form(node) else node))

        ratio = field.ratio(self.skeleton(expr), atom)
        return field.product(ratio) if factored and len(ratio.top) else field.expr(ratio)

    def show(self, goal: Relation) -> Theorem:
        """Prove a comparison, or raise `Rejected`."""
        return self._show(self, goal)

    def plausible(self, goal: Relation) -> bool:
        """Whether a comparison holds at the points."""
        return holds(self.points(self.gap(goal)))

    def laws(self, *roots: Expr) -> Laws:
        """A normal form whose atoms suit some expressions."""
        laws = Laws(self.context, self.skeleton, self.points, self.defined)
        laws.prepare(*roots)
        return laws

    def within(self, value: Expr, kind: str, *, detour: bool = False) -> Scope:
        """This scope, with one more goal waiting: that of the sign of a value."""
        goal = value, kind, self.context.assumed
        require(goal not in self.path, "a proof goes round in a circle")
        inner = copy.copy(self)
        inner.path, inner.detours = (*self.path, goal), self.detours + detour
        return inner

    def knowing(self, *theorems: Theorem) -> Scope:
        """A scope with more hypotheses."""
        return self._changed(self.context.knowing(*theorems), *theorems)

    def assuming(self, *relations: Relation, without: Sequence[Theorem] = ()) -> Scope:
        """A scope with more assumptions, which must be discharged."""
        context = self.context.assuming(*relations, without=without)
        inner = self._changed(context, *(rules.assume(context.kernel, each) for each in relations))
        inner.hypotheses = [theorem for theorem in inner.hypotheses if theorem not in without]
        return inner

    def defining(self, equation: Theorem) -> Scope:
        """A scope in which the left side of an equation stands for the right."""
        inner = self._changed(self.context)
        inner._define(equation)
        inner._meet(self.skeleton(equation.statement.rhs))
        return inner

    def split(self, goal: Relation, case: Relation, *shows: Show) -> Theorem:
        """Prove a goal where a comparison holds and where it does not, each in its own way."""
        fresh = self.context.assumed.isdisjoint((case, denial(case)))
        require(fresh and self.cases < _MOST_CASES, "there are too many cases")
        # Inside a case, arithmetic might use the case itself to show that its terms have values.
        surely(self.context.algebra(Eq(gap(case), gap(case)), number(0)))
        parts = []
        for each, show in zip((case, denial(case)), shows or [self._show] * 2, strict=True):
            inner = self.assuming(each)
            inner.cases += 1
            theorem = show(inner, goal)
            if theorem.assumptions <= self.context.assumed:
                return theorem
            parts.append(rules.suppose(self.context.kernel, each, theorem))
        return self.context.follows(goal, *parts)

    def fresh(self) -> str:
        """A name for a new variable."""
        statements = (theorem.statement for theorem in self.context.known + self.context.compound)
        taken = {
            repr(node)
            for node in walk([*self.unknowns, *sides(statements)])
            if not node.args or node.op is ops.NAMED
        }
        names = chain("tsuvw", (f"t_{k}" for k in count(1)))
        return next(name for name in names if name not in taken)

    def nodes(self, expr: Expr) -> list[Expr]:
        """The sub-expressions, each after its arguments, once the definitions are put in."""

        def children(node: Expr) -> tuple[Expr, ...]:
            return (self._meanings[node],) if node in self.defined else arguments(node)

        return [node for node in walk([expr], children=children) if node not in self.defined]

    def free(self, expr: Expr) -> list[Expr]:
        """The unknowns that an expression depends on, once the definitions are put in."""
        return sorted(filter(is_unknown, self.nodes(expr)), key=simplicity)

    def limits(self, x: Expr) -> list[tuple[Theorem, Bound]]:
        """The hypotheses whose numerators are linear in an unknown."""
        found = []
        for theorem, ratio in self._ratios:
            if parts := self._linear(ratio, x):
                # A new variable that a substitution has put below the line is positive.
                named = all(atom.op is ops.NAMED for atom in self._field.degrees(ratio.bottom))
                below = None if named else ratio.bottom
                sides = (self._field.quotient(Ratio(part, below)) for part in parts)
                found.append((theorem, Bound(*sides)))
        return found

    def observed(self) -> Scope:
        """This scope at the context's points, where norms and the like are truly related."""
        inner = self._changed(self.context)
        inner._columns = {x: self.context.samples.values(x) for x in self.unknowns}
        return inner

    @property
    def transcendental(self) -> list[Theorem]:
        """The hypotheses that have a transcendental function of an unknown."""
        return [each for each in self.hypotheses if functions(self.gap(each.statement))]

    @cached_property
    def points(self) -> Points:
        """Values of the unknowns that meet the hypotheses. There may be none."""
        # An unknown that a hypothesis is not linear in cannot be drawn to meet it, so comes first.
        powers = (
            pair for _, ratio in self._ratios for pair in self._field.degrees(ratio.top).items()
        )
        inner = {x for atom, k in powers for x in self.free(atom) if atom != x or k > 1}
        free = sorted(
            (x for x in self.unknowns if x not in self.defined), key=lambda x: x not in inner
        )
        columns = {x: self._columns[x] for x in free if x in self._columns}
        bounds = {x: [bound for _, bound in self.limits(x)] for x in free if x not in columns}
        statements = (theorem.statement for theorem in self.hypotheses)
        gaps = [(self.gap(each), each.kind == "<") for each in statements]
        return drawn(self.context.budget, columns, bounds, self._meanings).meeting(gaps)

    @cached_property
    def _meanings(self) -> dict[Expr, Expr]:
        return {node: self.skeleton(rule.statement.rhs) for node, rule in self.defined.items()}

    @cached_property
    def _ratios(self) -> list[tuple[Theorem, Ratio]]:
        return [(each, self._rational(self.gap(each.statement))) for each in self.hypotheses]

    def _rational(self, expr: Expr) -> Ratio:
        def atom(node: Expr) -> Ratio:
            meaning = self._meanings.get(node)
            return self._field.atom(node) if meaning is None else self._rational(meaning)

        return self._field.ratio(expr, atom, self._known)

    def _linear(self, ratio: Ratio, x: Expr) -> tuple[Poly, Poly] | None:
        inside = any(atom != x and x in self.free(atom) for atom in self._field.degrees(ratio.top))
        return None if inside else self._field.linear(ratio.top, x)

    def _changed(self, context: Context, *theorems: Theorem) -> Scope:
        inner = copy.copy(self)
        for name in ("points", "_meanings", "_ratios"):
            vars(inner).pop(name, None)
        inner.context, inner.hypotheses, inner.unknowns = (
            context,
            [*self.hypotheses],
            [*self.unknowns],
        )
        for theorem in theorems:
            inner._absorb(theorem)
        return inner

    def _gather(self, goal: Relation) -> None:
        """Take in the hypotheses that a chain of shared unknowns links to the goal."""
        self._meet(self.gap(goal))
        waiting = [each for each in self.context.known if is_scalar(each.statement)]
        while linked := [
            t for t in waiting if {*unknowns(self.gap(t.statement))} & {*self.unknowns}
        ]:
            waiting = [theorem for theorem in waiting if theorem not in linked]
            for theorem in linked:
                self._absorb(theorem)

    def _meet(self, expr: Expr) -> None:
        for x in sorted({*unknowns(expr)} - {*self.unknowns}, key=simplicity):
            if x not in self.unknowns:
                self.unknowns.append(x)
                for relation in _evident_bounds(x):
                    if theorem := self.context.prove(relation, quick=True):
                        self._absorb(theorem)

    def _absorb(self, theorem: Theorem) -> None:
        statement = theorem.statement
        self._meet(difference := self.gap(statement))
        if statement.kind == "=":
            self._solve(theorem, self._rational(difference))
        elif difference.op is not ops.ABS and statement not in (
            t.statement for t in self.hypotheses
        ):
            self.hypotheses.append(theorem)
            self.context.learn(*plain_bounds(self.context, difference))
            # |x| ≤ 1 gives two bounds, between which x can be drawn and moved.
            for kink in (atom for atom in atoms(difference) if atom.op in PIECEWISE):
                for branch in branches(kink):
                    weaker = Relation(
                        statement.kind, number(0), Rewriter({kink: branch})(difference)
                    )
                    if found := self.context.prove(weaker, quick=True):
                        self._absorb(found)

    def _solve(self, equation: Theorem, ratio: Ratio) -> None:
        """Eliminate an unknown in which an equation is linear."""
        for x in reversed(self.free(self.gap(equation.statement))):
            if parts := self._linear(ratio, x):
                value = self._field.quotient(-Ratio(parts[1], parts[0]))
                if solved := arithmetic.prove(self.context, Eq(x, value), [equation]):
                    self._define(solved)
                    return

    def _define(self, equation: Theorem) -> None:
        self.defined, self._known = {**self.defined, equation.statement.lhs: equation}, {}
        vars(self).pop("_meanings", None)


def _evident_bounds(x: Expr) -> list[Relation]:
    if x.op is ops.FLOOR:
        return [x <= x.args[0], x.args[0] < x + 1]
    if x.op is ops.SIZE:
        return [x >= x.data.least]
    return [x >= 0] if x.op is not ops.VARIABLE and sign(x) > 0 else []
