"""The reasons for which a search that certified nothing is still no evidence."""

from __future__ import annotations

from .campaign import Campaign
from .certifying.certifier import Certifier


def why_inconclusive(campaign: Campaign, certifier: Certifier, points: int, wanted: int) -> str:
    """What went wrong and what to change, or nothing if `points` admissible ones are enough."""
    archives = campaign.archives
    evaluated = sum(archive.evaluated for archive in archives)
    if any(certifier.breaks_irrationally(s, link) for s in archives for link in campaign.links):
        return (
            "The conclusion seems to fail, but no rational point is certain to meet the "
            "hypotheses there. Replace an equation among them by two inequalities with a gap."
        )
    if sum(archive.dropped for archive in archives) == evaluated:
        return (
            f"The statement had no finite value at any of {evaluated:,} points. Look for a "
            "division by zero, a singular inverse, or the logarithm or root of a negative number."
        )
    if unsolved := archives[0].space.chart.unsolved:
        return (
            f"The search cannot solve the hypothesis {unsolved[0]!r:.80}, and meets it only by "
            "luck. Substitute a solution into the claim, or give a tc.Region a parametrisation."
        )
    if not points:
        return (
            f"None of {evaluated:,} points met the hypotheses. Check that they do not contradict "
            "one another; if they do not, give a tc.Region a parametrisation."
        )
    searched = any(archive.space.layout.width for archive in archives)
    if not searched and evaluated < wanted:
        return (
            f"Only {evaluated:,} of the {wanted:,} choices of dimensions were tried. "
            "Declare a whole number that is not a matrix size with tc.integer."
        )
    if searched and points < wanted:
        return (
            f"Only {points:,} of {evaluated:,} points met the hypotheses, and "
            f"{wanted:,} are needed. Give a tc.Region a parametrisation that reaches them."
        )
    return ""
