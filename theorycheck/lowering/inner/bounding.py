"""Bounding an expression by bounds on the extremes in it, through what is monotone."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from ... import operations as ops
from ...expr.nodes import Expr
from ...operations.logic import WHERE, choice, truth
from ...operations.piecewise import maximum
from ...operations.quantifiers import INF_OVER, SUP_OVER, quantifies
from .exact import Assumptions, exact


class NotMonotone(Exception):
    """A bound on a binder gives none on the expression that it is in."""


@dataclass
class Bounder:
    """Gives bounds without binders, which hold where each truth value in `needs` is 1."""

    extreme: Callable[[Bounder, Expr, bool], Expr]
    """The same for a supremum or an infimum itself."""
    signs: Assumptions
    needs: list[Expr] = field(default_factory=list)

    def __call__(self, expr: Expr, above: bool) -> Expr:
        """A bound on a real scalar, from `above` or else from below."""
        op, args = expr.op, expr.args
        if not quantifies(expr):
            return expr
        if op in (SUP_OVER, INF_OVER):
            return self.extreme(self, expr, above)
        if op in (ops.ADD, ops.MAX, ops.MIN):
            return op.unchecked(*(self(arg, above) for arg in args))
        if op in (ops.SUB, ops.NEG):
            return op.unchecked(*(self(arg, above) for arg in args[:-1]), self(args[-1], not above))
        if op is WHERE and not quantifies(args[0]):
            return choice(args[0], *(self(arg, above) for arg in args[1:]))
        term, factor = (
            (args[1], args[0]) if op is ops.MUL and quantifies(args[1]) else (args[0], args[-1])
        )
        is_linear = op in (ops.MUL, ops.DIV) and not quantifies(factor)
        if is_linear and (sign := self.signs(factor)):
            return op.unchecked(self(term, above == (sign > 0)), factor)
        if not quantifies(closed := exact(expr, self.signs)):
            return closed
        if is_linear:
            ways = (op.unchecked(self(term, side), factor) for side in (above, not above))
            return choice(truth(factor >= 0), *ways)
        return self._nonlinear(expr, above)

    def _nonlinear(self, expr: Expr, above: bool) -> Expr:
        op, first = expr.op, expr.args[0]
        if any(arg.shape or arg.complex for arg in expr.args):
            raise NotMonotone
        if op is ops.ABS:
            return maximum(self(side, above) for side in (first, -first))
        if op in (ops.EXP, ops.FLOOR):
            return op.unchecked(self(first, above))
        if op in (ops.SQRT, ops.LOG):
            return op.unchecked(self._not_negative(first, above, nor_zero=op is ops.LOG))
        if op is ops.POW and (power := int(expr.data.offset)) > 0:
            base = self(first, above) if power % 2 else self._not_negative(abs(first), above)
            return base**power
        if op in (ops.MUL, ops.DIV):
            divides = op is ops.DIV
            second = self._not_negative(expr.args[1], above != divides, nor_zero=divides)
            return op.unchecked(self._not_negative(first, above), second)
        raise NotMonotone

    def _not_negative(self, expr: Expr, above: bool, *, nor_zero: bool = False) -> Expr:
        """A bound on what must not be negative, since only there is an operation monotone."""
        found = self(expr, above)
        if above and nor_zero:
            self.needs.append(truth(self(expr, False) > 0))
        elif not above or self.signs(expr) <= 0:
            self.needs.append(truth((self(expr, False) if above else found) >= 0))
        return found
