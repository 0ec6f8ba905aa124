"""True claims that attain equality, behind hypotheses of several kinds"""

import theorycheck as tc

n, k = tc.dim("n", 2, 4), tc.dim("k", 1, 3)
I = tc.eye(n)
A, B, S = tc.psd("A", n), tc.psd("B", n), tc.symmetric("S", n)
M, N, U = tc.matrix("M", n, n), tc.matrix("N", n, n), tc.orthonormal("U", n, k)

hoelder = tc.Inequality("hoelder", tc.inner(M, N) <= tc.norm(M) * tc.norm(N, "nuc"))
powers_stoermer = tc.Inequality(
    "powers_stoermer", tc.norm(A - B, "fro") ** 2 <= tc.norm(A @ A - B @ B, "nuc")
)
poincare = tc.Inequality("poincare", tc.eigmin(S) <= tc.eigmin(U.T @ S @ U))
commuting_squares = tc.Inequality(
    "commuting_squares",
    tc.loewner(A @ A, B @ B),
    given=[tc.loewner(A, B), tc.Eq(A @ B, B @ A)],
)

_whole = tc.block([[A, M], [M.T, B]])
fischer = tc.Inequality(
    "fischer", tc.det(_whole) <= tc.det(A) * tc.det(B), given=[tc.loewner(0, _whole)]
)

mu, L, eta = tc.scalar("mu", 0), tc.scalar("L", 0), tc.scalar("eta", 0)
contraction = tc.Inequality(
    "contraction",
    tc.norm(I - eta * A) <= 1 - eta * mu,
    given=[tc.loewner(mu * I, A), tc.loewner(A, L * I), eta * (mu + L) <= 2],
)

F = tc.matrix("F", n, k)
thin_shell = tc.Inequality(
    "thin_shell",
    tc.svmin(F) ** 2 >= 0.999,
    given=[tc.norm(F.T @ F - tc.eye(k)) <= 0.001, k <= n],
)
