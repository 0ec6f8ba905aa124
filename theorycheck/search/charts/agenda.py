"""The hypotheses that are still to be met, and which variable to solve them for next."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ...expr.nodes import Expr, Relation
from ...variables.kinds import domain
from .constraints import Ball, Constraint, Definition

Solutions = dict[Expr, Constraint]
"""What a hypothesis asks of each variable that it can be solved for."""


@dataclass
class _Stakes:
    """What choosing a variable would do to the open hypotheses."""

    lost: float = 0
    gained: int = 0
    definitions: int = 0
    equations: int = 0


class Agenda:
    """The open hypotheses. Opening or closing one costs as much as it has variables."""

    def __init__(self) -> None:
        self.solutions: dict[Relation, Solutions] = {}
        self._involved: dict[Relation, set[Expr]] = {}
        self._mentions: dict[Expr, dict[Relation, None]] = defaultdict(dict)
        self._stakes: dict[Expr, _Stakes] = defaultdict(_Stakes)
        self._changed: set[Expr] = set()

    def open(self, hypothesis: Relation, involved: set[Expr], solutions: Solutions) -> None:
        """Add a hypothesis, unless it is open already."""
        if hypothesis not in self.solutions:
            self.solutions[hypothesis], self._involved[hypothesis] = solutions, involved
            for variable in involved:
                self._mentions[variable][hypothesis] = None
            self._count(hypothesis, 1)

    def close(self, variable: Expr) -> dict[Relation, Constraint | None]:
        """Take out the hypotheses that involve a variable, each with what it asks of that one."""
        closed = {h: self.solutions[h].get(variable) for h in self._mentions[variable]}
        for hypothesis in closed:
            self._count(hypothesis, -1)
            del self.solutions[hypothesis]
            for other in self._involved.pop(hypothesis):
                del self._mentions[other][hypothesis]
        return closed

    def turns(self, free: list[Expr]) -> Iterator[Expr]:
        """Each variable once, when it is the best of those left. Of equals the last goes first."""
        places = {variable: place for place, variable in enumerate(free)}
        queue: list[tuple[tuple[float, ...], int]] = []
        self._changed.update(free)
        while places:
            for variable in filter(places.__contains__, self._changed):
                heapq.heappush(queue, (self._cost(variable), -places[variable]))
            self._changed.clear()
            cost, place = heapq.heappop(queue)
            if (variable := free[-place]) in places and cost == self._cost(variable):
                del places[variable]
                yield variable

    def _count(self, hypothesis: Relation, times: int) -> None:
        solutions, equation = self.solutions[hypothesis], hypothesis.kind == "="
        for variable in self._involved[hypothesis] if solutions else ():
            self._changed.add(variable)
            stakes = self._stakes[variable]
            if (wanted := solutions.get(variable)) is None:
                stakes.lost += times * (100 if equation else 1)
                continue
            # A ball reached through an inverse misses the points where there is none.
            stakes.lost += times / 2 * (isinstance(wanted, Ball) and wanted.through != (None, None))
            stakes.gained += times
            stakes.definitions += times * isinstance(wanted, Definition)
            stakes.equations += times * equation

    def _cost(self, variable: Expr) -> tuple[float, ...]:
        """Best is a variable whose choice forfeits no hypothesis that another could have met."""
        stakes = self._stakes[variable]
        # An equation is best solved for a variable that nothing else constrains.
        plain = stakes.equations and not (variable.data.kind.parametrisation or domain(variable))
        solves = bool(stakes.definitions) + bool(plain)
        return stakes.lost, -solves, not stakes.gained, not variable.shape
