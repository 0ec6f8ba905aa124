"""Laws whose moments are known exactly."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from numpy.random import Generator

from ...errors import InputError
from ..confidence import Floats


class Distribution(NamedTuple):
    """A symmetric law of variance 1: `even_moment(m)` is E x^(2m)."""

    even_moment: Callable[[int], Fraction]
    draw: Callable[[Generator, tuple[int, ...]], Floats]

    def moment(self, power: int) -> Fraction:
        """E x^power."""
        return Fraction(0) if power % 2 else self.even_moment(power // 2)


ENTRIES = {
    "gaussian": Distribution(
        lambda m: Fraction(math.prod(range(1, 2 * m, 2))),
        lambda rng, shape: rng.standard_normal(shape),
    ),
    "rademacher": Distribution(
        lambda m: Fraction(1), lambda rng, shape: rng.choice([-1.0, 1.0], shape)
    ),
    "uniform": Distribution(
        lambda m: Fraction(3**m, 2 * m + 1),
        lambda rng, shape: math.sqrt(3) * rng.uniform(-1, 1, shape),
    ),
}


class Law:
    """A random variable made from an array R of its shape, with independent standard entries.

    `entries` names their law, or several laws if a claim is about each of them. `build(R)` gives
    the variable, as in `lambda R: (R + R.T) / 2`. It is called on arrays of polynomials as well as
    of floats, so it may only index, add, multiply, and scale by numbers.
    """

    def __init__(
        self,
        entries: str | Sequence[str] = "gaussian",
        build: Callable[[Any], Any] = lambda R: R,
    ) -> None:
        self.entries = (entries,) if isinstance(entries, str) else tuple(entries)
        self.build = build
        if not self.entries or not set(self.entries) <= ENTRIES.keys():
            raise InputError(f"A law's entries are {entries!r}; use {', '.join(ENTRIES)}.")
