"""The runs behind the paper's trajectory and rate claims, and that those claims can fail."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from theorycheck.lemmas import lemma3, remarks
from theorycheck.lemmas.experiments import iterates, measurements, runs
from theorycheck.lemmas.experiments.rays import SAMPLE_SIZES
from theorycheck.lemmas.notation import theorem
from theorycheck.lemmas.notation.editions import EDITIONS, JOURNAL, PREPRINT
from theorycheck.lemmas.proofs import condition5

import theorycheck as tc
from theorycheck import sensing
from theorycheck.sensing.strategies import problems, starts, targets


def case(edition=JOURNAL, **changes):
    return runs.Case(**runs.setting(edition, **changes))


@pytest.mark.parametrize(
    ("start", "blocks"),
    [("signal", [1, 0, 0]), ("cross", [0, 1, 0]), ("tail", [0, 0, 1]), ("corner", [1, 0, 1])],
)
def test_adversarial_starts_spend_the_radius_where_they_say(start, blocks):
    run = case(kappa=10, start=start).run(np.random.default_rng(0), 0)
    assert 0.07 - 1e-9 < run.problem.target.distance(run.factor) <= 0.07
    errors = np.concatenate([run.signal_error, run.cross_error, run.tail_error])
    np.testing.assert_allclose(errors, 0.07 * np.array(blocks), atol=0.005)


def test_runs_and_statements_agree_on_the_notation():
    def values(rng, **parameters):
        chosen = runs.Case(**parameters)
        return {"step": chosen.eta, "accuracy": chosen.eps_comp, "floor": chosen.floor}

    names = {
        "step": theorem.eta,
        "accuracy": theorem.eps_comp[JOURNAL],
        "floor": 50 * theorem.eps_stat,
    }
    equal = [tc.Eq(tc.scalar(name), formula) for name, formula in names.items()]
    claim = tc.Trajectory("a", values, equal, over=runs.setting(JOURNAL, kappa=7, sigma=3))
    assert claim.check(effort="quick").verdict == "held"


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.name)
def test_the_minimiser_is_where_a_long_run_ends(edition):
    rng = np.random.default_rng(1)
    problem = case(edition, n=1e4, kappa=2).problem(rng)
    F0 = sensing.basin_start(rng, problem.target, 3)
    end, best = problem.run(F0, step=0.05, iterations=400_000), problem.minimiser(3)
    assert np.abs(end.E[-1] - best.E[0]).max() < 1e-3 * best.error[0]


@settings(max_examples=60, deadline=None, database=None, derandomize=True)
@given(problems(targets(max_kappa=100), ensembles=[sensing.JOURNAL], min_n=1e12), st.data())
def test_the_error_never_rises_on_fuzzed_runs(problem, data):
    target = problem.target
    F0 = data.draw(starts(target, "on"))
    floor = 50 * target.kappa * problem.sigma * np.sqrt(target.d * np.log(target.d) / problem.n)
    for run in problem.trace(F0, step=0.01 / target.sigma_1, iterations=2000):
        assert np.all(np.diff(run.D)[run.D[:-1] > floor] <= 1e-14 * target.sigma_1)


def test_nearly_every_run_with_the_preprints_ensemble_rises_at_a_huge_kappa():
    chosen, rng = case(PREPRINT, kappa=1e7, start="signal"), np.random.default_rng(0)
    curves = [next(chosen.trace(rng, 300)).D for _ in range(40)]
    assert sum(D.max() > D[0] + 1e-7 for D in curves) >= 36


def test_epochs_are_cut_where_the_error_halves():
    assert measurements.epoch_starts(np.array([8, 5, 4, 3, 1.9, 1.6, 1.4, 1]), 1.5) == [0, 2, 4, 6]
    with pytest.raises(ArithmeticError, match="ended at D = 5"):
        measurements.epoch_starts(np.array([8.0, 5]), 1)


def test_the_lemmas_see_the_step_that_the_run_took():
    chosen = case(kappa=3, n=1e12)
    values = iterates.iterates(np.random.default_rng(0), chosen)
    run = chosen.run(np.random.default_rng(0), 1)
    after = tc.Inequality("a", lemma3.D_next <= tc.scalar("one"))
    seen = tc.margins(after, runs.USUAL, values | {"one": 1})
    assert 1 - seen.margin[0] == pytest.approx(run.D[1], rel=1e-12)


def test_half_the_repaired_steps_are_too_few():
    def halved(rng, **parameters):
        chosen = runs.Case(**parameters)
        steps = measurements.linear_steps(50 * chosen.kappa, chosen.eps_comp)
        return measurements.errors_after(rng, chosen, steps).M

    ray = runs.ray(JOURNAL, "n", SAMPLE_SIZES, start="cross")
    assert tc.Rate("a", halved, theorem.eps_comp[JOURNAL], rays=ray).check().verdict == "refuted"


def test_the_repair_is_false_with_the_preprints_ensemble():
    claim = tc.Rate(
        "a",
        measurements.after_enough_steps,
        theorem.eps_comp[JOURNAL],
        read=lambda errors: errors.M,
        rays=runs.ray(PREPRINT, "n", SAMPLE_SIZES, start="corner"),
    )
    assert claim.check().verdict == "refuted"


def test_the_journals_condition_needs_an_exponent_below_one():
    printed = condition5.condition[JOURNAL]
    loud = runs.setting(JOURNAL, sigma=100, start="tail")
    claim = tc.Trajectory(
        "a", printed.simulate, printed.links, when=printed.when, over=loud, failure=1 / theorem.d
    )
    assert claim.check().verdict == "refuted"


def test_a_geometric_curve_fails_the_reading_of_sub_geometric():
    slow = remarks.slow_error[JOURNAL]
    exact_rank = runs.setting(JOURNAL, k=2, n=1e24)
    claim = tc.Trajectory("a", slow.simulate, slow.links[0], when=theorem.t > 500, over=exact_rank)
    assert claim.check(effort="quick").verdict == "refuted"
