"""Counterexamples to the hard claims that quantify over variables, functions or laws."""

from fractions import Fraction
from itertools import combinations, permutations, product

import numpy as np
from numpy.linalg import eigh, eigvalsh, matrix_power, norm
from numpy.polynomial import Polynomial
from scipy.linalg import circulant
from scipy.stats import binom


def test_max_cut(c):
    laplacian = 2 * np.eye(5) - circulant([0, 1, 0, 0, 1])
    X = circulant(np.cos(np.arange(5) * 4 * np.pi / 5))
    assert eigvalsh(X)[0] > -1e-12
    # A convex function is largest at a corner.
    assert max(x @ laplacian @ x for x in product((1, -1), repeat=5)) < c * (laplacian * X).sum()


def test_common_lyapunov(c):
    A, B = np.array([[1, 0], [1, 0]]), np.array([[0, 1], [0, -1]])
    assert norm(A, np.inf) == norm(B, np.inf) == 1
    # So the traces of AᵀPA and BᵀPB add up to 2 tr P, and each has one diagonal entry.
    assert (A @ A.T + B @ B.T == 2 * np.eye(2)).all()
    assert not A[:, 1].any()
    assert not B[:, 0].any()
    assert c < 2


def test_lebesgue(c):
    q = np.array([-1, -0.4178, 0.4178, 1])
    cardinal = [Polynomial.fromroots(np.delete(q, k)) for k in range(4)]
    cardinal = [each / each(node) for each, node in zip(cardinal, q, strict=True)]
    slope = sum(abs(each.deriv().coef).sum() for each in cardinal)
    t = np.linspace(-1, 1, 200_001)
    assert sum(abs(each(t)) for each in cardinal).max() + slope * 1e-5 < c


def test_projection_constant(c):
    C = np.pad(circulant([0, 1, -1, -1, 1]), (1, 0), constant_values=1)
    C[0, 0] = 0
    U, T = eigh(C).eigenvectors[:, 3:], (np.eye(6) + C) / 6
    # T acts on the range as a number, so tr(TUY) is the same for every Y, and is at most ‖UY‖.
    assert np.allclose(T @ U, U * (1 + 5**0.5) / 6)
    assert np.trace(U.T @ T @ U) > c * abs(T).max(axis=0).sum()


def test_matching_pursuit(c):
    u, e = np.array([1, 1, 0, 0]) / 2**0.5, np.eye(4)[2]
    reflection = np.outer(e, e) - np.outer(u, u) + 2**0.5 * (np.outer(u, e) + np.outer(e, u))
    A = np.linalg.cholesky(np.eye(4) + 0.579 / 3**0.5 * reflection).T
    for support in combinations(range(4), 3):
        assert abs(eigvalsh(A[:, support].T @ A[:, support]) - 1).max() < c
    scores = abs(A.T @ A[:, :2] @ [1, 1])
    assert scores[2:].max() > scores[:2].max() + 1e-6


def test_doubled_rank(c):
    M, X = 1.199**0.5 * np.array([[1, 0, 0, 1], [0, 1, -1, 0], [0] * 4, [0] * 4]), np.eye(2)
    twice_determinant = np.fliplr(np.diag([1, -1, -1, 1]))  # As a form, which is 0 at rank 1.
    assert np.allclose(M.T @ M, 1.199 * (np.eye(4) + twice_determinant))
    assert norm(M @ X.ravel()) ** 2 > c * norm(X) ** 2


def test_crabb(c):
    A = np.diag([1.414, 1, 1.414], k=1)
    # A weighted shift is unitarily similar to each of its rotations.
    assert eigvalsh(A + A.T)[-1] < 2
    assert norm(matrix_power(A, 3), 2) > c


def test_last_iterate(c):
    # f is the largest of 0 and four affine pieces, of which the kth alone is active at step k.
    slopes = np.array(
        [
            [0.23808, -0.72962, 0.24093, 0.59382],
            [0.23778, 0.07517, 0.82966, -0.49917],
            [0.23778, 0.73831, 0.06275, 0.62779],
            [0.23778, -0.48414, -0.57401, -0.61586],
        ]
    )
    x = np.eye(4)[0] - np.r_[np.zeros((1, 4)), slopes[:3].cumsum(0)] / 2
    offsets = [0.23778, 0.28486, 0.35919, 0.72067] - (slopes * x).sum(1)
    pieces = x @ slopes.T + offsets
    assert norm(slopes, axis=1).max() < 1
    assert offsets.max() < 0 < pieces.diagonal().min()
    assert list(pieces.argmax(1)) == [0, 1, 2, 3]
    assert pieces[3, 3] > c


def test_projected(c):
    x, slope = 1, 0.1  # f is linear, C is the half-line, and z is 0.
    for _ in range(5):
        x = max(x - slope, 0)
    assert slope * x > c


def test_asymmetry(c):
    # The curvature is 9 below 1/4 and 1 above, and the value and slope at 0 are 0.
    value, slope = 9 / 2 - 8 * 0.75**2 / 2, 9 - 8 * 0.75
    assert value > c * (slope - value)


def test_polyak(c):
    A = np.diag([1, 9])
    x = x_0 = np.array([3, 1])
    for _ in range(3):
        x = x - x @ A @ x / norm(A @ x) ** 2 * (A @ x)
    assert x @ x > c * x_0 @ x_0


def test_heavy_ball(c):
    angles = np.arange(3) * 2 * np.pi / 3
    x = np.c_[np.cos(angles), np.sin(angles)]
    step, momentum = 4 / (c + 1) ** 2, ((c - 1) / (c + 1)) ** 2
    slopes = (x + momentum * (x - np.roll(x, 1, 0)) - np.roll(x, -1, 0)) / step
    # With equal values, f − ‖x‖²/2 meets the interpolation conditions of smooth convex functions.
    rest = slopes - x
    for i, j in permutations(range(3), 2):
        assert rest[j] @ (x[i] - x[j]) + norm(rest[i] - rest[j]) ** 2 / (2 * (c**2 - 1)) < -1e-6


def test_halpern(c):
    def T(x):
        return x - 2 * np.clip(x, -1 / 8, 1 / 8)

    x = 1
    for t in range(7):
        x = (1 + (t + 1) * T(x)) / (t + 2)
    assert abs(x - T(x)) > c


def test_dice(c):
    X, Y, Z = {1: 0.382, 4: 0.618}, {3: 1}, {2: 0.618, 5: 0.382}
    for first, second in ((X, Y), (Y, Z), (Z, X)):
        assert sum(first[a] * second[b] for a in first for b in second if a > b) > c


def test_kurtosis(c):
    X, chances = np.array([0.577, -0.423]), np.array([0.423, 0.577])
    assert np.isclose(chances @ X, 0)
    assert chances[0] * (chances @ X**4) < c * (chances @ X**2) ** 2


def test_rosenthal(c):
    # Each copy is a fair sign with the chance 1/30, and otherwise 0. Both terms are then 1.
    counts = np.arange(31)
    assert binom.pmf(counts, 30, 1 / 30) @ (3 * counts**2 - 2 * counts) > c


def test_feige(c):
    law = {0: Fraction(4, 5), 5: Fraction(1, 5)}
    assert sum(value * chance for value, chance in law.items()) == 1
    assert sum(np.prod([law[u] for u in U]) for U in product(law, repeat=4) if sum(U) < 5) < c


def test_expected_maximum(c):
    V = 2.5 * np.eye(5) - 0.5  # Each row has the chance 1/5.
    assert not V.sum(0).any()
    assert (V**2).sum(0).max() <= 5
    assert V.max(1).mean() > c


def test_differences(c):
    x = np.array([[-1, 1, -1], [-1, 1, 1], [0, -2, 0], [2, 0, 0]])
    chances = np.array([0.289, 0.289, 0.211, 0.211])
    apart, together = (chances @ abs(x[:, None] + s * x).max(2) @ chances for s in (-1, 1))
    assert apart > c * together
