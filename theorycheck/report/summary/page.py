"""The first page of a report: the source, the verdict, the findings and the margins."""

from __future__ import annotations

import re

from ...results import Audit
from .. import markdown, wording
from ..formulas import Dialect
from ..index import TABLES, Index
from ..markdown import text
from . import bottom_line, corrections, margins
from .editions import Editions
from .tables import surprises

LONGEST = 120
"""In lines. Every part but the findings has a limit of its own, and they take what is left."""
_MOST_SURPRISES = _MOST_UNCHECKED = 5


def summary_text(index: Index, math: Dialect) -> str:
    """The whole summary."""
    audit = index.audit
    subjects = index.results or audit.claims
    subjects = [*filter(Editions(index).is_current, subjects)] or subjects
    title, intro = heading(index)
    opening = [
        f"# {text(title)}",
        text(re.split(r"\n\s*\n", intro)[0]),
        _overrides(audit),
        bottom_line.main_results(index),
        bottom_line.counts(subjects, index),
        surprises(index, _MOST_SURPRISES),
    ]
    closing = [
        margins.section(subjects, index),
        _unchecked(audit),
        f"Seed {audit.seed}, {audit.effort} effort. "
        f"[All the results]({TABLES}) has the full tables, and what each verdict means.",
    ]
    room = LONGEST - len(markdown.blocks([*opening, *closing]).splitlines()) - 1
    return markdown.blocks([*opening, corrections.section(index, math, room), *closing])


def heading(index: Index) -> tuple[str, str]:
    """The title and the introduction: those of the folder, or else of its only page."""
    audit, pages = index.audit, index.pages
    if not audit.title and len(pages) == 1 and pages[0].title != pages[0].name:
        return pages[0].title, pages[0].intro
    return audit.title or "Audit report", audit.intro


def _overrides(audit: Audit) -> str:
    changed = wording.listed([text(f"{name} = {value}") for name, value in audit.constants.items()])
    return changed and f"> ⚠️ These verdicts are for {changed}, not for the constants as written."


def _unchecked(audit: Audit) -> str:
    items = [text(item.statement) for page in audit.pages for item in page.not_checked]
    if (rest := len(items) - _MOST_UNCHECKED) > 0:
        items[_MOST_UNCHECKED:] = [f"[And {rest:,} more]({TABLES})."]
    return markdown.section("Not checked", [markdown.bullets(items)])
