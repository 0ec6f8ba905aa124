"""The first page of a report: the bottom line, then the results, then what qualifies them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...results import Audit, Result
from .. import markdown, survival, wording
from ..index import MARGINS, Index
from ..markdown import text
from ..pages.page import not_checked, overview
from ..proofs import lines_of
from . import editions
from .bottom_line import bottom_line
from .graph import flowchart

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

_MARGIN = (
    "The margin is the worst relative slack seen, (right − left) / max(|left|, |right|). "
    "It is negative where a claim is violated, and 0 where it is tight."
)
_SAMPLED_MARGIN = (
    " For a statistical verdict it is an estimate, and for a rate it compares growth, not values."
)


def summary_text(index: Index, *, with_margins: bool) -> str:
    """The whole summary. `with_margins` says whether the overview figure was drawn."""
    audit = index.audit
    figure = f"![The margin of each result, on a signed logarithmic scale]({MARGINS})"
    listed = index.results or audit.claims
    sampled = any(claim.evidence == "statistical" for claim in listed)
    legend = text(_MARGIN + _SAMPLED_MARGIN * sampled)
    results = [overview(listed, index), legend, figure * with_margins]
    return markdown.blocks(
        [
            f"# {text(audit.title or 'Audit report')}",
            _overrides(audit),
            bottom_line(index),
            _counts(audit.claims),
            _surprises(index),
            markdown.section("Results" if index.results else "Claims", results),
            _survivors(index),
            editions.section(index),
            not_checked(audit.pages),
            _readings(index),
            _pages(index),
            markdown.section("About this audit", [markdown.paragraphs(audit.intro), *_run(audit)]),
        ]
    )


def _overrides(audit: Audit) -> str:
    changed = wording.listed([text(f"{name} = {value}") for name, value in audit.constants.items()])
    return changed and f"> ⚠️ These verdicts are for {changed}, not for the constants as written."


def _counts(claims: Sequence[Result]) -> str:
    """Verdicts by role. With one role the sentences above have said it all."""
    counts = Counter((claim.role, wording.verdict(claim)) for claim in claims)
    roles = Counter(claim.role for claim in claims)
    verdicts = [label for label in _MEANINGS if any(counts[role, label] for role in roles)]
    rows = [
        [_GROUPS[role], f"{total:,}", *(f"{counts[role, label]:,}" for label in verdicts)]
        for role, total in sorted(roles.items(), key=lambda item: list(_GROUPS).index(item[0]))
    ]
    header = ["", "all", *verdicts]
    return markdown.table(header, rows, range(1, len(header))) if len(rows) > 1 else ""


def _surprises(index: Index) -> str:
    claims = [claim for claim in index.audit.claims if not claim.as_recorded]
    cells = {
        "Claim": [index.link(claim.id) for claim in claims],
        "What happened": [wording.surprise(claim) for claim in claims],
        "Finding": [text(claim.reason.partition("\n")[0]) for claim in claims],
        "Check the statement": [text(wording.misreading(claim)) for claim in claims],
    }
    return markdown.section("⚠️ Not as recorded", [markdown.columns(cells)])


def _survivors(index: Index) -> str:
    """Without any steps or errata, this would only repeat the table of results."""
    if not any(lines_of(result) or result.uses or result.erratum for result in index.results):
        return ""
    lead = (
        "A result's steps are its lines and the claims that it uses, at any depth. A false step "
        "leaves a gap in the proof; it does not make the result false. Steps that all pass are "
        "no proof either, unless the result follows from them."
    )
    return markdown.section("What survives", [lead, flowchart(index), survival.tables(index)])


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
        f"Seed {audit.seed}, {audit.effort} effort."
        + " No constant was overridden." * (not audit.constants),
        markdown.table(["Verdict", "Meaning"], rows),
        "A claim passes when it is proved or held. Its outcome is as recorded when it passes with "
        "no erratum, or is refuted with one. No checker reads the errata.",
    ]
