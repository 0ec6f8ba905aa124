"""Evaluating expressions by each operation's plain NumPy rule."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from ..errors import InputError
from .graph import fold, variables
from .nodes import Expr, Relation
from .numbers import as_float

_COMPARISONS = {"<=": np.less_equal, "<": np.less, "=": np.equal}


class Reference:
    """A value is a stack of matrices, in which a scalar is 1×1. `values` has the variables'.

    `convert` makes an entry from a fraction, so entries can be polynomials as well as floats.
    """

    def __init__(
        self,
        dims: Mapping[str, Any],
        values: Mapping[Expr, Any],
        convert: Callable[[Fraction], Any] = as_float,
    ) -> None:
        self.dims, self.values, self._convert = dims, dict(values), convert

    def __call__(self, root: Expr) -> Any:
        with np.errstate(all="ignore"):
            return fold(root, self.apply, self.values)

    def apply(self, node: Expr, *args: Any) -> Any:
        """The value of one node."""
        if node.op.reference is None:
            raise InputError(f"{node!r:.60} can be used only in an inequality or an identity.")
        return node.op.reference(self, node, *args)

    def numbers(self, rows: Any) -> Any:
        """A matrix of exact numbers."""
        return np.array([[self._convert(Fraction(x)) for x in row] for row in rows])


def evaluate(formula: Expr, point: Mapping[str, Any]) -> Any:
    """A scalar formula at named parameters, NaN where it is undefined. One may be an array."""
    values = {
        variable: np.asarray(point[variable.data.name], dtype=float)[..., None, None]
        for variable in variables([formula])
    }
    return Reference(point, values)(formula)[..., 0, 0]


def satisfied(relation: Relation, point: Mapping[str, Any]) -> bool:
    """Whether a relation between scalar formulas holds."""
    compare = _COMPARISONS[relation.kind]
    return bool(compare(evaluate(relation.lhs, point), evaluate(relation.rhs, point)))
