"""What an earlier release wrote still opens, and verifies against the claims it was made from."""

import json
from pathlib import Path

import pytest

from theorycheck.audit.verifying import verify

SAVED = Path(__file__).parent / "saved" / "format1"
IDS = [claim["id"] for claim in json.loads((SAVED / "results.json").read_bytes())["claims"]]


@pytest.fixture(scope="module")
def objections():
    return {recheck.id: recheck.objection for recheck in verify(SAVED, [SAVED])}


@pytest.mark.parametrize("id", IDS)
def test_a_certificate_of_format_1_verifies(objections, id):
    assert objections[id] == ""
