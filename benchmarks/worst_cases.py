"""Worst-case bounds of first-order methods, against PEPit's solve with its default solver."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from PEPit.examples.fixed_point_problems import wc_halpern_iteration
from PEPit.examples.unconstrained_convex_minimization import wc_gradient_descent

import theorycheck as tc
from theorycheck.provers.driver import forget

from .timing import Row, paired

_STEPS = (5, 10, 20)

n = tc.dim("n", 1, 4)
x0 = tc.vector("x_0", n)


def _gradient_descent(steps: int, c: Fraction) -> tc.Relation:
    f = tc.function("f", n, smooth=1, convex=True)
    x = tc.recurrence("x", x0, lambda t, x: x - f.grad(x))
    return f(x[steps]) - f(f.argmin) <= c / (4 * steps + 2) * tc.norm(x0 - f.argmin) ** 2


def _halpern(steps: int, c: Fraction) -> tc.Relation:
    T = tc.operator("T", n, lipschitz=1)
    x = tc.recurrence("x", x0, lambda t, x: x0 / (t + 2) + (1 - 1 / (t + 2)) * T(x))
    bound = 4 * c / (steps + 1) ** 2 * tc.norm(x0 - T.fixed_point) ** 2
    return tc.norm(x[steps] - T(x[steps])) ** 2 <= bound


_METHODS = {
    "Gradient descent": (_gradient_descent, partial(wc_gradient_descent, L=1, gamma=1)),
    "Halpern's iteration": (_halpern, wc_halpern_iteration),
}


def _decided(bound: Callable[[], tc.Relation], verdict: str) -> None:
    """From the statement to a result with its certificate, as a user gets it."""
    forget()
    if (result := tc.Inequality("bound", bound()).check()).verdict != verdict:
        raise RuntimeError(f"{result} should have been {verdict}")


def _solved(peer: Callable[..., tuple[float, float]], steps: int) -> None:
    if not math.isclose(*peer(n=steps, verbose=-1), rel_tol=1e-2):
        raise RuntimeError("PEPit does not agree with the bound")


def measure() -> Iterator[Row]:
    for name, (bound, peer) in _METHODS.items():
        for steps in _STEPS:
            theirs, proving, refuting = paired(
                partial(_solved, peer, steps),
                partial(_decided, partial(bound, steps, Fraction(1)), "proved"),
                partial(_decided, partial(bound, steps, Fraction(999, 1000)), "refuted"),
                rounds=3,
            )
            against = f"PEPit, {1000 * theirs:.0f} ms"
            yield f"{name}, {steps} steps: proved at its constant", against, theirs / proving
            yield f"{name}, {steps} steps: refuted 0.1% past it", against, theirs / refuting
