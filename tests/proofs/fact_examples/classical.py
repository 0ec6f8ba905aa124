import theorycheck as tc
from theorycheck.expr.sizes import Size

n, k = tc.dim("n", 1, 3), tc.dim("k", 1, 2)
c, p = tc.scalar("c"), tc.scalar("p", 0)
H, P, Q = tc.hermitian("H", n), tc.psd("P", n), tc.psd("Q", n)
S, U, I = tc.symmetric("S", n + k), tc.orthonormal("U", n + k, k), tc.eye(n)
A, B = tc.matrix("A", n, k, field="complex"), tc.matrix("B", k, n)

FUNCTIONS = [
    (H @ H.H - c * H + H**3 / 2, H),
    (tc.inv(P + I) - c * I + P.T, P),
    (tc.sqrtm(P) - tc.logm(P + I) + (P + I) ** (p + 0.5), P),
    (tc.expm(-H) - c * I, H),
]
SPECTRAL = ("order", "inverse", "trace", "determinant", "log_determinant")

EXAMPLES = {
    **{f"spectral_{name}": FUNCTIONS for name in SPECTRAL},
    "loewner_heinz": [(P, P + Q, p), (P + I, Q + P + I, 1 / (2 + p))],
    "interlacing": [(S, U, Size(place)) for place in (0, 1)],
    "mixed_product": [(A, B, B, A), (A, H, A.H, A)],
    "kronecker_on_columns": [(A, B, A), (H, A, B)],
}
