"""`fgd` is gradient descent on the stated loss, whichever method it chooses."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from theorycheck import sensing


def data(n, d, k, symmetric=True):
    rng = np.random.default_rng(0)
    target = sensing.Target.random(rng, d, [1.0])
    A = sensing.JOURNAL.draw(rng, d, n) if symmetric else rng.normal(size=(n, d, d))
    y = np.tensordot(A, target.X) + 0.1 * rng.normal(size=n)
    return A, y, sensing.random_start(rng, d, k, 0.2)


@pytest.mark.parametrize(
    ("n", "d", "k"),
    [
        (1, 1, 1),
        (1, 3, 2),
        (2, 4, 6),
        (7, 12, 3),
        (50, 2, 1),
        (300, 4, 4),
        (300, 3, 4),
        (41, 5, 2),
        (301, 12, 4),
        (9, 30, 2),
    ],
)
def test_every_step_matches_a_plain_loop_over_measurements(n, d, k):
    A, y, F = data(n, d, k)
    run = sensing.fgd(A, y, F, step=0.002, iterations=30, points=31)
    assert list(run.times) == list(range(31))
    for factor in run.factors:
        np.testing.assert_allclose(factor, F, rtol=0, atol=1e-13)
        residuals = [np.sum(A_i * (F @ F.T)) - y_i for A_i, y_i in zip(A, y, strict=True)]
        summands = map(sensing.measurement_gradient, A, residuals, [F] * n)
        F = sensing.descend(F, sum(summands) / n, 0.002)


@pytest.mark.parametrize("symmetric", [True, False])
@pytest.mark.parametrize("n", [3, 200])
def test_a_step_follows_the_finite_difference_gradient(n, symmetric):
    A, y, F = data(n, 4, 2, symmetric)

    def loss(F):
        return np.mean((y - np.tensordot(A, F @ F.T)) ** 2) / 4

    nudges = 1e-6 * np.eye(F.size).reshape(-1, *F.shape)
    slopes = [(loss(F + nudge) - loss(F - nudge)) / 2e-6 for nudge in nudges]
    gradient = (F - sensing.fgd(A, y, F, step=0.01, iterations=1).factor) / 0.01
    np.testing.assert_allclose(gradient.ravel(), slopes, atol=1e-8)


def test_the_exact_rank_converges_to_rounding_error():
    rng = np.random.default_rng(0)
    target = sensing.Target.random(rng, 20, [1, 0.9, 0.8])
    F0 = target.factor(3) + sensing.block_noise(rng, target, 3, 0.1, 0.02)
    run = sensing.fgd(*sensing.PREPRINT.measure(rng, target.X, 200), F0, step=0.1, iterations=1000)
    assert target.distance(run.factor) < 3e-15
    problem = sensing.Problem.sample(rng, target, sensing.PREPRINT, n=200)
    assert problem.run(F0, step=0.1, iterations=1000).error[-1] < 3e-15


def test_any_real_input_gives_the_float64_answer_and_is_left_alone():
    A, y, F0 = data(40, 3, 2)
    A = np.round(2 * A)
    expected = sensing.fgd(A, y, F0, step=0.01, iterations=20).factor
    frozen = A.copy()
    frozen.flags.writeable = False
    for same in A.astype(np.float32), A.astype(int), A.tolist(), np.asfortranarray(A), frozen:
        factor = sensing.fgd(same, list(y), F0, step=0.01, iterations=20).factor
        np.testing.assert_allclose(factor, expected, rtol=0, atol=1e-14)
    assert A.flags.writeable
    assert np.array_equal(F0, data(40, 3, 2)[2])
    assert np.array_equal(sensing.fgd(A, y, F0, step=0.01, iterations=0).factor, F0)


@pytest.mark.parametrize(("n", "d"), [(200, 20), (4000, 12), (12, 200)])
def test_a_run_allocates_less_than_its_input(n, d):
    A, y, F0 = data(n, d, 2)
    sensing.fgd(A, y, F0, step=1e-5, iterations=100)
    tracemalloc.start()
    sensing.fgd(A, y, F0, step=1e-5, iterations=100)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < A.nbytes


@pytest.mark.parametrize("iterations", [6, 10**12])
def test_divergence_stops_the_run_and_names_the_step_size(iterations):
    with pytest.raises(sensing.DivergenceError, match=r"iteration \d with step size 25;"):
        sensing.fgd(*data(30, 3, 2), step=25, iterations=iterations)


@pytest.mark.parametrize("n", [3, 600])
@pytest.mark.parametrize("value", [np.nan, np.inf])
@pytest.mark.parametrize(
    ("which", "name"), [(0, r"A\[2, 3, 3\]"), (1, r"y\[2\]"), (2, r"F0\[2, 1")]
)
def test_a_non_finite_entry_is_located(which, name, value, n):
    arrays = data(n, 4, 2)
    arrays[which][(2, *[-1] * (arrays[which].ndim - 1))] = value
    with pytest.raises(ValueError, match=f"{name}.* must be finite"):
        sensing.fgd(*arrays, step=0.01, iterations=50)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"A": np.ones((5, 9))}, r"A has shape \(5, 9\), but must have shape \(n, d, d\)"),
        ({"A": np.ones((5, 3, 4))}, "A has shape"),
        ({"A": np.ones((0, 3, 3))}, "A is empty"),
        ({"A": [[[1.0]], [[1.0, 2.0]]]}, "A is ragged"),
        ({"A": np.ones((5, 3, 3), complex)}, "A has dtype complex128"),
        ({"A": np.full((5, 3, 3), 1e200)}, "overflow"),
        ({"y": np.ones(4)}, r"y has shape \(4,\), but must have shape \(5,\)"),
        ({"F0": np.ones((2, 3))}, r"must have shape \(3, k\)"),
        ({"step": -0.1}, "step must be"),
        ({"step": np.nan}, "step must be"),
        ({"iterations": 2.5}, "iterations must be"),
    ],
)
def test_mismatched_arguments_are_named(change, message):
    A, y, F0 = data(5, 3, 2)
    with pytest.raises(ValueError, match=message):
        sensing.fgd(**{"A": A, "y": y, "F0": F0, "step": 0.01, "iterations": 3} | change)


def test_importing_the_simulator_loads_nothing_heavy():
    code = "import sys, theorycheck.sensing; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "theorycheck.sensing" in loaded.split()
    assert not {"numba", "scipy", "hypothesis"} & set(loaded.split())
