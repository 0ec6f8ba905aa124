"""Traces, determinants and vectors."""

import theorycheck as tc
from theorycheck import Eq, det, eigmin, inner, inv, loewner, log, logdet, norm, sqrt, trace

from .chapter import Chapter, fro, nuc

book = Chapter()
lemma, fallacy = book.lemma, book.fallacy

n, m, k = tc.dim("n", 1, 4), tc.dim("m", 1, 3), tc.dim("k", 1, 3)
I = tc.eye(n)
M, X, Y = tc.matrix("M", n, n), tc.matrix("X", n, m), tc.matrix("Y", n, m)
S, H = tc.symmetric("S", n), tc.symmetric("H", n)
A, B, C = tc.psd("A", n), tc.psd("B", n), tc.psd("C", n)
U, P = tc.orthonormal("U", n, k), tc.projection("P", n)
x, y, z = tc.vector("x", n), tc.vector("y", n), tc.vector("z", n)
mu, L, eps = (tc.scalar(name, 0) for name in ("mu", "L", "epsilon"))
t = tc.scalar("t", 0, 1)

# Traces
lemma("trace_of_product", 0 <= trace(A @ B))
lemma("trace_is_monotone", trace(A @ S) <= trace(A @ H), loewner(S, H), shave=0.99, needs=0)
lemma("trace_hoelder", trace(A @ S) <= norm(S) * trace(A), shave=0.99)
lemma("trace_below", eigmin(S) * trace(A) <= trace(A @ S), shave=0.99)
lemma("trace_submultiplicative", trace(A @ B) <= trace(A) * trace(B), shave=0.99)
lemma("trace_cauchy_schwarz", abs(trace(X.T @ Y)) <= fro(X) * fro(Y), shave=0.99)
lemma("trace_young", trace(X.T @ Y) <= (fro(X) ** 2 + fro(Y) ** 2) / 2, shave=0.99)
lemma("trace_duality", inner(X, Y) <= norm(X) * nuc(Y), shave=0.99)
lemma("trace_of_square", trace(M @ M) <= trace(M.T @ M), shave=0.99)
lemma("trace_squared", trace(M) ** 2 <= n * fro(M) ** 2, shave=0.99)
lemma("frobenius_below_trace", fro(A) <= trace(A), shave=0.99)
lemma("lieb_thirring", trace(S @ H @ S @ H) <= trace(S @ S @ H @ H), shave=0.99)
lemma("square_trace_monotone", trace(A @ A) <= trace(B @ B), loewner(A, B), shave=0.99)
lemma("trace_with_inverse", n**2 <= trace(A) * trace(inv(A)), shave=0.99)
lemma("trace_of_compression", trace(U.T @ A @ U) <= trace(A), shave=0.99)
lemma("effective_dimension", trace(A @ inv(A + eps * I)) <= trace(A) / eps, eps > 0, shave=0.99)
lemma("pythagoras", Eq(fro(X) ** 2, fro(P @ X) ** 2 + fro((I - P) @ X) ** 2))
lemma("symmetrised_frobenius", fro(X @ Y.T + Y @ X.T) <= 2 * fro(X @ Y.T), shave=0.99)
lemma("von_neumann", trace(S @ H) <= tc.eigenvalues(S).T @ tc.eigenvalues(H), shave=0.99)
lemma("golden_thompson", trace(tc.expm(S + H)) <= trace(tc.expm(S) @ tc.expm(H)), shave=0.99)
fallacy("trace_of_three", 0 <= trace(A @ B @ C))
fallacy("trace_hoelder_indefinite", trace(H @ S) <= norm(S) * trace(H))

# Determinants
lemma("determinant_lemma", Eq(det(A + x @ x.T), det(A) * (1 + x.T @ inv(A) @ x)))
lemma("sylvester", Eq(det(I + X @ Y.T), det(tc.eye(m) + Y.T @ X)))
lemma("determinant_is_monotone", det(A) <= det(B), loewner(A, B), shave=0.99, needs=0)
lemma("determinant_above_trace", 1 + trace(A) <= det(I + A), shave=0.99)
lemma("determinant_trace", det(A) <= (trace(A) / n) ** n, shave=0.99)
lemma("logdet_below_trace", logdet(I + A) <= trace(A), shave=0.99)
lemma("gaussian_divergence", n <= trace(inv(B) @ A) + logdet(B) - logdet(A), shave=0.99)
lemma("logdet_is_concave", (logdet(A) + logdet(B)) / 2 <= logdet((A + B) / 2), shave=0.99)
lemma("logdet_update", log(det(A + x @ x.T)) - log(det(A)) <= x.T @ inv(A) @ x, shave=0.99)
fallacy("determinant_is_subadditive", det(A + B) <= det(A) + det(B))

# Vectors
lemma("cauchy_schwarz", abs(x.T @ y) <= norm(x) * norm(y), shave=0.99)
lemma("weighted_cauchy_schwarz", (x.T @ A @ y) ** 2 <= (x.T @ A @ x) * (y.T @ A @ y), shave=0.99)
lemma("dual_cauchy_schwarz", x.T @ y <= sqrt(x.T @ A @ x) * sqrt(y.T @ inv(A) @ y), shave=0.99)
lemma(
    "peter_paul",
    inner(x, y) <= eps / 2 * norm(x) ** 2 + norm(y) ** 2 / (2 * eps),
    eps > 0,
    shave=0.99,
)
lemma(
    "relaxed_triangle",
    norm(x + y) ** 2 <= (1 + eps) * norm(x) ** 2 + (1 + 1 / eps) * norm(y) ** 2,
    eps > 0,
    shave=0.99,
)
lemma(
    "three_terms",
    norm(x + y + z) ** 2 <= 3 * (norm(x) ** 2 + norm(y) ** 2 + norm(z) ** 2),
    shave=0.99,
)
lemma("square_below_sum", norm(x) ** 2 / 2 - norm(y) ** 2 <= norm(x + y) ** 2, shave=0.99)
lemma(
    "three_points",
    Eq(2 * inner(x - y, y - z), norm(x - z) ** 2 - norm(x - y) ** 2 - norm(y - z) ** 2),
)
lemma(
    "norm_squared_is_convex",
    norm(t * x + (1 - t) * y) ** 2 <= t * norm(x) ** 2 + (1 - t) * norm(y) ** 2,
    shave=0.99,
)
lemma("bessel", norm(U.T @ x) <= norm(x), shave=0.99)
lemma("cocoercive", norm(A @ x) ** 2 <= L * x.T @ A @ x, loewner(A, L * I), shave=0.99, needs=0)
lemma(
    "polyak_lojasiewicz",
    mu * x.T @ A @ x <= norm(A @ x) ** 2,
    loewner(mu * I, A),
    shave=0.99,
    needs=0,
)
lemma(
    "unit_outer_products",
    fro(x @ x.T - y @ y.T) ** 2 <= 2 * norm(x - y) ** 2,
    Eq(norm(x), 1),
    Eq(norm(y), 1),
    shave=0.99,
)
lemma("two_below_one", norm(x) <= norm(x, 1), shave=0.99)
lemma("one_below_two", norm(x, 1) <= sqrt(n) * norm(x), shave=0.99)
lemma("infinity_below_two", norm(x, "inf") <= norm(x), shave=0.99)
lemma("hoelder", abs(x.T @ y) <= norm(x, 1) * norm(y, "inf"), shave=0.99)
