"""Least values of quadratic functions."""

from __future__ import annotations

from .... import operations as ops
from ....expr.nodes import Expr, Relation
from ....expr.operands import is_number, number, unwrapped, zero
from ....expr.sizes import ONE, Size
from ....operations.arithmetic import paired
from ....operations.leaves import eye
from ....operations.logic import TRUE, truth, where
from ....operations.p_norms import norm
from ....operations.piecewise import floor, maximum, minimum
from ....operations.ranks import PINV
from ..convexity import is_convex
from ..domains import Ball, Domain, Limit
from ..folding import rational, times
from ..logic import every, met, some
from ..polynomials import Affine, Quadratic, stacked
from .optimum import Optimum
from .polytopes import interval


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
        if q.H is None:
            level = TRUE if q.g is None else _spans(J.T, q.g)
            return Optimum(_restricted(q, J, b).c, level, inhabited)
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
    g = g if g is None else along @ g
    if q.H is None:
        return Quadratic(None, g, c)
    # Across the solutions it is made as steep as it is anywhere, so nothing is gained there. That
    # factor is rational, since balls cannot show that a matrix is singular.
    H = times(along, q.H) @ along + J.sides[1].offset * norm(q.H, "max") * across
    return Quadratic((H + H.T) / 2, g, c)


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
    low, high, inhabited = interval(domain, 0)
    points, finite = [end for end in (low, high) if end is not None], TRUE
    if len(points) < 2 and domain.signs(objective) <= 0:
        rises = [met(b >= 0)] * (high is None) + [met(b <= 0)] * (low is None)
        finite = some([met(a > 0), every([met(a >= 0), *rises])])
    if q.H is not None:
        turn = floor(number(0.5) - b / (2 * a)) if whole else -b / (2 * a)
        turn = turn if low is None else maximum(turn, low)
        points.append(
            where(a > 0, turn if high is None else minimum(turn, high), [*points, number(0)][0])
        )
    return Optimum(
        minimum(a * t * t + b * t + q.c for t in points or [number(0)]), finite, inhabited
    )
