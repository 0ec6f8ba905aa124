"""The conditions under which some member of a class takes given values at given points.

For functions they are those of Taylor, Hendrickx and Glineur (Math. Program. 161, 2017, and SIAM
J. Optim. 27, 2017), and for a minimiser without convexity of Drori and Shamir (ICML 2020). For
operators they are the theorems of Kirszbraun and Minty.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from ..expr.nodes import Expr, Relation
from ..expr.operands import is_number, zero
from ..operations import unknowns as ops
from ..operations.logic import where
from ..operations.norms import FROBENIUS
from ..operations.relations import Eq
from ..operations.traces import inner
from ..operations.unknowns import Unknown


@dataclass(frozen=True)
class Sample:
    """What is known at one point: a subgradient, a normal to a set, or an operator's image."""

    point: Expr
    slope: Expr
    value: Expr | None = None
    least: bool = False
    """Whether the point is a global minimiser."""


def sample(question: Expr) -> Sample:
    """The sample that a question other than a function's value gives, by its definition."""
    unknown, *given = question.args
    if question.op in (ops.GRADIENT, ops.IMAGE):
        point, slope = given[0], question
    elif question.op is ops.PROX:
        point, slope = question, (given[0] - question) / given[1]
    elif question.op is ops.PROJECT:
        point, slope = question, given[0] - question
    else:
        point, slope = question, question if question.op is ops.FIXED_POINT else zero(unknown.shape)
    value = ops.VALUE(unknown, point) if Unknown.of(unknown).kind == "function" else None
    return Sample(point, slope, value, least=question.op is ops.ARGMIN)


def curvatures(f: Unknown) -> tuple[Expr | None, Expr | None]:
    """The bounds on a function's curvature, from below and from above."""
    least, most = f.constant("strongly_convex"), f.constant("smooth")
    return -most if least is None and most is not None else least, most


def alone(unknown: Unknown, a: Sample) -> list[Relation]:
    """What one sample of every member meets."""
    G = unknown.constant("lipschitz") if unknown.kind == "function" else None
    return [] if G is None else [square(a.slope) <= G**2]


def between(unknown: Unknown, a: Sample, b: Sample) -> list[Relation]:
    """What two samples of every member meet. For an operator their order does not matter."""
    u, v = a.point - b.point, a.slope - b.slope
    if unknown.kind == "set":
        return [inner(b.slope, u) <= 0]
    if unknown.kind == "operator":
        rules = {
            "lipschitz": lambda L: square(v) <= L**2 * square(u),
            "monotone": lambda mu: _times(mu, square(u)) <= inner(u, v),
            "cocoercive": lambda beta: beta * square(v) <= inner(u, v),
        }
        return [rules[word](constant) for word, constant in unknown.properties]  # type: ignore[no-untyped-call]
    assert a.value is not None
    assert b.value is not None
    (least, most), G = curvatures(unknown), unknown.constant("lipschitz")
    found = [] if least is None else curved(a, b, least, most)
    if unknown.constant("strongly_convex") is None:
        if b.least:
            found += [b.value <= a.value]
            found += [] if most is None else [square(a.slope) <= 2 * most * (a.value - b.value)]
        found += [] if G is None else [a.value - b.value <= G * FROBENIUS(u)]
    return found


def curved(a: Sample, b: Sample, least: Expr, most: Expr | None) -> list[Relation]:
    """That f(a) is far enough above the tangent at b, for curvatures from `least` to `most`."""
    assert a.value is not None
    assert b.value is not None
    u, v = a.point - b.point, a.slope - b.slope
    below = b.value + inner(b.slope, u)
    if not is_number(least, 0):
        below, v = below + least / 2 * square(u), v - least * u
    if most is None:
        return [below <= a.value]
    spread = most if is_number(least, 0) else most - least
    smooth = square(v) <= 2 * spread * (a.value - below)
    # It implies the plain bound, unless the two curvatures are equal.
    low, high = _number(least), _number(most)
    return (
        [smooth]
        if low is not None and high is not None and low < high
        else [smooth, below <= a.value]
    )


def same_where_equal(a: Sample, b: Sample, first: Expr, second: Expr) -> Relation:
    """That two answers agree if the points do, as a comparison that has room when they do not."""
    gap = FROBENIUS(first - second) if first.shape else abs(first - second)
    return where(Eq(a.point, b.point), gap, -1) <= 0


def square(vector: Expr) -> Expr:
    """The squared length."""
    return FROBENIUS.unchecked(vector) ** 2


def _times(factor: Expr, value: Expr) -> Expr:
    return factor if is_number(factor, 0) else factor * value


def _number(expr: Expr) -> Fraction | None:
    if expr.op.name == "NEG" and (value := _number(expr.args[0])) is not None:
        return -value
    return expr.data if isinstance(expr.data, Fraction) else None
