"""Bounds at a corner where many hypotheses are tight, against SciPy's linear programs."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog

import theorycheck as tc


def combination(weights, terms):
    return sum(int(weight) * term for weight, term in zip(weights, terms, strict=True))


def greatest(costs, rows, bounds, **equations):
    return -linprog(-costs, rows, bounds, bounds=(None, None), **equations).fun


def shaved(value):
    return Fraction(f"{value - 0.005 * abs(value):.5g}")


@pytest.mark.parametrize("seed", range(3))
def test_a_linear_bound_on_a_polytope(seed):
    rng, x = np.random.default_rng(seed), [tc.scalar(f"x{k}") for k in range(8)]
    costs, rows, bounds = rng.integers(-5, 6, 8), rng.integers(-9, 10, (32, 8)), np.arange(1, 33)
    given = [combination(row, x) <= int(bound) for row, bound in zip(rows, bounds, strict=True)]
    conclusion = combination(costs, x) <= shaved(greatest(costs, rows, bounds))
    assert tc.Inequality("polytope", conclusion, given=given).check().verdict == "refuted"


def test_a_ratio_on_a_thin_cone():
    rng, x = np.random.default_rng(0), [tc.scalar(f"x{k}") for k in range(9)]
    costs, rows = rng.integers(-5, 6, 9), rng.integers(-9, 10, (40, 9))
    rows *= np.where(rows @ rng.standard_normal(9) < 0, -1, 1)[:, None]
    total = rows.sum(axis=0)
    ratio = greatest(costs, -rows, np.zeros(40), A_eq=[total], b_eq=[1])
    conclusion = combination(costs, x) <= shaved(ratio) * combination(total, x)
    claim = tc.Inequality("cone", conclusion, given=[combination(row, x) >= 0 for row in rows])
    assert claim.check().verdict == "refuted"


def test_a_bound_on_polynomials_that_are_small_on_an_interval():
    a, t, costs = tc.vector("a", 5), tc.scalar("t", 0, 1), np.array([2, -1, 3, 1, -4])
    rows = np.vander(np.linspace(0, 1, 2001), 5, increasing=True)
    best = greatest(costs, np.vstack([rows, -rows]), np.ones(2 * len(rows)))
    small = tc.forall(abs(sum(a[k] * t**k for k in range(5))) <= 1, over=t)
    conclusion = combination(costs, [a[k] for k in range(5)]) <= round(0.98 * best)
    assert tc.Inequality("markov", conclusion, given=small).check().verdict == "refuted"
