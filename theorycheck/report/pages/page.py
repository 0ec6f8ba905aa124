"""The page of one module."""

from __future__ import annotations

import glob
import shlex
from collections.abc import Iterator, Mapping, Sequence

from ...results import Audit, Page, Result
from .. import markdown, survival, wording
from ..formulas import Dialect
from ..index import SUMMARY, Index
from ..markdown import text
from . import claims
from .preamble import Preamble
from .reasoning import argument

_ROLES = {"result": "result", "step": "proof step", "repair": "repair", "aside": "aside"}


def page_text(
    page: Page, part: int, index: Index, math: Dialect, undrawn: Mapping[str, str]
) -> str:
    """One part of a page, from 1. `undrawn` gives the reason for each figure that has no file."""
    members = index.parts[page.name][part - 1]
    preamble = Preamble(members)
    parts = [f"# {text(page.title or page.name)}", _navigation(page, part, index)]
    if part == 1:
        whole = overview(index.on_page[page.name], index)
        parts += [markdown.paragraphs(page.intro), whole, not_checked([page])]
    parts += preamble.sections(math)
    for claim in members:
        parts += [
            f'<a id="{index.anchor(claim.id)}"></a>',
            f"## {text(claim.id)}",
            claims.status(claim),
            *claims.statement(claim, preamble, math),
            *claims.finding(claim, math),
            *argument(claim, math, index.link),
            *_relatives(claim, index, math),
            *(claims.measurements(table, math) for table in claim.tables),
            *_figures(claim, index, undrawn),
            _reproduction(claim, page, index.audit),
        ]
    return markdown.blocks(parts)


def overview(members: Sequence[Result], index: Index) -> str:
    """A row for each claim. Columns that would say nothing are left out."""

    def repairs(claim: Result) -> str:
        return ", ".join(index.link(r.id, wording.verdict(r)) for r in index.repairs[claim.id])

    mixed = any(claim.role != "result" for claim in members)
    cells = {
        "Claim": [index.link(claim.id) for claim in members],
        "Role": [_ROLES[claim.role] if mixed else "" for claim in members],
        "Outcome": [claims.outcome(claim) for claim in members],
        "Verdict": [wording.verdict(claim) for claim in members],
        "Margin": [wording.margin(claim.margin) for claim in members],
        "Repair": [repairs(claim) for claim in members],
        "Restriction": [text(claim.restriction or "") for claim in members],
    }
    return markdown.columns(cells, right=["Margin"])


def not_checked(pages: Sequence[Page]) -> str:
    """The statements of `pages` that have no verdict, with the reasons."""
    rows = [[text(item.statement), text(item.reason)] for p in pages for item in p.not_checked]
    return markdown.section("Not checked", [markdown.table(["Statement", "Why not"], rows)])


def command(claim: Result, page: Page, audit: Audit) -> str:
    """The shell command that checks this claim alone, as the audit did."""
    words = ["theorycheck", "audit"]
    if page.source:
        words.append(f"./{page.source}" if page.source.startswith("-") else page.source)
    pattern = glob.escape(claim.id)
    words += [f"--select={pattern}"] if pattern.startswith("-") else ["--select", pattern]
    words += ["--seed", str(audit.seed), "--effort", audit.effort]
    # The command refuses a constant that its claims do not have.
    for name, value in audit.constants.items():
        if name in claim.statement.constants:
            words += ["--set", f"{name}={value}"]
    return shlex.join(words)


def _navigation(page: Page, part: int, index: Index) -> str:
    count = len(index.parts[page.name])
    links = [
        f"**Part {other}**" if other == part else f"[Part {other}]({index.file(page.name, other)})"
        for other in range(1, count + 1)
    ]
    return " · ".join([f"[Back to the summary]({SUMMARY})", *(links if count > 1 else [])])


def _with_verdicts(related: Sequence[Result], index: Index) -> str:
    return ", ".join(f"{index.link(claim.id)}: {wording.verdict(claim)}" for claim in related)


def _relatives(claim: Result, index: Index, math: Dialect) -> Iterator[str]:
    """Its repairs in full, and links to the other claims that bear on it."""
    for repair in index.repairs[claim.id]:
        same = repair.statement.hypotheses == claim.statement.hypotheses
        differences = "" if same else " Its hypotheses are different."
        yield f"**Repair.** {_with_verdicts([repair], index)}.{differences}"
        yield from claims.conclusions(repair, math)
        new = [d for d in repair.statement.definitions if d not in claim.statement.definitions]
        yield f"Here {'; '.join(map(math.inline, new))}." if new else ""
    relations = {
        "Repairs": index.link(claim.repairs) if claim.repairs else "",
        "Revises": index.link(claim.revises) if claim.revises else "",
        "Revised by": _with_verdicts(index.revisions[claim.id], index),
        "Uses": index.links(claim.uses),
        "Its proof reaches": survival.faults(claim, index, most=6),
    }
    yield markdown.bullets(f"{verb} {links}" for verb, links in relations.items() if links)


def _figures(claim: Result, index: Index, undrawn: Mapping[str, str]) -> Iterator[str]:
    for number, figure in enumerate(claim.figures, 1):
        path = index.figure(claim.id, number)
        yield claims.caption(figure.title)
        if path in undrawn:
            yield f"⚠️ This figure could not be drawn: {text(undrawn[path])}"
        else:
            yield f"![Figure {number} of this claim]({path})"
        yield markdown.paragraphs(figure.caption)


def _reproduction(claim: Result, page: Page, audit: Audit) -> str:
    work = claims.work(claim)
    body = markdown.blocks([work, markdown.fenced("sh", command(claim, page, audit))])
    label = "What was tried, and how to reproduce it" if work else "How to reproduce it"
    return markdown.folded(label, body)
