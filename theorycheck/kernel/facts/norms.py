"""Norms of singular values. A fact about each of them takes its place `p` in `GAUGES`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import add, matmul, mul
from typing import NamedTuple

from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number, number
from ...expr.operation import Operation
from ...expr.sizes import Size
from ...operations import (
    BLOCK,
    FROBENIUS,
    MUL,
    NEG,
    NORM,
    NUCLEAR,
    NUMBER,
    POW,
    RANK,
    SIZE,
    SVMIN,
    ZEROS,
)
from ...operations.complexes import conj
from ...operations.entries import SLICE
from ...operations.inverses import det, inv
from ...operations.leaves import eye
from ...operations.ranks import PINV, pinv
from ...operations.relations import Eq
from ...operations.traces import trace
from ..proofs.conditions import is_evident, not_negative
from ..proofs.limits import require
from .registry import SORTS, Inference, Matrix, Real, Scalar, Square, fact, given
from .sources import BHATIA, TOPICS

GAUGES = (SVMIN, NORM, FROBENIUS, NUCLEAR)
"""Each is at most the next. All but the first are norms."""


class Multiple(NamedTuple):
    """A matrix, times a sign and a weight that is not negative."""

    sign: int
    weight: Expr
    matrix: Expr

    def weighing(self, size: Expr) -> Expr:
        """The weight times something."""
        return size if is_number(self.weight, 1) else self.weight * size


def multiples(terms: Sequence[Expr]) -> tuple[Expr, list[Multiple], list[Relation]]:
    """Of terms that are written `a * X` or `(-a) * X`: their sum, their parts, and each 0 ≤ a."""
    require(terms and all(term.op is MUL for term in terms), "a term is no multiple of a matrix")
    total, parts = None, []
    for factor, matrix in (term.args for term in terms):
        require(SORTS["Real"](factor) and matrix.shape, "a weight is not real")
        sign, weight = (-1, factor.args[0]) if factor.op is NEG else (1, factor)
        parts.append(Multiple(sign, weight, matrix))
        term = parts[-1].weighing(matrix)
        if total is None:
            total = term if sign > 0 else -term
        else:
            total = total + term if sign > 0 else total - term
    assert total is not None
    weights = (part.weight for part in parts)
    return total, parts, [a >= 0 for a in weights if a.op is not NUMBER or a.data < 0]


def _gauge(p: int, least: int = 0) -> Operation:
    require(least <= p < len(GAUGES), "there is no such norm")
    return GAUGES[p]


def not_wide(rows: Size, columns: Size) -> list[Relation]:
    """The premise, if one is needed, that there are no more columns than rows."""
    return [] if is_evident(rows - columns) else [not_negative(rows - columns)]


@fact("the triangle inequality", source=TOPICS)
def triangle(p: int, *terms: Matrix) -> Inference:
    """For the least singular value, all terms but the first count by their spectral norms."""
    total, (first, *rest), premises = multiples(terms)
    others = (part.weighing(_gauge(p or 1)(part.matrix)) for part in rest)
    bound = reduce(add, others, first.weighing(_gauge(p)(first.matrix)))
    return given(*premises, then=_gauge(p)(total) <= bound)


@fact("homogeneity")
def scaling(p: int, term: Matrix) -> Inference:
    total, (part,), premises = multiples([term])
    return given(*premises, then=Eq(_gauge(p)(total), part.weighing(_gauge(p)(part.matrix))))


@fact("homogeneity")
def homogeneity(p: int, c: Scalar, A: Matrix) -> Relation:
    return Eq(_gauge(p)(c * A), abs(c) * _gauge(p)(A))


@fact("invariance under transposition")
def transposition(p: int, how: int, A: Matrix) -> Relation:
    require(1 <= how <= 3, "there is no such variant of a matrix")
    return Eq(_gauge(p)((A.T, conj(A), A.H)[how - 1]), _gauge(p)(A))


@fact("the norm of the identity")
def norm_of_identity(p: int, n: Size) -> Relation:
    return Eq(_gauge(p)(eye(n)) ** (1 + (p == 2)), SIZE(data=n) if p >= 2 else 1)


@fact("the order of the Schatten norms")
def schatten_order(p: int, A: Matrix) -> Relation:
    return _gauge(p)(A) <= _gauge(p + 1)(A)


@fact("the Cauchy-Schwarz inequality for singular values")
def norm_by_rank(p: int, A: Matrix) -> Relation:
    return _gauge(p + 1)(A) ** 2 <= RANK(A) * _gauge(p, 1)(A) ** 2


@fact("Hölder's inequality for singular values")
def interpolation(A: Matrix) -> Relation:
    return FROBENIUS(A) ** 2 <= NORM(A) * NUCLEAR(A)


@fact("the bound on a trace", source=TOPICS)
def trace_by_norm(A: Square) -> Relation:
    return abs(trace(A)) <= NUCLEAR(A)


@fact("Hölder's inequality for matrices", source=BHATIA)
def norm_of_product(first: int, second: int, *factors: Matrix) -> Relation:
    """Each of the two places that is a factor's moves it, and the product, on to the next norm."""
    steps = [(place == first) + (place == second) for place in range(len(factors))]
    require(factors, "a product is empty")
    bounds = (GAUGES[1 + step](factor) for step, factor in zip(steps, factors, strict=True))
    return GAUGES[1 + sum(steps)](reduce(matmul, factors)) <= reduce(mul, bounds)


def _applied(A: Expr, X: Expr, on_the_right: int) -> tuple[Expr, list[Relation], list[Relation]]:
    """AX, that A is not wide, and that X is not unless A is square; or the transpose of all."""
    step = -1 if on_the_right else 1
    narrow = not_wide(*X.sides[::step]) * (A.sides[0] != A.sides[1])
    return X @ A if on_the_right else A @ X, not_wide(*A.sides[::step]), narrow


@fact("the least stretch of a product", source=TOPICS)
def least_stretch(p: int, on_the_right: int, A: Matrix, X: Matrix) -> Inference:
    product, tall, narrow = _applied(A, X, on_the_right)
    return given(*tall, *narrow * (p == 0), then=SVMIN(A) * _gauge(p)(X) <= _gauge(p)(product))


@fact("the greatest stretch of a product", source=TOPICS)
def greatest_stretch(on_the_right: int, A: Matrix, X: Matrix) -> Inference:
    product, tall, _ = _applied(A, X, on_the_right)
    return given(*tall, then=SVMIN(product) <= NORM(A) * SVMIN(X))


@fact("the norm of a Gram matrix")
def norm_of_gram(A: Matrix) -> Relation:
    return Eq(NORM(A.H @ A), NORM(A) ** 2)


@fact("submultiplicativity")
def norm_of_power(bound: Real, A: Square, k: Size) -> Inference:
    return given(NORM(A) <= bound, not_negative(k), then=NORM(POW(A, data=k)) <= POW(bound, data=k))


@fact("the norm of an inverse")
def norm_of_inverse(swapped: int, A: Square) -> Relation:
    return Eq(NORM(A) * SVMIN(inv(A)) if swapped else NORM(inv(A)) * SVMIN(A), 1)


@fact("the norm of an inverse")
def norm_of_pseudoinverse(A: Matrix) -> Relation:
    return NORM(pinv(A)) * SVMIN(A) <= 1


@fact("full column rank", defines=PINV)
def pinv_on_the_left(A: Matrix) -> Inference:
    return given(*not_wide(*A.sides), SVMIN(A) > 0, then=Eq(pinv(A) @ A, eye(A.sides[1])))


@fact("full row rank", defines=PINV)
def pinv_on_the_right(A: Matrix) -> Inference:
    return given(*not_wide(*A.sides[::-1]), SVMIN(A) > 0, then=Eq(A @ pinv(A), eye(A.sides[0])))


@fact("the distance to the singular matrices")
def invertible_by_svmin(A: Square) -> Inference:
    return given(SVMIN(A) > 0, then=abs(det(A)) > 0)


@fact("the norm of a submatrix", source=TOPICS)
def submatrix(p: int, A: Matrix, top: Size, rows: Size, left: Size, columns: Size) -> Relation:
    return _gauge(p, 1)(SLICE(A, data=((top, rows), (left, columns)))) <= _gauge(p)(A)


def _assembled(per_row: int, blocks: Sequence[Expr]) -> tuple[Expr, dict[tuple[int, int], Expr]]:
    """A block matrix, and those of its blocks that are not written as zero, by row and column."""
    require(per_row > 0 and blocks and not len(blocks) % per_row, "blocks do not fit")
    cells = {divmod(place, per_row): block for place, block in enumerate(blocks)}
    fit = (b.sides == (cells[i, 0].sides[0], cells[0, j].sides[1]) for (i, j), b in cells.items())
    require(all(fit), "blocks do not fit")
    return BLOCK(*blocks, data=per_row), {at: b for at, b in cells.items() if b.op is not ZEROS}


@fact("the norm of a block matrix")
def norm_of_blocks(p: int, per_row: int, *blocks: Matrix) -> Relation:
    (whole, cells), power = _assembled(per_row, blocks), 1 + (p < 3)
    sizes = (_gauge(p, 1)(block) ** power for block in cells.values())
    return _gauge(p, 1)(whole) ** power <= reduce(add, sizes, number(0))


@fact("the norm of a direct sum")
def direct_sum(bound: Real, per_row: int, *blocks: Matrix) -> Inference:
    whole, cells = _assembled(per_row, blocks)
    apart = cells and all(len({at[axis] for at in cells}) == len(cells) for axis in (0, 1))
    require(apart, "two blocks share a row or a column")
    return given(*(NORM(block) <= bound for block in cells.values()), then=NORM(whole) <= bound)


@fact("the rank of a sum")
def rank_of_multiples(*terms: Matrix) -> Relation:
    total, parts, _ = multiples(terms)
    return RANK(total) <= reduce(add, (RANK(part.matrix) for part in parts))


@fact("the rank of a product")
def rank_of_factor(on_the_right: int, A: Matrix, X: Matrix) -> Relation:
    return RANK(_applied(A, X, on_the_right)[0]) <= RANK(X)


@fact("the rank of a matrix")
def rank_by_side(columns: int, A: Matrix) -> Relation:
    return RANK(A) <= SIZE(data=A.sides[bool(columns)])
