"""Matrix functions and decompositions are enclosed, at repeated and zero eigenvalues too."""

from fractions import Fraction

import mpmath
import numpy as np
import pytest
from flint import ctx

import theorycheck as tc
from theorycheck.kernel import reals
from theorycheck.kernel.evaluator import Evaluator

pytestmark = pytest.mark.usefixtures("search_alone")

A, M = tc.psd("A", 4), tc.matrix("M", 4, 4)
TINY = Fraction(1, 10**25)
SPECTRA = {
    "repeated": [2, 2, 2, 5],
    "singular": [0, 0, 3, 3],
    "zero": [0, 0, 0, 0],
    "clustered": [2, 2 + TINY, 2 + 2 * TINY, 3],
    "graded": [0, TINY**2, TINY, 7],
}
# A rational rotation, so that the eigenvectors are known exactly.
Q = np.array([[1, 2, 2, 4], [-2, 1, 4, -2], [-2, -4, 1, 2], [-4, 2, -2, 1]]) * Fraction(1, 5)


def rotated(values):
    return Q @ np.diag(np.array(values, dtype=object)) @ Q.T


def exact(number):
    return Fraction(str(number))


def assert_encloses(expr, point, expected, bits=1024):
    with ctx.workprec(bits):
        value = Evaluator({}, {v: X.tolist() for v, X in point.items()})(expr)
        found = [
            list(map(reals.to_fraction, reals.bounds(x))) for row in reals.rows(value) for x in row
        ]
    for (low, high), wanted in zip(found, np.ravel(expected), strict=True):
        slop = Fraction(1, 10**380)  # The reference's own error.
        assert low - slop <= wanted <= high + slop
        assert high - low < 1e-40


@pytest.mark.parametrize("spectrum", SPECTRA)
@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize(
    ("function", "reference"),
    [
        (tc.sqrtm, mpmath.sqrt),
        (lambda X: X**0.3, lambda x: x ** (mpmath.mpf(3) / 10)),
        (tc.expm, mpmath.exp),
        (lambda X: tc.logm(X + tc.eye(4)), mpmath.log1p),
    ],
    ids=["sqrtm", "power", "expm", "logm"],
)
def test_a_matrix_function_is_enclosed(function, reference, scale, spectrum):
    with mpmath.workdps(400):
        values = [mpmath.mpf(x.numerator) / x.denominator for x in SPECTRA[spectrum]]
        expected = rotated([exact(reference(mpmath.sqrt(scale) * x)) for x in values])
    # With a scale of 2 the argument is itself a matrix of balls.
    assert_encloses(function(tc.sqrt(scale) * A), {A: rotated(SPECTRA[spectrum])}, expected)


@pytest.mark.parametrize(
    ("expr", "values", "expected"),
    [
        (tc.truncate(M, 2), [3, -3, 1, 1], [3, -3, 0, 0]),
        (tc.truncate(M, 3), [3, 0, 0, 0], [3, 0, 0, 0]),
        (tc.truncate(M, 1), [2 + TINY, 2, 2, 0], [2 + TINY, 0, 0, 0]),
        (tc.eigenspace(M + M.T, 2), [1, 1, 0, 0], [1, 1, 0, 0]),
        (tc.polar(M), [2, 2, -2, TINY], [1, 1, -1, 1]),
        (tc.pinv(M), [0, 0, TINY, 4], [0, 0, 1 / TINY, Fraction(1, 4)]),
    ],
    ids=repr,
)
def test_a_decomposition_is_enclosed(expr, values, expected):
    assert_encloses(expr, {M: rotated(values)}, rotated(expected))


@pytest.mark.parametrize(
    ("expr", "values"),
    [
        (tc.truncate(M, 1), [3, -3, 1, 1]),
        (tc.eigenspace(M + M.T, 3), [1, 1, 0, 0]),
        (tc.polar(M), [2, 2, 1, 0]),
    ],
    ids=repr,
)
def test_a_decomposition_that_is_not_unique_has_no_value(expr, values):
    with pytest.raises(reals.OutsideDomain):
        Evaluator({}, {M: rotated(values).tolist()})(expr)


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize(
    ("rows", "radius"),
    [(np.eye(4, k=1), 0), (3 * np.eye(4) + np.eye(4, k=1), 3), (np.roll(np.eye(4), 1, 0), 1)],
    ids=["nilpotent", "defective", "cyclic"],
)
def test_the_spectral_radius_is_enclosed(rows, radius, scale):
    point = {M: (Q @ rows.astype(int) @ Q.T).tolist()}
    with ctx.workprec(1024):
        value = Evaluator({}, point)(tc.spectral_radius(tc.sqrt(scale) * M) ** 2)
        low, high = map(reals.to_fraction, reals.bounds(value))
    assert low <= scale * radius**2 <= high < low + 1e-4


def test_a_rational_sine_is_exact():
    at = Evaluator({}, {})
    assert (at(tc.sin(7 * tc.pi / 6)), at(tc.cos(-tc.pi)), at(tc.sin(tc.pi - tc.pi))) == (
        reals.from_fraction(Fraction(-1, 2)),
        -1,
        0,
    )


@pytest.mark.parametrize(
    "relation",
    [
        tc.Eq(tc.expm(M) @ tc.expm(-M), tc.eye(4)),
        tc.Eq(tc.rank(tc.sqrtm(A)), tc.rank(A)),
        tc.norm(tc.exp(tc.scalar("a", 0)) * M) >= tc.norm(M),
    ],
    ids=repr,
)
def test_true_claims_hold_where_their_values_are_extreme(relation):
    assert tc.Inequality("c", relation).check(effort="quick").verdict == "held"
