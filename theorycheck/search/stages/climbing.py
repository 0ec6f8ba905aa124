"""Going on to further sizes, towards the least margin."""

from __future__ import annotations

import math

from ..budgets import Budget, afforded_points, afforded_steps
from ..campaign import Campaign
from ..sizes import Row, Sizes

# A further size gets so many points, and counts as so much work beside the cost of one.
_SCANNED, _VISIT = 400, 10_000
_MOST_BONUSES, _MOST_STALLS, _LENDERS = 12, 4, 6
# The share of all descent that a promising size gets.
_PROMISING = 0.07
# Where a claim is unrolled for each size, one says less of the next, so each gets this much more.
_AFRESH = 3
# The work of writing out one operation of an expectation, which dwarfs that of evaluating it.
_WRITING = 16


def climb(campaign: Campaign, allowed: Sizes, budget: Budget) -> None:
    """Sample further sizes, and then descend at those where the margin fell.

    A new least margin earns more of the same work, so only claims that need it get much.
    """
    claim, margins = campaign.claim, {row: _margin(campaign, row) for row in campaign.opened}
    work, bonuses = 4 * budget.scan, _MOST_BONUSES
    for dims in allowed.further(margins):
        if work <= 0 or campaign.is_refuted():
            break
        campaign.open(dims)
        row = tuple(dims.values())
        work -= _VISIT + sum(archive.space.cost for archive in campaign.opened[row].archives)
        work -= _WRITING * claim.supports.cost(dims) if claim.supports else 0
        if _lowers(campaign, margins, row, 0) and bonuses:
            work, bonuses = work + budget.scan, bonuses - 1
    if claim.supports and not campaign.is_refuted():
        # Many copies show what few do not, though few may be just as tight in a trivial way.
        # A row starts with its number of atoms, and the fewest allow the most copies.
        longest = max(margins, key=lambda row: (-row[0], sum(row)))
        _lowers(campaign, margins, longest, _AFRESH * budget.descent)
    stalled, descent = set[Row](), budget.descent * (_AFRESH if claim.depends_on_sizes else 1)
    for row in _beside_the_best(campaign, margins):
        if not campaign.is_refuted():
            _lowers(campaign, margins, row, descent)
    for _ in range(_MOST_BONUSES):
        best = _promising(margins, stalled)
        if best is None or len(stalled) == _MOST_STALLS or campaign.is_refuted():
            break
        if not _lowers(campaign, margins, best, descent):
            stalled.add(best)


def _lowers(campaign: Campaign, margins: dict[Row, float], row: Row, descent: int) -> bool:
    """Explore a size, from the best points of the best sizes. Tells if that set a record."""
    best, opened = sorted(margins, key=margins.__getitem__)[:_LENDERS], campaign.opened
    lenders = [explorer.archive for other in best[::-1] for explorer in opened[other].explorers]
    for explorer in opened[row].explorers:
        steps = afforded_steps(_PROMISING * descent, explorer.step_cost)
        points = afforded_points(_SCANNED, explorer.point_cost)
        explorer.explore(points + steps // 2 * campaign.claim.depends_on_sizes, steps, lenders)
    record, margins[row] = margins[best[0]], _margin(campaign, row)
    return margins[row] < record - 1e-3 * bool(descent)


def _margin(campaign: Campaign, row: Row) -> float:
    """The sum of the links' least margins at a size, so that a tight one hides no other."""
    archives = campaign.opened[row].archives
    return sum(min(archive.least(link) for archive in archives) for link in campaign.links)


def _beside_the_best(campaign: Campaign, margins: dict[Row, float]) -> list[Row]:
    """The sizes next to the best that have had no descent, and so cannot compete with it."""
    best = _promising(margins, set())
    return [
        row
        for row, size in campaign.opened.items()
        if best and math.dist(row, best) == 1 and not any(a.steps for a in size.archives)
    ]


def _promising(margins: dict[Row, float], stalled: set[Row]) -> Row | None:
    """A size to descend at, unless the first size is as tight as any."""
    if margins[next(iter(margins))] - min(margins.values()) < 1e-3:
        return None
    # Of sizes with equal margins, the largest has the most room to do better.
    fresh = (row for row in margins if row not in stalled)
    return min(fresh, key=lambda row: (round(margins[row], 6), -sum(row)), default=None)
