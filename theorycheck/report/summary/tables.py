"""The page of full tables: every result in every edition, and what qualifies them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...results import Audit, Result
from .. import markdown, survival, wording
from ..index import MARGINS, SUMMARY, TABLES, Index
from ..markdown import text
from ..pages.page import not_checked, overview
from ..proofs import lines_of
from . import comparison
from .graph import flowchart
from .margins import legend

_GROUPS = {"result": "Results", "step": "Proof steps", "repair": "Repairs", "aside": "Asides"}

_MEANINGS = {
    "proved": "True for every size and value, by a proof that was replayed in exact arithmetic.",
    "held": "Attacked and not broken. This is evidence, and not a proof.",
    "held (statistical)": "Samples did not contradict it. This is evidence, and not a proof.",
    "refuted (exact)": "A point meets every hypothesis and breaks the conclusion, checked without "
    "rounding error. It is rational, or is proved to lie in a small box.",
    "refuted (statistical)": "Fresh samples contradict it. There is no exact certificate, and the "
    "chance of a false alarm is at most 1e-9.",
    "inconclusive": "The run could not decide. The claim's page says what to change.",
    "error": "The claim's own code raised an error, or a counterexample contradicts a proof, "
    "which is a fault of theorycheck.",
}


def tables_text(index: Index, *, with_margins: bool, with_graph: bool) -> str:
    """The whole page. `with_margins` says whether the overview figure was drawn."""
    audit = index.audit
    figure = f"![The margin of each result, on a signed logarithmic scale]({MARGINS})"
    listed = index.results or audit.claims
    results = [overview(listed, index), legend(listed), figure * with_margins]
    return markdown.blocks(
        [
            "# All the results",
            f"[Back to the summary]({SUMMARY})",
            _counts(audit.claims),
            surprises(index),
            markdown.section("Results" if index.results else "Claims", results),
            _survivors(index, flowchart(index) if with_graph else ""),
            comparison.section(index),
            not_checked(audit.pages),
            _readings(index),
            _pages(index),
            markdown.section("About this audit", [markdown.paragraphs(audit.intro), *_run(audit)]),
        ]
    )


def _counts(claims: Sequence[Result]) -> str:
    """Verdicts by role. With one role the sentences above have said it all."""
    # One statement may repair two claims, and so have two ids.
    repairs = {c.statement.fingerprint or c.id: c for c in claims if c.role == "repair"}
    claims = [*(claim for claim in claims if claim.role != "repair"), *repairs.values()]
    counts = Counter((claim.role, wording.verdict(claim)) for claim in claims)
    roles = Counter(claim.role for claim in claims)
    verdicts = [label for label in _MEANINGS if any(counts[role, label] for role in roles)]
    rows = [
        [_GROUPS[role], f"{total:,}", *(f"{counts[role, label]:,}" for label in verdicts)]
        for role, total in sorted(roles.items(), key=lambda item: list(_GROUPS).index(item[0]))
    ]
    header = ["", "all", *verdicts]
    return markdown.table(header, rows, range(1, len(header))) if len(rows) > 1 else ""


def surprises(index: Index, most: int | None = None) -> str:
    """The outcomes that are not as recorded, or the first `most` of them."""
    every = [claim for claim in index.audit.claims if not claim.as_recorded]
    claims = every[:most]
    rest = f"[And {len(every) - len(claims):,} more]({TABLES})." * (len(claims) < len(every))
    cells = {
        "Claim": [index.link(claim.id) for claim in claims],
        "What happened": [wording.surprise(claim) for claim in claims],
        "Finding": [text(claim.reason.partition("\n")[0]) for claim in claims],
        "Check the statement": [text(wording.misreading(claim)) for claim in claims],
    }
    return markdown.section("⚠️ Not as recorded", [markdown.columns(cells), rest])


def _survivors(index: Index, graph: str) -> str:
    """Without any steps or errata, this would only repeat the table of results."""
    if not any(lines_of(result) or result.uses or result.erratum for result in index.results):
        return ""
    lead = (
        "A result's steps are its lines and the claims that it uses, at any depth. A false step "
        "leaves a gap in the proof; it does not make the result false. Steps that all pass are "
        "no proof either, unless the result follows from them."
    )
    return markdown.section("What survives", [lead, graph, survival.tables(index)])


def _readings(index: Index) -> str:
    users: dict[tuple[str, str], dict[str, None]] = {}
    for claim in index.audit.claims:
        for region in claim.statement.hypotheses:
            if region.note:
                users.setdefault((region.name, region.note), {})[claim.id] = None
    rows = [
        [text(name), text(note), f"{len(ids):,}, such as {index.link(next(iter(ids)))}"]
        for (name, note), ids in users.items()
    ]
    table = markdown.table(["Hypotheses", "Reading", "Claims"], rows)
    return markdown.section("How the hypotheses are read", [table])


def _pages(index: Index) -> str:
    rows = [[index.page_link(p), wording.tally(index.on_page[p.name])] for p in index.pages]
    return markdown.section("Pages", [markdown.table(["Page", "Verdicts"], rows)])


def _run(audit: Audit) -> list[str]:
    used = set(map(wording.verdict, audit.claims))
    rows = [[label, meaning] for label, meaning in _MEANINGS.items() if label in used]
    return [
        markdown.table(["Verdict", "Meaning"], rows),
        "A claim passes when it is proved or held. The errata, with their severities and "
        "readings, are the auditor's judgement. No checker reads them.",
    ]
