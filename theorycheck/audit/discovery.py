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

BUNDLED = "theorycheck.lemmas"

_SKIPPED_FOLDERS = {"__pycache__", "build", "dist", "node_modules", "site-packages", "venv"}
_TOOL_FILES = {"__main__.py", "conftest.py", "setup.py"}
# What a script or a test may use of theorycheck without stating anything.
_NOT_STATEMENTS = {
    *("audit", "cli", "errors", "lemmas", "report", "sensing", "settings", "sharpen", "strategies"),
    *("InputError", "Result", "Settings", "Witness"),
}
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def bundled_folder() -> Path:
    """The folder of the paper that ships with theorycheck."""
    spec = find_spec(BUNDLED)
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).resolve().parent


def claim_files(paths: Iterable[Path]) -> list[Path]:
    """The named files, and those in the named folders that define claims."""
    files = []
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
            files.append(path.parent.resolve() / path.name)
    return files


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
    text = _read(file)
    if not (b"theorycheck" in text or _reaches_theorycheck(file)):
        return False
    tree = _parse(file)
    if tree is None:
        return not is_test_name(file)  # Collecting it shows the user the syntax error.
    if is_test_name(file) and any(
        isinstance(node, _Definition) and node.name.lower().startswith("test") for node in tree.body
    ):
        return False
    vocabulary = _Vocabulary([tree for other in _closure(file) if (tree := _parse(other))])
    return any(map(vocabulary.states, _executed(_parse(file))))


def is_test_name(file: Path) -> bool:
    """Whether pytest takes the file for a test module by default."""
    return file.stem.startswith("test_") or file.stem.endswith("_test")


class _Vocabulary:
    """The names by which some modules reach theorycheck's statements, helpers included."""

    def __init__(self, trees: list[ast.Module]) -> None:
        nodes = [node for tree in trees for node in ast.walk(tree)]
        self._packages: set[str] = set()
        self._makers: set[str] = set()
        self._everything = False
        for node in nodes:
            self._learn_import(node)
        helpers = [pair for node in nodes for pair in _bindings(node)]
        while new := {
            name for name, uses in helpers if name not in self._makers and any(map(self.states, uses))
        }:
            self._makers |= new

    def states(self, node: ast.AST) -> bool:
        """Whether the node names something that makes statements."""
        if isinstance(node, ast.Attribute):
            if isinstance(node.value, ast.Name) and node.value.id in self._packages:
                return node.attr not in _NOT_STATEMENTS and not node.attr.startswith("_")
            return node.attr in self._makers
        if isinstance(node, ast.alias):
            return node.name in self._makers
        return isinstance(node, ast.Name) and (self._everything or node.id in self._makers)

    def _learn_import(self, node: ast.AST) -> None:
        if isinstance(node, ast.Import):
            for alias in node.names:
                if (alias.name if alias.asname else alias.name.split(".")[0]) == "theorycheck":
                    self._packages.add(alias.asname or "theorycheck")
        elif isinstance(node, ast.ImportFrom) and not node.level:
            for alias in node.names:
                top, member, *_ = f"{node.module}.{alias.name}".split(".")
                if top == "theorycheck" and member not in _NOT_STATEMENTS:
                    self._makers.add(alias.asname or alias.name)
                    self._everything |= member == "*"


def _bindings(node: ast.AST) -> Iterator[tuple[str, list[ast.AST]]]:
    """Each name that the node defines, with the nodes that calling that name would reach."""
    if isinstance(node, _Definition):
        yield node.name, _references(node)
    elif isinstance(node, ast.alias) and node.asname:
        yield node.asname, [node]
    elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
        # `make = partial(tc.Inequality, ...)` is a helper, and `claim = tc.Inequality(...)` is not.
        parts = list(ast.walk(node.value))
        deferred = any(isinstance(part, ast.Lambda) for part in parts)
        called = [] if deferred else [part.func for part in parts if isinstance(part, ast.Call)]
        uses = list(set(_references(node.value)).difference(called))
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            yield from ((name.id, uses) for name in ast.walk(target) if isinstance(name, ast.Name))


def _references(node: ast.AST) -> list[ast.AST]:
    return [part for part in ast.walk(node) if isinstance(part, ast.Name | ast.Attribute)]


def _executed(tree: ast.AST | None) -> Iterator[ast.AST]:
    """The nodes that run on import: not those in functions or under `if __name__ == ...`."""
    stack = [tree] if tree else []
    while stack:
        node = stack.pop()
        if isinstance(node, _Definition):
            stack += node.decorator_list
        elif not (
            isinstance(node, ast.Import | ast.ImportFrom)
            or (isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'")
        ):
            yield node
            stack += ast.iter_child_nodes(node)


def _reaches_theorycheck(file: Path) -> bool:
    return any(b"theorycheck" in _read(other) for other in _closure(file))


def _closure(file: Path) -> Iterator[Path]:
    """The file and the modules near it that it imports, directly or not."""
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
    with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings(action="ignore"):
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
