"""Whole numbers that are known before any variable is: sizes such as `d - r`, and indices."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import product
from typing import Any, Literal

import numpy as np

Dims = Mapping[str, int]


@dataclass(frozen=True)
class Dim:
    """A named whole number, searched from `low` to `high` inclusive."""

    name: str
    low: int
    high: int

    @property
    def parts(self) -> tuple[Size, ...]:
        """The sizes that it is defined by."""
        return ()

    def at(self, dims: Mapping[str, Any]) -> Any:
        """The value for given dimensions, which may be arrays."""
        return dims[self.name]

    def __lt__(self, other: Dim) -> bool:
        return (self.name, self.low, self.high) < (other.name, other.low, other.high)


@dataclass(frozen=True)
class Index(Dim):
    """A whole number that a sum or a quantifier takes through `range(start, stop)`."""

    start: Size
    stop: Size

    @property
    def parts(self) -> tuple[Size, ...]:
        return self.start, self.stop

    def __hash__(self) -> int:
        return hash(self.name)


@dataclass(frozen=True)
class Compound(Dim):
    """The product of some dimensions, or the least of some sizes."""

    function: Literal["product", "min"]
    arguments: tuple[Size, ...]

    @property
    def parts(self) -> tuple[Size, ...]:
        return self.arguments

    def at(self, dims: Mapping[str, Any]) -> Any:
        values = [part.at(dims) for part in self.arguments]
        if self.function == "product":
            return math.prod(values)
        least = reduce(np.minimum, values)
        return least if np.ndim(least) else int(least)


@dataclass(frozen=True, repr=False)
class Size:
    """`offset` plus a multiple of each dimension. Equal sizes compare equal."""

    offset: int = 0
    terms: tuple[tuple[Dim, int], ...] = ()

    @cached_property
    def _spelling(self) -> str:
        return f"Size(offset={self.offset!r}, terms={self.terms!r})"

    def __repr__(self) -> str:
        """The key of every node that is made digests it."""
        return self._spelling if self.terms else f"Size(offset={self.offset!r}, terms=())"

    def __hash__(self) -> int:
        return hash((self.offset, self.terms[0][0].name) if self.terms else self.offset)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Size) and self.offset == other.offset and self.terms == other.terms

    @staticmethod
    def of(dim: Dim) -> Size:
        """One dimension."""
        return Size(0, ((dim, 1),))

    def __add__(self, other: Size) -> Size:
        return self._plus(other, 1)

    def __sub__(self, other: Size) -> Size:
        return self._plus(other, -1)

    def _plus(self, other: Size, times: int) -> Size:
        terms = self.terms
        if other.terms:
            total = dict(terms)
            for dim, count in other.terms:
                total[dim] = total.get(dim, 0) + times * count
            terms = tuple(sorted([term for term in total.items() if term[1]]))
        return Size(self.offset + times * other.offset, terms)

    def __mul__(self, factor: int | Size) -> Size:
        if isinstance(factor, Size):
            pairs = product(self.terms, factor.terms)
            products = (_product(first, second) * (a * b) for (first, a), (second, b) in pairs)
            return sum(products, self * factor.offset + Size(0, factor.terms) * self.offset)
        terms = tuple([(dim, count * factor) for dim, count in self.terms if factor])
        return Size(self.offset * factor, terms)

    def at(self, dims: Mapping[str, Any]) -> int:
        """The value for given dimensions."""
        total = self.offset
        for dim, count in self.terms:
            total = total + count * dim.at(dims)
        return total

    @property
    def largest(self) -> int:
        """A bound from above over the dimensions' ranges, which a sum of plain ones reaches."""
        return sum([max(c * dim.low, c * dim.high) for dim, c in self.terms], self.offset)

    @property
    def least(self) -> int:
        """The like bound from below."""
        return sum([min(c * dim.low, c * dim.high) for dim, c in self.terms], self.offset)

    def names(self) -> Iterator[Dim]:
        """The dimensions and indices that it depends on."""
        for dim, _ in self.terms:
            if not isinstance(dim, Compound):
                yield dim
            for part in dim.parts:
                yield from part.names()

    def spelled(self, name: Callable[[Dim], str]) -> str:
        """The size written out, with a `name` for each of its terms."""
        parts = [(count, name(dim)) for dim, count in self.terms]
        if self.offset or not parts:
            parts.append((self.offset, ""))
        text = "".join(
            f" {'-' if count < 0 else '+'} {'' if term and abs(count) == 1 else abs(count)}{term}"
            for count, term in sorted(parts, key=lambda part: part[0] < 0)
        )
        return text[3:] if text[1] == "+" else f"-{text[3:]}"

    def __str__(self) -> str:
        return self.spelled(lambda dim: dim.name)


ONE = Size(1)

# The shape of a scalar is None.
Shape = tuple[Size, Size] | None


def least_of(*sizes: Size) -> Size:
    """The minimum."""
    parts = sorted(set(sizes), key=str)
    for size in parts:
        if all(is_never_negative(other - size) for other in parts):
            return size
    low, high = min(size.least for size in parts), min(size.largest for size in parts)
    return Size.of(Compound(f"min({', '.join(map(str, parts))})", low, high, "min", tuple(parts)))


def is_never_negative(size: Size) -> bool:
    """Whether a size is at least 0, however far past their ranges its dimensions grow."""
    return _floor(size) >= 0


def _floor(size: Size) -> float:
    """A bound from below at all sizes, which may be -∞."""

    def of(dim: Dim) -> float:
        if isinstance(dim, Index):
            return _floor(dim.start)
        if not isinstance(dim, Compound):
            return dim.low
        floors = list(map(_floor, dim.parts))
        if dim.function == "min":
            return min(floors)
        return math.prod(floors) if min(floors) >= 0 else -math.inf

    return sum((n * of(dim) if n > 0 else -math.inf for dim, n in size.terms), size.offset)


def in_range(positions: Sequence[Size], counts: Sequence[Size]) -> list[Size]:
    """Sizes of which none is negative just when each position is one of so many."""
    return [n for i, count in zip(positions, counts, strict=True) for n in (i, count - ONE - i)]


def _product(*dims: Dim) -> Size:
    factors = sorted(
        factor
        for dim in dims
        for factor in (
            [part.terms[0][0] for part in dim.parts]
            if isinstance(dim, Compound) and dim.function == "product"
            else [dim]
        )
    )
    corners = list(map(math.prod, product(*((dim.low, dim.high) for dim in factors))))
    name, parts = "·".join(dim.name for dim in factors), tuple(map(Size.of, factors))
    return Size.of(Compound(name, min(corners), max(corners), "product", parts))


def describe_shape(shape: Shape) -> str:
    """A shape as error messages name it."""
    if shape is None:
        return "a scalar"
    rows, columns = (f"({size})" if " " in str(size) else str(size) for size in shape)
    return f"a matrix of shape {rows}×{columns}"
