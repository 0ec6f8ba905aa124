"""Worker processes on this machine.

Each has an executor to itself, so that a death is known to be the fault of one unit, and so that
the units of one file can go to the process that holds its cached runs.
"""

from __future__ import annotations

import os
import signal
import threading
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from loky import ProcessPoolExecutor

from ..checking.stages import Outcome
from .units import CRASHED, Unit, work

_ENVIRONMENT = {
    "PYTHONSAFEPATH": "1",  # Or a `signal.py` in the current folder would replace Python's own.
    "OPENBLAS_NUM_THREADS": "1",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # Cached runs are no leak.
}


class Processes:
    """Up to `size` processes, started as needed. A unit whose process dies is tried once more."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._lifeline = Pipe(duplex=False)
        self._warm: dict[ProcessPoolExecutor, set[str]] = {}
        self._busy: dict[Future[Outcome], tuple[ProcessPoolExecutor, Unit]] = {}
        self._waiting: list[Unit] = []
        self._retried: list[Unit] = []

    def submit(self, unit: Unit) -> None:
        self._waiting.append(unit)

    def running(self) -> list[Unit]:
        return [unit for future, (_, unit) in self._busy.copy().items() if not future.done()]

    def wait(self) -> tuple[Unit, Outcome]:
        while True:
            self._dispatch()
            # On Windows, Ctrl-C cannot end a wait that has no time limit.
            for future in wait(self._busy, 1, FIRST_COMPLETED).done:
                worker, unit = self._busy.pop(future)
                if not isinstance(future.exception(), BrokenExecutor):
                    return unit, future.result()
                del self._warm[worker]
                if unit in self._retried:
                    return unit, CRASHED
                self._retried.append(unit)
                self._waiting.insert(0, unit)

    def close(self) -> None:
        for worker in self._warm:
            worker.shutdown(kill_workers=True)

    def _dispatch(self) -> None:
        while self._waiting and len(self._busy) < self._size:
            idle = self._warm.keys() - {worker for worker, _ in self._busy.values()}
            worker = next(iter(idle), None) or ProcessPoolExecutor(
                1, initializer=_follow, initargs=self._lifeline[:1], env=_ENVIRONMENT
            )
            own = self._warm.setdefault(worker, set())
            index = next_unit(self._waiting, own, set().union(*self._warm.values()))
            try:
                future = worker.submit(work, self._waiting[index])
            except BrokenExecutor:  # It died while idle.
                del self._warm[worker]
                continue
            unit = self._waiting.pop(index)
            self._busy[future] = worker, unit
            if unit.slow:
                own.add(unit.source)


def next_unit(waiting: list[Unit], own: set[str], taken: set[str]) -> int:
    """Which unit a worker should take, given the files whose slow units it, or any, has run.

    Slow units go first and long proofs next, so that none is left to run alone at the end. Slow
    units of one file often share cached runs, so a worker joins in another's file only when
    nothing else is left.
    """

    def rank(index: int) -> tuple[int, int]:
        unit = waiting[index]
        if not unit.slow:
            return 2, -unit.steps
        return 0 if unit.source in own else 3 if unit.source in taken else 1, 0

    return min(range(len(waiting)), key=rank)


def _follow(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, and exit when it does, however suddenly it was killed."""

    def watch() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
