"""The laws of products."""

from __future__ import annotations

from itertools import chain, combinations_with_replacement, permutations, product
from typing import TYPE_CHECKING

from .... import operations as ops
from ....expr.nodes import Expr
from ....expr.sizes import Size
from ....kernel.facts import norms, spectra
from ....kernel.facts.norms import GAUGES
from ....operations import NORM, RANK, SVMIN, TRACE
from ..quantities import Matrix
from .statements import Term, at_most, equal, gauges_of

if TYPE_CHECKING:
    from ..pool import Pool

_MOST_BLOCKS = 4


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
    if len(factors) == 2:
        for on_the_right in (0, 1):
            _of_stretch(pool, whole, on_the_right, factors[on_the_right], factors[1 - on_the_right])
        if factors[0].form == factors[1].form.H:
            _of_gram(pool, whole, factors[1])
    if len(factors) == 3 and factors[1].is_hermitian and factors[0].form == factors[2].form.H:
        left, H, Y = factors
        if whole.is_hermitian and pool.values.sign(H[ops.EIGMIN].expr) > 0:
            least = Term((H[ops.EIGMIN], pool.product([left, Y])[ops.EIGMIN]))
            at_most(least, whole[ops.EIGMIN], (spectra.congruence, H, Y), only=whole[ops.EIGMIN])


def _of_stretch(pool: Pool, whole: Matrix, on_the_right: int, A: Matrix, X: Matrix) -> None:
    """What multiplying by A can do to X."""
    terms, step = (on_the_right, A, X), -1 if on_the_right else 1
    if RANK in pool.gauges:
        at_most(whole[RANK], X[RANK], (norms.rank_of_factor, *terms))
    if (SVMIN in pool.gauges or A.is_vector) and _is_tall(pool, *A.form.sides[::step]):
        at_most(whole[SVMIN], Term((A[NORM], X[SVMIN])), (norms.greatest_stretch, *terms))
        for p, gauge in gauges_of(pool, whole):
            if p or A.is_square or _is_tall(pool, *X.form.sides[::step]):
                at_most(Term((A[SVMIN], X[gauge])), whole[gauge], (norms.least_stretch, p, *terms))


def _is_tall(pool: Pool, rows: Size, columns: Size) -> bool:
    return rows == columns or pool.values.sign(Expr(ops.SIZE, data=rows - columns)) > 0


def _of_gram(pool: Pool, gram: Matrix, A: Matrix) -> None:
    """Of AᴴA."""
    equal(gram[NORM], Term((A[NORM],) * 2), (norms.norm_of_gram, A))
    if TRACE in pool.gauges:
        equal(gram[TRACE], Term((A[ops.FROBENIUS],) * 2))
    if gram.is_hermitian and SVMIN in pool.gauges:
        at_most(gram[ops.EIGMIN], Term((A[SVMIN],) * 2), (spectra.svmin_by_gram, A))
        if _is_tall(pool, *A.form.sides):
            at_most(Term((A[SVMIN],) * 2), gram[ops.EIGMIN], (spectra.svmin_of_tall, A))


def of_isometry(pool: Pool, A: Matrix) -> None:
    """A matrix whose Gram matrix reduces to the identity."""
    columns = A.form.sides[1]
    is_short = len(A.form.terms) <= _MOST_BLOCKS and A.longest_word
    if is_short and A.form.H * A.form == pool.context.ring.identity(columns):
        _of_gram(pool, pool.identity(columns), A)


def of_common_factor(pool: Pool, whole: Matrix) -> None:
    """X + AX is (I + A)X, and X + XA is X(I + A), whose least singular values are products."""
    pairs = (parts for parts in whole.sums[:1] if len(parts) == 2)
    for first, second in chain.from_iterable(map(permutations, pairs)):
        X = first.matrix
        for factors, side in product(second.matrix.products, (0, 1)):
            if len(factors) == 2 and factors[1 - side] is X:
                identity = pool.part(first.weight, pool.identity(X.form.sides[side]))
                parts = identity.times(first.sign), second._replace(matrix=factors[side])
                pool.product([X, pool.sum(parts)] if side else [pool.sum(parts), X])
