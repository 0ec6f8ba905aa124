"""Writing out at one stroke the sums, extremes and recurrences that have a fixed length."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from operator import add

from ...expr.graph import fold, operands
from ...expr.indices import free_indices
from ...expr.nodes import Expr, Relation
from ...expr.operands import number, size_of, zero
from ...expr.sizes import Size
from ...operations import MAX, MIN
from ...operations.binders import INF, SUM, SUP
from ...operations.logic import TRUE
from ...operations.relations import Eq
from ...operations.sequences import ITERATE, STATE
from ..proofs.conditions import indices_of, is_sealed
from ..proofs.limits import require
from ..proofs.substitution import Substitution, at_index
from .registry import Term, fact

MOST_TERMS = 2000


class WritingOut:
    """Remembers the steps that it has written out."""

    def __init__(self) -> None:
        self._done: dict[Expr, Expr] = {}
        self._states: dict[tuple[Expr, ...], list[list[Expr]]] = {}
        self._terms = 0

    def __call__(self, term: Expr) -> Expr:
        return fold(term, self._rebuilt, self._done, lambda n: () if is_sealed(n) else operands(n))

    def _rebuilt(self, node: Expr, *args: Expr) -> Expr:
        if node.op is ITERATE and not node.data[1].terms and node.data[1].offset >= 0:
            return self._iterate(node)
        if node.op in (SUM, SUP, INF) and node.args[1] == TRUE and len(node.data) == 1:
            return self._binder(node)
        if args != node.args[: len(args)]:
            node = replace(node, args=(*args, *node.args[len(args) :]))
        size = size_of(node) if node.op.size else None
        return node if size is None or size.terms else number(size.offset)

    def _spend(self, terms: int) -> None:
        self._terms += terms
        require(self._terms <= MOST_TERMS, "a term is too long to write out")

    def _binder(self, node: Expr) -> Expr:
        (index,) = indices_of(node)
        length = index.stop - index.start
        if length.terms or (length.offset < 1 and node.op is not SUM):
            return node
        self._spend(max(length.offset, 0))
        places = (index.start + Size(place) for place in range(length.offset))
        terms = [self(at_index(node.args[0], index, place)) for place in places]
        if node.op is SUM:
            return reduce(add, terms) if terms else zero(node.shape)
        return (MAX if node.op is SUP else MIN)(*terms)

    def _iterate(self, node: Expr) -> Expr:
        (index,), (which, position), count = node.op.binds(node), node.data, len(node.args) // 3
        sequences, firsts, nexts = (node.args[i * count : (i + 1) * count] for i in range(3))
        closed = not any(index in free_indices(first) for first in firsts)
        require(closed and 0 <= which < count, "an iterate is malformed")
        if node.args not in self._states:
            self._states[node.args] = [list(map(self, firsts))]
        steps = self._states[node.args]
        states = [STATE(sequence, data=Size.of(index)) for sequence in sequences]
        while len(steps) <= position.offset:
            self._spend(count)
            put = Substitution(
                dict(zip(states, steps[-1], strict=True)), {index: Size(len(steps) - 1)}
            )
            steps.append([self(put(following)) for following in nexts])
        value: Expr = steps[position.offset][which]
        return value


@fact("writing out the steps and terms")
def written_out(term: Term) -> Relation:
    return Eq(term, WritingOut()(term))
