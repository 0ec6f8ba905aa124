"""Inequalities between quantities, held as data until a proof needs one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ....expr.nodes import Expr, Relation
from ....expr.operation import Operation
from ....kernel.facts.norms import GAUGES
from ....kernel.proofs.theorems import Theorem
from ....operations import MUL, NORM
from ...terms import UNIT, product
from ..quantities import UPPER, Key, Matrix, Quantity

if TYPE_CHECKING:
    from ..pool import Pool


class Part(NamedTuple):
    """A term of a sum of matrices. Its weight is not negative."""

    sign: int
    weight: Expr
    matrix: Matrix

    @property
    def expr(self) -> Expr:
        """It as the kernel's facts take it."""
        return MUL.unchecked(self.weight if self.sign > 0 else -self.weight, self.matrix.expr)

    def times(self, sign: int) -> Part:
        return Part(sign * self.sign, self.weight, self.matrix)


class Term(NamedTuple):
    """A product of quantities and a weight, which may be negative only if it stands alone."""

    factors: tuple[Quantity, ...]
    weight: Expr = UNIT
    sign: int = 1

    def written(self, factors: Iterable[Expr]) -> Expr:
        """The weight times some scalars, without the sign."""
        return product([self.weight, *factors])


Reason = Theorem | Relation | tuple[Any, ...]
"""A theorem, a comparison that follows from the reasons before it, or a fact with its terms."""


@dataclass(frozen=True, eq=False)
class Law:
    """The sum of the terms is not negative, as it is a linear combination of the reasons."""

    terms: Sequence[Term]
    reasons: Sequence[Reason]
    only: Quantity | None = None
    """The one quantity that it is worth solving for, if not all are."""
    routine: bool = False
    """Whether a decomposition into other matrices can give the same bound."""

    def needs(self, head: Quantity, side: int) -> list[Key] | None:
        """The bounds from which it gives one on a quantity, if it does."""
        own = [term for term in self.terms if head in term.factors]
        if len(own) != 1 or own[0].sign != -side or self.only not in (None, head):
            return None
        return [(q, term.sign) for term in self.terms for q in term.factors if q is not head]


@dataclass(frozen=True, eq=False)
class Greatest(Law):
    """`side` times `only` is at most the greatest of the terms. Its reason takes a bound first."""

    side: int = UPPER

    def needs(self, head: Quantity, side: int) -> list[Key] | None:
        solved = head is self.only and side == self.side
        return [(term.factors[0], term.sign) for term in self.terms] if solved else None


@dataclass(frozen=True, eq=False, kw_only=True)
class Image(Greatest):
    """`only` is at most a monotone function of a quantity. Its reason takes a bound on that."""

    function: Callable[[Expr], Expr]


Side = Quantity | Term | Sequence[Quantity | Term]


def _terms(side: Side, sign: int) -> list[Term]:
    items = [side] if isinstance(side, Quantity | Term) else side
    terms = (Term((item,)) if isinstance(item, Quantity) else item for item in items)
    return [Term(term.factors, term.weight, sign * term.sign) for term in terms]


def at_most(lesser: Side, greater: Side, *reasons: Reason, **options: Any) -> None:
    """Tell the quantities on two sides of an inequality about it."""
    law = Law(_terms(lesser, -1) + _terms(greater, 1), reasons, **options)
    for quantity in dict.fromkeys(q for term in law.terms for q in term.factors):
        quantity.laws.append(law)


def equal(left: Side, right: Side, *reasons: Reason, routine: bool = False) -> None:
    """The same, of an equation."""
    at_most(left, right, *reasons, routine=routine)
    at_most(right, left, *reasons, routine=routine)


def at_most_greatest(head: Quantity, branches: Side, reason: Reason, side: int = UPPER) -> None:
    """Tell a quantity that it, or its negative, is at most the greatest of some terms."""
    head.laws.append(Greatest(_terms(branches, 1), [reason], head, side=side))


def at_most_image(
    head: Quantity, key: Key, function: Callable[[Expr], Expr], reason: Reason
) -> None:
    """Tell a quantity that it is at most a function of a bound on another."""
    head.laws.append(Image([Term(key[:1], sign=key[1])], [reason], head, function=function))


def gauges_of(pool: Pool, matrix: Matrix) -> list[tuple[int, Operation]]:
    """Those of `GAUGES` that are in use and that differ for a matrix, with their places."""
    wanted = {NORM} if matrix.is_vector else pool.gauges
    return [(p, gauge) for p, gauge in enumerate(GAUGES) if gauge in wanted]
