"""The conditions under which some member of a class takes given values at given points.

For functions they are those of Taylor, Hendrickx and Glineur (Math. Program. 161, 2017, and SIAM
J. Optim. 27, 2017), and for a minimiser without convexity of Drori and Shamir (ICML 2020). For
operators they are the theorems of Kirszbraun and Minty.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from ..expr.leaves import Notation
from ..expr.nodes import Expr, Relation
from ..expr.operands import is_number, number, zero
from ..operations import NAMED, NEG
from ..operations import unknowns as ops
from ..operations.leaves import unnamed
from ..operations.logic import where
from ..operations.norms import FROBENIUS
from ..operations.piecewise import length
from ..operations.relations import Eq
from ..operations.traces import inner
from ..operations.unknowns import Unknown

_BARS = Notation("‖#1‖", r"\left\lVert #1 \right\rVert")


@dataclass(frozen=True)
class Sample:
    """What is known at one point: a subgradient, a normal to a set, or an operator's image."""

    point: Expr
    slope: Expr
    value: Expr
    """A function's value, and for any other unknown 0."""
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
    value = ops.VALUE(unknown, point) if Unknown.of(unknown).kind == "function" else number(0)
    return Sample(point, slope, value, least=question.op is ops.ARGMIN)


def curvatures(f: Unknown) -> tuple[Expr | None, Expr | None]:
    """The bounds on a function's curvature, from below and from above."""
    least, most = f.constant("strongly_convex"), f.constant("smooth")
    return -most if least is None and most is not None else least, most


def bounded_slope(f: Unknown, a: Sample) -> Relation:
    """What one sample of a Lipschitz function meets."""
    return square(a.slope) <= f.given("lipschitz") ** 2


def _above_tangent(f: Unknown, a: Sample, b: Sample) -> tuple[Expr, Expr]:
    """The least that f(a) can be, given b, and how far the slopes differ beyond the least."""
    u, v = a.point - b.point, a.slope - b.slope
    least, tangent = curvatures(f)[0], b.value + inner(b.slope, u)
    assert least is not None
    return (tangent, v) if is_number(least, 0) else (tangent + least / 2 * square(u), v - least * u)


def lower_bound(f: Unknown, a: Sample, b: Sample) -> Relation:
    return _above_tangent(f, a, b)[0] <= a.value


def upper_bound(f: Unknown, a: Sample, b: Sample) -> Relation:
    u = a.point - b.point
    return a.value <= b.value + inner(b.slope, u) + f.given("smooth") / 2 * square(u)


def smooth_interpolation(f: Unknown, a: Sample, b: Sample) -> Relation:
    (below, v), (least, most) = _above_tangent(f, a, b), curvatures(f)
    assert least is not None
    assert most is not None
    return square(v) <= 2 * (most if is_number(least, 0) else most - least) * (a.value - below)


def monotone_slopes(f: Unknown, a: Sample, b: Sample) -> Relation:
    """The interpolation inequalities in both orders, added up, which leaves no values."""
    u, v, (least, most) = a.point - b.point, a.slope - b.slope, curvatures(f)
    beyond = v if least is None or is_number(least, 0) else v - least * u
    return inner(beyond, u if most is None else most * u - v) >= 0


def minimum(f: Unknown, a: Sample, b: Sample) -> Relation:
    return b.value <= a.value


def smooth_minimum(f: Unknown, a: Sample, b: Sample) -> Relation:
    return square(a.slope) <= 2 * f.given("smooth") * (a.value - b.value)


def lipschitz_values(f: Unknown, a: Sample, b: Sample) -> Relation:
    return a.value - b.value <= f.given("lipschitz") * _length(a.point - b.point)


def obtuse_angle(C: Unknown, a: Sample, b: Sample) -> Relation:
    return inner(b.slope, a.point - b.point) <= 0


def lipschitz(T: Unknown, a: Sample, b: Sample) -> Relation:
    return square(a.slope - b.slope) <= T.given("lipschitz") ** 2 * square(a.point - b.point)


def monotone(T: Unknown, a: Sample, b: Sample) -> Relation:
    mu, u = T.given("monotone"), a.point - b.point
    return (mu if is_number(mu, 0) else mu * square(u)) <= inner(u, a.slope - b.slope)


def cocoercive(T: Unknown, a: Sample, b: Sample) -> Relation:
    v = a.slope - b.slope
    return T.given("cocoercive") * square(v) <= inner(a.point - b.point, v)


Law = Callable[[Unknown, Sample, Sample], Relation]


def laws(unknown: Unknown, least: bool) -> list[Law]:
    """What two samples of every member meet, given whether the second is a minimiser."""
    has = unknown.words
    if unknown.kind == "set":
        return [obtuse_angle, monotone_slopes]
    if unknown.kind == "operator":
        return [law for law in (lipschitz, monotone, cocoercive) if law.__name__ in has]
    smooth, convex = "smooth" in has, "strongly_convex" in has
    applies: dict[Law, bool] = {
        smooth_interpolation: smooth,
        lower_bound: smooth or convex,
        upper_bound: smooth,
        monotone_slopes: smooth or convex,
        minimum: least and not convex,
        smooth_minimum: least and smooth and not convex,
        lipschitz_values: "lipschitz" in has,
    }
    return [law for law, it_does in applies.items() if it_does]


def essential_laws(unknown: Unknown, least: bool) -> list[Law]:
    """Those that the others do not imply, along with `bounded_slope`."""
    low, high = map(_number, curvatures(unknown))
    implied: set[Law] = {upper_bound, monotone_slopes}
    implied |= {lower_bound} if low is not None and high is not None and low < high else set()
    implied |= {lipschitz_values} if "strongly_convex" in unknown.words else set()
    return [law for law in laws(unknown, least) if law not in implied]


def alone(unknown: Unknown, a: Sample) -> list[Relation]:
    """The conditions on one sample."""
    bounded = unknown.kind == "function" and "lipschitz" in unknown.words
    return [bounded_slope(unknown, a)] if bounded else []


def between(unknown: Unknown, a: Sample, b: Sample) -> list[Relation]:
    """The conditions on two samples. For an operator their order does not matter."""
    return [law(unknown, a, b) for law in essential_laws(unknown, b.least)]


def same_where_equal(a: Sample, b: Sample, first: Expr, second: Expr) -> Relation:
    """That two answers agree if the points do, as a comparison that has room when they do not."""
    return where(Eq(a.point, b.point), length(first - second), -1) <= 0


def square(vector: Expr) -> Expr:
    """The squared length."""
    return _length(vector) ** 2


def _length(vector: Expr) -> Expr:
    """The Frobenius norm is the quickest to evaluate, and for a vector it needs no subscript."""
    return NAMED.unchecked(FROBENIUS.unchecked(vector), vector, data=_BARS)


def _number(expr: Expr | None) -> Fraction | None:
    if expr is not None and expr.op is NEG and (value := _number(expr.args[0])) is not None:
        return -value
    value = None if expr is None else unnamed(expr).data
    return value if isinstance(value, Fraction) else None
