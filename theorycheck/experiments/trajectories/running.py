"""Making one run of a trajectory claim, and judging it as it goes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.random import Generator, default_rng

from ...expr.nodes import Expr, Relation
from ..points import Point, arguments
from .recording import Columns, joined, stretches
from .reruns import Reruns, reruns
from .setups import with_arrays
from .steps import Run, Status, Trace, gravest

# A part of a run that is this long shows enough of its rounding to be judged alone.
_LONG = 1000


@dataclass(frozen=True)
class Runner:
    """Runs `simulate` at one point, and judges `links` at the steps that meet `when`.

    `varying` names what the formulas may take from the run. `rounding` is the stated error.
    """

    simulate: Callable[..., object]
    point: Point
    varying: Sequence[str]
    links: Sequence[Relation]
    when: Sequence[Relation]
    rounding: Expr
    _confirmed: set[Status] = field(default_factory=set)

    def stretches(self, rng: Generator) -> Iterator[Columns]:
        """The parts of one run."""
        passed = arguments(self.simulate, with_arrays(self.point), skip=1)
        return stretches(self.simulate(rng, **passed), self._quantities)

    def follow(
        self, seeds: Callable[[int], Generator], number: int
    ) -> tuple[int, Columns, list[Trace]]:
        """A run's seed, quantities and links. A long one is abandoned once it has broken a link."""
        # Every reader of JSON keeps a whole number of this size exactly.
        seed = int(seeds(number).integers(2**53))
        parts: list[Columns] = []
        steps, due = 0, _LONG
        for part in self.stretches(default_rng(seed)):
            parts.append(part)
            steps += len(part["t"])
            if steps >= due:
                due, found = 16 * steps, self._judged(seed, parts)
                if gravest(found[2]) == Status.BROKEN:
                    return found
        return found if due == 16 * steps else self._judged(seed, parts)

    @property
    def _quantities(self) -> list[str]:
        return [name for name in self.varying if name not in self.point and name != "t"]

    def _judged(self, seed: int, parts: list[Columns]) -> tuple[int, Columns, list[Trace]]:
        """Reruns judge a violation, until they have confirmed what the values say of its like."""

        def remake(rng: Generator) -> Columns:
            return self._joined(islice(self.stretches(rng), len(parts)))

        columns = self._joined(parts)
        traces = self._traces(columns, Reruns())
        seen = gravest(traces)
        if seen not in self._confirmed and any(trace.violated.any() for trace in traces):
            traces = self._traces(columns, reruns(remake, seed, columns))
            self._confirmed.update({seen} & {gravest(traces)})
        return seed, columns, traces

    def _joined(self, parts: Iterable[Columns]) -> Columns:
        parts = list(parts)
        given = parts[0] if parts else self._quantities
        return joined(parts, [name for name in self.varying if name in given])

    def _traces(self, columns: Columns, again: Reruns) -> list[Trace]:
        run = Run(self.point, columns, self.rounding, again)
        return run.traces(self.links, self.when, np.ones(len(columns["t"]), dtype=bool))
