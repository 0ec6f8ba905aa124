"""The reasons for which a search that certified nothing is still no evidence."""

from __future__ import annotations

from collections.abc import Iterable

from .campaign import Campaign
from .certifying.balls import Judge
from .certifying.certifier import Certifier
from .certifying.snapping import Truth
from .screening.archive import Archive
from .screening.space import as_point

BALL_WORTH = 100
"""How many points in floats one in ball arithmetic stands for, where the floats overflow."""


def objection(certifier: Certifier, archives: list[Archive], link: int) -> str:
    """What speaks against a link that was not broken, if anything does."""
    seen = certifier.seen[link]
    decided = Truth.HOLDS in seen or any(archive.leads[link] for archive in archives)
    if Truth.SWAMPED in seen and not decided:
        return (
            "The two sides could be told apart at no point, as they differ by terms too small "
            "for ball arithmetic. Cancel what they have in common."
        )
    return certifier.objections.get(link, "")


def shortfall(campaign: Campaign, certifier: Certifier, wanted: int, sizes: int) -> tuple[int, str]:
    """The count of admissible points, and if they are too few, why and what to change."""
    archives = campaign.archives
    evaluated = sum(archive.evaluated for archive in archives)
    real = any(
        certifier.admits(a.space, as_point(p))
        for a in archives
        for p in a.visited.points[: 8 if a.space.projection else None]
    )
    points = campaign.admissible * real
    worth = campaign.effort * real
    in_balls = _admissible_in_balls(campaign, certifier, (wanted - worth) // BALL_WORTH + 1)
    points, worth = points + in_balls, worth + BALL_WORTH * in_balls
    searched = any(archive.space.layout.width for archive in archives)
    if not points and sum(archive.dropped for archive in archives) == evaluated:
        reason = (
            f"The statement had no finite value at any of {evaluated:,} points. Look for a "
            "division by zero, a singular inverse, or the logarithm or root of a negative number."
        )
    elif not points:
        reason = (
            f"None of {evaluated:,} points met the hypotheses. Check that they do not contradict "
            "one another; if they do not, give a tc.Region a parametrisation."
        )
    elif unmet := _premises(archives) - _premises(a for a in archives if a.visited):
        reason = (
            f"No point met the premise of an implication in link {min(unmet)[0] + 1}. Check that "
            "it does not contradict the hypotheses."
        )
    elif not searched and len(campaign.sizes) < sizes:
        reason = (
            f"Only {len(campaign.sizes):,} of the choices of dimensions were tried. "
            "Declare a whole number that is not a matrix size with tc.integer."
        )
    elif searched and worth < wanted:
        reason = (
            f"Only {points:,} of {evaluated:,} points met the hypotheses, and "
            f"{wanted * points // worth:,} are needed. Give a tc.Region a parametrisation "
            "that reaches them."
        )
    else:
        reason = ""
    return points, reason


def _admissible_in_balls(campaign: Campaign, certifier: Certifier, wanted: int) -> int:
    """Up to `wanted` points beyond the floats, at which the claim is seen to hold."""
    count = 0
    for rank, archive in enumerate(campaign.archives):
        # Balls are dear, and what fails at the smallest sizes seldom succeeds at larger ones.
        space, failures, patience = archive.space, 0, 20 >> rank
        for point in map(as_point, archive.unevaluated(max(4 * wanted, 0))):
            if count >= wanted or failures > patience + 3 * count:
                break
            links = map(Judge(space, point), (space.chart.links[link] for link in campaign.links))
            if all(found is Truth.HOLDS for found in links) and certifier.admits(space, point):
                count += 1
            else:
                failures += 1
    return count


def _premises(archives: Iterable[Archive]) -> set[tuple[int, ...]]:
    return {archive.space.chart.premise for archive in archives} - {()}
