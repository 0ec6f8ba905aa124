"""Sharp theorems, each beside a copy that is tightened by 0.01%"""

from fractions import Fraction
from itertools import combinations

import theorycheck as tc


def _pair(name, lhs, rhs, given=()):
    return [
        tc.Inequality(name, lhs <= rhs, given=given),
        tc.Inequality(
            f"{name}_shaved", lhs <= 0.9999 * rhs, given=given, erratum="The theorem is sharp."
        ),
    ]


n = tc.dim("n", 2, 4)
I, x = tc.eye(n), tc.matrix("x", n, 1)
A, B = tc.psd("A", n), tc.psd("B", n)
M, E = tc.matrix("M", n, n), tc.matrix("E", n, n)

kantorovich = _pair(
    "kantorovich",
    (x.T @ A @ x) * (x.T @ tc.inv(A) @ x),
    Fraction(16, 7),
    given=[tc.Eq(tc.norm(x), 1), tc.loewner(I, A), tc.loewner(A, 7 * I)],
)

inverse_perturbation = _pair(
    "inverse_perturbation",
    tc.norm(tc.inv(M + E) - tc.inv(M)),
    1.5 * tc.norm(tc.inv(M)) ** 2 * tc.norm(E),
    given=[tc.norm(E) <= tc.svmin(M) / 3],
)

purity = _pair("purity", 1 / n, tc.trace(A @ A), given=[tc.Eq(tc.trace(A), 1)])

mu, L = tc.scalar("mu", 0), tc.scalar("L", 0)
cocoercivity = _pair(
    "cocoercivity",
    mu * L * tc.norm(x) ** 2 + tc.norm(A @ x) ** 2,
    (mu + L) * (x.T @ A @ x),
    given=[tc.loewner(mu * I, A), tc.loewner(A, L * I)],
)

# The worst case of three steps of gradient descent on a convex quadratic is at curvature L/7.
_iterate = (I - A / L) ** 3 @ x
descent_rate = _pair(
    "descent_rate",
    _iterate.T @ A @ _iterate,
    Fraction(6**6, 7**7) * L * tc.norm(x) ** 2,
    given=[tc.loewner(A, L * I)],
)

_symmetric = [tc.symmetric(f"S{i}", n) for i in range(3)]
ddvv = _pair(
    "ddvv",
    2 * sum(tc.norm(P @ Q - Q @ P, "fro") ** 2 for P, Q in combinations(_symmetric, 2)),
    sum(tc.norm(P, "fro") ** 2 for P in _symmetric) ** 2,
)

n, r = tc.dim("n", 2, 4), tc.dim("r", 1, 2)
U, X = tc.matrix("U", n, r), tc.matrix("X", n, r)
procrustes = _pair(
    "procrustes",
    2 * (tc.sqrt(2) - 1) * tc.svmin(X) ** 2 * tc.norm(U - X, "fro") ** 2,
    tc.norm(U @ U.T - X @ X.T, "fro") ** 2,
    given=[tc.Eq(U.T @ X, X.T @ U), tc.loewner(0, U.T @ X + X.T @ U)],
)

n = tc.dim("n", 3, 5)
S = tc.symmetric("S", n)
okumura = _pair(
    "okumura",
    tc.trace(S**3),
    (n - 2) / tc.sqrt(n * (n - 1)) * tc.norm(S, "fro") ** 3,
    given=[tc.Eq(tc.trace(S), 0)],
)
