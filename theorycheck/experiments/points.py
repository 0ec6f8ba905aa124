"""The values of an experiment's parameters, and calling users' functions on them."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise, product
from numbers import Integral, Real
from typing import Any

from ..errors import InputError

MAX_POINTS = 20_000

Point = Mapping[str, Any]
"""Parameters by name. A value is a number, or a string that names a case such as a family."""

Grid = Mapping[str, Any] | Iterable[Mapping[str, Any]]
"""A value or a list of values for each parameter, in all combinations; or several such grids."""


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
        return [
            {self.parameter: value}
            | {name: plain(f(value) if callable(f) else f) for name, f in self.others.items()}
            for value in self.values
        ]

    @property
    def setting(self) -> str:
        """The other parameters, in words."""
        return ", ".join(
            f"{name} tied to {self.parameter}" if callable(value) else show({name: value})
            for name, value in self.others.items()
        )


def grid_points(grid: Grid) -> list[Point]:
    """The distinct points of a grid."""
    points: dict[object, Point] = {}
    for part in [grid] if isinstance(grid, Mapping) else grid:
        if not isinstance(part, Mapping):
            raise InputError(f"A grid is a dict such as {{'n': [10, 100]}}, not {part!r:.60}.")
        axes = [
            values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
            for values in part.values()
        ]
        for values in product(*axes):
            point = dict(zip(part, map(plain, values), strict=True))
            points[key(point)] = point
            if len(points) > MAX_POINTS:
                raise InputError(f"The grid has over {MAX_POINTS:,} points; list fewer values.")
    return list(points.values())


def plain(value: Any) -> Any:
    """A number of any type as an int or a float, so that equal points print and seed alike."""
    if isinstance(value, Integral):
        return int(value)
    return float(value) if isinstance(value, Real) else value


def show(point: Point) -> str:
    """A point in words."""
    return ", ".join(
        f"{name} = {value:.6g}" if isinstance(value, int | float) else f"{name} = {value}"
        for name, value in point.items()
    )


def key(point: Point) -> tuple[tuple[str, Any], ...]:
    """A point as a key for caches and random streams."""
    return tuple(sorted(point.items()))


def arguments(function: Callable[..., Any], point: Point, skip: int) -> Point:
    """The parameters that `function` names after its first `skip`; all of them if it has `**`."""
    wanted = list(inspect.signature(function).parameters.values())[skip:]
    if any(p.kind is p.VAR_KEYWORD for p in wanted):
        return point
    for p in wanted:
        if p.name not in point and p.default is p.empty and p.kind is not p.VAR_POSITIONAL:
            raise InputError(
                f"{getattr(function, '__name__', 'The function')} needs {p.name!r}, but the "
                f"parameters are {', '.join(point) or 'none'}. Give it a value with the others."
            )
    return {p.name: point[p.name] for p in wanted if p.name in point}
