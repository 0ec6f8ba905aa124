"""The sequential test: its chances of error under optional stopping, and its budget."""

import numpy as np
import pytest
from scipy.stats import binom

from theorycheck.experiments.confidence import proportion
from theorycheck.experiments.sequential import Tally, decide_frequencies, doublings, sequential_test


def tally(true, allowed, trials, seed=0):
    rng = np.random.default_rng(seed)

    def more(size):
        return int(rng.binomial(size, true))

    return Tally(allowed, more(trials), trials, more)


def test_errors_are_no_likelier_than_stated_wherever_the_test_stops():
    found = [
        sequential_test(tally(0.3, 0.3, 10, seed).limits, 0.3, doublings(10, 5_000), 0.1)
        for seed in range(1_000)
    ]
    assert 0 < np.mean([decision.least > 0.3 for decision in found]) <= 0.1
    assert 0 < np.mean([decision.resolution < 0.3 for decision in found]) <= 0.05


def test_limits_are_those_of_the_binomial_law():
    low, _, high = proportion(7, 200, 0.01)
    assert (binom.sf(6, 200, low), binom.cdf(7, 200, high)) == pytest.approx((0.01, 0.01))


@pytest.mark.parametrize(
    ("true", "allowed", "outcome"),
    [
        (0.03, 0.001, "exceeded"),
        (0.2, 0.1, "exceeded"),
        (0.1, 0.1, "met"),
        (0.002, 0.002, "met"),
        (0, 0.001, "met"),
        (0, 1e-6, "unresolved"),
    ],
)
def test_a_small_first_sample_grows_until_it_decides(true, allowed, outcome):
    found = [decide_frequencies([tally(true, allowed, 20, s)], 10_000)[0] for s in range(50)]
    assert {decision.outcome for decision in found} == {outcome}


@pytest.mark.parametrize("allowed", [0.81, 0.9, 0.99])
def test_a_few_trials_that_all_fail_do_not_pass_for_a_large_probability(allowed):
    assert decide_frequencies([tally(1, allowed, 5)], 10_000)[0].outcome == "exceeded"


@pytest.mark.parametrize(("allowed", "outcome"), [(0, "exceeded"), (1e-12, "suspect")])
def test_an_event_that_never_recurs_is_not_forgiven(allowed, outcome):
    once = Tally(allowed, 1, 10_000, lambda size: 0)
    assert decide_frequencies([once], 100_000)[0].outcome == outcome


def test_the_budget_is_shared_and_goes_to_the_most_suspect_first():
    tallies = [tally(0.01, 0.01, 100, seed) for seed in range(30)] + [tally(0.1, 0.01, 100)]
    assert decide_frequencies(tallies, 1_000)[-1].outcome == "exceeded"
    tight = [tally(0.01, 0.01, 100, seed) for seed in range(30)]
    decide_frequencies(tight, 1_000)
    assert 3_000 < sum(each.trials for each in tight) <= 4_000


@pytest.mark.parametrize("allowed", [0.1, 0.01, 0.003, 1e-4])
def test_with_no_event_it_stops_as_soon_as_the_bound_is_resolved(allowed):
    (decision,) = decide_frequencies([tally(0, allowed, 20)], 10**6)
    assert decision.outcome == "met"
    assert decision.resolution <= allowed
    assert decision.trials <= 3.7 / allowed + 1
