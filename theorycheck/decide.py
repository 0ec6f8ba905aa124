"""Deciding an inequality or an identity: prove what can be proved, and attack the rest.

Deep effort is the standard work followed by further shares that need nothing from one another,
so that they can run anywhere and in any order.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from .claims.base import Claim
from .claims.propositions import Proposition
from .operations.unknowns import has_unknowns
from .provers.driver import attempt
from .provers.explaining.reasoning import reasoning, remarks
from .provers.explaining.rewording import residual
from .results import Finding, Link, Verdict, least_margin
from .search import PROBE, SHARES, SPOT_CHECK, listed, search
from .settings import Settings

_UNSOUND = (
    "Internal soundness error: this certified counterexample contradicts a proof. "
    "The fault is in theorycheck, so please report the claim with the witness."
)


def decide(claim: Proposition, settings: Settings, library: Mapping[str, Claim] = {}) -> Finding:
    """The finding of the provers and of the first share of the search.

    `library` has the lemmas that the claim's proof names by id.
    """
    # Provers have no sample points to warn them off a false claim about unknown functions.
    early = search(claim, PROBE, settings.rng(claim.id)) if has_unknowns(claim.roots) else None
    broken = early and all(link.verdict == "refuted" for link in early.links)
    if early and broken and not (claim.lines or claim.uses):
        return replace(early, tried=[*early.tried, *_sizes_tried(early.sizes)])
    outcome = attempt(claim, library, settings.constants)
    finding = _searched(claim, settings, [*outcome.theorems], early)
    proved = finding.verdict == "proved"
    finding = replace(
        finding,
        tried=[*remarks(outcome), *finding.tried],
        proof=outcome.proof if proved else None,
    )
    try:
        return replace(finding, reasoning=reasoning(outcome, proved=proved))
    except Exception as error:  # The verdict does not rest on how it is explained.
        fault = f"The proof could not be shown ({type(error).__name__}: {error}). Please report it."
        return replace(finding, tried=[*finding.tried, fault])


def _searched(
    claim: Proposition, settings: Settings, proved: list[int], early: Finding | None
) -> Finding:
    """The finding of the search, which attacks the links that are not `proved`.

    `early` is that of a short search of all the links, if there has been one.
    """
    rng, budget = settings.rng(claim.id), SHARES[settings.effort][0]
    # Even a proof is tried at exact points. That shows that its hypotheses can be met, and for an
    # inequality how tight it is.
    equations = all(claim.links[link].kind == "=" for link in proved)
    others = [link for link in range(len(claim.links)) if link not in proved]
    spot = None if others else early
    if proved and not spot:
        spot = search(claim, SPOT_CHECK if equations else PROBE, rng, settled=others)
    if spot and not spot.points:
        spot = search(claim, budget, rng, settled=others)
    if spot and spot.witness:
        return replace(spot, verdict="error", evidence="none", reason=_UNSOUND, links=[])
    finding = spot if spot and not others else search(claim, budget, rng, settled=proved)
    if early and early.witness and not finding.witness and early.witness.link in others:
        finding = early
    links = []
    for number, link in enumerate(finding.links):
        if number in proved and spot and (spot.points or finding.points):
            link = Link(verdict="proved", margin=spot.links[number].margin)
        elif link.verdict == "refuted" and claim.links[number].kind == "=":
            # Of an equation that may be true, a residual shows only what the prover does not know.
            terms = residual(claim.links[number])
            link = replace(link, residual=" ".join(terms) or None, residual_terms=[*terms])
        links.append(link)
    finding = replace(
        finding,
        margin=least_margin([link.margin for link in links]),
        tried=[*finding.tried, *_sizes_tried(finding.sizes)],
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
    tried = {tuple(dims.items()) for finding in findings for dims in finding.sizes}
    sizes = [*map(dict, sorted(tried))]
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
        tried=[
            *(line for line in first.tried if line not in _sizes_tried(first.sizes)),
            f"{len(others)} more searches, each with long descents at one size.",
            *_sizes_tried(sizes),
        ],
        sizes=sizes,
        reasoning=first.reasoning,
        links=links,
    )


def _sizes_tried(sizes: list[dict[str, int]]) -> list[str]:
    return [f"Sizes tried ({len(sizes):,}): {listed(sizes)}."] if sizes else []


def _strongest(outcomes: list[Link], leader: Finding) -> Verdict:
    """A link's verdict, from its outcome in each share."""
    for verdict in ("refuted", "proved"):
        if any(outcome.verdict == verdict for outcome in outcomes):
            return verdict
    return "inconclusive" if leader.verdict == "inconclusive" else "held"
