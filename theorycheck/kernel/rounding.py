"""Keeping a verdict from resting on the last digits of a float."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from ..errors import RestsOnRounding
from ..expr.graph import sides, variables, walk
from ..expr.nodes import Expr, Relation
from ..expr.numbers import Rounded, format_number
from ..expr.sizes import Dims
from ..lowering.instances import Instance
from ..operations import FLOOR, RANK
from ..operations.logic import POSITIVE
from .evaluator import Evaluator, Rows
from .reals import Undefined

# How far, as a share of their size, variables follow a float that an equation ties them to.
_DRIFT = Fraction(1, 10**8)


def check_rounding(claim: Instance, dims: Dims, point: Mapping[Expr, Rows], link: int) -> None:
    """Raise `RestsOnRounding` if it is the claim's floats that decide whether a point breaks it.

    At a tie, a link that is continuous and allows equality has the benefit of their digits.
    """
    printed, meant = Evaluator(dims, point), Evaluator(dims, point, blurred=True)
    relation, *conditions = map(claim.real.relation, [claim.links[link], *claim.conditions])
    if not all(_truth(printed, condition) for condition in conditions):
        return
    broken = _truth(printed, relation) is False
    jumps = any(node.op in (FLOOR, POSITIVE, RANK) for node in walk(sides([relation])))
    if not (broken or jumps or relation.kind == "<"):
        return
    doubtful = [c for c in conditions if not _truth(meant, c)]
    # No point meets an equation for all that a float may mean, but one close to this point does.
    tied = variables(sides(c for c in doubtful if c.kind == "="))
    moved = {variable: _blurred(point[variable]) for variable in tied}
    truth = _truth(Evaluator(dims, {**point, **moved}, blurred=True), relation)
    if truth is None or (broken and any(c.kind != "=" for c in doubtful)):
        raise RestsOnRounding(rounding_advice(claim.rounded))


def check_rounding_near(claim: Instance, dims: Dims, point: Mapping[Expr, Rows], link: int) -> None:
    """The same for a solution of equations, which follows their floats. It must not be a tie."""
    tied = variables(sides(claim.real.relation(c) for c in claim.conditions if c.kind == "="))
    moved = {variable: _blurred(point[variable]) for variable in tied}
    drifted, meant = (Evaluator(dims, p, blurred=True) for p in ({**point, **moved}, point))
    walls = (claim.real.relation(c) for c in claim.conditions if c.kind != "=")
    broken = _truth(drifted, claim.real.relation(claim.links[link])) is False
    if not (broken and all(_truth(meant, wall) for wall in walls)):
        raise RestsOnRounding(rounding_advice(claim.rounded))


def _truth(at: Evaluator, relation: Relation) -> bool | None:
    try:
        return at.holds(relation)
    except Undefined:
        return None


def _blurred(rows: Rows) -> Rows:
    radius = _DRIFT * max(abs(entry) for row in rows for entry in row)
    return [[Rounded(entry, radius) for entry in row] for row in rows]


def rounding_advice(floats: list[Rounded]) -> str:
    """Which floats a verdict would rest on, and how to spell them."""
    first, others = floats[0], " and of others" * (len(floats) > 1)
    simple = first.limit_denominator(10**4)
    spelling = "with fractions.Fraction, or with the functions of tc in place of `math` and NumPy"
    if abs(simple - first) <= first.radius:
        spelling = f"as fractions.Fraction({simple.numerator}, {simple.denominator})"
    return (
        f"The verdict would rest on the last digits of the float {format_number(first)}{others}. "
        f"Write the number that is meant, {spelling}."
    )
