"""Each published lemma gets its verdict as printed, and its neighbour the opposite one."""

import pytest
from neighbours.published import suite

pytestmark = pytest.mark.usefixtures("search_alone")

# Their counterexamples lie behind equations or ranks, and take more than a quick search.
HIDDEN = {"least_rank_in_a_range", "greedy_policy", "two_measurements", "sparse_inner_products"}


@pytest.mark.parametrize("name", suite.true)
def test_the_true_form_passes(name):
    result = suite.true[name]().check(effort="quick")
    assert result.passed, result


@pytest.mark.parametrize("name", suite.false)
def test_the_false_form_is_refuted_exactly(name):
    result = suite.false[name]().check(effort="standard" if name in HIDDEN else "quick")
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result
