"""The files of a report."""

from __future__ import annotations

from ..results import Audit
from .index import MARGINS, SUMMARY, Index
from .pages import page_text
from .summary import summary_text

# Fewer margins than this are taken in at a glance from the table.
_FEWEST_PLOTTED = 8


def render(audit: Audit) -> dict[str, bytes]:
    """The summary, the pages and the figures, by their paths in the output folder.

    The bytes depend on `audit` alone. Matplotlib is loaded only if there is something to draw.
    """
    index = Index(audit)
    figures, undrawn = _figures(index)
    plotted = [result for result in index.results if result.margin is not None]
    if len(plotted) >= _FEWEST_PLOTTED:
        from .margins import draw_margins

        figures[MARGINS] = draw_margins(plotted, index)
    texts = {SUMMARY: summary_text(index, with_margins=MARGINS in figures)}
    texts |= {index.file(page.name): page_text(page, index, undrawn) for page in index.pages}
    return {path: f"{text}\n".encode(errors="replace") for path, text in texts.items()} | figures


def _figures(index: Index) -> tuple[dict[str, bytes], dict[str, str]]:
    """The claims' figures, and the fault of each that cannot be drawn: it must not cost the run."""
    drawn, undrawn = {}, {}
    for claim in index.audit.claims:
        for number, figure in enumerate(claim.figures, 1):
            from .figures import draw

            path = index.figure(claim.id, number)
            try:
                drawn[path] = draw(figure)
            except (ValueError, TypeError, OverflowError) as error:
                undrawn[path] = str(error)
    return drawn, undrawn
