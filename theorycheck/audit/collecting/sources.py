"""What a file states. Only this package knows that such a file is a Python module."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from ...claims.applications import Application
from ...claims.base import Claim
from ...claims.provenance import claims_made, unchecked_in
from ...errors import InputError
from ...results import NotChecked
from ..discovery.scanning import Scanner
from ..failures import import_failure, shown
from .importing import import_file, imported, is_users
from .iterators import would_make_claims


@dataclass(frozen=True)
class Source:
    """The `claims` that a file makes, in order, and by id all that it `knows`.

    A folder has a source too, which heads the report and may give an `order` to its parts.
    """

    title: str
    intro: str
    claims: list[Claim]
    not_checked: list[NotChecked]
    knows: dict[str, Claim]
    order: list[str]

    def find(self, id: str) -> Claim | None:
        """The claim with an id that the file makes, or else one that it imports."""
        return next((claim for claim in self.claims if claim.id == id), self.knows.get(id))


def read(path: Path) -> Source:
    """The source in a file or folder. A mistake in it is raised with its line and remedy."""
    file = path / "__init__.py" if path.is_dir() else path
    try:
        module = import_file(file)
    except (Exception, SystemExit) as error:
        raise import_failure(error, file) from None
    return _source(module, file)


@lru_cache(maxsize=256)
def _source(module: ModuleType, file: Path) -> Source:
    seen: set[int] = set()
    values = [
        (name, item)
        for name, value in vars(module).items()
        if not name.startswith("__")
        for item in _nested([value], seen)
    ]
    for name, item in values:
        if isinstance(item, Iterator) and would_make_claims(item):
            raise InputError(
                f"{shown(file)}:{_line_of(name, file)}: `{name}` holds an iterator whose claims "
                "are never made, and so cannot be checked. Put it in `list(...)`."
            )
    # A lemma that is applied to other terms is a step of a proof, and no new claim.
    held = [
        item for _, item in values if isinstance(item, Claim) and not isinstance(item, Application)
    ]
    unchecked = [item for _, item in values if isinstance(item, NotChecked)]
    title, _, intro = inspect.cleandoc(module.__doc__ or "").partition("\n")
    return Source(
        title=title.strip(),
        intro=intro.strip(),
        claims=_claims(module, held),
        not_checked=list(dict.fromkeys([*unchecked_in(module), *unchecked])),
        knows={claim.id: claim for claim in held},
        order=list(getattr(module, "__all__", ())),
    )


def loaded(sources: Mapping[str, str]) -> dict[str, Claim]:
    """Claims by id, from the source of each."""
    return {id: claim for id, file in sources.items() if (claim := read(Path(file)).find(id))}


def files_needed() -> set[Path]:
    """What another machine needs to read the sources that were read here, and check the claims."""
    scanner = Scanner()
    run = [Path(module.__file__ or "") for module in imported()]
    return {other for file in run if file.is_file() for other in scanner.with_imports(file)}


def _claims(module: ModuleType, held: list[Claim]) -> list[Claim]:
    """Every claim that the module made, kept or not. A kept copy stands for its original."""
    # A claim that was made in a thread or by `exec` has no file of its own.
    kept = [
        claim
        for claim in held
        if claim.location.file == module.__file__ or not Path(claim.location.file).is_file()
    ]
    places = {claim.location for claim in kept}
    dropped = [claim for claim in claims_made(module) if claim.location not in places]
    return sorted(dropped + kept, key=lambda claim: claim.location.line)


def _nested(values: Iterable[object], seen: set[int]) -> Iterator[object]:
    for value in values:
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, set | frozenset):
            claims = [item for item in value if isinstance(item, Claim)]
            yield from _nested(sorted(claims, key=lambda claim: claim.id), seen)
        elif isinstance(value, list | tuple | dict):
            yield from _nested(value.values() if isinstance(value, Mapping) else value, seen)
        elif is_users(value) and hasattr(value, "__dict__") and not isinstance(value, Claim):
            yield from _nested(vars(value).values(), seen)
        else:
            yield value


def _line_of(name: str, file: Path) -> int:
    """The last line that binds a name."""
    return max(
        (
            node.lineno
            for node in ast.walk(ast.parse(file.read_bytes()))
            if (isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store))
            or (isinstance(node, ast.ClassDef) and node.name == name)
        ),
        default=1,
    )
