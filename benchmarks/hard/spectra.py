"""Spectra, functions of matrices, decompositions and rank."""

from functools import reduce
from operator import matmul

import numpy as np

import theorycheck as tc

from .notation import entries_between, nonnegative, squared

# Koolen and Moulton's bound n(1 + √n)/2 on the energy of a graph, which is attained at this size.
A, c = tc.symmetric("A", 16), tc.constant("c", 39.8)
energy = tc.Inequality(
    "energy",
    tc.norm(A, "nuc") <= c,
    given=[entries_between(0, A, 1, 16, 16), tc.Eq(tc.diag(A), 0)],
)

# The fourth eigenvalue of a graph with loops can pass n/4. The icosahedron has 1 + √5.
A, c = tc.symmetric("A", 12), tc.constant("c", 3.22)
fourth_eigenvalue = tc.Inequality(
    "fourth_eigenvalue", tc.eigenvalues(A)[3] <= c, given=entries_between(0, A, 1, 12, 12)
)


def rate(word: str) -> tc.Expr:
    """How fast the periodic product of these letters grows."""
    whole: tc.Expr = reduce(matmul, (letters[letter] for letter in word))
    return tc.spectral_radius(whole) ** (1 / len(word))


# Products of up to four factors do not determine the joint spectral radius.
letters = {name: tc.matrix(name, 2, 2) for name in "AB"}
short = ("A", "B", "AB", "AAB", "ABB", "AAAB", "AABB", "ABBB")
short_products = tc.Inequality("short_products", rate("AABAB") <= tc.max(*map(rate, short)))


def minkowski(A: tc.Expr, B: tc.Expr) -> tc.Expr:
    return tc.trace((A**2.02 + B**2.02) ** (50 / 101))


# Carlen and Lieb's trace of (Aᵖ + Bᵖ)^(1/p) is convex for p from 1 to 2, and not beyond.
A, B, C = (tc.psd(name, 2) for name in "ABC")
carlen_lieb = tc.Inequality(
    "carlen_lieb", 2 * minkowski((A + B) / 2, C) <= minkowski(A, C) + minkowski(B, C)
)

# FitzGerald and Horn: fractional powers of positive entries stay semidefinite only from n − 2 on.
n, c = tc.dim("n", 1, 5), tc.constant("c", 2.98)
A = tc.psd("A", n)
raised = tc.entrywise(tc.exp, c * tc.entrywise(tc.log, A))
entrywise_power = tc.Inequality("entrywise_power", tc.eigmin((raised + raised.T) / 2) >= 0)

# Truncation can move a matrix away from one of low rank by the golden ratio.
X, Y, c = tc.matrix("X", 14, 12, rank=3), tc.matrix("Y", 14, 12), tc.constant("c", 1.615)
thresholding = tc.Inequality(
    "thresholding", tc.norm(tc.truncate(Y, 3) - X, "fro") <= c * tc.norm(Y - X, "fro")
)

# The last pivot of QR with column pivoting. Kahan's matrix approaches √342 = 18.493.
A, c = tc.matrix("A", 6, 6), tc.constant("c", 18.4)
R = tc.hadamard(tc.block(np.tri(6, dtype=int).T), A)
pivoted_qr = tc.Inequality(
    "pivoted_qr",
    abs(R[5, 5]) <= c * tc.svmin(R),
    given=[squared(R[k:, m]) <= R[k, k] ** 2 for m in range(6) for k in range(m)],
)

# A matrix of rank 3 and any size can be positive on its diagonal and negative elsewhere.
M, i, j = tc.matrix("M", 16, 16, rank=3), tc.index("i", 16), tc.index("j", 16)
signed = tc.hadamard(2 * tc.eye(16) - tc.ones(16, 16), M)
sign_rank = tc.Inequality("sign_rank", tc.inf(signed[i, j], over=[i, j]) <= 0)

# The squared distances of twelve evenly spaced points have a nonnegative factorisation of rank 7.
W, H, c = tc.matrix("W", 12, 7), tc.matrix("H", 7, 12), tc.constant("c", 0.1)
D = tc.block(np.subtract.outer(np.arange(12), np.arange(12)) ** 2)
nonnegative_rank = tc.Inequality(
    "nonnegative_rank",
    tc.norm(D - W @ H, "fro") >= c,
    given=[nonnegative(W, 12, 7), nonnegative(H, 7, 12)],
)

# The rank of a product of semidefinite matrices ignores their order for two factors, not three.
A, B, C = tc.psd("A", 4), tc.psd("B", 4), tc.psd("C", 4)
reordered_rank = tc.Inequality(
    "reordered_rank",
    tc.Eq(tc.rank(A @ B @ C), tc.rank(B @ A @ C)),
    given=[tc.eigmin(B) > 0, tc.Eq(tc.rank(A @ C), 2)],
)
