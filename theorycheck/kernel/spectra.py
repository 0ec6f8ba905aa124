"""Eigenvalues and singular values, enclosed by way of the exact characteristic polynomial.

That polynomial has only real roots, so Descartes' rule of signs counts those above any rational
exactly. Repeated and clustered eigenvalues, which extremal points often have, are no trouble.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from flint import acb_mat, arb_mat, ctx, fmpq, fmpq_mat, fmpq_poly

from .reals import Matrix, Real, Undefined, between, centre, greatest, root


class Spectrum:
    """The eigenvalues of a symmetric matrix, in rising order. Rational ones come out rational."""

    def __init__(self, symmetric: Matrix) -> None:
        self._radius = fmpq(0)
        if isinstance(symmetric, arb_mat):
            # By Weyl's inequality the eigenvalues move by no more than the norm of the error.
            self._radius = symmetric.nrows() * max(centre(x.rad()) for x in symmetric.entries())
            symmetric = fmpq_mat([[centre(x) for x in row] for row in symmetric.tolist()])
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
        return between(low - self._radius, high + self._radius)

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
        return sorted(centre(z.real) for z in acb_mat(self._matrix).eig(algorithm="approx"))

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
