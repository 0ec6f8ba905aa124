"""The place in a proof at which a move stands: its hypotheses, its cases and the goals above it."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from itertools import chain, count

from ... import operations as ops
from ...expr.graph import sides, walk
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...kernel.facts.equality import denial
from ...kernel.proofs import rules
from ...kernel.proofs.limits import require
from ...kernel.proofs.signs import gap
from ...kernel.proofs.theorems import Theorem
from ...operations.relations import Eq
from ...variables.declarations import scalar
from ..context import Context, needed
from .hypotheses import Hypotheses
from .normal.fractions import Field, Ratio
from .normal.laws import Laws
from .points import holds
from .terms import is_unknown

_MOST_CASES = 12

Show = Callable[["Scope", Relation], Theorem]
"""Proves a comparison, or raises `Rejected`."""


class Scope(Hypotheses):
    """It never changes, but that its context may learn more."""

    def __init__(self, context: Context, goal: Relation, show: Show) -> None:
        super().__init__(context, goal)
        self._show = show
        self.path: tuple[object, ...] = ()
        """The goals that wait on the present one."""
        self.cases = self.detours = 0

    def tidied(self, expr: Expr, *, factored: bool = False) -> Expr:
        """An expression that the kernel takes to be the same, written more simply."""
        field, form = Field(self.context.budget), self.context.form

        def atom(node: Expr) -> Ratio:
            if is_unknown(node):
                return field.atom(node)
            simpler = Expr(node.op, tuple(map(self.tidied, node.args)), None, node.data)
            return field.atom(simpler if form(simpler) == form(node) else node)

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

    def assuming(self, *relations: Relation, without: Sequence[Theorem] = ()) -> Scope:
        """A scope with more assumptions, which must be discharged."""
        context = self.context.assuming(*relations, without=without)
        inner = self._changed(context, *(rules.assume(context.kernel, each) for each in relations))
        inner.hypotheses = [theorem for theorem in inner.hypotheses if theorem not in without]
        return inner

    def split(self, goal: Relation, case: Relation, *shows: Show) -> Theorem:
        """Prove a goal where a comparison holds and where it does not, each in its own way."""
        fresh = self.context.assumed.isdisjoint((case, denial(case)))
        require(fresh and self.cases < _MOST_CASES, "there are too many cases")
        # Inside a case, arithmetic might use the case itself to show that its terms have values.
        needed(self.context.algebra(Eq(gap(case), gap(case)), number(0)))
        parts = []
        for each, show in zip((case, denial(case)), shows or [self._show] * 2, strict=True):
            inner = self.assuming(each)
            inner.cases += 1
            theorem = show(inner, goal)
            if theorem.assumptions <= self.context.assumed:
                return theorem
            parts.append(rules.suppose(self.context.kernel, each, theorem))
        return self.context.follows(goal, *parts)

    def fresh(self) -> Expr:
        """A real variable whose name is not in use."""
        nodes = walk([*self.unknowns, *sides(self.context.assumed)])
        taken = {repr(node) for node in nodes if not node.args or node.op is ops.NAMED}
        names = chain("tsuvw", (f"t_{k}" for k in count(1)))
        return scalar(next(name for name in names if name not in taken))
