"""Standard lemmas of low-rank recovery

Four tools of most papers on the subject, and beside three of them a slip that is easy to make.
"""

import theorycheck as tc

m, n, r = tc.dim("m", 1, 4), tc.dim("n", 1, 4), tc.dim("r", 1, 3)


def fro(matrix: tc.Expr) -> tc.Expr:
    return tc.norm(matrix, "fro")


# Factors are close, up to a rotation, when their products are.
F, G = tc.matrix("F", n, r), tc.matrix("G", n, r)
sigma_r = tc.singular_values(G)[r - 1]

tc.Inequality(
    "procrustes",
    tc.procrustes(F, G) ** 2 <= fro(F @ F.T - G @ G.T) ** 2 / (2 * (tc.sqrt(2) - 1) * sigma_r**2),
)

# An eigenspace moves by little when its eigenvalues stand apart from the rest.
A, H = tc.symmetric("A", n), tc.symmetric("H", n)
delta = tc.named("delta", tc.eigenvalues(A)[r - 1] - tc.eigenvalues(A)[r])
sine = tc.norm(tc.eigenspace(A + H, r) - tc.eigenspace(A, r))

tc.Inequality("davis_kahan", sine <= 2 * tc.norm(H) / delta)
tc.Inequality(
    "davis_kahan.one_gap",
    sine <= tc.norm(H) / delta,
    erratum="The constant is 1 for the gap between the spectra of A and A + H, not that within A.",
)

# Truncating the SVD of a noisy matrix of rank r.
M, E = tc.matrix("M", m, n, rank=r), tc.matrix("E", m, n)
error = tc.truncate(M + E, r) - M

tc.Inequality(
    "truncation", [tc.norm(error) <= 2 * tc.norm(E), fro(error) <= 2 * tc.sqrt(2 * r) * tc.norm(E)]
)
tc.Inequality(
    "truncation.nonexpansive",
    fro(error) <= fro(E),
    erratum="The matrices of rank r are not a convex set, so projecting on them can stretch.",
)

# A step of scaled gradient descent lowers the loss, however ill-conditioned the factors are.
L, R, eta = tc.matrix("L", m, r), tc.matrix("R", n, r), tc.scalar("eta", 0, 2)


def loss(left: tc.Expr, right: tc.Expr) -> tc.Expr:
    return fro(left @ right.T - M) ** 2 / 2


f = tc.named("f", loss(L, R))
L_1 = tc.named("L_1", L - eta * tc.grad(f, L) @ tc.inv(R.T @ R))
R_1 = tc.named("R_1", R - eta * tc.grad(f, R) @ tc.inv(L.T @ L))

tc.Inequality("scaled_step", loss(L_1, R) <= f, given=[r <= n])
tc.Inequality(
    "scaled_step.both",
    loss(L_1, R_1) <= f,
    given=[r <= m, r <= n, eta <= 1 / 2],
    erratum="Moving both factors at once adds a term in η², which is small only near a solution.",
)
