"""Making a run again with the last digits of its random draws changed.

What is real in a run, such as a noise floor, moves smoothly with the draws. Its rounding errors
come out afresh. So differences between such runs measure rounding and nothing else, which is how
Moré and Wild estimate computational noise.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.random import PCG64, Generator, default_rng

from ..confidence import Floats
from .recording import Columns

# Eight units in the last digit of single precision, and of half precision.
FINE, COARSE = 2.0**-20, 2.0**-7

_NORMAL = ("normal", "standard_normal")
_OTHERS = ("random", "uniform", "exponential", "laplace", "lognormal", "standard_t")


class Reruns(NamedTuple):
    """Each quantity in four runs with evenly spaced nudges, if it responds to them.

    `random` is whether the run depends on chance at all.
    """

    quantities: Mapping[str, Floats] = {}
    nudge: float = 0
    random: bool = True


def reruns(run: Callable[[Generator], Columns], seed: int, original: Columns) -> Reruns:
    """What nudges show of the `original`, which is `run` from this seed."""
    # A run may refuse its draws once they are changed, and then its values must speak for it.
    with suppress(Exception):
        again = run(rng := default_rng(seed))
        if all(np.array_equal(again[n], x, equal_nan=True) for n, x in original.items()):
            if rng.bit_generator.state == PCG64(seed).state:
                return Reruns(random=False)
            half = any(column.dtype == np.float16 for column in original.values())
            for nudge in (FINE, COARSE)[half:]:
                # Uniform draws are often tosses of a coin, which a coarse nudge would turn over.
                laws = _NORMAL + _OTHERS * (half or nudge == FINE)
                runs = [original, *(run(_Nudged(seed, i * nudge, laws)) for i in (1, 2, 3))]
                if found := _responding(runs):
                    return Reruns(found, nudge)
    return Reruns()


def _responding(runs: list[Columns]) -> dict[str, Floats]:
    steps = min(len(run["t"]) for run in runs)
    stacks = {name: np.array([run[name][:steps] for run in runs], float) for name in runs[0]}
    return {
        name: stack
        for name, stack in stacks.items()
        if all((np.abs(np.diff(stack, order, axis=0)) > 0).any(axis=1).all() for order in (1, 3))
    }


class _Nudged(Generator):
    """The draws of `default_rng(seed)`, each moved by a share of its own, of about `nudge`."""

    def __init__(self, seed: int, nudge: float, laws: Sequence[str]) -> None:
        super().__init__(PCG64(seed))
        self._nudge, self._shares = nudge, default_rng(0)
        for law in laws:
            setattr(self, law, self._nudged(getattr(self, law)))

    def _nudged(self, draw: Callable[..., Any]) -> Callable[..., Any]:
        def nudged(*args: Any, **kwargs: Any) -> Any:
            values = draw(*args, **kwargs)
            shares = self._nudge * self._shares.uniform(0.5, 1.5, np.shape(values) or None)
            # Each moves towards the middle of its law, so that it stays in range.
            values -= shares * (np.sign(values - 0.5) if draw.__name__ == "random" else values)
            return values

        return nudged
