"""A whole claim at fixed sizes, without its quantifiers over variables."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ...errors import InputError
from ...expr.graph import Rewriter, sides, variables
from ...expr.nodes import Expr, Relation
from ...operations.logic import FALSE, IMPLIES, TRUE, conjuncts, holds, truth
from ...operations.maps import RIP, rip_definition
from ...operations.quantifiers import quantifies
from .exact import Assumptions
from .isometry import certified
from .settling import Reach, Settler
from .supply import Supply

if TYPE_CHECKING:
    from ..instances import Instance


def settled(claim: Instance) -> Instance:
    """A claim in more variables, whose counterexamples refute this one.

    If that leaves some out, it has a twin for them, which is `owing`.
    """
    link, *others = claim.links
    if link.rhs.op is IMPLIES and not others:
        premise, conclusion = map(holds, link.rhs.args)
        if any(map(_is_isometry, conjuncts(premise))):
            return settled(
                replace(claim, hypotheses=[*claim.hypotheses, premise], links=[conclusion])
            )
    plain = whole = _settled(claim, Reach.OWING)
    if whole.obligations:
        plain = replace(_settled(claim, Reach.PLAIN), owing=whole.sampled())
    return replace(plain, original=claim)


def wary_twin(claim: Instance, lowered: Instance) -> Instance | None:
    """A twin of a `lowered` claim for the counterexamples that it may miss, if there can be any."""
    with suppress(InputError):  # A problem that needs only a point may be too large to be solved.
        twin = _settled(claim, Reach.WARY)
        if len(twin.obligations) > len(lowered.obligations):
            return twin.sampled()
    return None


def _settled(claim: Instance, reach: Reach) -> Instance:
    given = [part for hypothesis in claim.hypotheses for part in conjuncts(hypothesis)]
    isometries: dict[tuple[Expr, object], list[Expr]] = {}
    for value in (relation.rhs for relation in filter(_is_isometry, given)):
        isometries.setdefault((value.args[0], value.data[0]), []).append(value)
    given = [relation for relation in given if not _is_isometry(relation)]
    spelled = Rewriter(rule=lambda node: rip_definition(node) if node.op is RIP else node)
    assumed, claimed = ([spelled(truth(r)) for r in part] for part in (given, claim.links))
    supply = Supply(claim.variables, [*assumed, *claimed])
    settler = Settler(supply, Assumptions(given), reach)
    # A link that cannot fail is given a clear margin, so that no search takes it for a tie.
    links = [FALSE <= TRUE if v == TRUE else holds(v) for v in settler.alternatives(claimed, False)]
    hypotheses = [holds(settler.statement(value, True)) for value in assumed]
    regions = list(claim.regions)
    for properties in isometries.values():
        relations, proposing = certified(properties, given, supply.multiplier)
        hypotheses, regions = hypotheses + relations, regions + proposing
    used = set(variables([*sides([*hypotheses, *links]), *supply.obligations]))
    return replace(
        claim,
        variables=[*claim.variables, *(v for v in supply.variables.values() if v in used)],
        hypotheses=hypotheses,
        links=links,
        regions=regions,
        obligations={bound: each for each, bound in supply.obligations.items() if bound in used},
    )


def _is_isometry(relation: Relation) -> bool:
    return relation.rhs.op is RIP and not quantifies(relation.rhs)
