"""What an audit will check and where its report will go: settled before the long run begins."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ... import report
from ...errors import InputError
from ...expr.numbers import format_number
from ...report.index import FINDINGS, HTML, MARGINS, SUMMARY, TABLES, Index
from ...results import Audit, Description, Result
from ..checking.stages import require_constants
from ..collecting import Collected, Collection
from ..discovery.files import bundled_folder
from ..discovery.scanning import Scanner
from ..failures import shown
from ..options import DEFAULT_OUT, Options
from . import output, storage

# How many figures a claim has is known only afterwards, so this many names are kept free for them.
_RESERVED_FIGURES = 9


@dataclass(frozen=True)
class Plan:
    """Plain data, which pytest's workers send to their controller.

    `outline` is the audit with a stand-in for each result. `withheld` says why the report must
    not be written, if it must not. `named` is whether the user chose the folder, with
    `out_option`.
    """

    outline: Audit
    folder: str
    named: bool
    withheld: str
    out_option: str

    def ordered(self, results: Iterable[Result]) -> list[Result]:
        """The results in the order of the report."""
        by_id = {result.id: result for result in results}
        return [by_id[claim.id] for claim in self.outline.claims if claim.id in by_id]

    def publish(self, results: Iterable[Result]) -> str:
        """Write the report if it is to be written, and return a line that says what was done."""
        claims = self.ordered(results)
        stopped = len(claims) < len(self.outline.claims) and not self.named
        if why := self.withheld or ("the run stopped early" if stopped else ""):
            return (
                f"No report was written, because {why}. "
                f"Give {self.out_option} DIR for a report of this run."
            )
        checked = {claim.page for claim in claims}
        skipped = {claim.page for claim in self.outline.claims} - checked
        pages = [page for page in self.outline.pages if page.name not in skipped]
        audit = replace(self.outline, pages=pages, claims=claims)
        files = report.render(audit) | {storage.RESULTS: storage.encode(audit)}
        folder = Path(self.folder)

        def confirm() -> None:
            if not self.named and _displaced(self.outline, folder):
                raise _refusal(folder, self.out_option)

        try:
            output.write(folder, files, confirm)
        except InputError as error:
            # The folder changed during the run, which may have taken hours.
            spare = Path(tempfile.mkdtemp(prefix="theorycheck-"))
            output.write(spare, files)
            raise InputError(f"{error} This run's report is in {spare}.") from None
        return f"Report: {shown(folder / SUMMARY)}"


def plan(
    collection: Collection,
    chosen: Sequence[Collected],
    options: Options,
    paths: Sequence[Path],
    out_option: str,
    *,
    incomplete: bool = False,
) -> Plan:
    """Refuse unknown constants and an unusable folder, and decide whether to write a report.

    `paths` are what the user named. A run is `incomplete` if some of its files did not load.
    """
    settings = options.settings
    require_constants([entry.claim for entry in chosen], settings.constants)
    ids = {entry.claim.id for entry in chosen}
    skipped = {entry.page for entry in collection.entries} - {entry.page for entry in chosen}
    outline = Audit(
        seed=settings.seed,
        effort=settings.effort,
        constants={name: format_number(value) for name, value in settings.constants.items()},
        title=collection.title,
        intro=collection.intro,
        pages=[page for page in collection.pages if page.name not in skipped],
        claims=[_stand_in(entry) for entry in collection.entries if entry.claim.id in ids],
    )
    folder = options.out or DEFAULT_OUT
    if options.out:
        withheld = ""
    elif settings.constants:
        withheld = "constants were overridden"
    elif incomplete or len(ids) < len(collection.entries):
        withheld = "only some of the claims were checked"
    elif not (displaced := _displaced(outline, folder)):
        withheld = ""
    elif displaced == "more" or any(path.is_file() for path in paths):
        withheld = f"the one in {folder} covers {displaced} claims"
    else:
        raise _refusal(folder, out_option)
    if not withheld:
        output.reserve(folder, _names(outline))
    return Plan(outline, str(folder.absolute()), options.out is not None, withheld, out_option)


def _stand_in(entry: Collected) -> Result:
    return Result(
        id=entry.claim.id,
        page=entry.page,
        kind=entry.claim.kind,
        statement=Description(text=""),
        verdict="inconclusive",
        evidence="none",
    )


def _names(outline: Audit) -> list[str]:
    index = Index(outline)
    numbers = range(1, _RESERVED_FIGURES + 1)
    return [
        *(SUMMARY, FINDINGS, TABLES, HTML, storage.RESULTS, MARGINS),
        *(index.file(page.name) for page in index.pages),
        *(index.figure(claim.id, number) for claim in outline.claims for number in numbers),
    ]


def _refusal(folder: Path, option: str) -> InputError:
    return InputError(
        f"{shown(folder)} holds the report of other claims, which this run would delete. "
        f"Give {option} DIR to write elsewhere, or {option} {shown(folder)} to replace it."
    )


def _displaced(outline: Audit, folder: Path) -> Literal["more", "other"] | None:
    """Whether the report in the folder covers more than this run does, or other folders."""
    try:
        last = storage.read(folder / storage.RESULTS)
    except InputError:
        return None
    before, now = _files(last), _files(outline)
    lost = any(map(Scanner().defines_claims, before - now))
    scope = os.path.commonpath([file.parent for file in before or now])
    if any(file.is_relative_to(scope) for file in now):
        return "more" if lost else None
    moved = not lost and {c.id for c in last.claims} & {c.id for c in outline.claims}
    return None if moved else "other"


def _files(audit: Audit) -> set[Path]:
    return {
        Path(page.source or bundled_folder() / f"{page.name.replace('.', '/')}.py").resolve()
        for page in audit.pages
    }
