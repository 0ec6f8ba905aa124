"""The sizes that a claim is about."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import islice, product

from ..expr.graph import declared, dimensions, sides, varies, walk
from ..expr.indices import free_indices, is_indexed
from ..expr.nodes import Expr, Relation
from ..expr.operands import size_of
from ..expr.sizes import ONE, Dim, Dims, Size
from ..kernel.evaluator import Evaluator
from ..kernel.reals import Undefined

_MOST_CANDIDATES = 20_000


def size_constraints(roots: Sequence[Expr], hypotheses: Sequence[Relation]) -> set[Size]:
    """Sizes that must not be negative, for matrices to have entries and hypotheses to hold."""

    def reached(node: Expr) -> tuple[Expr, ...]:
        return node.args[:1] if node.op.lazy else node.args

    fixed = [variable for variable in declared(roots) if not free_indices(variable)]
    found = {side - ONE for v in fixed for side in v.sides}
    found |= {v.sides[0] - v.sides[1] for v in fixed if v.data.kind.orthonormal}
    for node in walk(roots, children=reached):
        if not free_indices(node):
            found |= {*node.op.needs(node), *(side - ONE for side in node.sides)}
    for hypothesis in hypotheses:
        lhs, rhs = map(size_of, sides([hypothesis]))
        if lhs is not None and rhs is not None:
            found.add(rhs - lhs - ONE if hypothesis.kind == "<" else rhs - lhs)
            if hypothesis.kind == "=":
                found.add(lhs - rhs)
    return found


def size_conditions(hypotheses: Sequence[Relation]) -> list[Relation]:
    """The hypotheses on sizes alone that give no `size_constraints`, such as r ≤ n/2."""

    def is_condition(pair: list[Expr]) -> bool:
        if any(map(varies, pair)) or any(node.shape or node.complex for node in walk(pair)):
            return False
        return bool(dimensions(pair)) and None in map(size_of, pair)

    plain = (h for h in hypotheses if not any(map(is_indexed, sides([h]))))
    return [hypothesis for hypothesis in plain if is_condition(sides([hypothesis]))]


def may_meet(conditions: Sequence[Relation], dims: Dims) -> bool:
    """Whether none of some `size_conditions` is certain to fail."""
    try:
        return False not in map(Evaluator(dims, {}).holds, conditions)
    except Undefined:
        return True


def telling_sizes(
    dims: Sequence[Dim], constraints: Collection[Size], conditions: Sequence[Relation]
) -> list[Dims]:
    """The largest sizes allowed, where a limit shows, and small ones, where a slip is plainest."""

    def first(ranges: list[range]) -> list[Dims]:
        names = [dim.name for dim in dims]
        # `product` holds each of its ranges in memory.
        rows = product(*(values[:_MOST_CANDIDATES] for values in ranges))
        choices = (dict(zip(names, row, strict=True)) for row in rows)
        allowed = (
            at
            for at in islice(choices, _MOST_CANDIDATES)
            if all(c.at(at) >= 0 for c in constraints) and may_meet(conditions, at)
        )
        return list(islice(allowed, 1))

    return [
        *first([range(dim.low, dim.high + 1) for dim in dims]),
        *first([range(min(dim.low + 1, dim.high), dim.high + 1) for dim in dims]),
        *first([range(dim.high, dim.low - 1, -1) for dim in dims]),
    ]
