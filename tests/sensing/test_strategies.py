"""The public strategies give what they promise, and whole runs survive fuzzing with them."""

import numpy as np
import pytest
from hypothesis import HealthCheck, find, given, settings
from hypothesis import strategies as st

from theorycheck import sensing
from theorycheck.sensing.strategies import problems, starts, targets

FUZZ = settings(
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)


@FUZZ
@given(targets(max_tail=0.01), st.data())
def test_starts_lie_in_on_and_outside_the_basin(target, data):
    def distance(where):
        F = data.draw(starts(target, where))
        return np.linalg.norm(F @ F.T - target.X, 2) / target.sigma_r

    assert np.abs(target.D_T).max() <= 0.01 * target.sigma_r
    assert distance("in") <= 0.07 + 1e-12
    assert distance("on") == pytest.approx(0.07, rel=1e-9)
    assert distance("outside") > 0.07


@FUZZ
@given(problems(targets(max_tail=0.01)), st.sampled_from(["in", "on", "outside"]), st.data())
def test_compiled_runs_follow_the_generic_update(problem, where, data):
    F = data.draw(starts(problem.target, where))
    step = 0.01 / problem.target.sigma_1
    for factor in problem.run(F, step=step, iterations=10).factors:
        np.testing.assert_allclose(factor, F, rtol=0, atol=1e-12 * problem.target.sigma_1**0.5)
        F = sensing.descend(F, problem.gradient(F), step)


@FUZZ
@given(problems(targets(max_kappa=5), min_n=1e10), st.sampled_from(["in", "on"]), st.data())
def test_runs_from_the_basin_stay_near_it_and_converge(problem, where, data):
    target = problem.target
    F0 = data.draw(starts(target, where))
    for chunk in problem.trace(F0, step=0.05 / target.sigma_1, iterations=20_000):
        assert chunk.error.max() < 0.14 * target.sigma_r
    assert chunk.error[-1] < 0.005 * target.sigma_r


@FUZZ
@given(problems(), st.floats(0.01, 1000), st.data())
def test_any_step_size_gives_finite_iterates_or_a_divergence_error(problem, step, data):
    F0 = data.draw(starts(problem.target, "outside"))
    try:
        run = problem.run(F0, step=step / problem.target.sigma_1, iterations=200)
    except sensing.DivergenceError:
        assert step > 0.05
    else:
        assert np.isfinite(run.error).all()


def test_the_strategies_reach_corners_and_shrink():
    def is_corner(target):
        return target.kappa > 100 and target.D_T.min() < 0 < target.D_T.max()

    assert find(targets(max_tail=0.01), is_corner, settings=settings(FUZZ, max_examples=999)).d == 4


def test_an_unknown_place_is_named():
    with pytest.raises(ValueError, match="where must be one of"):
        find(starts(sensing.Target.aligned(2, [1]), "near"), lambda F: True, settings=FUZZ)
