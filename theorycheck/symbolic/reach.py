"""Recognising links that algebra will not prove, without loading SymPy.

A mistake here can lose a proof, but cannot make one.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from .. import operations as ops
from ..expr.graph import sides, walk
from ..expr.nodes import Expr, Relation
from ..expr.sizes import ONE
from ..expr.symmetry import are_equal

_NORMS = (ops.NORM, ops.NUCLEAR)
_SPECTRAL = (*_NORMS, ops.EIGMIN, ops.EIGMAX, ops.SVMIN)
_INCREASING = (ops.ADD, ops.MUL, ops.POW, ops.SQRT, ops.LOG, ops.EXP, ops.MAX)
_MOST_COMPARED = 8


def obstacle(link: Relation, given: Sequence[Relation]) -> str | None:
    """Why the link is plainly out of reach, or None if it is worth an attempt."""
    if link.kind == "loewner":
        if _obeys_more_rules(link, given) or are_equal(link.lhs, link.rhs):
            return None
        return "The two sides differ, and algebra alone does not order matrices."
    if link.lhs.shape is None and _has_unbounded_spectrum(link, given):
        return "It bounds a norm or an eigenvalue, which algebra alone does not do."
    return None


def _has_unbounded_spectrum(link: Relation, given: Sequence[Relation]) -> bool:
    """Whether the lesser side grows with a spectral quantity that nothing else mentions."""
    opposite = [node.args[0] for node in walk([link.rhs]) if node.op in _SPECTRAL]
    assumed = {node.args[0] for node in walk(sides(given)) if node.op in _SPECTRAL}
    for node in walk([link.lhs], children=_growing_with):
        if node.op not in _SPECTRAL or (matrix := node.args[0]) in assumed or matrix in opposite:
            continue
        # The norm of a vector is algebraic, and a variable's eigenvalues have known bounds.
        if ONE in matrix.sides or (node.op not in _NORMS and matrix.op is ops.VARIABLE):
            continue
        others = islice(opposite, _MOST_COMPARED)
        if not any(
            are_equal(matrix, form) for other in others for form in (other, -other, other.T)
        ):
            return True
    return False


def _growing_with(node: Expr) -> tuple[Expr, ...]:
    if node.op in (ops.SUB, ops.DIV):
        return node.args[:1]
    return node.args if node.op in _INCREASING else ()


def _obeys_more_rules(link: Relation, given: Sequence[Relation]) -> bool:
    """Whether the sides could be equal for a reason that `are_equal` does not see."""
    return any(relation.kind == "=" and relation.lhs.shape for relation in given) or any(
        node.op in (ops.BLOCK, ops.TRACE, ops.FROBENIUS, ops.SQRT)
        or (node.op is ops.VARIABLE and node.data.kind.orthonormal)
        or (node.shape and ONE in node.shape)
        for node in walk(sides([link]))
    )
