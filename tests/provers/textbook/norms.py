"""Bounds on norms, eigenvalues and singular values, and on how they move."""

import theorycheck as tc
from theorycheck import Eq, eigmax, eigmin, inv, loewner, norm, sqrt, svmin

from .chapter import Chapter, fro, nuc

book = Chapter()
lemma, fallacy = book.lemma, book.fallacy

n, m, k = tc.dim("n", 1, 4), tc.dim("m", 1, 3), tc.dim("k", 1, 3)
I = tc.eye(n)
M, N, E = (tc.matrix(name, n, n) for name in "MNE")
X, Y, Z = tc.matrix("X", n, m), tc.matrix("Y", n, m), tc.matrix("Z", m, k)
S, H = tc.symmetric("S", n), tc.symmetric("H", n)
A, B = tc.psd("A", n), tc.psd("B", n)
U, V = tc.orthonormal("U", n, k), tc.orthonormal("V", n, k)
P, Q = tc.projection("P", n), tc.projection("Q", n)
x, y, v = tc.vector("x", n), tc.vector("y", n), tc.vector("v", m)
mu, L, eta, delta, lam = (tc.scalar(name, 0) for name in ("mu", "L", "eta", "delta", "lambda"))
i = tc.index("i", n)

# Norms of sums and products
lemma("triangle", norm(X + Y) <= norm(X) + norm(Y), shave=0.99)
lemma("reverse_triangle", abs(norm(X) - norm(Y)) <= norm(X - Y), shave=0.99)
lemma("frobenius_triangle", fro(X + Y) <= fro(X) + fro(Y), shave=0.99)
lemma("triple_product", norm(M @ X @ Z) <= norm(M) * norm(X) * norm(Z), shave=0.99)
lemma("mixed_product", fro(X @ Z) <= norm(X) * fro(Z), shave=0.99)
lemma("frobenius_product", fro(X @ Z) <= fro(X) * fro(Z), shave=0.99)
lemma("product_below", svmin(M) * fro(X) <= fro(M @ X), shave=0.99)
lemma("image_of_vector", norm(X @ v) <= norm(X) * norm(v), shave=0.99)
lemma("bilinear_form", abs(x.T @ X @ v) <= norm(x) * norm(X) * norm(v), shave=0.99)
lemma("gram_norm", Eq(norm(X.T @ X), norm(X) ** 2))
lemma("outer_norm", Eq(norm(x @ v.T), norm(x) * norm(v)))
lemma("spectral_frobenius", norm(X) <= fro(X), shave=0.99)
lemma("frobenius_spectral", fro(X) <= sqrt(m) * norm(X), shave=0.99)
lemma("frobenius_nuclear", fro(X) <= nuc(X), shave=0.99)
lemma("nuclear_frobenius", nuc(M) <= sqrt(n) * fro(M), shave=0.99)
lemma("interpolation", fro(X) ** 2 <= norm(X) * nuc(X), shave=0.99)
lemma("nuclear_factors", nuc(X @ Y.T) <= (fro(X) ** 2 + fro(Y) ** 2) / 2, shave=0.99)
lemma("commutator", norm(M @ N - N @ M) <= 2 * norm(M) * norm(N), shave=0.99)
lemma("symmetric_part", norm((M + M.T) / 2) <= norm(M), shave=0.99)
lemma("compression", norm(U.T @ M @ V) <= norm(M), shave=0.99)
lemma("isometry", Eq(norm(U @ Z.T), norm(Z)))
lemma("side_by_side", norm(tc.block([[X, Y]])) ** 2 <= norm(X) ** 2 + norm(Y) ** 2, shave=0.99)
lemma("block_diagonal", norm(tc.block([[M, 0], [0, N]])) <= tc.max(norm(M), norm(N)), shave=0.99)
lemma("difference_of_psd", norm(A - B) <= tc.max(norm(A), norm(B)), shave=0.99)
lemma("two_projections", norm(P - Q) <= 1, shave=0.99)
lemma("radius", tc.spectral_radius(M) <= norm(M), shave=0.99)
fallacy("product_below_spectral", norm(M) * norm(N) <= 10 * norm(M @ N))
fallacy("square_norm", Eq(norm(M @ M), norm(M) ** 2))
fallacy("difference_of_symmetric", norm(S - H) <= tc.max(norm(S), norm(H)))

# Eigenvalues and singular values
lemma("rayleigh", x.T @ S @ x <= eigmax(S) * norm(x) ** 2, shave=0.99)
lemma("weyl_top", eigmax(S + H) <= eigmax(S) + eigmax(H), shave=0.99)
lemma("weyl_bottom", eigmin(S) - norm(H) <= eigmin(S + H), shave=0.99)
lemma("weyl_lipschitz", abs(eigmax(S) - eigmax(H)) <= norm(S - H), shave=0.99)
lemma(
    "weyl_each", tc.forall(abs(tc.eigenvalues(S + H)[i] - tc.eigenvalues(S)[i]) <= norm(H), over=i)
)
lemma("weyl_singular", svmin(X) - norm(Y) <= svmin(X + Y), shave=0.99)
lemma("least_singular_product", svmin(M) * svmin(N) <= svmin(M @ N), shave=0.99)
lemma("interlacing", eigmin(S) <= eigmin(U.T @ S @ U), shave=0.99)
lemma("congruence_bottom", eigmin(A) * svmin(M) ** 2 <= eigmin(M.T @ A @ M), shave=0.99)
lemma("monotone_norm", norm(A) <= norm(B), loewner(A, B), shave=0.99, needs=0)
lemma("sandwich_norm", norm(S) <= delta, loewner(-delta * I, S), loewner(S, delta * I), needs=0)
lemma("hoffman_wielandt", norm(tc.eigenvalues(S) - tc.eigenvalues(H)) <= fro(S - H), shave=0.99)
fallacy("weyl_reversed", eigmin(S + H) <= eigmin(S) + eigmin(H))
fallacy("monotone_norm_indefinite", norm(S) <= norm(H), loewner(S, H))

# Perturbation
lemma(
    "product_perturbed",
    norm(M @ X - N @ Y) <= norm(M) * norm(X - Y) + norm(M - N) * norm(Y),
    shave=0.99,
)
lemma("gram_perturbed", norm(X @ X.T - Y @ Y.T) <= (norm(X) + norm(Y)) * norm(X - Y), shave=0.99)
lemma(
    "gram_perturbed_frobenius",
    fro((X + Y) @ (X + Y).T - X @ X.T) <= 2 * norm(X) * fro(Y) + fro(Y) ** 2,
    shave=0.99,
)
lemma("neumann", norm(inv(I - E)) <= 1 / (1 - norm(E)), norm(E) < 1, shave=0.99, needs=0)
lemma("neumann_remainder", norm(inv(I - E) - I) <= norm(E) / (1 - norm(E)), norm(E) < 1, shave=0.99)
lemma(
    "inverses_differ",
    norm(inv(M) - inv(N)) <= norm(inv(M)) * norm(inv(N)) * norm(M - N),
    shave=0.99,
)
lemma(
    "inverse_perturbed",
    norm(inv(M + E)) <= 2 * norm(inv(M)),
    norm(inv(M)) * norm(E) <= 1 / 2,
    shave=0.99,
    needs=0,
)
lemma(
    "inverse_stable",
    norm(inv(M + E) - inv(M)) <= 2 * norm(inv(M)) ** 2 * norm(E),
    norm(E) <= svmin(M) / 2,
    shave=0.99,
)
lemma("condition_number", 1 <= norm(M) * norm(inv(M)), shave=0.99)
lemma("residual_bound", norm(x - inv(M) @ y) <= norm(inv(M)) * norm(M @ x - y), shave=0.99)
lemma("resolvent", norm(inv(A + lam * I)) <= 1 / lam, lam > 0, shave=0.99)
lemma("ridge_shrinks", norm(inv(A + lam * I) @ A) <= 1, lam > 0, shave=0.99)
lemma(
    "ridge_variance",
    norm(inv(X.T @ X + lam * tc.eye(m)) @ X.T) <= 1 / (2 * sqrt(lam)),
    lam > 0,
    shave=0.99,
)
lemma(
    "gradient_step",
    norm(I - eta * S) <= 1 - eta * mu,
    loewner(mu * I, S),
    loewner(S, L * I),
    eta * L <= 1,
    shave=0.99,
    needs=2,
)
lemma(
    "best_step",
    norm(I - 2 / (mu + L) * S) <= (L - mu) / (L + mu),
    loewner(mu * I, S),
    loewner(S, L * I),
    shave=0.99,
)
lemma("near_isometry", norm(X) <= sqrt(1 + delta), norm(X.T @ X - tc.eye(m)) <= delta, shave=0.99)
lemma(
    "near_isometry_below",
    (1 - delta) * norm(v) ** 2 <= norm(X @ v) ** 2,
    norm(X.T @ X - tc.eye(m)) <= delta,
    shave=0.99,
)
lemma("root_perturbed", norm(tc.sqrtm(A) - tc.sqrtm(B)) <= sqrt(norm(A - B)), shave=0.99)
lemma("normalised", norm(x / norm(x) - y / norm(y)) <= 2 * norm(x - y) / norm(x), shave=0.9)
lemma("subspace_distance", fro(U @ U.T - V @ V.T) <= sqrt(2) * fro(U - V), shave=0.9)
lemma("exponential_norm", norm(tc.expm(M)) <= tc.exp(norm(M)), shave=0.99)
