"""`tc.Trajectory` on runs whose behaviour is known."""

import re

import msgspec
import numpy as np
import pytest

import theorycheck as tc

x, y, t = tc.scalar("x"), tc.scalar("y"), tc.integer("t", 0)
p = tc.scalar("p", 0, 1)


def spike(rng, p):
    """A run of 50 steps at 0.5, which jumps to 2 at step 17 with probability p."""
    values = np.full(50, 0.5)
    values[17] = 2 if rng.random() < p else 0.5
    return {"x": values}


def fixed(**columns):
    return lambda rng: columns


def test_the_worst_step_is_located():
    def run(rng, p):
        return {"x": np.where(np.arange(50) == 31, p, 0.1)}

    result = tc.Trajectory("a", run, x <= 1, over={"p": [0.25, 0.75, 0.5]}, runs=2).check()
    assert (result.verdict, result.margin, result.points) == ("held", 0.25, 300)
    assert "step 31 of run 0 at p = 0.75" in result.reason


def test_one_run_refutes_a_claim_that_allows_no_failure():
    heights = iter([2.0])
    result = tc.Trajectory("a", lambda rng: {"x": next(heights, 0.0)}, x <= 1).check()
    assert (result.verdict, result.evidence, result.margin) == ("refuted", "statistical", -0.5)


@pytest.mark.parametrize("failure", [0, 0.001])
@pytest.mark.parametrize("seed", range(3))
def test_a_rare_failure_is_found(failure, seed):
    def run(rng):
        return {"x": [0.5, 2 if rng.random() < 0.03 else 0.5]}

    result = tc.Trajectory("a", run, x <= 1, failure=failure).check(seed=seed)
    assert result.verdict == "refuted"
    assert ("1e-09" in result.reason) == (failure > 0)


@pytest.mark.parametrize("failure", [0, 0.01])
def test_a_pass_states_a_resolution_that_its_runs_support(failure):
    result = tc.Trajectory("a", fixed(x=0.5), x <= 1, failure=failure, runs=10).check()
    resolution = float(re.search(r"at most ([\d.]+), with 95%", result.reason)[1])
    assert result.verdict == "held"
    assert (1 - resolution) ** result.points < 0.05
    assert resolution <= 1.25 * failure or not failure


@pytest.mark.parametrize(("failure", "cause"), [(1e-12, "past the budget"), (1, "every run")])
def test_a_probability_too_small_to_resolve_or_too_large_to_break_is_no_pass(failure, cause):
    result = tc.Trajectory("a", fixed(x=0.5), x <= 1, failure=failure).check()
    assert result.verdict == "inconclusive"
    assert cause in result.reason
    assert result.points < 2000


def test_an_excess_that_the_budget_cannot_confirm_is_no_pass(monkeypatch):
    monkeypatch.setattr("theorycheck.experiments.trajectories.claim.BUDGET", 1)
    heights = iter([2.0] * 12)
    claim = tc.Trajectory(
        "a", lambda rng: {"x": next(heights, 0.0)}, x <= 1, failure=0.05, runs=100
    )
    assert "too many to pass" in claim.check().reason


def test_a_doubtful_run_is_borne_as_a_failure():
    def run(rng):
        return {"x": 1 + 1e-12 if rng.random() < 0.1 else 0.5}

    verdicts = [tc.Trajectory("a", run, x <= 1, failure=q).check().verdict for q in (0, 0.01, 0.5)]
    assert verdicts == ["inconclusive", "inconclusive", "held"]


def test_a_refutation_can_be_replayed_from_its_stored_result():
    def walk(rng, p):
        return {"x": np.cumsum(p * rng.standard_normal(50)), "other": 7}

    claim = tc.Trajectory("a", walk, x <= 5, over={"p": [0.01, 1 / 3], "kind": "plain"})
    result = msgspec.json.decode(msgspec.json.encode(claim.check(seed=3)), type=tc.Result)
    run, step = result.run, int(result.run.values["t"])
    assert run.setting == {"p": 1 / 3, "kind": "plain"}
    assert walk(np.random.default_rng(run.seed), 1 / 3)["x"][step] == run.values["x"] > 5
    again = claim.replay(run.seed, run.setting)
    assert (again["x"][step], again["other"][step]) == (run.values["x"], 7)
    assert f"replay({run.seed}, {run.setting})" in str(result)
    for shown in (str(result), result._repr_markdown_()):
        assert f"The run with seed {run.seed}" in shown
    with pytest.raises(tc.InputError, match="has no setting"):
        claim.replay(run.seed, {"p": 0.333})


@pytest.mark.parametrize(("true", "verdict"), [(0.1, "held"), (0.8, "refuted")])
def test_failures_are_weighed_against_the_allowed_probability(true, verdict):
    claim = tc.Trajectory("a", spike, x <= 1, over={"p": true}, failure=0.4, runs=60)
    result = claim.check()
    assert result.verdict == verdict
    assert (result.margin > 0) == (verdict == "held")


def test_an_exactly_tight_failure_probability_is_never_refuted():
    claim = tc.Trajectory("a", spike, x <= 1, over={"p": 0.5}, failure=p, runs=8)
    assert "refuted" not in {claim.check(seed=seed).verdict for seed in range(8)}


def converging(rng):
    """Errors that halve until they stall at machine precision."""
    point, errors = 1 + rng.random(), []
    for _ in range(120):
        errors.append(abs(point - 1 / 3) + 1e-16 * rng.random())
        point -= (point - 1 / 3) / 2
    return {"x": errors[:-1], "y": errors[1:]}


def test_rounding_is_no_violation_and_a_tight_claim_shows_zero():
    result = tc.Trajectory("a", converging, y <= x / 2).check()
    assert (result.verdict, result.margin) == ("held", 0)
    assert "down to rounding" in result.tried[1]


def test_a_violation_of_one_part_in_a_hundred_million_refutes():
    assert tc.Trajectory("a", converging, y <= 0.499999995 * x).check().verdict == "refuted"


def test_a_bound_that_starts_huge_hides_no_violation():
    claim = tc.Trajectory("a", fixed(x=[1, 1], y=[1e30, 0.999]), x <= y)
    assert claim.check().verdict == "refuted"


def test_a_stated_rounding_error_is_allowed_for():
    run = fixed(x=[1e-8 + 1e-16], y=[1e-8])
    assert tc.Trajectory("a", run, x <= y).check().verdict == "refuted"
    assert tc.Trajectory("a", run, x <= y, rounding=1e-15).check().margin == 0


def test_stretches_are_judged_like_the_whole_run():
    def pieces(rng):
        run = converging(rng)
        for start in range(0, 119, 10):
            yield {name: values[start : start + 10] for name, values in run.items()}

    whole, split = (tc.Trajectory("a", f, x <= 3 / (t + 1)).check() for f in (converging, pieces))
    assert (whole.reason, whole.points) == (split.reason, split.points)


def test_when_selects_steps_by_the_runs_own_numbers():
    run = fixed(t=[0, 10, 20], x=[5, 5, 0.5])
    assert tc.Trajectory("a", run, x <= 1, when=t > 10).check().verdict == "held"
    assert tc.Trajectory("a", run, x <= 1, when=t >= 10).check().verdict == "refuted"
    assert tc.Trajectory("a", run, x <= 1, when=tc.Eq(t, 20)).check().verdict == "held"
    assert tc.Trajectory("a", run, x <= 1, when=t > 20).check().verdict == "inconclusive"


def test_the_link_that_broke_is_named():
    result = tc.Trajectory("a", fixed(x=[1, 2], y=[1, 3]), [x <= y, tc.Eq(x, y)]).check()
    assert [link.verdict for link in result.links] == ["held", "refuted"]


def test_links_are_followed_across_runs():
    first = iter([0.0])

    def run(rng):
        return {"x": next(first, 2.0), "y": 1}

    result = tc.Trajectory("a", run, [y <= 2, x <= 1], when=x > 0).check()
    assert [link.verdict for link in result.links] == ["held", "refuted"]


def test_a_run_with_no_step_to_judge_leaves_the_others_their_say():
    heights = iter([0.0])
    claim = tc.Trajectory("a", lambda rng: {"x": next(heights, 0.5)}, x <= 1, when=x > 0)
    assert claim.check().verdict == "held"


def test_constants_follow_set():
    claim = tc.Trajectory("a", fixed(x=[1, 2]), x <= tc.constant("c", 3))
    assert claim.check().verdict == "held"
    assert claim.check(constants={"c": 1.5}).verdict == "refuted"


def test_points_outside_the_hypotheses_are_skipped():
    def verdict(given):
        return tc.Trajectory("a", spike, x <= 1, over={"p": [0, 1]}, given=given).check().verdict

    assert (verdict(p < 0.5), verdict(p > 2)) == ("held", "inconclusive")


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_run_that_is_not_finite_is_no_evidence(bad):
    result = tc.Trajectory("a", fixed(x=[0.5, bad]), x <= 1, when=x > 0, runs=3).check()
    assert (result.verdict, result.dropped) == ("inconclusive", 3)


def test_a_run_that_fails_and_then_overflows_counts_as_one_failure():
    def run(rng):
        return {"x": [0.5, 1e300, np.inf, np.nan] if rng.random() < 0.1 else [0.5] * 4}

    assert tc.Trajectory("a", run, x <= 1, failure=0.5, runs=60).check().verdict == "held"
    assert tc.Trajectory("a", run, x <= 1).check().verdict == "refuted"


@pytest.mark.parametrize(
    ("run", "relation"),
    [
        (fixed(x=[1, 2], y=np.inf), x <= y),
        (fixed(x=[1, 2]), x <= tc.exp(1000 * x)),
        (fixed(x=[1, 900]), tc.exp(x) <= tc.exp(2 * x)),
        (fixed(x=[-1, 1]), tc.sqrt(x) <= 2),
        (fixed(x=[]), x <= 1),
        (lambda rng: iter([]), x <= 1),
    ],
)
def test_what_is_vacuous_or_cannot_be_evaluated_is_no_pass(run, relation):
    assert tc.Trajectory("a", run, relation, runs=2).check().verdict == "inconclusive"


def test_a_run_may_fill_one_array_again_for_each_stretch():
    def run(rng):
        values = np.array([2.0])
        yield {"x": values}
        values[0] = 0
        yield {"x": values}

    assert tc.Trajectory("a", run, x <= 1).check().verdict == "refuted"


def test_a_step_with_an_infinite_bound_leaves_the_others_their_say():
    assert tc.Trajectory("a", fixed(x=[9, 0.5]), x <= 1 / t).check().margin == 0.5


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (None, "Return a dict"),
        ([1.0, 2.0], "Return a dict"),
        ({"z": [1]}, "mentions x"),
        ({"x": [1, 2], "y": [1, 2, 3]}, "one for each step"),
        ({"x": np.eye(2)}, "shape (2, 2)"),
        ({"x": [1j]}, "complex"),
    ],
)
def test_a_faulty_run_is_an_error_that_names_the_cause(output, message):
    result = tc.Trajectory("a", lambda rng: output, x <= 1).check()
    assert result.verdict == "error"
    assert message in result.reason


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"simulate": 3}, "needs a function"),
        ({"conclusion": []}, "concludes nothing"),
        ({"conclusion": tc.norm(tc.matrix("A", 2, 2)) <= 1}, "has a matrix"),
        ({"runs": 0}, "positive int"),
        ({"given": y > 0}, "no number for it"),
    ],
)
def test_a_faulty_claim_is_refused_where_it_is_written(arguments, message):
    with pytest.raises(tc.InputError, match=message):
        tc.Trajectory("a", **{"simulate": spike, "conclusion": x <= 1} | arguments)


def test_the_seed_alone_decides_the_result():
    claim = tc.Trajectory("a", converging, x <= 2)
    assert claim.check(seed=1) == claim.check(seed=1) != claim.check(seed=2)


@pytest.mark.parametrize(
    ("conclusion", "when", "verdict"),
    [
        (x > 1, tc.sqrt(x) > 1, "inconclusive"),
        (x > 1, tc.any_of(tc.sqrt(x) > 1, x > 100), "inconclusive"),
        (tc.implies(tc.log(x) > 0, x > 1), [], "inconclusive"),
        (x > 1, [x >= 0, tc.sqrt(x) > 1], "held"),
        (x > -2, tc.sqrt(x) > 1, "held"),
        (x > 5, tc.sqrt(x) > 1, "refuted"),
    ],
)
def test_a_step_at_which_a_condition_has_no_value_refutes_nothing(conclusion, when, verdict):
    claim = tc.Trajectory("a", fixed(x=[4.0, -1.0, 9.0]), conclusion, when=when)
    assert claim.check(effort="quick").verdict == verdict


@pytest.mark.parametrize(
    ("conclusion", "rounding", "verdict"),
    [(x <= 10, 1e-16 * tc.log(t), "held"), (x >= 0, 1e-16 * tc.sqrt(x), "refuted")],
)
def test_a_stated_rounding_with_no_value_allows_nothing(conclusion, rounding, verdict):
    claim = tc.Trajectory("a", fixed(x=[4.0, -1.0, 9.0]), conclusion, rounding=rounding)
    assert claim.check(effort="quick").verdict == verdict


def test_a_parameter_is_not_taken_for_the_step_number():
    with pytest.raises(tc.InputError, match="t is the step number"):
        tc.Trajectory("a", fixed(x=[0.1, 0.1]), x <= t, over={"t": [1]})


def test_one_definition_needs_no_list():
    claim = tc.Trajectory("a", fixed(x=[0.1]), x <= 1, where="x = e_t")
    assert claim.describe().definitions == ["x = e_t"]
    assert tc.Label("e", "e", where="e = x").where == ("e = x",)
