"""Distances between quantum states

A state is a complex semidefinite matrix of trace 1.
"""

import theorycheck as tc

m, n = tc.dim("m", 1, 2), tc.dim("n", 1, 3)


def states(size: tc.Expr) -> tuple[tc.Expr, tc.Expr, list[tc.Relation]]:
    rho, sigma = tc.psd("rho", size, field="complex"), tc.psd("sigma", size, field="complex")
    return rho, sigma, [tc.Eq(tc.trace(rho), 1), tc.Eq(tc.trace(sigma), 1)]


# The trace distance and the fidelity bound each other.
rho, sigma, STATES = states(n)
D = tc.named("D", tc.schatten(rho - sigma, 1) / 2)
F = tc.named("F", tc.schatten(tc.sqrtm(rho) @ tc.sqrtm(sigma), 1))

tc.Inequality("fuchs_van_de_graaf", [1 - F <= D, D**2 <= 1 - F**2], given=STATES)

# Discarding a subsystem makes two states harder to tell apart.
rho, sigma, STATES = states(m * 2)
reduced = tc.partial_trace(rho, (m, 2)) - tc.partial_trace(sigma, (m, 2))

tc.Inequality("discarding", tc.schatten(reduced, 1) <= tc.schatten(rho - sigma, 1), given=STATES)
tc.Inequality(
    "discarding.hilbert_schmidt",
    tc.schatten(reduced, 2) <= tc.schatten(rho - sigma, 2),
    given=STATES,
    erratum="Channels contract the trace norm. The Hilbert-Schmidt norm can grow, here by √2.",
)
