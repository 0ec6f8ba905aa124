"""Which expressions are independent, as far as their random variables and subscripts show."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from weakref import WeakKeyDictionary

from ...expr.graph import fold, sizes_in
from ...expr.indices import OUTCOME
from ...expr.leaves import Random
from ...expr.nodes import Expr
from ...expr.sizes import ONE, Index, Size
from ...operations.probability.draws import DRAW, subscripts
from ...operations.probability.pooling import same_outcome
from ...operations.recurrences import ITERATE
from .conditions import is_evident
from .limits import require

Span = tuple[Size, Size] | None
"""The least and the greatest value of a subscript, if they are known."""


@dataclass(frozen=True)
class Source:
    """Some draws from one joint law, or from the laws of one family."""

    names: tuple[str, ...]
    roles: tuple[str, ...]
    spans: tuple[Span, ...]

    def is_apart_from(self, other: Source) -> bool:
        """Whether the two have no draw in common."""
        if (self.names, self.roles) != (other.names, other.roles):
            return True
        return any(
            a and b and (is_evident(b[0] - a[1] - ONE) or is_evident(a[0] - b[1] - ONE))
            for a, b in zip(self.spans, other.spans, strict=True)
        )


_SOURCES: WeakKeyDictionary[Expr, frozenset[Source]] = WeakKeyDictionary()


def sources(expr: Expr) -> frozenset[Source]:
    """The draws that an expression is a function of."""
    return fold(expr, _sources, _SOURCES, lambda n: () if n.op is DRAW else same_outcome(n))


def are_independent(first: Iterable[Expr], second: Iterable[Expr]) -> bool:
    """Whether some expressions, taken together, are independent of some others."""
    pairs = product(*(frozenset[Source]().union(*map(sources, part)) for part in (first, second)))
    return all(a.is_apart_from(b) for a, b in pairs)


def has_independent_terms(index: Index, *bodies: Expr) -> bool:
    """Whether what some expressions are at one value of an index is independent of the rest."""
    own = (Size.of(index),) * 2
    found = frozenset[Source]().union(*map(sources, bodies))
    return all(
        (a.names, a.roles) != (b.names, b.roles) or (own, own) in zip(a.spans, b.spans, strict=True)
        for a, b in product(found, repeat=2)
    )


def _sources(node: Expr, *args: frozenset[Source]) -> frozenset[Source]:
    chance = sum(OUTCOME in size.names() for size in sizes_in(node))
    require(chance == (node.op is DRAW), "chance enters other than by a random variable")
    if node.op is DRAW:
        declared = node.args[0].data
        require(
            isinstance(declared, Random) and node.data[0] == Size.of(OUTCOME), "a draw is malformed"
        )
        axes = [a for a in zip(declared.roles, subscripts(node), strict=True) if a[0] != "joint"]
        roles, spans = tuple(role for role, _ in axes), tuple((at, at) for _, at in axes)
        return frozenset([Source(declared.drawn_with, roles, spans)])
    found = frozenset[Source]().union(*args)
    for index in reversed(node.op.binds(node)):
        ends = (
            (Size(), node.data[1] - ONE) if node.op is ITERATE else (index.start, index.stop - ONE)
        )
        found = frozenset(
            replace(each, spans=tuple(_over(span, index, ends) for span in each.spans))
            for each in found
        )
    return found


def _over(span: Span, index: Index, ends: tuple[Size, Size]) -> Span:
    """The span of a subscript while an index runs between its `ends`."""
    if span is None:
        return None
    low, high = (
        size - Size.of(index) + end if index in size.names() else size
        for size, end in zip(span, ends, strict=True)
    )
    return None if index in [*low.names(), *high.names()] else (low, high)
