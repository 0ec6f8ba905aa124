"""Lemmas written apart from the provers, in two rounds. Model-written and model-labelled."""

import theorycheck as tc
from theorycheck import (
    Eq,
    det,
    eigmax,
    eigmin,
    exp,
    inner,
    inv,
    loewner,
    log,
    logdet,
    norm,
    sqrt,
    svmin,
)
from theorycheck import trace as tr

n, m, k = tc.dim("n", 1, 4), tc.dim("m", 1, 4), tc.dim("k", 1, 3)
A, B, E = (tc.matrix(s, n, n) for s in "ABE")
X, Y = (tc.matrix(s, n, k) for s in "XY")
M = tc.matrix("M", m, n)
N = tc.matrix("N", m, n)
R = tc.matrix("R", k, k)
S, H = tc.symmetric("S", n), tc.symmetric("H", n)
P, Q, W = (tc.psd(s, n) for s in "PQW")
K = tc.psd("K", k)
U, V = tc.orthonormal("U", n, k), tc.orthonormal("V", n, k)
Pi = tc.projection("Pi", n)
x, y, z = (tc.vector(s, n) for s in "xyz")
I = tc.eye(n)
Ik = tc.eye(k)
a, b, c, t = (tc.scalar(s) for s in "abct")
u, v, lam, eps, mu, L, eta = (tc.scalar(s, 0) for s in ["u", "v", "lam", "eps", "mu", "L", "eta"])
p, q = tc.scalar("p", 0, 1), tc.scalar("q", 0, 1)
T = tc.integer("T", 1)


def F(Z):
    return norm(Z, "fro")


def nuc(Z):
    return norm(Z, "nuc")


def pd(Z):
    return eigmin(Z) > 0


FIRST = {
    # norms
    "n_prod_diff": [norm(A @ B - B @ A) <= 2 * norm(A) * norm(B)],
    "n_gram_pert": [norm((X + Y).T @ (X + Y) - X.T @ X) <= 2 * norm(X) * norm(Y) + norm(Y) ** 2],
    "n_gram_fro": [F(X @ X.T - Y @ Y.T) <= (norm(X) + norm(Y)) * F(X - Y)],
    "n_cube": [norm(A @ A @ A - B @ B @ B) <= 3 * tc.max(norm(A), norm(B)) ** 2 * norm(A - B)],
    "n_inv_pert": [norm(inv(A + E)) <= 2 * norm(inv(A)), norm(E) * norm(inv(A)) <= 0.5],
    "n_inv_diff": [
        norm(inv(A + E) - inv(A)) <= norm(inv(A)) ** 2 * norm(E) / (1 - norm(inv(A)) * norm(E)),
        norm(inv(A)) * norm(E) < 1,
    ],
    "n_neumann2": [norm(inv(I - A) - I - A) <= norm(A) ** 2 / (1 - norm(A)), norm(A) < 1],
    "n_resolvent": [norm(inv(P + lam * I)) <= 1 / lam, lam > 0],
    "n_resolvent_diff": [
        norm(inv(P + lam * I) - inv(Q + lam * I)) <= norm(P - Q) / lam**2,
        lam > 0,
    ],
    "n_ridge": [norm(inv(X.T @ X + lam * Ik) @ X.T) <= 1 / (2 * sqrt(lam)), lam > 0],
    "n_shrink": [norm(P @ inv(P + lam * I)) <= 1, lam > 0],
    "n_gd": [
        norm(I - eta * S) <= 1 - eta * mu,
        loewner(mu * I, S),
        loewner(S, L * I),
        eta <= 1 / L,
        L > 0,
    ],
    "n_gd_opt": [
        norm(I - 2 / (mu + L) * S) <= (L - mu) / (L + mu),
        loewner(mu * I, S),
        loewner(S, L * I),
        mu > 0,
    ],
    "n_svmin_sum": [svmin(A + E) >= svmin(A) - norm(E)],
    "n_svmin_prod": [svmin(A @ B) >= svmin(A) * svmin(B)],
    "n_svmin_fro": [F(A @ X) >= svmin(A) * F(X)],
    "n_weyl_min": [abs(eigmin(S + H) - eigmin(S)) <= norm(H)],
    "n_weyl_k": [abs(tc.eigenvalues(S + H)[k - 1] - tc.eigenvalues(S)[k - 1]) <= norm(H)],
    "n_weyl_sv": [tc.singular_values(M + N)[k - 1] >= tc.singular_values(M)[k - 1] - norm(N)],
    "n_normalize": [norm(x / norm(x) - y / norm(y)) <= 2 * norm(x - y) / norm(x)],
    "n_rank_one": [F(x @ x.T - y @ y.T) <= norm(x + y) * norm(x - y)],
    "n_outer": [Eq(norm(x @ y.T), norm(x) * norm(y))],
    "n_nuc_prod": [nuc(X @ Y.T) <= (F(X) ** 2 + F(Y) ** 2) / 2],
    "n_dual": [abs(inner(M, N)) <= norm(M) * nuc(N)],
    "n_block": [norm(tc.block([[A, X]])) ** 2 <= norm(A) ** 2 + norm(X) ** 2],
    "n_dilation": [Eq(norm(tc.block([[0, M], [M.T, 0]])), norm(M))],
    "n_proj_diff": [norm(U @ U.T - V @ V.T) <= 2 * norm(U - V)],
    "n_proj_diff1": [norm(U @ U.T - V @ V.T) <= 1],
    "n_proj_fro": [F(U @ U.T - V @ V.T) ** 2 <= 2 * F(U - V @ R) ** 2],
    "n_compress": [norm(U.T @ A @ V) <= norm(A)],
    "n_near_orth": [svmin(X) ** 2 >= 1 - eps, norm(X.T @ X - Ik) <= eps, k <= n],
    "n_near_orth2": [norm(X) <= 1 + eps, norm(X.T @ X - Ik) <= eps],
    "n_linsys": [
        norm(x - y) / norm(x) <= norm(A) * norm(inv(A)) * norm(A @ x - A @ y) / norm(A @ x)
    ],
    "n_sym_part": [norm((A + A.T) / 2) <= norm(A)],
    "n_psd_diff": [norm(P - Q) <= tc.max(norm(P), norm(Q))],
    "n_three": [F(A @ B @ E) <= norm(A) * F(B) * norm(E)],
    "n_sqrt_pert": [
        norm(tc.sqrtm(P) - tc.sqrtm(Q)) <= norm(P - Q) / (sqrt(eigmin(P)) + sqrt(eigmin(Q)))
    ],
    "n_fro_dim": [F(X) <= sqrt(k) * norm(X)],
    "n_quad_pert": [
        abs(inner(x, S @ x) - inner(y, S @ y)) <= norm(S) * (norm(x) + norm(y)) * norm(x - y)
    ],
    "n_radius": [tc.spectral_radius(A) <= norm(A)],
    # loewner
    "l_inv_rev": [loewner(inv(P + Q), inv(P)), pd(P)],
    "l_inv_tangent": [loewner(2 * inv(Q) - inv(Q) @ P @ inv(Q), inv(P)), pd(P), pd(Q)],
    "l_inv_convex": [
        loewner(inv(p * P + (1 - p) * Q), p * inv(P) + (1 - p) * inv(Q)),
        pd(P),
        pd(Q),
    ],
    "l_harm": [loewner(inv(inv(P) + inv(Q)), (P + Q) / 4)],
    "l_young": [
        loewner((X + Y) @ (X + Y).T, (1 + eps) * X @ X.T + (1 + 1 / eps) * Y @ Y.T),
        eps > 0,
    ],
    "l_young_w": [loewner(X.T @ Y + Y.T @ X, X.T @ P @ X + Y.T @ inv(P) @ Y), pd(P)],
    "l_schur": [loewner(X.T @ inv(P) @ X, K), loewner(0, tc.block([[P, X], [X.T, K]])), pd(P)],
    "l_schur_back": [loewner(0, tc.block([[P, X], [X.T, K]])), loewner(X @ inv(K) @ X.T, P), pd(K)],
    "l_block_two": [
        loewner(tc.block([[P, X], [X.T, K]]), 2 * tc.block([[P, 0], [0, K]])),
        loewner(0, tc.block([[P, X], [X.T, K]])),
    ],
    "l_hat": [loewner(X @ inv(X.T @ X) @ X.T, I)],
    "l_gauss_markov": [loewner(inv(X.T @ inv(P) @ X), inv(X.T @ X) @ X.T @ P @ X @ inv(X.T @ X))],
    "l_compress_inv": [loewner(inv(U.T @ P @ U), U.T @ inv(P) @ U), pd(P)],
    "l_kalman": [loewner(P - P @ X @ inv(X.T @ P @ X + K) @ X.T @ P, P), pd(K)],
    "l_kalman0": [loewner(0, P - P @ X @ inv(X.T @ P @ X + K) @ X.T @ P), pd(K)],
    "l_lever": [inner(x, inv(P + x @ x.T) @ x) <= 1, pd(P)],
    "l_sherman": [
        Eq(inner(x, inv(P + x @ x.T) @ x), inner(x, inv(P) @ x) / (1 + inner(x, inv(P) @ x)))
    ],
    "l_sandwich": [loewner(inv(Q), inv(P) / (1 - p)), loewner((1 - p) * P, Q), pd(P), p < 1],
    "l_relative": [
        loewner((1 - eps) * P, Q),
        norm(inv(tc.sqrtm(P)) @ Q @ inv(tc.sqrtm(P)) - I) <= eps,
    ],
    "l_square": [loewner(P @ P, norm(P) * P)],
    "l_square_convex": [loewner(((S + H) / 2) ** 2, (S @ S + H @ H) / 2)],
    "l_kant": [
        loewner(S + mu * L * inv(S), (mu + L) * I),
        loewner(mu * I, S),
        loewner(S, L * I),
        mu > 0,
    ],
    "l_heinz": [loewner(tc.sqrtm(P), tc.sqrtm(Q)), loewner(P, Q)],
    "l_sqrt_tangent": [loewner(tc.sqrtm(P), (I + P) / 2)],
    "l_outer": [loewner(x @ x.T, inner(x, inv(P) @ x) * P), pd(P)],
    "l_contraction": [loewner(A.T @ P @ A, eigmax(P) * A.T @ A)],
    "l_neumann": [loewner(I - P, inv(I + P))],
    "l_neumann2": [loewner(inv(I + P), I - P + P @ P)],
    "l_woodbury": [
        Eq(inv(P + X @ X.T), inv(P) - inv(P) @ X @ inv(Ik + X.T @ inv(P) @ X) @ X.T @ inv(P))
    ],
    "l_expm": [loewner(I + S, tc.expm(S))],
    "l_schur_prod": [loewner(0, tc.hadamard(P, Q))],
    "l_weighted_cs": [inner(x, y) ** 2 <= inner(x, P @ x) * inner(y, inv(P) @ y), pd(P)],
    "l_lyap": [
        inner(A @ x, P @ A @ x) <= (1 - 1 / eigmax(P)) * inner(x, P @ x),
        Eq(A.T @ P @ A - P, -I),
    ],
    # traces
    "t_prod": [tr(P @ Q) <= tr(P) * tr(Q)],
    "t_lower": [tr(S @ P) >= eigmin(S) * tr(P)],
    "t_abs": [abs(tr(A @ P)) <= norm(A) * tr(P)],
    "t_mono": [tr(P @ W) <= tr(Q @ W), loewner(P, Q)],
    "t_sq_mono": [tr(P @ P) <= tr(Q @ Q), loewner(P, Q)],
    "t_cube_mono": [tr(P @ P @ P) <= tr(Q @ Q @ Q), loewner(P, Q)],
    "t_alt": [tr((S @ H) ** 2) <= tr(S @ S @ H @ H)],
    "t_four": [tr(S @ H @ S @ H) <= (tr(S**4) + tr(H**4)) / 2],
    "t_inv": [tr(inv(P)) >= n**2 / tr(P)],
    "t_inv_pair": [tr(P @ inv(Q)) + tr(Q @ inv(P)) >= 2 * n],
    "t_square": [tr(A @ A) <= tr(A.T @ A)],
    "t_dim": [tr(A) <= sqrt(n) * F(A)],
    "t_effdim": [tr(P @ inv(P + lam * I)) <= tr(P) / lam, lam > 0],
    "t_effdim2": [tr(P @ inv(P + lam * I)) <= n, lam > 0],
    "t_proj": [tr(U.T @ P @ U) <= tr(P)],
    "t_kyfan": [tr(U.T @ S @ U) <= k * eigmax(S)],
    "t_logdet": [logdet(I + P) <= tr(P)],
    "t_logdet_low": [logdet(P) >= tr(I - inv(P))],
    "t_kl": [tr(inv(Q) @ P) - n + logdet(Q) - logdet(P) >= 0],
    "t_amgm": [det(P) <= (tr(P) / n) ** n],
    "t_detlemma": [Eq(det(P + x @ x.T), det(P) * (1 + inner(x, inv(P) @ x)))],
    "t_det_mono": [det(P) <= det(P + Q)],
    "t_commutator": [F(A @ B - B @ A) <= 2 * F(A) * F(B)],
    "t_fro_psd": [F(P) <= tr(P)],
    "t_gram_low": [F(X.T @ X) ** 2 >= F(X) ** 4 / k],
    "t_three_vec": [norm(x + y + z) ** 2 <= 3 * (norm(x) ** 2 + norm(y) ** 2 + norm(z) ** 2)],
    "t_rev_young": [norm(x + y) ** 2 >= norm(x) ** 2 / 2 - norm(y) ** 2],
    "t_cubic_mono": [inner(norm(x) * x - norm(y) * y, x - y) >= norm(x - y) ** 3 / 2],
    "t_powers_stormer": [F(P - Q) ** 2 <= nuc(P @ P - Q @ Q)],
    "t_golden": [tr(tc.expm(S + H)) <= tr(tc.expm(S) @ tc.expm(H))],
    # scalars
    "s_log_half": [log(1 + p) >= p / 2],
    "s_log_neg": [-log(1 - p) <= p + p**2, p <= 0.5],
    "s_log_pade": [log(1 + u) >= 2 * u / (2 + u)],
    "s_log_root": [log(1 + u) <= u / sqrt(1 + u)],
    "s_log_sqrt": [log(u) <= 2 * (sqrt(u) - 1)],
    "s_min_log": [tc.min(1, u) <= 2 * log(1 + u)],
    "s_xlogx": [u * log(u) >= -1 / exp(1)],
    "s_chernoff": [(1 + p) * log(1 + p) - p >= p**2 / 3],
    "s_chernoff_low": [(1 - p) * log(1 - p) + p >= p**2 / 2],
    "s_exp_quad": [exp(-u) <= 1 - u + u**2 / 2],
    "s_exp_lin": [1 - exp(-p) >= (1 - exp(-1)) * p],
    "s_exp_bern": [exp(u) - 1 - u <= u**2 / (2 * (1 - u / 3)), u < 3],
    "s_exp_sq": [exp(a) <= a + exp(a**2)],
    "s_chi": [-a - log(1 - 2 * a) / 2 <= 2 * a**2, abs(a) <= 0.25],
    "s_kl_chi": [p * log(p / q) + (1 - p) * log((1 - p) / (1 - q)) <= (p - q) ** 2 / (q * (1 - q))],
    "s_fenchel": [u * a <= u * log(u) - u + exp(a)],
    "s_softplus": [log(1 + exp(a)) <= log(2) + a / 2 + a**2 / 8],
    "s_lse": [log(exp(a) + exp(b)) <= tc.max(a, b) + log(2)],
    "s_log_lip": [abs(log(u) - log(v)) <= abs(u - v) / tc.min(u, v)],
    "s_pow": [(1 - p) ** T <= 1 / (1 + T * p)],
    "s_pow_exp": [p * (1 - p) ** T <= 1 / (exp(1) * T)],
    "s_subadd": [(u + v) ** p <= u**p + v**p, u > 0, v > 0],
    "s_selfbound": [u <= 2 * v + 2 * lam**2, u <= v + lam * sqrt(2 * u)],
    "s_invert_log": [u <= 2 * v * log(2 * v), u <= v * log(u), v > 0],
    "s_entropy": [-p * log(p) - (1 - p) * log(1 - p) <= 2 * sqrt(p * (1 - p))],
    "s_tanh": [(exp(u) - 1) / (exp(u) + 1) <= u / 2],
    "s_cos": [1 - tc.cos(a) <= a**2 / 2],
    "s_sqrt_step": [sqrt(u + v) - sqrt(u) >= v / (2 * sqrt(u + v))],
    "s_rate": [(1 - mu / L) ** T <= exp(-T * mu / L), mu <= L],
    "s_log_prod": [log(1 + u * v) <= log(1 + u) + log(1 + v)],
}
Z = tc.matrix("Z", n, n, field="complex")
Hh = tc.hermitian("Hh", n)
O = tc.orthonormal("O", n, n)
dl = tc.scalar("delta", 0, 1)
w = tc.vector("w", k)
J = tc.integer("J", 2)
SECOND = {
    "n1": [norm(A @ X - B @ Y) <= norm(A - B) * norm(X) + norm(B) * norm(X - Y)],
    "n2": [F(X @ Y.T + Y @ X.T) <= 2 * norm(X) * F(Y)],
    "n3": [norm(inv(P) - inv(Q)) <= norm(P - Q) / (eigmin(P) * eigmin(Q))],
    "n4": [norm(inv(A + E)) <= 1 / (svmin(A) - norm(E)), norm(E) < svmin(A)],
    "n5": [eigmin(P + S) >= eigmin(P) / 2, norm(S) <= eigmin(P) / 2],
    "n6": [norm((I - eta * P) @ (I - eta * Q)) <= 1, eta * norm(P) <= 2, eta * norm(Q) <= 2],
    "n7": [norm(O @ A @ O.T - A) <= 2 * norm(O - I) * norm(A)],
    "n8": [norm((I - U @ U.T) @ V) <= norm(U @ U.T - V @ V.T)],
    "n9": [svmin(U.T @ V) ** 2 >= 1 - norm(U @ U.T - V @ V.T) ** 2],
    "n10": [nuc(A @ B) <= F(A) * F(B)],
    "n11": [F(A) ** 2 <= nuc(A) * norm(A)],
    "n12": [norm(Z + Z.H) <= 2 * norm(Z)],
    "n13": [norm(inv(Hh + 1j * I)) <= 1],
    "n14": [norm(A @ x) >= norm(x) / norm(inv(A))],
    "n15": [norm(inv(I + A) @ x - x) <= 2 * norm(A @ x), norm(A) <= 0.5],
    "n16": [abs(norm(X @ w) ** 2 - norm(w) ** 2) <= dl * norm(w) ** 2, norm(X.T @ X - Ik) <= dl],
    "n17": [
        norm(X @ X.T @ X - Y @ Y.T @ Y)
        <= (norm(X) ** 2 + norm(X) * norm(Y) + norm(Y) ** 2) * norm(X - Y)
    ],
    "n18": [eigmax(X.T @ P @ X) <= eigmax(P) * norm(X) ** 2],
    "n19": [eigmin(X.T @ P @ X) >= eigmin(P) * svmin(X) ** 2, k <= n],
    "n20": [norm(tc.block([[A, B], [E, A]])) <= norm(A) + tc.max(norm(B), norm(E))],
    "n21": [norm(tc.pinv(X) @ X) <= 1],
    "n22": [norm(lam * inv(P + lam * I) @ x) <= lam / (eigmin(P) + lam) * norm(x), lam > 0],
    "n23": [abs(svmin(A) - svmin(B)) <= F(A - B)],
    "n24": [norm(A @ inv(A + E) - I) <= 2 * norm(E @ inv(A)), norm(E @ inv(A)) <= 0.5],
    "n25": [norm(x @ x.T / norm(x) ** 2 - y @ y.T / norm(y) ** 2) <= 2 * norm(x - y) / norm(x)],
    "l1": [loewner(inv(P + lam * I), I / lam), lam > 0],
    "l2": [loewner(X @ inv(X.T @ X + lam * Ik) @ X.T, X @ X.T / lam), lam > 0],
    "l3": [loewner(inv(P + lam * I) @ P @ inv(P + lam * I), inv(P + lam * I)), lam > 0],
    "l4": [loewner(P @ inv(P + Q) @ Q + Q @ inv(P + Q) @ P, 2 * P), pd(P)],
    "l5": [loewner((A + B).T @ P @ (A + B), 2 * A.T @ P @ A + 2 * B.T @ P @ B)],
    "l6": [loewner(A @ A.T, I), loewner(A.T @ A, I)],
    "l7": [loewner(Pi @ P @ Pi + (I - Pi) @ P @ (I - Pi), P * 0 + norm(P) * I)],
    "l8": [loewner(P / 2, Pi @ P @ Pi + (I - Pi) @ P @ (I - Pi))],
    "l9": [loewner(inv(P) - inv(P) @ Q @ inv(P), inv(P + Q)), pd(P)],
    "l10": [loewner(2 * Q - P, Q @ inv(P) @ Q), pd(P)],
    "l11": [loewner((X + Y).T @ inv(P + Q) @ (X + Y), X.T @ inv(P) @ X + Y.T @ inv(Q) @ Y)],
    "l12": [
        eigmin(K - X.T @ inv(P) @ X) >= eigmin(tc.block([[P, X], [X.T, K]])),
        eigmin(tc.block([[P, X], [X.T, K]])) > 0,
    ],
    "l13": [loewner(S, norm(S) * I)],
    "l14": [loewner((1 - dl) * P, P + S), loewner(-dl * P, S)],
    "l15": [loewner(inv(P + S), 2 * inv(P)), pd(P), norm(S) <= eigmin(P) / 2],
    "l16": [Eq(inv(I + X @ X.T) @ X, X @ inv(Ik + X.T @ X))],
    "l17": [loewner((I - eta * P) ** 2, I - eta * P), eta * eigmax(P) <= 1],
    "l18": [loewner(Z @ Hh + Hh @ Z.H, Z @ Z.H + Hh @ Hh)],
    "l19": [
        inner(x, inv(P + Q) @ x) <= inner(x, inv(P) @ x) - inner(x, inv(P + Q) @ Q @ inv(P + Q) @ x)
    ],
    "l20": [
        loewner(
            A.T @ (P - P @ X @ inv(K + X.T @ P @ X) @ X.T @ P) @ A,
            (A - X @ Y.T).T @ P @ (A - X @ Y.T) + Y @ K @ Y.T,
        ),
        pd(K),
    ],
    "t1": [tr(P @ Q) >= eigmin(P) * tr(Q)],
    "t2": [tr(X.T @ P @ X) <= tr(P) * norm(X) ** 2],
    "t3": [tr(P @ P @ P) * tr(P) >= tr(P @ P) ** 2],
    "t4": [tr(inv(P + Q) @ Q) <= logdet(P + Q) - logdet(P), pd(P)],
    "t5": [tr(inv(P)) <= n / eigmin(P)],
    "t6": [abs(tr(A @ B @ E)) <= norm(A) * F(B) * F(E)],
    "t7": [tr((P - Q) @ (inv(Q) - inv(P))) >= 0],
    "t8": [tr((S - H) @ (S**3 - H**3)) >= 0],
    "t9": [tr(Pi @ P) <= tr(P)],
    "t10": [F(Pi @ A) ** 2 + F((I - Pi) @ A) ** 2 <= F(A) ** 2],
    "t11": [tr(tc.sqrtm(P) @ Q @ tc.sqrtm(P)) <= norm(Q) * tr(P)],
    "t12": [logdet((P + Q) / 2) >= (logdet(P) + logdet(Q)) / 2],
    "t13": [tr(S @ S @ H @ H) <= F(S @ S) * F(H @ H)],
    "t14": [inner(x, P @ x) * inner(x, inv(P) @ x) >= norm(x) ** 4],
    "t15": [
        F(X @ X.T - Y @ Y.T) ** 2 >= F(X.T @ X) ** 2 + F(Y.T @ Y) ** 2 - 2 * F(X.T @ X) * F(Y.T @ Y)
    ],
    "s1": [log(1 + a) >= a - a**2, a >= -0.5],
    "s2": [log(u) <= u / exp(1)],
    "s3": [log(u) ** 2 <= u, u >= 1],
    "s4": [(1 + u) * log(1 + u) - u >= u**2 / (2 * (1 + u))],
    "s5": [log(1 / (1 - p)) <= p / (1 - p)],
    "s6": [exp(p) <= 1 + 2 * p],
    "s7": [log(J) - log(J - 1) >= 1 / J],
    "s8": [sqrt(log(2 / dl) / 2) <= sqrt(log(1 / dl)) + 1],
    "s9": [u * exp(-u * lam) <= 1 / (exp(1) * lam)],
    "s10": [(1 - 1 / J) ** J >= 0.25],
    "s11": [log(1 + exp(-a)) <= tc.max(0, -a) + 1],
    "s12": [(sqrt(u) - sqrt(v)) ** 2 <= u * log(u / v) - u + v],
    "s13": [exp(p * a + (1 - p) * b) <= p * exp(a) + (1 - p) * exp(b)],
    "s14": [abs(exp(a) - 1 - a) <= a**2 * exp(abs(a)) / 2],
    "s15": [log(1 + u) ** 2 <= u],
}
