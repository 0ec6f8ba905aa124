"""Claims about every law."""

import theorycheck as tc

X, Y = tc.random(tc.scalar("X")), tc.random(tc.scalar("Y"))

# The 123 theorem has the constant 3. Five atoms reach 1 + √3.
twins, c = tc.copies(X, 2), tc.constant("c", 2.72)
apart = abs(twins[0] - twins[1])
one_two_three = tc.Inequality("one_two_three", tc.P(apart <= 2) <= c * tc.P(apart <= 1))

# Centring can raise a third moment by (17 + 7√7)/27 = 1.31557.
c = tc.constant("c", 1.315)
centring = tc.Inequality("centring", tc.E(abs(X - tc.E(X)) ** 3) <= c * tc.E(abs(X) ** 3))

# The von Bahr–Esseen inequality for two terms. Two atoms each reach 1.02938.
c = tc.constant("c", 1.029)
von_bahr = tc.Inequality(
    "von_bahr",
    tc.E(abs(X + Y) ** 1.5) <= c * (tc.E(abs(X) ** 1.5) + tc.E(abs(Y) ** 1.5)),
    given=[tc.Eq(tc.E(X), 0), tc.Eq(tc.E(Y), 0)],
)

# A sum of six signs with weights can leave its standard deviation with a chance of only 7/32.
a, i, c = tc.vector("a", 6), tc.index("i", 6), tc.constant("c", 0.22)
total = tc.sum(a[i] * tc.copies(X, 6)[i], over=i)
signs = tc.Inequality(
    "signs", tc.P(abs(total) >= tc.norm(a)) >= c, given=[tc.Eq(X**2, 1), tc.Eq(tc.E(X), 0)]
)

# The prophet inequality. The best constant is 2, and is not attained.
Z, c = tc.family(tc.random(tc.scalar("Z", 0)), 3), tc.constant("c", 1.99)
gambler = tc.E(tc.max(Z[0], tc.E(tc.max(Z[1], tc.E(Z[2])))))
prophet = tc.Inequality("prophet", tc.E(tc.max(Z[0], Z[1], Z[2])) <= c * gambler)

# The tail of a mean of 30 bounded copies. A coin attains 0.021824.
U, i, c = tc.random(tc.scalar("U", 0, 1)), tc.index("i", 30), tc.constant("c", 0.0217)
mean = tc.sum(tc.copies(U, 30)[i], over=i) / 30
bounded_tail = tc.Inequality("bounded_tail", tc.P(mean - tc.E(U) >= 0.2) <= c)

# The Kearns–Saul inequality, which at this mean needs σ = 0.42667.
c = tc.constant("c", 0.426)
kearns_saul = tc.Inequality("kearns_saul", tc.subgaussian(U, c), given=tc.Eq(tc.E(U), 0.1))
