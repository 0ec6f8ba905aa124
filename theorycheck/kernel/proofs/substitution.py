"""Putting expressions for variables, and sizes for dimensions or an index, without capture."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from itertools import count
from operator import mul
from typing import Any

from ... import operations as ops
from ...expr.graph import fold, sizes_in, walk
from ...expr.indices import free_indices
from ...expr.leaves import Variable
from ...expr.nodes import Expr, Relation
from ...expr.sizes import Compound, Dim, Index, Size, least_of
from ...operations.quantifiers import BOUND, loose
from .limits import require


class Substitution:
    """`sizes` replaces dimensions, or else one index. Then `terms` must all depend on that."""

    def __init__(self, terms: Mapping[Expr, Expr], sizes: Mapping[Dim, Size]) -> None:
        self._done, self._sizes = dict(terms), sizes
        self._indices = {dim for dim in sizes if isinstance(dim, Index)}
        require(not self._indices or len(sizes) == 1, "only one index is replaced at a time")
        require(not any(map(loose, terms.values())), "a bound variable would be captured")
        self._bound: dict[Expr, Expr] = {}
        named = (dim for size in sizes.values() for dim in size.names())
        self._entering = frozenset(named).union(*map(free_indices, terms.values()))

    def __call__(self, root: Expr) -> Expr:
        for index in free_indices(root) - self._indices:
            require(self.size(Size.of(index)) == Size.of(index), "a free index would change")
        return fold(root, self._rebuilt, self._done, lambda n: n.args * self._reaches(n))

    def relation(self, relation: Relation) -> Relation:
        """The relation with both sides rewritten."""
        return Relation(relation.kind, self(relation.lhs), self(relation.rhs))

    def size(self, size: Size) -> Size:
        """A size, rewritten."""
        return sum((self._dim(dim) * count for dim, count in size.terms), Size(size.offset))

    def data(self, data: Any) -> Any:
        """A shape or a node's data, with each size in it rewritten."""
        if isinstance(data, tuple):
            return tuple(map(self.data, data))
        if isinstance(data, Variable):
            rank, counts = self.data((data.kind.rank, data.kind.counts))
            return replace(data, kind=replace(data.kind, rank=rank, counts=counts))
        return self.size(data) if isinstance(data, Size) else data

    def _reaches(self, node: Expr) -> bool:
        return not self._indices or bool(self._indices & free_indices(node))

    def _dim(self, dim: Dim) -> Size:
        if dim in self._sizes:
            return self._sizes[dim]
        if (parts := self.data(dim.parts)) == dim.parts:
            return Size.of(dim)
        if isinstance(dim, Index):
            start, stop = parts
            return Size.of(Index(dim.name, start.least, stop.largest - 1, start, stop))
        if isinstance(dim, Compound) and dim.function == "product":
            return reduce(mul, parts, Size(1))
        require(all(type(d) is Dim for p in parts for d, _ in p.terms), "a least size is nested")
        return least_of(*parts)

    def _rebuilt(self, node: Expr, *args: Expr) -> Expr:
        if not self._reaches(node):
            return node
        new = replace(node, args=args, shape=self.data(node.shape), data=self.data(node.data))
        require(node.op is not ops.VARIABLE or new == node, "a variable would change its size")
        if node.op is BOUND:
            require(self._bound.setdefault(new, node) == node, "two bound variables would merge")
        if bound := new.op.binds(new):
            images = (self.size(Size.of(index)).names() for index in free_indices(node))
            entering = self._entering.union(*images)
            require(len({*bound} - entering) == len(bound), "an index would be captured")
        return new


def at_index(expr: Expr, index: Index, value: Size) -> Expr:
    """An expression at one value of an index."""
    return Substitution({}, {index: value})(expr)


def fresh_index(start: Size, stop: Size, *terms: Expr) -> Index:
    """An index whose name is not used in some terms, nor in its own range."""
    sizes = [start, stop, *(size for node in walk(terms) for size in sizes_in(node))]
    taken = {dim.name for size in sizes for dim in size.names()}
    name = next(n for k in count() for x in "ijkl" if (n := f"{x}{k or ''}") not in taken)
    return Index(name, start.least, stop.largest - 1, start, stop)
