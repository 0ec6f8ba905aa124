"""A whole claim at fixed sizes, without its quantifiers over variables."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ... import operations as ops
from ...expr.graph import Rewriter, Signs, sides, sign, variables
from ...expr.nodes import Expr, Relation
from ...operations.logic import FALSE, TRUE, conjuncts, holds, truth
from ...operations.maps import RIP, rip_definition
from ...operations.quantifiers import quantifies
from .isometry import certified
from .settling import Settler

if TYPE_CHECKING:
    from ..instances import Instance


def settled(claim: Instance) -> Instance:
    """A claim in more variables, whose counterexamples refute this one.

    If that leaves some out, it has a twin for them, which is `owing`.
    """
    whole = _settled(claim, owing=True)
    return (
        replace(_settled(claim, owing=False), owing=whole.sampled()) if whole.obligations else whole
    )


def _settled(claim: Instance, *, owing: bool) -> Instance:
    given = [part for hypothesis in claim.hypotheses for part in conjuncts(hypothesis)]
    isometries: dict[tuple[Expr, object], list[Expr]] = {}
    for value in (r.rhs for r in given if r.rhs.op is RIP and not quantifies(r.rhs)):
        isometries.setdefault((value.args[0], value.data[0]), []).append(value)
    given = [r for r in given if r.rhs.op is not RIP or quantifies(r.rhs)]
    spelled = Rewriter(rule=lambda node: rip_definition(node) if node.op is RIP else node)
    assumed, claimed = ([spelled(truth(r)) for r in part] for part in (given, claim.links))
    settler = Settler(claim.variables, [*assumed, *claimed], _signs(given), owing=owing)
    # A link that cannot fail is given a clear margin, so that no search takes it for a tie.
    links = [FALSE <= TRUE if v == TRUE else holds(v) for v in settler.alternatives(claimed, False)]
    hypotheses = [holds(settler.statement(value, True)) for value in assumed]
    regions = list(claim.regions)
    for properties in isometries.values():
        relations, proposing = certified(properties, settler.multiplier)
        hypotheses, regions = hypotheses + relations, regions + proposing
    used = set(variables([*sides([*hypotheses, *links]), *(settler.obligations if owing else ())]))
    return replace(
        claim,
        variables=[*claim.variables, *(v for v in settler.variables.values() if v in used)],
        hypotheses=hypotheses,
        links=links,
        regions=regions,
        obligations={
            bound: binder for binder, bound in settler.obligations.items() if bound in used
        },
    )


def _signs(given: list[Relation]) -> Signs:
    """What is not negative by its form, or as the greater side of a hypothesis without binders."""
    plain = (r for r in given if not (r.logical or r.kind == "=" or quantifies(truth(r))))
    greater = (r.rhs for r in plain if sign(r.lhs) > 0)
    return Signs({side.args[0] if side.op is ops.EIGMIN else side for side in greater}.__contains__)
