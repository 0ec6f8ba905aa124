"""Turning an exception in a user's code into a sentence with its file, line and cause."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from traceback import walk_tb

from ..claims.base import Claim
from ..claims.provenance import Location
from ..errors import InputError
from ..expr.nodes import Expr

USERS = "_theorycheck_folder_"
"""How the names of users' modules begin."""


def shown(file: str | Path) -> str:
    """A path for a message: from the current folder if it is inside, and otherwise in full."""
    return str(file).removeprefix(f"{Path.cwd()}{os.sep}")


def place(location: Location) -> str:
    """`lemmas/lemma2.py:14`, for a message."""
    return f"{shown(location.file)}:{location.line}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or nothing."""
    return "".join(f" Did you mean {near!r}?" for near in get_close_matches(word, known, n=1))


def claim_failure(error: BaseException, claim: Claim) -> str:
    """Why a claim could not be checked, in words that are the same on every machine."""
    location = _deepest(error, claim.location.file) or claim.location
    file = Path(location.file)
    cause = re.sub(r" at 0x[0-9a-fA-F]+", "", _cause(error))
    cause = "\n".join([cause, *getattr(error, "__notes__", [])])
    for folder in (file.parent.parent, Path.cwd()):
        if folder.is_absolute() and folder.name:
            cause = cause.replace(f"{folder}{os.sep}", "")
    return f"{Path(file.parent.name, file.name).as_posix()}:{location.line}: {cause}"


def import_failure(error: BaseException, file: Path) -> InputError:
    """The error to show for a module that could not be run."""
    location = _deepest(error, str(file)) or Location(str(file), 1)
    cause, remedy = _cause(error), "Correct that line and run again."
    if isinstance(error, SyntaxError):
        location = Location(error.filename or str(file), error.lineno or 1)
        cause = f"{type(error).__name__}: {error.msg}"
        remedy = "Correct that line, save the file as UTF-8 and run again."
    elif isinstance(error, InputError):
        remedy = ""
    elif isinstance(error, AttributeError) and isinstance(error.obj, Expr):
        remedy = "Beyond .T and .H, use functions: tc.trace(A), tc.conj(A), tc.real(z)."
    elif isinstance(error, ImportError) and error.name in sys.stdlib_module_names:
        remedy = f"For a file of your own with that name, write `from .{error.name} import ...`."
    elif isinstance(error, ModuleNotFoundError):
        remedy = "Install it, or put the module beside this file."
    elif isinstance(error, AttributeError) and error.name and error.obj is not None:
        remedy = suggestion(error.name, dir(error.obj)).strip() or remedy
    return InputError(f"{place(location)}: {cause.rstrip('.')}. {remedy}".rstrip())


def _cause(error: BaseException) -> str:
    text = str(error).encode(errors="replace").decode()
    if isinstance(error, InputError):
        return text
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def _deepest(error: BaseException, file: str) -> Location | None:
    """The last line of the user's own that ran: libraries and the engine are not theirs to mend."""
    lines = [
        Location(frame.f_code.co_filename, line)
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_code.co_filename == file or frame.f_globals.get("__name__", "").startswith(USERS)
    ]
    return lines[-1] if lines else None
