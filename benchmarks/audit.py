"""Wall time and memory of whole audits of the paper, on two idle cores."""

import tempfile

from .timing import BASELINE, ROOT, Row, baseline, command


def measure() -> list[Row]:
    earlier, work = str(baseline()), f"The lemmas of {BASELINE}"
    with tempfile.TemporaryDirectory() as today:
        audit, lemmas = ("theorycheck", "audit", "--jobs", 2), baseline() / "lemmas"
        for tree in (earlier, str(ROOT)):
            # These two claims need every kernel between them, and take little time of their own.
            both = ("--select=lemma2b", "--select=figure1", "--effort=quick")
            command(*audit, lemmas, *both, PYTHONPATH=tree)
        before, _ = command(*audit, lemmas, PYTHONPATH=earlier)
        now, memory = command(*audit, lemmas)
        whole, most = command(*audit, "--out", today)
        return [
            (work, "Seconds", now),
            (work, f"Speed, against {BASELINE}", before / now),
            (work, "MB, all processes", memory),
            ("Today's lemmas", "Seconds", whole),
            ("Today's lemmas", "MB, all processes", most),
            ("Verifying their results", "Seconds", command("theorycheck", "verify", today)[0]),
        ]
