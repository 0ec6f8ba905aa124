"""The float kernels agree with LAPACK, and the exact evaluator with mpmath."""

from fractions import Fraction

import mpmath
import numpy as np
import pytest
from flint import ctx, fmpq

import theorycheck as tc
from theorycheck.kernel import reals
from theorycheck.kernel.evaluator import Evaluator
from theorycheck.numeric import Layout, Program

SIZES = [1, 2, 3, 5, 8, 20]
COUNT = 150  # more than one tile of lanes, and not a multiple of it


def floats(expr, variable, matrices, **options):
    """`expr` at each of a stack of values of its one variable."""
    layout = Layout([variable], {})
    points = matrices[:, layout.entries[:, 1], layout.entries[:, 2]]
    values = Program([expr], layout, {})(points, **options)
    return values.T.reshape(len(points), *(side.offset for side in expr.shape or ()))


def stack(kind, m, n):
    rng = np.random.default_rng(m * n)
    G = rng.standard_normal((COUNT, m, n))
    if kind == "graded":
        return (
            G
            * 10.0 ** -rng.integers(0, 9, (COUNT, m, 1))
            * 10.0 ** -rng.integers(0, 9, (COUNT, 1, n))
        )
    if kind == "repeated":
        Q = np.linalg.qr(rng.standard_normal((COUNT, max(m, n), max(m, n)))).Q
        return ((Q * rng.integers(1, 3, (COUNT, 1, max(m, n)))) @ Q.mT)[:, :m, :n]
    return G * {"plain": 1, "huge": 1e250, "tiny": 1e-250}[kind]


KINDS = ["plain", "graded", "repeated", "huge", "tiny"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n", SIZES)
def test_eigenvalues_match_lapack(kind, n):
    S, matrices = tc.symmetric("S", n), stack(kind, n, n)
    matrices = matrices + matrices.mT
    expected = np.linalg.eigvalsh(matrices)
    scale = abs(expected).max(axis=1)
    for expr, wanted in [
        (tc.eigmin(S), expected[:, 0]),
        (tc.eigmax(S), expected[:, -1]),
        (tc.norm(S), scale),
    ]:
        assert (abs(floats(expr, S, matrices) - wanted) <= 2e-14 * scale).all()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("m", "n"), [(1, 1), (4, 1), (2, 2), (2, 5), (5, 3), (20, 7)])
def test_singular_values_match_lapack(kind, m, n):
    M, matrices = tc.matrix("M", m, n), stack(kind, m, n)
    s = np.linalg.svd(matrices, compute_uv=False)
    for expr, wanted in [
        (tc.norm(M), s[:, 0]),
        (tc.svmin(M), s[:, -1]),
        (tc.norm(M, "nuc"), s.sum(axis=1)),
        (tc.norm(M, "fro"), np.hypot.reduce(s, axis=1)),
    ]:
        assert (abs(floats(expr, M, matrices) - wanted) <= 4e-14 * s[:, 0]).all()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n", SIZES)
def test_inverses_and_determinants_match_lapack(kind, n):
    M, matrices = tc.matrix("M", n, n), stack(kind, n, n)
    expected = np.linalg.inv(matrices)
    error = abs(floats(tc.inv(M), M, matrices) - expected).max(axis=(1, 2))
    assert (error <= 1e-8 * abs(expected).max(axis=(1, 2))).all()
    if kind not in ("huge", "tiny"):
        np.testing.assert_allclose(
            floats(tc.det(M), M, matrices), np.linalg.det(matrices), rtol=1e-8
        )


def test_the_small_eigenvalue_of_a_graded_matrix_keeps_its_digits():
    S = tc.symmetric("S", 3)
    matrix = np.array([[1, 1e-9, 1e-17], [1e-9, 1e-16, 1e-25], [1e-17, 1e-25, 1e-32]])
    with mpmath.workdps(80):
        expected = float(min(mpmath.eigsy(mpmath.matrix(matrix.tolist()), eigvals_only=True)))
    assert floats(tc.eigmin(S), S, matrix[None])[0] == pytest.approx(expected, rel=1e-12, abs=0)


S3 = tc.symmetric("S", 3)
ABSORBING = [
    tc.eigmin(S3),
    tc.eigmax(S3),
    tc.svmin(S3),
    tc.norm(S3 @ tc.block(np.ones((3, 2)))),
    tc.norm(S3, "nuc"),
    tc.det(S3),
    tc.trace(tc.inv(S3)),
    tc.min(0, tc.norm(S3, "fro")),
    tc.max(tc.norm(S3), 0),
    1 / tc.norm(S3),
    tc.exp(-tc.norm(S3)),
    0 * tc.norm(S3),
]


@pytest.mark.parametrize("expr", ABSORBING, ids=repr)
@pytest.mark.parametrize("poison", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("entry", [(0, 0), (0, 2), (2, 2)])
def test_a_non_finite_entry_spoils_its_own_point_and_no_other(expr, poison, entry):
    matrices = np.tile(np.array([[2.0, 1, 0], [1, 3, 1], [0, 1, 4]]), (40, 1, 1))
    clean = floats(expr, S3, matrices)
    matrices[7][entry] = poison
    values = floats(expr, S3, matrices)
    assert not np.isfinite(values[7])
    np.testing.assert_allclose(np.delete(values, 7), clean[1:], rtol=1e-14)


def test_noise_shows_a_value_that_rounding_has_absorbed():
    x = tc.scalar("x")
    copies = np.full((8, 1, 1), 1e-20)
    assert not floats(tc.log(1 + x), x, copies).any()
    assert np.ptp(floats(tc.log(1 + x), x, copies, noisy=True)) > 1e-17
    assert np.ptp(floats(2 * x, x, copies, noisy=True)) < 1e-34


M3 = tc.matrix("M", 3, 3)
ROWS = [
    [Fraction(1, 3), Fraction(-2), Fraction(0)],
    [Fraction(7, 100), Fraction(5), Fraction(1)],
    [Fraction(1), Fraction(1), Fraction(-4)],
]


def spectrum(matrix):
    return sorted(mpmath.eigsy(matrix, eigvals_only=True))


def singular(matrix):
    return sorted(mpmath.svd_r(matrix, compute_uv=False))


def trace(matrix):
    return sum(matrix[i, i] for i in range(matrix.rows))


@pytest.mark.parametrize(
    ("expr", "reference"),
    [
        (tc.eigmin(M3 + M3.T), lambda M: spectrum(M + M.T)[0]),
        (
            tc.eigmax(tc.sqrt(2) * M3 @ M3.T - tc.eye(3)),
            lambda M: spectrum(mpmath.sqrt(2) * M * M.T)[2] - 1,
        ),
        (tc.norm(M3**3), lambda M: singular(M**3)[2]),
        (tc.svmin(M3**-2), lambda M: singular(M**-2)[0]),
        (tc.norm(M3 / 3, "nuc"), lambda M: sum(singular(M / 3))),
        (tc.norm(-M3, "fro") ** 3, lambda M: mpmath.mnorm(M, "f") ** 3),
        (tc.det(tc.block([[M3, 0], [M3.T, tc.inv(M3) * tc.log(3)]])), lambda M: mpmath.log(3) ** 3),
        (tc.exp(tc.inner(M3, M3.T) / 50), lambda M: mpmath.exp(trace(M.T * M.T) / 50)),
        (tc.max(abs(tc.trace(-M3)), tc.min(tc.sqrt(3), 2)), lambda M: mpmath.sqrt(3)),
        (tc.floor(10 * tc.norm(M3)), lambda M: mpmath.floor(10 * singular(M)[2])),
    ],
    ids=lambda item: repr(item) if isinstance(item, tc.Expr) else "",
)
def test_both_evaluators_match_mpmath(expr, reference):
    with ctx.workprec(128):
        low, high = map(reals.to_fraction, reals.bounds(Evaluator({}, {M3: ROWS})(expr)))
    with mpmath.workdps(90):
        matrix = mpmath.matrix(
            [[mpmath.mpf(x.numerator) / x.denominator for x in row] for row in ROWS]
        )
        expected = Fraction(str(reference(matrix)))
    assert low <= expected <= high <= low + abs(low) / 10**25
    assert floats(expr, M3, np.array([ROWS], dtype=float))[0] == pytest.approx(
        float(expected), rel=1e-12
    )


def test_repeated_and_clustered_eigenvalues_are_exact_or_enclosed():
    S = tc.symmetric("S", 4)
    ones = [[Fraction(1 + (i == j)) for j in range(4)] for i in range(4)]
    at = Evaluator({}, {S: ones})
    assert (at(tc.eigmin(S)), at(tc.norm(S)), at(tc.norm(S, "nuc"))) == (fmpq(1), fmpq(5), fmpq(8))
    path = [[Fraction(abs(i - j) == 1, 10**20) + (i == j) for j in range(4)] for i in range(4)]
    with ctx.workprec(128):
        golden = (Evaluator({}, {S: path})(tc.eigmax(S)) - 1) * 10**20
    assert float(golden) == pytest.approx((1 + 5**0.5) / 2, rel=1e-12)
