"""Claims whose stored proofs use most of the kernel's rules."""

import theorycheck as tc

n, T = tc.dim("n", 1, 3), tc.dim("T", 1, 4)
P, Q, A = tc.psd("P", n), tc.psd("Q", n), tc.matrix("A", n, n, field="complex")
x, u, t = tc.vector("x", n), tc.scalar("u", 0), tc.index("t", T)
f, X = tc.function("f", n, smooth=1), tc.random(tc.scalar("X", 0))

inverse = tc.Inequality("inverse", tc.loewner(tc.inv(P + Q), tc.inv(P)))
cited = tc.Inequality("cited", tc.loewner(tc.inv(P + P @ P), tc.inv(P)), by=[inverse.at(Q=P @ P)])
norms = tc.Inequality("norms", tc.norm(A @ A.H - A) <= tc.norm(A) * (1 + tc.norm(A)))
logarithm = tc.Inequality("logarithm", tc.log(1 + u) >= u - u**2 / 2)
number = tc.Inequality("number", tc.exp(1) < tc.pi)
induction = tc.Identity("induction", tc.sum(2 * t + 1, over=t), T**2)
descent = tc.Inequality("descent", f(x - f.grad(x)) <= f(x) - tc.norm(f.grad(x)) ** 2 / 2)
markov = tc.Inequality("markov", u * tc.P(X >= u) <= tc.E(X))
rayleigh = tc.Inequality(
    "rayleigh", tc.sup(tc.inner(x, P @ x), over=x, given=tc.norm(x) <= 1) <= tc.norm(P)
)
