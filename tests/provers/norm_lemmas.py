"""Bounds on norms and eigenvalues, model-written and model-labelled."""

from textbook.chapter import Chapter, fro, nuc

import theorycheck as tc
from theorycheck import (
    Eq,
    block,
    eigmax,
    eigmin,
    inner,
    inv,
    loewner,
    norm,
    sqrt,
    sqrtm,
    svmin,
    trace,
)

book = Chapter()
lemma = book.lemma

n, m, k = tc.dim("n", 1, 4), tc.dim("m", 1, 4), tc.dim("k", 1, 4)
I, J = tc.eye(n), tc.eye(m)
A, B, C, E = (tc.matrix(name, n, n) for name in "ABCE")
X, Y, W = (tc.matrix(name, n, m) for name in "XYW")
M, N, K = tc.matrix("M", m, k), tc.matrix("N", m, k), tc.symmetric("K", k)
H, G = tc.symmetric("H", n), tc.symmetric("G", n)
P, Q, R = tc.psd("P", n), tc.psd("Q", n), tc.psd("R", m)
U, V, V_p = tc.orthonormal("U", n, m), tc.orthonormal("V", n, m), tc.orthonormal("V_p", n, k)
O, R1 = tc.orthonormal("O", n, n), tc.orthonormal("R_1", m, m)
(U1, U2), Wm = tc.basis(U_1=m, U_2=k), tc.matrix("W_m", m + k, n)
Pi, Pj = tc.projection("Pi", n), tc.projection("Pj", n)
x, y, b, f = (tc.vector(name, n) for name in "xybf")
v, zc = tc.vector("v", m), tc.vector("z", n, field="complex")
Zc, Wc = (tc.matrix(name, n, n, field="complex") for name in ("Z", "W_c"))
Hc, Uc = tc.hermitian("H_c", n), tc.orthonormal("U_c", n, n, field="complex")
eta, mu, L = (tc.scalar(name, 0) for name in ("eta", "mu", "L"))
eps, lam, delta = (tc.scalar(name, 0) for name in ("epsilon", "lambda", "delta"))
t, rho, a = tc.scalar("t", 0, 1), tc.scalar("rho", 0, 1), tc.scalar("a")
Z, D, kappa = X @ X.T - P, X - Y, norm(A) * norm(inv(A))
between = [loewner(mu * I, H), loewner(H, L * I)]

# Sums and products
lemma("triangle3", nuc(X - Y) <= nuc(X - W) + nuc(Y - W), shave=0.9)
lemma("reverse", abs(fro(X) - fro(Y)) <= fro(X - Y), shave=0.9)
lemma("convex", norm(t * X + (1 - t) * Y) <= t * norm(X) + (1 - t) * norm(Y))
lemma("homog", Eq(norm(a * X), abs(a) * norm(X)))
lemma("squared_sum", norm(X + Y) ** 2 <= 2 * norm(X) ** 2 + 2 * norm(Y) ** 2, shave=0.9)
lemma("mixed", fro(A @ X @ M) <= norm(A) * fro(X) * norm(M), shave=0.9)
lemma("mixed_min", fro(X @ M) <= tc.min(norm(X) * fro(M), fro(X) * norm(M)))
lemma("nuc_fro", nuc(X @ M) <= fro(X) * fro(M), shave=0.9)
lemma(
    "order",
    [
        norm(X) <= fro(X),
        fro(X) <= nuc(X),
        nuc(X) <= sqrt(n) * fro(X),
        fro(X) <= sqrt(m) * norm(X),
        nuc(X) <= n * norm(X),
    ],
)
lemma("rank_given", nuc(X) <= sqrt(k) * fro(X), tc.rank(X) <= k)
lemma("interp", fro(X) ** 2 <= norm(X) * nuc(X), shave=0.9)
lemma("gram_both", Eq(norm(X @ X.T), norm(X.T @ X)))
lemma("outer_nuc", Eq(nuc(x @ v.T), norm(x) * norm(v)))
lemma("gram_diff", norm(X @ X.T - Y @ Y.T) <= (norm(X) + norm(Y)) * norm(X - Y), shave=0.9)
lemma("gram_diff3", fro(X @ X.T - Y @ Y.T) <= norm(X + Y) * fro(X - Y))
lemma(
    "gram_local", fro(X @ X.T - Y @ Y.T) <= 9 / 4 * norm(X) * fro(X - Y), norm(X - Y) <= norm(X) / 4
)
lemma(
    "product_diff", norm(X @ M - Y @ N) <= norm(X) * norm(M - N) + norm(X - Y) * norm(N), shave=0.9
)
lemma("cubes", norm(A**3 - B**3) <= 3 * tc.max(norm(A), norm(B)) ** 2 * norm(A - B))
lemma("fourth", fro(A**4 - B**4) <= 4 * fro(A - B), norm(A) <= 1, norm(B) <= 1)
lemma("commutator", norm(A @ B - B @ A) <= 2 * norm(A - a * I) * norm(B))
lemma(
    "triple",
    fro(A @ X @ M - B @ Y @ N)
    <= norm(A - B) * norm(X) * fro(M)
    + norm(B) * norm(X - Y) * fro(M)
    + norm(B) * norm(Y) * fro(M - N),
)
lemma(
    "riccati",
    norm(A.T @ P @ A - B.T @ Q @ B) <= L**2 * norm(P - Q) + 2 * L * norm(Q) * norm(A - B),
    norm(A) <= L,
    norm(B) <= L,
)
lemma(
    "grad_lip",
    fro((X @ X.T - P) @ X - (Y @ Y.T - P) @ Y) <= (3 * L**2 + norm(P)) * fro(X - Y),
    norm(X) <= L,
    norm(Y) <= L,
)
lemma("aligned", fro(X @ X.T - Y @ Y.T) <= (norm(X) + norm(Y)) * fro(X - Y @ R1))
lemma("lowrank", fro(X @ X.T - Y @ Y.T) <= sqrt(2 * m) * norm(X @ X.T - Y @ Y.T))
lemma("lowrank2", nuc(A - B) <= sqrt(2 * k) * fro(A - B), tc.rank(A) <= k, tc.rank(B) <= k)
lemma("parallel", 2 * tc.max(norm(X), norm(Y)) <= norm(X + Y) + norm(X - Y))
lemma("rev_sq", norm(X + Y) ** 2 >= norm(X) ** 2 / 2 - norm(Y) ** 2)
lemma("normalise_m", norm(X / norm(X) - Y / norm(Y)) <= 2 * norm(X - Y) / norm(X))
lemma("newton_schulz", norm(I - A @ (2 * B - B @ A @ B)) <= norm(I - A @ B) ** 2, shave=0.9)
lemma("complex", norm(Zc @ Zc.H - Wc @ Wc.H) <= (norm(Zc) + norm(Wc)) * norm(Zc - Wc))
lemma("channel", nuc(Uc @ Hc @ Uc.H - Wc @ Hc @ Wc.H) <= 2 * norm(Uc - Wc) * nuc(Hc), norm(Wc) <= 1)
lemma("unitary", Eq(norm(Uc @ Zc @ Uc.H), norm(Zc)))
lemma("clip", norm(tc.min(1, L / norm(X)) * X) <= L)
lemma("power", norm(A**k) <= norm(A) ** k, shave=0.9)
lemma("log_cond", tc.log(norm(A @ B)) <= tc.log(norm(A)) + tc.log(norm(B)))
lemma("strict", norm(A @ B) < 1, norm(A) < 1, norm(B) <= 1)

# Traces and quadratic forms
lemma("dual", abs(inner(X, Y)) <= norm(X) * nuc(Y), shave=0.9)
lemma("trace3b", trace(A @ B @ C) <= nuc(B) * norm(C @ A), shave=0.9)
lemma("trace_eig", [trace(H @ P) <= eigmax(H) * trace(P), eigmin(H) * trace(P) <= trace(H @ P)])
lemma("trace_n", [n * eigmin(H) <= trace(H), trace(H) <= n * eigmax(H)])
lemma(
    "rayleigh", [eigmin(H) * norm(x) ** 2 <= x.T @ H @ x, x.T @ H @ x <= eigmax(H) * norm(x) ** 2]
)
lemma("quad_diff", abs(x.T @ H @ x - y.T @ H @ y) <= norm(H) * norm(x - y) * (norm(x) + norm(y)))
lemma("trace_pert", abs(trace(P @ H) - trace(Q @ H)) <= nuc(P - Q) * norm(H), shave=0.9)
lemma("complex_tr", abs(trace(Zc @ Wc)) <= norm(Zc) * nuc(Wc))
lemma(
    "rip",
    abs(norm(X @ v) ** 2 - norm(v) ** 2) <= delta * norm(v) ** 2,
    norm(X.T @ X - J) <= delta,
    shave=0.9,
)
lemma("hess", abs(inner(Z, D @ D.T)) <= norm(Z) * fro(D) ** 2)
lemma("cubic", abs(inner(X @ D.T, D @ D.T)) <= norm(X) * fro(D) ** 3)
lemma("nonsym_form", x.T @ (H + E) @ x >= (eigmin(H) - norm(E)) * norm(x) ** 2)
lemma("nuc_factor", nuc(X @ Y.T) <= (fro(X) ** 2 + fro(Y) ** 2) / 2, shave=0.9)
lemma("fro_lower", sqrt(m) * svmin(X) <= fro(X), m <= n)
lemma("numrad", abs(zc.H @ Zc @ zc) <= norm(Zc) * norm(zc) ** 2)

# Inverses
lemma("regular", tc.Ne(tc.det(A + E), 0), norm(E) < svmin(A))
lemma("inv_diff", norm(inv(A) - inv(B)) <= norm(inv(A)) * norm(inv(B)) * norm(A - B), shave=0.9)
lemma(
    "inv_diff_mu",
    fro(inv(H) - inv(G)) <= fro(H - G) / mu**2,
    mu > 0,
    loewner(mu * I, H),
    loewner(mu * I, G),
)
lemma("neumann", norm(inv(I - A)) <= 1 / (1 - norm(A)), norm(A) < 1, shave=0.9)
lemma("neumann_lower", 1 / (1 + norm(A)) <= norm(inv(I - A)))
lemma("neumann1", norm(inv(I - A) - I) <= norm(A) / (1 - norm(A)), norm(A) < 1)
lemma("neumann2", norm(inv(I - A) - I - A) <= 2 * norm(A) ** 2, norm(A) <= 0.5)
lemma(
    "banach",
    norm(inv(A + E)) <= norm(inv(A)) / (1 - norm(inv(A) @ E)),
    norm(inv(A) @ E) < 1,
    shave=0.9,
)
lemma(
    "banach2",
    norm(inv(A + E) - inv(A)) <= norm(inv(A)) ** 2 * norm(E) / (1 - norm(inv(A)) * norm(E)),
    norm(inv(A)) * norm(E) < 1,
)
lemma(
    "banach4",
    norm(inv(A + E) - inv(A)) <= 1.5 * norm(inv(A)) ** 2 * norm(E),
    norm(E) <= svmin(A) / 3,
)
lemma("inv_sv", Eq(norm(inv(A)), 1 / svmin(A)))
lemma("cond", 1 <= norm(A) * norm(inv(A)))
lemma(
    "system",
    norm(x - y) / norm(x) <= norm(A) * norm(inv(A)) * norm(f) / norm(b),
    Eq(A @ x, b),
    Eq(A @ y, b + f),
)
lemma("system2", norm(x - y) <= norm(inv(A)) * norm(E) * norm(y), Eq(A @ x, b), Eq((A + E) @ y, b))
lemma(
    "full_system",
    norm(y - x) / norm(x)
    <= kappa / (1 - kappa * norm(E) / norm(A)) * (norm(E) / norm(A) + norm(f) / norm(b)),
    Eq(A @ x, b),
    Eq((A + E) @ y, b + f),
    norm(inv(A)) * norm(E) < 1,
)
lemma("invertible", abs(tc.det(I - A)) > 0, norm(A) < 1)
lemma(
    "approx_inv",
    norm(inv(A) - B) <= norm(B) * norm(I - A @ B) / (1 - norm(I - A @ B)),
    norm(I - A @ B) < 1,
)
lemma(
    "cov_inv",
    norm(inv(G) - inv(H)) <= 2 * norm(G - H) / eigmin(H) ** 2,
    eigmin(H) > 0,
    norm(G - H) <= eigmin(H) / 2,
)
lemma("ridge", norm(inv(P + lam * I)) <= 1 / lam, lam > 0, shave=0.9)
lemma("ridge3", norm(inv(X @ X.T + lam * I) @ X) <= 1 / (2 * sqrt(lam)), lam > 0, shave=0.9)
lemma("resolvent", norm(inv(P + lam * I) - inv(Q + lam * I)) <= norm(P - Q) / lam**2, lam > 0)
lemma(
    "solve_mu",
    norm(inv(H) @ b - inv(G) @ f) <= norm(b - f) / mu + norm(H - G) * norm(f) / mu**2,
    mu > 0,
    loewner(mu * I, H),
    loewner(mu * I, G),
)
lemma(
    "simulation",
    norm(inv(I - rho * A) - inv(I - rho * B)) <= rho * norm(A - B) / (1 - rho) ** 2,
    rho < 1,
    norm(A) <= 1,
    norm(B) <= 1,
)
lemma(
    "lyap", norm(P) <= norm(Q) / (1 - norm(A) ** 2), Eq(P, A.T @ P @ A + Q), norm(A) < 1, shave=0.9
)
lemma(
    "fixed",
    norm(x - y) <= norm(b - f) / (1 - rho),
    Eq(x, A @ x + b),
    Eq(y, A @ y + f),
    norm(A) <= rho,
    rho < 1,
    shave=0.9,
)
lemma("ols", norm(inv(X.T @ X) @ X.T @ f) <= norm(f) / svmin(X))
lemma("pinv_diff", norm(tc.pinv(X) @ (X @ v + f) - v) <= norm(f) / svmin(X), m <= n, svmin(X) > 0)
lemma("accretive", norm(inv(A)) <= 1 / mu, mu > 0, loewner(2 * mu * I, A + A.T))
lemma("inv_eig2", Eq(eigmin(inv(P)), 1 / eigmax(P)))

# Eigenvalues and singular values
lemma("weyl", abs(eigmin(H + G) - eigmin(H)) <= norm(G), shave=0.9)
lemma("weyl_sum", [eigmax(H + G) <= eigmax(H) + eigmax(G), eigmax(H) + eigmin(G) <= eigmax(H + G)])
lemma("weyl_mono", eigmin(H) <= eigmin(G), loewner(H, G))
lemma("weyl_gram", eigmin(X.T @ X) >= eigmin(Y.T @ Y) - (norm(X) + norm(Y)) * norm(X - Y))
lemma("shift", Eq(eigmax(H + a * I), eigmax(H) + a))
lemma("herm", Eq(norm(H), tc.max(eigmax(H), -eigmin(H))))
lemma("concave", eigmin(t * H + (1 - t) * G) >= t * eigmin(H) + (1 - t) * eigmin(G))
lemma("sv_weyl", abs(svmin(X + Y) - svmin(X)) <= norm(Y), shave=0.9)
lemma("sv_prod", svmin(A @ B) >= svmin(A) * svmin(B))
lemma("sv_prod2", svmin(A @ B) <= svmin(A) * norm(B))
lemma("sv_lower", fro(X @ M) >= svmin(X) * fro(M), m <= n)
lemma(
    "sv_near", [svmin(X) ** 2 >= 1 - eps, norm(X) ** 2 <= 1 + eps], norm(X.T @ X - J) <= eps, m <= n
)
lemma(
    "vershynin",
    tc.max(norm(X) - 1, 1 - svmin(X)) <= delta,
    m <= n,
    norm(X.T @ X - J) <= tc.max(delta, delta**2),
)
lemma("step_sv", svmin(X - eta * Z @ X) >= (1 - eta * norm(Z)) * svmin(X))
lemma("congr_min", eigmin(X.T @ P @ X) >= eigmin(P) * svmin(X) ** 2, m <= n)
lemma("schur", eigmin(P - X @ inv(R) @ X.T) >= eigmin(P) - norm(X) ** 2 / eigmin(R))
lemma("strict2", eigmin(H + G) > 0, norm(G) < eigmin(H))
lemma("sylvester", (eigmin(P) + eigmin(R)) * fro(X) <= fro(P @ X + X @ R))
lemma("sylvester2", (eigmin(H) - eigmax(G)) * norm(A) <= norm(B), Eq(H @ A - A @ G, B))
lemma(
    "davis_kahan",
    delta * fro(V_p.T @ U) <= fro(H @ U - U @ R),
    Eq(H @ V_p, V_p @ K),
    eigmin(K) - eigmax(R) >= delta,
)

# Steps of a method
lemma("step", norm(I - eta * H) <= 1 - eta * mu, *between, eta * L <= 1, shave=0.9)
lemma("step_max", norm(I - eta * H) <= tc.max(abs(1 - eta * mu), abs(1 - eta * L)), *between)
lemma("step_opt", norm(I - 2 / (L + mu) * H) <= (L - mu) / (L + mu), *between, mu > 0, shave=0.9)
lemma(
    "step_vec", norm(x - eta * H @ x) <= (1 - eta * mu) * norm(x), *between, eta * L <= 1, shave=0.9
)
lemma(
    "step_noise",
    norm(x - y - eta * (H @ (x - y) + f)) <= (1 - eta * mu) * norm(x - y) + eta * norm(f),
    *between,
    eta * L <= 1,
)
lemma(
    "step_two",
    norm(X - eta * P @ X - eta * X @ R) <= (1 - eta * eigmin(P) - eta * eigmin(R)) * norm(X),
    eta * (norm(P) + norm(R)) <= 1,
)
lemma(
    "gd_gram", norm(J - eta * X.T @ X) <= 1 - eta * svmin(X) ** 2, m <= n, eta * norm(X) ** 2 <= 1
)
lemma(
    "gd_inexact",
    norm(I - eta * G) <= 1 - eta * mu / 2,
    *between,
    eta * L <= 1,
    norm(G - H) <= mu / 2,
)
lemma(
    "power_gd",
    norm((I - eta * H) ** k @ x) <= (1 - eta * mu) ** k * norm(x),
    *between,
    eta * L <= 1,
)
lemma("centre", norm(H - (mu + L) / 2 * I) <= (L - mu) / 2, *between, shave=0.9)
lemma("quadratic", norm(P - eta * P @ P) <= norm(P) * (1 - eta * norm(P)), 2 * eta * norm(P) <= 1)
lemma("cubic_step", norm(X - eta * X @ X.T @ X) <= norm(X), eta * norm(X) ** 2 <= 1)

# Roots and exponentials
lemma("sqrt_hoelder", norm(sqrtm(P) - sqrtm(Q)) ** 2 <= norm(P - Q), shave=0.9)
lemma("sqrt_shift", loewner(sqrtm(P + lam * I), sqrtm(P) + sqrt(lam) * I))
lemma("sqrt_lip", (sqrt(eigmin(P)) + sqrt(eigmin(Q))) * norm(sqrtm(P) - sqrtm(Q)) <= norm(P - Q))
lemma(
    "sqrt_mu",
    fro(sqrtm(P) - sqrtm(Q)) <= fro(P - Q) / (2 * sqrt(mu)),
    mu > 0,
    loewner(mu * I, P),
    loewner(mu * I, Q),
    shave=0.9,
)
lemma("sqrt_norm", Eq(norm(sqrtm(P)) ** 2, norm(P)))
lemma(
    "cov_whiten",
    norm(inv(sqrtm(P)) @ Q @ inv(sqrtm(P)) - I) <= norm(Q - P) / eigmin(P),
    eigmin(P) > 0,
)
lemma("expm_decay", norm(tc.expm(-t * H)) <= tc.exp(-t * mu), *between)

# The Loewner order
lemma("weyl_half", loewner(mu / 2 * I, G), loewner(mu * I, H), norm(H - G) <= mu / 2)
lemma("psd_diff", norm(P - Q) <= tc.max(norm(P), norm(Q)), shave=0.9)
lemma("psd_mono", norm(P) <= norm(Q), loewner(P, Q), shave=0.9)
lemma("sandwich", norm(H) <= norm(P), loewner(-P, H), loewner(H, P))
lemma("to_loewner", loewner(X @ X.T, L**2 * I), norm(X) <= L)
lemma("from_loewner", norm(X) <= L, loewner(X @ X.T, L**2 * I), shave=0.9)
lemma("congruence", loewner(X.T @ H @ X, norm(H) * X.T @ X))
lemma("contraction", loewner(0, block([[I, X], [X.T, J]])), norm(X) <= 1)
lemma(
    "cov_sandwich",
    [loewner((1 - eps) * H, G), loewner(G, (1 + eps) * H)],
    eigmin(H) > 0,
    norm(G - H) <= eps * eigmin(H),
)
lemma("iff_norm", tc.iff(norm(H) <= L, [loewner(-L * I, H), loewner(H, L * I)]))
lemma("cayley", norm((I - P) @ inv(I + P)) <= 1)

# Orthonormal factors and blocks
lemma("orth", [norm(U.T @ A) <= norm(A), Eq(norm(U @ M), norm(M)), Eq(nuc(O @ X), nuc(X))])
lemma("poincare", [eigmin(H) <= eigmin(U.T @ H @ U), eigmax(U.T @ H @ U) <= eigmax(H)])
lemma("proj", [norm(Pi @ X) <= norm(X), fro((I - Pi) @ X) <= fro(X), norm(Pi - Pj) <= 1])
lemma("perp", norm(X - U @ U.T @ X) <= norm(X), shave=0.9)
lemma("sin_theta2", norm((I - V @ V.T) @ U) <= norm(U - V @ R1))
lemma("pinch", norm(Pi @ A @ Pi + (I - Pi) @ A @ (I - Pi)) <= norm(A))
lemma("near_orth", norm(X.T @ X - J) <= 2 * eps + eps**2, norm(X - U) <= eps)
lemma("near_sv", svmin(X) >= 1 - eps, norm(X - U) <= eps)
lemma(
    "row",
    [norm(block([[X, Y]])) ** 2 <= norm(X) ** 2 + norm(Y) ** 2, norm(X) <= norm(block([[X, Y]]))],
)
lemma("diag", Eq(norm(block([[X, 0], [0, M]])), tc.max(norm(X), norm(M))))
lemma("dilation", Eq(norm(block([[0, X], [X.T, 0]])), norm(X)))
lemma(
    "four",
    norm(block([[A, B], [C, E]])) <= tc.max(norm(A), norm(E)) + tc.max(norm(B), norm(C)),
    shave=0.9,
)
lemma("four_sum", nuc(block([[A, B], [C, E]])) <= nuc(A) + nuc(B) + nuc(C) + nuc(E))
lemma(
    "psd_block",
    norm(block([[P, X], [X.T, R]])) <= norm(P) + norm(R),
    loewner(0, block([[P, X], [X.T, R]])),
)
lemma("block_eig", eigmin(block([[H, X], [X.T, R]])) >= tc.min(eigmin(H), eigmin(R)) - norm(X))
lemma("stack_sv", svmin(block([[A], [B]])) >= svmin(A))
lemma("split", norm(Wm) ** 2 <= norm(U1.T @ Wm) ** 2 + norm(U2.T @ Wm) ** 2)
lemma("column", norm(X[:, 0]) <= norm(X))
