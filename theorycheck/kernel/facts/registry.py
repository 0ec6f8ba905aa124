"""How a fact is declared. The annotation of each parameter says which terms it takes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from typing import Any, NamedTuple

from ...errors import InputError
from ...expr.nodes import Expr, Relation
from ...expr.operation import Operation
from ...expr.sizes import Size
from ..proofs.limits import Rejected, require

Term = Expr
Scalar = Expr
Real = Expr
Matrix = Expr
Square = Expr
Hermitian = Expr

SORTS: dict[str, Callable[[Any], object]] = {
    "Term": lambda x: isinstance(x, Expr),
    "Scalar": lambda x: isinstance(x, Expr) and x.shape is None,
    "Real": lambda x: SORTS["Scalar"](x) and not x.complex,
    "Matrix": lambda x: isinstance(x, Expr) and x.shape,
    "Square": lambda x: SORTS["Matrix"](x) and x.sides[0] == x.sides[1],
    # That it equals its adjoint is a premise, unless expanding shows it.
    "Hermitian": lambda x: SORTS["Square"](x),
    "Relation": lambda x: isinstance(x, Relation),
    "Size": lambda x: isinstance(x, Size),
    "int": lambda x: type(x) is int,
}


class Inference(NamedTuple):
    """A conclusion that holds where the premises do."""

    premises: Sequence[Relation]
    conclusion: Relation


def given(*premises: Relation, then: Relation) -> Inference:
    """A fact that has premises."""
    return Inference(premises, then)


@dataclass(frozen=True, eq=False)
class Fact:
    """`title` is how a proof cites it, and `source` is where a theorem is proved."""

    state: Callable[..., Relation | Inference]
    title: str
    source: str

    @property
    def name(self) -> str:
        return self.state.__name__

    @cached_property
    def sorts(self) -> list[str]:
        """The annotation of each parameter. That of `*terms` goes for all the rest."""
        return [each.annotation for each in signature(self.state).parameters.values()]

    def instance(self, terms: Sequence[Any]) -> Inference:
        """The fact for some terms, or else `Rejected` is raised."""
        complaint = f"the terms do not suit {self.title}"
        require(all(SORTS[sort](term) for sort, term in self._sorted(terms)), complaint)
        try:
            stated = self.state(*terms)
        except InputError:
            raise Rejected(complaint) from None
        return stated if isinstance(stated, Inference) else Inference((), stated)

    def hermitian(self, terms: Sequence[Any]) -> list[Expr]:
        """The terms that must be Hermitian."""
        return [term for sort, term in self._sorted(terms) if sort == "Hermitian"]

    def _sorted(self, terms: Sequence[Any]) -> list[tuple[str, Any]]:
        return [(self.sorts[min(i, len(self.sorts) - 1)], term) for i, term in enumerate(terms)]


FACTS: dict[str, Fact] = {}
DEFINING: dict[Operation, list[Fact]] = {}
"""The facts that an operation brings wherever it is used. Each takes the node's arguments."""


def fact(
    title: str, *, source: str = "", defines: Operation | None = None
) -> Callable[[Callable[..., Relation | Inference]], Fact]:
    """Declares a fact."""

    def declare(state: Callable[..., Relation | Inference]) -> Fact:
        declared = Fact(state, title, source)
        if FACTS.setdefault(declared.name, declared) is not declared:
            raise ValueError(f"Two facts are named {declared.name}.")
        if defines:
            DEFINING.setdefault(defines, []).append(declared)
        return declared

    return declare
