"""Closed forms for the least value of a linear, quadratic or concave function over a simple set."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import product

from ... import operations as ops
from ...expr.graph import Rewriter
from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number, number, unwrapped, zero
from ...expr.sizes import ONE, Size
from ...expr.symmetry import is_symmetric
from ...operations.arithmetic import paired
from ...operations.eigenvalues import EIGENVALUES
from ...operations.entries import DIAGONAL, DIAGONAL_MATRIX
from ...operations.gathering import assembled, entries, extent, gather, places
from ...operations.leaves import eye
from ...operations.logic import TRUE, truth, where
from ...operations.norms import SINGULAR_VALUES
from ...operations.piecewise import floor, maximum, minimum
from ...operations.ranks import PINV
from ..real_form import carrier, from_carrier
from .convexity import inner_product, is_convex
from .domains import Ball, Domain, Limit, Rank
from .folding import minus, rational, scaled, times
from .logic import every, met, some
from .norms import dual_norm, gauge, is_spectral, reciprocal_exponent
from .polynomials import Affine, Quadratic, stacked

_MOST_VERTICES = 64


@dataclass(frozen=True)
class Optimum:
    """The infimum is `value` where the truth value `finite` is 1, and is -∞ elsewhere.

    `inhabited` is the truth of the set having a point, or None if that is not known. With
    multipliers in them, `value` is a bound from below wherever `finite` is 1.
    """

    value: Expr
    finite: Expr = TRUE
    inhabited: Expr | None = TRUE


def at_vertices(objective: Expr, domain: Domain) -> Optimum | None:
    """Any function on a finite set, and a concave one on a polytope."""
    if domain.variables[1:] or domain.x.complex or not (found := _vertices(domain)):
        return None
    points, inhabited, are_all = found
    if not (are_all or is_convex(-objective, domain)):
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
        ranges = [_range(domain, place) for place in range(size)]
        sides = [(low, high) for low, high, _ in ranges if low is not None and high is not None]
        if len(sides) == size:
            return list(product(*sides)), every(room for *_, room in ranges), False
    return None


def _range(domain: Domain, place: int) -> tuple[Expr | None, Expr | None, Expr]:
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


def linear(objective: Expr, domain: Domain) -> Optimum | None:
    """By the support function of the set."""
    q, x = domain.z.quadratic(objective), domain.x
    if q is None or q.H is not None or q.g is None or domain.variables[1:]:
        return None
    shaped = gather(-q.g, lambda column: column.reshape(extent(carrier(x))))
    G = from_carrier(x, shaped if carrier(x).shape else unwrapped(shaped))
    if domain.kind.symmetric and not x.complex:
        G = DIAGONAL_MATRIX(DIAGONAL(G)) if domain.kind.diagonal else (G + G.T) / 2
    found = _support(G, domain)
    return found and Optimum(q.c - found.value, found.finite, found.inhabited)


def _support(G: Expr, domain: Domain) -> Optimum | None:
    """The greatest inner product with G, which has the variable's symmetry."""
    kind, balls, ranks, size = domain.kind, domain.of(Ball), domain.of(Rank), min(extent(G))
    if not domain.only(Ball, Rank) or balls[1:] or ranks[1:] or kind.stochastic or kind.whole:
        return None
    rank = ranks[0] if ranks else Rank(size)
    if kind.orthonormal:
        return Optimum(ops.NUCLEAR.unchecked(G)) if domain.only() else None
    if not 0 < rank.most <= (size if rank.exactly else math.inf):
        return None
    if kind.semidefinite:
        top = entries(EIGENVALUES.unchecked(G))[: rank.most]
        positive = [maximum(value, 0) for value in top]
        if kind.name == "projection":
            return None if balls else Optimum(sum(top if rank.exactly else positive, number(0)))
        if not (balls or rank.exactly):
            return Optimum(number(0), truth(Relation("loewner", G, zero(G.shape))))
    if not balls or rank.exactly:
        return None
    ball = balls[0]
    if not (kind.semidefinite or ranks):
        reach = scaled(ball.radius, dual_norm(ball.norm, G))
        shift = 0 if ball.centre is None else inner_product(G, ball.centre)
        return Optimum(shift + reach, TRUE, ball.inhabited)
    if not is_spectral(ball.norm) or ball.centre is not None:
        return None
    if kind.semidefinite:
        unit = gauge(ball.norm, positive, dual=True)
        unit = unit + minimum(top[0], 0) if ball.kind == "=" else unit
    else:
        unit = gauge(ball.norm, entries(SINGULAR_VALUES.unchecked(G))[: rank.most], dual=True)
    return Optimum(scaled(ball.radius, unit), TRUE, ball.inhabited)


def on_a_space(objective: Expr, domain: Domain) -> Optimum | None:
    """A quadratic function under affine equations."""
    if not (domain.is_flat and domain.only(Affine)) or not (q := domain.z.quadratic(objective)):
        return None
    equations, inhabited = domain.equations(), TRUE
    length = objective.args[0] if objective.op is ops.POW and objective.data == Size(2) else None
    # Least squares, without squaring the condition number.
    if (
        length is not None
        and length.op is ops.FROBENIUS
        and not equations
        and (u := domain.z.affine(length.args[0]))
    ):
        missed = None if u.offset is None else u.offset - u.slope @ (PINV(u.slope) @ u.offset)
        return Optimum(number(0) if missed is None else ops.FROBENIUS(missed) ** 2)
    if equations:
        J, b = _system(equations)
        inhabited = TRUE if b is None else _spans(J, b)
        if q.H is None and q.g is None:
            return Optimum(q.c, TRUE, inhabited)
        q = _restricted(q, J, b)
    bounded = domain.signs(objective) > 0
    if q.H is None:
        flat = TRUE if q.g is None else truth(Relation("=", q.g, zero(q.g.shape)))
        return Optimum(q.c, flat, inhabited)
    convex = bounded or is_convex(objective, domain)
    finite = [TRUE if convex else truth(Relation("loewner", zero(q.H.shape), q.H))]
    if q.g is None:
        return Optimum(q.c, finite[0], inhabited)
    finite.append(TRUE if bounded or _is_invertible(q.H) else _spans(q.H, q.g))
    return Optimum(q.c - paired(q.g, PINV(q.H) @ q.g) / 4, every(finite), inhabited)


def _is_invertible(H: Expr) -> bool:
    """Whether a matrix is written as the identity times numbers that are not zero."""
    while H.op in (ops.MUL, ops.DIV, ops.NEG):
        factors = [arg for arg in H.args if not arg.shape]
        if not all(map(rational, factors)):
            return False
        (H,) = (arg for arg in H.args if arg.shape)
    return H.op is ops.EYE


def _system(equations: list[Affine]) -> tuple[Expr, Expr | None]:
    offsets = [zero((e.slope.sides[0], ONE)) if e.offset is None else e.offset for e in equations]
    homogeneous = all(equation.offset is None for equation in equations)
    return stacked([e.slope for e in equations]), None if homogeneous else stacked(offsets)


def _spans(matrix: Expr, column: Expr) -> Expr:
    """The truth of a column being in the range of a matrix."""
    return truth(ops.RANK(ops.BLOCK.unchecked(matrix, column, data=2)) <= ops.RANK(matrix))


def _restricted(q: Quadratic, J: Expr, b: Expr | None) -> Quadratic:
    """A quadratic whose least value, on the space or its sphere, is that of q where Jz + b = 0."""
    across = PINV(J) @ J
    along, g, c = eye(J.sides[1]) - across, q.g, q.c
    if b is not None:
        point = -(PINV(J) @ b)
        c = c if g is None else c + paired(g, point)
        if q.H is not None:
            pull = times(q.H, point)
            c, g = c + paired(point, pull), 2 * pull if g is None else g + 2 * pull
    # Across the solutions it is made as steep as it is anywhere, so nothing is gained there.
    H = None if q.H is None else times(along, q.H) @ along + ops.FROBENIUS(q.H) * across
    return Quadratic(H if H is None else (H + H.T) / 2, g if g is None else along @ g, c)


def on_a_sphere(objective: Expr, domain: Domain) -> Optimum | None:
    """A quadratic form on a Euclidean sphere or ball around 0, within a subspace."""
    balls, q = domain.of(Ball), domain.z.quadratic(objective)
    if not (domain.is_flat and domain.only(Ball, Affine) and len(balls) == 1 and q and q.g is None):
        return None
    ball, inhabited = balls[0], balls[0].inhabited
    if ball.centre is not None or ball.norm.op not in (ops.FROBENIUS, ops.ABS):
        return None
    if equations := domain.equations():
        J, b = _system(equations)
        if b is not None:
            return None
        q = _restricted(q, J, None)
        if ball.kind == "=":
            room = some([truth(ops.RANK(J) < J.sides[1].offset), met(ball.radius <= 0)])
            inhabited = every([inhabited, room if domain.of(Affine) else TRUE])
    if q.H is None:
        return Optimum(q.c, TRUE, inhabited)
    least = ops.EIGMIN.unchecked(q.H) if ball.kind == "=" else minimum(ops.EIGMIN.unchecked(q.H), 0)
    value = least if is_number(ball.radius, 1) else ball.radius**2 * least
    return Optimum(value if is_number(q.c, 0) else q.c + value, TRUE, inhabited)


def on_an_interval(objective: Expr, domain: Domain) -> Optimum | None:
    """A quadratic function of one real or whole number between limits."""
    q, whole = domain.z.quadratic(objective), domain.kind.whole
    if not (q and domain.z.size == ONE and (domain.is_flat or whole) and domain.only(Limit)):
        return None
    a, b = (number(0) if part is None else unwrapped(part) for part in (q.H, q.g))
    low, high, inhabited = _range(domain, 0)
    points, finite = [end for end in (low, high) if end is not None], TRUE
    if len(points) < 2 and domain.signs(objective) <= 0:
        rises = [met(b >= 0)] * (high is None) + [met(b <= 0)] * (low is None)
        finite = some([met(a > 0), every([met(a >= 0), *rises])])
    if q.H is not None:
        turn = floor(number(0.5) - b / (2 * a)) if whole else -b / (2 * a)
        turn = turn if low is None else maximum(turn, low)
        points.append(where(a > 0, turn if high is None else minimum(turn, high), [*points, 0][0]))
    return Optimum(
        minimum(a * t * t + b * t + q.c for t in points or [number(0)]), finite, inhabited
    )


def of_low_rank(objective: Expr, domain: Domain) -> Optimum | None:
    """The distance to the matrices of low rank, by the theorem of Eckart, Young and Mirsky."""
    ranks, x, kind = domain.of(Rank), domain.x, domain.kind
    if not (is_spectral(objective) and domain.only(Rank) and len(ranks) == 1):
        return None
    terms, rest = domain.terms(objective.args[0])
    if terms not in ({x: number(1)}, {x: number(-1)}) or ranks[0].exactly or ranks[0].most < 0:
        return None
    target = scaled(minus(terms[x]), rest)
    fits = not kind.symmetric or (is_symmetric(target) and not kind.diagonal)
    if kind.semidefinite:
        fits = fits and kind.name == "psd" and domain.signs(target) > 0
    if not fits or kind.orthonormal or kind.stochastic or target.complex > x.complex:
        return None
    tail = entries(SINGULAR_VALUES.unchecked(target))[ranks[0].most :]
    return Optimum(gauge(objective, tail) if tail else number(0))


CLOSED_FORMS = (at_vertices, linear, on_a_space, on_a_sphere, on_an_interval, of_low_rank)
