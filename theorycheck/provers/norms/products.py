"""The laws of products, adjoints, inverses and traces."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

from ...expr.nodes import Expr
from ...expr.operation import Operation
from ...expr.sizes import Size
from ...kernel.facts import norms, spectra
from ...kernel.facts.norms import GAUGES
from ...kernel.proofs.forms import SCALAR
from ...operations import (
    ABS,
    EIGMAX,
    EIGMIN,
    FROBENIUS,
    INV,
    NORM,
    NUCLEAR,
    RANK,
    SIZE,
    SVMIN,
    TRACE,
    TRANSPOSE,
    VARIABLE,
)
from ...operations.complexes import ADJOINT, CONJ
from ...operations.leaves import eye
from ...operations.ranks import PINV
from ...operations.relations import loewner
from ...operations.sequences import MEMBER
from ...variables.kinds import PROJECTION
from .laws import UNIT, Term, at_most, equal
from .quantities import EXTREMES, Matrix
from .spectra import of_semidefinite
from .sums import gauges_of

if TYPE_CHECKING:
    from .pool import Pool

_LONGEST_CYCLE = 6


def of_product(pool: Pool, whole: Matrix, factors: list[Matrix]) -> None:
    """Bound a product by its factors, from above and below."""
    if factors in whole.products:
        return
    whole.products.append(factors)
    for p, gauge in gauges_of(pool, whole):
        for places in combinations_with_replacement(range(len(factors)), p - 1) if p else ():
            sizes = (factor[GAUGES[1 + places.count(i)]] for i, factor in enumerate(factors))
            reason = norms.norm_of_product, *(*places, -1, -1)[:2], *factors
            at_most(whole[gauge], Term(tuple(sizes)), reason, routine=True)
    if len(factors) > 2:
        return
    for side in (0, 1):
        A, X = factors[side], factors[1 - side]
        step = -1 if side else 1
        if RANK in pool.gauges:
            at_most(whole[RANK], X[RANK], (norms.rank_of_factor, side, A, X))
        if not (SVMIN in pool.gauges or A.is_vector) or not _is_tall(pool, *A.form.sides[::step]):
            continue
        for p, gauge in gauges_of(pool, whole):
            if p or A.is_square or _is_tall(pool, *X.form.sides[::step]):
                at_most(
                    Term((A[SVMIN], X[gauge])), whole[gauge], (norms.least_stretch, p, side, A, X)
                )
        at_most(whole[SVMIN], Term((A[NORM], X[SVMIN])), (norms.greatest_stretch, side, A, X))
    if factors[0].form == factors[1].form.H:
        _of_gram(pool, whole, factors[1])


def _is_tall(pool: Pool, rows: Size, columns: Size) -> bool:
    return rows == columns or pool.values.sign(Expr(SIZE, data=rows - columns)) > 0


def _of_gram(pool: Pool, gram: Matrix, A: Matrix) -> None:
    """Of AᴴA."""

    def square(gauge: Operation) -> Term:
        return Term((A[gauge], A[gauge]))

    equal(gram[NORM], square(NORM), (norms.norm_of_gram, A), routine=True)
    if TRACE in pool.gauges:
        equal(gram[TRACE], square(FROBENIUS))
    if gram.is_hermitian and SVMIN in pool.gauges:
        at_most(gram[EIGMIN], square(SVMIN), (spectra.svmin_by_gram, A))


def of_isometry(pool: Pool, A: Matrix) -> None:
    """The Gram matrix of a word, if that reduces to the identity."""
    if len(A.form.terms) == 1 and pool.level(A) is None and A.form.sides != SCALAR:
        identity = pool.context.ring.identity(A.form.sides[1])
        if A.form.H * A.form == identity:
            _of_gram(pool, pool.matrix(eye(A.form.sides[1])), A)


def of_trace(pool: Pool, whole: Matrix) -> None:
    """The trace of each product in a sum is that of any rotation of its factors."""
    for part in dict.fromkeys(part for parts in whole.sums[:1] for part in parts):
        if len(part.form.terms) <= len(whole.form.terms) and whole not in functools.reduce(
            operator.iadd, part.sums[:1], []
        ):
            of_trace(pool, part)
    factors = max(whole.products, key=len, default=[])
    for start in range(len(factors)) if len(factors) <= _LONGEST_CYCLE else ():
        turned = factors[start:] + factors[:start]
        same_trace(whole, pool.product(turned))
        for cut in range(1, len(turned)):
            if turned[0].form.sides[0] == turned[cut].form.sides[0]:
                H, P = pool.product(turned[:cut]), pool.product(turned[cut:])
                for sign, gauge in EXTREMES.items() if H.is_hermitian and P.semidefinite else ():
                    bound = Term((H[gauge], P[NUCLEAR]), sign=sign)
                    reason = spectra.weighted_trace, sign, H, P
                    at_most(Term((whole[TRACE],), sign=sign), bound, reason)


def same_trace(left: Matrix, right: Matrix) -> None:
    """Of two matrices whose traces expand alike."""
    for gauge in (TRACE, ABS) if left is not right else ():
        equal(left[gauge], right[gauge])


def _of_variant(how: int) -> Callable[[Pool, Matrix, Expr, list[Matrix]], None]:
    def rule(pool: Pool, whole: Matrix, expr: Expr, arguments: list[Matrix]) -> None:
        (A,) = arguments
        for p, gauge in gauges_of(pool, A) if whole is not A else ():
            reasons = [] if A.is_vector else [(norms.transposition, p, how, A)]
            equal(whole[gauge], A[gauge], *reasons, routine=True)

    return rule


def _of_inverse(pool: Pool, whole: Matrix, expr: Expr, arguments: list[Matrix]) -> None:
    (A,) = arguments
    for swapped, (big, small) in enumerate([(whole, A), (A, whole)]):
        equal(Term((big[NORM], small[SVMIN])), Term(()), (norms.norm_of_inverse, swapped, A))
    unknown = whole.is_hermitian and not whole.semidefinite
    if unknown and pool.context.samples.plausible(loewner(0, A.expr)):
        of_semidefinite(pool, whole)


def _of_pseudoinverse(pool: Pool, whole: Matrix, expr: Expr, arguments: list[Matrix]) -> None:
    (A,) = arguments
    at_most(Term((whole[NORM], A[SVMIN])), Term(()), (norms.norm_of_pseudoinverse, A))


def _of_variable(pool: Pool, whole: Matrix, expr: Expr, arguments: list[Matrix]) -> None:
    kind = (expr.args[0] if expr.op is MEMBER else expr).data.kind
    if kind.name == PROJECTION.name and whole.is_hermitian:
        at_most(whole[EIGMAX], Term(()), (spectra.eigenvalue_by_order, 1, whole, UNIT))


RULES: dict[Operation, Callable[[Pool, Matrix, Expr, list[Matrix]], None]] = {
    TRANSPOSE: _of_variant(1),
    CONJ: _of_variant(2),
    ADJOINT: _of_variant(3),
    INV: _of_inverse,
    PINV: _of_pseudoinverse,
    VARIABLE: _of_variable,
    MEMBER: _of_variable,
}
