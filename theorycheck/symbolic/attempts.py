"""The outcome of trying to prove a relation, and the count of work that bounds the trying."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Attempt:
    """What became of one link. A link that is not proved may still be true."""

    proved: bool
    reason: str
    """A sentence for the report: how the link was proved, or why it was not."""
    terms: tuple[str, ...] = ()
    """For an equation that is not proved, LaTeX of each term of lhs - rhs after expansion."""

    @property
    def residual(self) -> str | None:
        """The terms as one formula."""
        return " ".join(self.terms) or None


class GaveUp(Exception):
    """The attempt cannot go on. The message is a sentence for the report."""


class StepCounter:
    """Counts steps of algebra, so that an attempt ends at the same point on every machine."""

    def __init__(self) -> None:
        self._left = 0
        self._task = ""

    def allow(self, steps: int, task: str) -> None:
        """Start a new count for `task`, which is the subject of the sentence that reports it."""
        self._left = steps
        self._task = f"{task} passed its cap of {steps:,} steps."

    def spend(self, steps: int) -> None:
        """Account for work before doing it."""
        self._left -= steps
        if self._left < 0:
            raise GaveUp(self._task)
