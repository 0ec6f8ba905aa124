"""Scalar inequalities are proved from their hypotheses, and false ones never, however close."""

from fractions import Fraction

import pytest

import theorycheck as tc
from theorycheck.symbolic import prove

TINY = Fraction(1, 10**30)
x, y, z = (tc.scalar(name) for name in "xyz")
p, q, unit = tc.scalar("p", 0), tc.scalar("q", 0), tc.scalar("unit", 0, 1)
r, k, d = tc.dim("r", 1, 3), tc.dim("k", 1, 4), tc.dim("d", 1, 6)
A, B, S = tc.matrix("A", d, d), tc.matrix("B", d, d), tc.symmetric("S", d)

# The arithmetic of a convergence proof, with its step size tied to a matrix's spectrum.
D_S = tc.diagonal("D_S", r)
top, low = tc.eigmax(D_S), tc.eigmin(D_S)
eta, kappa = 1 / (100 * top), top / low
n, t, sigma = tc.integer("n", 1), tc.integer("t", 0), tc.scalar("sigma", 0)
s = sigma * tc.sqrt(d * tc.log(d) / n)
D = tc.max(tc.norm(A), tc.norm(B), tc.norm(A @ B))
start, a = tc.scalar("start"), tc.scalar("a")
u = t + 4 / (eta * start)
SETTING = [low > 0, r < k, k <= d, tc.norm(A @ A.T - B) <= 0.07 * low]
SAMPLES = n > 10**6 * k * kappa**2 * d * tc.log(d) ** 3 * tc.max(1, sigma**2 / low**2)
RECURSION = [*SETTING, start > 0, start <= low, a <= 4 / (eta * u)]
rate, step = eta * low, (1 - eta * a / 2) * a
sample_ratio = tc.sqrt(k * d * tc.log(d) / n) <= 0.1 * rate


def recentred(c):
    return (1 - c * rate) * D + 0.4 * s <= (1 - c * rate) * (D - 50 * kappa * s) + 50 * kappa * s


TRUE = {
    "square": (2 * x * y <= x**2 + y**2, []),
    "three squares": (x * y + y * z + z * x <= x**2 + y**2 + z**2, []),
    "means": (tc.sqrt(p * q) <= (p + q) / 2, []),
    "parabola": (unit * (1 - unit) <= 0.25, []),
    "root count": (x**6 - 3 * x + 2.2 > 0, []),
    "barely true": (unit * (1 - unit) < Fraction(1, 4) + TINY, []),
    "reciprocal": (x + 1 / x >= 2, [x >= 0]),
    "transitive": (x < z, [x <= y, y < z]),
    "negative divisor": (1 / x < 0, [x < 0]),
    "triangle": (abs(x + y) <= abs(x) + abs(y), []),
    "maximum": (tc.max(p, q) <= p + q, []),
    "whole numbers": (d >= 2, [r < k, k <= d]),
    "logarithm": (tc.log(d) >= 0.69, [d >= 2]),
    "tangent": (tc.log(1 + p) <= p, []),
    "number": (tc.exp(1) < Fraction("2.718281828459046"), []),
    "surd": (0.7 * tc.sqrt(2) < 0.99, []),
    "eigenvalues": (tc.eigmin(S) <= tc.eigmax(S), []),
    "loewner": (tc.eigmax(S) <= 2, [tc.loewner(S, 2 * tc.eye(d))]),
    "same after expansion": (tc.norm((A + B) @ A) <= tc.norm(A @ A + B @ A), []),
    "contraction": (1 - 2 * rate + 3 * eta**2 * low * top <= 1 - rate, SETTING),
    "decimals": (1 - 1.6 * rate + 0.0022 * rate + 0.02 * rate**2 <= 1 - 1.5 * rate, SETTING),
    "step size": (eta + 3 * eta**2 * low <= 2 * eta, SETTING),
    "recentred": (recentred(0.9), SETTING),
    "small error": ((1 + 300 * eta * p) * 50 * p <= 100 * p, [*SETTING, p <= 0.1, top >= 0.3]),
    "induction": (step <= 4 / (eta * (t + 1) + 4 / start), RECURSION),
    "monotone": (step <= (1 - 2 / u) * 4 / (eta * t + 4 / start), RECURSION),
    "telescoping": ((u - 2) / u**2 <= 1 / (u + 1), [*SETTING, start > 0]),
    "absorbed": (4 * D + p < 5 * D, [*SETTING, p < s, D > 50 * kappa * s]),
}

FALSE = {
    "square": ((2 + TINY) * x * y <= x**2 + y**2, []),
    "strict square": (2 * x * y < x**2 + y**2, []),
    "strict same": (x + y < y + x, []),
    "strict end": (unit < 1, []),
    "strict product": (p * q > 0, [p > 0]),
    "strict root": (tc.sqrt(p) > 0, []),
    "parabola": (unit * (1 - unit) <= Fraction(1, 4) - TINY, []),
    "narrow dip": ((x**2 - 2) ** 2 >= TINY, []),
    "means": (tc.sqrt(p * q) <= (p + q) / 2 - TINY, []),
    "unsigned divisor": (x + 1 / x >= 2, []),
    "cleared divisor": (x <= y, [x / z <= y / z]),
    "zero factor": (x <= y, [p * x <= p * y]),
    "squared": (x**2 <= y**2, [x <= y]),
    "reals have no gap": (x + 1 <= y, [x < y]),
    "halves have no gap": (r / 2 + 1 <= k / 2, [r / 2 < k / 2]),
    "upper bound of a size": (d <= 6, []),
    "logarithm": (tc.log(d) >= 0.6932, [d >= 2]),
    "number": (tc.exp(1) < Fraction("2.718281828459045"), []),
    "maximum": (tc.max(x, y) <= x + y, []),
    "eigenvalues": (tc.eigmax(S) <= tc.eigmin(S), []),
    "eigenvalue sign": (tc.eigmax(S) >= 0, []),
    "trace sign": (tc.trace(A @ A) >= 0, []),
    "empty matrices": (x >= 0, [tc.loewner(0, x * tc.eye(d - r))]),
    "combined": ((1 - 1.5 * rate) / 2 + (1 + 0.021 * rate) / 2 + rate / 1000 <= 1 - rate, SETTING),
    "sample size": (sample_ratio, [*SETTING, SAMPLES]),
    "recentred": (recentred(0.6), SETTING),
    "small error": ((1 + 300 * eta * p) * 50 * p <= 100 * p, [*SETTING, p <= 0.1]),
    "large start": (step <= (1 - 2 / u) * 4 / (eta * u), [*SETTING, start > 0, RECURSION[-1]]),
}


def attempt(link, given):
    (only,) = prove(tc.Inequality("claim", link, given=given))
    return only


@pytest.mark.parametrize("name", TRUE)
def test_true_inequalities_are_proved(name):
    result = attempt(*TRUE[name])
    assert result.proved, result.reason


@pytest.mark.parametrize("name", FALSE)
def test_false_inequalities_are_not_proved(name):
    assert not attempt(*FALSE[name]).proved


def test_a_constant_is_read_at_its_current_value():
    claim = tc.Inequality("amgm", tc.constant("c", 2) * x * y <= x**2 + y**2)
    assert prove(claim)[0].proved
    assert not prove(claim.with_constants({"c": 2 + TINY}))[0].proved
