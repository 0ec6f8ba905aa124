"""Treating many copies of a variable by how many of them fall on each atom.

That is enough for an expression that cannot tell the copies apart: one that reaches them only
through sums, products, extremes and quantifiers over all of them. N copies with two atoms then
have N + 1 outcomes in place of 2^N.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from ...expr.graph import Rewriter, fold, operands, sizes_in, walk
from ...expr.indices import OUTCOME, free_indices
from ...expr.leaves import Notation
from ...expr.nodes import Expr
from ...expr.notation import function
from ...expr.operands import number
from ...expr.operation import Operation, like_first
from ...expr.sizes import Index, Size
from ...expr.unrolling import Unroller
from ..binders import EXISTS, FORALL, INF, PRODUCT, SUM, SUP
from ..logic import ALL, truth
from ..powers import REAL_POWER
from .draws import DRAW, drawn, subscripts
from .laws import atom, law_of
from .outcomes import Sample, tally

_IN_ANY_ORDER = (SUM, SUP, INF, FORALL, EXISTS)


def _atom_unrolled(at: Unroller, node: Expr) -> Expr:
    return atom(node.args[0], [0], node.data[1].at(at.dims), at)


def _tally_unrolled(at: Unroller, node: Expr) -> Expr:
    (count,), roles = node.args[0].data.kind.counts, node.args[0].data.roles
    sample = Sample(law_of(node.args[0], [0], at), roles, count.at(at.dims))
    return number(tally(sample, at)[node.data[1].at(at.dims)])


# Each takes a family. Its data is the outcome and the number of an atom.
ATOM = Operation(
    "ATOM", shape=like_first, notation=function("atom", r"\mathrm{atom}"), unroll=_atom_unrolled
)
TALLY = Operation("TALLY", notation=function("tally", r"\mathrm{tally}"), unroll=_tally_unrolled)


@lru_cache(maxsize=256)
def pooled(body: Expr, atoms: int, iid: bool) -> Expr:
    """The same function of chance, with indices that run over atoms wherever that is enough."""
    families: dict[object, list[Expr]] = {}
    for node in walk([body], children=same_outcome):
        if node.op is DRAW and node.args[0].data.roles in [("copy",), *[("independent",)] * iid]:
            families.setdefault(_family(node), []).append(node)
    for draws in families.values():
        if (pool := _Pool(body, draws)).is_symmetric():
            body = pool.over_atoms(atoms)
    return body


class _Pool:
    """The `draws` that a `body` makes from one family, and the nodes that they affect."""

    def __init__(self, body: Expr, draws: Sequence[Expr]) -> None:
        self.body, self.draws = body, draws
        self.indices = {index for draw in draws for index in free_indices(draw) - {OUTCOME}}
        self.affected = set(draws)
        for node in walk([body], children=same_outcome):
            if self.affected.intersection(same_outcome(node)) or free_indices(node) & self.indices:
                self.affected.add(node)

    def is_symmetric(self) -> bool:
        """Whether each subscript is an index that runs over the family, and does nothing else."""
        counts = {draw.args[0].data.kind.counts[0] for draw in self.draws}
        whole = {Size.of(i) for i in self.indices if i.start == Size() and {i.stop} == counts}
        return (
            all(subscripts(draw)[0] in whole for draw in self.draws)
            and not self.indices & free_indices(self.body)
            and all(map(self._allows, walk([self.body], children=self._children)))
        )

    def over_atoms(self, atoms: int) -> Expr:
        """The body, with a term for each atom that counts as often as that atom was drawn."""
        chance = Size.of(OUTCOME)
        renamed = {
            Size.of(i): Size.of(replace(i, high=atoms - 1, stop=Size(atoms))) for i in self.indices
        }

        def rule(node: Expr, *args: Expr) -> Expr:
            if node not in self.affected:
                return node
            if OUTCOME in node.op.binds(node):
                return Rewriter(rule=self._first_member)(node)
            if isinstance(node.data, Notation):
                return args[0]
            if node in self.draws:
                return ATOM(*args, data=(chance, renamed[subscripts(node)[0]]))
            if not self.indices.intersection(node.op.binds(node)):
                return Expr(node.op, args, node.shape, node.data)
            (term, condition), over = args, tuple(renamed[size] for size in node.data)
            counts = [TALLY(self.draws[0].args[0], data=(chance, size)) for size in over]
            for count in counts:
                term = count * term if node.op is SUM else term
                term = REAL_POWER(term, count) if node.op is PRODUCT else term
            met = ALL(*(truth(count > 0) for count in counts), condition)
            return Expr(node.op, (term, met), node.shape, over)

        return fold(self.body, rule, children=self._children)

    def _children(self, node: Expr) -> tuple[Expr, ...]:
        return same_outcome(node) if node in self.affected else ()

    def _allows(self, node: Expr) -> bool:
        bound = set(node.op.binds(node))
        if node not in self.affected or node in self.draws:
            return True
        if OUTCOME in bound:
            return self._is_alike_for_all(node)
        if bound & self.indices:
            commutes = node.op is PRODUCT and not (node.shape or node.complex)
            return bound <= self.indices and (commutes or node.op in _IN_ANY_ORDER)
        return not _mentions(node, self.indices)

    def _is_alike_for_all(self, mean: Expr) -> bool:
        """Whether an inner expectation has one value for all members, as E[X_i²] has."""
        own = free_indices(mean) & self.indices
        return len(own) == 1 and all(
            subscripts(node) == tuple(map(Size.of, own))
            if self._is_member(node)
            else not _mentions(node, own)
            for node in walk([mean], children=operands)
        )

    def _is_member(self, node: Expr) -> bool:
        return node.op is DRAW and _family(node) == _family(self.draws[0])

    def _first_member(self, node: Expr) -> Expr:
        return drawn(node.args[0], [Size()]) if self._is_member(node) else node


def same_outcome(node: Expr) -> tuple[Expr, ...]:
    """An inner expectation draws afresh, so what is in it is no concern of the outer one."""
    return () if OUTCOME in node.op.binds(node) else operands(node)


def _family(draw: Expr) -> object:
    return draw.args[0].data.drawn_with, draw.args[0].data.roles


def _mentions(node: Expr, indices: Collection[Index]) -> bool:
    return any(name in indices for size in sizes_in(node) for name in size.names())
