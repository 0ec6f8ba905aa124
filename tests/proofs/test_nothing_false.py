"""With no search, and no sample point to warn them, the provers prove no false claim of any suite.

A share of the claims is tried. Set THEORYCHECK_ALL_FALSE=1 to try them all, in several minutes.
"""

import os
import zlib
from fractions import Fraction
from functools import partial, reduce
from importlib import import_module
from pathlib import Path

import pytest
from textbook import FALSE, ONLY_SMALL

import theorycheck as tc
from theorycheck.audit.collecting import collect
from theorycheck.claims.propositions import Proposition
from theorycheck.provers import driver
from theorycheck.provers.samples import Samples, samples

TESTS = Path(__file__).parents[1]
ONE_IN = 1 if os.environ.get("THEORYCHECK_ALL_FALSE") else 40
SHAVED = Fraction(999, 1000)


def suite(path):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend((TESTS / path).parent)
        return import_module(Path(path).name)


def neighbours():
    """The name of each false statement of the suites that hold functions, and its function."""
    published, everyday = suite("language/published_lemmas"), suite("functions/everyday_lemmas")
    for name, lemma in suite("language/sharp_theorems").SHARP.items():
        yield f"sharp.{name}", partial(lemma, SHAVED)
    for name, lemma in everyday.LEMMAS.items():
        yield f"everyday.{name}", partial(lemma, everyday.PAST)
    changed = [*published.TRUE.items(), *((lemma, {}) for lemma in published.FALSE)]
    suite("inner/exercises")  # It adds to the next.
    changed += suite("inner/variational").NEIGHBOURS.items()
    for lemma, ways in suite("probability/classical_inequalities").FALSE.items():
        changed += [(lemma, changes) for changes in ways]
    for lemma, changes in changed:
        yield ".".join([lemma.__module__, lemma.__name__, *changes]), partial(lemma, **changes)


def false_claims():
    """Each chosen claim that has no proof, with the lemmas that it may name."""

    def is_chosen(name):
        return zlib.crc32(name.encode()) % ONE_IN == 0

    folders = [TESTS / "quality", TESTS.parent / "lemmas", TESTS.parent / "examples"]
    for claims in ({e.claim.id: e.claim for e in collect([folder]).entries} for folder in folders):
        false = (c for c in claims.values() if c.erratum and isinstance(c, Proposition))
        yield from ((claim, claims) for claim in false if is_chosen(claim.id))
    yield from ((claim, {}) for id, claim in (FALSE | ONLY_SMALL).items() if is_chosen(id))
    for name, state in neighbours():
        if is_chosen(name):
            conclusion, given = state()
            yield tc.Inequality(name, conclusion, given=given), {}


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
