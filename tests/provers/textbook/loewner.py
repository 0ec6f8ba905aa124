"""The semidefinite order: products, inverses and Schur complements."""

import theorycheck as tc
from theorycheck import Eq, eigmax, eigmin, inv, loewner, norm, sqrtm

from .chapter import Chapter

book = Chapter()
lemma, fallacy = book.lemma, book.fallacy

n, m, k = tc.dim("n", 1, 4), tc.dim("m", 1, 3), tc.dim("k", 1, 3)
I, J = tc.eye(n), tc.eye(m)
M, X, Y = tc.matrix("M", n, n), tc.matrix("X", n, m), tc.matrix("Y", n, m)
S, H = tc.symmetric("S", n), tc.symmetric("H", n)
A, B, C = tc.psd("A", n), tc.psd("B", n), tc.psd("C", m)
U, P, Q = tc.orthonormal("U", n, k), tc.projection("P", n), tc.projection("Q", n)
x, y = tc.vector("x", n), tc.vector("y", n)
mu, L, eps, lam = (tc.scalar(name, 0) for name in ("mu", "L", "epsilon", "lambda"))
t = tc.scalar("t", 0, 1)
Z, W = tc.matrix("Z", m, m, field="complex"), tc.matrix("W", m, m, field="complex")
whole = tc.block([[A, X], [X.T, C]])
bounded = [loewner(mu * I, A), loewner(A, L * I)]

# Products
lemma("gram", loewner(0, X @ X.T))
lemma("congruence", loewner(X.T @ S @ X, X.T @ H @ X), loewner(S, H), needs=0)
lemma("cross_terms", loewner(X @ Y.T + Y @ X.T, X @ X.T + Y @ Y.T), shave=0.99)
lemma("cross_terms_complex", loewner(Z @ W.H + W @ Z.H, Z @ Z.H + W @ W.H), shave=0.99)
lemma("young", loewner(X @ Y.T + Y @ X.T, eps * X @ X.T + Y @ Y.T / eps), eps > 0, shave=0.99)
lemma("young_weighted", loewner(X.T @ Y + Y.T @ X, X.T @ A @ X + Y.T @ inv(A) @ Y), shave=0.99)
lemma("square_of_sum", loewner((S + H) @ (S + H), 2 * (S @ S + H @ H)), shave=0.99)
lemma(
    "square_is_convex", loewner((t * S + (1 - t) * H) ** 2, t * S**2 + (1 - t) * H**2), shave=0.99
)
lemma("gram_below_norm", loewner(X @ X.T, norm(X) ** 2 * I), shave=0.99)
lemma("outer_below_norm", loewner(x @ x.T, (x.T @ x) * I), shave=0.99)
lemma("below_trace", loewner(A, tc.trace(A) * I), shave=0.99)
lemma("square_below", loewner(A @ A, eigmax(A) * A), shave=0.99)
lemma("square_of_contraction", loewner(A @ A, A), loewner(A, I), shave=0.99, needs=0)
lemma("variance_bound", loewner(A - A @ A, I / 4), shave=0.99)
lemma("two_sided", loewner(A @ A + mu * L * I, (mu + L) * A), *bounded, shave=0.99, needs=0)
lemma("sandwich", loewner(eigmin(S) * X.T @ X, X.T @ S @ X), shave=0.99)
lemma("range_projector", loewner(U @ U.T, I), shave=0.99)
lemma("kadison", loewner((U.T @ S @ U) ** 2, U.T @ S @ S @ U), shave=0.99)
lemma("pinching", loewner(A, 2 * (P @ A @ P + (I - P) @ A @ (I - P))), shave=0.99)
lemma("projections", loewner(P @ Q @ P, P), shave=0.99)
lemma("contraction_both_ways", loewner(X @ X.T, I), loewner(X.T @ X, J), shave=0.99)
fallacy("square_is_monotone", loewner(A @ A, B @ B), loewner(A, B))
fallacy("jordan_product", loewner(0, A @ B + B @ A))
fallacy("compression_is_smaller", loewner(P @ A @ P, A))
fallacy("cube_is_convex", loewner(((A + B) / 2) ** 3, (A**3 + B**3) / 2))

# Inverses
lemma("inverse_is_positive", loewner(0, inv(A)))
lemma("inverse_reverses", loewner(inv(B), inv(A)), loewner(A, B), shave=0.99, needs=0)
lemma("inverse_bound", loewner(inv(S), I / mu), loewner(mu * I, S), mu > 0, shave=0.99)
lemma("inverse_of_sum", loewner(inv(A + B), inv(A)), shave=0.99)
lemma("plus_inverse", loewner(2 * I, A + inv(A)), shave=0.99)
lemma("inverse_tangent", loewner(2 * S - S @ A @ S, inv(A)), shave=0.99)
lemma("harmonic_arithmetic", loewner(2 * inv(inv(A) + inv(B)), (A + B) / 2), shave=0.99)
lemma(
    "inverse_is_convex",
    loewner(inv(t * A + (1 - t) * B), t * inv(A) + (1 - t) * inv(B)),
    shave=0.99,
)
lemma("inverse_first_order", loewner(I - A, inv(I + A)), shave=0.99)
lemma("inverse_second_order", loewner(inv(I + A), I - A + A @ A), shave=0.99)
lemma(
    "kantorovich", loewner(A + mu * L * inv(A), (mu + L) * I), *bounded, mu > 0, shave=0.99, needs=1
)
lemma("inverse_of_compression", loewner(inv(U.T @ A @ U), U.T @ inv(A) @ U), shave=0.99)
lemma("hat_matrix", loewner(X @ inv(X.T @ X) @ X.T, I), shave=0.99)
lemma("ridge_hat_matrix", loewner(X @ inv(X.T @ X + lam * J) @ X.T, I), lam > 0, shave=0.99)
lemma("gauss_markov", loewner(inv(X.T @ X), Y.T @ Y), Eq(Y.T @ X, J), shave=0.99, needs=0)
lemma(
    "relative_inverse",
    loewner(inv(B), inv(A) / (1 - eps)),
    loewner((1 - eps) * A, B),
    eps < 1,
    shave=0.99,
)
lemma("leverage", x.T @ inv(A + x @ x.T) @ x <= 1, shave=0.99)
lemma("rank_one_below", loewner(x @ x.T, (x.T @ inv(A) @ x) * A), shave=0.99)
lemma("conjugate_quadratic", 2 * x.T @ y - y.T @ A @ y <= x.T @ inv(A) @ x, shave=0.99)
lemma(
    "sherman_morrison",
    Eq(inv(M + x @ y.T), inv(M) - inv(M) @ x @ y.T @ inv(M) / (1 + y.T @ inv(M) @ x)),
)
lemma(
    "woodbury",
    Eq(inv(A + X @ C @ X.T), inv(A) - inv(A) @ X @ inv(inv(C) + X.T @ inv(A) @ X) @ X.T @ inv(A)),
)
lemma("push_through", Eq(inv(I + X @ Y.T) @ X, X @ inv(J + Y.T @ X)))
lemma("root_is_monotone", loewner(sqrtm(A), sqrtm(B)), loewner(A, B), shave=0.99)
lemma("exponential_tangent", loewner(I + S, tc.expm(S)), shave=0.99)
fallacy("inverse_reverses_indefinite", loewner(inv(H), inv(S)), loewner(S, H))

# Schur complements
lemma("schur_complement", loewner(X.T @ inv(A) @ X, C), loewner(0, whole), shave=0.99, needs=0)
lemma("schur_converse", loewner(0, whole), loewner(X.T @ inv(A) @ X, C), needs=0)
lemma("block_with_inverse", loewner(0, tc.block([[A, I], [I, inv(A)]])))
lemma("block_contraction", loewner(0, tc.block([[I, X], [X.T, J]])), norm(X) <= 1, needs=0)
lemma(
    "block_below_diagonal",
    loewner(whole, 2 * tc.block([[A, 0], [0, C]])),
    loewner(0, whole),
    shave=0.99,
)
lemma("off_diagonal_block", norm(X) ** 2 <= norm(A) * norm(C), loewner(0, whole), shave=0.99)
lemma("posterior_covariance", loewner(0, A - A @ X @ inv(X.T @ A @ X + C) @ X.T @ A))
lemma(
    "fraction_is_convex",
    loewner((X + Y).T @ inv(A + B) @ (X + Y), X.T @ inv(A) @ X + Y.T @ inv(B) @ Y),
    shave=0.99,
)
