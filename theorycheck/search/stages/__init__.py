"""How a campaign spends its budget: on a first few sizes, on further ones, and on the rest."""

from __future__ import annotations

from collections.abc import Sequence

from ...expr.graph import declared
from ...expr.sizes import Dims
from ..budgets import Budget
from ..campaign import Campaign
from ..sizes import Sizes
from .climbing import climb
from .finishing import finish
from .opening import open_with

# With no variable, each size is a single point, and so many more of them can be tried.
_MOST_ALONE = 2000


def run(campaign: Campaign, allowed: Sizes, budget: Budget, chosen: Sequence[Dims] = ()) -> None:
    """Spend the budget on the `chosen` sizes, or else on a search among the `allowed` ones."""
    most = budget.sizes if declared(campaign.claim.roots) else _MOST_ALONE
    opening = chosen or allowed.opening(most)
    points = open_with(campaign, opening, budget)
    if budget.scan and not chosen and len(opening) < allowed.count:
        climb(campaign, allowed, budget)
    if points and not campaign.is_refuted():
        finish(campaign, points, budget)
    campaign.remember()
    campaign.archives.sort(key=lambda archive: allowed.rank(archive.space.dims))
