"""Replacing each binder of variables by what suffices to refute a claim.

A counterexample makes the hypotheses true and a link false. Where one value of a bound variable is
enough for that, it becomes a variable of the claim. Elsewhere the binder gives way to a closed
form, or to a bound with multipliers, or else to a new variable with an obligation on it.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum

from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...operations import logic
from ...operations.logic import FALSE, TRUE, truth
from ...operations.quantifiers import (
    BINDERS,
    EXISTS_OVER,
    FORALL_OVER,
    INF_OVER,
    SUP_OVER,
    bind,
    quantifies,
)
from .bounding import Bounder, NotMonotone
from .exact import Assumptions, exact, least, lost_conditions, posed, shown
from .folding import minus
from .logic import assuming, every, negated, some
from .optima import Optimum
from .reductions import Solver
from .statements import never
from .supply import Supply


class Reach(IntEnum):
    """Which inner problems become obligations."""

    PLAIN = 0
    """None. A part of the statement that would need one is given up."""
    OWING = 1
    """Those that no point, closed form or multiplier settles."""
    WARY = 2
    """Also those whose point or multipliers may not exist, as without Slater's condition."""


@dataclass
class Settler:
    """Rewrites statements."""

    supply: Supply
    signs: Assumptions
    reach: Reach

    def alternatives(self, parts: Iterable[Expr], wanted: bool) -> list[Expr]:
        """Statements of which only one need be as `wanted`."""
        return self.supply.shared(lambda part: self.statement(part, wanted), parts)

    def statement(self, value: Expr, wanted: bool) -> Expr:
        """A truth value without binders, which is as `wanted` only where this one is."""
        op, args = value.op, value.args
        if not quantifies(value):
            return value
        if op in (logic.ALL, logic.ANY):
            join = every if op is logic.ALL else some
            if (op is logic.ANY) == wanted:
                return join(self.alternatives(args, wanted))
            return join([self.statement(part, wanted) for part in args])
        if op is logic.IMPLIES:
            return assuming(self.statement(args[0], not wanted), self.statement(args[1], wanted))
        if op is logic.IFF:
            both = (logic.IMPLIES.unchecked(*args), logic.IMPLIES.unchecked(*args[::-1]))
            return self.statement(logic.ALL.unchecked(*both), wanted)
        if op not in BINDERS:
            return self._comparison(value, wanted)
        if (op is EXISTS_OVER) == wanted:
            _, given, body = self.supply.point(value)
            return _provided([self.statement(given, True)], self.statement(body, wanted), wanted)
        # A bound that is not tight only narrows a hypothesis, but would pass a conclusion unseen.
        solver = self._solver(loose=wanted)
        over, given, body = posed(value if wanted else negated(value), self.signs)
        found = never(every([given, negated(body)]), over, self.signs, solver)
        found = self._owed(bind(FORALL_OVER, over, given, body)) if found is None else found
        return found if wanted else negated(found)

    def _comparison(self, value: Expr, wanted: bool) -> Expr:
        strict = value.data == "<"
        # One point shows that a bound is passed, but may not show that it is reached.
        if strict != wanted or value.data not in ("<", "<="):
            value = exact(value, self.signs)
        if not quantifies(value):
            return value
        lhs, rhs = value.args
        if not any(side.shape or side.complex for side in value.args):
            if value.op is logic.NE:
                return self.statement(some([truth(lhs < rhs), truth(rhs < lhs)]), wanted)
            if value.data == "=":
                return self.statement(every([truth(lhs <= rhs), truth(rhs <= lhs)]), wanted)
            by_a_limit = strict != wanted and self.reach >= (Reach.OWING if strict else Reach.WARY)
            bound = Bounder(self._limit if by_a_limit else self._extreme, self.signs)
            with suppress(NotMonotone):
                sides = bound(lhs, wanted), bound(rhs, not wanted)
                return _provided(bound.needs, truth(Relation(value.data, *sides)), wanted)
        owed = self._owed(bind(FORALL_OVER, [], TRUE, value if wanted else negated(value)))
        return owed if wanted else negated(owed)

    def _extreme(self, bound: Bounder, binder: Expr, above: bool) -> Expr:
        if (binder.op is INF_OVER) == above:
            _, given, body = self.supply.point(binder)
            bound.needs.append(self.statement(given, True))
            return bound(body, above)
        over, given, body = problem = posed(binder, self.signs)
        found = least(problem, self.signs, self._solver(loose=False))
        if found is None and self.reach:
            found = Optimum(self.supply.bound(bind(INF_OVER, over, given, body)), TRUE, None)
        found = found or Optimum(number(0), FALSE)
        # A claim says nothing of an extreme over no points, or none at which the body has a value.
        if (inhabited := found.inhabited) is None:
            partial = not quantifies(body) and lost_conditions(body, found.value)
            valued = truth(body <= body) if partial else TRUE
            inhabited = TRUE if given == valued == TRUE else bind(EXISTS_OVER, over, given, valued)
        bound.needs += [self.statement(inhabited, True), found.finite]
        return shown(minus(found.value) if above else found.value, binder)

    def _limit(self, bound: Bounder, binder: Expr, above: bool) -> Expr:
        """As `_extreme`, where a limit that no point reaches would be enough."""
        if (binder.op is INF_OVER) != above:
            return self._extreme(bound, binder, above)
        over, given, body = posed(binder, self.signs)
        owed = self.supply.bound(bind(SUP_OVER, over, given, minus(body)))
        return minus(owed) if above else owed

    def _solver(self, *, loose: bool) -> Solver:
        wary = self.reach is Reach.WARY
        return Solver(self.supply.multiplier, loose and not wary, wary)

    def _owed(self, binder: Expr) -> Expr:
        return truth(self.supply.bound(binder) >= 0) if self.reach else FALSE


def _provided(needs: list[Expr], outcome: Expr, wanted: bool) -> Expr:
    """A truth value that is as `wanted` where `outcome` is and all that it needs is 1."""
    return every([*needs, outcome]) if wanted else assuming(every(needs), outcome)
