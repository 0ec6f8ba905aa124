"""An expression and its form have one value, and forms see the identities that they should."""

from contextlib import suppress

import numpy as np
import pytest
from exact_points import draw

import theorycheck as tc
from theorycheck.expr.graph import variables
from theorycheck.expr.reference import Reference
from theorycheck.expr.unrolling import Unroller
from theorycheck.kernel.proofs.limits import Budget, Exhausted, Rejected
from theorycheck.kernel.proofs.theorems import Kernel

n, k, T = tc.dim("n", 1, 3), tc.dim("k", 1, 3), tc.dim("T", 1, 3)
a, b, z = tc.scalar("a"), tc.scalar("b"), tc.scalar("z", field="complex")
A, B, F = tc.matrix("A", n, n), tc.matrix("B", n, n), tc.matrix("F", n, k)
S, H, Z = tc.symmetric("S", n), tc.hermitian("H", n), tc.matrix("Z", n, n, field="complex")
D, E, P = tc.diagonal("D", n), tc.diagonal("E", n), tc.projection("P", n)
Q, U = tc.orthonormal("Q", n, n), tc.orthonormal("U", n + k, k)
x, y, M = tc.vector("x", n), tc.vector("y", n), tc.matrix("M", n + k, n + k)
v, t, s = tc.family(tc.vector("v", n), T), tc.index("t", T), tc.index("s", T)
I, tr, inv = tc.eye(n), tc.trace, tc.inv

LEAVES = [a, b, z, n, A, B, F, S, H, Z, D, E, P, Q, U, x, y, M, I, tc.ones(n), v[t], v[s], t]
BUILDERS = [
    *[lambda X, Y: X + Y, lambda X, Y: X - Y, lambda X, Y: X * Y, lambda X, Y: X / (Y + 3)],
    *[lambda X, Y: X @ Y, lambda X, Y: X.H @ Y, lambda X, Y: X @ Y.T, lambda X, Y: Y @ X @ Y.H] * 2,
    *[lambda X, _, f=f: f(X) for f in (tr, inv, tc.conj, tc.real, tc.imag, abs, tc.norm, tc.diag)],
    *[lambda X, _: X**2, lambda X, _: X**-1, lambda X, _: tc.norm(X, "fro"), lambda X, _: X[0, 0]],
    *[lambda X, _: X[n:, :n], lambda X, _: X[:n, :], lambda X, _: tc.expm(X / 9), tc.kron],
    *[lambda X, Y: tc.block([[X], [Y]]), lambda X, Y: tc.block([[X, 0], [0, Y]]), tc.hadamard],
    *[lambda X, _: tc.sum(X, over=t), lambda X, _: tc.sum(X, over=s)],
]


def random_expression(rng):
    pool = [LEAVES[i] for i in rng.choice(len(LEAVES), 5)]
    while len(pool) < 13:
        X, Y = pool[-1 - int(rng.integers(3))], pool[rng.integers(len(pool))]
        with suppress(tc.InputError):
            pool.append(BUILDERS[rng.integers(len(BUILDERS))](X, Y))
    return pool[-1]


def test_an_expression_has_the_value_of_its_form():
    rng, compared = np.random.default_rng(0), 0
    for _ in range(400):
        expr, form = random_expression(rng), Kernel(Budget(20_000)).form
        with (
            suppress(Exhausted, Rejected, tc.InputError, np.linalg.LinAlgError),
            np.errstate(all="ignore"),
        ):
            unroll = Unroller({"n": 3, "k": 2, "T": 2, "t": 1, "s": 0})
            both = [unroll(expr), unroll(form.ring.expr(form(expr)))]
            point = {each: draw(each, rng) for each in variables(both)}
            first, second = map(Reference({}, point), both)
            if np.all(abs(first) < 1e4) and np.all(abs(second) < 1e8):
                assert np.allclose(first, second, atol=1e-6), expr
                compared += 1
    assert compared > 250


@pytest.mark.parametrize(
    ("lhs", "rhs"),
    [
        ((A + B) ** 2, A @ A + A @ B + B @ A + B @ B),
        (tr(A @ B @ S), tr(A.T @ S @ B.T)),
        (tr(D @ A @ E), tr(D @ E @ A)),
        (D @ E @ inv(D), E),
        (inv(2 * A @ B).T, inv(A.T) @ inv(B.T) / 2),
        (inv(Q) + P @ P, Q.T + P),
        (tr(U @ U.T), k),
        (x @ y.T @ x @ y.T, tc.inner(x, y) * x @ y.T),
        (tc.norm(x - y) ** 2, tc.norm(x) ** 2 - 2 * tc.inner(x, y) + tc.norm(-y, "fro") ** 2),
        (1 / (1 + 1 / a) + 1 / (1 + a), 1),
        (tc.norm(x / tc.norm(x)) ** 2, 1),
        (tr(M), tr(M[:n, :n]) + tr(M[n:, n:])),
        (tc.block([[M[:n, :n], M[:n, n:]], [M[n:, :n], M[n:, n:]]]), M),
        (tc.block([[A, F]]) @ tc.block([[A, F]]).T, A @ A.T + F @ F.T),
        (abs(z) ** 2 / z, tc.conj(z)),
        (tr(Z @ H), tc.conj(tr(Z.H @ H))),
        (tc.kron(A + B, F).T, tc.kron(A.T, F.T) + tc.kron(B.T, F.T)),
        (tc.sum(a * A @ v[t] + x, over=t), a * A @ tc.sum(v[s], over=s) + T * x),
        (tc.sum(v[s] @ v[t].T, over=[s, t]), tc.sum(v[t], over=t) @ tc.sum(v[t], over=t).T),
    ],
)
def test_forms_see_an_identity(lhs, rhs):
    assert Kernel(Budget(10**6)).form.gap(tc.Eq(lhs, rhs)).is_zero


@pytest.mark.parametrize(
    ("lhs", "rhs"),
    [
        (A @ B, B @ A),
        (tr(A @ B @ S), tr(B @ A @ S)),
        (U @ U.T, tc.eye(n + k)),
        (H.T, H),
        (tc.sqrt(a**2), a),
        (inv(F @ F.T), inv(A @ A.T)),
        (x[t] * x[s], x[t] ** 2),
        (tc.sum(1 / t, over=tc.index("r", t)), 1),
        (tc.sum(v[t] @ v[t].T, over=t), tc.sum(v[t] @ v[s].T, over=t)),
        (tc.sum(tc.sum(t * tc.exp(s * t), over=s), over=t), tc.sum(T * t * tc.exp(t * t), over=t)),
    ],
)
def test_forms_see_no_identity_that_is_false(lhs, rhs):
    assert not Kernel(Budget(10**6)).form.gap(tc.Eq(lhs, rhs)).is_zero
