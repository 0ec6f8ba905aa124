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
from .doubts import doubt_about
from .schedule import allowed_sizes, choose_sizes
from .survey import Survey
from .witnesses import Counterexample, Examiner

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
    claim, surveys, examiner = campaign.claim, campaign.surveys, Examiner(campaign.claim)
    found = {
        link: _counterexamples(examiner, surveys, link, budget.ties) for link in campaign.links
    }
    broken = [examples for examples in found.values() if examples]
    points = campaign.admissible if broken or any(map(examiner.admits, surveys)) else 0
    # Where the hypotheses leave nothing to search, each size is a single point.
    wanted = budget.points if any(survey.space.layout.width for survey in surveys) else sizes
    doubt = "" if broken else doubt_about(campaign, examiner, points, wanted)
    tried, witness = _tried(campaign, budget, examiner.checks), None
    if broken:
        order = [survey.space.dims for survey in surveys]
        smallest = min(broken, key=lambda examples: order.index(examples[0].space.dims))
        witness = examiner.witness(smallest, campaign.plain_space(smallest[0].space.dims), simplify)

    def outcome(link: int) -> Link:
        if not found.get(link):
            margin = _closest_margin(surveys, link) if link in found else None
            return Link(verdict="inconclusive" if doubt else "held", margin=margin)
        worst = examiner.worst_margin(surveys, link) if simplify else None
        shown = witness.margin if witness and witness.link == link else None
        return Link(verdict="refuted", margin=least_margin([worst, shown]) or 0.0)

    outcomes = [outcome(link) for link in range(len(claim.links))]
    return Finding(
        verdict="refuted" if witness else "inconclusive" if doubt else "held",
        evidence="exact" if witness else "search",
        margin=least_margin(link.margin for link in outcomes),
        points=points,
        dropped=sum(survey.dropped for survey in surveys),
        reason=doubt,
        tried=tried,
        witness=witness,
        links=outcomes,
    )


def _counterexamples(
    examiner: Examiner, surveys: list[Survey], link: int, ties: int
) -> list[Counterexample]:
    """A few counterexamples of the smallest size that has any."""
    tied = [survey for survey in surveys if len(survey.ties[link])]
    # Exact arithmetic costs far more at large sizes, so there it is given fewer ties.
    weights = [1 / (survey.space.cost + 1000) for survey in tied]
    sources = [examiner.counterexamples(survey, link) for survey in surveys] + [
        examiner.broken_ties(
            survey, link, round(ties * weight / sum(weights)) or not survey.space.layout.width
        )
        for survey, weight in zip(tied, weights, strict=True)
    ]
    return next(filter(None, (list(islice(source, _SIMPLIFIED)) for source in sources)), [])


def _closest_margin(surveys: list[Survey], link: int) -> float | None:
    """The least margin of a link that was not broken."""
    margin = min(survey.closest[link] for survey in surveys)
    if margin == np.inf:
        return 0.0 if any(survey.ties[link] for survey in surveys) else None
    # Descent stops just short of equality; nine places show a tight claim as 0.
    return round(float(margin), 9)


def _tried(campaign: Campaign, budget: Budget, checks: int) -> list[str]:
    sizes = {tuple(survey.space.dims.items()) for survey in campaign.surveys}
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
