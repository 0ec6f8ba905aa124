"""The laws of the trace of a product."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .... import operations as ops
from ....kernel.facts import spectra
from ....operations import TRACE
from ..quantities import EXTREMES, Matrix
from .statements import Term, at_most, equal

if TYPE_CHECKING:
    from ..pool import Pool

_LONGEST_CYCLE, _MOST_TRACES = 6, 12


def of_trace(pool: Pool, whole: Matrix) -> None:
    """The trace of each product in a sum is that of any rotation of its factors."""
    pending, seen = [whole], {whole}
    while pending:
        matrix = pending.pop()
        factors = max(matrix.products, key=len, default=[])
        if not matrix.sums and len(seen) < _MOST_TRACES:
            _distribute(pool, factors)
        fresh = [p.matrix for parts in matrix.sums[:1] for p in parts if p.matrix not in seen]
        pending += fresh
        seen.update(fresh)
        for start in range(len(factors)) if len(factors) <= _LONGEST_CYCLE else ():
            _of_rotation(pool, matrix, factors[start:] + factors[:start])


def _distribute(pool: Pool, factors: list[Matrix]) -> None:
    """Multiply out the one factor of a product that is a sum, if only one is."""
    places = [place for place, factor in enumerate(factors) if factor.expr.op in (ops.ADD, ops.SUB)]
    if len(places) == 1 and (sums := factors[places[0]].sums):
        before, after = factors[: places[0]], factors[places[0] + 1 :]
        pool.sum([p._replace(matrix=pool.product([*before, p.matrix, *after])) for p in sums[0]])


def _of_rotation(pool: Pool, whole: Matrix, factors: list[Matrix]) -> None:
    same_trace(whole, pool.product(factors))
    for cut in range(1, len(factors)):
        if factors[0].form.sides[0] == factors[cut].form.sides[0]:
            H, P = pool.product(factors[:cut]), pool.product(factors[cut:])
            if H.is_hermitian and P.semidefinite:
                _of_mean(whole, H, P)


def _of_mean(whole: Matrix, H: Matrix, P: Matrix) -> None:
    """tr(HP), over tr P, is a mean of the eigenvalues of H."""
    roots = [each[0] for each in P.products if each[0].form.H == each[-1].form and not each[2:]]
    for mass in [(P[TRACE],), *((Y[ops.FROBENIUS],) * 2 for Y in roots)]:
        for sign, gauge in EXTREMES.items():
            bound = Term((H[gauge], *mass), sign=sign)
            at_most(Term((whole[TRACE],), sign=sign), bound, (spectra.weighted_trace, sign, H, P))


def same_trace(left: Matrix, right: Matrix) -> None:
    """Of two matrices whose traces expand alike."""
    for gauge in (TRACE, ops.ABS) if left is not right else ():
        equal(left[gauge], right[gauge], routine=True)
