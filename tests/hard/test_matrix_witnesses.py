"""Counterexamples to the claims on spectra, matrix functions and quantum information."""

from fractions import Fraction
from functools import reduce
from itertools import combinations, permutations, product

import numpy as np
from numpy.linalg import det, eigh, eigvalsh, matrix_power, norm, svd
from scipy.linalg import block_diag, circulant


def worst_for_multiplier(M):
    """An orthogonal matrix whose entrywise product with M has nearly the largest norm."""
    u = v = np.ones(len(M))
    for _ in range(100):
        left, _, right = svd(M * np.outer(u, v))
        Q = left @ right
        left, _, right = svd(M * Q)
        u, v = left[:, 0], right[0]
    return Q


def apply(function, H):
    values, vectors = eigh(H)
    return vectors * function(values) @ vectors.T


def test_triangular_truncation(c):
    A = worst_for_multiplier(np.triu(np.ones((16, 16))))
    assert norm(np.triu(A), 2) > c * norm(A, 2)


def test_graph_spread(c):
    A = 1 - np.eye(14)
    A[9:, 9:] = 0
    assert np.trace(A) == 0
    assert np.abs(A - 0.5).max() <= 0.5
    assert np.ptp(eigvalsh(A)) > c * 14


def test_maximal_determinant(c):
    A = circulant([-1 if k in (0, 1, 3, 9) else 1 for k in range(13)])
    assert np.abs(A).max() <= 1
    assert det(A) > c


def test_complete_pivoting(c):
    S = A = np.array(
        [
            [1, 0.61744, 0.9998, -0.77873, 0.45318],
            [-0.9998, 0.83577, 0.45329, -0.63558, 0.9998],
            [-0.58183, -0.99732, 0.85437, -0.9998, -0.9998],
            [-0.19454, -0.9998, 0.9998, 0.9998, 0.9998],
            [0.45318, -0.9998, -0.9998, -0.9998, 0.9998],
        ]
    )
    for _ in range(4):
        assert np.abs(S).max() <= abs(S[0, 0])
        S = S[1:, 1:] - np.outer(S[1:, 0], S[0, 1:]) / S[0, 0]
    assert abs(S[0, 0]) > c * abs(A[0, 0])


def test_line_packing(c):
    X = np.array([(1, *s) for s in product((1, -1), repeat=5) if np.prod(s) == 1]).T / np.sqrt(6)
    assert X.shape == (6, 16)
    assert np.allclose(norm(X, axis=0), 1)
    assert np.abs(X.T @ X - np.eye(16)).max() < c


def test_kissing_configuration(c):
    X = np.vstack([np.eye(4), -np.eye(4), list(product((0.5, -0.5), repeat=4))]).T
    assert X.shape == (4, 24)
    assert (norm(X, axis=0) == 1).all()
    assert np.tril(X.T @ X, -1).max() < c


def test_best_square_submatrix(c):
    rows = [[1, np.sqrt(2) * np.exp(2j * np.pi * k / 3)] for k in range(3)]
    U = np.array([[np.sqrt(3), 0], *rows]) / np.sqrt(6)
    assert np.allclose(U.conj().T @ U, np.eye(2))
    assert all(norm(U[list(pair)], -2) ** 2 < c / 4 for pair in combinations(range(4), 2))


def test_without_replacement(c):
    A = [np.eye(5) + y + y[:, None] for y in np.eye(5) / 2 - 0.1]
    assert all(eigvalsh(M)[0] > -1e-12 for M in A)
    mean = sum(reduce(np.matmul, order) for order in permutations(A)) / 120
    assert norm(mean, 2) > 1.1 * c * norm(sum(A) / 5, 2) ** 5


def test_word_trace(c):
    P = np.array([[1, 20, 210], [20, 402, 4240], [210, 4240, 44903]], dtype=object)
    Q = np.array([[36501, -3820, 190], [-3820, 401, -20], [190, -20, 1]], dtype=object)
    assert all(eigvalsh(M.astype(float))[0] > 1e-6 for M in (P, Q))
    assert np.trace(Q @ P @ Q @ P @ P @ Q) < c


def test_clustered_word(c):
    edge = np.array([[1, -1], [-1, 1]]) / 2000
    P, Q = block_diag(1, edge), block_diag(edge, 1)
    assert eigvalsh(edge)[0] >= 0
    traces = [
        np.trace(reduce(np.matmul, [P if k in places else Q for k in range(10)]))
        for places in combinations(range(10), 5)
    ]
    assert np.mean(traces) > 1.1 * c * np.trace(matrix_power(P, 5) @ matrix_power(Q, 5))


def test_absolute_value_lipschitz(c):
    d = (-0.25) ** np.arange(12)
    Q = worst_for_multiplier((d[:, None] + d) / (abs(d)[:, None] + abs(d)))
    G = np.diag(d)
    H = G + 1e-9 * (Q + Q.T)
    assert norm(apply(abs, G) - apply(abs, H), 2) > 1.01 * c * norm(G - H, 2)


def test_furuta_exponent(c):
    b, w = Fraction(1, 1000), np.array([10, Fraction(1, 10)])
    Q = np.diag([Fraction(1), b])
    P = Q + np.outer(w, w)
    M = Q @ matrix_power(P, 4) @ Q
    # The small eigenvalue comes from the exact determinant, since floats would lose it.
    large = eigvalsh(M.astype(float))[1]
    small = float(M[0, 0] * M[1, 1] - M[0, 1] ** 2) / large
    slope = (large ** (c / 2) - small ** (c / 2)) / (large - small)
    power = small ** (c / 2) * np.eye(2) + slope * (M.astype(float) - small * np.eye(2))
    scale = np.diag([1, float(b) ** (-1.5 * c)])
    assert eigvalsh(scale @ power @ scale)[0] < 0.99


def test_output_purity(c):
    rho = np.outer(np.eye(3), np.eye(3)) / 3
    blocks = rho.reshape(3, 3, 3, 3)
    first, second = np.einsum("ikjk->ij", blocks), np.einsum("kikj->ij", blocks)
    output = (np.eye(9) - np.kron(first, np.eye(3)) - np.kron(np.eye(3), second) + rho) / 4
    assert np.isclose(np.trace(rho), 1)
    assert norm(eigvalsh(output), 4.8) > 1.0001 * c * 4 ** (1 / 4.8) / 4


def test_three_setting_bell(c):
    def line(p, sign=1):
        u = np.array([np.sqrt(p), sign * np.sqrt(1 - p)])
        return np.outer(u, u)

    tilts = (0.183, 0.064, 0.058, 0.056, 0.051, 0.036)
    B = [block_diag(*(line(p, sign) for p in tilts)) for sign in (1, -1)]
    B.append(block_diag(1, *[line(0.5)] * 5, 0))
    Psi = np.diag([356.0, 399, 400, 372, 338, 303, 267, 231, 195, 158, 120, 78])
    Psi /= norm(Psi)
    partners = [B[0] + B[1] - B[2], B[0] + B[1] + B[2] - np.eye(12), B[1] - B[0]]
    A = [apply(lambda values: values > 0, Psi @ M @ Psi) for M in partners]
    assert all(np.allclose(P @ P, P) and np.allclose(P, P.T) for P in A + B)
    applied = sum(P @ Psi @ M for P, M in zip(A, partners, strict=True)) - Psi @ (B[0] + 2 * B[1])
    assert np.vdot(Psi, applied) > c + 5e-5


def test_five_outcome_bell(c):
    k = np.arange(5)
    bases = [np.exp(2j * np.pi * np.outer(k, k - s / 4) / 5) / np.sqrt(5) for s in (2, 0, 3, 1)]
    U, V = bases[:2], bases[2:]
    assert all(np.allclose(M.conj().T @ M, np.eye(5)) for M in bases)
    less = np.triu(np.ones((5, 5)), 1)
    events = ((1, 1, less), (0, 1, less.T), (0, 0, less), (1, 0, 1 - less))
    form = sum(
        np.einsum("ab,ka,kb,la,lb->kl", event, U[a], V[b].conj(), U[a].conj(), V[b])
        for a, b, event in events
    )
    Psi = np.diag(eigh(form)[1][:, 0])
    assert np.isclose(norm(Psi), 1)
    assert sum(norm(event * (U[a].conj().T @ Psi @ V[b])) ** 2 for a, b, event in events) < c


def test_four_qubit_entropy(c):
    psi = np.zeros(16, complex)
    psi[[3, 5, 6]] = psi[[12, 10, 9]] = np.exp(2j * np.pi * np.arange(3) / 3) / np.sqrt(6)
    assert np.isclose(norm(psi), 1)
    orders = ((0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2))
    spectra = svd([psi.reshape(2, 2, 2, 2).transpose(o).reshape(4, 4) for o in orders])[1] ** 2
    assert -np.sum(spectra * np.log2(spectra)) / 3 > c


def test_unbiased_bases(c):
    rng = np.random.default_rng(0)
    U = np.linalg.qr(rng.normal(size=(4, 6, 6)) + 1j * rng.normal(size=(4, 6, 6)))[0]
    apart = 1 - np.kron(np.eye(4), np.ones((6, 6)))
    for _ in range(600):  # Projected gradient descent.
        frame = np.hstack(U)
        gram = frame.conj().T @ frame
        slope = frame @ (apart * (abs(gram) ** 2 - 1 / 6) * gram)
        left, _, right = svd(U - np.array(np.hsplit(slope, 4)) / 2)
        U = left @ right
    assert all(np.allclose(M.conj().T @ M, np.eye(6)) for M in U)
    assert sum(norm(abs(M.conj().T @ N) ** 2 - 1 / 6) ** 2 for M, N in combinations(U, 2)) < c


def test_kronecker_sum(c):
    X, Y = np.diag([3, -1, -1, -1]), np.diag([1, 1, -1, -1])
    assert np.trace(X) == np.trace(Y) == 0
    sigma = svd(np.kron(X, np.eye(4)) + np.kron(np.eye(4), Y))[1]
    assert sigma[0] ** 2 + sigma[1] ** 2 > c * (norm(X) ** 2 + norm(Y) ** 2)


def test_symmetric_kronecker(c):
    G = np.diag([-6587, 2567, 6612, -2510])
    H = np.array(
        [
            [-522, -1932, 2276, -862],
            [-1932, 20, 881, -5949],
            [2276, 881, 615, -1961],
            [-862, -5949, -1961, -24],
        ]
    )
    assert (H == H.T).all()
    swap = np.eye(16).reshape(4, 4, 16).transpose(1, 0, 2).reshape(16, 16)
    odd, even = (eigvalsh(S.T @ np.kron(G, H) @ S)[0] for S in np.hsplit(eigh(swap)[1], [6]))
    assert even > odd + c * norm(G) * norm(H)
