"""Probability vectors and stochastic matrices."""

import theorycheck as tc

from .notation import entries_between

# The second term of Pinsker's inequality. The best constant is 4/9, and is not attained.
p, q, c = tc.simplex("p", 4), tc.simplex("q", 4), tc.constant("c", 0.448)
divergence = tc.inner(p, tc.entrywise(tc.log, p) - tc.entrywise(tc.log, q))
distance = tc.norm(p - q, 1) / 2
pinsker = tc.Inequality("pinsker", divergence >= 2 * distance**2 + c * distance**4)


def power_sum(a: tc.Expr, b: tc.Expr) -> tc.Expr:
    """Of the law of the number of heads of two coins."""
    return (a * b) ** c + (a * (1 - b) + b * (1 - a)) ** c + ((1 - a) * (1 - b)) ** c


# Shepp and Olkin's concavity fails for Tsallis entropies of order above 3.65986.
a, b, u, v = (tc.scalar(name, 0, 1) for name in "abuv")
c = tc.constant("c", 3.68)
shepp_olkin = tc.Inequality(
    "shepp_olkin", 2 * power_sum((a + u) / 2, (b + v) / 2) <= power_sum(a, b) + power_sum(u, v)
)

# The simulation lemma. The best bound is 1/(1 − γ) − 1/(1 − γ(1 − ε/2)) = 4.7368.
P, Q, r = tc.stochastic("P", 8, 8), tc.stochastic("Q", 8, 8), tc.vector("r", 8)
I, c = tc.eye(8), tc.constant("c", 4.72)
simulation = tc.Inequality(
    "simulation",
    tc.norm(tc.inv(I - 0.9 * P) @ r - tc.inv(I - 0.9 * Q) @ r, "inf") <= c,
    given=[tc.norm(P - Q, "inf") <= 0.2, entries_between(0, r, 1, 8, 1)],
)
