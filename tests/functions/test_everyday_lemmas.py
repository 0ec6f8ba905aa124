"""Each everyday lemma passes with symbolic constants, and its neighbour is refuted exactly."""

import pytest
from everyday_lemmas import LEMMAS, PAST

import theorycheck as tc


def checked(name, *change):
    conclusion, given = LEMMAS[name](*change)
    return tc.Inequality(name, conclusion, given=given).check(effort="quick")


@pytest.mark.parametrize("name", LEMMAS)
def test_the_true_form_passes(name):
    result = checked(name)
    assert result.passed, result


@pytest.mark.parametrize("name", LEMMAS)
def test_the_false_form_is_refuted_exactly(name):
    result = checked(name, PAST)
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result
