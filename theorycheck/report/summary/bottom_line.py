"""The sentences that open the summary: the fate of the main results, and the counts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from ...results import Result, Severity
from .. import markdown, survival, wording
from ..index import TABLES, Index
from ..markdown import text
from ..pages.claims import icon, judgement
from ..proofs import lines_of
from ..wording import agreeing, counted, listed
from .causes import Cause, causes
from .corrections import repaired
from .editions import Editions

_MOST_MAIN = 8
_VERBS = {
    "pass": ("passes", "pass"),
    "fail": ("is false as stated", "are false as stated"),
    "reading": ("fails only on one reading", "fail only on one reading"),
    "undecided": ("is undecided", "are undecided"),
}
_PASSES = {
    "proved": "is proved",
    "held": "held under attack",
    "held (statistical)": "held in samples",
}


def main_results(index: Index) -> str:
    """A line for each main result in its latest form."""
    claims = [
        claim
        for claim in index.audit.claims
        if claim.main and not any(later.main for later in index.revisions[claim.id])
    ]
    shown, found = claims[:_MOST_MAIN], causes(index)
    lines = [
        " ".join(filter(None, [f"{icon(claim)}**{link}**", *_fate(claim, found, index)]))
        for claim, link in zip(shown, Editions(index).links(shown), strict=True)
    ]
    if rest := len(claims) - len(shown):
        lines.append(f"[And {rest:,} more]({TABLES}).")
    return markdown.bullets(lines)


def counts(subjects: Sequence[Result], index: Index) -> str:
    """How many of `subjects` pass and on what evidence, and how many causes the false ones have."""
    if not subjects:
        return "No claims were checked."
    editions = Editions(index)
    edition = f" of the {text(editions.latest)} edition" * (len(editions.names) > 1)
    headline = _headline(subjects, "result" if index.results else "claim", edition)
    passed = [claim for claim in subjects if claim.passed]
    proved = sum(claim.verdict == "proved" for claim in passed)
    held = "held under attack, which is evidence and not proof"
    facts = [(proved, "is proved", "are proved"), (len(passed) - proved, held, held)]
    evidence = listed([agreeing(*fact) for fact in facts if fact[0]])
    passes = evidence and f"Of those that pass, {evidence}."
    sentences = [f"**{headline}**", _causes(subjects, index), _gaps(index), passes]
    return " ".join(filter(None, sentences))


def _headline(subjects: Sequence[Result], noun: str, edition: str) -> str:
    outcomes = Counter(map(judgement, subjects))
    total = counted(len(subjects), noun) + edition
    if len(outcomes) == 1:
        singular, plural = _VERBS[judgement(subjects[0])]
        one = f"The one {noun}{edition} {singular}."
        return one if len(subjects) == 1 else f"All {total} {plural}."
    parts = [agreeing(outcomes[key], *verb) for key, verb in _VERBS.items() if outcomes[key]]
    return f"Of {total}, {listed(parts)}."


def _causes(subjects: Sequence[Result], index: Index) -> str:
    """Empty where it would only repeat the number of false results."""
    false = {claim.id for claim in subjects if judgement(claim) == "fail"}
    severities = Counter(
        cause.erratum.severity
        for cause in causes(index)
        if any(effect.claim.id in false and not effect.gap for effect in cause.effects)
    )
    rated = severities.keys() - {"unrated"}
    if len(false) < 2 or (severities.total() == len(false) and not rated):
        return ""
    kinds = listed([f"{severities[s]:,} {s}" for s in get_args(Severity) if severities[s]])
    return (
        f"The false ones have {counted(severities.total(), 'cause')}{f': {kinds}' * bool(rated)}."
    )


def _gaps(index: Index) -> str:
    count = sum(all(e.gap for e in cause.leading) for cause in causes(index) if cause.current)
    gaps = agreeing(count, "finding is a gap in a proof.", "findings are gaps in proofs.")
    return gaps * bool(count)


def _fate(claim: Result, found: Sequence[Cause], index: Index) -> list[str]:
    own = [
        (effect.gap, _named(cause, number))
        for number, cause in enumerate(found, 1)
        for effect in cause.effects
        if effect.claim is claim
    ]
    gaps = [name for gap, name in own if gap]
    ours = claim.role in ("aside", "repair")
    verb = _PASSES.get(wording.verdict(claim)) or _VERBS[judgement(claim)][0]
    restriction = f", **{text(claim.restriction.rstrip('.'))}**" if claim.restriction else ""
    return [
        f"{'(added by this audit) ' * ours}{verb}{restriction}.",
        text(wording.first_sentence(claim.note or "")) * ours,
        *(f"{name}." for gap, name in own if not gap),
        repaired([claim], index) * (claim.verdict == "refuted"),
        f"Its proof has {'gaps' if len(gaps) > 1 else 'a gap'}: {'; '.join(gaps)}." * bool(gaps),
        _false_steps(claim, found, index) * claim.passed,
    ]


def _named(cause: Cause, number: int) -> str:
    title = text(cause.erratum.title.strip().rstrip("."))
    return f"{title} (finding {number})" if title else f"See finding {number}"


def _false_steps(claim: Result, found: Sequence[Cause], index: Index) -> str:
    false = set(survival.steps(claim, index)["fail"])
    numbers = [
        str(number)
        for number, cause in enumerate(found, 1)
        if cause.prominent and any(e.claim.id in false and not e.gap for e in cause.effects)
    ]
    which = f" (finding{'s' * (len(numbers) > 1)} {listed(numbers)})" * bool(numbers)
    flawed = bool(false) or any(line.fate == "false" for line in lines_of(claim))
    steps = "false steps" if len(false) > 1 else "a false step"
    return f"Its written proof relies on {steps}{which}." * flawed
