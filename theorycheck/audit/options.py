"""The options of an audit, declared once for the command and for pytest."""

from __future__ import annotations

import re
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, Self

from ..errors import InputError
from ..settings import EFFORTS, Settings

DEFAULT_OUT = Path("reports")
MAX_JOBS = 1024

# Bounded, because `Fraction("1e999999999")` would fill the memory.
_NUMBER = re.compile(
    r"[+-]?(\d{1,400}/0{0,400}[1-9]\d{0,400}|(\d{1,400}(\.\d{0,400})?|\.\d{1,400})(e[+-]?\d{1,3})?)",
    re.ASCII | re.IGNORECASE,
)


@dataclass(frozen=True)
class Options:
    """What the user asked for. `out` is None unless a folder was named."""

    settings: Settings
    select: list[str]
    out: Path | None
    jobs: int | None
    scheduler: str | None

    @classmethod
    def read(cls, parsed: Namespace, prefix: str = "") -> Self:
        """The options that `declare` added under this prefix."""
        given: dict[str, Any] = {
            name: getattr(parsed, f"{prefix}{name}".replace("-", "_"), spec.get("default"))
            for name, spec in _OPTIONS.items()
        }
        return cls(
            Settings(
                given["seed"], given["effort"], dict(sorted(dict(given["set"] or ()).items()))
            ),
            given["select"] or [],
            given["out"] and given["out"].expanduser(),
            given["jobs"],
            given["scheduler"],
        )


def declare(add: Callable[..., object], names: Iterable[str] = (), prefix: str = "") -> None:
    """Add the named options, or all, through a parser's `add_argument` or pytest's `addoption`."""
    for name in names or _OPTIONS:
        add(f"--{prefix}{name}", **_OPTIONS[name])


def number(text: str) -> Fraction:
    """The exact value of `0.2`, `1e-6` or `1/3`."""
    if not _NUMBER.fullmatch(text.strip()):
        raise InputError(
            f"{text!r:.40} is not a number of a usable size; write one like 0.2, 1e-6 or 1/3."
        )
    return Fraction(text)


def _assignment(text: str) -> tuple[str, Fraction]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise ArgumentTypeError(f"{text!r:.40} is not NAME=VALUE, as in rho=0.2.")
    try:
        return name.strip(), number(value)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None


def _whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (re.fullmatch(r"\d{1,30}", text) and low <= int(text) <= high):
            raise ArgumentTypeError(f"{text!r:.40} is not a whole number from {low} to {high}.")
        return int(text)

    return parse


_OPTIONS: dict[str, dict[str, Any]] = {
    "out": {
        "type": Path,
        "metavar": "DIR",
        "help": f"the folder for the report (default: {DEFAULT_OUT})",
    },
    "select": {
        "action": "append",
        "metavar": "GLOB",
        "help": "only the claims whose id matches; may be repeated",
    },
    "seed": {
        "type": _whole(0, 2**63 - 1),
        "default": Settings.seed,
        "metavar": "N",
        "help": f"the same seed gives the same report (default: {Settings.seed})",
    },
    "effort": {
        "choices": EFFORTS,
        "default": Settings.effort,
        "help": f"how much work each claim gets (default: {Settings.effort})",
    },
    "set": {
        "type": _assignment,
        "action": "append",
        "metavar": "NAME=VALUE",
        "help": "another value for a named constant; may be repeated",
    },
    "jobs": {
        "type": _whole(1, MAX_JOBS),
        "metavar": "N",
        "help": "the number of processes (default: one for each core)",
    },
    "scheduler": {
        "metavar": "ADDRESS",
        "help": "work on the Dask cluster at this address",
    },
}
