"""Statements of logic, most of which fail only on a thin set."""

import numpy as np

import theorycheck as tc

# Sylvester's criterion does not extend to semidefinite matrices.
A = tc.symmetric("A", 3)
minors = [tc.det(A[:2, :2]) >= 0, tc.det(A) >= 0]
sylvester = tc.Inequality("sylvester", tc.iff(minors, tc.eigmin(A) >= 0), given=A[0, 0] >= 1)


def positive(M: tc.Expr) -> tc.Relation:
    i, j = tc.index("i", 4), tc.index("j", 4)
    return tc.forall(M[i, j] > 0, over=[i, j])


# Wielandt's exponent of a primitive matrix, which is 10 at this size.
P = tc.stochastic("P", 4, 4)
primitive = tc.Inequality("primitive", tc.implies(positive(P**10), positive(P**9)))


def radius(first: tc.Expr) -> tc.Expr:
    """The largest modulus of a root of z⁴ + first·z³ + q[0]·z² + q[1]·z + q[2]."""
    return tc.spectral_radius(
        tc.block([[-first, -q[0], -q[1], -q[2]], *np.eye(3, 4, dtype=int).tolist()])
    )


# Kharitonov's theorem has no analogue for the unit disc from degree 4 on.
a, b, q = tc.scalar("a"), tc.scalar("b"), tc.vector("q", 3)
kharitonov = tc.Inequality(
    "kharitonov", tc.implies([radius(a) < 1, radius(b) < 1], radius((a + b) / 2) < 1)
)

# Near misses to Fermat's equation for cubes.
k, l, m = (tc.integer(name, 20, 150) for name in "klm")
cubes = tc.Inequality("cubes", tc.any_of(k**3 + l**3 <= m**3 - 2, k**3 + l**3 >= m**3 + 2))
