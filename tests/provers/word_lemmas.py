"""Lemmas on inverses, Schur complements, traces and vectors, model-written and model-labelled."""

from textbook.chapter import Chapter, fro

import theorycheck as tc
from theorycheck import Eq, block, det, inner, inv, loewner, logdet, norm, pinv, sqrt, sqrtm, trace

book = Chapter()
lemma, fallacy = book.lemma, book.fallacy

n, m, k = tc.dim("n", 1, 4), tc.dim("m", 1, 3), tc.dim("k", 1, 3)
I, J = tc.eye(n), tc.eye(m)
M, N = tc.matrix("M", n, n), tc.matrix("N", n, n)
X, Y, G, K = tc.matrix("X", n, m), tc.matrix("Y", n, m), tc.matrix("G", m, n), tc.matrix("K", m, m)
S, H = tc.symmetric("S", n), tc.symmetric("H", n)
A, B, D, R = tc.psd("A", n), tc.psd("B", n), tc.psd("D", n), tc.psd("R", m)
U, P, Q = tc.orthonormal("U", n, k), tc.projection("P", n), tc.projection("Q", n)
x, y, z, v = tc.vector("x", n), tc.vector("y", n), tc.vector("z", n), tc.vector("v", m)
mu, L, eps, eta, lam = (tc.scalar(name, 0) for name in ("mu", "L", "epsilon", "eta", "lambda"))
t, a, b = tc.scalar("t", 0, 1), tc.scalar("a"), tc.scalar("b")
Z, W = (tc.matrix(name, n, n, field="complex") for name in "ZW")
p, q = (tc.vector(name, n, field="complex") for name in "pq")
bounded = [loewner(mu * I, S), loewner(S, L * I), mu > 0]

# Identities
lemma("resolvent", Eq(inv(M - a * I) - inv(M - b * I), (a - b) * inv(M - a * I) @ inv(M - b * I)))
lemma("difference", Eq(inv(M + N) - inv(M), -inv(M) @ N @ inv(M + N)))
lemma("hua", Eq(inv(M) - inv(M + M @ inv(N) @ M), inv(M + N)))
lemma("searle", Eq(inv(inv(M) + inv(N)), M @ inv(M + N) @ N))
lemma("parallel_sum", Eq(M - M @ inv(M + N) @ M, N - N @ inv(M + N) @ N))
lemma("kernel_trick", Eq(inv(X.T @ X + lam * J) @ X.T, X.T @ inv(X @ X.T + lam * I)))
lemma("kalman_gain", Eq(inv(inv(A) + X @ inv(R) @ X.T) @ X @ inv(R), A @ X @ inv(X.T @ A @ X + R)))
lemma("scaled_inverse", Eq(inv(I + X @ X.T / lam), I - X @ inv(lam * J + X.T @ X) @ X.T))
lemma("leverage", Eq(x.T @ inv(A + x @ x.T) @ x, x.T @ inv(A) @ x / (1 + x.T @ inv(A) @ x)))
lemma("downdate", Eq(inv(A - x @ x.T) @ x, inv(A) @ x / (1 - x.T @ inv(A) @ x)))
lemma("cayley", Eq(((I - M) @ inv(I + M)).T @ (I - M) @ inv(I + M), I), Eq(M.T, -M), needs=0)
lemma("householder", Eq((I - 2 * x @ x.T) ** 2, I), Eq(norm(x), 1), needs=0)
lemma("hat_trace", Eq(trace(X @ inv(X.T @ X) @ X.T), m))
lemma("two_traces", Eq(trace(inv(I + X @ G)) - trace(inv(J + G @ X)), n - m))
lemma("projection_inverse", Eq(inv(I + a * P), I - a / (1 + a) * P))
lemma("inverse_commutes", Eq(inv(M) @ N, N @ inv(M)), Eq(M @ N, N @ M), needs=0)
lemma("left_inverse", Eq(pinv(X), inv(X.T @ X) @ X.T))
lemma("pinv_gram", Eq(pinv(X), pinv(X.T @ X) @ X.T))
lemma("pinv_transpose", Eq(pinv(X.T), pinv(X).T))
lemma("pinv_twice", Eq(pinv(pinv(X)), X))
lemma("normal_equations", Eq(X.T @ (X @ pinv(X) @ x - x), 0))
lemma("whitening", Eq(inv(sqrtm(A)) @ A @ inv(sqrtm(A)), I))
lemma("root_norm", Eq(norm(sqrtm(A) @ x) ** 2, x.T @ A @ x))
lemma("root_of_inverse", Eq(sqrtm(inv(A)), inv(sqrtm(A))))
lemma("negative_root", Eq(A**-0.5 @ A**-0.5, inv(A)))
complement = inv(K - G @ inv(M) @ X)
lemma(
    "block_inverse",
    Eq(
        inv(block([[M, X], [G, K]])),
        block(
            [
                [inv(M) + inv(M) @ X @ complement @ G @ inv(M), -inv(M) @ X @ complement],
                [-complement @ G @ inv(M), complement],
            ]
        ),
    ),
)
lemma("triangular_inverse", Eq(inv(block([[I, X], [0, J]])), block([[I, -X], [0, J]])))
fallacy("pinv_product", Eq(pinv(X @ G), pinv(G) @ pinv(X)))
fallacy("root_of_square", Eq(sqrtm(S @ S), S))

# The semidefinite order
V = lam * I + X @ X.T
lemma("design_inverse", loewner(inv(V), I / lam), lam > 0, shave=0.99)
lemma("design_grows", x.T @ inv(V + y @ y.T) @ x <= x.T @ inv(V) @ x, lam > 0, shave=0.99)
lemma("ridge_bias", loewner(lam * inv(V) @ inv(V), inv(V)), lam > 0, shave=0.99)
lemma("ridge_noise", loewner(inv(V) @ X @ X.T @ inv(V), I / (4 * lam)), lam > 0, shave=0.99)
lemma("resolvent_falls", loewner(inv(A + L * I), inv(A + mu * I)), mu > 0, mu <= L, needs=1)
lemma("saturation", loewner(A @ inv(I + A), B @ inv(I + B)), loewner(A, B), shave=0.99)
lemma("inverse_below", loewner(I / L, inv(S)), *bounded, shave=0.99)
lemma("definite_reverses", loewner(inv(H), inv(S)), tc.eigmin(S) > 0, loewner(S, H), needs=0)
lemma("step_squared", loewner((I - eta * S) ** 2, (1 - eta * mu) ** 2 * I), *bounded, eta <= 1 / L)
lemma("step_contracts", loewner((I - S / L) ** 2, (1 - mu / L) * I), *bounded, shave=0.99)
lemma("cube_below", loewner(A**3, L**2 * A), loewner(A, L * I), shave=0.99)
lemma(
    "weighted_young",
    loewner(X @ K @ Y.T + Y @ K.T @ X.T, eps * X @ X.T + Y @ Y.T / eps),
    loewner(K.T @ K, J),
    eps > 0,
    needs=0,
)
lemma("sum_of_grams", loewner((X + Y) @ (X + Y).T, X @ X.T / t + Y @ Y.T / (1 - t)), shave=0.99)
lemma("three_inverses", loewner(9 * inv(A + B + D), inv(A) + inv(B) + inv(D)), shave=0.99)
lemma("parallel_below", loewner(A @ inv(A + B) @ B, A), shave=0.99)
lemma(
    "aitken", loewner(inv(X.T @ inv(A) @ X), inv(X.T @ X) @ X.T @ A @ X @ inv(X.T @ X)), shave=0.99
)
lemma("weighted_projector", loewner(X @ inv(X.T @ A @ X) @ X.T, inv(A)), shave=0.99)
lemma("matrix_cauchy_schwarz", loewner(X.T @ Y @ inv(Y.T @ Y) @ Y.T @ X, X.T @ X), shave=0.99)
lemma("pinv_projector", loewner(X @ pinv(X), I), shave=0.99)
lemma("pinv_positive", loewner(0, pinv(A)))
lemma("whitened", loewner(inv(sqrtm(B)) @ A @ inv(sqrtm(B)), I), loewner(A, B), shave=0.99)
lemma("root_mean", loewner(2 * sqrtm(A), I + A), shave=0.99)
lemma("nested_projections", Eq(P @ Q, P), loewner(P, Q), needs=0)
lemma(
    "joseph",
    loewner(
        A - A @ X @ inv(X.T @ A @ X + R) @ X.T @ A,
        (I - Y @ X.T) @ A @ (I - Y @ X.T).T + Y @ R @ Y.T,
    ),
    shave=0.99,
)
lemma(
    "riccati_monotone",
    loewner(A - A @ X @ inv(X.T @ A @ X + R) @ X.T @ A, B - B @ X @ inv(X.T @ B @ X + R) @ X.T @ B),
    loewner(A, B),
    needs=0,
)
lemma("rank_one_schur", loewner(x @ x.T, A), x.T @ inv(A) @ x <= 1, needs=0)
lemma("rank_one_converse", x.T @ inv(A) @ x <= 1, loewner(x @ x.T, A), shave=0.99)
lemma("lyapunov", loewner(M.T @ M.T @ A @ M @ M, t**2 * A), loewner(M.T @ A @ M, t * A), shave=0.99)
lemma("corner", loewner(0, S), loewner(0, block([[S, X], [X.T, R]])), needs=0)
lemma("other_complement", loewner(X @ inv(R) @ X.T, S), loewner(0, block([[S, X], [X.T, R]])))
lemma("block_gram", loewner(0, block([[X.T @ X, X.T @ Y], [Y.T @ X, Y.T @ Y]])))
lemma(
    "block_symmetric", loewner(0, block([[S, H], [H, S]])), loewner(H, S), loewner(-H, S), needs=1
)
lemma("lifting", loewner(x @ x.T, S), loewner(0, block([[S, x], [x.T, tc.eye(1)]])), shave=0.99)
lemma("hermitian_part", loewner(Z + Z.H, I + Z.H @ Z), shave=0.99)
lemma("skew_part", loewner(1j * (Z.H @ W - W.H @ Z), Z.H @ Z + W.H @ W), shave=0.99)
fallacy("inverse_square_reverses", loewner(inv(B) ** 2, inv(A) ** 2), loewner(A, B))

# Traces
lemma("both_monotone", trace(A @ D) <= trace(B @ S), loewner(A, B), loewner(D, S), shave=0.99)
lemma("inverse_trace", trace(inv(B)) <= trace(inv(A)), loewner(A, B), shave=0.99)
lemma("trace_between", trace(S @ A) <= L * trace(A), loewner(S, L * I), shave=0.99)
lemma("degrees_of_freedom", trace(X.T @ inv(V) @ X) <= n, lam > 0, shave=0.99)
lemma("two_ratios", 2 * n <= trace(inv(A) @ B) + trace(inv(B) @ A), shave=0.99)
lemma("purity", trace(A @ A) <= 1, Eq(trace(A), 1), shave=0.99)
lemma("least_purity", 1 / n <= trace(A @ A), Eq(trace(A), 1), shave=0.99)
lemma("moments", trace(A @ A) ** 2 <= trace(A) * trace(A**3), shave=0.99)
lemma("overlap", trace(A @ B) <= sqrt(trace(A @ A) * trace(B @ B)), shave=0.99)
lemma("fourth_powers", 2 * trace(S @ H @ S @ H) <= trace(S**4) + trace(H**4), shave=0.99)
lemma("cube_monotone", trace(A**3) <= trace(B**3), loewner(A, B), shave=0.99)
lemma("powers_stormer", fro(sqrtm(A) - sqrtm(B)) ** 2 <= trace(A + B), shave=0.99)
lemma("nearest_symmetric", fro(M - (M + M.T) / 2) <= fro(M - S), shave=0.99)
lemma("nearest_in_range", fro(X - U @ U.T @ X) <= fro(X - U @ U.T @ Y), shave=0.99)
lemma(
    "product_of_factors", 2 * fro(X @ Y.T) ** 2 <= fro(X.T @ X) ** 2 + fro(Y.T @ Y) ** 2, shave=0.99
)
lemma("projections_overlap", trace(P @ Q) <= trace(P), shave=0.99)
lemma("anticommutator", 2 * mu * fro(H) <= fro(S @ H + H @ S), loewner(mu * I, S), shave=0.99)
lemma("complex_inner", abs(trace(Z.H @ W)) <= fro(Z) * fro(W), shave=0.99)

# Vectors
lemma(
    "kantorovich",
    (x.T @ S @ x) * (x.T @ inv(S) @ x) <= (mu + L) ** 2 / (4 * mu * L) * norm(x) ** 4,
    *bounded,
    shave=0.99,
)
lemma("reverse_kantorovich", norm(x) ** 4 <= (x.T @ A @ x) * (x.T @ inv(A) @ x), shave=0.99)
lemma(
    "interpolation",
    mu * L / (mu + L) * norm(x) ** 2 + norm(S @ x) ** 2 / (mu + L) <= inner(S @ x, x),
    *bounded,
    shave=0.99,
)
lemma("gradient_step", norm(x - eta * S @ x) <= (1 - eta * mu) * norm(x), *bounded, eta * L <= 1)
lemma("least_squares", norm(X @ inv(X.T @ X) @ X.T @ y - y) <= norm(X @ v - y), shave=0.99)
lemma("least_norm", norm(pinv(X) @ y) <= norm(v), Eq(X @ v, y), shave=0.99)
lemma("firmly", norm(inv(I + A) @ x) ** 2 <= inner(x, inv(I + A) @ x), shave=0.99)
lemma(
    "energy_triangle",
    sqrt((x + y).T @ A @ (x + y)) <= sqrt(x.T @ A @ x) + sqrt(y.T @ A @ y),
    shave=0.99,
)
lemma("obtuse", norm(y - z) <= norm(x - z), inner(x - y, z - y) <= 0, needs=0)
lemma("ball", inner(x, y) <= L * norm(y), norm(x) <= L, shave=0.99)
lemma("diameter", norm(x - y) ** 2 <= 4, norm(x) <= 1, norm(y) <= 1, shave=0.99)
lemma("strongly_monotone", mu * norm(x) <= norm(y), mu * norm(x) ** 2 <= inner(x, y), shave=0.99)
lemma(
    "inexact_gradient",
    (1 - t) * norm(x) ** 2 <= inner(x, y),
    norm(x - y) <= t * norm(x),
    shave=0.99,
)
lemma("buzano", 2 * inner(x, z) * inner(z, y) <= norm(x) * norm(y) + inner(x, y), Eq(norm(z), 1))
lemma("rayleigh_residual", (x.T @ S @ x) ** 2 <= norm(S @ x) ** 2, Eq(x.T @ x, 1), shave=0.99)
lemma(
    "bonus", abs(x.T @ y) <= L * sqrt(x.T @ inv(V) @ x), sqrt(y.T @ V @ y) <= L, lam > 0, shave=0.99
)
lemma("complex_vectors", abs(p.H @ q) ** 2 <= norm(p) ** 2 * norm(q) ** 2, shave=0.99)
lemma("definite_form", 0 < x.T @ S @ x, loewner(mu * I, S), mu > 0, norm(x) > 0, needs=2)

# Determinants
lemma("schur_determinant", Eq(det(block([[M, X], [G, K]])), det(M) * det(K - G @ inv(M) @ X)))
lemma("inverse_determinant", Eq(det(inv(M)), 1 / det(M)))
lemma("similar", Eq(det(inv(N) @ M @ N - a * I), det(M - a * I)))
lemma("rank_one_determinant", Eq(det(I + x @ y.T), 1 + inner(x, y)))
lemma("information_gain", Eq(logdet(A + x @ x.T) - logdet(A), tc.log(1 + x.T @ inv(A) @ x)))
lemma("determinant_grows", det(A) <= det(A + X @ X.T), shave=0.99)
lemma("logdet_tangent", logdet(B) <= logdet(A) + trace(inv(A) @ (B - A)), shave=0.99)
lemma("logdet_above", trace(I - inv(A)) <= logdet(A), shave=0.99)
lemma("superadditive", det(A) + det(B) <= det(A + B), shave=0.99)

# Hypotheses that are reached only through an inverse, a case, a sign or a determinant
whole = block([[S, X], [X.T, R]])
lemma("from_inverses", loewner(B, A), loewner(inv(A), inv(B)), shave=0.99)
lemma("relative_error", loewner(inv(A + S), 2 * inv(A)), norm(A**-0.5 @ S @ A**-0.5) <= 0.5)
lemma("norm_by_block", loewner(X.T @ X, L**2 * J), loewner(0, block([[L * I, X], [X.T, L * J]])))
lemma("bounds_in_order", a <= b, loewner(a * I, S), loewner(S, b * I), needs=0)
lemma("null_vector", Eq(A @ x, 0), Eq(x.T @ A @ x, 0), needs=0)
lemma("definite_complement", tc.eigmin(R - X.T @ inv(S) @ X) > 0, tc.eigmin(whole) > 0, needs=0)
lemma("ridge_is_invertible", tc.Ne(det(V), 0), lam > 0, needs=0)
lemma("logdet_mixed", t * logdet(A) + (1 - t) * logdet(B) <= logdet(t * A + (1 - t) * B))
