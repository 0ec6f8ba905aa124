"""Enclosures hold the true eigenvalues and matrix functions, and are about as narrow as can be."""

from fractions import Fraction

import mpmath
import numpy as np
import pytest
from flint import arb, arb_mat, ctx, fmpq, fmpq_mat

import theorycheck as tc
from theorycheck.kernel import enclosures, reals
from theorycheck.kernel.evaluator import Evaluator
from theorycheck.kernel.spectra import Spectrum

SPECTRA = {
    "apart": lambda n: [fmpq(k - 2, 3) for k in range(n)],
    "in pairs": lambda n: [fmpq(k // 2, 7) for k in range(n)],
    "graded": lambda n: [fmpq(1, 10 ** (4 * k)) for k in reversed(range(n))],
    "clustered": lambda n: [k // 3 + fmpq(k % 3, 10 ** (9 + k)) for k in range(n)],
    "of low rank": lambda n: [fmpq(0)] * (n - 2) + [fmpq(1), fmpq(5)],
}


def rotated(values):
    """A dense matrix with these eigenvalues, by a rational rotation that is always the same."""
    n = len(values)
    G, one = (
        fmpq_mat(np.random.default_rng(n).integers(-3, 4, (n, n)).tolist()),
        reals.identity(n, n),
    )
    Q = 2 * (one + G - G.transpose()).inv() - one
    return Q * reals.matrix(np.diag(values).tolist()) * Q.transpose()


def holds(balls, exact):
    with ctx.workprec(4096):
        return all(ball.overlaps(arb(x)) for ball, x in zip(balls, exact, strict=True))


@pytest.mark.parametrize("bits", [128, 1024])
@pytest.mark.parametrize("size", [3, 12])
@pytest.mark.parametrize("name", SPECTRA)
def test_balls_hold_the_eigenvalues_and_a_function_of_the_matrix(name, size, bits):
    values = sorted(SPECTRA[name](size))
    images = [1 / (3 + x) for x in values]
    with ctx.workprec(bits):
        spectrum = Spectrum(arb_mat(rotated(values)))
        balls = list(spectrum)
        function = spectrum.with_values([1 / (3 + x) for x in balls]).entries()
    assert holds(balls, values)
    assert holds(function, rotated(images).entries())
    assert max(x.rad() for x in [*balls, *function]) < arb(2) ** (30 - bits)


@pytest.mark.parametrize("size", [3, 12])
@pytest.mark.parametrize("name", SPECTRA)
def test_rational_eigenvalues_and_functions_come_out_rational(name, size):
    values = sorted(SPECTRA[name](size))
    with ctx.workprec(128):
        spectrum = Spectrum(rotated(values))
        assert list(spectrum) == values
        assert spectrum.with_values([x * x - 1 for x in values]) == rotated(
            [x * x - 1 for x in values]
        )


def test_irrational_eigenvalues_agree_with_mpmath_beside_exact_zeros():
    F = np.random.default_rng(0).integers(-9, 10, (14, 9))
    with ctx.workprec(128):
        values = list(Spectrum(fmpq_mat((F @ F.T).tolist())))
    with mpmath.workdps(80), ctx.workprec(300):
        known = [arb(str(x)) for x in mpmath.eigsy(mpmath.matrix(F.T @ F), eigvals_only=True)]
    assert values[:5] == [fmpq(0)] * 5
    assert holds(values[5:], known)


@pytest.mark.parametrize("least", [fmpq(0), fmpq(1, 10**60), fmpq(-1, 10**60), fmpq(-1, 10**20)])
def test_semidefiniteness_is_exact_at_any_distance_from_the_boundary(least):
    with ctx.workprec(128):
        matrix = rotated([least, fmpq(0), *map(fmpq, range(1, 10))])
        assert Spectrum(matrix).is_semidefinite() is bool(least >= 0)
        assert Spectrum(arb_mat(matrix)).is_semidefinite() is (
            False if least * 10**30 < -1 else None
        )


@pytest.mark.parametrize("error", [1e-12, 1e-6, 1e-2])
def test_the_bounds_hold_for_any_guess_at_the_eigenvectors(monkeypatch, error):
    good, noise = enclosures.eigenvectors, np.random.default_rng(0).standard_normal((6, 6))
    monkeypatch.setattr(
        enclosures, "eigenvectors", lambda M: (good(M) + arb_mat((error * noise).tolist())).mid()
    )
    values = SPECTRA["in pairs"](6)
    signs = [fmpq(int(x > 0)) for x in values]
    with ctx.workprec(128):
        enclosure = enclosures.Enclosure(rotated(values))
        assert holds(enclosure.values, values)
        assert holds(enclosure.with_values(signs).entries(), rotated(signs).entries())


def test_a_wide_ball_holds_the_eigenvalues_of_its_corners():
    rng, centre = np.random.default_rng(1), np.diag([0.0, 1, 1, 4])
    balls = list(Spectrum(arb_mat([[arb(x, 0.125) for x in row] for row in centre.tolist()])))
    for signs in [np.ones((4, 4)), *rng.choice([-1, 1], (20, 4, 4))]:
        corner = centre + 0.1249 * (np.triu(signs) + np.triu(signs, 1).T)
        assert holds(balls, np.linalg.eigvalsh(corner).tolist())


def test_repeated_and_clustered_eigenvalues_are_exact_or_enclosed():
    S = tc.symmetric("S", 4)
    ones = [[Fraction(1 + (i == j)) for j in range(4)] for i in range(4)]
    at = Evaluator({}, {S: ones})
    assert (at(tc.eigmin(S)), at(tc.norm(S)), at(tc.norm(S, "nuc"))) == (fmpq(1), fmpq(5), fmpq(8))
    path = [[Fraction(abs(i - j) == 1, 10**20) + (i == j) for j in range(4)] for i in range(4)]
    with ctx.workprec(128):
        golden = (Evaluator({}, {S: path})(tc.eigmax(S)) - 1) * 10**20
    assert float(golden) == pytest.approx((1 + 5**0.5) / 2, rel=1e-12)


def test_the_doubled_eigenvalues_of_a_complex_matrix_are_enclosed_narrowly():
    for K in np.random.default_rng(0).integers(-(10**15), 10**15, (300, 3, 3)):
        embedding = np.block([[K + K.T, K.T - K], [K - K.T, K + K.T]])
        with ctx.workprec(128):
            assert all(value.rad() < 1e-18 for value in Spectrum(fmpq_mat(embedding.tolist()) / 3))
