"""Running users' modules without putting their folders on `sys.path`.

Each folder becomes a package with a private name, and its modules get an `__import__` that knows
their siblings. So a `random.py` cannot shadow anything, and two folders can each have a `setting`.
"""

from __future__ import annotations

import builtins
import hashlib
import os
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from .discovery import BUNDLED, provides

_PREFIX = "_theorycheck_folder_"


def import_file(file: Path) -> ModuleType:
    """The module in a file, which runs the first time that it is asked for."""
    package = _package(file.parent)
    if file.stem == "__init__":
        return package
    # A file name may hold dots, which a module name may not.
    stem = file.stem.replace(".", "-dot-")
    if (name := f"{package.__name__}.{stem}") not in sys.modules:
        setattr(package, stem, _execute(name, file))
    return sys.modules[name]


def is_users(module: str) -> bool:
    """Whether the module of this name holds claims or their setting, as opposed to the engine."""
    return module.startswith((_PREFIX, BUNDLED))


def imported_files() -> set[Path]:
    """The files of users' modules that have been run."""
    files = [getattr(sys.modules[name], "__file__", None) for name in _names()]
    return {Path(file) for file in files if file}


def forget() -> None:
    """Make users' modules run afresh, as their files may have changed."""
    for name in _names():
        del sys.modules[name]
    invalidate_caches()


def _names() -> list[str]:
    return [name for name in list(sys.modules) if name.startswith(_PREFIX)]


def _package(folder: Path) -> ModuleType:
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)
    name = _PREFIX + hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
    if name not in sys.modules and (folder / "__init__.py").is_file():
        _execute(name, folder / "__init__.py")
    elif name not in sys.modules:
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [str(folder)]
    return sys.modules[name]


def _execute(name: str, file: Path) -> ModuleType:
    loader = _Loader(name, str(file))
    spec = spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    sys.modules[name] = module = module_from_spec(spec)
    try:
        loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        # Cached bytecode misses an edit that keeps the file's size within the same second.
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        hook = partial(_import, Path(self.path))
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": hook}
        super().exec_module(module)


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(_PREFIX) else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


def _import(
    file: Path,
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    """`__import__` for the code in `file`: siblings, installed modules, then folders above."""

    def within(folder: Path, name: str) -> ModuleType:
        package = _package(folder).__name__
        try:
            return builtins.__import__(name, {"__package__": package}, None, fromlist or (), 1)
        except ModuleNotFoundError as error:
            error.msg = error.msg.replace(package, folder.name)
            raise

    if level:
        return within(file.parents[level - 1], name)
    top, _, rest = name.partition(".")
    if top == "theorycheck" or top in sys.stdlib_module_names:
        return builtins.__import__(name, globals, locals, fromlist or ())
    if top != file.stem and provides(file.parent, top):
        return within(file.parent, name)
    if top == file.parent.name and (not rest or provides(file.parent, rest.partition(".")[0])):
        module = within(file.parent, rest)
        return module if fromlist else _package(file.parent)
    try:
        import_module(top)
    except ModuleNotFoundError:
        for folder in file.parents[1:]:
            if provides(folder, top):
                return within(folder, name)
        raise
    return builtins.__import__(name, globals, locals, fromlist or ())
