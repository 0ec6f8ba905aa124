"""Lemmas from other people's papers, theses and notes, restated as printed."""

from fractions import Fraction

import theorycheck as tc

from . import LESS, Suite

suite = Suite()

d, n = tc.dim("d", 1, 3), tc.dim("n", 1, 4)
i, j = tc.index("i", n), tc.index("j", n)
x, z, u = tc.vector("x", d), tc.vector("z", d), tc.vector("u", d)
points = tc.family(x, n)


def unit(vector):
    return tc.Eq(tc.norm(vector), 1)


def e(index, size):
    return tc.eye(size)[:, index]


# Rank-one approximation

loss = tc.norm(z @ z.T - x @ x.T, "fro") ** 2 / 2


@suite.false_with(power=1)
def stationary_points(power=2):
    conclusion = tc.Eq(tc.inner(x, z) ** power, tc.norm(x) ** 4)
    return conclusion, [unit(z), tc.Eq(tc.grad(loss, x), 0)]


@suite.false_with(bound=Fraction(1, 3) / LESS)
def convex_region(bound=Fraction(1, 3)):
    convex = tc.forall(tc.hessian(loss, x, u) >= 0, over=u)
    return tc.norm(x) ** 2 >= bound, [unit(z), convex]


@suite.true_with(order=2)
def sparse_inner_products(order=1):
    """As printed it asks for isometry on r entries, where the proof needs it on 2r."""
    r, delta = tc.dim("r", 1, 2), tc.scalar("delta", 0)
    v, w, a = tc.vector("v", d), tc.vector("w", d), tc.index("a", d)
    S = tc.sum(points[i] @ points[i].T, over=i) / n

    def sparse(vector, most):
        return tc.sum(1, over=a, given=tc.Ne(vector[a], 0)) <= most

    near = abs(u.T @ S @ u - tc.norm(u) ** 2) <= delta * tc.norm(u) ** 2
    given = [tc.forall(near, over=u, given=sparse(u, order * r)), sparse(v, r), sparse(w, r)]
    return abs(v.T @ S @ w - tc.inner(v, w)) <= 4 * delta * tc.norm(v) * tc.norm(w), given


@suite.false_with(factor=2 * LESS)
def distance_between_lines(factor=2):
    gap = tc.norm(x @ x.T - z @ z.T, "fro") ** 2
    return tc.Eq(factor * tc.norm(x - z @ z.T @ x) ** 2, gap), [unit(x), unit(z)]


@suite.false_with(length=LESS)
def residual_of_a_line(length=1):
    A = tc.sum(points[i] @ points[i].T, over=i)
    residual = tc.sum(tc.norm(points[i] - u @ u.T @ points[i]) ** 2, over=i)
    total = tc.sum(tc.norm(points[i]) ** 2, over=i)
    links = tc.chain(residual, "=", total - u.T @ A @ u, "=", tc.trace(A) - u.T @ A @ u)
    return links, [tc.Eq(tc.norm(u), length)]


# Seeding a clustering by lines


def distance(point, direction):
    return tc.norm(point - direction @ tc.pinv(direction) @ point)


def cost(direction):
    return tc.sum(distance(points[i], direction) ** 2, over=i)


def mean(value, weight):
    """The expectation when j is drawn with probability proportional to `weight`."""
    return tc.sum(weight * value, over=j) / tc.sum(weight, over=j)


@suite.false_with(factor=2 * LESS)
def first_seed(factor=2):
    return mean(cost(points[j]), tc.norm(points[j]) ** 2) <= factor * tc.inf(cost(u), over=u), []


@suite.false_with(factor=2)
def later_seed(factor=10):
    m = tc.dim("m", 1, 2)
    lines, l = tc.family(tc.vector("w", d), m), tc.index("l", m)

    def D(point):
        return tc.inf(distance(point, lines[l]), over=l)

    after = tc.sum(tc.min(D(points[i]), distance(points[i], points[j])) ** 2, over=i)
    given = [tc.forall(tc.Ne(lines[l], 0), over=l)]
    return mean(after, D(points[j]) ** 2) <= factor * tc.inf(cost(u), over=u), given


@suite.true_with(factor=8)
def seed_in_the_plane(factor=1):
    a, b = tc.family(tc.scalar("a"), n), tc.scalar("b")
    after = tc.sum(tc.min(tc.sin(a[i]) ** 2, tc.sin(a[i] - a[j]) ** 2), over=i)
    return mean(after, tc.sin(a[j]) ** 2) <= factor * tc.sum(tc.sin(a[i] - b) ** 2, over=i), []


# Approximation in the spectral norm


@suite.false_with(bound=1 / LESS)
def order_by_a_norm(bound=1):
    m, k = tc.dim("m", 1, 2), tc.dim("k", 1, 2)
    F, Y, V = tc.matrix("F", m, d), tc.psd("Y", d), tc.matrix("V_0", d, k)
    X = F.T @ F
    basis = [tc.Eq(Y @ V, 0), tc.Eq(tc.rank(V), k), tc.Eq(tc.rank(Y), d - k)]
    test = [tc.Eq(X @ V, 0), tc.norm(F @ tc.sqrtm(tc.pinv(Y))) <= bound]
    return tc.iff(tc.loewner(X, Y), test), basis


@suite.true_with(strict=True)
def least_rank_in_a_range(strict=False):
    m, p, k = tc.dim("m", 1, 3), tc.dim("p", 1, 2), tc.dim("k", 0, 2)
    B, C, G = tc.matrix("B", m, p), tc.matrix("C", m, d), tc.matrix("G", p, d)
    beta, I = tc.scalar("beta", 0), tc.eye(d)
    inside = tc.named("C_B", B @ tc.pinv(B) @ C)
    outside = tc.named("C_N", C - inside)
    Delta = tc.named("Delta", beta**2 * I - outside.T @ outside)
    kernel = tc.named("P_0", I - Delta @ tc.pinv(Delta))
    h = tc.rank(inside @ kernel)
    Z = tc.truncate(inside @ tc.sqrtm(tc.pinv(Delta)), k) @ tc.sqrtm(Delta) + inside @ kernel
    given = [
        beta > tc.norm(outside) if strict else beta >= tc.norm(outside),
        tc.rank(B @ G) <= k + h,
        tc.norm(C - B @ G) <= beta,
    ]
    return [tc.norm(C - Z) <= beta, tc.rank(Z) <= k + h, tc.Eq(B @ tc.pinv(B) @ Z, Z)], given


# Tridiagonal matrices and the Lanczos method


def jacobi(a, b, size):
    on, off = tc.index("i", size), tc.index("j", size - 1)
    upper = tc.sum(b(off) * e(off, size) @ e(off + 1, size).T, over=off)
    return tc.sum(a(on) * e(on, size) @ e(on, size).T, over=on) + upper + upper.T


@suite.false_with(sign=-1)
def eigenvectors_of_a_jacobi_matrix(sign=1):
    k, t = tc.dim("k", 1, 3), tc.scalar("t")
    a, b, l = tc.family(tc.scalar("a"), k), tc.family(tc.scalar("b", 0), k), tc.index("l", k)
    M, w = jacobi(lambda i: a[i], lambda i: b[i], k), tc.vector("w", k)

    def step(i, p, before):
        return ((t - a[i]) * p - sign * tc.where(i > 0, b[i - 1] * before, 0)) / b[i], p

    p, _ = tc.recurrence(("p", "q"), (1, 0), step)
    v = tc.sum(p[l] * e(l, k), over=l)
    conclusion = [
        tc.implies(tc.Eq(p[k], 0), tc.Eq(M @ v, t * v)),
        tc.implies([tc.Eq(M @ w, t * w), tc.Ne(w, 0)], [tc.Eq(p[k], 0), tc.Eq(w, w[0] * v)]),
    ]
    return conclusion, [tc.forall(b[l] > 0, over=l)]


@suite.false_with(lag=1)
def leading_block_of_a_polynomial(lag=0):
    k, larger, q = tc.dim("k", 1, 2), tc.dim("k'", 1, 4), tc.dim("q", 1, 4)
    T, c, l = tc.symmetric("T", n), tc.family(tc.scalar("c"), q + 1), tc.index("l", q + 1)

    def p(matrix):
        return tc.sum(c[l] * matrix**l, over=l)

    given = [
        tc.forall(tc.Eq(T[i, j], 0), over=[i, j], given=[abs(i - j) > 1]),
        tc.Ne(c[q], 0),
        tc.Eq(larger, k + tc.floor((q - lag) / 2)),
    ]
    return tc.Eq(p(T)[:k, :k], p(T[:larger, :larger])[:k, :k]), given


@suite.false_with(sign=1)
def lanczos_residual(sign=-1):
    k, A, v = tc.dim("k", 1, 3), tc.hermitian("A", n), tc.vector("v", n, field="complex")
    shift, l = tc.scalar("z", field="complex"), tc.index("l", k)

    def step(t, q, before, b):
        w = A @ q - tc.inner(q, A @ q) * q - b * before
        return w / tc.norm(w), q, tc.norm(w)

    q, _, b = tc.recurrence(("q", "p", "b"), (v / tc.norm(v), tc.zeros(n, 1), 0), step)
    Q = tc.sum(q[l] @ e(l, k).T, over=l)
    T = jacobi(lambda i: tc.inner(q[i], A @ q[i]), lambda i: b[i + 1], k) - shift * tc.eye(k)
    residual = v - (A - shift * tc.eye(n)) @ Q @ tc.inv(T) @ Q.H @ v
    size = tc.norm(v) * sign**k * tc.prod(b[l + 1], over=l) / tc.det(T)
    return tc.Eq(residual, size * q[k]), [k < n]


# Discounted dynamic programming

S, actions = tc.dim("S", 1, 3), tc.dim("A", 1, 2)
s, action = tc.index("s", S), tc.index("a", actions)
g, P = tc.family(tc.vector("g", S), actions), tc.family(tc.stochastic("P", S, S), actions)
alpha, J, K = tc.scalar("alpha", 0, 1), tc.vector("J", S), tc.vector("K", S)
optimal = tc.vector("J*", S)
DISCOUNTED = [0 < alpha, alpha < 1]


def lookahead(value):
    return (g[action] + alpha * P[action] @ value)[s]


def bellman(value):
    return tc.sum(tc.sup(lookahead(value), over=action) * e(s, S), over=s)


def below(lower, upper):
    return tc.forall(lower[s] <= upper[s], over=s)


@suite.false_with(norm=2)
def contraction(norm="inf"):
    return tc.norm(bellman(J) - bellman(K), norm) <= alpha * tc.norm(J - K, norm), DISCOUNTED


@suite.false_with(order=lambda lower, upper: below(upper, lower))
def monotonicity(order=below):
    conclusion = [
        tc.implies(below(J, K), below(bellman(J), bellman(K))),
        tc.implies(below(bellman(J), J), order(optimal, J)),
    ]
    return conclusion, [DISCOUNTED, tc.Eq(bellman(optimal), optimal)]


@suite.false_with(rate=1)
def constant_shift(rate=alpha):
    t = tc.scalar("t")
    return tc.Eq(bellman(J + t * tc.ones(S)), bellman(J) + rate * t * tc.ones(S)), DISCOUNTED


@suite.false_with(factor=2 * (1 - alpha))
def greedy_policy(factor=2):
    policy, value = tc.family(tc.integer("u", 0), S), tc.vector("J_u", S)

    def chosen(value):
        return tc.sum(lookahead(value) * e(s, S), [s, action], given=[tc.Eq(policy[s], action)])

    given = [
        DISCOUNTED,
        tc.Eq(bellman(optimal), optimal),
        tc.forall(policy[s] < actions, over=s),
        tc.Eq(chosen(J), bellman(J)),
        tc.Eq(chosen(value), value),
    ]
    bound = factor * tc.norm(optimal - J, "inf") / (1 - alpha)
    return tc.norm(optimal - value, "inf") <= bound, given


@suite.true_with(rich=True)
def approximate_linear_programme(rich=False):
    """The lemma is for any bounded set of weights, so a finite one can refute it."""
    k, m = tc.dim("k", 1, 2), tc.dim("m", 1, 2)
    Phi, r = tc.matrix("Phi", S, k), tc.vector("r", k)
    weights, l = tc.family(tc.vector("w", k), m), tc.index("l", m)
    least = tc.inf((Phi @ weights[l])[s], over=l, given=[below(optimal, Phi @ weights[l])])
    error = tc.norm(optimal - Phi @ r, "inf")
    given = [DISCOUNTED, tc.Eq(bellman(optimal), optimal), tc.Eq(Phi[:, 0], tc.ones(S))]
    given += [tc.Eq(weights[0], r + error * e(0, k))] * rich
    return tc.sup(abs(optimal[s] - least), over=s) <= 2 * error, given


# Projective measurements


@suite.false_with(power=2)
def sum_of_two_projections(power=1):
    P, Q = tc.projection("P", d, field="complex"), tc.projection("Q", d, field="complex")
    return tc.Eq(tc.norm(P + Q), 1 + tc.norm(P @ Q) ** power), [tc.Ne(P, 0), tc.Ne(Q, 0)]


@suite.false_with(power=2)
def two_measurements(power=1):
    m = tc.dim("m", 1, 3)
    P, Q = (tc.family(tc.projection(name, d, field="complex"), m) for name in "PQ")
    a, b = tc.index("a", m), tc.index("b", m)
    overlap = tc.sup(tc.norm(P[a] @ Q[b]), over=[a, b])
    conclusion = tc.Eq(tc.sup(tc.norm(P[a] + Q[b]) / 2, over=[a, b]), (1 + overlap**power) / 2)
    return conclusion, [tc.Eq(tc.sum(each[a], over=a), tc.eye(d)) for each in (P, Q)]


# Smooth and strongly convex functions

L, mu = tc.scalar("L", 0), tc.scalar("mu", 0)
w, v = tc.vector("w", d), tc.vector("v", d)


@suite.false_with(factor=LESS)
def smooth_and_convex(factor=1):
    F = tc.function("F", d, smooth=L, convex=True)
    D, change = F(w) - F(v) - tc.inner(F.grad(v), w - v), F.grad(w) - F.grad(v)
    gap = F(w) - F(F.argmin)
    return [
        *tc.chain(0, "<=", D, "<=", L / 2 * tc.norm(w - v) ** 2),
        tc.norm(change) ** 2 / L <= tc.inner(change, w - v),
        factor * D >= tc.norm(change) ** 2 / (2 * L),
        tc.norm(F.grad(w)) ** 2 <= 2 * L * gap,
        gap <= tc.inner(F.grad(w), w - F.argmin),
    ], []


@suite.false_with(factor=LESS)
def strongly_convex(factor=1):
    F = tc.function("F", d, strongly_convex=mu)
    bend = factor * tc.norm(F.grad(w) - F.grad(v)) ** 2 / (2 * mu)
    return [
        F(w) <= F(v) + tc.inner(F.grad(v), w - v) + bend,
        F(w) - F(F.argmin) <= tc.norm(F.grad(w)) ** 2 / (2 * mu),
    ], []


# Concentration. Where a lemma has "an absolute constant", one value that serves is given.

X, t = tc.random(tc.scalar("X")), tc.scalar("t", 0)
variances = tc.family(tc.scalar("s", 0), n)


@suite.false_with(divisor=1)
def subgaussian_mean(divisor=2):
    N, s = tc.dim("N", 1, 200), tc.scalar("s", 0)
    k = tc.index("k", N)
    M = tc.sum(tc.copies(X, N)[k], over=k) / N
    bound = 2 * tc.exp(-N * t**2 / (divisor * s**2))
    return tc.P(abs(M - tc.E(X)) > t) <= bound, [tc.subgaussian(X, s)]


@suite.false_with(c=20)
def hanson_wright(c=Fraction(1, 1024)):
    entries, A, K = tc.family(X, d), tc.matrix("A", d, d), tc.scalar("K", 0)
    k, l = tc.index("k", d), tc.index("l", d)
    form = tc.sum(A[k, l] * entries[k] * entries[l], over=[k, l])
    each = [tc.Eq(tc.E(entries[k]), 0), tc.E(tc.exp(entries[k] ** 2 / K**2)) <= 2]
    rate = tc.min(t**2 / (K**4 * tc.norm(A, "fro") ** 2), t / (K**2 * tc.norm(A)))
    return tc.P(abs(form - tc.E(form)) > t) <= 2 * tc.exp(-c * rate), [tc.forall(each, over=k)]


# Federated averaging


@suite.false_with(power=3)
def variance_of_an_average(power=2):
    g, p = tc.family(tc.random(tc.vector("g", d)), n), tc.simplex("p", n)
    noise = g[i] - tc.E(g[i])
    given = tc.forall(tc.E(tc.norm(noise) ** 2) <= variances[i] ** 2, over=i)
    bound = tc.sum(p[i] ** power * variances[i] ** 2, over=i)
    return tc.E(tc.norm(tc.sum(p[i] * noise, over=i)) ** 2) <= bound, [given]


@suite.false_with(factor=3)
def drift_of_local_steps(factor=4):
    """From one averaging to the next. The gradients have any joint law, as SGD's are adapted."""
    period, G, p = tc.dim("E", 1, 3), tc.scalar("G", 0), tc.simplex("p", n)
    now, earlier = tc.index("t", period + 1), tc.index("r", period)
    s, a = tc.index("s", now), tc.family(tc.scalar("a", 0), period + 1)
    g = tc.random(tc.family(tc.family(tc.vector("g", d), period), n))

    def w(device):
        return x - tc.sum(a[s] * g[device, s], over=s)

    drift = tc.sum(p[i] * tc.norm(tc.sum(p[j] * w(j), over=j) - w(i)) ** 2, over=i)
    return tc.forall(tc.E(drift) <= factor * period**2 * a[now] ** 2 * G**2, over=now), [
        tc.forall(tc.E(tc.norm(g[i, earlier]) ** 2) <= G**2, over=[i, earlier]),
        tc.forall(a[earlier + 1] <= a[earlier], over=earlier),
        a[0] <= 2 * a[period],
    ]
