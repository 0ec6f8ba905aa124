"""Each part of the language passes its sharp theorem, and is refuted 0.1% past it."""

from fractions import Fraction

import pytest
from sharp_theorems import SHARP

import theorycheck as tc
from theorycheck.kernel.certificates import certify

pytestmark = pytest.mark.usefixtures("search_alone")


def claim(name, factor):
    conclusion, given = SHARP[name](tc.constant("c", factor))
    return tc.Inequality(name, conclusion, given=given)


@pytest.mark.parametrize("name", SHARP)
def test_the_sharp_theorem_passes(name):
    result = claim(name, 1).check(effort="quick")
    assert result.passed, result


@pytest.mark.parametrize("name", SHARP)
def test_it_is_refuted_exactly_just_past_its_constant(name):
    shaved = claim(name, Fraction(999, 1000))
    witness = shaved.check(effort="quick").witness
    rechecked = certify(shaved, witness.dims, witness.fractions, witness.link)
    assert (rechecked.lhs, rechecked.rhs) == (witness.lhs, witness.rhs)
