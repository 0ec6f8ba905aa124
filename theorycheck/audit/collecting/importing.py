"""Running users' modules without putting their folders on `sys.path`.

A module is known by its path, so it runs once however an import spells it. A `random.py` cannot
shadow anything, and two folders can each have a `setting`.
"""

from __future__ import annotations

import builtins
import hashlib
import os
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from ...claims.provenance import claims_made
from ..discovery.files import provides
from ..failures import USERS


def import_file(file: Path) -> ModuleType:
    """The module in a file, which runs the first time that it is asked for."""
    name = USERS + hashlib.sha256(os.fsencode(file.parent)).hexdigest()[:16]
    is_package = file.stem == "__init__"
    if not is_package:
        import_file(file.with_name("__init__.py"))
        name += "." + file.stem.replace(".", "-dot-")
    if name not in sys.modules:
        module = module_from_spec(ModuleSpec(name, None))
        module.__file__ = str(file)
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": partial(_import, file)}
        if is_package:
            module.__path__, module.__package__ = [str(file.parent)], name
        # Cached bytecode would miss an edit that keeps the file's size within the same second.
        text = b"" if is_package and not file.is_file() else file.read_bytes()
        sys.modules[name] = module
        claims_made(module)  # Starts the record.
        try:
            exec(compile(text, file, "exec", dont_inherit=True), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def imported() -> list[ModuleType]:
    """The modules of users that have been run."""
    return [module for name, module in list(sys.modules.items()) if name.startswith(USERS)]


def is_users(value: object) -> bool:
    """Whether a function, a class or an object's class was defined in a user's module."""
    return str(getattr(value, "__module__", "")).startswith(USERS)


def forget() -> None:
    """Make users' modules run afresh, as their files may have changed."""
    for module in imported():
        del sys.modules[module.__name__]


def _import(
    file: Path,
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    """`__import__` for the code in `file`."""
    parts = name.split(".") if name else []
    folder = file.parents[level - 1] if level else _home(file, parts)
    if folder is None:
        return builtins.__import__(name, globals, locals, fromlist or ())
    chain = [import_file(folder / "__init__.py")] if level else []
    for part in parts:
        chain.append(_submodule(folder, part, chain[-1] if chain else None))
        folder /= part
    wanted = getattr(chain[-1], "__all__", ()) if fromlist and "*" in fromlist else fromlist
    for part in wanted or ():
        if not hasattr(chain[-1], part) and provides(folder, part):
            _submodule(folder, part, chain[-1])
    return chain[-1] if fromlist else chain[0]


def _home(file: Path, parts: list[str]) -> Path | None:
    """Where an absolute import starts: among siblings, installed modules, then folders above."""
    top = parts[0]
    if top == "theorycheck" or top in sys.stdlib_module_names:
        return None
    if top != file.stem and provides(file.parent, top):
        return file.parent
    for folder in file.parents:
        if folder.name == top and (len(parts) == 1 or provides(folder, parts[1])):
            return folder.parent
    if top in sys.modules or find_spec(top):
        return None
    return next((folder for folder in file.parents[1:] if provides(folder, top)), None)


def _submodule(folder: Path, name: str, package: ModuleType | None) -> ModuleType:
    if not provides(folder, name):
        raise ModuleNotFoundError(f"No module named '{folder.name}.{name}'")
    file, init = folder / f"{name}.py", folder / name / "__init__.py"
    module = import_file(file if file.is_file() and not init.is_file() else init)
    if package:
        vars(package).setdefault(name, module)
    return module
