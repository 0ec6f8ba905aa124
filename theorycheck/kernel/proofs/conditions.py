"""Where expressions have values, as relations."""

from __future__ import annotations

import math
from collections.abc import Container
from functools import partial

from ... import operations as ops
from ...expr.graph import fold, operands, rebuilt
from ...expr.indices import is_random
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...expr.sizes import ONE, Compound, Dim, Index, Size
from ...operations.binders import FORALL, SUM
from ...operations.entries import ENTRYWISE
from ...operations.families import MEMBER
from ...operations.logic import TRUE, holds, truth
from ...operations.probability.draws import DRAW
from ...operations.probability.expectations import ALMOST_SURELY, MEAN
from .limits import require

SUMS = (ops.ADD, ops.SUB)


def is_evident(size: Size) -> bool:
    """Whether a size is at least 0 just because each dimension is at least its lower bound."""

    def is_plain(dim: Dim) -> bool:
        if isinstance(dim, Compound) and dim.function == "product":
            lows = [part.least for part in dim.parts if is_evident(part)]
            return len(lows) == len(dim.parts) and dim.low <= math.prod(lows)
        return type(dim) is Dim

    return all(count > 0 and is_plain(dim) for dim, count in size.terms) and size.least >= 0


def not_negative(size: Size) -> Relation:
    """The relation that a size is at least 0."""
    return Relation("<=", number(0), Expr(ops.SIZE, data=size))


def indices_of(binder: Expr) -> list[Index]:
    """The indices that a sum or a quantifier runs over, outermost first."""
    indices = list(binder.op.binds(binder))
    for place, index in enumerate(indices):
        require(binder.data[place] == Size.of(index), "a binder runs over what is no index")
        earlier = (dim for outer in indices[:place] for dim in Size.of(outer).names())
        require(isinstance(index, Index) and index not in earlier, "indices are out of order")
    return indices


def in_range(index: Index, value: Size) -> list[Relation]:
    """That a value is among those of an index."""
    return [not_negative(value - index.start), not_negative(index.stop - ONE - value)]


def throughout(binder: Expr, relation: Relation) -> Relation:
    """That a relation holds at each term of a sum or a quantifier."""
    return holds(FORALL.unchecked(truth(relation), binder.args[1], data=binder.data))


def surely(relation: Relation) -> Relation:
    """That a relation holds at every outcome, if it depends on that."""
    return holds(ALMOST_SURELY(truth(relation))) if is_random(truth(relation)) else relation


def is_sealed(node: Expr) -> bool:
    """Whether a node does not simply take the values of its arguments, as a choice does not."""
    op = node.op
    return bool(op.lazy or op.unroll or op.logical or op.deferred or op is ENTRYWISE)


def unsealed(node: Expr) -> tuple[Expr, ...]:
    """The operands whose values a node simply takes."""
    return () if is_sealed(node) else operands(node)


def with_operands(node: Expr, *args: Expr) -> Expr:
    """A node with others in place of those."""
    return rebuilt(node, *args, *node.args[len(args) :])


def flattened(known: Container[Expr], node: Expr) -> tuple[Expr, ...]:
    """As `unsealed`, but all the terms of a run of additions, back to a sum that is `known`.

    Work on each partial sum would take quadratic time.
    """
    if node.op not in SUMS:
        return unsealed(node)
    terms = [node.args[1]]
    while (node := node.args[0]).op in SUMS and node not in known:
        terms.append(node.args[1])
    return node, *reversed(terms)


def own_conditions(node: Expr) -> list[Relation]:
    """What a node needs of arguments that have values."""
    sizes = [*node.op.needs(node), *(side - ONE for side in node.sides if not node.args)]
    if node.op is ops.VARIABLE and node.data.kind.orthonormal:
        sizes.append(node.sides[0] - node.sides[1])
    if node.op in (MEMBER, DRAW):
        sizes += [side - ONE for side in node.sides]
        sizes += [node.sides[0] - node.sides[1]] * node.args[0].data.kind.orthonormal
    # The domain of a power by a size is declared for the sizes that are searched, not for all.
    sized = node.op is ops.POW and node.data.terms
    by_number = node.op is ops.DIV and node.args[1].op is ops.NUMBER and node.args[1].data
    domain = [] if sized or by_number else node.op.domain(node)
    return [*(not_negative(size) for size in sizes if not is_evident(size)), *domain]


class Conditions:
    """What the form of an expression takes for granted: no divisor is 0, no index out of range."""

    def __init__(self) -> None:
        self._known: dict[Expr, frozenset[Relation]] = {}

    def __call__(self, expr: Expr) -> frozenset[Relation]:
        return fold(expr, self._rule, self._known, partial(flattened, self._known))

    def _rule(self, node: Expr, *args: frozenset[Relation]) -> frozenset[Relation]:
        own = frozenset([*own_conditions(node), *_not_empty(node)])
        if node.op is SUM and node.args[1] == TRUE:
            return own.union(throughout(node, each) for each in self(node.args[0]))
        if node.op is MEAN:
            return own.union(map(surely, self(node.args[0])))
        return own.union(*args)


def _not_empty(node: Expr) -> list[Relation]:
    """That a matrix has entries, where the conditions of its operands do not say so."""
    if node.shape is None or not (is_sealed(node) or node.data is not None) or node.op is ops.BLOCK:
        return []
    names = {dim for side in node.shape for dim in side.names()}
    require(names.isdisjoint(node.op.binds(node)), "a shape changes with the index of its binder")
    seen = {side for operand in unsealed(node) for side in operand.sides}
    return [not_negative(s - ONE) for s in {*node.shape} - seen if not is_evident(s - ONE)]
