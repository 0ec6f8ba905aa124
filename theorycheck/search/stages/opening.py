"""Dividing a budget among the first sizes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...expr.sizes import Dims
from ..budgets import Budget, afforded_points, afforded_steps
from ..campaign import Campaign
from ..searchers.explorer import Explorer

# The share of the points that is sampled or mutated, where descent is cheap enough to do the rest.
_RANDOM, _PILOT = 0.35, 12


def open_with(campaign: Campaign, sizes: Sequence[Dims], budget: Budget) -> dict[Explorer, int]:
    """Explore each size, and set the campaign's quota. Gives the random points that each had."""
    campaign.quota = budget.points
    if not (explorers := [explorer for dims in sizes for explorer in campaign.open(dims)]):
        return {}
    costs = np.array([explorer.point_cost for explorer in explorers])
    shares = 1 / (costs + 4 * costs.min())
    shares /= shares.sum()
    campaign.quota = afforded_points(budget.points, shares @ costs)
    archives = [explorer.archive for explorer in explorers]
    shares *= [1 if archive.projects else _RANDOM for archive in archives]
    points = [int(share * campaign.quota) + 1 for share in shares]
    # Most false claims fail at once, and then even the first size needs only part of its work.
    explorers[0].explore(points[0] // _PILOT, 0)
    for i, descent in enumerate(_descents(campaign, explorers, budget)):
        campaign.recall(archives[i])
        steps = afforded_steps(descent, explorers[i].step_cost)
        if share := budget.after if campaign.is_refuted() else 1:
            work = int(share * points[i]), int(share * steps)
            explorers[i].explore(*work, archives[:i], until=campaign.is_refuted)
    return dict(zip(explorers, points, strict=True))


def _descents(campaign: Campaign, explorers: list[Explorer], budget: Budget) -> list[int]:
    if not budget.focused:
        return [budget.descent // len(explorers)] * len(explorers)
    whole = [explorer for explorer in explorers if not explorer.archive.space.chart.partial]
    chosen = (whole or explorers)[campaign.rng.integers(len(whole or explorers))]
    return [budget.descent * (explorer is chosen) for explorer in explorers]
