"""Counterexamples to the hard claims about distributions, sums, iterations and logic."""

from fractions import Fraction
from itertools import combinations

import numpy as np
from numpy.linalg import det, eigvals, eigvalsh, matrix_power, matrix_rank, norm, solve
from numpy.polynomial import Polynomial
from scipy.linalg import circulant, toeplitz
from scipy.spatial.distance import pdist


def test_pinsker(c):
    p, q = (np.array([a, a, 1 - a, 1 - a]) / 2 for a in (0.5 - 0.16 / 3, 0.5 + 0.08 / 3))
    distance = norm(p - q, 1) / 2
    assert p @ np.log(p / q) < 2 * distance**2 + c * distance**4 - 1e-9


def test_shepp_olkin(c):
    low, middle, high = (
        (np.convolve([a, 1 - a], [a, 1 - a]) ** c).sum() for a in (0.49, 0.5, 0.51)
    )
    assert 2 * middle > low + high + 1e-9


def test_simulation(c):
    P, Q, r = np.eye(8), np.eye(8), np.eye(8)[0]
    Q[0, :2] = 0.9001, 0.0999
    assert norm(P - Q, np.inf) < 0.2
    assert abs(solve(np.eye(8) - 0.9 * P, r) - solve(np.eye(8) - 0.9 * Q, r)).max() > c


def test_shapiro():
    x = [0, 42, 2, 42, 4, 41, 5, 39, 4, 38, 2, 38, 0, 40]
    assert sum(Fraction(x[k], x[(k + 1) % 14] + x[(k + 2) % 14]) for k in range(14)) < 7


def test_opial(c):
    d = np.repeat([1, -1], 50)
    assert d.sum() == 0
    assert abs((d.cumsum() - d) * d).sum() > c * (d @ d)


def test_cirtoaje(c):
    x = np.sin(np.array([4, 2, 1]) * np.pi / 7) ** 2
    y = np.roll(x, -1)
    assert (3 * x**3 * y + c * (x - y) ** 4).sum() > (x @ x) ** 2 + 1e-9


def test_hexagon(c):
    right = np.array([[0.5, 0.40235], [0.34377, 0.93905]])
    q = 0.9999 * np.array([[0, 0], *right, [0, 1], *right[::-1] * [-1, 1]])
    assert pdist(q).max() < 1
    assert min(det([v - u, w - u]) for u, v, w in combinations(q, 3)) > 0
    assert sum(det([q[k - 1], q[k]]) for k in range(6)) / 2 > c


def test_mean_value(c):
    w = np.array([1, 1j, -1, -1j])
    p = Polynomial(np.poly(w)).integ()
    assert abs(p(1 / w) * w).min() > c


def test_uncommon(c):
    p = np.array([0.466, 0.267, 0.267, 0])
    W = np.pad([[0, 1, 1], [1, 0, 0.219], [1, 0.219, 0]], (0, 1))
    assert sum(np.einsum("ij,jk,ki,il,i,j,k,l", *[M] * 4, *[p] * 4) for M in (W, 1 - W)) < c


def test_conjugate_gradients(c):
    A = np.diag(np.r_[13 + 12 * np.cos(np.arange(5) * np.pi / 4), [13] * 11])
    r = p = b = np.pad(np.sqrt([0.5, 1, 1, 1, 0.5]), (0, 11))
    for _ in range(4):
        following = r - r @ r / (p @ A @ p) * (A @ p)
        r, p = following, following + following @ following / (r @ r) * p
    assert 1 <= eigvalsh(A)[0] <= eigvalsh(A)[-1] <= 25
    assert r @ solve(A, r) > c * b @ solve(A, b)


def test_elliptical(c):
    V, total = np.eye(12), 0
    for x in np.eye(10, 12):
        total += x @ solve(V, x)
        V += np.outer(x, x)
    assert total > c * np.log(det(V))


def test_adagrad(c):
    g, best = np.ones(1), 1
    for _ in range(99):
        g, best = np.r_[g * best / 2, (1 - best**2 / 4) ** 0.5], 1 + best**2 / 4
    assert (g**2 / (g**2).cumsum() ** 0.5).sum() > c * norm(g)


def test_period_three(c):
    a, ends = Fraction(383, 100), [Fraction(1, 2), Fraction(51, 100)]
    x = np.array(ends)
    for _ in range(3):
        x = a * x * (1 - x)
    # The third iterate crosses the diagonal between the ends, away from both fixed points.
    assert np.prod(x - ends) < 0
    assert ends[1] < 1 - 1 / a
    assert a <= c


def test_runge_kutta():
    L = -(np.eye(3) + 2 * np.tri(3, k=-1).T) / 4
    step = sum(matrix_power(L, k) / factor for k, factor in enumerate((1, 1, 2, 6, 24)))
    assert (L + L.T == -np.ones((3, 3)) / 2).all()
    assert norm(L, 2) < 1
    assert norm(step, 2) > 1 + 1e-9


def test_gain_margin(c):
    A, b, P = np.diag([9.975, -1, -1]), np.eye(3, 1), np.diag([20, 0.5, 0.5])
    assert np.allclose(A.T @ P + P @ A + np.eye(3), P @ b @ b.T @ P)
    assert eigvals(A - c * b @ b.T @ P).real.max() > 1e-3


def test_kuramoto(c):
    W = circulant([1, 1, 1, 1, 0.48, 0, 0, 0, 0.48, 1, 1, 1])
    theta = np.arange(12) * np.pi / 6
    K = W * np.cos(theta[:, None] - theta)
    assert W.sum(1).min() > c
    assert np.allclose((W * np.sin(theta[:, None] - theta)).sum(1), 0)
    assert eigvalsh(np.diag(K.sum(1)) - K + 1)[0] > 1e-3
    assert abs(np.exp(1j * theta).sum()) < 1


def test_nagell():
    k, m = 15, 181
    assert m**2 + 7 == 2**k
    assert k > 7


def test_ovals():
    A = np.eye(4, dtype=int)
    A[:2, :2] = 1
    radii = A.sum(1) - 1
    assert all(np.prod(triple) < 1 for triple in combinations(radii, 3))
    assert not (A @ [1, -1, 0, 0]).any()


def test_hurwitz(c):
    a = [1, 1, 2.143, 1, 1, 1 / 2.143**2]
    assert all(a[i] * a[i + 1] > c * a[i - 1] * a[i + 2] for i in range(1, 4))
    assert np.roots(a).real.max() > 1e-6


def test_total_positivity(c):
    A = toeplitz([1, 0.6188, 1e-5, 1e-11])
    assert (A[:-1, :-1] * A[1:, 1:] > c * A[:-1, 1:] * A[1:, :-1]).all()
    assert det(A) < -1e-6


def test_sampling():
    A, b = np.array([[0, -1, 0], [1, -1, 0], [0, 0, 2]]), np.ones(3)
    fast, slow = (matrix_rank([b, M @ b, M @ M @ b]) for M in (A, matrix_power(A, 3)))
    assert norm(A, -2) > 0.5
    assert slow < fast == 3
