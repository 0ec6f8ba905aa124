"""Counterexamples to the hard claims that quantify over variables, functions or laws."""

from itertools import product

import numpy as np
from numpy.linalg import eigvalsh, matrix_power, norm, svdvals
from scipy.linalg import hadamard
from scipy.spatial.distance import pdist
from scipy.stats import binom


def huber(x, kink):
    return x**2 / 2 if x <= kink else kink * x - kink**2 / 2


def centred_coin(p):
    """Its values and their chances."""
    return np.array([1 - p, -p]), np.array([p, 1 - p])


def test_littlewood(c):
    A = np.pad(hadamard(2), (0, 1))
    assert norm(A.ravel(), 4 / 3) > c * max(norm(A @ x, 1) for x in product((1, -1), repeat=3))


def test_chebyshev(c):
    quintic = np.polynomial.Polynomial([0, 5 / 16, 0, -5 / 4, 0, 1])
    assert abs(quintic(np.r_[-1, quintic.deriv().roots(), 1])).max() < c


def test_jung(c):
    q = hadamard(4)[:, 1:] * 0.3535
    assert pdist(q).max() < 1
    # No centre is nearer to the points, in mean square, than their mean.
    assert q.var(axis=0).sum() > c**2


def test_pursuit(c):
    up, down = 0.577, 0.578
    wide, deep = (1 - up**2) ** 0.5, (1 - down**2) ** 0.5
    A = np.array([[wide, -wide, 0, 0], [0, 0, deep, -deep], [up, up, down, down]])
    z, x = np.array([1, 1]), np.array([0, 0, 1, 1]) * up / down
    assert abs(A.T @ A - np.eye(4)).max() < c
    assert np.allclose(A @ x, A[:, :2] @ z)
    assert norm(x, 1) < norm(z, 1)


def test_spurious(c):
    M = np.array([[2, 0, 0, 1], [0, 3**0.5, 3**0.5, 0], [0, 0, 0, 3**0.5], [0, 1, -1, 0]]) / 2
    x, z = np.array([0, 0.5**0.5]), np.array([1, 0])
    error = np.outer(x, x) - np.outer(z, z)
    pull = (M.T @ M @ error.ravel()).reshape(2, 2)
    tangents = M @ np.array([(np.outer(x, d) + np.outer(d, x)).ravel() for d in np.eye(2)]).T
    assert abs(svdvals(M) ** 2 - 1).max() < c
    assert np.allclose((pull + pull.T) @ x, 0)
    assert eigvalsh(tangents.T @ tangents + pull + pull.T)[0] > -1e-12
    assert norm(error, 2) > z @ z / 10


def test_convex_curve(c):
    x = [-1.75]
    for _ in range(2):
        x.append(x[-1] - c * min(x[-1], 1))
    assert huber(x[1], 1) - huber(x[2], 1) > huber(x[0], 1) - huber(x[1], 1)


def test_silver(c):
    x, kink = 1, 0.0368
    for step in (2**0.5, 2, 2**0.5, 2 + 2**0.5, 2**0.5, 2, 2**0.5):
        x -= step * min(x, kink)
    assert huber(x, kink) > c


def test_conditioned(c):
    x, kink = 1, 0.0508
    for _ in range(5):
        x -= 0.1 * x + 0.9 * min(x, kink)
    assert 0.1 * x**2 / 2 + 0.9 * huber(x, kink) > c


def test_stationary(c):
    # The slope is 1 at 5, 4, ..., 1, dips to 1/2 between them, and is 0 at the minimiser 0.
    knots, slopes = np.arange(11) / 2, [0] + [0.5, 1] * 5
    assert abs(np.diff(slopes) / np.diff(knots)).max() <= 1
    assert c * np.trapezoid(slopes, knots) < 1


def test_resolvent(c):
    J = (1 + np.exp(2j * np.arcsin(1 / 3))) / 2  # The mean of the identity and a rotation.
    assert abs(J**9 - J**8) ** 2 > c


def test_alternating(c):
    v = np.sqrt([7 / 8, 1 / 8])
    C, D = np.outer(v, v), np.diag([1, 0])
    x = matrix_power(C @ D, 4) @ [1, 0]
    assert norm(x - D @ x) ** 2 > c


def test_one_two_three(c):
    atoms, weights = 1.5 * np.arange(5), np.sin(np.arange(1, 6) * np.pi / 6)
    apart = abs(atoms[:, None] - atoms)
    assert weights @ (apart <= 2) @ weights > c * weights @ (apart <= 1) @ weights


def test_centring(c):
    X, chances = centred_coin(0.0819)
    assert chances @ abs(X) ** 3 > c * chances @ abs(X - 0.148) ** 3


def test_von_bahr(c):
    X, chances = centred_coin(0.0207)
    assert chances @ abs(X[:, None] + X) ** 1.5 @ chances > 2 * c * chances @ abs(X) ** 1.5


def test_signs(c):
    assert np.mean([abs(sum(signs)) >= 6**0.5 for signs in product((1, -1), repeat=6)]) < c


def test_prophet(c):
    Z, chances = np.array([1000, 0]), np.array([0.001, 0.999])  # The first two are always 1.
    assert chances @ np.maximum(Z, 1) > c * max(1, chances @ Z)


def test_bounded_tail(c):
    assert binom.sf(19, 30, 20 / 30 - 0.2) > c


def test_kearns_saul(c):
    (U, chances), rate = centred_coin(0.1), 2 * np.log(9)
    assert chances @ np.exp(rate * U) > np.exp(rate**2 * c**2 / 2)
