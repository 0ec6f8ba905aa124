"""Gradient descent on a quadratic

The objective is f(x) = xᵀHx/2, with the eigenvalues of H between μ and L. Audit it with
`theorycheck audit examples/gradient_descent.py`.
"""

import numpy as np

import theorycheck as tc

n = tc.dim("n", 1, 5)
H, x = tc.psd("H", n), tc.vector("x", n)
mu, L, eta = tc.scalar("mu", 0), tc.scalar("L", 0), tc.scalar("eta", 0)
g = H @ x


def f(point: tc.Expr) -> tc.Expr:
    return tc.inner(point, H @ point) / 2


decrease = tc.Identity("decrease", f(x - eta * g), f(x) - eta * tc.inner(g, g) + eta**2 * f(g))

contraction = tc.Inequality(
    "contraction",
    tc.norm(x - g / L) <= (1 - mu / L) * tc.norm(x),
    given=[mu > 0, tc.loewner(mu * tc.eye(n), H), tc.loewner(H, L * tc.eye(n))],
)


def descend(rng: np.random.Generator, n: int, L: float) -> dict[str, np.ndarray]:
    """One run with the step 1/L, from a start at distance 1, in the eigenbasis of H."""
    curvatures, start = rng.uniform(0, L, n), rng.standard_normal(n)
    point, values = start / np.linalg.norm(start), []
    for _ in range(200):
        values.append(curvatures @ point**2 / 2)
        point = point - curvatures * point / L
    return {"f_t": np.array(values)}


sublinear = tc.Trajectory(
    "sublinear",
    descend,
    tc.scalar("f_t", 0) <= L / (4 * tc.integer("t", 0) + 2),
    over={"n": [1, 2, 20], "L": [0.01, 1, 100]},
    uses=[decrease],
)
