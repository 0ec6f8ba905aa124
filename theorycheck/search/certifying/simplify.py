"""Making a counterexample simple enough to check by hand.

Floats take the steps that plainly keep it one, and the kernel certifies where they end. If it
refuses, it goes back to the last step that it accepts, and from there on certifies each.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ...errors import NotCertified
from ...numeric import Floats, Program
from ...numeric.machine import LANES
from ...results import Witness
from ..charts.margins import TINY, feasibility
from ..screening.space import Point, Space, as_floats
from .certifier import Certifier, Counterexample
from .decimals import as_decimals
from .moves import KINDS, Kind, complexities, decimal_complexities

# The work on one point, in exact arithmetic and in floats. Like all below, in about microseconds.
_EXACT, _FLOATS = 600_000, 400_000
_FEWEST_CHECKS, _MOST_CHECKS, _MOST_FAILURES_IN_A_ROW = 4, 150, 12
# That of making some moves, and each of their entries; of a batch, and each unit of a point's cost.
_MOVES, _ENTRY, _BATCH, _UNIT = 40, 0.1, 200, 5e-5


def simplest(certifier: Certifier, found: list[Counterexample], plain: Space) -> Witness:
    """The simplest witness within reach of some counterexamples of one size."""
    ends = []
    for example in (example for example in found if not example.witness.radius):
        if example.space.chart.values != plain.chart.values:
            example = _Walk(certifier, example).end()
        point = plain.layout.pack(example.space.exact_variables(example.point))
        ends.append(_Walk(certifier, Counterexample(plain, point, example.witness)).end())
    return min(ends or found, key=lambda example: complexities(example.point).sum()).witness


@dataclass(frozen=True)
class _Step:
    floats: Floats
    complexities: Floats
    moved: Floats
    """1 at each place whose float stands for a short decimal, and 0 where it is as at the start."""


class _Walk:
    """From a counterexample through ever simpler ones, each a move from the last."""

    def __init__(self, certifier: Certifier, start: Counterexample) -> None:
        self._certifier, self._start, self._best = certifier, start.point, start
        self._space, self._link = start.space, start.witness.link
        checks = int(_EXACT / certifier.cost(start.space))
        self._checks = min(max(checks, _FEWEST_CHECKS), _MOST_CHECKS)
        self._floats: float = _FLOATS
        floats = as_floats(start.point)
        self._path = [_Step(floats, complexities(start.point), np.zeros(len(floats)))]
        """The last step that was certified, and those that floats have taken since."""
        # The plain chart takes its equations to hold, and so its readings leave them out.
        chart = start.space.chart
        equations = chart.built * (chart.coordinates == [*chart.values])
        margins = [start.space.charted(feasibility(r)) for r in equations if r.kind == "="]
        self._equations = margins and Program(margins, start.space.layout, start.space.dims)

    def end(self) -> Counterexample:
        """The simplest counterexample that was reached."""
        if self._start and np.isfinite(self._path[0].floats).all():
            self._descend(trusting=True)
            if len(path := self._path) > 1 and not self._certifies(path[-1]):
                self._path = path[:1]
                bisect_left(path, True, 1, len(path) - 1, key=lambda s: not self._certifies(s))
                self._descend(trusting=False)
        return self._best

    def _descend(self, *, trusting: bool) -> None:
        """Take each kind of move for as long as one is left, until none of any kind is."""
        kinds, idle = [*KINDS], 0
        while idle < len(KINDS):
            idle += 1
            while self._advances(kinds[0], trusting):
                idle = 1
            kinds.append(kinds.pop(0))

    def _advances(self, kind: Kind, trusting: bool) -> bool:
        for step, plain in islice(self._plausible(kind), _MOST_FAILURES_IN_A_ROW):
            if plain and trusting:
                self._path.append(step)
                return True
            if self._checks > 0 and self._certifies(step):
                return True
        return False

    def _certifies(self, step: _Step) -> bool:
        self._checks -= 1
        entries = zip(step.moved.tolist(), as_decimals(step.floats), self._start, strict=True)
        point: Point = [decimal if moved else old for moved, decimal, old in entries]
        with suppress(NotCertified):
            self._best = self._certifier.certified(self._space, self._link, point)
            self._path = [step]
            return True
        return False

    def _plausible(self, kind: Kind) -> Iterator[tuple[_Step, bool]]:
        """The simpler steps that floats do not rule out, and whether each is plainly broken.

        Those go first. The others are of use only where a failure need not show in floats.
        """
        steps, doubtful, size = self._simpler(kind), [], LANES
        while self._floats > 0 and (batch := [*islice(steps, size)]):
            possible, broken = self._screened(np.array([step.floats for step in batch]))
            for i in np.flatnonzero(possible):
                if broken[i] and self._is_plain(batch[i]):
                    yield batch[i], True
                else:
                    doubtful.append((batch[i], False))
            size *= 2
        strict = self._space.chart.links[self._link].kind == "<"
        if doubtful and (strict or not self._is_plain(self._path[-1])):
            yield from doubtful

    def _simpler(self, kind: Kind) -> Iterator[_Step]:
        """Where the moves of a kind lead, the simplest first."""
        now, ranked = self._path[-1], []
        for places, values in kind(self._space.layout, now.floats) if self._floats > 0 else ():
            self._floats -= _MOVES + _ENTRY * values.size
            new = decimal_complexities(values) if values.any() else values
            gains = np.atleast_2d(now.complexities[places] - new).sum(axis=1)
            moves = np.broadcast_arrays(np.atleast_2d(places), values, new)
            ranked += [(gains[i], i, moves) for i in np.flatnonzero(gains > 1e-9)]
        for _, i, (places, values, new) in sorted(ranked, key=lambda move: -move[0]):
            step = _Step(now.floats.copy(), now.complexities.copy(), now.moved.copy())
            at = places[i]
            step.floats[at], step.complexities[at], step.moved[at] = values[i], new[i], 1
            yield step

    def _screened(self, points: Floats) -> tuple[Floats, Floats]:
        """Which points may be counterexamples, and which of them floats see broken."""
        self._spend(len(points))
        readings = self._space.read(points)
        slack, noise = readings.slack[self._link], 1e-14 * readings.scale[self._link]
        possible = ~(readings.feasibility < -1e-12) & ~(slack > noise) & ~readings.astray
        if self._equations:
            possible &= ~(self._equations(points) < -1e-13).any(axis=0)
        # That is the margin of a strict hypothesis whose sides are equal.
        return possible, (slack < -noise) & (readings.feasibility != -TINY)

    def _is_plain(self, step: _Step) -> bool:
        """Whether floats see a step broken by more than their rounding."""
        self._spend(2 * LANES)
        readings = self._space.read(point := step.floats[None])
        errors = self._space.errors(point, readings.slack, readings.scale, 2)
        return bool((readings.slack < -errors)[self._link, 0])

    def _spend(self, points: int) -> None:
        each = _UNIT * self._space.cost + _ENTRY * len(self._start) / 4
        self._floats -= _BATCH + max(points, LANES) * each
