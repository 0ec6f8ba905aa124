"""Bounds from the literature are proved at their constants and refuted just past them."""

from fractions import Fraction

import pytest
from PEPit.examples import composite_convex_minimization as composite
from PEPit.examples import fixed_point_problems as fixed_points
from PEPit.examples import monotone_inclusions_variational_inequalities as monotone
from PEPit.examples import nonconvex_optimization as nonconvex
from PEPit.examples import tutorials
from PEPit.examples import unconstrained_convex_minimization as convex
from worst_case_bounds import BOUNDS, MU, c, claim, n, sq, x0

import theorycheck as tc

PAST, QUICK = {"c": Fraction(999, 1000)}, tc.Settings(effort="quick")
PEERS = {
    "gradient_descent": lambda **k: convex.wc_gradient_descent(1, 1, **k),
    "gradient_contraction": lambda **k: tutorials.wc_gradient_descent_contraction(1, 0.1, 1, **k),
    "nonconvex_gradient_descent": lambda **k: nonconvex.wc_gradient_descent(1, 1, **k),
    "proximal_point": lambda **k: convex.wc_proximal_point(3, **k),
    "proximal_gradient": lambda **k: composite.wc_proximal_gradient(1, 0.1, 1, **k),
    "accelerated_gradient": lambda **k: convex.wc_accelerated_gradient_convex_simplified(0, 1, **k),
    "optimized_gradient": lambda **k: convex.wc_optimized_gradient(1, **k),
    "subgradient_method": lambda **k: convex.wc_subgradient_method(1, gamma=1 / 2, **k),
    "halpern": fixed_points.wc_halpern_iteration,
    "monotone_proximal_point": lambda **k: monotone.wc_proximal_point(1, **k),
    "accelerated_proximal_point": lambda **k: monotone.wc_accelerated_proximal_point(1, **k),
    "douglas_rachford": lambda **k: composite.wc_douglas_rachford_splitting_contraction(
        0.1, 1, 3, 1, **k
    ),
}


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        *((name, 5) for name in BOUNDS if name not in ("optimized_gradient", "subgradient_method")),
        ("subgradient_method", 8),
        ("gradient_descent", 20),
        ("monotone_proximal_point", 10),
    ],
)
def test_a_rational_constant_is_proved(name, steps):
    result = claim(name, steps).check(effort="quick")
    assert (result.verdict, result.margin) == ("proved", 0), result


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        *((name, 5) for name in BOUNDS),
        *((name, 10) for name in ("proximal_gradient", "subgradient_method", "optimized_gradient")),
        *((name, 20) for name in ("gradient_descent", "proximal_point", "accelerated_gradient")),
        ("halpern", 20),
    ],
)
def test_a_constant_just_past_sharp_is_refuted_exactly(name, steps):
    result = claim(name, steps).with_constants(PAST).check(effort="quick")
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result


@pytest.mark.parametrize("name", BOUNDS)
def test_pepit_finds_the_same_constant(name):
    computed, published = PEERS[name](n=3, solver="CLARABEL", verbose=-1)
    assert computed == pytest.approx(published, rel=5e-5)
    if name in ("accelerated_gradient", "proximal_point", "halpern"):
        sharp = tc.sharpen(claim(name, 3), "c", QUICK).value
        assert sharp == pytest.approx(computed / published, rel=5e-5)


def test_sharpen_finds_a_constant_that_has_no_closed_form():
    f, step = tc.function("f", n, smooth=1, strongly_convex=MU), Fraction(1, 2)
    beta = tc.sqrt((1 - step * MU) * (1 - step))
    x, _ = tc.recurrence(
        ("x", "y"), (x0, x0), lambda t, x, y: (x + beta * (x - y) - step * f.grad(x), x)
    )
    bound = tc.Inequality("heavy", f(x[3]) - f(f.argmin) <= c * (f(x0) - f(f.argmin)))
    computed, _ = convex.wc_heavy_ball_momentum(
        0.1, 1, 0.5, 0.475**0.5, 3, solver="CLARABEL", verbose=-1
    )
    assert tc.sharpen(bound, "c", QUICK).value == pytest.approx(computed, rel=5e-5)


def test_a_start_on_a_sphere_is_met_exactly():
    f = tc.function("f", n, smooth=1, convex=True)
    x = tc.recurrence("x", x0, lambda t, x: x - f.grad(x))
    bound = f(x[6]) - f(f.argmin) <= Fraction(999, 1000) * 2 / 26
    result = tc.Inequality("sphere", bound, given=tc.Eq(sq(x0 - f.argmin), 2)).check(effort="quick")
    assert result.verdict == "refuted", result


def subgradient_bound(size):
    """Its worst case has four orthogonal subgradients."""
    f, t = tc.function("f", size, convex=True, lipschitz=1), tc.index("t", 4)
    x = tc.recurrence("x", start := tc.vector("x_0", size), lambda t, x: x - f.grad(x) / 2)
    best = tc.inf(f(x[t]) - f(f.argmin), over=t)
    return tc.Inequality("best", best <= 0.4995, given=tc.norm(start - f.argmin) <= 1)


@pytest.mark.usefixtures("search_alone")
def test_a_worst_case_beyond_the_range_of_the_dimension_is_no_pass():
    result = subgradient_bound(tc.dim("n", 1, 3)).check(effort="quick")
    assert result.verdict == "inconclusive"
    assert "Raise the dimension to 4" in result.reason
    assert subgradient_bound(tc.dim("n", 1, 4)).check(effort="quick").witness.dims == {"n": 4}


@pytest.mark.usefixtures("search_alone")
def test_a_fixed_dimension_means_what_it_says():
    result = subgradient_bound(2).check(effort="quick")
    assert result.verdict == "held"
    assert any("in dimension 4" in line for line in result.tried)
