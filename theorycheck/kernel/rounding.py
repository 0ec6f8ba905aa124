"""Keeping a verdict from resting on the last digits of a float."""

from __future__ import annotations

from collections.abc import Mapping

from ..errors import RestsOnRounding
from ..expr.graph import sides, walk
from ..expr.nodes import Expr, Relation
from ..expr.numbers import Rounded, format_number
from ..expr.sizes import Dims
from ..lowering.instances import Instance
from ..operations import FLOOR, RANK
from ..operations.logic import POSITIVE, conjuncts
from .drift import drifted
from .evaluator import Evaluator, Rows
from .reals import Undefined


def check_rounding(claim: Instance, dims: Dims, point: Mapping[Expr, Rows], link: int) -> None:
    """Raise `RestsOnRounding` if it is the claim's floats that decide whether a point breaks it.

    At a tie, a link that is continuous and allows equality has the benefit of their digits.
    """
    printed, relation = Evaluator(dims, point), claim.real.relation(claim.links[link])
    if not all(_truth(printed, condition) for condition in _conditions(claim)):
        return
    if _truth(printed, relation) is False:
        check_broken_as_meant(claim, dims, point, link)
    elif relation.kind == "<" or _uses(relation, FLOOR, POSITIVE, RANK):
        meant = Evaluator(dims, point, blurred=True)
        if _truth(_following(claim, meant, point) or meant, relation) is None:
            raise RestsOnRounding(rounding_advice(claim.rounded))


def check_broken_as_meant(
    claim: Instance, dims: Dims, point: Mapping[Expr, Rows], link: int
) -> None:
    """Raise `RestsOnRounding` unless some point close by breaks a link, whatever the floats mean.

    One that is exactly on the edge of a closed hypothesis, as a singular matrix is on that of the
    semidefinite ones, is taken to be able to stay within it.
    """
    meant = Evaluator(dims, point, blurred=True)

    def keeps(at: Evaluator, wall: Relation) -> bool | None:
        return _truth(at, wall) or (
            _truth(meant, wall) and not _uses(wall, FLOOR, POSITIVE) and meant.slack(wall) == 0
        )

    if not (
        (at := _following(claim, meant, point))
        and _truth(at, claim.real.relation(claim.links[link])) is False
        and all(keeps(at, wall) for wall in _conditions(claim) if wall.kind != "=")
    ):
        raise RestsOnRounding(rounding_advice(claim.rounded))


def _following(claim: Instance, meant: Evaluator, point: Mapping[Expr, Rows]) -> Evaluator | None:
    """No point meets an equation for all that a float may mean, but one in a box around it may."""
    equations = [condition for condition in _conditions(claim) if condition.kind == "="]
    missed = [equation for equation in equations if not _truth(meant, equation)]
    return drifted(meant.dims, point, missed, equations) if missed else meant


def _conditions(claim: Instance) -> list[Relation]:
    return [claim.real.relation(part) for each in claim.conditions for part in conjuncts(each)]


def _uses(relation: Relation, *operations: object) -> bool:
    return any(node.op in operations for node in walk(sides([relation])))


def _truth(at: Evaluator, relation: Relation) -> bool | None:
    try:
        return at.holds(relation)
    except Undefined:
        return None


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
