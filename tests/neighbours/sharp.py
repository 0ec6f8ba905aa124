"""A sharp theorem for each part of the language, with a factor c on its constant."""

from fractions import Fraction

import theorycheck as tc

from . import LESS, Suite

suite = Suite()

n, m, T = tc.dim("n", 1, 4), tc.dim("m", 1, 3), tc.dim("T", 1, 5)
r = tc.dim("r", 1, 3)
a, b, u = tc.scalar("a", 0), tc.scalar("b", 0), tc.scalar("u", 0, 1)
angle = tc.scalar("theta")
x, y = tc.vector("x", n), tc.vector("y", n)
M, N, F, G = tc.matrix("M", n, n), tc.matrix("N", n, n), tc.matrix("F", n, m), tc.matrix("G", n, m)
S, E, A, B = tc.symmetric("S", n), tc.symmetric("E", n), tc.psd("A", n), tc.psd("B", n)
Z, W = tc.matrix("Z", m, m, field="complex"), tc.matrix("W", m, m, field="complex")
H, K = tc.hermitian("H", m), tc.hermitian("K", m)
z, w = tc.vector("z", m, field="complex"), tc.vector("w", m, field="complex")
p, q, P = tc.simplex("p", n), tc.simplex("q", n), tc.stochastic("P", n, n)
i, t = tc.index("i", n), tc.index("t", T)
s = tc.index("s", t)
v, g = tc.family(tc.vector("v", m), T), tc.family(tc.scalar("g", 0), T)
two = tc.dim("j", 1, 2)
rho = tc.psd("rho", two * 2, field="complex")


def fro(matrix):
    return tc.norm(matrix, "fro")


def nuc(matrix):
    return tc.norm(matrix, "nuc")


def sigma(matrix, place):
    return tc.singular_values(matrix)[place]


def bounded_rank(c):
    L = tc.matrix("L", n, n, rank=r)
    return nuc(L) <= c * tc.sqrt(r) * fro(L), [r < n]


def symmetric_rank(c):
    L = tc.symmetric("L", n, rank=r)
    return tc.trace(L) ** 2 <= c * r * fro(L) ** 2, [r < n]


def psd_rank(c):
    L = tc.psd("L", n, rank=r)
    return c * tc.norm(L) >= 1 / r, [tc.Eq(tc.trace(L), 1), r < n]


def projections(c):
    Q, R = tc.projection("Q", n), tc.projection("R", n)
    return tc.norm(Q @ R - R @ Q) <= c / 2, []


def complex_projection(c):
    Q = tc.projection("Q", m, rank=1, field="complex")
    return tc.trace(Q @ H) <= c * tc.norm(H), []


def unitary(c):
    U = tc.orthonormal("U", m, m, field="complex")
    return tc.imag(tc.trace(U @ Z)) <= c * nuc(Z), []


def complex_scalar(c):
    zeta = tc.scalar("zeta", field="complex")
    return abs(zeta**2 - 1j * tc.conj(zeta)) <= 2 * c, [abs(zeta) <= 1]


def davis_kahan(c):
    gap = tc.eigenvalues(S)[r - 1] - tc.eigenvalues(S)[r]
    return gap * tc.norm(tc.eigenspace(S + E, r) - tc.eigenspace(S, r)) <= 2 * c * tc.norm(E), []


def procrustes(c):
    constant = 2 * (tc.sqrt(2) - 1) * tc.svmin(G) ** 2
    return constant * tc.procrustes(F, G) ** 2 <= c * fro(F @ F.T - G @ G.T) ** 2, [m <= n]


def gradient_descent(c):
    X = tc.recurrence("X", x, lambda t, X: X - tc.grad(X.T @ A @ X / 2, X))
    bound = c * tc.norm(x) ** 2 * (2 * T / (2 * T + 1)) ** (2 * T) / (2 * T + 1)
    return X[T].T @ A @ X[T] <= bound, [tc.norm(A) <= 1]


def two_states(c):
    f, h = tc.recurrence(("f", "h"), (a, b), lambda t, f, h: (f + h, f - h))
    return f[T] ** 2 + h[T] ** 2 <= c * 2**T * (a**2 + b**2), []


def elliptical_potential(c):
    V = tc.eye(m) + tc.sum(v[s] @ v[s].T, over=s)
    last = tc.eye(m) + tc.sum(v[t] @ v[t].T, over=t)
    total = tc.sum(v[t].T @ tc.inv(V) @ v[t], over=t)
    return total <= c * tc.logdet(last) / tc.log(2), [tc.forall(tc.norm(v[t]) <= 1, over=t)]


def entropy(weights):
    return tc.sum(tc.where(weights[i] > 0, -weights[i] * tc.log(weights[i]), 0), over=i)


SHARP = {
    "simplex": lambda c: (1 / n <= c * tc.norm(p) ** 2, [n > 1]),
    "stochastic": lambda c: (tc.norm(P @ (p - q), "inf") + tc.norm(P) <= c * (1 + tc.sqrt(n)), []),
    "projection": projections,
    "hermitian": lambda c: (fro(H @ K - K @ H) <= c * tc.sqrt(2) * fro(H) * fro(K), []),
    "matrix of bounded rank": bounded_rank,
    "symmetric of bounded rank": symmetric_rank,
    "psd of bounded rank": psd_rank,
    "rank": lambda c: (nuc(M) <= c * tc.rank(M) * tc.norm(M), [tc.rank(M) < n]),
    "rank of a product": lambda c: (tc.rank(M) + tc.rank(N) <= c * (tc.rank(M @ N) + n), []),
    "pinv": lambda c: (fro(F - G @ tc.pinv(G) @ F) <= c * fro(F - G), []),
    "complex vector": lambda c: (abs(tc.inner(z, w)) <= c * tc.norm(z) * tc.norm(w), [m > 1]),
    "complex matrix": lambda c: (abs(tc.det(Z)) ** 2 <= c * (fro(Z) ** 2 / m) ** m, [m > 1]),
    "complex scalar": complex_scalar,
    "complex projection": complex_projection,
    "unitary": unitary,
    "real": lambda c: (2 * tc.real(tc.trace(Z.H @ W)) <= c * (fro(Z) ** 2 + fro(W) ** 2), []),
    "entry": lambda c: (2 * A[0, n - 1] <= c * (A[0, 0] + A[n - 1, n - 1]), [n > 1]),
    "row": lambda c: (tc.norm(F[n - 1, :]) <= c * tc.norm(F), [n > 1]),
    "slice": lambda c: (tc.det(A) <= c * tc.det(A[:r, :r]) * tc.det(A[r:, r:]), []),
    "diag": lambda c: (tc.norm(A) <= c * n * tc.norm(tc.diag(tc.diag(A))), [n > 1]),
    "ones": lambda c: (tc.inner(tc.ones(n, m), F) <= c * tc.sqrt(n * m) * tc.norm(F), [n > 1]),
    "vec": lambda c: (tc.norm(tc.vec(F), 1) <= c * tc.sqrt(n * m) * fro(F), [n > 1]),
    "entrywise": lambda c: (
        fro(tc.entrywise(tc.sin, F) - tc.entrywise(tc.sin, G)) <= c * fro(F - G),
        [],
    ),
    "hadamard": lambda c: (tc.det(A) * tc.det(B) <= c * tc.det(tc.hadamard(A, B)), [n > 1]),
    "kron": lambda c: (nuc(tc.kron(F, A[:1, :1] * tc.eye(2))) <= 2 * c * nuc(F) * tc.norm(A), []),
    "partial trace": lambda c: (
        tc.loewner(rho, 2 * c * tc.kron(tc.partial_trace(rho, (two, 2)), tc.eye(2))),
        [],
    ),
    "p-norm": lambda c: (tc.inner(x, y) <= c * tc.norm(x, 3) * tc.norm(y, 1.5), [n > 1]),
    "variable p": lambda c: (
        tc.norm(x, 1) <= c * n ** (a / (1 + a)) * tc.norm(x, 1 + a),
        [n > 1, a <= 9],
    ),
    "induced norms": lambda c: (tc.norm(F) ** 2 <= c * tc.norm(F, 1) * tc.norm(F, "inf"), [m > 1]),
    "max norm": lambda c: (tc.norm(F) <= c * tc.sqrt(n * m) * tc.norm(F, "max"), [n > 1, m > 1]),
    "row norm": lambda c: (
        tc.norm(F @ G.T, "max") <= c * tc.norm(F, "2,inf") * tc.norm(G, "2,inf"),
        [],
    ),
    "schatten": lambda c: (nuc(M @ N) <= c * tc.schatten(M, 4) * tc.schatten(N, 4 / 3), [n > 1]),
    "eigenvalues": lambda c: (
        tc.forall(tc.eigenvalues(S + E)[i] - tc.eigenvalues(S)[i] <= c * tc.norm(E), over=i),
        [n > 1],
    ),
    "singular values": lambda c: (sigma(F, r - 1) <= c * fro(F) / tc.sqrt(r), [r > 1]),
    "spectral radius": lambda c: (tc.spectral_radius(M @ N) <= c * tc.norm(N @ M), [n > 1]),
    "truncate": lambda c: (tc.norm(F - tc.truncate(F, r)) <= c * sigma(F, r), []),
    "eigenspace": davis_kahan,
    "polar": lambda c: (
        fro(tc.polar(M) - tc.polar(N)) * (tc.svmin(M) + tc.svmin(N)) <= 2 * c * fro(M - N),
        [n > 1],
    ),
    "procrustes": procrustes,
    "sqrtm": lambda c: (fro(tc.sqrtm(A) - tc.sqrtm(B)) ** 2 <= c * nuc(A - B), [n > 1]),
    "real power of a matrix": lambda c: (tc.loewner(A**0.3, c * B**0.3), [tc.loewner(A, B), n > 1]),
    "symmetric expm": lambda c: (
        tc.trace(tc.expm(H + K)) <= c * tc.trace(tc.expm(H) @ tc.expm(K)),
        [],
    ),
    "expm": lambda c: (tc.norm(tc.expm(M)) <= c * tc.exp(tc.eigmax(M + M.T) / 2), [n > 1]),
    "logm": lambda c: (
        tc.trace(A - B @ tc.eye(n))
        <= tc.trace(A @ (tc.logm(A) - tc.logm(B))) + (c - 1) * tc.trace(A),
        [],
    ),
    "logdet": lambda c: (tc.logdet(tc.eye(n) + A) <= c * n * tc.log(1 + tc.trace(A) / n), [n > 1]),
    "real power": lambda c: (a**u * b ** (1 - u) <= c * (u * a + (1 - u) * b), []),
    "sin and cos": lambda c: (tc.sin(angle) + 2 * tc.cos(angle) <= c * tc.sqrt(5), []),
    "pi": lambda c: (2 * u <= c * tc.sin(tc.pi * u / 2) * 2, []),
    "ceil": lambda c: (tc.ceil(a) <= 2 * c * a, [a >= 0.5]),
    "where": lambda c: (entropy(p) <= c * tc.log(n), []),
    "hessian": lambda c: (
        tc.hessian(fro(F @ F.T) ** 2, F, G) <= 12 * c * tc.norm(F) ** 2 * fro(G) ** 2,
        [],
    ),
    "Ne": lambda c: (tc.Ne(1 / (1 + a), Fraction(10005, 10000) * c), []),
    "any_of": lambda c: (tc.any_of(a * b <= c, a + b > 2), []),
    "implies": lambda c: (tc.implies(tc.Eq(tc.norm(x), 1), x.T @ A @ x <= c * tc.norm(A)), []),
    "iff": lambda c: (tc.iff(tc.norm(F) <= c, tc.loewner(F.T @ F, tc.eye(m))), []),
    "any_of as a hypothesis": lambda c: (2 <= c * abs(angle), [tc.any_of(angle <= -2, angle >= 3)]),
    "sum": lambda c: (
        tc.norm(tc.sum(v[t], over=t)) ** 2 <= c * T * tc.sum(v[t].T @ v[t], over=t),
        [T > 2],
    ),
    "nested sum": elliptical_potential,
    "conditional sum": lambda c: (
        tc.sum(g[t] * g[tc.index("k", T)], over=[t, tc.index("k", T)], given=[t < tc.index("k", T)])
        <= c * (T - 1) / (2 * T) * tc.sum(g[t], over=t) ** 2,
        [],
    ),
    "prod": lambda c: (tc.prod(g[t], over=t) <= c * (tc.sum(g[t], over=t) / T) ** T, [T > 2]),
    "sup and inf": lambda c: (
        tc.sum((g[t] - tc.sum(g[tc.index("k", T)], over=tc.index("k", T)) / T) ** 2, over=t)
        <= c * T * (tc.sup(g[t], over=t) - tc.inf(g[t], over=t)) ** 2 / 4,
        [T > 2],
    ),
    "exists": lambda c: (tc.exists(c * n * p[i] >= 1, over=i), [n > 2]),
    "recurrence": gradient_descent,
    "recurrence with two states": two_states,
}

for name, theorem in SHARP.items():
    suite.add(name, theorem, true={"c": tc.constant("c", 1)}, false={"c": tc.constant("c", LESS)})
