"""The compact table of margins, and what a margin means."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from ...results import Result
from .. import markdown, wording
from ..index import TABLES, Index
from ..markdown import text
from ..pages.claims import icon
from .editions import Editions

_MOST_IN_ONE_COLUMN, _MOST = 12, 44
_MARGIN = (
    "The margin is the worst relative slack seen, (right − left) / max(|left|, |right|). It is "
    "negative where a claim is violated, and is no measure of how much that matters."
)
_ZERO = (
    " At or near 0 the sides meet somewhere, often in a trivial case such as a zero matrix: "
    "a constant may still have room."
)
_SAMPLED = " A statistical margin is an estimate, and for a rate it compares growth, not values."


def section(claims: Sequence[Result], index: Index) -> str:
    """A cell for each claim, in two columns if they are many. Past a limit, passes are left out."""
    kept = {claim.id for claim in sorted(claims, key=lambda claim: claim.passed)[:_MOST]}
    shown = [claim for claim in claims if claim.id in kept]
    rows = [
        [icon(claim) + link, _verdict(claim), wording.margin(claim.margin)]
        for claim, link in zip(shown, Editions(index).links(shown), strict=True)
    ]
    header = ["Result", "Verdict", "Margin"]
    if len(rows) > _MOST_IN_ONE_COLUMN:
        half = (len(rows) + 1) // 2
        pairs = zip_longest(rows[:half], rows[half:], fillvalue=[""] * len(header))
        header, rows = header * 2, [left + right for left, right in pairs]
    rest = f" [And {len(claims) - len(shown):,} more]({TABLES})." * (len(shown) < len(claims))
    table = markdown.table(header, rows, right=(2, 5))
    return markdown.section("Margins", [table, table and legend(shown) + rest])


def legend(claims: Sequence[Result]) -> str:
    """As much as these claims' margins need."""
    meeting = any(c.passed and c.margin is not None and c.margin < 1e-3 for c in claims)
    sampled = any(claim.evidence == "statistical" for claim in claims)
    return text(_MARGIN + _ZERO * meeting + _SAMPLED * sampled)


def _verdict(claim: Result) -> str:
    verdict = "fails on one reading" if wording.is_reading(claim) else wording.verdict(claim)
    return f"{verdict}, {text(claim.restriction)}" if claim.restriction else verdict
