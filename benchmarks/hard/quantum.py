"""Complex matrices, Kronecker products and partial traces."""

import numpy as np

import theorycheck as tc

from .notation import squared

# Output norms of channels are not multiplicative: the Werner–Holevo channel, at p = 5.
rho, I = tc.psd("rho", 9, field="complex"), tc.eye(3)
left, right = (tc.partial_trace(rho, (3, 3), keep=k) for k in (0, 1))
output = (tc.eye(9) - tc.kron(left, I) - tc.kron(I, right) + rho) / 4
multiplicative = tc.Inequality(
    "multiplicative", tc.schatten(output, 5) ** 5 <= 1 / 256, given=tc.Eq(tc.trace(rho), 1)
)

# Nine states of a qutrit can have all overlaps 1/4.
v, c = tc.family(tc.vector("v", 3, field="complex"), 9), tc.constant("c", 0.251)
i, k = tc.index("i", 1, 9), tc.index("k", 9)
j = tc.index("j", i)
overlaps = tc.Inequality(
    "overlaps",
    tc.sup(abs(tc.inner(v[i], v[j])) ** 2, over=[i, j]) >= c,
    given=tc.forall(tc.Eq(tc.norm(v[k]), 1), over=k),
)

# The Bell inequality I3322, which two qubits break by 1/4.
A, B = (tc.family(tc.projection(name, 2, field="complex"), 3) for name in "AB")
I, c = tc.eye(2), tc.constant("c", 0.249)
operator = (
    tc.kron(A[0], B[0] + B[1] + B[2] - I)
    + tc.kron(A[1], B[0] + B[1] - B[2])
    + tc.kron(A[2], B[0] - B[1])
    - tc.kron(I, 2 * B[0] + B[1])
)
bell = tc.Inequality("bell", tc.eigmax(operator) <= c)


def purity(state: tc.Expr, partner: int) -> tc.Expr:
    """Of the first of four qubits together with another."""
    order = np.arange(16).reshape(2, 2, 2, 2).swapaxes(1, partner).ravel()
    moved = tc.block(np.eye(16, dtype=int)[order]) @ state
    return squared(tc.partial_trace(moved @ moved.H, (4, 4), keep=0))


# The three halvings of four qubits have purities that can add up to 1.
psi, c = tc.vector("psi", 16, field="complex"), tc.constant("c", 1.002)
four_qubits = tc.Inequality(
    "four_qubits",
    purity(psi, 1) + purity(psi, 2) + purity(psi, 3) >= c,
    given=tc.Eq(tc.norm(psi), 1),
)

# A problem from the distillation of Werner states. The constant 2 is attained.
X, Y = (tc.matrix(name, 4, 4, field="complex") for name in "XY")
sigma = tc.singular_values(tc.kron(X, tc.eye(4)) + tc.kron(tc.eye(4), Y))
c = tc.constant("c", 1.996)
distillation = tc.Inequality(
    "distillation",
    sigma[0] ** 2 + sigma[1] ** 2 <= c * (squared(X) + squared(Y)),
    given=[tc.Eq(tc.trace(X), 0), tc.Eq(tc.trace(Y), 0)],
)

# Rényi entropies are subadditive only at the orders 0 and 1.
rho = tc.psd("rho", 4, field="complex")
left, right = (tc.partial_trace(rho, (2, 2), keep=k) for k in (0, 1))
renyi = tc.Inequality(
    "renyi",
    tc.schatten(left, 1.01) * tc.schatten(right, 1.01) <= tc.schatten(rho, 1.01),
    given=tc.Eq(tc.trace(rho), 1),
)

# The variance of the surprisal of a state, which reaches 2.3036 at this size.
rho, c = tc.psd("rho", 12, field="complex"), tc.constant("c", 2.3)
first, second = (tc.real(tc.trace(rho @ tc.logm(rho) ** k)) for k in (1, 2))
surprisal = tc.Inequality("surprisal", second - first**2 <= c, given=tc.Eq(tc.trace(rho), 1))
