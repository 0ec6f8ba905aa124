"""Counterexamples to the hard claims about distributions, sums, iterations and logic."""

from itertools import combinations, product

import numpy as np
from numpy.linalg import det, eigvals, eigvalsh, matrix_power, norm, svdvals
from scipy.linalg import hadamard
from scipy.spatial.distance import pdist
from scipy.special import entr


def test_ingleton(c):
    law = np.full((2, 2, 2, 2), 1e-12)
    for first, second in product(range(2), repeat=2):
        law[first & second, first | second, first, second] = 0.3505 if first == second else 0.1495
    p = law.T.ravel() / law.sum()

    def H(*bits):
        return entr(p.reshape(law.shape).T.sum(tuple({0, 1, 2, 3} - {*bits}))).sum()

    pairs = H(0, 1) + H(0, 2) + H(0, 3) + H(1, 2) + H(1, 3)
    assert H(0) + H(1) + H(2, 3) + H(0, 1, 2) + H(0, 1, 3) > pairs + c * H(0, 1, 2, 3)


def test_fair_input(c):
    p, W = np.array([0.632, 0.368]), np.array([[1 - 2e-9, 1e-9, 1e-9], [0.998, 0.001, 0.001]])
    fair, best = (entr(q @ W).sum() - q @ entr(W).sum(1) for q in (np.ones(2) / 2, p))
    assert fair < c * best


def test_lazy_step(c):
    P = np.roll(np.eye(16), 1, axis=1)
    lazy = (np.eye(16) + P) / 2
    assert norm(matrix_power(lazy, 13) - matrix_power(lazy, 12), np.inf) > c


def test_clique(c):
    p = np.isin(range(48), [10, 16, 25, 26, 28, 38, 42, 46]) / 8
    edges = [
        (u, v) for u, v in combinations(range(48), 2) if (u * v * (u + v) + u * u + v * v) % 53 % 2
    ]
    assert 2 * sum(p[u] * p[v] for u, v in edges) > c


def test_carleman(c):
    a = 1 / (counts := np.arange(1, 101))
    for _ in range(50):
        a = (np.exp(np.log(a).cumsum() / counts) / counts)[::-1].cumsum()[::-1]
    assert np.exp(np.log(a).cumsum() / counts).sum() > c * a.sum()


def test_autoconvolution(c):
    steps = [
        652,
        642,
        745,
        699,
        831,
        951,
        933,
        298,
        0,
        642,
        0,
        720,
        694,
        443,
        110,
        0,
        365,
        109,
        0,
        1567,
    ]
    p = np.divide(steps, sum(steps))
    assert 40 * np.convolve(p, p).max() < c


def test_landau(c):
    y = (6 - abs(np.arange(24) - 12)).cumsum()
    first, second = np.roll(y, -1) - y, np.roll(y, -2) - 2 * np.roll(y, -1) + y
    y = y - y.mean()
    assert abs(first).max() ** 2 > c * abs(y).max() * abs(second).max()


def test_power_sums(c):
    z = np.array([-0.1833 + 0.6303j, -0.3146 - 0.6784j, -0.6839 + 0.022j, 0.5244 - 0.6754j])
    assert max(abs(1 + (z**k).sum()) for k in range(1, 6)) < c


def test_heilbronn(c):
    q = np.array([[0, -2], [2, -1], [2, 1], [0, 2], [-2, 1], [-2, -1]]) / 4
    assert min(abs(det([u - w, v - w])) / 2 for u, v, w in combinations(q, 3)) > c


def test_cluster(c):
    corners = [
        np.roll([0, s, t * (1 + 5**0.5) / 2], k) for s, t, k in product((1, -1), (1, -1), range(3))
    ]
    q = 1.0818 * np.array([np.zeros(3), *corners]) / norm(corners[0])
    assert 4 * (pdist(q) ** -12 - pdist(q) ** -6).sum() < c


def test_strassen(c):
    e, f, g, h = np.eye(4)
    u = [e + h, g + h, e, h, e + f, g - e, f - h]
    v = [e + h, e, f - h, g - e, h, e + f, g + h]
    w = [e + h, g - h, f + h, e + g, f - e, h, e]
    units = np.eye(4).reshape(4, 2, 2)
    table = np.array([(A @ B).ravel() for A in units for B in units])
    assert norm(table - np.einsum("ri,rj,rk->ijk", u, v, w).reshape(16, 4)) ** 2 < c


def test_admm(c):
    A, I, O = np.array([[1, 1, 1], [1, 1, 2], [1, 2, 2]]), np.eye(3), np.zeros((3, 3))
    new, old = (
        np.block([[np.tril(A.T @ A), O], [A, I]]),
        np.block([[-np.triu(A.T @ A, 1), A.T], [O, I]]),
    )
    assert abs(eigvals(np.linalg.solve(new, old))).max() > c


def test_steepest(c):
    A = np.diag(np.linspace(1, 9, 20))
    x = x_0 = np.array([9] + [0] * 18 + [1])
    for _ in range(8):
        g = A @ x
        x = x - g @ g / (g @ A @ g) * g
    assert x @ A @ x > c * 0.8**16 * (x_0 @ A @ x_0)


def test_nesterov(c):
    A = 0.0065 * np.eye(4)
    x = z = x_0 = np.ones(4)
    for t in range(20):
        x, z = (np.eye(4) - A) @ (x + t / (t + 3) * (x - z)), x
    assert x @ A @ x > c * x_0 @ x_0


def test_newton_schulz(c):
    X = X_0 = np.eye(5, 4) * [0.90113, 0.1, 0.1, 0.1]
    for _ in range(5):
        X = 3.4445 * X - 4.775 * X @ X.T @ X + 2.0315 * X @ X.T @ X @ X.T @ X
    assert norm(X_0) < 1
    assert svdvals(X)[-1] < c


def test_adam(c):
    g, m, v = 1.1 ** np.arange(100), 0, 0
    for each in g:
        m, v = 0.9 * m + 0.1 * each, 0.99 * v + 0.01 * each**2
    assert m / v**0.5 > c


def test_hedge(c):
    l = np.array([[0, 0, 1] if t in (2, 4, 6, 8) else [1, 1, 0] for t in range(16)])
    weights = np.exp((l - l.cumsum(0)) / 2)
    assert ((weights * l).sum(1) / weights.sum(1)).sum() - l.sum(0).min() > c


def test_growth(c):
    S = A = hadamard(4)
    for t in range(3):
        assert abs(S).max() <= abs(S[t, t])
        S = S - np.outer(S[:, t], S[t]) / S[t, t]
    assert abs(S[3, 3]) > c * A[0, 0]


def test_sylvester():
    A = np.diag([1, 0, -1])
    assert det(A[:2, :2]) == det(A) == 0 > eigvalsh(A)[0]


def test_primitive():
    P = np.eye(4, k=1)
    P[3, :2] = 0.5
    assert matrix_power(P, 10).min() > 0 == matrix_power(P, 9).min()


def test_kharitonov():
    a, b, q = 17 / 8, -17 / 8, [3 / 2, 0, -1 / 3]
    left, right, middle = (abs(np.roots([1, first, *q])).max() for first in (a, b, (a + b) / 2))
    assert max(left, right) < 1 < middle


def test_cubes():
    k, l, m = 64, 94, 103
    assert abs(k**3 + l**3 - m**3) < 2
