"""What is left to try on a claim that has withstood sampling and descent."""

from __future__ import annotations

import numpy as np

from ..budgets import Budget, afforded_steps
from ..campaign import Campaign
from ..screening.archive import Archive
from ..searchers.enumeration import enumerate_ranges, is_listed
from ..searchers.explorer import Explorer

_SMALLEST, _WIDEST_FUZZED = 4, 100
# Up to this cost of a point, a claim in scalars alone gets five or ten times the usual points.
_CHEAP, _MOST_REAL = 500, 2
# A margin below this counts as 0, and a round of descent must take this share off one above it.
_TIGHT, _GAIN, _MOST_ROUNDS = 1e-4, 0.02, 24
# A true claim is mostly tight or has room, so a narrow margin is often a second-best optimum.
_NARROW, _NARROW_PATIENCE = 0.03, 4
# Giving up: the points evaluated for each admissible one wanted, once some are found and before.
_PATIENCE, _PATIENCE_IN_VAIN = 30, 6


def finish(campaign: Campaign, points: dict[Explorer, int], budget: Budget) -> None:
    """`points` has the opening explorers, smallest first, with the random points of each."""
    explorers = list(points)
    smallest = explorers[:_SMALLEST]
    if budget.fuzzing:
        _fuzz(campaign, [explorer.archive for explorer in explorers[:2]], budget.fuzzing)
        count = campaign.quota // (10 * len(smallest))
        listed = [_enumerate(campaign, explorer.archive, count) for explorer in smallest]
        campaign.methods += ["enumeration of scalars"] * any(listed)
    for explorer in smallest if campaign.claim.hypotheses else ():
        # Leave the chart, in case it misses part of the region or has too many kinks.
        if explorer.archive.visited and not explorer.archive.space.projection:
            plain = campaign.plain_archive(explorer.archive.space.dims)
            steps = afforded_steps(budget.descent // (4 * len(smallest)), explorer.step_cost)
            Explorer(plain).wander_from(explorer, points[explorer] // 4, steps)
    for link in campaign.links:
        _persist(campaign, link, budget)
    _top_up(campaign, explorers)


def _fuzz(campaign: Campaign, archives: list[Archive], examples: int) -> None:
    # Here, since Hypothesis is slow to import and short searches do without it.
    from ..searchers.fuzzing import fuzz

    small = [archive for archive in archives if archive.space.layout.width <= _WIDEST_FUZZED]
    campaign.methods += ["Hypothesis"] * bool(small)
    for archive in small:
        fuzz(archive, examples // len(small))


def _enumerate(campaign: Campaign, archive: Archive, count: int) -> bool:
    """Go through any ranges of scalars, at length if a few of them are all that there is."""
    space, variables = archive.space, list(archive.space.chart.values)
    real = sum(not variable.data.kind.whole for variable in variables)
    if all(map(is_listed, variables)) and real <= (0 if space.projection else _MOST_REAL):
        plain = campaign.plain_archive(space.dims)
        count = count * (50 if real else 100) * _CHEAP // max(plain.space.cost, _CHEAP)
        enumerate_ranges(plain, np.zeros((1, len(variables))), count)
    elif real < len(variables) and archive.visited:
        plain = campaign.plain_archive(space.dims)
        enumerate_ranges(plain, space.variables(archive.visited.points, plain.space.layout), count)
    else:
        return False
    return True


def _persist(campaign: Campaign, link: int, budget: Budget) -> None:
    """Descend at the size where a link is nearest to failing, until its margin stops falling.

    Where the link is tight, a margin can fall only by a jump, so nothing says when to go on.
    """
    margins = {
        explorer: explorer.archive.least(link)
        for _, size in sorted(campaign.opened.items(), reverse=True)
        for explorer in size.explorers
    }
    if not (loose := [explorer for explorer, margin in margins.items() if _TIGHT < margin < 1]):
        return
    explorer = min(loose, key=lambda explorer: round(margins[explorer], 4))
    patience = budget.patience if min(margins.values()) > _TIGHT else budget.patience // 3
    if _TIGHT < min(margins.values()) < _NARROW:
        patience *= _NARROW_PATIENCE
    steps, stalls = afforded_steps(budget.descent // 2, explorer.step_cost), 0
    for _ in range(_MOST_ROUNDS):
        before = explorer.archive.least(link)
        if stalls >= patience or before <= 0 or campaign.is_broken(link):
            return
        explorer.descend_symmetric(link, steps // 4)
        explorer.descend(link, steps // 2)
        explorer.hop(link, steps // 2)
        # Near 1, a margin hardly moves even when the ratio of the sides does.
        gained = before - explorer.archive.least(link) > _GAIN * min(before, 1 - before)
        stalls = 0 if gained else stalls + 1


def _top_up(campaign: Campaign, explorers: list[Explorer]) -> None:
    """Go on where points are admissible, until there are enough or it is hopeless."""
    wanted = campaign.quota
    while (missing := wanted - campaign.effort) > 0 and not campaign.is_refuted():
        fertile = [explorer for explorer in explorers if explorer.archive.visited]
        spent = sum(a.evaluated + a.space.worth * a.attempted for a in campaign.archives)
        if spent > (_PATIENCE if fertile else _PATIENCE_IN_VAIN) * wanted:
            return
        for explorer in (chosen := (fertile or explorers)[:_SMALLEST]):
            points = max(missing, wanted // 20) // len(chosen) + 1
            explorer.explore(points, 0 if fertile else points)
