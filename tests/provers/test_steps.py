"""Lines and lemmas serve a proof only once they are proved, and a result says which were."""

from fractions import Fraction

import pytest

import theorycheck as tc
from theorycheck.kernel.proofs import rules
from theorycheck.kernel.proofs.records import replay
from theorycheck.kernel.proofs.theorems import Theorem
from theorycheck.provers import driver, strategy
from theorycheck.provers.context import Method

n, k = tc.dim("n", 1, 3), tc.dim("k", 1, 2)
A, M, N, X = tc.psd("A", n), tc.matrix("M", n, n), tc.matrix("N", n, n), tc.matrix("X", n, k)
x, y, z = (tc.scalar(name) for name in "xyz")


@pytest.fixture(autouse=True)
def _afresh():
    driver.forget()
    yield
    driver.forget()


def check(conclusion, **keywords):
    return tc.Inequality("claim", conclusion, **keywords).check(effort="quick")


def fates(result):
    return [step.fate for step in result.reasoning.steps]


def only_for(monkeypatch, *goals):
    """Leave the provers that are not quick nothing to work on but these goals."""

    def fussy(prover):
        return lambda context, goal: (
            prover(context, goal) if goal in goals or context.depth > 1 else None
        )

    methods = [m if m.quick else Method(fussy(m.prover), m.steps) for m in strategy.METHODS]
    monkeypatch.setattr(strategy, "METHODS", methods)


SQUARE = tc.Inequality("two_squares", 2 * x * y <= x**2 + y**2)
SPREAD = x * y + y * z + z * x <= x**2 + y**2 + z**2
PAIRS = [SQUARE, SQUARE.at(x=z), SQUARE.at(y=z)]


@pytest.mark.parametrize("keyword", ["by", "uses"])
def test_lemmas_give_a_proof_that_would_not_be_found_without(monkeypatch, keyword):
    only_for(monkeypatch, *SQUARE.links)
    assert check(SPREAD).verdict == "held"
    result = check(SPREAD, **{keyword: PAIRS})
    assert (result.verdict, result.uses, [*result.proof.lemmas]) == (
        "proved",
        ["two_squares"],
        ["two_squares"],
    )
    assert "by two_squares" in str(result)


def test_lines_and_chains_are_proved_in_turn(monkeypatch):
    lines = [lemma.links[0] for lemma in PAIRS]
    only_for(monkeypatch, *lines)
    result = check(SPREAD, by=[lines[0], tc.chain(2 * z * y, "<=", z**2 + y**2), lines[2]])
    assert (result.verdict, fates(result)) == ("proved", ["proved"] * 3)


def test_a_false_line_is_reported_and_refutes_nothing():
    result = check(SQUARE.links, by=[x <= y])
    (step,) = result.reasoning.steps
    assert (result.verdict, step.fate) == ("proved", "false")
    assert step.witness.fractions["x"] > step.witness.fractions["y"]


def test_the_first_line_that_is_not_proved_is_named_with_what_was_known(monkeypatch):
    only_for(monkeypatch, *SQUARE.links)
    result = check(SPREAD, uses=SQUARE, by=[x <= x + 1, *PAIRS[1].links, *PAIRS[2].links])
    assert (result.verdict, fates(result)) == ("held", ["proved", "proved", "unproved", "unproved"])
    assert "It follows from its steps. The first line that was not proved is line 2." in str(result)
    assert "Known there: two_squares and line 1." in str(result)


@pytest.mark.parametrize("step", [x <= y, tc.Inequality("false", x <= y), "unknown"])
def test_a_false_step_proves_nothing(step):
    result = check(x <= y + 1, by=[step])
    assert (result.verdict, result.proof) == ("refuted", None)
    assert result.reasoning.follows is (None if isinstance(step, str) else True)


def test_a_lemma_needs_its_hypotheses_and_declarations():
    p = tc.scalar("p", 0)
    lemma = tc.Inequality("small", p**2 <= p, given=[p <= 1])
    for given in ([x <= 1], [x >= 0]):
        result = check(x**2 <= x, given=given, by=[lemma.at(p=x), x <= x + 1])
        assert (result.verdict, fates(result)[0]) == ("refuted", "inapplicable")
    assert fates(check(x**2 <= x, given=[x >= 0, x <= 1], by=[lemma.at(p=x)])) == ["proved"]


def test_a_lemma_is_tried_again_once_a_line_gives_its_hypothesis(monkeypatch):
    lemma = tc.Inequality("doubled", 4 * x * y <= 2 * x**2 + 2 * y**2, given=SQUARE.links)
    line = x * y <= (x**2 + y**2) / 2
    only_for(monkeypatch, line)
    result = check(lemma.links, uses=[lemma], by=[line])
    assert fates(result)[1] == "proved" == fates(result)[0]


def test_a_gap_is_shown_by_values_of_the_norms():
    step = tc.norm(M + N) <= tc.norm(M) + tc.norm(N)
    result = check(tc.norm(M + N) <= 2 * tc.norm(M), by=[step])
    values = {term.text: Fraction(value) for term, value in result.reasoning.gap.values}
    assert result.reasoning.follows is False
    assert 2 * values["‖M‖"] < values["‖M + N‖"] <= values["‖M‖"] + values["‖N‖"]


def test_a_gap_does_not_depend_on_what_the_variables_are_called():
    step, slack = tc.norm(M + N) <= tc.norm(M) + tc.norm(N), tc.scalar("term0", 0)
    result = check(tc.norm(M + N) <= tc.norm(M) + slack, by=[step])
    values = {term.text: Fraction(value) for term, value in result.reasoning.gap.values}
    assert values["‖M + N‖"] > values["‖M‖"] + values["term0"]


def test_no_gap_is_made_of_a_difference_in_spelling():
    result = check(tc.norm(M - N) <= 2, by=[tc.norm((N - M).T) <= 1])
    assert result.reasoning.gap is None


def test_a_lemma_is_proved_once_and_found_by_its_id(monkeypatch):
    asked = []
    spy = Method(lambda context, goal: asked.append(goal), 10, quick=True)
    only_for(monkeypatch, *SQUARE.links)
    strategy.METHODS.insert(0, spy)
    for factor in (2, 3):
        scaled = 2 * factor * x * y <= factor * (x**2 + y**2)
        assert check(scaled, uses=["two_squares"]).verdict == "proved"
    assert asked.count(SQUARE.links[0]) == 1


def test_a_new_constant_reaches_lines_and_lemmas():
    c = tc.constant("c", 2)
    lemma = tc.Inequality("lemma", c * x * y <= x**2 + y**2)
    claim = tc.Inequality("user", c * z * y <= z**2 + y**2, by=[lemma.at(x=z), c <= 2])
    results = [claim.check(effort="quick", constants={"c": value}) for value in (1, 3)]
    assert [fates(result) for result in results] == [["proved"] * 2, ["unproved", "false"]]
    assert [result.verdict for result in results] == ["proved", "refuted"]


def test_the_constants_of_a_lemma_survive_being_stored():
    lemma = tc.Inequality("lemma", tc.constant("c", 1, inline=True) * x * y <= x**2 + y**2)
    assert check(3 * x * y <= 3 * x**2 + 3 * y**2 + z**2, uses=[lemma]).proof.lemmas


def test_a_lemma_at_a_free_index_is_for_all_its_values():
    a, t = tc.family(tc.scalar("a"), n), tc.index("t", n)
    applied = SQUARE.at(x=a[t], y=1)
    result = check(tc.sum(2 * a[t], over=t) <= tc.sum(a[t] ** 2 + 1, over=t), by=[applied])
    assert "for all" in applied.describe().text
    assert (result.verdict, fates(result)) == ("proved", ["proved"])


def test_a_cycle_is_refused():
    first = tc.Inequality("first", x <= y, uses=["second"])
    second = tc.Inequality("second", x <= y, by=[first])
    with pytest.raises(tc.InputError, match="cycle"):
        second.check()


def test_a_long_chain_of_lemmas_does_not_overflow_the_stack():
    claim = SQUARE
    for number in range(200):
        claim = tc.Inequality(f"link{number}", x <= x + number, uses=[claim])
    assert fates(claim.check(effort="quick")) == ["proved"]


def test_a_proof_from_hypotheses_that_nothing_meets_is_inconclusive():
    result = check(x <= y, given=[x > 1, x < 0])
    assert (result.verdict, result.proof) == ("inconclusive", None)


@pytest.mark.parametrize(("conclusion", "verdict"), [(SPREAD, "held"), (x <= y, "refuted")])
@pytest.mark.parametrize("fault", ["raises", "assumes the goal", "forges"])
def test_a_faulty_prover_costs_only_the_proof(monkeypatch, conclusion, verdict, fault):

    def prover(context, goal):
        if fault == "forges":
            return Theorem(goal, frozenset(), "logic", (goal, ()))
        context.assumed |= {goal}
        return rules.assume(context.kernel, goal) if fault != "raises" else 1 / 0

    monkeypatch.setattr(strategy, "METHODS", [Method(prover, 1000, quick=True)])
    result = check(conclusion)
    assert result.verdict == verdict
    assert any("A prover failed" in line for line in result.tried)


def test_a_witness_against_a_proof_is_an_error(monkeypatch):
    true = driver.attempt(tc.Inequality("claim", [x <= x + 1, x <= x + 2]))
    monkeypatch.setattr("theorycheck.decide.attempt", lambda *arguments: true)
    result = check([x <= x + 1, x <= 1])
    assert (result.verdict, result.witness.link, result.proof) == ("error", 1, None)
    assert "soundness" in result.reason
    assert "contradicted itself" in str(result)


def test_records_are_in_the_order_of_the_links_whichever_is_proved_first():
    claim = tc.Inequality("c", [tc.norm(M @ N - N @ M) <= 2 * tc.norm(M) * tc.norm(N), x <= x + 1])
    for link, record in enumerate(driver.attempt(claim).proof.links):
        assert replay(claim, link, record).statement == claim.links[link]


def test_each_link_has_its_own_verdict():
    result = check([x <= 1, *SQUARE.links])
    assert [link.verdict for link in result.links] == ["refuted", "proved"]


def test_sizes_follow_from_the_values():
    v, d = tc.vector("v", n), tc.dim("d", 2, 4)
    lemma = tc.Inequality("form", 0 <= v.T @ A @ v)
    applied = lemma.at(A=X.T @ X)
    assert applied.links == (0 <= tc.vector("v", k).T @ (X.T @ X) @ tc.vector("v", k),)
    assert applied.hypotheses == [tc.loewner(0, X.T @ X)]
    assert lemma.at(v=M @ v).at(v=N @ v).links == lemma.at(v=M @ (N @ v)).links
    assert [dim.name for dim in lemma.at(n=d).dims] == ["d"]


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"B": A}, "no variable or size named 'B'. It has A, X, k, n"),
        ({"A": M}, "needs a symmetric matrix"),
        ({"A": x}, "but got a scalar"),
        ({"A": X.T @ X, "X": X}, "must be a matrix of shape k×k"),
        ({"X": 1j * X}, "is real"),
    ],
)
def test_values_that_do_not_fit_a_lemma_are_refused(values, complaint):
    with pytest.raises(tc.InputError, match=complaint):
        tc.Inequality("gram", 0 <= tc.norm(A @ X)).at(**values)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [(x, "`by`"), (tc.scalar("x", 0) <= 1, "print alike"), (tc.index("t", 3) <= x, "nothing runs")],
)
def test_a_malformed_line_is_refused_where_it_is_written(line, complaint):
    with pytest.raises(tc.InputError, match=complaint):
        tc.Inequality("claim", x <= y, by=[line])
