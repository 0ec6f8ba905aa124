"""Unrolled recurrences, and the equations of dynamics and control."""

import theorycheck as tc

from .notation import entries_between, squared


def conjugate(t: tc.Expr, r: tc.Expr, p: tc.Expr) -> tuple[tc.Expr, tc.Expr]:
    following = r - squared(r) / tc.inner(p, A @ p) * (A @ p)
    return following, following + squared(following) / squared(r) * p


# Four steps of conjugate gradients at the condition number 25 attain 1/T₄(13/12)² = 0.14457.
A, b, c = tc.symmetric("A", 16), tc.vector("b", 16), tc.constant("c", 0.144)
r, _ = tc.recurrence(("r", "p"), (b, b), conjugate)
conjugate_gradients = tc.Inequality(
    "conjugate_gradients",
    r[4].T @ tc.inv(A) @ r[4] <= c * (b.T @ tc.inv(A) @ b),
    given=[tc.eigmin(A) >= 1, tc.eigmax(A) <= 25],
)

# The elliptical potential lemma. The best constant is 1/log 2 = 1.4427.
x, t, c = tc.family(tc.vector("x", 12), 10), tc.index("t", 10), tc.constant("c", 1.44)
V = tc.recurrence("V", tc.eye(12), lambda t, V: V + x[t] @ x[t].T)
elliptical = tc.Inequality(
    "elliptical",
    tc.sum(x[t].T @ tc.inv(V[t]) @ x[t], over=t) <= c * tc.log(tc.det(V[10])),
    given=tc.forall(tc.norm(x[t]) <= 1, over=t),
)

# The sum in the analysis of AdaGrad. For 100 terms the best constant is 1.9624.
g, t, c = tc.family(tc.scalar("g"), 100), tc.index("t", 100), tc.constant("c", 1.96)
s = tc.recurrence("s", 0, lambda t, s: s + g[t] ** 2)
adagrad = tc.Inequality(
    "adagrad", tc.sum(g[t] ** 2 / tc.sqrt(s[t + 1]), over=t) <= c * tc.sqrt(s[100])
)

# The logistic map has an orbit of period three from 1 + √8 = 3.8284 on.
a, x0, c = tc.scalar("a", 0, 4), tc.scalar("x_0", 0, 1), tc.constant("c", 3.833)
orbit = tc.recurrence("x", x0, lambda t, x: a * x * (1 - x))
period_three = tc.Inequality(
    "period_three", tc.Eq(orbit[1], x0), given=[tc.Eq(orbit[3], x0), a <= c]
)

# The classical Runge–Kutta step is a contraction for small dissipative matrices that are normal.
L = tc.matrix("L", 3, 3)
runge_kutta = tc.Inequality(
    "runge_kutta",
    tc.norm(tc.eye(3) + L + L**2 / 2 + L**3 / 6 + L**4 / 24) <= 1,
    given=[tc.loewner(L + L.T, 0), tc.norm(L) <= 1],
)

# The linear quadratic regulator stays stable when its gain is cut to 1/2, and no further.
A, b, P, c = tc.matrix("A", 3, 3), tc.vector("b", 3), tc.psd("P", 3), tc.constant("c", 0.498)
gain_margin = tc.Inequality(
    "gain_margin",
    tc.spectral_radius(tc.expm(A - c * b @ b.T @ P)) <= 1,
    given=tc.Eq(A.T @ P + P @ A + tc.eye(3), P @ b @ b.T @ P),
)

# Twelve oscillators can rest stably out of phase when each has the degree 7.976, with its loop.
W, theta, c = tc.symmetric("W", 12), tc.vector("theta", 12), tc.constant("c", 7.95)
u, v, i = tc.entrywise(tc.cos, theta), tc.entrywise(tc.sin, theta), tc.index("i", 12)
K, one = tc.hadamard(W, u @ u.T + v @ v.T), tc.ones(12, 1)
kuramoto = tc.Inequality(
    "kuramoto",
    tc.inner(one, u) ** 2 + tc.inner(one, v) ** 2 >= 1,
    given=[
        entries_between(0, W, 1, 12, 12),
        tc.forall((W @ one)[i] >= c, over=i),
        tc.Eq(tc.hadamard(v, W @ u), tc.hadamard(u, W @ v)),
        tc.eigmin(tc.diag(K @ one) - K + tc.ones(12, 12)) > 0,
    ],
)
