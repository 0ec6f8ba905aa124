"""Structured random points.

Counterexamples favour special matrices: sparse, of low rank, graded over many orders of magnitude,
with repeated eigenvalues, or symmetric copies of one another. Each coordinate block is drawn from
one such family, then perhaps rotated, graded, nudged and rescaled.
"""

import math
from enum import IntEnum

import numpy as np
from numpy.random import Generator

from ... import operations as ops
from ...compiling import compiled, subroutine
from ...expr.graph import sides, walk
from ...numeric import Floats
from ...numeric.layout import Indices
from ..screening.space import Space

_REACH, _SLOW_REACH, _FURTHEST_REACH = 30, 150, 300
_POWERS_OF_TEN = 10.0 ** np.arange(-_FURTHEST_REACH, _FURTHEST_REACH + 1)


class Family(IntEnum):
    """A kind of matrix."""

    GAUSSIAN = 0
    SIGNS = 1  # entries in {-1, 0, 1}
    SPARSE = 2
    POSITIVE = 3
    LOW_RANK = 4
    DIAGONAL = 5
    IDENTITY = 6
    SHIFT = 7  # a signed partial permutation, so all singular values are 0 or 1
    ONE_ENTRY = 8
    EXCHANGEABLE = 9  # unchanged by permutations that fix the first index
    TOEPLITZ = 10
    KRONECKER = 11
    TRIANGULAR = 12
    ZERO = 13


class Copy(IntEnum):
    """How a block is made from an earlier one of its kind."""

    SAME = 0
    TRANSPOSED = 1
    SHIFTED = 2  # its indices, cyclically
    ROTATED = 3


# How often each family is drawn: in general, and where only a point's pattern matters.
_FAMILIES = np.repeat(np.arange(len(Family)), [7, 6, 2, 2, 3, 3, 2, 2, 2, 1, 1, 1, 1, 1])
_PATTERNS = np.repeat(np.arange(len(Family)), [1, 0, 1, 0, 0, 1, 1, 0, 0, 5, 2, 2, 0, 0])


class Sampler:
    """Draws points for one space."""

    def __init__(self, space: Space) -> None:
        layout = space.layout
        blocks, last_alike = [], dict[object, int]()
        for number, (coordinate, span) in enumerate(zip(layout.places, layout.spans, strict=True)):
            shape, bounded = layout.places[coordinate].shape, coordinate in space.chart.bounded
            twin = last_alike.get(look := (shape, coordinate.data.kind, bounded), -1)
            last_alike[look] = number
            blocks.append(
                (span.start, span.stop, *shape, coordinate.data.kind.symmetric, bounded, twin)
            )
        self._blocks = np.array(blocks, dtype=np.intp).reshape(-1, 7)
        self._entries = layout.entries
        # A claim that mentions a very large or small number may fail only beyond it.
        relations = [*space.chart.built, *space.chart.tested, *space.chart.links]
        nodes = list(walk(sides(relations)))
        numbers = [abs(n.data) for n in nodes if n.op is ops.NUMBER and n.data]
        orders = [abs(math.log10(x.numerator) - math.log10(x.denominator)) for x in numbers]
        # So may one with a logarithm, which needs many orders of magnitude to grow.
        reach = _SLOW_REACH if any(n.op is ops.LOG for n in nodes) else _REACH
        self._reach = min(reach + int(1.5 * max(orders, default=0)), _FURTHEST_REACH)

    def __call__(self, rng: Generator, count: int, *, patterned: bool = False) -> Floats:
        """`count` points, one in each row. `patterned` ones have few distinct entries."""
        points = np.empty((count, len(self._entries)))
        shape = self._blocks[:, 2:4].max(axis=0, initial=4)
        matrices = np.empty((len(self._blocks), *shape))
        _sample(
            rng,
            points,
            self._blocks,
            self._entries,
            patterned,
            self._reach,
            matrices,
            np.empty((2, 2 * shape.max())),
        )
        return points


@compiled()
def _sample(
    rng: Generator,
    points: Floats,
    blocks: Indices,
    entries: Indices,
    patterned: bool,
    reach: int,
    M: Floats,
    v: Floats,
) -> None:
    families = _PATTERNS if patterned else _FAMILIES
    for i in range(len(points)):
        # Choices for the whole point, so that its blocks are often special in the same way.
        family = families[_below(rng, len(families))]
        loyalty = 0.9 if rng.random() < 0.5 else 0.0
        orbit = _below(rng, 4) if rng.random() < (0.6 if patterned else 0.1) else -1
        turn = 2 * np.pi / (3 + _below(rng, 4))
        rescaling = (0.0, 0.15, 0.4, 0.9)[_below(rng, 4)]
        grading = (0.0, 0.0, 0.25, 0.9)[_below(rng, 4)]
        blurring = 0.12 if orbit < 0 else 0.02
        common = _magnitude(rng, reach) if rng.random() < 0.25 else 1.0
        if patterned:
            rescaling, grading, blurring, common = 0.0, 0.0, 0.0, 1.0
            orbit = Copy.SHIFTED if 0 <= orbit < Copy.SHIFTED else orbit
        elif rng.random() < 0.1:
            # Small whole numbers times powers of ten cancel exactly, at every order.
            family, loyalty, grading, blurring = Family.SIGNS, 1.0, 1.0, 0.0
        for b in range(len(blocks)):
            m, n, symmetric = blocks[b, 2], blocks[b, 3], blocks[b, 4]
            bounded, twin = blocks[b, 5], blocks[b, 6]
            if twin >= 0 and (orbit >= 0 or rng.random() < 0.05):
                _copy(M, b, twin, m, n, orbit if orbit >= 0 else _below(rng, 4), turn)
            else:
                own = family if rng.random() < loyalty else families[_below(rng, len(families))]
                _fill(rng, M, b, m, n, own, not patterned and rng.random() < 0.4, v)
                if m > 1 and rng.random() < blurring:
                    _reflect(rng, M, b, m, n, m == n and (symmetric or rng.random() < 0.5), v)
                if m * n > 1 and rng.random() < grading:
                    _grade(rng, M, b, m, n, symmetric, v)
            scale = 1.0 if bounded else common
            if rng.random() < rescaling:
                factor = _magnitude(rng, reach)
                scale *= min(factor, 1 / factor) if bounded else factor
            nudge = _ten(-1 - _below(rng, 7)) if rng.random() < blurring else 0.0
            for place in range(blocks[b, 0], blocks[b, 1]):
                value = M[b, entries[place, 1], entries[place, 2]]
                points[i, place] = scale * (
                    value + nudge * (rng.random() - 0.5) if nudge else value
                )


@subroutine(inline=True)
def _below(rng: Generator, count: int) -> int:
    return int(rng.random() * count)


@subroutine(inline=True)
def _ten(exponent: int) -> float:
    return float(_POWERS_OF_TEN[_FURTHEST_REACH + exponent])


@subroutine()
def _magnitude(rng: Generator, furthest: int) -> float:
    """Mostly within a few orders of magnitude of 1, and now and then within `furthest`."""
    reach = (1, 1, 2, 2, 3, 4, 6, 9, 12, furthest)[_below(rng, 10)]
    power = _ten(_below(rng, 2 * reach) - reach)
    return power if rng.random() < 0.3 else power * (1 + 9 * rng.random() ** 2)


@subroutine()
def _fill(
    rng: Generator, M: Floats, b: int, m: int, n: int, family: int, whole: bool, v: Floats
) -> None:
    """Draw `M[b]` from a family; with `whole`, from its members with small whole entries."""
    width, offset = max(m, n), 0
    cut, density = 1 + _below(rng, max(min(m, n) - 1, 1)), 0.5
    if family == Family.SPARSE:
        density = min(density, (1 + 0.5 * _below(rng, width)) / width)
    if family >= Family.LOW_RANK and family < Family.TRIANGULAR:
        for k in range(max(2 * width, 8) if family > Family.ONE_ENTRY else width):
            v[0, k] = _below(rng, 5) - 2 if whole else rng.standard_normal()
        offset = _below(rng, m * n)
    for i in range(m):
        row = 1.0 if rng.random() < 0.6 else _below(rng, 3) - 1
        for j in range(n):
            if family == Family.GAUSSIAN:
                x = rng.standard_normal()
            elif family == Family.SIGNS:
                x = _below(rng, 3) - 1
            elif family == Family.SPARSE:
                x = rng.standard_normal() if rng.random() < density else 0.0
            elif family == Family.POSITIVE:
                x = _below(rng, 4) if whole else rng.random()
            elif family == Family.LOW_RANK:
                if offset % 2:
                    x = rng.standard_normal() if j < cut else 0.0
                else:
                    x = v[0, j] * (
                        v[0, i] if whole else M[b, i, 0] / v[0, 0] if j else rng.standard_normal()
                    )
            elif family == Family.DIAGONAL:
                x = v[0, i] if i == j else 0.0
            elif family == Family.IDENTITY:
                x = (i == j) * (row if whole else 1.0 if offset % 4 < 3 else -1.0)
            elif family == Family.SHIFT:
                x = row if j == ((offset - i) if whole else (offset + i)) % width else 0.0
            elif family == Family.ONE_ENTRY:
                x = (v[0, 0] if offset % 2 else row) if i * n + j == offset else 0.0
            elif family == Family.EXCHANGEABLE:
                x = v[0, (i == 0) + 2 * (j == 0) if i == 0 or j == 0 else 4 * (i == j)]
            elif family == Family.TOEPLITZ:
                x = v[0, (j - i) % (width if offset % 2 else 2 * width)]
            elif family == Family.KRONECKER:
                x = (
                    v[0, 2 * (i % 2) + j % 2]
                    * v[0, (4 + (i // 2) * ((n + 1) // 2) + j // 2) % max(2 * width, 8)]
                )
            elif family == Family.TRIANGULAR:
                x = rng.standard_normal() if j >= i + whole else 0.0
            else:
                x = 0.0
            M[b, i, j] = x


@subroutine()
def _reflect(rng: Generator, M: Floats, b: int, m: int, n: int, both: bool, v: Floats) -> None:
    """Reflect the columns, and with `both` the rows alike, which keeps the spectrum."""
    square = 0.0
    for i in range(m):
        v[0, i] = rng.standard_normal()
        square += v[0, i] ** 2
    for side in range(1 + both):
        for j in range(n):
            overlap = 0.0
            for i in range(m):
                overlap += v[0, i] * (M[b, j, i] if side else M[b, i, j])
            for i in range(m):
                M[b, j if side else i, i if side else j] -= 2 * overlap / square * v[0, i]


@subroutine()
def _grade(rng: Generator, M: Floats, b: int, m: int, n: int, symmetric: bool, v: Floats) -> None:
    """Scale the columns, the rows, both, or each entry, by powers of ten."""
    style = 3 + _below(rng, 2) if symmetric else _below(rng, 5)
    depth = (2, 3, 4, 5, 9)[_below(rng, 5)]
    for k in range(max(m, n)):
        v[0, k] = _ten(-_below(rng, depth))
    for i in range(m):
        for j in range(n):
            if style == 4:
                M[b, i, j] *= _ten(-_below(rng, depth))
            else:
                M[b, i, j] *= (v[0, j] if style != 2 else 1.0) * (v[0, i] if style >= 2 else 1.0)


@subroutine()
def _copy(M: Floats, b: int, twin: int, m: int, n: int, style: int, turn: float) -> None:
    """Make `M[b]` a copy of `M[twin]`. A rotation is by `turn`, in the first two coordinates."""
    for i in range(m):
        for j in range(n):
            if style == Copy.TRANSPOSED and m == n:
                M[b, i, j] = M[twin, j, i]
            elif style == Copy.SHIFTED:
                M[b, i, j] = M[twin, (i - 1) % m, (j - 1) % n if m == n else j]
            else:
                M[b, i, j] = M[twin, i, j]
    if style == Copy.ROTATED and m > 1:
        c, s = np.cos(turn), np.sin(turn)
        for j in range(n):
            x, y = M[b, 0, j], M[b, 1, j]
            M[b, 0, j], M[b, 1, j] = c * x - s * y, s * x + c * y
        for i in range(m if m == n else 0):
            x, y = M[b, i, 0], M[b, i, 1]
            M[b, i, 0], M[b, i, 1] = c * x - s * y, s * x + c * y
