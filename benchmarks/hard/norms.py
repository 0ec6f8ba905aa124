"""Norms and entrywise products."""

from itertools import product

import numpy as np

import theorycheck as tc

from .notation import nonnegative, squared


def toeplitz(a: tc.Expr, size: int) -> tc.Expr:
    """The lower triangular Toeplitz matrix whose first column is a."""
    shifts = [tc.block(np.eye(size, k=-k, dtype=int)) for k in range(size)]
    return tc.block([[shift @ a for shift in shifts]])


# The tridiagonal part of a matrix of this size can have 1.4306 times its norm.
A, c = tc.matrix("A", 24, 24), tc.constant("c", 1.428)
mask = tc.block(np.tri(24, k=1, dtype=int) - np.tri(24, k=-2, dtype=int))
tridiagonal = tc.Inequality("tridiagonal", tc.norm(tc.hadamard(mask, A)) <= c * tc.norm(A))

# Commuting matrices break w(AB) ≤ w(A)‖B‖ for the numerical radius, here by 1/cos(π/10) = 1.0515.
A, B = (toeplitz(tc.simplex(name, 9), 9) for name in "ab")
c = tc.constant("c", 1.045)
holbrook = tc.Inequality(
    "holbrook", tc.eigmax(A @ B + (A @ B).T) <= c * tc.eigmax(A + A.T) * tc.norm(B)
)

# Bohr's radius is 1/3, for the coefficients of a Toeplitz contraction too.
a, i, c = tc.vector("a", 12), tc.index("i", 12), tc.constant("c", 0.336)
bohr = tc.Inequality("bohr", tc.sum(abs(a[i]) * c**i, over=i) <= tc.norm(toeplitz(a, 12)))

# Henrici's bound on the departure from normality. The best constant is √((n³ − n)/12) = 11.958.
A, c = tc.matrix("A", 12, 12), tc.constant("c", 11.93)
T = tc.hadamard(tc.block(np.tri(12, dtype=int)), A)
henrici = tc.Inequality(
    "henrici", squared(T) - squared(tc.diag(T)) <= c * tc.norm(T.T @ T - T @ T.T, "fro")
)

# Komlós's problem. Four unit vectors can have the discrepancy √3.
A, i, c = tc.matrix("A", 4, 4), tc.index("i", 4), tc.constant("c", 1.725)
signings = [tc.block(np.array([(1, *signs)]).T) for signs in product((1, -1), repeat=3)]
komlos = tc.Inequality(
    "komlos",
    tc.min(*(tc.norm(A @ signs, "inf") for signs in signings)) <= c,
    given=tc.forall(tc.norm(A[:, i]) <= 1, over=i),
)

# The uniform convexity of Ball, Carlen and Lieb. The best constant is p − 1, and is not attained.
X, Y = (tc.matrix(name, 3, 3, field="complex") for name in "XY")
c = tc.constant("c", 0.502)
plus, minus, centre, radius = (tc.schatten(M, 1.5) ** 2 for M in (X + Y, X - Y, X, Y))
uniform_convexity = tc.Inequality("uniform_convexity", centre + c * radius <= (plus + minus) / 2)

# Horn's matrix is copositive, but a doubly nonnegative matrix takes it to 2/√5 − 1 = −0.10557.
X, c = tc.psd("X", 5), tc.constant("c", -0.105)
H = tc.block(np.array([np.roll([1, -1, 1, 1, -1], k) for k in range(5)]))
copositive = tc.Inequality(
    "copositive", tc.inner(H, X) >= c * tc.inner(tc.ones(5, 5), X), given=nonnegative(X, 5, 5)
)

# This solution is a contraction of C in the Frobenius norm. The spectral norm approaches 5/3.
A, B, c = tc.psd("A", 3), tc.psd("B", 3), tc.constant("c", 1.66)
C, X = tc.matrix("C", 3, 3), tc.matrix("X", 3, 3)
sylvester_quotient = tc.Inequality(
    "sylvester_quotient",
    tc.norm(X) <= c * tc.norm(C),
    given=[tc.Eq(A @ X + X @ B, A @ C - C @ B), tc.eigmin(A) >= 1, tc.eigmin(B) >= 1],
)
