"""Spectra, functions of matrices, decompositions and rank."""

import theorycheck as tc

from .notation import between

# The spread of a weighted graph with loops. The best constant is 2/√3.
A, c = tc.symmetric("A", 18), tc.constant("c", 1.153)
spread = tc.Inequality(
    "spread",
    tc.eigmax(A) - tc.eigmin(A) <= 18 * c,
    given=tc.norm(2 * A - tc.ones(18, 18), "max") <= 1,
)

# The sum of its two largest eigenvalues, which reaches 8 at this size.
A, c = tc.symmetric("A", 7), tc.constant("c", 7.99)
two_largest = tc.Inequality(
    "two_largest",
    tc.eigenvalues(A)[0] + tc.eigenvalues(A)[1] <= c,
    given=tc.norm(2 * A - tc.ones(7, 7), "max") <= 1,
)

# The nth power of a matrix of size n. The best constant is n, as the radius tends to 0.
A, c = tc.matrix("A", 4, 4), tc.constant("c", 3.97)
power = tc.Inequality("power", tc.norm(A**4) <= c * tc.spectral_radius(A) * tc.norm(A) ** 3)

# The modulus is not a contraction in the spectral norm. At this size its constant approaches √2.
A, B, c = tc.symmetric("A", 2), tc.symmetric("B", 2), tc.constant("c", 1.41)
modulus = tc.Inequality("modulus", tc.norm(tc.sqrtm(A @ A) - tc.sqrtm(B @ B)) <= c * tc.norm(A - B))

# Powers are operator convex up to the second.
A, B = tc.psd("A", 3), tc.psd("B", 3)
convex_power = tc.Inequality(
    "convex_power",
    tc.loewner(((A + B) / 2) ** 2.005, (A**2.005 + B**2.005) / 2),
    given=[*between(1, A, 4, 3), *between(1, B, 4, 3)],
)

# The error of one Trotter step. The best constant is 1/2, as the step tends to 0.
A, B, c = tc.hermitian("A", 3), tc.hermitian("B", 3), tc.constant("c", 0.4995)
error = tc.expm(1j * (A + B)) - tc.expm(1j * A) @ tc.expm(1j * B)
trotter = tc.Inequality(
    "trotter",
    tc.norm(error) <= c * tc.norm(A @ B - B @ A),
    given=[tc.norm(A) >= 0.05, tc.norm(B) >= 0.05],
)

# The distance between roots, against the Bures distance. The best constant is √2.
F, G, c = tc.psd("F", 16), tc.psd("G", 16), tc.constant("c", 1.41)
bures = tc.Inequality("bures", tc.norm(F - G, "fro") <= c * tc.procrustes(F, G))

# The sin 2θ theorem of Davis and Kahan. The best constant is 1.
A, B, c = tc.symmetric("A", 24), tc.symmetric("B", 24), tc.constant("c", 0.998)
P, Q = tc.eigenspace(A, 4), tc.eigenspace(B, 4)
gap = tc.eigenvalues(A)[3] - tc.eigenvalues(A)[4]
double_angle = tc.Inequality("double_angle", gap * tc.norm(Q @ P - P @ Q @ P) <= c * tc.norm(A - B))

# Wedin's bound for matrices of full column rank. The best constant is √2.
A, B, c = tc.matrix("A", 5, 3), tc.matrix("B", 5, 3), tc.constant("c", 1.41)
change = tc.norm(tc.pinv(A) - tc.pinv(B))
wedin = tc.Inequality("wedin", change * tc.svmin(A) * tc.svmin(B) <= c * tc.norm(A - B))

# Two orthonormal columns of length n have a square submatrix with σ² ≥ 1/n, and no more.
U, c = tc.orthonormal("U", 6, 2), tc.constant("c", 1.005)
i = tc.index("i", 1, 6)
j = tc.index("j", i)
best = tc.sup(tc.svmin(tc.block([[U[i, :]], [U[j, :]]])), over=[i, j])
submatrix = tc.Inequality("submatrix", 6 * best**2 >= c)

# Sixteen lines in six dimensions can meet at the cosine 1/3.
G, i, c = tc.psd("G", 16, rank=6), tc.index("i", 16), tc.constant("c", 0.336)
equiangular = tc.Inequality(
    "equiangular", tc.norm(G - tc.eye(16), "max") >= c, given=tc.forall(tc.Eq(G[i, i], 1), over=i)
)
