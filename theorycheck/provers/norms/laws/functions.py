"""The laws of projections, and of a matrix's adjoint, inverse, powers and exponential."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from .... import operations as ops
from ....expr.nodes import Expr
from ....expr.operation import Operation
from ....kernel.facts import norms, spectra
from ....operations import EIGMAX, EIGMIN, NORM, SVMIN
from ....operations.complexes import ADJOINT, CONJ
from ....operations.families import MEMBER
from ....operations.leaves import meaning
from ....operations.matrix_functions import EXPM, MATRIX_POWER, SYMMETRIC_EXPM
from ....operations.ranks import PINV
from ....operations.relations import Eq, loewner
from ....variables.kinds import PROJECTION
from ...terms import UNIT
from ..quantities import LOWER, UPPER, Matrix
from ..terms import is_square_root
from .spectra import of_semidefinite
from .statements import Part, Term, at_most, at_most_image, equal, gauges_of
from .sums import of_equation

if TYPE_CHECKING:
    from ..pool import Pool

_VARIANTS = {ops.TRANSPOSE: 1, CONJ: 2, ADJOINT: 3}


def _of_variable(pool: Pool, whole: Matrix, expr: Expr) -> None:
    kind = (expr.args[0] if expr.op is MEMBER else expr).data.kind
    if kind.name == PROJECTION.name and whole.is_hermitian:
        at_most(whole[EIGMAX], Term(()), (spectra.eigenvalue_by_order, UPPER, whole, UNIT))


def _of_variant(pool: Pool, whole: Matrix, expr: Expr, A: Matrix) -> None:
    for p, gauge in gauges_of(pool, A) if whole is not A else ():
        reasons = [] if A.is_vector else [(norms.transposition, p, _VARIANTS[expr.op], A)]
        equal(whole[gauge], A[gauge], *reasons, routine=True)


def _of_inverse(pool: Pool, whole: Matrix, expr: Expr, A: Matrix) -> None:
    for swapped, (large, small) in enumerate([(whole, A), (A, whole)]):
        equal(Term((large[NORM], small[SVMIN])), Term(()), (norms.norm_of_inverse, swapped, A))
    condition = Term((A[NORM], whole[NORM]))
    reasons = (norms.norm_of_inverse, 0, A), (norms.schatten_order, 0, A)
    at_most(Term(()), condition, *reasons, A[NORM].expr * whole[NORM].expr >= 1)
    for X, Y in (factors for factors in A.products if len(factors) == 2):
        if X.form == Y.form.H and not X.is_square:
            tall = pool.context.fact(spectra.tall_by_gram, Y.expr, quick=True)
            pool.context.learn(*filter(None, [tall]))
    unknown = whole.is_hermitian and not whole.semidefinite
    if unknown and pool.context.samples.plausible(loewner(0, A.expr)):
        of_semidefinite(pool, whole)


def _of_pseudoinverse(pool: Pool, whole: Matrix, expr: Expr, A: Matrix) -> None:
    at_most(Term((whole[NORM], A[SVMIN])), Term(()), (norms.norm_of_pseudoinverse, A))


def _of_power(pool: Pool, whole: Matrix, expr: Expr, A: Matrix) -> None:
    reason = norms.norm_of_power, A, expr.data
    at_most_image(whole[NORM], (A[NORM], UPPER), lambda a: ops.POW(a, data=expr.data), reason)


def _of_real_power(pool: Pool, whole: Matrix, expr: Expr, P: Matrix) -> None:
    exponent = expr.args[1]
    if P.is_hermitian and (sign := pool.values.sign(exponent)):
        key = (P[EIGMAX], UPPER) if sign > 0 else (P[EIGMIN], LOWER)
        reason = spectra.norm_of_real_power, sign, P, exponent
        at_most_image(whole[NORM], key, lambda a: a**exponent, reason)


def _of_exponential(pool: Pool, whole: Matrix, expr: Expr, A: Matrix) -> None:
    if not A.is_vector:
        part = A if A.is_hermitian else pool.matrix((A.expr + A.expr.H) / 2)
        at_most_image(whole[NORM], (part[EIGMAX], UPPER), ops.EXP, (spectra.logarithmic_norm, A))


def of_roots(pool: Pool, difference: Matrix, parts: Sequence[Part]) -> None:
    """The difference X of two square roots solves √A·X + X·√B = A − B."""
    first, second = (meaning(part.matrix.expr) for part in parts)
    roots = is_square_root(first) and is_square_root(second)
    if roots and [(part.sign, part.weight) for part in parts] == [(1, UNIT), (-1, UNIT)]:
        X = difference.expr
        equation = Eq(first @ X + X @ second, first.args[0] - second.args[0])
        if theorem := pool.context.prove(equation):
            of_equation(pool, theorem)


RULES: dict[Operation, Callable[..., None]] = {
    ops.VARIABLE: _of_variable,
    MEMBER: _of_variable,
    **dict.fromkeys(_VARIANTS, _of_variant),
    **dict.fromkeys([EXPM, SYMMETRIC_EXPM], _of_exponential),
    ops.INV: _of_inverse,
    PINV: _of_pseudoinverse,
    ops.POW: _of_power,
    MATRIX_POWER: _of_real_power,
}
"""Each takes the pool, the matrix, its expression, and the matrices among its arguments."""
