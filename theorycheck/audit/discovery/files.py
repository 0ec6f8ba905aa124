"""Finding the files that define claims by reading them, so that no other file is ever run."""

from __future__ import annotations

import ast
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path

from ...errors import InputError
from .outlines import Outline, makes_statements

_SKIPPED_FOLDERS = {"__pycache__", "build", "dist", "node_modules", "site-packages", "venv"}
_TOOL_FILES = {"__main__.py", "conftest.py", "setup.py"}


def bundled_folder() -> Path:
    """The folder of the paper that ships with theorycheck."""
    package = Path(__file__).resolve().parents[2]
    installed = package / "lemmas"
    return installed if installed.is_dir() else package.parent / "lemmas"


def claim_files(paths: Iterable[Path]) -> list[Path]:
    """The named files, and those in the named folders that define claims."""
    files: list[Path] = []
    for path in paths:
        if path.is_dir():
            files += filter(Scanner().defines_claims, _python_files(path.resolve()))
        elif not path.exists():
            raise InputError(
                f"There is no file or folder {path}. Check the path, "
                "or start a folder of claims with `theorycheck init`."
            )
        elif path.suffix.lower() != ".py":
            raise InputError(f"{path} is not a Python file. Name a .py file or a folder of them.")
        else:
            files.append(located(path))
    return files


def located(file: Path) -> Path:
    """The one spelling of a file's path. A link keeps its place, among the siblings it imports."""
    return file.parent.resolve() / file.name


def natural(file: Path) -> list[list[str | int]]:
    """A sort key that puts `lemma2` before `lemma10`, and both before `lemma10_steps`."""
    return [
        [int(run) if index % 2 else run for index, run in enumerate(re.split(r"(\d+)", part))]
        for part in file.with_suffix("").parts
    ]


def provides(folder: Path, module: str) -> bool:
    """Whether a folder holds a module or a package of this name."""
    inside = chain((folder / module).glob("*.py"), (folder / module).glob("*/*.py"))
    return (folder / f"{module}.py").is_file() or any(inside)


def is_test_name(file: Path) -> bool:
    """Whether pytest takes the file for a test module by default."""
    return file.stem.startswith("test_") or file.stem.endswith("_test")


class Scanner:
    """What files contain, each read once. Make a new scanner when they may have changed."""

    def __init__(self) -> None:
        self._outline = cache(_outline)
        self._imports = cache(_imports)
        self._mentions = cache(lambda file: b"theorycheck" in _read(file))

    def defines_claims(self, file: Path) -> bool:
        """Whether running the file would state something, itself or through another's helper."""
        if file.suffix.lower() != ".py" or file.name in _TOOL_FILES or file.name.startswith("."):
            return False
        reached = list(self.with_imports(file))
        if not any(map(self._mentions, reached)):
            return False
        outline = self._outline(file)
        if outline is None:
            return not is_test_name(file)  # Collecting it will show the user the syntax error.
        if is_test_name(file) and outline.has_tests:
            return False
        imported = [found for other in reached[1:] if (found := self._outline(other))]
        return makes_statements(outline, imported)

    def with_imports(self, file: Path) -> Iterator[Path]:
        """The file, then all that it imports from its own folder and those nearby."""
        seen, stack = {file}, [file]
        while stack:
            yield (current := stack.pop())
            new = self._imports(current) - seen
            stack += new
            seen |= new


def _near(file: Path) -> Sequence[Path]:
    """The folders in which a file's helpers are looked for."""
    return file.parents[:3]


def _imports(file: Path) -> set[Path]:
    """The files that a file may import. A pattern, unlike the parser, reads a broken one too."""
    pattern = r"(?:from\s+([\w.]+)\s+)?\bimport[ \t]+(\([^)]*\)|[\w., *]+)"
    modules = {
        f"{origin}.{name}".strip(".").replace(".", "/") or "."
        for origin, names in re.findall(pattern, _read(file).decode(errors="replace"))
        for name in ["", *re.findall(r"[\w.]+", names)]
    }
    candidates = (
        f"{folder}/{module}{ending}"
        for module in modules
        if module.partition("/")[0] != "theorycheck"
        for folder in _near(file)
        for ending in (".py", "/__init__.py")
    )
    return set(map(Path, filter(os.path.isfile, candidates)))


def _read(file: Path) -> bytes:
    """A file's content. One that cannot be read is only a fault if someone imports it."""
    with suppress(OSError):
        return file.read_bytes() if file.is_file() else b""
    return b""


def _outline(file: Path) -> Outline | None:
    broken = (SyntaxError, ValueError, RecursionError)
    with suppress(*broken), warnings.catch_warnings(action="ignore"):
        return Outline(ast.parse(_read(file)))
    return None


def _python_files(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.is_file():
            yield entry
        elif entry.is_dir() and not (
            entry.is_symlink()
            or entry.name.startswith(".")
            or entry.name in _SKIPPED_FOLDERS
            or (entry / "pyvenv.cfg").exists()
        ):
            yield from _python_files(entry)
