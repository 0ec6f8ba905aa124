"""Where files of claims are, and the order in which they come."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from ...errors import InputError
from .scanning import Scanner

_SKIPPED_FOLDERS = {"__pycache__", "build", "dist", "node_modules", "site-packages", "venv"}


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
