"""Evaluating scalar formulas at a point of the parameters, in floats."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from ..expr.graph import operands, walk
from ..expr.nodes import Expr, Relation
from ..expr.ops import Op
from .points import Point

_COMPARISONS = {"<=": np.less_equal, "<": np.less, "=": np.equal}

_FUNCTIONS: dict[Op, Callable[..., Any]] = {
    Op.NAMED: np.positive,
    Op.ADD: np.add,
    Op.SUB: np.subtract,
    Op.NEG: np.negative,
    Op.MUL: np.multiply,
    Op.DIV: np.divide,
    Op.ABS: np.abs,
    Op.SQRT: np.sqrt,
    Op.LOG: np.log,
    Op.EXP: np.exp,
    Op.FLOOR: np.floor,
    Op.MIN: lambda *values: reduce(np.minimum, values),
    Op.MAX: lambda *values: reduce(np.maximum, values),
}


def evaluate(formula: Expr, point: Point) -> Any:
    """The value of a formula, NaN where it is undefined. A parameter may be an array."""
    values: dict[Expr, Any] = {}
    with np.errstate(all="ignore"):
        for node in walk([formula], children=operands):
            args = [values[arg] for arg in operands(node)]
            values[node] = np.asarray(_apply(node, args, point), dtype=float)
    return values[formula]


def satisfied(relation: Relation, point: Point) -> bool:
    """Whether a relation between scalars holds."""
    compare = _COMPARISONS[relation.kind]
    return bool(compare(evaluate(relation.lhs, point), evaluate(relation.rhs, point)))


def _apply(node: Expr, args: list[Any], point: Point) -> Any:
    match node.op:
        case Op.VARIABLE:
            return point[node.data.name]
        case Op.NUMBER:
            return node.data
        case Op.CONSTANT:
            return node.data.value
        case Op.SIZE:
            return node.data.at(point)
        case Op.POW:
            return args[0] ** node.data.at(point)
    return _FUNCTIONS[node.op](*args)
