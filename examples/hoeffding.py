"""Hoeffding's inequality for coin flips

A true tail bound, one with a constant that is too bold, and one that leaves its constant open.
Run `theorycheck audit examples/hoeffding.py --out hoeffding-report`.
"""

import theorycheck as tc

n, t, C = tc.integer("n", 1), tc.scalar("t", 0, 1), tc.scalar("C", 0)
c = tc.constant("c", 2)

excess = tc.Statistic(
    tc.Label("mean - p", r"\bar{X}_n - p"),
    lambda rng, size, n, p: rng.binomial(n, p, size) / n - p,
)
GRID = {"n": [1, 10, 100, 1000], "p": [0.1, 0.5], "t": [0.01, 0.02, 0.05, 0.1, 0.2, 0.45]}

hoeffding = tc.TailBound("hoeffding", excess >= t, tc.exp(-c * n * t**2), over=GRID)

too_bold = tc.TailBound(
    "hoeffding.doubled",
    excess >= t,
    tc.exp(-4 * n * t**2),
    over=GRID,
    erratum="The constant 2 in the exponent is the best possible.",
)

root_n = tc.TailOrder(
    "hoeffding.order",
    excess >= C / tc.sqrt(n),
    0.05,
    for_some=C,
    rays=tc.Ray("n", [10**2, 10**4, 10**6, 10**8], p=0.5),
    uses=[hoeffding],
)
