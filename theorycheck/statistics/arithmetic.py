"""Evaluating scalar formulas in the parameters, in floats or in any other number system."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from ..statement.expr import Expr, Relation
from ..statement.graph import operands, walk
from ..statement.ops import Op
from .points import Point

COMPARISONS = {"<=": operator.le, "<": operator.lt, "=": operator.eq}

_OPERATORS: dict[Op, Callable[..., Any]] = {
    Op.NAMED: lambda value: value,
    Op.ADD: operator.add,
    Op.SUB: operator.sub,
    Op.NEG: operator.neg,
    Op.MUL: operator.mul,
    Op.DIV: operator.truediv,
    Op.ABS: abs,
}


@dataclass(frozen=True)
class Arithmetic:
    """A number system: `number` converts to it, and `function` finds one of its own by name."""

    number: Callable[[Any], Any]
    function: Callable[[str], Callable[..., Any]]

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return self.function(name)

    def value(self, formula: Expr, point: Point) -> Any:
        """The value of a scalar formula at a point."""
        values: dict[Expr, Any] = {}
        for node in walk([formula], children=operands):
            values[node] = self._apply(node, [values[arg] for arg in operands(node)], point)
        return values[formula]

    def _apply(self, node: Expr, args: list[Any], point: Point) -> Any:
        match node.op:
            case Op.VARIABLE:
                return self.number(point[node.data.name])
            case Op.NUMBER:
                return self.number(node.data)
            case Op.CONSTANT:
                return self.number(node.data.value)
            case Op.SIZE:
                return self.number(node.data.at(point))
            case Op.POW:
                return args[0] ** node.data.at(point)
            case Op.MIN | Op.MAX:
                return reduce(self.function(node.op.name.lower()), args)
            case op if op in _OPERATORS:
                return _OPERATORS[op](*args)
        return self.function(node.op.name.lower())(*args)


_FLOATS = Arithmetic(
    lambda value: np.float64(value) if isinstance(value, Fraction) else np.asarray(value, float),
    lambda name: getattr(np, {"min": "minimum", "max": "maximum"}.get(name, name)),
)


def evaluate(formula: Expr, point: Point) -> Any:
    """A formula in floats, NaN where it is undefined. A parameter may be an array."""
    with np.errstate(all="ignore"):
        return _FLOATS.value(formula, point)


def satisfied(relation: Relation, point: Point) -> bool:
    """Whether a relation between scalars holds, in floats."""
    compare = COMPARISONS[relation.kind]
    return bool(compare(evaluate(relation.lhs, point), evaluate(relation.rhs, point)))
