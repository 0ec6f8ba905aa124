"""Worker processes on this machine.

`ProcessPoolExecutor` will not do: one dead worker breaks it for good, it cannot be stopped in
mid-task, and it gives no say in which process takes which unit.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from unittest.mock import patch

from ..checking.stages import Outcome
from .units import CRASHED, Unit, work


class Processes:
    """Up to `size` processes, started as needed. A unit whose process dies is tried once more."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._workers: list[_Worker] = []
        self._waiting: list[Unit] = []
        self._retried: list[Unit] = []

    def submit(self, unit: Unit) -> None:
        self._waiting.append(unit)

    def wait(self) -> tuple[Unit, Outcome]:
        while True:
            self._dispatch()
            busy = [(worker, worker.unit) for worker in self._workers if worker.unit]
            ready = wait([handle for worker, _ in busy for handle in worker.handles])
            worker, unit = next(pair for pair in busy if set(pair[0].handles) & set(ready))
            if outcome := worker.receive():
                return unit, outcome
            self._workers.remove(worker)
            worker.stop()
            if unit in self._retried:
                return unit, CRASHED
            self._retried.append(unit)
            self._waiting.insert(0, unit)

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
        self._workers.clear()

    def _dispatch(self) -> None:
        while self._waiting:
            worker = next((worker for worker in self._workers if worker.unit is None), None)
            if worker is None and len(self._workers) == self._size:
                return
            if worker is None:
                self._workers.append(worker := _Worker())
            taken = {source for other in self._workers for source in other.warm}
            worker.send(self._waiting.pop(next_unit(self._waiting, worker.warm, taken)))


def next_unit(waiting: list[Unit], own: set[str], taken: set[str]) -> int:
    """Which unit a worker should take, given the modules whose slow units it, or any, has run.

    Slow units go first, so that none is left to run alone at the end. Those of one module often
    share cached runs, so a worker joins in another's module only when nothing else is left.
    """

    def rank(index: int) -> int:
        unit = waiting[index]
        if not unit.slow:
            return 2
        return 0 if unit.source in own else 3 if unit.source in taken else 1

    return min(range(len(waiting)), key=rank)


class _Worker:
    def __init__(self) -> None:
        # Forking would copy the locks of threads that BLAS, Rich or pytest plugins have started.
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,))
        # Without a safe path, a `signal.py` in the current folder would replace the standard one.
        with patch.dict(os.environ, PYTHONSAFEPATH="1", OPENBLAS_NUM_THREADS="1"):
            self._process.start()
        theirs.close()
        self.handles: list[Connection | int] = [self._connection, self._process.sentinel]
        self.unit: Unit | None = None
        self.warm: set[str] = set()

    def send(self, unit: Unit) -> None:
        self.unit = unit
        if unit.slow:
            self.warm.add(unit.source)
        with suppress(OSError):  # A death shows in `receive`.
            self._connection.send(unit)

    def receive(self) -> Outcome | None:
        """The outcome of its unit, or None if the process has died."""
        self.unit = None
        try:
            return self._connection.recv() if self._connection.poll() else None
        except (EOFError, OSError):
            return None

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._connection.close()


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends us.
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            connection.send(work(connection.recv()))


def _follow_parent() -> None:
    """Exit when the parent does, even if it was killed too suddenly to stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
