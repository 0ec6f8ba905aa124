"""Which indices an expression depends on, and which of its parts wait for them to be known."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from .graph import fold, sizes_in
from .nodes import Expr
from .sizes import Index, Size

OUTCOME = Index("outcome of chance", 0, 0, Size(), Size(1))
"""What a random variable depends on, and an expectation runs over. It is never shown."""

_FREE: WeakKeyDictionary[Expr, frozenset[Index]] = WeakKeyDictionary()
_INDEXED: WeakKeyDictionary[Expr, bool] = WeakKeyDictionary()


def free_indices(expr: Expr) -> frozenset[Index]:
    """The indices in `expr` that no sum, quantifier or recurrence in it runs over."""

    def free(node: Expr, *args: frozenset[Index]) -> frozenset[Index]:
        own = (dim for size in sizes_in(node) for dim in size.names() if isinstance(dim, Index))
        return frozenset(own).union(*args).difference(node.op.binds(node))

    return fold(expr, free, _FREE)


def is_random(expr: Expr) -> bool:
    """Whether a random variable occurs in `expr` outside every expectation."""
    return OUTCOME in free_indices(expr)


def is_indexed(expr: Expr) -> bool:
    """Whether some facts about `expr`, such as its symmetry, may show only once it is unrolled."""

    def indexed(node: Expr, *args: bool) -> bool:
        return any(args) or node.op.deferred or bool(node.op.binds(node) or free_indices(node))

    return fold(expr, indexed, _INDEXED)
