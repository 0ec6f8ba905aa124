"""The search sees past the floats: overflow, ties, and minima that are too close to call."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import theorycheck as tc
from theorycheck import exp, floor, log, norm, sqrt, trace
from theorycheck.kernel.certificates import certify
from theorycheck.search.certifying.balls import Judge
from theorycheck.search.certifying.snapping import Truth
from theorycheck.search.charts import plain_chart
from theorycheck.search.screening.measures import outputs
from theorycheck.search.screening.space import Space

pytestmark = pytest.mark.usefixtures("search_alone")

x, y, a, b = tc.scalar("x"), tc.scalar("y"), tc.scalar("a", 0), tc.scalar("b", 0)
u, p, q, N = tc.scalar("u", 0, 1), tc.scalar("p", 2), tc.scalar("q", 1), tc.integer("N", 2)
w, far = tc.scalar("w", 0, 2000), tc.scalar("far", 10**5, 10**6)
A, M, I = tc.psd("A", 2), tc.matrix("M", 2, 2), tc.eye(2)
H, K = tc.symmetric("H", 2), tc.symmetric("K", 2)
LOG_EXP = tc.logm(tc.expm(H))
TINY = Fraction(1, 10**20)

REFUTED = {
    "beside a term that both sides share": [1 + exp(-a) * (a - 10**5) <= 1],
    "in a narrow window beside such a term": [1 + exp(-a) * (1 - (a - 100) ** 2) <= 1],
    "past overflow": [log(1 + exp(w)) <= 800],
    "both sides overflow": [exp(w**2 / 1000) <= exp(w)],
    "both sides underflow": [w * exp(-w) <= 1500 * exp(-w)],
    "in a band past overflow": [abs(log(exp(w)) - 1500) >= 1],
    "a hypothesis underflows": [w <= 1200, exp(-w) > 0],
    "with a long number": [Fraction(99, 100) ** 3000 * u <= u / 10**14],
    "along a curve": [p / q + 49 * q / p > 14],
    "by 1e-20": [u * (1 - u) <= Fraction(1, 4) - TINY],
    "by 1e-20 at an irrational point": [a * exp(-a * a) <= exp(-0.5) / sqrt(2) - TINY],
    "by 1e-20 at a kink": [abs(x * x - 2) >= TINY],
    "by 1e-20 on a boundary": [x + y <= sqrt(2) - TINY, x * x + y * y <= 1],
    "by 1e-20 at a matrix": [trace(A) + 2 * trace(tc.inv(A)) >= 4 * sqrt(2) + TINY],
}

# Each optimum is found by setting a derivative to zero.
EQUAL_AT = {
    "a third": ([u * (1 - u) ** 2 < Fraction(4, 27)], {"u": Fraction(1, 3)}),
    "a large scale": (
        [p + Fraction(10**12, 9) / p > Fraction(2 * 10**6, 3)],
        {"p": Fraction(10**6, 3)},
    ),
    "both sides vanish": ([log(1 + (7 * x - 5) ** 2) > 0], {"x": Fraction(5, 7)}),
    "a boundary": (
        [a * b < Fraction(1, 84), 3 * a + 7 * b <= 1],
        {"a": Fraction(1, 6), "b": Fraction(1, 14)},
    ),
    "a matrix": ([norm(7 * M - 3 * I) > 0], {"M": [[Fraction(3, 7), 0], [0, Fraction(3, 7)]]}),
}

HELD = {
    "swamped by a shared term": [1 - exp(-far) * (2 + tc.sin(far)) < 1],
    "a tie at every point": [tc.Eq(log(p**2), 2 * log(p))],
    "a tie with terms that underflow": [tc.Eq(1 / (1 + exp(-x)), 1 - 1 / (1 + exp(x)))],
    "a floor of a whole number": [floor(log(N) / log(2)) <= log(N) / log(2)],
    "sharp at an irrational point": [log(p) / p <= exp(-1)],
    "overflows at every point": [log(1 + exp(w + 800)) <= w + 801],
    "undefined at many points": [log(1 - exp(x)) <= 0],
    "equal at infinity": [log(1 + exp(x)) > x],
    "underflows at infinity": [0 < exp(-x)],
    "equal at an excluded point": [log(x) < x - 1, x > 1],
    "equal where it is undefined": [log(q) / (q - 1) < 1],
    "equal at an optimum at infinity": [u * (1 - u) * (1 - exp(-a)) < 0.25],
    "beyond any precision at a few points": [
        trace(tc.expm(H + K)) <= trace(tc.expm(H) @ tc.expm(K))
    ],
    "true by 1e-20": [log(p) / p < exp(-1) + TINY],
}

INCONCLUSIVE = {
    "sides that never part": ([log(p**2) < 2 * log(p)], "seems to fail"),
    "an undecided floor": ([floor(log(N**2) / log(N)) <= 1], "seems to fail"),
    "equal at an irrational point": ([log(p) / p < exp(-1)], "p ≈ 2.71828"),
    "equal on an irrational boundary": ([x + y < sqrt(2), x * x + y * y <= 1], "x ≈ 0.707107"),
    "past the range of balls": ([log(log(exp(exp(a)))) <= 10**6], "could not be evaluated"),
    "false by too little for balls": ([log(2 + exp(-far)) <= log(2)], "told apart at no point"),
    "false only beyond any precision": (
        [tc.eigmax(LOG_EXP) - tc.eigmin(LOG_EXP) <= 10**5],
        "could not be evaluated",
    ),
    "the last digits of a float": ([0.9 * q + (1 - 0.9) * q < q], "fractions.Fraction(1, 10)"),
}


def check(conclusion, *given):
    claim = tc.Inequality("claim", conclusion, given=given)
    result = claim.check()
    if result.witness:
        assert certify(claim, result.witness.dims, result.witness.fractions)
    return result


@pytest.mark.parametrize("name", REFUTED)
def test_a_failure_that_floats_cannot_see_is_certified(name):
    assert check(*REFUTED[name]).verdict == "refuted"


@pytest.mark.parametrize("name", EQUAL_AT)
def test_a_strict_inequality_is_refuted_at_its_one_case_of_equality(name):
    relations, optimum = EQUAL_AT[name]
    assert check(*relations).witness.fractions == optimum


@pytest.mark.parametrize("name", HELD)
def test_a_true_claim_at_the_limits_of_floats_passes(name):
    result = check(*HELD[name])
    assert result.passed, result.reason


@pytest.mark.parametrize("name", INCONCLUSIVE)
def test_what_cannot_be_decided_is_no_pass(name):
    relations, reason = INCONCLUSIVE[name]
    result = check(*relations)
    assert result.verdict == "inconclusive"
    assert reason in result.reason


@pytest.mark.parametrize(("relation", "expected"), [(a <= 3, Truth.HOLDS), (a < 3, Truth.FAILS)])
def test_a_point_on_a_jump_of_its_chart_is_decided(relation, expected):
    chart = plain_chart(tc.Inequality("claim", relation).instance({}))
    chart = replace(chart, coordinates=[x], values={a: floor(exp(log(x)))})
    assert Judge(Space(chart, outputs(chart), {}), [Fraction(3)])(relation) is expected


def test_what_is_left_of_a_cancellation_has_no_rank():
    A = tc.matrix("A", 3, 3)
    nullity = tc.rank(tc.eye(3) - A @ tc.pinv(A))
    claim = tc.Inequality("nullity", tc.det(A) <= 1, given=[nullity <= 0])
    invertible = np.random.default_rng(0).standard_normal((50, 3, 3))
    assert tc.margins(claim, {}, {"A": invertible}).admissible.all()
