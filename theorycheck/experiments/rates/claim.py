"""Claims that a measured quantity has a given order of growth or decay."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from numbers import Real
from typing import Any, Literal, Unpack

import numpy as np

from ...claims.base import Metadata
from ...claims.regions import Given
from ...errors import InputError
from ...expr.nodes import Operand
from ...expr.operands import as_scalar
from ...expr.typeset import Typesetter
from ...results import Description, Finding
from ...settings import Settings
from ..confidence import Median, scaled
from ..formulas import evaluate
from ..labels import Label, as_label
from ..parametric import Parametric
from ..points import Point, arguments, key, show
from .rays import Ray, checked_rays
from .verdict import judge

# For each notation: its sign in text and LaTeX, and whether each of its bounds is a lower one.
_NOTATIONS = {
    "O": ("O", "O", (False,)),
    "Omega": ("Ω", r"\Omega", (True,)),
    "Theta": ("Θ", r"\Theta", (False, True)),
}

# A point in doubt gets up to this many trials, or this many times its first ones.
_MOST_TRIALS, _MOST_TIMES = 1_600, 16
_FEWEST_TRIALS = 3


class Rate(Parametric):
    """The claim that the median of a measurement is O(`order`), or Θ or Ω of it, along `rays`.

    `measure(rng, n, d, ...)` runs one trial and returns a number that is not negative. It is
    passed the parameters that it names. To share an expensive trial between claims, have it
    return a small record and give each claim a `read` that takes its number from the record:
    the claims of one audit share their records.

    `logs` is the power of a logarithm that the order hides, as Õ does. `trials` is the number at
    each point; only a ray that is in doubt gets more. Every ray must stay inside `given`.
    """

    kind = "rate"

    def __init__(
        self,
        id: str,
        measure: Callable[..., Any],
        order: Operand,
        *,
        rays: Ray | Sequence[Ray],
        quantity: str | Label = "the measurement",
        notation: Literal["O", "Theta", "Omega"] = "O",
        logs: int = 0,
        read: Callable[[Any], float] | None = None,
        trials: int = 9,
        given: Given = (),
        **metadata: Unpack[Metadata],
    ) -> None:
        super().__init__(id, [as_scalar(order, "A rate's order")], given, **metadata)
        if not callable(measure):
            raise InputError(f"Rate {id} needs a function, measure(rng, ...), after its id.")
        if notation not in _NOTATIONS:
            raise InputError(f"Rate {id} has notation {notation!r}; use {', '.join(_NOTATIONS)}.")
        if trials < _FEWEST_TRIALS or logs < 0:
            raise InputError(f"Rate {id} needs trials >= {_FEWEST_TRIALS} and logs >= 0.")
        self.measure, self.read, self.trials = measure, read, trials
        self.rays, self.quantity = checked_rays(id, rays), as_label(quantity)
        self.notation, self.logs = notation, logs
        self.require(point for ray in self.rays for point in ray.points)

    def describe(self) -> Description:
        typeset = Typesetter(self.roots)
        order = typeset.formulas[self.formulas[0]]
        text, tex, _ = _NOTATIONS[self.notation]
        if self.logs:
            text, tex = f"{text}\N{COMBINING TILDE}", rf"\tilde{{{tex}}}"
        return self.description(
            typeset,
            f"{self.quantity.text} = {text}({order.text})",
            [rf"{self.quantity.tex} = {tex}\left({order.tex}\right)"],
            self.quantity.where,
        )

    def run(self, settings: Settings) -> Finding:
        first = scaled(self.trials, settings, _FEWEST_TRIALS)
        measured: defaultdict[object, list[float]] = defaultdict(list)

        def fit(point: Point, size: int) -> Median:
            values = measured[key(point)]
            values += self._trials(point, range(len(values), size * first), settings)
            return Median(np.array(values[: size * first]) / self._order(point))

        finding = judge(
            self,
            self.rays,
            fit,
            most=max(_MOST_TRIALS / first, _MOST_TIMES),
            name="the fitted constant",
            logs=self.logs,
            lower=_NOTATIONS[self.notation][2],
            order=self._order,
        )
        return replace(finding, points=sum(map(len, measured.values())))

    def _order(self, point: Point) -> float:
        order = float(evaluate(self.formulas[0], point))
        if not 0 < order < math.inf:
            raise InputError(
                f"The order of rate {self.id} is {order} at {show(point)}. "
                "Keep the rays where it is positive and finite."
            )
        return order

    def _trials(self, point: Point, numbers: range, settings: Settings) -> Iterator[float]:
        passed = dict(key(arguments(self.measure, point, skip=1)))
        for number in numbers:
            trial = self.measure, settings.seed, number
            if self.read:
                # A copy, since `read` may change what it is given.
                value = self.read(deepcopy(_recorded(settings.token, *trial, **passed)))
            else:
                value = _measure(*trial, **passed)
            if not (isinstance(value, Real) and 0 <= float(value) < math.inf):
                raise InputError(
                    f"Rate {self.id} measured {value!r:.60} at {show(point)}. "
                    "A trial must give one finite number that is not negative."
                )
            yield float(value)


def _measure(measure: Callable[..., Any], seed: int, number: int, /, **passed: Any) -> Any:
    # A trial has the same stream in every claim, so that they can share it, and at every point,
    # so that what its noise has in common cancels from the shape of the curve.
    return measure(Settings(seed).rng("rate", number), **passed)


@lru_cache(maxsize=2**14, typed=True)
def _recorded(token: bytes, /, *trial: Any, **passed: Any) -> Any:
    """A trial, kept for one audit only: what `measure` reads may have changed by the next."""
    return _measure(*trial, **passed)
