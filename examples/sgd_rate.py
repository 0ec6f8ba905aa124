"""The rate of stochastic gradient descent on a strongly convex quadratic

With steps 1/(μt) the squared error falls as σ²/(μ²T). With a constant step it stalls.
Run `theorycheck audit examples/sgd_rate.py --out sgd-report`.
"""

import numpy as np

import theorycheck as tc

T, mu, sigma = tc.integer("T", 1), tc.scalar("mu", 0, 1), tc.scalar("sigma", 0)

SIZE = 20


def squared_error(rng: np.random.Generator, T: int, mu: float, sigma: float, steps: str) -> float:
    """‖x_T‖² for f(x) = ½ Σ h_i x_i², with curvatures from μ to 2μ and noise of size σ."""
    curvature = mu * np.linspace(1, 2, SIZE)
    x = np.ones(SIZE)
    for t, noise in enumerate(rng.normal(0, sigma / SIZE**0.5, (T, SIZE)), start=2):
        step = 1 / (mu * t) if steps == "decaying" else 0.2 / mu
        x -= step * (curvature * x + noise)
    return float(x @ x)


decaying = tc.Rate(
    "sgd.decaying",
    squared_error,
    sigma**2 / (mu**2 * T),
    quantity=tc.Label("‖x_T‖²", r"\lVert x_T \rVert^2"),
    notation="Theta",
    rays=[
        tc.Ray("T", [30, 100, 300, 1000, 3000], mu=1, sigma=1, steps="decaying"),
        tc.Ray("mu", [1, 0.1, 0.01], T=100, sigma=1, steps="decaying"),
    ],
)

constant = tc.Rate(
    "sgd.constant",
    squared_error,
    sigma**2 / (mu**2 * T),
    quantity=tc.Label("‖x_T‖²", r"\lVert x_T \rVert^2"),
    rays=tc.Ray("T", [30, 300, 3000], mu=1, sigma=1, steps="constant"),
    erratum="A constant step leaves an error in proportion to the step.",
)
