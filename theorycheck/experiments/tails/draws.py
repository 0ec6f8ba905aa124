"""Counting the draws on one side of a threshold."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Sign = Literal[">", ">=", "<", "<="]

# Arithmetic is taken to leave this share of a float's digits intact.
_INTACT = 0.8
# An atom is on a threshold only if it is this many times nearer to it than any other draw.
_ISOLATION = 1e3


class Draws:
    """A sample of a statistic, in rising order."""

    def __init__(self, batches: Sequence[NDArray[Any]]) -> None:
        joined = np.concatenate(batches)
        self.ordered = np.sort(joined.astype(float))
        self._rounding = float(np.finfo(joined.dtype if joined.dtype.kind == "f" else float).eps)

    def __len__(self) -> int:
        return len(self.ordered)

    def count(self, sign: Sign, threshold: ArrayLike) -> Any:
        """How many draws are on that side of a threshold, or of each in an array.

        For one threshold, an atom that only rounding has moved off it counts as on it.
        """
        at = np.asarray(threshold)
        reach = 0.0 if at.ndim or not np.isfinite(at) else self._atom(float(at))
        if sign in (">", "<="):
            below = np.searchsorted(self.ordered, at + reach, "right")
        else:
            below = np.searchsorted(self.ordered, at - reach, "left")
        hits = below if sign.startswith("<") else len(self) - below
        return hits if at.ndim else int(hits)

    def _atom(self, threshold: float) -> float:
        """How far from the threshold the draws that are on it lie, as 2·55/100 - 1 does from 0.1.

        They are within rounding of it, far from all others, and not from a continuous law.
        """
        # A small draw may be the difference of numbers as large as any draw, or of two shares.
        scale = max(abs(threshold), -self.ordered[0], self.ordered[-1], 1.0)
        reach = self._rounding**_INTACT * scale
        start, end = np.searchsorted(self.ordered, [threshold - reach, threshold + reach])
        if start == end:
            return 0.0
        gaps = np.sort(np.abs(self.ordered[max(start - 1, 0) : end + 1] - threshold))
        # Zero is a neighbour too, or every tiny draw would be on a tiny threshold.
        ahead = np.minimum(np.append(gaps[1:], abs(threshold)), abs(threshold) or np.inf)
        atom = gaps[(gaps <= reach) & (_ISOLATION * gaps < ahead)].max(initial=0.0)
        near = self.ordered[start:end]
        near = near[np.abs(near - threshold) <= atom]
        return 2 * float(atom) if np.any(near[1:] == near[:-1]) or self._discrete else 0.0

    @cached_property
    def _discrete(self) -> bool:
        return bool(2 * np.count_nonzero(np.diff(self.ordered)) < len(self))
