"""Spreading the steps of many claims over workers, and gathering their results."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing

from ..claims.base import Experiment
from ..results import Result
from ..settings import Settings
from .checking import EXHIBITS, Inquiry, Step
from .cluster import Cluster
from .collecting import Entry
from .pool import Pool
from .units import InProcess, Unit, Workers


def run(
    entries: Sequence[Entry],
    settings: Settings,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[Result, None, None]:
    """Each claim's result as it becomes ready. Closing the generator stops the workers.

    The results, though not their order, are the same for any `jobs` and on a cluster.
    """
    inquiries = {entry.claim.id: (entry, Inquiry(entry.claim, settings)) for entry in entries}
    divisible = len(entries) > 1 or settings.effort == "deep"
    with closing(_workers(jobs if divisible else 1, scheduler)) as workers:

        def submit(entry: Entry, steps: Iterable[Step]) -> None:
            for step in steps:
                slow = isinstance(entry.claim, Experiment) or step.part == EXHIBITS
                workers.submit(Unit(entry.source, entry.claim.id, settings, step, slow))

        for entry, inquiry in inquiries.values():
            submit(entry, inquiry.opening)
        while inquiries:
            unit, outcome = workers.wait()
            entry, inquiry = inquiries[unit.id]
            submit(entry, inquiry.record(unit.step, outcome))
            if inquiry.done:
                del inquiries[unit.id]
                yield inquiry.result(entry.page)


def _workers(jobs: int | None, scheduler: str | None) -> Workers:
    if scheduler is not None:
        return Cluster(scheduler)
    jobs = jobs or _cores()
    return InProcess() if jobs == 1 else Pool(jobs)


def _cores() -> int:
    """The cores that this process may use, which on a shared machine are not all of them."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
