"""Recurrences and unrolled iterations"""

import numpy as np

import theorycheck as tc

A = tc.matrix("A", 3, 3)
lower = tc.hadamard(tc.block(np.tril(np.ones((3, 3)))), A.T @ A)
solved = tc.block([[lower, 0], [A, tc.eye(3)]])
carried = tc.block([[lower - A.T @ A, A.T], [0, tc.eye(3)]])
tc.Inequality(
    "three_block_admm",
    tc.spectral_radius(tc.inv(solved) @ carried) <= tc.constant("c", 1.035),
    note="On Ax = 0 with three scalar blocks, ADMM can diverge at the rate 1.0369.",
)

a, b, c = tc.vector("a", 2), tc.vector("b", 2), tc.constant("c", 0.8)
shift, last = tc.block([[0, 1], [0, 0]]), tc.block([[0], [1]])
y = tc.recurrence(
    "y",
    tc.vector("y_0", 2),
    lambda t, y: (
        shift @ y
        + last * (tc.inner(a, y) + tc.inner(b, tc.entrywise(lambda s: tc.max(-1, tc.min(1, s)), y)))
    ),
)
tc.Inequality(
    "saturated_loop",
    tc.norm(y[0], "inf") <= 1,
    given=[
        tc.spectral_radius(shift + last @ a.T) <= c,
        tc.spectral_radius(shift + last @ (a + b).T) <= c,
        tc.Eq(y[3], y[0]),
    ],
    note="Kalman's conjecture fails in discrete time at order 2, with an orbit of period 3.",
)

A, x = tc.symmetric("A", 12), tc.vector("x", 12)
swept = x - tc.inv(tc.hadamard(tc.block(np.tril(np.ones((12, 12)))), A)) @ A @ x
tc.Inequality(
    "gauss_seidel_sweep",
    tc.inner(swept, A @ swept) <= (1 - tc.constant("c", 0.00823)) * tc.inner(x, A @ x),
    given=[tc.Eq(tc.diag(A), tc.ones(12, 1)), tc.eigmin(A) >= 0.1],
    note="With all correlations at 0.9, a sweep can remove just 0.008195 of the energy.",
)

T = tc.dim("T", 1, 24)
g = tc.family(tc.scalar("g"), T)
m, v = tc.recurrence(
    ("m", "v"), (0, 0), lambda t, m, v: (0.9 * m + 0.1 * g[t], 0.999 * v + 0.001 * g[t] ** 2)
)
tc.Inequality(
    "adam_step",
    abs(m[T]) / (1 - 0.9**T) <= tc.constant("c", 1.21) * tc.sqrt(v[T] / (1 - 0.999**T)),
    note="Gradients that grow geometrically for 24 steps give a longer step.",
)

T = tc.dim("T", 1, 20)
loss, t = tc.family(tc.vector("l", 3), T), tc.index("t", T)
L = tc.recurrence("L", tc.zeros(3, 1), lambda t, L: L + loss[t])
weights = tc.entrywise(tc.exp, -L[t] / tc.sqrt(t + 1))
tc.Inequality(
    "hedge_regret",
    tc.sum(tc.inner(weights, loss[t]) / tc.norm(weights, 1), over=t)
    <= tc.min(L[T][0], L[T][1], L[T][2]) + tc.constant("c", 4.72),
    given=[tc.forall(tc.norm(loss[t] - tc.ones(3, 1) / 2, "inf") <= 0.5, over=t)],
    note="Eight alternating rounds and then twelve constant ones give a regret of 4.735.",
)
