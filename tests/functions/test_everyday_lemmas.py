"""Each everyday lemma is proved with symbolic constants, and its neighbour is refuted exactly."""

import pytest
from neighbours.optimisation import suite

from theorycheck.provers.driver import attempt

# Its proof needs a sum of any length of inequalities, and an equation of vectors under that sum.
UNPROVED = {"variance_transfer"}
# Between them they have a set, a proximal step, an equation and both kinds of operator.
SEARCHED = ["pythagoras", "minimiser_is_fixed", "averaged_map", "extragradient"]


@pytest.mark.parametrize("name", sorted(suite.true.keys() - UNPROVED))
def test_the_true_form_is_proved(name):
    outcome = attempt(suite.true[name]())
    assert outcome.proved, outcome.faults


@pytest.mark.usefixtures("search_alone")
@pytest.mark.parametrize("name", SEARCHED)
def test_the_true_form_withstands_the_search(name):
    result = suite.true[name]().check(effort="quick")
    assert result.verdict == "held", result


@pytest.mark.parametrize("name", suite.false)
def test_the_false_form_is_refuted_exactly(name):
    result = suite.false[name]().check(effort="quick")
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result


@pytest.mark.parametrize("name", ["descent", "pythagoras", "minimiser_is_fixed", "forward_step"])
def test_the_false_form_is_not_proved(name):
    assert not attempt(suite.false[name]()).proved
