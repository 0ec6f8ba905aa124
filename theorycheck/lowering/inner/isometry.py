"""The restricted isometry property: a certificate, and maps that have one."""

from __future__ import annotations

from collections.abc import Sequence

from ... import operations as ops
from ...claims.regions import Region
from ...expr.graph import sides, variables
from ...expr.leaves import Kind, Variable
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...expr.sizes import Shape
from ...operations.decompositions import polar
from ...operations.gathering import extent
from ...operations.leaves import eye
from ...operations.matrix_functions import MATRIX_POWER
from ...operations.piecewise import maximum, minimum
from ...variables import kinds
from .convexity import Fresh
from .minors import leak, minors, minors_shape

# A proposed map stays this share of the way to the edge, so that rounding cannot take it over.
_INSIDE, _TINY = number(1) - number(10) ** -10, 1e-200


def certified(
    properties: Sequence[Expr], given: Sequence[Relation], fresh: Fresh
) -> tuple[list[Relation], list[Region]]:
    """Relations that imply some `RIP` nodes of one map, and a region that proposes such maps.

    The Gram matrix may first be changed by any form in the 2×2 minors, which low ranks barely feel.
    At full rank the relations are equivalent to the property, and so they are for rank 1 if a side
    is 2, by Calderón's theorem on biquadratic forms.
    """
    A, (rows, columns) = properties[0].args[0], properties[0].data[0]
    shape, identity = (columns.offset, rows.offset), eye(A.sides[1])
    relations, weights = [], list[Expr]()
    for node in (node for node in properties if node.data[1].offset):
        delta, rank, ends = node.args[1], node.data[1].offset, []
        for side in (-1, 1):
            gram, room = A.T @ A, delta
            if rank < min(shape):
                weights.append(W := fresh(kinds.MATRIX, minors_shape(shape)))
                gram, room = gram + minors(W, shape), delta - leak(W, rank)
            ends.append((gram, (1 + room if side > 0 else 1 - room) * identity))
        relations += [Relation("loewner", *ends[0][::-1]), Relation("loewner", *ends[1])]
    # A map with a kernel is better left for equations to be solved for, which keeps it rational.
    equations = (r for r in given if r.kind == "=" and extent(A)[0] < extent(A)[1])
    tied = variables([*(node.args[1] for node in properties), *sides(equations)])
    if not relations or A.op is not ops.VARIABLE or A in tied:
        return relations, []
    return relations, [Region("", relations, parametrisation=_near(properties, shape, weights))]


def _near(
    properties: Sequence[Expr], shape: tuple[int, int], weights: list[Expr]
) -> dict[Expr, Expr]:
    """A map whose Gram matrix is the identity, a small matrix and a form in the minors."""
    A = properties[0].args[0]
    name, identity = f"·{A.data.name}", eye(A.sides[1])
    bounds = {
        (node.data[1].offset, _INSIDE * node.args[1]) for node in properties if node.data[1].offset
    }
    limits = sorted(bounds, key=lambda bound: (bound[0], bound[1].key))
    raw = _variable(name + "E", kinds.SYMMETRIC, identity.shape)
    small = minimum(delta for _, delta in limits) / maximum(ops.NORM(raw), 1) * raw
    if not weights:
        return {A: _root(identity + small, A)}
    W = _variable(name + "W", kinds.MATRIX, minors_shape(shape))
    change = small - minors(W, shape)
    shares = [_INSIDE / maximum(ops.EIGMAX.unchecked(-change), _TINY)]
    for rank, delta in limits:
        cost = ops.NORM(small) + leak(W, rank) if rank < min(shape) else ops.NORM(change)
        shares.append(delta / maximum(cost, _TINY))
    share = minimum(1, *shares)
    return {A: _root(identity + share * change, A)} | dict.fromkeys(weights, share * W)


def _root(gram: Expr, like: Expr) -> Expr:
    """A matrix with that Gram matrix, or with too few rows one that keeps most of its top part."""
    root, (rows, columns) = MATRIX_POWER.unchecked(gram, number(0.5)), extent(like)
    if rows >= columns:
        return Expr(ops.EYE, shape=like.shape) @ root
    return polar(_variable(f"·{like.data.name}B", kinds.MATRIX, like.shape) @ root) @ root


def _variable(name: str, kind: Kind, shape: Shape) -> Expr:
    return Expr(ops.VARIABLE, (), shape, Variable(name, kind))
