"""The rules for quantifiers and extremes over variables.

They run over the values at which their parts have values. An extreme that is infinite is a number
of which nothing is known, so each rule about one asks for a bound.
"""

from __future__ import annotations

from ... import operations as ops
from ...expr.graph import operands, sides, variables, walk
from ...expr.leaves import Bound
from ...expr.nodes import Expr, Relation
from ...expr.operation import Operation
from ...expr.sizes import is_never_negative
from ...operations.binders import EXISTS, FORALL, SUM
from ...operations.logic import TRUE, holds, iff, truth
from ...operations.maps import RIP, rip_definition
from ...operations.p_norms import P_NORM, SCHATTEN
from ...operations.quantifiers import (
    BINDERS,
    BOUND,
    EXISTS_OVER,
    FORALL_OVER,
    INF_OVER,
    SUP_OVER,
    Opened,
    bind,
    opened,
)
from ..facts.equality import denial
from .conditions import own_conditions, throughout
from .goals import Goal, declared, defined
from .limits import require
from .theorems import Kernel, Sequent, Theorem, rule

# The ends of the names of other derived operations that have a value everywhere.
_TOTAL = ("_NORM", "ADJOINT", "PROCRUSTES", "SYMMETRIC_EXPM")


def parts_of(binder: Expr, *allowed: Operation, taken: tuple[str, ...] = ()) -> Opened:
    """A binder, opened. A stored proof may hold anything in its place."""
    bound = binder.args[2:]
    is_bound = all(b.op is BOUND and type(b.data) is Bound for b in bound)
    require(binder.op in allowed and is_bound, "a rule is applied to the wrong binder")
    require(len({b.data.name for b in bound}) == len(bound), "a variable is bound twice")
    return opened(binder, taken)


def arbitrary(problem: Opened) -> list[Relation]:
    """All that may be assumed of arbitrary values of a quantifier's variables."""
    over, given, body = problem
    met = [holds(given)] * (given != TRUE)
    values = defined([given, body], {})
    return [*dict.fromkeys([*(r for x in over for r in declared(x)), *met, *values])]


def _sufficient(root: Expr) -> list[Relation]:
    """Conditions under which all of an expression has a value, the parts not reached included."""
    found = []

    def children(node: Expr) -> tuple[Expr, ...]:
        return () if node.op in BINDERS or node.op.binds(node) else operands(node)

    for node in walk([root], children=children):
        if node.op in (SUM, FORALL, EXISTS):
            found += [throughout(node, each) for part in node.args for each in _sufficient(part)]
        else:
            require(_declares_its_domain(node), f"{node!r:.40} may have no value")
        found += own_conditions(node)
    return found


def _declares_its_domain(node: Expr) -> bool:
    op = node.op
    if op is ops.POW:
        return not node.data.terms or is_never_negative(node.data)
    if op in (P_NORM, SCHATTEN):
        return node.args[1].op is ops.NUMBER and node.args[1].data > 0
    if op.binds(node) or op.name in ("DERIVATIVE", "STATE", "IF_UNIQUE"):
        return False
    return not op.expansion or bool(op.linear or op.logical) or op.name.endswith(_TOTAL)


@rule
def instantiation(kernel: Kernel, theorem: Theorem, values: tuple[Expr, ...]) -> Sequent:
    """What holds for all values holds for those that meet the declarations and the conditions."""
    over, given, body = parts_of(theorem.statement.rhs, FORALL_OVER)
    needs = [*(r for x in over for r in declared(x)), *_sufficient(given), *_sufficient(body)]
    general = Goal(holds(body), (*needs, *[holds(given)] * (given != TRUE)), over, ())
    premises, conclusion = general.instance(values, ())
    return conclusion, theorem.assumptions.union(premises, finite(values))


@rule
def generalisation(
    kernel: Kernel, goal: Relation, taken: tuple[str, ...], theorem: Theorem
) -> Sequent:
    """What holds for values of which nothing else is assumed holds for all. `taken` names them."""
    problem = parts_of(goal.rhs, FORALL_OVER, taken=taken)
    require(truth(theorem.statement) == problem.body, "a generalisation is of another statement")
    rest = theorem.assumptions - {*arbitrary(problem)}
    free = variables(sides(rest))
    require(
        {*problem.variables}.isdisjoint(free), "a variable of a generalisation is not arbitrary"
    )
    return goal, rest


def never(existence: Expr) -> Relation:
    """That the body of a "for some" fails for all values."""
    over, given, body = parts_of(existence, EXISTS_OVER)
    return holds(bind(FORALL_OVER, over, given, truth(denial(holds(body)))))


@rule
def existence(kernel: Kernel, formula: Expr) -> Sequent:
    """Something holds for some values just when it does not fail for all."""
    return iff(holds(formula), denial(never(formula))), ()


def bounded(extreme: Expr, bound: Expr) -> Relation:
    """That a number is on the outer side of all that a supremum or an infimum runs over."""
    names = tuple(variable.data.name for variable in variables([bound]))
    over, given, body = parts_of(extreme, SUP_OVER, INF_OVER, taken=names)
    return holds(bind(FORALL_OVER, over, given, truth(beyond(extreme, body, bound))))


def finite(values: tuple[Expr, ...]) -> list[Relation]:
    """That the extremes in some terms are finite, as a quantifier runs only over numbers."""
    nodes = walk(values, children=lambda node: operands(node) * (node.op not in BINDERS))
    return [bounded(node, node) for node in nodes if node.op in (SUP_OVER, INF_OVER)]


def beyond(extreme: Expr, inner: Expr, outer: Expr) -> Relation:
    """That `outer` is at least `inner` for a supremum, and at most for an infimum."""
    return inner <= outer if extreme.op is SUP_OVER else outer <= inner


@rule
def completeness(kernel: Kernel, extreme: Expr, bound: Expr) -> Sequent:
    """The extreme of a set with a bound is a bound too, and no further out."""
    conclusion = truth([beyond(extreme, extreme, bound), bounded(extreme, extreme)])
    return holds(conclusion), [
        bounded(extreme, bound),
        *_sufficient(bound),
        *own_conditions(extreme),
    ]


@rule
def isometry(kernel: Kernel, formula: Expr) -> Sequent:
    """The definition of the restricted isometry property."""
    require(formula.op is RIP, "that is no restricted isometry property")
    return iff(holds(formula), holds(rip_definition(formula))), _sufficient(formula)
