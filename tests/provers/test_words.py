"""Lemmas about words in matrices are proved with no hints, and their false neighbours are not."""

from functools import reduce
from itertools import islice

import pytest
from word_lemmas import book

import theorycheck as tc
from theorycheck.kernel.proofs.goals import goals
from theorycheck.kernel.proofs.limits import Budget
from theorycheck.kernel.proofs.theorems import Kernel
from theorycheck.provers import words
from theorycheck.provers.context import Context
from theorycheck.provers.driver import attempt
from theorycheck.provers.samples import Samples
from theorycheck.provers.strategy import STEPS, starting
from theorycheck.provers.words import symbols
from theorycheck.provers.words.premises import Premises

n = tc.dim("n", 1, 3)
A, B, S = tc.psd("A", n), tc.psd("B", n), tc.symmetric("S", n)
I, c = tc.eye(n), tc.scalar("c", 0)


def blindly(prover, claim):
    """What one prover makes of a claim with no sample points, and the steps that it takes."""
    (goal,), budget = goals(claim), Budget(100 * STEPS)
    return prover(starting(Kernel(budget), goal, Samples()), goal.conclusion), budget.spent


@pytest.mark.parametrize("claim", book.true, ids=lambda claim: claim.id)
def test_a_lemma_is_proved(claim):
    outcome = attempt(claim)
    assert outcome.proved
    assert not outcome.faults


@pytest.mark.parametrize("claim", book.false, ids=lambda claim: claim.id)
def test_a_false_neighbour_is_not_proved_and_fails_within_the_budget(claim):
    theorem, steps = blindly(words.prove, claim)
    assert theorem is None
    assert steps < STEPS


@pytest.mark.parametrize(
    "goal",
    [
        tc.loewner(0, (c**900) ** 900 * A + B @ S + S @ B),
        tc.loewner((A + B + S) ** 6, I),
        tc.trace((A @ B) ** 12 @ S) >= 0,
    ],
)
def test_a_huge_goal_fails_within_the_budget(goal):
    theorem, steps = blindly(words.prove, tc.Inequality("huge", goal))
    assert theorem is None
    assert steps < STEPS


@pytest.mark.parametrize(
    ("start", "step"), [(tc.trace(S), lambda x: abs(x - 1)), (A, lambda X: X + tc.inv(I + X))]
)
def test_the_symbols_of_a_deeply_nested_term_are_each_listed_once(start, step):
    nested = reduce(lambda term, _: step(term), range(40), start)
    context = Context(Kernel(Budget(STEPS)), [], Samples())
    form = context.form(nested)
    assert len(list(islice(symbols.words(form), 200))) < 200
    assert len(Premises(context, form).symbols) == 41


def test_a_completion_that_never_ends_is_stopped():
    braid = tc.Identity("braid", A @ B, B @ A, given=[tc.Eq(A @ B @ A, B @ A @ B)])
    theorem, steps = blindly(words.by_equations, braid)
    assert theorem is None
    assert steps < STEPS


def test_a_proof_cites_only_the_hypotheses_that_it_needs():
    needed, idle = tc.loewner(A, B), [tc.loewner(B, c * I), tc.loewner(S, A), c <= 1]
    claim = tc.Inequality("reverses", tc.loewner(tc.inv(B), tc.inv(A)), given=[needed, *idle])
    theorem, _ = blindly(words.prove, claim)
    assert needed in theorem.assumptions
    assert theorem.assumptions.isdisjoint(idle)
