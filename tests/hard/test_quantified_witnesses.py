"""Counterexamples to the claims on quantifiers, unknown functions and distributions."""

from fractions import Fraction
from itertools import combinations, permutations, product

import numpy as np
from numpy.linalg import norm
from numpy.polynomial import Chebyshev, Polynomial
from scipy.linalg import helmert
from scipy.stats import binom


def test_enclosing_ball(c):
    x = helmert(12).T
    assert x.shape == (12, 11)
    # No centre is closer to the points, in mean square, than their mean is.
    radius = np.sqrt(np.mean(norm(x - x.mean(axis=0), axis=1) ** 2))
    assert radius > c * max(norm(p - q) for p, q in combinations(x, 2))


def test_distance_to_instability(c):
    N = np.triu(np.full((4, 4), 10.0), 1)
    N[1, 2] = -2.08
    A = N - np.eye(4)
    assert abs(N).max() <= 10
    assert norm(A - 0.558j * np.eye(4), -2) < c * norm(A, -2)


def test_tensor_norm_ratio(c):
    turn, flip, swap = np.array([[0, -1], [1, 0]]), np.diag([1, -1]), np.array([[0, 1], [1, 0]])
    M = [np.eye(4), np.kron(np.eye(2), turn), np.kron(turn, flip), np.kron(turn, swap)]
    # These relations make the combination by any unit vector orthogonal, so of norm 1.
    for i, j in product(range(4), repeat=2):
        assert (M[i].T @ M[j] + M[j].T @ M[i] == 2 * (i == j) * np.eye(4)).all()
    assert 1 < c * norm(M)


def test_polynomial_derivative(c):
    p = Polynomial([-1, 0, 18, 0, -48, 0, 32])
    assert p == Chebyshev.basis(6).convert(kind=Polynomial)  # So p(cos θ) = cos 6θ.
    assert p.deriv()(1) > c


def test_uniform_input(c):
    alpha, beta = 1e-3, 1e-10

    def entropy(q):
        return -q * np.log(q) - (1 - q) * np.log1p(-q)

    def information(p):
        return entropy(p * alpha + (1 - p) * beta) - p * entropy(alpha) - (1 - p) * entropy(beta)

    assert information(0.5) < c * information(0.368)


def test_interval_polynomial(c):
    def radius(lead):
        return abs(np.roots([1, lead, 1.98708, 0.00226, -0.33171])).max()

    assert max(radius(-2.65762), radius(2.6531)) < 1
    assert radius(0) > c


def test_convex_training_curve(c):
    def f(x):  # Its slope, min(x, 1), rises at a rate from 0 to 1.
        return x**2 / 2 if x <= 1 else x - 0.5

    x = [-1.8]
    for _ in range(2):
        x.append(x[-1] - c * min(x[-1], 1))
    assert f(x[1]) - f(x[2]) > f(x[0]) - f(x[1])


def test_silver_steps(c):
    r = np.sqrt(2)
    seven = [r, 2, r, 2 + r, r, 2, r]
    steps = [*seven, 4 + 2 * r, *seven]
    x, width = 1, 1 / (2 * sum(steps) + 1)  # Huber's function, with its minimum 0 at 0.
    for step in steps:
        x -= step * np.clip(x, -width, width)
    assert x > width
    assert width * (x - width / 2) > c


def test_proximal_point_residual(c):
    T = np.array([[0, -1], [1, 0]]) / np.sqrt(19)
    assert not (T + T.T).any()
    z = [np.array([1, 0])]
    for _ in range(20):
        z.append(np.linalg.solve(np.eye(2) + T, z[-1]))
    assert norm(z[20] - z[19]) ** 2 > c * norm(z[0]) ** 2


def test_barzilai_borwein(c):
    near, far = np.sqrt(5) - 1, np.sqrt(5) + 3
    assert far <= c

    def slope(x):  # The curvature is `far` around the minimiser 0, and 1 outside.
        return x + (far - 1) * np.clip(x, -near, near)

    u, v = -far, -near
    for _ in range(7):
        u, v = v, v - (v - u) / (slope(v) - slope(u)) * slope(v)
    assert abs(v) > 0.99 * far


def test_nesterov_stability(c):
    ramps = []  # The curvature is 1 on these intervals, and 0 elsewhere.

    def run(x, steps):
        y = x
        for k in range(steps):
            following = y + 1 - sum(min(max(y, low), high) - low for low, high in ramps)
            x, y = following, following + Fraction(k, k + 3) * (following - x)
        return x, y

    starts = Fraction(0), Fraction(1, 1000)
    for steps in (5, 10):
        ramps.append(sorted(run(start, steps)[1] for start in starts))
    assert ramps[0][1] < ramps[1][0]
    assert abs(run(starts[1], 14)[0] - run(starts[0], 14)[0]) > c * (starts[1] - starts[0])


def test_averaged_projections(c):
    image = p = np.array([1, 0])  # The other point is 0, which is on all four lines.
    for angle in 0.02 * np.arange(1, 5):
        line = np.array([np.cos(angle), np.sin(angle)])
        image = (line @ image) * line
    assert norm(image) ** 2 + (1 - c) / c * norm(p - image) ** 2 > norm(p) ** 2


def test_three_draws_against_one(c):
    law = {0: 280, 3: 206, 73: 108, 101: 109, 116: 123, 125: 174}
    assert sum(law.values()) == 1000
    count = sum(
        law[p] * law[q] * law[r] * law[s]
        for p, q, r, s in product(law, repeat=4)
        if p + q + r < 2 * s
    )
    assert Fraction(count, 1000**4) > c


def test_prophet(c):
    x = np.array([0, 0.16753, 0.257489, 0.323344, 874.63])
    p = np.array([0.536964, 0.195128, 0.15154, 0.116301, 0.000067])
    assert abs(p.sum() - 1) < 1e-12
    value = p @ x
    for _ in range(3):
        value = p @ np.maximum(x, value)
    assert np.diff(np.cumsum(p) ** 4, prepend=0) @ x > c * value


def test_sign_sum_tail(c):
    assert np.mean([sum(signs) ** 2 >= 6 for signs in product((1, -1), repeat=6)]) < c


def test_subgaussian_third_moment(c):
    p, q = 0.154, 0.846
    y, odds = np.array([q, -p]), np.array([p, q])
    sigma = 1.0001 * np.sqrt((q - p) / (2 * np.log(q / p)))  # By Kearns and Saul, it is enough.
    assert abs(odds @ y) < 1e-15
    # Past this grid, λY ≤ |λ| ≤ λ²σ²/2.
    rates = np.linspace(-2, 2, 2000) / sigma**2
    assert (np.log(np.exp(np.outer(rates, y)) @ odds) <= (rates * sigma) ** 2 / 2).all()
    assert odds @ y**3 > c * sigma**3


def test_simes_dependence(c):
    alpha = Fraction(3, 10)
    law = {(alpha, alpha, alpha): alpha / 3}
    law |= dict.fromkeys(permutations((alpha / 3, 1, 1)), alpha / 3)
    law |= dict.fromkeys(permutations((2 * alpha / 3, 2 * alpha / 3, 1)), alpha / 6)
    law[1, 1, 1] = 1 - sum(law.values())
    assert min(law.values()) > 0
    levels = [k * alpha / 3 for k in (1, 2, 3)]
    for m, level in product(range(3), levels):
        assert sum(odds for p, odds in law.items() if p[m] <= level) <= level
    rejected = [p for p in law if any(s <= t for s, t in zip(sorted(p), levels, strict=True))]
    assert sum(law[p] for p in rejected) > c * alpha


def test_sum_against_difference(c):
    V = np.array(
        [
            [37, -118, -37, 32],
            [-113, 33, -36, 33],
            [37, 32, -37, -118],
            [-114, 37, 114, 37],
            [36, 33, -36, 33],
            [36, 33, 113, 33],
        ]
    )
    p = np.array([185, 154, 185, 81, 241, 154]) / 1000
    assert np.isclose(p.sum(), 1)
    difference, total = (p @ norm(V[:, None] + sign * V, 3, axis=2) @ p for sign in (-1, 1))
    assert c * difference > total


def test_wilson_coverage(c):
    n, p = 12, 0.0148
    k = np.arange(n + 1)
    covered = n * (k / n - p) ** 2 <= 3.8416 * p * (1 - p)
    assert binom.pmf(k, n, p) @ covered < c
