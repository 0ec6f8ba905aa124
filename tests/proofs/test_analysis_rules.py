"""The rules of analysis refuse what they must, and hold wherever they are used."""

from fractions import Fraction

import numpy as np
import pytest
from exact_points import outcomes

import theorycheck as tc
from theorycheck import exp, log, sqrt
from theorycheck.expr.graph import Rewriter
from theorycheck.kernel.proofs import rules
from theorycheck.kernel.proofs.analysis import derivative, enclosure, monotonicity, smoothness
from theorycheck.kernel.proofs.goals import goals
from theorycheck.kernel.proofs.limits import Budget, Rejected
from theorycheck.kernel.proofs.theorems import Kernel, Theorem
from theorycheck.provers.ancestry import ancestry, parents
from theorycheck.provers.samples import Samples
from theorycheck.provers.strategy import starting

a, b, t, n = tc.scalar("a"), tc.scalar("b"), tc.scalar("t"), tc.dim("n", 0, 3)
ZERO, ONE = (a <= 0).rhs, (a <= 1).rhs


@pytest.fixture
def kernel():
    return Kernel(Budget(10**7))


def box(*sides):
    return tuple((term, Fraction(low), Fraction(high)) for term, low, high in sides)


def test_an_enclosure_assumes_its_box(kernel):
    norm = tc.norm(tc.vector("x", 2))
    theorem = enclosure(kernel, exp(a) <= 2.72 + norm**2, box((a, -1, 1), (norm, 0, 3)))
    assert theorem.assumptions == {-1 <= a, a <= 1, 0 <= norm, norm <= 3}


@pytest.mark.parametrize(
    ("goal", "sides"),
    [
        (exp(a) <= 2.718, [(a, 0, 1)]),
        (0 < (a - Fraction(1, 3)) ** 2, [(a, 0, 1)]),
        (0 <= 1 / a**2, [(a, -1, 1)]),
        (log(a) <= 1, [(a, -1, 1)]),
        (0 <= b**2, [(a, 0, 1)]),
        (a**n <= 4, [(a, 1, Fraction(3, 2))]),
        (n <= 3, []),
        (tc.Eq(exp(log(2)), 2 + Fraction(1, 10**60)), []),
        (tc.sin(tc.pi) < 0, []),
        (tc.real(tc.scalar("z", field="complex") ** 2) >= -1, []),
    ],
)
def test_an_enclosure_is_refused(kernel, goal, sides):
    with pytest.raises(Rejected):
        enclosure(kernel, goal, box(*sides))


def rising(kernel, f, low, high, *, goal=None, slope=None, variable=t, smooth=None):
    """The rule, with its premises granted inside the interval."""

    def granted(relation):
        return Theorem(relation, frozenset([low < variable, variable < high]), "granted", ())

    slope = granted(derivative(f, variable) >= 0) if slope is None else slope
    conditions = smoothness(kernel, f, variable, slope) if smooth is None else smooth
    ends = (Rewriter({variable: end})(f) for end in (low, high))
    goal = tc.Relation("<=", *ends) if goal is None else goal
    return monotonicity(kernel, goal, f, variable, low, high, slope, (*map(granted, conditions),))


def test_monotonicity_assumes_the_order_of_the_ends_and_values_there(kernel):
    theorem = rising(kernel, log(t), a, b)
    assert theorem.statement == (log(a) <= log(b))
    assert theorem.assumptions == {a <= b, a > 0, b > 0}


def test_a_power_with_a_moving_exponent_needs_a_positive_base_at_the_ends(kernel):
    assert {a > 0, b > 0} <= rising(kernel, t**t, a, b).assumptions
    assert (a > 0) not in rising(kernel, t**1.5, a, b).assumptions


@pytest.mark.parametrize("f", [-1 / t, -(t**-1), sqrt(t), log(t**2), t**1.5])
def test_monotonicity_needs_smoothness_throughout(kernel, f):
    assert rising(kernel, f, a, b)
    with pytest.raises(Rejected, match="not arbitrary"):
        rising(kernel, f, a, b, smooth=())


@pytest.mark.parametrize(
    "f", [abs(t), t - tc.floor(t), tc.max(t, 0), tc.where(t < 0, 1, 0), t**n, tc.real(1j * t)]
)
def test_monotonicity_refuses_what_may_not_be_smooth(kernel, f):
    with pytest.raises(Rejected, match="smooth"):
        rising(kernel, f, a, b, slope=rules.assume(kernel, ZERO <= ONE), smooth=())


@pytest.mark.parametrize("variable", [tc.scalar("t", 0), tc.integer("t")])
def test_monotonicity_needs_a_variable_that_takes_every_value(kernel, variable):
    with pytest.raises(Rejected, match="real numbers"):
        rising(kernel, variable**2, a, b, variable=variable)


def test_monotonicity_refuses_a_special_point_or_another_statement(kernel):
    with pytest.raises(Rejected, match="not arbitrary"):
        rising(kernel, t**2, a, b, slope=rules.assume(kernel, 2 * t >= 0))
    with pytest.raises(Rejected, match="not arbitrary"):
        rising(kernel, t**2, a, t + 1)
    with pytest.raises(Rejected, match="sign of the derivative"):
        rising(kernel, -t, a, b, slope=rules.assume(kernel, ZERO <= ONE))
    with pytest.raises(Rejected, match="at the ends"):
        rising(kernel, t, a, b, goal=b <= a)
    with pytest.raises(Rejected, match="another kind"):
        rising(kernel, 0 * t, a, b, goal=ZERO < ZERO)


x, y = tc.scalar("x", 0), tc.scalar("y", 0)
p, q = tc.scalar("p", 0, 1), tc.scalar("q", 0, 1)


@pytest.mark.parametrize(
    ("conclusion", "given"),
    [
        (log(1 + x) <= x * (6 + x) / (6 + 4 * x), []),
        ((x + y) ** p <= x**p + y**p, [p > 0]),
        (tc.sin(x) >= 2 * x / tc.pi, [x <= tc.pi / 2]),
        (p * log(p / q) + (1 - p) * log((1 - p) / (1 - q)) >= (p - q) ** 2 / (2 * q), [p <= q]),
    ],
)
def test_each_use_of_the_rules_holds_at_random_exact_points(conclusion, given):
    (goal,) = goals(tc.Inequality("used", conclusion, given=given))
    proof = starting(Kernel(Budget(10**6)), goal, Samples()).prove(goal.conclusion)
    uses = [
        each for each in ancestry([proof], parents) if each.rule in ("monotonicity", "enclosure")
    ]
    found = [each for use in uses for each in outcomes(use, np.random.default_rng(0), 200)]
    assert True in found
    assert False not in found
