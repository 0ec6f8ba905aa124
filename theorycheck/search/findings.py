"""Searching a claim, and weighing what the search saw into a finding."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.random import Generator

from ..results import Finding, Link, least_margin
from ..statement.propositions import Proposition
from ..statement.sizes import Dims
from .budgets import Budget
from .campaign import Campaign, Memory
from .doubts import doubt_about
from .schedule import allowed_sizes, choose_sizes
from .survey import Survey
from .witnesses import Counterexample, Examiner

_SIMPLIFIED = 3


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
        reason = (
            "No sizes meet the hypotheses. Check the ranges of tc.dim and the constraints on them."
        )
        return Finding(
            verdict="inconclusive",
            evidence="search",
            reason=reason,
            links=[Link(verdict="inconclusive")] * len(claim.links),
        )
    links = [link for link in range(len(claim.links)) if link not in settled]
    # With no variable to search, each size is a single point, and so all of them can be tried.
    sizes = sizes or choose_sizes(claim, allowed, budget.sizes if claim.variables else 2000, rng)
    campaign, examiner = (
        Campaign(claim, links, rng, {} if memory is None else memory),
        Examiner(claim),
    )
    with np.errstate(all="ignore"):
        campaign.run(sizes, budget)
        found = {
            link: _counterexamples(examiner, campaign.surveys, link, budget.ties) for link in links
        }
        broken = [examples for examples in found.values() if examples]
        doubt = (
            ""
            if broken
            else doubt_about(campaign, examiner, budget.points if claim.variables else len(allowed))
        )
        checks, witness = examiner.checks, None
        if broken:
            examples = min(broken, key=lambda examples: sizes.index(examples[0].space.dims))
            witness = examiner.witness(
                examples, campaign.plain_space(examples[0].space.dims), simplify
            )
        outcomes = [Link(verdict="held")] * len(claim.links)
        for link in links:
            if found[link]:
                margins = [examiner.worst_margin(campaign.surveys, link) if simplify else None]
                margins.append(witness.margin if witness and witness.link == link else None)
                outcomes[link] = Link(verdict="refuted", margin=least_margin(margins) or 0.0)
            else:
                margin = _closest_margin(campaign.surveys, link)
                outcomes[link] = Link(verdict="inconclusive" if doubt else "held", margin=margin)
    finding = Finding(
        verdict="inconclusive" if doubt else "held",
        evidence="search",
        margin=least_margin(link.margin for link in outcomes),
        points=campaign.admissible,
        dropped=sum(survey.dropped for survey in campaign.surveys),
        reason=doubt,
        tried=_tried(campaign, budget, checks),
        links=outcomes,
    )
    return (
        replace(finding, verdict="refuted", evidence="exact", witness=witness)
        if witness
        else finding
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
