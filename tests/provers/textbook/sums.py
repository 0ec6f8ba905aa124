"""Sums over an index."""

import theorycheck as tc
from theorycheck import Eq, forall, loewner, log, norm, sqrt

from .chapter import Chapter

book = Chapter()
lemma = book.lemma

n, T = tc.dim("n", 1, 3), tc.dim("T", 1, 5)
t, i = tc.index("t", T), tc.index("i", n)
s = tc.index("s", t + 1)
a, b = tc.family(tc.scalar("a"), T), tc.family(tc.scalar("b"), T)
g, x = tc.family(tc.scalar("g", 0), T), tc.family(tc.vector("x", n), T)
X = tc.family(tc.matrix("X", n, n), T)
p, q = tc.simplex("p", n), tc.simplex("q", n)
r, c, y = tc.scalar("r", 0, 1), tc.scalar("c", 0), tc.vector("y", n)


def total(term):
    return tc.sum(term, over=t)


mean = total(x[t]) / T
e = tc.recurrence("e", c, lambda t, e: r * e + g[t])

lemma("sum_triangle", norm(total(X[t])) <= total(norm(X[t])), shave=0.99)
lemma(
    "sum_cauchy_schwarz", total(a[t] * b[t]) ** 2 <= total(a[t] ** 2) * total(b[t] ** 2), shave=0.99
)
lemma("sum_squared", norm(total(x[t])) ** 2 <= T * total(norm(x[t]) ** 2), shave=0.99)
lemma("mean_is_closest", total(norm(x[t] - mean) ** 2) <= total(norm(x[t] - y) ** 2), shave=0.99)
lemma("variance", Eq(total(norm(x[t] - mean) ** 2), total(norm(x[t]) ** 2) - T * norm(mean) ** 2))
lemma(
    "design_matrix",
    loewner(total(x[t] @ x[t].T), T * tc.eye(n)),
    forall(norm(x[t]) <= 1, over=t),
    shave=0.99,
    needs=0,
)
lemma("geometric_series", total(r**t) <= 1 / (1 - r), r < 1, shave=0.99)
lemma("harmonic_series", total(1 / (t + 1)) <= 1 + log(T), shave=0.99)
lemma("inverse_roots", total(1 / sqrt(t + 1)) <= 2 * sqrt(T), shave=0.7)
lemma(
    "adaptive_steps", total(g[t] / sqrt(tc.sum(g[s], over=s))) <= 2 * sqrt(total(g[t])), shave=0.7
)
lemma("perturbed_contraction", e[T] <= r**T * c + total(g[t]), shave=0.99)
lemma("gibbs", 0 <= tc.sum(p[i] * log(p[i] / q[i]), over=i))
lemma("entropy", -tc.sum(p[i] * log(p[i]), over=i) <= log(n), shave=0.99)
