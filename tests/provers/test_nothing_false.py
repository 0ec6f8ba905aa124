"""With no search, and no sample point to warn them, the provers prove no false claim of any suite.

A share of the claims is tried. Set THEORYCHECK_ALL_FALSE=1 to try them all, in several minutes.
"""

import os
import zlib
from functools import reduce
from pathlib import Path

import pytest
from neighbours import exercises, optimisation, probability, published, sharp, variational
from textbook import FALSE, ONLY_SMALL

from theorycheck.audit.collecting import collect
from theorycheck.claims.propositions import Proposition
from theorycheck.provers import driver
from theorycheck.provers.samples import Samples, samples

TESTS = Path(__file__).parents[1]
ONE_IN = 1 if os.environ.get("THEORYCHECK_ALL_FALSE") else 40


def false_claims():
    """Each chosen claim that has no proof, with the lemmas that it may name."""

    def is_chosen(name):
        return zlib.crc32(name.encode()) % ONE_IN == 0

    folders = [TESTS / "quality", TESTS.parent / "lemmas", TESTS.parent / "examples"]
    for claims in ({e.claim.id: e.claim for e in collect([folder]).entries} for folder in folders):
        false = (c for c in claims.values() if c.erratum and isinstance(c, Proposition))
        yield from ((claim, claims) for claim in false if is_chosen(claim.id))
    yield from ((claim, {}) for id, claim in (FALSE | ONLY_SMALL).items() if is_chosen(id))
    for topic in (exercises, optimisation, probability, published, sharp, variational):
        false = topic.suite.false.items()
        yield from ((state(), {}) for name, state in false if is_chosen(name))


def misleading(claim):
    """Only points at which the claim holds. With none at all, some provers would not try."""
    return reduce(Samples.where, claim.links, samples(claim))


@pytest.fixture(scope="module", autouse=True)
def _misled():
    driver.forget()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(driver, "samples", misleading)
        yield
    driver.forget()


@pytest.mark.parametrize(
    ("claim", "library"), [pytest.param(*case, id=case[0].id) for case in false_claims()]
)
def test_a_false_claim_is_not_proved(claim, library):
    outcome = driver.attempt(claim, library)
    assert not outcome.proved
    assert not outcome.faults
