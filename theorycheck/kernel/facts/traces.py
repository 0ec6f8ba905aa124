"""Products of semidefinite matrices, and their traces."""

from __future__ import annotations

from ...expr.nodes import Expr, Relation
from ...operations import EYE, TRACE
from ...operations.complexes import real
from ...operations.relations import Eq
from .inverses import semidefinite
from .registry import Hermitian, Inference, Matrix, Real, fact, given
from .sources import HORN_JOHNSON


@fact("the product of commuting semidefinite matrices", source=HORN_JOHNSON)
def commuting_product(G: Hermitian, H: Hermitian) -> Inference:
    premises = semidefinite(G), semidefinite(H), Eq(G @ H, H @ G)
    return given(*premises, then=semidefinite(G @ H))


@fact("the trace as a bound on eigenvalues", source=HORN_JOHNSON)
def below_trace(G: Hermitian, H: Hermitian) -> Inference:
    """This is that statement for √G H √G, between two more factors √G."""
    conclusion = Relation("loewner", plain_product(G, H, G), real(TRACE(plain_product(G, H))) * G)
    return given(semidefinite(G), semidefinite(H), then=conclusion)


@fact("the Cauchy-Schwarz inequality", source=HORN_JOHNSON)
def weighted_cauchy_schwarz(X: Matrix, Y: Matrix, G: Hermitian, H: Hermitian) -> Inference:
    def inner(left: Expr, right: Expr) -> Expr:
        return TRACE(plain_product(left.H, G, right, H))

    conclusion = abs(inner(X, Y)) ** 2 <= real(inner(X, X)) * real(inner(Y, Y))
    return given(*(semidefinite(W) for W in (G, H) if W.op is not EYE), then=conclusion)


def plain_product(*factors: Expr) -> Expr:
    """The product, with no identity matrix written among other factors."""
    product, *rest = factors
    for factor in rest:
        whole = product @ factor
        product = factor if _is_one(product) else product if _is_one(factor) else whole
    return product


def _is_one(matrix: Expr) -> bool:
    return matrix.op is EYE and matrix.sides[0] == matrix.sides[1]


@fact("taking square roots")
def square_roots(a: Real, b: Real, strict: int) -> Inference:
    if strict:
        return given(a**2 < b**2, b >= 0, then=a < b)
    return given(a**2 <= b**2, b >= 0, then=a <= b)
