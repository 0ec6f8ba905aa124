"""Quadratic forms in the 2×2 minors of a matrix, which one of low rank barely feels."""

from __future__ import annotations

from itertools import combinations, product

import numpy as np

from ... import operations as ops
from ...expr.nodes import Expr
from ...expr.operands import number
from ...expr.sizes import Size
from ...operations.gathering import extent, picked, places
from ...variables import kinds
from .convexity import Fresh
from .domains import Ball, Domain, Rank
from .folding import scaled
from .optima import Optimum


def on_low_ranks(objective: Expr, domain: Domain, fresh: Fresh) -> Optimum | None:
    """A quadratic form on the unit matrices of low rank. The bound need not be tight."""
    balls, ranks, q = domain.of(Ball), domain.of(Rank), domain.z.quadratic(objective)
    if not (domain.only(Ball, Rank) and len(balls) == len(ranks) == 1 and q) or domain.x.complex:
        return None
    ball, rank, shape = balls[0], ranks[0].most, extent(domain.x)
    on_sphere = (ball.norm.op, ball.centre, ball.kind) == (ops.FROBENIUS, None, "=")
    if not (on_sphere and q.H is not None and q.g is None and 0 < rank < min(shape)):
        return None
    W = fresh(kinds.MATRIX, minors_shape(shape))
    least = ops.EIGMIN.unchecked(q.H + minors(W, shape)) - leak(W, rank)
    return Optimum(q.c + scaled(ball.radius**2, least), number(1), ball.inhabited)


def minors_shape(shape: tuple[int, int]) -> tuple[Size, Size]:
    """The shape of the table of 2×2 minors of a matrix."""
    rows, columns = (Size(side * (side - 1) // 2) for side in shape)
    return rows, columns


def minors(W: Expr, shape: tuple[int, int]) -> Expr:
    """The quadratic form, in a matrix's entries row by row, that weights its 2×2 minors by W."""
    plus, minus = np.zeros((2, *shape, *shape), dtype=int)
    pairs = product(*(combinations(range(side), 2) for side in shape))
    for place, ((i, j), (k, m)) in zip(places(W).flat, pairs, strict=True):
        plus[i, k, j, m] = plus[j, m, i, k] = minus[i, m, j, k] = minus[j, k, i, m] = place
    size = shape[0] * shape[1]
    return (picked(W, plus.reshape(size, size)) - picked(W, minus.reshape(size, size))) / 2


def leak(W: Expr, rank: int) -> Expr:
    """A bound on that form at a unit matrix of some rank.

    The singular values of the table of minors are the σ_i σ_j for i < j, which sum to at most
    (rank - 1)/2.
    """
    return number(0) if rank < 2 else (rank - 1) * ops.NORM.unchecked(W) / 2
