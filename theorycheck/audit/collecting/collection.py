"""Gathering the claims of some files into pages, and refusing sets that make no sense."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache, partial
from pathlib import Path

from ...claims.base import Claim
from ...errors import InputError
from ...results import NotChecked, Page
from ..discovery.files import bundled_folder, claim_files, natural
from ..failures import place, suggestion
from .importing import forget
from .library import library, neighbours, refuse_cycles
from .sources import Source, read


@dataclass(frozen=True)
class Collected:
    """A claim, with its page and the `source` from which a worker can load it again."""

    claim: Claim
    source: str
    page: str
    lemmas: dict[str, str] = field(default_factory=dict)
    """The source of each claim that its proof reaches by id."""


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
            f"There are no claims in {', '.join(map(str, paths))}. Make one at the top level "
            "of a module, as in `bound = tc.Inequality(...)`; `theorycheck init` writes an example."
        )
    return collection


def gather(files: Iterable[Path], *, whole: bool) -> Collection:
    """The claims in the files. If they are `whole` folders, every id they mention must exist."""
    sources = {file: read(file) for file in sorted(set(files), key=natural)}
    paged = [file for file, source in sources.items() if source.claims or source.not_checked]
    if not paged:
        return Collection("", "", [], [])
    top = Path(os.path.commonpath([file.parent for file in paged]))
    bundled = _is_bundled(top)
    pages: list[Page] = []
    entries: dict[Claim, Collected] = {}
    listed: set[NotChecked] = set()
    for file in sorted(paged, key=lambda file: _position(file, top)):
        source = sources[file]
        unchecked = [item for item in source.not_checked if item not in listed]
        listed.update(unchecked)
        name = ".".join(file.relative_to(top).with_suffix("").parts).removesuffix(".__init__")
        page = Page(
            name=name,
            title=source.title or name,
            intro=source.intro,
            source="" if bundled else Path(os.path.relpath(file)).as_posix(),
            not_checked=unchecked,
        )
        if unchecked or source.claims:
            pages.append(page)
        for claim in source.claims:
            entries.setdefault(claim, Collected(claim, str(file), name))
    claims = list(entries)
    _refuse_duplicates(claims)
    by_id = {claim.id: claim for claim in claims}
    refuse_cycles({claim: [by_id[id] for id in claim.uses if id in by_id] for claim in claims})
    if whole:
        known = {claim.id for claim in claims}.union(*(source.knows for source in sources.values()))
        _refuse_unknown(claims, known)
    folder = read(top)
    return Collection(folder.title, folder.intro, pages, _with_lemmas(entries.values(), sources))


def _with_lemmas(entries: Iterable[Collected], sources: Mapping[Path, Source]) -> list[Collected]:
    """The entries with their lemmas, which may be in files that the audit does not cover."""
    homes = {id: file for file, source in sources.items() for id in source.knows}
    homes |= {claim.id: file for file, source in sources.items() for claim in source.claims}
    near = cache(lambda file, id: next(filter(partial(_states, id), neighbours(file, id)), None))

    def find(id: str, user: Claim) -> Claim | None:
        file = Path(user.location.file)
        home = homes.get(id) or (near(file, id) if file.is_file() else None)
        return read(homes.setdefault(id, home)).find(id) if home else None

    return [
        replace(entry, lemmas={id: str(homes[id]) for id in library(entry.claim, find)})
        for entry in entries
    ]


def _states(id: str, file: Path) -> bool:
    with suppress(InputError):  # The file's own audit will report the fault.
        return read(file).find(id) is not None
    return False


def _position(file: Path, top: Path) -> list[object]:
    """A sort key. What a folder puts in order comes first, and the rest in natural order."""
    key: list[object] = []
    for part in file.relative_to(top).with_suffix("").parts:
        listed = ["__init__", *read(top).order, part]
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


def _refuse_duplicates(claims: list[Claim]) -> None:
    first: dict[str, Claim] = {}
    for claim in claims:
        if first.setdefault(claim.id, claim) is not claim:
            here, there = place(claim.location), place(first[claim.id].location)
            why = "this line repeats it" if here == there else f"the claim at {there} has it too"
            raise InputError(f"{here}: Duplicate id {claim.id!r}: {why}. Rename one of them.")


def _refuse_unknown(claims: list[Claim], known: set[str]) -> None:
    for claim in claims:
        named: list[str | None] = [id for id in claim.cited if isinstance(id, str)]
        mentions = {"uses": named, "repairs": [claim.repairs], "revises": [claim.revises]}
        for keyword, ids in mentions.items():
            for id in ids:
                if id is not None and id not in known:
                    raise InputError(
                        f"{place(claim.location)}: Claim {claim.id} {keyword} {id!r}, and no claim "
                        f"has that id.{suggestion(id, known)} Correct the id, or add the claim."
                    )
