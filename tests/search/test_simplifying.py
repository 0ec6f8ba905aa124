"""A counterexample is made simple in floats, and only the kernel says that it still is one."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.kernel.certificates import certify
from theorycheck.search.campaign import Campaign
from theorycheck.search.certifying.decimals import as_decimals, lengths, to_digits
from theorycheck.search.certifying.simplify import simplest
from theorycheck.search.screening.space import as_point


def simplified(claim, start):
    """The entries of the witness that is reached from a dense point, and the count of checks."""
    campaign = Campaign(claim, [0], np.random.default_rng(0), {})
    plain, certifier = campaign.atlas.plain({}), campaign.certifier
    with np.errstate(all="ignore"):
        example = certifier.certified(plain, 0, as_point(start(plain.layout.width)))
        witness = simplest(certifier, [example], plain)
    assert certify(claim, {}, witness.fractions) == witness
    return [x for value in witness.fractions.values() for x in np.ravel(value)], certifier.checks


def dense(width):
    return np.random.default_rng(0).uniform(0.5, 1, width)


def test_two_large_matrices_come_down_to_a_few_digits_in_a_few_checks():
    A, B = tc.matrix("A", 32, 32), tc.matrix("B", 32, 32)
    claim = tc.Inequality("c", tc.norm(A @ B) <= 0.9 * tc.norm(A) * tc.norm(B))
    entries, checks = simplified(claim, dense)
    assert [x for x in entries if x] == [1, 1]
    assert checks <= 3


def test_many_scalars_come_down_to_those_that_are_needed():
    a, t = tc.family(tc.scalar("a"), 400), tc.index("t", 400)
    claim = tc.Inequality("c", tc.sum(a[t], over=t) ** 2 <= 5 * tc.sum(a[t] ** 2, over=t))
    assert [x for x in simplified(claim, dense)[0] if x] == [1] * 6


def test_a_step_that_only_floats_allow_is_taken_back():
    x, y = tc.scalar("x"), tc.scalar("y")
    claim = tc.Inequality("c", x * y <= 0, given=[x <= 1 - Fraction(1, 10**20)])
    (x, y), _ = simplified(claim, dense)
    assert x in [Fraction(k, 10) for k in range(1, 10)]
    assert y == 1


@pytest.mark.parametrize("digits", [1, 3, 12])
def test_floats_round_as_decimals_do(digits):
    rng = np.random.default_rng(digits)
    values = np.append(rng.standard_normal(500) * 10.0 ** rng.integers(-60, 60, 500), [0, 1, 1e-3])
    expected = [Decimal(f"{x:.{digits}g}").normalize() for x in values]
    assert as_decimals(short := to_digits(values, digits)) == [*map(Fraction, expected)]
    assert lengths(short).tolist() == [len(x.as_tuple().digits) * bool(x) for x in expected]
