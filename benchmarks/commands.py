"""Wall time and memory of the commands, as a user runs them, on two idle cores."""

import json
import tempfile
from fnmatch import fnmatch
from pathlib import Path

from theorycheck.audit.collecting import collect
from theorycheck.claims.propositions import Proposition

from .timing import Row, command

ROOT = Path(__file__).parent.parent
NINE = ("lemma1", "lemma2[a-d]", "lemma6[a-d]")
TAILS = ("isotropy*", "lemma[4589]", "lemma[4589].*", "lemma1[012]", "lemma1[012].*")


def measure() -> list[Row]:
    claims = [entry.claim for entry in collect([]).entries]
    printed = [c.id for c in claims if isinstance(c, Proposition) and c.role in ("result", "step")]
    tails = [c.id for c in claims if any(fnmatch(c.id, pattern) for pattern in TAILS)]
    runs = [c.id for c in claims if not isinstance(c, Proposition) and c.id not in tails]
    printed = [id for id in printed if id not in tails]
    with tempfile.TemporaryDirectory() as scratch:
        report, example, cache, deep = (
            Path(scratch, name) for name in ("report", "example", "cache", "deep")
        )
        command("theorycheck", "init", example)
        # These two claims need every kernel between them, and take little time of their own.
        both = ("--select=lemma2b", "--select=figure1", "--effort=quick", "--jobs=1")
        cold, warm = (_audit(*both, NUMBA_CACHE_DIR=str(cache))[0] for _ in range(2))
        quick, whole, alone = _audit("--effort=quick"), _audit("--out", report), _audit("--jobs=1")
        certificates = sum(
            c["evidence"] == "exact"
            for c in json.loads((report / "results.json").read_bytes())["claims"]
        )
        return [
            *_rows("The whole audit", whole),
            (
                "The whole audit under pytest",
                "Seconds",
                command("pytest", ROOT / "lemmas", "--theorycheck-out", report)[0],
            ),
            ("The whole audit at quick effort", "Seconds", quick[0]),
            ("Compiling the kernels, on a first run", "Extra seconds", cold - warm),
            ("The whole audit with --jobs 2", "--jobs 1", alone[0] / whole[0]),
            *_rows("Lemmas 1, 2 and 6", _selected(NINE)),
            *_rows(f"The {len(printed)} deterministic claims", _selected(printed)),
            *_rows(f"The {len(tails)} moment and tail claims", _selected(tails)),
            *_rows(f"The {len(runs)} trajectory and rate claims", _selected(runs)),
            (
                f"Verifying {certificates} certificates",
                "Seconds",
                command("theorycheck", "verify", report / "results.json")[0],
            ),
            ("lemma2a at deep effort, one job", "Admissible points a second", _deep_rate(deep)),
            ("The example that `init` writes", "Seconds", _audit(example)[0]),
            ("--help", "Seconds", command("theorycheck", "--help")[0]),
        ]


def _audit(*arguments: object, **environment: str) -> tuple[float, float]:
    return command("theorycheck", "audit", "--jobs", 2, *arguments, **environment)


def _deep_rate(out: Path) -> float:
    elapsed, _ = _audit("--select=lemma2a", "--effort=deep", "--jobs=1", "--out", out)
    points: int = json.loads((out / "results.json").read_bytes())["claims"][0]["points"]
    return points / elapsed


def _selected(patterns: list[str] | tuple[str, ...]) -> tuple[float, float]:
    return _audit(*(f"--select={pattern}" for pattern in patterns), "--out", "report")


def _rows(work: str, measured: tuple[float, float]) -> list[Row]:
    return [(work, "Seconds", measured[0]), (work, "MB, all processes", measured[1])]
