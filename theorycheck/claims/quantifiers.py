"""Spotting a hypothesis that was meant "for all x".

Variables are quantified over the whole claim, so a hypothesis on an x that the conclusion lacks
only says that some such x exists.
"""

from __future__ import annotations

from collections.abc import Container, Sequence

from ..expr.graph import sides, variables, varies, walk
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
    for region in regions:
        if not concluded or concluded.issuperset(variables(sides(region.given))):
            continue
        confined = _confined(region, named) if region.name else set()
        for relation in region.given:
            mentioned = set(variables(sides([relation])))
            if mentioned & concluded:
                found |= (
                    mentioned & _ranging(relation, confined, named) if region.name else mentioned
                )
    return sorted(v.data.name for v in found - concluded if v.data.kind != kinds.MAP)


def _ranging(relation: Relation, confined: set[Expr], named: Container[Expr]) -> set[Expr]:
    """What a hypothesis of a named region might hold for all values of.

    A region is a setting for many claims, each about a part of it, so most of its hypotheses just
    bound one quantity by another. A "for all x" is written out in x, and has x on both sides
    (‖Ax‖ ≤ c‖x‖), a number on one (xᵀAx ≥ 0), or a companion that confines x (‖x‖ = 1).
    """
    lhs, rhs = (set(walk([side], named)) for side in (relation.lhs, relation.rhs))
    if not (varies(relation.lhs) and varies(relation.rhs)):
        return lhs | rhs
    return (lhs & rhs) | ((lhs | rhs) & confined)


def _confined(region: Region, named: Container[Expr]) -> set[Expr]:
    """The matrices that some hypothesis of a region is about alone."""
    pairs = (sides([relation]) for relation in region.given)
    alone = ((pair, found[0]) for pair in pairs if len(found := variables(pair)) == 1)
    return {x for pair, x in alone if x.shape and x in walk(pair, named)}
