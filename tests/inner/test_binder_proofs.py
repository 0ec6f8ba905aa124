"""Proofs about binders over variables, and the captures that the kernel must refuse."""

import pytest

import theorycheck as tc
from theorycheck.expr.sizes import Size
from theorycheck.kernel.proofs import rules
from theorycheck.kernel.proofs import variables as binders
from theorycheck.kernel.proofs.limits import Budget, Rejected
from theorycheck.kernel.proofs.substitution import Substitution
from theorycheck.kernel.proofs.theorems import Kernel
from theorycheck.operations.logic import holds
from theorycheck.operations.quantifiers import instance, opened
from theorycheck.provers.driver import attempt
from theorycheck.provers.samples import Samples

n, k = tc.dim("n", 1, 3), tc.dim("k", 1, 2)
x, y, H, A = tc.vector("x", n), tc.vector("y", n), tc.symmetric("H", n), tc.matrix("A", n, n)
a, c, t, delta = tc.scalar("a"), tc.scalar("c"), tc.scalar("t"), tc.scalar("delta", 0, 1)
sensing = tc.linear_map("A", (n, n), tc.dim("m", 1, 9))
Y, Z = tc.matrix("Y", n, n, rank=k), tc.matrix("Z", n, n, rank=k)
UNIT = tc.Eq(tc.norm(x), 1)


def fro(M):
    return tc.norm(M, "fro")


TRUE = {
    "generalisation": (
        tc.forall(2 * tc.inner(x, y) <= tc.norm(x) ** 2 + tc.norm(y) ** 2, over=x),
        [],
    ),
    "instance": (y.T @ H @ y >= 0, [tc.forall(x.T @ H @ x >= 0, over=x)]),
    "example": (tc.exists(t >= a, over=t), []),
    "from an example": (a >= 0, [tc.exists(tc.Eq(t**2, a), over=t)]),
    "supremum": (tc.sup(a * t - t**2, over=t) <= a**2 / 4, []),
    "Rayleigh": (tc.sup(x.T @ H @ x, over=x, given=UNIT) <= tc.eigmax(H), []),
    "attained": (tc.Eq(tc.inf((t - a) ** 2 + c, over=t), c), []),
    "isometry": (
        tc.norm(sensing(Y)) ** 2 <= (1 + delta) * fro(Y) ** 2,
        [tc.rip(sensing, k, delta)],
    ),
    "isometry of a difference": (
        (1 - delta) * fro(Y - Z) ** 2 <= tc.norm(sensing(Y - Z)) ** 2,
        [tc.rip(sensing, 2 * k, delta)],
    ),
    "lower rank": (tc.rip(sensing, k, delta), [tc.rip(sensing, k + 1, delta)]),
}
FALSE = {
    "a hypothesis on the free namesake": (tc.forall(t >= 0, over=t), [t >= 0]),
    "an equation for the free namesake": (tc.forall(t <= 1, over=t), [tc.Eq(t, 1)]),
    "an equation that would be captured": (tc.forall(a <= t, over=t), [tc.Eq(a, t)]),
    "an example is not the namesake": (t >= 1, [tc.exists(t >= 1, over=t)]),
    "outside the set": (y.T @ H @ y <= 1, [tc.forall(x.T @ H @ x <= 1, over=x, given=UNIT)]),
    "where the body has no value": (a > 0, [tc.forall(tc.Eq(t / t, 1), over=t), tc.Eq(a, 0)]),
    "an infinite supremum": (tc.sup(t, over=t) <= a, []),
    "an infinite supremum bounds nothing": (a <= 0, [tc.sup(t, over=t) >= a]),
    "an empty set": (tc.exists(t >= t, over=t, given=t**2 < 0), []),
    "exchanged quantifiers": (tc.exists(tc.forall(a <= t, over=a), over=t), []),
    "too high a rank": (tc.rip(sensing, k + 1, delta), [tc.rip(sensing, k, delta)]),
}


@pytest.mark.parametrize("name", TRUE)
def test_a_true_statement_is_proved(name):
    outcome = attempt(tc.Inequality("true", TRUE[name][0], given=TRUE[name][1]))
    assert (outcome.proved, outcome.faults) == (True, [])


@pytest.mark.parametrize("name", FALSE)
def test_a_false_statement_is_not_proved_without_samples(name, monkeypatch):
    monkeypatch.setattr("theorycheck.provers.driver.samples", lambda claim: Samples())
    outcome = attempt(tc.Inequality("false", FALSE[name][0], given=FALSE[name][1]))
    assert (outcome.proved, outcome.faults) == (False, [])


@pytest.fixture
def kernel():
    return Kernel(Budget(10**6))


def test_substitution_neither_replaces_nor_captures_a_bound_variable():
    statement = tc.exists(t > a, over=t).rhs
    assert Substitution({t: c}, {})(statement) == statement
    (inner,), _, body = opened(Substitution({a: t}, {})(statement))
    assert inner != t
    assert holds(body) == (inner > t)


def test_an_inner_binder_hides_an_outer_one_of_the_same_variable():
    largest = tc.sup(-(t**2), over=t)
    nested = Substitution({a: largest}, {})(tc.forall(t >= a, over=t).rhs)
    assert holds(instance(nested, [c])[1]) == (c >= largest)


def test_the_rank_of_a_bound_variable_follows_its_dimension():
    (dim,) = k.data.names()
    moved = Substitution({}, {dim: Size(1)})(tc.forall(fro(Y) >= 0, over=Y).rhs)
    assert opened(moved).variables[0].data.kind.rank == Size(1)


def test_a_bound_variable_cannot_leave_its_binder(kernel):
    formula = tc.forall(t >= a, over=t).rhs
    with pytest.raises(Rejected, match="outside its binder"):
        rules.assume(kernel, holds(formula.args[0]))
    with pytest.raises(Rejected, match="captured"):
        Substitution({a: formula.args[2]}, {})


def test_a_variable_of_which_something_is_assumed_is_not_generalised(kernel):
    with pytest.raises(Rejected, match="not arbitrary"):
        binders.generalisation(kernel, tc.forall(t > 0, over=t), (), rules.assume(kernel, t > 0))


def test_a_random_value_cannot_be_put_under_an_expectation(kernel):
    X = tc.random(tc.scalar("X"))
    spread = rules.assume(kernel, tc.forall(tc.E((X - t) ** 2) >= 1, over=t))
    with pytest.raises(Rejected):
        binders.instantiation(kernel, spread, (X,))


def test_a_lemma_is_used_without_capture():
    lemma = tc.Inequality("lemma", tc.exists(t >= a, over=t))
    captured = tc.Inequality("captured", tc.exists(t >= t + 1, over=t), by=[lemma.at(a=t + 1)])
    assert captured.check(effort="quick").verdict == "refuted"
