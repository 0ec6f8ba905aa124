"""`claim.check()`: constants, errors, exhibits, and results that JSON can hold."""

import math
import sys
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import theorycheck as tc
from theorycheck.audit.checking.stages import EXHIBITS, FIRST, Check, Outcome, Stage
from theorycheck.claims.base import Experiment
from theorycheck.results import Description, Finding

HELD = Finding(verdict="held", evidence="statistical")


class Given(Experiment):
    kind = "script"

    def __init__(self, action=lambda: HELD, **metadata):
        super().__init__("given", **metadata)
        self.action = action

    def describe(self):
        return Description(text="it is so")

    def run(self, settings):
        return self.action()


def test_a_constant_can_be_overridden_and_the_claim_keeps_its_own():
    x = tc.scalar("x", 0, 1)
    claim = tc.Inequality("cap", x <= tc.constant("c", 2))
    result = claim.check(effort="quick", constants={"c": 0.5})
    assert (result.verdict, result.statement.constants) == ("refuted", {"c": "0.5"})
    assert Fraction(1, 2) < result.witness.fractions["x"] <= 1
    assert claim.check(effort="quick").passed


def test_an_unknown_constant_is_an_error():
    claim = tc.Inequality("cap", tc.scalar("x", 0, 1) <= tc.constant("rho", 2))
    with pytest.raises(tc.InputError, match=r"'rh'.*Did you mean 'rho'"):
        claim.check(constants={"rh": 1})


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: sys.exit(3), "SystemExit: 3"),
        (lambda: None, "return a Finding"),
        (lambda: Finding(verdict="fine", evidence="none"), "'fine'"),
    ],
)
def test_a_fault_in_the_claims_code_is_the_verdict_error(action, cause):
    result = Given(action).check()
    assert (result.verdict, result.evidence) == ("error", "none")
    assert cause in result.reason


def test_exhibits_follow_the_findings_own_tables():
    own, extra = (tc.Table(title=title, columns=["x"], rows=[[1]]) for title in ("own", "extra"))
    finding = Finding(verdict="held", evidence="statistical", tables=[own])
    assert Given(lambda: finding, exhibits=[lambda _: [extra]]).check().tables == [own, extra]


def test_a_broken_exhibit_is_not_passed_over():
    result = Given(exhibits=[lambda _: ["text"]]).check()
    assert result.verdict == "error"
    assert "tc.Table" in result.reason


def test_numbers_are_plain_rounded_and_finite():
    row = [np.float32(1 / 3), np.int64(10**12 + 1), math.inf, np.nan, Fraction(1, 3), -0.0]
    series = tc.Series(label="s", x=np.arange(3), y=np.array([math.pi, np.nan, -1e-300 / 3]))
    finding = Finding(
        verdict="held",
        evidence="statistical",
        margin=np.inf,
        points=np.int64(3),
        tables=[tc.Table(title="t", columns=list("abcdef"), rows=[row])],
        figures=[tc.Figure(title="f", panels=[tc.Panel(xlabel="x", ylabel="y", series=[series])])],
    )
    result = Given(lambda: finding).check()
    assert (result.margin, type(result.points)) == (None, int)
    assert repr(result.tables[0].rows[0]) == "[0.333333, 1000000000001, 'inf', 'nan', '1/3', 0.0]"
    [drawn] = result.figures[0].panels[0].series
    assert (drawn.x, drawn.y) == ([0, 2], [3.14159, -3.33333e-301])


def test_blas_has_one_thread_during_a_check_and_gets_the_others_back():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    seen = []
    claim = Given(lambda: seen.append(threads()) or HELD)
    claim.check()
    with threadpool_limits(2):
        before = threads()
        claim.check()
        assert threads() == before
    assert seen == [{1}, {1}]


def test_the_order_in_which_steps_end_does_not_matter():
    claim = tc.Inequality("cap", tc.scalar("x", 0, 1) <= 2, exhibits=[lambda _: []])
    ended = partial(Outcome, fingerprint=claim.fingerprint)

    def found(part):
        return Finding(verdict="held", evidence="search", margin=0.5 + part, points=10**part)

    def result(order):
        inquiry = Check(claim, tc.Settings(effort="deep"))
        assert [step.part for step in inquiry.opening] == [FIRST, EXHIBITS]
        steps = inquiry.record(Stage(FIRST), ended(found(0), range(1, 4)))
        inquiry.record(Stage(EXHIBITS), ended(HELD))
        for step in order(steps):
            assert not inquiry.done
            inquiry.record(step, ended(found(step.part)))
        assert inquiry.done
        return inquiry.result()

    assert result(list) == result(reversed)
    assert (result(list).points, result(list).margin) == (1111, 0.5)


def test_a_new_value_for_a_constant_may_be_a_float():
    claim = tc.Inequality("cap", tc.scalar("x", 0, 1) <= tc.constant("c", 2))
    assert claim.with_constants({"c": 0.1}).constants == {"c": Fraction(1, 10)}


def test_one_function_and_one_table_need_no_list():
    table = tc.Table(title="Sizes", columns=["n"], rows=[[1]])
    assert Given(exhibits=lambda settings: table).check().tables == [table]
