"""Exercises from analysis, optimisation and compressed sensing, in the form of `variational`."""

# ruff: noqa: B008  (expressions are immutable)
from variational import (
    LESS,
    MORE,
    A,
    H,
    K,
    P,
    a,
    b,
    c,
    false_with,
    fro,
    i,
    j,
    k,
    m,
    n,
    p,
    t,
    u,
    unit,
    x,
    y,
)

import theorycheck as tc

s, eps = tc.scalar("s"), tc.scalar("epsilon", 0)
M = tc.matrix("M", n, n)


def nonnegative(v, index=i):
    return tc.forall(v[index] >= 0, over=index)


@false_with(factor=4.01)
def discriminant(factor=4):
    return factor * a * c >= s**2 * factor**2 / 16, [tc.forall(a * t**2 + s * t + c >= 0, over=t)]


@false_with(power=4)
def conjugate_of_a_power(power=3):
    return tc.Eq(tc.sup(a * t - abs(t) ** power / power, over=t), abs(a) ** 1.5 / 1.5), []


@false_with(shift=0.99)
def conjugate_of_a_logarithm(shift=1):
    return tc.sup(tc.log(t) - a * t, over=t, given=t > 0) >= -shift - tc.log(a), [a > 0]


@false_with(factor=LESS)
def young_with_epsilon(factor=1):
    bound = tc.forall(c <= eps * a**2 + s**2 / (4 * eps), over=eps, given=eps > 0)
    return c <= factor * abs(a * s), [bound]


@false_with(factor=MORE)
def amplitude(factor=1):
    angle = tc.scalar("theta", 0, 7)
    return tc.sup(a * tc.cos(angle) + c * tc.sin(angle), over=angle) >= factor * tc.sqrt(
        a**2 + c**2
    ), []


@false_with(share=0.26)
def maximum_of_a_parabola(share=0.25):
    w = tc.scalar("w", 0, 1)
    return tc.exists(eps * w * (1 - w) >= share * eps, over=w), []


@false_with(bound=1.9)
def continuity_of_the_square(bound=2):
    radius = tc.scalar("delta")
    near = tc.forall(abs(t**2 - a**2) <= eps, over=t, given=abs(t - a) <= radius)
    return near, [abs(a) <= 1, 0 < radius, radius * (bound + radius) <= eps]


@false_with(slope=0.9)
def epsilon_delta(slope=None):
    radius = tc.scalar("delta")
    near = tc.forall(abs(3 * t - 3 * a) <= eps, over=t, given=abs(t - a) <= radius)
    least = radius > 0 if slope is None else radius >= slope * eps
    return tc.forall(tc.exists([least, near], over=radius), over=eps, given=eps > 0), []


@false_with(bound=0.4)
def nearest_integer(bound=0.5):
    whole = tc.integer("z")
    return tc.exists(abs(a - whole) <= bound, over=whole), []


@false_with(norm=2)
def maximum_over_a_box(norm=1):
    inside = tc.forall(abs(x[i]) <= 1, over=i)
    return tc.Eq(tc.sup(y.T @ x, over=x, given=inside), tc.norm(y, norm)), []


@false_with(factor=MORE)
def shortest_probability_vector(factor=1):
    return tc.inf(tc.norm(p) ** 2, over=p) <= 1 / (factor * n), []


@false_with(factor=LESS)
def distance_to_the_orthant(factor=1):
    negative = tc.sum(tc.min(y[i], 0) ** 2, over=i)
    return tc.Eq(tc.inf(tc.norm(x - y) ** 2, over=x, given=nonnegative(x)), factor * negative), []


@false_with(factor=LESS)
def distance_to_the_semidefinite_cone(factor=1):
    negative = tc.sum(tc.min(tc.eigenvalues(H)[i], 0) ** 2, over=i)
    return tc.inf(fro(H - P) ** 2, over=P) <= factor * negative, []


@false_with(factor=LESS)
def distance_to_a_hyperplane(factor=1):
    least = tc.inf(tc.norm(x), over=x, given=tc.Eq(y.T @ x, c))
    return least <= factor * abs(c) / tc.norm(y), []


@false_with(factor=MORE)
def schur_complement(factor=1):
    Q = tc.psd("Q", m)
    least = tc.inf(x.T @ P @ x + 2 * u.T @ A @ x + u.T @ Q @ u, over=x)
    return tc.Eq(least, u.T @ (Q - factor * A @ tc.inv(P) @ A.T) @ u), [tc.eigmin(P) > 0]


@false_with(factor=MORE)
def support_of_an_ellipsoid(factor=1):
    most = tc.sup(y.T @ x, over=x, given=x.T @ P @ x <= 1)
    return most >= factor * tc.sqrt(y.T @ tc.inv(P) @ y), [tc.eigmin(P) > 0]


@false_with(factor=MORE)
def robust_residual(factor=1):
    E = tc.matrix("E", m, n)
    worst = tc.sup(tc.norm((A + E) @ x - b), over=E, given=tc.norm(E) <= eps)
    return tc.Eq(worst, tc.norm(A @ x - b) + factor * eps * tc.norm(x)), []


@false_with(weight=LESS)
def lasso_is_zero(weight=1):
    penalty = weight * tc.norm(A.T @ b, "inf")
    return tc.inf(tc.norm(A @ x - b) ** 2 / 2 + penalty * tc.norm(x, 1), over=x) >= tc.norm(
        b
    ) ** 2 / 2, []


@false_with(factor=MORE)
def von_neumann_is_attained(factor=1):
    Q = tc.orthonormal("Q", n, n)
    paired = tc.inner(tc.eigenvalues(H), tc.eigenvalues(K))
    return tc.sup(tc.trace(H @ Q @ K @ Q.T), over=Q) >= paired + (factor - 1) * 100 * abs(
        paired
    ), []


@false_with(factor=MORE)
def copositive_diagonal(factor=0):
    copositive = tc.forall(x.T @ H @ x >= 0, over=x, given=nonnegative(x))
    return tc.eigmin(H) >= 0 if factor else tc.trace(H) >= 0, [copositive]


@false_with(bound=1.5)
def lyapunov(bound=0.9):
    return tc.exists([tc.loewner(tc.eye(n), H), tc.loewner(M.T @ H @ M, H - tc.eye(n))], over=H), [
        tc.norm(M) <= bound
    ]


@false_with(matrix=M)
def has_an_eigenvector(matrix=H):
    return tc.exists(tc.Eq(matrix @ x, t * x), over=[x, t], given=unit(x)), []


@false_with(given=[])
def rotation_between_vectors(given=(tc.Eq(tc.norm(x), tc.norm(y)),)):
    Q = tc.orthonormal("Q", n, n)
    return tc.exists(tc.Eq(Q @ x, y), over=Q), given


@false_with(given=[tc.Eq(tc.trace(M), 0)])
def centre_of_the_matrices(given=None):
    N = tc.matrix("N", n, n)
    central = [tc.forall(tc.Eq(M @ N, N @ M), over=N)]
    return tc.Eq(M, M[0, 0] * tc.eye(n)), given or central


@false_with(cone=H)
def semidefinite_cone_is_self_dual(cone=P):
    tested = tc.forall(tc.trace(K @ P) >= 0, over=P)
    return (tc.loewner(0, K) if cone is P else tc.loewner(tc.eye(n) * tc.trace(K) / 4, K)), [tested]


@false_with(factor=MORE)
def weak_duality(factor=None):
    primal = tc.inf(y.T @ x, over=x, given=[nonnegative(A @ x - b, j), nonnegative(x)])
    dual = tc.sup(b.T @ u, over=u, given=[nonnegative(y - A.T @ u), nonnegative(u, j)])
    return (dual <= primal if factor is None else factor * primal <= dual), []


@false_with(factor=LESS)
def median_minimises_deviations(factor=1):
    return tc.inf(abs(t - a) + abs(t - c) + abs(t - s), over=t) <= factor * (
        tc.max(a, c, s) - tc.min(a, c, s)
    ), []


@false_with(factor=LESS)
def total_variation(factor=1):
    other = tc.simplex("r", n)
    tests = [tc.forall([0 <= x[i], x[i] <= 1], over=i)]
    return tc.Eq(
        tc.sup((p - other).T @ x, over=x, given=tests), factor * tc.norm(p - other, 1) / 2
    ), []


@false_with(factor=MORE)
def trace_distance(factor=1):
    Z, E = tc.hermitian("Z", n), tc.projection("E", n, field="complex")
    most = tc.sup(tc.real(tc.trace(E @ Z)), over=E)
    return tc.Eq(most, (factor * tc.norm(Z, "nuc") + tc.trace(Z)) / 2), []


@false_with(factor=0.5)
def numerical_radius(factor=2):
    Z, z = tc.matrix("Z", n, n, field="complex"), tc.vector("z", n, field="complex")
    return tc.norm(Z) <= factor * tc.sup(abs(z.H @ Z @ z), over=z, given=unit(z)), []


@false_with(factor=MORE)
def log_determinant(factor=1):
    Q = tc.psd("Q", n)
    least = tc.inf(tc.trace(P @ Q) - tc.logdet(Q), over=Q)
    return least <= n / factor + tc.logdet(P), [tc.eigmin(P) > 0]


@false_with(rank=k)
def sparse_vectors_are_identified(rank=2 * k):
    def sparse(v, most):
        return tc.rank(tc.diag(v)) <= most

    z = tc.vector("z", n)
    kept = tc.forall(tc.norm(A @ z) >= tc.norm(z) / 2, over=z, given=sparse(z, rank))
    return tc.norm(x - y) <= 2 * tc.norm(A @ x - A @ y), [kept, sparse(x, k), sparse(y, k)]


@false_with(factor=LESS)
def variance_is_least_squared_error(factor=1):
    X = tc.random(tc.scalar("X"))
    return tc.Eq(tc.inf(tc.E((X - t) ** 2), over=t), factor * (tc.E(X**2) - tc.E(X) ** 2)), []


@false_with(factor=MORE)
def tangents_lie_below(factor=1):
    f = tc.function("f", n, convex=True)
    return tc.forall(f(x) >= f(y) + factor * tc.inner(f.grad(y), x - y), over=x), []


@false_with(factor=MORE)
def a_gradient_step_bounds_the_infimum(factor=1):
    f = tc.function("f", n, smooth=1, convex=True)
    return tc.inf(f(x), over=x) <= f(y) - factor * tc.norm(f.grad(y)) ** 2 / 2, []


@false_with(rate=LESS)
def worst_start_of_an_iteration(rate=1):
    T = tc.dim("T", 1, 3)
    iterate = tc.recurrence("z", x, lambda _, z: H @ z)
    return tc.Eq(tc.sup(tc.norm(iterate[T]), over=x, given=unit(x)), rate * tc.norm(H) ** T), []


@false_with(factor=MORE)
def best_row_and_direction(factor=1):
    most = tc.sup(A[j, :] @ x, over=[j, x], given=tc.norm(x) <= 1)
    return tc.Eq(most, factor * tc.norm(A, "2,inf")), []


@false_with(factor=MORE)
def signs_can_be_chosen(factor=1):
    vectors, signs = tc.family(y, m), tc.family(tc.scalar("sigma", -1, 1), m)
    most = tc.sup(tc.norm(tc.sum(signs[j] * vectors[j], over=j)) ** 2, over=signs)
    return most >= factor * tc.sum(tc.norm(vectors[j]) ** 2, over=j), []


@false_with(factor=LESS)
def isometry_constant_scales_with_rank(factor=1):
    d = tc.dim("d", 1, 3)
    sensing, delta = tc.linear_map("A", (d, d), tc.dim("m", 1, 9)), tc.scalar("delta", 0, 1)
    return tc.rip(sensing, 2 * k, factor * k * delta), [tc.rip(sensing, 2, delta)]


@false_with(step=1.2)
def hard_thresholding_contracts(step=1):
    sensing, delta = tc.linear_map("A", (3, 3), 9), 0.1
    Y, Z = tc.matrix("Y", 3, 3, rank=1), tc.matrix("Z", 3, 3, rank=1)
    after = tc.truncate(Y - step * sensing.adjoint(sensing(Y - Z)), 1)
    return fro(after - Z) <= 2 * delta * fro(Y - Z), [tc.rip(sensing, 3, delta)]


@false_with(factor=0.9)
def orthogonal_matrices_stay_nearly_so(factor=1):
    sensing, delta = tc.linear_map("A", (2, 2), 5), tc.scalar("delta", 0, 1)
    Y, Z = tc.matrix("Y", 2, 2, rank=1), tc.matrix("Z", 2, 2, rank=1)
    given = [tc.rip(sensing, 2, delta), tc.Eq(tc.inner(Y, Z), 0)]
    return abs(tc.inner(sensing(Y), sensing(Z))) <= factor * delta * fro(Y) * fro(Z), given


@false_with(factor=MORE)
def moreau_envelope(factor=1):
    f = tc.function("f", n, convex=True)
    envelope = tc.inf(f(x) + tc.norm(x - y) ** 2 / 2, over=x)
    return envelope <= f(f.prox(y)) + tc.norm(f.prox(y) - y) ** 2 / (2 * factor), []


@false_with(factor=LESS)
def distance_to_a_convex_set(factor=1):
    C = tc.convex_set("C", n)
    return tc.Eq(
        tc.inf(tc.norm(x - y), over=x, given=C.contains(x)), factor * tc.norm(y - C.project(y))
    ), []
