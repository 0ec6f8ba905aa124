"""Least values at the vertices of a polytope."""

from __future__ import annotations

from itertools import product

from ....expr.graph import Rewriter, walk
from ....expr.nodes import Expr, Relation
from ....expr.operands import number
from ....operations.gathering import assembled, extent, places
from ....operations.logic import TRUE, truth
from ....operations.piecewise import floor, maximum, minimum
from ..convexity import is_convex
from ..domains import Ball, Domain, Limit
from ..folding import minus
from ..logic import every, met
from ..norms import is_spectral, reciprocal_exponent
from .optimum import Optimum

_MOST_VERTICES = 64


def at_vertices(objective: Expr, domain: Domain) -> Optimum | None:
    """Any function on a finite set, and a concave one on a polytope."""
    if domain.variables[1:] or domain.x.complex or not (found := _vertices(domain)):
        return None
    points, inhabited, are_all = found
    if not (are_all or is_convex(-objective, domain)):
        return None
    # One point without a value would leave the least of them all without one.
    if are_all and any(domain.z.depends(truth(n.op.domain(n))) for n in walk([objective])):
        return None
    x = domain.x
    values = (assembled(point, like=x) if x.shape else point[0] for point in points)
    return Optimum(minimum(Rewriter({x: value})(objective) for value in values), TRUE, inhabited)


def _vertices(domain: Domain) -> tuple[list[tuple[Expr, ...]], Expr, bool] | None:
    """Their entries, the truth of the set having a point, and whether it has no others."""
    x, kind, balls = domain.x, domain.kind, domain.of(Ball)
    size, signs = places(x).size, (number(1), number(-1))
    if kind.whole:
        bounded = not domain.given and None not in (x.data.low, x.data.high)
        count = int(x.data.high - x.data.low) + 1 if bounded else 0
        few = range(count if count <= _MOST_VERTICES else 0)
        return ([(number(x.data.low + i),) for i in few], TRUE, True) if few else None
    if kind.orthonormal and size == 1 and domain.only():
        return [(sign,) for sign in signs], TRUE, True
    if kind.stochastic and domain.only():
        width = size if kind.name == "simplex" else extent(x)[1]
        if width ** (size // width) > _MOST_VERTICES:
            return None
        rows = [tuple(number(int(i == j)) for j in range(width)) for i in range(width)]
        return [sum(choice, ()) for choice in product(rows, repeat=size // width)], TRUE, width == 1
    if not domain.is_flat or kind.symmetric:
        return None
    if domain.only(Ball) and len(balls) == 1 and balls[0].centre is None:
        ball, share = balls[0], reciprocal_exponent(balls[0].norm)
        ends = (ball.radius, minus(ball.radius))
        if size == 1 or (share == 1 and not is_spectral(ball.norm)):
            points = [
                tuple(r if i == j else number(0) for j in range(size))
                for i in range(size)
                for r in ends
            ]
            return points, ball.inhabited, size == 1 and ball.kind == "="
        if share == 0 and not is_spectral(ball.norm) and 2**size <= _MOST_VERTICES:
            return list(product(ends, repeat=size)), ball.inhabited, False
    if domain.only(Limit) and 2**size <= _MOST_VERTICES:
        ranges = [interval(domain, place) for place in range(size)]
        sides = [(low, high) for low, high, _ in ranges if low is not None and high is not None]
        if len(sides) == size:
            return list(product(*sides)), every(room for *_, room in ranges), False
    return None


def interval(domain: Domain, place: int) -> tuple[Expr | None, Expr | None, Expr]:
    """The ends of an entry's interval, and the truth of there being a point between them."""
    limits = [limit for limit in domain.of(Limit) if limit.place == place]
    if domain.kind.whole:
        limits = [_rounded_inwards(limit) for limit in limits]
    lows, highs = ([limit for limit in limits if limit.lower == side] for side in (True, False))
    room = (
        met(Relation("<" if low.strict or high.strict else "<=", low.value, high.value))
        for low, high in product(lows, highs)
    )
    return (
        maximum(low.value for low in lows) if lows else None,
        minimum(high.value for high in highs) if highs else None,
        every(room),
    )


def _rounded_inwards(limit: Limit) -> Limit:
    """The same limit on a whole number, as one that is reached."""
    value = minus(limit.value) if limit.lower else limit.value
    most = -floor(minus(value)) - 1 if limit.strict else floor(value)
    return Limit(limit.place, minus(most) if limit.lower else most, limit.lower, strict=False)
