"""The lemmas that papers on optimisation use without proof, with symbolic constants."""

import theorycheck as tc

from . import MORE, Suite

suite = Suite()

n, N = tc.dim("n", 1, 3), tc.dim("N", 1, 3)
x, y, z, u = (tc.vector(name, n) for name in "xyzu")
L, mu, eta, G, beta = (tc.scalar(name, 0) for name in ("L", "mu", "eta", "G", "beta"))
theta, i = tc.scalar("theta", 0, 1), tc.index("i", N)

smooth = tc.function("f", n, smooth=L)
convex = tc.function("h", n, convex=True)
smooth_convex = tc.function("f", n, smooth=L, convex=True)
strong = tc.function("f", n, strongly_convex=mu)
conditioned = tc.function("f", n, smooth=L, strongly_convex=mu)
C = tc.convex_set("C", n)


def sq(vector):
    return tc.norm(vector) ** 2


def bregman(f, a, b):
    return f(a) - f(b) - tc.inner(f.grad(b), a - b)


@suite.false_with(c=MORE)
def descent(c=1, f=smooth):
    return f(y) <= f(x) + tc.inner(f.grad(x), y - x) + L / (2 * c) * sq(y - x), []


@suite.false_with(c=MORE)
def two_sided_descent(c=1):
    return c * abs(bregman(smooth, y, x)) <= L / 2 * sq(y - x), []


@suite.false_with(c=MORE)
def lipschitz_gradient(c=1, f=smooth):
    return c * tc.norm(f.grad(x) - f.grad(y)) <= L * tc.norm(x - y), []


@suite.false_with(c=MORE)
def sufficient_decrease(c=1, f=smooth):
    return f(x - eta * f.grad(x)) <= f(x) - eta / 2 * sq(f.grad(x)), [eta <= c / L]


@suite.false_with(c=MORE)
def gradient_bounded_by_gap(c=1, f=smooth):
    return c * sq(f.grad(x)) <= 2 * L * (f(x) - f(f.argmin)), []


@suite.false_with(c=MORE)
def cocoercivity(c=1, f=smooth_convex):
    return tc.inner(f.grad(x) - f.grad(y), x - y) >= c / L * sq(f.grad(x) - f.grad(y)), []


@suite.false_with(c=MORE)
def strong_cocoercivity(c=1, f=conditioned):
    e = f.grad(x) - f.grad(y)
    return tc.inner(e, x - y) >= c * mu * L / (mu + L) * sq(x - y) + sq(e) / (mu + L), []


@suite.false_with(c=MORE)
def polyak_lojasiewicz(c=1, f=strong):
    return sq(f.grad(x)) >= 2 * c * mu * (f(x) - f(f.argmin)), []


@suite.false_with(c=MORE)
def quadratic_growth(c=1, f=strong):
    return f(x) - f(f.argmin) >= c * mu / 2 * sq(x - f.argmin), []


@suite.false_with(c=MORE)
def jensen(c=1, f=strong):
    gain = c * mu / 2 * theta * (1 - theta) * sq(x - y)
    return f(theta * x + (1 - theta) * y) <= theta * f(x) + (1 - theta) * f(y) - gain, []


@suite.false_with(c=MORE)
def three_point(c=1, h=convex):
    p = h.prox(x, eta)
    return h(p) + c * sq(p - x) / (2 * eta) <= h(u) + (sq(u - x) - sq(u - p)) / (2 * eta), []


@suite.false_with(c=MORE)
def firmly_nonexpansive_prox(c=1, h=convex):
    d = h.prox(x, eta) - h.prox(y, eta)
    return c * sq(d) <= tc.inner(d, x - y), []


@suite.false_with(c=MORE)
def prox_contracts(c=1, f=strong):
    return c * tc.norm(f.prox(x, eta) - f.prox(y, eta)) <= tc.norm(x - y) / (1 + eta * mu), []


@suite.false_with(c=MORE)
def proximal_gradient_step(c=1, f=smooth_convex, h=convex):
    p = h.prox(x - f.grad(x) / L, 1 / L)
    return f(p) + h(p) - f(u) - h(u) <= L / 2 * (sq(x - u) - c * sq(p - u)), []


@suite.false_with(c=MORE)
def minimiser_is_fixed(c=1, h=convex):
    return tc.Eq(h.prox(c * h.argmin, eta), h.argmin), []


@suite.false_with(c=MORE)
def nonexpansive_projection(c=1):
    return c * tc.norm(C.project(x) - C.project(y)) <= tc.norm(x - y), []


@suite.false_with(c=MORE)
def pythagoras(c=1):
    p = C.project(x)
    return sq(p - y) + c * sq(x - p) <= sq(x - y), [C.contains(y)]


@suite.false_with(c=MORE)
def segments(c=1):
    return C.contains(c * theta * x + (1 - c * theta) * y), [C.contains(x), C.contains(y)]


@suite.false_with(c=MORE)
def nonexpansive_step(c=1, f=smooth_convex):
    moved = x - eta * f.grad(x) - (y - eta * f.grad(y))
    return tc.norm(moved) <= tc.norm(x - y), [eta <= 2 * c / L]


@suite.false_with(c=MORE)
def contraction(c=1, f=conditioned):
    step = x - eta * f.grad(x)
    return sq(step - f.argmin) <= (1 - eta * mu) ** 2 * sq(x - f.argmin), [eta <= 2 * c / (L + mu)]


@suite.false_with(c=MORE)
def textbook_contraction(c=1, f=conditioned):
    step = x - eta * f.grad(x)
    rate = 1 - (1 if c == 1 else 2) * eta * mu
    return sq(step - f.argmin) <= rate * sq(x - f.argmin), [eta <= 1 / L]


@suite.false_with(c=MORE)
def best_contraction(c=1, f=conditioned):
    step = x - 2 / (L + mu) * f.grad(x)
    return c * tc.norm(step - f.argmin) <= (L - mu) / (L + mu) * tc.norm(x - f.argmin), []


@suite.false_with(c=MORE)
def any_step(c=1, f=conditioned):
    rate = tc.max(abs(1 - eta * mu), abs(1 - eta * L))
    moved = x - eta * f.grad(x) - (y - eta * f.grad(y))
    return c * tc.norm(moved) <= rate * tc.norm(x - y), []


@suite.false_with(c=MORE)
def gap_contracts(c=1, f=conditioned):
    best = f(f.argmin)
    return c * (f(x - f.grad(x) / L) - best) <= (1 - mu / L) ** 2 * (f(x) - best), []


@suite.false_with(c=MORE)
def subgradient_step(c=1):
    f = tc.function("f", n, convex=True, lipschitz=G)
    step = C.project(x - eta * f.grad(x))
    bound = sq(x - u) - 2 * eta * (f(x) - f(u)) + eta**2 * G**2 / c
    return sq(step - u) <= bound, [C.contains(u)]


@suite.false_with(c=MORE)
def lipschitz_values(c=1):
    f = tc.function("f", n, convex=True, lipschitz=G)
    return c * abs(f(x) - f(y)) <= G * tc.norm(x - y), []


@suite.false_with(c=MORE)
def variance_transfer(c=1):
    f = tc.family(smooth_convex, N)
    spread = tc.sum(sq(f[i].grad(x) - f[i].grad(z)), over=i)
    stationary = tc.Eq(tc.sum(f[i].grad(z), over=i), 0)
    return c * spread <= 2 * L * tc.sum(f[i](x) - f[i](z), over=i), [stationary]


@suite.false_with(c=MORE)
def averaged_map(c=1):
    T = tc.operator("T", n, lipschitz=1)
    step, fixed = (1 - theta) * x + theta * T(x), T.fixed_point
    return sq(step - fixed) <= sq(x - fixed) - c * theta * (1 - theta) * sq(T(x) - x), []


@suite.false_with(c=MORE)
def forward_step(c=1):
    T = tc.operator("T", n, cocoercive=beta)
    return tc.norm(x - eta * T(x) - T.zero) <= tc.norm(x - T.zero), [eta <= 2 * c * beta]


@suite.false_with(c=MORE)
def monotone_and_lipschitz(c=1):
    T = tc.operator("T", n, lipschitz=L, monotone=mu)
    rate = 1 - 2 * eta * mu + eta**2 * L**2
    return c * sq(x - eta * T(x) - T.zero) <= rate * sq(x - T.zero), []


@suite.false_with(c=MORE)
def extragradient(c=1):
    T = tc.operator("T", n, lipschitz=L, monotone=0)
    half = x - eta * T(x)
    step = x - eta * T(half)
    return sq(step - T.zero) <= sq(x - T.zero) - (c - eta**2 * L**2) * sq(half - x), []


@suite.false_with(c=MORE)
def equal_points(c=1, h=convex):
    return tc.Eq(h.grad(x), h.grad(y)), [tc.Eq(x, c * y)]
