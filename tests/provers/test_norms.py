"""Bounds on norms and eigenvalues are proved with no hints, and their false neighbours are not."""

import pytest
from norm_lemmas import A, B, H, I, P, X, Y, book, eta
from theorycheck.lemmas import lemma1, lemma2, lemma6
from theorycheck.lemmas.repairs import lemma2 as repaired_2
from theorycheck.lemmas.repairs import lemma6 as repaired_6

import theorycheck as tc
from theorycheck.kernel.proofs.goals import goals
from theorycheck.kernel.proofs.limits import Budget
from theorycheck.kernel.proofs.theorems import Kernel
from theorycheck.provers import norms
from theorycheck.provers.driver import attempt
from theorycheck.provers.samples import Samples, samples
from theorycheck.provers.strategy import STEPS, starting

PAPER = [
    *(lemma1.blocks, lemma2.signal, lemma6.cross_T),
    *(repaired_2.cross, repaired_2.tail_size, repaired_2.tail_error),
    *(repaired_6.signal, repaired_6.cross_S, repaired_6.tail_size),
]


def alone(claim, points):
    """What this prover makes of a claim at some sample points, and the steps that it takes."""
    (goal,), budget = goals(claim), Budget(100 * STEPS)
    return norms.prove(starting(Kernel(budget), goal, points), goal.conclusion), budget.spent


@pytest.mark.parametrize("claim", [*book.true, *PAPER], ids=lambda claim: claim.id)
def test_a_lemma_is_proved(claim):
    outcome = attempt(claim)
    assert outcome.proved
    assert not outcome.faults


@pytest.mark.parametrize("claim", book.false, ids=lambda claim: claim.id)
def test_points_that_favour_a_false_neighbour_do_not_get_it_proved(claim):
    points = samples(claim)
    assert not points.plausible(claim.links[0])
    theorem, steps = alone(claim, points.where(claim.links[0]))
    assert theorem is None
    assert steps < STEPS


def test_a_bound_that_a_line_gives_is_kept_beside_one_that_is_better_on_average():
    row = tc.block([[X, Y]])
    claim = tc.Inequality(
        "kept", tc.norm(A @ row) <= tc.norm(A), given=[tc.norm(row) <= 1, tc.norm(X) <= 1]
    )
    assert alone(claim, samples(claim))[0]


def test_the_identity_is_absorbed_on_both_sides():
    step = A - eta * P @ A - eta * A @ P + eta**2 * B @ A @ B
    rate = 1 - 2 * eta * tc.eigmin(P) + eta**2 * tc.norm(B) ** 2
    given = 2 * eta * tc.norm(P) <= 1
    claim = tc.Inequality("halves", tc.norm(step) <= rate * tc.norm(A), given=given)
    assert alone(claim, samples(claim))[0]


def test_a_claim_with_no_points_or_too_many_matrices_is_given_up_at_once():
    triangle = tc.Inequality("triangle", tc.norm(A + B) <= tc.norm(A) + tc.norm(B))
    long = sum((H + count * I for count in range(1, 200)), H)
    huge = tc.Inequality("huge", tc.norm(long) <= 200 * tc.norm(H) + 19_900)
    for claim, points in ((triangle, Samples()), (huge, samples(huge))):
        theorem, steps = alone(claim, points)
        assert theorem is None
        assert steps < 1000
