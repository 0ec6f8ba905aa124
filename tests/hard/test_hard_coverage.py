"""Every hard claim is known to be false, apart from the search."""

import re
from pathlib import Path


def test_each_hard_claim_has_a_counterexample(hard_claims):
    source = "".join(
        path.read_text("utf-8") for path in Path(__file__).parent.glob("*_witnesses.py")
    )
    assert sorted(re.findall(r"def test_(\w+)", source)) == sorted(hard_claims)
