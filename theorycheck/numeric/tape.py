"""Assembling instructions for the machine. A value is a 2-D array of register numbers."""

from __future__ import annotations

from fractions import Fraction
from functools import partialmethod

import numpy as np

from ..expr.graph import fold
from ..expr.nodes import Expr
from ..expr.numbers import as_float
from ..expr.sizes import Dims
from .kernels import Code
from .layout import Indices, Layout

ZERO, ONE = np.array([[0]]), np.array([[1]])


class Tape:
    """Linear algebra that records instructions in place of computing.

    Work on entries known to be zero is left out, and repeated work is done once. So the result
    of `X @ X.T` has symmetric registers, and what is derived from it costs half.
    """

    def __init__(self, layout: Layout, dims: Dims) -> None:
        self.layout, self.dims = layout, dims
        self.values: dict[Expr, Indices] = {}
        self.first_input = 2
        self.size = self.first_input + layout.width
        self.constants = {0.0: 0, 1.0: 1}
        self.instructions: list[tuple[int, ...]] = []
        self.operands: list[int] = []
        self.workspace = 1
        self.cost = 0
        """Roughly, the arithmetic operations for one point."""
        self._entries: dict[tuple[int, int, int], int] = {}
        self._spectra: dict[bytes, tuple[Indices, int]] = {}
        """The eigenvalues of each matrix, and the number of the instruction that finds them."""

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
        return np.where(places < 0, 0, places + self.first_input)

    def number(self, exact: Fraction | float) -> Indices:
        """A register that always holds a number."""
        value = as_float(Fraction(exact))
        if value not in self.constants:
            self.constants[value] = self.size
            self.size += 1
        return np.array([[self.constants[value]]])

    def entrywise(self, code: Code, left: Indices, right: Indices = ZERO) -> Indices:
        """An operation on each pair of entries. A 1×1 operand pairs with every entry."""
        shape = left.shape if left.size > 1 else right.shape
        lefts, rights = left.ravel().tolist(), right.ravel().tolist()
        if len(lefts) != len(rights):
            lefts, rights = (
                (lefts * len(rights), rights) if len(lefts) == 1 else (lefts, rights * len(lefts))
            )
        results, operands = [], list[int]()
        for a, b in zip(lefts, rights, strict=True):
            # A scalar is never folded away, since it may be undefined: 0 * log(-1) is not 0.
            result = _folded(code, a, b) if len(lefts) > 1 else None
            if result is None:
                fresh = self.size + len(operands) // 2
                result = self._entries.setdefault((code, a, b), fresh)
                if result == fresh:
                    operands += (a, b)
            results.append(result)
        if operands:
            self._emit(code, len(operands) // 2, operands, len(operands) // 2)
        return np.array(results).reshape(shape)

    add, subtract = partialmethod(entrywise, Code.ADD), partialmethod(entrywise, Code.SUB)
    multiply, divide = partialmethod(entrywise, Code.MUL), partialmethod(entrywise, Code.DIV)
    minimum, maximum = partialmethod(entrywise, Code.MIN), partialmethod(entrywise, Code.MAX)
    sqrt, floor = partialmethod(entrywise, Code.SQRT), partialmethod(entrywise, Code.FLOOR)
    log, exp = partialmethod(entrywise, Code.LOG), partialmethod(entrywise, Code.EXP)
    sin, cos = partialmethod(entrywise, Code.SIN), partialmethod(entrywise, Code.COS)
    power, less = partialmethod(entrywise, Code.POWER), partialmethod(entrywise, Code.LESS)
    keep = partialmethod(entrywise, Code.KEEP)
    negate = partialmethod(entrywise, Code.SUB, ZERO)

    def choose(self, truth: Indices, first: Indices, second: Indices) -> Indices:
        """`first` where `truth` is 1 and `second` where it is 0, whatever the other holds."""
        return self.add(self.keep(truth, first), self.keep(self.subtract(ONE, truth), second))

    def matmul(self, left: Indices, right: Indices) -> Indices:
        """The matrix product."""
        terms = np.minimum(left, 1) @ np.minimum(right, 1)
        gram = len(terms) > 1 and _same(left, right.T)
        needed = np.triu(terms) > 0 if gram else terms > 0
        result = np.zeros_like(terms)
        count = int(np.count_nonzero(needed))
        result[needed] = np.arange(self.size, self.size + count)
        operands = [*result.ravel().tolist(), *left.ravel().tolist(), *right.ravel().tolist()]
        self._emit(
            Code.MATMUL,
            count,
            operands,
            int(terms[needed].sum()),
            len(left),
            len(right),
            right.shape[1],
        )
        return np.maximum(result, result.T) if gram else result

    def total(self, entries: Indices) -> Indices:
        """The sum of all entries."""
        return self.matmul(entries.reshape(1, -1), np.ones((entries.size, 1), dtype=np.intp))

    def absolute(self, value: Indices) -> Indices:
        """The absolute value of each entry."""
        return self.maximum(value, self.negate(value))

    def eigenvalues(self, matrix: Indices) -> Indices:
        """The eigenvalues of a symmetric matrix, as a column in rising order."""
        if matrix.size == 1:
            return matrix
        if (key := matrix.tobytes()) not in self._spectra:
            unit, scale = self.normalised(matrix)
            values, instruction = self._jacobi(unit), len(self.instructions) - 1
            self._spectra[key] = self.multiply(values, scale), instruction
        return self._spectra[key][0]

    def with_eigenvalues(self, matrix: Indices, values: Indices) -> Indices:
        """The matrix with a symmetric one's eigenvectors, and other values for its rising ones."""
        if (n := len(matrix)) == 1:
            return values
        self.eigenvalues(matrix)
        number = self._spectra[matrix.tobytes()][1]
        if not (instruction := self.instructions[number])[5]:
            self.instructions[number] = instruction = (*instruction[:5], self.size, 0)
            self.size, self.cost = self.size + n * n, self.cost + 6 * n**3
        vectors = np.arange(instruction[5], instruction[5] + n * n).reshape(n, n)
        product = self.matmul(vectors.T, self.multiply(values.repeat(n, axis=1), vectors))
        return np.triu(product) + np.triu(product, 1).T

    def dilation(self, matrix: Indices) -> Indices:
        """The symmetric matrix whose eigenvalues are plus and minus the singular values."""
        m, n = matrix.shape
        result = np.zeros((m + n, m + n), dtype=np.intp)
        result[:m, m:], result[m:, :m] = matrix, matrix.T
        return result

    def singular_values(self, matrix: Indices) -> Indices:
        """The singular values in rising order, each accurate relative to the largest."""
        m, n = matrix.shape
        if min(m, n) == 1:
            return self.frobenius(matrix)
        return self.absolute(self.eigenvalues(self.dilation(matrix))[-min(m, n) :])

    def norm(self, matrix: Indices) -> Indices:
        """The largest singular value."""
        if min(matrix.shape) == 1:
            return self.frobenius(matrix)
        if _same(matrix, matrix.T):
            spectrum = self.eigenvalues(matrix)
            return self.maximum(spectrum[-1:], self.negate(spectrum[:1]))
        unit, scale = self.normalised(matrix if len(matrix) <= len(matrix.T) else matrix.T)
        top = self._jacobi(self.matmul(unit, unit.T))[-1:]
        return self.multiply(self.sqrt(top), scale)

    def frobenius(self, matrix: Indices) -> Indices:
        """The root of the sum of squares."""
        if matrix.size == 1:
            return self.absolute(matrix)
        unit, scale = self.normalised(matrix.reshape(1, -1))
        return self.multiply(self.sqrt(self.matmul(unit, unit.T)), scale)

    def determinant(self, matrix: Indices) -> Indices:
        """The determinant."""
        return self._eliminate(matrix)[:1]

    def inverse(self, matrix: Indices) -> Indices:
        """The inverse, which is not finite where there is none."""
        if _same(matrix, np.diag(matrix.diagonal())):
            return np.diag(self.divide(ONE, matrix.diagonal()[None])[0])
        augmented = np.hstack([matrix, np.eye(len(matrix), dtype=np.intp)])
        return self._eliminate(augmented)[1:].reshape(matrix.shape)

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

    def normalised(self, matrix: Indices) -> tuple[Indices, Indices]:
        """`matrix` over a power of two, and that power, so that squares cannot overflow."""
        entries = sorted(set(matrix.ravel().tolist()))
        scale = self._emit(Code.SCALE, 1, entries, len(entries), len(entries))
        return self.multiply(matrix, self.divide(ONE, scale)), scale

    def _jacobi(self, matrix: Indices) -> Indices:
        n = len(matrix)
        self.workspace = max(self.workspace, n * n + 2)
        cost = n * n + 6 * n * int(np.count_nonzero(matrix) - np.count_nonzero(matrix.diagonal()))
        return self._emit(Code.EIGENVALUES, n, matrix.ravel().tolist(), cost, n)

    def _eliminate(self, matrix: Indices) -> Indices:
        n, width = matrix.shape
        self.workspace = max(self.workspace, n * width + 1)
        results = 1 + n * (width - n)
        return self._emit(
            Code.ELIMINATE, results, matrix.ravel().tolist(), 2 * n * n * width, n, width
        )

    def _emit(
        self,
        code: Code,
        results: int,
        operands: list[int],
        cost: int,
        m: int = 0,
        n: int = 0,
        p: int = 0,
    ) -> Indices:
        """Record an instruction, and return the new registers that it fills as a column."""
        first, self.size = self.size, self.size + results
        self.instructions.append((code, first, self.size, len(self.operands), m, n, p))
        self.operands += operands
        self.cost += cost
        return np.arange(first, self.size)[:, None]


def _same(left: Indices, right: Indices) -> bool:
    return left.shape == right.shape and left.tobytes() == right.tobytes()


def _folded(code: Code, a: int, b: int) -> int | None:
    """The register that holds the result already, if there is one because `a` or `b` is 0 or 1."""
    if code is Code.MUL and min(a, b) <= 1:
        return a * b
    if (code is Code.ADD and min(a, b) == 0) or (code is Code.SUB and b == 0):
        return a + b
    return 0 if code is Code.DIV and a == 0 else None
