"""Claims that hold at their declared sizes and fail at larger ones. None has a proof."""

import theorycheck as tc
from theorycheck import Eq, det, loewner, norm, trace

from .chapter import fro, nuc

n, one, T = tc.dim("n", 1, 2), tc.dim("d", 1, 1), tc.dim("T", 1, 3)
M, N, A = tc.matrix("M", n, n), tc.matrix("N", n, n), tc.psd("A", n)
F, G, C, D = tc.matrix("F", one, one), tc.matrix("G", one, one), tc.psd("C", one), tc.psd("D", one)
x, t, a = tc.vector("x", n), tc.index("t", T), tc.family(tc.scalar("a"), T)

_statements = {
    "size": (n <= 2, []),
    "frobenius": (fro(M) ** 2 <= 2 * norm(M) ** 2, []),
    "nuclear": (nuc(M) <= 2 * norm(M), []),
    "trace": (trace(A) <= 2 * tc.eigmax(A), []),
    "trace_of_identity": (trace(tc.eye(n)) <= 2, []),
    "extreme_eigenvalues": (trace(A) <= tc.eigmax(A) + tc.eigmin(A), []),
    "one_norm": (norm(x, 1) <= 2 * norm(x, "inf"), []),
    "determinant": (det(2 * A) <= 4 * det(A), []),
    "commutator_squared": (Eq((M @ N - N @ M) ** 2 @ M, M @ (M @ N - N @ M) ** 2), []),
    "commuting": (Eq(F @ G, G @ F), []),
    "symmetric": (Eq(F.T, F), []),
    "multiplicative": (Eq(norm(F @ G), norm(F) * norm(G)), []),
    "squares": (loewner(C @ C, D @ D), [loewner(C, D)]),
    "count": (tc.sum(a[t], over=t) ** 2 <= 3 * tc.sum(a[t] ** 2, over=t), []),
    "harmonic": (tc.sum(1 / (t + 1), over=t) <= 2, []),
}
claims = [
    tc.Inequality(f"small.{id}", conclusion, given=given)
    for id, (conclusion, given) in _statements.items()
]
