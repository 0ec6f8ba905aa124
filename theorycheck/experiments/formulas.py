"""Scalar formulas at a point of the parameters: their sums written out, and their floats."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from ..expr import reference
from ..expr.graph import Expander, dimensions, fold
from ..expr.indices import is_indexed
from ..expr.leaves import Variable
from ..expr.nodes import Expr, Relation
from ..expr.unrolling import Unroller
from .points import Point

_EPS = np.finfo(float).eps


def written_out(formula: Expr, point: Point) -> Expr:
    """The formula with its sums and quantifiers unrolled, to the counts that the point gives."""
    if not is_indexed(formula):
        return formula
    return _unrolled(formula, **{dim.name: int(point[dim.name]) for dim in dimensions([formula])})


def written_relation(relation: Relation, point: Point) -> Relation:
    """The same for both sides of a relation."""
    return Relation(relation.kind, *(written_out(s, point) for s in (relation.lhs, relation.rhs)))


def evaluate(formula: Expr, point: Point) -> Any:
    """Its value in floats, NaN where it has none. A parameter may be an array."""
    return reference.evaluate(written_out(formula, point), point)


@np.errstate(all="ignore")
def error_bound(formula: Expr, point: Point, errors: Mapping[str, Any]) -> Any:
    """A running error analysis: how far rounding, and these errors in parameters, can move it."""
    at = reference.Reference(point, {})

    def rule(node: Expr, *args: tuple[Any, Any]) -> tuple[Any, Any]:
        if isinstance(node.data, Variable):
            value, error = _stacked(point[node.data.name]), _stacked(errors.get(node.data.name, 0))
        else:
            values = [value for value, _ in args]
            value = at.apply(node, *values)
            error = np.zeros_like(value)
            for i, (x, dx) in enumerate(args):
                # An error may reach past zero, where a root or a quotient is most sensitive.
                moves = (x + dx, x - dx, x - np.clip(x, -dx, dx)) if dx.any() else ()
                moved = (at.apply(node, *values[:i], y, *values[i + 1 :]) for y in moves)
                error = error + reduce(np.fmax, (np.abs(y - value) for y in moved), np.zeros(1))
        # Arithmetic on counts is exact, so that a floor or a comparison of them is certain.
        whole = (value == np.round(value)) & (np.abs(value) < 1 / _EPS)
        return value, error + np.where(whole, 0, _EPS * np.abs(value))

    return fold(_expanded(written_out(formula, point)), rule)[1][..., 0, 0]


def _stacked(value: Any) -> Any:
    return np.asarray(value, dtype=float)[..., None, None]


@lru_cache(maxsize=256)
def _unrolled(formula: Expr, /, **dims: int) -> Expr:
    return Unroller(dims)(formula)


@lru_cache(maxsize=256)
def _expanded(formula: Expr) -> Expr:
    return Expander()(formula)
