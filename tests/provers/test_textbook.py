"""The lemmas of textbook appendices are proved with no hints. One in six is tried."""

from textbook import TRUE

from theorycheck.provers.driver import attempt
from theorycheck.provers.explaining.reasoning import reasoning


def test_nearly_all_are_proved_and_each_proof_ends_in_its_claim():
    outcomes = {claim: attempt(claim) for claim in [*TRUE.values()][::6]}
    assert not [fault for outcome in outcomes.values() for fault in outcome.faults]
    missed = [claim for claim, outcome in outcomes.items() if not outcome.proved]
    assert len(missed) <= 0.15 * len(outcomes), missed
    for claim in outcomes.keys() - missed:
        last = reasoning(outcomes[claim], proved=True).lines[-1]
        assert (last.statement.text, last.supposing) == (repr(claim.links[0]), [])
