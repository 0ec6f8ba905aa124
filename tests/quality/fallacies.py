"""False claims whose counterexamples hide: at one size, at one scale, or in a thin region"""

from functools import reduce
from itertools import permutations
from operator import matmul

import theorycheck as tc

n = tc.dim("n", 1, 5)
M = tc.matrix("M", n, n)
nuclear_from_five = tc.Inequality(
    "nuclear_from_five",
    tc.norm(M, "nuc") <= 2.236 * tc.norm(M, "fro"),
    erratum="The constant is √n, which passes 2.236 at n = 5.",
)

n, k = tc.dim("n", 2, 3), tc.dim("k", 2, 3)
I = tc.eye(n)
A, B = tc.psd("A", n), tc.psd("B", n)
M, N, F = tc.matrix("M", n, n), tc.matrix("N", n, n), tc.matrix("F", n, k)

reversed_word = tc.Identity(
    "reversed_word",
    tc.trace(M @ M @ N @ N @ M @ N),
    tc.trace(N @ M @ N @ N @ M @ M),
    erratum="A word in two matrices has the trace of its reverse only up to size 2.",
)
one_scale = tc.Inequality(
    "one_scale",
    2.0002e7 * tc.norm(A, "fro") <= tc.trace(A @ A) + 1e14,
    erratum="It fails where the norm is within 1.4% of 1e7.",
)
thin_factor = tc.Inequality(
    "thin_factor",
    tc.norm(F.T @ F - tc.eye(k), "fro") <= 0.0017,
    given=[tc.norm(F.T @ F - tc.eye(k)) <= 0.001],
    erratum="With three columns the Frobenius norm reaches √3/1000.",
)
close_squares = tc.Inequality(
    "close_squares",
    tc.loewner(A @ A, B @ B),
    given=[tc.loewner(I, A), tc.loewner(A, 1.001 * I), tc.loewner(A, B), tc.norm(A - B) <= 1e-4],
    erratum="Squaring is not monotone on any interval.",
)
hillar_johnson = tc.Inequality(
    "hillar_johnson",
    tc.trace(B @ A @ B @ A @ A @ B) >= 0,
    erratum="This word in two definite matrices can have a negative trace from size 3.",
)

n = tc.dim("n", 2, 5)
_factors = [tc.psd(f"A{i}", n) for i in range(5)]
recht_re = tc.Inequality(
    "recht_re",
    tc.norm(sum(reduce(matmul, order) for order in permutations(_factors)) / 120)
    <= tc.norm(sum(_factors) / 5) ** 5,
    erratum="The noncommutative arithmetic-geometric mean conjecture fails for five matrices.",
)


def _shapiro(count):
    x = [tc.scalar(f"x{i}", 0) for i in range(count)]
    return tc.Inequality(
        f"shapiro_{count}",
        count / 2 <= sum(x[i - 2] / (x[i - 1] + x[i]) for i in range(count)),
        erratum="Shapiro's cyclic inequality fails for an even number of terms from 14.",
    )


shapiro = [_shapiro(14), _shapiro(20)]
