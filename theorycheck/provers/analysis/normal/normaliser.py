"""Rewriting atoms to a normal form, and proving relations up to that rewriting."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from .... import operations as ops
from ....expr.nodes import Expr, Relation
from ....expr.operands import number
from ....kernel.proofs.limits import require
from ....kernel.proofs.signs import gap
from ....kernel.proofs.theorems import Theorem
from ....operations.relations import Eq
from ...context import Context, needed
from ..terms import Skeleton, atoms
from .fractions import Field, Poly, Ratio


class Step(NamedTuple):
    """What an atom equals, and a way to prove that, with the sides in either order."""

    value: Expr
    proof: Callable[[], Theorem]


class Normaliser(Field, ABC):
    """Takes steps until none applies. They are proved only when a deduction needs them."""

    def __init__(self, context: Context, skeleton: Skeleton) -> None:
        super().__init__(context.budget)
        self._context, self._skeleton = context, skeleton
        self._ratios: dict[Expr, Ratio] = {}
        self._steps: dict[Expr, Step] = {}
        self._open: set[Expr] = set()
        self._equations: dict[Expr, Theorem] = {}

    @abstractmethod
    def _step(self, node: Expr) -> Step | None:
        """The next step for an atom. One that leaves it as it is counts as none."""

    def __call__(self, expr: Expr) -> Ratio:
        ratio = self.ratio(expr, self._atom, self._ratios)
        if not any(atom.op is ops.SQRT for atom in self.atoms):
            return ratio
        return self._reduced(ratio.top) / self._reduced(ratio.bottom)

    def canonical(self, expr: Expr) -> Expr:
        """The normal form, as an expression."""
        return self.quotient(self(expr))

    def deduce(self, goal: Relation, certificate: Expr, *cited: Theorem) -> Theorem:
        """A goal whose gap has the normal form of a certificate. Otherwise `Rejected` is raised."""
        rest, equations = self._skeleton(gap(goal) - certificate), []
        values = {atom: self.atom(atom) for atom in atoms(rest)}
        before = self.ratio(rest, values.__getitem__)
        for atom, old in values.items():
            if before and (change := (new := self(atom)) - old):
                values[atom] = new
                after = self.ratio(rest, values.__getitem__)
                if before - after and not self.expand_alike(atom, self.quotient(new)):
                    equations.append(equation := self._equation(atom))
                    certificate += self.quotient((before - after) / change) * equation.gap
                before = after
        return needed(self._context.algebra(goal, certificate, *cited, *equations))

    def equal(self, left: Expr, right: Expr) -> Theorem:
        """That two expressions with one normal form are equal."""
        return self.deduce(Eq(left, right), number(0))

    def _atom(self, node: Expr) -> Ratio:
        step = self._step(node)
        if step is None or step.value == node:
            return self.atom(node)
        require(node not in self._open, "a rewriting goes round in a circle")
        self._steps[node] = step
        self._open.add(node)
        try:
            return self(step.value)
        finally:
            self._open.remove(node)

    def _reduced(self, poly: Poly) -> Ratio:
        """A polynomial without the squares of roots."""
        for atom, degree in self.degrees(poly).items():
            if atom.op is ops.SQRT and degree > 1:
                root, square, total = self.atom(atom), self(atom.args[0]), Ratio(0)
                for power, rest in self.groups(poly, [atom]):
                    half, odd = divmod(self.degrees(power).get(atom, 0), 2)
                    total += Ratio(rest) * square**half * root**odd
                return self._reduced(total.top) / Ratio(total.bottom)
        return Ratio(poly)

    def expand_alike(self, left: Expr, right: Expr) -> bool:
        """Whether the kernel takes two expressions to be equal."""
        return (self._context.form(left) - self._context.form(right)).is_zero

    def _equation(self, atom: Expr) -> Theorem:
        """That an atom equals its normal form."""
        if atom in self._equations:
            return self._equations[atom]
        step, goal = self._steps[atom], Eq(atom, self.canonical(atom))
        cited, certificate = [], number(0)
        if not self.expand_alike(atom, step.value):
            cited.append(theorem := step.proof())
            forward = self.expand_alike(atom, theorem.statement.lhs)
            certificate = theorem.gap if forward else -theorem.gap
            if forward and self.expand_alike(step.value, goal.rhs):
                return self._equations.setdefault(atom, theorem)
        if not self.expand_alike(step.value, goal.rhs):
            cited.append(self.equal(step.value, goal.rhs))
            certificate = certificate + cited[-1].gap if cited[1:] else cited[-1].gap
        theorem = needed(self._context.algebra(goal, certificate, *cited))
        return self._equations.setdefault(atom, theorem)
