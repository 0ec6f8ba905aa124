"""Scalar lemmas of analysis are proved with no hints, and their false neighbours are not.

Every other lemma is tried. Set THEORYCHECK_ALL_LEMMAS=1 to try them all.
"""

import os
from contextlib import suppress

import pytest
from analytic_lemmas import book

import theorycheck as tc
from theorycheck.kernel.proofs.analysis import smoothness
from theorycheck.kernel.proofs.goals import goals
from theorycheck.kernel.proofs.limits import Budget, Rejected
from theorycheck.kernel.proofs.theorems import Kernel
from theorycheck.provers import analysis
from theorycheck.provers.analysis.moves import slopes
from theorycheck.provers.driver import attempt, forget
from theorycheck.provers.samples import Samples
from theorycheck.provers.strategy import starting

ONE_IN = 1 if os.environ.get("THEORYCHECK_ALL_LEMMAS") else 2


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("claim", book.true[::ONE_IN], ids=lambda claim: claim.id)
def test_a_lemma_is_proved(claim):
    outcome = attempt(claim)
    assert outcome.proved
    assert not outcome.faults


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("claim", book.false, ids=lambda claim: claim.id)
def test_a_false_neighbour_is_not_proved(claim):
    (goal,), budget, theorems = goals(claim), Budget(100_000), []
    context = starting(Kernel(budget), goal, Samples())
    with budget.share(budget.limit), suppress(Rejected):
        theorems.append(context.settled(analysis.prove(context, goal.conclusion)))
    assert not any(theorems)


def test_a_proof_does_not_depend_on_the_order_of_a_set_of_conditions(monkeypatch):
    u = tc.scalar("u", 0)
    claim = tc.Inequality("log_root", tc.log(1 + u) <= u / tc.sqrt(1 + u))

    def records(step):
        forget()
        monkeypatch.setattr(slopes, "smoothness", lambda *terms: [*smoothness(*terms)][::step])
        return attempt(claim).records

    assert records(1) == records(-1) != {}
