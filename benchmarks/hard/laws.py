"""Claims about every law."""

import theorycheck as tc

X, Y, Z = (tc.random(tc.scalar(name)) for name in "XYZ")

# Three dice can each beat the next with the chance (√5 − 1)/2 = 0.61803.
c = tc.constant("c", 0.616)
dice = tc.Inequality("dice", tc.min(tc.P(X > Y), tc.P(Y > Z), tc.P(Z > X)) <= c)

# The chance of reaching the mean, against the kurtosis. The best constant is 2√3 − 3 = 0.46410.
c = tc.constant("c", 0.466)
kurtosis = tc.Inequality(
    "kurtosis", tc.P(X >= 0) * tc.E(X**4) >= c * tc.E(X**2) ** 2, given=tc.Eq(tc.E(X), 0)
)

# Rosenthal's inequality for the fourth moment of 30 copies. The best constant is 3.9.
i, c = tc.index("i", 30), tc.constant("c", 3.89)
total = tc.sum(tc.copies(X, 30)[i], over=i)
rosenthal = tc.Inequality(
    "rosenthal",
    tc.E(total**4) <= c * tc.max(30 * tc.E(X**4), (30 * tc.E(X**2)) ** 2),
    given=tc.Eq(tc.E(X), 0),
)

# Feige's problem. Four terms of mean 1 can stay below 5 with a chance of only (4/5)⁴ = 0.4096.
U, i, c = tc.family(tc.random(tc.scalar("U", 0)), 4), tc.index("i", 4), tc.constant("c", 0.411)
feige = tc.Inequality(
    "feige", tc.P(tc.sum(U[i], over=i) < 5) >= c, given=tc.forall(tc.E(U[i]) <= 1, over=i)
)

# The largest of n standardised variables with any joint law can have the mean √(n − 1).
V, i, c = tc.random(tc.family(tc.scalar("V"), 5)), tc.index("i", 5), tc.constant("c", 1.995)
expected_maximum = tc.Inequality(
    "expected_maximum",
    tc.E(tc.sup(V[i], over=i)) <= c,
    given=tc.forall([tc.Eq(tc.E(V[i]), 0), tc.E(V[i] ** 2) <= 1], over=i),
)

# E‖x − x′‖ ≤ E‖x + x′‖ in Euclidean space. In ℓ∞³, four atoms reach the ratio 1.1688.
x, c = tc.copies(tc.random(tc.vector("x", 3)), 2), tc.constant("c", 1.165)
differences = tc.Inequality(
    "differences", tc.E(tc.norm(x[0] - x[1], "inf")) <= c * tc.E(tc.norm(x[0] + x[1], "inf"))
)
