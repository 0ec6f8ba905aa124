"""Linear programs are solved exactly, and agree with SciPy on what is feasible and least."""

import numpy as np
import pytest
from flint import fmpq
from scipy.optimize import linprog

from theorycheck.provers.solvers.linear import combination


def sparse(vector):
    return {i: fmpq(int(value)) for i, value in enumerate(vector) if value}


def total(weights, columns):
    sums = {}
    for j, weight in weights.items():
        for key, value in columns[j].items():
            sums[key] = sums.get(key, 0) + weight * value
    return {key: value for key, value in sums.items() if value}


@pytest.mark.parametrize(("height", "width"), [(2, 3), (4, 9), (12, 30), (25, 45)])
def test_random_programs_agree_with_scipy(height, width):
    rng, outcomes = np.random.default_rng(height), set()
    for _ in range(40):
        matrix = rng.integers(-4, 5, (height, width)) * (rng.random((height, width)) < 0.5)
        target, costs = rng.integers(-3, 4, height), rng.integers(-1, 9, width)
        columns = [sparse(column) for column in matrix.T]
        bounds = [(None, None), *[(0, None)] * (width - 1)]
        expected = linprog(costs, A_eq=matrix, b_eq=target, bounds=bounds)
        weights = combination(sparse(target), columns, free=[0], costs=costs.tolist())
        outcomes.add(expected.success)
        assert (weights is not None) == expected.success
        if weights is not None:
            assert total(weights, columns) == sparse(target)
            assert all(weight > 0 for j, weight in weights.items() if j)
            cost = sum(float(weight) * costs[j] for j, weight in weights.items())
            assert cost == pytest.approx(expected.fun, abs=1e-7)
    assert outcomes == {True, False}


@pytest.mark.parametrize("length", [3, 60])
@pytest.mark.parametrize("digits", [30, 400])
def test_a_slack_below_rounding_is_told_from_a_shortfall(length, digits):
    chain = [{i: fmpq(-1), i + 1: fmpq(1)} for i in range(length)]
    columns = [*chain, {length: fmpq(1)}]
    for sign in (1, -1):
        target = {0: fmpq(-1), length: 1 + fmpq(sign, 10**digits)}
        weights = combination(target, columns)
        assert total(weights, columns) == target if sign > 0 else weights is None


def test_entries_beyond_the_range_of_floats():
    columns = [{i: fmpq(-1), i + 1: fmpq(10**9)} for i in range(50)]
    target = {0: fmpq(-1), 50: fmpq(10**450)}
    assert total(combination(target, columns), columns) == target


def test_a_column_that_must_vanish_saves_nothing():
    columns = [{"a": fmpq(1)}, {"b": fmpq(1)}]
    assert combination({"a": fmpq(2)}, columns, costs=[1, -1]) == {0: 2}
    assert combination({"a": fmpq(2)}, [*columns, {}], costs=[1, 1, -1]) is None
