"""Each closed form agrees with a numerical search of the same inner problem."""

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.expr.graph import variables
from theorycheck.expr.unrolling import Unroller
from theorycheck.lowering.inner.exact import Assumptions, exact
from theorycheck.lowering.real_form import RealForm, carrier
from theorycheck.numeric import Layout, Program
from theorycheck.operations.quantifiers import quantifies
from theorycheck.search.inner.problems import InnerProblem

A, B, X = (tc.matrix(name, 3, 2) for name in "ABX")
H, S, P = tc.symmetric("H", 3), tc.symmetric("S", 3), tc.psd("P", 3)
x, y, w = (tc.vector(name, 3) for name in "xyw")
v, t, a, c = tc.vector("v", 2), tc.scalar("t"), tc.scalar("a"), tc.scalar("c")
z, Z = tc.vector("z", 2, field="complex"), tc.matrix("Z", 2, 2, field="complex")
R, U = tc.orthonormal("R", 2, 2), tc.orthonormal("U", 3, 2)
W, K = tc.orthonormal("W", 2, 2, field="complex"), tc.hermitian("K", 2)
UNIT = tc.Eq(tc.norm(x), 1)


def fro(M):
    return tc.norm(M, "fro")


INFIMA = {
    "least squares": tc.inf(tc.norm(A @ v - y), over=v),
    "in a matrix": tc.inf(fro(X @ A.T - H) ** 2 + fro(tc.hadamard(B, X) - A) ** 2, over=X),
    "in a symmetric matrix": tc.inf(fro(S @ A - B) ** 2 + fro(S) ** 2, over=S),
    "jointly": tc.inf(tc.norm(A @ v + t * w - y) ** 2 + (t - v[0]) ** 2, over=[v, t]),
    "complex": tc.inf(tc.norm(Z @ z - Z[:, 0]) ** 2 + abs(z[0] - 1j * z[1]) ** 2, over=z),
    "on a plane": tc.inf(tc.norm(H @ x - y) ** 2, over=x, given=tc.Eq(w.T @ x, a)),
    "on a sphere": tc.inf(a * x.T @ H @ x + x[0] * x[1], over=x, given=tc.Eq(x.T @ x, 4)),
    "on a great circle": tc.inf(x.T @ H @ x, over=x, given=[UNIT, tc.Eq(w.T @ x, 0)]),
    "on a complex sphere": tc.inf(tc.real(z.H @ Z @ z), over=z, given=tc.Eq(tc.norm(z), 1)),
    "a ratio": tc.inf(tc.inner(y, x) / tc.norm(x, 3), over=x),
    "in a ball": tc.inf(tc.inner(A, X), over=X, given=tc.norm(X - B) <= abs(a)),
    "in a Hermitian ball": tc.inf(tc.real(tc.inner(Z, K)), over=K, given=fro(K) <= 1),
    "semidefinite": tc.inf(tc.inner(H, P), over=P, given=tc.Eq(fro(P), 1)),
    "at vertices": tc.inf(-tc.norm(H @ x - y, 1), over=x, given=tc.norm(x, 1) <= 2),
    "on an interval": tc.inf(a * t**2 + c * t, over=t, given=[-1 <= t, 2 * t <= abs(c)]),
    "Procrustes": tc.inf(fro(A - B @ R), over=R),
    "unitary": tc.inf(fro(Z - Z.T @ W) ** 2, over=W),
    "Ky Fan": tc.inf(fro(A - U @ U.T @ A) ** 2 + tc.trace(U.T @ H @ U), over=U),
    "Eckart-Young": tc.inf(fro(X - A), over=X, given=tc.rank(X) <= 1),
    "by factors": tc.inf(fro(A - x @ v.T), over=[x, v]),
    "in turn": tc.inf(x.T @ A @ v, over=[x, v], given=[UNIT, tc.norm(v) <= 1]),
}


@pytest.mark.parametrize("name", INFIMA)
def test_a_closed_form_is_the_least_value_found(name):
    binder, rng = Unroller({})(INFIMA[name]), np.random.default_rng(0)
    closed = exact(binder, Assumptions())
    assert not quantifies(closed)
    layout = Layout(map(carrier, variables([binder])), {})
    points = rng.standard_normal((5, layout.width))
    with np.errstate(all="ignore"):
        found = InnerProblem(binder, layout).solve(points, 8, rng).least
    assert Program([RealForm()(closed)], layout, {})(points)[0] == pytest.approx(found, rel=1e-4)
