"""Suprema, infima and quantifiers over variables"""

import numpy as np

import theorycheck as tc

n = tc.dim("n", 1, 11)
x, z = tc.family(tc.vector("x", n), 12), tc.vector("z", n)
i, j = tc.index("i", 12), tc.index("j", 12)
tc.Inequality(
    "enclosing_ball",
    tc.inf(tc.sup(tc.norm(x[i] - z), over=i), over=z)
    <= tc.constant("c", 0.675) * tc.sup(tc.norm(x[i] - x[j]), over=[i, j]),
    note="Jung's constant passes 0.675 in dimension 11, at the regular simplex.",
)

N, omega = tc.matrix("N", 4, 4), tc.scalar("omega")
A = tc.hadamard(tc.block(np.triu(np.ones((4, 4)), 1)), N) - tc.eye(4)
tc.Inequality(
    "distance_to_instability",
    tc.inf(tc.svmin(A - 1j * omega * tc.eye(4)), over=omega)
    >= tc.constant("c", 0.205) * tc.svmin(A),
    given=[tc.norm(N, "max") <= 10],
    note="The worst frequency is far from every eigenvalue's, and the ratio falls to 0.2041.",
)

M, u, i = tc.family(tc.matrix("M", 4, 4), 4), tc.vector("u", 4), tc.index("i", 4)
tc.Inequality(
    "tensor_norm_ratio",
    tc.sup(tc.norm(tc.sum(u[i] * M[i], over=i)), over=u, given=[tc.norm(u) <= 1])
    >= tc.constant("c", 0.252) * tc.sqrt(tc.sum(tc.norm(M[i], "fro") ** 2, over=i)),
    note="The multiplication table of the quaternions has a ratio of 1/4.",
)

a, t = tc.vector("a", 7), tc.scalar("t", -1, 1)
tc.Inequality(
    "polynomial_derivative",
    sum((k * a[k] for k in range(2, 7)), a[1]) <= tc.constant("c", 35.8),
    given=[tc.forall(abs(sum((a[k] * t**k for k in range(1, 7)), a[0])) <= 1, over=t)],
    note="Chebyshev's polynomial of degree 6 has slope 36 at 1.",
)

alpha, beta, p = tc.scalar("alpha", 0, 1), tc.scalar("beta", 0, 1), tc.scalar("p", 0, 1)


def entropy(q: tc.Expr) -> tc.Expr:
    return -q * tc.log(q) - (1 - q) * tc.log(1 - q)


def information(q: tc.Expr | float) -> tc.Expr:
    return entropy(q * alpha + (1 - q) * beta) - q * entropy(alpha) - (1 - q) * entropy(beta)


tc.Inequality(
    "uniform_input",
    information(0.5) >= tc.constant("c", 0.943) * tc.sup(information(p), over=p),
    note="On a very noisy Z-channel, the uniform input gets e log(2)/2 = 0.9421 of capacity.",
)

b, low, high, s = tc.vector("b", 3), tc.scalar("l"), tc.scalar("h"), tc.scalar("s")


def radius(lead: tc.Expr) -> tc.Expr:
    """The largest modulus of a root of z⁴ + lead z³ + b₁z² + b₂z + b₃."""
    return tc.spectral_radius(tc.block([[-lead, -b.T], [tc.eye(4)[:3, :1], tc.eye(4)[:3, 1:]]]))


tc.Inequality(
    "interval_polynomial",
    tc.forall(radius(s) <= tc.constant("c", 1.45), over=s, given=[low <= s, s <= high]),
    given=[radius(low) <= 1, radius(high) <= 1],
    note="Stable ends allow a root of modulus 1.46 in between.",
)
