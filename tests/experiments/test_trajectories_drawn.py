"""`tc.Trajectory` with its set-up drawn from a Hypothesis strategy."""

import subprocess
import sys

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import theorycheck as tc
from theorycheck.experiments.trajectories import setups

x, step, n = tc.scalar("x"), tc.scalar("step", 0), tc.integer("n", 0)
COUNTS = st.fixed_dictionaries({"n": st.integers(0, 1000)})
DESCENTS = st.fixed_dictionaries(
    {"step": st.floats(0, 3), "start": arrays(float, (2, 2), elements=st.floats(-1, 1))}
)


def descend(rng, step, start):
    """Descent on ‖X‖²/2, which diverges exactly when the step is above 2."""
    return {"x": np.linalg.norm(start) * np.abs(1 - step) ** np.arange(30)}


def count(rng, n):
    return {"x": n}


def table(result, title):
    return next({row[0]: row[1:] for row in t.rows} for t in result.tables if title in t.title)


def test_a_failure_shrinks_to_the_least_one():
    result = tc.Trajectory("a", count, x <= 136, over=COUNTS).check()
    assert (result.verdict, result.run.setting) == ("refuted", {"n": 137})
    assert table(result, "simplest") == {"n": ["137"]}


def test_shrinking_keeps_the_seed_of_a_rare_failure():
    def rare(rng, n):
        return {"x": n * (rng.random() < 0.1)}

    assert tc.Trajectory("a", rare, x <= 136, over=COUNTS).check().run.setting == {"n": 137}


def test_a_stored_failure_with_arrays_replays():
    def noisy(rng, step, start):
        return descend(rng, step / 3 + 2.01, start * rng.uniform(0.5, 1))

    claim = tc.Trajectory("a", noisy, x <= 2, over=DESCENTS.map(lambda s: s | {"unit": np.pi}))
    run = claim.check().run
    run = msgspec.json.decode(msgspec.json.encode(run), type=type(run))
    assert run.setting["unit"] == np.pi
    assert claim.replay(run.seed, run.setting)["x"][int(run.values["t"])] == run.values["x"] > 2


def test_set_ups_outside_the_hypotheses_are_skipped_and_not_counted_as_covered():
    result = tc.Trajectory("a", descend, x <= 2, over=DESCENTS, given=step <= 2, runs=1).check()
    assert result.verdict == "held"
    assert any(line.startswith("Skipped") for line in result.tried)
    assert 1.5 < float(table(result, "covered")["step"][1].split()[2].rstrip(",")) <= 2
    assert tc.Trajectory("a", descend, x <= 2, over=DESCENTS).check().verdict == "refuted"


def test_coverage_counts_only_set_ups_with_a_judged_step():
    cases = st.fixed_dictionaries({"n": st.integers(0, 3), "kind": st.sampled_from("ab")})
    covered = table(tc.Trajectory("a", count, x <= 9, over=cases, when=x > 0).check(), "covered")
    assert covered["n"] == [3, "1 to 3, median 2"]
    assert sorted(covered["kind"][1].split(", ")) == ["a (3)", "b (3)"]


@pytest.mark.parametrize("over", [COUNTS, st.nothing()])
def test_no_admissible_set_up_is_inconclusive(over):
    claim = tc.Trajectory("a", count, x <= 1, over=over, given=n > 2000, examples=5)
    assert claim.check().verdict == "inconclusive"


@pytest.mark.parametrize(("failure", "verdict"), [(0.5, "held"), (0.05, "refuted")])
def test_one_failed_run_does_not_refute_a_claim_that_allows_some(failure, verdict):
    def coin(rng):
        return {"x": 2 * (rng.random() < 0.25)}

    claim = tc.Trajectory("a", coin, x <= 1, over=COUNTS, failure=failure, examples=5)
    assert claim.check().verdict == verdict


def test_the_runs_are_counted(monkeypatch):
    monkeypatch.setattr(setups, "SHRINKS", 3)
    seen = set()

    def counted(rng, n):
        seen.add(n)
        return {"x": n}

    tc.Trajectory("a", counted, x <= 1000, over=COUNTS, examples=7).check()
    assert len(seen) == 7
    result = tc.Trajectory("a", count, x <= 136, over=COUNTS).check()
    assert result.run.setting["n"] > 136
    assert any("3 more, which is the limit" in line for line in result.tried)


@pytest.mark.parametrize(
    ("over", "message"),
    [
        (st.integers(), "is a dict of parameters"),
        (st.just({"n": object()}), "cannot be stored"),
        (st.just({"n": [[1], [1, 2]]}), "cannot be stored"),
        (st.just({"n": np.nan}), "cannot be stored"),
        (st.just({"m": 1}), "needs 'n'"),
    ],
)
def test_a_bad_set_up_is_named(over, message):
    result = tc.Trajectory("a", count, x <= 1, over=over).check()
    assert result.verdict == "error"
    assert message in result.reason


def test_a_crash_names_its_set_up():
    result = tc.Trajectory("a", lambda rng, n: {"x": 1 / n}, x <= 1, over=COUNTS).check()
    assert result.verdict == "error"
    assert "The set-up was {'n': 0}" in result.reason


def test_misplaced_strategies_and_counts_are_refused():
    with pytest.raises(ValueError, match="fixed_dictionaries"):
        tc.Trajectory("a", count, x <= 1, over={"n": st.integers()})
    with pytest.raises(ValueError, match="must be a strategy"):
        tc.Trajectory("a", count, x <= 1, over={"n": 1}, examples=5)


@settings(max_examples=1, deadline=None, database=None)
@given(st.just(136))
def test_it_runs_inside_a_hypothesis_test(limit):
    assert tc.Trajectory("a", count, x <= limit, over=COUNTS).check().run.setting == {"n": 137}


SCRIPT = """
import sys, theorycheck as tc
from hypothesis import strategies as st
if sys.argv[1] == "loaded":
    import constants
drawn = []
over = st.fixed_dictionaries({"p": st.floats(0, 1)})
run = lambda rng, p: drawn.append(p) or {"x": p}
tc.Trajectory("a", run, tc.scalar("x") <= 2, over=over, runs=1).check(seed=int(sys.argv[2]))
print(drawn)
"""


def test_the_draws_follow_the_seed_alone_and_leave_no_files(tmp_path):
    (tmp_path / "constants.py").write_text("VALUES = [0.123, 0.456, 0.789]\n")

    def drawn(*arguments):
        command = [sys.executable, "-B", "-c", SCRIPT, *arguments]
        return subprocess.check_output(command, cwd=tmp_path)

    assert drawn("alone", "1") == drawn("loaded", "1") != drawn("alone", "2")
    assert [path.name for path in tmp_path.iterdir()] == ["constants.py"]
