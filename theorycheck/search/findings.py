"""Searching a claim, and weighing what the search saw into a finding."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import islice

import numpy as np
from numpy.random import Generator

from ..claims.propositions import Proposition
from ..expr.sizes import Dims
from ..results import Finding, Link, least_margin
from .budgets import Budget
from .campaign import Campaign, Memory
from .certifying.certifier import Certifier, Counterexample
from .inconclusive import why_inconclusive
from .screening.archive import Archive
from .sizes import allowed_sizes, choose_sizes

_SIMPLIFIED = 3
# With no variable, each size is a single point, and so many more of them can be tried.
_MOST_SIZES_ALONE = 2000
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
    allowed = allowed_sizes(claim, rng)
    if not len(allowed):
        outcomes = [Link(verdict="inconclusive")] * len(claim.links)
        return Finding(verdict="inconclusive", evidence="search", reason=_NO_SIZES, links=outcomes)
    links = [link for link in range(len(claim.links)) if link not in settled]
    campaign = Campaign(claim, links, rng, {} if memory is None else memory)
    most = budget.sizes if claim.variables else _MOST_SIZES_ALONE
    with np.errstate(all="ignore"):
        campaign.run(sizes or choose_sizes(claim, allowed, most, rng), budget)
        return _weighed(campaign, budget, len(allowed), simplify)


def _weighed(campaign: Campaign, budget: Budget, sizes: int, simplify: bool) -> Finding:
    """The finding of a finished campaign on a claim that allows so many `sizes`."""
    claim, archives, certifier = campaign.claim, campaign.archives, Certifier(campaign.claim)
    found = {
        link: _counterexamples(certifier, archives, link, budget.ties) for link in campaign.links
    }
    broken = [examples for examples in found.values() if examples]
    points = campaign.admissible if broken or any(map(certifier.admits, archives)) else 0
    # Where the hypotheses leave nothing to search, each size is a single point.
    wanted = budget.points if any(archive.space.layout.width for archive in archives) else sizes
    reason = "" if broken else why_inconclusive(campaign, certifier, points, wanted)
    tried, witness = _tried(campaign, budget, certifier.checks), None
    if broken:
        order = [archive.space.dims for archive in archives]
        smallest = min(broken, key=lambda examples: order.index(examples[0].space.dims))
        witness = certifier.witness(
            smallest, campaign.plain_space(smallest[0].space.dims), simplify
        )

    def outcome(link: int) -> Link:
        if not found.get(link):
            margin = _closest_margin(archives, link) if link in found else None
            return Link(verdict="inconclusive" if reason else "held", margin=margin)
        worst = certifier.worst_margin(archives, link) if simplify else None
        shown = witness.margin if witness and witness.link == link else None
        return Link(verdict="refuted", margin=least_margin([worst, shown]) or 0.0)

    outcomes = [outcome(link) for link in range(len(claim.links))]
    return Finding(
        verdict="refuted" if witness else "inconclusive" if reason else "held",
        evidence="exact" if witness else "search",
        margin=least_margin(link.margin for link in outcomes),
        points=points,
        dropped=sum(archive.dropped for archive in archives),
        reason=reason,
        tried=tried,
        witness=witness,
        links=outcomes,
    )


def _counterexamples(
    certifier: Certifier, archives: list[Archive], link: int, ties: int
) -> list[Counterexample]:
    """A few counterexamples of the smallest size that has any."""
    tied = [archive for archive in archives if len(archive.ties[link])]
    # Exact arithmetic costs far more at large sizes, so there it is given fewer ties.
    weights = [1 / (archive.space.cost + 1000) for archive in tied]
    sources = [certifier.counterexamples(archive, link) for archive in archives] + [
        certifier.broken_ties(
            archive, link, round(ties * weight / sum(weights)) or not archive.space.layout.width
        )
        for archive, weight in zip(tied, weights, strict=True)
    ]
    return next(filter(None, (list(islice(source, _SIMPLIFIED)) for source in sources)), [])


def _closest_margin(archives: list[Archive], link: int) -> float | None:
    """The least margin of a link that was not broken."""
    margin = min(archive.closest[link] for archive in archives)
    if margin == np.inf:
        return 0.0 if any(archive.ties[link] for archive in archives) else None
    # Descent stops just short of equality; nine places show a tight claim as 0.
    return round(float(margin), 9)


def _tried(campaign: Campaign, budget: Budget, checks: int) -> list[str]:
    sizes = {tuple(archive.space.dims.items()) for archive in campaign.archives}
    spans = []
    for dim in campaign.claim.dims:
        low, high = (end(dict(size)[dim.name] for size in sizes) for end in (min, max))
        spans.append(f"{dim.name} = {low}" + (f" to {high}" if high > low else ""))
    methods = "Structured sampling, mutation and descent" + (
        ", and Hypothesis," if budget.fuzzing else ""
    )
    where = f" at {len(sizes)} size{'s' * (len(sizes) > 1)} ({', '.join(spans)})" if spans else ""
    return [
        f"{methods if campaign.claim.variables else 'Evaluation'}{where}".rstrip(",") + ".",
        f"Points checked in exact arithmetic: {checks:,}.",
    ]
