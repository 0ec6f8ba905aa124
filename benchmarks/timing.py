"""Clocks for the benchmarks, and the earlier commit that some of them are measured against."""

import atexit
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

ROOT = Path(__file__).parent.parent
BASELINE = "1b6cda8"

Row = tuple[str, str, float]
"""The work, what it is compared with or its unit, and the measured value."""


def seconds(work: Callable[[], object], repeat: int) -> float:
    """The least CPU time of a few runs."""
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=repeat))


def paired(*works: Callable[[], object], rounds: int = 7) -> list[float]:
    """The least CPU time of each, run in turns so that all meet the same load."""
    times = [[seconds(work, 1) for work in works] for _ in range(rounds)]
    return list(map(min, zip(*times, strict=True)))


def command(*arguments: object, **environment: str) -> tuple[float, float]:
    """The wall time of `python -m ...` in an empty folder, and its processes' peak total in MB."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as thread:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", *map(str, arguments)],
            cwd=folder,
            # An installed package has its bytecode.
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | environment,
            stdout=subprocess.DEVNULL,
        )
        memory = thread.submit(_peak, process)
        # An audit ends with 1 if a verdict is not as recorded, but so does a crash.
        if process.wait() and not Path(folder, "reports", "results.json").exists():
            raise RuntimeError(f"{arguments} did not succeed")
        return time.perf_counter() - start, memory.result() / 2**20


def _peak(process: subprocess.Popen[bytes]) -> int:
    peak = 0
    while process.returncode is None:
        with suppress(psutil.NoSuchProcess):
            family = [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.25)
    return peak


@cache
def baseline() -> Path:
    """A temporary folder with the tree of `BASELINE`. Run it with that folder as `PYTHONPATH`."""
    folder = Path(tempfile.mkdtemp(prefix="theorycheck-baseline-"))
    atexit.register(shutil.rmtree, folder)
    archive = subprocess.check_output(["git", "archive", BASELINE], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tree:
        tree.extractall(folder, filter="data")
    return folder
