"""The values of an experiment's parameters, and calling users' functions on them."""

from __future__ import annotations

import inspect
import math
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import product
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..errors import InputError
from ..expr.numbers import rational

MAX_POINTS = 20_000

Point = Mapping[str, Any]
"""Parameters by name. A value is a number, or a string that names a case such as a family."""

Grid = Mapping[str, Any] | Iterable[Mapping[str, Any]]
"""A value or a list of values for each parameter, in all combinations; or several such grids."""


class Entries(tuple[Any, ...]):
    """An array in a point, as nested tuples so that the point can be hashed."""


def grid_points(grid: Grid) -> list[Point]:
    """The distinct points of a grid."""
    points: dict[object, Point] = {}
    for part in [grid] if isinstance(grid, Mapping) else grid:
        if not isinstance(part, Mapping):
            raise InputError(f"A grid is a dict such as {{'n': [10, 100]}}, not {part!r:.60}.")
        if drawn := [name for name, values in part.items() if is_strategy(values)]:
            raise InputError(
                f"The grid has a strategy for {drawn[0]}. List its values. A tc.Trajectory also "
                "takes one strategy for the whole set-up: over=st.fixed_dictionaries({...})."
            )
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


def is_strategy(value: object) -> bool:
    """Whether this is a Hypothesis strategy. It does not load Hypothesis to find out."""
    strategies = sys.modules.get("hypothesis.strategies")
    return strategies is not None and isinstance(value, strategies.SearchStrategy)


def plain(value: Any) -> Any:
    """A number of any type as an int or a float, so that equal points print and seed alike."""
    if isinstance(value, Integral):
        return int(value)
    if not isinstance(value, Real):
        return value
    # The 0.1 of single precision is not the 0.1 of double precision.
    return float(value if isinstance(value, float) or not math.isfinite(value) else rational(value))


def show(point: Point) -> str:
    """A point in words."""
    return ", ".join(f"{name} = {_shown(value)}" for name, value in point.items())


def _shown(value: Any) -> str:
    if isinstance(value, int | float):
        return f"{value:.6g}"
    if isinstance(value, Entries):
        return f"an array of {'×'.join(map(str, np.shape(value)))}"
    return str(value)


def recorded(point: Point) -> dict[str, Any]:
    """A point as `results.json` holds it: finite numbers, arrays as lists, the rest as text."""
    return {name: _recorded(value) for name, value in point.items()}


def _recorded(value: Any) -> Any:
    if isinstance(value, Entries):
        return np.array(value).tolist()
    return value if isinstance(value, int | float) and abs(value) < math.inf else str(value)


def key(point: Point) -> tuple[tuple[str, Any], ...]:
    """A point as a key for caches and random streams."""
    for name, value in point.items():
        if not isinstance(value, Hashable):
            raise InputError(
                f"The parameter {name} has the value {value!r:.60}. Give a number, or a string "
                "that names the case, and build anything else in your function."
            )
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
