"""Putting closed forms for binders, which holds wherever in a statement they stand."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ... import operations as ops
from ...expr.graph import Expander, Rewriter, Signs, operands, sign, variables, walk
from ...expr.leaves import Notation
from ...expr.nodes import Expr, Relation
from ...expr.typeset import latex, text
from ...operations.decompositions import IF_UNIQUE
from ...operations.logic import TRUE, defined_where, truth
from ...operations.quantifiers import (
    BINDERS,
    FORALL_OVER,
    INF_OVER,
    SUP_OVER,
    Opened,
    opened,
    quantifies,
)
from .domains import Domain
from .folding import minus
from .logic import every, met, negated
from .optima import Optimum
from .reductions import Solver
from .spelling import canonical
from .statements import never, restrictions
from .supply import check_inhabited


class Assumptions(Signs):
    """What is not negative by its form, or as the greater side of a hypothesis without binders."""

    def __init__(self, given: Iterable[Relation] = ()) -> None:
        plain = (r for r in given if not (r.logical or r.kind == "=" or quantifies(truth(r))))
        greater = (r.rhs for r in plain if sign(r.lhs) > 0)
        granted = {side.args[0] if side.op is ops.EIGMIN else side for side in greater}
        super().__init__(granted.__contains__)
        self.names = [variable.data.name for variable in variables(granted)]
        """Those of the variables that it is about. A bound namesake must not inherit a sign."""


def exact(expr: Expr, signs: Assumptions) -> Expr:
    """The expression with a closed form for each binder that has one and is always finite."""
    outermost = walk([expr], children=lambda node: node.args * (node.op not in BINDERS))
    return Rewriter({node: _closed(node, signs) for node in outermost if node.op in BINDERS})(expr)


def _closed(binder: Expr, signs: Assumptions) -> Expr:
    over, given, body = problem = posed(binder, signs)
    if binder.op.logical:
        for_all = binder.op is FORALL_OVER
        found = never(every([given, negated(body) if for_all else body]), over, signs, Solver())
        if found is None:
            return binder
        lost = lost_conditions(every([given, body]), found)
        lost = [each for each in lost if {*variables([each])}.isdisjoint(over)]
        valued = truth(defined_where(every(lost), TRUE) >= 1) if lost else TRUE
        return every([valued, found if for_all else negated(found)])
    optimum = least(problem, signs, Solver())
    if optimum is None or optimum.finite != TRUE or optimum.inhabited is None:
        return binder
    value = optimum.value if binder.op is INF_OVER else minus(optimum.value)
    inhabited = optimum.inhabited
    return shown(value if inhabited == TRUE else defined_where(inhabited, value), binder)


def posed(binder: Expr, signs: Assumptions) -> Opened:
    """A binder's parts, with those of a like binder inside and with closed forms put in.

    For a supremum the body is negated, so that every extreme is an infimum.
    """
    over, given, body = opened(binder, signs.names)
    while body.op is binder.op:
        inner = opened(body, [*signs.names, *(x.data.name for x in over + variables([binder]))])
        over, given, body = over + inner.variables, every([given, inner.given]), inner.body
    check_inhabited(over)
    body = exact(body, signs)
    return Opened(over, exact(given, signs), minus(body) if binder.op is SUP_OVER else body)


def least(problem: Opened, signs: Assumptions, solver: Solver) -> Optimum | None:
    """The infimum of a body, if the solver finds it."""
    over, given, body = problem
    if quantifies(given) or quantifies(body):
        return None
    whole = Domain(over, [], signs)
    parts = restrictions(given, whole.z)
    own = [part for part in parts if whole.z.depends(truth(part))]
    found = solver.least(canonical(body), whole.changed(own))
    if found is None or found.inhabited is None:
        return found
    others = (truth(part) for part in parts if part not in own)
    lost = (c for c in lost_conditions(body, found.value) if not whole.z.depends(c))
    return replace(found, inhabited=every([*others, *lost, found.inhabited]))


def lost_conditions(body: Expr, value: Expr) -> list[Expr]:
    """What some part of a body needs to have a value, and what stands for its binder does not."""

    def conditions(expr: Expr) -> list[Relation]:
        nodes = list(walk([Expander()(expr)], children=operands))
        unique = (node.args[0] >= 1 for node in nodes if node.op is IF_UNIQUE)
        return [*unique, *(relation for node in nodes for relation in node.op.domain(node))]

    if needed := [r for r in dict.fromkeys(conditions(body)) if met(r) != TRUE]:
        kept = set(conditions(value))
        return [truth(relation) for relation in needed if relation not in kept]
    return []


def shown(value: Expr, binder: Expr) -> Expr:
    """A value that a witness shows as the extreme which it is, or which it bounds."""
    name = Notation(text(binder), latex(binder))
    if not {*variables([value])} <= {*variables([binder])}:
        name = Notation(
            f"(a bound on {name.text})", rf"\left(\text{{a bound on }} {name.tex}\right)"
        )
    return ops.NAMED.unchecked(value, data=name)
