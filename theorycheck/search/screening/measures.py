"""The expressions that the search measures a point by."""

from __future__ import annotations

from itertools import product

from ... import operations as ops
from ...expr.graph import Rewriter, sides, variables, walk
from ...expr.nodes import Expr, Relation
from ...expr.operands import number, zero
from ...kernel.cancelling import cancelled
from ...operations.elementary import log
from ...operations.inverses import det
from ...operations.logic import POSITIVE, choice
from ...operations.piecewise import length, maximum, minimum
from ...operations.probability.outcomes import MULTINOMIAL
from ...operations.ranks import PINV, RANK
from ..charts import Chart
from ..charts.analysis import magnitude
from ..charts.margins import TINY, feasibility, is_one_sided, scale_of, slack

# What floats may miss a hypothesis by, relative to its sides, when a chart meets it exactly.
# This decides only which points are looked at: a certificate allows nothing.
_ROUNDING = 1e-12
_NEAR_ONE, _INSIDE = 1e-6, 1e-7


def outputs(chart: Chart) -> list[Expr]:
    """The expressions behind `Readings`, and last the penalty, for any sizes."""
    left = (r for r in chart.tested if r not in chart.unsolved or not chart.coordinates)
    tested = minimum(1, *map(feasibility, left))
    expressions = [minimum(tested, *(feasibility(r, _ROUNDING) for r in chart.built))]
    for link in chart.links:
        measure = ops.NORM if link.kind == "loewner" else length
        rest = cancelled(link)
        scale, own = (maximum(measure(r.lhs), measure(r.rhs)) for r in (link, rest))
        guide = slack(rest) / (scale_of(rest) if is_one_sided(rest) else own + TINY)
        expressions += [slack(rest), scale, _by_exponents(link, guide)]
    expressions += [tested, _penalty(chart)]
    return list(map(Rewriter(chart.values), map(Rewriter(rule=_denoised), expressions)))


def _by_exponents(link: Relation, guide: Expr) -> Expr:
    """The guide for the tail of a sum of copies, which compares the logarithms of the sides.

    The margin itself is least where both sides are near 1, which is seldom where a bound fails.
    """
    if link.lhs.shape or not {MULTINOMIAL, POSITIVE} <= {n.op for n in walk(sides([link]))}:
        return guide
    low, high = log(link.lhs), log(link.rhs)
    ratio = (high - low) / (maximum(abs(low), abs(high)) + _NEAR_ONE)
    both = POSITIVE.unchecked(minimum(link.lhs, link.rhs))
    return guide if link.kind == "=" else choice(both, ratio, guide)


def _denoised(node: Expr) -> Expr:
    """A rank or a pseudo-inverse that takes what is left of a complete cancellation for zero."""
    if node.op not in (RANK, PINV):
        return node
    left = POSITIVE.unchecked(length(node.args[0]) - _ROUNDING * magnitude(node.args[0]))
    return choice(left, node, zero(node.shape))


def _penalty(chart: Chart) -> Expr:
    """By how much the tested hypotheses fail, all together. It starts just inside them."""
    terms = []
    for relation in chart.tested:
        scale = scale_of(relation)
        if is_one_sided(relation) and not {ops.ADD, ops.SUB} & {relation.lhs.op, relation.rhs.op}:
            # The margin of one term against zero is only a sign, which has no slope.
            scale = maximum(scale, *map(length, variables(sides([relation]))))
        shortfall = maximum(_INSIDE - slack(relation) / scale, 0)
        # A descent has to run along an equation, so there it must meet no kink.
        terms.append(shortfall * (100 * shortfall + (0 if relation.kind == "=" else 1)))
    return sum(terms, number(0))


def barrier(chart: Chart) -> Expr:
    """A smooth function that grows without bound towards the edge of the chart's `walls`."""
    terms = []
    for wall in (part for whole in chart.walls for part in _faces(whole)):
        if wall.kind == "loewner":
            room = det((wall.rhs - wall.lhs) / scale_of(wall))
        elif wall.lhs.op is ops.NORM:
            unit = wall.lhs.args[0] / wall.rhs
            room = det(Expr(ops.EYE, shape=(unit.sides[0],) * 2) - unit @ unit.T)
        else:
            room = slack(wall) / scale_of(wall)
        terms.append(-log(room))
    return Rewriter(chart.values)(sum(terms, number(0)) / len(terms))


def _faces(wall: Relation) -> list[Relation]:
    """A bound on a maximum or a minimum as one on each of its terms, which has no corners."""
    lows = wall.lhs.args if wall.lhs.op is ops.MAX else [wall.lhs]
    highs = wall.rhs.args if wall.rhs.op is ops.MIN else [wall.rhs]
    return [Relation(wall.kind, low, high) for low, high in product(lows, highs)]
