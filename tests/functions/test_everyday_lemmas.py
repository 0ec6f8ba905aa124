"""Each everyday lemma is proved with symbolic constants, and its neighbour is refuted exactly."""

import pytest
from everyday_lemmas import LEMMAS, PAST

import theorycheck as tc
from theorycheck.provers.driver import attempt

# Its proof needs a sum of any length of inequalities, and an equation of vectors under that sum.
UNPROVED = {"variance_transfer"}
# Between them they have a set, a proximal step, an equation and both kinds of operator.
SEARCHED = ["pythagoras", "minimiser_is_fixed", "averaged_map", "extragradient"]


def claim(name, *change):
    conclusion, given = LEMMAS[name](*change)
    return tc.Inequality(name, conclusion, given=given)


@pytest.mark.parametrize("name", sorted(LEMMAS.keys() - UNPROVED))
def test_the_true_form_is_proved(name):
    outcome = attempt(claim(name))
    assert outcome.proved, outcome.faults


@pytest.mark.usefixtures("search_alone")
@pytest.mark.parametrize("name", SEARCHED)
def test_the_true_form_withstands_the_search(name):
    result = claim(name).check(effort="quick")
    assert result.verdict == "held", result


@pytest.mark.parametrize("name", LEMMAS)
def test_the_false_form_is_refuted_exactly(name):
    result = claim(name, PAST).check(effort="quick")
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result


@pytest.mark.parametrize("name", ["descent", "pythagoras", "minimiser_is_fixed", "forward_step"])
def test_the_false_form_is_not_proved(name):
    assert not attempt(claim(name, PAST)).proved
