"""Spreading the stages of many claims over workers, and gathering their results."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing

from ...claims.base import Experiment
from ...results import Result
from ...settings import Settings
from ..checking.stages import EXHIBITS, Check, Stage
from ..collecting import Collected
from .cluster import Cluster
from .processes import Processes
from .units import InProcess, Unit, Workers


def run(
    entries: Sequence[Collected],
    settings: Settings,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[Result, None, None]:
    """Each claim's result as it becomes ready. Closing the generator stops the workers.

    The results, though not their order, are the same for any `jobs` and on a cluster.
    """
    checks = {entry.claim.id: (entry, Check(entry.claim, settings)) for entry in entries}
    divisible = len(entries) > 1 or settings.effort == "deep"
    with closing(_workers(jobs if divisible else 1, scheduler)) as workers:

        def submit(entry: Collected, stages: Iterable[Stage]) -> None:
            for stage in stages:
                slow = isinstance(entry.claim, Experiment) or stage.part == EXHIBITS
                workers.submit(Unit(entry.source, entry.claim.id, settings, stage, slow))

        for entry, check in checks.values():
            submit(entry, check.opening)
        while checks:
            unit, outcome = workers.wait()
            entry, check = checks[unit.id]
            submit(entry, check.record(unit.stage, outcome))
            if check.done:
                del checks[unit.id]
                yield check.result(entry.page)


def _workers(jobs: int | None, scheduler: str | None) -> Workers:
    if scheduler is not None:
        return Cluster(scheduler)
    jobs = jobs or _cores()
    return InProcess() if jobs == 1 else Processes(jobs)


def _cores() -> int:
    """The cores that this process may use, which on a shared machine are not all of them."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
