"""Gathering the claims of some files into pages, and refusing sets that make no sense."""

from __future__ import annotations

import inspect
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from types import ModuleType
from typing import Any

from ...claims.base import Claim
from ...errors import InputError
from ...results import NotChecked, Page
from ..discovery.files import bundled_folder, claim_files, natural
from ..failures import import_failure, place, suggestion
from .importing import forget, import_file


@dataclass(frozen=True)
class Collected:
    """A claim, with its page and the `source` from which a worker can load it again."""

    claim: Claim
    source: str
    page: str


@dataclass(frozen=True)
class Collection:
    """The claims of some files, in the order of the report."""

    title: str
    intro: str
    pages: list[Page]
    entries: list[Collected]

    def find(self, id: str) -> Claim:
        """The claim with this id."""
        claims = {entry.claim.id: entry.claim for entry in self.entries}
        if id not in claims:
            raise InputError(
                f"No claim has the id {id!r}.{suggestion(id, claims)} "
                "`theorycheck list` shows the ids."
            )
        return claims[id]

    def matching(self, globs: Sequence[str]) -> list[Collected]:
        """The entries whose id matches one of the patterns; all of them if there is none."""
        ids = [entry.claim.id for entry in self.entries]
        chosen = set() if globs else set(ids)
        for glob in globs:
            # An id such as `bound[2]` selects itself, though it reads as a pattern too.
            matches = [glob] if glob in ids else [id for id in ids if fnmatchcase(id, glob)]
            if not matches:
                raise InputError(
                    f"No claim's id matches {glob!r}.{suggestion(glob, ids)} "
                    "`theorycheck list` shows the ids, and `*` stands for any text."
                )
            chosen.update(matches)
        return [entry for entry in self.entries if entry.claim.id in chosen]


def collect(paths: Sequence[Path]) -> Collection:
    """The claims in some files and folders; with no path, those of the bundled paper."""
    forget()
    paths = paths or [bundled_folder()]
    collection = gather(claim_files(paths), whole=all(path.is_dir() for path in paths))
    if not collection.entries:
        raise InputError(
            f"There are no claims in {', '.join(map(str, paths))}. Assign one to a module-level "
            "name, as in `bound = tc.Inequality(...)`; `theorycheck init` writes an example."
        )
    return collection


def gather(files: Iterable[Path], *, whole: bool) -> Collection:
    """The claims in the files. If they are `whole` folders, every id they mention must exist."""
    modules = {file: load(file) for file in sorted(set(files), key=natural)}
    paged = {
        file: module
        for file, module in modules.items()
        if claims_of(module) or _members(module, NotChecked)
    }
    if not paged:
        return Collection("", "", [], [])
    top = Path(os.path.commonpath([file.parent for file in paged]))
    pages, entries = [], []
    listed: set[NotChecked] = set()
    bundled = _is_bundled(top)
    for file in sorted(paged, key=lambda file: _position(file, top)):
        module = paged[file]
        name = ".".join(file.relative_to(top).with_suffix("").parts).removesuffix(".__init__")
        title, intro = _heading(module)
        unchecked = [item for item in _members(module, NotChecked) if item not in listed]
        listed.update(unchecked)
        source = "" if bundled else Path(os.path.relpath(file)).as_posix()
        page = Page(name=name, title=title or name, intro=intro, source=source)
        if unchecked or claims_of(module):
            pages.append(replace(page, not_checked=unchecked))
        entries += [Collected(claim, str(file), name) for claim in claims_of(module)]
    claims = [entry.claim for entry in entries]
    _refuse_duplicates(claims)
    _refuse_cycles(claims)
    if whole:
        _refuse_unknown(claims, {c.id for m in modules.values() for c in _members(m, Claim)})
    title, intro = _heading(load(top / "__init__.py"))
    return Collection(title, intro, pages, entries)


def load(file: Path) -> ModuleType:
    """The module in a file. A mistake in it is raised with its file, line and remedy."""
    try:
        return import_file(file)
    except (Exception, SystemExit) as error:
        raise import_failure(error, file) from None


def claims_of(module: ModuleType) -> list[Claim]:
    """The claims that a module made, in order. Those that it imported belong to their maker."""
    made = [claim for claim in _members(module, Claim) if claim.location.file == module.__file__]
    return sorted(made, key=lambda claim: claim.location.line)


def _members(module: ModuleType, kind: type) -> list[Any]:
    values = [value for name, value in vars(module).items() if not name.startswith("__")]
    return [item for item in _nested(values, set()) if isinstance(item, kind)]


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
        else:
            yield value


def _position(file: Path, top: Path) -> list[object]:
    """A sort key. What a package lists in `__all__` comes first, and the rest in natural order."""
    key: list[object] = []
    for part in file.relative_to(top).with_suffix("").parts:
        listed = ["__init__", *getattr(load(top / "__init__.py"), "__all__", ()), part]
        key.append((listed.index(part), natural(Path(f"{part}.py"))))
        top /= part
    return key


def _is_bundled(folder: Path) -> bool:
    """Whether the folder is the bundled paper or a part of it, or that of an unedited copy."""

    def contents(top: Path) -> dict[Path, bytes]:
        return {file.relative_to(top): file.read_bytes() for file in top.rglob("*.py")}

    paper = contents(bundled_folder())
    inits = [top / "__init__.py" for top in (folder, *folder.parents)]
    return any(
        init.read_bytes() == paper[Path(init.name)] and contents(init.parent) == paper
        for init in inits
        if init.is_file()
    )


def _heading(module: ModuleType) -> tuple[str, str]:
    title, _, intro = inspect.cleandoc(module.__doc__ or "").partition("\n")
    return title.strip(), intro.strip()


def _refuse_duplicates(claims: list[Claim]) -> None:
    first: dict[str, Claim] = {}
    for claim in claims:
        if first.setdefault(claim.id, claim) is not claim:
            raise InputError(
                f"{place(claim.location)}: Duplicate id {claim.id!r}: the claim at "
                f"{place(first[claim.id].location)} has it too. Rename one of them."
            )


def _refuse_cycles(claims: list[Claim]) -> None:
    try:
        TopologicalSorter({claim.id: claim.uses for claim in claims}).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        start = next(claim for claim in claims if claim.id == cycle[0])
        raise InputError(
            f"{place(start.location)}: There is a cycle in `uses`: {' uses '.join(cycle)}. "
            "A proof cannot rely on itself; remove one of these links."
        ) from None


def _refuse_unknown(claims: list[Claim], known: set[str]) -> None:
    for claim in claims:
        mentions = {"uses": claim.uses, "repairs": [claim.repairs], "revises": [claim.revises]}
        for keyword, ids in mentions.items():
            for id in ids:
                if id is not None and id not in known:
                    raise InputError(
                        f"{place(claim.location)}: Claim {claim.id} {keyword} {id!r}, and no claim "
                        f"has that id.{suggestion(id, known)} Correct the id, or add the claim."
                    )
