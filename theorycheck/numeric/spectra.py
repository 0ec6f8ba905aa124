"""Recording eigenvalues and eigenvectors, at the cost of the smallest problem that has them.

Operations know only symmetric real matrices. Those that they make from a complex matrix, or from
a rectangular one to get at its singular values, are recognised here by their registers.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .assembler import ZERO, Assembler, left_half
from .jacobi import NEGLIGIBLE
from .kernels import Code
from .layout import Indices


@dataclass(frozen=True)
class _Spectrum:
    values: Indices
    """The eigenvalues, in rising order."""
    instruction: list[int]
    """The one that finds them, which is widened if eigenvectors come to be needed."""
    corner: int = 0
    """For a dilation, the side of its first block of zeros."""
    lengths: Indices | None = None
    """For a dilation, the lengths of the rows that the instruction leaves."""


class SpectralAssembler(Assembler):
    """Finds the spectrum of each matrix once, however much is made from it."""

    def __init__(self, inputs: int) -> None:
        super().__init__(inputs)
        self._spectra: dict[bytes, _Spectrum] = {}

    def eigenvalues(self, matrix: Indices, *, normalise: bool = True) -> Indices:
        """The eigenvalues of a symmetric matrix, as a column in rising order."""
        return matrix if matrix.size == 1 else self._spectrum(matrix, normalise).values

    def with_eigenvalues(self, matrix: Indices, values: Indices) -> Indices:
        """The matrix with a symmetric one's eigenvectors, and other values for its rising ones."""
        if matrix.size == 1:
            return values
        spectrum = self._spectrum(matrix)
        n, length, parts = spectrum.instruction[4:7]
        rows, values = self._rows(spectrum.instruction), values[::parts]
        V = rows[:, length:]
        if spectrum.lengths is None:
            result = self._combination(V, values, V, parts)
        else:
            # The eigenvectors are the pairs (v, ±u), and any others belong to the value at zero.
            U = self.divide(rows[:, :length], spectrum.lengths.repeat(length, axis=1))
            plus, minus, null = values[-n:], values[n - 1 :: -1], values[[n]]
            odd = self.multiply(self.subtract(plus, minus), self.number(0.5))
            even = self.subtract(self.add(minus, odd), null)
            first, second = (V, U) if spectrum.corner == n else (U, V)
            result = np.zeros((parts, len(values), len(values)), dtype=np.intp)
            head, tail = slice(spectrum.corner), slice(spectrum.corner, None)
            result[:, head, head] = self._combination(first, even, first, parts)
            result[:, head, tail] = self._combination(first, odd, second, parts)
            result[:, tail, tail] = self._combination(second, even, second, parts)
            np.fill_diagonal(result[0], self.add(result[0].diagonal()[None], null))
        real: Indices = np.triu(result[0]) + np.triu(result[0], 1).T
        if parts == 1:
            return real
        return self.embedded(real, (upper := np.triu(result[1], 1)) + self.negate(upper).T)

    def singular_values(self, matrix: Indices) -> Indices:
        """The singular values in rising order, each accurate relative to the largest."""
        if min(matrix.shape) == 1:
            return self.frobenius(matrix)
        return self.eigenvalues(self._dilation(matrix)[0])[-min(matrix.shape) :]

    def with_singular_values(self, matrix: Indices, values: Indices) -> Indices:
        """The matrix with the same singular vectors, and other values for its rising ones."""
        dilation, corner = self._dilation(matrix)
        doubled = np.vstack([*[ZERO] * max(matrix.shape), self.add(values, values)])
        return self.with_eigenvalues(dilation, doubled)[corner]

    def _dilation(self, matrix: Indices) -> tuple[Indices, tuple[Indices, ...]]:
        """A symmetric matrix whose eigenvalues are ± the singular values, and `matrix`'s place."""
        m, n = matrix.shape
        order = np.arange(m + n)
        if self.is_complex(matrix):
            # Real parts go before imaginary ones, so that the dilation is complex too.
            order = np.argsort(
                np.argsort(np.r_[np.arange(m) >= m / 2, np.arange(n) >= n / 2], stable=True)
            )
        result, corner = np.zeros((m + n, m + n), dtype=np.intp), np.ix_(order[:m], order[m:])
        result[corner] = matrix
        return result + result.T, corner

    def _spectrum(self, matrix: Indices, normalise: bool = True) -> _Spectrum:
        if (key := matrix.tobytes()) not in self._spectra:
            embedded = self.is_complex(matrix)
            parts = np.stack(np.vsplit(left_half(matrix), 2)) if embedded else matrix[None]
            self._spectra[key] = self._new_spectrum(parts, normalise)
        return self._spectra[key]

    def _new_spectrum(self, matrix: Indices, normalise: bool) -> _Spectrum:
        """From a stack of the real part and any imaginary one."""
        parts, size, _ = matrix.shape
        if corner := _corner(matrix):
            matrix = (
                matrix[:, :corner, corner:] if 2 * corner <= size else matrix[:, corner:, :corner]
            )
        n, flat = matrix.shape[1], np.moveaxis(matrix, 0, -1).reshape(matrix.shape[1], -1)
        unit, scale = self.normalised(flat) if normalise else (flat, self.number(1))
        length = flat.shape[1] if corner else 0
        rows = self._reserve(n * length)
        self.workspace = max(self.workspace, 2 * n * n + 2)
        coupled = int(np.count_nonzero(flat) - np.count_nonzero(matrix[0].diagonal()))
        cost = parts * n * (n + 6 * coupled * (1 + bool(corner)))
        sizes = (n, length, parts, rows, length)
        values = self._emit(Code.DIAGONALISE, n, unit.ravel().tolist(), cost, *sizes)
        instruction = self.instructions[-1]
        if not corner:
            return _Spectrum(self.multiply(values, scale).repeat(parts, axis=0), instruction)
        singular = self.multiply(roots := self.sqrt(values), scale)
        rising = np.vstack([self.negate(singular)[::-1], *[ZERO] * (size - 2 * n), singular])
        # A row of length zero has no direction, and needs none.
        lengths = self.maximum(roots, self.number(NEGLIGIBLE**0.5))
        return _Spectrum(rising.repeat(parts, axis=0), instruction, corner, lengths)

    def _rows(self, instruction: list[int]) -> Indices:
        """The registers of all that `jacobi.diagonalise` can leave beside the eigenvalues."""
        n, length, parts = instruction[4:7]
        if instruction[8] != (width := length + n * parts):
            instruction[7:] = self._reserve(n * width), width
            self.cost += 6 * n**3 * parts**2
        return instruction[7] + np.arange(n * width).reshape(n, width)

    def _combination(self, left: Indices, weights: Indices, right: Indices, parts: int) -> Indices:
        """The parts of leftᴴ diag(weights) right, from rows in which the parts alternate."""
        right = self.multiply(weights.repeat(right.shape[1], axis=1), right)
        if parts == 1:
            return self.matmul(left.T, right)[None]
        adjoint = self.embedded(left[:, ::2], left[:, 1::2]).T
        return np.stack(
            np.vsplit(self.matmul(adjoint, np.vstack([right[:, ::2], right[:, 1::2]])), 2)
        )


def _corner(parts: Indices) -> int:
    """The side of the first of two diagonal blocks of zeros, each 2×2 at least, or else 0."""
    if parts[0].diagonal().any():
        return 0
    sides = range(2, parts.shape[1] - 1)
    return next((m for m in sides if not (parts[:, :m, :m].any() or parts[:, m:, m:].any())), 0)
