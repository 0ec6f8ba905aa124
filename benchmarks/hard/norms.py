"""Norms, products and determinants."""

import theorycheck as tc

from .notation import squared

# The DDVV inequality. For Hermitian matrices the best constant is 4/3.
H, c = tc.family(tc.hermitian("H", 12), 3), tc.constant("c", 1.332)
r, s = tc.index("r", 3), tc.index("s", 3)
commutators = tc.sum(squared(H[r] @ H[s] - H[s] @ H[r]), over=[r, s])
ddvv = tc.Inequality("ddvv", commutators <= c * tc.sum(squared(H[r]), over=r) ** 2)

# The commutator of semidefinite matrices. The best constant is 1/2.
A, B, c = tc.psd("A", 48), tc.psd("B", 48), tc.constant("c", 0.499)
commutator = tc.Inequality("commutator", tc.norm(A @ B - B @ A) <= c * tc.norm(A) * tc.norm(B))

# Hadamard's bound on a determinant, which is attained at this size.
A, c = tc.matrix("A", 12, 12), tc.constant("c", 0.99)
determinant = tc.Inequality("determinant", tc.det(A) <= c * 12**6, given=tc.norm(A, "max") <= 1)

# The Dunkl–Williams inequality. In ℓ₁ the best constant is 4, and is not attained.
n, c = tc.dim("n", 1, 6), tc.constant("c", 3.98)
x, y = tc.vector("x", n), tc.vector("y", n)
angle = tc.norm(x / tc.norm(x, 1) - y / tc.norm(y, 1), 1)
dunkl_williams = tc.Inequality(
    "dunkl_williams", angle * (tc.norm(x, 1) + tc.norm(y, 1)) <= c * tc.norm(x - y, 1)
)

# A reverse of the Cauchy–Schwarz inequality, from compressed sensing. The best constant is 1/4.
x, i, c = tc.vector("x", 40), tc.index("i", 40), tc.constant("c", 0.2497)
spread = tc.norm(x, "inf") - tc.inf(abs(x[i]), over=i)
flatness = tc.Inequality("flatness", tc.sqrt(40) * tc.norm(x) <= tc.norm(x, 1) + 40 * c * spread)

# The Riesz–Thorin theorem over the reals, halfway from ℓ∞ → ℓ₁ to ℓ₂ → ℓ₂, with some room.
A, x, c = tc.matrix("A", 2, 2), tc.vector("x", 2), tc.constant("c", 1.04)
corner = tc.max(tc.norm(A[:, 0] + A[:, 1], 1), tc.norm(A[:, 0] - A[:, 1], 1))
interpolation = tc.Inequality(
    "interpolation", tc.norm(A @ x, 4 / 3) ** 2 <= c * corner * tc.norm(A) * tc.norm(x, 4) ** 2
)
