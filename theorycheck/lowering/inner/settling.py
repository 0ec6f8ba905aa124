"""Replacing each binder of variables by what suffices to refute a claim.

A counterexample makes the hypotheses true and a link false. Where one value of a bound variable is
enough for that, it becomes a variable of the claim. Elsewhere the binder gives way to a closed
form, or to a bound with multipliers, or else to a new variable with an obligation on it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count

from ... import operations as ops
from ...errors import InputError
from ...expr.graph import Rewriter, Signs, declared, variables, walk
from ...expr.leaves import Kind, Notation, Variable
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...expr.sizes import Shape
from ...expr.typeset import latex, text
from ...operations import logic
from ...operations.gathering import extent
from ...operations.logic import FALSE, TRUE, choice, defined_where, truth
from ...operations.piecewise import maximum
from ...operations.quantifiers import (
    BINDERS,
    EXISTS_OVER,
    FORALL_OVER,
    INF_OVER,
    SUP_OVER,
    Opened,
    bind,
    opened,
    quantifies,
)
from ...variables import kinds
from .domains import Domain, canonical
from .folding import minus
from .logic import assuming, every, negated, some
from .optima import Optimum
from .polynomials import check_size
from .reductions import Solver
from .statements import never, restrictions

_RISING = (ops.SQRT, ops.LOG, ops.EXP, ops.FLOOR)


class _NotMonotone(Exception):
    """A bound on a binder gives none on the expression that it is in."""


class Settler:
    """Rewrites the statements of one claim, whose own variables are `free`.

    Unless it is `owing`, it gives up on a part that would leave an obligation.
    """

    def __init__(
        self, free: Sequence[Expr], statements: Sequence[Expr], signs: Signs, *, owing: bool
    ) -> None:
        self._owing, self._in_the_limit = owing, False
        """The latter is whether a limit that no point reaches could break the link at hand."""
        self.variables: dict[str, Expr] = {}
        """Those that it has made, by name."""
        self.obligations: dict[Expr, Expr] = {}
        """A variable for each extreme or "for all" that is left to be settled at a witness.

        The extreme must be at least its variable. The "for all" must hold, unless that is negative.
        """
        self._signs, self._taken = signs, {variable.data.name for variable in free}
        self._reserved = self._taken | {variable.data.name for variable in declared(statements)}

    def alternatives(self, parts: Iterable[Expr], wanted: bool) -> list[Expr]:
        """Statements of which only one is needed, and which can so share their new variables."""
        before, after, settled = self._taken, set[str](), []
        for part in parts:
            self._taken = set(before)
            settled.append(self.statement(part, wanted))
            after |= self._taken
        self._taken = before | after
        return settled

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
            given, body = self._at_a_point(value)
            return _provided([self.statement(given, True)], self.statement(body, wanted), wanted)
        return self._throughout(value, wanted)

    def _throughout(self, binder: Expr, wanted: bool) -> Expr:
        """A "for all" that must be shown true, or a "for some" that must be shown false."""
        over, given, body = self._opened(binder if wanted else negated(binder))
        breach = every([given, negated(body)])
        solver = self._solver([breach], loose=wanted)
        found = None if solver is None else never(breach, over, self._signs, solver)
        if found is None:
            found = self._owed_truth(bind(FORALL_OVER, over, given, body))
        return found if wanted else negated(found)

    def _comparison(self, value: Expr, wanted: bool) -> Expr:
        (lhs, rhs), strict = value.args, value.data == "<"
        # One point shows that a bound is passed, but may not show that it is reached.
        if strict != wanted or value.data not in ("<", "<="):
            lhs, rhs = (value := self.exact(value)).args
        if not quantifies(value):
            return value
        if not any(side.shape or side.complex for side in value.args):
            if value.op is logic.NE:
                return self.statement(some([truth(lhs < rhs), truth(rhs < lhs)]), wanted)
            if value.data == "=":
                return self.statement(every([truth(lhs <= rhs), truth(rhs <= lhs)]), wanted)
            needs: list[Expr] = []
            self._in_the_limit = self._owing and strict and not wanted
            try:
                bounds = self._bound(lhs, wanted, needs), self._bound(rhs, not wanted, needs)
                return _provided(needs, truth(Relation(value.data, *bounds)), wanted)
            except _NotMonotone:
                pass
        owed = self._owed_truth(bind(FORALL_OVER, [], TRUE, value if wanted else negated(value)))
        return owed if wanted else negated(owed)

    def _bound(self, expr: Expr, above: bool, needs: list[Expr]) -> Expr:
        """A bound from `above` or below on a real scalar, where all that is in `needs` is 1."""
        op, args = expr.op, expr.args
        if not quantifies(expr):
            return expr
        if op in (SUP_OVER, INF_OVER):
            return self._extreme(expr, above, needs)

        def bound(arg: Expr, same: bool = True) -> Expr:
            return self._bound(arg, above == same, needs)

        if op in (ops.ADD, ops.MAX, ops.MIN):
            return op.unchecked(*map(bound, args))
        if op in (ops.SUB, ops.NEG):
            return op.unchecked(*map(bound, args[:-1]), bound(args[-1], False))
        if op is logic.WHERE and not quantifies(args[0]):
            return choice(args[0], *map(bound, args[1:]))
        factor, term = args[:: -1 if quantifies(args[0]) else 1] if len(args) == 2 else args * 2
        is_linear = not quantifies(factor) and (
            op is ops.MUL or (op is ops.DIV and term is args[0])
        )
        if is_linear and (sign := self._signs(factor)):
            return op.unchecked(bound(term, sign > 0), factor)
        if not quantifies(exact := self.exact(expr)):
            return exact
        if is_linear:
            return choice(
                truth(factor >= 0), *(op.unchecked(bound(term, s), factor) for s in (True, False))
            )
        return self._through(expr, above, needs)

    def _through(self, expr: Expr, above: bool, needs: list[Expr]) -> Expr:
        """A bound on what is not linear in its binders."""
        op, args = expr.op, expr.args

        def positive(arg: Expr, upper: bool) -> Expr:
            """A bound on what must not be negative, since only there is the operation monotone."""
            if upper and self._signs(arg) <= 0:
                needs.append(truth(self._bound(arg, False, needs) >= 0))
            found = self._bound(arg, upper, needs)
            if not upper:
                needs.append(truth(found >= 0))
            return found

        if any(arg.shape or arg.complex for arg in args):
            raise _NotMonotone
        if op is ops.ABS:
            return maximum(self._bound(side, above, needs) for side in (args[0], -args[0]))
        if op in _RISING:
            partial = op in (ops.SQRT, ops.LOG)
            return op.unchecked(
                positive(args[0], above) if partial else self._bound(args[0], above, needs)
            )
        if op is ops.POW and (power := int(expr.data.offset)) > 0:
            return (
                self._bound(args[0], above, needs) if power % 2 else positive(abs(args[0]), above)
            ) ** power
        if op in (ops.MUL, ops.DIV):
            return op.unchecked(
                positive(args[0], above), positive(args[1], above == (op is ops.MUL))
            )
        raise _NotMonotone

    def _extreme(self, binder: Expr, above: bool, needs: list[Expr]) -> Expr:
        if (binder.op is INF_OVER) == above and self._in_the_limit:
            over, given, body = self._opened(binder)
            owed = self._owed(bind(SUP_OVER, over, given, minus(body) if above else body))
            return minus(owed) if above else owed
        if (binder.op is INF_OVER) == above:
            given, body = self._at_a_point(binder)
            needs.append(self.statement(given, True))
            return self._bound(body, above, needs)
        over, given, body = problem = self._opened(binder)
        solver = self._solver([given, body])
        found = None if solver is None else self._least(binder, problem, solver)
        if found is None:
            owed = self._owed(bind(INF_OVER, over, given, minus(body) if above else body))
            found = Optimum(owed, TRUE, None) if self._owing else Optimum(number(0), FALSE)
        # A claim says nothing of an extreme over no points.
        inhabited = TRUE if given == TRUE else bind(EXISTS_OVER, over, given, TRUE)
        needs += [
            self.statement(inhabited if found.inhabited is None else found.inhabited, True),
            found.finite,
        ]
        is_bound = not {*variables([found.value])} <= {*variables([binder])}
        return _shown(minus(found.value) if above else found.value, binder, is_bound=is_bound)

    def exact(self, expr: Expr) -> Expr:
        """The expression with a closed form for each binder that has one and is always finite."""
        outermost = walk([expr], children=lambda node: node.args * (node.op not in BINDERS))
        return Rewriter({node: self._closed(node) for node in outermost if node.op in BINDERS})(
            expr
        )

    def _closed(self, binder: Expr) -> Expr:
        over, given, body = problem = self._opened(binder)
        if quantifies(given) or quantifies(body):
            return binder
        if binder.op.logical:
            for_all = binder.op is FORALL_OVER
            found = never(
                every([given, negated(body) if for_all else body]), over, self._signs, Solver()
            )
            return binder if found is None else found if for_all else negated(found)
        least = self._least(binder, problem, Solver())
        if least is None or least.finite != TRUE or least.inhabited is None:
            return binder
        value = least.value if binder.op is INF_OVER else minus(least.value)
        return _shown(
            value if least.inhabited == TRUE else defined_where(least.inhabited, value), binder
        )

    def _least(self, binder: Expr, problem: Opened, solver: Solver) -> Optimum | None:
        """The infimum of the body, or for a supremum of its negative."""
        over, given, body = problem
        whole = Domain(over, [], self._signs)
        parts = restrictions(given, whole.z)
        own = [part for part in parts if whole.z.depends(truth(part))]
        objective = canonical(body if binder.op is INF_OVER else minus(body))
        found = solver.least(objective, whole.changed(own))
        if found is None or found.inhabited is None:
            return found
        return replace(
            found, inhabited=every([*(truth(p) for p in parts if p not in own), found.inhabited])
        )

    def _opened(self, binder: Expr) -> Opened:
        """Its parts, joined with those of a like binder inside, and with closed forms put in."""
        over, given, body = opened(binder, self._taken)
        while body.op is binder.op:
            inner = opened(body, [*self._taken, *(x.data.name for x in over)])
            over, given, body = over + inner.variables, every([given, inner.given]), inner.body
        _check_inhabited(over)
        return Opened(over, self.exact(given), self.exact(body))

    def _solver(self, parts: list[Expr], *, loose: bool = False) -> Solver | None:
        """One that makes multipliers, unless some parts of the problem still have binders."""
        return None if any(map(quantifies, parts)) else Solver(self.multiplier, loose)

    def multiplier(self, kind: Kind, shape: Shape, stem: str = "multiplier") -> Expr:
        """A new variable. A semidefinite scalar is one that is not negative."""
        names = (f"{stem}_{i}" for i in count(1))
        name = next(n for n in names if n not in self._reserved and n not in self.variables)
        low = Fraction(0) if kind.semidefinite and shape is None else None
        data = Variable(name, kind if low is None else kinds.SCALAR, low)
        self.variables[name] = Expr(ops.VARIABLE, (), shape, data)
        self._taken.add(name)
        return self.variables[name]

    def _at_a_point(self, binder: Expr) -> tuple[Expr, Expr]:
        """The truth of its conditions, and its body, at new variables."""
        over, given, body = opened(binder, self._taken)
        if any(self.variables.get(x.data.name, x) != x for x in over):
            over, given, body = opened(binder, [*self._taken, *self.variables])
        _check_inhabited(over)
        self.variables |= {x.data.name: x for x in over}
        self._taken |= {x.data.name for x in over}
        return given, body

    def _owed_truth(self, binder: Expr) -> Expr:
        return truth(self._owed(binder) >= 0) if self._owing else FALSE

    def _owed(self, binder: Expr) -> Expr:
        """The variable of an obligation."""
        check_size(binder.args[2:])
        if binder not in self.obligations:
            self.obligations[binder] = self.multiplier(kinds.SCALAR, None, "bound")
        return self.obligations[binder]


def _provided(needs: list[Expr], outcome: Expr, wanted: bool) -> Expr:
    """A truth value that is as `wanted` where `outcome` is and all that it needs is 1."""
    return every([*needs, outcome]) if wanted else assuming(every(needs), outcome)


def _shown(value: Expr, binder: Expr, *, is_bound: bool = False) -> Expr:
    """A value that a witness shows as the binder that it stands for."""
    plain = Notation(text(binder), latex(binder))
    hedged = Notation(
        f"(a bound on {plain.text})", rf"\left(\text{{a bound on }} {plain.tex}\right)"
    )
    return ops.NAMED.unchecked(value, data=hedged if is_bound else plain)


def _check_inhabited(over: Iterable[Expr]) -> None:
    for x in over:
        if x.data.kind.orthonormal and extent(x)[0] < extent(x)[1]:
            raise InputError(
                f"No {extent(x)[0]}×{extent(x)[1]} matrix {x!r} has orthonormal columns. Shorten "
                "the range of the index in its size."
            )
