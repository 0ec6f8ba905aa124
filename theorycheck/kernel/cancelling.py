"""Taking away the terms that both sides of a relation share, which may swamp all the others."""

from __future__ import annotations

from collections import Counter

from ..expr.nodes import Expr, Relation
from ..expr.operands import zero

_MOST_TERMS = 64
_SIGNS = {"ADD": (1, 1), "SUB": (1, -1), "NEG": (-1,)}


def cancelled(relation: Relation) -> Relation:
    """A relation with the same gap, wherever this one's sides have values."""
    lhs, rhs = terms(relation.lhs), terms(relation.rhs)
    if not (common := lhs & rhs):
        return relation
    sides = []
    for rest in (lhs - common, rhs - common):
        signed = [term if sign > 0 else -term for sign, term in rest.elements()]
        sides.append(sum(signed[1:], signed[0]) if signed else zero(relation.lhs.shape))
    return Relation(relation.kind, *sides)


def terms(side: Expr) -> Counter[tuple[int, Expr]]:
    """The terms of a sum, each with its sign."""
    found, pending = Counter[tuple[int, Expr]](), [(1, side)]
    while pending:
        sign, node = pending.pop()
        if node.op.name in _SIGNS and found.total() + len(pending) < _MOST_TERMS:
            signs = _SIGNS[node.op.name]
            pending += [(sign * own, arg) for own, arg in zip(signs, node.args, strict=True)]
        else:
            found[sign, node] += 1
    return found
