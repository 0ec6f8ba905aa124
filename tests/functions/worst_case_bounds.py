"""Tight worst-case bounds of first-order methods after N steps, each times a constant c.

Each function gives a conclusion and its hypotheses. A docstring has the source that PEPit cites for
the bound. All are true at c = 1 and false below it, which test_worst_cases.py asks PEPit too.
"""

from fractions import Fraction

import theorycheck as tc

n = tc.dim("n", 1, 24)
x0, y0 = tc.vector("x_0", n), tc.vector("y_0", n)
c = tc.constant("c", 1)
MU = Fraction(1, 10)

BOUNDS = {}


def bound(make):
    BOUNDS[make.__name__] = make
    return make


def claim(name, steps):
    conclusion, given = BOUNDS[name](steps)
    return tc.Inequality(name, conclusion, given=given)


def sq(vector):
    return tc.norm(vector) ** 2


@bound
def gradient_descent(N):
    """Drori and Teboulle, 2014."""
    f = tc.function("f", n, smooth=1, convex=True)
    x = tc.recurrence("x", x0, lambda t, x: x - f.grad(x))
    return f(x[N]) - f(f.argmin) <= c / (4 * N + 2) * sq(x0 - f.argmin), []


@bound
def gradient_contraction(N):
    f = tc.function("f", n, smooth=1, strongly_convex=MU)
    x, y = tc.recurrence(("x", "y"), (x0, y0), lambda t, x, y: (x - f.grad(x), y - f.grad(y)))
    return sq(x[N] - y[N]) <= c * (1 - MU) ** (2 * N) * sq(x0 - y0), []


@bound
def nonconvex_gradient_descent(N):
    """Abbaszadehpeivasti, de Klerk and Zamani, 2021."""
    f, t = tc.function("f", n, smooth=1), tc.index("t", N + 1)
    x = tc.recurrence("x", x0, lambda t, x: x - f.grad(x))
    return tc.inf(sq(f.grad(x[t])), over=t) <= c * 4 / (3 * N) * (f(x0) - f(x[N])), []


@bound
def proximal_point(N):
    """Taylor, Hendrickx and Glineur, 2017."""
    f = tc.function("f", n, convex=True)
    x = tc.recurrence("x", x0, lambda t, x: f.prox(x, 3))
    return f(x[N]) - f(f.argmin) <= c / (4 * 3 * N), [tc.norm(x0 - f.argmin) <= 1]


@bound
def proximal_gradient(N):
    """Taylor, Hendrickx and Glineur, 2018."""
    f, h = tc.function("f", n, smooth=1, strongly_convex=MU), tc.function("h", n, convex=True)
    x = tc.recurrence("x", x0, lambda t, x: h.prox(x - f.grad(x), 1))
    optimal = tc.Eq(h.prox(y0 - f.grad(y0), 1), y0)
    return sq(x[N] - y0) <= c * (1 - MU) ** (2 * N) * sq(x0 - y0), [optimal]


@bound
def accelerated_gradient(N):
    """Taylor, Hendrickx and Glineur, 2017."""
    f = tc.function("f", n, smooth=1, convex=True)

    def step(t, x, y):
        ahead = y - f.grad(y)
        return ahead, ahead + t / (t + 3) * (ahead - x)

    x, _ = tc.recurrence(("x", "y"), (x0, x0), step)
    return f(x[N]) - f(f.argmin) <= 2 * c / (N**2 + 5 * N + 6) * sq(x0 - f.argmin), []


@bound
def optimized_gradient(N):
    """Kim and Fessler, 2016. The constant is irrational."""
    f = tc.function("f", n, smooth=1, convex=True)

    def step(t, x, y, theta):
        ahead = y - f.grad(y)
        following = (1 + tc.sqrt(tc.where(t < N - 1, 4, 8) * theta**2 + 1)) / 2
        moved = ahead + (theta - 1) / following * (ahead - x) + theta / following * (ahead - y)
        return ahead, moved, following

    _, y, theta = tc.recurrence(("x", "y", "theta"), (x0, x0, 1), step)
    return f(y[N]) - f(f.argmin) <= c / (2 * theta[N] ** 2) * sq(x0 - f.argmin), []


@bound
def subgradient_method(N):
    """Drori and Teboulle, 2016. The constant is rational where N + 1 is a square."""
    f, t = tc.function("f", n, convex=True, lipschitz=1), tc.index("t", N + 1)
    x = tc.recurrence("x", x0, lambda t, x: x - f.grad(x) / tc.sqrt(N + 1))
    best = tc.inf(f(x[t]) - f(f.argmin), over=t)
    return best <= c / tc.sqrt(N + 1), [tc.norm(x0 - f.argmin) <= 1]


@bound
def halpern(N):
    """Lieder, 2021."""
    T = tc.operator("T", n, lipschitz=1)
    x = tc.recurrence("x", x0, lambda t, x: x0 / (t + 2) + (1 - 1 / (t + 2)) * T(x))
    return sq(x[N] - T(x[N])) <= c * Fraction(2, N + 1) ** 2 * sq(x0 - T.fixed_point), []


@bound
def monotone_proximal_point(N):
    """Gu and Yang, 2020. A resolvent is a 1-cocoercive map."""
    J = tc.operator("J", n, cocoercive=1)
    x = tc.recurrence("x", x0, lambda t, x: J(x))
    rate = Fraction(N - 1, N) ** (N - 1) / N
    return sq(x[N] - x[N - 1]) <= c * rate * sq(x0 - J.fixed_point), []


@bound
def accelerated_proximal_point(N):
    """Kim, 2021."""
    J = tc.operator("J", n, cocoercive=1)

    def step(t, x, y, before):
        return J(y), J(y) + t / (t + 2) * (J(y) - x) - t / (t + 2) * (x - before), y

    x, y, _ = tc.recurrence(("x", "y", "z"), (x0, x0, x0), step)
    return sq(x[N] - y[N - 1]) <= c / N**2 * sq(x0 - J.fixed_point), []


@bound
def douglas_rachford(N):
    """Giselsson and Boyd, 2016."""
    f, h = tc.function("f", n, smooth=1, strongly_convex=MU), tc.function("h", n, convex=True)

    def step(w):
        return w + f.prox(2 * h.prox(w, 3) - w, 3) - h.prox(w, 3)

    x, y = tc.recurrence(("x", "y"), (x0, y0), lambda t, x, y: (step(x), step(y)))
    return sq(x[N] - y[N]) <= c / (1 + 3 * MU) ** (2 * N) * sq(x0 - y0), []
