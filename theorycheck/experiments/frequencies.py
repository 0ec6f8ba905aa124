"""Deciding a tail bound by sampling: choose the worst points, then test them on fresh draws."""

from __future__ import annotations

from collections.abc import Sequence

from ..results import Finding, Verdict
from ..settings import Settings
from .confidence import FALSE_ALARM
from .observations import Observation, figures, observe, survey, table
from .points import Point, show
from .tail_claims import TailClaim

CANDIDATES = 3
LOOKS = 3

_STRICT = FALSE_ALARM / (CANDIDATES * LOOKS)
# An excess this unlikely earns a larger sample, and one this unlikely is too odd to call held.
_WORTH_A_LOOK = 0.1
_DOUBTFUL = 1e-6


def decide_by_sampling(claim: TailClaim, points: Sequence[Point], settings: Settings) -> Finding:
    """The verdict from fresh draws at the points that looked worst."""
    first, surveyed = survey(claim, points, settings)
    first.sort(key=lambda seen: seen.suspicion, reverse=True)
    fresh: list[Observation] = []
    draws = 0
    for rank, candidate in enumerate(first[:CANDIDATES]):
        if rank and (fresh[-1].exceeds(_STRICT) or not candidate.exceeds(_WORTH_A_LOOK)):
            break
        for look in range(1, LOOKS + 1):
            ordered = claim.sample(candidate.point, settings, look, stream=rank)
            seen = observe(claim, candidate.point, ordered)
            draws += seen.trials
            if seen.exceeds(_STRICT) or not seen.exceeds(_WORTH_A_LOOK):
                break
        fresh.append(seen)
    worst = max(fresh, key=lambda seen: (seen.exceeds(_STRICT), seen.suspicion))
    verdict, reason = _conclusion(worst)
    remarks = [reason, _tightness(first), _unresolved(first) if verdict == "held" else ""]
    return Finding(
        verdict=verdict,
        evidence="statistical",
        margin=max(worst.margin, 0.0) if verdict == "held" else worst.margin,
        points=surveyed + draws,
        reason=" ".join(filter(None, remarks)),
        tried=[
            f"Surveyed {len(points):,} settings of the parameters with {surveyed:,} draws.",
            f"Tested the worst {len(fresh)} on {draws:,} fresh draws.",
        ],
        tables=[table("On fresh draws", fresh), table("The worst of the survey", first)],
        figures=figures(first, worst.point),
    )


def _conclusion(worst: Observation) -> tuple[Verdict, str]:
    where = f" at {show(worst.point)}" if worst.point else ""
    seen = (
        f"The event happened in {worst.hits:,} of {worst.trials:,} fresh trials{where}, "
        f"against a claimed probability of at most {worst.claimed:.3g}."
    )
    if worst.exceeds(_STRICT):
        return "refuted", (
            f"{seen} Its probability is at least {worst.limits(_STRICT)[0]:.3g}, with a "
            f"false-alarm chance of at most {FALSE_ALARM:g} if the draws are independent."
        )
    if worst.exceeds(_DOUBTFUL):
        return "inconclusive", (
            f"{seen} That is too many to dismiss and too few to refute; raise `trials`."
        )
    return "held", seen


def _tightness(observations: Sequence[Observation]) -> str:
    needed = [seen.needed for seen in observations if seen.needed is not None]
    if not needed:
        return ""
    return f"The survey puts the least threshold that would do at {max(needed):.3g} times this one."


def _unresolved(observations: Sequence[Observation]) -> str:
    finer = [seen.resolution for seen in observations if seen.claimed < seen.resolution]
    if not finer:
        return ""
    return (
        f"At {len(finer):,} of {len(observations):,} settings the claimed tail is below the "
        f"resolution of the run ({min(finer):.2g} at best), so only a gross failure would show."
    )
