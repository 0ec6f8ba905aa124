"""Statements of logic, most of which fail only on a thin set."""

from itertools import combinations

import numpy as np

import theorycheck as tc

# The equation of Ramanujan and Nagell has a fifth solution.
k, m = tc.integer("k", 1, 24), tc.integer("m", 1, 4096)
nagell = tc.Inequality("nagell", tc.implies(tc.Eq(m**2 + 7, 2**k), k <= 7))

# Brauer's ovals hold the spectrum, but their analogue for three rows does not.
A = tc.matrix("A", 4, 4)
radii = [sum(abs(A[i, j]) for j in range(4) if j != i) for i in range(4)]
dominant = [
    abs(A[i, i] * A[j, j] * A[l, l]) > radii[i] * radii[j] * radii[l]
    for i, j, l in combinations(range(4), 3)
]
ovals = tc.Inequality("ovals", tc.implies(dominant, tc.Ne(tc.det(A), 0)))

# These ratios of coefficients make a quintic stable if they exceed 2.1479, and no less will do.
a, i, c = tc.family(tc.scalar("a", 0), 6), tc.index("i", 1, 4), tc.constant("c", 2.14)
companion = tc.block([[-a[j] / a[0] for j in range(1, 6)], *np.eye(4, 5, dtype=int).tolist()])
hurwitz = tc.Inequality(
    "hurwitz",
    tc.implies(
        tc.forall(a[i] * a[i + 1] > c * a[i - 1] * a[i + 2], over=i),
        tc.spectral_radius(tc.expm(companion)) <= 1,
    ),
)

# Katkova and Vishnyakova's test for total positivity needs the ratio 4cos²(π/5) = 2.6180.
A, c = tc.matrix("A", 4, 4), tc.constant("c", 2.61)
positive = [A[i, j] > 0 for i in range(4) for j in range(4)]
steep = [
    A[i, j] * A[i + 1, j + 1] >= c * A[i, j + 1] * A[i + 1, j] for i in range(3) for j in range(3)
]
total_positivity = tc.Inequality(
    "total_positivity", tc.implies(steep, tc.det(A) >= 0), given=positive
)


def reaches(power: tc.Expr) -> tc.Relation:
    """The input b reaches every direction under this matrix."""
    return tc.Eq(tc.rank(tc.block([[b, power @ b, power**2 @ b]])), 3)


# Sampling at every third step loses controllability if eigenvalues differ by a cube root of unity.
A, b = tc.matrix("A", 3, 3), tc.vector("b", 3)
sampling = tc.Inequality("sampling", tc.iff(reaches(A), reaches(A**3)), given=tc.svmin(A) >= 0.5)
