"""Recording instructions for the machine. A value is a 2-D array of register numbers."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partialmethod
from operator import itemgetter

import numpy as np

from ..expr.numbers import as_float
from .layout import Indices
from .machine import FIRST_INPUT, Recording
from .machine.instructions import Code, Instruction

ZERO, ONE = np.array([[0]]), np.array([[1]])
# Looking up a member of an enumeration is slow enough to matter here.
_ADD, _SUB, _MUL, _DIV = Code.ADD, Code.SUB, Code.MUL, Code.DIV
_FIELDS = len(Instruction._fields)


class Assembler:
    """Arithmetic that records instructions in place of computing.

    Work on entries known to be zero is left out, and repeated work is done once. So the registers
    show structure: those of `X @ X.T` are symmetric, and what is derived from it costs half.
    """

    def __init__(self, inputs: int) -> None:
        self.size = FIRST_INPUT + inputs
        self.constants = {0.0: 0, 1.0: 1}
        self.instructions: list[list[int]] = []
        self.operands: list[int] = []
        self.workspace = 1
        self.cost = 0
        """Roughly, the arithmetic operations for one point."""
        self._entries = defaultdict[Code, dict[int, int]](dict)
        """For each operation on entries, the register that holds it for each pair of operands."""
        self._embedded: set[tuple[int, bytes]] = set()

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
        # A scalar is never folded away, since it may be undefined: 0 * log(-1) is not 0.
        results, operands, foldable = [], list[int](), len(lefts) > 1
        known, fresh = self._entries[code], self.size
        for a, b in zip(lefts, rights, strict=True):
            result = _folded(code, a, b) if (a < 2 or b < 2) and foldable else None
            if result is None and (result := known.setdefault(a << 32 | b, fresh)) == fresh:
                operands += a, b
                fresh += 1
            results.append(result)
        if operands:
            self._record(code, fresh - self.size, operands, fresh - self.size)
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
        if self.is_complex(left) and self.is_complex(right):
            return self.embedded(*np.vsplit(self.matmul(left, left_half(right)), 2))
        terms = (left > 0).astype(np.float32) @ (right > 0).astype(np.float32)
        gram = len(terms) > 1 and same(left, right.T)
        needed = np.triu(terms) > 0 if gram else terms > 0
        result = np.zeros(terms.shape, dtype=np.intp)
        count = int(np.count_nonzero(needed))
        result[needed] = np.arange(self.size, self.size + count)
        operands = [*result.ravel().tolist(), *left.ravel().tolist(), *right.ravel().tolist()]
        cost = count * len(right)
        self._record(Code.MATMUL, count, operands, cost, len(left), *right.shape)
        return np.maximum(result, result.T) if gram else result

    def total(self, entries: Indices) -> Indices:
        """The sum of all entries."""
        return self.matmul(entries.reshape(1, -1), np.ones((entries.size, 1), dtype=np.intp))

    def extremum(self, pairwise: Callable[..., Indices], *values: Indices) -> Indices:
        """The least or greatest of some scalars, in a balanced tree so that a blur is even."""
        column = np.concatenate(values)
        while half := len(column) // 2:
            column = np.concatenate(
                [column[2 * half :], pairwise(column[:half], column[half : 2 * half])]
            )
        return column

    def absolute(self, value: Indices) -> Indices:
        """The absolute value of each entry."""
        return self.maximum(value, self.negate(value))

    def normalised(self, matrix: Indices) -> tuple[Indices, Indices]:
        """`matrix` over a power of two, and that power, so that squares cannot overflow."""
        if self.is_complex(matrix):
            half, scale = self._normalised(left_half(matrix))
            return self.embedded(*np.vsplit(half, 2)), scale
        return self._normalised(matrix)

    def _normalised(self, matrix: Indices) -> tuple[Indices, Indices]:
        entries = matrix[matrix > 0]
        scale = self._emit(Code.SCALE, 1, entries, len(entries), len(entries))
        return self.multiply(matrix, self.divide(ONE, scale)), scale

    def frobenius(self, matrix: Indices) -> Indices:
        """The root of the sum of squares."""
        if matrix.size == 1:
            return self.absolute(matrix)
        entries = matrix[matrix > 0]
        return self._emit(Code.LENGTH, 1, entries, 2 * len(entries), len(entries))

    def embedded(self, real: Indices, imaginary: Indices) -> Indices:
        """The real matrix that acts as a complex one does."""
        whole = np.hstack([np.vstack([real, imaginary]), np.vstack([self.negate(imaginary), real])])
        self._embedded.add((len(whole), whole.tobytes()))
        return whole

    def is_complex(self, matrix: Indices) -> bool:
        """Whether it is evidently `embedded`, so that its left half says all."""
        (m, odd_rows), (n, odd_columns) = (divmod(side, 2) for side in matrix.shape)
        if odd_rows or odd_columns or min(m, n) < 2 or not same(matrix[:m, :n], matrix[m:, n:]):
            return False
        if (len(matrix), matrix.tobytes()) in self._embedded:
            return True
        lower, upper = matrix[m:, :n].ravel().tolist(), matrix[:m, n:].ravel().tolist()
        return all(map(self._are_opposite, lower, upper))

    def _are_opposite(self, x: int, y: int, depth: int = 4) -> bool:
        first, second = self._origin(x), self._origin(y)
        if x == y == 0 or first == (Code.SUB, 0, y) or second == (Code.SUB, 0, x):
            return True
        if not (depth and first and second and first[0] == second[0]):
            return False
        (code, a, b), (_, c, d) = first, second
        left, right = self._are_opposite(a, c, depth - 1), self._are_opposite(b, d, depth - 1)
        if code in (Code.MUL, Code.DIV):
            return (left and b == d) or (a == c and right)
        return code in (Code.ADD, Code.SUB) and left and right

    def _origin(self, register: int) -> tuple[int, int, int] | None:
        """The operation on entries that fills a register, and its operands."""
        if number := bisect(self.instructions, register, key=itemgetter(1)):
            code, first, last, at = self.instructions[number - 1][:4]
            if code < Code.MATMUL and register < last:
                at += 2 * (register - first)
                return code, self.operands[at], self.operands[at + 1]
        return None

    def finished(self, outputs: Indices) -> Recording:
        """The tape as the machine takes it."""
        return Recording(
            instructions=np.array(self.instructions, dtype=np.int64).reshape(-1, _FIELDS),
            operands=np.array(self.operands, dtype=np.uint32),
            constants=np.array(list(self.constants)),
            constant_registers=np.array(list(self.constants.values()), dtype=np.uint32),
            outputs=outputs.astype(np.uint32),
            size=self.size,
            workspace=self.workspace,
        )

    def _reserve(self, count: int) -> int:
        """The first of so many new registers."""
        self.size += count
        return self.size - count

    def _record(
        self, code: Code, results: int, operands: list[int], cost: int, *sizes: int
    ) -> None:
        """Add an instruction that fills so many new registers."""
        fields = [int(code), self._reserve(results), self.size, len(self.operands), *sizes]
        self.instructions.append(fields + [0] * (_FIELDS - len(fields)))
        self.operands += operands
        self.cost += cost

    def _emit(self, code: Code, results: int, operands: Indices, cost: int, *sizes: int) -> Indices:
        """The like, which returns those registers as a column."""
        self._record(code, results, operands.ravel().tolist(), cost, *sizes)
        return np.arange(self.size - results, self.size)[:, None]


def left_half(matrix: Indices) -> Indices:
    """Of an embedded complex matrix, the real part above the imaginary one."""
    return matrix[:, : matrix.shape[1] // 2]


def same(left: Indices, right: Indices) -> bool:
    """Whether two values are held in the same registers."""
    return left.shape == right.shape and left.tobytes() == right.tobytes()


def _folded(code: Code, a: int, b: int) -> int | None:
    """The register that holds the result already, if there is one because `a` or `b` is 0 or 1."""
    if code is _MUL:
        return a * b
    if (code is _ADD and not a * b) or (code is _SUB and b == 0):
        return a + b
    return 0 if code is _DIV and a == 0 else None
