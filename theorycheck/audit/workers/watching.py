"""Naming the claims that are slow to end, so that one that hangs can be found."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .units import Workers

TICK_SECONDS = 1
FIRST_NOTICE_TICKS = 10


@contextmanager
def watched(workers: Workers, tell: Callable[[str], object]) -> Iterator[None]:
    """Tell of each claim that runs long, ever more rarely, and of those that Ctrl-C cuts short."""
    over = threading.Event()
    notices = {FIRST_NOTICE_TICKS * 2**doublings for doublings in range(20)}

    def running() -> list[str]:
        return sorted({unit.id for unit in workers.running()})

    def watch() -> None:
        ticks: dict[str, int] = {}
        while not over.wait(TICK_SECONDS):
            ticks = {id: ticks.get(id, 0) + 1 for id in running()}
            for id in (id for id, count in ticks.items() if count in notices):
                tell(f"Still checking {id} after {ticks[id] * TICK_SECONDS:g} s.")

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    except KeyboardInterrupt:
        if ids := running():
            tell(f"Stopped while checking {', '.join(ids)}.")
        raise
    finally:
        over.set()
