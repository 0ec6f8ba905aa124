"""Proving each link of a claim."""

from __future__ import annotations

from .. import operations as ops
from ..claims.propositions import Proposition
from ..expr.graph import Rewriter, walk
from ..expr.nodes import Relation
from ..operations.leaves import unnamed
from ..operations.sequences import SEQUENCE
from ..variables.kinds import domain
from .attempts import Attempt
from .reach import obstacle


def prove(claim: Proposition) -> list[Attempt]:
    """Try to prove each link for all values that meet the hypotheses, and for all sizes.

    A proof says nothing about whether any point meets the hypotheses.
    """
    if any(node.complex and node.op is not SEQUENCE for node in walk(claim.roots) if not node.args):
        return [Attempt(False, "The provers work over the real numbers only.")] * len(claim.links)
    ranges = [bound for v in claim.variables if v.shape is None for bound in domain(v)]
    plain = Rewriter(rule=unnamed)
    given = [plain.relation(relation) for relation in (*ranges, *claim.hypotheses)]
    links = [plain.relation(link) for link in claim.links]
    for index in range(len(given)):
        if define := _definition(given[index]):
            given = [define.relation(relation) for relation in given]
            links = [define.relation(link) for link in links]
    given = [relation for relation in given if relation.lhs != relation.rhs]
    return [_attempt(link, given) for link in links]


def _definition(hypothesis: Relation) -> Rewriter | None:
    """The substitution made by a hypothesis that gives a variable in terms of others."""
    if hypothesis.kind == "=":
        for name, value in ((hypothesis.lhs, hypothesis.rhs), (hypothesis.rhs, hypothesis.lhs)):
            if name.op is ops.VARIABLE and name not in walk([value]):
                return Rewriter({name: value})
    return None


def _attempt(link: Relation, given: list[Relation]) -> Attempt:
    if link.lhs == link.rhs and link.kind != "<":
        return Attempt(True, "The two sides are the same expression.")
    if reason := obstacle(link, given):
        return Attempt(False, reason)
    from .proofs import attempt

    return attempt(link, given)
