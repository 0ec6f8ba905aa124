"""Variational characterisations and restricted isometry

Lemmas that run over a variable, and beside most of them a slip that is easy to make.
"""

import theorycheck as tc

n, k = tc.dim("n", 1, 3), tc.dim("k", 1, 2)


def fro(matrix: tc.Expr) -> tc.Expr:
    return tc.norm(matrix, "fro")


# The largest trace of a compression is the sum of the top eigenvalues.
H, U, i = tc.symmetric("H", n), tc.orthonormal("U", n, k), tc.index("i", k)
compressed = tc.sup(tc.trace(U.T @ H @ U), over=U)

tc.Identity("ky_fan", compressed, tc.sum(tc.eigenvalues(H)[i], over=i))
tc.Identity(
    "ky_fan.singular",
    compressed,
    tc.sum(tc.singular_values(H)[i], over=i),
    erratum="Singular values lose the signs of the eigenvalues.",
)

# The conjugate of the exponential.
s, t = tc.scalar("s"), tc.scalar("t")
conjugate = tc.sup(s * t - tc.exp(t), over=t)

tc.Identity("conjugate", conjugate, s * tc.log(s) - s, given=[s > 0])
tc.Inequality(
    "conjugate.entropy",
    conjugate >= s * tc.log(s),
    given=[s > 0],
    erratum="The term −s is missing.",
)

# A restricted isometry nearly keeps the inner products of matrices of low rank.
A, delta = tc.linear_map("A", (n, n), tc.dim("m", 1, 9)), tc.scalar("delta", 0, 1)
X, Y = tc.matrix("X", n, n, rank=k), tc.matrix("Y", n, n, rank=k)
kept = abs(tc.inner(A(X), A(Y)) - tc.inner(X, Y)) <= delta * fro(X) * fro(Y)

tc.Inequality("inner_products", kept, given=[tc.rip(A, 2 * k, delta)])
tc.Inequality(
    "inner_products.same_rank",
    kept,
    given=[tc.rip(A, k, delta)],
    erratum="The proof applies the property to X ± Y, whose rank may be 2k.",
)
