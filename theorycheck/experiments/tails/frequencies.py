"""Deciding a tail bound by sampling: survey every point, then draw more where it is in doubt."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...results import Finding, Verdict
from ...settings import Settings
from ..confidence import FALSE_ALARM, WORK
from ..points import Point, key, show
from ..sequential import Decision, Tally, decide_frequencies, trials_to_resolve
from .claim import TailClaim
from .draws import Draws
from .exhibits import figures, table
from .observations import VACUOUS, Observation, survey

# The further draws where the survey leaves the verdict in doubt, in multiples of `trials`.
_BUDGET = 100


def decide_by_sampling(claim: TailClaim, points: Sequence[Point], settings: Settings) -> Finding:
    """The verdict of the sequential test at the points where the bound says something."""
    surveyed, draws = survey(claim, points, settings)
    tested = [seen for seen in surveyed if not seen.vacuous]
    if not tested:
        return Finding(verdict="inconclusive", evidence="statistical", reason=VACUOUS, points=draws)
    tallies = [_tally(claim, seen, settings) for seen in tested]
    in_doubt = any(seen.frequency > seen.claimed for seen in tested) or all(
        seen.trials < trials_to_resolve(seen.claimed) for seen in tested
    )
    # A verdict that is not in doubt gets one more setting's worth, to sharpen its resolution.
    decisions = decide_frequencies(tallies, _BUDGET if in_doubt else min(WORK[settings.effort], 1))
    further = sum(tally.trials for tally in tallies) - sum(seen.trials for seen in tested)
    judged = [
        (replace(seen, hits=tally.hits, trials=tally.trials), decision)
        for seen, tally, decision in zip(tested, tallies, decisions, strict=True)
    ]
    # A setting that was resolved speaks for the claim before one that was not.
    order = ("unresolved", "met", "suspect", "exceeded")
    judged.sort(key=lambda pair: (order.index(pair[1].outcome), pair[0].nearness), reverse=True)
    observations, (worst, decision) = [seen for seen, _ in judged], judged[0]
    verdict, reason = _conclusion(worst, decision)
    remarks = [reason, _unresolved(decisions) if verdict == "held" else "", _tightness(tested)]
    return Finding(
        verdict=verdict,
        evidence="statistical",
        margin=max(worst.margin, 0.0) if verdict == "held" else worst.margin,
        points=draws + further,
        reason=" ".join(filter(None, remarks)),
        tried=[
            f"Surveyed {len(points):,} settings of the parameters with {draws:,} draws.",
            *[f"Made {further:,} more draws where the bound was in doubt."] * bool(further),
        ],
        tables=[table("The worst settings", observations)],
        figures=figures(observations + [seen for seen in surveyed if seen.vacuous], worst.point),
    )


def _tally(claim: TailClaim, seen: Observation, settings: Settings) -> Tally:
    def more(size: int) -> int:
        draws = Draws(claim.draw(seen.point, size, settings, key(seen.point), tally.trials))
        return int(draws.count(claim.sign, seen.threshold))

    # Quick effort shrinks the survey but not the budget, so a refutation is as easy to confirm.
    unit = max(seen.trials, claim.usual_trials(seen.point))
    tally = Tally(seen.claimed, seen.hits, seen.trials, more, cost=1 / unit)
    return tally


def _conclusion(worst: Observation, decision: Decision) -> tuple[Verdict, str]:
    where = f" at {show(worst.point)}" if worst.point else ""
    seen = (
        f"The event happened in {worst.hits:,} of {worst.trials:,} trials{where}, "
        f"against a claimed probability of at most {worst.claimed:.3g}."
    )
    match decision.outcome:
        case "exceeded":
            return "refuted", (
                f"{seen} Its probability is at least {decision.least:.3g}, with a "
                f"false-alarm chance of at most {FALSE_ALARM:g} if the draws are independent."
            )
        case "suspect":
            return "inconclusive", (
                f"{seen} That is too many to dismiss and too few to refute; raise `trials`."
            )
        case "unresolved":
            return "inconclusive", (
                f"{seen} At every setting the bound is 1 or more, or below the resolution of the "
                f"run ({decision.resolution:.2g} here). Raise `trials`, add settings with a larger "
                "bound, or give the statistic its exact `tail`."
            )
    return "held", (
        f"{seen} The resolution there is {decision.resolution:.3g}: with 95% confidence the "
        "probability is no greater."
    )


def _tightness(observations: Sequence[Observation]) -> str:
    needed = [seen.needed for seen in observations if seen.needed is not None]
    if not needed:
        return ""
    return f"The survey puts the least threshold that would do at {max(needed):.3g} times this one."


def _unresolved(decisions: Sequence[Decision]) -> str:
    finer = [decision.resolution for decision in decisions if decision.outcome == "unresolved"]
    if not finer:
        return ""
    return (
        f"At {len(finer):,} of {len(decisions):,} settings the claimed tail is below the "
        f"resolution of the run ({min(finer):.2g} at best), so only a gross failure would show."
    )
