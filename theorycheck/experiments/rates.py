"""Claims that a measured quantity has a given order of growth or decay."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from numbers import Real
from typing import Any, Literal, Unpack

import numpy as np

from ..claims.base import Metadata
from ..claims.regions import Given
from ..errors import InputError
from ..expr.nodes import Operand
from ..expr.operands import as_scalar
from ..expr.reference import evaluate
from ..expr.typeset import Typesetter
from ..results import Description, Finding
from ..settings import Settings
from .confidence import Estimate, Floats, median, scaled
from .labels import Label, as_label
from .parametric import Parametric
from .points import Point, Ray, arguments, key, show
from .trends import checked_rays, judge

# For each notation: its sign in text and LaTeX, and whether each of its bounds is a lower one.
_NOTATIONS = {
    "O": ("O", "O", (False,)),
    "Omega": ("Ω", r"\Omega", (True,)),
    "Theta": ("Θ", r"\Theta", (False, True)),
}

# Forty samples all fall on one side of their median with chance 1e-12, which is enough to refute.
_FIRST_CONFIRMATION = 40
_FEWEST_TRIALS = 3


class Rate(Parametric):
    """The claim that the median of a measurement is O(`order`), or Θ or Ω of it, along `rays`.

    `measure(rng, n, d, ...)` runs one trial and returns a number that is not negative. It is
    passed the parameters that it names. To share an expensive trial between claims, have it
    return a small record and give each claim a `read` that takes its number from the record:
    records are cached by function, parameters and seed.

    `logs` is the power of a logarithm that the order hides, as Õ does. `trials` is the number at
    each point; only a ray that looks suspicious gets more. Every ray must stay inside `given`.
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
        samples: dict[object, Floats] = {}

        def gauge(point: Point, look: int, chance: float) -> Estimate:
            if (index := (key(point), look)) not in samples:
                samples[index] = self._sample(point, look, settings) / self._order(point)
            return median(samples[index], chance)

        finding = judge(
            self,
            self.rays,
            gauge,
            name="the fitted constant",
            logs=self.logs,
            lower=_NOTATIONS[self.notation][2],
            order=self._order,
        )
        return replace(finding, points=sum(map(len, samples.values())))

    def _order(self, point: Point) -> float:
        order = float(evaluate(self.formulas[0], point))
        if not 0 < order < math.inf:
            raise InputError(
                f"The order of rate {self.id} is {order} at {show(point)}. "
                "Keep the rays where it is positive and finite."
            )
        return order

    def _sample(self, point: Point, look: int, settings: Settings) -> Floats:
        if look:
            count = max(_FIRST_CONFIRMATION, self.trials) * 4 ** (look - 1)
        else:
            count = scaled(self.trials, settings, _FEWEST_TRIALS)
        passed = key(arguments(self.measure, point, skip=1))
        trials = [(self.measure, settings.seed, passed, look, number) for number in range(count)]
        values = [self.read(_recorded(*t)) if self.read else _trial(*t) for t in trials]
        for value in values:
            if not (isinstance(value, Real) and 0 <= float(value) < math.inf):
                raise InputError(
                    f"Rate {self.id} measured {value!r:.60} at {show(point)}. "
                    "A trial must give one finite number that is not negative."
                )
        return np.array(values, dtype=float)


def _trial(
    measure: Callable[..., Any],
    seed: int,
    passed: tuple[tuple[str, Any], ...],
    look: int,
    number: int,
) -> Any:
    # The claim's id is left out of the stream, so that claims can share a trial. So are the
    # parameters' types, which the cache does not tell apart either.
    place = [(name, float(v) if isinstance(v, int) else v) for name, v in passed]
    return measure(Settings(seed).rng("rate", place, look, number), **dict(passed))


_recorded = lru_cache(maxsize=2**14)(_trial)
