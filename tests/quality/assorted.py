"""Theorems, and false claims behind hypotheses on whole expressions"""

from fractions import Fraction
from itertools import combinations, permutations
from math import prod

import theorycheck as tc


def _entries(matrix, size):
    units = [tc.block([[int(i == j)] for i in range(size)]) for j in range(size)]
    return [[tc.inner(row, matrix @ column) for column in units] for row in units]


# True claims.

n, k = tc.dim("n", 2, 5), tc.dim("k", 1, 3)
I = tc.eye(n)
A, B, S = tc.psd("A", n), tc.psd("B", n), tc.symmetric("S", n)
x, y, z = tc.matrix("x", n, 1), tc.matrix("y", n, 1), tc.matrix("z", n, 1)
mu, L = tc.scalar("mu", 0), tc.scalar("L", 0)
_spectrum = [mu > 0, tc.loewner(mu * I, A), tc.loewner(A, L * I)]

parallel_sum = tc.Inequality(
    "parallel_sum",
    z.T @ A @ tc.inv(A + B) @ B @ z <= x.T @ A @ x + y.T @ B @ y,
    given=[tc.Eq(x + y, z), tc.eigmin(A + B) > 0],
)
wielandt = tc.Inequality(
    "wielandt",
    tc.inner(x, A @ y) ** 2 <= ((L - mu) / (L + mu)) ** 2 * (x.T @ A @ x) * (y.T @ A @ y),
    given=[*_spectrum, tc.Eq(tc.inner(x, y), 0)],
)
semidefinite_commutator = tc.Inequality(
    "semidefinite_commutator", tc.norm(A @ B - B @ A) <= tc.norm(A) * tc.norm(B) / 2
)
bhatia_kittaneh = tc.Inequality(
    "bhatia_kittaneh", 4 * tc.norm(A @ B, "nuc") <= tc.trace((A + B) ** 2)
)

_radius = tc.norm(S, "fro")
self_concordance = tc.Inequality(
    "self_concordance",
    tc.trace(S) - tc.log(tc.det(I + S)) <= -_radius - tc.log(1 - _radius),
    given=[_radius < 1],
)

G, eta = tc.psd("G", n), tc.scalar("eta", 1)
_update = G - G @ x @ x.T @ G / (x.T @ G @ x) + A @ x @ x.T @ A / (x.T @ A @ x)
bfgs_interval = tc.Inequality(
    "bfgs_interval",
    [tc.loewner(A, _update), tc.loewner(_update, eta * A)],
    given=[tc.eigmin(A) > 0, tc.loewner(A, G), tc.loewner(G, eta * A), tc.norm(x) > 0],
)

U = tc.orthonormal("U", n, k)
shisha_mond = tc.Inequality(
    "shisha_mond",
    tc.loewner(
        U.T @ A @ U - tc.inv(U.T @ tc.inv(A) @ U), (tc.sqrt(L) - tc.sqrt(mu)) ** 2 * tc.eye(k)
    ),
    given=_spectrum,
)

M, N, T = tc.matrix("M", n, k), tc.matrix("N", n, k), tc.symmetric("T", k)
sylvester_separation = tc.Inequality(
    "sylvester_separation",
    (tc.eigmin(S) - tc.eigmax(T)) * tc.norm(M) <= tc.norm(N),
    given=[tc.Eq(S @ M - M @ T, N), tc.eigmax(T) < tc.eigmin(S)],
)
hua = tc.Inequality(
    "hua",
    tc.det(tc.eye(k) - M.T @ M) * tc.det(tc.eye(k) - N.T @ N) <= tc.det(tc.eye(k) - M.T @ N) ** 2,
    given=[tc.norm(M) <= 1, tc.norm(N) <= 1],
)

U, V = tc.orthonormal("U", n, n), tc.orthonormal("V", n, n)
polar_perturbation = tc.Inequality(
    "polar_perturbation",
    (tc.eigmin(A) + tc.eigmin(B)) * tc.norm(U - V, "fro") <= 2 * tc.norm(U @ A - V @ B, "fro"),
)

n = tc.dim("n", 1, 3)
A, B, S = tc.psd("A", n), tc.psd("B", n), tc.symmetric("S", n)
_whole = tc.block([[A, S], [S, B]])
symmetric_blocks = tc.Inequality(
    "symmetric_blocks", tc.norm(_whole) <= tc.norm(A + B), given=[tc.loewner(0, _whole)]
)

# False claims.

M = tc.matrix("M", n, n)
_whole = tc.block([[A, M], [M.T, B]])
reverse_fischer_shaved = tc.Inequality(
    "reverse_fischer_shaved",
    tc.det(A) * tc.det(B) <= Fraction(9999, 10000) * Fraction(25, 16) ** 3 * tc.det(_whole),
    given=[tc.loewner(tc.eye(2 * n), _whole), tc.loewner(_whole, 4 * tc.eye(2 * n))],
    erratum="The sharp constant is (25/16)ⁿ, so it fails when the whole matrix has size 6.",
)

n = tc.dim("n", 2, 4)
I = tc.eye(n)
A, B, U = tc.psd("A", n), tc.psd("B", n), tc.orthonormal("U", n, n)
ordered_squares_shaved = tc.Inequality(
    "ordered_squares_shaved",
    tc.loewner(B @ B, Fraction(9999, 10000) * Fraction(4, 3) * A @ A),
    given=[tc.loewner(B, A), tc.loewner(I, A), tc.loewner(A, 3 * I)],
    erratum="The Kantorovich constant 4/3 is sharp.",
)
lee_shaved = tc.Inequality(
    "lee_shaved",
    tc.norm(A + U @ B, "fro") <= 0.9999 * tc.sqrt((1 + tc.sqrt(2)) / 2) * tc.norm(A + B, "fro"),
    erratum="Two matrices of rank one, at an angle with cosine √2 - 1, attain the sharp constant.",
)

M, X = tc.matrix("M", n, n), tc.matrix("X", n, n)
left_residual = tc.Inequality(
    "left_residual",
    tc.norm(I - X @ M) <= 0.5,
    given=[tc.norm(I - M @ X) <= 1e-6],
    erratum="The two residuals of an approximate inverse can differ by the condition number.",
)

F, y = tc.matrix("F", n, 2), tc.matrix("y", n, 1)
ridge_gain = tc.Inequality(
    "ridge_gain",
    tc.norm(tc.inv(F.T @ F + 1e-10 * tc.eye(2)) @ F.T @ y) <= 49995 * tc.norm(y),
    erratum="It fails only where a singular value is within 1.5% of 1e-5.",
)

R, S, T = tc.symmetric("R", n), tc.symmetric("S", n), tc.symmetric("T", n)
spectral_hlawka = tc.Inequality(
    "spectral_hlawka",
    sum(tc.norm(P + Q) for P, Q in combinations([R, S, T], 2))
    <= tc.norm(R) + tc.norm(S) + tc.norm(T) + tc.norm(R + S + T),
    erratum="Hlawka's inequality holds for the spectral norm of symmetric matrices only to size 2.",
)

# Two steps of gradient descent on a 1-smooth convex function with minimum 0 at the origin.
# The hypotheses say that such a function has the values f and the gradients g at the iterates.
_g = [tc.matrix(f"g{i}", n, 1) for i in range(3)]
_f = [tc.scalar(f"f{i}", 0) for i in range(3)]
x = tc.matrix("x", n, 1)
_points = [
    (tc.zeros(n, 1), tc.zeros(n, 1), 0),
    *zip([x, x - _g[0], x - _g[0] - _g[1]], _g, _f, strict=True),
]
drori_teboulle_shaved = tc.Inequality(
    "drori_teboulle_shaved",
    _f[2] <= 0.9999 * tc.norm(x) ** 2 / 10,
    given=[
        fv + tc.inner(gv, u - v) + tc.norm(gu - gv) ** 2 / 2 <= fu
        for (u, gu, fu), (v, gv, fv) in permutations(_points, 2)
    ],
    erratum="A Huber function attains the rate 1/(4N + 2) after N steps.",
)

n, k = tc.dim("n", 3, 6), tc.dim("k", 1, 3)
U, V = tc.orthonormal("U", n, k), tc.orthonormal("V", n, 2)
P, Q = U @ U.T, V @ V.T
projection_product_shaved = tc.Inequality(
    "projection_product_shaved",
    tc.eigmin(P @ Q + Q @ P) >= -Fraction(9999, 10000) / 4,
    erratum="A principal angle of 60° attains the sharp bound -1/4.",
)

_x = _entries(tc.psd("X", 5), 5)
horn_relaxation = tc.Inequality(
    "horn_relaxation",
    4 * sum(_x[i - 1][i] for i in range(5)) <= sum(map(sum, _x)),
    given=[_x[i][j] >= 0 for i, j in combinations(range(5), 2)],
    erratum="From size 5, a nonnegative semidefinite matrix need not be completely positive.",
)


def _permanent(matrix):
    rows = _entries(matrix, 3)
    return sum(prod(rows[i][j] for i, j in enumerate(order)) for order in permutations(range(3)))


def _doubly_stochastic(matrix):
    ones = tc.block([[1], [1], [1]])
    signs = [entry >= 0 for row in _entries(matrix, 3) for entry in row]
    return [tc.Eq(matrix @ ones, ones), tc.Eq(matrix.T @ ones, ones), *signs]


M, N = tc.matrix("M", 3, 3), tc.matrix("N", 3, 3)
permanent_of_product = tc.Inequality(
    "permanent_of_product",
    _permanent(M @ N) <= _permanent(M),
    given=[*_doubly_stochastic(M), *_doubly_stochastic(N)],
    erratum="Jurkat disproved this conjecture on doubly stochastic matrices at size 3.",
)

# The normal matrices A + iB and U(C + iD)Uᵀ. X + iY has the norm of [[X, -Y], [Y, X]].
A, B, C, D = (tc.diagonal(name, 3) for name in "ABCD")
U = tc.orthonormal("U", 3, 3)
X, Y = A - U @ C @ U.T, B - U @ D @ U.T
_a, _b, _c, _d = (_entries(part, 3) for part in (A, B, C, D))
normal_spectral_variation = tc.Inequality(
    "normal_spectral_variation",
    tc.min(
        tc.max((_a[i][i] - _c[j][j]) ** 2 + (_b[i][i] - _d[j][j]) ** 2 for i, j in enumerate(order))
        for order in permutations(range(3))
    )
    <= tc.norm(tc.block([[X, -Y], [Y, X]])) ** 2,
    erratum="Holbrook disproved the conjecture that Weyl's bound extends to normal matrices.",
)
