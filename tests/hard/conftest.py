"""Each test here is a counterexample, in plain NumPy, to the hard claim that it is named for."""

from pathlib import Path

import pytest

from theorycheck.audit.collecting import collect


@pytest.fixture(scope="session")
def hard_claims():
    entries = collect([Path(__file__).parents[2] / "benchmarks" / "hard"]).entries
    return {entry.claim.id: entry.claim for entry in entries}


@pytest.fixture
def c(request, hard_claims):
    """The constant that the claim states."""
    return float(hard_claims[request.node.name.removeprefix("test_")].constants["c"])
