"""Sums and families of numbers, points and probabilities"""

from itertools import combinations, product

import numpy as np

import theorycheck as tc

a = tc.simplex("a", 20)
rows = [[a[k] * a[s - k] for k in range(20) if 0 <= s - k < 20] for s in range(39)]
tc.Inequality(
    "autoconvolution",
    40 * tc.max(*(sum(row[1:], row[0]) for row in rows)) >= tc.constant("c", 1.54),
    note="An irregular density with 20 steps has an autoconvolution that peaks at 1.534.",
)

x, y = tc.family(tc.scalar("x", 0, 1), 8), tc.family(tc.scalar("y", 0, 1), 8)
areas = [
    abs((x[q] - x[p]) * (y[r] - y[p]) - (x[r] - x[p]) * (y[q] - y[p])) / 2
    for p, q, r in combinations(range(8), 3)
]
tc.Inequality(
    "smallest_triangle",
    tc.min(*areas) <= tc.constant("c", 0.072),
    note="Heilbronn's problem for 8 points in a square has the value (√13 - 1)/36 = 0.07238.",
)

z, i = tc.family(tc.scalar("z", field="complex"), 7), tc.index("i", 7)
tc.Inequality(
    "power_sums",
    tc.max(*(abs(1 + tc.sum(z[i] ** k, over=i)) for k in range(1, 9))) >= tc.constant("c", 0.755),
    note="In Turán's problem, the first 8 power sums can all be below 0.753.",
)

n = tc.dim("n", 1, 3)
u, v, w = tc.vector("u", n), tc.vector("v", n), tc.vector("w", n)
tc.Inequality(
    "hlawka",
    tc.norm(u + v, 2.72) + tc.norm(v + w, 2.72) + tc.norm(w + u, 2.72)
    <= tc.constant("c", 1)
    * (tc.norm(u, 2.72) + tc.norm(v, 2.72) + tc.norm(w, 2.72) + tc.norm(u + v + w, 2.72)),
    note="Three vertices of a cube break it once p is above log 3 / log 1.5 = 2.7095.",
)

law = tc.simplex("p", 16)


def entropy(*bits: int) -> tc.Expr:
    """The joint entropy of some of the four bits whose law is p."""
    outcomes = np.array(list(product((0, 1), repeat=4)))[:, bits]
    cells = np.array([(outcomes == cell).all(axis=1) for cell in np.unique(outcomes, axis=0)])
    marginal = tc.block(cells.astype(float)) @ law
    return -tc.inner(marginal, tc.entrywise(tc.log, marginal))


tc.Inequality(
    "ingleton_score",
    entropy(0) + entropy(1) + entropy(2, 3) + entropy(0, 1, 2) + entropy(0, 1, 3)
    <= entropy(0, 1)
    + entropy(0, 2)
    + entropy(1, 2)
    + entropy(0, 3)
    + entropy(1, 3)
    + tc.constant("c", 0.089) * entropy(0, 1, 2, 3),
    note="Two correlated bits, their least and their greatest have a score of 0.08937.",
)
