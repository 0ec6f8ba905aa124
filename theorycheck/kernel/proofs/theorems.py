"""Theorems, and what the rules that make them share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec

from ...expr.nodes import Expr, Relation
from ...operations.quantifiers import loose
from . import means  # noqa: F401  (gives sums and expectations their forms)
from .algebra import Algebra
from .conditions import Conditions
from .goals import Goal
from .limits import Budget, Rejected, require
from .signs import gap

Arguments = ParamSpec("Arguments")
Sequent = tuple[Relation, Iterable[Relation]]

RULES: dict[str, Callable[..., Theorem]] = {}
"""Every rule, by the name that stored proofs know it by."""


@dataclass(frozen=True, eq=False)
class Theorem:
    """At all sizes and values at which the assumptions hold, so does the statement."""

    statement: Relation
    assumptions: frozenset[Relation]
    rule: str
    arguments: tuple[Any, ...]
    """What the rule was given, earlier theorems included. That is the proof."""

    @cached_property
    def gap(self) -> Expr:
        """The right side less the left, for a certificate."""
        return gap(self.statement)

    def __repr__(self) -> str:
        return f"⊢ {self.statement!r}"


def _no_lemmas(id: str, link: int) -> Goal:
    raise Rejected(f"the lemma {id!r:.60} is not proved")


class Kernel:
    """What the steps of one proof share. `lemmas` gives a link of a claim, only if it is proved."""

    def __init__(self, budget: Budget, lemmas: Callable[[str, int], Goal] = _no_lemmas) -> None:
        self.budget, self.lemmas = budget, lemmas
        self.form = Algebra(budget)
        self.conditions = Conditions()


def rule(
    derive: Callable[Concatenate[Kernel, Arguments], Sequent],
) -> Callable[Concatenate[Kernel, Arguments], Theorem]:
    """Makes a rule of a function that gives a statement and its assumptions, or rejects them."""

    @wraps(derive)
    def apply(kernel: Kernel, /, *arguments: Any) -> Theorem:
        kernel.budget.spend(10)
        statement, assumptions = derive(kernel, *arguments)  # type: ignore[call-arg]
        return Theorem(well_formed(statement), frozenset(assumptions), derive.__name__, arguments)

    RULES[derive.__name__] = apply
    return apply  # type: ignore[return-value]


def well_formed(relation: Relation) -> Relation:
    """A relation whose sides suit its sign."""
    kind, lhs, rhs = relation.kind, relation.lhs, relation.rhs
    ordered = kind in ("<=", "<") and not (lhs.shape or rhs.shape or lhs.complex or rhs.complex)
    matrices = kind == "=" or (kind == "loewner" and lhs.sides[0] == lhs.sides[1])
    require(lhs.sides == rhs.sides and (ordered or matrices), "the sides of a relation do not fit")
    require(relation.logical or not rhs.op.logical, "a truth value is misused")
    require(not (loose(lhs) or loose(rhs)), "a bound variable is outside its binder")
    return relation
