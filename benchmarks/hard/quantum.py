"""Complex matrices, Kronecker products and partial traces."""

from functools import reduce

import theorycheck as tc

from .notation import squared


def blocks(rho: tc.Expr, m: int, n: int) -> list[list[tc.Expr]]:
    """The m² blocks of size n."""
    return [[rho[i * n : i * n + n, j * n : j * n + n] for j in range(m)] for i in range(m)]


def transposed(rho: tc.Expr, m: int, n: int) -> tc.Expr:
    """The partial transpose of a state, written so that it is evidently Hermitian."""
    M = tc.block([[each.T for each in row] for row in blocks(rho, m, n)])
    return (M + M.H) / 2


# A state with a positive partial transpose can have a realignment of trace norm 3/2 at this size.
rho, c = tc.psd("rho", 16, field="complex"), tc.constant("c", 1.49)
realigned = tc.block([[tc.vec(each) for row in blocks(rho, 4, 4) for each in row]])
realignment = tc.Inequality(
    "realignment",
    tc.norm(realigned, "nuc") <= c,
    given=[tc.Eq(tc.trace(rho), 1), tc.loewner(0, transposed(rho, 4, 4))],
)

# The partial transpose of two qutrits can have four negative eigenvalues, all below −0.0608.
rho, c = tc.psd("rho", 9, field="complex"), tc.constant("c", -0.0605)
negative_eigenvalues = tc.Inequality(
    "negative_eigenvalues",
    tc.eigenvalues(transposed(rho, 3, 3))[5] >= c,
    given=tc.Eq(tc.trace(rho), 1),
)

# Gurvits and Barnum's ball of separable states ends at the purity 1/(d − 1).
rho, c = tc.psd("rho", 12, field="complex"), tc.constant("c", 1.002)
separable_ball = tc.Inequality(
    "separable_ball",
    tc.loewner(0, transposed(rho, 3, 4)),
    given=[tc.Eq(tc.trace(rho), 1), 11 * squared(rho) <= c],
)


def skew(state: tc.Expr, observable: tc.Expr) -> tc.Expr:
    return squared(tc.sqrtm(state) @ observable - observable @ tc.sqrtm(state))


# Wigner and Yanase conjectured that skew information is superadditive. Hansen refuted it.
rho, I = tc.psd("rho", 4, field="complex"), tc.eye(2)
K, L = tc.hermitian("K", 2), tc.hermitian("L", 2)
left, right = (tc.partial_trace(rho, (2, 2), keep=k) for k in (0, 1))
skew_information = tc.Inequality(
    "skew_information",
    skew(left, K) + skew(right, L) <= skew(rho, tc.kron(K, I) + tc.kron(I, L)),
    given=tc.Eq(tc.trace(rho), 1),
)

# A Hamiltonian of norm 1 can entangle two qubits at the rate 1.3255, in nats.
modular, c = tc.kron(tc.logm(left), I), tc.constant("c", 1.322)
entangling_rate = tc.Inequality(
    "entangling_rate",
    tc.norm(rho @ modular - modular @ rho, "nuc") <= c,
    given=tc.Eq(tc.trace(rho), 1),
)

# No three of these observables commute, yet their squared means can add to (9 + 4√2)/7 = 2.0938.
X, Z = tc.block([[0, 1], [1, 0]]), tc.block([[1, 0], [0, -1]])
pauli = {"I": I, "X": X, "Y": 1j * X @ Z, "Z": Z}
psi, c = tc.vector("psi", 8, field="complex"), tc.constant("c", 2.09)
means = [
    tc.inner(psi, reduce(tc.kron, (pauli[letter] for letter in word)) @ psi)
    for word in ("IIX", "IXI", "IIZ", "IZZ", "XYY", "ZZY", "YZX")
]
antiheptagon = tc.Inequality(
    "antiheptagon", sum(abs(mean) ** 2 for mean in means) <= c, given=tc.Eq(tc.norm(psi), 1)
)
