"""Fixing every size and index, so that sums, families and recurrences are written out."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ..errors import InputError
from .graph import fold, operands
from .indices import free_indices, is_indexed
from .leaves import Constant, Kind, Notation, Variable
from .nodes import Expr, Relation
from .operands import number, size_of
from .operation import INDEXING
from .sizes import Dims, Index, Size

MAX_OPERATIONS = 100_000


class Unroller:
    """Rewrites expressions at the values `dims`. Names go, and constants become numbers."""

    def __init__(self, dims: Dims, limit: int = MAX_OPERATIONS) -> None:
        self.dims, self.limit = dims, limit
        self.shared: dict[object, Any] = {}
        """For rules whose work serves several nodes, as a recurrence's steps do."""
        self._done: dict[Expr, Expr] = {}
        self._terms: dict[tuple[Index, int], Unroller] = {}
        self._outer: tuple[Unroller, Index] | None = None
        self._top, self._spent = self, 0

    def binding(self, index: Index, value: int, known: Mapping[Expr, Expr] = {}) -> Unroller:
        """The unroller for one value of an index, at which some expressions may be `known`."""
        self.spend()
        return self._inner(index, value, known)

    def term(self, index: Index, value: int) -> Unroller:
        """The `binding` that every sum and quantifier over an index shares."""
        self.spend()
        if (inner := self._terms.get((index, value))) is None:
            inner = self._terms[index, value] = self._inner(index, value, {})
        return inner

    def _inner(self, index: Index, value: int, known: Mapping[Expr, Expr]) -> Unroller:
        inner = Unroller({**self.dims, index.name: value})
        inner._outer, inner._top, inner._done = (self, index), self._top, dict(known)
        return inner

    def scope_of(self, indices: Collection[Index]) -> Unroller:
        """The outermost unroller that knows all of `indices`."""
        return (
            self._outer[0].scope_of(indices)
            if self._outer and self._outer[1] not in indices
            else self
        )

    def __call__(self, root: Expr) -> Expr:
        return fold(root, self._unrolled, self._done, self._needed)

    def _needed(self, node: Expr) -> tuple[Expr, ...]:
        return () if node.op.unroll or self._is_outer(node) else operands(node)

    def _unrolled(self, node: Expr, *args: Expr) -> Expr:
        if self._outer and self._is_outer(node):
            return self._outer[0](node)
        self.spend()
        self._check_range(node)
        return node.op.unroll(self, node) if node.op.unroll else self.rebuilt(node)

    def relation(self, relation: Relation) -> Relation:
        """The relation with both sides unrolled."""
        return Relation(relation.kind, self(relation.lhs), self(relation.rhs))

    def rebuilt(self, node: Expr) -> Expr:
        """The same operation on unrolled arguments."""
        args = tuple(map(self, operands(node)))
        if isinstance(node.data, Notation):
            return args[0]
        if isinstance(node.data, Constant):
            return number(node.data.value)
        fixed = Expr(node.op, args, self.fixed(node.shape), self.fixed(node.data))
        # What could not be checked with indices in it is checked now.
        if any(map(is_indexed, node.args)):
            node.op.takes(*args)
        return fixed if (size := size_of(fixed)) is None else number(size.offset)

    def fixed(self, data: Any) -> Any:
        """A shape or a node's data, with a number for each size in it."""
        if isinstance(data, Variable) and (data.kind.rank or data.kind.counts):
            return replace(data, kind=_single(data.kind, self.fixed(data.kind.rank)))
        if isinstance(data, tuple):
            return tuple(map(self.fixed, data))
        return Size(data.at(self.dims)) if isinstance(data, Size) and data.terms else data

    def _is_outer(self, node: Expr) -> bool:
        return self._outer is not None and self._outer[1] not in free_indices(node)

    def _check_range(self, node: Expr) -> None:
        empty = any(side.at(self.dims) < 1 for side in node.shape or ())
        if empty or any(size.at(self.dims) < 0 for size in node.op.needs(node)):
            raise InputError(
                f"An index in {node!r:.60} is out of range{self._place()}. {INDEXING} Shorten the "
                "range of the index, or state in `given` how the sizes are related."
            )

    @property
    def spent(self) -> int:
        """What has been counted against the limit."""
        return self._top._spent

    def spend(self, operations: int = 1) -> None:
        """Count operations, or the members of a family, against the limit."""
        self._top._spent += operations
        if self._top._spent > (limit := self._top.limit):
            raise InputError(
                f"Written out{self._place()}, the claim is past the limit of {limit:,} "
                "operations. Lower the counts of its sums, families and recurrences: most false "
                "claims fail at small ones."
            )

    def _place(self) -> str:
        values = ", ".join(f"{name} = {value}" for name, value in self.dims.items())
        return f" at {values}" if values else ""


@lru_cache(maxsize=256)
def _single(kind: Kind, rank: Size | None) -> Kind:
    """The kind of one member of a family, with a fixed bound on its rank."""
    return replace(kind, rank=rank, counts=())
