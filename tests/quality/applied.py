"""Sharp theorems and near misses from optimisation, control and numerical analysis"""

from fractions import Fraction
from itertools import combinations

import theorycheck as tc

_SHAVE = Fraction(9999, 10000)

# True claims.

n, k = tc.dim("n", 2, 5), tc.dim("k", 1, 3)
I = tc.eye(n)
A, B, X, S = tc.psd("A", n), tc.psd("B", n), tc.psd("X", n), tc.symmetric("S", n)
x, y, g = tc.matrix("x", n, 1), tc.matrix("y", n, 1), tc.matrix("g", n, 1)
mu, L = tc.scalar("mu", 0), tc.scalar("L", 0)

U = tc.orthonormal("U", n, k)
compression_variance = tc.Inequality(
    "compression_variance",
    tc.loewner(U.T @ A @ A @ U - (U.T @ A @ U) ** 2, (L - mu) ** 2 / 4 * tc.eye(k)),
    given=[tc.loewner(mu * I, A), tc.loewner(A, L * I)],
)

_weight = L**2 + 6 * L * mu + mu**2
chebyshev_steps = tc.Inequality(
    "chebyshev_steps",
    tc.norm(I - 8 * ((L + mu) * A - A @ A) / _weight) <= (L - mu) ** 2 / _weight,
    given=[mu > 0, mu <= tc.eigmin(A), tc.eigmax(A) <= L],
)
araki_lieb_thirring = tc.Inequality(
    "araki_lieb_thirring", tc.trace((B @ A @ B) ** 3) <= tc.trace(B**3 @ A**3 @ B**3)
)
quantum_chernoff = tc.Inequality(
    "quantum_chernoff",
    tc.trace(A**3 + B**3) <= 2 * tc.trace(A @ A @ B) + tc.norm(A**3 - B**3, "nuc"),
)
determinant_ratio = tc.Inequality(
    "determinant_ratio",
    (x.T @ B @ x) * tc.det(A) <= (x.T @ A @ x) * tc.det(B),
    given=[tc.loewner(A, B)],
)
riccati_mean = tc.Inequality(
    "riccati_mean",
    tc.loewner(2 * X, A + B),
    given=[tc.eigmin(A) > 0, tc.Eq(X @ tc.inv(A) @ X, B)],
)
trust_region = tc.Inequality(
    "trust_region",
    tc.inner(g, x) + tc.inner(x, S @ x) / 2 <= tc.inner(g, y) + tc.inner(y, S @ y) / 2,
    given=[tc.Eq(S @ x + mu * x, -g), tc.loewner(0, S + mu * I), tc.norm(y) <= tc.norm(x)],
)

U = tc.orthonormal("U", n, n - 1)


def _pivot(matrix):
    return tc.det(matrix) / tc.det(U.T @ matrix @ U)


bergstroem = tc.Inequality(
    "bergstroem",
    _pivot(A) + _pivot(B) <= _pivot(A + B),
    given=[tc.eigmin(A) > 0, tc.eigmin(B) > 0],
)

M, N = tc.matrix("M", n, n), tc.matrix("N", n, n)
stein_trace = tc.Inequality(
    "stein_trace",
    tc.trace(X) <= tc.trace(B) / (1 - tc.norm(M) ** 2),
    given=[tc.Eq(X - M @ X @ M.T, B), tc.norm(M) < 1],
)

alpha, beta = tc.scalar("alpha", 0, 1), tc.scalar("beta", 0, 1)
_theta = (alpha + beta - 2 * alpha * beta) / (1 - alpha * beta)
averaged_composition = tc.Inequality(
    "averaged_composition",
    tc.norm(M @ N - (1 - _theta) * I) <= _theta,
    given=[
        tc.norm(M - (1 - alpha) * I) <= alpha,
        tc.norm(N - (1 - beta) * I) <= beta,
        alpha * beta < 1,
    ],
)

F, G = tc.matrix("F", n, k), tc.matrix("G", n, k)


def _projector(onto, test):
    return onto @ tc.inv(test.T @ onto) @ test.T


complementary_projector = tc.Inequality(
    "complementary_projector",
    tc.norm(I - _projector(F, G)) <= tc.norm(_projector(F, G)),
    given=[k < n],
)
range_perturbation = tc.Inequality(
    "range_perturbation",
    tc.svmin(F) * tc.norm(_projector(F, F) - _projector(G, G)) <= tc.norm(F - G),
    given=[k < n, tc.svmin(F) > 0, tc.svmin(G) > 0],
)

n = tc.dim("n", 1, 3)
S, T, E = tc.symmetric("S", n), tc.symmetric("T", k), tc.matrix("E", n, k)
_gap = tc.eigmax(S) - tc.eigmax(T)
quadratic_residual = tc.Inequality(
    "quadratic_residual",
    tc.eigmax(tc.block([[S, E], [E.T, T]]))
    <= tc.eigmax(S) + 2 * tc.norm(E) ** 2 / (_gap + tc.sqrt(_gap**2 + 4 * tc.norm(E) ** 2)),
    given=[_gap > 0],
)

A, B = tc.psd("A", n), tc.psd("B", k)
nuclear_lifting = tc.Inequality(
    "nuclear_lifting",
    tc.norm(E, "nuc") ** 2 <= tc.trace(A) * tc.trace(B),
    given=[tc.loewner(0, tc.block([[A, E], [E.T, B]]))],
)

# False claims.

P, R, C = tc.matrix("P", n, n), tc.matrix("R", k, k), tc.matrix("C", k, n)
triangular_truncation_shaved = tc.Inequality(
    "triangular_truncation_shaved",
    tc.norm(tc.block([[P, E], [0, R]]))
    <= _SHAVE * 2 / tc.sqrt(3) * tc.norm(tc.block([[P, E], [C, R]])),
    erratum="A rotation with sine 1/√3 attains the sharp constant 2/√3.",
)

n = tc.dim("n", 2, 4)
I = tc.eye(n)
A, B, U = tc.psd("A", n), tc.psd("B", n), tc.orthonormal("U", n, n)
M, S, x = tc.matrix("M", n, n), tc.symmetric("S", n), tc.matrix("x", n, 1)

araki_yamagami_shaved = tc.Inequality(
    "araki_yamagami_shaved",
    tc.norm(A - B, "fro") <= _SHAVE * tc.sqrt(2) * tc.norm(A - U @ B, "fro"),
    erratum="Nearby matrices of rank one approach √2, the Lipschitz constant of the modulus.",
)
cassels_shaved = tc.Inequality(
    "cassels_shaved",
    tc.trace(A) * tc.trace(B @ tc.inv(A) @ B) <= _SHAVE * Fraction(25, 16) * tc.trace(B) ** 2,
    given=[tc.eigmin(A) > 0, tc.loewner(A, B), tc.loewner(B, 4 * A)],
    erratum="Weights 4/5 and 1/5 on the two ends of the interval attain 25/16.",
)
forward_step_shaved = tc.Inequality(
    "forward_step_shaved",
    tc.norm(I - M / (9 * mu)) <= _SHAVE * tc.sqrt(8) / 3,
    given=[mu > 0, tc.loewner(2 * mu * I, M + M.T), tc.norm(M) <= 3 * mu],
    erratum="A multiple of the rotation with cosine 1/3 attains the rate √(1 - μ²/L²).",
)

_resolvent = tc.inv(I + M)
proximal_point_shaved = tc.Inequality(
    "proximal_point_shaved",
    tc.norm(_resolvent**4 @ x - _resolvent**3 @ x) ** 2
    <= _SHAVE * Fraction(27, 256) * tc.norm(x) ** 2,
    given=[tc.loewner(0, M + M.T)],
    erratum="A skew operator with eigenvalues ±i/√3 attains the rate 27/256.",
)
jordan_determinant = tc.Inequality(
    "jordan_determinant",
    tc.det((A @ B + B @ A) / 2) <= tc.det(A) * tc.det(B),
    erratum="From size 3, the Jordan product can have two negative eigenvalues.",
)
cubic_model = tc.Inequality(
    "cubic_model",
    tc.inner(x, S @ x) / 2 + 10**6 * tc.norm(x) ** 3 / 6 >= -0.666 * tc.norm(S) ** 3 / 10**12,
    erratum="The constant is 2/3, which shows only when ‖x‖ is within 2% of 2e-6 ‖S‖.",
)
channel_capacity = tc.Inequality(
    "channel_capacity",
    tc.log(tc.det(I + M.T @ M / 10**8)) <= 0.804 * tc.norm(M, "nuc") / 10**4,
    erratum="It fails only with a singular value near 2e4, where log(1 + t²)/t reaches 0.8047.",
)
nearly_commuting_states = tc.Inequality(
    "nearly_commuting_states",
    tc.eigmin(A @ B + B @ A) >= -9e-7,
    given=[tc.Eq(tc.trace(A), 1), tc.Eq(tc.trace(B), 1), tc.norm(A @ B - B @ A) <= 1e-6],
    erratum="Two nearly orthogonal pure states bring the eigenvalue close to -1e-6.",
)

n = tc.dim("n", 3, 6)
F = tc.matrix("F", n, 3)
_defect = F.T @ F - tc.eye(3)
_step = F - F @ _defect / 2
newton_schulz = tc.Inequality(
    "newton_schulz",
    tc.norm(_step.T @ _step - tc.eye(3)) <= 0.75 * tc.norm(_defect) ** 2,
    given=[tc.norm(_defect) <= 1e-4],
    erratum="It drops a cubic term, which has the wrong sign for a singular value below 1.",
)

U, V, W = (tc.orthonormal(name, n, 2) for name in "UVW")
three_planes_shaved = tc.Inequality(
    "three_planes_shaved",
    tc.trace(U.T @ V @ V.T @ W @ W.T @ U) >= -_SHAVE / 4,
    erratum="From size 4, three isoclinic planes at 120° to one another reach -1/4.",
)

n = tc.dim("n", 2, 5)
S = tc.symmetric("S", n)
inscribed_cone = tc.Inequality(
    "inscribed_cone",
    tc.loewner(0, S),
    given=[tc.sqrt(3.99) * tc.norm(S, "fro") <= tc.trace(S)],
    erratum="The constant must be √(n - 1), so it fails from size 5.",
)

# The polynomial has supremum 5 on the unit polydisc.
_T = [tc.matrix(f"T{i}", n, n) for i in range(3)]
_pairs = list(combinations(_T, 2))
von_neumann_triples = tc.Inequality(
    "von_neumann_triples",
    tc.norm(sum(T @ T for T in _T) - 2 * sum(P @ Q for P, Q in _pairs)) <= 5,
    given=[*(tc.norm(T) <= 1 for T in _T), *(tc.Eq(P @ Q, Q @ P) for P, Q in _pairs)],
    erratum="Kaijser and Varopoulos disproved von Neumann's inequality for three contractions.",
)

# An eigenvalue a + ib of a doubly stochastic matrix of size 5 lies in the convex hull of the
# k-th roots of unity for some k up to 5. The gauges are those of the upper halves of the hulls.
M, Z = tc.matrix("M", 5, 5), tc.matrix("Z", 5, 2)
a, b = tc.scalar("a", -1, 1), tc.scalar("b", 0, 1)
_ones = tc.block([[1]] * 5)
_units = [tc.block([[int(i == j)] for i in range(5)]) for j in range(5)]
_cos36, _cos72 = (tc.sqrt(5) + 1) / 4, (tc.sqrt(5) - 1) / 4
_sin36, _sin72 = tc.sqrt(1 - _cos36**2), tc.sqrt(1 - _cos72**2)
_gauges = [
    tc.max(a + tc.sqrt(3) * b, -2 * a),
    abs(a) + b,
    tc.max(_cos36 * a + _sin36 * b, _sin72 * b - _cos72 * a, -a) / _cos36,
]
perfect_mirsky = tc.Inequality(
    "perfect_mirsky",
    tc.min(_gauges) <= 1,
    given=[
        tc.Eq(M @ _ones, _ones),
        tc.Eq(M.T @ _ones, _ones),
        *(tc.inner(row, M @ column) >= 0 for row in _units for column in _units),
        tc.Eq(M @ Z, Z @ tc.block([[a, b], [-b, a]])),
        tc.norm(Z, "fro") > 0,
    ],
    erratum="Rivard and Mashreghi disproved the conjecture of Perfect and Mirsky at size 5.",
)
