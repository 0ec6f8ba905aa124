"""The k-th eigenvalue and singular value, counted from 0 and from the greatest."""

from __future__ import annotations

from ...expr.nodes import Expr, Relation
from ...expr.sizes import Size
from ...operations import EIGMAX, EIGMIN, FROBENIUS, NORM, NUCLEAR, RANK, SIZE, SVMIN
from ...operations.complexes import real
from ...operations.decompositions import polar, procrustes, truncate
from ...operations.eigenvalues import eigenvalues
from ...operations.leaves import eye, ones
from ...operations.logic import holds, truth
from ...operations.norms import singular_values
from ...operations.radius import spectral_radius
from ...operations.relations import Eq
from ...operations.traces import inner, trace
from ..proofs.conditions import not_negative
from .registry import Hermitian, Inference, Matrix, Square, fact, given
from .sources import HORN_JOHNSON, TOPICS


def eigenvalue(H: Expr, k: Size) -> Expr:
    """λ_k(H), with the first written as λmax."""
    return EIGMAX(H) if k == Size() else eigenvalues(H)[SIZE(data=k), 0]


def singular_value(A: Expr, k: Size) -> Expr:
    """σ_k(A), with the first written as the norm."""
    return NORM(A) if k == Size() else singular_values(A)[SIZE(data=k), 0]


def _all(*relations: Relation) -> Relation:
    return holds(truth(relations))


@fact("the order of the eigenvalues")
def eigenvalues_in_order(H: Hermitian, j: Size, k: Size) -> Inference:
    return given(not_negative(k - j), then=eigenvalue(H, k) <= eigenvalue(H, j))


@fact("the definition of the eigenvalues")
def ends_of_spectrum(H: Hermitian) -> Relation:
    return _all(Eq(eigenvalues(H)[0, 0], EIGMAX(H)), Eq(eigenvalues(H)[-1, 0], EIGMIN(H)))


@fact("the definition of the eigenvalues")
def whole_spectrum(H: Hermitian) -> Relation:
    values = eigenvalues(H)
    total = inner(ones(H.sides[0]), values)
    return _all(Eq(total, real(trace(H))), Eq(FROBENIUS(values), FROBENIUS(H)))


@fact("the order of the singular values")
def singular_values_in_order(A: Matrix, j: Size, k: Size) -> Inference:
    return given(not_negative(k - j), then=singular_value(A, k) <= singular_value(A, j))


@fact("the definition of the singular values")
def ends_of_singular_values(A: Matrix) -> Relation:
    return _all(Eq(singular_values(A)[0, 0], NORM(A)), Eq(singular_values(A)[-1, 0], SVMIN(A)))


@fact("the definition of the singular values")
def all_singular_values(A: Matrix) -> Relation:
    values = singular_values(A)
    total = inner(ones(values.sides[0]), values)
    return _all(Eq(total, NUCLEAR(A)), Eq(FROBENIUS(values), FROBENIUS(A)))


@fact("the definition of the singular values")
def singular_value_by_gram(A: Matrix, k: Size) -> Relation:
    square = singular_value(A, k) ** 2
    return _all(*(Eq(square, eigenvalue(gram, k)) for gram in (A.H @ A, A @ A.H)))


@fact("the definition of the rank")
def vanishing_singular_value(A: Matrix, k: Size) -> Inference:
    return given(RANK(A) <= SIZE(data=k), then=singular_value(A, k) <= 0)


@fact("Weyl's inequality", source=HORN_JOHNSON)
def weyl_for_eigenvalues(A: Hermitian, B: Hermitian, j: Size, k: Size) -> Relation:
    return eigenvalue(A, j + k) <= eigenvalue(B, j) + eigenvalue(A - B, k)


@fact("Weyl's inequality", source=TOPICS)
def weyl_for_singular_values(A: Matrix, B: Matrix, j: Size, k: Size) -> Relation:
    return singular_value(A, j + k) <= singular_value(B, j) + singular_value(A - B, k)


@fact("the bound on singular values of a product", source=TOPICS)
def singular_value_of_product(A: Matrix, B: Matrix, j: Size, k: Size) -> Relation:
    return singular_value(A @ B, j + k) <= singular_value(A, j) * singular_value(B, k)


@fact("Poincaré's separation theorem", source=HORN_JOHNSON)
def interlacing(H: Hermitian, U: Matrix, k: Size) -> Inference:
    (n, m), inside = U.sides, eigenvalue(U.H @ H @ U, k)
    bounds = _all(eigenvalue(H, k + n - m) <= inside, inside <= eigenvalue(H, k))
    return given(Eq(U.H @ U, eye(m)), then=bounds)


@fact("Fan's trace inequality", source=HORN_JOHNSON)
def fan(A: Hermitian, B: Hermitian) -> Relation:
    return real(trace(A @ B)) <= inner(eigenvalues(A), eigenvalues(B))


@fact("von Neumann's trace inequality", source=HORN_JOHNSON)
def von_neumann(A: Matrix, B: Matrix) -> Relation:
    return abs(inner(A, B)) <= inner(singular_values(A), singular_values(B))


@fact("the definition of the best approximation")
def truncation(A: Matrix, r: Size) -> Relation:
    best = truncate(A, SIZE(data=r))
    return _all(RANK(best) <= SIZE(data=r), Eq(best.H @ (A - best), 0), Eq((A - best) @ best.H, 0))


@fact("the Eckart-Young-Mirsky theorem", source=HORN_JOHNSON)
def eckart_young(A: Matrix, B: Matrix, r: Size) -> Inference:
    best = truncate(A, SIZE(data=r))
    bounds = (norm(A - best) <= norm(A - B) for norm in (NORM, FROBENIUS, NUCLEAR))
    return given(RANK(B) <= SIZE(data=r), then=_all(*bounds))


@fact("the polar decomposition")
def polar_factor(A: Matrix) -> Inference:
    (rows, columns), U = A.sides, polar(A)
    properties = _all(Eq(U.H @ U, eye(columns)), Eq(inner(U, A), NUCLEAR(A)), Eq(U @ A.H @ U, A))
    return given(not_negative(rows - columns), then=properties)


@fact("the solution of Procrustes' problem", source=HORN_JOHNSON)
def procrustes_distance(F: Matrix, G: Matrix) -> Relation:
    return Eq(procrustes(F, G) ** 2, FROBENIUS(F) ** 2 + FROBENIUS(G) ** 2 - 2 * NUCLEAR(G.H @ F))


@fact("the definition of the spectral radius")
def radius_by_norm(A: Square) -> Relation:
    return spectral_radius(A) <= NORM(A)
