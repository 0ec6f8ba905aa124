"""False claims that use every variable, operation and certificate of release 0.1.0.

That release wrote the results.json beside this file. Neither file is ever to change.
"""

from fractions import Fraction

import theorycheck as tc

n, k = tc.dim("n", 2, 3), tc.dim("k", 1, 2)
x, eta, t = tc.scalar("x"), tc.scalar("eta", 0.07, 1 / 3), tc.integer("t", 1, 100)
F, Q = tc.matrix("F", n, k), tc.orthonormal("Q", n, k)
S, A, D = tc.symmetric("S", n), tc.psd("A", n), tc.diagonal("D_S", n)
U, V = tc.basis(U=k, V=n - k)
c, rho = tc.constant("c", 2), tc.constant("rho", Fraction(1, 7), inline=True)
E = tc.named("E", A - F @ F.T)
g, v = tc.scalar("g"), tc.matrix("v", k, 1)
normal = tc.Statistic(
    "g", lambda rng, size: rng.standard_normal(size), tail=lambda f, x: f.erfc(x / f.sqrt(2)) / 2
)
s = tc.scalar("s", 0)
FALSE = {"erratum": "False on purpose."}

claims = [
    tc.Inequality("arithmetic", -x + eta * x**2 / (1 + eta**-2) < abs(x) - t, **FALSE),
    tc.Inequality(
        "functions",
        tc.sqrt(eta) + tc.log(t) + tc.exp(eta) <= tc.min(tc.floor(x), 3) + tc.max(x, eta),
        given=[x > -5],
        **FALSE,
    ),
    tc.Inequality("sizes", (n - k) * eta**k >= n + 1, given=[k < n], **FALSE),
    tc.Inequality("norms", tc.norm(F, "nuc") + tc.svmin(F) <= tc.norm(F, "fro"), **FALSE),
    tc.Inequality("spectrum", tc.eigmax(S) + tc.det(D) <= tc.eigmin(A) + tc.inner(S, D), **FALSE),
    tc.Inequality("inverse", tc.trace(tc.inv(A + tc.eye(n))) >= tc.trace(A**k) + n, **FALSE),
    tc.Inequality("frames", tc.norm(Q.T @ U) + tc.norm(V.T @ Q) <= 0.9, given=[k < n], **FALSE),
    tc.Inequality(
        "blocks",
        tc.loewner(0, tc.block([[A, F], [F.T, tc.zeros(k, k)]])),
        given=tc.Region("Small", [tc.norm(F) <= 1, tc.loewner(A, tc.eye(n))], note="A note."),
        **FALSE,
    ),
    tc.Inequality("data", tc.norm(tc.block([[1.5, 0], [0.25, 2]]) * x) <= abs(x), **FALSE),
    tc.Inequality("named", tc.chain(0, "<=", tc.norm(E), "<=", c * tc.norm(A) + rho), **FALSE),
    tc.Inequality("scalar_product", v.T @ v <= 1, given=[tc.Eq(tc.trace(S), 0)], **FALSE),
    tc.Identity("gradient", tc.grad(tc.norm(E, "fro") ** 2, F), -2 * E @ F, **FALSE),
    tc.Identity("commuting", A @ S, S @ A, **FALSE),
    tc.Moment("moment", lambda E: E((x * g) ** 2) <= c, laws={g: tc.Law()}, **FALSE),
    tc.Moment(
        "matrix_moment",
        lambda E: tc.Eq(E(tc.trace(v @ v.T) ** 2), k * (k + 2)),
        laws={v: tc.Law(["gaussian", "uniform"])},
        **FALSE,
    ),
    tc.TailBound(
        "tail", normal > s, tc.min(1, tc.exp(-0.255 * c * s**2)), over={"s": [1, 30]}, **FALSE
    ),
]
