"""Running a peer against the clock, and certifying what it finds."""

import time
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from theorycheck.numeric import Floats
from theorycheck.search.certifying.certifier import Certifier
from theorycheck.search.certifying.suspects import broken_hits
from theorycheck.search.screening.archive import Archive
from theorycheck.search.screening.atlas import Atlas

from .peers import Peer
from .posing import Problem

_UNDEFINED = 1e3
_MOST_SUSPECTS = 64


class _Over(BaseException):
    """Stops a peer. Hypothesis would catch an ordinary exception."""


def refutes(peer: Peer, problems: Sequence[Problem], seconds: float) -> bool:
    """Whether a peer finds a certified counterexample, with its time split among the problems."""
    rng = np.random.default_rng(0)
    return any(Trial(problem, rng).run(peer, seconds / len(problems)) for problem in problems)


class Trial:
    """The objective that a peer sees. It ends the run at a counterexample, or when time is up."""

    def __init__(self, problem: Problem, rng: Generator) -> None:
        self.width, self.cost = problem.space.layout.width, problem.program.cost
        self._problem, self._rng = problem, rng
        self._suspects = list[Floats]()
        self._deadline, self._batches, self._refuted = 0.0, 1, False

    def run(self, peer: Peer, seconds: float) -> bool:
        self._deadline = time.process_time() + seconds
        try:
            peer(self, self._rng)
        except _Over:
            return self._refuted
        raise AssertionError("A peer restarts until it is stopped.")

    def values(self, points: Floats) -> Floats:
        return self._noted(points, self._problem.program(points)[0])

    def slopes(self, points: Floats) -> Floats:
        values, gradients = self._problem.program.slopes(points, [0])
        self._noted(points, values[0])
        finite: Floats = np.nan_to_num(gradients[0], posinf=0, neginf=0)
        return finite

    def _noted(self, points: Floats, losses: Floats) -> Floats:
        if (losses < 0).any():
            self._suspects.append(points[losses < 0])
        late = (now := time.process_time()) > self._deadline
        if len(self._suspects) >= (1 if late else self._batches):
            self._refuted = self._certified(np.concatenate(self._suspects))
            # Rounding can fake any number of suspects, so each look waits longer than the last.
            self._suspects, self._batches = [], 8 * self._batches
            self._deadline += time.process_time() - now
        if late or self._refuted:
            raise _Over
        losses[~np.isfinite(losses)] = _UNDEFINED
        return losses

    def _certified(self, suspects: Floats) -> bool:
        claim, space = self._problem.claim, self._problem.space
        archive = Archive(space, list(range(len(claim.links))), self._rng)
        archive.record(self._rng.permutation(suspects)[:_MOST_SUSPECTS])
        certifier = Certifier(Atlas(claim))
        return any(next(broken_hits(certifier, archive, link), None) for link in archive.links)
