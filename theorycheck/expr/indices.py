"""Which indices an expression depends on, and which of its parts wait for them to be known."""

from __future__ import annotations

from .graph import remembered, sizes_in
from .nodes import Expr
from .sizes import Index, Size

OUTCOME = Index("outcome of chance", 0, 0, Size(), Size(1))
"""What a random variable depends on, and an expectation runs over. It is never shown."""


def _free(node: Expr, *args: frozenset[Index]) -> frozenset[Index]:
    own = [dim for size in sizes_in(node) for dim in size.names() if isinstance(dim, Index)]
    if not (own or any(args)):
        return _NONE
    return _NONE.union(own, *args).difference(node.op.binds(node))


def _indexed(node: Expr, *args: bool) -> bool:
    return any(args) or node.op.deferred or bool(node.op.binds(node) or free_indices(node))


_NONE = frozenset[Index]()

free_indices = remembered(_free)
"""The indices in an expression that no sum, quantifier or recurrence in it runs over."""

is_indexed = remembered(_indexed)
"""Whether some facts about an expression, such as its symmetry, may show only once unrolled."""


def is_random(expr: Expr) -> bool:
    """Whether a random variable occurs in `expr` outside every expectation."""
    return OUTCOME in free_indices(expr)
