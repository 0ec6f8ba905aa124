"""Iterations with hundreds of digits, at which a difference quotient is as good as a derivative."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from flint import arb, arb_mat, ctx

from ...kernel import reals

_MOST_STEPS, _MOST_TRIALS, _DAMPINGS = 1000, 300, (1e-3, 1e-60, 1, 1e3)

Coordinates = arb_mat
"""A column of balls of no width."""
Objective = Callable[[Coordinates], arb]


def newton(residuals: Callable[[Coordinates], arb_mat], x: Coordinates) -> Iterator[Coordinates]:
    """Levenberg and Marquardt's steps towards a zero of a column, for as long as they gain."""
    r, identity = residuals(x), arb_mat(reals.identity(x.nrows(), x.nrows()))
    for _ in range(_MOST_STEPS):
        if not 0 < (square := _dot(r, r)) < arb("inf"):
            return
        slopes = _slopes(residuals, x, r)
        for damping in _DAMPINGS:
            normal = slopes * slopes.transpose() + identity * (damping * square)
            ahead = (x - normal.mid().solve(slopes * r, algorithm="approx")).mid()
            if _dot(there := residuals(ahead), there) < 0.8 * square:
                break
        else:
            return
        x, r = ahead, there
        yield x


def bfgs(objective: Objective, x: Coordinates, H: arb_mat, floor: int) -> Iterator[Coordinates]:
    """The iterates, from an inverse Hessian. They converge at kinks too (Lewis and Overton).

    They stop once the gain in sight is negligible beside the value, or beside a `floor` for it.
    """
    g = _gradient(objective, x, value := objective(x))
    for _ in range(_MOST_STEPS):
        direction = -(H * g).mid()
        if not (found := _wolfe(objective, x, value, direction, _dot(g, direction), floor)):
            return
        ahead, value = found
        yield ahead
        s, y = ahead - x, (following := _gradient(objective, ahead, value)) - g
        if (curvature := _dot(s, y)) > 0:
            u = (s * ((1 + _dot(y, H * y) / curvature) / 2) - H * y) / curvature
            H = (H + s * u.transpose() + u * s.transpose()).mid()
        x, g = ahead, following


def _slopes(function: Callable[[Coordinates], arb_mat], x: Coordinates, value: arb_mat) -> arb_mat:
    """A row for each coordinate."""
    rows = []
    for place, entry in enumerate(x.entries()):
        moved, h = arb_mat(x), ((1 + abs(entry)) * arb(2) ** -(ctx.prec // 2)).mid()
        moved[place, 0] = (entry + h).mid()
        rows.append(((function(moved) - value) / h).entries())
    return arb_mat(rows).mid()


def _gradient(objective: Objective, x: Coordinates, value: arb) -> Coordinates:
    return _slopes(lambda x: arb_mat([[objective(x)]]), x, arb_mat([[value]]))


def _wolfe(
    objective: Objective, x: Coordinates, value: arb, direction: Coordinates, slope: arb, floor: int
) -> tuple[Coordinates, arb] | None:
    """A point along a direction that is lower, and where the fall has slowed, with its value."""
    little = arb(2) ** -(ctx.prec // 4)
    if not -arb("inf") < slope < -(abs(value) + floor) * little:
        return None
    short, long, step, found = arb(0), None, arb(1), None
    for _ in range(_MOST_TRIALS):
        there = objective(ahead := (x + step * direction).mid())
        if there < value + 1e-4 * step * slope:
            found, short, h = (ahead, there), step, step * little
            if objective((ahead + h * direction).mid()) - there >= h * slope / 2:
                break
        else:
            long = step
        step = 4 * step if long is None else ((short + long) / 2).mid()
    return found


def _dot(u: Coordinates, v: Coordinates) -> arb:
    product: arb = (u.transpose() * v)[0, 0].mid()
    return product
