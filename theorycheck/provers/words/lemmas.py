"""Forms that vanish or have a sign. Most go unused, so each is proved only when it is cited."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add
from typing import Literal

from flint import fmpq

from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number, number, unwrapped, zero
from ...kernel.facts.inverses import semidefinite
from ...kernel.proofs.forms import SCALAR, Form, Monomial, Word
from ...kernel.proofs.limits import Budget, require
from ...kernel.proofs.rings import Ring
from ...kernel.proofs.theorems import Theorem
from ...operations import EYE
from ..context import Context


@dataclass(eq=False)
class Lemma:
    """A form, and how to get a theorem whose gap it is."""

    form: Form
    derive: Callable[[], Theorem | None]
    strict: bool = False

    @cached_property
    def theorem(self) -> Theorem:
        theorem = self.derive()
        require(theorem, "a lemma was not proved after all")
        assert theorem
        return theorem

    @property
    def gap(self) -> Expr:
        """How a certificate cites it."""
        return unwrapped(self.theorem.gap)

    def signed(self, context: Context) -> Theorem | None:
        """The theorem with 0 on the left, as facts ask for a semidefinite matrix."""
        goal = semidefinite(self.gap)
        same = self.theorem.statement == goal
        return self.theorem if same else context.algebra(goal, self.gap, self.theorem)


def known(context: Context, theorem: Theorem) -> Lemma:
    """The lemma of a theorem."""
    return Lemma(context.form(theorem.gap), lambda: theorem, theorem.statement.kind == "<")


def stated(form: Form, kind: Literal["<=", "<", "="] = "<=") -> Relation:
    """The relation whose gap is a form. A matrix is compared in the Loewner order."""
    expr = form.ring.expr(form)
    return Relation("loewner" if expr.shape and kind != "=" else kind, zero(expr.shape), expr)


def term(ring: Ring, monomial: Monomial = (), word: Word = ()) -> Form:
    """The form of a term, which is a scalar if its word is empty."""
    scalar = ring.form({(monomial, ()): fmpq(1)})
    return scalar * ring.word(word) if word else scalar


def times(*factors: Expr) -> Expr:
    """The product of scalars and matrices, without the factors that are 1."""
    kept = [x for x in map(unwrapped, factors) if not is_number(x, 1)]
    matrices = [x for x in kept if x.shape]
    parts = [x for x in kept if not x.shape]
    if matrices:
        parts.append(reduce(Expr.__matmul__, [x for x in matrices if x.op is not EYE] or matrices))
    return reduce(Expr.__mul__, parts) if parts else number(1)


def total(summands: Iterable[Expr], like: Form) -> Expr:
    """A sum, which is the zero with the sides of `like` if it is empty."""
    parts = list(map(unwrapped, summands))
    return reduce(add, parts) if parts else zero(None if like.sides == SCALAR else like.sides)


def halved(budget: Budget) -> Callable[[int], None]:
    """Charges the work of the solver, whose unit is half a step."""
    return lambda work: budget.spend(work // 2)
