"""Workers on a Dask cluster. They need theorycheck, but no access to the user's disk."""

from __future__ import annotations

import logging
import tempfile
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path, PurePath
from typing import Any

import msgspec

from ...errors import InputError
from ..checking.stages import Outcome
from ..collecting import files_needed
from .units import CRASHED, Unit, work

CONNECT_SECONDS = 4
WORKER_SECONDS = 60

# Precision, BLAS threads and Hypothesis's state are global to a process, and so are not safe to
# share between the threads of a Dask worker.
_ONE_AT_A_TIME = threading.Lock()


class Cluster:
    """The workers of the scheduler at `address`. Dask redoes the work of any that is lost."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "A scheduler needs Dask. Install it with `pip install 'theorycheck[cluster]'`."
            ) from None
        self._dask: Any = distributed
        self._client = self._connect(address)
        self._ended = self._dask.as_completed(loop=self._client.loop)
        self._units: dict[Any, Unit] = {}
        # A task, unlike scattered data, is restored when the worker that holds it dies.
        self._parcel = self._client.submit(bytes, _packed())

    def submit(self, unit: Unit) -> None:
        sent = _moved(unit, _key)
        future = self._client.submit(
            _work, sent, self._parcel, version("theorycheck"), pure=False, priority=int(unit.slow)
        )
        self._units[future] = unit
        self._ended.add(future)

    def running(self) -> list[Unit]:
        client = self._client
        try:
            stacks = client.sync(
                client.scheduler.call_stack, keys=None, callback_timeout=CONNECT_SECONDS
            )
        except Exception:  # A lost scheduler is for `wait` to report.
            return []
        keys = {key for tasks in stacks.values() for key in tasks}
        return [unit for future, unit in self._units.copy().items() if future.key in keys]

    def wait(self) -> tuple[Unit, Outcome]:
        future = next(self._ended)
        unit = self._units.pop(future)
        try:
            return unit, future.result()
        except self._dask.KilledWorker:
            return unit, CRASHED
        except Exception as error:
            raise InputError(
                f"The cluster failed on claim {unit.id}: {type(error).__name__}: {error} "
                "Check that the scheduler is up and that its workers have this theorycheck."
            ) from None

    def close(self) -> None:
        # Dask logs a traceback for a client that is closed while it looks for a lost scheduler.
        logger = logging.getLogger("distributed.client")
        logger.disabled = True
        self._client.close()
        logger.disabled = False

    def _connect(self, address: str) -> Any:
        try:
            client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(
                f"Cannot reach a Dask scheduler at {address} ({error}). Check the address, "
                "such as tcp://HOST:8786, or leave the scheduler out to work on this machine."
            ) from None
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            client.close()
            raise InputError(
                f"No worker joined the scheduler at {address} in {WORKER_SECONDS} s. "
                f"Start some with `dask worker {address} --nworkers auto --nthreads 1`."
            ) from None
        return client


def _key(file: str | Path) -> str:
    """A file's place in a parcel, which keeps the folders above it for the sake of imports."""
    return "/".join(PurePath(file).parts[1:])


def _moved(unit: Unit, move: Callable[[str], str]) -> Unit:
    lemmas = {id: move(source) for id, source in unit.lemmas.items()}
    return replace(unit, source=move(unit.source), lemmas=lemmas)


def _packed() -> bytes:
    files = {_key(file): file.read_bytes() for file in sorted(files_needed())}
    return msgspec.msgpack.encode(files)


@cache
def _unpacked(parcel: bytes) -> Path:
    from distributed import get_worker

    # Dask removes a worker's own folder when the worker ends.
    folder = Path(tempfile.mkdtemp(dir=get_worker().local_directory))
    for key, content in msgspec.msgpack.decode(parcel, type=dict[str, bytes]).items():
        (folder / key).parent.mkdir(parents=True, exist_ok=True)
        (folder / key).write_bytes(content)
    return folder


def _work(unit: Unit, parcel: bytes, expected: str) -> Outcome:
    if (installed := version("theorycheck")) != expected:
        raise InputError(f"A worker has theorycheck {installed}, and the audit has {expected}.")
    with _ONE_AT_A_TIME:
        return work(_moved(unit, lambda key: str(_unpacked(parcel) / key)))
