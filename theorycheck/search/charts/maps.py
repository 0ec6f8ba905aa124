"""Maps from unconstrained *coordinates* onto the sets that hypotheses describe.

Most are rational, so rational coordinates give an exact point of the set, even on its boundary.
Most reach that boundary smoothly, so that descent converges there as fast as in the interior.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from operator import itemgetter

import numpy as np

from ... import operations as ops
from ...expr.graph import Rewriter, sign
from ...expr.leaves import Kind, Variable
from ...expr.nodes import Expr
from ...expr.operands import number
from ...expr.sizes import Shape, Size
from ...operations.arithmetic import paired
from ...operations.complexes import conj, real
from ...operations.elementary import exp, log
from ...operations.gathering import assembled, extent, gather
from ...operations.inverses import inv
from ...operations.piecewise import maximum, minimum
from ...operations.traces import trace
from ...variables import kinds
from .analysis import ONE, is_zero, negated
from .constraints import Ball, Scaling, root
from .entries import Bound

# From this ratio of its ends up, a positive range is sampled evenly in the logarithm.
_WIDE_RANGE = 100
# Scaling goes this much further than it must, so that rounding its factor cannot undo it.
_OVERSHOOT = number(Fraction(10**9 + 1, 10**9))


class Coordinates:
    """Makes the coordinates of one chart. `bounded` are those whose map needs no large values."""

    def __init__(self) -> None:
        self.bounded: set[Expr] = set()
        self._count = 0

    def new(self, kind: Kind, shape: Shape, *, bounded: bool = False) -> Expr:
        """A fresh coordinate, with a name that no user's variable can have."""
        self._count += 1
        coordinate = Expr(ops.VARIABLE, shape=shape, data=Variable(f"·{self._count}", kind))
        if bounded:
            self.bounded.add(coordinate)
        return coordinate

    def like(self, variable: Expr, *, bounded: bool = False) -> Expr:
        """A fresh coordinate with the shape and symmetry of `variable`."""
        kind = variable.data.kind
        free = kinds.MATRIX if variable.shape else kinds.SCALAR
        free = kinds.DIAGONAL if kind.diagonal else kinds.SYMMETRIC if kind.symmetric else free
        return self.new(replace(free, complex=kind.complex), variable.shape, bounded=bounded)


def scalar_range(fresh: Coordinates, low: Expr | None, high: Expr | None) -> Expr:
    """A scalar from `low` to `high`, with detail at both ends and around zero."""
    g = fresh.new(kinds.SCALAR, None, bounded=low is not None and high is not None)
    return _ranged(g, low, high, lambda: fresh.new(kinds.SCALAR, None) ** 2)


def entry_ranges(fresh: Coordinates, variable: Expr, bounds: Sequence[Bound]) -> Expr:
    """A matrix whose entries are within `bounds`."""
    symmetric = variable.data.kind.symmetric
    lows, highs = (defaultdict[tuple[int, ...], dict[Expr, None]](dict) for _ in range(2))
    for cell, *ends in bounds:
        for known, end in zip((lows, highs), ends, strict=True):
            if end is not None:
                known[tuple(sorted(cell)) if symmetric else cell][end] = None
    cells = [tuple(sorted(c)) if symmetric else c for c in np.ndindex(extent(variable))]
    G = fresh.like(variable, bounded=all(lows[cell] and highs[cell] for cell in cells))

    def entry(cell: tuple[int, ...]) -> Expr:
        low = maximum(list(lows[cell])) if lows[cell] else None
        high = minimum(list(highs[cell])) if highs[cell] else None
        return _ranged(gather(G, itemgetter(cell)), low, high, lambda: ONE)

    return assembled(list(map(cache(entry), cells)), like=variable)


def fixed_diagonal(fresh: Coordinates, variable: Expr, bounds: Sequence[Bound], rank: int) -> Expr:
    """A semidefinite matrix with some of its diagonal given, from a factor with rows so long."""
    G = fresh.new(kinds.MATRIX, (variable.sides[0], Size(rank)), bounded=True)
    rows = [gather(G, itemgetter(slice(i, i + 1))) for i in range(extent(G)[0])]
    for i, square in {cell[0]: low for cell, low, _ in bounds if low is not None}.items():
        # With a pole of its own for each row, a symmetry of the coordinates is one of the matrix.
        pole = Expr(ops.UNIT, shape=rows[i].shape, data=(0, i % rank))
        rows[i] = root(square, Fraction(2)) * _reflected(pole, rows[i])
    return (factor := assembled(rows)) @ factor.T


def _ranged(g: Expr, low: Expr | None, high: Expr | None, unit: Callable[[], Expr]) -> Expr:
    """`unit` gives a scale for the distance from a lone end that may be zero."""
    if low is None:
        return g if high is None else -_ranged(g, negated(high), None, unit)
    if low == high:
        return low
    below_zero = sign(low) < 0
    if high is None:
        if is_zero(low) or below_zero:
            return maximum(low, g) if below_zero else g**2
        return low + (low if low.op is ops.NUMBER else abs(low) + unit()) * g**2
    if below_zero and sign(high) > 0 and not is_zero(high):
        return maximum(low, minimum(high, maximum(-low, high) * _fold(g)))
    if sign(high) < 0 or is_zero(high):
        return high - (high - low) * _fold(g**2)
    if low.op is high.op is ops.NUMBER and 0 < _WIDE_RANGE * low.data <= high.data:
        return minimum(high, low * exp(_fold(g**2) * log(high / low) * _OVERSHOOT))
    return low + (high - low) * _fold(g**2)


def loewner_range(fresh: Coordinates, variable: Expr, low: Expr | None, high: Expr | None) -> Expr:
    """A symmetric matrix from `low` to `high` in the Loewner order."""
    kind = kinds.DIAGONAL if variable.data.kind.diagonal else kinds.general(variable)
    if low is None:
        return (
            fresh.like(variable) if high is None else -loewner_range(fresh, variable, -high, None)
        )
    G = fresh.new(kind, variable.shape, bounded=high is not None)
    if high is None:
        return G @ G.H if is_zero(low) else low + G @ G.H
    # With M = GᵀWG, the step up from `low` is the gap times eigenvalues 4m/(1+m)², all in [0, 1].
    identity = Expr(ops.EYE, shape=variable.shape)
    mean = real(trace(high - low)) / trace(identity)
    W = (high - low) / maximum(mean, 1e-200)
    Y = 2 * W @ G @ inv(identity + G.H @ W @ G)
    return low + mean * (Y @ Y.H)


def ball(fresh: Coordinates, variable: Expr, constraint: Ball) -> Expr:
    """A matrix in a ball, or on the surface of a Frobenius one."""
    G = fresh.like(variable, bounded=True)
    if constraint.surface:
        offset = _reflected(Expr(ops.UNIT, shape=G.shape, data=(0, 0)) if G.shape else ONE, G)
    elif constraint.norm is ops.FROBENIUS:
        offset = 2 * G / (1 + _inner(G, G))
    else:
        gram = G.H @ G
        offset = 2 * G @ inv(Expr(ops.EYE, shape=gram.shape) + gram)
        offset = (offset + offset.H) / 2 if variable.data.kind.symmetric else offset
    image, (left, right) = constraint.centre + constraint.radius * offset, constraint.through
    image = image if left is None else inv(left) @ image
    return image if right is None else image @ inv(right)


def lifted(value: Expr, low: Expr) -> Expr:
    """`value`, plus the least multiple of the identity that puts it above `low`."""
    shortfall = maximum(0, Expr(ops.EIGMAX, (low - value,)))
    return value + shortfall * _OVERSHOOT * Expr(ops.EYE, shape=value.shape)


def scaled(value: Expr, variable: Expr, constraint: Scaling) -> Expr:
    """`value`, scaled no more than it must be to meet `constraint`."""
    ratio = Rewriter({variable: value})(constraint.ratio)
    needed = ratio if constraint.equal else 1 + maximum(ratio - 1, 0) * _OVERSHOOT
    return root(needed, constraint.power) * value


def _fold(g: Expr) -> Expr:
    """Onto [-1, 1], reaching the ends at g = ±1."""
    return 2 * g / (1 + g**2)


def _reflected(point: Expr, normal: Expr) -> Expr:
    return point - 2 * _inner(normal, point) / maximum(_inner(normal, normal), 1e-200) * normal


def _inner(left: Expr, right: Expr) -> Expr:
    return real(paired(conj(left), right))
