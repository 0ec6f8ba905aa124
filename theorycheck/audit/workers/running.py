"""Spreading the stages of many claims over workers, and gathering their results."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing

from loky import cpu_count

from ...claims.base import Experiment
from ...claims.propositions import Proposition
from ...results import Result
from ...settings import Settings
from ..checking.stages import EXHIBITS, Check, Stage
from ..collecting import Collected
from .cluster import Cluster
from .processes import Processes
from .units import InProcess, Unit, Workers
from .watching import watched


def run(
    entries: Sequence[Collected],
    settings: Settings,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    tell: Callable[[str], object] = lambda line: None,
) -> Generator[Result, None, None]:
    """Each claim's result as it becomes ready. Closing the generator stops the workers.

    The results, though not their order, are the same for any `jobs` and on a cluster.
    `tell` is given a line, from any thread, about each claim that runs long or is cut short.
    """
    checks = {entry.claim.id: (entry, Check(entry.claim, settings)) for entry in entries}
    divisible = len(entries) > 1 or settings.effort == "deep"
    with closing(_workers(jobs if divisible else 1, scheduler)) as workers, watched(workers, tell):

        def submit(entry: Collected, stages: Iterable[Stage]) -> None:
            claim = entry.claim
            steps = len(claim.cited) + (len(claim.lines) if isinstance(claim, Proposition) else 0)
            for stage in stages:
                slow = isinstance(claim, Experiment) or stage.part == EXHIBITS
                unit = Unit(entry.source, claim.id, settings, stage, slow, entry.lemmas, steps)
                workers.submit(unit)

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
    jobs = jobs or cpu_count()
    return InProcess() if jobs == 1 else Processes(jobs)
