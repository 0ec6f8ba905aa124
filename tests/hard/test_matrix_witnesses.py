"""Counterexamples to the hard claims about norms, spectra and quantum states."""

from itertools import combinations, product

import numpy as np
from numpy.linalg import eigh, eigvals, eigvalsh, matrix_power, norm, pinv, svdvals
from scipy.linalg import expm, hadamard

PAULI = np.array([[[0, 1], [1, 0]], [[0, -1j], [1j, 0]], [[1, 0], [0, -1]]])
OMEGA = np.exp(2j * np.pi / 3)


def padded(M, size):
    return np.pad(M, (0, size - len(M)))


def applied(f, H):
    values, vectors = eigh(H)
    return vectors * f(values) @ vectors.T


def line(angle):
    v = np.array([np.cos(angle), np.sin(angle)])
    return np.outer(v, v)


def test_ddvv(c):
    H = np.array([padded(each, 12) for each in PAULI])
    assert sum(norm(A @ B - B @ A) ** 2 for A in H for B in H) > c * norm(H) ** 4


def test_commutator(c):
    A, B = padded(line(0), 48), padded(line(np.pi / 4), 48)
    assert norm(A @ B - B @ A, 2) > c * norm(A, 2) * norm(B, 2)


def test_determinant(c):
    row = [1 if k in (1, 3, 4, 5, 9) else -1 for k in range(11)]
    A = np.pad([np.roll(row, k) for k in range(11)], (1, 0), constant_values=1)
    A[0] *= np.sign(np.linalg.det(A)).astype(int)
    assert np.linalg.det(A) > c * 12**6


def test_dunkl_williams(c):
    x, y = np.array([1, 0.001]), np.array([1, 0])
    angle = norm(x / norm(x, 1) - y / norm(y, 1), 1)
    assert angle * (norm(x, 1) + norm(y, 1)) > c * norm(x - y, 1)


def test_flatness(c):
    x = np.repeat([1, 0], [10, 30])
    assert 40**0.5 * norm(x) > x.sum() + 40 * c * np.ptp(x)


def test_interpolation(c):
    A, x = hadamard(2), np.array([1, 0.42])
    corner = max(norm(A @ [1, 1], 1), norm(A @ [1, -1], 1))
    assert norm(A @ x, 4 / 3) ** 2 > c * corner * norm(A, 2) * norm(x, 4) ** 2


def test_spread(c):
    A = np.ones((18, 18))
    A[12:, 12:] = 0
    assert np.ptp(eigvalsh(A)) > 18 * c


def test_two_largest(c):
    A = np.ones((7, 7))
    A[:2, 5:] = A[5:, :2] = 0
    assert eigvalsh(A)[-2:].sum() > c


def test_power(c):
    shift = np.eye(4, k=1)
    A = (shift + 0.01 * np.eye(4)) @ np.linalg.inv(np.eye(4) + 0.01 * shift)
    assert norm(matrix_power(A, 4), 2) > c * abs(eigvals(A)).max() * norm(A, 2) ** 3


def test_modulus(c):
    A = np.diag([1, -1e-3])
    B = A + 1e-5 * hadamard(2)
    assert norm(applied(abs, A) - applied(abs, B), 2) > c * norm(A - B, 2)


def test_convex_power():
    A, B = (np.diag([1.2, 3.8, 2]) + step * padded(line(np.pi / 4), 3) for step in (0.1, -0.1))
    first, second, middle = (applied(lambda x: x**2.005, M) for M in (A, B, (A + B) / 2))
    assert 1 < eigvalsh([A, B]).min() < eigvalsh([A, B]).max() < 4
    assert eigvalsh((first + second) / 2 - middle)[0] < -1e-9


def test_trotter(c):
    A, B = (padded(0.05 * each, 3) for each in PAULI[:2])
    error = expm(1j * (A + B)) - expm(1j * A) @ expm(1j * B)
    assert norm(error, 2) > c * norm(A @ B - B @ A, 2)


def test_bures(c):
    F, G = padded(line(0), 16), padded(line(0.05), 16)
    assert norm(F - G) > c * np.sqrt(norm(F) ** 2 + norm(G) ** 2 - 2 * norm(F @ G, "nuc"))


def test_double_angle(c):
    A = padded(np.eye(4), 24)
    B = A + 0.01 * (np.eye(24, k=4) + np.eye(24, k=-4)) * padded(np.ones((8, 8)), 24)
    top = eigh(B).eigenvectors[:, -4:]
    assert norm((np.eye(24) - A) @ top @ top.T @ A, 2) > c * norm(A - B, 2)


def test_wedin(c):
    A, B = np.eye(5, 3), np.eye(5, 3)
    B[0, 1] = B[3, 0] = 0.001
    assert norm(pinv(A) - pinv(B), 2) * svdvals(A)[-1] * svdvals(B)[-1] > c * norm(A - B, 2)


def test_submatrix(c):
    angles = np.arange(6) * np.pi / 3
    U = np.c_[np.cos(angles), np.sin(angles)] / 3**0.5
    assert np.allclose(U.T @ U, np.eye(2))
    assert 6 * max(svdvals(rows)[-1] for rows in combinations(U, 2)) ** 2 < c


def test_equiangular(c):
    V = hadamard(16)[:, [0, 1, 2, 4, 8, 15]]
    G = V @ V.T / 6
    assert abs(G - np.eye(16)).max() < c


def test_multiplicative():
    rho = np.outer(np.eye(3), np.eye(3)) / 3  # Both of its marginals are I/3.
    output = (np.eye(9) - 2 * np.eye(9) / 3 + rho) / 4
    assert (eigvalsh(output) ** 5).sum() > 1 / 256


def test_overlaps(c):
    v = np.array([np.roll([0, 1, -(OMEGA**k)], m) for k, m in product(range(3), repeat=2)]) / 2**0.5
    assert abs(v @ v.conj().T - np.eye(9)).max() ** 2 < c


def test_bell(c):
    A, B = ([line(k * np.pi / 6) for k in steps] for steps in ((2, 1, 0), (0, 1, 2)))
    weights = np.array([[1, 1, 1], [1, 1, -1], [1, -1, 0]])
    joint = sum(weights[i, j] * np.kron(A[i], B[j]) for i, j in np.ndindex(3, 3))
    assert eigvalsh(joint - np.kron(A[0], np.eye(2)) - np.kron(np.eye(2), 2 * B[0] + B[1]))[-1] > c


def test_four_qubits(c):
    psi = np.zeros(16, dtype=complex)
    psi[[3, 12, 5, 10, 6, 9]] = OMEGA ** np.repeat([0, 1, 2], 2) / 6**0.5
    halves = [psi.reshape(2, 2, 2, 2).swapaxes(1, k).reshape(4, 4) for k in (1, 2, 3)]
    assert (svdvals(halves) ** 4).sum() < c


def test_distillation(c):
    X = Y = np.diag([1, -1, 0, 0])
    sigma = svdvals(np.kron(X, np.eye(4)) + np.kron(np.eye(4), Y))
    assert norm(sigma[:2]) ** 2 > c * (norm(X) ** 2 + norm(Y) ** 2)


def test_renyi():
    law = np.outer([0.9, 0.1], [0.9, 0.1]) - 0.0004 * np.outer([1, -1], [1, -1])
    rho = np.diag(law.ravel())
    assert norm(law.sum(0), 1.01) * norm(law.sum(1), 1.01) > norm(eigvalsh(rho), 1.01) + 1e-9


def test_surprisal(c):
    rho = np.diag([0.775] + [0.225 / 11] * 11)
    p = eigvalsh(rho)
    assert p @ np.log(p) ** 2 - (p @ np.log(p)) ** 2 > c
