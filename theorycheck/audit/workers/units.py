"""A unit of work: small plain data that any process can turn into an outcome."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from ...errors import InputError
from ...garbage import collecting_seldom
from ...settings import Settings
from ..checking.stages import Outcome, Stage, failed, take
from ..collecting import loaded, read

CRASHED = Outcome(
    failed(
        "The process that was checking it died, and so did the next. Look for a crash in "
        "compiled code or a call of os._exit, or give the machine more memory."
    )
)


@dataclass(frozen=True)
class Unit:
    """One stage for one claim. A `slow` one runs the user's own code, which may take long."""

    source: str
    id: str
    settings: Settings
    stage: Stage
    slow: bool
    lemmas: dict[str, str] = field(default_factory=dict)
    """The source of each claim that its proof reaches by id."""
    steps: int = 0
    """How many lines and lemmas its proof has."""


class Workers(Protocol):
    """Something that does units of work, in any order."""

    def submit(self, unit: Unit) -> None:
        """Add a unit to those waiting."""

    def running(self) -> list[Unit]:
        """The units under way. Any thread may ask."""

    def wait(self) -> tuple[Unit, Outcome]:
        """The next unit to end."""

    def close(self) -> None:
        """Abandon what is left."""


@collecting_seldom()
def work(unit: Unit) -> Outcome:
    """Do a unit in this process, reading its source if this is the first from there."""
    try:
        claim, lemmas = read(Path(unit.source)).find(unit.id), loaded(unit.lemmas)
    except InputError as error:
        return Outcome(failed(f"A worker could not load it: {error}"))
    if claim is None:
        return Outcome(failed("Its file made other ids when read again. Keep the ids fixed."))
    return take(claim, unit.settings, unit.stage, lemmas)


class InProcess:
    """Does each unit here when it is waited for, finishing one claim before the next."""

    def __init__(self) -> None:
        self._waiting: deque[Unit] = deque()
        self._running: list[Unit] = []

    def submit(self, unit: Unit) -> None:
        if unit.stage.first is None:
            self._waiting.append(unit)
        else:
            self._waiting.appendleft(unit)

    def running(self) -> list[Unit]:
        return self._running

    def wait(self) -> tuple[Unit, Outcome]:
        self._running = [unit := self._waiting.popleft()]
        outcome = work(unit)
        self._running = []
        return unit, outcome

    def close(self) -> None:
        self._waiting.clear()
