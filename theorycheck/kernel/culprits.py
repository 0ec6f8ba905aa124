"""Which comparison to show for a false statement of logic. No verdict depends on the choice."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ..expr.indices import OUTCOME
from ..expr.nodes import Expr, Relation
from ..expr.sizes import Dims, Index
from ..expr.unrolling import Unroller
from ..operations.logic import NE, holds

Truth = Callable[[Relation, Dims], bool | None]
"""Whether a statement holds at the witness, given the sizes and the values of its indices."""


def culprit(false: Relation, at: Dims, truth: Truth) -> tuple[Relation | None, Dims]:
    """The first comparison that makes it false, and `at` with the indices at which it does.

    There is none if it says that something exists in an empty range.
    """
    if not false.logical or false.rhs.op is NE or OUTCOME in false.rhs.op.binds(false.rhs):
        return false, at
    for part, place in _parts(false.rhs, at, truth):
        if truth(part, place) is False:
            return culprit(part, place, truth)
    return None, at


def compared(shown: Relation, at: Dims, truth: Truth) -> Relation:
    """The two sides to show for a culprit: for one about chance, those at some outcome."""
    written_out = Unroller(at).relation(shown)
    if shown.logical and shown.rhs.op is NE:
        return Unroller(at).relation(Relation("=", *shown.rhs.args))
    part, _ = culprit(written_out, at, truth) if shown.logical else (None, at)
    return written_out if part is None else compared(part, at, truth)


def _parts(statement: Expr, at: Dims, truth: Truth) -> Iterator[tuple[Relation, Dims]]:
    parts = list(map(holds, statement.args))
    if indices := statement.op.binds(statement):
        body, condition = parts
        return ((body, place) for place in _places(indices, at) if truth(condition, place))
    return ((part, at) for part in parts)


def _places(indices: Sequence[Index], at: Dims) -> Iterator[Dims]:
    if not indices:
        yield at
        return
    first, *others = indices
    for value in range(first.start.at(at), first.stop.at(at)):
        yield from _places(others, {**at, first.name: value})
