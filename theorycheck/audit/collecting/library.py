"""Finding the claims that a proof names by their ids alone."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import takewhile
from pathlib import Path

from ...claims.base import Claim
from ...claims.provenance import latest
from ...errors import InputError
from ..discovery.files import claim_files, located
from ..discovery.scanning import Scanner
from ..failures import place
from .importing import import_file

Finder = Callable[[str, Claim], Claim | None]
"""The claim with an id, for the claim that names it."""


def library(claim: Claim, find: Finder) -> dict[str, Claim]:
    """The claims that the proof of this one reaches by id. An id that is not found is left out."""
    found: dict[str, Claim] = {}
    cites: dict[Claim, list[Claim]] = {}
    waiting = [claim]
    while waiting:
        if (current := waiting.pop()) not in cites:
            for id in current.cited:
                if isinstance(id, str) and id not in found and (lemma := find(id, current)):
                    found[id] = lemma
            lemmas = (found.get(c) if isinstance(c, str) else c for c in current.cited)
            cites[current] = [lemma for lemma in lemmas if lemma]
            waiting += cites[current]
    refuse_cycles(cites)
    return found


def refuse_cycles(cites: dict[Claim, list[Claim]]) -> None:
    """Refuse claims whose proofs rely on one another."""
    try:
        TopologicalSorter(cites).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        raise InputError(
            f"{place(cycle[0].location)}: There is a cycle in `uses`: "
            f"{' uses '.join(claim.id for claim in cycle)}. "
            "A proof cannot rely on itself; remove one of these links."
        ) from None


def already_made(id: str, user: Claim) -> Claim | None:
    """A finder for outside an audit: among the claims in this process, or in the user's package."""
    home = Path(user.location.file)
    if not latest(id, user.location.file) and home.with_name("__init__.py").is_file():
        for file in neighbours(home, id):
            with suppress(Exception, SystemExit):  # Its own audit will report the fault.
                import_file(file)
    return latest(id, user.location.file)


def neighbours(file: Path, id: str) -> Iterator[Path]:
    """The other files of claims that spell an id, in the package of `file`, or else its folder."""
    file = located(file)
    package = [*takewhile(lambda folder: (folder / "__init__.py").is_file(), file.parents)]
    beside = filter(Scanner().defines_claims, sorted(file.parent.glob("*.py")))
    for other in claim_files(package[-1:]) if package else beside:
        if other != file and any(f"{q}{id}{q}".encode() in other.read_bytes() for q in "'\""):
            yield other
