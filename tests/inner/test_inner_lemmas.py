"""Each lemma with a quantifier over variables passes, and its neighbour is refuted exactly."""

import exercises  # noqa: F401  (adds to the list)
import pytest
from variational import NEIGHBOURS

import theorycheck as tc

pytestmark = pytest.mark.usefixtures("search_alone")

each_lemma = pytest.mark.parametrize("lemma", NEIGHBOURS, ids=lambda lemma: lemma.__name__)


def checked(lemma, **changes):
    conclusion, given = lemma(**changes)
    return tc.Inequality(lemma.__name__, conclusion, given=given).check(effort="quick")


@each_lemma
def test_the_true_form_holds(lemma):
    result = checked(lemma)
    assert result.verdict == "held", result


@each_lemma
def test_the_false_form_is_refuted_exactly(lemma):
    result = checked(lemma, **NEIGHBOURS[lemma])
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result
