"""Reverse mode at repeated eigenvalues, at kinks, and at the sizes where each method takes over."""

import mpmath
import numpy as np
import pytest

import theorycheck as tc
from theorycheck.expr.unrolling import Unroller
from theorycheck.lowering.real_form import RealForm, carried, carrier
from theorycheck.numeric import Layout, Program


def slope(expr, variable, value, direction):
    """The derivative of a real scalar along a direction, by the tape."""
    variable = Unroller({})(variable)
    layout = Layout([carrier(variable)], {})
    stack = carried(variable, np.stack([value, direction])).astype(float)
    here, along = stack[:, layout.entries[:, 1], layout.entries[:, 2]]
    program = Program([RealForm()(Unroller({})(expr))], layout, {})
    return program.slopes(here[None], [0])[1][0, 0] @ along


def difference(function, value, direction):
    with mpmath.workdps(60):
        step, X, D = mpmath.mpf(10) ** -20, mpmath.matrix(value.tolist()), direction.tolist()
        ahead, behind = (function(X + t * mpmath.matrix(D)) for t in (step, -step))
        return float(mpmath.re(ahead - behind) / (2 * step))


def random(field, *shape, seed=0):
    X, Y = np.random.default_rng(seed).standard_normal((2, *shape))
    return X + 1j * Y if field == "complex" else X


def with_spectrum(field, m, n, values, rotated):
    """A matrix with these singular values, which are its eigenvalues if it is square."""
    U, V = (
        np.linalg.qr(random(field, side, side)).Q if rotated else np.eye(side) for side in (m, n)
    )
    M = U[:, : len(values)] * values @ V[:, : len(values)].conj().T
    return (M + M.conj().T) / 2 if m == n else M


def spectral(function, H):
    """A function of H, given each eigenvalue and its place from the largest."""
    values, V = mpmath.eigh((H + H.H) / 2)
    return V * mpmath.diag([function(x, len(V) - 1 - i) for i, x in enumerate(values)]) * V.H


def singular(function, M):
    U, values, V = mpmath.svd(M)
    return U * mpmath.diag([function(x, i) for i, x in enumerate(values)]) * V


def reading(M):
    """A number that depends on entries of every kind."""
    return M[0, 0] + 2 * M[0, 1] + (3 + 1j) * M[2, 1]


FIELDS = pytest.mark.parametrize("field", ["real", "complex"])
ROTATED = pytest.mark.parametrize("rotated", [False, True])


@FIELDS
@ROTATED
@pytest.mark.parametrize(
    "values", [[3, 3, 1, 1], [3, 3 + 1e-11, 1e-3, 1e-3], [3, 3, 2, 2, 2, 1, 1]]
)
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (tc.sqrtm, lambda x, i: mpmath.sqrt(x)),
        (tc.logm, lambda x, i: mpmath.log(x)),
        (lambda P: tc.expm(P - 3 * tc.eye(P.shape[0].offset)), lambda x, i: mpmath.exp(x - 3)),
        (lambda P: tc.eigenspace(P, 2), lambda x, i: i < 2),
        (lambda P: tc.truncate(P, 2), lambda x, i: x * (i < 2)),
        (tc.pinv, lambda x, i: 1 / x),
    ],
)
def test_functions_of_a_matrix_with_repeated_eigenvalues(ours, theirs, values, rotated, field):
    n = len(values)
    P, H = tc.psd("P", n, field=field), with_spectrum(field, n, n, values, rotated)
    D = (X := random(field, n, n, seed=1)) + X.conj().T
    expected = difference(lambda H: reading(spectral(theirs, H)), H, D)
    assert slope(tc.real(reading(ours(P))), P, H, D) == pytest.approx(expected, rel=1e-7)


@FIELDS
@ROTATED
@pytest.mark.parametrize(("m", "n"), [(4, 3), (3, 5)])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (tc.polar, lambda x, i: 1),
        (lambda M: tc.truncate(M, 2), lambda x, i: x * (i < 2)),
        (lambda M: tc.pinv(M).H, lambda x, i: 1 / x),
    ],
)
def test_functions_of_a_matrix_with_repeated_singular_values(ours, theirs, m, n, rotated, field):
    M, X = tc.matrix("M", m, n, field=field), with_spectrum(field, m, n, [2, 2, 1], rotated)
    D = random(field, m, n, seed=1)
    expected = difference(lambda X: reading(singular(theirs, X)), X, D)
    assert slope(tc.real(reading(ours(M))), M, X, D) == pytest.approx(expected, rel=1e-8)


@FIELDS
@ROTATED
@pytest.mark.parametrize("values", [[2, 2, 1], [2, 2, 1, 1, 1, 1, 1, 1]])
def test_smooth_functions_of_repeated_spectra(values, rotated, field):
    n = len(values)
    M, X = tc.matrix("M", n, n, field=field), with_spectrum(field, n, n, values, rotated)
    D, top = random(field, n, n, seed=1), tc.eigenvalues(M + M.H)

    def spectrum(X):
        return mpmath.svd(X, compute_uv=False)

    for ours, theirs in [
        (tc.norm(M, "nuc"), lambda X: sum(spectrum(X))),
        (tc.schatten(M, 3), lambda X: mpmath.norm(spectrum(X), 3)),
        (top[0] + top[1], lambda X: sum(mpmath.eigh(X + X.H, eigvals_only=True)[n - 2 : n, 0])),
    ]:
        assert slope(ours, M, X, D) == pytest.approx(difference(theirs, X, D), rel=1e-9)


@pytest.mark.parametrize("n", [3, 9])
def test_at_a_kink_the_slope_lies_between_those_on_either_side(n):
    S, D = tc.symmetric("S", n), (X := random("real", n, n)) + X.T
    low, *_, high = np.linalg.eigvalsh(D[:2, :2])
    assert low <= slope(tc.eigmax(S), S, np.diag([2.0, 2] + [1] * (n - 2)), D) <= high


@pytest.mark.parametrize("n", [7, 12, 21])
def test_each_eigenvalue_of_a_structured_matrix_has_an_eigenvector_for_its_gradient(n):
    rng, S, path = np.random.default_rng(n), tc.symmetric("S", n), np.eye(n, k=1)
    halves = [
        0 * path,
        np.eye(n),
        np.ones((n, n)),
        path,
        path + np.diag(abs(np.arange(n) - n // 2)),
    ]
    halves += [*rng.integers(-1, 2, (200, n, n)) * (rng.random((200, n, n)) < 0.1)]
    halves += [*rng.standard_normal((50, n, n)) * 10.0 ** -rng.integers(20, size=(50, n, 1))]
    H, layout = np.array([X + X.T for X in halves]), Layout([S], {})
    _, i, j = layout.entries.T
    program = Program([tc.eigenvalues(S), tc.ones(1, n) @ tc.eigenvalues(S)], layout, {})
    values, slopes = program.slopes(H[:, i, j], range(n + 1))
    G = np.zeros((n + 1, *H.shape))
    G[..., i, j] = slopes
    G = (G + G.mT) / 2
    errors = abs(H @ G[:n] - values[:n, :, None, None] * G[:n]).max(axis=(0, 2, 3))
    assert (errors <= 1e-11 * abs(H).max(axis=(1, 2))).all()
    assert np.allclose(np.trace(G[:n], axis1=2, axis2=3), 1)
    assert abs(G[n] - np.eye(n)).max() < 1e-9


def test_a_determinant_has_its_gradient_at_a_singular_matrix():
    M, X, D = tc.matrix("M", 3, 3), np.diag([2.0, 0, 3]), random("real", 3, 3)
    assert slope(tc.det(M), M, X, D) == pytest.approx(6 * D[1, 1])


def test_the_nuclear_norm_of_a_product_of_thin_factors_ignores_its_zeros():
    F, (X, D) = tc.matrix("F", 5, 2), random("real", 2, 5, 2)
    assert slope(tc.norm(F @ F.T, "nuc"), F, X, D) == pytest.approx(2 * (X * D).sum(), rel=1e-9)


def test_a_branch_that_is_not_taken_adds_nothing():
    M, X, D = tc.matrix("M", 2, 2), -np.eye(2), random("real", 2, 2)
    expr = tc.trace(tc.where(M[0, 0] > 0, (tc.log(M[0, 0]) * M) @ M, M))
    assert slope(expr, M, X, D) == pytest.approx(np.trace(D))


@pytest.mark.parametrize("seed", range(6))
def test_the_spectral_radius_has_its_gradient_at_real_and_at_conjugate_eigenvalues(seed):
    M, (X, D) = tc.matrix("M", 4, 4), random("real", 2, 4, 4, seed=seed)
    expected = difference(lambda X: max(map(abs, mpmath.eig(X, right=False))), X, D)
    assert slope(tc.spectral_radius(M), M, X, D) == pytest.approx(expected, rel=1e-7)


@pytest.mark.parametrize(
    ("field", "n"), [("real", 30), ("complex", 14), ("real", 105), ("complex", 104)]
)
def test_large_matrices_match_closed_forms(field, n):
    M, (X, D) = tc.matrix("M", n, n, field=field), random(field, 2, n, n) / n**0.5
    U, _, V = np.linalg.svd(X)
    top = np.linalg.eigh(X + X.conj().T).eigenvectors[:, -1]
    for expr, expected in [
        (tc.norm(M, "nuc"), np.vdot(U @ V, D)),
        (tc.eigmax(M + M.H), 2 * top.conj() @ D @ top),
        (tc.real(tc.trace(tc.inv(M))), -np.trace(np.linalg.matrix_power(X, -2) @ D)),
        (tc.real(tc.trace(tc.logm(M @ M.H))), 2 * np.trace(np.linalg.solve(X, D))),
    ]:
        assert slope(expr, M, X, D) == pytest.approx(expected.real, rel=1e-7)
