"""Counterexamples to the hard claims about norms, spectra and quantum states."""

from fractions import Fraction
from functools import reduce
from itertools import product

import numpy as np
from numpy.linalg import eigh, eigvals, eigvalsh, matrix_rank, norm, svd, svdvals
from scipy.linalg import circulant, toeplitz

GOLDEN = (1 + 5**0.5) / 2
PAULI = {
    "I": np.eye(2),
    "X": np.array([[0, 1], [1, 0]]),
    "Y": np.array([[0, -1j], [1j, 0]]),
    "Z": np.diag([1, -1]),
}


def power(P, p):
    values, vectors = eigh(P)
    assert values[0] > 0
    return vectors * values**p @ vectors.T


def string(word):
    return reduce(np.kron, (PAULI[letter] for letter in word))


def transposed(rho, m, n):
    return rho.reshape(m, n, m, n).swapaxes(1, 3).reshape(m * n, m * n)


def assert_state(rho):
    assert np.allclose(rho, rho.conj().T)
    assert np.isclose(np.trace(rho), 1)
    assert eigvalsh(rho)[0] > 0


def test_tridiagonal(c):
    mask, u, v = toeplitz(np.arange(24) <= 1), np.ones(24), np.ones(24)
    for _ in range(30):
        U, _, V = svd(mask * np.outer(u, v))
        A = U @ V
        U, _, V = svd(mask * A)
        u, v = U[:, 0], V[0]
    assert norm(mask * A, 2) > c * norm(A, 2)


def test_holbrook(c):
    A, B = (np.eye(9, k=-3) + np.eye(9, k=-7)) / 2, np.eye(9, k=-1)
    assert eigvalsh(A @ B + (A @ B).T)[-1] > c * eigvalsh(A + A.T)[-1] * norm(B, 2)


def test_bohr(c):
    a = np.r_[0.994, -(1 - 0.994**2) * 0.994 ** np.arange(11)]
    assert abs(a) @ c ** np.arange(12) > norm(np.tril(toeplitz(a)), 2) + 1e-6


def test_henrici(c):
    T = np.diag([(k * (12 - k)) ** 0.5 for k in range(1, 12)], k=-1)
    assert norm(T) ** 2 > c * norm(T.T @ T - T @ T.T)


def test_komlos(c):
    A = 0.577 * np.array([[0, 1, 1, 1], [-1, 0, 1, -1], [-1, -1, 0, 1], [-1, 1, -1, 0]])
    assert norm(A, axis=0).max() < 1
    assert min(abs(A @ signs).max() for signs in product((1, -1), repeat=4)) > c


def test_uniform_convexity(c):
    X, Y = np.diag([1, 1, 0]), np.diag([0.05, -0.05, 0])
    plus, minus, centre, radius = (norm(svdvals(M), 1.5) ** 2 for M in (X + Y, X - Y, X, Y))
    assert centre + c * radius > (plus + minus) / 2 + 1e-9


def test_copositive(c):
    X = circulant([1, 0.618, 0, 0, 0.618])
    assert eigvalsh(X)[0] > 0
    assert (circulant([1, -1, 1, 1, -1]) * X).sum() < c * X.sum()


def test_sylvester_quotient(c):
    a, b = (np.array([Fraction(1000) ** k for k in range(first, 6, 2)]) for first in (1, 0))
    C = np.array([[2, -2, -1], [1, 2, -2], [2, 1, 2]])
    X = (a[:, None] - b) / (a[:, None] + b) * C
    assert min(*a, *b) >= 1
    assert (np.diag(a) @ X + X @ np.diag(b) == np.diag(a) @ C - C @ np.diag(b)).all()
    assert norm(X.astype(float), 2) > c * norm(C, 2)


def test_energy(c):
    A = np.array([[(u ^ v).bit_count() in (2, 3) for u in range(16)] for v in range(16)], dtype=int)
    assert not A.diagonal().any()
    assert norm(A, "nuc") > c


def test_fourth_eigenvalue(c):
    q = np.array(
        [np.roll([0, s, t * GOLDEN], k) for s, t, k in product((1, -1), (1, -1), range(3))]
    )
    assert eigvalsh((q @ q.T > 0).astype(int))[-4] > c


def test_short_products():
    letters = {"A": np.array([[1, 1], [0, 1]]), "B": 0.76 * np.array([[1, 0], [1, 1]])}

    def rate(word):
        return abs(eigvals(reduce(np.matmul, map(letters.get, word)))).max() ** (1 / len(word))

    short = [word for length in range(1, 5) for word in product("AB", repeat=length)]
    assert rate("AABAB") > max(map(rate, short)) + 1e-4


def test_carlen_lieb():
    A = np.array([[1.10109, -0.69342], [-0.69342, 1.89701]])
    B = np.array([[0.31035, 0.2331], [0.2331, 0.81069]])
    C = np.array([[0.02861, 0.05193], [0.05193, 0.09478]])
    first, second, middle = (
        np.trace(power(power(M, 2.02) + power(C, 2.02), 1 / 2.02)) for M in (A, B, (A + B) / 2)
    )
    assert 2 * middle > first + second + 1e-7


def test_entrywise_power(c):
    angles = np.array([0, 0.2, 0.8, 1.35, 1.55])
    A = np.cos(angles[:, None] - angles) + 1e-9 * np.eye(5)
    assert min(A.min(), eigvalsh(A)[0]) > 0
    assert eigvalsh(A**c)[0] < -1e-6


def test_thresholding(c):
    X, Y = np.zeros((2, 14, 12))
    X[:4, :4], Y[:4, :4] = np.diag([2, 2, 0, GOLDEN]), np.diag([2, 2, 1, 0.9999])
    U, sigma, V = svd(Y)
    assert matrix_rank(X) == 3
    assert norm(U[:, :3] * sigma[:3] @ V[:3] - X) > c * norm(Y - X)


def test_pivoted_qr(c):
    R = np.diag(0.03 ** np.arange(6)) @ (np.eye(6) - 0.9995 * np.tri(6, k=-1).T)
    assert all(norm(R[k:, m]) < R[k, k] for m in range(6) for k in range(m))
    assert R[5, 5] * norm(np.linalg.inv(R), 2) > c


def test_sign_rank():
    angles = np.arange(16) * np.pi / 8
    M = np.cos(angles[:, None] - angles) - 0.96
    assert matrix_rank(M) == 3
    assert ((2 * np.eye(16) - 1) * M).min() > 0.01


def test_nonnegative_rank(c):
    # Folding the points about their centre costs two terms, and twice folded they are three.
    x, columns, rows = np.arange(12) - 5.5, [], []
    for centre in (3, 0.5):
        above, below = np.maximum(x, 0), np.maximum(-x, 0)
        columns += [above, below]
        rows += [4 * below, 4 * above]
        x = abs(x) - centre
    W = np.array(columns + [x == k for k in range(3)]).T
    H = np.array(rows + [(x - k) ** 2 for k in range(3)])
    assert W.shape == H.T.shape == (12, 7)
    assert min(W.min(), H.min()) >= 0
    assert norm(np.subtract.outer(range(12), range(12)) ** 2 - W @ H) < c


def test_reordered_rank():
    A, C = np.diag([1, 1, 1, 0]), np.diag([0, 1, 1, 1])
    B = np.eye(4) + 1
    assert eigvalsh(B)[0] > 0
    assert matrix_rank(A @ C) == 2
    assert matrix_rank(A @ B @ C) != matrix_rank(B @ A @ C)


def test_realignment(c):
    bell = np.array([string(word).ravel() / 2 for word in ("II", "IX", "IY", "XI", "YX", "ZY")])
    rho = 0.999 * bell.T @ bell.conj() / 6 + 0.001 * np.eye(16) / 16
    assert_state(rho)
    assert_state(transposed(rho, 4, 4))
    assert norm(rho.reshape(4, 4, 4, 4).swapaxes(1, 2).reshape(16, 16), "nuc") > c


def test_negative_eigenvalues(c):
    F = np.array(
        [
            [-670, 93, -92, -608, 675, -640, 528, -494, -277],
            [-129, -844, -204, 26, 714, 108, -646, -235, 728],
            [-254, -8, 999, 520, 461, 236, 658, 313, 402],
        ]
    )
    assert eigvalsh(transposed(F.T @ F / norm(F) ** 2, 3, 3))[3] < c


def test_separable_ball(c):
    entangled = np.outer(np.eye(3, 4), np.eye(3, 4)) / 3
    rho = transposed(np.eye(12) - 1.005 * entangled, 3, 4) / 10.995
    assert_state(rho)
    assert 11 * norm(rho) ** 2 < c
    assert eigvalsh(transposed(rho, 3, 4))[0] < -1e-6


def test_skew_information():
    rho = np.array([[7, 5, 5, 6], [5, 6, 2, 5], [5, 2, 6, 5], [6, 5, 5, 7]]) / 26
    K, L, I = np.array([[10, 1], [1, 0]]), np.array([[1, 1], [1, 10]]), np.eye(2)
    left, right = (np.trace(rho.reshape(2, 2, 2, 2), axis1=k, axis2=k + 2) for k in (1, 0))

    def skew(state, observable):
        return norm(power(state, 0.5) @ observable - observable @ power(state, 0.5)) ** 2

    assert_state(rho)
    assert skew(left, K) + skew(right, L) > skew(rho, np.kron(K, I) + np.kron(I, L)) + 1e-6


def test_entangling_rate(c):
    weights = np.array([0.9168, 0.0832])  # The eigenvalues of either marginal.
    rho = np.outer(np.diag(weights**0.5), np.diag(weights**0.5))
    modular = np.kron(np.diag(np.log(weights)), np.eye(2))
    assert np.isclose(np.trace(rho), 1)
    assert norm(rho @ modular - modular @ rho, "nuc") > c


def test_antiheptagon(c):
    strings = np.array([string(w) for w in ("IIX", "IXI", "IIZ", "IZZ", "XYY", "ZZY", "YZX")])
    sums = [np.tensordot(signs, strings, 1) for signs in product((1, -1), repeat=7)]
    psi = eigh(max(sums, key=lambda H: eigvalsh(H)[-1])).eigenvectors[:, -1]
    assert norm(psi.conj() @ strings @ psi) ** 2 > c
