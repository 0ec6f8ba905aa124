"""Set-ups from a Hypothesis strategy: drawing them, and shrinking one whose run fails."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from ...errors import InputError
from ..points import Entries, Point, key, plain, recorded
from .samples import Sample

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

SHRINKS = 500
"""The set-ups that may be run in search of a simpler failure."""


class _Broken(Exception):
    """Tells Hypothesis to shrink the set-up."""


class _Crash(BaseException):
    """Carries an error past Hypothesis, which would shrink it with no limit on the runs."""


def stored(setup: object) -> Point:
    """A set-up in a form that can be hashed and that JSON keeps."""
    if not (isinstance(setup, Mapping) and all(isinstance(name, str) for name in setup)):
        raise InputError(
            f"A set-up is a dict of parameters, not {setup!r:.60}. Draw it with "
            "st.fixed_dictionaries({'kappa': st.floats(1, 100)}), or return one from a composite."
        )
    return {name: _stored(name, setup[name]) for name in sorted(setup)}


def with_arrays(point: Point) -> Point:
    """A stored set-up as a run gets it."""
    return {name: np.array(v) if isinstance(v, Entries) else v for name, v in point.items()}


def _stored(name: str, value: Any) -> Any:
    if isinstance(value, str | int):
        return plain(value)
    with suppress(ValueError):  # NumPy refuses a ragged list.
        array = np.asarray(plain(value))
        if array.dtype.kind in "biuf" and np.isfinite(array).all():
            return _nested(array.tolist())
    raise InputError(
        f"The set-up has {name} = {value!r:.60}, which cannot be stored for replay. Draw strings, "
        "finite real numbers and arrays of them, and build anything else in the run."
    )


def _nested(entries: Any) -> Any:
    return Entries(map(_nested, entries)) if isinstance(entries, list) else entries


@dataclass
class Exploration:
    """The runs at drawn set-ups.

    `start(point, stream)` makes the first runs at a set-up, with seeds that follow from `stream`.
    It gives None if the set-up breaks the hypotheses. `drawn` ends with the first failure, if
    there is one, and `simplest` is what that shrank to.
    """

    start: Callable[[Point, int], Sample | None]
    drawn: list[Sample] = field(default_factory=list)
    skipped: list[Point] = field(default_factory=list)
    simplest: Sample | None = None
    shrinks: int = 0
    _seen: dict[object, Sample | None] = field(default_factory=dict)

    def explore(self, strategy: SearchStrategy[Any], examples: int, seed: int) -> None:
        """Run up to so many set-ups, and shrink the first that refutes the claim by itself."""
        from hypothesis import assume
        from hypothesis.errors import Unsatisfiable

        from ...drawing import for_examples

        def test(setup: object) -> None:
            sample = self._sample(setup)
            assume(sample is not None)
            if sample and sample.failures and not sample.allowed:
                self.simplest = sample
                raise _Broken

        try:
            with suppress(_Broken, Unsatisfiable):
                for_examples(strategy, test, examples=examples, seed=seed)
        except _Crash as crash:
            raise crash.args[0] from None

    @property
    def samples(self) -> list[Sample]:
        """The set-ups to judge the claim by: the simplest failure stands for all the failures."""
        return [*self.drawn[:-1], self.simplest] if self.simplest else self.drawn

    @property
    def tried(self) -> list[str]:
        """What was drawn, skipped and shrunk, in sentences."""
        tried = [f"Hypothesis drew the settings: {len(self.drawn):,} distinct ones were run."]
        if self.skipped:
            tried.append(f"Skipped {len(self.skipped):,} more that break the hypotheses.")
        if self.simplest:
            limit = ", which is the limit" * (self.shrinks == SHRINKS)
            tried.append(f"The last one failed, and shrinking it tried {self.shrinks} more{limit}.")
        return tried

    def _sample(self, setup: object) -> Sample | None:
        point: Point = {}
        try:
            point = stored(setup)
            if key(point) not in self._seen and self.shrinks < SHRINKS:
                self._seen[key(point)] = self._first_runs(point)
        except Exception as error:
            if point:
                error.add_note(f"The set-up was {recorded(point)}.")
            raise _Crash(error) from None
        return self._seen.get(key(point))

    def _first_runs(self, point: Point) -> Sample | None:
        if self.simplest:
            # The seeds stay those of the failure, so that only the set-up changes as it shrinks.
            self.shrinks += 1
            return self.start(point, len(self.drawn) - 1)
        if sample := self.start(point, len(self.drawn)):
            self.drawn.append(sample)
        else:
            self.skipped.append(point)
        return sample
