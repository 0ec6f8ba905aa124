"""Telling which files define claims by reading them, together with the files that they import."""

from __future__ import annotations

import ast
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from .outlines import Outline, makes_statements

_TOOL_FILES = {"__main__.py", "conftest.py", "setup.py"}
# A pattern, unlike the parser, is quick and reads a broken file too.
_IMPORT = re.compile(r"import\b(\s*\([^)]*\)|(?:\\\s+|[\w., \t*])*)")
_FROM = re.compile(rf"from\s+([\w.]+)[\s\\]+{_IMPORT.pattern}")
_TEST = re.compile(r"^(?:(?:async +)?def|class) +test", re.MULTILINE | re.IGNORECASE)


def is_test_name(file: Path) -> bool:
    """Whether pytest takes the file for a test module by default."""
    return file.stem.startswith("test_") or file.stem.endswith("_test")


class Scanner:
    """What files contain, each read once. Make a new scanner when they may have changed."""

    def __init__(self) -> None:
        self._outline = cache(_outline)
        self._imports = cache(self._find_imports)
        self._listing = cache(_listing)
        self._mentions = cache(lambda file: b"theorycheck" in _read(file))
        self._mentioned_in = cache(lambda folder: any(map(self._mentions, folder.glob("*.py"))))
        # pytest asks about every file of every project, so no import is followed twice in vain.
        self._unrelated: set[Path] = set()

    def defines_claims(self, file: Path) -> bool:
        """Whether running the file would state something, itself or through another's helper."""
        if file.suffix.lower() != ".py" or file.name in _TOOL_FILES or file.name.startswith("."):
            return False
        if is_test_name(file) and _TEST.search(_text(file)):
            return False
        reached = list(self.with_imports(file, far=False))
        if not any(map(self._mentions, reached)):
            self._unrelated.update(reached)
            return False
        outline = self._outline(file)
        if outline is None:
            return not is_test_name(file)  # Collecting it will show the user the syntax error.
        imported = [found for other in reached[1:] if (found := self._outline(other))]
        return makes_statements(outline, imported)

    def with_imports(self, file: Path, *, far: bool = True) -> Iterator[Path]:
        """The file, then all that it may import from its own folder and those above.

        Unless `far`, imports lead on into another folder only if theorycheck is mentioned there.
        """
        seen, stack = {file}, [file]
        while stack:
            yield (current := stack.pop())
            new = self._imports(current) - seen - self._unrelated
            if not (far or current == file or "lemmas" in current.parts):
                new = {f for f in new if f.parent == current.parent or self._mentioned_in(f.parent)}
            stack += new
            seen |= new

    def _find_imports(self, file: Path) -> set[Path]:
        text = _text(file)
        plain = [("", names) for names in _IMPORT.findall(_FROM.sub("", text))]
        modules = {
            f"{origin}.{name}".strip(".").replace(".", "/") or "__init__"
            for origin, names in _FROM.findall(text) + plain
            for name in ["", *re.findall(r"[\w.]+", names)]
        }
        candidates = (
            f"{folder}/{module}{ending}"
            for folder in map(str, file.parents)
            for module in modules
            if module.partition("/")[0] in self._listing(folder)
            for ending in (".py", "/__init__.py")
        )
        return set(map(Path, filter(os.path.isfile, candidates)))


def _listing(folder: str) -> set[str]:
    """The names that an import could find in a folder. The engine is no user's helper."""
    with suppress(OSError):
        return {entry.name.removesuffix(".py") for entry in os.scandir(folder)} - {"theorycheck"}
    return set()


def _read(file: Path) -> bytes:
    """A file's content. One that cannot be read is only a fault if someone imports it."""
    with suppress(OSError):
        return file.read_bytes() if file.is_file() else b""
    return b""


def _text(file: Path) -> str:
    return _read(file).decode("utf-8-sig", errors="replace")


def _outline(file: Path) -> Outline | None:
    broken = (SyntaxError, ValueError, RecursionError)
    with suppress(*broken), warnings.catch_warnings(action="ignore"):
        return Outline(ast.parse(_read(file)))
    return None
