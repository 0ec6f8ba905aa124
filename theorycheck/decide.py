"""Deciding an inequality or an identity: prove what can be proved, and attack the rest.

Deep effort is the standard work followed by further shares that need nothing from one another,
so that they can run anywhere and in any order.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from .claims.propositions import Proposition
from .results import Finding, Link, Verdict, least_margin
from .search import PROBE, SHARES, SPOT_CHECK, search
from .settings import Settings
from .symbolic import prove


def decide(claim: Proposition, settings: Settings) -> Finding:
    """The finding of the provers and of the first share of the search."""
    attempts = prove(claim)
    proved = [link for link, attempt in enumerate(attempts) if attempt.proved]
    rng, budget = settings.rng(claim.id), SHARES[settings.effort][0]
    # Even a proof is tried at exact points. That shows that its hypotheses can be met, and for an
    # inequality how tight it is. Should a certificate contradict it, the certificate stands.
    equations = all(claim.links[link].kind == "=" for link in proved)
    finding = search(claim, SPOT_CHECK if equations else PROBE, rng) if proved else None
    if finding is None or not finding.points:
        finding = search(claim, budget, rng)
    elif len(proved) < len(attempts) and all(finding.links[i].verdict != "refuted" for i in proved):
        spot, finding = finding, search(claim, budget, rng, settled=proved)
        finding = replace(
            finding,
            links=[(spot if i in proved else finding).links[i] for i in range(len(attempts))],
        )
    links = [
        replace(link, verdict="proved")
        if attempt.proved and finding.points and link.verdict != "refuted"
        else replace(link, residual=attempt.residual, residual_terms=[*attempt.terms])
        for attempt, link in zip(attempts, finding.links, strict=True)
    ]
    finding = replace(
        finding,
        margin=least_margin([link.margin for link in links]),
        tried=[*dict.fromkeys(attempt.reason for attempt in attempts), *finding.tried],
        links=links,
    )
    if all(link.verdict == "proved" for link in links):
        return replace(finding, verdict="proved", evidence="symbolic", reason="")
    return finding


def further_parts(first: Finding, settings: Settings) -> range:
    """The shares that are still to run after `decide`."""
    undecided = first.verdict in ("held", "inconclusive")
    return range(1, len(SHARES[settings.effort]) if undecided else 1)


def pursue(claim: Proposition, settings: Settings, first: Finding, part: int) -> Finding:
    """The finding of one further share."""
    proved = [number for number, link in enumerate(first.links) if link.verdict == "proved"]
    return search(
        claim, SHARES[settings.effort][part], settings.rng(claim.id, part), settled=proved
    )


def merge(claim: Proposition, findings: Sequence[Finding]) -> Finding:
    """One finding from that of `decide`, followed by those of the further shares in order."""
    first, *others = findings
    if not others:
        return first
    points, quota = sum(finding.points for finding in findings), SHARES["deep"][0].points
    # A refutation settles it. Failing that, one share's doubt stands for all, unless that share
    # only ran short of points and the others have made them up.
    weighed = [
        f for f in findings if f.points >= quota or f.witness or points < quota * len(findings)
    ]
    leader = min(weighed, key=lambda f: (f.verdict != "refuted", f.verdict == "held"))
    links = [
        replace(
            link,
            verdict=_strongest([link, *outcomes], leader),
            margin=least_margin([outcome.margin for outcome in outcomes]),
        )
        for link, *outcomes in zip(
            first.links, *(finding.links for finding in findings), strict=True
        )
    ]
    return replace(
        leader,
        margin=least_margin([finding.margin for finding in findings]),
        points=points,
        dropped=sum(finding.dropped for finding in findings),
        tried=[*first.tried, f"{len(others)} more searches, each with long descents at one size."],
        links=links,
    )


def _strongest(outcomes: list[Link], leader: Finding) -> Verdict:
    """A link's verdict, from its outcome in each share."""
    for verdict in ("refuted", "proved"):
        if any(outcome.verdict == verdict for outcome in outcomes):
            return verdict
    return "inconclusive" if leader.verdict == "inconclusive" else "held"
