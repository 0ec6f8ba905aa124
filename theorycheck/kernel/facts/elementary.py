"""Exponentials, logarithms, powers, sines and cosines of real numbers."""

from __future__ import annotations

from ... import operations as ops
from ...expr.graph import fold
from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number, number
from ...expr.sizes import ONE, Size
from ...operations.elementary import exp, log, sqrt
from ...operations.logic import iff
from ...operations.powers import REAL_POWER
from ...operations.relations import Eq
from ...operations.trigonometry import COS, SIN, cos, pi, sin
from ..proofs.conditions import not_negative
from .registry import Inference, Real, fact, given


def expanded_logarithm(product: Expr) -> tuple[list[Relation], Expr]:
    """That each factor is positive, and then the logarithm of a product, term by term."""
    premises = []

    def factors(node: Expr) -> tuple[Expr, ...]:
        real = not any(arg.complex or arg.shape for arg in node.args)
        return node.args if real and node.op in (ops.MUL, ops.DIV, ops.POW) else ()

    def rule(node: Expr, *logs: Expr) -> Expr:
        if logs and node.op is ops.POW:
            return (ops.SIZE(data=node.data) if node.data.terms else node.data.offset) * logs[0]
        if logs and node.op is ops.DIV and is_number(logs[0], 0):
            return -logs[1]
        if logs:
            return logs[0] + logs[1] if node.op is ops.MUL else logs[0] - logs[1]
        if node.op is ops.EXP:
            return node.args[0]
        base = node.args[0] if node.op in (REAL_POWER, ops.SQRT) else node
        premises.append(base > 0)
        if node.op is REAL_POWER:
            return node.args[1] * log(base)
        return (
            log(base) / 2 if node.op is ops.SQRT else number(0) if is_number(base, 1) else log(base)
        )

    return premises, fold(product, rule, children=factors)


@fact("the laws of logarithms")
def logarithm_of_product(x: Real, product: Real) -> Inference:
    premises, expansion = expanded_logarithm(product)
    return given(Eq(x, product), *premises, then=Eq(log(x), expansion))


@fact("the laws of exponents")
def equal_logarithms(a: Real, b: Real) -> Inference:
    (first, left), (second, right) = map(expanded_logarithm, (a, b))
    return given(Eq(left, right), *first, *second, then=Eq(a, b))


@fact("monotonicity of the logarithm")
def order_of_logarithms(a: Real, b: Real) -> Inference:
    return given(a > 0, b > 0, then=iff(a <= b, log(a) <= log(b)))


@fact("concavity of the logarithm")
def tangent_of_logarithm(x: Real) -> Relation:
    return log(x) <= x - 1


@fact("convexity of the exponential")
def tangent_of_exponential(x: Real) -> Relation:
    return 1 + x <= exp(x)


@fact("positivity of the exponential", defines=ops.EXP)
def positive_exponential(x: Real) -> Relation:
    return exp(x) > 0


@fact("positivity of a power")
def positive_power(x: Real, y: Real) -> Inference:
    return given(x > 0, then=REAL_POWER(x, y) > 0)


@fact("positivity of a power")
def positive_whole_power(x: Real, n: Size) -> Inference:
    return given(x > 0, then=ops.POW(x, data=n) > 0)


@fact("the definition of a power")
def whole_power(x: Real, n: Size) -> Relation:
    return Eq(ops.POW(x, data=n), REAL_POWER(x, ops.SIZE(data=n)))


@fact("the definition of a power")
def one_more_factor(x: Real, n: Size) -> Inference:
    return given(not_negative(n), then=Eq(ops.POW(x, data=n + ONE), x * ops.POW(x, data=n)))


@fact("the definition of a power")
def power_of_zero(x: Real, y: Real) -> Inference:
    return given(Eq(x, 0), y > 0, then=Eq(REAL_POWER(x, y), 0))


@fact("the laws of exponents")
def power_of_sum(x: Real, y: Real, a: Real, b: Real) -> Inference:
    return given(Eq(y, a + b), then=Eq(REAL_POWER(x, y), REAL_POWER(x, a) * REAL_POWER(x, b)))


@fact("the laws of exponents")
def absolute_power(x: Real, y: Real) -> Inference:
    return given(x <= 0, then=Eq(abs(REAL_POWER(x, y)), REAL_POWER(-x, y)))


@fact("the definition of a root")
def root_of_square(x: Real, root: Real) -> Inference:
    return given(Eq(x, root**2), root >= 0, then=Eq(sqrt(x), root))


@fact("Pythagoras' identity", defines=SIN)
def unit_circle(x: Real) -> Relation:
    return Eq(sin(x) ** 2 + cos(x) ** 2, 1)


@fact("the range of the cosine", defines=COS)
def bounded_cosine(x: Real) -> Relation:
    return cos(x) ** 2 <= 1


@fact("the sign of the sine")
def sign_of_sine(x: Real) -> Inference:
    return given(x >= 0, x <= pi, then=sin(x) >= 0)


@fact("the sign of the sine")
def positive_sine(x: Real) -> Inference:
    return given(x > 0, x < pi, then=sin(x) > 0)


@fact("the addition formula")
def sine_of_difference(x: Real, y: Real) -> Relation:
    return Eq(sin(x - y), sin(x) * cos(y) - cos(x) * sin(y))


@fact("the addition formula")
def cosine_of_difference(x: Real, y: Real) -> Relation:
    return Eq(cos(x - y), cos(x) * cos(y) + sin(x) * sin(y))
