"""The kernel takes variables to be independent, and statements to be almost sure, only if so."""

import pytest

import theorycheck as tc
from theorycheck import E, P
from theorycheck.expr.sizes import Size
from theorycheck.kernel.proofs import rules
from theorycheck.kernel.proofs.goals import goals
from theorycheck.kernel.proofs.limits import Budget, Rejected
from theorycheck.kernel.proofs.theorems import Kernel
from theorycheck.provers.samples import Samples
from theorycheck.provers.strategy import starting

n, t = tc.dim("n", 1, 3), tc.scalar("t")
i, j = tc.index("i", n), tc.index("j", n)
X, Y = tc.random(tc.scalar("X"), tc.scalar("Y"))
Z, u = tc.random(tc.scalar("Z")), tc.random(tc.vector("u", n))
Xs, Ys, Zs, us = tc.copies(X, n + 1), tc.copies(Y, n + 1), tc.family(Z, n + 1), tc.copies(u, 2)
Vs = tc.random(tc.family(tc.scalar("V"), n + 1))
S, walk = tc.sum(Xs[i], over=i), tc.recurrence("w", 0, lambda k, w: w + Xs[k])


def covariance(first, second):
    return E(first * second) - E(first) * E(second)


@pytest.mark.parametrize(
    ("first", "second", "independent"),
    [
        (X, Z, True),
        (X, Y, False),
        (X, Xs[0], True),
        (Xs[0], Ys[0], False),
        (Xs[0], Ys[1], True),
        (Xs[i], Xs[j], False),
        (Xs[n - 1], Xs[0], False),
        (Zs[i], Zs[i + 1], True),
        (Vs[0], Vs[1], False),
        (abs(S), Xs[n], True),
        (abs(S), Xs[n - 1], False),
        (walk[n], Xs[n], True),
        (walk[n + 1], Xs[n], False),
        (tc.exp(X + Z), tc.exp(Y), False),
        (tc.exp(Z - E(X)), tc.exp(X), True),
        (us[0][0], tc.norm(us[1]), True),
        (u[0], tc.norm(u), False),
    ],
)
def test_expectations_multiply_just_where_independence_is_evident(first, second, independent):
    assert Kernel(Budget(10**6)).form(covariance(first, second)).is_zero is independent


@pytest.mark.parametrize(
    ("term", "independent"),
    [(Xs[i] * Zs[i], True), (Vs[i], False), (Xs[i] * Xs[i + 1], False), (abs(Xs[i] + X), False)],
)
def test_variances_add_just_where_terms_are_independent(term, independent):
    total = tc.sum(term, over=i)
    gap = covariance(total, total) - tc.sum(covariance(term, term), over=i)
    assert Kernel(Budget(10**6)).form(gap).is_zero is independent


@pytest.mark.parametrize(
    ("conclusion", "given"),
    [
        (tc.Eq(E(X**2), E(X) ** 2), [tc.any_of(tc.Eq(X, 0), tc.Eq(X, 1))]),
        (tc.any_of(E(X) <= 0, E(X) >= 1), [tc.any_of(X <= 0, X >= 1)]),
        (tc.Eq(E(abs(X)), abs(E(X))), []),
        (tc.any_of(tc.Eq(X, 0), tc.Eq(E(X), 1)), [tc.Eq(X * (X - 1), 0)]),
        (tc.where(X >= 0, E(X), -E(X)) >= 0, []),
        (X >= 0, [E(X) >= 0]),
        (tc.Eq(E(Zs[0]), E(Zs[1])), []),
        (tc.Eq(E(Xs[0]), 0), [tc.Eq(E(X * Y), 0), tc.Eq(Ys[0], 1)]),
        (P(X >= t) <= E(X) / t, [t > 0]),
        # Every finite law meets this, and so the search cannot refute it.
        (P(tc.Eq(Xs[0], Xs[1])) > 0, []),
    ],
)
def test_a_false_claim_is_not_proved_even_with_no_samples(conclusion, given):
    (goal,) = goals(tc.Inequality("false", conclusion, given=given))
    kernel = Kernel(Budget(10**9))
    with kernel.budget.share(100_000):
        assert not starting(kernel, goal, Samples()).prove(goal.conclusion)


def test_what_is_assumed_of_an_outcome_is_not_almost_sure():
    kernel = Kernel(Budget(10**6))
    with pytest.raises(Rejected, match="not arbitrary"):
        rules.every_outcome(kernel, rules.assume(kernel, X >= 0))


def test_a_lemma_about_independent_variables_is_not_one_about_any():
    (goal,) = goals(tc.Identity("product", covariance(X, Z), 0))
    with pytest.raises(Rejected, match="random"):
        goal.instance([X, Y], [Size(2)])
