from fractions import Fraction

import theorycheck as tc
from theorycheck.expr.operands import number

n, k = tc.dim("n", 1, 3), tc.dim("k", 1, 3)
A, B, C, S = tc.psd("A", n), tc.psd("B", n), tc.psd("C", k), tc.symmetric("S", n)
P, R = tc.psd("P", n, field="complex"), tc.psd("R", k, field="complex")
X, Y = tc.matrix("X", n, k), tc.matrix("Y", n, k)
Z, W = tc.matrix("Z", n, k, field="complex"), tc.matrix("W", n, k, field="complex")
I, a = tc.eye(n), tc.scalar("a")

M, N, K = tc.matrix("M", n, n), tc.matrix("N", n, n, field="complex"), tc.matrix("K", k, k)
x = tc.vector("x", n)

EXAMPLES = {
    "plain_determinant": [(I,), (x.T @ A @ x,), (N,)],
    "determinant_of_update": [(M, X, Y.T), (N, Z, W.H), (I, X, Y.T), (A, x, x.T)],
    "determinant_of_blocks": [
        (*blocks, second)
        for blocks in ((M, X, Y.T, K), (N, Z, W.H, R), (I, x, x.T, a * tc.eye(1)))
        for second in (0, 1)
    ],
    "determinant_is_positive": [(A + I, a), (P + a * I, a), (S, a)],
    "logdet_below_tangent": [(A, B), (P, A), (I, A), (P, I), (A, S), (S, A)],
    "commuting_product": [(A, a * I + A), (P, P @ P), (S + I, I - S), (A, B)],
    "weighted_cauchy_schwarz": [(X, Y, A, C), (Z, W, P, R), (Z, X, I, tc.eye(k)), (X, Y, S, C)],
    "equal_roots": [(A, a * A), (tc.sqrtm(P @ P), P), (S, -S)],
    "rational_power": [
        (H, number(Fraction(*ratio))) for H in (A, P, S) for ratio in ((1, 2), (-1, 2), (2, 3))
    ],
}
