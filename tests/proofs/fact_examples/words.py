from fractions import Fraction

import theorycheck as tc
from theorycheck.expr.operands import number

n, k = tc.dim("n", 1, 3), tc.dim("k", 1, 3)
A, B, C, S = tc.psd("A", n), tc.psd("B", n), tc.psd("C", k), tc.symmetric("S", n)
P, R = tc.psd("P", n, field="complex"), tc.psd("R", k, field="complex")
X, Y = tc.matrix("X", n, k), tc.matrix("Y", n, k)
Z, W = tc.matrix("Z", n, k, field="complex"), tc.matrix("W", n, k, field="complex")
I, a = tc.eye(n), tc.scalar("a")

EXAMPLES = {
    "commuting_product": [(A, a * I + A), (P, P @ P), (S + I, I - S), (A, B)],
    "weighted_cauchy_schwarz": [(X, Y, A, C), (Z, W, P, R), (Z, X, I, tc.eye(k)), (X, Y, S, C)],
    "rational_power": [
        (M, number(Fraction(*ratio))) for M in (A, P, S) for ratio in ((1, 2), (-1, 2), (2, 3))
    ],
}
