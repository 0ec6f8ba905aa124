"""Tail bounds: calibration, power, exact certificates and the handling of bad samplers."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import log_ndtr
from scipy.stats import binomtest

import theorycheck as tc
from theorycheck.errors import NotCertified
from theorycheck.experiments.confidence import proportion
from theorycheck.experiments.tails.draws import Draws

t, n = tc.scalar("t", 0, 40), tc.integer("n", 1)
uniform = tc.Statistic("u", lambda rng, size: rng.random(size))
normal = tc.Statistic(
    "g",
    lambda rng, size, scale: scale * rng.standard_normal(size),
    tail=lambda f, x, scale: f.erfc(x / (scale * f.sqrt(2))) / 2,
)


def verdicts(claim, seeds, effort="standard"):
    return {claim.run(tc.Settings(seed, effort)).verdict for seed in range(seeds)}


def test_an_exactly_tight_bound_always_holds():
    tight = tc.TailBound("tight", uniform < t, t, over={"t": [0.001, 0.01, 0.5]}, trials=5_000)
    assert verdicts(tight, 300) == {"held"}


@pytest.mark.parametrize(("true", "effort"), [(0.02, "standard"), (0.01, "quick")])
def test_a_bound_too_small_by_a_factor_of_two_is_always_refuted(true, effort):
    halved = tc.TailBound("halved", uniform < true, true / 2)
    assert verdicts(halved, 200, effort) == {"refuted"}


def test_the_one_bad_point_among_many_tight_ones_is_found():
    skewed = tc.Statistic("u", lambda rng, size, n: rng.random(size) / (1.5 if n == 37 else 1))
    result = tc.TailBound("one", skewed < 0.02, 0.02, over={"n": range(1, 101)}).check()
    assert result.verdict == "refuted"
    assert "n = 37" in result.reason
    assert "1e-09" in result.reason


@pytest.mark.parametrize(("hits", "trials"), [(0, 50), (3, 1_000), (50, 50)])
def test_limits_agree_with_scipy(hits, trials):
    expected = binomtest(hits, trials).proportion_ci(0.95, "exact")
    assert np.array(proportion(hits, trials, 0.025)[::2]) == pytest.approx(np.array(expected))


def test_no_events_leave_an_interval_and_a_stated_resolution():
    result = tc.TailBound("rare", uniform > 2, t, over={"t": [0.1, 1e-30]}, trials=1_000).check()
    row = dict(zip(result.tables[0].columns, result.tables[0].rows[0], strict=True))
    assert (result.verdict, row["Observed"]) == ("held", 0)
    assert row["Resolution"] == pytest.approx(1 - 0.025 ** (1 / 1_000), rel=1e-4)
    assert row["95% interval"] == "0 to 0.00368"
    assert "The resolution there is 0.00368" in result.reason
    assert "At 1 of 2 settings the claimed tail is below the resolution" in result.reason


@pytest.mark.parametrize("bounds", [[1e-30], [1, 2], [0, 1.5]])
def test_a_bound_that_is_vacuous_or_unresolved_everywhere_is_not_held(bounds):
    claim = tc.TailBound("blind", uniform > 2, t, over={"t": bounds}, trials=1_000)
    assert claim.check().verdict == "inconclusive"


def test_a_vacuous_bound_is_not_held_by_an_exact_tail_either():
    assert tc.TailBound("all", normal > 1, 2, over={"scale": 1}).check().verdict == "inconclusive"


def test_more_draws_are_made_to_resolve_a_small_bound():
    assert verdicts(tc.TailBound("small", uniform < 1e-6, 2e-5), 3) == {"held"}


def test_an_excess_too_small_to_refute_is_not_forgiven():
    assert "held" not in verdicts(tc.TailBound("thrice", uniform < 3.5e-5, 1e-5), 5)


def test_an_event_where_none_is_allowed_refutes():
    assert verdicts(tc.TailBound("never", uniform < 2e-5, 0), 10) == {"refuted"}


@pytest.mark.parametrize("kind", [np.float64, np.float32])
@pytest.mark.parametrize(("size", "level"), [(10, 0.2), (100, 0.1), (30, 0), (50, -0.16)])
def test_a_discrete_draw_on_a_threshold_is_on_it(size, level, kind):
    heads = np.random.default_rng(0).binomial(size, 0.5, 2_000)
    draws = Draws([(heads.astype(kind) / size + kind(0.1)) * 2 - kind(1.2)])
    on = round((level + 1) * size / 2)
    expected = [np.sum(heads > on), np.sum(heads >= on), np.sum(heads < on), np.sum(heads <= on)]
    assert [draws.count(sign, level) for sign in (">", ">=", "<", "<=")] == expected


@pytest.mark.parametrize(
    ("law", "threshold"),
    [
        (lambda u: 1 + 1e-12 * (u - 0.5), 1),
        (lambda u: u**60, 0),
        (lambda u: np.where(u < 0.5, 1e-20, 1), 1e-21),
        (lambda u: np.floor(5 * u) / 10, 0.3 - 1e-9),
    ],
)
def test_a_draw_that_is_only_near_a_threshold_is_not_on_it(law, threshold):
    draws = law(np.random.default_rng(0).random(2_000))
    assert Draws([draws]).count(">", threshold) == np.sum(draws > threshold)


def test_grids_and_hypotheses_are_read_exactly():
    on_the_edge = tc.TailBound("edge", uniform < t, 0.05, over={"t": [0.1]}, given=3 * t <= 0.3)
    assert on_the_edge.check().verdict == "refuted"
    floored = tc.TailBound("floor", uniform < t, tc.floor(100 * t) / 57, over={"t": [0.57]})
    assert "1 or more at every setting" in floored.check().reason


@pytest.mark.parametrize(
    ("bound", "verdict"),
    [(tc.floor(tc.log(n) / tc.log(10)) / 10, "inconclusive"), (1 / (n - 1000), "error")],
)
def test_a_bound_with_no_certain_value_decides_nothing(bound, verdict):
    assert tc.TailBound("b", uniform < 0.25, bound, over={"n": 1000}).check().verdict == verdict


def test_strict_and_weak_events_differ_on_an_atom():
    coin = tc.Statistic("coin", lambda rng, size: rng.integers(2, size=size))
    events = [coin > 1, coin >= 1, coin < 0, coin <= 0]
    found = [tc.TailBound("atom", event, 0.1).check().verdict for event in events]
    assert found == ["held", "refuted", "held", "refuted"]


@pytest.mark.parametrize(
    ("sample", "cause"),
    [
        (lambda rng, size: np.full(size, np.nan), "NaN"),
        (lambda rng, size: rng.random((size, 2)), "shape (20000, 2)"),
        (lambda rng, size: rng.random(), "shape ()"),
        (lambda rng, size: rng.random(size) * 1j, "complex"),
        (lambda rng, size, width: rng.random(size), "needs 'width'"),
    ],
)
def test_a_bad_sampler_is_an_error_that_names_the_cause(sample, cause):
    result = tc.TailBound("bad", tc.Statistic("x", sample) > 1, 0.5).check()
    assert result.verdict == "error"
    assert cause in result.reason


def test_hypotheses_and_constants_choose_what_is_tested():
    least = tc.constant("least", 0.5)
    claim = tc.TailBound("given", uniform > t, 0.6, over={"t": [0.1, 0.7]}, given=t >= least)
    assert claim.check().verdict == "held"
    assert claim.check(constants={"least": 0}).verdict == "refuted"
    assert claim.check(constants={"least": 1}).verdict == "inconclusive"
    changed = claim.with_constants({"least": Fraction(0)})
    assert changed.describe().fingerprint != claim.describe().fingerprint


def test_a_parameter_without_values_is_refused_at_once():
    with pytest.raises(tc.InputError, match="mentions n"):
        tc.TailBound("missing", uniform > t, 1 / n, over={"t": [1]})


def gaussian_bound(rate):
    over = {"t": [1, 5, 30], "scale": 1}
    return tc.TailBound("gauss", normal > t, tc.exp(-rate * t**2), over=over, given=t >= 1)


def test_an_exact_tail_refutes_what_no_sample_could():
    assert gaussian_bound(0.5).check().verdict == "held"
    result = gaussian_bound(0.51).check()
    assert (result.verdict, result.evidence) == ("refuted", "exact")
    assert float(result.witness.lhs) == pytest.approx(4.906713927e-198, rel=1e-8, abs=0)
    gaussian_bound(0.51).recheck(result.witness)
    with pytest.raises(NotCertified):
        gaussian_bound(0.5).recheck(result.witness)


@pytest.mark.parametrize(
    "values",
    [
        {"t": "5", "scale": "1"},
        {"t": "50", "scale": "1"},
        {"t": "5", "scale": "100"},
        {"t": "30"},
        {"t": [["30"]], "scale": "1"},
    ],
)
def test_a_changed_witness_is_rejected(values):
    claim = gaussian_bound(0.51)
    with pytest.raises(NotCertified):
        claim.recheck(replace(claim.check().witness, values=values))


def waiting(tail, rate=0.3):
    return tc.Statistic("W", lambda rng, size: rng.exponential(1 / rate, size), tail=tail)


@pytest.mark.parametrize("grid", [[1, 2, 10], np.linspace(0.1, 0.9, 9), np.float32([0.1, 0.7])])
@pytest.mark.parametrize(
    "tail",
    [
        lambda f, x: f.exp(-0.3 * x),
        lambda f, x: 1 / f.exp(np.float64(0.1) * x) ** 3,
        lambda f, x: min(1, f.exp(-x / (10 / 3))) if x > 0.0 else 1.0,
        lambda f, x: f.exp(-0.15 * np.sqrt(2) * f.sqrt(2) * abs(x)),
    ],
)
def test_floats_in_a_tail_are_the_numbers_that_were_meant(tail, grid):
    def verdict(bound):
        return tc.TailBound("w", waiting(tail) > t, bound, over={"t": grid}).check().verdict

    assert verdict(tc.exp(-0.3 * t)) == "held"
    if isinstance(grid, list):
        assert verdict(tc.exp(-0.3 * t) - Fraction(1, 10**40)) == "refuted"


@pytest.mark.parametrize(
    ("tail", "level", "bound"),
    [
        (lambda f, x: f.exp(-(1 - 0.9) * 3 * x), 5, tc.exp(-0.3 * t)),
        (lambda f, x: f.exp(-0.3 * x), math.nextafter(math.log(5) / 0.3, 0) - 1e-15, 0.2),
    ],
)
def test_no_verdict_rests_on_a_rounded_float(tail, level, bound):
    result = tc.TailBound("w", waiting(tail) > t, bound, over={"t": level}).check()
    assert result.verdict == "inconclusive"
    assert "would rest on the last digits" in result.reason


@pytest.mark.parametrize(("rate", "verdict"), [(0.5, "held"), (0.51, "refuted")])
def test_tails_that_underflow_are_compared_as_balls(rate, verdict):
    x = tc.scalar("x", 0)
    claim = tc.TailBound("far", normal > x, tc.exp(-rate * x**2), over={"x": [1, 400], "scale": 1})
    result = claim.check()
    assert result.verdict == verdict
    if result.witness:
        claim.recheck(result.witness)
        digits, power = map(float, result.witness.lhs.split("e"))
        assert math.log(digits) + power * math.log(10) == pytest.approx(log_ndtr(-400), abs=1e-6)


@pytest.mark.parametrize(
    "tail", [lambda f, x: math.exp(-0.3 * x), lambda f, x: f.exp(-0.3 * x) * (x - 1e4) / (x - 1e4)]
)
def test_a_tail_that_cannot_be_evaluated_somewhere_is_not_held(tail):
    x = tc.scalar("x", 0)
    claim = tc.TailBound("lost", waiting(tail) > x, 2 * tc.exp(-0.31 * x), over={"x": [5, 1e4]})
    assert claim.check().verdict == "inconclusive"


def test_a_tail_formula_that_contradicts_its_sampler_is_an_error():
    wrong = tc.Statistic("g", normal.sample, tail=lambda f, x: f.erfc(x))
    result = tc.TailBound("wrong", wrong > 0.1, 0.6, over={"scale": 1}).check()
    assert result.verdict == "error"
    assert "its sampler gave" in result.reason


def test_an_open_constant_is_fitted_and_must_stay_bounded():
    C = tc.scalar("C", 0)
    mean = tc.Statistic("mean", lambda rng, size, n: rng.standard_normal(size) / n**0.5)

    def claim(order):
        ray = tc.Ray("n", [10**2, 10**4, 10**6, 10**8, 10**10])
        return tc.TailOrder("open", mean >= C * order, 0.05, for_some=C, rays=ray, trials=20_000)

    right = claim(1 / tc.sqrt(n)).check()
    assert right.verdict == "held"
    assert right.figures[0].panels[0].series[0].y == pytest.approx([1.645] * 5, rel=0.05)
    assert verdicts(claim(1 / tc.sqrt(n * tc.sqrt(n))), 5) == {"refuted"}


def test_an_open_constant_is_not_held_where_its_bound_cannot_be_seen():
    C, ray = tc.scalar("C", 0), tc.Ray("t", [1, 2, 4, 8, 16, 32])
    cauchy = tc.Statistic("c", lambda rng, size: rng.standard_cauchy(size))
    gauss = tc.Statistic("g", lambda rng, size: rng.standard_normal(size))

    def verdict(event, bound):
        return tc.TailOrder("open", event, bound, for_some=C, rays=ray).check().verdict

    assert verdict(cauchy >= C * t, tc.exp(-(t**2))) == "inconclusive"
    assert verdict(cauchy >= t, C * tc.exp(-(t**2))) == "inconclusive"
    assert verdict(cauchy >= C * t, 1) == "inconclusive"
    assert verdict(cauchy >= t, C / t**2) == "refuted"
    assert verdict(cauchy >= t, C / t) == verdict(gauss >= t, C / t**2) == "held"
    assert verdict(cauchy <= C * t, 0.9) == "error"


def open_constant(scale, order, C):
    mean = tc.Statistic("m", lambda rng, size, n: scale * rng.standard_normal(size) / n**0.5)
    ray = tc.Ray("n", [10**2, 10**4, 10**6, 10**8])
    return tc.TailOrder("open", mean >= C * order, 0.05, for_some=C, rays=ray).check()


@pytest.mark.parametrize("scale", [1e-14, 1e12])
def test_the_verdict_on_an_open_constant_does_not_depend_on_the_units(scale):
    C = tc.scalar("C", 0)
    assert open_constant(scale, 1 / tc.sqrt(n), C).verdict == "held"
    assert open_constant(scale, 1 / n, C).verdict == "refuted"


@pytest.mark.parametrize(("high", "verdict"), [(1, "inconclusive"), (100, "held")])
def test_an_open_constant_must_fit_in_its_range(high, verdict):
    assert open_constant(5, 1 / tc.sqrt(n), tc.scalar("C", 0, high)).verdict == verdict


def test_a_parameter_may_have_both_numbers_and_names():
    draws = tc.Statistic("u", lambda rng, size, p: rng.random(size))
    result = tc.TailBound("mixed", draws < 0.1, 0.2, over={"p": [1, 2, 3, "inf"]}).check()
    assert result.verdict == "held"


def test_an_array_in_a_grid_and_a_quantifier_in_a_formula_are_refused():
    with pytest.raises(tc.InputError, match="parameter w has the value array"):
        tc.TailBound("array", uniform < 0.1, 0.2, over={"w": [np.ones(2)]})
    with pytest.raises(tc.InputError, match="a quantifier over a variable"):
        tc.TailBound("sup", uniform > tc.sup(t, over=t), 0.2)
