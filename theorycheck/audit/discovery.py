"""Finding the files that define claims by reading them, so that no other file is ever run."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ..errors import InputError
from .reading import defines_tests, makes_statements

BUNDLED = "theorycheck.lemmas"

_SKIPPED_FOLDERS = {"__pycache__", "build", "dist", "node_modules", "site-packages", "venv"}
_TOOL_FILES = {"__main__.py", "conftest.py", "setup.py"}


def bundled_folder() -> Path:
    """The folder of the paper that ships with theorycheck."""
    spec = find_spec(BUNDLED)
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).resolve().parent


def claim_files(paths: Iterable[Path]) -> list[Path]:
    """The named files, and those in the named folders that define claims."""
    files: list[Path] = []
    for path in paths:
        if path.is_dir():
            files += filter(defines_claims, _python_files(path.resolve()))
        elif not path.exists():
            raise InputError(
                f"There is no file or folder {path}. Check the path, "
                "or start a folder of claims with `theorycheck init`."
            )
        elif path.suffix != ".py":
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
    return (folder / f"{module}.py").is_file() or any((folder / module).glob("*.py"))


def defines_claims(file: Path) -> bool:
    """Whether running the file would state something, directly or through a sibling's helper."""
    if file.suffix != ".py" or file.name in _TOOL_FILES or file.name.startswith("."):
        return False
    reached = list(with_imports(file))
    if not any(b"theorycheck" in _read(other) for other in reached):
        return False
    tree, *imported = map(_parse, reached)
    if tree is None:
        return not is_test_name(file)  # Collecting it shows the user the syntax error.
    if is_test_name(file) and defines_tests(tree):
        return False
    return makes_statements(tree, filter(None, imported))


def is_test_name(file: Path) -> bool:
    """Whether pytest takes the file for a test module by default."""
    return file.stem.startswith("test_") or file.stem.endswith("_test")


def with_imports(file: Path) -> Iterator[Path]:
    """The file, then the modules near it that it imports, directly or not."""
    seen, stack = {file}, [file]
    while stack:
        yield (current := stack.pop())
        for module in _imported_names(_read(current)):
            for folder in current.parents[:3]:
                for other in (folder / f"{module}.py", folder / module / "__init__.py"):
                    if other not in seen and other.is_file():
                        seen.add(other)
                        stack.append(other)


def _imported_names(text: bytes) -> set[str]:
    """Every module that the text may import, as a path. A pattern also reads a broken file."""
    pattern = r"(?:from\s+([\w.]+)\s+)?\bimport[ \t]+(\([^)]*\)|[\w., *]+)"
    found = set()
    for origin, names in re.findall(pattern, text.decode(errors="replace")):
        for name in ["", *re.findall(r"[\w.]+", names)]:
            found.add(f"{origin}.{name}".strip(".").replace(".", "/") or ".")
    return {name for name in found if len(name) < 200 and not name.startswith("theorycheck")}


def _read(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() else b""


def _parse(file: Path) -> ast.Module | None:
    with (
        suppress(SyntaxError, ValueError, RecursionError),
        warnings.catch_warnings(action="ignore"),
    ):
        return ast.parse(_read(file))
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
