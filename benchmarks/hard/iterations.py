"""Unrolled recurrences, and the matrices of linear ones."""

import numpy as np

import theorycheck as tc

from .notation import between

# ADMM with three blocks can diverge, at the rate 1.0278 or more.
A, I, c = tc.matrix("A", 3, 3), tc.eye(3), tc.constant("c", 1.025)
lower = tc.hadamard(tc.block(np.tri(3, dtype=int)), A.T @ A)
step = tc.inv(tc.block([[lower, 0], [A, I]])) @ tc.block([[lower - A.T @ A, A.T], [0, I]])
admm = tc.Inequality("admm", tc.spectral_radius(step) <= c)


def line_search(t: tc.Expr, x: tc.Expr) -> tc.Expr:
    g = A @ x
    return x - tc.inner(g, g) / tc.inner(g, A @ g) * g


# Steepest descent at the condition number 9. Kantorovich's rate is attained.
A, x0, c = tc.symmetric("A", 20), tc.vector("x_0", 20), tc.constant("c", 0.99)
x = tc.recurrence("x", x0, line_search)
steepest = tc.Inequality(
    "steepest",
    x[8].T @ A @ x[8] <= c * (4**16 / 5**16) * (x0.T @ A @ x0),
    given=between(1, A, 9, 20),
)

# Nesterov's method on quadratics. After 20 steps the best constant is 0.0025551.
A, x0, c = tc.symmetric("A", 4), tc.vector("x_0", 4), tc.constant("c", 0.002553)
x, _ = tc.recurrence(
    ("x", "z"), (x0, x0), lambda t, x, z: ((tc.eye(4) - A) @ (x + t / (t + 3) * (x - z)), x)
)
nesterov = tc.Inequality(
    "nesterov", x[20].T @ A @ x[20] <= c * tc.norm(x0) ** 2, given=between(0, A, 1, 4)
)

# Five steps of a quintic Newton–Schulz iteration leave singular values as low as 0.68183.
X0, c = tc.matrix("X_0", 5, 4), tc.constant("c", 0.682)
X = tc.recurrence(
    "X", X0, lambda t, X: 3.4445 * X - 4.775 * X @ X.T @ X + 2.0315 * X @ (X.T @ X) ** 2
)
newton_schulz = tc.Inequality(
    "newton_schulz", tc.svmin(X[5]) >= c, given=[tc.svmin(X0) >= 0.01, tc.norm(X0, "fro") <= 1]
)

# The length of a step of Adam. The best constant is 2.3452.
g, c = tc.family(tc.scalar("g"), 100), tc.constant("c", 2.343)
m, v = tc.recurrence(
    ("m", "v"), (0, 0), lambda t, m, v: (0.9 * m + 0.1 * g[t], 0.99 * v + 0.01 * g[t] ** 2)
)
adam = tc.Inequality("adam", abs(m[100]) / tc.sqrt(v[100]) <= c)

# The regret of exponential weights on three experts, over 16 rounds, can be 2.9458.
loss, t, i = tc.family(tc.vector("l", 3), 16), tc.index("t", 16), tc.index("i", 3)
L, c = tc.recurrence("L", tc.zeros(3, 1), lambda t, L: L + loss[t]), tc.constant("c", 2.94)
weights = tc.entrywise(tc.exp, -L[t] / 2)
paid = tc.sum(tc.inner(weights, loss[t]) / tc.norm(weights, 1), over=t)
hedge = tc.Inequality(
    "hedge",
    paid - tc.inf(L[16][i], over=i) <= c,
    given=tc.forall(tc.chain(0, "<=", loss[t][i], "<=", 1), over=[t, i]),
)

# Growth in Gaussian elimination with complete pivoting, which reaches 4 at this size.
A, t, c = tc.matrix("A", 4, 4), tc.index("t", 3), tc.constant("c", 3.98)
S = tc.recurrence("S", A, lambda t, S: S - S[:, t] @ S[t, :] / S[t, t])
growth = tc.Inequality(
    "growth",
    abs(S[3][3, 3]) <= c * abs(A[0, 0]),
    given=tc.forall(tc.norm(S[t], "max") <= abs(S[t][t, t]), over=t),
)
