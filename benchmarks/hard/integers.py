"""Logic and whole numbers"""

from itertools import combinations

import theorycheck as tc

n = tc.dim("n", 2, 16)
x, k = tc.vector("x", n), tc.index("k", 1, n)
i = tc.index("i", n - k)
tc.Inequality(
    "merit_factor",
    n**2 <= 2 * tc.constant("c", 14) * tc.sum(tc.sum(x[i] * x[i + k], over=i) ** 2, over=k),
    given=[tc.Eq(tc.hadamard(x, x), tc.ones(n, 1))],
    note="Barker's sequence of length 13 has a merit factor of 14.08.",
)

colour, c = tc.family(tc.integer("b", 0, 1), 34), tc.constant("c", 2)
tc.Inequality(
    "monochromatic_progression",
    tc.any_of(
        *(
            abs(colour[s] + colour[s + d] + colour[s + 2 * d] + colour[s + 3 * d] - 2) >= c
            for d in range(1, 12)
            for s in range(34 - 3 * d)
        )
    ),
    note="The van der Waerden number for four terms in two colours is 35.",
)

w = tc.family(tc.integer("w", 1, 200), 5)
tc.Inequality(
    "fifth_powers",
    abs(w[0] ** 5 + w[1] ** 5 + w[2] ** 5 + w[3] ** 5 - w[4] ** 5) >= tc.constant("c", 1),
    note="Euler's conjecture on sums of powers fails at 144⁵.",
)

p, q = tc.integer("p", 2, 10**4), tc.integer("q", 1, 10**6)
tc.Inequality(
    "cube_near_square",
    tc.any_of(tc.Eq(p**3, q**2), abs(p**3 - q**2) >= tc.constant("c", 0.25) * tc.sqrt(p)),
    note="The cube of 5234 is within 17 of a square.",
)

mark = tc.family(tc.integer("m", 0, 50), 8)
gaps = [mark[b] - mark[a] for a, b in combinations(range(8), 2)]
tc.Inequality(
    "golomb_ruler",
    mark[7] - mark[0] >= tc.constant("c", 35),
    given=[
        *(mark[a] < mark[a + 1] for a in range(7)),
        *(tc.Ne(g, h) for g, h in combinations(gaps, 2)),
    ],
    note="One ruler with 8 marks and distinct gaps has length 34.",
)

y = tc.recurrence(
    "y",
    tc.integer("y_0", 1, 10**5),
    lambda t, y: tc.where(tc.Eq(y, 2 * tc.floor(y / 2)), y / 2, 3 * y + 1),
)
t = tc.index("t", 350)
tc.Inequality(
    "collatz_time",
    tc.exists(y[t] <= tc.constant("c", 1), over=t),
    note="One start in the range, 77031, needs 350 steps.",
)
