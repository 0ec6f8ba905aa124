"""Checks on arguments, with messages that name the argument and the remedy."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .coordinates import Array


def real_array(name: str, value: ArrayLike, shape: tuple[int | str, ...]) -> NDArray[Any]:
    """`value` as a non-empty real array, not copied. A string in `shape` stands for any size."""
    wanted = f"({', '.join(map(str, shape))}{',' * (len(shape) == 1)})"
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is ragged; pass an array of shape {wanted}") from error
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} has dtype {array.dtype}; pass an array of real numbers")
    named: dict[str, int] = {}
    if array.ndim != len(shape) or any(
        size != (named.setdefault(want, size) if isinstance(want, str) else want)
        for size, want in zip(array.shape, shape, strict=True)
    ):
        raise ValueError(f"{name} has shape {array.shape}, but must have shape {wanted}")
    if array.size == 0:
        raise ValueError(f"{name} is empty: each size in its shape {array.shape} must be positive")
    return array


def require_finite(name: str, array: NDArray[Any], first_row: int = 0) -> None:
    """Name the first entry that is NaN or infinite. `array` may be rows from `first_row` on."""
    finite = np.isfinite(array)
    if not finite.all():
        index = np.unravel_index(finite.argmin(), array.shape)
        where = ", ".join(map(str, (index[0] + first_row, *index[1:])))
        raise ValueError(f"{name}[{where}] is {array[index]}; every entry must be finite")


def finite_array(name: str, value: ArrayLike, shape: tuple[int | str, ...]) -> Array:
    """A float64 copy of `value`, which must be real, finite and of the given shape."""
    array = np.array(real_array(name, value, shape), dtype=np.float64, order="C")
    require_finite(name, array)
    return array


def whole(name: str, value: float, least: int = 1) -> int:
    """`value` as an int. Floats such as 1e12 are welcome."""
    if not isinstance(value, Real) or not least <= value < math.inf or value != int(value):
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def nonnegative(name: str, value: float) -> float:
    """`value` as a finite float that is zero or more."""
    if not isinstance(value, Real) or not 0 <= value < math.inf:
        raise ValueError(f"{name} must be a finite number that is not negative, not {value!r}")
    return float(value)
