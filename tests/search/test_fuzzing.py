"""Hypothesis runs on the search's own terms, and leaves nothing behind."""

import hypothesis
import numpy as np

import theorycheck as tc
from theorycheck.search.charts import solved_chart
from theorycheck.search.screening.archive import Archive
from theorycheck.search.screening.measures import outputs
from theorycheck.search.screening.space import Space
from theorycheck.search.searchers.fuzzing import fuzz

M = tc.matrix("M", 2, 2)


def fuzzed(conclusion, examples):
    chart = solved_chart(tc.Inequality("c", conclusion).instance({}), {})
    archive = Archive(Space(chart, outputs(chart), {}), [0], np.random.default_rng(0))
    with np.errstate(all="ignore"):
        fuzz(archive, examples)
    return archive


def test_a_violation_is_shrunk_to_a_single_entry():
    hits = fuzzed(tc.trace(M) <= tc.norm(M) / 2, 200).hits[0].points
    assert np.count_nonzero(hits, axis=1).min() == 1


def test_the_budget_counts_shrinking_too():
    assert fuzzed(abs(tc.det(M)) <= 0, 200).evaluated > 12
    assert fuzzed(abs(tc.det(M)) <= 0, 12).evaluated == 12
    assert fuzzed(tc.trace(M) <= 2 * tc.norm(M), 50).evaluated == 50


def test_a_profile_changes_nothing():
    before = fuzzed(tc.trace(M) <= 2 * tc.norm(M), 40).leads[0].points
    hypothesis.settings.register_profile(
        "other", max_examples=1, derandomize=True, deadline=0.001, phases=[]
    )
    current = hypothesis.settings.get_current_profile_name()
    hypothesis.settings.load_profile("other")
    try:
        assert np.array_equal(fuzzed(tc.trace(M) <= 2 * tc.norm(M), 40).leads[0].points, before)
    finally:
        hypothesis.settings.load_profile(current)


def test_nothing_is_written_to_the_users_folder(project):
    project.write(
        "lemmas/a.py", "import theorycheck as tc\nc = tc.Inequality('c', tc.scalar('x') <= 0)"
    )
    run = project.python("-m", "theorycheck", "audit", "lemmas", "--effort", "quick", CI="true")
    assert "refuted" in run.stdout
    assert {path.name for path in project.root.iterdir()} == {"lemmas", "reports"}


@hypothesis.settings(max_examples=2, deadline=None, database=None, derandomize=True)
@hypothesis.given(hypothesis.strategies.integers(1, 9))
def test_a_check_runs_inside_a_hypothesis_test(bound):
    assert tc.Inequality("c", tc.norm(M) <= bound).check(effort="quick").verdict == "refuted"
