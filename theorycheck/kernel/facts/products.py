"""Kronecker and Hadamard products. That they are linear in each factor is part of their forms."""

from __future__ import annotations

from ...expr.nodes import Relation
from ...expr.sizes import Size
from ...operations import FROBENIUS, NORM, NUCLEAR
from ...operations.entries import vec
from ...operations.leaves import eye
from ...operations.logic import holds, truth
from ...operations.products import hadamard, kron
from ...operations.relations import Eq, loewner
from ...operations.traces import inner, trace
from .registry import Hermitian, Inference, Matrix, Square, fact, given
from .sources import TOPICS

_KRONECKER = "the definition of the Kronecker product"


@fact(_KRONECKER)
def mixed_product(A: Matrix, B: Matrix, C: Matrix, D: Matrix) -> Relation:
    return Eq(kron(A, B) @ kron(C, D), kron(A @ C, B @ D))


@fact(_KRONECKER)
def kronecker_identity(m: Size, n: Size) -> Relation:
    return Eq(kron(eye(m), eye(n)), eye(m * n))


@fact(_KRONECKER)
def kronecker_trace(A: Square, B: Square) -> Relation:
    return Eq(trace(kron(A, B)), trace(A) * trace(B))


@fact(_KRONECKER)
def kronecker_on_columns(A: Matrix, B: Matrix, X: Matrix) -> Relation:
    return Eq(kron(A, B) @ vec(X), vec(B @ X @ A.T))


@fact("the definition of vec")
def inner_by_columns(A: Matrix, B: Matrix) -> Relation:
    return Eq(inner(vec(A), vec(B)), inner(A, B))


@fact("the singular values of a Kronecker product", source=TOPICS)
def kronecker_norms(A: Matrix, B: Matrix) -> Relation:
    norms = (NORM, FROBENIUS, NUCLEAR)
    return holds(truth([Eq(norm(kron(A, B)), norm(A) * norm(B)) for norm in norms]))


@fact("the eigenvalues of a Kronecker product", source=TOPICS)
def semidefinite_kronecker(A: Hermitian, B: Hermitian) -> Inference:
    return given(loewner(0, A), loewner(0, B), then=loewner(0, kron(A, B)))


@fact("Schur's product theorem", source=TOPICS)
def schur_product(A: Hermitian, B: Hermitian) -> Inference:
    return given(loewner(0, A), loewner(0, B), then=loewner(0, hadamard(A, B)))


@fact("Schur's bound on a Hadamard product", source=TOPICS)
def hadamard_norm(A: Matrix, B: Matrix) -> Relation:
    return NORM(hadamard(A, B)) <= NORM(A) * NORM(B)
