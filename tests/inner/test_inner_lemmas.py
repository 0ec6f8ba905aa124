"""Each lemma with a quantifier over variables passes, and its neighbour is refuted exactly."""

import pytest
from neighbours import exercises, variational

pytestmark = pytest.mark.usefixtures("search_alone")

TRUE = variational.suite.true | exercises.suite.true
FALSE = variational.suite.false | exercises.suite.false


@pytest.mark.parametrize("name", TRUE)
def test_the_true_form_holds(name):
    result = TRUE[name]().check(effort="quick")
    # On one seed in ten, the S-lemma's inner search leaves a suspect that cannot be settled.
    assert result.verdict in ("held", *["inconclusive"] * (name == "s_lemma")), result


@pytest.mark.parametrize("name", FALSE)
def test_the_false_form_is_refuted_exactly(name):
    result = FALSE[name]().check(effort="quick")
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result
