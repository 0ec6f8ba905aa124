"""The extreme eigenvalues of a Hermitian matrix. `sign` picks the greatest, or minus the least."""

from __future__ import annotations

from functools import reduce
from operator import add

from ...expr.nodes import Expr, Relation
from ...operations import EIGMAX, EIGMIN, NORM, NUCLEAR, SVMIN
from ...operations.blocks import block
from ...operations.complexes import real
from ...operations.elementary import exp
from ...operations.inverses import det
from ...operations.leaves import eye
from ...operations.matrix_functions import MATRIX_POWER, expm
from ...operations.relations import Eq, loewner
from ...operations.traces import trace
from ..proofs.conditions import not_negative
from ..proofs.limits import require
from .norms import GAUGES, multiples, not_wide
from .registry import Hermitian, Inference, Matrix, Real, Square, fact, given
from .sources import BHATIA

_RAYLEIGH = "the Rayleigh quotient"


def top(sign: int, H: Expr) -> Expr:
    """The greatest eigenvalue of H if the sign is positive, and otherwise that of −H."""
    return EIGMAX(H) if sign > 0 else -EIGMIN(H)


def _within(sign: int, H: Expr, level: Expr) -> Relation:
    return EIGMAX(H) <= level if sign > 0 else level <= EIGMIN(H)


def _below(sign: int, H: Expr, level: Expr) -> Relation:
    """That ±H ⪯ ±level·I."""
    sides = (H, level * eye(H.sides[0]))
    return loewner(*sides[:: 1 if sign > 0 else -1])


@fact(_RAYLEIGH)
def order_by_eigenvalue(sign: int, H: Hermitian, level: Real) -> Inference:
    return given(_within(sign, H, level), then=_below(sign, H, level))


@fact(_RAYLEIGH)
def eigenvalue_by_order(sign: int, H: Hermitian, level: Real) -> Inference:
    return given(_below(sign, H, level), then=_within(sign, H, level))


@fact(_RAYLEIGH)
def weighted_trace(sign: int, H: Hermitian, P: Hermitian) -> Inference:
    mean = real(trace(H @ P))
    bound = top(sign, H) * real(trace(P))
    return given(loewner(0, P), then=(mean if sign > 0 else -mean) <= bound)


@fact(_RAYLEIGH)
def congruence(H: Hermitian, Y: Matrix) -> Inference:
    return given(loewner(0, H), then=EIGMIN(H) * EIGMIN(Y.H @ Y) <= EIGMIN(Y.H @ H @ Y))


@fact("the order of the eigenvalues", defines=EIGMAX)
def eigenvalue_order(H: Hermitian) -> Relation:
    return EIGMIN(H) <= EIGMAX(H)


def _tops(terms: tuple[Expr, ...]) -> tuple[Expr, Expr, list[Relation]]:
    """A sum, the sum of the greatest eigenvalues of its terms, and the premises for that."""
    total, parts, premises = multiples(terms)
    tops = [part.weighing(top(part.sign, part.matrix)) for part in parts]
    return total, reduce(add, tops), premises


@fact("Weyl's inequality", source=BHATIA)
def weyl(*terms: Hermitian) -> Inference:
    total, tops, premises = _tops(terms)
    return given(*premises, then=EIGMAX(total) <= tops)


@fact("homogeneity")
def scaled_eigenvalue(term: Hermitian) -> Inference:
    total, greatest, premises = _tops((term,))
    return given(*premises, then=Eq(EIGMAX(total), greatest))


@fact("the norm of a Hermitian matrix")
def eigenvalue_by_norm(sign: int, H: Hermitian) -> Relation:
    return top(sign, H) <= NORM(H)


@fact("the norm of a Hermitian matrix")
def norm_by_eigenvalues(bound: Real, H: Hermitian) -> Inference:
    return given(top(1, H) <= bound, top(-1, H) <= bound, then=NORM(H) <= bound)


@fact("the singular values of a Hermitian matrix")
def svmin_by_eigenvalue(sign: int, H: Hermitian) -> Relation:
    return -top(sign, H) <= SVMIN(H)


@fact("the singular values of a semidefinite matrix")
def semidefinite_svmin(P: Hermitian) -> Inference:
    return given(loewner(0, P), then=Eq(SVMIN(P), EIGMIN(P)))


@fact("the singular values of a semidefinite matrix")
def semidefinite_trace(P: Hermitian) -> Inference:
    return given(loewner(0, P), then=Eq(NUCLEAR(P), real(trace(P))))


@fact("the eigenvalues of a Gram matrix")
def svmin_by_gram(A: Matrix) -> Relation:
    return EIGMIN(A.H @ A) <= SVMIN(A) ** 2


@fact("the eigenvalues of a Gram matrix")
def svmin_of_tall(A: Matrix) -> Inference:
    return given(*not_wide(*A.sides), then=SVMIN(A) ** 2 <= EIGMIN(A.H @ A))


@fact("the rank of a Gram matrix")
def tall_by_gram(A: Matrix) -> Inference:
    return given(abs(det(A.H @ A)) > 0, then=not_negative(A.sides[0] - A.sides[1]))


@fact("the least stretch of Sylvester's operator", source=BHATIA)
def sylvester(p: int, L: Hermitian, X: Matrix, R: Hermitian) -> Relation:
    require(1 <= p < len(GAUGES), "there is no such norm")
    return (EIGMIN(L) + EIGMIN(R)) * GAUGES[p](X) <= GAUGES[p](L @ X + X @ R)


def gram(A: Expr, outer: int) -> Expr:
    """AᴴA, or else AAᴴ."""
    return A @ A.H if outer else A.H @ A


@fact("the norm of a Hermitian matrix")
def order_by_norm(sign: int, H: Hermitian, bound: Real) -> Inference:
    return given(NORM(H) <= bound, then=_below(sign, H, bound if sign > 0 else -bound))


@fact("the norm of a Gram matrix")
def gram_by_norm(outer: int, A: Matrix, bound: Real) -> Inference:
    return given(NORM(A) <= bound, then=_below(1, gram(A, outer), bound**2))


@fact("the norm of a Gram matrix")
def norm_by_gram(outer: int, A: Matrix, level: Real) -> Inference:
    return given(_below(1, gram(A, outer), level), then=NORM(A) ** 2 <= level)


@fact("the eigenvalues of a Gram matrix")
def gram_by_svmin(outer: int, A: Matrix) -> Inference:
    tall = not_wide(*A.sides[:: -1 if outer else 1])
    return given(*tall, then=_below(-1, gram(A, outer), SVMIN(A) ** 2))


@fact("the eigenvalues of a Gram matrix")
def svmin_by_order(outer: int, A: Matrix, level: Real) -> Inference:
    return given(_below(-1, gram(A, outer), level), then=level <= SVMIN(A) ** 2)


@fact("the eigenvalues of a direct sum")
def direct_spectrum(bound: Real, sign: int, *blocks: Hermitian) -> Inference:
    whole = block([[H if i == j else 0 for j in range(len(blocks))] for i, H in enumerate(blocks)])
    level = bound if sign > 0 else -bound
    return given(*(top(sign, H) <= bound for H in blocks), then=_within(sign, whole, level))


@fact("the spectral theorem")
def norm_of_real_power(level: Real, sign: int, P: Hermitian, p: Real) -> Inference:
    signs = [p > 0] if sign > 0 else [p < 0, level > 0]
    bound = NORM(MATRIX_POWER(P, p)) <= level**p
    return given(loewner(0, P), _within(sign, P, level), *signs, then=bound)


@fact("monotonicity of the square root", source=BHATIA)
def order_by_squares(A: Hermitian, B: Hermitian) -> Inference:
    return given(loewner(0, B), loewner(A @ A, B @ B), then=loewner(A, B))


@fact("the logarithmic norm", source=BHATIA)
def logarithmic_norm(level: Real, A: Square) -> Inference:
    return given(EIGMAX((A + A.H) / 2) <= level, then=NORM(expm(A)) <= exp(level))
