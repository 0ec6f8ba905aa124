"""What the latest edition of a source fixed, and what it did not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from ...results import Result
from .. import markdown, wording
from ..index import Index
from ..markdown import text
from .editions import Editions


class Change(Enum):
    """What became of a claim that is false in some edition."""

    FIXED = "fixed"
    KEPT = "printed again, still refuted"
    REVISED = "revised, still refuted"
    UNDECIDED = "revised, undecided"
    NEW = "refuted only in the later edition"
    UNPRECEDED = "no earlier form in this run"
    UNMATCHED = "no later form in this run"


@dataclass(frozen=True)
class Comparison:
    """A claim's earlier and later forms, which are the same claim if it was printed again."""

    change: Change
    earlier: Result | None
    later: Result | None

    @property
    def claim(self) -> Result:
        """The first form that there is."""
        return next(form for form in (self.earlier, self.later) if form)


def comparisons(index: Index) -> list[Comparison]:
    """One for each printed claim that is false in some edition; none without two editions."""
    names = Editions(index).names
    claims = [claim for claim in index.claims.values() if claim.role in ("result", "step")]
    if not (names or any(claim.revises in index.claims for claim in claims)):
        return []
    found = []
    for claim in claims:
        twins = [twin for twin in index.revisions[claim.id] if twin.role in ("result", "step")]
        found += [Comparison(change, claim, t) for t in twins if (change := _revision(claim, t))]
        if claim.verdict != "refuted" or twins or claim.revises is not None or not claim.cite:
            continue
        if names and names[-1] not in claim.cite:
            found.append(Comparison(Change.UNMATCHED, claim, None))
        elif len(claim.cite) > 1:
            found.append(Comparison(Change.KEPT, claim, claim))
        else:
            found.append(Comparison(Change.UNPRECEDED, None, claim))
    return sorted(found, key=lambda comparison: list(Change).index(comparison.change))


def section(index: Index) -> str:
    """The results in a table, and the proof steps in a folded one."""
    found = comparisons(index)
    results = [comparison for comparison in found if comparison.claim.role == "result"]
    steps = [comparison for comparison in found if comparison.claim.role == "step"]
    counts = Counter(step.change for step in steps)
    tally = "; ".join(f"{change.value}: {count:,}" for change, count in counts.items())
    return markdown.section(
        f"What the {_names(index)[1]} edition fixed",
        [_table(results, index), markdown.folded(f"Proof steps ({tally})", _table(steps, index))],
    )


def _revision(earlier: Result, later: Result) -> Change | None:
    if earlier.verdict == "refuted":
        changes = {"pass": Change.FIXED, "fail": Change.REVISED, "undecided": Change.UNDECIDED}
        return changes[wording.outcome(later)]
    if later.verdict == "refuted":
        return Change.NEW if earlier.passed else Change.UNDECIDED
    return None


def _names(index: Index) -> tuple[str, str]:
    names = [*map(text, Editions(index).names)]
    return (" or ".join(names[:-1]), names[-1]) if len(names) > 1 else ("earlier", "later")


def _table(found: Sequence[Comparison], index: Index) -> str:
    def form(claim: Result | None) -> str:
        reading = ", on one reading" if claim and wording.is_reading(claim) else ""
        return f"{index.link(claim.id)}: {wording.verdict(claim)}{reading}" if claim else "–"

    def later(c: Comparison) -> str:
        return (
            f"the same, as {text(c.claim.cite[latest])}" if c.later is c.earlier else form(c.later)
        )

    latest = Editions(index).latest
    rows = [[c.change.value, form(c.earlier), later(c)] for c in found]
    return markdown.table(["Change", *(f"In the {name} edition" for name in _names(index))], rows)
