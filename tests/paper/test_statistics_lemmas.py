"""The concentration lemmas sample what they say, and their repairs have little slack."""

import numpy as np
import pytest
from theorycheck.lemmas import lemma11
from theorycheck.lemmas.experiments import bernstein
from theorycheck.lemmas.experiments.supremum import maximise
from theorycheck.lemmas.notation.concentration import d
from theorycheck.lemmas.notation.editions import JOURNAL, PREPRINT
from theorycheck.lemmas.repairs import lemma4, lemma5, lemma12
from theorycheck.lemmas.repairs.sharpness import thresholds

import theorycheck as tc
from theorycheck.sensing import pack, sample_statistics, unpack


@pytest.mark.parametrize("edition", [PREPRINT, JOURNAL], ids=lambda edition: edition.name)
def test_the_exact_law_is_the_simulators(edition):
    # Each law is linear in its entries, so its covariance is the sum over unit arrays.
    images = np.array([edition.law().build(R).ravel() for R in np.eye(9).reshape(9, 3, 3)])
    drawn = edition.ensemble().draw(np.random.default_rng(0), 3, 100_000).reshape(-1, 9)
    assert np.cov(drawn.T) == pytest.approx(images.T @ images, abs=0.02)


@pytest.mark.parametrize("k", [1, 2])
def test_alternating_maximisation_reaches_the_supremum_and_does_not_pass_it(k):
    rng = np.random.default_rng(k)
    Z = np.array([sample_statistics(rng, JOURNAL.ensemble(), d=2, n=50).gram for _ in range(50)])
    Z -= np.eye(3)
    # In two dimensions the extreme U are projections onto a line, reflections, and the identity.
    angles = np.linspace(0, np.pi, 2_000)
    u = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    lines = u[:, :, None] * u[:, None, :]
    U = lines if k == 1 else np.concatenate([2 * lines - np.eye(2), [np.eye(2)]])
    supremum = np.abs(np.linalg.eigvalsh(unpack(pack(U) @ Z))).max(axis=(1, 2))
    share = maximise(Z, rng.standard_normal((50, 3, 2)), k) / supremum
    assert share.max() < 1 + 1e-4
    assert np.median(share) > 0.999


@pytest.mark.parametrize("family", ["diagonal signs", "rare spikes"])
def test_scalar_bernstein_sums_have_mean_zero_and_variance_one(family):
    sums = bernstein.top_eigenvalue(np.random.default_rng(0), 100_000, family, 1, 4)
    assert (sums.mean(), sums.var()) == pytest.approx((0, 1), abs=0.02)


@pytest.mark.parametrize("family", ["Wigner signs", "covariance"])
def test_matrix_bernstein_sums_have_variance_one(family):
    # At d = 2 these sums have trace 0, so their square is λmax² times the identity.
    sums = bernstein.top_eigenvalue(np.random.default_rng(0), 50_000, family, 2, 4)
    assert np.mean(sums**2) == pytest.approx(1, abs=0.02)


def test_the_sizes_of_lemma_11_are_large_enough_to_refute_a_lower_order():
    printed = lemma11.bound[JOURNAL]
    lower = tc.TailBound(
        "a",
        printed.statistic >= lemma11.C_1 * tc.sqrt(d),
        tc.exp(-d / lemma11.C_2),
        over=printed.points,
        trials=printed.trials,
    )
    assert lower.check(effort="quick").verdict == "refuted"


REPAIRS = [
    *lemma4.wider.values(),
    *lemma12.first_part.values(),
    lemma12.second_part,
    *lemma5.first_part.values(),
    lemma5.second_part,
]


@pytest.mark.parametrize("repair", REPAIRS, ids=lambda claim: claim.id)
def test_a_repair_fails_with_a_quarter_less(repair):
    smaller = {"a": repair.constants["a"] * 3 / 4}
    assert repair.check(effort="quick", constants=smaller).verdict == "refuted"


def test_a_table_of_thresholds_does_not_call_an_undecided_value_a_failure(monkeypatch):
    undecided = tc.Bracket("a", "c", 1, None, 1, None, 0, (1, 2, 4), (2, 4), None)
    monkeypatch.setattr(tc, "sharpen", lambda *arguments, **options: undecided)
    (table,) = thresholds("t", [("a", "c")], tc.Settings())
    assert table.rows[0][3] == "inconclusive at 2 of 3 values"
