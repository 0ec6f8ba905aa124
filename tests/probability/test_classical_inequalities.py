"""Each classical inequality passes as printed, and each of its false neighbours is refuted."""

import pytest
from neighbours.probability import suite

from theorycheck.provers.driver import attempt

UNPROVED = ["markov_strictly", "union_bound", "kolmogorov", "efron_stein", "khintchine"]
UNPROVED += ["hoeffding_with_ranges", "bernstein", "bennett", "chernoff", "matrix_bernstein"]


@pytest.mark.parametrize("name", [each for each in suite.true if each not in UNPROVED])
def test_the_printed_form_is_proved(name):
    outcome = attempt(suite.true[name]())
    assert outcome.proved, outcome.faults


@pytest.mark.usefixtures("search_alone")
@pytest.mark.parametrize("name", UNPROVED)
def test_the_printed_form_holds(name):
    result = suite.true[name]().check(effort="quick")
    assert result.verdict == "held", result


@pytest.mark.usefixtures("search_alone")
@pytest.mark.parametrize("name", suite.false)
def test_a_false_neighbour_is_refuted_exactly(name):
    result = suite.false[name]().check()
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result
