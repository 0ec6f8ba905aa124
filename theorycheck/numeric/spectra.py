"""Recording eigenvalues and eigenvectors, by the cheapest method that has them.

Operations know only symmetric real matrices. Those that they make from a complex matrix, or from
a rectangular one to get at its singular values, are recognised here by their registers.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .assembler import ZERO, Assembler, left_half
from .layout import Indices
from .machine import library
from .machine.instructions import Code
from .machine.spectra import is_reflected

# Up to this side of the real matrix, Jacobi's method is kept for its accuracy on graded matrices.
_SMALL = 12


@dataclass(frozen=True)
class _Spectrum:
    values: Indices
    """The eigenvalues, in rising order."""
    number: int
    """That of the instruction that finds them."""
    corner: int
    """For a dilation whose singular vectors are found, the side of its first block of zeros."""


class SpectralAssembler(Assembler):
    """Finds the spectrum of each matrix once, however much is made from it."""

    def __init__(self, inputs: int) -> None:
        super().__init__(inputs)
        self._spectra: dict[bytes, _Spectrum] = {}

    def eigenvalues(self, matrix: Indices) -> Indices:
        """The eigenvalues of a symmetric matrix, as a column in rising order."""
        return matrix if matrix.size == 1 else self._spectrum(matrix).values

    def with_eigenvalues(self, matrix: Indices, values: Indices) -> Indices:
        """The matrix with a symmetric one's eigenvectors, and other values for its rising ones."""
        if matrix.size == 1:
            return values
        spectrum, side = self._spectrum(matrix), len(matrix)
        parts = self._recombined(spectrum, values)
        if len(parts) == 1 and self.is_complex(matrix):
            parts = np.stack(np.vsplit(left_half(parts[0]), 2))
        result: Indices = np.triu(parts[0]) + np.triu(parts[0], 1).T
        if len(parts) == 2:
            result = self.embedded(result, (upper := np.triu(parts[1], 1)) + self.negate(upper).T)
        operands = np.concatenate([matrix, result, spectrum.values.T, values.reshape(1, -1)])
        self._emit(Code.SPECTRAL, side, operands, 0, side, spectrum.number)
        self.workspace = max(self.workspace, 3 * side * side + 4 * side)
        return result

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

    def _spectrum(self, matrix: Indices) -> _Spectrum:
        if (key := matrix.tobytes()) not in self._spectra:
            self._spectra[key] = self._new_spectrum(matrix)
        return self._spectra[key]

    def _new_spectrum(self, real: Indices) -> _Spectrum:
        matrix = np.stack(np.vsplit(left_half(real), 2)) if self.is_complex(real) else real[None]
        (parts, size, _), corner, number = matrix.shape, _corner(matrix), len(self.instructions)
        if corner:
            matrix = (
                matrix[:, :corner, corner:] if 2 * corner <= size else matrix[:, corner:, :corner]
            )
        m, flat = matrix.shape[1], np.moveaxis(matrix, 0, -1).reshape(matrix.shape[1], -1)
        length = flat.shape[1] if corner else 0
        whole = len(real) > _SMALL and _cost(len(real), 0, 1) < _cost(m, length, parts)
        if whole:
            values = self._diagonalised(real, 0, 1)
            if parts == 2:
                # Each comes twice, and the gradient needs the vectors of both.
                values = self.multiply(self.add(values[::2], values[1::2]), self.number(0.5))
        else:
            values = self._diagonalised(flat, length, parts)
        if corner:
            singular = self.maximum(values[-m:], ZERO) if whole else values
            values = np.vstack([self.negate(singular)[::-1], *[ZERO] * (size - 2 * m), singular])
        return _Spectrum(values.repeat(parts, axis=0), number, 0 if whole else corner)

    def _diagonalised(self, rows: Indices, length: int, parts: int) -> Indices:
        m, cost = len(rows), _cost(len(rows), length, parts)
        self.workspace = max(self.workspace, m * (2 * m * parts + length + 4))
        return self._emit(Code.DIAGONALISE, m, rows, cost, m, length, parts)

    def _recombined(self, spectrum: _Spectrum, values: Indices) -> Indices:
        """The real part of the matrix with these eigenvalues, and any imaginary one."""
        instruction = self.instructions[spectrum.number]
        m, length, parts = instruction[4:7]
        width = length + m * parts
        if not instruction[7]:
            instruction[7] = self._reserve(m * width)
            self.cost += _cost(m, length, parts) + 2 * m * m * width
        rows, values = instruction[7] + np.arange(m * width).reshape(m, width), values[::parts]
        U, V = rows[:, :length], rows[:, length:]
        if not spectrum.corner:
            return self._combination(V, values, V, parts)
        # The eigenvectors are the pairs (v, ±u), and any others belong to the value at zero.
        plus, minus, null = values[-m:], values[m - 1 :: -1], values[[m]]
        odd = self.multiply(self.subtract(plus, minus), self.number(0.5))
        even = self.subtract(self.add(minus, odd), null)
        first, second = (V, U) if spectrum.corner == m else (U, V)
        result = np.zeros((parts, len(values), len(values)), dtype=np.intp)
        head, tail = slice(spectrum.corner), slice(spectrum.corner, None)
        result[:, head, head] = self._combination(first, even, first, parts)
        result[:, head, tail] = self._combination(first, odd, second, parts)
        result[:, tail, tail] = self._combination(second, even, second, parts)
        np.fill_diagonal(result[0], self.add(result[0].diagonal()[None], null))
        return result

    def _combination(self, left: Indices, weights: Indices, right: Indices, parts: int) -> Indices:
        """The parts of leftᴴ diag(weights) right, from rows in which the parts alternate."""
        right = self.multiply(weights.repeat(right.shape[1], axis=1), right)
        if parts == 1:
            return self.matmul(left.T, right)[None]
        adjoint = self.embedded(left[:, ::2], left[:, 1::2]).T
        return np.stack(
            np.vsplit(self.matmul(adjoint, np.vstack([right[:, ::2], right[:, 1::2]])), 2)
        )


def _cost(m: int, length: int, parts: int) -> int:
    """That of DIAGONALISE with these sizes, without vectors."""
    if is_reflected(m, length, parts):
        return m * m * (m + 50)
    if length and m >= library.SINGULAR:
        return 9 * m * m * length * parts
    sweeps = 2 + m.bit_length()
    return sweeps * m * (m - 1) * parts * (20 + 2 * (length or m * parts))


def _corner(parts: Indices) -> int:
    """The side of the first of two diagonal blocks of zeros, each 2×2 at least, or else 0."""
    if parts[0].diagonal().any():
        return 0
    sides = range(2, parts.shape[1] - 1)
    return next((m for m in sides if not (parts[:, :m, :m].any() or parts[:, m:, m:].any())), 0)
