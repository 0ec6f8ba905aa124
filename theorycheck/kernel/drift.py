"""How far a point must move to go on meeting some equations, whatever their floats mean.

Finite differences propose the entries that move and the radius. `prove_solution` decides.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from flint import arb
from numpy.typing import NDArray

from ..errors import NotCertified
from ..expr.graph import sides, variables
from ..expr.nodes import Expr, Relation
from ..expr.sizes import Dims
from . import reals
from .entries import Unknown, free_entries
from .evaluator import Evaluator, Rows
from .existence import Box, BoxEvaluator, independent_columns, prove_solution
from .reals import Undefined

_STEP, _ROOM, _MOST_ENTRIES = Fraction(1, 2**40), 4, 200


def drifted(
    dims: Dims, point: Mapping[Expr, Rows], missed: Sequence[Relation], others: Sequence[Relation]
) -> Evaluator | None:
    """One on a box that holds a solution of the `missed` equations and the `others`, if shown."""
    equations = list(missed)
    while True:
        moving = [v for v in variables(sides(equations)) if not v.data.kind.whole]
        rest = (r for r in others if r not in equations)
        if not (more := [r for r in rest if not {*variables(sides([r]))}.isdisjoint(moving)]):
            break
        equations += more
    try:
        box = _proposed(dims, point, [r.rhs - r.lhs for r in equations], moving)
        at = BoxEvaluator(dims, point, box, blurred=True)
        at.equations = {r: None for r in equations if not at.holds(r)}
        prove_solution(at)
    except (NotCertified, Undefined):
        return None
    return at


def _proposed(dims: Dims, point: Mapping[Expr, Rows], gaps: list[Expr], moving: list[Expr]) -> Box:
    """The largest entries that the gaps depend on, and a few times the step that closes them."""

    def entries(at: Evaluator) -> list[arb]:
        return [arb(x) for gap in gaps for row in reals.rows(at(gap)) for x in row]

    def size(cell: Unknown) -> Fraction:
        return abs(point[cell.variable][cell.row][cell.column])

    def slopes(cell: Unknown) -> list[float]:
        step = _STEP * (size(cell) or size(cells[0]) or 1)
        there = entries(Evaluator(dims, cell.moved(point, step)))
        return [
            float((b - a) / reals.from_fraction(step)) for a, b in zip(here, there, strict=True)
        ]

    here = entries(Evaluator(dims, point))
    if len(here) > _MOST_ENTRIES:
        raise NotCertified("the equations are too many")
    cells = [cell for v in moving for cell in free_entries(v, dims)]
    cells.sort(key=size, reverse=True)
    J: NDArray[np.float64] = np.empty((len(here), 0))
    chosen: list[int] = []
    while len(chosen) < len(here) and (done := J.shape[1]) < len(cells):
        J = np.column_stack([J, *map(slopes, cells[done : 2 * done + 4])])
        units = abs(J).max(axis=1, keepdims=True) + 1e-300
        chosen = independent_columns(J / units)
    doubts = [[float(x.abs_upper())] for x in entries(Evaluator(dims, point, blurred=True))]
    reach = (abs(np.linalg.pinv((J / units)[:, chosen])) @ (doubts / units)).max() if chosen else 0
    if not 0 < reach < np.inf:
        raise NotCertified("the equations do not determine a step")
    return Box([cells[column] for column in chosen], _ROOM * Fraction(reach))
