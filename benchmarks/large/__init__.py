"""CPU time of claims with one size from 24 to 48, at standard effort, against an earlier commit."""

import json
import os
import subprocess
import sys
from pathlib import Path

import theorycheck as tc

from ..timing import BASELINE, ROOT, Row, baseline
from . import claims


def measure() -> list[Row]:
    rows = []
    cases = [(name, claim, "refuted") for name, claim in claims.FALSE.items()]
    for name, claim, verdict in [*cases, ("Böttcher–Wenzel at size 48", claims.TRUE, "held")]:
        now, before = (_seconds(tree, claim, verdict) for tree in (ROOT, baseline()))
        rows += [(name, "Seconds", now), (name, f"Speed, against {BASELINE}", before / now)]
    shaved = _seconds(ROOT, claims.SHAVED, "refuted")
    return [*rows, ("The same with 0.1% off its constant", "Seconds", shaved)]


def _seconds(tree: Path, claim: tc.Claim, expected: str) -> float:
    environment = os.environ | {"PYTHONPATH": str(tree)}
    output = subprocess.check_output([sys.executable, claims.__file__, claim.id], env=environment)
    verdict, seconds = json.loads(output)
    if verdict != expected:
        raise RuntimeError(f"{claim.id} is {verdict} in {tree}")
    return float(seconds)
