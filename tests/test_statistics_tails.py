"""Tail bounds: calibration, power, exact certificates and the handling of bad samplers."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binomtest

import theorycheck as tc
from theorycheck.errors import NotCertified
from theorycheck.experiments.confidence import clopper_pearson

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
    assert verdicts(tight, 1_000) == {"held"}


@pytest.mark.parametrize(("true", "effort"), [(0.02, "standard"), (0.01, "quick")])
def test_a_bound_too_small_by_a_factor_of_two_is_always_refuted(true, effort):
    halved = tc.TailBound("halved", uniform < true, true / 2)
    assert verdicts(halved, 1_000, effort) == {"refuted"}


def test_the_one_bad_point_among_many_tight_ones_is_found():
    skewed = tc.Statistic("u", lambda rng, size, n: rng.random(size) / (1.5 if n == 37 else 1))
    result = tc.TailBound("one", skewed < 0.02, 0.02, over={"n": range(1, 101)}).check()
    assert result.verdict == "refuted"
    assert "n = 37" in result.reason
    assert "1e-09" in result.reason


def test_the_verdict_rests_on_fresh_draws():
    calls = []

    def unlucky_once(rng, size):
        calls.append(size)
        return np.zeros(size) if len(calls) == 1 else rng.random(size)

    claim = tc.TailBound("fresh", tc.Statistic("u", unlucky_once) < 0.1, 0.1)
    assert claim.check().verdict == "held"
    assert len(calls) > 1


@pytest.mark.parametrize(("hits", "trials"), [(0, 50), (3, 1_000), (50, 50)])
def test_limits_agree_with_scipy(hits, trials):
    expected = binomtest(hits, trials).proportion_ci(0.95, "exact")
    assert np.array(clopper_pearson(hits, trials, 0.025)) == pytest.approx(np.array(expected))


def test_no_events_leave_an_interval_and_a_stated_resolution():
    result = tc.TailBound("rare", uniform > 2, 1e-30, trials=1_000).check()
    row = dict(zip(result.tables[0].columns, result.tables[0].rows[0], strict=True))
    assert row["Observed"] == 0
    assert row["Resolution"] == pytest.approx(1 - 0.025 ** (1 / 1_000), rel=1e-4)
    assert row["95% interval"] == "0 to 0.00368"
    assert "below the resolution" in result.reason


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
