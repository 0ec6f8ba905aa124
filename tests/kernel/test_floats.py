"""No verdict rests on the last digits of a float, and numbers may have any length."""

import math
import pickle
from fractions import Fraction

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.errors import NotCertified, RestsOnRounding
from theorycheck.expr.numbers import Rounded, rational
from theorycheck.kernel.certificates import certify
from theorycheck.symbolic import prove

x, u, M = tc.scalar("x", 1), tc.scalar("u", 0, 1), tc.matrix("M", 3, 3)


def verdict(relation, **options):
    return tc.Inequality("c", relation, **options).check(effort="quick").verdict


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (0.07, Fraction(7, 100)),
        (1 / 110, Fraction(1, 110)),
        (22 / 7, Fraction(22, 7)),
        (2**-24, Fraction(1, 2**24)),
        (1 + 2**-30, 1 + Fraction(1, 2**30)),
        (1 - 1e-12, 1 - Fraction(1, 10**12)),
        (np.float32(0.1), Fraction(1, 10)),
    ],
)
def test_a_float_is_read_as_the_number_that_was_meant(written, meant):
    value = pickle.loads(pickle.dumps(rational(written)))
    assert (value, isinstance(value, Rounded)) == (meant, False)


@pytest.mark.parametrize(
    "relation",
    [
        tc.Eq((1 / 110) * x, x / 110),
        tc.Eq(2**-24 * x, x / 2**24),
        tc.Eq((np.sqrt(3) * x) ** 2, 3 * x**2),
        tc.norm(M, "fro") <= np.sqrt(3) * tc.norm(M),
        tc.norm(M, "fro") <= tc.constant("c", math.sqrt(3)) * tc.norm(M),
        math.pi * u <= 3.15,
    ],
    ids=repr,
)
def test_true_claims_with_floats_pass(relation):
    assert verdict(relation) in ("proved", "held")


@pytest.mark.parametrize(
    "relation",
    [
        0.9 * x + (1 - 0.9) * x < x,
        x <= 0.9 * x + (1 - 0.9) * x,
        tc.Eq((0.1 + 0.2) * x, 0.3 * x),
        tc.exp(1) * x <= math.e * x,
        tc.Ne((0.1 + 0.2) * x, 0.3 * x),
        tc.floor(tc.constant("c", (0.1 + 0.7) * 10)) * x <= 7.5 * x,
        tc.Eq(tc.log(2 * x), math.log(2) + tc.log(x)),
    ],
    ids=repr,
)
def test_a_verdict_that_would_rest_on_rounding_is_withheld(relation):
    claim = tc.Inequality("c", relation)
    assert not prove(claim)[0].proved
    with pytest.raises(RestsOnRounding, match="last digits of the float"):
        certify(claim, {}, {"x": Fraction(2)})
    assert claim.check(effort="quick").verdict == "inconclusive"


def test_the_message_gives_the_exact_spelling():
    with pytest.raises(RestsOnRounding, match=r"Fraction\(1, 10\)"):
        certify(tc.Inequality("c", x / 10 <= (1 - 0.9) * x), {}, {"x": Fraction(1)})


def test_a_bound_that_is_a_rounded_float_admits_no_witness_at_its_last_digits():
    y = tc.scalar("y", 0, 0.1 + 0.2)
    with pytest.raises(NotCertified):
        certify(tc.Inequality("c", y <= 0.3), {}, {"y": Fraction(repr(0.1 + 0.2))})


y, z, v = tc.scalar("y"), tc.scalar("z"), tc.vector("v", 2)
THIRD, LAST = 0.1 + 0.2, Fraction(4, 10**17)


@pytest.mark.parametrize(
    ("conclusion", "given", "values"),
    [
        (y <= 0, [tc.Eq(y + 0.3, THIRD)], {"y": LAST}),
        (y <= 0, [tc.Eq(THIRD * y, 0.3 * y + 1)], {"y": 1 / LAST}),
        (y <= 0, [tc.Eq(y + 0.3, z), tc.Eq(z, THIRD)], {"y": LAST, "z": Fraction(repr(THIRD))}),
        (y <= 0, [tc.Eq(y, THIRD), y > 0.3], {"y": Fraction(repr(THIRD))}),
        (
            tc.norm(v) <= 10,
            [tc.Eq(tc.block([[THIRD, 0.3], [1, 1]]) @ v, tc.block([[1], [0]]))],
            {"v": [[1 / LAST], [-1 / LAST]]},
        ),
    ],
    ids=["cancels", "divides", "through another", "past a wall", "singular"],
)
def test_an_equation_cannot_magnify_the_last_digits_into_a_witness(conclusion, given, values):
    """Each claim is true if 0.1 + 0.2 means 0.3."""
    with pytest.raises(RestsOnRounding):
        certify(tc.Inequality("c", conclusion, given=given), {}, values)


@pytest.mark.parametrize(
    ("conclusion", "equation"),
    [
        (y <= 1.7, tc.Eq(y * y, math.pi)),
        (tc.trace(M) <= 3, tc.Eq(tc.norm(M), math.pi)),
        (tc.norm(tc.psd("P", 3)) <= 3, tc.Eq(tc.trace(tc.psd("P", 3)), math.pi)),
        (tc.trace(M) <= 3, tc.Eq(M.T @ M, math.pi * tc.eye(3))),
    ],
    ids=repr,
)
def test_a_witness_follows_the_float_of_a_well_posed_equation(conclusion, equation):
    assert verdict(conclusion, given=[equation]) == "refuted"


def test_measured_data_can_be_refuted_and_can_hold():
    data = np.random.default_rng(0).standard_normal((3, 3))
    A, v, largest = tc.block(data), tc.matrix("v", 3, 1), np.linalg.norm(data, 2)
    assert verdict(tc.norm(A @ v) <= 1.001 * largest * tc.norm(v)) in ("proved", "held")
    assert verdict(tc.norm(A @ v) <= 0.999 * largest * tc.norm(v)) == "refuted"
    solves = [tc.Eq(A @ v, tc.block(data[:, :1]))]
    assert verdict(tc.norm(v) <= 0.99, given=solves) == "refuted"


@pytest.mark.parametrize(("scale", "expected"), [(np.sqrt(2), "held"), (1.4, "refuted")])
def test_a_law_reads_its_floats_too(scale, expected):
    side = tc.dim("side", 1, 3)
    G = tc.symmetric("G", side)
    claim = tc.Moment(
        "c",
        lambda E: tc.Eq(E(G @ G), (side + 1) * tc.eye(side)),
        laws={G: tc.Law("gaussian", lambda R: (R + R.T) / scale)},
    )
    assert claim.check(effort="quick").verdict == expected


def test_numbers_of_any_length_are_stated_and_certified():
    long = Fraction(99, 100) ** 3000
    claim = tc.Inequality("c", tc.constant("k", long) * u <= long**2 * u)
    witness = certify(claim, {}, {"u": long})
    assert witness.fractions == {"u": long}
    assert claim.check(effort="quick").verdict == "refuted"


def test_a_power_of_a_ball_that_holds_zero_has_a_value():
    nothing = tc.sqrt(2) * tc.sqrt(2) - 2
    assert certify(
        tc.Inequality("c", tc.sqrt(nothing**2) + nothing**3 >= u), {}, {"u": Fraction(1)}
    )
