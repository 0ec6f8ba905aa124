"""Linear algebra on registers, in which the float rules of operations are written."""

from __future__ import annotations

import numpy as np

from ..expr.graph import fold
from ..expr.nodes import Expr
from ..expr.sizes import Dims
from .assembler import ONE, left_half, same
from .layout import Indices, Layout
from .machine import FIRST_INPUT
from .machine.instructions import Code
from .spectra import SpectralAssembler


class Tape(SpectralAssembler):
    """Records expressions whose variables are placed by `layout`."""

    def __init__(self, layout: Layout, dims: Dims) -> None:
        super().__init__(layout.width)
        self.layout, self.dims = layout, dims
        self.values: dict[Expr, Indices] = {}

    def apply(self, node: Expr, *args: Indices) -> Indices:
        """Record one node, by its operation's rule."""
        if node.op.expansion:
            return fold(node.op.expansion(node), self.apply, self.values)
        assert node.op.floats, f"{node.op} has no value of its own"
        result: Indices = node.op.floats(self, node, *args)
        return result

    def variable(self, node: Expr) -> Indices:
        """The registers that hold a variable."""
        places = self.layout.places[node]
        return np.where(places < 0, 0, places + FIRST_INPUT)

    def norm(self, matrix: Indices) -> Indices:
        """The largest singular value."""
        if min(matrix.shape) == 1:
            return self.frobenius(matrix)
        if same(matrix, matrix.T):
            spectrum = self.eigenvalues(matrix)
            return self.maximum(spectrum[-1:], self.negate(spectrum[:1]))
        unit, scale = self.normalised(matrix if len(matrix) <= len(matrix.T) else matrix.T)
        top = self.eigenvalues(self.matmul(unit, unit.T))[-1:]
        return self.multiply(self.sqrt(top), scale)

    def determinant(self, matrix: Indices) -> Indices:
        """The determinant."""
        return self._eliminate(matrix)[:1]

    def inverse(self, matrix: Indices) -> Indices:
        """The inverse, which is not finite where there is none."""
        if same(matrix, np.diag(matrix.diagonal())):
            return np.diag(self.divide(ONE, matrix.diagonal()[None])[0])
        identity = np.eye(len(matrix), dtype=np.intp)
        if self.is_complex(matrix):
            return self.embedded(*np.vsplit(self._solution(matrix, left_half(identity)), 2))
        return self._solution(matrix, identity)

    def least_solution(self, system: Indices) -> Indices:
        """The shortest x with A x = b, from [A b], by Gram-Schmidt on the rows.

        A row that depends on earlier ones, to ten digits, is taken to add nothing.
        """
        done = np.zeros((1, system.shape[1]), dtype=np.intp)
        threshold = self.multiply(self.normalised(system[:, :-1])[1], self.number(1e-10))
        for row in system[:, None, :]:
            for _ in range(2):
                overlap = self.matmul(row[:, :-1], done[:, :-1].T)
                row = self.subtract(row, self.matmul(overlap, done))
            length = self.maximum(self.frobenius(row[:, :-1]), threshold)
            dependent = self.floor(self.divide(self.multiply(threshold, self.number(1.5)), length))
            weight = self.divide(self.subtract(ONE, dependent), length)
            done = np.vstack([done, self.multiply(row, weight)])
        return self.matmul(done[:, -1:].T, done[:, :-1])

    def _solution(self, matrix: Indices, right: Indices) -> Indices:
        return self._eliminate(np.hstack([matrix, right]))[1:].reshape(right.shape)

    def _eliminate(self, matrix: Indices) -> Indices:
        n, width = matrix.shape
        self.workspace = max(self.workspace, n * (2 * n + width))
        results = 1 + n * (width - n)
        return self._emit(Code.ELIMINATE, results, matrix, 2 * n * n * width, n, width)
