"""Gradient descent, momentum and SGD on every function of a class

A proof holds for every function and in every dimension, and a counterexample is a table of values
that some such function takes. The command sharpen finds the worst-case constant c of momentum.
"""

from fractions import Fraction

import theorycheck as tc

n, T = tc.dim("n", 1, 4), tc.dim("T", 1, 5)
x0 = tc.vector("x_init", n)
L, mu, eta = tc.scalar("L", 0), tc.scalar("mu", 0), tc.scalar("eta", 0)


def squared(vector: tc.Expr) -> tc.Expr:
    return tc.norm(vector) ** 2


# Gradient descent

f = tc.function("f", n, smooth=L, strongly_convex=mu)
x = tc.recurrence("x", x0, lambda t, x: x - f.grad(x) / L)
distance = squared(x0 - f.argmin)


def potential(t: tc.Expr | int) -> tc.Expr:
    return t * (f(x[t]) - f(f.argmin)) + L / 2 * squared(x[t] - f.argmin)


linear = tc.Inequality("descent.linear", squared(x[T] - f.argmin) <= (1 - mu / L) ** T * distance)

sublinear = tc.Inequality(
    "descent.sublinear",
    f(x[T]) - f(f.argmin) <= L * distance / (2 * T),
    by=[potential(T) <= potential(0)],
)

too_fast = tc.Inequality(
    "descent.too_fast",
    f(x[T]) - f(f.argmin) <= L * distance / (5 * T + 1),
    erratum="The denominator can be no more than 4T + 2, as Huber's function shows.",
)

# Momentum, with the step and the weight that are best for quadratics of condition number 25

g = tc.function("g", n, smooth=25, strongly_convex=1)
y, _ = tc.recurrence(
    ("y", "z"), (x0, x0), lambda t, y, z: (y - g.grad(y) / 9 + Fraction(4, 9) * (y - z), y)
)

momentum = tc.Inequality(
    "momentum.rate",
    squared(y[6] - g.argmin) <= tc.constant("c", 1) * squared(x0 - g.argmin),
    erratum="Beyond quadratics, the heavy ball can end further from the minimiser than it began.",
)

# One step of SGD on a finite sum, whose expectation is the average over the term that is drawn

N = tc.dim("N", 1, 3)
terms, i = tc.family(tc.function("f", n, smooth=L, strongly_convex=mu), N), tc.index("i", N)
best = tc.vector("x*", n)
noise = tc.named("sigma2", tc.sum(squared(terms[i].grad(best)), over=i) / N, tex=r"\sigma^2")
after = tc.sum(squared(x0 - eta * terms[i].grad(x0) - best), over=i) / N

sgd = tc.Inequality(
    "sgd.step",
    after <= (1 - eta * mu) * squared(x0 - best) + 2 * eta**2 * noise,
    given=[tc.Eq(tc.sum(terms[i].grad(best), over=i), 0), eta <= 1 / (2 * L)],
)
