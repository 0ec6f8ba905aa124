"""The provers' work grows with a claim's length, and not with its sizes or its failed links."""

import pytest

import theorycheck as tc
from theorycheck.kernel.proofs.algebra import Algebra
from theorycheck.kernel.proofs.limits import Budget
from theorycheck.provers import driver, strategy
from theorycheck.provers.context import Method
from theorycheck.provers.samples import samples

a = tc.scalar("a")


def scalars(count):
    return [tc.scalar(f"x{i}") for i in range(count)]


def test_ten_times_the_terms_take_ten_times_the_steps():
    def steps(count):
        Algebra(budget := Budget(10**7))(sum((a - x) ** 2 for x in scalars(count)))
        return budget.spent

    assert steps(1000) <= 10.5 * steps(100)


def test_a_run_of_additions_keeps_its_signs_whichever_parts_are_known():
    x, y, z = scalars(3)
    fresh, informed = Algebra(Budget(10**4)), Algebra(Budget(10**4))
    informed(a - x + y)
    for form in (fresh, informed):
        assert form(a - x + y - z - (x - y)) == form(a) + form(y) * 2 - form(x) * 2 - form(z)


def test_hundreds_of_hypotheses_add_up():
    xs = scalars(500)
    assert driver.attempt(tc.Inequality("sum", sum(xs) <= 500, given=[x <= 1 for x in xs])).proved


@pytest.mark.parametrize(("least_c", "small"), [(1, True), (0.05, False)])
def test_samples_are_small_unless_only_large_ones_meet_the_hypotheses(least_c, small):
    n, c = tc.dim("n", 1, 30), tc.scalar("c", 0, least_c)
    points = samples(tc.Inequality("far", tc.norm(tc.vector("v", n)) >= -c, given=c * n >= 1))
    assert len(points)
    assert (points.values(n + 0 * c) <= 6).all() == small


def test_the_links_of_a_false_claim_share_one_budget(monkeypatch):
    budgets = []

    def spy(context, goal):
        budgets.append(context.budget.left)

    monkeypatch.setattr(strategy, "METHODS", [Method(spy, strategy.STEPS)])
    driver.attempt(tc.Inequality("shared", [a <= a**2 + 1, a <= a**2 + 2, a <= 0]))
    assert 0 < max(budgets) <= strategy.STEPS // 3
