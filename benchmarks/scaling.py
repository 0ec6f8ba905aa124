"""CPU time through the API of each feature at its usual size, and at ten times that."""

import gc
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from operator import add
from pathlib import Path

from threadpoolctl import threadpool_limits

import theorycheck as tc
from theorycheck import report
from theorycheck.audit import verifying
from theorycheck.audit.publishing import storage
from theorycheck.provers.driver import forget

from .claims import FEATURES, MANY_VARIABLES, c
from .timing import ROOT, Row, command

Work = Callable[[], object]


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        works: dict[str, Callable[[int], Work]] = {
            f"{name}, {truth}": partial(_checking, make, truth)
            for name, make in (MANY_VARIABLES | FEATURES).items()
            for truth in ("true", "false")
        }
        works |= {
            "Sharpening a claim in 2 matrices": _sharpening,
            "Verifying 10 proofs and 10 counterexamples": partial(_verifying, Path(folder)),
            "Rendering 4 pages of the paper's report": _rendering,
        }
        _sharpening(1)()  # Loads the kernels.
        return [row for name, make in works.items() for row in _rows(name, make)]


def _rows(name: str, make: Callable[[int], Work]) -> list[Row]:
    usual, larger = _seconds(make(1)), _seconds(make(10))
    return [(name, "Seconds", usual), ("  ten times that", "Time, against once", larger / usual)]


def _seconds(work: Work) -> float:
    forget()
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def _checking(make: Callable[[int], tc.Claim], truth: str, times: int) -> Work:
    def work() -> None:
        result = make(times).check(constants={"c": 1 if truth == "true" else 0.9})
        if not (result.passed if truth == "true" else result.verdict == "refuted"):
            raise RuntimeError(f"A {truth} claim got this, so its time means nothing:\n{result}")

    return work


def _sharpening(times: int) -> Work:
    matrices = [tc.matrix(f"M{i}", 3, 3) for i in range(2 * times)]
    claim = tc.Inequality("sum", tc.norm(reduce(add, matrices)) <= c * sum(map(tc.norm, matrices)))
    return lambda: tc.sharpen(claim, "c")


def _verifying(scratch: Path, times: int) -> Work:
    (folder := scratch / str(times)).mkdir()
    (folder / "claims.py").write_text(
        "import theorycheck as tc\n"
        "M = tc.matrix('M', 2, 2)\n"
        f"for i in range(1, {10 * times + 1}):\n"
        "    tc.Inequality(f'true{i}', tc.norm(M) <= i * tc.norm(M, 'fro'))\n"
        "    tc.Inequality(f'false{i}', tc.norm(M) <= i * tc.trace(M), erratum='False.')\n"
    )
    command("theorycheck", "audit", folder, "--effort", "quick", "--out", folder / "report")
    return lambda: verifying.verify(folder / "report", [folder])


def _rendering(times: int) -> Work:
    audit = storage.read(ROOT / "reports" / "results.json")
    chosen = {"lemma2", "lemma6", "lemma8", "basin"}
    pages = [
        replace(page, name=f"{page.name}_{i}")
        for i in range(times)
        for page in audit.pages
        if page.name in chosen
    ]
    claims = [
        replace(claim, id=f"{claim.id}_{i}", page=f"{claim.page}_{i}")
        for i in range(times)
        for claim in audit.claims
        if claim.page in chosen
    ]
    return lambda: report.render(replace(audit, pages=pages, claims=claims))
