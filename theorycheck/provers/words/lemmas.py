"""Forms that vanish or have a sign. Most go unused, so each is proved only when it is cited."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from flint import fmpq

from ...expr.nodes import Expr, Relation
from ...expr.operands import unwrapped, zero
from ...kernel.facts.inverses import semidefinite
from ...kernel.proofs.forms import Form, Monomial, Word
from ...kernel.proofs.rings import Ring
from ...kernel.proofs.theorems import Theorem
from ..context import Context, needed


@dataclass(eq=False)
class Lemma:
    """A form, and how to get a theorem whose gap it is."""

    form: Form
    derive: Callable[[], Theorem | None]
    strict: bool = False

    @cached_property
    def theorem(self) -> Theorem:
        return needed(self.derive())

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
