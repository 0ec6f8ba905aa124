"""Equations with no closed form, as hypotheses: sharp claims hold, and 0.1% more is refuted."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.linalg import solve_continuous_are

import theorycheck as tc
from theorycheck import Eq, inner, norm, trace

pytestmark = pytest.mark.usefixtures("search_alone")

n = tc.dim("n", 2, 4)
X, Y, Z = tc.matrix("X", n, n), tc.matrix("Y", n, n), tc.matrix("Z", n, n, field="complex")
S, T, P, v = tc.symmetric("S", n), tc.symmetric("T", n), tc.psd("P", n), tc.vector("v", n)
F, G = tc.matrix("F", n, 2), tc.matrix("G", n, 2)
W, p, I = tc.stochastic("W", n, n), tc.simplex("p", n), tc.eye(n)
x, y, value, reward = tc.scalar("x"), tc.scalar("y"), tc.vector("V", 2), tc.vector("r", 2)
A, U, Q = tc.matrix("A", 3, 3), tc.symmetric("U", 3), tc.psd("Q", 3)
C = tc.constant("C", 1)

DATA = np.array([[2, 1, 0], [1, -1, 3], [0, 3, 1]])
E, SPECTRUM = tc.block(DATA.tolist()), np.linalg.eigvalsh(DATA)


def above(bound):
    return C * Fraction(int(bound * 10**6) + 1, 10**6)


SHARP = {
    "oblique projections": [norm(I - X) <= C * norm(X), Eq(X @ X, X), trace(X) >= 0.5],
    "two projections": [norm(S @ T - T @ S) <= C / 2, Eq(S @ S, S), Eq(T @ T, T)],
    "a resolution": [norm(S - T) <= C, Eq(S @ S, S), Eq(T @ T, T), Eq(S + T, I)],
    "complex normal": [norm(Z) ** 2 * (2 - C) <= norm(Z @ Z), Eq(Z @ Z.H, Z.H @ Z)],
    "equal Gram matrices": [norm(F) <= C * norm(G), Eq(F.T @ F, G.T @ G)],
    "cube zero": [norm(X + X.T) ** 2 <= 2 * C * norm(X) ** 2, Eq(X @ X @ X, 0)],
    "a nilpotent's trace": [abs(trace(X)) <= (C - 1) * norm(X), Eq(X @ X @ X, 0)],
    "a projection's rank": [Eq(tc.rank(A), C * trace(A)), Eq(A @ A, A)],
    "Lyapunov": [1 <= 2 * C * norm(X) * tc.eigmin(P), Eq(X.T @ P + P @ X + I, 0)],
    "a critical point": [
        norm(v) ** 2 <= C * norm(S),
        Eq(tc.grad(norm(v @ v.T - S, "fro") ** 2, v), 0),
    ],
    "doubly stochastic": [norm(W) <= C, Eq(W.T @ tc.ones(n), tc.ones(n))],
    "stationary": [inner(p, W @ p) <= C, Eq(W.T @ p, p)],
    "Bellman": [
        value[0] <= 10 * C * norm(reward),
        *(Eq(value[s], reward[s] + 0.9 * tc.max(value[0], value[1])) for s in range(2)),
    ],
    "a premise": [tc.implies(Eq(S @ S, S), norm(S) <= C)],
    "Ky Fan": [inner(E, U) <= above(SPECTRUM[1:].sum()), Eq(U @ U, U)],
    "Procrustes": [inner(E, A) <= above(abs(SPECTRUM).sum()), Eq(A @ A.T, tc.eye(3))],
    "a unit spectral norm": [inner(E, A) <= above(abs(SPECTRUM).sum()), Eq(norm(A), 1)],
    "a characteristic root": [x <= above(SPECTRUM[2]), Eq(tc.det(E - x * tc.eye(3)), 0)],
    "the omega constant": [x <= above(0.5671433), Eq(x * tc.exp(x), 1)],
}


def check(conclusion, *given, **options):
    return tc.Inequality("claim", conclusion, given=given).check(**options)


@pytest.mark.parametrize("name", SHARP)
def test_a_sharp_claim_holds_and_a_little_more_is_refuted(name):
    conclusion, *given = SHARP[name]
    claim = tc.Inequality("claim", conclusion, given=given)
    result = claim.check()
    assert result.passed, result.reason
    result = claim.with_constants({"C": Fraction(999, 1000)}).check()
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result.reason


def test_a_witness_is_an_exact_point_where_a_simple_one_is_near():
    witness = check(norm(X) <= 3, Eq(X @ X, X)).witness
    matrix = np.array(witness.fractions["X"])
    assert not witness.radius
    assert (matrix @ matrix == matrix).all()


def test_a_box_is_around_the_solution_that_scipy_finds():
    K = np.array([[0, 1, 2], [-3, 1, 0], [1, 1, -2]])
    M = tc.block(K.tolist())
    witness = check(trace(Q) <= 1, Eq(M.T @ Q + Q @ M - Q @ Q + tc.eye(3), 0)).witness
    assert 0 < Fraction(witness.radius) < 1e-30
    assert witness.arrays["Q"] == pytest.approx(solve_continuous_are(K, *[np.eye(3)] * 3))


def test_that_two_things_differ_is_refuted_at_an_irrational_point():
    witness = check(tc.Ne(x**2, 2)).witness
    centre, radius = abs(witness.fractions["x"]), Fraction(witness.radius)
    assert (centre - radius) ** 2 < 2 < (centre + radius) ** 2


def test_projection_reaches_what_a_closed_form_misses():
    # Solved for v, the equation gives v = 0 at almost every x.
    u = tc.vector("u", 3)
    witness = check(norm(u) * x <= 0, Eq(E @ u, x * u)).witness
    assert min(abs(SPECTRUM - float(witness.fractions["x"]))) < 1e-12


@pytest.mark.parametrize(
    "given",
    [Eq(x**4 + y**4 + x * y, -1), Eq(x**3 * (x - 2) + x * x + Fraction(1, 10**40), 0)],
    ids=["far", "by 1e-40"],
)
def test_an_equation_with_no_solution_gives_no_pass(given):
    assert check(tc.sin(x) <= x * x + 0.5, given, effort="quick").verdict == "inconclusive"


def test_a_violation_at_an_irrational_double_root_is_no_pass():
    assert check(x <= 1, Eq((x * x - 2) ** 2, 0), effort="quick").verdict == "inconclusive"


def test_many_tight_interpolation_conditions_leave_a_rational_witness():
    n = tc.dim("n", 1, 4)
    f, start = tc.function("f", n, smooth=9, strongly_convex=1), tc.vector("x0", n)
    x = tc.recurrence(
        "x", start, lambda t, x: x - 2 * (f(x) - f(f.argmin)) / tc.norm(f.grad(x)) ** 2 * f.grad(x)
    )
    # On a quadratic, each doubled Polyak step can leave 4/5 of the distance, and (4/5)⁶ = 0.26214.
    bound = tc.norm(x[3] - f.argmin) ** 2 <= 0.261 * tc.norm(start - f.argmin) ** 2
    result = tc.Inequality("claim", bound).check()
    assert result.verdict == "refuted"
    assert not result.witness.radius


@pytest.mark.parametrize("seed", range(1, 4))
def test_what_newton_leaves_at_a_multiple_root_is_no_objection(seed):
    assert check(abs(trace(X)) <= 0, Eq(X @ X @ X, 0), seed=seed).verdict == "held"
