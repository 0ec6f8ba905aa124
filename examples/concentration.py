"""The inequalities of Hoeffding and Bernstein, for every bounded law

Each as textbooks print it, and with a slip that a small table of atoms refutes.
Run `theorycheck audit examples/concentration.py --out concentration-report`.
"""

import theorycheck as tc

n, t, M = tc.dim("n", 1, 100), tc.scalar("t", 0), tc.scalar("M", 0)
i = tc.index("i", n)

U = tc.random(tc.scalar("U", 0, 1))
excess = tc.sum(tc.copies(U, n)[i], over=i) / n - tc.E(U)

hoeffding = tc.Inequality("hoeffding.laws", tc.P(excess >= t) <= tc.exp(-2 * n * t**2))

both_sides = tc.Inequality(
    "hoeffding.two_sided",
    tc.P(abs(excess) >= t) <= tc.exp(-2 * n * t**2),
    erratum="Two tails need a factor of 2.",
)

X = tc.family(tc.random(tc.scalar("X")), n)
tail = tc.P(tc.sum(X[i], over=i) >= t)
variance = tc.named("v", tc.sum(tc.E(X[i] ** 2), over=i))
BOUNDED = tc.forall([tc.Eq(tc.E(X[i]), 0), abs(X[i]) <= M], over=i)

bernstein = tc.Inequality(
    "bernstein", tail <= tc.exp(-(t**2) / 2 / (variance + M * t / 3)), given=BOUNDED
)

gaussian_tail = tc.Inequality(
    "bernstein.gaussian",
    tail <= tc.exp(-(t**2) / (2 * variance)),
    given=BOUNDED,
    erratum="A rare, large value has a heavier tail than its variance suggests.",
)
