"""What is left of each claim, given the verdicts of everything that its proof uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum

from ..results import Result
from . import markdown, wording
from .index import Index
from .proofs import follows, lines_of


class Standing(Enum):
    """Where a claim stands, as a predicate for one claim and for several."""

    SOUND = "passes, as does every step of its proof", "pass, as does every step of their proofs"
    STEPLESS = "passes, and lists no steps", "pass, and list no steps"
    UNSETTLED = "passes, with a step unsettled", "pass, with a step unsettled"
    GAPPED = "passes, though a step is false", "pass, though a step is false"
    FLAWED = "passes, with a gap in its proof", "pass, with a gap in their proofs"
    READING = "fails only on one reading", "fail only on one reading"
    REPAIRED = "is false, with a repair", "are false, with a repair"
    FALSE = "is false, with no repair in this run", "are false, with no repair in this run"
    UNDECIDED = "is undecided", "are undecided"

    def counted(self, count: int) -> str:
        """`3 results are undecided`."""
        singular, plural = self.value
        return wording.agreeing(count, f"result {singular}", f"results {plural}")


def reachable(start: str, successors: Callable[[str], Iterable[str]]) -> list[str]:
    """Everything else that `start` leads to, nearest first."""
    queue, seen = [start], {start}
    for node in queue:
        for successor in successors(node):
            if successor not in seen:
                seen.add(successor)
                queue.append(successor)
    return queue[1:]


def steps(claim: Result, index: Index) -> dict[str, list[str]]:
    """The ids that its `uses` lead to, by outcome. One not in the run vouches for nothing."""
    found: dict[str, list[str]] = {"pass": [], "fail": [], "undecided": [], "missing": []}
    for id in reachable(claim.id, lambda id: index.claims[id].uses if id in index.claims else ()):
        step = index.claims.get(id)
        outcome = wording.outcome(step) if step else "missing"
        found["undecided" if step and wording.is_reading(step) else outcome].append(id)
    return found


def standing_of(claim: Result, index: Index) -> Standing:
    """Where a claim stands, given its repairs if it is false and its steps if it passes."""
    if wording.is_reading(claim):
        return Standing.READING
    if claim.verdict == "refuted":
        repaired = any(repair.passed for repair in index.repairs[claim.id])
        return Standing.REPAIRED if repaired else Standing.FALSE
    if not claim.passed:
        return Standing.UNDECIDED
    found, fates = steps(claim, index), {line.fate for line in lines_of(claim)}
    if found["fail"] or "false" in fates:
        return Standing.GAPPED
    if claim.gaps or any(index.claims[id].gaps for id in found["pass"]):
        return Standing.FLAWED
    if found["undecided"] or found["missing"] or "unproved" in fates:
        return Standing.UNSETTLED
    return Standing.SOUND if found["pass"] or fates else Standing.STEPLESS


def by_standing(claims: Iterable[Result], index: Index) -> dict[Standing, list[Result]]:
    """The claims in groups, the best standing first."""
    groups: dict[Standing, list[Result]] = {standing: [] for standing in Standing}
    for claim in claims:
        groups[standing_of(claim, index)].append(claim)
    return {standing: members for standing, members in groups.items() if members}


def faults(claim: Result, index: Index, most: int) -> str:
    """The steps under a claim that did not pass: the nearest `most` of each kind."""
    found = steps(claim, index)
    kinds = {"fail": "false", "undecided": "unsettled", "missing": "not in this run"}
    return "; ".join(
        f"{index.links(ids[:most])}{', …' * (len(ids) > most)} ({kind})"
        for outcome, kind in kinds.items()
        if (ids := found[outcome])
    )


def tables(index: Index) -> str:
    """The results under each standing, with the state of their proofs."""
    parts = []
    for standing, results in by_standing(index.results, index).items():
        cells = {
            "Result": [index.link(result.id) for result in results],
            "Its proof reaches": [faults(result, index, most=3) for result in results],
            "Follows from its steps": [*map(follows, results)],
        }
        bare = not any(any(column) for title, column in cells.items() if title != "Result")
        body = ", ".join(cells["Result"]) if bare else markdown.columns(cells)
        parts += [f"### {standing.counted(len(results))}", body]
    return markdown.blocks(parts)
