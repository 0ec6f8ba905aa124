"""Random numbers that a user can sample, and the events that they pass a threshold."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...errors import InputError
from ...expr.nodes import Expr, Operand
from ...expr.operands import as_scalar
from ..labels import Label, as_label
from ..points import Point, show
from .draws import Sign


class Statistic:
    """A random number. Compare it with an expression to make the event of a tail bound.

    `sample(rng, size, n, d, ...)` returns `size` independent draws. It is passed the parameters
    that it names, so thresholds that differ only in the others are tried on the same draws.

    `tail(f, x, n, d, ...)`, if the law is known, is the probability of the event with threshold
    `x`. Write it with the functions of `f`, such as `f.erfc(x / f.sqrt(2))`: it is evaluated in
    ball arithmetic, and then decides the claim in place of the samples.
    """

    # Makes NumPy hand `float64 < statistic` over to this class.
    __array_ufunc__ = None

    def __init__(
        self,
        name: str | Label,
        sample: Callable[..., ArrayLike],
        *,
        tail: Callable[..., Any] | None = None,
    ) -> None:
        if not (isinstance(name, str | Label) and callable(sample)):
            raise InputError("tc.Statistic takes a name and then a function, sample(rng, size).")
        self.label, self.sample, self.tail = as_label(name), sample, tail

    def draw(self, rng: np.random.Generator, size: int, passed: Point) -> NDArray[Any]:
        """`size` draws, checked to be that many real numbers."""
        draws = np.asarray(self.sample(rng, size, **passed))
        where = f"The sampler of {self.label.text}" + (f" at {show(passed)}" if passed else "")
        if draws.shape != (size,):
            raise InputError(
                f"{where} returned shape {draws.shape} when asked for {size} draws. "
                f"Return one number for each, of shape ({size},)."
            )
        if draws.dtype.kind not in "biuf":
            raise InputError(f"{where} returned {draws.dtype} values. Return real numbers.")
        if broken := np.count_nonzero(~np.isfinite(draws)):
            raise InputError(
                f"{where} returned NaN or infinity in {broken} of {size} draws. "
                "Look for an overflow or a division by zero."
            )
        return draws.copy()

    def __gt__(self, threshold: Operand) -> Event:
        return self._event(">", threshold)

    def __ge__(self, threshold: Operand) -> Event:
        return self._event(">=", threshold)

    def __lt__(self, threshold: Operand) -> Event:
        return self._event("<", threshold)

    def __le__(self, threshold: Operand) -> Event:
        return self._event("<=", threshold)

    def _event(self, sign: Sign, threshold: Operand) -> Event:
        return Event(self, sign, as_scalar(threshold, "A threshold"))


@dataclass(frozen=True)
class Event:
    """A statistic on one side of a threshold."""

    statistic: Statistic
    sign: Sign
    threshold: Expr

    def __bool__(self) -> NoReturn:
        raise TypeError("An event has one threshold. For both tails, sample the absolute value.")
