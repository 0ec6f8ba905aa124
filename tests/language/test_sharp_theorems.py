"""Each part of the language passes its sharp theorem, and is refuted 0.1% past it."""

import pytest
from neighbours.sharp import suite

from theorycheck.kernel.certificates import certify

pytestmark = pytest.mark.usefixtures("search_alone")


@pytest.mark.parametrize("name", suite.true)
def test_the_sharp_theorem_passes(name):
    result = suite.true[name]().check(effort="quick")
    assert result.passed, result


@pytest.mark.parametrize("name", suite.false)
def test_it_is_refuted_exactly_just_past_its_constant(name):
    shaved = suite.false[name]()
    witness = shaved.check(effort="quick").witness
    rechecked = certify(shaved, witness.dims, witness.fractions, witness.link)
    assert (rechecked.lhs, rechecked.rhs) == (witness.lhs, witness.rhs)
