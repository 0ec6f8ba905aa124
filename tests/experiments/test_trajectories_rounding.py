"""Telling rounding from violations, on iterations whose behaviour in exact arithmetic is known."""

from fractions import Fraction

import numpy as np
import pytest

import theorycheck as tc

e, f, t = tc.scalar("e"), tc.scalar("f"), tc.integer("t", 0)
HALVING = 0.7 * 0.5 ** np.arange(300)
MEASURES = {
    "norm": (1, np.linalg.norm),
    "widened": (1, lambda r: float(np.linalg.norm(r))),
    "square": (2, lambda r: r @ r),
    "gap": (2, lambda r: (r @ r + 5) - 5),
}


def verdict(errors, relation, runs=3, **options):
    def run(rng):
        values = errors(rng) if callable(errors) else errors
        return {"e": values[:-1], "f": values[1:]}

    with np.errstate(all="ignore"):
        return tc.Trajectory("a", run, relation, runs=runs, **options).check().verdict


def descent(dtype, measure=np.linalg.norm, *, size=3, target=1.0, distance=1.0, noise=0.0):
    """Gradient descent that shrinks the distance by 0.6 a step, plus noise."""

    def errors(rng):
        goal = (target * rng.standard_normal(size)).astype(dtype)
        point, values = (goal + distance * rng.standard_normal(size)).astype(dtype), []
        for _ in range(200):
            values.append(measure(point - goal))
            point = (point - 0.4 * (point - goal) + noise * rng.standard_normal(size)).astype(dtype)
        return values

    return errors


@pytest.mark.parametrize(
    ("dtype", "excess"), [(np.float64, 1e-8), (np.float32, 1e-2), (np.float16, 0.4)]
)
@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("target", [0, 1])
def test_the_true_rate_holds_and_a_faster_one_fails(dtype, excess, measure, target):
    power, norm = MEASURES[measure]
    run, rate = descent(dtype, norm, target=target), Fraction(3, 5) ** power
    assert verdict(run, [f <= rate * e, f - rate * e <= 0, f / e <= rate, f < e]) == "held"
    assert verdict(run, f <= (1 - Fraction(excess)) * rate * e) == "refuted"


@pytest.mark.parametrize(("target", "distance"), [(1e-12, 1e-12), (1e12, 1e12), (1e3, 1), (1, 1e6)])
def test_scale_and_distance_leave_the_verdicts_alone(target, distance):
    run = descent(np.float64, target=target, distance=distance)
    assert verdict(run, f <= 0.6 * e) == "held"
    assert verdict(run, f <= 0.5999 * e) == "refuted"


@pytest.mark.parametrize(
    ("dtype", "measure", "size", "noise"),
    [
        (np.float64, "square", 1, 1e-6),
        (np.float64, "square", 1, 1e-8),
        (np.float64, "square", 20, 1e-6),
        (np.float64, "square", 20, 1e-8),
        (np.float64, "square", 3, 1e-11),
        (np.float64, "norm", 1, 1e-12),
        (np.float64, "norm", 20, 1e-11),
        (np.float32, "square", 1, 1e-3),
        (np.float32, "norm", 3, 1e-3),
    ],
)
@pytest.mark.parametrize("target", [0, 1])
def test_a_noise_floor_refutes(dtype, measure, size, noise, target):
    run = descent(dtype, MEASURES[measure][1], size=size, target=target, noise=noise)
    assert verdict(run, f <= 0.8 * e) == "refuted"


@pytest.mark.parametrize(
    ("measure", "size", "noise"), [("norm", 1, 1e-11), ("norm", 20, 1e-11), ("square", 20, 1e-8)]
)
@pytest.mark.parametrize("source", ["signs", "its own generator"])
def test_noise_that_reruns_cannot_change_is_no_pass(source, measure, size, noise):
    def errors(rng):
        own, point, values = np.random.default_rng(0), np.zeros(size), []
        for _ in range(200):
            values.append(MEASURES[measure][1](point - 1.3))
            kick = rng.choice([-1, 1], size) if source == "signs" else own.standard_normal(size)
            point = point - 0.4 * (point - 1.3) + noise * kick
        return values

    assert verdict(errors, f <= 0.8 * e) in ("inconclusive", "refuted")


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_random_method_may_wander_at_machine_precision(dtype):
    def kaczmarz(rng):
        A, goal = rng.standard_normal((20, 5)).astype(dtype), rng.standard_normal(5).astype(dtype)
        b, point, errors = A @ goal, np.zeros(5, dtype), []
        for i in rng.integers(20, size=800):
            errors.append(np.linalg.norm(point - goal) / np.linalg.norm(goal))
            point = point + (b[i] - A[i] @ point) / (A[i] @ A[i]) * A[i]
        assert np.diff(errors).max() > 0
        return errors

    assert verdict(kaczmarz, f <= e) == "held"


def test_a_noise_floor_refutes_soon_after_the_run_reaches_it():
    run = descent(np.float64, MEASURES["square"][1], noise=1e-4)
    assert verdict(lambda rng: run(rng)[:40], f <= e) == "refuted"


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
def test_the_rare_run_that_starts_near_its_goal_is_no_refutation(dtype):
    def newton(rng):
        a = point = dtype(1 + 9 * rng.random() ** 3)
        errors = []
        for _ in range(10):
            errors.append(abs(point - np.sqrt(a)))
            point = (point + a / point) / 2
        return errors

    assert verdict(newton, f <= e**2 / 2, runs=30) != "refuted"
    assert verdict(newton, f <= e**2 / 8, runs=30) == "refuted"


@pytest.mark.parametrize(
    ("dtype", "expected"), [(np.float32, "held"), (np.float16, "inconclusive")]
)
def test_a_coarser_format_behind_the_values_is_no_refutation(dtype, expected):
    run = descent(dtype, lambda r: np.linalg.norm(r.astype(float)))
    assert verdict(run, f <= 0.7 * e) == expected
    assert verdict(run, f <= 0.5 * e) == "refuted"


@pytest.mark.parametrize("random", [True, False])
@pytest.mark.parametrize("condition", [1e4, 1e6])
def test_an_ill_conditioned_solver_may_wander_on_its_floor(condition, random):
    def refinement(rng):
        rng = rng if random else np.random.default_rng(0)
        Q, goal = np.linalg.qr(rng.standard_normal((20, 20)))[0], rng.standard_normal(20)
        H, point, errors = Q * np.geomspace(1 / condition, 1, 20) @ Q.T, np.zeros(20), []
        for _ in range(90):
            errors.append(np.linalg.norm(point - goal))
            point = point - np.linalg.solve(H, H @ point - H @ goal) / 2
        assert errors[-1] > 1e-15 * errors[0]
        return errors

    # With no draws to nudge, a floor of thousands of last digits cannot be told from noise.
    readable = random or condition < 1e5
    assert verdict(refinement, f <= 0.6 * e) == ("held" if readable else "inconclusive")
    assert verdict(refinement, f <= 0.6 * e, rounding=1e-9) == "held"
    assert verdict(refinement, f <= 0.499 * e) == "refuted"


@pytest.mark.parametrize("bias", [1e-3, 1e-5])
def test_a_floor_that_the_run_settles_on_refutes(bias):
    assert verdict((0.6 ** np.arange(200) - bias) ** 2, f <= 0.7 * e, runs=1) == "refuted"


def test_reruns_excuse_neither_a_count_of_events_nor_chance_from_elsewhere():
    elsewhere = np.random.default_rng(0)
    assert verdict(lambda rng: (rng.random((30, 1000)) < 0.5).mean(axis=1), e <= 0.52) == "refuted"
    assert verdict(lambda rng: elsewhere.random(30) + rng.random(), f <= e) == "refuted"


@pytest.mark.parametrize(
    ("errors", "relation"),
    [
        (np.maximum(HALVING, 1e-12), f <= 0.6 * e),
        (HALVING + 1e-25 * 0.9 ** np.arange(300), f <= 0.6 * e),
        (HALVING, e <= 100 * 0.48**t),
        (1e-200 * HALVING[:30], f <= 0.49 * e),
        ([10**12, 10**12 + 1], f <= e),
        (np.ones(50), f < e),
        (np.full(50, 0.3, np.float32), f < e),
        ([0.9, 0.7, 0.7, 0.3], f < e),
        ([3, 2, 1, 0, 0], f < e),
        (np.maximum(HALVING, 1e-6), f < e),
    ],
)
def test_a_small_violation_or_a_stall_refutes(errors, relation):
    assert verdict(errors, relation, runs=1) == "refuted"


@pytest.mark.parametrize(
    ("errors", "relation"),
    [
        ([30, 3], 0.1 * e - f <= 0),
        (np.zeros(9, int), f <= e),
        (np.cumsum(np.full(5000, 0.1, np.float32)), tc.Eq(e, 0.1 * (t + 1))),
        (0.3 ** np.arange(900), [f <= 0.3 * e, f < e, tc.log(f) <= tc.log(e) - 1]),
        (1 + 0.9 ** np.arange(900), f < e),
        (1 - 1e-30 * 4.0 ** np.arange(49), f < e),
    ],
)
def test_what_only_floats_break_holds(errors, relation):
    assert verdict(errors, relation, runs=1) == "held"


def test_steps_that_are_all_rounding_are_no_pass():
    def run(rng):
        values = descent(np.float32)(rng)
        return {"e": values[:-1], "f": values[1:]}

    claim = tc.Trajectory("a", run, f <= e / 100, when=t > 100, runs=1)
    assert claim.check().verdict == "inconclusive"


def test_differences_that_are_all_rounding_are_no_pass():
    values = descent(np.float64, lambda r: r @ r + 5)
    assert verdict(values, f - 5 <= (e - 5) / 100, when=t > 100) == "inconclusive"
    assert verdict(values, f - 5 <= 0.36 * (e - 5)) == "held"
