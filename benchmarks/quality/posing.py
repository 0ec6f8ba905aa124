"""A claim as a function for a general optimiser to minimise.

A peer gets theorycheck's compiled evaluator and its gradients, and the finite form of each claim:
a table of values for an unknown function, atoms for a law, and multipliers for an inner problem.
"""

from dataclasses import replace

import numpy as np

from theorycheck.claims.propositions import Proposition
from theorycheck.expr.graph import Rewriter
from theorycheck.expr.operands import number
from theorycheck.expr.sizes import Dims
from theorycheck.numeric import Program
from theorycheck.operations.leaves import unnamed
from theorycheck.operations.logic import POSITIVE, choice
from theorycheck.operations.piecewise import maximum, minimum
from theorycheck.search.charts import Chart, solved_chart, solved_charts
from theorycheck.search.charts.cases import flattened
from theorycheck.search.charts.margins import feasibility
from theorycheck.search.screening.measures import outputs
from theorycheck.search.screening.space import Space
from theorycheck.search.sizes import Sizes

_MOST_SIZES = 14
# Above any relative margin, so that every point that meets the inequalities beats every other.
_OUTSIDE = 3
_EQUATION_WEIGHT = 10


class Problem:
    """A claim at one choice of sizes. A point at which `loss` is negative is a suspect.

    The loss is the conclusion's relative margin, plus a penalty on any equation that the chart does
    not solve. Where inequalities fail, it is their total relative shortfall instead.
    """

    def __init__(self, claim: Proposition, chart: Chart, dims: Dims) -> None:
        measures = outputs(chart)
        self.claim, self.space = claim, Space(chart, measures, dims)
        shortfall = residual = number(0)
        for relation in chart.tested:
            miss = self.space.charted(maximum(0, -feasibility(relation)))
            if relation.kind == "=":
                residual += _EQUATION_WEIGHT * miss
            else:
                shortfall += miss
        margin = minimum(_OUTSIDE, *measures[3::3])
        self.loss = choice(POSITIVE.unchecked(shortfall), _OUTSIDE + shortfall, margin + residual)
        self.program = Program([self.loss], self.space.layout, dims)


def sizes(claim: Proposition) -> list[Dims]:
    """Those with which theorycheck opens."""
    return Sizes(claim, np.random.default_rng(0)).opening(_MOST_SIZES)


def by_penalty(claim: Proposition, dims: Dims) -> list[Problem]:
    """Declarations hold by construction, as do equations with a closed form, but no inequality."""
    instance = flattened(claim.instance(dims).interpolated)
    equations = [relation for relation in instance.hypotheses if relation.kind == "="]
    others = [Rewriter(rule=unnamed).relation(r) for r in instance.hypotheses if r.kind != "="]
    chart = solved_chart(replace(instance, hypotheses=equations, regions=[]), dims)
    chart = replace(chart, tested=[*chart.tested, *others])
    return [Problem(claim, chart.lowered(instance.real), dims)]


def by_construction(claim: Proposition, dims: Dims) -> list[Problem]:
    """The charts that theorycheck itself searches, with its cases and its explicit functions."""
    return [Problem(claim, chart, dims) for chart in solved_charts(claim.instance(dims), dims)]
