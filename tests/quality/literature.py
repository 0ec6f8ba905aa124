"""Twelve claims from the literature of matrix analysis"""

import theorycheck as tc

n = tc.dim("n", 2, 4)
X, Y = tc.matrix("X", n, n), tc.matrix("Y", n, n)
A, B, S, I = tc.psd("A", n), tc.psd("B", n), tc.symmetric("S", n), tc.eye(n)

boettcher_wenzel = tc.Inequality(
    "boettcher_wenzel",
    tc.norm(X @ Y - Y @ X, "fro") ** 2 <= 2 * tc.norm(X, "fro") ** 2 * tc.norm(Y, "fro") ** 2,
)
bmv_coefficient = tc.Inequality(
    "bmv_coefficient",
    -6 * tc.trace(A**2 @ B @ A @ B**2) <= 3 * tc.trace(A**3 @ B**3) + tc.trace((A @ B) ** 3),
)
inverse_order = tc.Inequality(
    "inverse_order",
    tc.loewner(tc.inv(B), tc.inv(A)),
    given=[tc.loewner(0.01 * I, A), tc.loewner(A, B)],
)
trace_lower_bound = tc.Inequality(
    "trace_lower_bound",
    tc.eigmin(B) * tc.trace(S) <= tc.trace(S @ B),
    erratum="It needs S to be semidefinite.",
)
lipschitz_root = tc.Inequality(
    "lipschitz_root",
    tc.norm(A - B, "fro") <= 10000 * tc.norm(A @ A - B @ B, "fro"),
    erratum="It fails at very small scales.",
)
jordan_product_widened = tc.Inequality(
    "jordan_product_widened",
    tc.loewner(0 * I, A @ B + B @ A),
    given=[tc.loewner(I, A), tc.loewner(A, 5.829 * I), tc.loewner(I, B), tc.loewner(B, 5.829 * I)],
    erratum="Strang's sharp condition number is 3 + 2√2.",
)

n, r = tc.dim("n", 3, 4), tc.dim("r", 1, 3)
U, X = tc.matrix("U", n, r), tc.matrix("X", n, r)
aligned_factors = tc.Inequality(
    "aligned_factors",
    tc.norm((U - X) @ (U - X).T, "fro") ** 2 <= 2 * tc.norm(U @ U.T - X @ X.T, "fro") ** 2,
    given=[tc.Eq(U.T @ X, X.T @ U), tc.loewner(0 * tc.eye(r), U.T @ X + X.T @ U)],
)

n = tc.dim("n", 2, 5)
S, E = tc.symmetric("S", n), tc.symmetric("E", n)
weyl = tc.Inequality("weyl", abs(tc.eigmin(S + E) - tc.eigmin(S)) <= tc.norm(E))

n = tc.dim("n", 3, 5)
X, Y = tc.matrix("X", n, n), tc.matrix("Y", n, n)
boettcher_wenzel_shaved = tc.Inequality(
    "boettcher_wenzel_shaved",
    tc.norm(X @ Y - Y @ X, "fro") ** 2 <= 1.9998 * tc.norm(X, "fro") ** 2 * tc.norm(Y, "fro") ** 2,
    erratum="The sharp constant is 2.",
)


def _divergence(X, Y):
    return tc.sqrt(tc.log(tc.det(0.5 * (X + Y))) - 0.5 * tc.log(tc.det(X) * tc.det(Y)))


n = tc.dim("n", 2, 3)
A, B, C = tc.psd("A", n), tc.psd("B", n), tc.psd("C", n)
s_divergence = tc.Inequality(
    "s_divergence",
    _divergence(A, B) <= _divergence(A, C) + _divergence(C, B),
    given=[tc.eigmin(A) >= 0.01, tc.eigmin(B) >= 0.01, tc.eigmin(C) >= 0.01],
)
drury = tc.Inequality(
    "drury",
    tc.norm(A @ A @ B @ A @ B @ B) <= tc.norm(A**3 @ B**3),
    erratum="It fails from size 3.",
)
plevnik = tc.Inequality(
    "plevnik",
    tc.trace(A**4 @ B @ A @ B**4) <= tc.trace(A**5 @ B**5),
    erratum="It fails from size 3.",
)
