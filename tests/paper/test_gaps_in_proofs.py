"""The shortcuts that show the gaps in the proofs measure what they say."""

import numpy as np
import pytest
from scipy.stats import ks_2samp
from theorycheck.lemmas.experiments import dependence, region, residual, runs
from theorycheck.lemmas.notation import theorem
from theorycheck.lemmas.notation.editions import JOURNAL, PREPRINT
from theorycheck.lemmas.repairs import lemma4, lemma5, lemma12, validation

import theorycheck as tc
from theorycheck import sensing


def direct_deviation(A, U):
    return np.einsum("i,ijk->jk", np.einsum("ijk,jk->i", A, U), A) / len(A) - U


def test_the_law_of_the_residuals_push_is_that_of_direct_sampling():
    rng, D_T = np.random.default_rng(0), np.diag([0, 2.0, 2, 2])
    sets = (sensing.JOURNAL.draw(rng, 4, 5) for _ in range(3000))
    direct = [np.linalg.norm(direct_deviation(A, D_T)[1:, 0]) for A in sets]
    exact = [residual.cross_deviation(rng, 4, 5, np.linalg.norm(D_T)) for _ in range(3000)]
    assert ks_2samp(direct, exact).pvalue > 0.01


def test_the_push_is_harmless_while_d_squared_is_below_n():
    rays = runs.ray(JOURNAL, "d", [1e20, 1e30, 1e40], r=1, k=2, residual=0.99, n=lambda d: d**2)
    claim = tc.Rate("a", residual.push.measure, theorem.eps_stat, rays=rays)
    assert claim.check().verdict == "held"


def test_the_best_reply_has_the_law_of_a_lower_bound_on_real_data():
    rng, direct = np.random.default_rng(0), []
    for _ in range(500):
        A = sensing.JOURNAL.draw(rng, 8, 200)
        vectors = np.linalg.eigh(direct_deviation(A, np.diag(np.eye(8)[0]))[1:, 1:])[1]
        T = np.vstack([np.zeros(3), vectors[:, -3:]])
        direct.append(direct_deviation(A, T @ T.T)[0, 0])
    drawn = [dependence.best_reply(rng, 8, 3, 200) for _ in range(500)]
    assert ks_2samp(direct, drawn).pvalue > 0.01


def test_the_drawn_starts_are_in_the_basin_of_the_target_that_is_run():
    def first(rng, distance, largest_error, **parameters):
        return {"seen": runs.Case(**parameters).run(rng, 0).error, "said": distance}

    seen, said = tc.scalar("seen"), tc.scalar("said")
    links = [abs(seen - said) <= 1e-9, said <= 0.07]
    claim = tc.Trajectory("a", first, links, over=region.setups(JOURNAL), examples=40, runs=1)
    assert claim.check().verdict == "held"


def test_fuzzing_finds_a_run_that_leaves_the_basin_with_the_preprints_ensemble():
    printed = region.descent
    over = region.setups(PREPRINT).filter(lambda setup: setup["kappa"] > 100)
    claim = tc.Trajectory("a", printed.simulate, printed.links[0], over=over, rounding=1e-9)
    run = claim.check().run
    assert claim.replay(run.seed, run.setting)["e_t+1"].max() > 0.07 + 1e-9


VALIDATED = [
    *zip(lemma4.wider.values(), validation.noise, strict=True),
    *zip(lemma12.first_part.values(), validation.fixed, strict=True),
    *zip(lemma5.first_part.values(), validation.uniform, strict=True),
    *zip([lemma12.second_part, lemma5.second_part], validation.large_samples, strict=True),
]


@pytest.mark.parametrize(("repair", "check"), VALIDATED, ids=lambda claim: claim.id)
def test_a_repair_is_validated_at_new_settings_that_the_draws_resolve(repair, check):
    assert check.describe().text == repair.describe().text
    for point in check.points:
        assert point not in repair.points
        assert not check.unmet(point)
        trials = check.trials
        if callable(trials):
            trials = trials(*(point[name] for name in trials.__code__.co_varnames))
        assert check.sides(point)[1] * trials > 3.7
