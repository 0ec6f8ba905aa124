"""Rates on synthetic data whose exponents are known."""

import math
import pickle
import subprocess
import sys

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.experiments.confidence import Median

n = tc.integer("n", 1)
RAY = tc.Ray("n", [10**3, 10**4, 10**5, 10**6, 10**7, 10**8, 10**9])
ROOT = 1 / tc.sqrt(n)


def noisy(law, spread=0.2):
    return lambda rng, n: law(n) * rng.lognormal(0, spread)


def verdicts(law, order=ROOT, seeds=20, spread=0.2, effort="standard", **options):
    claim = tc.Rate("rate", noisy(law, spread), order, rays=RAY, **options)
    return {claim.run(tc.Settings(seed, effort)).verdict for seed in range(seeds)}


@pytest.mark.parametrize("effort", ["quick", "standard"])
@pytest.mark.parametrize(("true", "stated", "hidden"), [(0, 0, 0), (1, 1, 0), (1, 0, 1), (0, 1, 1)])
def test_the_right_order_holds_with_its_logarithms_stated_or_declared(true, stated, hidden, effort):
    order = ROOT * tc.log(n) if stated else ROOT
    options = {"effort": effort, "notation": "Theta", "logs": hidden, "seeds": 10}
    assert verdicts(lambda n: math.log(n) ** true / n**0.5, order, **options) == {"held"}


def constant(law, values=(1e2, 1e4, 1e6, 1e8), spread=0, notation="Theta"):
    """The verdict on law(n) = Θ(1)."""
    ray = tc.Ray("n", values)
    return tc.Rate("r", noisy(law, spread), 1, rays=ray, notation=notation).check().verdict


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    "law",
    [
        math.log,
        lambda n: math.log(math.log(n)),
        lambda n: math.log(n) + 100,
        lambda n: n**0.01,
        lambda n: 1 + n / 1e10,
        lambda n: 1000 / n**0.5 + math.log(n),
        lambda n: n / (n + 1000) * math.log(n),
    ],
)
def test_a_constant_that_is_still_drifting_at_the_end_is_not_held(law, sign):
    assert constant(lambda n: law(n) ** sign) == "inconclusive"


def test_noise_does_not_hide_a_missing_logarithm():
    assert verdicts(lambda n: math.log(n) / n**0.5, seeds=2) == {"inconclusive"}


@pytest.mark.parametrize("spread", [0, 0.05])
@pytest.mark.parametrize(
    "law",
    [
        lambda n: 2 - n**-0.5,
        lambda n: n / (n + 1000),
        lambda n: 1 - 1 / math.log(n),
        lambda n: 1 + np.euler_gamma / math.log(n),
        lambda n: math.ceil(math.log2(n)) / math.log(n),
        lambda n: (math.sqrt(n + 1) - math.sqrt(n)) * math.sqrt(n),
    ],
)
def test_a_constant_that_levels_off_or_ripples_is_held(law, spread):
    assert constant(law, spread=spread) == "held"


@pytest.mark.parametrize("values", [(10, 100, 1000), (1, 10, 100, 1000), 2 ** np.arange(2, 12)])
@pytest.mark.parametrize(("offset", "spread"), [(1e3, 0), (1e5, 0.05), (1e6, 0)])
def test_a_curve_that_is_bending_towards_the_claim_is_not_refuted(values, offset, spread):
    assert constant(lambda n: n / (n + offset), values, spread, "O") == "inconclusive"


@pytest.mark.parametrize("values", [(10, 100, 1000), (1e2, 1e4, 1e6, 1e8)])
@pytest.mark.parametrize("law", [lambda n: n - 1, lambda n: n**0.5 * math.log(n), lambda n: 1 / n])
def test_a_power_is_refuted_though_lower_terms_bend_it(law, values):
    assert constant(law, values) == "refuted"


def unrelated(law, spread):
    """Noise that the points of a ray do not share."""
    return lambda rng, n: (
        law(n) * np.random.default_rng([n, rng.integers(2**60)]).lognormal(0, spread)
    )


@pytest.mark.parametrize(
    ("law", "verdict"),
    [(lambda n: 1 + 100 / n**0.5, "inconclusive"), (lambda n: 100 / n**0.5, "refuted")],
)
def test_noise_does_not_hide_the_bend_of_a_term_that_will_take_over(law, verdict):
    ray = tc.Ray("n", [10, 100, 1000])
    claim = tc.Rate("r", unrelated(law, 0.1), 1, rays=ray, notation="Omega")
    assert {claim.check(seed=seed).verdict for seed in range(2)} == {verdict}


def test_no_more_trials_are_spent_once_the_verdict_cannot_change():
    result = tc.Rate("r", noisy(math.log, 0.001), 1, rays=RAY).check()
    assert (result.verdict, result.points) == ("inconclusive", 9 * len(RAY.values))


def test_a_missing_root_is_refuted_on_a_ray_that_starts_small():
    ray = tc.Ray("n", 2 ** np.arange(3, 11))
    claim = tc.Rate("mean", lambda rng, n: abs(rng.normal(size=n).mean()), 1 / n, rays=ray)
    assert {claim.check(seed=seed).verdict for seed in range(3)} == {"refuted"}


def test_a_median_between_two_atoms_is_bounded():
    tosses = tc.Rate("tosses", lambda rng: rng.geometric(0.5), 1, rays=RAY)
    assert {tosses.check(seed=seed).verdict for seed in range(5)} == {"held"}


def test_a_measurement_that_knows_only_the_listed_values_is_no_error():
    assert constant({10: 9, 100: 99, 1000: 999}.get, (10, 100, 1000)) == "inconclusive"


@pytest.mark.parametrize("law", [lambda n: 0, lambda n: float(n < 1000)])
def test_zero_has_every_upper_order_and_no_lower_one(law):
    found = [constant(law, notation=notation) for notation in ("O", "Omega", "Theta")]
    assert found == ["held", "refuted", "refuted"]


@pytest.mark.parametrize("effort", ["quick", "standard"])
@pytest.mark.parametrize("logs", [0, 1])
def test_an_order_off_by_a_fourth_root_is_refuted(logs, effort):
    assert verdicts(lambda n: n**-0.25, logs=logs, effort=effort, seeds=10) == {"refuted"}


def test_heavy_noise_takes_more_trials_and_keeps_both_verdicts():
    assert verdicts(lambda n: n**-0.25, spread=0.8, seeds=5) == {"refuted"}
    assert verdicts(lambda n: n**-0.5, spread=0.8, seeds=5) == {"held"}


@pytest.mark.parametrize(
    ("notation", "verdict"), [("O", "held"), ("Theta", "refuted"), ("Omega", "refuted")]
)
def test_decay_that_is_too_fast_breaks_only_a_lower_bound(notation, verdict):
    assert verdicts(lambda n: 1 / n, notation=notation, seeds=3) == {verdict}


def test_hidden_logarithms_are_allowed_for():
    assert verdicts(lambda n: math.log(n) ** 3 / n**0.5, logs=3, seeds=3) == {"held"}


@pytest.mark.parametrize("ratio", [lambda n: min(n, 10**8) ** 0.5, lambda n: max(n, 10**7) ** 0.5])
def test_growth_that_is_not_sustained_decides_nothing(ratio):
    assert verdicts(lambda n: ratio(n) / n**0.5, seeds=2) == {"inconclusive"}


def test_the_report_gives_the_range_the_exponent_and_the_constant():
    result = tc.Rate("rate", lambda rng, n: 7 / n**0.75, ROOT, rays=RAY).check()
    row = dict(zip(result.tables[0].columns, result.tables[0].rows[0], strict=True))
    assert row["Ray"] == "n from 1e+03 to 1e+09"
    assert (row["Claimed exponent"], row["Measured exponent"]) == (-0.5, "-0.75 (-0.75 to -0.75)")
    assert f"at most {7 / 1000**0.25:.3g}" in result.reason
    assert "The resolution is a factor of 1 " in result.reason


def test_a_ray_may_fall_and_carry_another_parameter():
    step = tc.scalar("step", 0)
    ray = tc.Ray("step", [1e-1, 1e-3, 1e-5], n=lambda step: round(1 / step))
    held, refuted = (tc.Rate("r", lambda rng, n: n, o, rays=ray) for o in (1 / step, 1))
    assert (held.check().verdict, refuted.check().verdict) == ("held", "refuted")


def test_the_claims_of_one_audit_share_trials_that_none_can_spoil():
    calls = []

    def run(rng, n):
        calls.append(n)
        return [n**-0.5, 1 / n]

    audit = tc.Settings()
    assert tc.Rate("a", run, 1 / n, rays=RAY, read=list.pop).run(audit).verdict == "held"
    made = len(calls)
    again = tc.Rate("b", run, 1 / n, rays=RAY, read=list.pop, notation="Theta")
    assert again.run(pickle.loads(pickle.dumps(audit))).verdict == "held"
    assert len(calls) == made


def test_a_later_check_sees_what_has_changed_since():
    state = {"power": -0.5}
    claim = tc.Rate("r", lambda rng, n: [n ** state["power"]], ROOT, rays=RAY, read=min)
    assert claim.check().verdict == "held"
    state["power"] = 0
    assert claim.check().verdict == "refuted"


def test_a_ray_outside_the_hypotheses_is_inconclusive():
    result = tc.Rate("r", noisy(float), ROOT, rays=RAY, given=n >= 5_000).check()
    assert result.verdict == "inconclusive"
    assert "n = 1000" in result.reason


@pytest.mark.parametrize("value", [math.nan, -1.0, np.ones(2)])
def test_a_bad_measurement_is_an_error(value):
    result = tc.Rate("r", lambda rng: value, ROOT, rays=RAY).check()
    assert result.verdict == "error"
    assert "one finite number" in result.reason


@pytest.mark.parametrize("values", [[1, 2], [1, 3, 2], [0, 1, 2], ["a", "b", "c"]])
def test_a_bad_ray_is_refused(values):
    with pytest.raises(tc.InputError, match="three or more"):
        tc.Ray("n", values)


def test_limits_on_a_median_miss_no_more_often_than_stated():
    limits = [
        Median(row).limits(0.05) for row in np.random.default_rng(0).lognormal(size=(4_000, 30))
    ]
    # The order statistics that are used miss with chance 0.0494.
    assert 0.035 < np.mean([limit.low > 1 for limit in limits]) < 0.065
    assert 0.035 < np.mean([limit.high < 1 for limit in limits]) < 0.065


def test_the_widened_range_of_three_trials_seldom_misses_the_median():
    limits = [
        Median(row).limits(0.035) for row in np.random.default_rng(0).lognormal(size=(4_000, 3))
    ]
    assert 0 < np.mean([limit.low > 1 for limit in limits]) < 0.03
    assert Median(np.ones(3)).limits(1e-3)[::2] == (0, math.inf)


def test_stating_the_papers_experiments_loads_nothing_heavy():
    modules = ["isotropy", "lemma4", "lemma5", "lemma8", "lemma9", "lemma11", "lemma12"]
    script = "".join(f"import theorycheck.lemmas.{name}\n" for name in modules)
    script += "import sys; print({'scipy', 'sympy', 'numba', 'mpmath'} & sys.modules.keys())"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout.strip() == "set()", run.stderr
