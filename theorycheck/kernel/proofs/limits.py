"""How a step of a proof fails, and the count of work that ends it alike on every machine."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


class Rejected(Exception):
    """A step does not follow by its rule. The message says why."""


class Exhausted(Exception):
    """A budget is spent."""


def require(condition: object, complaint: str) -> None:
    """Reject a step unless `condition` is true."""
    if not condition:
        raise Rejected(complaint)


class Budget:
    """Counts steps. One is a product of two terms, or other work of about two microseconds."""

    def __init__(self, steps: int) -> None:
        self.spent, self.limit = 0, steps

    @property
    def left(self) -> int:
        """The steps that may still be taken."""
        return self.limit - self.spent

    def spend(self, steps: int) -> None:
        """Account for work before doing it."""
        if self.spent + steps > self.limit:
            raise Exhausted
        self.spent += steps

    @contextmanager
    def share(self, steps: int) -> Iterator[None]:
        """Give a block at most so many steps, and leave it quietly if it needs more."""
        whole, self.limit = self.limit, min(self.limit, self.spent + steps)
        try:
            yield
        except Exhausted:
            pass
        finally:
            self.limit = whole
