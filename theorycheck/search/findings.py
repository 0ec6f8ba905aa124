"""Searching a claim, and weighing what the search saw into a finding."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.random import Generator

from ..results import Finding, Link, least_margin
from ..statement.expr import Relation
from ..statement.graph import sides, variables
from ..statement.propositions import Proposition
from ..statement.sizes import Dims
from .budgets import Budget
from .campaign import Campaign, Memory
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
            else _doubt(campaign, examiner, budget.points if claim.variables else len(allowed))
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


def _doubt(campaign: Campaign, examiner: Examiner, wanted: int) -> str:
    """Why a search that certified nothing is still no evidence, if it is not."""
    surveys, claim = campaign.surveys, campaign.claim
    evaluated, dropped = sum(s.evaluated for s in surveys), sum(s.dropped for s in surveys)
    if any(examiner.breaks_irrationally(s, link) for s in surveys for link in campaign.links):
        return (
            "The conclusion seems to fail, but no rational point was found that is certain to meet "
            "the hypotheses. Replace an equation among them by two inequalities with a gap."
        )
    if dropped == evaluated:
        return (
            f"The statement had no finite value at any of {evaluated:,} points. Look for a division "
            "by zero, a singular inverse, or the logarithm or root of a negative number."
        )
    if equations := [
        h for h in surveys[0].space.chart.tested if h.kind == "=" and claim.variables and _varies(h)
    ]:
        return (
            f"The search cannot solve {len(equations)} of the equations among the hypotheses, so it "
            "meets them only by luck. Substitute them into the claim, or give a tc.Region a parametrisation."
        )
    if not any(map(examiner.admits, surveys)):
        return (
            f"None of {evaluated:,} points met the hypotheses. Check that they do not contradict one "
            "another; if they do not, give a tc.Region a parametrisation."
        )
    if (campaign.admissible if claim.variables else evaluated) < wanted:
        return (
            f"Only {campaign.admissible:,} of {evaluated:,} points met the hypotheses, and {wanted:,} "
            "are needed. Give a tc.Region a parametrisation, or make a long tc.dim a tc.integer."
        )
    return ""


def _varies(relation: Relation) -> bool:
    return bool(variables(sides([relation])))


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
