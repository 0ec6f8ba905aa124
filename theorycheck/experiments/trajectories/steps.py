"""Judging every step of one run, and telling violations from rounding."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...errors import InputError
from ...expr.nodes import Expr, Relation
from ...expr.reference import evaluate
from ..confidence import Floats
from ..points import Point

Steps = Mapping[str, ArrayLike]
"""Quantities by name, with one entry for each step. `t` numbers the steps, if it is there."""

Mask = NDArray[np.bool_]

# An error that decays is a difference of larger numbers, and keeps their rounding. So what counts
# as rounding is this share of the size that the sides have had, not of the size that they have.
ROUNDING = 1e-10
_PLOTTED = 60


class Step(NamedTuple):
    """One step of a run, as one link sees it."""

    margin: float
    t: float
    lhs: float
    rhs: float


_NO_STEP = Step(math.inf, 0, 0, 0)


@dataclass
class Watch:
    """What one link showed along one run. `plotted` is a thinned record of the judged steps."""

    link: Relation
    worst: Step = _NO_STEP
    judged: int = 0
    violated: int = 0
    unresolved: int = 0
    dropped: int = 0
    plotted: list[Step] = field(default_factory=list)
    _peaks: Floats = field(default_factory=lambda: np.zeros((2, 1)))

    def record(self, values: Point, chosen: Mask, rounding: Floats) -> None:
        """Judge the `chosen` steps of a stretch of the run."""
        sides = np.array([_along(side, values) for side in (self.link.lhs, self.link.rhs)])
        noise = self._noise(sides) + rounding
        (lhs, rhs), size = sides, np.abs(sides).max(axis=0)
        with np.errstate(all="ignore"):
            slack = -np.abs(rhs - lhs) if self.link.kind == "=" else rhs - lhs
            margins = np.where(slack == math.inf, 1.0, slack / size)
        # A bound that is infinite holds. Anything else that is not finite says nothing.
        usable = np.isfinite(lhs + noise) & (slack > -math.inf)
        resolved = chosen & usable & (size > noise)
        self.dropped += int(np.count_nonzero(chosen & ~usable))
        self.unresolved += int(np.count_nonzero(chosen & usable & ~resolved))
        if not resolved.any():
            return
        margins = np.where(np.abs(slack) <= noise, 0.0, margins)
        rows = np.array([margins, values["t"], lhs, rhs])[:, resolved]
        self.judged += rows.shape[1]
        self.violated += int(np.count_nonzero(rows[0] < 0))
        self.worst = min(self.worst, Step(*rows[:, rows[0].argmin()].tolist()))
        self.plotted += map(Step._make, rows[:, spread(rows.shape[1])].T.tolist())

    def _noise(self, sides: Floats) -> Floats:
        sizes = np.where(np.isfinite(sides), np.abs(sides), 0.0)
        peaks = np.maximum(np.maximum.accumulate(sizes, axis=1), self._peaks)
        self._peaks = peaks[:, -1:]
        # The smaller side sets the scale, so that a bound that starts out huge hides nothing.
        smaller = peaks.min(axis=0)
        noise: Floats = ROUNDING * np.where(smaller > 0, smaller, peaks.max(axis=0))
        return noise


def spread(count: int) -> NDArray[np.intp]:
    """A few places out of `count`, that suit linear and logarithmic axes."""
    places = [np.linspace(1, count, _PLOTTED), np.geomspace(1, count, _PLOTTED)]
    return np.unique(np.concatenate(places).round().astype(np.intp)) - 1


def watch(
    stretches: Iterable[Point],
    links: Sequence[Relation],
    when: Sequence[Relation],
    rounding: Expr,
    *,
    whole: bool,
) -> list[Watch]:
    """Follow a run to its end, or unless `whole`, as far as its first violation."""
    watches = [Watch(link) for link in links]
    for values in stretches:
        chosen = np.ones(len(values["t"]), dtype=bool)
        for condition in when:
            lhs, rhs = _along(condition.lhs, values), _along(condition.rhs, values)
            # Written as negations, so that a NaN keeps its step, to be counted as dropped.
            chosen &= ~(lhs >= rhs if condition.kind == "<" else lhs > rhs)
            if condition.kind == "=":
                chosen &= ~(lhs < rhs)
        for seen in watches:
            seen.record(values, chosen, _along(rounding, values))
        if not whole and any(seen.violated for seen in watches):
            break
    return watches


def stretches(output: object, point: Point, names: Sequence[str]) -> Iterator[Point]:
    """What a run returned, checked, as the values of the parameters and of `names` by stretch."""
    done = 0
    several = isinstance(output, Iterable) and not isinstance(output, Mapping)
    for steps in output if several and isinstance(output, Iterable) else [output]:
        columns = _columns(steps, names)
        count = len(next(iter(columns.values())))
        if count:
            yield {**point, "t": np.arange(done, done + count, dtype=float), **columns}
        done += count


def _columns(steps: object, names: Sequence[str]) -> dict[str, Floats]:
    if not (isinstance(steps, Mapping) and steps):
        raise InputError(
            f"The run gave {steps!r:.60}. Return a dict with an array for each quantity, as in "
            "{'error': errors}, or yield such dicts."
        )
    if missing := [name for name in names if name not in steps and name != "t"]:
        raise InputError(
            f"The claim mentions {missing[0]}, but the run gave only {', '.join(steps)}. "
            "Return it from the run, or list it in `over`."
        )
    columns = {name: np.atleast_1d(np.asarray(steps[name], dtype=float)) for name in steps}
    shapes = {column.shape for column in columns.values()}
    if len(shapes - {(1,)}) > 1 or any(len(shape) > 1 for shape in shapes):
        found = ", ".join(f"{name} of shape {column.shape}" for name, column in columns.items())
        raise InputError(f"The run gave {found}. Give each one number, or one for each step.")
    return dict(zip(columns, np.broadcast_arrays(*columns.values()), strict=True))


def _along(formula: Expr, values: Point) -> Floats:
    return np.broadcast_to(evaluate(formula, values), values["t"].shape)
