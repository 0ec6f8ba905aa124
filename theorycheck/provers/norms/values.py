"""Scalars at the sample points, and how far a quantity can move before a relation fails there."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, cast

import numpy as np

from ... import operations as ops
from ...expr.graph import fold, operands
from ...expr.nodes import Expr, Relation
from ...kernel.proofs.signs import gap
from ...operations.complexes import KNOWN_REAL, REAL
from ...operations.powers import REAL_POWER
from ..context import Context
from ..samples import Floats
from .quantities import measured

ROUNDING = 1e-9
_ARITHMETIC = {ops.ADD, ops.SUB, ops.NEG, ops.MUL, ops.DIV, ops.ABS, ops.MAX, ops.MIN, ops.NAMED}
_ARITHMETIC |= {ops.POW, ops.SQRT, ops.EXP, ops.LOG, REAL_POWER, REAL, KNOWN_REAL}
_LADDER = np.concatenate([[0], 2.0 ** np.arange(-24, 25, 2)])[:, None]
_RUNGS = np.linspace(0, 1, 33)[:, None]


class Values:
    """Each value is an array over the points, which is NaN where it is not known."""

    def __init__(self, context: Context) -> None:
        self._samples, self._budget = context.samples, context.budget
        self._known: dict[Expr, Floats] = {}
        self._effects: dict[tuple[object, ...], set[int]] = {}
        self.ones = np.ones(len(context.samples))

    @staticmethod
    def of(context: Context) -> Values:
        """Those of all problems with the same points, as the lines of one proof are."""
        return cast(Values, context.shared.setdefault((Values, context.samples), Values(context)))

    def __call__(self, expr: Expr) -> Floats:
        known = self._known.get(expr)
        return fold(expr, self._value, self._known, _parts) if known is None else known

    def _value(self, node: Expr, *args: Any) -> Any:
        self._budget.spend(3 if args or node.op is ops.NUMBER else 200)
        if node.op is ops.NUMBER:
            return float(node.data) * self.ones
        if node.op is ops.POW and args:
            return args[0] ** self(Expr(ops.SIZE, data=node.data))
        if args and node.op.reference:
            return node.op.reference(None, node, *args)
        return self._samples.values(node)

    def sign(self, expr: Expr) -> int:
        """1 if a scalar is nowhere negative, -1 if it is nowhere positive, and otherwise 0."""
        values = self(expr)
        noise = ROUNDING * 1e-3 * np.fmin(np.nanmax(abs(values), initial=0), 1)
        return 1 if not (values < -noise).any() else -1 if not (values > noise).any() else 0

    def moved(self, expr: Expr, nodes: Collection[Expr], value: Any) -> Any:
        """A scalar, with another value for some nodes, or with a stack of others."""

        def rule(node: Expr, *args: Any) -> Any:
            return self._value(node, *args) if args else self(node)

        return fold(expr, rule, dict.fromkeys(nodes, value), _parts)

    def slack(self, relation: Relation, nodes: Collection[Expr], value: Any) -> Any:
        """The gap of a relation with another value for some nodes, plus what may be rounding."""
        lhs, rhs = (self.moved(side, nodes, value) for side in (relation.lhs, relation.rhs))
        return rhs - lhs + ROUNDING * (abs(lhs) + abs(rhs))

    def effects(self, relation: Relation, nodes: list[Expr]) -> set[int]:
        """The signs of the change in a relation's gap as a quantity rises."""
        if (key := (relation, *nodes)) not in self._effects:
            self._effects[key] = self._observed(relation, nodes)
        return self._effects[key]

    def _observed(self, relation: Relation, nodes: list[Expr]) -> set[int]:
        now = self(nodes[0])
        unit = np.where(now == 0, 1, abs(now))
        before = self.slack(relation, nodes, now)
        noise = ROUNDING * (abs(self(relation.lhs)) + abs(self(relation.rhs)))
        # A term of a maximum shows its effect only far away, where another may have passed a pole.
        for step in (1e-4, 1e4):
            change = self.slack(relation, nodes, now + step * unit) - before
            if found := {sign for sign in (1, -1) if (sign * change > noise / 100).any()}:
                break
        return found

    def allowance(self, goal: Relation, nodes: list[Expr], side: int) -> Floats:
        """Just past the farthest that a quantity can move on one side with the goal still true."""
        now = self(nodes[0])
        unit = np.fmax(abs(now), abs(self(gap(goal))))
        trials = now + side * np.where(unit > 0, unit, 1e-30) * _LADDER
        for _ in range(4):
            broken = ~(self.slack(goal, nodes, trials) >= 0)
            broken[0], broken[-1] = False, True
            first = broken.argmax(axis=0)[None]
            last, past = (np.take_along_axis(trials, first - back, axis=0) for back in (1, 0))
            trials = last + (past - last) * _RUNGS
        return np.asarray(past[0])


def _parts(node: Expr) -> tuple[Expr, ...]:
    plain = node.op in _ARITHMETIC and not (node.complex or node.args[0].complex or measured(node))
    return operands(node) if plain else ()
