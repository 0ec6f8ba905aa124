"""Writing out at one stroke the sums, extremes and recurrences that have a fixed length."""

from __future__ import annotations

from functools import reduce
from operator import add

from ...expr.graph import fold
from ...expr.nodes import Expr, Relation
from ...expr.operands import number, size_of, zero
from ...expr.sizes import Size
from ...operations import MAX, MIN
from ...operations.binders import INF, SUM, SUP
from ...operations.logic import TRUE
from ...operations.recurrences import ITERATE
from ...operations.relations import Eq
from ..proofs.conditions import indices_of, unsealed, with_operands
from ..proofs.limits import require
from ..proofs.substitution import at_index
from .indices import recurrence_of, step_after
from .registry import Term, fact

MOST_TERMS = 2000


class WritingOut:
    """Remembers the steps that it has written out."""

    def __init__(self) -> None:
        self._done: dict[Expr, Expr] = {}
        self._states: dict[tuple[Expr, ...], list[list[Expr]]] = {}
        self._terms = 0

    def __call__(self, term: Expr) -> Expr:
        return fold(term, self._rebuilt, self._done, unsealed)

    def _rebuilt(self, node: Expr, *args: Expr) -> Expr:
        if node.op is ITERATE and not node.data[1].terms and node.data[1].offset >= 0:
            return self._iterate(node)
        if node.op in (SUM, SUP, INF) and node.args[1] == TRUE and len(node.data) == 1:
            return self._binder(node)
        node = with_operands(node, *args)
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
        definition, (which, position) = recurrence_of(node), node.data
        if node.args not in self._states:
            self._states[node.args] = [list(map(self, definition.firsts))]
        steps = self._states[node.args]
        while len(steps) <= position.offset:
            self._spend(len(definition.states))
            steps.append(list(map(self, step_after(definition, Size(len(steps) - 1), steps[-1]))))
        value: Expr = steps[position.offset][which]
        return value


@fact("writing out the steps and terms")
def written_out(term: Term) -> Relation:
    return Eq(term, WritingOut()(term))
