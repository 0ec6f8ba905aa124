"""The files of a report."""

from __future__ import annotations

from itertools import pairwise
from math import ceil

from ..results import Audit
from .figures.margins import draw_margins
from .figures.panels import draw
from .formulas import PAGE_LIMIT, Dialect, GitHub
from .index import FINDINGS, HTML, MARGINS, SUMMARY, TABLES, Index
from .pages.page import page_text
from .summary.corrections import findings_text
from .summary.page import heading, summary_text
from .summary.tables import tables_text

# Fewer margins than this are taken in at a glance from the table.
_FEWEST_PLOTTED = 8


def render(audit: Audit) -> dict[str, bytes]:
    """The pages, the figures and all of them as HTML, by their paths in the output folder.

    The bytes depend on `audit` alone.
    """
    from .web.document import document
    from .web.formulas import Deferred

    index = Index(audit)
    figures, undrawn = _figures(index)
    plotted = [result for result in index.results if result.margin is not None]
    if len(plotted) >= _FEWEST_PLOTTED:
        figures[MARGINS] = draw_margins(plotted, index)
    # This comes first, since it needs each page in one piece.
    whole = _openings(index, Deferred, with_margins=MARGINS in figures) | {
        index.file(page.name): page_text(page, 1, index, Deferred(), undrawn)
        for page in index.pages
    }
    pages = _pages(index, undrawn)
    texts = _openings(index, GitHub, with_margins=MARGINS in figures) | pages
    texts[SUMMARY] += f" [{HTML}]({HTML}) is the whole report in one file, to print or to send."
    texts[HTML] = document(heading(index)[0], whole, figures)
    return {path: f"{text}\n".encode(errors="replace") for path, text in texts.items()} | figures


def _openings(index: Index, dialect: type[Dialect], *, with_margins: bool) -> dict[str, str]:
    """The pages that are about the whole audit."""
    texts = {
        SUMMARY: summary_text(index, dialect()),
        FINDINGS: findings_text(index, dialect()),
        TABLES: tables_text(index, with_margins=with_margins, with_graph=dialect is GitHub),
    }
    return {path: text for path, text in texts.items() if text}


def _pages(index: Index, undrawn: dict[str, str]) -> dict[str, str]:
    """The pages, each in as many parts as GitHub needs to typeset it. `index` learns of them."""
    while True:
        texts, split = {}, False
        for page in index.pages:
            parts = []
            for part, members in enumerate(index.parts[page.name], 1):
                math = GitHub()
                texts[index.file(page.name, part)] = page_text(page, part, index, math, undrawn)
                count = min(ceil(math.cost / PAGE_LIMIT), len(members)) or 1
                cuts = [len(members) * piece // count for piece in range(count + 1)]
                parts += [members[start:end] for start, end in pairwise(cuts)]
            split |= len(parts) > len(index.parts[page.name])
            index.divide(page.name, parts)
        # A split moves claims, and so changes the links to them on every page.
        if not split:
            return texts


def _figures(index: Index) -> tuple[dict[str, bytes], dict[str, str]]:
    """The claims' figures, and the fault of each that cannot be drawn: it must not cost the run."""
    drawn, undrawn = {}, {}
    for claim in index.audit.claims:
        for number, figure in enumerate(claim.figures, 1):
            path = index.figure(claim.id, number)
            try:
                drawn[path] = draw(figure)
            except (ValueError, TypeError, OverflowError) as error:
                undrawn[path] = str(error)
    return drawn, undrawn
