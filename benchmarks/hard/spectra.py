"""Norms, spectra, determinants and frames"""

import numpy as np

import theorycheck as tc

A = tc.matrix("A", 16, 16)
tc.Inequality(
    "triangular_truncation",
    tc.norm(tc.hadamard(tc.block(np.triu(np.ones((16, 16)))), A))
    <= tc.constant("c", 1.698) * tc.norm(A),
    note="Taking the upper triangle has norm 1.7045 at this size.",
)

n = tc.dim("n", 2, 14)
A = tc.symmetric("A", n)
tc.Inequality(
    "graph_spread",
    tc.eigmax(A) - tc.eigmin(A) <= tc.constant("c", 1.112) * n,
    given=[tc.norm(A - tc.ones(n, n) / 2, "max") <= 0.5, tc.Eq(tc.trace(A), 0)],
    note="A clique of 9 joined to 5 independent vertices has spread 1.1157 n.",
)

A = tc.matrix("A", 13, 13)
tc.Inequality(
    "maximal_determinant",
    tc.det(A) <= tc.constant("c", 14_800_000),
    given=[tc.norm(A, "max") <= 1],
    note="The projective plane of order 3 attains Barba's bound, 14,929,920.",
)

A = tc.matrix("A", 5, 5)
S, pivoted = A, []
for _ in range(4):
    pivoted.append(tc.norm(S, "max") <= abs(S[0, 0]))
    S = S[1:, 1:] - S[1:, :1] @ S[:1, 1:] / S[0, 0]
tc.Inequality(
    "complete_pivoting",
    abs(S[0, 0]) <= tc.constant("c", 4.1) * abs(A[0, 0]),
    given=pivoted,
    note="The growth factor at size 5 reaches 4.13.",
)

X = tc.matrix("X", 6, 16)
tc.Inequality(
    "line_packing",
    tc.norm(X.T @ X - tc.eye(16), "max") >= tc.constant("c", 0.335),
    given=[tc.Eq(tc.diag(X.T @ X), tc.ones(16, 1))],
    note="Six dimensions hold 16 equiangular lines, with coherence 1/3.",
)

X, i = tc.matrix("X", 4, 24), tc.index("i", 1, 24)
j = tc.index("j", i)
tc.Inequality(
    "kissing_configuration",
    tc.sup((X.T @ X)[i, j], over=[i, j]) >= tc.constant("c", 0.503),
    given=[tc.Eq(tc.diag(X.T @ X), tc.ones(24, 1))],
    note="No two vertices of the 24-cell have an inner product above 1/2.",
)

n = tc.dim("n", 3, 6)
U, i = tc.orthonormal("U", n, 2, field="complex"), tc.index("i", 1, n)
j = tc.index("j", i)
tc.Inequality(
    "best_square_submatrix",
    tc.exists(
        tc.svmin(tc.block([[U[i, :]], [U[j, :]]])) ** 2 >= tc.constant("c", 0.85) / n, over=[i, j]
    ),
    note="Four equiangular complex rows give only 2 - 2/√3 = 0.8453.",
)
