"""Equations as hypotheses"""

from itertools import combinations, product

import numpy as np

import theorycheck as tc

r = tc.dim("r", 4, 8)
u, v, w = (tc.family(tc.vector(name, 4), r) for name in "uvw")
i = tc.index("i", r)
table = np.zeros((4, 4, 4))
for p, q, s in product(range(2), repeat=3):
    table[2 * p + q, 2 * q + s, 2 * p + s] = 1
tc.Inequality(
    "seven_multiplications",
    r >= tc.constant("c", 8),
    given=[tc.Eq(tc.sum(tc.kron(u[i], v[i]) @ w[i].T, over=i), tc.block(table.reshape(16, 4)))],
    note="Strassen multiplies matrices of size 2 with seven products.",
)

n = tc.dim("n", 4, 8)
A, X, b = tc.symmetric("A", n), tc.symmetric("X", n), tc.vector("b", n)
tc.Inequality(
    "gramian_decay",
    tc.eigenvalues(X)[3] <= tc.constant("c", 0.0284) * tc.eigmax(X),
    given=[tc.eigmin(A) >= 1, tc.eigmax(A) <= 100, tc.Eq(A @ X + X @ A, b @ b.T)],
    note="Four well-placed poles, suitably weighted, give a ratio of 0.02856.",
)

n = tc.dim("n", 2, 10)
x, i, k = tc.family(tc.scalar("x", -1, 1), n), tc.index("i", n), tc.index("k", 1, n + 1)
tc.Inequality(
    "equal_weight_quadrature",
    n <= tc.constant("c", 7),
    given=[
        tc.forall(tc.Eq(tc.sum(x[i] ** k, over=i) / n, (1 + (-1) ** k) / (2 * (k + 1))), over=k)
    ],
    note="Chebyshev's rule has no real nodes for n = 8, but it has for n = 9.",
)

sensing = tc.linear_map("A", (2, 2), 4)
y, z, d = tc.vector("y", 2), tc.vector("z", 2), tc.vector("d", 2)
loss = tc.norm(sensing(y @ y.T - z @ z.T)) ** 2
tc.Inequality(
    "spurious_minimum",
    tc.norm(y @ y.T - z @ z.T, "fro") <= tc.norm(z) ** 2 / 2,
    given=[
        tc.rip(sensing, 2, tc.constant("c", 0.505)),
        tc.Eq(tc.grad(loss, y), 0),
        tc.forall(tc.hessian(loss, y, d) >= 0, over=d),
    ],
    note="Spurious local minima appear as soon as the isometry constant reaches 1/2.",
)

n = tc.dim("n", 2, 5)
T = [tc.matrix(name, n, n) for name in "RST"]
squares = T[0] @ T[0] + T[1] @ T[1] + T[2] @ T[2]
tc.Inequality(
    "commuting_contractions",
    tc.norm(squares - 2 * (T[0] @ T[1] + T[0] @ T[2] + T[1] @ T[2])) <= tc.constant("c", 5.17),
    given=[
        *(tc.norm(M) <= 1 for M in T),
        *(tc.Eq(M @ N, N @ M) for M, N in combinations(T, 2)),
    ],
    note="The polynomial is at most 5 on the polydisc, but a nilpotent triple gives 3√3.",
)

n, c = tc.dim("n", 2, 5), tc.constant("c", 1)
P, e = tc.stochastic("P", n, n), tc.vector("e", n, field="complex")
lam = tc.scalar("lambda", field="complex")
polygons = [
    [
        tc.real(lam) * tc.cos(tc.pi * side / m) + tc.imag(lam) * tc.sin(tc.pi * side / m)
        <= c * tc.cos(tc.pi / m)
        for side in range(1, 2 * m, 2)
    ]
    for m in (3, 4, 5)
]
tc.Inequality(
    "doubly_stochastic_spectrum",
    tc.any_of(*polygons),
    given=[
        tc.Eq(P.T @ tc.ones(n, 1), tc.ones(n, 1)),
        tc.Eq(P @ e, lam * e),
        tc.Eq(tc.norm(e), 1),
    ],
    note="The Perfect-Mirsky conjecture fails at size 5, just outside the triangle and pentagon.",
)
