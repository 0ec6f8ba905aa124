"""The paths along which an order is measured."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from ...errors import InputError
from ..points import Point, plain, show


class Ray:
    """One parameter running towards its limit: `Ray("n", [10**3, 10**5, 10**7], d=10)`.

    `values` are three or more, positive, and rising or falling; space them geometrically. Each
    other parameter is a fixed value, or a function of the varying one, as in `n=lambda d: 50 * d`.
    """

    def __init__(self, parameter: str, values: Iterable[float], /, **others: Any) -> None:
        self.parameter = parameter
        self.values = [plain(value) for value in values]
        self.others = {name: value for name, value in others.items() if name != parameter}
        positive = all(isinstance(v, int | float) and 0 < v < math.inf for v in self.values)
        steps = {(b > a) - (b < a) for a, b in pairwise(self.values)} if positive else set()
        if len(self.values) < 3 or steps not in ({1}, {-1}):
            raise InputError(
                f"The ray in {parameter} has the values {self.values!r:.80}. Give three or more "
                "positive numbers that rise or fall towards the limit."
            )

    @property
    def points(self) -> list[Point]:
        """Every parameter's value at each place on the ray."""
        return [self.at(value) for value in self.values]

    def at(self, value: float) -> Point:
        """Every parameter's value where the varying one has this."""
        others = {name: plain(f(value) if callable(f) else f) for name, f in self.others.items()}
        return {self.parameter: value} | others

    @property
    def span(self) -> str:
        """The range of the varying parameter, in words."""
        return f"{self.parameter} from {self.values[0]:.3g} to {self.values[-1]:.3g}"

    @property
    def setting(self) -> str:
        """The other parameters, in words."""
        return ", ".join(
            f"{name} tied to {self.parameter}" if callable(value) else show({name: value})
            for name, value in self.others.items()
        )


def checked_rays(id: str, rays: Ray | Sequence[Ray]) -> tuple[Ray, ...]:
    """One ray or several, as a tuple."""
    listed = tuple(rays) if isinstance(rays, Sequence) else (rays,)
    if not listed or not all(isinstance(ray, Ray) for ray in listed):
        raise InputError(f"Claim {id} needs rays, as in rays=[tc.Ray('n', [100, 1000, 10000])].")
    return listed
