"""The lemmas of textbook appendices are proved with no hints. A fifth of each chapter is tried."""

import pytest
from textbook import CHAPTERS

from theorycheck.provers.driver import attempt
from theorycheck.provers.explaining.reasoning import reasoning


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_all_but_one_at_most_are_proved_and_can_be_shown(chapter):
    outcomes = {claim.id: attempt(claim) for claim in CHAPTERS[chapter].true[::5]}
    assert not [fault for outcome in outcomes.values() for fault in outcome.faults]
    missed = [id for id, outcome in outcomes.items() if not outcome.proved]
    assert missed[1:] == []
    for id in outcomes.keys() - missed:
        assert reasoning(outcomes[id], proved=True).lines[-1].statement.text == repr(
            outcomes[id].argument.claim.links[0]
        )
