"""With no search and no sample points to warn them, the provers prove no false claim of any suite.

A share of the claims is tried. Set THEORYCHECK_ALL_FALSE=1 to try them all.
"""

import os
import zlib
from pathlib import Path

import pytest
from textbook import FALSE, ONLY_SMALL

from theorycheck.audit.collecting import collect
from theorycheck.claims.propositions import Proposition
from theorycheck.provers import driver
from theorycheck.provers.samples import Samples

ROOT = Path(__file__).parents[2]
ONE_IN = 1 if os.environ.get("THEORYCHECK_ALL_FALSE") else 25


def suites():
    """Each claim that has no proof, with the lemmas that it may name."""
    yield from ((claim, {}) for claim in [*FALSE.values(), *ONLY_SMALL.values()])
    for folder in ("lemmas", "examples", "tests/quality"):
        claims = {entry.claim.id: entry.claim for entry in collect([ROOT / folder]).entries}
        for claim in claims.values():
            if claim.erratum and isinstance(claim, Proposition):
                yield claim, claims


CHOSEN = [case for case in suites() if zlib.crc32(case[0].id.encode()) % ONE_IN == 0]


@pytest.fixture(scope="module", autouse=True)
def _blind():
    driver.forget()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(driver, "samples", lambda claim: Samples())
        yield
    driver.forget()


@pytest.mark.parametrize(("claim", "library"), CHOSEN, ids=[claim.id for claim, _ in CHOSEN])
def test_a_false_claim_is_not_proved(claim, library):
    outcome = driver.attempt(claim, library)
    assert not outcome.proved
    assert not outcome.faults
