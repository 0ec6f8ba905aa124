"""Inequalities for all distributions"""

import theorycheck as tc

X = tc.random(tc.scalar("X", 0))
draws = tc.copies(X, 4)
tc.Inequality(
    "three_draws_against_one",
    tc.P(draws[0] + draws[1] + draws[2] < 2 * draws[3]) <= tc.constant("c", 0.367),
    note="Six unevenly spaced atoms give 0.368, and laws with more give 2/5 or more.",
)

value = tc.E(X)
for _ in range(3):
    value = tc.E(tc.max(X, value))
tc.Inequality(
    "prophet",
    tc.E(tc.max(draws[0], draws[1], draws[2], draws[3])) <= tc.constant("c", 1.245) * value,
    note="A rare, huge prize takes the ratio for four draws to 1.248.",
)

n = tc.dim("n", 1, 7)
R, a, i = tc.random(tc.scalar("R")), tc.vector("a", n), tc.index("i", n)
signs = tc.copies(R, n)
tc.Inequality(
    "sign_sum_tail",
    tc.P(abs(tc.sum(a[i] * signs[i], over=i)) >= tc.norm(a)) >= tc.constant("c", 0.22),
    given=[tc.Eq(R**2, 1), tc.Eq(tc.E(R), 0)],
    note="Six equal weights give 7/32.",
)

Y, sigma = tc.random(tc.scalar("Y")), tc.scalar("sigma", 0)
tc.Inequality(
    "subgaussian_third_moment",
    tc.E(Y**3) <= tc.constant("c", 0.98) * sigma**3,
    given=[tc.Eq(tc.E(Y), 0), tc.subgaussian(Y, sigma)],
    note="A centred coin with bias 0.154 gives 0.985.",
)

p, alpha = tc.random(tc.family(tc.scalar("p", 0, 1), 3)), tc.scalar("alpha", 0, 1)
least, greatest = tc.min(p[0], p[1], p[2]), tc.max(p[0], p[1], p[2])
median = p[0] + p[1] + p[2] - least - greatest
tc.Inequality(
    "simes_dependence",
    tc.P(tc.min(3 * least, 3 * median / 2, greatest) <= alpha) <= tc.constant("c", 1.82) * alpha,
    given=[tc.P(p[m] <= k * alpha / 3) <= k * alpha / 3 for m in range(3) for k in (1, 2, 3)],
    note="Under arbitrary dependence, the level of Simes's test is inflated by 11/6.",
)

V = tc.random(tc.vector("V", tc.dim("d", 1, 4)))
pair = tc.copies(V, 2)
tc.Inequality(
    "sum_against_difference",
    tc.constant("c", 1) * tc.E(tc.norm(pair[0] - pair[1], 3))
    <= tc.E(tc.norm(pair[0] + pair[1], 3)),
    note="It holds for p-norms with p ≤ 2, and fails for p = 3 in four dimensions.",
)

n = tc.dim("n", 12, 24)
B, i = tc.random(tc.scalar("B", 0, 1)), tc.index("i", n)
error = tc.sum(tc.copies(B, n)[i], over=i) / n - tc.E(B)
tc.Inequality(
    "wilson_coverage",
    tc.P(n * error**2 <= 3.8416 * tc.E(B) * (1 - tc.E(B))) >= tc.constant("c", 0.84),
    given=[tc.Eq(B**2, B)],
    note="Just below a mean of 0.177/n, the 95% interval covers with probability 0.836.",
)
