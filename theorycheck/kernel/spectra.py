"""Eigenvalues and singular values, enclosed by way of the exact characteristic polynomial.

That polynomial has only real roots, so Descartes' rule of signs counts those above any rational
exactly. Repeated and clustered eigenvalues, which extremal points often have, are no trouble.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

from flint import acb_mat, arb, arb_mat, ctx, fmpq, fmpq_mat, fmpq_poly

from .reals import (
    Matrix,
    Real,
    Undefined,
    between,
    bounds,
    centre,
    greatest,
    hull,
    identity,
    root,
    scaled,
    sign,
    tamed,
)


class Spectrum:
    """The eigenvalues of a symmetric matrix, in rising order. Rational ones come out rational."""

    def __init__(self, symmetric: Matrix) -> None:
        self._radius = fmpq(0)
        self._unit: Real = fmpq(1)
        if isinstance(symmetric, arb_mat):
            size, (entries, self._unit) = symmetric.nrows(), tamed(symmetric.entries())
            # By Weyl's inequality the eigenvalues move by no more than the norm of the error.
            self._radius = size * max(centre(arb(x).rad()) for x in entries)
            symmetric = fmpq_mat(size, size, list(map(centre, entries)))
            symmetric = (symmetric + symmetric.transpose()) / 2
        if symmetric != symmetric.transpose():
            raise Undefined("a matrix that should be symmetric is not")
        self._matrix = symmetric
        self._size: int = symmetric.nrows()
        self._polynomial: fmpq_poly = symmetric.charpoly()

    def __getitem__(self, index: int) -> Real:
        index %= self._size
        low, high = (
            (self._rational[index],) * 2 if index in self._rational else self._enclosure(index)
        )
        return between(low - self._radius, high + self._radius) * self._unit

    def __iter__(self) -> Iterator[Real]:
        return (self[index] for index in range(self._size))

    def is_semidefinite(self) -> bool | None:
        """Whether no eigenvalue is negative, or None if a matrix of balls is too wide to tell."""
        if self._below(self._radius) == 0:
            return True
        return False if self._below(-self._radius) else None

    def _below(self, point: fmpq) -> int:
        """How many eigenvalues are less than `point`."""
        coefficients = self._polynomial(fmpq_poly([point, -1])).numer().coeffs()
        return sum(a != b for a, b in pairwise(c > 0 for c in coefficients if c != 0))

    @cached_property
    def _rational(self) -> dict[int, fmpq]:
        found: dict[int, fmpq] = {}
        for factor, multiplicity in self._polynomial.factor()[1]:
            if factor.degree() == 1:
                first = self._below(value := -factor[0] / factor[1])
                found |= dict.fromkeys(range(first, first + multiplicity), value)
        return found

    @cached_property
    def _estimates(self) -> list[fmpq]:
        # Without digits to spare, the iteration can stall at a repeated eigenvalue.
        tolerance = arb(2) ** -ctx.prec
        with ctx.workprec(ctx.prec + 32):
            values = acb_mat(self._matrix).eig(algorithm="approx", tol=tolerance)
        return sorted(centre(z.real) for z in values)

    def _enclosure(self, index: int) -> tuple[fmpq, fmpq]:
        """An interval around an estimate, widened until the count of roots proves it."""
        estimate = self._estimates[index]
        largest = max(map(abs, self._estimates)) or fmpq(1)
        width = largest / 2 ** (ctx.prec - 8)
        while not self._below(estimate - width) <= index < self._below(estimate + width):
            width *= 2**16
        return estimate - width, estimate + width


def squared_singular_values(matrix: Matrix) -> Spectrum:
    """The squares of the min(rows, columns) singular values."""
    wide = matrix if matrix.nrows() <= matrix.ncols() else matrix.transpose()
    return Spectrum(wide * wide.transpose())


def spectral_norm(matrix: Matrix) -> Real:
    """The largest singular value."""
    if isinstance(matrix, fmpq_mat) and matrix == matrix.transpose():
        spectrum = Spectrum(matrix)
        return greatest([-spectrum[0], spectrum[-1]])
    return root(squared_singular_values(matrix)[-1])


def with_eigenvalues(symmetric: Matrix, old: list[Real], new: list[Real]) -> Matrix:
    """The sum of new_i v_i v_i^T, for any orthonormal eigenvectors v_i whose eigenvalues are `old`.

    For every polynomial p that sum is within max |new_i - p(old_i)| of p(matrix) in the spectral
    norm. So any p that nearly interpolates gives an enclosure, however the eigenvalues repeat.
    """
    new, unit = tamed(new)
    exact = all(isinstance(x, fmpq) for x in (*old, *new))
    kept = [i for i, x in enumerate(old) if i == 0 or sign(x - old[i - 1])]
    nodes, differences = ([centre(values[i]) for i in kept] for values in (old, new))
    with ctx.workprec(4 * ctx.prec):
        for order in range(1, len(nodes)):
            for i in reversed(range(order, len(nodes))):
                slope = (differences[i] - differences[i - 1]) / (nodes[i] - nodes[i - order])
                differences[i] = slope if exact else centre(arb(slope))

        def interpolated(x: Any, one: Any) -> Any:
            total = one * 0
            for node, difference in zip(nodes[::-1], differences[::-1], strict=True):
                total = total * (x - one * node) + one * difference
            return total

        errors = [abs(y - interpolated(x, fmpq(1))) for x, y in zip(old, new, strict=True)]
        one = identity(len(old), len(old))
        value = interpolated(symmetric, one if exact else arb_mat(one))
        if not (radius := max(bounds(error)[1] for error in errors)):
            return scaled(value, unit)
        error = between(-radius, radius)
        return arb_mat([[(x + error) * unit for x in row] for row in value.tolist()])


def spectral_radius(square: Matrix) -> Real:
    """The largest modulus of an eigenvalue."""
    if isinstance(square, fmpq_mat):
        return greatest([r for f, _ in square.charpoly().factor()[1] for r in _moduli(f)])
    # The coefficients of a polynomial bound its largest root to within a factor that depends on
    # its degree alone, and that factor fades when the roots are those of a high power.
    # Balls widen with each squaring, above all at a defective eigenvalue, so every few are tried.
    ranges, squarings = [], 0
    while squarings < ctx.prec // 8:
        for _ in range(steps := 4 + squarings // 3):
            square = square * square
        squarings += steps
        ends = _largest_root(square.charpoly())
        ranges.append([(x.log() / 2**squarings).exp() if x > 0 else x for x in ends])
    lows, highs = zip(*ranges, strict=True)
    return hull(max(x.lower() for x in lows), min(x.upper() for x in highs))


def _largest_root(monic: Any) -> tuple[arb, arb]:
    """Bounds from below and above on the largest modulus of a root."""
    terms = list(enumerate(monic.coeffs()[-2::-1], 1))
    low = max(_root(c.abs_lower() / math.comb(len(terms), k), k).lower() for k, c in terms)
    return low, max((2 * _root(c.abs_upper(), k)).upper() for k, c in terms)


def _root(value: arb, degree: int) -> arb:
    return value.root(degree) if value > 0 else value


def _moduli(irreducible: Any) -> list[Real]:
    """Those of a polynomial's roots, rational where that is plain."""
    c, b, *a = irreducible.coeffs()
    if not a:
        return [abs(c / b)]
    if len(a) == 1 and b * b < 4 * a[0] * c:
        return [root(c / a[0])]
    return [abs(z) for z, _ in irreducible.complex_roots()]
