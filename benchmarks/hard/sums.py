"""Families and sums."""

from itertools import combinations
from math import prod
from typing import cast

import theorycheck as tc

from .notation import entries_between

# Shapiro's cyclic inequality holds for up to 13 terms, and fails for 14.
x = tc.simplex("x", 14)
ratios = [x[k] / (x[(k + 1) % 14] + x[(k + 2) % 14]) for k in range(14)]
shapiro = tc.Inequality("shapiro", sum(ratios[1:], start=ratios[0]) >= 7)

# Opial's inequality for 100 steps that return to zero. The best constant is 25.
d, t, c = tc.family(tc.scalar("d"), 100), tc.index("t", 100), tc.constant("c", 24.9)
s = tc.recurrence("s", 0, lambda t, s: s + d[t])
opial = tc.Inequality(
    "opial",
    tc.sum(abs(s[t] * d[t]), over=t) <= c * tc.sum(d[t] ** 2, over=t),
    given=tc.Eq(s[100], 0),
)

# Cîrtoaje's inequality is also tight at (sin²(4π/7), sin²(2π/7), sin²(π/7)), so no remainder fits.
x, c = tc.vector("x", 3), tc.constant("c", 0.001)
pairs = [(x[k], x[(k + 1) % 3]) for k in range(3)]
cirtoaje = tc.Inequality(
    "cirtoaje", sum(3 * u**3 * v + c * (u - v) ** 4 for u, v in pairs) <= tc.norm(x) ** 4
)

# The largest hexagon of diameter 1 is Graham's, which is not regular and has the area 0.67498.
q, c = tc.family(tc.vector("q", 2), 6), tc.constant("c", 0.674)
turns = [tc.det(tc.block([[q[k], q[(k + 1) % 6]]])) for k in range(6)]
hexagon = tc.Inequality(
    "hexagon",
    sum(turns) / 2 <= c,
    given=[
        *(tc.norm(q[k] - q[m]) <= 1 for k, m in combinations(range(6), 2)),
        *(
            tc.det(tc.block([[q[m] - q[k], q[l] - q[k]]])) >= 0
            for k, m, l in combinations(range(6), 3)
        ),
    ],
)


def secant(point: tc.Expr) -> tc.Expr:
    """|p(z)/z|, where p(0) = 0 and p′(z) is the product of the 1 − w[k]·z, at z = 1/point."""
    terms = (
        prod(-each / point for each in chosen) / (k + 1)
        for k in range(1, 5)
        for chosen in combinations(w, k)
    )
    return abs(1 + cast(tc.Expr, sum(terms)))


# Smale's mean value problem for quintics. The constant 4/5 is attained.
w, c = [tc.scalar(f"w_{k}", field="complex") for k in range(4)], tc.constant("c", 0.797)
mean_value = tc.Inequality("mean_value", tc.min(*map(secant, w)) <= c)


def paws(W: tc.Expr) -> tc.Expr:
    """The density of a triangle with a pendant edge, where the parts have the sizes p."""
    walk = W @ tc.diag(p)
    return tc.inner(tc.diag(walk**3), W @ p)


# A random colouring does not minimise monochrome paws: three parts give 0.12142 < 1/8.
W, p, c = tc.symmetric("W", 4), tc.simplex("p", 4), tc.constant("c", 0.1218)
uncommon = tc.Inequality(
    "uncommon", paws(W) + paws(tc.ones(4, 4) - W) >= c, given=entries_between(0, W, 1, 4, 4)
)
