"""Order, absolute values, maxima and minima, and whole numbers."""

from __future__ import annotations

from ... import operations as ops
from ...expr.graph import walk
from ...expr.nodes import Expr, Relation
from ...expr.sizes import Compound, Size
from ...operations.logic import ANY, holds, truth
from ...operations.relations import Eq
from ..proofs.limits import require
from .registry import Inference, Real, fact, given


def _one_of(node: Expr, *values: Expr) -> Relation:
    return holds(ANY.unchecked(*(truth(Eq(node, value)) for value in values)))


@fact("its sign, as it is not zero")
def positive_unless_zero(x: Real) -> Inference:
    return given(x >= 0, x**2 > 0, then=x > 0)


@fact("comparing the squares")
def root_of_inequality(a: Real, b: Real) -> Inference:
    return given(b >= 0, a**2 <= b**2, then=a <= b)


@fact("comparing the squares")
def root_of_strict_inequality(a: Real, b: Real) -> Inference:
    return given(b >= 0, a**2 < b**2, then=a < b)


@fact("the definition of the absolute value")
def absolute_above(x: Real) -> Relation:
    return x <= abs(x)


@fact("the definition of the absolute value")
def absolute_below(x: Real) -> Relation:
    return -x <= abs(x)


@fact("the definition of the absolute value")
def absolute_of_positive(x: Real) -> Inference:
    return given(x >= 0, then=Eq(abs(x), x))


@fact("the definition of the absolute value")
def absolute_cases(x: Real) -> Relation:
    return _one_of(abs(x), x, -x)


@fact("the definition of the maximum")
def maximum_above(place: int, *terms: Real) -> Relation:
    require(terms, "a maximum is of nothing")
    return terms[place % len(terms)] <= ops.MAX(*terms)


@fact("the definition of the maximum")
def maximum_below(bound: Real, *terms: Real) -> Inference:
    require(terms, "a maximum is of nothing")
    return given(*(term <= bound for term in terms), then=ops.MAX(*terms) <= bound)


@fact("the definition of the maximum")
def maximum_cases(*terms: Real) -> Relation:
    require(terms, "a maximum is of nothing")
    return _one_of(ops.MAX(*terms), *terms)


@fact("the definition of the minimum")
def minimum_below(place: int, *terms: Real) -> Relation:
    require(terms, "a minimum is of nothing")
    return ops.MIN(*terms) <= terms[place % len(terms)]


@fact("the definition of the minimum")
def minimum_cases(*terms: Real) -> Relation:
    require(terms, "a minimum is of nothing")
    return _one_of(ops.MIN(*terms), *terms)


@fact("the definition of the minimum")
def least_size(size: Size) -> Relation:
    def written_out(node: Size) -> Expr:
        total = Expr(ops.SIZE, data=node)
        for dim, count in node.terms:
            if isinstance(dim, Compound) and dim.function == "min":
                least = ops.MIN(*(Expr(ops.SIZE, data=part) for part in dim.parts))
                total += count * (least - Expr(ops.SIZE, data=Size.of(dim)))
        return total

    return Eq(Expr(ops.SIZE, data=size), written_out(size))


@fact("the definition of the floor")
def floor_below(x: Real) -> Relation:
    return ops.FLOOR(x) <= x


@fact("the definition of the floor")
def floor_above(x: Real) -> Relation:
    return x < ops.FLOOR(x) + 1


@fact("the gap between whole numbers")
def whole_numbers(m: Real, n: Real) -> Inference:
    def parts(node: Expr) -> tuple[Expr, ...]:
        power = node.op is ops.POW and not node.data.terms and node.data.offset >= 0
        closed = power or node.op in (ops.ADD, ops.SUB, ops.NEG, ops.MUL)
        return node.args if closed and not node.complex and node.shape is None else ()

    def is_whole(node: Expr) -> bool:
        integer = node.op is ops.NUMBER and node.data.denominator == 1
        return bool(integer or parts(node) or node.op in (ops.SIZE, ops.FLOOR))

    doubtful = (node for node in walk([m, n], children=parts) if not is_whole(node))
    return given(m < n, *(Eq(ops.FLOOR(node), node) for node in doubtful), then=m + 1 <= n)
