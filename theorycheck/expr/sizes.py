"""Matrix sizes: whole-number combinations of named dimensions, such as `d - r`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

Dims = Mapping[str, int]


@dataclass(frozen=True, order=True)
class Dim:
    """A named whole number, searched from `low` to `high` inclusive."""

    name: str
    low: int
    high: int


@dataclass(frozen=True)
class Size:
    """`offset` plus a multiple of each dimension. Equal sizes compare equal."""

    offset: int = 0
    terms: tuple[tuple[Dim, int], ...] = ()

    def __add__(self, other: Size) -> Size:
        total = Counter(dict(self.terms))
        total.update(dict(other.terms))
        terms = tuple(sorted(term for term in total.items() if term[1]))
        return Size(self.offset + other.offset, terms)

    def __sub__(self, other: Size) -> Size:
        return self + other * -1

    def __mul__(self, factor: int) -> Size:
        terms = tuple((dim, count * factor) for dim, count in self.terms if factor)
        return Size(self.offset * factor, terms)

    def at(self, dims: Dims) -> int:
        """The value for given dimensions."""
        return self.offset + sum(count * dims[dim.name] for dim, count in self.terms)

    @property
    def largest(self) -> int:
        """The largest value over the dimensions' ranges."""
        return self.offset + sum(max(c * dim.low, c * dim.high) for dim, c in self.terms)

    @property
    def least(self) -> int:
        """The least value over the dimensions' ranges."""
        return -(self * -1).largest

    def __str__(self) -> str:
        parts = [(count, dim.name) for dim, count in self.terms]
        if self.offset or not parts:
            parts.append((self.offset, ""))
        text = "".join(
            f" {'-' if count < 0 else '+'} {'' if name and abs(count) == 1 else abs(count)}{name}"
            for count, name in sorted(parts, key=lambda part: part[0] < 0)
        )
        return text.removeprefix(" + ").strip()


ONE = Size(1)

# The shape of a scalar is None.
Shape = tuple[Size, Size] | None


def describe_shape(shape: Shape) -> str:
    """A shape as error messages name it."""
    if shape is None:
        return "a scalar"
    rows, columns = (f"({size})" if " " in str(size) else str(size) for size in shape)
    return f"a matrix of shape {rows}×{columns}"
