"""Deciding a claim about runs, from how often they break it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...results import FailedRun, Finding, Link, Verdict
from ..confidence import FALSE_ALARM, margin, proportion
from ..points import recorded
from ..sequential import Decision, Tally, decide_frequencies, trials_to_resolve
from .samples import Sample, Worst
from .steps import Status

BUDGET = 30_000_000
"""The steps that further runs may take in all, to resolve a probability of failure."""

RUN_COST = 200
"""What a run takes from the budget beside its steps."""

# The share of the budget that is spent on trying to refute a claim that it could never pass.
_HOPELESS = 1 / 128

# Failures that are less likely than this under the claim do not pass, though they cannot refute.
_EXCESS = 0.05

# The longest setting that a reason spells out.
_QUOTED = 300

_LEFT_OUT = {
    Status.UNRESOLVED: "the quantities were down to rounding",
    Status.VACUOUS: "the bound was infinite",
}


def decide(samples: Sequence[Sample], budget: float) -> tuple[Finding, Sample]:
    """The verdict, after further runs within the budget, and the setting that shows it best."""
    decisions = _test(samples, Status.BROKEN, budget)
    if all(d.outcome != "exceeded" for d in decisions) and any(s.borderline for s in samples):
        # To pass, it must bear the borderline runs as failures. They can never refute it.
        again = _test(samples, Status.BORDERLINE, budget)
        decisions = [replace(d, outcome="suspect") if d.outcome == "exceeded" else d for d in again]
    cases = sorted(zip(samples, decisions, strict=True), key=lambda case: case[0].rank)
    counts = [sum((s.counts[link] for s in samples), Counter()) for link in samples[0].counts]
    verdict, reason, shown = _conclusion(cases, counts)

    worst, run = shown.gravest, None
    if worst:
        allowance = f" ({worst.tolerance:.2g} allowed for rounding)" if worst.margin <= 0 else ""
        reason += (
            f" The worst step has margin {worst.margin:.3g}, with sides {worst.lhs:.6g} and "
            f"{worst.rhs:.6g}{allowance}: step {worst.t:,.0f} of run {worst.number}{shown.at}."
        )
    if worst and verdict == "refuted":
        run = _failed_run(shown, worst)
        setting = f", {run.setting}" if run.setting else ""
        setting = setting if len(setting) <= _QUOTED else ", result.run.setting"
        reason += f" To make that run again, call the claim's replay({run.seed}{setting})."
    least = worst.margin if worst else None
    if verdict == "held" and (failing := [sample for sample in samples if sample.failures]):
        least = min(margin(sample.failures / sample.runs, sample.allowed) for sample in failing)

    total = sum(counts, Counter())
    judged = (total[Status.HELD] + total[Status.BORDERLINE] + total[Status.BROKEN]) // len(counts)
    runs = sum(sample.runs for sample in samples)
    made = f"{_many(runs, 'run')}, at {_many(len(samples), 'setting')}"
    tried = [f"Judged {_many(judged, 'step')} of {made}."]
    tried += [
        f"Left out {_many(total[status] // len(counts), 'step')} at which {why}."
        for status, why in _LEFT_OUT.items()
        if total[status] >= len(counts)
    ]
    finding = Finding(
        verdict=verdict,
        evidence="statistical",
        margin=least,
        points=judged,
        dropped=total[Status.NOT_FINITE],
        reason=reason,
        tried=tried,
        run=run,
        links=[_link(samples, link, count, verdict, run) for link, count in enumerate(counts)],
    )
    return finding, shown


def _test(samples: Sequence[Sample], least: Status, budget: float) -> list[Decision]:
    """Whether runs with a step as grave as `least` are more frequent than each setting allows."""
    tallies = [
        Tally(
            sample.allowed,
            sample.as_grave_as(least),
            sample.runs,
            partial(sample.extend, least=least),
            # One run refutes a claim that allows no failure, and no number of them resolves it.
            RUN_COST + sample.steps / sample.runs if sample.allowed else 2 * budget,
        )
        for sample in samples
    ]
    needed = sum(
        max(trials_to_resolve(t.allowed) - t.trials, 0) * t.cost for t in tallies if t.allowed
    )
    return decide_frequencies(tallies, budget if needed <= budget else budget * _HOPELESS)


def _conclusion(
    cases: Sequence[tuple[Sample, Decision]], counts: Sequence[Counter[Status]]
) -> tuple[Verdict, str, Sample]:
    for sample, decision in cases:
        if decision.outcome == "exceeded":
            chance = (
                f" The probability is at least {decision.least:.3g}, with a false-alarm chance of "
                f"at most {FALSE_ALARM:g} if the runs are independent."
            )
            return "refuted", _frequency(sample) + (chance if sample.allowed else ""), sample
    for sample, decision in cases:
        if obstacle := _obstacle(sample, decision):
            return "inconclusive", obstacle, sample
    worst = cases[0][0]
    if not all(count[Status.HELD] or count[Status.BROKEN] for count in counts):
        reason = (
            "No step meets `when` with a finite bound and sides that rounding lets it compare. "
            "Lengthen the runs, raise their precision, or widen `over`."
        )
        return "inconclusive", reason, worst
    if all(sample.allowed >= 1 for sample, _ in cases):
        reason = "It allows every run to fail. Add settings at which `failure` is below 1."
        return "inconclusive", reason, worst
    resolution = max(decision.resolution for _, decision in cases)
    seen = "No step broke it."
    if failing := [sample for sample, _ in cases if sample.failures]:
        nearest = max(failing, key=lambda sample: sample.failures / sample.runs / sample.allowed)
        seen = f"Some runs break it, but no more than it allows. {_frequency(nearest)}"
    reason = f"{seen} At each setting the probability of failure is at most {resolution:.2g}"
    return "held", f"{reason}, with 95% confidence.", worst


def _obstacle(sample: Sample, decision: Decision) -> str:
    """What keeps a setting from passing, and the remedy; empty if nothing does."""
    if dropped := sample.outcomes[Status.NOT_FINITE]:
        return (
            f"In {_many(dropped, 'run')}{sample.at} a side is not finite, in the conclusion or in "
            "a condition. Mend the run, or exclude those steps by `when`."
        )
    excess = proportion(sample.as_grave_as(Status.BORDERLINE), sample.runs, _EXCESS).low
    suspect = excess > sample.allowed or decision.outcome == "suspect"
    if not suspect and (decision.outcome == "met" or not sample.allowed):
        return ""
    if sample.borderline:
        return (
            f"In {_many(sample.borderline, 'run')}{sample.at} it fails by so little that rounding "
            "may be the cause. Run it in double precision, or state its error in `rounding`."
        )
    if suspect:
        return f"{_frequency(sample)} That is too many to pass and too few to refute. Raise `runs`."
    return (
        f"{_frequency(sample)} It takes {trials_to_resolve(sample.allowed):,.0f} runs or more to "
        "resolve that, which is past the budget. Raise `runs`, or list settings that allow more."
    )


def _frequency(sample: Sample) -> str:
    allowed = f"a probability of {sample.allowed:.3g}" if sample.allowed else "none"
    failed = f"{sample.failures:,} of {_many(sample.runs, 'run')}{sample.at}"
    return f"It failed in {failed}, and allows {allowed}."


def _many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _failed_run(sample: Sample, worst: Worst) -> FailedRun:
    last = {name: float(column[-1]) for name, column in worst.steps.items()}
    values = {name: value for name, value in last.items() if math.isfinite(value)}
    setting = recorded(sample.point)
    return FailedRun(seed=worst.seed, setting=setting, link=worst.link, values=values)


def _link(
    samples: Sequence[Sample],
    link: int,
    count: Counter[Status],
    verdict: Verdict,
    run: FailedRun | None,
) -> Link:
    least = min((s.worst[link].margin for s in samples if link in s.worst), default=None)
    if run and run.link == link:
        return Link(verdict="refuted", margin=least)
    if max(+count, default=Status.SKIPPED) == Status.HELD:
        resolved = verdict != "inconclusive" or not any(sample.allowed for sample in samples)
        return Link(verdict="held" if resolved else "inconclusive", margin=least)
    if verdict == "held":
        return Link(verdict="held")
    return Link(verdict="inconclusive", margin=least)
