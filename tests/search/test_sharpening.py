"""Sharpening recovers known constants, and says when there is none."""

from fractions import Fraction

import pytest

import theorycheck as tc
from theorycheck.kernel.certificates import certify

n = tc.dim("n", 2, 4)
I, A, B = tc.eye(n), tc.psd("A", n), tc.psd("B", n)
X, Y = tc.matrix("X", n, n), tc.matrix("Y", n, n)
QUICK = tc.Settings(effort="quick")


def commutator(c):
    return tc.Inequality(
        "c", tc.norm(X @ Y - Y @ X, "fro") ** 2 <= c * tc.inner(X, X) * tc.inner(Y, Y)
    )


def jordan(c):
    between = [tc.loewner(I, A), tc.loewner(A, c * I), tc.loewner(I, B), tc.loewner(B, c * I)]
    return tc.Inequality("j", tc.loewner(0, A @ B + B @ A), given=between)


def trace_floor(c):
    return tc.Inequality("t", c * tc.norm(X) <= tc.trace(X))


@pytest.mark.parametrize(
    ("make", "stated", "sharp"),
    [
        (commutator, 100, 2),
        (commutator, 0.5, 2),
        (jordan, 4, 3 + 8**0.5),
        (jordan, 30, 3 + 8**0.5),
        (trace_floor, 1, -4),
    ],
)
def test_the_bracket_holds_the_sharp_constant(make, stated, sharp):
    claim = make(tc.constant("c", stated))
    bracket = tc.sharpen(claim, "c", QUICK)
    low, high = sorted([bracket.holds, bracket.fails])
    assert low <= sharp <= high <= low + abs(low) / 2000
    assert bracket.value == {2: 2, -4: -4}.get(sharp, 5.82)
    failing = claim.with_constants({"c": bracket.fails})
    assert certify(failing, bracket.witness.dims, bracket.witness.fractions).margin < 0


def test_no_value_may_help():
    c = tc.constant("c", 1)
    bracket = tc.sharpen(tc.Inequality("c", tc.norm(X) ** 2 <= c * tc.norm(X @ X)), c, QUICK)
    assert (bracket.found, bracket.fails) == (False, Fraction(1))
    assert "no value of c helps" in str(bracket)


def test_no_value_may_break_it():
    claim = tc.Inequality("c", tc.norm(tc.constant("c", 1) * X) >= 0)
    assert "no value of c breaks it" in str(tc.sharpen(claim, "c", QUICK))


def test_no_value_above_the_ceiling_is_tried():
    bracket = tc.sharpen(jordan(tc.constant("c", 4)), "c", QUICK, at_most=5)
    assert (bracket.found, max(bracket.tried)) == (False, 5)


def test_an_unknown_constant_is_an_error():
    with pytest.raises(tc.InputError, match=r"no constant 'k'\. Its constants: c"):
        tc.sharpen(commutator(tc.constant("c", 2)), "k")


@pytest.mark.parametrize(("sharp", "above", "below"), [(1.4637, 1.47, 1.46), (1.46, 1.46, 1.46)])
def test_the_threshold_is_rounded_to_the_side_that_holds(sharp, above, below):
    c, u = tc.constant("c", 1), tc.scalar("u", 0, sharp)
    assert tc.sharpen(tc.Inequality("c", u <= c), c, QUICK).value == above
    bracket = tc.sharpen(tc.Inequality("c", u + c <= 2 * Fraction(str(sharp))), c, QUICK)
    assert f"the threshold of c is {below} " in str(bracket)


def test_inconclusive_trials_are_not_taken_for_failures():
    c, x = tc.constant("c", 1), tc.scalar("x")
    claim = tc.Inequality("c", x <= c, given=[tc.Eq((x * x - 2) ** 2, 0)])
    text = str(tc.sharpen(claim, c, QUICK))
    assert "inconclusive" in text
    assert "helps" not in text
