"""Sums over the members of a random family, from what is known of each."""

from __future__ import annotations

from collections.abc import Iterator

from ...claims.chance import original
from ...expr.graph import Rewriter, sides, walk
from ...expr.indices import is_random
from ...expr.nodes import Expr, Relation
from ...kernel.facts import indices as facts
from ...kernel.proofs.chance import has_means
from ...kernel.proofs.conditions import throughout
from ...kernel.proofs.signs import gap
from ...kernel.proofs.theorems import Theorem
from ...operations import VARIABLE
from ...operations.binders import FORALL
from ...operations.logic import COMPARISON
from ...operations.probability.draws import DRAW, drawn
from ...operations.relations import Eq
from ..context import Context
from ..indices.sums import factors_of, range_of
from .outcomes import means_in


def by_members(context: Context, goal: Relation) -> Theorem | None:
    """Learn the sums of what is known of all members, and of the expectations that copies share."""
    if goal.logical or is_random(gap(goal)) or not has_means(sides([goal])):
        return None
    forms = [context.form.gap(goal), *map(context.form, means_in([goal]))]
    sums = [n for form in forms for n in factors_of(form) if range_of(n) and not is_random(n)]
    if not (sums and context.is_new(by_members, goal)):
        return None
    known = [theorem.statement.rhs for theorem in context.compound]
    formulas = [f for f in known if f.op is FORALL and f.args[0].op is COMPARISON]
    formulas += [
        throughout(node, each).rhs
        for node in dict.fromkeys(sums)
        for each in _values(context, node)
    ]
    found = [context.fact(facts.termwise, f) for f in dict.fromkeys(formulas) if has_means([f])]
    return context.knowing(*filter(None, found)).prove(goal) if any(found) else None


def _values(context: Context, node: Expr) -> Iterator[Relation]:
    """What the term of a sum may equal: 0, or the same for the original of the copies."""
    term = node.args[0]
    copies = [n for n in walk([term]) if n.op is DRAW and n.args[0].data.roles == ("copy",)]
    originals = {n: drawn(Expr(VARIABLE, (), n.shape, original(n.args[0]))) for n in copies}
    for value in (0, Rewriter(originals)(term)):
        equation = Eq(term, value)
        if value != term and context.samples.plausible(throughout(node, equation)):
            yield equation
            return
