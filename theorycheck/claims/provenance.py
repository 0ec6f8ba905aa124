"""Which module made each claim, and on which line, so that none can be overlooked."""

from __future__ import annotations

import sys
from collections.abc import Collection
from dataclasses import dataclass
from types import FrameType, ModuleType
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

if TYPE_CHECKING:
    from ..results import NotChecked
    from .base import Claim

# Globals of a module of claims. With these names, `import *` leaves them behind.
_MADE, _UNCHECKED = "__theorycheck_made__", "__theorycheck_unchecked__"
# The latest claim with each id, from each file and from any.
_LATEST: WeakValueDictionary[tuple[str, str | None], Claim] = WeakValueDictionary()


@dataclass(frozen=True, eq=False)
class Location:
    """The line of a module that was running when a claim was made. Only its copies share it."""

    file: str
    line: int


def here() -> Location:
    """The line that the running module has reached. A thread has no file."""
    module = _frames()[-1]
    in_thread = module.f_code.co_name != "<module>"
    return Location("" if in_thread else module.f_code.co_filename, module.f_lineno)


def running_module() -> dict[str, Any]:
    """The globals of the module that is running."""
    return _frames()[-1].f_globals


def record(claim: Claim) -> None:
    """List a finished claim in the module that made it. Only a claim's class calls this."""
    _, *callers, module = _frames()
    # What the engine makes along the way, or an exhibit that it calls, is not the module's.
    if not any(map(_is_engine, callers)):
        module.f_globals.get(_MADE, {})[claim.location] = claim
    if not (callers and _is_engine(callers[0])):
        _LATEST[claim.id, claim.location.file] = _LATEST[claim.id, None] = claim


def record_unchecked(statement: NotChecked) -> None:
    """List a statement that has no verdict in the module that is running."""
    running_module().setdefault(_UNCHECKED, []).append(statement)


def unchecked_in(module: ModuleType) -> list[NotChecked]:
    """The statements without a verdict that a module made, named or not."""
    return list(vars(module).get(_UNCHECKED, ()))


def strike(claim: Claim) -> None:
    """Take a claim off the running module's list."""
    running_module().get(_MADE, {}).pop(claim.location, None)


def claims_made(module: ModuleType) -> Collection[Claim]:
    """The claims that a module made since this was first asked, less those it checked itself."""
    made: dict[Location, Claim] = vars(module).setdefault(_MADE, {})
    return made.values()


def latest(id: str, file: str) -> Claim | None:
    """The last claim that was made with an id and is still in use. That of `file` comes first."""
    return _LATEST.get((id, file)) or _LATEST.get((id, None))


def _frames() -> list[FrameType]:
    """The callers of this function's caller, up to the module that is running."""
    frames = [sys._getframe(2)]
    while frames[-1].f_code.co_name != "<module>" and (outer := frames[-1].f_back):
        frames.append(outer)
    return frames


def _is_engine(frame: FrameType) -> bool:
    name = str(frame.f_globals.get("__name__"))
    return name.startswith("theorycheck.") and not name.startswith("theorycheck.lemmas.")
