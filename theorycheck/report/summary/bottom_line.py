"""The sentences that open the summary."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...results import Result
from .. import markdown, wording
from ..index import Index
from ..survival import Standing, by_standing
from ..wording import agreeing, counted, listed
from . import editions

_VERBS = {
    "pass": ("passes", "pass"),
    "fail": ("is false as stated", "are false as stated"),
    "undecided": ("is undecided", "are undecided"),
}


def bottom_line(index: Index) -> str:
    """How many results pass, and on what evidence. With no results, it speaks of all claims."""
    claims = index.audit.claims
    if not claims:
        return "No claims were checked."
    subjects, noun = (index.results, "result") if index.results else (claims, "claim")
    surprises = sum(not claim.as_recorded for claim in claims)
    record = agreeing(surprises, "outcome is", "outcomes are")
    sentences = [
        _main_results(index),
        _refutations([claim for claim in subjects if claim.verdict == "refuted"], index),
        _passes([claim for claim in subjects if claim.passed], index),
        editions.sentence(index),
        f"⚠️ **{record} not as recorded.**" if surprises else "Every outcome is as recorded.",
    ]
    details = markdown.bullets(filter(None, sentences))
    return markdown.blocks([f"**{_headline(subjects, noun)}**", details])


def _headline(subjects: Sequence[Result], noun: str) -> str:
    outcomes = Counter(map(wording.outcome, subjects))
    total = counted(len(subjects), noun)
    if len(outcomes) == 1:
        singular, plural = _VERBS[wording.outcome(subjects[0])]
        return f"The one {noun} {singular}." if len(subjects) == 1 else f"All {total} {plural}."
    parts = [agreeing(outcomes[key], *verb) for key, verb in _VERBS.items() if outcomes[key]]
    return f"Of {total}, {listed(parts)}."


def _main_results(index: Index) -> str:
    groups = by_standing((claim for claim in index.audit.claims if claim.main), index)
    fates = [
        f"{listed([index.link(claim.id) for claim in claims])} {standing.value[len(claims) > 1]}."
        for standing, claims in groups.items()
    ]
    return " ".join(["**Main results:**", *fates]) if fates else ""


def _refutations(refuted: Sequence[Result], index: Index) -> str:
    exact = [claim for claim in refuted if claim.evidence == "exact"]
    repaired = len(by_standing(refuted, index).get(Standing.REPAIRED, []))
    # "False" alone is unfair to a statement that misses by one part in a hundred million.
    margins = sorted(claim.margin for claim in exact if claim.margin is not None)
    ends = dict.fromkeys(map(wording.margin, [*margins[-1:], *margins[:1]]))
    size = f" (margin {' to '.join(ends)})" if ends else ""
    evidence = _facts(
        (len(exact), f"has an exact counterexample{size}", f"have exact counterexamples{size}"),
        (len(refuted) - len(exact), "is refuted statistically", "are refuted statistically"),
    )
    repairs = _facts((repaired, "has a repair that passes", "have a repair that passes"))
    return evidence and f"**False:** {evidence}{repairs}".rstrip()


def _passes(passed: Sequence[Result], index: Index) -> str:
    proved = sum(claim.verdict == "proved" for claim in passed)
    gapped = len(by_standing(passed, index).get(Standing.GAPPED, []))
    held = "held under attack, which is evidence and not proof"
    evidence = _facts((proved, "is proved", "are proved"), (len(passed) - proved, held, held))
    gaps = _facts((gapped, "has a false step in its proof", "have a false step in their proofs"))
    return evidence and f"**Passing:** {evidence}{gaps}".rstrip()


def _facts(*facts: tuple[int, str, str]) -> str:
    """A sentence of those facts whose count is not zero."""
    said = listed([agreeing(*fact) for fact in facts if fact[0]])
    return said and f"{said}. "
