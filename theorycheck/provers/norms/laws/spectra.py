"""The laws that relate the quantities of one matrix."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from ....expr.operands import number
from ....kernel.facts import norms, spectra
from ....operations import ABS, EIGMAX, EIGMIN, FROBENIUS, NORM, NUCLEAR, RANK, SIZE, SVMIN, TRACE
from ....operations.leaves import eye
from ..quantities import EXTREMES, Matrix
from .statements import Term, at_most, at_most_greatest, equal, gauges_of

if TYPE_CHECKING:
    from ..pool import Pool


def of_matrix(pool: Pool, A: Matrix) -> None:
    """What holds of any matrix of its shape and symmetry, and of zero and the identity."""
    gauges, (rows, columns) = gauges_of(pool, A), A.form.sides
    for (p, lesser), (_, greater) in pairwise(gauges):
        at_most(A[lesser], A[greater], (norms.schatten_order, p, A))
        if p and RANK in pool.gauges:
            bound = Term((A[RANK], A[lesser], A[lesser]))
            at_most(Term((A[greater],) * 2), bound, (norms.norm_by_rank, p, A))
    if NUCLEAR in pool.gauges and not A.is_vector:
        at_most(Term((A[FROBENIUS],) * 2), Term((A[NORM], A[NUCLEAR])), (norms.interpolation, A))
    for axis, side in enumerate((rows, columns)) if RANK in pool.gauges else ():
        if pool.counts(side):
            at_most(A[RANK], Term((), SIZE(data=side)), (norms.rank_by_side, axis, A))
    for p, gauge in gauges:
        if not A.form.terms:
            at_most(A[gauge], [], (norms.homogeneity, p, number(0), A))
        elif A.is_identity:
            size = Term((), SIZE(data=rows)) if p >= 2 else Term(())
            equal(Term((A[gauge],) * (1 + (p == 2))), size, (norms.norm_of_identity, p, rows))
    if A.is_square and TRACE in pool.gauges:
        _of_square(A)
    if A.is_hermitian:
        _of_hermitian(pool, A)


def _of_square(A: Matrix) -> None:
    trace, modulus = A[TRACE], A[ABS]
    at_most(trace, modulus, trace.expr <= modulus.expr)
    at_most(Term((trace,), sign=-1), modulus, -trace.expr <= modulus.expr)
    if not A.is_vector:
        at_most(modulus, A[NUCLEAR], (norms.trace_by_norm, A))


def _of_hermitian(pool: Pool, H: Matrix) -> None:
    tops = {sign: Term((H[gauge],), sign=sign) for sign, gauge in EXTREMES.items()}
    at_most(H[EIGMIN], H[EIGMAX], (spectra.eigenvalue_order, H))
    at_most_greatest(H[NORM], list(tops.values()), (spectra.norm_by_eigenvalues, H))
    level, side = pool.level(H), H.form.sides[0]
    for sign, top in tops.items():
        at_most(top, H[NORM], (spectra.eigenvalue_by_norm, sign, H))
        if level is not None:
            at_most(top, Term((), level, sign), (spectra.eigenvalue_by_order, sign, H, level))
        if SVMIN in pool.gauges:
            at_most(top._replace(sign=-sign), H[SVMIN], (spectra.svmin_by_eigenvalue, sign, H))
        if TRACE in pool.gauges and level is None and pool.counts(side):
            reason = spectra.weighted_trace, sign, H, eye(side)
            at_most(Term((H[TRACE],), sign=sign), top._replace(weight=SIZE(data=side)), reason)


def of_semidefinite(pool: Pool, P: Matrix) -> None:
    """What holds of a semidefinite matrix. That it is one is proved only if this is used."""
    P.semidefinite = True
    at_most([], P[EIGMIN], (spectra.eigenvalue_by_order, -1, P, number(0)))
    if SVMIN in pool.gauges:
        equal(P[SVMIN], P[EIGMIN], (spectra.semidefinite_svmin, P))
    if TRACE in pool.gauges:
        equal(P[NUCLEAR], P[TRACE], (spectra.semidefinite_trace, P))
