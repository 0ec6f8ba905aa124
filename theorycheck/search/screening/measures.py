"""The expressions that the search measures a point by."""

from __future__ import annotations

from ... import operations as ops
from ...expr.graph import Rewriter
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...operations.elementary import log
from ...operations.inverses import det
from ...operations.piecewise import maximum, minimum
from ..charts import Chart
from ..charts.analysis import is_zero, length, magnitude

# What floats may miss a hypothesis by, relative to its sides, when a chart meets it exactly.
# This decides only which points are looked at: a certificate allows nothing.
_ROUNDING = 1e-12
TINY = 1e-290


def outputs(chart: Chart) -> list[Expr]:
    """The expressions behind `Readings`, for any sizes."""
    margins = [feasibility(relation, _ROUNDING) for relation in chart.built]
    margins += [feasibility(relation) for relation in chart.tested]
    expressions = [minimum(1, *margins)]
    for link in chart.links:
        measure = _spectral if link.kind == "loewner" else length
        gap, scale = slack(link), maximum(measure(link.lhs), measure(link.rhs))
        guide = gap / (_scale(link) if _is_one_sided(link) else scale + TINY)
        expressions += [gap, scale, guide]
    return list(map(Rewriter(chart.values), expressions))


def barrier(chart: Chart) -> Expr:
    """A smooth function that grows without bound towards the edge of the chart's `walls`."""
    terms = []
    for wall in chart.walls:
        if wall.kind == "loewner":
            room = det((wall.rhs - wall.lhs) / _scale(wall))
        elif wall.lhs.op is ops.NORM:
            unit = wall.lhs.args[0] / wall.rhs
            room = det(Expr(ops.EYE, shape=(unit.sides[0],) * 2) - unit @ unit.T)
        else:
            room = slack(wall) / _scale(wall)
        terms.append(-log(room))
    return Rewriter(chart.values)(sum(terms, number(0)) / len(terms))


def feasibility(hypothesis: Relation, allowance: float = 0) -> Expr:
    """The margin of a hypothesis, which is negative where it fails."""
    return slack(hypothesis) / _scale(hypothesis) + (-TINY if hypothesis.kind == "<" else allowance)


def slack(relation: Relation) -> Expr:
    """By how much a relation holds."""
    gap = relation.rhs - relation.lhs
    if relation.kind == "=":
        return -length(gap)
    return Expr(ops.EIGMIN, (gap,)) if relation.kind == "loewner" else gap


def _scale(relation: Relation) -> Expr:
    """What a slack is large or small beside. It is never zero."""
    if _is_one_sided(relation):
        return magnitude(relation.rhs - relation.lhs) + TINY
    return maximum(length(relation.lhs), length(relation.rhs)) + TINY


def _spectral(matrix: Expr) -> Expr:
    return Expr(ops.NORM, (matrix,))


def _is_one_sided(relation: Relation) -> bool:
    return is_zero(relation.lhs) or is_zero(relation.rhs)
