"""Meeting a claim's hypotheses by construction.

A chart writes each variable as an expression in free coordinates. It only proposes points: every
hypothesis is still tested at each of them.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

from ... import operations as ops
from ...errors import InputError
from ...expr.graph import Rewriter, rebuilt, sides, variables, varies, walk
from ...expr.nodes import Expr, Relation
from ...expr.operands import zero
from ...expr.sizes import Dims
from ...lowering.instances import Instance
from ...lowering.real_form import RealForm, carrier
from ...operations.leaves import unnamed
from ...variables.kinds import domain
from .cases import cases, flattened
from .elimination import Elimination
from .members import posed
from .substitutions import substitutions

_MOST_CHARTS, _MOST_UNKNOWNS = 4, 32


@dataclass(frozen=True)
class Chart:
    """A claim, with its variables in terms of coordinates.

    `values` gives each variable. The hypotheses in `built` hold by construction, so floats may
    miss them by rounding; those in `tested` are left to search and to projection.
    """

    coordinates: list[Expr]
    bounded: set[Expr]
    values: dict[Expr, Expr]
    built: list[Relation]
    tested: list[Relation]
    links: list[Relation]
    walls: list[Relation] = field(default_factory=list)
    """The tested inequalities that no parametrisation aims at, so descent must mind them."""
    unknowns: list[Expr] = field(default_factory=list)
    """The variables that an equation could be solved for, where there was a choice."""
    sized: bool = False
    """Whether the chart is good only for the dimensions that it was made at."""
    partial: bool = False
    """Whether it may miss much of the set on which its equations hold."""
    premise: tuple[int, ...] = ()
    """The link, and the implication in it, whose premise is among the hypotheses."""

    @cached_property
    def unsolved(self) -> list[Relation]:
        """The equations on variables that points must be projected onto."""
        return [r for r in self.tested if r.kind == "=" and _varies(r)]

    def lowered(self, real: RealForm) -> Chart:
        """The chart in real primitives, with a carrier for each complex variable or coordinate."""
        built, tested, links, walls = (
            list(map(real.relation, relations))
            for relations in (self.built, self.tested, self.links, self.walls)
        )
        return replace(
            self,
            coordinates=list(map(carrier, self.coordinates)),
            bounded=set(map(carrier, self.bounded)),
            values={carrier(v): real.carrying(v, value) for v, value in self.values.items()},
            built=built,
            tested=tested,
            links=links,
            walls=walls,
        )


def plain_chart(claim: Instance) -> Chart:
    """The chart whose coordinates are the entries of the variables themselves."""
    claim, rewrite = flattened(claim.interpolated), Rewriter(rule=unnamed)
    tested = [rewrite.relation(r) for r in claim.conditions if r.kind != "="]
    return Chart(
        coordinates=claim.variables,
        bounded=set(),
        values={variable: variable for variable in claim.variables},
        built=[rewrite.relation(r) for r in claim.conditions if r.kind == "="],
        tested=tested,
        links=list(map(rewrite.relation, claim.links)),
        walls=list(filter(_varies, tested)),
    ).lowered(claim.real)


def solved_charts(claim: Instance, dims: Dims) -> list[Chart]:
    """The charts of each case that the claim's logic falls into."""
    return [
        replace(chart, premise=premise).lowered(claim.real)
        for variant in posed(claim)
        for case, premise in cases(variant)
        for chart in _charts(case, dims)
    ]


def _charts(claim: Instance, dims: Dims) -> list[Chart]:
    """The best chart, then a few that solve the claim's equations for other variables.

    Which variable is right cannot be told from the form. For almost every A, solving A x = λ x for
    x gives only x = 0, while solving it for A reaches every solution. Where none is sure to, a last
    chart leaves the equations to projection.
    """
    charts = [best := solved_chart(claim, dims)]
    for unknown in best.unknowns[:_MOST_UNKNOWNS]:
        if sum(not chart.unsolved for chart in charts) == _MOST_CHARTS:
            break
        chart = solved_chart(claim, dims, first=unknown)
        if not chart.unsolved and all(chart.values != other.values for other in charts):
            charts.append(chart)
    charts = sorted(charts, key=lambda chart: bool(chart.unsolved))[:_MOST_CHARTS]
    if all(chart.partial or chart.unsolved for chart in charts) and any(c.partial for c in charts):
        charts = [chart for chart in charts if not chart.unsolved]
        charts.append(solved_chart(claim, dims, cautious=True))
    return charts


def solved_chart(
    claim: Instance, dims: Dims, first: Expr | None = None, *, cautious: bool = False
) -> Chart:
    """A chart that meets as many hypotheses as can be solved, after the claim's own regions."""
    rewrite = Rewriter(rule=lambda node: _cancelled(unnamed(node)))
    hypotheses = list(map(rewrite.relation, claim.hypotheses))
    definitions = {v: rewrite(value) for r in claim.regions for v, value in r.parametrisation}
    wholes: dict[Expr, Expr] = {}
    for stand_ins, parts in substitutions(hypotheses, definitions):
        wholes |= stand_ins
        definitions |= parts
    merged = map(Rewriter(wholes).relation, hypotheses) if wholes else hypotheses
    posed = dict(zip(hypotheses, merged, strict=True))
    goals = [
        *posed.values(),
        *(rewrite.relation(r) for region in claim.regions for r in region.where),
    ]
    unsure = set(definitions)

    elimination = Elimination(definitions, goals, dims, cautious)
    mentioned = variables([*sides(goals), *claim.variables, *definitions.values()])
    unknowns = elimination.unknowns()
    elimination.run([variable for variable in mentioned if variable not in definitions], first)
    resolved = _resolved(definitions, claim.id)
    values = {variable: resolved[variable] for variable in claim.variables}

    # A region's own parametrisation is trusted to meet the region's equations, up to rounding.
    aimed = {rewrite.relation(r) for region in claim.regions for r in region.given}
    aimed |= {h for h in hypotheses if ops.RANK in (h.lhs.op, h.rhs.op) and posed[h] != h}
    met = {h for h in hypotheses if posed[h] in elimination.met or (h in aimed and h.kind == "=")}
    tested = [h for h in hypotheses if h not in met]
    unsure |= elimination.unsure
    domains = [r for v in claim.variables if v in unsure for r in domain(v)]
    return Chart(
        coordinates=variables(values.values()),
        bounded=elimination.fresh.bounded,
        values=values,
        built=domains + [h for h in hypotheses if h in met],
        tested=tested,
        links=list(map(Rewriter(rule=unnamed).relation, claim.links)),
        walls=[h for h in tested if h not in aimed and h.kind != "=" and _varies(h)],
        unknowns=unknowns,
        sized=elimination.sized,
        partial=elimination.partial,
    )


def _cancelled(node: Expr) -> Expr:
    """Zero for x - x, which a hypothesis on all pairs has, and which nothing can be solved from."""
    return zero(node.shape) if node.op is ops.SUB and node.args[0] == node.args[1] else node


def _resolved(definitions: dict[Expr, Expr], claim: str) -> dict[Expr, Expr]:
    """The definitions with one another put in, so that only coordinates are left."""

    def parts(node: Expr) -> tuple[Expr, ...]:
        return (definitions[node],) if node in definitions else node.args

    done: dict[Expr, Expr] = {}
    for node in walk(definitions, children=parts):
        # Only on a circle does a node come before one of its parts.
        if not all(map(done.__contains__, needed := parts(node))):
            circle = (v for v in walk([node], done, parts) if v in definitions)
            names = " and ".join(sorted(variable.data.name for variable in circle))
            raise InputError(f"The parametrisation of claim {claim} is circular in {names}.")
        args = [done[part] for part in needed]
        done[node] = args[0] if node in definitions else rebuilt(node, *args)
    return done


def _varies(relation: Relation) -> bool:
    return varies(relation.lhs) or varies(relation.rhs)
