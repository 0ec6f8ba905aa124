"""Spotting a hypothesis that was meant "for all x".

Variables are quantified over the whole claim, so a hypothesis on an x that the conclusion lacks
only says that some such x exists.
"""

from __future__ import annotations

from collections.abc import Container, Sequence

from ..expr.graph import sides, variables, walk
from ..expr.nodes import Expr, Relation
from ..variables import kinds
from .regions import Region


def hypothesis_only(
    links: Sequence[Relation], regions: Sequence[Region], named: Container[Expr]
) -> list[str]:
    """The variables that `links` lack, but through which a hypothesis constrains theirs.

    `named` are the sub-expressions that the statement shows by a name.
    """
    concluded = set(variables(sides(links)))
    found: set[Expr] = set()
    for region in regions if concluded else ():
        for relation in region.given:
            mentioned = set(variables(sides([relation])))
            if mentioned & concluded:
                found |= mentioned & _ranging(relation, region, named) if region.name else mentioned
    return sorted(v.data.name for v in found - concluded if v.data.kind != kinds.MAP)


def _ranging(relation: Relation, region: Region, named: Container[Expr]) -> set[Expr]:
    """What a hypothesis of a named region might hold for all values of.

    A region is a setting for many claims, each about a part of it, so most of its hypotheses just
    bound one quantity by another. A "for all x" is written out in x, and has x on both sides
    (‖Ax‖ ≤ c‖x‖), a number on one (xᵀAx ≥ 0), or a companion that confines x (‖x‖ = 1).
    """
    lhs, rhs = (set(walk([side], named)) for side in (relation.lhs, relation.rhs))
    if not (variables([relation.lhs]) and variables([relation.rhs])):
        return lhs | rhs
    confined = {
        x
        for other in region.given
        for x in walk(sides([other]), named)
        if x.shape and variables(sides([other])) == [x]
    }
    return (lhs & rhs) | ((lhs | rhs) & confined)
