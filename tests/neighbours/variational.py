"""Variational characterisations and other lemmas with quantifiers over variables."""

# ruff: noqa: B008  (expressions are immutable)

import theorycheck as tc

from . import LESS, MORE, Suite

suite = Suite()

n, m, k = tc.dim("n", 1, 3), tc.dim("m", 1, 3), tc.dim("k", 1, 2)
i, j = tc.index("i", n), tc.index("j", m)
x, y, u, b = tc.vector("x", n), tc.vector("y", n), tc.vector("u", m), tc.vector("b", m)
A, X = tc.matrix("A", m, n), tc.matrix("X", m, n)
H, K, P = tc.symmetric("H", n), tc.symmetric("K", n), tc.psd("P", n)
U, p, q = tc.orthonormal("U", n, k), tc.simplex("p", n), tc.simplex("q", m)
a, c, t = tc.scalar("a"), tc.scalar("c"), tc.scalar("t")


def unit(v):
    return tc.Eq(tc.norm(v), 1)


def fro(M):
    return tc.norm(M, "fro")


# Eigenvalues


@suite.false_with(value=tc.norm(H))
def rayleigh(value=tc.eigmax(H)):
    return tc.Eq(tc.sup(x.T @ H @ x, over=x, given=unit(x)), value), []


@suite.false_with(factor=LESS)
def rayleigh_quotient(factor=1):
    return tc.Eq(
        tc.inf(x.T @ H @ x / (x.T @ x), over=x, given=tc.Ne(x, 0)), factor * tc.eigmin(H)
    ), []


@suite.false_with(place=0)
def courant_fischer(place=k - 1):
    v = tc.vector("v", k)
    least = tc.inf(v.T @ U.T @ H @ U @ v, over=v, given=unit(v))
    return tc.Eq(tc.sup(least, over=U), tc.eigenvalues(H)[place]), []


@suite.false_with(values=tc.singular_values(H))
def ky_fan(values=tc.eigenvalues(H)):
    top = tc.index("l", k)
    return tc.Eq(tc.sup(tc.trace(U.T @ H @ U), over=U), tc.sum(values[top], over=top)), []


@suite.false_with(power=1)
def principal_components(power=2):
    M, tail = tc.matrix("M", n, n), tc.index("l", k, n)
    lost = tc.inf(fro(M - U @ U.T @ M) ** 2, over=U)
    return tc.Eq(lost, tc.sum(tc.singular_values(M)[tail] ** power, over=tail)), []


@suite.false_with(matrix=tc.matrix("M", n, n))
def forms_determine_symmetric_matrices(matrix=H):
    return tc.Eq(matrix, 0), [tc.forall(tc.Eq(x.T @ matrix @ x, 0), over=x)]


@suite.false_with(sign=-1)
def semidefinite_by_forms(sign=1):
    forms = tc.forall(x.T @ H @ x >= c * tc.norm(x) ** 2, over=x)
    return tc.iff(forms, tc.eigmin(H) >= sign * c), []


# Norms and their duals


@suite.false_with(dual=2)
def dual_of_the_one_norm(dual="inf"):
    return tc.Eq(tc.sup(tc.inner(x, y), over=x, given=tc.norm(x, 1) <= 1), tc.norm(y, dual)), []


@suite.false_with(dual=1.501)
def hoelder_is_sharp(dual=1.5):
    return tc.Eq(tc.sup(tc.inner(x, y) / tc.norm(x, 3), over=x), tc.norm(y, dual)), []


@suite.false_with(dual="fro")
def dual_of_the_spectral_norm(dual="nuc"):
    return tc.Eq(tc.sup(tc.inner(A, X), over=X, given=tc.norm(X) <= 1), tc.norm(A, dual)), []


@suite.false_with(norm="fro")
def bilinear_form(norm=2):
    most = tc.sup(u.T @ A @ x, over=[u, x], given=[unit(u), unit(x)])
    return tc.Eq(most, tc.norm(A, norm)), []


@suite.false_with(induced="inf")
def induced_one_norm(induced=1):
    column = tc.sup(tc.sum(abs(A[j, i]), over=j), over=i) if induced == 1 else tc.norm(A, induced)
    return tc.Eq(tc.sup(tc.norm(A @ x, 1), over=x, given=tc.norm(x, 1) <= 1), column), []


@suite.false_with(norm="fro")
def operator_norm_from_a_hypothesis(norm=2):
    return tc.norm(A, norm) <= c, [tc.forall(tc.norm(A @ x) <= c * tc.norm(x), over=x)]


@suite.false_with(factor=LESS)
def numerical_radius_of_a_symmetric_matrix(factor=1):
    return tc.norm(H) <= factor * tc.sup(abs(x.T @ H @ x), over=x, given=tc.norm(x) <= 1), []


@suite.false_with(factor=LESS)
def suprema_are_lipschitz(factor=1):
    first, second = (tc.sup(x.T @ M @ x, over=x, given=unit(x)) for M in (H, K))
    return abs(first - second) <= factor * tc.norm(H - K), []


# Least squares and nearest points


@suite.false_with(solve=lambda M: M.T)
def least_squares(solve=tc.pinv):
    return tc.Eq(tc.inf(tc.norm(A @ x - b), over=x), tc.norm(b - A @ solve(A) @ b)), []


@suite.false_with(factor=LESS)
def least_norm_solution(factor=1):
    least = tc.inf(tc.norm(x), over=x, given=tc.Eq(A @ x, b))
    return tc.Eq(least, factor * tc.norm(tc.pinv(A) @ b)), []


@suite.false_with(norm=2)
def procrustes(norm="nuc"):
    F, G, R = tc.matrix("F", n, k), tc.matrix("G", n, k), tc.orthonormal("R", k, k)
    aligned = fro(F) ** 2 + fro(G) ** 2 - 2 * tc.norm(G.T @ F, norm)
    return tc.Eq(tc.inf(fro(F - G @ R) ** 2, over=R), aligned), []


@suite.false_with(factor=1)
def factors_can_be_aligned(factor=1.21):
    F, G, R = tc.matrix("F", n, k), tc.matrix("G", n, k), tc.orthonormal("R", k, k)
    close = tc.svmin(G) ** 2 * fro(F - G @ R) ** 2 <= factor * fro(F @ F.T - G @ G.T) ** 2
    return tc.exists(close, over=R), [k <= n]


@suite.false_with(norm="fro")
def eckart_young(norm=2):
    least = tc.inf(tc.norm(A - X, norm), over=X, given=tc.rank(X) <= k)
    return least <= tc.singular_values(A)[k], []


@suite.false_with(factor=LESS)
def distance_to_a_ball(factor=1):
    return tc.inf(tc.norm(x - y), over=x, given=tc.norm(x) <= 1) <= factor * tc.max(
        tc.norm(y) - 1, 0
    ), []


# Conjugates


@suite.false_with(factor=LESS)
def conjugate_of_a_quadratic(factor=1):
    conjugate = tc.sup(tc.inner(y, x) - x.T @ P @ x / 2, over=x)
    return tc.Eq(conjugate, factor * y.T @ tc.inv(P) @ y / 2), [tc.eigmin(P) > 0]


@suite.false_with(factor=LESS)
def huber(factor=1):
    envelope = tc.inf(abs(t) + (a - t) ** 2 / 2, over=t)
    return tc.Eq(envelope, tc.where(abs(a) <= 1, a**2 / 2, factor * abs(a) - 1 / 2)), []


@suite.false_with(factor=MORE)
def conjugate_of_the_exponential(factor=1):
    return tc.Eq(tc.sup(a * t - tc.exp(t), over=t), a * tc.log(a) - a / factor), [a > 0]


@suite.false_with(slack=-1e-3)
def gibbs_principle(slack=0):
    entropy = -tc.sum(tc.where(p[i] > 0, p[i] * tc.log(p[i]), 0), over=i)
    partition = tc.log(tc.sum(tc.exp(y[i]), over=i))
    return tc.sup(tc.inner(p, y) + entropy, over=p) + slack >= partition, []


# Alternatives and minimax


@suite.false_with(weights=x)
def minimax(weights=p):
    given = [] if weights is p else [unit(x)]
    lower = tc.sup(tc.inf(q.T @ A @ weights, over=q), over=weights, given=given)
    upper = tc.inf(tc.sup(q.T @ A @ weights, over=weights, given=given), over=q)
    return tc.Eq(lower, upper), []


@suite.false_with(most=1000)
def s_lemma(most=None):
    weight = tc.scalar("tau", 0, most)
    follows = tc.forall(x.T @ K @ x >= 0, over=x, given=x.T @ H @ x >= 0)
    given = [follows, tc.exists(x.T @ H @ x > 0, over=x)]
    return tc.exists(tc.loewner(weight * H, K), over=weight), given


@suite.false_with(signed=False)
def farkas(signed=True):
    solvable = tc.exists([tc.Eq(A @ x, b), tc.forall(x[i] >= 0, over=i)], over=x)
    prices = tc.forall((A.T @ u)[i] >= 0, over=i) if signed else tc.Eq(A.T @ u, 0)
    return solvable, [tc.forall(tc.inner(u, b) >= 0, over=u, given=prices), m + n <= 3]


@suite.false_with(given=[])
def solvable_when_onto(given=(tc.Eq(tc.rank(A), m),)):
    return tc.forall(tc.exists(tc.Eq(A @ x, b), over=x), over=b), given


@suite.false_with(value=tc.trace(H))
def singular_means_a_kernel(value=tc.det(H)):
    return tc.iff(tc.Eq(value, 0), tc.exists([tc.Ne(x, 0), tc.Eq(H @ x, 0)], over=x)), []


@suite.false_with(strict=True)
def epsilon_of_room(strict=False):
    eps = tc.scalar("epsilon")
    return a < c if strict else a <= c, [tc.forall(a < c + eps, over=eps, given=eps > 0)]


@suite.false_with(degree=4)
def odd_degree_has_a_root(degree=3):
    return tc.exists(tc.Eq(t**degree + a * t + c, 0), over=t), []


@suite.false_with(bound=MORE)
def each_member_has_a_direction(bound=1):
    members = tc.family(y, m)
    reached = tc.exists(
        tc.inner(members[j], x) >= bound * tc.norm(members[j]), over=x, given=unit(x)
    )
    return tc.forall(reached, over=j), []


# The restricted isometry property

d, e, count = tc.dim("d", 1, 3), tc.dim("e", 1, 2), tc.dim("m", 1, 6)
sensing, delta = tc.linear_map("A", (d, e), count), tc.scalar("delta", 0, 1)
Y, Z = tc.matrix("Y", d, e, rank=k), tc.matrix("Z", d, e, rank=k)


@suite.false_with(rank=k)
def inner_products_are_kept(rank=2 * k):
    error = abs(tc.inner(sensing(Y), sensing(Z)) - tc.inner(Y, Z))
    return error <= delta * fro(Y) * fro(Z), [tc.rip(sensing, rank, delta)]


@suite.false_with(factor=LESS)
def normal_operator_is_near_the_identity(factor=1):
    error = tc.norm(sensing.adjoint(sensing(Y)) - Y)
    return error <= factor * delta * fro(Y), [tc.rip(sensing, k + 1, delta)]


@suite.false_with(ranks=(k, k + 1))
def isometry_is_monotone(ranks=(k + 1, k)):
    return tc.rip(sensing, ranks[1], delta), [tc.rip(sensing, ranks[0], delta)]


@suite.false_with(rank=k)
def recovery_is_unique(rank=2 * k):
    return tc.Eq(Y, Z), [tc.rip(sensing, rank, 1 / 2), tc.Eq(sensing(Y), sensing(Z))]


@suite.false_with(factor=LESS)
def adjoint_of_a_map(factor=1):
    w = tc.vector("w", count)
    return tc.Eq(tc.inner(sensing(Y), w), factor * tc.inner(Y, sensing.adjoint(w))), []
