"""The float kernels agree with LAPACK, and the exact evaluator with mpmath."""

from fractions import Fraction

import mpmath
import numpy as np
import pytest
import scipy.linalg
from flint import ctx

import theorycheck as tc
from theorycheck.expr.unrolling import Unroller
from theorycheck.kernel import reals
from theorycheck.kernel.evaluator import Evaluator
from theorycheck.lowering.real_form import RealForm, carried, carrier
from theorycheck.numeric import Layout, Program

SIZES = [1, 2, 3, 5, 8, 20]
COUNT = 150  # more than one tile of lanes, and not a multiple of it


def floats(expr, variable, matrices, **options):
    """`expr` at each of a stack of values of its one variable."""
    layout, carriers = Layout([carrier(variable)], {}), carried(variable, matrices).astype(float)
    points = carriers[:, layout.entries[:, 1], layout.entries[:, 2]]
    parts = [tc.real(expr), tc.imag(expr)] if expr.complex else [expr]
    program = Program([RealForm()(Unroller({})(part)) for part in parts], layout, {})
    real, *imaginary = np.split(program(points, **options), len(parts))
    values = np.vectorize(complex)(real, *imaginary) if imaginary else real
    return values.T.reshape(len(points), *(side.offset for side in expr.shape or ()))


def stack(kind, m, n, field="real"):
    rng = np.random.default_rng(m * n)

    def normal(*shape):
        X = rng.standard_normal((COUNT, *shape))
        return X if field == "real" else X + 1j * rng.standard_normal(X.shape)

    G = normal(m, n)
    if kind == "sparse":
        return G.round() * rng.integers(0, 2, G.shape)
    if kind == "graded":
        return (
            G
            * 10.0 ** -rng.integers(0, 9, (COUNT, m, 1))
            * 10.0 ** -rng.integers(0, 9, (COUNT, 1, n))
        )
    if kind == "repeated":
        Q = np.linalg.qr(normal(max(m, n), max(m, n))).Q
        return ((Q * rng.integers(1, 3, (COUNT, 1, max(m, n)))) @ Q.conj().mT)[:, :m, :n]
    return G * {"plain": 1, "huge": 1e250, "tiny": 1e-250}[kind]


KINDS = ["plain", "graded", "repeated", "huge", "tiny"]
FIELDS = pytest.mark.parametrize("field", ["real", "complex"])
SHAPES = pytest.mark.parametrize(
    ("m", "n"), [(1, 1), (4, 1), (2, 2), (2, 5), (5, 3), (4, 4), (20, 7), (18, 19)]
)


def symmetric(kind, n, field):
    matrices = stack(kind, n, n, field)
    return (tc.symmetric if field == "real" else tc.hermitian)(
        "S", n
    ), matrices + matrices.conj().mT


def agree(actual, expected, tolerance):
    """Whether each matrix of a stack is right, relative to its largest entry."""
    error, scale = (abs(X).max(axis=(1, 2)) for X in (actual - expected, expected))
    return (error <= tolerance * scale).all()


@FIELDS
@pytest.mark.parametrize("kind", [*KINDS, "sparse"])
@pytest.mark.parametrize("n", SIZES)
def test_eigenvalues_match_lapack(kind, n, field):
    S, matrices = symmetric(kind, n, field)
    expected = np.linalg.eigvalsh(matrices)
    scale = abs(expected).max(axis=1)
    for expr, wanted in [
        (tc.eigmin(S), expected[:, 0]),
        (tc.eigmax(S), expected[:, -1]),
        (tc.norm(S), scale),
    ]:
        assert (abs(floats(expr, S, matrices) - wanted) <= 2e-14 * scale).all()


@FIELDS
@SHAPES
@pytest.mark.parametrize("kind", [*KINDS, "sparse"])
def test_singular_values_match_lapack(kind, m, n, field):
    M, matrices = tc.matrix("M", m, n, field=field), stack(kind, m, n, field)
    s = np.linalg.svd(matrices, compute_uv=False)
    for expr, wanted in [
        (tc.norm(M), s[:, 0]),
        (tc.svmin(M), s[:, -1]),
        (tc.norm(M, "nuc"), s.sum(axis=1)),
        (tc.norm(M, "fro"), np.hypot.reduce(s, axis=1)),
    ]:
        assert (
            abs(floats(expr, M, matrices) - wanted) <= 4e-14 * np.maximum(wanted, s[:, 0])
        ).all()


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


@FIELDS
@SHAPES
@pytest.mark.parametrize("kind", [*KINDS, "sparse"])
def test_decompositions_match_lapack_as_far_as_their_condition_allows(kind, m, n, field):
    M, matrices = tc.matrix("M", m, n, field=field), stack(kind, m, n, field)
    U, s, Vh = np.linalg.svd(matrices, full_matrices=False)
    s = s / np.maximum(s[:, :1], 1e-300)
    least = np.where(s > 1e-14, s, 1).min(axis=1)
    cases = [
        (tc.pinv(M), np.linalg.pinv(matrices, rcond=1e-13), least),
        (tc.polar(M), U @ Vh, s[:, -1]),
    ]
    if min(m, n) > 1:
        cases.append(
            (tc.truncate(M, 1), U[..., :1] @ U[..., :1].conj().mT @ matrices, s[:, 0] - s[:, 1])
        )
    for expr, expected, gap in cases:
        clear = gap > 1e-11
        assert agree(floats(expr, M, matrices)[clear], expected[clear], 2e-14 / gap[clear])
    clear = least > 1e-11
    assert (floats(tc.rank(M), M, matrices) == (s > 1e-14).sum(axis=1))[clear].all()


@FIELDS
@pytest.mark.parametrize("kind", [*KINDS, "sparse"])
@pytest.mark.parametrize("n", [2, 3, 5, 9, 20])
def test_a_power_of_a_shifted_matrix_matches_lapack(kind, n, field):
    S, matrices = symmetric(kind, n, field)
    values, vectors = np.linalg.eigh(matrices)
    shifted = values + 2 * abs(values).max(axis=1, keepdims=True)
    expected = vectors * shifted[:, None] ** 0.3 @ vectors.conj().mT
    assert agree(floats((S + 2 * tc.norm(S) * tc.eye(n)) ** 0.3, S, matrices), expected, 1e-14)


@FIELDS
@pytest.mark.parametrize("kind", ["plain", "graded", "repeated", "tiny", "sparse"])
@pytest.mark.parametrize(("m", "n"), [(2, 2), (2, 3), (4, 2)])
def test_exponentials_match_scipy(kind, m, n, field):
    M, matrices = tc.matrix("M", m, n, field=field), stack(kind, m, n, field)
    for below in (M.H, -2 * M.H):
        block = tc.block([[tc.zeros(m, m), M], [below, tc.zeros(n, n)]])
        expected = scipy.linalg.expm(floats(block, M, matrices))
        assert agree(floats(tc.expm(block), M, matrices), expected, 2e-12)


@FIELDS
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n", [1, 2, 5])
def test_spectral_radii_match_lapack(kind, n, field):
    M, matrices = tc.matrix("M", n, n, field=field), stack(kind, n, n, field)
    unit = abs(matrices).max()  # Some builds of LAPACK fail on huge complex entries.
    expected = abs(np.linalg.eigvals(matrices / unit)).max(axis=1) * unit
    np.testing.assert_allclose(floats(tc.spectral_radius(M), M, matrices), expected, rtol=1e-12)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n", [1, 2, 5])
def test_complex_inverses_match_lapack(kind, n):
    M, matrices = tc.matrix("M", n, n, field="complex"), stack(kind, n, n, "complex")
    assert agree(floats(tc.inv(M), M, matrices), np.linalg.inv(matrices), 1e-8)


@pytest.mark.parametrize("corner", [lambda B: -B, lambda B: B, lambda B: -2 * B, lambda B: -B.T])
def test_a_real_matrix_is_right_whether_or_not_it_is_laid_out_as_a_complex_one(corner):
    M, matrices = tc.matrix("M", 2, 4), stack("plain", 2, 4)
    A, B = M[:, :2], M[:, 2:]
    block = 3 * tc.block([[A, corner(B)], [B, A]]) - tc.block([[B, -A], [A, B]])
    values = floats(block, M, matrices)
    assert agree(floats(block @ block, M, matrices), values @ values, 1e-14)
    assert agree(
        floats(tc.singular_values(block), M, matrices), np.linalg.svdvals(values)[..., None], 1e-14
    )


def test_the_small_singular_value_of_a_graded_matrix_keeps_its_digits():
    M, matrix = tc.matrix("M", 3, 3), stack("plain", 3, 3)[0] * [[1], [1e-15], [1e-30]]
    with mpmath.workdps(80):
        expected = float(min(mpmath.svd_r(mpmath.matrix(matrix.tolist()), compute_uv=False)))
    assert floats(tc.svmin(M), M, matrix[None])[0] == pytest.approx(expected, rel=1e-13, abs=0)


def arguments():
    """Numbers of every magnitude, and those at which an argument's reduction cancels."""
    rng = np.random.default_rng(0)
    signs = rng.choice([-1, 1], 300)
    return np.concatenate(
        [
            rng.uniform(-4, 4, 300),
            rng.uniform(-760, 760, 300),
            signs * 10 ** rng.uniform(-323, 308, 300),
            signs * 10 ** rng.uniform(0, 7, 300),
            1 + signs * 10 ** rng.uniform(-16, 0, 300),
            np.pi / 2 * np.r_[-40:40, rng.integers(0, 700_000, 200)],
        ]
    )


@pytest.mark.parametrize(
    "function",
    [
        *(lambda x, of, name=name: getattr(of, name)(x) for name in ("exp", "log", "sin", "cos")),
        *(lambda x, of, y=y: x**y for y in (0.3, -1 / 3, 7.9, -2.5, 123.4)),
        lambda x, of: 1.75**x,
    ],
)
def test_elementary_functions_are_within_a_few_units_of_the_last_place(function):
    x, points = tc.scalar("x"), arguments()
    values = floats(function(x, tc), x, points[:, None, None])
    with np.errstate(all="ignore"):
        finite = np.isfinite(function(points, np))
    assert (np.isfinite(values) == finite).all()
    with mpmath.workdps(40):
        expected = np.array([float(function(mpmath.mpf(p), mpmath)) for p in points[finite]])
    assert (abs(values[finite] - expected) <= 4 * np.spacing(abs(expected))).all()


def test_elementary_functions_are_exact_where_the_value_is_plain():
    x = tc.scalar("x")
    for expr, point, value in [
        (tc.exp(x), 0, 1),
        (tc.log(x), 1, 0),
        (tc.sin(x), 0, 0),
        (tc.cos(x), 0, 1),
        (x**0.3, 1, 1),
        (x**0.25, 16, 2),
        (3**x, 4, 81),
    ]:
        assert floats(expr, x, np.full((1, 1, 1), point)) == value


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
    *(function(tc.norm(S3)) for function in (tc.sin, tc.cos, lambda x: x**-0.3, lambda x: 0.5**x)),
    *(function(S3)[0, 0] for function in (tc.pinv, tc.polar, tc.expm, lambda S: tc.truncate(S, 1))),
    tc.rank(S3),
    tc.spectral_radius(S3),
    tc.svmin(S3 + 1j * tc.eye(3)),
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
