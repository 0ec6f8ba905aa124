"""Each published lemma gets its verdict as printed, and its neighbour the opposite one."""

import pytest
from published_lemmas import FALSE, TRUE

import theorycheck as tc

pytestmark = pytest.mark.usefixtures("search_alone")

# Their counterexamples lie behind equations or ranks, and take more than a quick search.
HIDDEN = {"least_rank_in_a_range", "greedy_policy", "two_measurements", "sparse_inner_products"}

each_lemma = pytest.mark.parametrize("lemma", TRUE | FALSE, ids=lambda lemma: lemma.__name__)


def checked(lemma, true):
    changes = {} if true == (lemma in TRUE) else (TRUE | FALSE)[lemma]
    conclusion, given = lemma(**changes)
    claim = tc.Inequality(lemma.__name__, conclusion, given=given)
    return claim.check(effort="standard" if lemma.__name__ in HIDDEN and not true else "quick")


@each_lemma
def test_the_true_form_passes(lemma):
    result = checked(lemma, true=True)
    assert result.passed, result


@each_lemma
def test_the_false_form_is_refuted_exactly(lemma):
    result = checked(lemma, true=False)
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result
