"""Quantifiers and extremes over variables."""

from math import prod

import theorycheck as tc

from .notation import nonnegative, squared

# The largest cut against its relaxation. Triangles have the ratio 8/9, and the pentagon 0.88446.
W, X, x, c = tc.symmetric("W", 5), tc.psd("X", 5), tc.vector("x", 5), tc.constant("c", 0.886)
i = tc.index("i", 5)
laplacian = tc.diag(W @ tc.ones(5, 1)) - W
max_cut = tc.Inequality(
    "max_cut",
    tc.sup(x.T @ laplacian @ x, over=x, given=[tc.norm(x, "inf") <= 1])
    >= c * tc.inner(laplacian, X),
    given=[nonnegative(W, 5, 5), tc.forall(tc.Eq(X[i, i], 1), over=i)],
)

# Ando and Shih: a common quadratic Lyapunov function can miss the joint rate of a pair by √2.
A, B, P, c = (
    tc.matrix("A", 2, 2),
    tc.matrix("B", 2, 2),
    tc.symmetric("P", 2),
    tc.constant("c", 1.99),
)
decreases = [tc.loewner(M.T @ P @ M, c * P) for M in (A, B)]
common_lyapunov = tc.Inequality(
    "common_lyapunov",
    tc.exists([tc.loewner(tc.eye(2), P), *decreases], over=P),
    given=[tc.norm(A, "inf") <= 1, tc.norm(B, "inf") <= 1],
)

# The least Lebesgue constant of four nodes is 1.42292, below the 1.42987 of stretched Chebyshev's.
q, t, c = tc.vector("q", 4), tc.scalar("t", -1, 1), tc.constant("c", 1.426)
cardinal = [prod((t - q[m]) / (q[k] - q[m]) for m in range(4) if m != k) for k in range(4)]
lebesgue = tc.Inequality("lebesgue", tc.sup(sum(abs(each) for each in cardinal), over=t) >= c)

# The projection constant of a space of three dimensions can be the golden ratio.
U, Y, c = tc.orthonormal("U", 6, 3), tc.matrix("Y", 3, 6), tc.constant("c", 1.61)
least = tc.inf(tc.norm(U @ Y, "inf"), over=Y, given=[tc.Eq(Y @ U, tc.eye(3))])
projection_constant = tc.Inequality("projection_constant", least <= c)

# Matching pursuit starts inside a support of size 2 if δ₃ < 1/√3 = 0.57735, and not beyond.
A, x, z, c = tc.matrix("A", 4, 4), tc.vector("x", 4), tc.vector("z", 2), tc.constant("c", 0.58)
scores = A.T @ A[:, :2] @ z
matching_pursuit = tc.Inequality(
    "matching_pursuit",
    tc.norm(scores[2:], "inf") <= tc.norm(scores[:2], "inf"),
    given=tc.forall(
        tc.chain((1 - c) * squared(x), "<=", squared(A @ x), "<=", (1 + c) * squared(x)),
        over=x,
        given=[tc.rank(tc.diag(x)) <= 3],
    ),
)

# A restricted isometry of rank 1 can stretch squared norms at rank 2 by 2(1 + δ).
M, X, c = tc.linear_map("M", (2, 2), 4), tc.matrix("X", 2, 2), tc.constant("c", 2.39)
doubled_rank = tc.Inequality(
    "doubled_rank", squared(M(X)) <= c * squared(X), given=tc.rip(M, 1, 0.2)
)

# Powers of a matrix with numerical radius 1 have norms up to 2, which Crabb's matrix attains.
A, t, c = tc.matrix("A", 4, 4), tc.scalar("t", 0, 4), tc.constant("c", 1.99)
turned = (tc.cos(t) + 1j * tc.sin(t)) * A
crabb = tc.Inequality(
    "crabb", tc.norm(A**3) <= c, given=tc.forall(tc.eigmax(turned + turned.H) <= 2, over=t)
)
