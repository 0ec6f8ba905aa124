"""How often a tail event happened at each point."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...settings import Settings
from ..confidence import Estimate, margin, proportion
from ..points import Point, key
from .claim import TailClaim
from .draws import Draws

VACUOUS = "The bound is 1 or more at every setting, so it says nothing. Add some where it is less."


@dataclass(frozen=True)
class Observation:
    """The event happened `hits` times in `trials` at a point where its chance is `claimed`.

    `needed` is the multiple of the threshold at which this sample would just meet the bound, for
    an upper tail with a positive threshold. `exact` is the true probability, if it is known.
    """

    point: Point
    threshold: float
    claimed: float
    hits: int
    trials: int
    needed: float | None
    exact: float | None = None

    @property
    def frequency(self) -> float:
        """The share of trials in which the event happened."""
        return self.hits / self.trials

    @property
    def interval(self) -> Estimate:
        """The frequency with its 95% Clopper–Pearson interval."""
        return proportion(self.hits, self.trials, 0.025)

    @property
    def vacuous(self) -> bool:
        """Whether any event at all would meet the bound."""
        return self.claimed >= 1

    @property
    def margin(self) -> float:
        """The slack between the frequency and its bound."""
        return margin(self.frequency, self.claimed)

    @property
    def nearness(self) -> tuple[float, float, float]:
        """A key that sorts by how near the sample comes to breaking the bound, or how far past."""
        # The lower limit, since among many rare events one is bound to look frequent.
        return -margin(self.interval.low, self.claimed), self.frequency, self.needed or 0.0


def survey(
    claim: TailClaim, points: Sequence[Point], settings: Settings
) -> tuple[list[Observation], int]:
    """A first look at every point, and the number of draws that it took."""
    groups: defaultdict[object, list[Point]] = defaultdict(list)
    for point in points:
        groups[key(claim.passed(point))].append(point)
    observations, total = [], 0
    for group in groups.values():
        draws = Draws(claim.draw(group[0], claim.first_trials(group[0], settings), settings))
        observations += [_observe(claim, point, draws) for point in group]
        total += len(draws)
    return observations, total


def _observe(claim: TailClaim, point: Point, draws: Draws) -> Observation:
    threshold, claimed = claim.sides(point)
    needed = None
    if claim.sign.startswith(">") and 0 < threshold < math.inf and claimed < 1:
        needed = float(draws.ordered[-1 - int(claimed * len(draws))]) / threshold
    hits = draws.count(claim.sign, threshold)
    return Observation(point, threshold, claimed, hits, len(draws), needed)
