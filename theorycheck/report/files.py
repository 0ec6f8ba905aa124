"""The files of a report."""

from __future__ import annotations

from ..results import Audit
from . import claims, markdown
from .index import SUMMARY, Index
from .markdown import GITHUB
from .setting import Setting


def render(audit: Audit) -> dict[str, bytes]:
    """The summary and the pages, by their paths in the output folder."""
    index = Index(audit)
    rows = [[index.link(claim.id), claims.outcome(claim)] for claim in audit.claims]
    files = {SUMMARY: markdown.table(["Claim", "Outcome"], rows)}
    for page in index.pages:
        files[index.file(page.name)] = markdown.blocks(
            part
            for claim in index.on_page[page.name]
            for part in (
                claims.status(claim),
                *claims.statement(claim, Setting([]), GITHUB),
                *claims.finding(claim, GITHUB),
            )
        )
    return {path: f"{content}\n".encode() for path, content in files.items()}
