"""How much work a search does. Work is counted, never timed, so a seed fixes the result."""

from dataclasses import dataclass

from ..settings import Effort


@dataclass(frozen=True)
class Budget:
    """The work of one share of a search."""

    points: int
    """Admissible points to evaluate. With fewer, a claim cannot be said to have held."""
    sizes: int
    descent: int = 0
    """Further evaluations for descent, for each link."""
    fuzzing: int = 0
    """Examples for Hypothesis."""
    focused: bool = False
    """Whether all descent goes to one size, chosen at random."""


BUDGETS: dict[Effort, Budget] = {
    "quick": Budget(points=20_000, sizes=8, descent=40_000, fuzzing=20),
    "standard": Budget(points=200_000, sizes=14, descent=300_000, fuzzing=60),
    "deep": Budget(points=200_000, sizes=14, descent=300_000, fuzzing=600),
}
FURTHER = Budget(points=200_000, sizes=14, descent=300_000, focused=True)
SPOT_CHECK = Budget(points=200, sizes=4)
