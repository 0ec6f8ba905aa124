"""Eigenvalues and singular values: rational ones exactly, and the others in balls.

What balls leave open, the exact characteristic polynomial decides. It has only real roots, so
Descartes' rule of signs counts those below any rational, however they repeat or cluster.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from flint import arb, ctx, fmpq, fmpq_mat, fmpq_poly, nmod_mat

from .enclosures import Enclosure
from .reals import (
    Matrix,
    Real,
    Undefined,
    greatest,
    height,
    identity,
    root,
    scaled,
    sharpened,
    sign,
)

# Up to this size, and bits in an entry, the polynomial costs less than the ways around it.
_SMALL, _SHORT = 8, 1000
_PRIMES = (101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157, 163, 167, 173, 179)
_LARGE_PRIME = 2**61 - 1
# The bits at which LAPACK's eigenvectors need no refining.
_COARSE = 56


class Spectrum:
    """The eigenvalues of a symmetric matrix, in rising order. Rational ones come out rational."""

    def __init__(self, symmetric: Matrix) -> None:
        self._matrix = sharpened(symmetric)
        self._size: int = symmetric.nrows()
        self._exact = isinstance(self._matrix, fmpq_mat)
        self._small = self._size <= _SMALL and not (self._exact and height(self._matrix) > _SHORT)
        if self._exact and self._matrix != self._matrix.transpose():
            raise Undefined("a matrix that should be symmetric is not")

    def __getitem__(self, index: int) -> Real:
        index %= self._size
        return self._rational[index] if index in self._rational else self._enclosure.values[index]

    def __iter__(self) -> Iterator[Real]:
        return (self[index] for index in range(self._size))

    def is_semidefinite(self) -> bool | None:
        """Whether no eigenvalue is negative, or None if a matrix of balls is too wide to tell."""
        if self._exact and self._small:
            return not self._below(fmpq(0))
        for bits in (ctx.prec,) if self._small else (_COARSE, ctx.prec):
            with ctx.workprec(bits):
                signs = [*map(sign, Enclosure(self._matrix).values)]
            if -1 in signs:
                return False
            if None not in signs or (self._exact and signs.count(1) == self._rank):
                return True
        return not self._below(fmpq(0)) if self._exact else None

    def with_values(self, new: list[Real]) -> Matrix:
        """The sum of new_i v_i v_iᵀ, for any orthonormal eigenvectors v_i in rising order."""
        one = identity(self._size, self._size)
        if all(value == new[0] for value in new):
            return scaled(one, new[0])
        images: dict[Real, Real] = {x: new[place] for place, x in self._rational.items()}
        rational = len(self._rational) == self._size and arb not in map(type, new)
        if not (rational and [images[value] for value in self] == new):
            return self._enclosure.with_values(new)
        vectors, weighted = [], []
        for value, image in images.items():
            basis, count = (self._matrix - one * value).numer_denom()[0].nullspace()
            vectors += (rows := basis.transpose().tolist()[:count])
            weighted += [[image * x for x in row] for row in rows]
        return fmpq_mat(vectors).solve(fmpq_mat(weighted))

    @cached_property
    def _enclosure(self) -> Enclosure:
        return Enclosure(self._matrix)

    @cached_property
    def _whole(self) -> Matrix:
        """A multiple of a rational matrix whose entries are integers."""
        return self._matrix.numer_denom()[0]

    @cached_property
    def _rank(self) -> int:
        """A full rank modulo a prime is a full rank, and costs far less if the entries are long."""
        full = nmod_mat(self._whole, _LARGE_PRIME).rank() == self._size
        return self._size if full else int(self._whole.rank())

    @cached_property
    def _polynomial(self) -> fmpq_poly:
        polynomial: fmpq_poly = self._matrix.charpoly()
        return polynomial

    def _below(self, point: fmpq) -> int:
        """How many eigenvalues are less than `point`."""
        coefficients = self._polynomial(fmpq_poly([point, -1])).numer().coeffs()
        return sum(a != b for a, b in pairwise(c > 0 for c in coefficients if c != 0))

    @cached_property
    def _rational(self) -> dict[int, fmpq]:
        """The rational eigenvalues, by their places."""
        found: dict[int, fmpq] = {}
        for value, multiplicity in self._rational_roots() if self._exact else ():
            balls = [] if self._small else self._enclosure.values
            places = [place for place, ball in enumerate(balls) if not sign(ball - value)]
            first = places[0] if len(places) == multiplicity else self._below(value)
            found |= dict.fromkeys(range(first, first + multiplicity), value)
        return found

    def _rational_roots(self) -> list[tuple[fmpq, int]]:
        """Each with its multiplicity. Most matrices have none but 0, as some prime soon shows.

        A rational eigenvalue of a matrix of integers is an integer, so a root modulo every prime.
        """
        if not self._small:
            nullity = self._size - self._rank
            residues = (nmod_mat(self._whole, prime).charpoly() for prime in _PRIMES)
            if any(sum(count for _, count in f.roots()) == nullity for f in residues):
                return [(fmpq(0), nullity)] if nullity else []
        factors = self._polynomial.factor()[1]
        return [(-f[0] / f[1], multiplicity) for f, multiplicity in factors if f.degree() == 1]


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
