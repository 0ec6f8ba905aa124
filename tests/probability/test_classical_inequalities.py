"""Each classical inequality passes as printed, and each of its false neighbours is refuted."""

import classical_inequalities as classical
import pytest
from classical_inequalities import FALSE

import theorycheck as tc
from theorycheck.provers.driver import attempt

UNPROVED = [
    *(classical.markov_strictly, classical.union_bound, classical.kolmogorov),
    *(classical.efron_stein, classical.khintchine, classical.hoeffding_with_ranges),
    *(classical.bernstein, classical.bennett, classical.chernoff, classical.matrix_bernstein),
]


def claim(theorem, **changes):
    conclusion, given = theorem(**changes)
    return tc.Inequality(theorem.__name__, conclusion, given=given)


@pytest.mark.parametrize("theorem", [each for each in FALSE if each not in UNPROVED])
def test_the_printed_form_is_proved(theorem):
    outcome = attempt(claim(theorem))
    assert outcome.proved, outcome.faults


@pytest.mark.usefixtures("search_alone")
@pytest.mark.parametrize("theorem", UNPROVED)
def test_the_printed_form_holds(theorem):
    result = claim(theorem).check(effort="quick")
    assert result.verdict == "held", result


@pytest.mark.usefixtures("search_alone")
@pytest.mark.parametrize(("theorem", "changes"), [(t, c) for t in FALSE for c in FALSE[t]])
def test_a_false_neighbour_is_refuted_exactly(theorem, changes):
    result = claim(theorem, **changes).check(effort="quick")
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result
