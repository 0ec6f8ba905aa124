"""What is left of each claim, given the verdicts of everything that its proof uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum

from ..results import Result
from . import markdown, wording
from .index import Index


class Standing(Enum):
    """Where a claim stands, as a predicate for one claim and for several."""

    SOUND = "passes, as does every step of its proof", "pass, as does every step of their proofs"
    STEPLESS = "passes, and lists no steps", "pass, and list no steps"
    UNSETTLED = "passes, with a step unsettled", "pass, with a step unsettled"
    GAPPED = "passes, though a step is false", "pass, though a step is false"
    REPAIRED = "is false, with a repair", "are false, with a repair"
    FALSE = "is false, with no repair in this run", "are false, with no repair in this run"
    UNDECIDED = "is undecided", "are undecided"

    def counted(self, count: int) -> str:
        """`3 results are undecided`."""
        singular, plural = self.value
        return wording.agreeing(count, f"result {singular}", f"results {plural}")


@dataclass(frozen=True)
class Survival:
    """A claim's standing. The lists are ids, of steps at any depth and of repairs that pass."""

    standing: Standing
    steps: list[str]
    false: list[str]
    undecided: list[str]
    missing: list[str]
    repairs: list[str]


def reachable(start: str, successors: Callable[[str], Iterable[str]]) -> list[str]:
    """Everything else that `start` leads to, nearest first."""
    queue, seen = [start], {start}
    for node in queue:
        for successor in successors(node):
            if successor not in seen:
                seen.add(successor)
                queue.append(successor)
    return queue[1:]


def survival(claim: Result, index: Index) -> Survival:
    """Follow the claim's `uses` to the end. A step that was not in the run vouches for nothing."""
    steps = reachable(claim.id, lambda id: index.claims[id].uses if id in index.claims else ())
    checked = [index.claims[id] for id in steps if id in index.claims]
    false = [step.id for step in checked if step.verdict == "refuted"]
    undecided = [step.id for step in checked if wording.outcome(step) == "undecided"]
    missing = [id for id in steps if id not in index.claims]
    repairs = [repair.id for repair in index.repairs[claim.id] if repair.passed]
    if claim.verdict == "refuted":
        standing = Standing.REPAIRED if repairs else Standing.FALSE
    elif not claim.passed:
        standing = Standing.UNDECIDED
    elif false:
        standing = Standing.GAPPED
    elif undecided or missing:
        standing = Standing.UNSETTLED
    else:
        standing = Standing.SOUND if steps else Standing.STEPLESS
    return Survival(standing, steps, false, undecided, missing, repairs)


def by_standing(claims: Iterable[Result], index: Index) -> dict[Standing, list[Result]]:
    """The claims in groups, the best standing first."""
    groups: dict[Standing, list[Result]] = {standing: [] for standing in Standing}
    for claim in claims:
        groups[survival(claim, index).standing].append(claim)
    return {standing: members for standing, members in groups.items() if members}


def proof(claim: Result, index: Index, most: int) -> str:
    """A line on the steps under a claim, naming up to `most` of each kind that did not pass."""
    found = survival(claim, index)
    faults = {"false": found.false, "undecided": found.undecided, "not in this run": found.missing}
    parts = []
    for fault, ids in faults.items():
        if ids:
            more = ", …" if len(ids) > most else ""
            parts.append(f"{len(ids):,} {fault} ({index.links(ids[:most])}{more})")
    verdicts = "; ".join(parts) or wording.tally(index.claims[id] for id in found.steps)
    return f"{wording.counted(len(found.steps), 'step')}: {verdicts}" if found.steps else ""


def tables(index: Index) -> str:
    """The results under each standing, with their errata and the state of their proofs."""
    parts = []
    for standing, results in by_standing(index.results, index).items():
        cells = {
            "Result": [index.link(result.id) for result in results],
            "Erratum": [markdown.text(result.erratum or "") for result in results],
            "Its proof": [proof(result, index, most=3) for result in results],
        }
        bare = not any(cells["Erratum"] + cells["Its proof"])
        body = ", ".join(cells["Result"]) if bare else markdown.columns(cells)
        parts += [f"### {standing.counted(len(results))}", body]
    return markdown.blocks(parts)
