"""Each classical inequality passes as printed, and each of its false neighbours is refuted."""

import pytest
from classical_inequalities import FALSE

import theorycheck as tc

pytestmark = pytest.mark.usefixtures("search_alone")


def checked(theorem, **changes):
    conclusion, given = theorem(**changes)
    return tc.Inequality(theorem.__name__, conclusion, given=given).check(effort="quick")


# The search on these three is slow, and they are proved in test_probability_proofs.py.
SLOW = {"subgaussian_sum", "subgaussian_generating_function", "bounded_is_subgaussian"}


@pytest.mark.parametrize("theorem", [each for each in FALSE if each.__name__ not in SLOW])
def test_the_printed_form_holds(theorem):
    result = checked(theorem)
    assert result.verdict == "held", result


@pytest.mark.parametrize(("theorem", "changes"), [(t, c) for t in FALSE for c in FALSE[t]])
def test_a_false_neighbour_is_refuted_exactly(theorem, changes):
    result = checked(theorem, **changes)
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result
