"""Hypotheses that hold single entries of a matrix between constants, as A[i, j] ≥ 0 does."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...expr.graph import sign, varies
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...operations.entries import DIAGONAL, SLICE
from ...operations.gathering import entries, extent, places
from ...operations.p_norms import MAX_NORM, SUP_NORM
from ...operations.piecewise import ABS, MAX, MIN
from .analysis import is_zero, negated, over, split


class Bound(NamedTuple):
    """The entry in `cell` is at least `low` and at most `high`, where there is one."""

    cell: tuple[int, int]
    low: Expr | None
    high: Expr | None


def entry_bounds(hypothesis: Relation, variable: Expr) -> list[Bound]:
    """Bounds that together say just what the hypothesis does, or none."""
    kind = variable.data.kind
    fixed = variable.shape and not any(side.terms for side in variable.sides)
    if not fixed or kind.complex or kind.diagonal or hypothesis.kind == "loewner":
        return []
    bounds = _implied(hypothesis.rhs - hypothesis.lhs, variable, equal=hypothesis.kind == "=")
    if kind.semidefinite:
        # Only the lengths of its factor's rows can be chosen one by one.
        return bounds * all(i == j and low == high for (i, j), low, high in bounds)
    return [] if kind.rank else bounds


def _implied(slack: Expr, variable: Expr, *, equal: bool = False) -> list[Bound]:
    if not (isolated := _isolated(slack, variable)):
        return []
    term, factor, limit = isolated
    lower, upper = equal or sign(factor) > 0, equal or sign(factor) < 0
    if term.op is (MIN if lower else MAX) and not equal:
        parts = [_implied(arg - limit if lower else limit - arg, variable) for arg in term.args]
        return [bound for part in parts for bound in part] * all(parts)
    if term.op not in (ABS, MAX_NORM, SUP_NORM):
        return [
            Bound(cell, end if lower else None, end if upper else None)
            for cell, end in _by_cell(term, limit, variable)
        ]
    if lower or not (isolated := _isolated(term.args[0], variable)):
        return []
    term, factor, centres = isolated
    radius = over(limit, factor if sign(factor) > 0 else negated(factor))
    return [
        Bound(cell, *((negated(radius), radius) if is_zero(x) else (x - radius, x + radius)))
        for cell, x in _by_cell(term, centres, variable)
    ]


def _isolated(expr: Expr, variable: Expr) -> tuple[Expr, Expr, Expr] | None:
    """The term, and the constant factor and root, in `expr` = factor · (term - root)."""
    if not (parts := split(expr, variable)) or len(parts[0]) != 1:
        return None
    ((term, factor),) = parts[0].items()
    root = negated(over(parts[1], factor))
    return (term, factor, root) if sign(factor) and not (varies(root) or root.complex) else None


def _by_cell(term: Expr, values: Expr, variable: Expr) -> list[tuple[tuple[int, int], Expr]]:
    """The cells of the variable that a term consists of, each with its entry of `values`."""
    if term == variable:
        chosen = places(variable).ravel()
    elif term.op in (SLICE, DIAGONAL) and term.args == (variable,):
        chosen = np.ravel(term.op.expansion(term).data)  # type: ignore[misc]
    else:
        return []
    cells = [divmod(place - 1, extent(variable)[1]) for place in chosen.tolist()]
    if is_zero(values):
        return [(cell, number(0)) for cell in cells]
    return list(zip(cells, entries(values) if values.shape else [values], strict=True))
