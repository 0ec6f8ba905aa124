"""Walking back through a proof."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from ..kernel.proofs.theorems import Theorem

Node = TypeVar("Node")


def parents(theorem: Theorem) -> list[Theorem]:
    """The theorems that a rule was given. Those that prove another's premises come first."""
    nested = [part if isinstance(part, tuple) else (part,) for part in theorem.arguments]
    ordered = nested[::-1] if theorem.rule == "cut" else nested
    return [each for part in ordered for each in part if isinstance(each, Theorem)]


def ancestry(ends: Iterable[Node], sources: Callable[[Node], Sequence[Node]]) -> Iterator[Node]:
    """Each step that some steps rest on, once, and after its own sources."""
    seen, stack = set(), [(end, False) for end in ends][::-1]
    while stack:
        step, expanded = stack.pop()
        if expanded:
            yield step
        elif step not in seen:
            seen.add(step)
            stack += [(step, True), *((source, False) for source in reversed(sources(step)))]
