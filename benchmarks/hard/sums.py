"""Families and sums."""

from itertools import combinations, product

import numpy as np

import theorycheck as tc

from .notation import squared

# Carleman's inequality. For 100 terms the best constant is 2.0871.
a, t, c = tc.family(tc.scalar("a", 0), 100), tc.index("t", 100), tc.constant("c", 2.085)
logs = tc.recurrence("s", 0, lambda t, s: s + tc.log(a[t]))
carleman = tc.Inequality(
    "carleman", tc.sum(tc.exp(logs[t + 1] / (t + 1)), over=t) <= c * tc.sum(a[t], over=t)
)

# The peak of the autoconvolution of a function with 20 steps can be as low as 1.5402.
p, c = tc.simplex("p", 20), tc.constant("c", 1.55)
sums = [sum(p[m] * p[k - m] for m in range(20) if 0 <= k - m < 20) for k in range(39)]
autoconvolution = tc.Inequality("autoconvolution", 40 * tc.max(*sums) >= c)

# Landau's inequality on a cycle. The best constant is 2.
y, c = tc.vector("y", 24), tc.constant("c", 1.99)
D = tc.block(np.roll(np.eye(24, dtype=int), 1, axis=1)) - tc.eye(24)
landau = tc.Inequality(
    "landau", tc.norm(D @ y, "inf") ** 2 <= c * tc.norm(y, "inf") * tc.norm(D @ D @ y, "inf")
)

# Turán's problem on power sums of 1 and four complex numbers. They can stay below 0.7807.
z, i = tc.family(tc.scalar("z", field="complex"), 4), tc.index("i", 4)
c = tc.constant("c", 0.783)
peak = tc.max(*(abs(1 + tc.sum(z[i] ** k, over=i)) for k in range(1, 6)))
power_sums = tc.Inequality("power_sums", peak >= c)

# Heilbronn's problem. Six points of a square can span only triangles of area 1/8 or more.
q, i, c = tc.family(tc.vector("q", 2), 6), tc.index("i", 6), tc.constant("c", 0.1245)
areas = [
    abs(tc.det(tc.block([[q[k] - q[m], q[l] - q[m]]]))) / 2 for k, l, m in combinations(range(6), 3)
]
heilbronn = tc.Inequality(
    "heilbronn", tc.min(*areas) <= c, given=tc.forall(tc.norm(q[i], "inf") <= 0.5, over=i)
)

# Thirteen atoms in the Lennard-Jones potential have the least energy −44.3268.
q, i, c = tc.family(tc.vector("q", 3), 13), tc.index("i", 1, 13), tc.constant("c", -44.3)
j = tc.index("j", i)
attraction = 1 / squared(q[i] - q[j]) ** 3
cluster = tc.Inequality("cluster", 4 * tc.sum(attraction**2 - attraction, over=[i, j]) >= c)

# Strassen multiplies 2×2 matrices with seven products.
table = np.zeros((16, 4), dtype=int)
for row, middle, column in product(range(2), repeat=3):
    table[4 * (2 * row + middle) + 2 * middle + column, 2 * row + column] = 1
u, v, w = (tc.family(tc.vector(name, 4), 7) for name in "uvw")
i, c = tc.index("i", 7), tc.constant("c", 0.001)
residual = tc.block(table) - tc.sum(tc.kron(u[i], v[i]) @ w[i].T, over=i)
strassen = tc.Inequality("strassen", squared(residual) >= c)
