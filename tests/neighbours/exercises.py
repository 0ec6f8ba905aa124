"""Exercises from analysis, optimisation and compressed sensing, with quantifiers over variables."""

import theorycheck as tc

from . import LESS, MORE, Suite
from .variational import A, H, K, P, a, c, i, j, m, n, p, t, unit, x, y

suite = Suite()

s, eps = tc.scalar("s"), tc.scalar("epsilon", 0)
M = tc.matrix("M", n, n)


def nonnegative(v, index=i):
    return tc.forall(v[index] >= 0, over=index)


@suite.false_with(factor=LESS)
def young_with_epsilon(factor=1):
    bound = tc.forall(c <= eps * a**2 + s**2 / (4 * eps), over=eps, given=eps > 0)
    return c <= factor * abs(a * s), [bound]


@suite.false_with(slope=0.9)
def epsilon_delta(slope=None):
    radius = tc.scalar("delta")
    near = tc.forall(abs(3 * t - 3 * a) <= eps, over=t, given=abs(t - a) <= radius)
    least = radius > 0 if slope is None else radius >= slope * eps
    return tc.forall(tc.exists([least, near], over=radius), over=eps, given=eps > 0), []


@suite.false_with(bound=0.4)
def nearest_integer(bound=0.5):
    whole = tc.integer("z")
    return tc.exists(abs(a - whole) <= bound, over=whole), []


@suite.false_with(norm=2)
def maximum_over_a_box(norm=1):
    inside = tc.forall(abs(x[i]) <= 1, over=i)
    return tc.Eq(tc.sup(y.T @ x, over=x, given=inside), tc.norm(y, norm)), []


@suite.false_with(factor=MORE)
def shortest_probability_vector(factor=1):
    return tc.inf(tc.norm(p) ** 2, over=p) <= 1 / (factor * n), []


@suite.false_with(factor=MORE)
def copositive_diagonal(factor=0):
    copositive = tc.forall(x.T @ H @ x >= 0, over=x, given=nonnegative(x))
    return tc.eigmin(H) >= 0 if factor else tc.trace(H) >= 0, [copositive]


@suite.false_with(cone=H)
def semidefinite_cone_is_self_dual(cone=P):
    tested = tc.forall(tc.trace(K @ P) >= 0, over=P)
    return (tc.loewner(0, K) if cone is P else tc.loewner(tc.eye(n) * tc.trace(K) / 4, K)), [tested]


@suite.false_with(factor=MORE)
def trace_distance(factor=1):
    Z, E = tc.hermitian("Z", n), tc.projection("E", n, field="complex")
    most = tc.sup(tc.real(tc.trace(E @ Z)), over=E)
    return tc.Eq(most, (factor * tc.norm(Z, "nuc") + tc.trace(Z)) / 2), []


@suite.false_with(factor=LESS)
def variance_is_least_squared_error(factor=1):
    X = tc.random(tc.scalar("X"))
    return tc.Eq(tc.inf(tc.E((X - t) ** 2), over=t), factor * (tc.E(X**2) - tc.E(X) ** 2)), []


@suite.false_with(factor=MORE)
def a_gradient_step_bounds_the_infimum(factor=1):
    f = tc.function("f", n, smooth=1, convex=True)
    return tc.inf(f(x), over=x) <= f(y) - factor * tc.norm(f.grad(y)) ** 2 / 2, []


@suite.false_with(rate=LESS)
def worst_start_of_an_iteration(rate=1):
    T = tc.dim("T", 1, 3)
    iterate = tc.recurrence("z", x, lambda _, z: H @ z)
    return tc.Eq(tc.sup(tc.norm(iterate[T]), over=x, given=unit(x)), rate * tc.norm(H) ** T), []


@suite.false_with(factor=MORE)
def best_row_and_direction(factor=1):
    most = tc.sup(A[j, :] @ x, over=[j, x], given=tc.norm(x) <= 1)
    return tc.Eq(most, factor * tc.norm(A, "2,inf")), []


@suite.false_with(factor=MORE)
def signs_can_be_chosen(factor=1):
    vectors, signs = tc.family(y, m), tc.family(tc.scalar("sigma", -1, 1), m)
    most = tc.sup(tc.norm(tc.sum(signs[j] * vectors[j], over=j)) ** 2, over=signs)
    return most >= factor * tc.sum(tc.norm(vectors[j]) ** 2, over=j), []


@suite.false_with(factor=MORE)
def moreau_envelope(factor=1):
    f = tc.function("f", n, convex=True)
    envelope = tc.inf(f(x) + tc.norm(x - y) ** 2 / 2, over=x)
    return envelope <= f(f.prox(y)) + tc.norm(f.prox(y) - y) ** 2 / (2 * factor), []


@suite.false_with(factor=LESS)
def distance_to_a_convex_set(factor=1):
    C = tc.convex_set("C", n)
    return tc.Eq(
        tc.inf(tc.norm(x - y), over=x, given=C.contains(x)), factor * tc.norm(y - C.project(y))
    ), []
