"""Lemmas with indices, as papers print them. Model-written and model-labelled."""

import theorycheck as tc
from theorycheck import Eq, forall, inner, loewner, log, norm, sqrt, trace

n, T = tc.dim("n", 1, 3), tc.dim("T", 1, 5)
t, u, i, j = tc.index("t", T), tc.index("u", T), tc.index("i", n), tc.index("j", n)
s = tc.index("s", t)
a, b = tc.family(tc.scalar("a"), T), tc.family(tc.scalar("b"), T)
g, h = tc.family(tc.scalar("g", 0), T), tc.family(tc.scalar("h", 0), T + 1)
v, X = tc.family(tc.vector("v", n), T), tc.family(tc.matrix("X", n, n), T)
x, y, p, W = tc.vector("x", n), tc.vector("y", n), tc.simplex("p", n), tc.stochastic("W", n, n)
A, B, S = tc.matrix("A", n, n), tc.matrix("B", n, n), tc.symmetric("S", n)
r, c, eta = tc.scalar("r", 0, 1), tc.scalar("c", 0), tc.scalar("eta", 0)
error = tc.recurrence("e", c, lambda t, e: r * e + eta)
power = tc.recurrence("z", x, lambda t, z: A @ z)
mean = tc.sum(p[i] * x[i], over=i)


def total(term):
    return tc.sum(term, over=t)


def over_i(term):
    return tc.sum(term, over=i)


TRUE = {
    "gauss": [Eq(total(t + 1), T * (T + 1) / 2)],
    "squares": [Eq(total((t + 1) ** 2), T * (T + 1) * (2 * T + 1) / 6)],
    "telescope": [Eq(total(h[t] - h[t + 1]), h[0] - h[T])],
    "basel": [total(1 / (t + 1) ** 2) <= 2 - 1 / T],
    "descent": [
        tc.inf(g[t], over=t) <= h[0] / (eta * T),
        forall(h[t + 1] <= h[t] - eta * g[t], over=t),
    ],
    "drift": [h[T] <= h[0] + c * T, forall(h[t + 1] <= h[t] + c, over=t)],
    "monotone": [forall(h[t + 1] <= h[0], over=t), forall(h[t + 1] <= h[t], over=t)],
    "two_steps": [Eq(error[2], r**2 * c + (1 + r) * eta)],
    "bounded_drift": [error[T] <= c + eta * T],
    "powers": [Eq(power[3], A @ A @ A @ x)],
    "weierstrass": [tc.prod(1 + g[t], over=t) >= 1 + total(g[t])],
    "mean_below_max": [total(a[t]) / T <= tc.sup(a[t], over=t)],
    "max_below_sum": [tc.sup(g[t], over=t) <= total(g[t])],
    "max_of_sums": [tc.sup(a[t] + b[t], over=t) <= tc.sup(a[t], over=t) + tc.sup(b[t], over=t)],
    "harmonic_mean": [total(g[t]) * total(1 / g[t]) >= T**2],
    "chebyshev": [
        total(a[t]) * total(b[t]) <= T * total(a[t] * b[t]),
        forall((a[t] - a[u]) * (b[t] - b[u]) >= 0, over=[t, u]),
    ],
    "titu": [total(a[t]) ** 2 / total(g[t]) <= total(a[t] ** 2 / g[t])],
    "squares_below": [total(g[t] ** 2) <= total(g[t]) ** 2],
    "roots": [total(sqrt(g[t])) <= sqrt(T * total(g[t]))],
    "moduli": [abs(total(a[t])) <= total(abs(a[t]))],
    "positive_part": [total(a[t]) <= tc.sum(a[t], over=t, given=a[t] > 0)],
    "some_below_mean": [tc.exists(a[t] <= a[0], over=t)],
    "design": [Eq(inner(x, total(v[t] @ v[t].T) @ x), total(inner(x, v[t]) ** 2))],
    "design_trace": [trace(total(v[t] @ v[t].T)) <= T, forall(norm(v[t]) <= 1, over=t)],
    "gram": [loewner(0, total(X[t] @ X[t].T))],
    "matrix_mean": [loewner(total(X[t]) @ total(X[t]).T, T * total(X[t] @ X[t].T))],
    "jensen_square": [mean**2 <= over_i(p[i] * x[i] ** 2)],
    "jensen_exp": [tc.exp(mean) <= over_i(p[i] * tc.exp(x[i]))],
    "jensen_log": [total(log(g[t])) / T <= log(total(g[t]) / T)],
    "collision": [norm(p) ** 2 >= 1 / n],
    "two_below_one": [norm(x) <= norm(x, 1)],
    "one_below_two": [norm(x, 1) <= sqrt(n) * norm(x)],
    "sup_below_two": [norm(x, "inf") <= norm(x)],
    "two_below_sup": [norm(x) <= sqrt(n) * norm(x, "inf")],
    "hoelder": [abs(inner(x, y)) <= norm(x, 1) * norm(y, "inf")],
    "interpolation": [norm(x) ** 2 <= norm(x, 1) * norm(x, "inf")],
    "triangle_one": [norm(x + y, 1) <= norm(x, 1) + norm(y, 1)],
    "triangle_sup": [norm(x + y, "inf") <= norm(x, "inf") + norm(y, "inf")],
    "averaging": [norm(W @ x, "inf") <= norm(x, "inf")],
    "frobenius": [Eq(norm(A, "fro") ** 2, tc.sum(A[i, j] ** 2, over=[i, j]))],
    "weighted": [Eq(inner(x, tc.diag(y) @ x), over_i(y[i] * x[i] ** 2))],
    "hadamard": [norm(tc.hadamard(x, y)) <= norm(x, "inf") * norm(y)],
}
