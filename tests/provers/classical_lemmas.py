"""Lemmas that rest on classical theorems. Model-written and model-labelled."""

import theorycheck as tc
from theorycheck import Eq, eigenvalues, inv, kron, loewner, logdet, norm, singular_values, trace

n, k = tc.dim("n", 2, 3), tc.dim("k", 1, 2)
S, H, P, Q = tc.symmetric("S", n), tc.symmetric("H", n), tc.psd("P", n), tc.psd("Q", n)
A, B, L = tc.matrix("A", n, n), tc.matrix("B", n, n), tc.matrix("L", n, n, rank=k)
U, I, c = tc.orthonormal("U", n, k), tc.eye(n), tc.scalar("c", 0)


def lam(X):
    return eigenvalues(X)[k - 1]


def sigma(X):
    return singular_values(X)[k - 1]


def fro(X):
    return norm(X, "fro")


TRUE = {
    "weyl": [abs(lam(S) - lam(H)) <= norm(S - H)],
    "weyl_lower": [lam(S + H) >= lam(S) + tc.eigmin(H)],
    "weyl_monotone": [lam(S) <= lam(S + P)],
    "weyl_singular": [abs(sigma(A + B) - sigma(A)) <= fro(B)],
    "singular_product": [sigma(A @ B) <= norm(A) * sigma(B)],
    "between": [[tc.eigmin(S) <= lam(S), sigma(A) <= norm(A)]],
    "poincare": [lam(U.T @ S @ U) <= lam(S)],
    "cauchy": [lam(S[:k, :k]) <= lam(S)],
    "low_rank": [singular_values(A)[k] <= norm(A - L)],
    "hoffman_wielandt": [norm(eigenvalues(S) - eigenvalues(H)) <= fro(S - H)],
    "mirsky": [norm(singular_values(A) - singular_values(B)) <= fro(A - B)],
    "truncated": [norm(tc.truncate(A, k) - L) <= 2 * norm(A - L)],
    "aligned": [tc.procrustes(A, B) <= fro(A - B)],
    "radius": [tc.spectral_radius(A @ B) <= norm(A) * norm(B)],
    "roots": [loewner(tc.sqrtm(P), tc.sqrtm(P + Q))],
    "logarithms": [loewner(tc.logm(I + P), tc.logm(I + P + Q))],
    "exponential": [loewner(tc.expm(S), I + S + S @ S), loewner(S, I)],
    "logarithm": [loewner(tc.logm(P), P - I)],
    "log_determinant": [logdet(P) <= trace(P) - n],
    "mean_determinant": [logdet(I + P) <= n * tc.log(1 + trace(P) / n)],
    "trace_exponential": [trace(tc.expm(S)) <= n * tc.exp(tc.eigmax(S))],
    "trace_root": [trace(tc.sqrtm(P)) ** 2 <= n * trace(P)],
    "filter": [norm(tc.sqrtm(P) @ inv(P + c * I)) <= 1 / (2 * tc.sqrt(c))],
    "schur": [loewner(tc.hadamard(P, P), tc.hadamard(P + Q, P + Q))],
    "kronecker_norm": [norm(kron(A, I) + kron(I, B)) <= norm(A) + norm(B)],
    "kronecker_trace": [Eq(trace(kron(A, B) @ kron(S, H)), trace(A @ S) * trace(B @ H))],
    "kronecker_order": [loewner(kron(P, P), kron(P + Q, P + Q))],
}
