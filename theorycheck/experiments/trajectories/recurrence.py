"""Deciding a claim about runs: a violation refutes only if it recurs, on fresh runs, too often."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from ...results import Finding, Link, Table, Verdict
from ..confidence import FALSE_ALARM, clopper_pearson, margin
from ..points import Point, show
from .steps import Watch
from .surveys import Run, Setting, figures, survey_table

LOOKS = (8, 16, 32, 48, 64, 128, 256, 512)
"""The numbers of fresh runs after which a setting may be decided."""

# One freak run in floats proves nothing, even against a claim that allows no failure at all.
RAREST = 0.01
_ACQUITTAL = 0.01
_MOST_UNSETTLED = 3


@dataclass(frozen=True)
class Retrial:
    """Fresh runs at a setting that showed a violation. `least` bounds their failure probability."""

    first: Setting
    fresh: Setting
    outcome: Literal["too often", "as allowed", "unsettled"]
    least: float


def decide_by_runs(survey: Sequence[Setting], rerun: Callable[[Point, int], Run]) -> Finding:
    """The verdict from a survey, and from fresh runs wherever it saw a violation."""
    survey = sorted(survey, key=lambda setting: setting.margin)
    watches = [seen for setting in survey for run in setting.runs for seen in run]
    retrials = _retrials([setting for setting in survey if setting.failures], rerun)
    verdict, reason, shown = _conclusion(survey[0], retrials, watches)
    runs, links = sum(len(setting.runs) for setting in survey), len(survey[0].runs[0])
    judged = sum(seen.judged for seen in watches) // links
    tried = [f"Judged {judged:,} steps of {runs:,} runs, at {len(survey):,} settings."]
    if unresolved := sum(seen.unresolved for seen in watches) // links:
        tried.append(f"Left out {unresolved:,} steps at which both sides were down to rounding.")
    tables = [survey_table(survey)]
    least = survey[0].margin
    if retrials:
        fresh = sum(len(retrial.fresh.runs) for retrial in retrials)
        tried.append(f"Made {fresh:,} fresh runs at {len(retrials):,} settings with a violation.")
        tables.insert(0, _retrial_table(retrials))
        if verdict == "held":
            least = min(margin(r.fresh.frequency, r.fresh.allowed) for r in retrials)
    return Finding(
        verdict=verdict,
        evidence="statistical",
        margin=least,
        points=judged,
        dropped=sum(seen.dropped for seen in watches),
        reason=reason,
        tried=tried,
        links=[_link(watches[i::links], verdict, shown.worst[1]) for i in range(links)],
        tables=tables,
        figures=figures(survey[0]),
    )


def _retrials(suspects: list[Setting], rerun: Callable[[Point, int], Run]) -> list[Retrial]:
    suspects.sort(key=lambda setting: setting.allowed - setting.frequency)
    retrials: list[Retrial] = []
    for first in suspects:
        retrials.append(_retrial(first, rerun, FALSE_ALARM / (len(suspects) * len(LOOKS))))
        outcomes = [retrial.outcome for retrial in retrials]
        if "too often" in outcomes or outcomes.count("unsettled") == _MOST_UNSETTLED:
            break
    return retrials


def _retrial(first: Setting, rerun: Callable[[Point, int], Run], chance: float) -> Retrial:
    fresh = Setting(first.point, first.allowed, [])
    for total in LOOKS:
        fresh.runs.extend(rerun(first.point, number) for number in range(len(fresh.runs), total))
        least = float(clopper_pearson(fresh.failures, total, chance)[0])
        if least > max(first.allowed, RAREST):
            return Retrial(first, fresh, "too often", least)
        if clopper_pearson(fresh.failures, total, _ACQUITTAL)[1] <= first.allowed:
            return Retrial(first, fresh, "as allowed", least)
    return Retrial(first, fresh, "unsettled", least)


def _conclusion(
    worst: Setting, retrials: Sequence[Retrial], watches: Sequence[Watch]
) -> tuple[Verdict, str, Setting]:
    """The verdict, its reason, and the setting that shows it best."""
    for retrial in retrials[-1:]:
        if retrial.outcome == "too often":
            reason = (
                f"{_recurrence(retrial)} The probability is at least {retrial.least:.3g}, with a "
                f"false-alarm chance of at most {FALSE_ALARM:g} if the runs are independent."
            )
            return "refuted", f"{reason} {_place(worst)}", retrial.first
    for retrial in retrials:
        if retrial.outcome == "unsettled":
            reason = (
                f"{_recurrence(retrial)} That neither refutes it nor clears it. Add settings to "
                "`over` near this one, or state the `failure` probability that the claim allows."
            )
            return "inconclusive", f"{reason} {_place(worst)}", retrial.first
    if dropped := sum(seen.dropped for seen in watches):
        reason = (
            f"At {dropped:,} steps a side is not finite. Mend the run, or exclude them by `when`."
        )
        return "inconclusive", reason, worst
    if not all(any(seen.judged for seen in watches if seen.link is w.link) for w in worst.runs[0]):
        reason = (
            "No step meets `when` with a side above rounding. Lengthen the runs, or widen `over`."
        )
        return "inconclusive", reason, worst
    if not retrials:
        return "held", f"No step broke it. {_place(worst)}", worst
    nearest = max(retrials, key=lambda r: r.fresh.frequency / r.fresh.allowed)
    reason = f"Some runs break it, but no more than it allows. {_recurrence(nearest)}"
    return "held", f"{reason} {_place(worst)}", worst


def _recurrence(retrial: Retrial) -> str:
    fresh = retrial.fresh
    return (
        f"It failed in {fresh.failures:,} of {len(fresh.runs):,} fresh runs{fresh.at}, "
        f"against an allowed probability of {fresh.allowed:.3g}."
    )


def _place(setting: Setting) -> str:
    number, seen = setting.worst
    step = seen.worst
    return (
        f"The worst step has margin {step.margin:.3g}, with sides {step.lhs:.6g} and "
        f"{step.rhs:.6g}: step {step.t:,.0f} of run {number}{setting.at}."
    )


def _link(watches: Sequence[Watch], verdict: Verdict, decisive: Watch) -> Link:
    least = min(seen.worst.margin for seen in watches)
    if verdict == "held" or watches[0].link is decisive.link:
        return Link(verdict=verdict, margin=None if verdict == "held" and least < 0 else least)
    return Link(verdict="held" if 0 <= least < math.inf else "inconclusive", margin=least)


def _retrial_table(retrials: Sequence[Retrial]) -> Table:
    return Table(
        title="On fresh runs",
        columns=["Setting", "Runs that fail", "Allowed probability", "Outcome"],
        rows=[
            [
                show(r.fresh.point),
                f"{r.fresh.failures} of {len(r.fresh.runs)}",
                r.fresh.allowed,
                r.outcome,
            ]
            for r in retrials
        ],
    )
