"""The scalar language in tail bounds, rates and trajectories."""

import math

import numpy as np
import pytest

import theorycheck as tc

n, t, x = tc.integer("n", 1), tc.integer("t", 0), tc.scalar("x", 0)
e, f, C = tc.scalar("e"), tc.scalar("f"), tc.scalar("C", 0)
m = tc.dim("m", 1, 10**6)
i = tc.index("i", 1, m + 1)
HARMONIC = tc.sum(1 / i, over=i)
angle = tc.Statistic("angle", lambda rng, size: rng.random(size))
sine = tc.Statistic(
    "sine",
    lambda rng, size: np.sin(np.pi / 2 * rng.random(size)),
    tail=lambda f, x: 1 - 2 * f.asin(x) / f.pi,
)


def along(values, conclusion, **options):
    steps = {"e": values[:-1], "f": values[1:]}
    return tc.Trajectory("a", lambda rng: steps, conclusion, runs=1, **options).check().verdict


HALVING = 0.1 + 0.7 * 0.5 ** np.arange(90) - 0.1


@pytest.mark.parametrize(
    ("values", "true", "false"),
    [
        (0.9 ** np.arange(900), e <= 0.9**t, e <= 0.8999**t),
        (np.arange(1, 99) ** -0.5, tc.Eq(e, (t + 1) ** -0.5), e <= (t + 1) ** -0.501),
        (np.arange(99) % 2 * 0, e <= tc.sin(tc.pi * t), e <= tc.sin(tc.pi * t / 2)),
        (np.arange(99) // 2, e <= tc.floor(t / 2), f <= tc.floor(t / 2)),
        (-(-np.arange(99) // 10), e >= tc.ceil(0.1 * t), e >= tc.ceil(0.11 * t)),
        ([2, 2, 2, 1, 1], e <= tc.where(t <= 2, 2, 1), e <= tc.where(t < 2, 2, 1)),
        (HALVING, tc.any_of(tc.Eq(f, e / 2), e > 9), tc.any_of(f <= 0.49 * e, e > 9)),
        (HALVING, tc.implies(e > 1e-3, f <= e / 2), tc.implies(e < 1e-3, f <= e / 3)),
        ([3, 2, 1, 1], tc.iff(f < e, e > 1), tc.iff(f < e, e > 2)),
        ([3, 2, 1, 1], tc.Ne(e, 0), tc.Ne(e, f)),
        ([3, 2, 1, 1], tc.any_of(f < e, e <= 1), tc.any_of(f < e, e < 1)),
        ([11 / 6] * 3, tc.Eq(e, HARMONIC), tc.forall(e <= 3 / i, over=i)),
        ([0.5, 1, 1.5, 0], tc.exists(e <= i / 2, over=i), tc.exists(e < i / 3, over=i)),
    ],
)
def test_a_run_is_judged_by_any_scalar_statement(values, true, false):
    assert [along(values, c, over={"m": 3}) for c in (true, false)] == ["held", "refuted"]


def test_logic_selects_steps():
    assert along([5, 1, 5, 1, 0], e <= 1, when=tc.any_of(tc.Eq(t, 1), t > 2)) == "held"
    assert along([5, 1, 5, 1, 0], e <= 1, when=tc.Ne(t, 0)) == "refuted"


@pytest.mark.parametrize(
    ("law", "order"),
    [
        (lambda m: m**-0.5, m**-0.5),
        (lambda m: 0.99**m, 0.99**m),
        (lambda m: 1 / m, tc.sin(tc.pi / m)),
        (lambda m: math.log(m) + np.euler_gamma, HARMONIC),
        (lambda m: m, tc.where(m > 5, tc.ceil(m / 2), 1)),
    ],
)
def test_an_order_is_any_scalar_formula(law, order):
    ray, given = tc.Ray("m", [16, 64, 256, 1024]), tc.any_of(m > 10, m < 2)
    found = [
        tc.Rate("r", lambda rng, m: law(m), stated, rays=ray, given=given).check().verdict
        for stated in (order, order / m**0.5)
    ]
    assert found == ["held", "refuted"]


@pytest.mark.parametrize(
    ("event", "bound"),
    [
        (sine > tc.sin(tc.pi / (2 * m)), 1 - 1 / m),
        (angle < m**-0.5, 1 / tc.sqrt(m)),
        (angle < 0.9**m, tc.prod(0.9, over=i)),
        (angle < 1 / HARMONIC, tc.where(m < 3, 2 / 3, 6 / 11)),
    ],
)
def test_a_tail_is_bounded_by_any_scalar_formula(event, bound):
    options = {"over": {"m": [1, 2, 3]}, "given": tc.any_of(HARMONIC > 1, m > 9)}
    assert tc.TailBound("b", event, bound, **options).check().verdict == "held"
    assert tc.TailBound("b", event, 0.9 * bound, **options).check().verdict == "refuted"


def test_an_exact_tail_with_a_sum_has_a_witness():
    claim = tc.TailBound("b", sine > 0.5, 1 / HARMONIC, over={"m": [2, 3]})
    witness = claim.check().witness
    assert witness.dims == {"m": 3}
    claim.recheck(witness)


def test_an_open_constant_may_stand_in_a_power_and_a_sum():
    ray = tc.Ray("m", [4, 16, 64, 256])
    mean = tc.Statistic("mean", lambda rng, size, m: rng.standard_normal(size) / m**0.5)
    found = [
        tc.TailOrder("o", mean >= threshold, 0.05, for_some=C, rays=ray).check().verdict
        for threshold in (tc.sum(C / m**1.5, over=i), C**0.5 / m)
    ]
    assert found == ["held", "refuted"]


@pytest.mark.parametrize(
    ("formula", "point", "message"),
    [
        (abs(tc.scalar("z", field="complex")), {"z": 1}, "a complex number"),
        (tc.sum(tc.family(x, 3)[k := tc.index("k", 3)], over=k), {"x": 1}, "a family"),
        (1 / i, {"m": 1}, "an index that nothing runs over"),
        (HARMONIC, {}, "return the sum"),
        (HARMONIC, {"m": 10**6}, "past the limit"),
    ],
)
def test_what_an_experiment_cannot_evaluate_is_refused_where_it_is_written(formula, point, message):
    for make in (
        lambda: tc.TailBound("a", angle < formula, 1, over=point),
        lambda: tc.Rate("a", min, formula, rays=tc.Ray("n", [1, 2, 4], **point)),
        lambda: tc.Trajectory("a", min, e <= formula, over=point),
    ):
        with pytest.raises(tc.InputError, match=message):
            make()
