"""Names for quantities that are measured by code, and so have no expression to typeset."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..expr.symbols import checked_tex

_SPECIAL = {
    "\\": r"\backslash",
    "|": r"\vert",
    "<": r"\lt",
    ">": r"\gt",
    "^": r"\wedge",
    "~": r"\sim",
    "$": r"\mathsf{S}",
    "`": r"\prime",
    "{": r"\lbrace",
    "}": r"\rbrace",
    "#": r"\sharp",
    "_": r"\_",
    "&": r"\&",
    "%": r"\%",
}


@dataclass(frozen=True)
class Label:
    """A quantity's name in plain text and in LaTeX. `where` defines its symbols, in LaTeX."""

    text: str
    tex: str
    where: Sequence[str] = ()

    def __post_init__(self) -> None:
        checked_tex(self.tex)
        object.__setattr__(self, "where", definitions(self.where))


def definitions(where: Sequence[str]) -> tuple[str, ...]:
    """One definition in LaTeX, or several."""
    return tuple(map(checked_tex, [where] if isinstance(where, str) else where))


def as_label(name: str | Label) -> Label:
    """A label as it is, or plain words set as text."""
    if isinstance(name, Label):
        return name
    words = " ".join(name.split())
    pieces = re.split(f"([{re.escape(''.join(_SPECIAL))}])", words)
    return Label(words, " ".join(_SPECIAL.get(p) or rf"\text{{{p}}}" for p in pieces if p))
