"""Quantifiers and extremes over variables."""

import theorycheck as tc

from .notation import squared

# Littlewood's 4/3 inequality. The best constant is √2.
A, x, c = tc.matrix("A", 3, 3), tc.vector("x", 3), tc.constant("c", 1.41)
largest = tc.sup(tc.norm(A @ x, 1), over=x, given=[tc.norm(x, "inf") <= 1])
littlewood = tc.Inequality("littlewood", tc.norm(tc.vec(A), 4 / 3) <= c * largest)

# Chebyshev's monic quintic stays within 1/16 of zero.
a, t, c = tc.vector("a", 5), tc.scalar("t", -1, 1), tc.constant("c", 0.063)
quintic = t**5 + a[4] * t**4 + a[3] * t**3 + a[2] * t**2 + a[1] * t + a[0]
chebyshev = tc.Inequality("chebyshev", tc.sup(abs(quintic), over=t) >= c)

# Jung's theorem. In three dimensions the best constant is √(3/8) = 0.61237.
q, i, j = tc.family(tc.vector("q", 3), 4), tc.index("i", 4), tc.index("j", 4)
c = tc.constant("c", 0.611)
jung = tc.Inequality(
    "jung",
    tc.exists(tc.forall(tc.norm(q[i] - x) <= c, over=i), over=x),
    given=tc.forall(tc.norm(q[i] - q[j]) <= 1, over=[i, j]),
)

# Basis pursuit finds a vector with two entries if the coherence is below 1/3, and not beyond.
A, x, c = tc.matrix("A", 3, 4), tc.vector("x", 4), tc.constant("c", 0.335)
z = tc.block([[tc.vector("z", 2)], [tc.zeros(2, 1)]])
pursuit = tc.Inequality(
    "pursuit",
    tc.inf(tc.norm(x, 1), over=x, given=[tc.Eq(A @ x, A @ z)]) >= tc.norm(z, 1),
    given=[
        tc.forall(tc.Eq(tc.norm(A[:, i]), 1), over=i),
        tc.norm(A.T @ A - tc.eye(4), "max") <= c,
    ],
)

# Sensing of rank 1 has no spurious second-order point for δ < 1/2, and has one at 1/2.
M, c = tc.linear_map("M", (2, 2), 4), tc.constant("c", 0.505)
x, z, d = (tc.vector(name, 2) for name in "xzd")
loss = squared(M(x @ x.T - z @ z.T))
spurious = tc.Inequality(
    "spurious",
    tc.norm(x @ x.T - z @ z.T) <= squared(z) / 10,
    given=[
        tc.rip(M, 2, c),
        tc.Eq(tc.grad(loss, x), 0),
        tc.forall(tc.hessian(loss, x, d) >= 0, over=d),
    ],
)
