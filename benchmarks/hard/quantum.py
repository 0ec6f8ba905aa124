"""Complex matrices, Kronecker products and quantum information"""

from itertools import combinations

import numpy as np

import theorycheck as tc

rho = tc.psd("rho", 9, field="complex")
output = (
    tc.eye(9)
    - tc.kron(tc.partial_trace(rho, (3, 3), keep=0), tc.eye(3))
    - tc.kron(tc.eye(3), tc.partial_trace(rho, (3, 3), keep=1))
    + rho
) / 4
tc.Inequality(
    "output_purity",
    tc.schatten(output, 4.8) <= tc.constant("c", 1) * tc.exp(tc.log(4) / 4.8) / 4,
    given=[tc.Eq(tc.trace(rho), 1)],
    note="The Werner-Holevo channel's largest output p-norm is not multiplicative past p = 4.79.",
)

n = tc.dim("n", 2, 12)
A, B = tc.family(tc.projection("A", n), 3), tc.family(tc.projection("B", n), 3)
Psi = tc.matrix("Psi", n, n)
applied = (
    A[0] @ Psi @ (B[0] + B[1] - B[2])
    + A[1] @ Psi @ (B[0] + B[1] + B[2])
    + A[2] @ Psi @ (B[1] - B[0])
    - A[1] @ Psi
    - Psi @ (B[0] + 2 * B[1])
)
tc.Inequality(
    "three_setting_bell",
    tc.inner(Psi, applied) <= tc.constant("c", 0.25),
    given=[tc.Eq(tc.norm(Psi, "fro"), 1)],
    note="Qubits give 1/4 in the I3322 inequality, and local dimension 12 gives 0.25006.",
)

U = tc.family(tc.orthonormal("U", 5, 5, field="complex"), 2)
V = tc.family(tc.orthonormal("V", 5, 5, field="complex"), 2)
Psi = tc.matrix("Psi", 5, 5, field="complex")
less = np.triu(np.ones((5, 5)), 1)
chances = [
    tc.norm(tc.hadamard(tc.block(event), U[a].H @ Psi @ V[b]), "fro") ** 2
    for a, b, event in ((1, 1, less), (0, 1, less.T), (0, 0, less), (1, 0, 1 - less))
]
tc.Inequality(
    "five_outcome_bell",
    sum(chances[1:], chances[0]) >= tc.constant("c", 0.596),
    given=[tc.Eq(tc.norm(Psi, "fro"), 1)],
    note="Fourier bases and a state that is not maximally entangled give 0.5937.",
)

psi = tc.vector("psi", 16, field="complex")
entropies = []
for order in ((0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2)):
    moved = tc.block(np.eye(16)[np.arange(16).reshape(2, 2, 2, 2).transpose(order).ravel()]) @ psi
    spectrum = tc.eigenvalues(tc.partial_trace(moved @ moved.H, (4, 4), keep=0))
    entropies.append(-tc.inner(spectrum, tc.entrywise(tc.log, spectrum)) / tc.log(2))
tc.Inequality(
    "four_qubit_entropy",
    sum(entropies[1:], entropies[0]) / 3 <= tc.constant("c", 1.79),
    given=[tc.Eq(tc.norm(psi), 1)],
    note="The Higuchi-Sudbery state has 1.7925 bits across each balanced cut.",
)

U = tc.family(tc.orthonormal("U", 6, 6, field="complex"), 4)
overlaps = [U[a].H @ U[b] for a, b in combinations(range(4), 2)]
biases = [tc.norm(tc.hadamard(tc.conj(Z), Z) - tc.ones(6, 6) / 6, "fro") ** 2 for Z in overlaps]
tc.Inequality(
    "unbiased_bases",
    sum(biases[1:], biases[0]) >= tc.constant("c", 0.0515),
    note="Four bases in dimension 6 come within 0.05125 of being mutually unbiased.",
)

X, Y = tc.matrix("X", 4, 4, field="complex"), tc.matrix("Y", 4, 4, field="complex")
sigma = tc.singular_values(tc.kron(X, tc.eye(4)) + tc.kron(tc.eye(4), Y))
tc.Inequality(
    "kronecker_sum",
    sigma[0] ** 2 + sigma[1] ** 2
    <= tc.constant("c", 1.99) * (tc.norm(X, "fro") ** 2 + tc.norm(Y, "fro") ** 2),
    given=[tc.Eq(tc.trace(X), 0), tc.Eq(tc.trace(Y), 0)],
    note="A diagonal pair attains 2, the constant in the distillability problem.",
)

G, H = tc.symmetric("G", 4), tc.symmetric("H", 4)
units = np.eye(16).reshape(4, 4, 16)
pairs = list(combinations(range(4), 2))
even = [(units[a, b] + units[b, a]) * np.sqrt(0.5) for a, b in pairs]
odd = [(units[a, b] - units[b, a]) * np.sqrt(0.5) for a, b in pairs]
S = tc.block(np.column_stack(even + [units[a, a] for a in range(4)]))
W = tc.block(np.column_stack(odd))
tc.Inequality(
    "symmetric_kronecker",
    tc.eigmin(S.T @ tc.kron(G, H) @ S)
    <= tc.eigmin(W.T @ tc.kron(G, H) @ W)
    + tc.constant("c", 0.0276) * tc.norm(G, "fro") * tc.norm(H, "fro"),
    note="The least eigenvector of G ⊗ H + H ⊗ G can be skew, by a gap of 0.02787.",
)
