"""Counterexamples to the claims on sums, iterations, equations and whole numbers."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np
from numpy.linalg import eigh, eigvals, eigvalsh, norm, solve


def test_autoconvolution(c):
    first = [10000, 0, 0, 0, 915, 2479, 2215, 1973, 6060, 1038]
    a = np.array([*first, 127, 249, 4751, 4182, 4410, 4737, 3651, 3947, 3544, 2662], float)
    a /= a.sum()
    assert a.shape == (20,)
    assert 40 * np.convolve(a, a).max() < c


def test_smallest_triangle(c):
    r = np.sqrt(13)
    x = np.array([0, 1 + r, 6, 6, 0, 5 - r, 5 - r, 1 + r]) / 6
    y = np.array([0, 0, 7 - r, 18, 11 + r, 18, 14 - 2 * r, 4 + 2 * r]) / 18
    assert all(0 <= value <= 1 for value in (*x, *y))
    for p, q, s in combinations(x + 1j * y, 3):
        assert abs(((q - p).conjugate() * (s - p)).imag) / 2 > c


def test_power_sums(c):
    real = np.array([-0.300883, -0.709863, 0.761016, 0.241127, -0.337856, -0.696827, 0.290657])
    imag = np.array([0.67234, -0.293191, -0.505519, -0.810642, -0.725154, 0.268864, 0.682321])
    z = real + 1j * imag
    assert all(abs(1 + np.sum(z**k)) < c for k in range(1, 9))


def test_hlawka(c):
    u, v, w = 1 - 2 * np.eye(3)
    pairs = sum(norm(s, 2.72) for s in (u + v, v + w, w + u))
    assert pairs > c * sum(norm(s, 2.72) for s in (u, v, w, u + v + w))


def test_ingleton_score(c):
    p = np.full((2, 2, 2, 2), 1e-9)
    for s, t in product((0, 1), repeat=2):
        p[min(s, t), max(s, t), s, t] = 0.35 if s == t else 0.15
    p /= p.sum()

    def entropy(*bits):
        marginal = p.sum(axis=tuple(set(range(4)) - set(bits)))
        return -np.sum(marginal * np.log(marginal))

    left = entropy(0) + entropy(1) + entropy(2, 3) + entropy(0, 1, 2) + entropy(0, 1, 3)
    right = entropy(0, 1) + entropy(0, 2) + entropy(1, 2) + entropy(0, 3) + entropy(1, 3)
    assert left > right + c * entropy(0, 1, 2, 3)


def test_three_block_admm(c):
    A = np.array([[0.3374, 0.7841, 1.3416], [1.2588, 1.0856, 1.7311], [1.459, 2.2911, 2.0482]])
    x, multiplier = np.vsplit(np.eye(6), 2)  # One step, from each unit vector at once.
    for k, column in enumerate(A.T):
        x[k] += column @ (multiplier - A @ x) / (column @ column)
    assert abs(eigvals(np.vstack([x, multiplier - A @ x]))).max() > c


def test_saturated_loop(c):
    orbit, lead = np.array([4.341476, -4.354546, 1]), -0.6319
    states = np.column_stack([orbit, np.roll(orbit, -1)])
    regressors = np.column_stack([states[:, 1], np.clip(states, -1, 1)])
    rest = solve(regressors, np.roll(orbit, -2) - lead * orbit)
    a, b = np.array([lead, rest[0]]), rest[1:]
    assert all(abs(eigvals([[0, 1], row])).max() < c for row in (a, a + b))
    y = y_0 = states[0]
    for _ in range(3):
        y = np.array([y[1], a @ y + b @ np.clip(y, -1, 1)])
    assert np.allclose(y, y_0)
    assert norm(y_0, np.inf) > 1


def test_gauss_seidel_sweep(c):
    A = np.full((12, 12), 0.89999)
    np.fill_diagonal(A, 1)
    assert eigvalsh(A)[0] >= 0.1
    step = np.eye(12) - solve(np.tril(A), A)
    x = eigh(step.T @ A @ step - (1 - c) * A)[1][:, -1]
    assert (step @ x) @ A @ (step @ x) > (1 - c) * x @ A @ x + 1e-7


def test_adam_step(c):
    g = (0.999 / 0.9) ** np.arange(24)
    m = v = 0
    for slope in g:
        m, v = 0.9 * m + 0.1 * slope, 0.999 * v + 0.001 * slope**2
    assert m / (1 - 0.9**24) > c * np.sqrt(v / (1 - 0.999**24))


def test_hedge_regret(c):
    losses = np.array([[0, 1, 1], [1, 0, 0]] * 4 + [[0, 1, 1]] * 12)
    total, paid = np.zeros(3), 0
    for t, loss in enumerate(losses):
        weights = np.exp(-total / np.sqrt(t + 1))
        paid += weights @ loss / weights.sum()
        total += loss
    assert paid > total.min() + c


def test_seven_multiplications(c):
    a, b, d, e = np.eye(4)
    u = [a + e, d + e, a, e, a + b, d - a, b - e]
    v = [a + e, a, b - e, d - a, e, a + b, d + e]
    w = [a + e, d - e, b + e, a + d, b - a, e, a]
    for M, N in product(np.eye(4), repeat=2):
        result = sum((p @ M) * (q @ N) * r for p, q, r in zip(u, v, w, strict=True))
        assert (result == (M.reshape(2, 2) @ N.reshape(2, 2)).ravel()).all()
    assert len(u) < c


def test_gramian_decay(c):
    poles, b = np.array([1, 3.75, 26.66, 100]), np.sqrt([0.4188, 2.0436, 14.528, 41.878])
    A, X = np.diag(poles), np.outer(b, b) / (poles[:, None] + poles)
    assert 1 <= poles.min() <= poles.max() <= 100
    assert np.allclose(A @ X + X @ A, np.outer(b, b))
    assert eigvalsh(X)[0] > c * eigvalsh(X)[-1]


def test_equal_weight_quadrature(c):
    x = np.roots([1, 0, -3 / 2, 0, 27 / 40, 0, -57 / 560, 0, 53 / 22400, 0])
    assert np.isrealobj(x)
    assert abs(x).max() < 1
    for k in range(1, 10):
        assert abs(np.mean(x**k) - (1 + (-1) ** k) / (2 * (k + 1))) < 1e-12
    assert len(x) > c


def test_spurious_minimum(c):
    gram = np.array([[1, 0, 0, 0.5], [0, 1.502, 0, 0], [0, 0, 1.502, 0], [0.5, 0, 0, 1]])
    A = np.linalg.cholesky(gram).T
    assert abs(eigvalsh(A.T @ A) - 1).max() <= c
    y, z = np.array([0, np.sqrt(0.5)]), np.array([1, 0])
    error = np.outer(y, y) - np.outer(z, z)
    pull = (A.T @ A @ error.ravel()).reshape(2, 2)
    jacobian = A @ np.column_stack([(np.outer(y, d) + np.outer(d, y)).ravel() for d in np.eye(2)])
    assert np.allclose((pull + pull.T) @ y, 0)
    assert eigvalsh(jacobian.T @ jacobian + pull + pull.T)[0] > 1e-3
    assert norm(error) > norm(z) ** 2 / 2


def test_commuting_contractions(c):
    triple = np.zeros((3, 5, 5))
    for k in range(3):
        triple[k, k + 1, 0] = 1
        triple[k, 4, 1:4] = (2 * np.eye(3)[k] - 1) / np.sqrt(3)
    R, S, T = triple
    assert all(np.isclose(norm(M, 2), 1) for M in triple)
    assert all((M @ N == N @ M).all() for M, N in combinations(triple, 2))
    assert norm(R @ R + S @ S + T @ T - 2 * (R @ S + R @ T + S @ T), 2) > c


def test_doubly_stochastic_spectrum(c):
    P = (np.eye(5)[[3, 2, 1, 4, 0]] + np.eye(5)[[3, 4, 2, 1, 0]]) / 2
    assert (P.sum(axis=0) == 1).all()
    assert (P.sum(axis=1) == 1).all()
    values, vectors = np.linalg.eig(P)
    lam, e = values[values.imag.argmax()], vectors[:, values.imag.argmax()]
    assert np.allclose(P @ e, lam * e)
    for m in (3, 4, 5):
        normals = np.exp(1j * np.pi * np.arange(1, 2 * m, 2) / m)
        assert (lam / normals).real.max() > c * np.cos(np.pi / m) + 1e-6


def test_merit_factor(c):
    x = np.array([1, 1, 1, 1, 1, -1, -1, 1, 1, -1, 1, -1, 1])
    assert 13**2 > 2 * c * sum((x[:-k] @ x[k:]) ** 2 for k in range(1, 13))


def test_monochromatic_progression(c):
    b = [int(k % 11 in (1, 3, 4, 5, 9) or k == 0) for k in range(34)]
    for d in range(1, 12):
        assert all(abs(sum(b[s::d][:4]) - 2) < c for s in range(34 - 3 * d))


def test_fifth_powers(c):
    w = [27, 84, 110, 133, 144]
    assert abs(sum(k**5 for k in w[:4]) - w[4] ** 5) < c


def test_cube_near_square(c):
    p, q = 5234, 378661
    assert 0 < (p**3 - q**2) ** 2 < Fraction(c) ** 2 * p


def test_golomb_ruler(c):
    m = [0, 1, 4, 9, 15, 22, 32, 34]
    assert m == sorted(m)
    assert len({b - a for a, b in combinations(m, 2)} - {0}) == 28
    assert m[7] - m[0] < c


def test_collatz_time(c):
    y = 77031
    for _ in range(350):
        assert y > c
        y = 3 * y + 1 if y % 2 else y // 2
