"""How much work a search does. Work is counted, never timed, so a seed fixes the result.

A large claim gets fewer points and steps than a small one, by what each costs. Random points fall
off faster than steps of descent do, since in many dimensions it is descent that finds errors.
"""

import math
from dataclasses import dataclass, replace

from ..settings import Effort

# Up to these costs, in the units of `Program.cost`, a point and a step are not cut back at all.
_CHEAP_POINT, _CHEAP_STEP = 100_000, 30_000
_FEWEST_STEPS, _VAST_STEP = 1200, 100_000_000


@dataclass(frozen=True)
class Budget:
    """The work of one share of a search, on a small claim."""

    points: int
    """Admissible points to evaluate. With fewer, a claim cannot be said to have held."""
    sizes: int
    descent: int = 0
    """Steps of descent for each link, each a value and a gradient. They count as points too."""
    fuzzing: int = 0
    """Examples for Hypothesis."""
    ties: int = 8
    """Points too close for floats to call that are checked exactly, for each link."""
    refinement: int = 0
    """Exact evaluations at minima that floats cannot settle, for each link of a small claim."""
    scan: int = 0
    """Work on further sizes, where the claim allows more than `sizes`."""
    patience: int = 0
    """Further rounds of descent in a row that may fail to lower a margin which is above 0."""
    focused: bool = False
    """Whether all descent goes to one size, chosen at random."""
    after: float = 0.25
    """The share of its work that a size gets once the claim is refuted, to find a worse margin."""


def afforded_points(points: float, cost: float) -> int:
    """What so many points of a small claim come to, where each has this cost."""
    return round(points * math.pow(min(_CHEAP_POINT / cost, 1), 0.8))


def afforded_steps(steps: float, cost: float) -> int:
    """The like for steps of descent. Short of a vast cost, enough are left for runs to get far."""
    least = min(steps, _FEWEST_STEPS * math.sqrt(min(_VAST_STEP / cost, 1)))
    return round(max(steps * math.sqrt(min(_CHEAP_STEP / cost, 1)), least))


_STANDARD = Budget(
    points=200_000,
    sizes=14,
    descent=150_000,
    fuzzing=60,
    ties=48,
    refinement=200,
    scan=250_000,
    patience=3,
)

SHARES: dict[Effort, list[Budget]] = {
    "quick": [
        Budget(
            points=20_000,
            sizes=6,
            descent=25_000,
            fuzzing=20,
            ties=16,
            refinement=80,
            scan=40_000,
        )
    ],
    "standard": [_STANDARD],
    "deep": [
        replace(_STANDARD, fuzzing=600, refinement=1000, scan=2_500_000),
        *[replace(_STANDARD, fuzzing=0, ties=8, refinement=50, scan=0, patience=0, focused=True)]
        * 19,
    ],
}
"""For each effort, searches that need nothing from one another and so can run anywhere."""

PROBE = Budget(points=8_000, sizes=6, descent=15_000)
"""A first look, or the measure of how tight a proved inequality is."""

BISECTING = Budget(points=2_000, sizes=4, descent=12_000, ties=0, after=0)
"""One step of a bisection. What it passes is later confirmed, so it checks no ties."""

SPOT_CHECK = Budget(points=200, sizes=4, ties=12)
