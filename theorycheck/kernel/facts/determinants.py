"""Determinants, and their logarithms."""

from __future__ import annotations

from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number, number, unwrapped
from ...expr.sizes import ONE
from ...operations import DET, EIGMIN, EYE, INV, LOG, POW, SIZE, TRACE
from ...operations.blocks import block
from ...operations.complexes import conj, real
from ...operations.leaves import eye
from ...operations.relations import Eq
from .inverses import semidefinite
from .registry import Hermitian, Inference, Matrix, Real, Scalar, Square, fact, given
from .sources import HORN_JOHNSON
from .traces import plain_product


def determinant(M: Expr) -> Expr:
    """The determinant, written as plainly as it can be."""
    if M.sides == (ONE, ONE):
        return unwrapped(M)
    return number(1) if M.op is EYE and M.sides[0] == M.sides[1] else DET(M)


@fact("the definition of the determinant")
def plain_determinant(M: Square) -> Relation:
    return Eq(DET(M), determinant(M))


@fact("the determinant of a product")
def determinant_of_product(M: Square, N: Square) -> Relation:
    return Eq(DET(M @ N), determinant(M) * determinant(N))


@fact("the determinant of a multiple")
def determinant_of_multiple(c: Scalar, M: Square) -> Relation:
    return Eq(DET(c * M), POW(c, data=M.sides[0]) * determinant(M))


@fact("the determinant of a transpose")
def determinant_of_transpose(M: Square, conjugated: int) -> Relation:
    return Eq(DET(M.H), conj(DET(M))) if conjugated else Eq(DET(M.T), DET(M))


@fact("the matrix determinant lemma", source=HORN_JOHNSON)
def determinant_of_update(M: Square, X: Matrix, Y: Matrix) -> Relation:
    inner = eye(X.sides[1]) + plain_product(Y, _inverse(M), X)
    return Eq(DET(M + X @ Y), determinant(M) * determinant(inner))


@fact("Schur's formula", source=HORN_JOHNSON)
def determinant_of_blocks(A: Square, B: Matrix, C: Matrix, D: Square, second: int) -> Relation:
    whole = DET(block([[A, B], [C, D]]))
    if second:
        A, B, C, D = D, C, B, A
    return Eq(whole, determinant(A) * determinant(D - plain_product(C, _inverse(A), B)))


@fact("the sign of a determinant")
def determinant_is_not_negative(P: Hermitian) -> Inference:
    return given(semidefinite(P), then=real(DET(P)) >= 0)


@fact("the sign of a determinant")
def determinant_is_positive(H: Hermitian, c: Real) -> Inference:
    bound = Relation("loewner", c * eye(H.sides[0]), H)
    return given(c > 0, bound, then=real(DET(H)) > 0)


@fact("the sign of a determinant")
def definite_if_invertible(P: Hermitian) -> Inference:
    return given(semidefinite(P), abs(DET(P)) > 0, then=EIGMIN(P) > 0)


@fact("Minkowski's determinant inequality", source=HORN_JOHNSON)
def determinant_of_sum(P: Hermitian, Q: Hermitian) -> Inference:
    conclusion = real(determinant(P)) + real(determinant(Q)) <= real(DET(P + Q))
    return given(semidefinite(P), semidefinite(Q), then=conclusion)


@fact("the inequality of the means, for eigenvalues")
def determinant_by_trace(P: Hermitian) -> Inference:
    mean = real(TRACE(P)) / SIZE(data=P.sides[0])
    return given(semidefinite(P), then=real(DET(P)) <= POW(mean, data=P.sides[0]))


@fact("the concavity of log det", source=HORN_JOHNSON)
def logdet_below_tangent(P: Hermitian, Q: Hermitian) -> Inference:
    def logdet(M: Expr) -> Expr:
        return number(0) if is_number(determinant(M), 1) else LOG(real(DET(M)))

    slope = real(TRACE(plain_product(_inverse(P), Q))) - SIZE(data=P.sides[0])
    return given(semidefinite(P), semidefinite(Q), then=logdet(Q) <= logdet(P) + slope)


def _inverse(M: Expr) -> Expr:
    return M if M.op is EYE else INV(M)
