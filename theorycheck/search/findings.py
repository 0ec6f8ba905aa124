"""Searching a claim, and weighing what the search saw into a finding."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.random import Generator

from ..claims.propositions import Proposition
from ..expr.sizes import Dims
from ..operations.quantifiers import quantifies
from ..operations.unknowns import has_unknowns
from ..results import Finding, Link, least_margin
from . import stages
from .budgets import Budget
from .campaign import Campaign, Memory
from .certifying.certifier import Certifier, Counterexample
from .certifying.optima import broken_optima
from .certifying.simplify import simplest
from .certifying.suspects import broken_hits, broken_near, broken_ties, broken_unevaluated
from .inconclusive import BALL_WORTH, objection, shortfall
from .inner.findings import played
from .screening.archive import Archive
from .screening.space import as_point
from .sizes import Sizes, laws_searched
from .spreading import with_spread_laws

_SIMPLIFIED, _WORST = 3, 18
# A float can decide a link far from any tie, through a floor, so a few ordinary points are checked.
_ROUNDED = 4
_NO_SIZES = "No sizes meet the hypotheses. Check the ranges of tc.dim and the constraints on them."


def search(
    claim: Proposition,
    budget: Budget,
    rng: Generator,
    *,
    settled: Collection[int] = (),
    sizes: Sequence[Dims] = (),
    memory: Memory | None = None,
    simplify: bool = True,
) -> Finding:
    """Attack every link that is not `settled`. The verdict is refuted, held or inconclusive.

    `sizes` replaces the usual choice of them, and `memory` carries hits from search to search.
    """
    allowed = Sizes(claim, rng)
    if not allowed.count:
        outcomes = [Link(verdict="inconclusive")] * len(claim.links)
        return Finding(verdict="inconclusive", evidence="search", reason=_NO_SIZES, links=outcomes)
    links = [link for link in range(len(claim.links)) if link not in settled]
    campaign = Campaign(claim, links, rng, {} if memory is None else memory)
    with np.errstate(all="ignore"):
        if has_unknowns(claim.roots):
            finding = _with_worst_cases(campaign, budget, allowed, sizes, simplify)
        else:
            stages.run(campaign, allowed, budget, sizes)
            finding = _weighed(campaign, budget, allowed, simplify)
        if claim.supports and finding.verdict == "held" and budget.scan:
            finding = with_spread_laws(claim, finding, links)
        if finding.witness or not any(map(quantifies, claim.roots)):
            return finding
        tried = sorted(finding.sizes or allowed.opening(budget.sizes), key=allowed.rank)
        return played(claim, finding, tried, links, budget, rng)


def _with_worst_cases(
    campaign: Campaign, budget: Budget, allowed: Sizes, sizes: Sequence[Dims], simplify: bool
) -> Finding:
    """The finding on a claim about unknown functions: from their worst cases, and then as usual."""
    # Here, since other claims need no semidefinite solver.
    from .worst_cases.exhibits import exhibited
    from .worst_cases.groups import affordable
    from .worst_cases.survey import Survey

    survey, general = Survey(campaign, allowed, budget, sizes), None
    if survey.open or not survey.solved:
        campaign.links = survey.open
        stages.run(
            campaign, allowed, budget, sizes or affordable(campaign.claim, allowed, budget.sizes)
        )
        # A worst case makes up for points that the hypotheses keep out of reach.
        campaign.quota *= not survey.solved
        general = _weighed(campaign, budget, allowed, simplify)
    finding = survey.joined(general, simplify)
    return exhibited(campaign.claim, finding) if simplify else finding


def _weighed(campaign: Campaign, budget: Budget, allowed: Sizes, simplify: bool) -> Finding:
    """The finding of a finished campaign."""
    claim, archives, certifier = campaign.claim, campaign.archives, campaign.certifier
    found = {}
    for link in campaign.links:
        sources = (
            list(islice(s, _SIMPLIFIED if simplify else 1))
            for s in _sources(campaign, certifier, link, budget)
        )
        if examples := next(filter(None, sources), None):
            found[link] = examples
    objections = {
        link: objection(certifier, archives, link) for link in campaign.links if link not in found
    }
    witness, points, short = None, campaign.admissible, ""
    if found:
        first = min(found.values(), key=lambda examples: allowed.rank(examples[0].space.dims))
        plain = campaign.atlas.plain(first[0].space.dims)
        witness = simplest(certifier, first, plain) if simplify else first[0].witness
    else:
        points, short = shortfall(campaign, certifier, campaign.quota, allowed.count)
    reason = "" if found else next(filter(None, objections.values()), short)

    def outcome(link: int) -> Link:
        if link not in found:
            margin = _closest_margin(archives, link) if link in objections else None
            return Link(
                verdict="inconclusive" if short or objections.get(link) else "held", margin=margin
            )
        worst = _worst_margin(certifier, archives, link) if simplify else None
        shown = witness if witness and witness.link == link else found[link][0].witness
        return Link(verdict="refuted", margin=least_margin([worst, shown.margin]) or 0.0)

    outcomes = [outcome(link) for link in range(len(claim.links))]
    return Finding(
        verdict="refuted" if witness else "inconclusive" if reason else "held",
        evidence="exact" if witness else "search",
        margin=least_margin(link.margin for link in outcomes),
        points=points,
        dropped=sum(archive.dropped for archive in archives),
        reason=reason,
        tried=[
            *(_work(campaign) if claim.variables else ["Evaluation."]),
            *([laws_searched(campaign.sizes)] if claim.supports else []),
            f"Points checked in exact arithmetic: {certifier.checks:,}.",
        ],
        sizes=[dict(dims) for dims in campaign.sizes if dims],
        witness=witness,
        links=outcomes,
    )


def _work(campaign: Campaign) -> list[str]:
    """What the search did, beside its count of points."""
    archives = campaign.archives
    descents, steps = sum(a.descents for a in archives), sum(a.steps for a in archives)
    methods = ["Structured sampling", "mutation", *campaign.methods]
    methods += ["projection onto the equations"] * any(archive.attempted for archive in archives)
    lines = [f"{', '.join(methods[:-1])} and {methods[-1]}."]
    return lines + [f"Descents: {descents:,}, with {steps:,} gradients in all."] * bool(descents)


def _sources(
    campaign: Campaign, certifier: Certifier, link: int, budget: Budget
) -> Iterator[Iterator[Counterexample]]:
    """Where to look for counterexamples: the likeliest kind of point first, then the smallest."""
    archives = campaign.archives
    for archive in archives:
        yield broken_hits(certifier, archive, link)
    for archive, share in _shares([a for a in archives if a.ties[link]]):
        count = (
            round(share * budget.ties / (4 if archive.space.projection else 1))
            or not archive.space.layout.width
        )
        yield broken_ties(certifier, archive, link, count)
    for archive in archives[:_ROUNDED]:
        if campaign.claim.instance(archive.space.dims).rounded:
            points = map(as_point, archive.visited.points[:_ROUNDED])
            yield certifier.broken(archive.space, link, points)
    missing = max(campaign.quota - campaign.effort, 0) // BALL_WORTH
    for archive, share in _shares([a for a in archives if len(a.unevaluated(1))]):
        more = budget.ties * 1200 / (certifier.cost(archive.space) + 150)
        count = round(share * (missing + more))
        yield broken_unevaluated(certifier, archive, link, count or not archive.space.layout.width)
    if campaign.claim.links[link].kind != "=" and budget.refinement:
        shares = _shares([archive for archive in archives if archive.space.layout.width])
        work = ((archive, share * budget.refinement) for archive, share in shares)
        yield broken_optima(certifier, link, work)


def _shares(archives: list[Archive]) -> Iterator[tuple[Archive, float]]:
    """Exact arithmetic costs far more at large sizes, so they get less of it."""
    weights = [1 / (archive.space.cost + 1000) for archive in archives]
    total = sum(weights)
    return zip(archives, (weight / total for weight in weights), strict=True)


def _worst_margin(certifier: Certifier, archives: list[Archive], link: int) -> float | None:
    """The exact margin of the worst hit that certifies."""
    hits = [(a, i) for a in archives for i in range(0, len(a.hits[link]), 8)]
    for archive, i in sorted(hits, key=lambda hit: hit[0].hits[link].margins[hit[1]])[:_WORST]:
        if example := broken_near(certifier, archive, link, archive.hits[link].points[i]):
            return example.witness.margin
    return None


def _closest_margin(archives: list[Archive], link: int) -> float | None:
    """The least margin of a link that was not broken."""
    margin = min(archive.closest[link] for archive in archives)
    if margin == np.inf:
        return 0.0 if any(archive.ties[link] for archive in archives) else None
    # Descent stops just short of equality; nine places show a tight claim as 0.
    return round(float(margin), 9)
