"""Wall time of the command and of pytest, as a user runs them on two idle cores."""

import tempfile
from pathlib import Path

from .claims import FEATURES
from .timing import BASELINE, ROOT, Row, baseline, command

_FEATURES = """import theorycheck as tc
from benchmarks.claims import FEATURES

tc.defaults(role="aside")
claims = [make({times}) for make in FEATURES.values()]
"""


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        example = Path(scratch, "example")
        command("theorycheck", "init", example, PYTHONPATH=str(baseline()))
        rows = [
            *_against_baseline("--help", "theorycheck", "--help", rounds=9),
            *_against_baseline("Three claims, by the command", "theorycheck", "audit", example),
            *_against_baseline("Three claims, by pytest", "pytest", example),
        ]
        for times, size in ((1, "their usual size"), (10, "ten times that")):
            file = Path(scratch, f"features{times}.py")
            file.write_text(_FEATURES.format(times=times))
            for tool in (["theorycheck", "audit"], ["pytest"]):
                wall, _ = command(*tool, file, PYTHONPATH=str(ROOT))
                rows.append((f"{len(FEATURES)} features at {size}, by {tool[0]}", "Seconds", wall))
        return rows


def _against_baseline(work: str, *arguments: object, rounds: int = 3) -> list[Row]:
    """The best of a few turns each. The first may have to compile."""
    trees = (str(baseline()), str(ROOT))
    times = [[command(*arguments, PYTHONPATH=tree)[0] for tree in trees] for _ in range(rounds)]
    before, now = map(min, zip(*times, strict=True))
    return [(work, "Seconds", now), (work, f"Speed, against {BASELINE}", before / now)]
