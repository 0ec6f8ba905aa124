"""What exact arithmetic costs, so that a large claim gets less of it. Work is never timed."""

from __future__ import annotations

from ...expr.graph import sides, walk
from ...expr.nodes import Expr
from ...expr.sizes import Dims
from ...operations.norms import FROBENIUS
from ..screening.space import Space

_NODE, _PLACE = 12, 4


def cost(space: Space) -> float:
    """About the microseconds that evaluating the claim in balls takes, at one point."""
    relations = map(space.charted.relation, [*space.chart.links, *space.hypotheses])
    nodes = walk(sides(relations))
    return _PLACE * space.layout.width + sum(_NODE + _own(node, space.dims) for node in nodes)


def _own(node: Expr, dims: Dims) -> float:
    """What an operation costs beyond one on scalars."""
    if not (node.args and node.args[0].shape):
        return 0
    short, long = sorted(side.at(dims) for side in node.args[0].sides)
    if node.op.linear == "separately":
        return short * long * node.sides[1].at(dims) / 40
    if node.op.linear or node.op is FROBENIUS:
        return short * long / 8
    return short * (40 + short * long / 4)
